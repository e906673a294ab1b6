//! A topic's lane: one publisher, and each message for every subscription.
//!
//! A subscriber can write only a page of its own, which starts with its cursor: twice the position that it reads next,
//! plus one while it is reading that.

use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::layout::*;
use super::memory::{AtomicWord, LaneMemory};

/// The word in a subscriber's page that holds one more than the futex's value when the subscriber went to sleep.
const ASLEEP: usize = 128;
/// The header's word for the time of the publisher's last put.
const LAST_PUT: usize = TAIL + 8;

impl<M: LaneMemory> Lane<M> {
    #[inline]
    pub(super) fn claim_on_topic(&self, limit: &mut u64) -> Result<(u64, u64), LaneMiss> {
        let position = unless_recalled(self.tail())?;
        if position >= *limit {
            *limit = self.topic_limit()?;
            if position >= *limit {
                return Err(LaneMiss::Full);
            }
        }
        let old = unless_recalled(self.word(self.slot(position)).load(Relaxed))?;
        self.advance_tail(position).map(|_| (position, old)).map_err(|_| LaneMiss::Recalled)
    }

    /// The first position whose slot some subscription still needs.
    pub(super) fn topic_limit(&self) -> Result<u64, LaneMiss> {
        let mut cursors = self.readers().map(|reader| unless_recalled(self.word(self.page_of(reader)).load(Acquire)));
        let least = cursors.try_fold(u64::MAX, |least, cursor| Ok(least.min(cursor?)))?;
        Ok(least / 2 + u64::from(self.shape.slots))
    }

    #[inline]
    pub(super) fn take_copy(
        &self,
        reader: usize,
        check_fit: impl Fn(u64, u64) -> Result<ClaimedMessage, LaneMiss>,
    ) -> Result<ClaimedMessage, LaneMiss> {
        let word = self.word(self.page_of(reader));
        let cursor = unless_recalled(word.load(Relaxed))?;
        let state = unless_recalled(self.word(self.slot(cursor / 2)).load(Acquire))?;
        if !self.is_full(cursor / 2, state) {
            return Err(LaneMiss::Empty(0));
        }
        let taken = check_fit(cursor / 2, state)?;
        word.compare_exchange(cursor, cursor | 1, Acquire, Relaxed).map(|_| taken).map_err(|_| LaneMiss::Recalled)
    }

    /// Starts a subscription later than the first message, before anyone else has the lane.
    pub fn skip_to(&self, reader: usize, position: u64) {
        self.word(self.page_of(reader)).store(2 * position, Relaxed);
    }

    /// Call this before the put, whose release ordering makes the time visible to a recall.
    #[inline]
    pub fn note_put_time(&self, at: i64) {
        self.word(LAST_PUT).store(at as u64, Relaxed);
    }

    pub fn last_put_time(&self) -> i64 {
        self.word(LAST_PUT).load(Relaxed) as i64
    }

    pub(super) fn next_for(&self, reader: usize) -> u64 {
        (self.word(self.page_of(reader)).load(Acquire) & !RECALLED).div_ceil(2)
    }

    pub(super) fn note_asleep(&self, reader: usize, wake_count: u32) {
        self.word(self.page_of(reader) + ASLEEP).store(u64::from(wake_count) + 1, Relaxed);
    }

    #[inline]
    pub(super) fn wake_subscribers(&self) {
        let now = u64::from(self.memory.wake_count(TOPIC_FUTEX)) + 1;
        if self.readers().any(|reader| self.word(self.page_of(reader) + ASLEEP).load(Relaxed) == now) {
            self.memory.wake_all(TOPIC_FUTEX);
        }
    }

    pub(super) fn readers(&self) -> std::ops::Range<usize> {
        0..self.shape.subscriptions as usize
    }
}
