//! The queue manager's own process: its event loop, replication and the web interface.
//!
//! Each module may import only those before it: `log`, `replication`, `web`, `server`.

pub mod log;
pub mod replication;
pub mod server;
pub mod web;
