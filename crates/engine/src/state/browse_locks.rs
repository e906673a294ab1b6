//! Browse locks, which hide a message from other handles, and marks, which hide it from browses that ask.

use std::collections::BTreeMap;
use std::time::Duration;

use super::connection::ConnectionId;
use super::message_list::Position;
use openmqi_model::Charge;
use openmqi_protocol::{GetOptions as G, Handle};

pub const MARKING: G =
    G::MARK_BROWSE_HANDLE.union(G::MARK_BROWSE_CO_OP).union(G::UNMARK_BROWSE_HANDLE).union(G::UNMARK_BROWSE_CO_OP);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reader {
    pub connection: ConnectionId,
    pub handle: Handle,
}

/// The locks and marks on the messages of one message list. They end when their message leaves the list, and are never
/// journaled.
#[derive(Default)]
pub struct BrowseLocks {
    locks: BTreeMap<Position, Reader>,
    marks: BTreeMap<Position, Vec<(Reader, Charge)>>,
    /// The marks that co-operating handles share, and when each expires.
    shared_marks: BTreeMap<Position, Option<Duration>>,
}

impl BrowseLocks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.locks.is_empty() && self.marks.is_empty() && self.shared_marks.is_empty()
    }

    pub fn is_locked_against(&self, position: Position, reader: Reader) -> bool {
        self.locks.get(&position).is_some_and(|&holder| holder != reader)
    }

    pub fn is_marked(&self, position: Position, reader: Reader, cooperates: bool, now: Duration) -> bool {
        self.marks.get(&position).is_some_and(|readers| readers.iter().any(|(other, _)| *other == reader))
            || cooperates && self.shared_marks.get(&position).is_some_and(|expires| expires.is_none_or(|at| at > now))
    }

    /// Gives one connection's locks and marks to the connection that takes its place.
    pub fn transfer(&mut self, from: ConnectionId, to: ConnectionId) {
        let markers = self.marks.values_mut().flatten().map(|(reader, _)| reader);
        let readers = self.locks.values_mut().chain(markers);
        readers.filter(|reader| reader.connection == from).for_each(|reader| reader.connection = to);
    }

    pub fn clear(&mut self, position: Position) {
        self.locks.remove(&position);
        self.marks.remove(&position);
        self.shared_marks.remove(&position);
    }

    pub fn lock(&mut self, position: Position, reader: Reader) {
        self.locks.insert(position, reader);
    }

    /// Removes the reader's lock, and says whether it had one.
    pub fn unlock(&mut self, reader: Reader) -> bool {
        let before = self.locks.len();
        self.locks.retain(|_, holder| *holder != reader);
        self.locks.len() < before
    }

    pub fn mark(&mut self, position: Position, reader: Reader, charge: Charge) {
        self.unmark(position, reader);
        self.marks.entry(position).or_default().push((reader, charge));
    }

    pub fn unmark(&mut self, position: Position, reader: Reader) {
        self.marks.entry(position).or_default().retain(|(other, _)| *other != reader);
    }

    pub fn unmark_all(&mut self, reader: Reader) {
        self.marks.retain(|_, readers| {
            readers.retain(|(other, _)| *other != reader);
            !readers.is_empty()
        });
    }

    pub fn mark_shared(&mut self, position: Position, expires: Option<Duration>) {
        self.shared_marks.insert(position, expires);
    }

    pub fn unmark_shared(&mut self, position: Position) {
        self.shared_marks.remove(&position);
    }

    pub fn unmark_all_shared(&mut self) {
        self.shared_marks.clear();
    }

    pub fn next_shared_mark_expiry(&self, now: Duration) -> Option<Duration> {
        self.shared_marks.values().flatten().copied().filter(|&at| at > now).min()
    }
}
