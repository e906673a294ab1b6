//! Identifiers that no run of this queue manager has given before.
//!
//! They count up from the seed, which is the time. The clock may be set back, so the journal also holds a ceiling that
//! is always well above the last one given, and the next run starts beyond that.

use super::Engine;
use super::record::{self, Stored};
use super::room::Need;
use openmqi_model::Id;

/// How far ahead the ceiling is put. It moves when half is used, so the other half covers the wait for the disk.
const RESERVED: u64 = 1 << 36;

/// The ceiling is written by itself, in one sector.
const CEILING_BYTES: u64 = 512;

pub(super) struct Uniques {
    last: u64,
    /// What `last` was when the ceiling last moved.
    reserved_at: u64,
    /// Whether the journal still has an earlier run's ceiling, because the disk was full at the start.
    is_unrecorded: bool,
}

impl Uniques {
    pub fn new(seed: u64) -> Self {
        Self { last: seed, reserved_at: seed, is_unrecorded: false }
    }

    pub fn restore(&mut self, ceiling: u64) {
        if self.last < ceiling {
            // The seed still counts, so that two copies of one queue manager do not start at the same place.
            *self = Self::new(ceiling.wrapping_add(self.last % RESERVED));
        }
    }

    /// Leaves out those that a program will give by itself. The next one taken moves the ceiling if need be.
    pub fn skip(&mut self, count: u32) {
        self.last = self.last.wrapping_add(count.into());
    }
}

impl Engine {
    /// Comes after [`Engine::start`], and its batch before any request. A margin on the disk is kept for this. Once
    /// restarts have used that up, the ceiling waits for room, since they must not take the room for gets.
    pub fn reserve_identifiers(&mut self) {
        self.uniques.is_unrecorded = true;
        self.retry_ceiling();
    }

    pub(super) fn retry_ceiling(&mut self) {
        if !self.uniques.is_unrecorded {
            return;
        }
        if self.room.claim(CEILING_BYTES, Need::Restart) {
            self.raise_ceiling();
            self.conclude(None);
        } else {
            self.schedule_retry();
        }
    }

    #[cold]
    fn raise_ceiling(&mut self) {
        (self.uniques.reserved_at, self.uniques.is_unrecorded) = (self.uniques.last, false);
        self.store.set(record::QUEUE_MANAGER, Stored::Ceiling(self.uniques.last.wrapping_add(RESERVED)));
    }

    #[inline]
    pub(super) fn next_unique(&mut self) -> u64 {
        self.uniques.skip(1);
        if self.uniques.last.wrapping_sub(self.uniques.reserved_at) > RESERVED / 2 {
            self.raise_ceiling();
        }
        self.uniques.last
    }

    #[inline]
    pub(super) fn new_id(&mut self) -> Id {
        let mut id = Id::NONE;
        id.0[..4].copy_from_slice(b"AMQ ");
        id.0[4..16].copy_from_slice(&self.config.name.0[..12]);
        id.0[16..].copy_from_slice(&self.next_unique().to_be_bytes());
        id
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::TimeZone;

    use super::*;
    use crate::{Config, Now, Record, Role, Update};
    use openmqi_model::Name;

    /// Starts an engine on the ceiling that an earlier one wrote.
    fn start(seed: u64, ceiling: Option<Record>) -> Engine {
        let (name, owner) = (Name::new("QM1"), String::new());
        let config = Config { name, seed, time_zone: TimeZone::UTC, journaled: true, role: Role::Guest, owner };
        let mut engine = Engine::new(config, Now::default());
        ceiling.into_iter().for_each(|ceiling| engine.restore(record::QUEUE_MANAGER, ceiling).unwrap());
        engine.start(Vec::new()).unwrap();
        engine.reserve_identifiers();
        engine
    }

    fn ceiling_of(engine: &mut Engine) -> Option<Record> {
        engine.conclude(None);
        let ceiling = |update| match update {
            Update::Set(_, record @ Record(Stored::Ceiling(_))) => Some(record),
            _ => None,
        };
        std::iter::from_fn(|| engine.poll_batch()).flatten().filter_map(ceiling).last()
    }

    #[test]
    fn a_run_starts_beyond_the_last_whatever_the_clock_says_and_however_many_were_given() {
        let (mut ceiling, mut highest) = (None, 0);
        for (seed, blocks) in [(1 << 60, 0), (1 << 60, 0), (0, 100), (7, 3), (1 << 61, 100), (1 << 60, 0)] {
            let mut engine = start(seed, ceiling);
            assert!(engine.next_unique() > highest);
            for _ in 0..=blocks {
                engine.uniques.skip(u32::MAX);
                highest = engine.next_unique();
            }
            ceiling = ceiling_of(&mut engine);
        }
    }

    #[test]
    fn two_copies_of_a_queue_manager_start_apart() {
        let ceiling = ceiling_of(&mut start(1 << 60, None));
        let [one, other] = [1_000_000, 2_000_000].map(|seed| start(seed, ceiling.clone()).next_unique());
        assert_eq!(other - one, 1_000_000);
    }
}
