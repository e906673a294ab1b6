//! `cmqc.h`: the verbs, and what they take and give.

mod callbacks;
mod calls;
mod connection;
mod constants;
mod formats;
mod lengths;
mod messages;
mod objects;
mod properties;
mod reasons;
mod selectors;

pub use callbacks::*;
pub use calls::*;
pub use connection::*;
pub use constants::*;
pub use formats::*;
pub use lengths::*;
pub use messages::*;
pub use objects::*;
pub use properties::*;
pub use reasons::*;
pub use selectors::*;
