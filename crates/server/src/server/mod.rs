//! The queue manager's own process: its event loop, and the sockets and child processes that the loop watches.

mod backup;
mod event_loop;
mod failure;
mod greeter;
mod links;
mod listeners;
mod local_session;
mod milestones;
mod network_session;
mod node;
mod options;
mod pace;
mod passwords;
mod peers;
mod poller;
mod premises;
mod services;
mod session;

pub use event_loop::Server;
pub use node::run_node;
pub use options::Options;
