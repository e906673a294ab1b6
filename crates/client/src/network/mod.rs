//! Connections over TCP: which channel to use, dialling it, and getting it back when it breaks.

mod channel;
mod cursors;
mod handles;
mod link;
mod lookup;
mod repeats;
mod session;
mod table;
mod wire;

pub use channel::{Channel, Reconnect};
pub(super) use link::Link;
pub use lookup::Network;
