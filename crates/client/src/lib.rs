//! A program's side of a connection, in safe Rust: finding the queue manager, and calling it.

mod arguments;
pub mod bags;
mod callback_state;
pub mod callbacks;
mod connect;
mod connection;
mod embedded;
mod failures;
mod handle_numbers;
pub mod handles;
mod lanes;
mod link;
mod lists;
pub mod log;
pub mod message_handles;
mod messages;
mod network;
pub mod pages;
mod settings;
mod status;

pub use arguments::{GetArguments, PutArguments, describe_put};
pub use connect::ConnectOptions;
pub use connection::{Connection, Object};
pub use handle_numbers::new_handle;
pub use lists::Outcomes;
pub use messages::PutOutcome;
pub use network::{Channel, Network, Reconnect};
pub use settings::choice;
pub use status::{Destination, Status};
