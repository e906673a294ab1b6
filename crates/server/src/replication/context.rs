//! The state that all of a node's tasks share.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::leadership::LeadershipSlot;
use super::outbound::Dialler;
use super::protocol::MemberList;
use super::raft::{Raft, metrics_of};
use super::settings::NodeSettings;
use super::store::NodeStore;
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::GroupMember;

/// What the node's tasks share.
pub struct NodeContext {
    pub home: Home,
    pub settings: NodeSettings,
    pub id: u64,
    pub store: Arc<NodeStore>,
    pub dialler: Arc<Dialler>,
    /// It is set once this node is in a group.
    pub raft: OnceCell<Raft>,
    pub leadership: LeadershipSlot,
    pub admission: MemberLookup,
    /// It is held during a change of members, leader or users, so that only one happens at a time.
    pub changing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
pub struct MemberLookup {
    /// The latest list of members that another member has given. Without it, a node that was away might refuse a new
    /// leader.
    pub learned: Mutex<MemberList>,
    /// It is held while the other members are asked, so that unknown callers cause only one round of questions at a
    /// time.
    pub asking: tokio::sync::Mutex<()>,
}

impl NodeContext {
    pub fn raft(&self) -> io::Result<&Raft> {
        self.raft.get().ok_or_else(|| io::Error::other(format!("{} is not in a group yet", self.settings.own.name)))
    }

    pub fn heartbeats(&self, count: u32) -> Duration {
        self.settings.heartbeat * count
    }

    /// Returns the leader's id and address, as far as this node knows.
    pub fn leader(&self) -> Option<(u64, GroupMember)> {
        let metrics = metrics_of(self.raft.get()?);
        let id = metrics.current_leader?;
        Some((id, metrics.membership_config.get_node(&id)?.clone()))
    }
}
