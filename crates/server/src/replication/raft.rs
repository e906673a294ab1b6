//! The handle on a running openraft, and what its metrics say about the leader.

use std::time::{Duration, Instant};

use openraft::type_config::async_runtime::WatchReceiver;

use super::raft_storage::RaftState;
use super::types::{Leader, Metrics, RaftTypes};

pub type Raft = openraft::Raft<RaftTypes, RaftState>;

pub fn metrics_of(raft: &Raft) -> Metrics {
    raft.metrics().borrow_watched().clone()
}

/// Returns openraft's leader handle if this node leads. The stored vote alone is not enough, since after a restart it
/// still names the former leader.
pub fn raft_leader(raft: &Raft) -> Option<openraft::raft::Leader<RaftTypes, RaftState>> {
    let leads = raft.metrics().borrow_watched().state.is_leader();
    raft.as_leader().ok().filter(|_| leads)
}

/// Returns when this node, as that leader, sent the latest message that a majority has acknowledged.
pub fn majority_contact(raft: &Raft, leader: Leader) -> Option<Instant> {
    let watcher = raft.metrics();
    let metrics = watcher.borrow_watched();
    if !metrics.state.is_leader() || metrics.vote.leader_id != leader {
        return None;
    }
    let is_only_voter = metrics.membership_config.voter_ids().eq([leader.node_id]);
    // The clock is read first, so that a pause in between makes the answer too early and not too late.
    let now = Instant::now();
    let age = if is_only_voter {
        Duration::ZERO
    } else {
        openraft::Instant::elapsed(&metrics.last_quorum_acked?.into_inner())
    };
    now.checked_sub(age)
}
