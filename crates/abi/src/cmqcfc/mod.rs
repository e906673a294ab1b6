//! `cmqcfc.h`: programmable command format (PCF).

mod constants;
mod lengths;
mod reasons;
mod selectors;
mod structures;

pub use constants::*;
pub use lengths::*;
pub use reasons::*;
pub use selectors::*;
pub use structures::*;
