//! `cmqxc.h`: channels and exits.

mod constants;
mod structures;

pub use constants::*;
pub use structures::*;
