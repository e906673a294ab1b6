//! The messages that the current step puts, from their staging until the step ends.

use std::ops::{Deref, DerefMut};
use std::vec::Drain;

use crate::state::entry::Arrival;

/// The settled messages come first. The rest are only staged: they belong to the one put, get or report that is under
/// way, which ends by settling them, by moving them into a unit of work, or by abandoning them.
#[derive(Default)]
pub struct Arrivals {
    list: Vec<Arrival>,
    settled: usize,
}

/// An index into the arrivals, with which part of a put can look at or abandon only what it has staged itself.
#[derive(Clone, Copy)]
pub struct StagingMark(usize);

impl Arrivals {
    #[inline]
    pub fn push(&mut self, arrival: Arrival) {
        self.list.push(arrival);
    }

    /// Gives the index at which the next message will be staged.
    #[inline]
    pub fn mark(&self) -> StagingMark {
        StagingMark(self.list.len())
    }

    /// Gives the index of the first message that is not settled.
    #[inline]
    pub fn first_staged(&self) -> StagingMark {
        StagingMark(self.settled)
    }

    #[inline]
    pub fn staged(&self) -> &[Arrival] {
        &self.list[self.settled..]
    }

    pub fn staged_mut(&mut self) -> &mut [Arrival] {
        &mut self.list[self.settled..]
    }

    pub fn since(&mut self, mark: StagingMark) -> &mut [Arrival] {
        &mut self.list[mark.0..]
    }

    #[inline]
    pub fn drain_since(&mut self, mark: StagingMark) -> Drain<'_, Arrival> {
        debug_assert!(mark.0 >= self.settled, "a settled message cannot be given up");
        self.list.drain(mark.0..)
    }

    /// Counts the staged messages as settled, and gives them.
    #[inline]
    pub fn settle(&mut self) -> &mut [Arrival] {
        let first = std::mem::replace(&mut self.settled, self.list.len());
        &mut self.list[first..]
    }

    /// Takes all the arrivals, for a step that must wait for the disk.
    pub fn take(&mut self) -> Vec<Arrival> {
        std::mem::take(self).list
    }

    /// Takes the last arrival, for a step whose messages become visible at once.
    #[inline]
    pub fn pop(&mut self) -> Option<Arrival> {
        self.settled = 0;
        self.list.pop()
    }
}

impl Extend<Arrival> for Arrivals {
    fn extend<T: IntoIterator<Item = Arrival>>(&mut self, arrivals: T) {
        self.list.extend(arrivals);
    }
}

impl Deref for Arrivals {
    type Target = [Arrival];

    #[inline]
    fn deref(&self) -> &[Arrival] {
        &self.list
    }
}

impl DerefMut for Arrivals {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Arrival] {
        &mut self.list
    }
}
