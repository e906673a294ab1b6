//! `cmqbc.h`: data bags, the administration interface (MQAI).

mod calls;
mod constants;

pub use calls::*;
pub use constants::*;
