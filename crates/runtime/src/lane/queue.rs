//! A queue's lane: any number of putters and getters, and each message for one getter.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use super::layout::*;
use super::memory::{AtomicWord, LaneMemory};
use openmqi_protocol::lane::MAX_READERS;

/// A get that would pass over more messages than this is better served by the engine's index.
const LONGEST_SEARCH: usize = 2 * MAX_READERS;

/// What a getter remembers between polls, so that a message which stays on the queue does not lengthen every search.
#[derive(Default)]
pub struct SearchState {
    /// The tail, when it was last read.
    known_tail: u64,
    /// Every message before this position has been taken, except for those in `passed`.
    next: u64,
    passed: Vec<u64>,
}

enum SlotOutcome {
    Taken(ClaimedMessage),
    /// The message is not wanted, or its slot is still being filled.
    Left {
        is_full: bool,
    },
    Gone,
}

/// How a getter waits.
#[derive(Clone, Copy)]
pub enum Waiting {
    Spinning = SPINNERS as isize,
    Asleep = SLEEPERS as isize,
}

impl<M: LaneMemory> Lane<M> {
    /// Claims the next slot for a put. Gives its position and its state word.
    #[inline]
    pub(super) fn claim_on_queue(&self) -> Result<(u64, u64), LaneMiss> {
        let mut position = self.tail();
        loop {
            let vacant = self.lap(unless_recalled(position)?);
            position = if self.word(self.slot(position)).load(Acquire) == vacant {
                match self.advance_tail(position) {
                    Ok(_) => return Ok((position, vacant)),
                    Err(later) => later,
                }
            } else {
                Some(self.tail()).filter(|&later| later != position).ok_or(LaneMiss::Full)?
            };
        }
    }

    /// A slot that is still being filled is passed over. That keeps the order, because the search ends at a tail that
    /// was read before it began: any put that returned before a later one started is seen whole.
    #[inline]
    pub(super) fn take_from_queue(
        &self,
        wanted: &Ids,
        SearchState { known_tail, next, passed }: &mut SearchState,
        check_fit: impl Fn(u64, u64) -> Result<ClaimedMessage, LaneMiss>,
    ) -> Result<ClaimedMessage, LaneMiss> {
        loop {
            // Whoever learns that a message has been taken must also see the tail that its taker saw, or it could
            // wrongly find the queue empty. So the head and each claim use release and acquire ordering.
            let head = self.word(HEAD).load(Acquire);
            *next = head.max(*next).max(known_tail.saturating_sub(self.shape.slots.into()));
            let (mut index, mut others) = (0, 0);
            let found = loop {
                let is_new = index == passed.len();
                if is_new && *next >= *known_tail {
                    break None;
                }
                let position = if is_new { *next } else { passed[index] };
                let outcome = self.try_slot(position, wanted, &check_fit)?;
                *next += u64::from(is_new);
                match outcome {
                    SlotOutcome::Left { is_full } => {
                        passed.extend(is_new.then_some(position));
                        (index, others) = (index + 1, others + usize::from(is_full));
                    }
                    _ if is_new => {}
                    _ => _ = passed.remove(index),
                }
                match outcome {
                    SlotOutcome::Taken(taken) => break Some(taken),
                    _ if index > LONGEST_SEARCH => return Err(LaneMiss::NeedsEngine),
                    _ => {}
                }
            };
            let first_left = passed.first().copied().unwrap_or(*next);
            if first_left > head {
                self.word(HEAD).store(first_left, Release);
            }
            if let Some(taken) = found {
                return Ok(taken);
            }
            let tail = unless_recalled(self.tail())?;
            if std::mem::replace(known_tail, tail) == tail {
                return Err(LaneMiss::Empty(others));
            }
        }
    }

    #[inline(always)]
    fn try_slot(
        &self,
        position: u64,
        wanted: &Ids,
        check_fit: impl Fn(u64, u64) -> Result<ClaimedMessage, LaneMiss>,
    ) -> Result<SlotOutcome, LaneMiss> {
        let word = self.word(self.slot(position));
        let state = unless_recalled(word.load(Acquire))?;
        let is_full = self.is_full(position, state);
        if is_full && self.has_ids(position, wanted) {
            let taken = check_fit(position, state)?;
            return match word.compare_exchange(state, state ^ FULL ^ TAKING, AcqRel, Acquire) {
                Ok(_) => Ok(SlotOutcome::Taken(taken)),
                Err(changed) => unless_recalled(changed).map(|_| SlotOutcome::Gone),
            };
        }
        Ok(if is_full || state == self.lap(position) { SlotOutcome::Left { is_full } } else { SlotOutcome::Gone })
    }

    /// Whether the slot's message has the wanted ids. If the slot is refilled meanwhile, the claim that follows fails.
    #[inline]
    fn has_ids(&self, position: u64, wanted: &Ids) -> bool {
        let has = |index: usize| {
            let (at, words) = (self.slot(position) + IDS + 24 * index, words_of(&wanted[index]));
            words[0] | words[1] | words[2] == 0
                || (0..3).all(|word| self.word(at + 8 * word).load(Relaxed) == words[word])
        };
        has(1) && has(0)
    }

    pub fn has_sleepers(&self) -> bool {
        !self.is_topic() && self.word(SLEEPERS).load(Relaxed) != 0
    }

    pub fn start_waiting(&self, waiting: Waiting, reader: usize, wanted: &Ids) {
        for (index, id) in wanted.iter().enumerate() {
            self.word(self.futex_of(reader) + 8 + 8 * index).store(digest(id), Relaxed);
        }
        self.word(waiting as usize).fetch_or(1 << reader, AcqRel);
    }

    /// Ends a getter's wait. Says whether a putter chose to wake this getter meanwhile, and so woke no other.
    pub fn stop_waiting(&self, waiting: Waiting, reader: usize) -> bool {
        !self.is_topic() && self.word(waiting as usize).fetch_and(!(1 << reader), AcqRel) & 1 << reader == 0
    }

    /// Wakes another getter if messages remain. A getter that a putter chose calls this, since the message that it took
    /// may not be the one that it was woken for.
    pub fn pass_on_wakeup(&self, taken: u64) {
        M::fence();
        let first = self.word(HEAD).load(Relaxed).min(taken);
        let mut left = (first..self.tail() & !RECALLED).rev().take(self.shape.slots as usize);
        if self.has_sleepers() && left.any(|at| self.is_full(at, self.word(self.slot(at)).load(Relaxed))) {
            self.wake_getter(None);
        }
    }

    /// Wakes the getters that wait for these ids, and one that waits for any message unless such a getter is spinning.
    #[inline]
    pub(super) fn wake_getter(&self, ids: Option<&Ids>) {
        let sleepers = self.word(SLEEPERS).load(Acquire);
        if sleepers != 0 {
            self.wake_among(sleepers, ids);
        }
    }

    fn wake_among(&self, sleepers: u64, ids: Option<&Ids>) {
        let mut wants_any = false;
        for reader in readers_in(sleepers) {
            let wanted = [8, 16].map(|at| self.word(self.futex_of(reader) + at).load(Relaxed));
            wants_any |= wanted == [0; 2];
            let is_wanted = |ids: &Ids| (0..2).all(|index| wanted[index] == 0 || wanted[index] == digest(&ids[index]));
            if wanted != [0; 2] && ids.is_some_and(is_wanted) {
                self.wake_reader(reader);
            }
        }
        if wants_any
            && !readers_in(self.word(SPINNERS).load(Relaxed))
                .any(|reader| !self.stop_waiting(Waiting::Spinning, reader))
        {
            readers_in(sleepers).find(|&reader| self.wake_reader(reader));
        }
    }

    /// Wakes one getter, and says whether it was asleep.
    fn wake_reader(&self, reader: usize) -> bool {
        let was_asleep = !self.stop_waiting(Waiting::Asleep, reader);
        if was_asleep {
            self.memory.wake_all(self.futex_of(reader));
        }
        was_asleep
    }

    pub(super) fn wake_readers(&self) {
        readers_in(self.word(SLEEPERS).load(Acquire)).for_each(|reader| _ = self.wake_reader(reader));
    }
}

fn readers_in(mut set: u64) -> impl Iterator<Item = usize> {
    const { assert!(MAX_READERS == u64::BITS as usize) };
    std::iter::from_fn(move || {
        let reader = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        reader
    })
}

/// A hash of an id, which is 0 only for an id of zeros. A collision costs only a needless wake-up.
fn digest(id: &[u8; 24]) -> u64 {
    match words_of(id) {
        [0, 0, 0] => 0,
        [one, two, three] => (one ^ two.rotate_left(21) ^ three.rotate_left(42)).max(1),
    }
}
