//! What a node of a group keeps in its journal beside the engine's records, and making an ordinary queue manager of it.
//!
//! These bytes are a stored format, and cross between nodes: add variants, never change one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use bytes::Bytes;

use super::failures::{damaged, unreadable, unwritable};
use openmqi_abi::Failure;
use openmqi_journal::{Batch, Disk, Journal, Key};

/// The key kind of the state that is derived from the replicated log, and so is sent in a snapshot. Higher kinds are
/// private to one node.
const SHARED: u8 = 128;
const OWN: u8 = 129;
/// A [`LogItem`], by its index.
pub const LOG: u8 = 130;

/// The [`LogPosition`] of the last item whose changes the journal holds.
pub const APPLIED: Key = Key { kind: SHARED, id: 0 };
/// The last [`GroupMembership`] that was applied, after its [`LogPosition`].
pub const MEMBERSHIP: Key = Key { kind: SHARED, id: 1 };
/// The text of the file of users.
pub const USERS: Key = Key { kind: SHARED, id: 2 };
/// The index of the last [`ReplicatedChange::Erase`] that was applied.
pub const ERASURE: Key = Key { kind: SHARED, id: 3 };
pub const IDENTITY: Key = Key { kind: OWN, id: 0 };
pub const VOTE: Key = Key { kind: OWN, id: 1 };
/// The [`LogPosition`] of the last item that was dropped from the log.
pub const PURGED: Key = Key { kind: OWN, id: 2 };
/// The index of the last [`ReplicatedChange::Erase`] that this node has carried out.
pub const ERASED: Key = Key { kind: OWN, id: 3 };

pub fn is_engine_record(kind: u8) -> bool {
    kind < SHARED
}

pub fn is_shared(key: Key) -> bool {
    key.kind <= SHARED
}

/// Each journal gets a new random id, so a node that has lost its disk cannot be mistaken for the voter that it was.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct NodeIdentity {
    pub id: u64,
    pub name: String,
}

/// An item's index, and the term and the leader that wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct LogPosition {
    pub term: u64,
    pub leader: u64,
    pub index: u64,
}

/// A vote for a leader, and whether a majority is known to share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct NodeVote {
    pub term: u64,
    pub leader: u64,
    pub is_committed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct GroupMember {
    pub name: String,
    /// `HOST:PORT`.
    pub address: String,
}

/// The nodes by id. There are two sets of voters during a change of membership.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct GroupMembership {
    pub voters: Vec<BTreeSet<u64>>,
    pub members: BTreeMap<u64, GroupMember>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct LogItem {
    pub place: LogPosition,
    pub content: LogItemContent,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum LogItemContent {
    Blank,
    Membership(GroupMembership),
    Change(ReplicatedChange),
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum ReplicatedChange {
    /// The engine's batches, encoded as one.
    Records(Bytes),
    Users(String),
    /// Each node is to erase from its files the log up to this item, and every record that has been replaced or
    /// removed.
    Erase,
}

impl fmt::Display for ReplicatedChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Records(records) => write!(f, "{} bytes of records", records.len()),
            Self::Users(_) => f.write_str("users"),
            Self::Erase => f.write_str("an erasure"),
        }
    }
}

impl LogItem {
    /// Adds to `batch` all that applying it changes.
    pub fn apply_to(&self, batch: &mut Batch) -> io::Result<()> {
        match &self.content {
            LogItemContent::Blank => {}
            LogItemContent::Membership(group_membership) => set(batch, MEMBERSHIP, &(self.place, group_membership)),
            LogItemContent::Change(ReplicatedChange::Users(text)) => set(batch, USERS, text),
            LogItemContent::Change(ReplicatedChange::Erase) => set(batch, ERASURE, &self.place.index),
            LogItemContent::Change(ReplicatedChange::Records(records)) if batch.extend(records) => {}
            LogItemContent::Change(ReplicatedChange::Records(_)) => {
                return Err(io::Error::other(format!("item {} of the log is malformed", self.place.index)));
            }
        }
        set(batch, APPLIED, &self.place);
        Ok(())
    }
}

pub fn set(batch: &mut Batch, key: Key, value: &impl BorshSerialize) {
    batch.set(key, |bytes| value.serialize(bytes).expect("nothing that is too long is proposed"));
}

pub fn get<T: BorshDeserialize>(journal: &Journal<impl Disk>, key: Key) -> Result<Option<T>, Failure> {
    let bytes = journal.read(key).map_err(damaged)?;
    bytes.map(|bytes| borsh::from_slice(&bytes).map_err(|error| unreadable(key, error))).transpose()
}

/// Makes a node's journal that of an ordinary queue manager, and gives the text of its users. Any other journal is left
/// as it is.
///
/// It applies the rest of the log, since a node does not know how much of that was acknowledged.
pub fn make_standalone(journal: &mut Journal<impl Disk>) -> Result<Option<String>, Failure> {
    if journal.count(|kind| !is_engine_record(kind)) == 0 {
        return Ok(None);
    }
    let (mut batch, mut last, mut users) =
        (Batch::default(), get::<LogPosition>(journal, APPLIED)?, get(journal, USERS)?);
    while let Some(item) = get::<LogItem>(journal, Key { kind: LOG, id: last.map_or(0, |last| last.index + 1) })?
        // Entries that an earlier leader left after the snapshot have a lower term, and must not be applied.
        && last.replace(item.place) < Some(item.place)
    {
        item.apply_to(&mut batch).map_err(damaged)?;
        if let LogItemContent::Change(ReplicatedChange::Users(text)) = item.content {
            users = Some(text);
        }
    }
    journal
        .keys()
        .filter(|key| !is_engine_record(key.kind))
        .chain([APPLIED, MEMBERSHIP, USERS, ERASURE])
        .for_each(|key| batch.remove(key));
    journal.append(&[batch]).map_err(unwritable)?;
    Ok(users)
}
