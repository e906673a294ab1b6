//! `cmqpsc.h`: the words of queued publish/subscribe.

mod constants;

pub use constants::*;
