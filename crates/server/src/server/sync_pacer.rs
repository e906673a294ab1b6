//! Delays a sync while more commits are likely, so that they share it. Only speed depends on this module.

use std::time::{Duration, Instant};

/// A sync is delayed while at least this many programs are expected to call. A single expected connection may belong to
/// the very thread that is waiting for the sync.
const MIN_EXPECTED: u32 = 2;
/// The longest delay, which is about the time that another sync would take.
const MAX_SYNC_DELAY: Duration = Duration::from_micros(200);

/// The round in which one program was counted as expected.
#[derive(Default)]
pub(super) struct CountedRound(Option<u64>);

/// A *round* lasts from the start of one sync to the start of the next.
#[derive(Default)]
pub(super) struct SyncPacer {
    round: u64,
    /// The programs that were answered in this round and are not waiting, so will probably call again.
    expected: u32,
    delayed_since: Option<Instant>,
}

impl SyncPacer {
    #[inline]
    pub fn expect(&mut self, counted: &mut CountedRound) {
        self.expected += u32::from(counted.0.replace(self.round) != Some(self.round));
    }

    pub fn forget(&mut self, counted: &mut CountedRound) {
        self.expected -= u32::from(counted.0.take() == Some(self.round));
    }

    /// Returns the time until which to delay the sync. `None` means sync now, which begins a new round.
    pub fn delay_sync(&mut self, now: Instant) -> Option<Instant> {
        let end = *self.delayed_since.get_or_insert(now) + MAX_SYNC_DELAY;
        if self.expected >= MIN_EXPECTED && now < end {
            return Some(end);
        }
        *self = Self { round: self.round + 1, ..Self::default() };
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sync_waits_briefly_for_several_programs_and_never_for_one() {
        for (others, is_delayed) in [(0, false), (1, false), (2, true)] {
            let (mut pacer, mut committer, now) = (SyncPacer::default(), CountedRound::default(), Instant::now());
            (0..50).for_each(|_| pacer.expect(&mut committer));
            pacer.forget(&mut committer);
            (0..others).for_each(|_| pacer.expect(&mut CountedRound::default()));
            assert_eq!(pacer.delay_sync(now).is_some(), is_delayed, "{others}");
            assert_eq!(pacer.delay_sync(now + MAX_SYNC_DELAY), None, "those who stay silent are forgotten");
        }
    }
}
