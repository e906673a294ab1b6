//! Taking a lane back. It waits for nobody, and takes the same bounded steps whatever the memory holds.

use std::sync::atomic::Ordering::AcqRel;

use super::layout::*;
use super::memory::{Memory, Word};

/// What was in a lane when it was recalled.
pub struct Recalled {
    /// In order. Nobody writes their slots any more, unless by scribbling.
    pub messages: Vec<Taken>,
    /// For each subscription, the first position that it has not taken.
    pub cursors: Vec<u64>,
    pub puts: u64,
}

impl<M: Memory> Lane<M> {
    pub fn recall(&self) -> Recalled {
        let tail = self.word(TAIL).fetch_or(RECALLED, AcqRel) & !RECALLED;
        let stop = |seat| (self.word(self.page_of(seat)).fetch_or(RECALLED, AcqRel) & !RECALLED).div_ceil(2);
        let cursors = self.seats().map(stop).collect();
        // From the oldest on, so that a getter which misses a message finds its slot marked, and takes no later one.
        let first = tail.saturating_sub(self.shape.slots.into());
        let seize = |position| {
            let state = self.word(self.slot(position)).swap(RECALLED, AcqRel);
            self.is_full(position, state).then(|| self.contents(position, state))
        };
        let messages: Vec<_> = (first..tail).filter_map(seize).collect();
        M::fence();
        if self.is_topic() {
            self.memory.ring(TOPIC_BELL);
        } else {
            self.rouse_all();
        }
        // A topic's slots stay full, so only a put that was cut short is missing from the end.
        let puts = if self.is_topic() { messages.last().map_or(0, |last| last.position + 1) } else { tail };
        Recalled { messages, cursors, puts }
    }
}
