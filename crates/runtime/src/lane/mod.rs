//! A lane: a ring of slots in shared memory, through which programs put and get with no lock and no server.
//!
//! Any process may be stopped or killed between any two steps, so each change of ownership is one compare-and-swap, on
//! a word that a recall overwrites. A lane is never used again after its recall. Nothing here blocks, and no value read
//! from the memory is trusted as an offset or a bound. `docs/lanes.md` describes the protocol.

mod layout;
mod memory;
mod queue;
mod recall;
#[cfg(test)]
mod tests;
mod topic;

use std::mem::offset_of;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use layout::*;
pub use layout::{ClaimedMessage, Ids, Lane, LaneMiss, OutgoingMessage};
pub use memory::{AtomicWord, LaneMemory};
pub use queue::{SearchState, Waiting};

use openmqi_abi::MQMD;

impl<M: LaneMemory> Lane<M> {
    /// `limit` is the putter's cached position up to which a topic's ring is known to be vacant.
    #[inline]
    pub fn put(&self, cargo: &OutgoingMessage, limit: &mut u64) -> Result<(), LaneMiss> {
        let (position, vacant) = if self.is_topic() { self.claim_on_topic(limit)? } else { self.claim_on_queue()? };
        let (slot, ids) = (self.slot(position), [cargo.descriptor.MsgId, cargo.descriptor.CorrelId]);
        let body = &cargo.body[..cargo.body.len().min(self.shape.capacity as usize)];
        self.memory.write(slot + BODY, body);
        self.memory.write(slot + DESCRIPTOR, openmqi_system::bytes_of(cargo.descriptor));
        self.word(slot + EXPIRES).store(cargo.expires.unwrap_or(0) as u64, Relaxed);
        for (index, word) in [words_of(&ids[0]), words_of(&ids[1])].as_flattened().iter().enumerate() {
            self.word(slot + IDS + 8 * index).store(*word, Relaxed);
        }
        let full = self.lap(position) | (body.len() as u64) << LENGTH_SHIFT | FULL;
        self.word(slot).compare_exchange(vacant, full, Release, Relaxed).map_err(|_| LaneMiss::Recalled)?;
        // A getter announces its sleep and then looks again, so one of the two sees the other.
        M::fence();
        if self.is_topic() {
            self.wake_subscribers();
        } else {
            self.wake_getter(Some(&ids));
        }
        Ok(())
    }

    /// Whether half the ring is vacant.
    pub fn has_room(&self) -> Result<bool, LaneMiss> {
        let tail = unless_recalled(self.tail())?;
        let ahead = tail.wrapping_add(u64::from(self.shape.slots / 2) - 1);
        if self.is_topic() {
            return Ok(ahead < self.topic_limit()?);
        }
        Ok([tail, ahead].into_iter().all(|position| self.word(self.slot(position)).load(Relaxed) == self.lap(position)))
    }

    /// Whether the next put is blocked by one of the first `count` messages of a queue, although a later one has been
    /// taken.
    pub fn is_held_up_within(&self, count: u64) -> bool {
        let (tail, slots) = (self.tail() & !RECALLED, u64::from(self.shape.slots));
        let later = tail + slots / 2 - 1;
        !self.is_topic()
            && tail.wrapping_sub(slots) < count
            && self.word(self.slot(later)).load(Relaxed) == self.lap(later)
    }

    /// Claims the first message that has the `wanted` ids, provided that it `fits` by its length and expiry. An id of
    /// zeros matches any.
    #[inline]
    pub fn take(
        &self,
        reader: usize,
        wanted: &Ids,
        search: &mut SearchState,
        fits: impl Fn(usize, Option<i64>) -> bool,
    ) -> Result<ClaimedMessage, LaneMiss> {
        let check_fit = |position, state| {
            let taken = self.contents(position, state);
            if fits(taken.length, taken.expires) { Ok(taken) } else { Err(LaneMiss::NeedsEngine) }
        };
        if self.is_topic() {
            self.take_copy(reader, check_fit)
        } else {
            self.take_from_queue(wanted, search, check_fit)
        }
    }

    /// Copies the message's descriptor into the bytes of an MQMD of either version, leaving StrucId and Version alone.
    #[inline]
    pub fn read_descriptor(&self, taken: &ClaimedMessage, descriptor: &mut [u8]) {
        const START: usize = offset_of!(MQMD, Report);
        self.memory.read(self.slot(taken.position) + DESCRIPTOR + START, &mut descriptor[START..]);
    }

    /// The message's CodedCharSetId and Encoding.
    #[inline]
    pub fn representation(&self, taken: &ClaimedMessage) -> (i32, i32) {
        let field = |at| {
            let mut bytes = [0; 4];
            self.memory.read(self.slot(taken.position) + DESCRIPTOR + at, &mut bytes);
            i32::from_ne_bytes(bytes)
        };
        (field(offset_of!(MQMD, CodedCharSetId)), field(offset_of!(MQMD, Encoding)))
    }

    #[inline]
    pub fn read_body(&self, taken: &ClaimedMessage, body: &mut [u8]) {
        self.memory.read(self.slot(taken.position) + BODY, &mut body[..taken.length]);
    }

    /// Frees the slot. After a recall nobody can claim it, so this may safely overwrite the recall's mark.
    #[inline]
    pub fn finish(&self, reader: usize, ClaimedMessage { position, .. }: ClaimedMessage) {
        if self.is_topic() {
            self.word(self.page_of(reader)).fetch_add(1, Release);
        } else {
            self.word(self.slot(position)).store(self.lap(position.wrapping_add(self.shape.slots.into())), Release);
        }
    }

    /// The number of messages that wait for a queue's getters, or for one subscription.
    pub fn depth(&self, reader: usize) -> usize {
        let (tail, first) = (self.tail() & !RECALLED, if self.is_topic() { self.next_for(reader) } else { 0 });
        let positions = first.max(tail.saturating_sub(self.shape.slots.into()))..tail;
        positions.filter(|&position| self.is_full(position, self.word(self.slot(position)).load(Acquire))).count()
    }

    /// The CPU on which the last put ran. Spinning for a message helps only while its putter can run.
    pub fn putter_cpu(&self) -> u64 {
        self.word(PUTTER_CPU).load(Relaxed)
    }

    #[inline]
    pub fn note_putter_cpu(&self, cpu: u64) {
        if self.putter_cpu() != cpu {
            self.word(PUTTER_CPU).store(cpu, Relaxed);
        }
    }

    /// Tells putters that waiting for room may be worth it.
    pub fn note_reader(&self, reader: usize) {
        self.word(if self.is_topic() { self.page_of(reader) } else { 0 } + HAS_READER).store(1, Relaxed);
    }

    pub fn has_reader(&self) -> bool {
        let pages = (0..self.shape.subscriptions as usize).map(|reader| self.page_of(reader));
        pages.chain([0]).any(|page| self.word(page + HAS_READER).load(Relaxed) != 0)
    }

    /// Registers the getter as asleep, and gives the value of its futex. The getter must poll once more before it
    /// sleeps.
    pub fn prepare_to_sleep(&self, reader: usize, wanted: &Ids) -> u32 {
        let wake_count = self.memory.wake_count(self.futex_of(reader));
        if self.is_topic() {
            self.note_asleep(reader, wake_count);
        } else {
            self.start_waiting(Waiting::Asleep, reader, wanted);
        }
        M::fence();
        wake_count
    }
}
