//! Browse locks, which hide a message from other handles, and marks, which hide it from browses that ask.

use std::collections::BTreeMap;
use std::time::Duration;

use super::connection::{Object, Target};
use super::memory::MARK_BYTES;
use super::queue::QueueId;
use super::shelf::Position;
use super::{ConnectionId, Engine};
use openmqi_admin::Attribute;
use openmqi_model::Charge;
use openmqi_protocol::{GetOptions as G, Handle, OpenOptions};

pub(super) const MARKING: G =
    G::MARK_BROWSE_HANDLE.union(G::MARK_BROWSE_CO_OP).union(G::UNMARK_BROWSE_HANDLE).union(G::UNMARK_BROWSE_CO_OP);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reader {
    pub connection: ConnectionId,
    pub handle: Handle,
}

/// The locks and marks on one shelf's messages. They end when a message leaves it, and none is stored.
#[derive(Default)]
pub(super) struct Claims {
    locks: BTreeMap<Position, Reader>,
    marks: BTreeMap<Position, Vec<(Reader, Charge)>>,
    /// The marks that co-operating handles share, and when each lapses.
    shared_marks: BTreeMap<Position, Option<Duration>>,
}

impl Claims {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.locks.is_empty() && self.marks.is_empty() && self.shared_marks.is_empty()
    }

    pub fn is_locked_against(&self, position: Position, reader: Reader) -> bool {
        self.locks.get(&position).is_some_and(|&holder| holder != reader)
    }

    pub fn is_marked(&self, position: Position, reader: Reader, cooperates: bool, now: Duration) -> bool {
        self.marks.get(&position).is_some_and(|readers| readers.iter().any(|(other, _)| *other == reader))
            || cooperates && self.shared_marks.get(&position).is_some_and(|lapses| lapses.is_none_or(|at| at > now))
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
}

impl Engine {
    /// Locks, marks or unmarks what a browse has returned, as its options ask.
    pub(super) fn claim(&mut self, queue: QueueId, reader: Reader, options: G, positions: &[Position]) {
        if let Some(progress) = self.progress_mut(reader.connection, reader.handle) {
            progress.claimant = Some(reader);
        }
        let interval = u64::try_from(self.attributes.integer(Attribute::MARKINT)).ok();
        let lapses = interval.map(|interval| self.now.steady + Duration::from_millis(interval));
        let share = &self.connections[&reader.connection].share;
        let Ok(holder) = self.queues.get_mut(queue) else { return };
        let claims = &mut holder.ready.claims;
        for &position in positions {
            if options.contains(G::LOCK) {
                claims.locks.insert(position, reader);
            } else if options.contains(G::MARK_BROWSE_CO_OP) {
                claims.shared_marks.insert(position, lapses);
            } else if options.contains(G::UNMARK_BROWSE_CO_OP) {
                claims.shared_marks.remove(&position);
                self.stirred.push(queue);
            } else {
                let readers = claims.marks.entry(position).or_default();
                readers.retain(|(other, _)| *other != reader);
                if options.contains(G::MARK_BROWSE_HANDLE) {
                    readers.push((reader, share.payer_for_relief(MARK_BYTES).charge(MARK_BYTES)));
                }
            }
        }
    }

    /// Says whether the reader had a lock.
    pub(super) fn unlock(&mut self, queue: QueueId, reader: Reader) -> bool {
        let Ok(holder) = self.queues.get_mut(queue) else { return false };
        let locks = &mut holder.ready.claims.locks;
        let before = locks.len();
        locks.retain(|_, holder| *holder != reader);
        let had_lock = locks.len() < before;
        if had_lock {
            self.stirred.push(queue);
        }
        had_lock
    }

    /// Ends a closed handle's lock and marks, and the shared marks with the last co-operating handle.
    pub(super) fn release_claims(&mut self, object: &Object) {
        let Target::Queue(open) = &object.target else { return };
        let claimant = open.progress.as_ref().and_then(|progress| progress.claimant);
        if let Some(reader) = claimant {
            self.unlock(open.path.base, reader);
        }
        let Ok(queue) = self.queues.get_mut(open.path.base) else { return };
        if let Some(reader) = claimant {
            queue.ready.claims.marks.retain(|_, readers| {
                readers.retain(|(other, _)| *other != reader);
                !readers.is_empty()
            });
        }
        if object.options.contains(OpenOptions::CO_OP) && queue.handles.cooperating == 0 {
            queue.ready.claims.shared_marks.clear();
        }
    }

    /// Arranges for the queue's waiters to look again when its next shared mark lapses.
    pub(super) fn await_lapse(&mut self, queue: QueueId) {
        let Ok(holder) = self.queues.get(queue) else { return };
        let lapses = holder.ready.claims.shared_marks.values().flatten().filter(|&&at| at > self.now.steady);
        self.lapses.extend(lapses.min().map(|&at| (at, queue)));
    }

    pub(super) fn stir_for_lapsed_marks(&mut self) {
        while let Some(&(_, queue)) = self.lapses.first().filter(|&&(at, _)| at <= self.now.steady) {
            self.lapses.pop_first();
            self.stirred.push(queue);
        }
    }
}
