//! A topic's lane: one publisher, and each message for every subscription.
//!
//! A subscriber can write only a page of its own, which starts with its cursor: twice the position that it reads next,
//! plus one while it is reading that.

use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::layout::*;
use super::memory::{Memory, Word};

/// In a subscriber's page: one more than the count of the bell when it went to sleep.
const ASLEEP: usize = 128;
/// In the header: when the publisher last put.
const LAST_PUT: usize = TAIL + 8;

impl<M: Memory> Lane<M> {
    #[inline]
    pub(super) fn claim_on_topic(&self, limit: &mut u64) -> Result<(u64, u64), Miss> {
        let position = open(self.tail())?;
        if position >= *limit {
            *limit = self.topic_limit()?;
            if position >= *limit {
                return Err(Miss::Full);
            }
        }
        let old = open(self.word(self.slot(position)).load(Relaxed))?;
        self.advance_tail(position).map(|_| (position, old)).map_err(|_| Miss::Recalled)
    }

    /// The first position whose slot some subscription still needs.
    pub(super) fn topic_limit(&self) -> Result<u64, Miss> {
        let mut cursors = self.seats().map(|seat| open(self.word(self.page_of(seat)).load(Acquire)));
        let least = cursors.try_fold(u64::MAX, |least, cursor| Ok(least.min(cursor?)))?;
        Ok(least / 2 + u64::from(self.shape.slots))
    }

    #[inline]
    pub(super) fn take_copy(
        &self,
        seat: usize,
        judge: impl Fn(u64, u64) -> Result<Taken, Miss>,
    ) -> Result<Taken, Miss> {
        let word = self.word(self.page_of(seat));
        let cursor = open(word.load(Relaxed))?;
        let state = open(self.word(self.slot(cursor / 2)).load(Acquire))?;
        if !self.is_full(cursor / 2, state) {
            return Err(Miss::Empty(0));
        }
        let taken = judge(cursor / 2, state)?;
        word.compare_exchange(cursor, cursor | 1, Acquire, Relaxed).map(|_| taken).map_err(|_| Miss::Recalled)
    }

    /// Starts a subscription later than the first message, before anyone else has the lane.
    pub fn skip_to(&self, seat: usize, position: u64) {
        self.word(self.page_of(seat)).store(2 * position, Relaxed);
    }

    /// Comes before the put, which orders it for a recall.
    #[inline]
    pub fn note_put_time(&self, at: i64) {
        self.word(LAST_PUT).store(at as u64, Relaxed);
    }

    pub fn last_put_time(&self) -> i64 {
        self.word(LAST_PUT).load(Relaxed) as i64
    }

    pub(super) fn next_for(&self, seat: usize) -> u64 {
        (self.word(self.page_of(seat)).load(Acquire) & !RECALLED).div_ceil(2)
    }

    pub(super) fn note_asleep(&self, seat: usize, rung: u32) {
        self.word(self.page_of(seat) + ASLEEP).store(u64::from(rung) + 1, Relaxed);
    }

    #[inline]
    pub(super) fn call_subscribers(&self) {
        let now = u64::from(self.memory.rung(TOPIC_BELL)) + 1;
        if self.seats().any(|seat| self.word(self.page_of(seat) + ASLEEP).load(Relaxed) == now) {
            self.memory.ring(TOPIC_BELL);
        }
    }

    pub(super) fn seats(&self) -> std::ops::Range<usize> {
        0..self.shape.subscriptions as usize
    }
}
