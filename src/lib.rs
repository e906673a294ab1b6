//! openmqi: the MQI as a C library, and the queue manager behind it.
//!
//! `docs/architecture.md` shows how the modules fit together.

// The headers' `long`, the structures' layouts and MQENC_NATIVE would be wrong anywhere else.
#[cfg(not(all(target_pointer_width = "64", target_endian = "little")))]
compile_error!("openmqi needs a 64-bit little-endian processor");

pub mod abi;
pub mod admin;
#[cfg(feature = "server")]
pub mod cli;
pub mod client;
pub mod directory;
pub mod engine;
#[allow(unsafe_code)]
mod ffi;
pub mod host;
pub mod journal;
pub mod lane;
pub mod message;
pub mod protocol;
#[cfg(feature = "server")]
pub mod replication;
#[cfg(feature = "server")]
pub mod server;
mod sorted;
#[allow(unsafe_code)]
pub mod system;
mod text;
pub mod transport;
#[cfg(feature = "server")]
mod web;
