//! The queue manager's own process: its event loop, replication and the web interface.

pub mod replication;
pub mod server;
pub mod web;
