//! Where everything lies in a lane's memory, and what a slot's state word means.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::memory::{AtomicWord, LaneMemory};
use openmqi_abi::MQMD;
use openmqi_protocol::lane::{LaneShape, SLOT_HEADER_BYTES, stride_for};

/// The header's words. Those that different parties write have different cache lines.
pub(super) const TAIL: usize = 0;
pub(super) const HEAD: usize = 128;
pub(super) const SLEEPERS: usize = 256;
pub(super) const SPINNERS: usize = 384;
pub(super) const PUTTER_CPU: usize = 512;
pub(super) const HAS_READER: usize = 520;
pub(super) const TOPIC_FUTEX: usize = 640;
/// A cache line for each getter of a queue: its futex, and digests of the ids that it waits for.
pub(super) const READERS: usize = 1024;
pub(super) const SLOTS: usize = 8192;

/// Offsets within a slot, after its state word.
pub(super) const EXPIRES: usize = 8;
pub(super) const IDS: usize = 16;
pub(super) const DESCRIPTOR: usize = 64;
pub(super) const BODY: usize = SLOT_HEADER_BYTES;

/// Set in the tail, in each subscription's cursor and in each slot's state, by a recall.
pub(super) const RECALLED: u64 = 1 << 63;
/// A slot's state word holds the lap of the ring that it is in, the body's length, and one of these flags, or neither
/// while the slot is vacant.
pub(super) const FULL: u64 = 1;
pub(super) const TAKING: u64 = 2;
pub(super) const LENGTH_SHIFT: u32 = 2;
pub(super) const LAP_SHIFT: u32 = 24;

/// A MsgId and a CorrelId.
pub type Ids = [[u8; 24]; 2];

/// A message that is being put.
pub struct OutgoingMessage<'a> {
    pub descriptor: &'a MQMD,
    /// Milliseconds since 1970.
    pub expires: Option<i64>,
    pub body: &'a [u8],
}

/// A message that one getter alone may read, until it calls [`Lane::finish`].
#[must_use]
pub struct ClaimedMessage {
    pub position: u64,
    pub length: usize,
    pub expires: Option<i64>,
}

/// Why a call cannot be made in the lane now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LaneMiss {
    Recalled,
    Full,
    /// No message matches. The number says how many others were passed over.
    Empty(usize),
    /// The next message must be handled by the engine, for instance because it has expired or is too long for the
    /// buffer.
    NeedsEngine,
}

pub struct Lane<M> {
    pub(super) memory: M,
    pub(super) shape: LaneShape,
    stride: usize,
    /// Where the subscriptions' pages start.
    pages: usize,
    page: usize,
}

impl<M: LaneMemory> Lane<M> {
    /// `map` is given the size of the memory, which is all zeros in a new lane.
    pub fn new<E>(shape: LaneShape, map: impl FnOnce(usize) -> Result<M, E>) -> Result<Self, E> {
        let (stride, page) = (stride_for(shape.capacity), openmqi_system::page_size());
        let pages = (SLOTS + shape.slots as usize * stride).next_multiple_of(page);
        Ok(Self { memory: map(pages + shape.subscriptions as usize * page)?, shape, stride, pages, page })
    }

    pub fn memory(&self) -> &M {
        &self.memory
    }

    #[inline]
    pub fn is_topic(&self) -> bool {
        self.shape.subscriptions > 0
    }

    /// The part of a topic's lane that one subscriber writes or, with `None`, that the publisher writes.
    pub fn writable(&self, subscriber: Option<usize>) -> std::ops::Range<usize> {
        subscriber.map_or(0..self.pages, |reader| self.page_of(reader)..self.page_of(reader + 1))
    }

    /// How many puts have begun. It changes with a recall too.
    #[inline]
    pub fn tail(&self) -> u64 {
        self.word(TAIL).load(Acquire)
    }

    /// The offset of the futex on which this getter sleeps.
    pub fn futex_of(&self, reader: usize) -> usize {
        if self.is_topic() { TOPIC_FUTEX } else { READERS + 64 * reader }
    }

    #[inline]
    pub(super) fn word(&self, at: usize) -> &M::Word {
        self.memory.word(at)
    }

    #[inline]
    pub(super) fn slot(&self, position: u64) -> usize {
        SLOTS + (position as usize & (self.shape.slots as usize - 1)) * self.stride
    }

    pub(super) fn page_of(&self, reader: usize) -> usize {
        self.pages + reader * self.page
    }

    /// The state of the position's slot while it is vacant, or being filled.
    #[inline]
    pub(super) fn lap(&self, position: u64) -> u64 {
        position >> self.shape.slots.trailing_zeros() << LAP_SHIFT & !RECALLED
    }

    #[inline]
    pub(super) fn is_full(&self, position: u64, state: u64) -> bool {
        state >> LAP_SHIFT << LAP_SHIFT == self.lap(position) && state & (FULL | TAKING) == FULL
    }

    #[inline]
    pub(super) fn contents(&self, position: u64, state: u64) -> ClaimedMessage {
        let length = ((state as usize % (1 << LAP_SHIFT)) >> LENGTH_SHIFT).min(self.shape.capacity as usize);
        let expires = self.word(self.slot(position) + EXPIRES).load(Relaxed) as i64;
        ClaimedMessage { position, length, expires: (expires != 0).then_some(expires) }
    }

    pub(super) fn advance_tail(&self, position: u64) -> Result<u64, u64> {
        self.word(TAIL).compare_exchange(position, position + 1, AcqRel, Acquire)
    }
}

#[inline]
pub(super) fn unless_recalled(word: u64) -> Result<u64, LaneMiss> {
    if word & RECALLED == 0 { Ok(word) } else { Err(LaneMiss::Recalled) }
}

#[inline(always)]
pub(super) fn words_of(id: &[u8; 24]) -> [u64; 3] {
    let (words, _) = id.as_chunks();
    [u64::from_ne_bytes(words[0]), u64::from_ne_bytes(words[1]), u64::from_ne_bytes(words[2])]
}
