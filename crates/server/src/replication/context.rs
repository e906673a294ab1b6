//! The state that all of a node's tasks share.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::dial::Dialler;
use super::raft::{Raft, metrics_of};
use super::settings::Settings;
use super::store::Store;
use super::tenure::Seat;
use super::wire::MemberList;
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::Member;

/// What the node's tasks share.
pub struct Context {
    pub home: Home,
    pub settings: Settings,
    pub id: u64,
    pub store: Arc<Store>,
    pub dialler: Arc<Dialler>,
    /// Set once there is a group.
    pub raft: OnceCell<Raft>,
    pub seat: Seat,
    pub admission: Admission,
    /// Held for a change of members, leader or users, so that there is one at a time.
    pub changing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
pub struct Admission {
    /// The latest list that another member has given. A node that was away may not know who leads without it.
    pub learned: Mutex<MemberList>,
    /// Held while the others are asked, so that strangers cause one round of questions at a time.
    pub asking: tokio::sync::Mutex<()>,
}

impl Context {
    pub fn raft(&self) -> io::Result<&Raft> {
        self.raft.get().ok_or_else(|| io::Error::other(format!("{} is not in a group yet", self.settings.own.name)))
    }

    pub fn beats(&self, count: u32) -> Duration {
        self.settings.beat * count
    }

    /// Returns the leader's id and address, as far as this node knows.
    pub fn leader(&self) -> Option<(u64, Member)> {
        let metrics = metrics_of(self.raft.get()?);
        let id = metrics.current_leader?;
        Some((id, metrics.membership_config.get_node(&id)?.clone()))
    }
}
