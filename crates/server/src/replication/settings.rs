//! What the command line says about a node and its group.

use std::time::Duration;

use super::tls::GroupTls;
use openmqi_runtime::host::replica::GroupMember;

pub struct NodeSettings {
    /// This node, which is among the `peers`.
    pub own: GroupMember,
    pub peers: Vec<GroupMember>,
    /// Where it listens for the others.
    pub listen: String,
    pub tls: GroupTls,
    /// The interval between the leader's heartbeats. Every other time is a multiple of it.
    pub heartbeat: Duration,
}
