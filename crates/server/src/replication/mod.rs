//! A queue manager that several nodes serve: openraft replicates its batches, and the leader runs its engine.
//!
//! Everything but long writes runs on one thread. The server sees only a [`GroupNode`], and a [`Leadership`] while it
//! leads.

mod admission;
mod commands;
mod context;
mod control;
mod erasure;
mod erasure_state;
mod failure;
mod formation;
mod inbound;
mod key_sharing;
mod key_store;
mod leader;
mod leadership;
mod lease;
mod main_task;
mod majority;
mod members;
mod node;
mod outbound;
mod pending_writes;
mod protocol;
mod raft;
mod raft_storage;
mod report;
mod settings;
mod status;
mod store;
#[cfg(test)]
mod tests;
mod tls;
mod types;
mod users;

pub use control::{admit, catch_up, hand_over, remove, report, share_keys, share_users};
pub use leadership::Leadership;
pub use lease::LeaderLease;
pub use node::GroupNode;
pub use openmqi_runtime::host::replica::GroupMember;
pub use report::{GroupReport, NodeRole, NodeStatus};
pub use settings::NodeSettings;
pub use tls::GroupTls;
