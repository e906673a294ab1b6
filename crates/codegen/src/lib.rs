//! The generators of the headers, copybooks and tables of names. They read `crates/abi/src` and return text.

pub mod copybooks;
#[cfg(feature = "headers")]
mod declarations;
#[cfg(feature = "headers")]
pub mod headers;
pub mod integers;
pub mod layout;
pub mod literals;
pub mod names;
pub mod source;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
