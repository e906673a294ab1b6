//! openraft's types, and how they map to the stored ones, whose bytes must not depend on its version.

use std::io;

use openraft::EntryPayload;
use openraft::impls::leader_id_adv::LeaderId;
use openraft::type_config::alias;

use openmqi_runtime::host::replica::{
    GroupMember, GroupMembership, LogItem, LogItemContent, LogPosition, NodeVote, ReplicatedChange,
};

openraft::declare_raft_types!(pub RaftTypes: D = ReplicatedChange, R = (), Node = GroupMember);

pub type Metrics = openraft::RaftMetrics<RaftTypes>;
pub type LogId = alias::LogIdOf<RaftTypes>;
pub type Vote = alias::VoteOf<RaftTypes>;
pub type Leader = alias::LeaderIdOf<RaftTypes>;
pub type RaftEntry = alias::EntryOf<RaftTypes>;
pub type SnapshotMeta = alias::SnapshotMetaOf<RaftTypes>;
type Membership = openraft::Membership<u64, GroupMember>;

/// The position of the last entry that a state includes, and the last membership with its position.
pub type AppliedState = (Option<LogPosition>, Option<(LogPosition, GroupMembership)>);

pub fn place_of(id: LogId) -> LogPosition {
    LogPosition { term: id.leader_id.term, leader: id.leader_id.node_id, index: id.index }
}

pub fn log_id_of(place: LogPosition) -> LogId {
    LogId::new(LeaderId { term: place.term, node_id: place.leader }, place.index)
}

pub fn node_vote_of(vote: Vote) -> NodeVote {
    NodeVote { term: vote.leader_id.term, leader: vote.leader_id.node_id, is_committed: vote.committed }
}

pub fn vote_of(node_vote: NodeVote) -> Vote {
    Vote { leader_id: LeaderId { term: node_vote.term, node_id: node_vote.leader }, committed: node_vote.is_committed }
}

pub fn group_membership_of(membership: &Membership) -> GroupMembership {
    let members = membership.nodes().map(|(&id, member)| (id, member.clone())).collect();
    GroupMembership { voters: membership.get_joint_config().clone(), members }
}

fn membership_of(group_membership: GroupMembership) -> io::Result<Membership> {
    Membership::new(group_membership.voters, group_membership.members).map_err(io::Error::other)
}

pub fn item_of(entry: RaftEntry) -> LogItem {
    let content = match entry.payload {
        EntryPayload::Blank => LogItemContent::Blank,
        EntryPayload::Membership(membership) => LogItemContent::Membership(group_membership_of(&membership)),
        EntryPayload::Normal(change) => LogItemContent::Change(change),
    };
    LogItem { place: place_of(entry.log_id), content }
}

pub fn entry_of(item: LogItem) -> io::Result<RaftEntry> {
    let payload = match item.content {
        LogItemContent::Blank => EntryPayload::Blank,
        LogItemContent::Membership(group_membership) => EntryPayload::Membership(membership_of(group_membership)?),
        LogItemContent::Change(change) => EntryPayload::Normal(change),
    };
    Ok(RaftEntry { log_id: log_id_of(item.place), payload })
}

pub fn meta_of((applied, group_membership): AppliedState) -> io::Result<SnapshotMeta> {
    let last_membership = match group_membership {
        Some((place, group_membership)) => {
            openraft::StoredMembership::new(Some(log_id_of(place)), membership_of(group_membership)?)
        }
        None => Default::default(),
    };
    Ok(SnapshotMeta { last_log_id: applied.map(log_id_of), last_membership })
}

pub fn applied_state_of(SnapshotMeta { last_log_id, last_membership }: &SnapshotMeta) -> AppliedState {
    (
        last_log_id.map(place_of),
        last_membership.log_id().map(|id| (place_of(id), group_membership_of(last_membership.membership()))),
    )
}
