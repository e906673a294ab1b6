//! Recalling a lane. It waits for nobody, and takes the same bounded steps whatever the memory holds.

use std::sync::atomic::Ordering::AcqRel;

use super::layout::*;
use super::memory::{AtomicWord, LaneMemory};

/// What was in a lane when it was recalled.
pub struct RecallResult {
    /// The messages, in order. No correct program writes their slots any more.
    pub messages: Vec<ClaimedMessage>,
    /// For each subscription, the first position that it has not taken.
    pub cursors: Vec<u64>,
    pub puts: u64,
}

impl<M: LaneMemory> Lane<M> {
    pub fn recall(&self) -> RecallResult {
        let tail = self.word(TAIL).fetch_or(RECALLED, AcqRel) & !RECALLED;
        let stop = |reader| (self.word(self.page_of(reader)).fetch_or(RECALLED, AcqRel) & !RECALLED).div_ceil(2);
        let cursors = self.readers().map(stop).collect();
        // Slots are marked from the oldest on, so that a getter which misses a message finds its slot marked, and takes
        // no later one.
        let first = tail.saturating_sub(self.shape.slots.into());
        let mark = |position| {
            let state = self.word(self.slot(position)).swap(RECALLED, AcqRel);
            self.is_full(position, state).then(|| self.contents(position, state))
        };
        let messages: Vec<_> = (first..tail).filter_map(mark).collect();
        M::fence();
        if self.is_topic() {
            self.memory.wake_all(TOPIC_FUTEX);
        } else {
            self.wake_readers();
        }
        // A topic's slots stay full, so only a put that was cut short is missing from the end.
        let puts = if self.is_topic() { messages.last().map_or(0, |last| last.position + 1) } else { tail };
        RecallResult { messages, cursors, puts }
    }
}
