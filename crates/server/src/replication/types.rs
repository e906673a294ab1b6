//! openraft's types, and how they map to the stored ones, whose bytes must not depend on its version.

use std::io;

use openraft::EntryPayload;
use openraft::impls::leader_id_adv::LeaderId;
use openraft::type_config::alias;

use openmqi_runtime::host::replica::{Ballot, Change, Content, Item, Member, Place, Roster};

openraft::declare_raft_types!(pub RaftTypes: D = Change, R = (), Node = Member);

pub type Metrics = openraft::RaftMetrics<RaftTypes>;
pub type LogId = alias::LogIdOf<RaftTypes>;
pub type Vote = alias::VoteOf<RaftTypes>;
pub type Leader = alias::LeaderIdOf<RaftTypes>;
pub type RaftEntry = alias::EntryOf<RaftTypes>;
pub type SnapshotMeta = alias::SnapshotMetaOf<RaftTypes>;
type Membership = openraft::Membership<u64, Member>;

/// The position of the last entry that a state includes, and the last membership with its position.
pub type AppliedState = (Option<Place>, Option<(Place, Roster)>);

pub fn place_of(id: LogId) -> Place {
    Place { term: id.leader_id.term, leader: id.leader_id.node_id, index: id.index }
}

pub fn log_id_of(place: Place) -> LogId {
    LogId::new(LeaderId { term: place.term, node_id: place.leader }, place.index)
}

pub fn ballot_of(vote: Vote) -> Ballot {
    Ballot { term: vote.leader_id.term, leader: vote.leader_id.node_id, is_carried: vote.committed }
}

pub fn vote_of(ballot: Ballot) -> Vote {
    Vote { leader_id: LeaderId { term: ballot.term, node_id: ballot.leader }, committed: ballot.is_carried }
}

pub fn roster_of(membership: &Membership) -> Roster {
    let members = membership.nodes().map(|(&id, member)| (id, member.clone())).collect();
    Roster { voters: membership.get_joint_config().clone(), members }
}

fn membership_of(roster: Roster) -> io::Result<Membership> {
    Membership::new(roster.voters, roster.members).map_err(io::Error::other)
}

pub fn item_of(entry: RaftEntry) -> Item {
    let content = match entry.payload {
        EntryPayload::Blank => Content::Blank,
        EntryPayload::Membership(membership) => Content::Roster(roster_of(&membership)),
        EntryPayload::Normal(change) => Content::Change(change),
    };
    Item { place: place_of(entry.log_id), content }
}

pub fn entry_of(item: Item) -> io::Result<RaftEntry> {
    let payload = match item.content {
        Content::Blank => EntryPayload::Blank,
        Content::Roster(roster) => EntryPayload::Membership(membership_of(roster)?),
        Content::Change(change) => EntryPayload::Normal(change),
    };
    Ok(RaftEntry { log_id: log_id_of(item.place), payload })
}

pub fn meta_of((applied, roster): AppliedState) -> io::Result<SnapshotMeta> {
    let last_membership = match roster {
        Some((place, roster)) => openraft::StoredMembership::new(Some(log_id_of(place)), membership_of(roster)?),
        None => Default::default(),
    };
    Ok(SnapshotMeta { last_log_id: applied.map(log_id_of), last_membership })
}

pub fn applied_state_of(SnapshotMeta { last_log_id, last_membership }: &SnapshotMeta) -> AppliedState {
    (
        last_log_id.map(place_of),
        last_membership.log_id().map(|id| (place_of(id), roster_of(last_membership.membership()))),
    )
}
