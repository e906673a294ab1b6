//! A lane: a ring of slots in shared memory, through which programs put and get with no lock and no server.
//!
//! Any party may be stopped or killed between any two steps, so each change of ownership is one compare-and-swap, on a
//! word that a recall overwrites. A lane is never used again after its recall. Nothing here blocks, and no value read
//! from the memory is trusted as an offset or a bound. `docs/lanes.md` gives the protocol in words.

mod memory;
mod queue;
mod recall;
#[cfg(test)]
mod tests;
mod topic;

use std::mem::offset_of;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

pub use memory::{Memory, Word};
pub use queue::{Search, Waiting};

use openmqi_abi::MQMD;
use openmqi_protocol::lane::{SLOT_HEADER_BYTES, Shape, stride_for};

/// The header's words. Those that different parties write have different cache lines.
const TAIL: usize = 0;
const HEAD: usize = 128;
const SLEEPERS: usize = 256;
const SPINNERS: usize = 384;
const PUTTER_CPU: usize = 512;
const HAS_READER: usize = 520;
const TOPIC_BELL: usize = 640;
/// A line for each getter of a queue: its bell, and what it waits for.
const SEATS: usize = 1024;
const SLOTS: usize = 8192;

/// Within a slot, after its state.
const EXPIRES: usize = 8;
const IDS: usize = 16;
const DESCRIPTOR: usize = 64;
const BODY: usize = SLOT_HEADER_BYTES;

/// Set in the tail, in each subscription's cursor and in each slot's state, by a recall.
const RECALLED: u64 = 1 << 63;
/// A slot's state is the lap of the ring that it is in, the body's length, and one of these, or neither while vacant.
const FULL: u64 = 1;
const TAKING: u64 = 2;
const LENGTH_SHIFT: u32 = 2;
const LAP_SHIFT: u32 = 24;

/// A MsgId and a CorrelId.
pub type Ids = [[u8; 24]; 2];

/// A message on its way in.
pub struct Cargo<'a> {
    pub descriptor: &'a MQMD,
    /// Milliseconds since 1970.
    pub expires: Option<i64>,
    pub body: &'a [u8],
}

/// A message that one getter alone may read, until it calls [`Lane::finish`].
#[must_use]
pub struct Taken {
    pub position: u64,
    pub length: usize,
    pub expires: Option<i64>,
}

/// Why a call cannot be made in the lane now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    Recalled,
    Full,
    /// With how many messages were passed over.
    Empty(usize),
    /// The next message needs one of the engine's rules.
    Unfit,
}

pub struct Lane<M> {
    memory: M,
    shape: Shape,
    stride: usize,
    /// Where the subscriptions' pages start.
    pages: usize,
    page: usize,
}

impl<M: Memory> Lane<M> {
    /// `map` is given the size of the memory, which is all zeros in a new lane.
    pub fn new<E>(shape: Shape, map: impl FnOnce(usize) -> Result<M, E>) -> Result<Self, E> {
        let (stride, page) = (stride_for(shape.capacity), openmqi_system::page_size());
        let pages = (SLOTS + shape.slots as usize * stride).next_multiple_of(page);
        Ok(Self { memory: map(pages + shape.subscriptions as usize * page)?, shape, stride, pages, page })
    }

    pub fn memory(&self) -> &M {
        &self.memory
    }

    pub fn is_topic(&self) -> bool {
        self.shape.subscriptions > 0
    }

    /// All of a topic's lane that the publisher, or else one subscriber, writes.
    pub fn writable(&self, subscriber: Option<usize>) -> std::ops::Range<usize> {
        subscriber.map_or(0..self.pages, |seat| self.page_of(seat)..self.page_of(seat + 1))
    }

    /// How many puts have begun. It changes with a recall too.
    pub fn tail(&self) -> u64 {
        self.word(TAIL).load(Acquire)
    }

    /// `limit` is the putter's own note of how far a topic's ring is known to be vacant.
    #[inline]
    pub fn put(&self, cargo: &Cargo, limit: &mut u64) -> Result<(), Miss> {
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
        self.word(slot).compare_exchange(vacant, full, Release, Relaxed).map_err(|_| Miss::Recalled)?;
        // A getter announces its sleep and then looks again, so one of the two sees the other.
        M::fence();
        if self.is_topic() {
            self.call_subscribers();
        } else {
            self.call_getter(Some(&ids));
        }
        Ok(())
    }

    /// Whether half the ring is vacant.
    pub fn has_room(&self) -> Result<bool, Miss> {
        let tail = open(self.tail())?;
        let ahead = tail.wrapping_add(u64::from(self.shape.slots / 2) - 1);
        if self.is_topic() {
            return Ok(ahead < self.topic_limit()?);
        }
        Ok([tail, ahead].into_iter().all(|position| self.word(self.slot(position)).load(Relaxed) == self.lap(position)))
    }

    /// Whether the next put waits for one of the first `count` messages of a queue, although a later one has gone.
    pub fn is_held_up_within(&self, count: u64) -> bool {
        let (tail, slots) = (self.tail() & !RECALLED, u64::from(self.shape.slots));
        let later = tail + slots / 2 - 1;
        !self.is_topic()
            && tail.wrapping_sub(slots) < count
            && self.word(self.slot(later)).load(Relaxed) == self.lap(later)
    }

    /// Claims the first message that has the `wanted` ids, of which zeros match any, provided that it `fits` by its
    /// length and expiry.
    #[inline]
    pub fn take(
        &self,
        seat: usize,
        wanted: &Ids,
        search: &mut Search,
        fits: impl Fn(usize, Option<i64>) -> bool,
    ) -> Result<Taken, Miss> {
        let judge = |position, state| {
            let taken = self.contents(position, state);
            if fits(taken.length, taken.expires) { Ok(taken) } else { Err(Miss::Unfit) }
        };
        if self.is_topic() { self.take_copy(seat, judge) } else { self.take_from_queue(wanted, search, judge) }
    }

    /// Into the bytes of an MQMD of either version. It leaves StrucId and Version alone.
    #[inline]
    pub fn read_descriptor(&self, taken: &Taken, descriptor: &mut [u8]) {
        const START: usize = offset_of!(MQMD, Report);
        self.memory.read(self.slot(taken.position) + DESCRIPTOR + START, &mut descriptor[START..]);
    }

    /// Its CodedCharSetId and its Encoding.
    #[inline]
    pub fn representation(&self, taken: &Taken) -> (i32, i32) {
        let field = |at| {
            let mut bytes = [0; 4];
            self.memory.read(self.slot(taken.position) + DESCRIPTOR + at, &mut bytes);
            i32::from_ne_bytes(bytes)
        };
        (field(offset_of!(MQMD, CodedCharSetId)), field(offset_of!(MQMD, Encoding)))
    }

    #[inline]
    pub fn read_body(&self, taken: &Taken, body: &mut [u8]) {
        self.memory.read(self.slot(taken.position) + BODY, &mut body[..taken.length]);
    }

    /// Gives the slot back. After a recall nobody can claim it, so this may overwrite that mark.
    #[inline]
    pub fn finish(&self, seat: usize, Taken { position, .. }: Taken) {
        if self.is_topic() {
            self.word(self.page_of(seat)).fetch_add(1, Release);
        } else {
            self.word(self.slot(position)).store(self.lap(position.wrapping_add(self.shape.slots.into())), Release);
        }
    }

    /// The messages that wait for a queue's getters, or for one subscription.
    pub fn depth(&self, seat: usize) -> usize {
        let (tail, first) = (self.tail() & !RECALLED, if self.is_topic() { self.next_for(seat) } else { 0 });
        let positions = first.max(tail.saturating_sub(self.shape.slots.into()))..tail;
        positions.filter(|&position| self.is_full(position, self.word(self.slot(position)).load(Acquire))).count()
    }

    /// Spinning for a message helps only while its putter can run.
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
    pub fn note_reader(&self, seat: usize) {
        self.word(if self.is_topic() { self.page_of(seat) } else { 0 } + HAS_READER).store(1, Relaxed);
    }

    pub fn has_reader(&self) -> bool {
        let pages = (0..self.shape.subscriptions as usize).map(|seat| self.page_of(seat));
        pages.chain([0]).any(|page| self.word(page + HAS_READER).load(Relaxed) != 0)
    }

    /// Where the bell is that wakes this getter.
    pub fn bell_of(&self, seat: usize) -> usize {
        if self.is_topic() { TOPIC_BELL } else { SEATS + 64 * seat }
    }

    /// Asks to be woken, and gives the count of its bell. The getter must look once more before it sleeps.
    pub fn prepare_to_sleep(&self, seat: usize, wanted: &Ids) -> u32 {
        let rung = self.memory.rung(self.bell_of(seat));
        if self.is_topic() {
            self.note_asleep(seat, rung);
        } else {
            self.join(Waiting::Asleep, seat, wanted);
        }
        M::fence();
        rung
    }

    #[inline]
    fn word(&self, at: usize) -> &M::Word {
        self.memory.word(at)
    }

    #[inline]
    fn slot(&self, position: u64) -> usize {
        SLOTS + (position as usize & (self.shape.slots as usize - 1)) * self.stride
    }

    fn page_of(&self, seat: usize) -> usize {
        self.pages + seat * self.page
    }

    /// The state of the position's slot while it is vacant, or being filled.
    #[inline]
    fn lap(&self, position: u64) -> u64 {
        position >> self.shape.slots.trailing_zeros() << LAP_SHIFT & !RECALLED
    }

    #[inline]
    fn is_full(&self, position: u64, state: u64) -> bool {
        state >> LAP_SHIFT << LAP_SHIFT == self.lap(position) && state & (FULL | TAKING) == FULL
    }

    #[inline]
    fn contents(&self, position: u64, state: u64) -> Taken {
        let length = ((state as usize % (1 << LAP_SHIFT)) >> LENGTH_SHIFT).min(self.shape.capacity as usize);
        let expires = self.word(self.slot(position) + EXPIRES).load(Relaxed) as i64;
        Taken { position, length, expires: (expires != 0).then_some(expires) }
    }

    fn advance_tail(&self, position: u64) -> Result<u64, u64> {
        self.word(TAIL).compare_exchange(position, position + 1, AcqRel, Acquire)
    }
}

#[inline]
fn open(word: u64) -> Result<u64, Miss> {
    if word & RECALLED == 0 { Ok(word) } else { Err(Miss::Recalled) }
}

#[inline(always)]
fn words_of(id: &[u8; 24]) -> [u64; 3] {
    let (words, _) = id.as_chunks();
    [u64::from_ne_bytes(words[0]), u64::from_ne_bytes(words[1]), u64::from_ne_bytes(words[2])]
}
