//! What the command line says about a node and its group.

use std::time::Duration;

use super::trust::Trust;
use openmqi_runtime::host::replica::Member;

pub struct Settings {
    /// This node, which is among the `peers`.
    pub own: Member,
    pub peers: Vec<Member>,
    /// Where it listens for the others.
    pub listen: String,
    pub trust: Trust,
    /// Between the leader's heartbeats. Every other time is a multiple of it.
    pub beat: Duration,
}
