//! The queue manager's own process: its event loop, and the sockets and child processes that the loop watches.

mod backup;
mod event_loop;
mod failure;
mod greeter;
mod links;
mod listeners;
mod milestones;
mod node;
mod options;
mod pace;
mod passwords;
mod peers;
mod poller;
mod premises;
mod services;

pub use event_loop::Server;
pub use node::run_node;
pub use options::Options;
