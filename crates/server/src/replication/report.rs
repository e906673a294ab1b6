//! Each node's role, whether there is a quorum, and how far behind the replicas are.

use borsh::{BorshDeserialize, BorshSerialize};
use openraft::Instant;
use serde_json::{Value, json};

use super::types::{Raft, metrics_of};
use super::{Context, forming};
use openmqi_runtime::directory::State;
use openmqi_runtime::host::replica::Member;

/// A node is connected if it has answered within this many heartbeats.
const SILENCE: u32 = 10;
/// It has caught up if it is no further behind than this, or than the item that is on its way.
const SLACK_BYTES: u64 = 1 << 20;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Report {
    /// The name and the id of the node that was asked.
    pub node: String,
    id: u64,
    pub term: u64,
    /// In order of name.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Role {
    Active,
    /// It leads, but takes no connections: it is recovering the queue manager, or has no majority.
    Leader,
    Replica,
    /// It has no vote yet.
    Joining,
    Unknown,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Row {
    pub(super) id: u64,
    pub name: String,
    pub address: String,
    pub role: Role,
    pub is_voter: bool,
    pub is_connected: bool,
    is_near: bool,
    /// In bytes. Only a leader knows it.
    pub backlog: Option<u64>,
    /// Why it is not connected.
    pub trouble: Option<String>,
}

impl Role {
    pub fn word(self) -> &'static str {
        ["Active", "Leader", "Replica", "Joining", "Unknown"][self as usize]
    }
}

impl Row {
    fn new(context: &Context, id: u64, Member { name, address }: Member, is_voter: bool, is_connected: bool) -> Self {
        let role = match (is_connected, is_voter) {
            (false, _) => Role::Unknown,
            (true, true) => Role::Replica,
            (true, false) => Role::Joining,
        };
        let trouble = context.dialler.trouble_with(&name).filter(|_| !is_connected);
        Self { id, name, address, role, is_voter, is_connected, is_near: false, backlog: None, trouble }
    }

    pub(super) fn has_caught_up(&self) -> bool {
        self.is_connected && self.is_near
    }

    /// Whether it could take over now.
    pub fn is_in_sync(&self) -> bool {
        self.is_voter && self.has_caught_up()
    }
}

impl Report {
    pub(super) fn told_by(self, context: &Context) -> Self {
        Self { node: context.settings.own.name.clone(), id: context.id, ..self }
    }

    /// `None` for a node that the group does not have.
    pub fn own(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == self.id)
    }

    pub fn role(&self) -> Role {
        self.own().map_or(Role::Unknown, |row| row.role)
    }

    /// How many voters are connected, and how many there are.
    pub fn quorum(&self) -> (usize, usize) {
        let voters = || self.rows.iter().filter(|row| row.is_voter);
        (voters().filter(|row| row.is_connected).count(), voters().count())
    }

    pub fn to_json(&self) -> Value {
        let (connected, voters) = self.quorum();
        let row = |row: &Row| {
            json!({
                "name": row.name, "address": row.address, "role": row.role.word(), "voter": row.is_voter,
                "connected": row.is_connected, "inSync": row.is_in_sync(), "backlog": row.backlog, "trouble": row.trouble,
            })
        };
        json!({
            "node": self.node, "role": self.role().word(), "term": self.term, "connected": connected, "voters": voters,
            "nodes": Vec::from_iter(self.rows.iter().map(row)),
        })
    }
}

/// The group as its leader sees it.
pub(super) fn rows(context: &Context, raft: &Raft) -> Vec<Row> {
    let (metrics, store) = (metrics_of(raft), &context.store);
    let roster = &metrics.membership_config;
    let row = |(&id, member): (&u64, &Member)| {
        let is_voter = roster.voter_ids().any(|voter| voter == id);
        if id == context.id {
            let row = Row::new(context, id, member.clone(), is_voter, true);
            return Row { role: Role::Leader, is_near: true, backlog: Some(0), ..row };
        }
        let heard = metrics.heartbeat.as_ref().and_then(|heard| *heard.get(&id)?);
        let is_connected = heard.is_some_and(|at| at.elapsed() < context.beats(SILENCE));
        let matched = metrics.replication.as_ref().and_then(|matched| *matched.get(&id)?).map(|last| last.index);
        let behind = matched.and_then(|index| store.bytes_after(index));
        let is_near =
            behind.is_some_and(|bytes| bytes <= SLACK_BYTES || matched.map(|it| it + 1) >= metrics.last_log_index);
        let backlog = Some(behind.unwrap_or_else(|| store.state_bytes()));
        Row { is_near, backlog, ..Row::new(context, id, member.clone(), is_voter, is_connected) }
    };
    let mut rows: Vec<_> = roster.nodes().map(row).collect();
    rows.sort_by(|one, other| one.name.cmp(&other.name));
    rows
}

pub(super) fn as_leader(context: &Context, raft: &Raft) -> Report {
    let mut rows = rows(context, raft);
    if context.seat.is_certain() && matches!(context.home.status().state, State::Running | State::Quiescing) {
        rows.iter_mut().filter(|row| row.id == context.id).for_each(|row| row.role = Role::Active);
    }
    Report { node: context.settings.own.name.clone(), id: context.id, term: metrics_of(raft).current_term, rows }
}

/// What a node can find out by itself.
pub(super) async fn without_leader(context: &Context) -> Report {
    let metrics = context.raft.get().map(metrics_of);
    let roster = metrics.as_ref().map(|it| &*it.membership_config).filter(|_| context.store.is_in_group());
    let nodes: Vec<_> = match roster {
        Some(roster) => roster.nodes().map(|(&id, member)| (Some(id), member)).collect(),
        None => context.settings.peers.iter().map(|peer| (None, peer)).collect(),
    };
    let mut rows = Vec::new();
    for (&(id, _), (member, answer)) in nodes.iter().zip(forming::canvass(context, nodes.clone()).await) {
        let is_voter = roster.is_none_or(|roster| roster.voter_ids().any(|voter| Some(voter) == id));
        let (id, is_in_group) =
            (id.or(answer.as_ref().ok().map(|it| it.id)), answer.as_ref().is_ok_and(|it| it.is_in_group));
        let row = Row::new(context, id.unwrap_or_default(), member.clone(), is_voter, is_in_group);
        rows.push(if answer.is_ok() && !is_in_group { Row { role: Role::Joining, ..row } } else { row });
    }
    rows.sort_by(|one, other| one.name.cmp(&other.name));
    Report {
        node: context.settings.own.name.clone(),
        id: context.id,
        term: metrics.as_ref().map_or(0, |it| it.current_term),
        rows,
    }
}
