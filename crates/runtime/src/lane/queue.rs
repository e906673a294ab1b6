//! A queue's lane: any number of putters and getters, and each message for one getter.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use super::layout::*;
use super::memory::{Memory, Word};
use openmqi_protocol::lane::MAX_READERS;

/// A get that would pass over more messages than this is better served by the engine's index.
const LONGEST_SEARCH: usize = 2 * MAX_READERS;

/// What a getter remembers between looks, so that a message which stays does not lengthen every search.
#[derive(Default)]
pub struct Search {
    /// The tail, when it was last read.
    horizon: u64,
    /// Everything before this has gone, but for the positions in `passed`.
    next: u64,
    passed: Vec<u64>,
}

enum Sight {
    Taken(Taken),
    /// It is not wanted, or is still being filled.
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

impl<M: Memory> Lane<M> {
    /// Gives a position, and its slot's state.
    #[inline]
    pub(super) fn claim_on_queue(&self) -> Result<(u64, u64), Miss> {
        let mut position = self.tail();
        loop {
            let vacant = self.lap(open(position)?);
            position = if self.word(self.slot(position)).load(Acquire) == vacant {
                match self.advance_tail(position) {
                    Ok(_) => return Ok((position, vacant)),
                    Err(later) => later,
                }
            } else {
                Some(self.tail()).filter(|&later| later != position).ok_or(Miss::Full)?
            };
        }
    }

    /// A slot that is still being filled is passed over. That keeps the order, because the search ends at a tail that
    /// was read before it began: any put that returned before a later one started is seen whole.
    #[inline]
    pub(super) fn take_from_queue(
        &self,
        wanted: &Ids,
        Search { horizon, next, passed }: &mut Search,
        judge: impl Fn(u64, u64) -> Result<Taken, Miss>,
    ) -> Result<Taken, Miss> {
        loop {
            // Whoever learns that a message has gone must also see the tail that its taker saw, or it could find
            // a queue empty that never was. So the head, and a claim, are released and acquired.
            let head = self.word(HEAD).load(Acquire);
            *next = head.max(*next).max(horizon.saturating_sub(self.shape.slots.into()));
            let (mut index, mut others) = (0, 0);
            let found = loop {
                let is_new = index == passed.len();
                if is_new && *next >= *horizon {
                    break None;
                }
                let position = if is_new { *next } else { passed[index] };
                let sight = self.look_at(position, wanted, &judge)?;
                *next += u64::from(is_new);
                match sight {
                    Sight::Left { is_full } => {
                        passed.extend(is_new.then_some(position));
                        (index, others) = (index + 1, others + usize::from(is_full));
                    }
                    _ if is_new => {}
                    _ => _ = passed.remove(index),
                }
                match sight {
                    Sight::Taken(taken) => break Some(taken),
                    _ if index > LONGEST_SEARCH => return Err(Miss::Unfit),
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
            let tail = open(self.tail())?;
            if std::mem::replace(horizon, tail) == tail {
                return Err(Miss::Empty(others));
            }
        }
    }

    #[inline(always)]
    fn look_at(
        &self,
        position: u64,
        wanted: &Ids,
        judge: impl Fn(u64, u64) -> Result<Taken, Miss>,
    ) -> Result<Sight, Miss> {
        let word = self.word(self.slot(position));
        let state = open(word.load(Acquire))?;
        let is_full = self.is_full(position, state);
        if is_full && self.has_ids(position, wanted) {
            let taken = judge(position, state)?;
            return match word.compare_exchange(state, state ^ FULL ^ TAKING, AcqRel, Acquire) {
                Ok(_) => Ok(Sight::Taken(taken)),
                Err(changed) => open(changed).map(|_| Sight::Gone),
            };
        }
        Ok(if is_full || state == self.lap(position) { Sight::Left { is_full } } else { Sight::Gone })
    }

    /// The slot may be refilled meanwhile, and the claim then fails.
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

    pub fn join(&self, waiting: Waiting, seat: usize, wanted: &Ids) {
        for (index, id) in wanted.iter().enumerate() {
            self.word(self.bell_of(seat) + 8 + 8 * index).store(digest(id), Relaxed);
        }
        self.word(waiting as usize).fetch_or(1 << seat, AcqRel);
    }

    /// Says whether a putter chose this getter meanwhile, and so woke no other.
    pub fn leave(&self, waiting: Waiting, seat: usize) -> bool {
        !self.is_topic() && self.word(waiting as usize).fetch_and(!(1 << seat), AcqRel) & 1 << seat == 0
    }

    /// For a getter that was chosen: the message that it took may not be the one that it was chosen for.
    pub fn pass_on_call(&self, taken: u64) {
        M::fence();
        let first = self.word(HEAD).load(Relaxed).min(taken);
        let mut left = (first..self.tail() & !RECALLED).rev().take(self.shape.slots as usize);
        if self.has_sleepers() && left.any(|at| self.is_full(at, self.word(self.slot(at)).load(Relaxed))) {
            self.call_getter(None);
        }
    }

    /// Wakes those that wait for these ids, or else one that waits for anything, unless such a one is awake.
    #[inline]
    pub(super) fn call_getter(&self, ids: Option<&Ids>) {
        let sleepers = self.word(SLEEPERS).load(Acquire);
        if sleepers != 0 {
            self.call_among(sleepers, ids);
        }
    }

    fn call_among(&self, sleepers: u64, ids: Option<&Ids>) {
        let mut wants_any = false;
        for seat in seats_in(sleepers) {
            let wanted = [8, 16].map(|at| self.word(self.bell_of(seat) + at).load(Relaxed));
            wants_any |= wanted == [0; 2];
            let is_meant = |ids: &Ids| (0..2).all(|index| wanted[index] == 0 || wanted[index] == digest(&ids[index]));
            if wanted != [0; 2] && ids.is_some_and(is_meant) {
                self.rouse(seat);
            }
        }
        if wants_any && !seats_in(self.word(SPINNERS).load(Relaxed)).any(|seat| !self.leave(Waiting::Spinning, seat)) {
            seats_in(sleepers).find(|&seat| self.rouse(seat));
        }
    }

    /// Says whether it was asleep.
    fn rouse(&self, seat: usize) -> bool {
        let was_asleep = !self.leave(Waiting::Asleep, seat);
        if was_asleep {
            self.memory.ring(self.bell_of(seat));
        }
        was_asleep
    }

    pub(super) fn rouse_all(&self) {
        seats_in(self.word(SLEEPERS).load(Acquire)).for_each(|seat| _ = self.rouse(seat));
    }
}

fn seats_in(mut set: u64) -> impl Iterator<Item = usize> {
    const { assert!(MAX_READERS == u64::BITS as usize) };
    std::iter::from_fn(move || {
        let seat = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        seat
    })
}

/// 0 only for zeros. Two ids that share one cost a needless waking.
fn digest(id: &[u8; 24]) -> u64 {
    match words_of(id) {
        [0, 0, 0] => 0,
        [one, two, three] => (one ^ two.rotate_left(21) ^ three.rotate_left(42)).max(1),
    }
}
