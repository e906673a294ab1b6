//! A queue manager that several nodes serve: openraft agrees on its batches, and the leader runs its engine.
//!
//! All of it runs on one thread, but for long writes. The server sees only a [`Node`], and a [`Tenure`] while it leads.

mod admission;
mod answer;
mod context;
mod control;
mod dial;
mod erasure;
mod erasure_state;
mod failure;
mod forming;
mod key_store;
mod keys;
mod leader;
mod lease;
mod majority;
mod members;
mod node;
mod orders;
mod raft;
mod report;
mod settings;
mod status;
mod steward;
mod storage;
mod store;
mod tenure;
#[cfg(test)]
mod tests;
mod trust;
mod types;
mod unwritten;
mod users;
mod wire;

pub use control::{admit, catch_up, hand_over, remove, report, share_keys, share_users};
pub use lease::Lease;
pub use node::Node;
pub use openmqi_runtime::host::replica::Member;
pub use report::{Report, Role, Row};
pub use settings::Settings;
pub use tenure::Tenure;
pub use trust::Trust;
