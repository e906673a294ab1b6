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
/// An [`Item`], by its index.
pub const LOG: u8 = 130;

/// The [`Place`] of the last item whose changes the journal holds.
pub const APPLIED: Key = Key { kind: SHARED, id: 0 };
/// The last [`Roster`] that was applied, after its [`Place`].
pub const ROSTER: Key = Key { kind: SHARED, id: 1 };
/// The text of the file of users.
pub const USERS: Key = Key { kind: SHARED, id: 2 };
/// The index of the last [`Change::Erase`] that was applied.
pub const ERASURE: Key = Key { kind: SHARED, id: 3 };
pub const IDENTITY: Key = Key { kind: OWN, id: 0 };
pub const BALLOT: Key = Key { kind: OWN, id: 1 };
/// The [`Place`] of the last item that was dropped from the log.
pub const PURGED: Key = Key { kind: OWN, id: 2 };
/// The index of the last [`Change::Erase`] that this node has carried out.
pub const ERASED: Key = Key { kind: OWN, id: 3 };

pub fn is_engines(kind: u8) -> bool {
    kind < SHARED
}

pub fn is_shared(key: Key) -> bool {
    key.kind <= SHARED
}

/// Each journal gets a new random id, so a node that has lost its disk cannot be mistaken for the voter that it was.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Identity {
    pub id: u64,
    pub name: String,
}

/// An item's index, and the term and the leader that wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Place {
    pub term: u64,
    pub leader: u64,
    pub index: u64,
}

/// A vote for a leader, and whether a majority is known to share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Ballot {
    pub term: u64,
    pub leader: u64,
    pub is_carried: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Member {
    pub name: String,
    /// `HOST:PORT`.
    pub address: String,
}

/// The nodes by id. There are two sets of voters during a change of membership.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Roster {
    pub voters: Vec<BTreeSet<u64>>,
    pub members: BTreeMap<u64, Member>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Item {
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Content {
    Blank,
    Roster(Roster),
    Change(Change),
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Change {
    /// The engine's batches, encoded as one.
    Records(Bytes),
    Users(String),
    /// Each node is to erase from its files the log up to this item, and every record that has been replaced or removed.
    Erase,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Records(records) => write!(f, "{} bytes of records", records.len()),
            Self::Users(_) => f.write_str("users"),
            Self::Erase => f.write_str("an erasure"),
        }
    }
}

impl Item {
    /// Adds to `batch` all that applying it changes.
    pub fn apply_to(&self, batch: &mut Batch) -> io::Result<()> {
        match &self.content {
            Content::Blank => {}
            Content::Roster(roster) => set(batch, ROSTER, &(self.place, roster)),
            Content::Change(Change::Users(text)) => set(batch, USERS, text),
            Content::Change(Change::Erase) => set(batch, ERASURE, &self.place.index),
            Content::Change(Change::Records(records)) if batch.extend(records) => {}
            Content::Change(Change::Records(_)) => {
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
pub fn dissolve(journal: &mut Journal<impl Disk>) -> Result<Option<String>, Failure> {
    if journal.count(|kind| !is_engines(kind)) == 0 {
        return Ok(None);
    }
    let (mut batch, mut last, mut users) = (Batch::default(), get::<Place>(journal, APPLIED)?, get(journal, USERS)?);
    while let Some(item) = get::<Item>(journal, Key { kind: LOG, id: last.map_or(0, |last| last.index + 1) })?
        // Entries that an earlier leader left after the snapshot have a lower term, and must not be applied.
        && last.replace(item.place) < Some(item.place)
    {
        item.apply_to(&mut batch).map_err(damaged)?;
        if let Content::Change(Change::Users(text)) = item.content {
            users = Some(text);
        }
    }
    journal
        .keys()
        .filter(|key| !is_engines(key.kind))
        .chain([APPLIED, ROSTER, USERS, ERASURE])
        .for_each(|key| batch.remove(key));
    journal.append(&[batch]).map_err(unwritable)?;
    Ok(users)
}
