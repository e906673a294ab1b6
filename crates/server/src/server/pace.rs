//! When to sync, judged by how many programs are about to call. Only speed depends on it.

use std::time::{Duration, Instant};

/// A sync is put off while this many programs are expected. One alone may be the same thread as the one that waits.
const CROWD: u32 = 2;
/// The longest that it is put off, which is about what another sync would take.
const GATHERING: Duration = Duration::from_micros(200);

/// The round in which one program was counted as expected.
#[derive(Default)]
pub(super) struct Turn(Option<u64>);

/// A *round* lasts from the start of one sync to the start of the next.
#[derive(Default)]
pub(super) struct Pace {
    round: u64,
    /// The programs that were answered in this round and are not waiting, so will probably call again.
    expected: u32,
    gathering_since: Option<Instant>,
}

impl Pace {
    #[inline]
    pub fn expect(&mut self, turn: &mut Turn) {
        self.expected += u32::from(turn.0.replace(self.round) != Some(self.round));
    }

    pub fn forget(&mut self, turn: &mut Turn) {
        self.expected -= u32::from(turn.0.take() == Some(self.round));
    }

    /// Until when the batches that wait should be left for more to join them. `None` begins a round.
    pub fn gather(&mut self, now: Instant) -> Option<Instant> {
        let end = *self.gathering_since.get_or_insert(now) + GATHERING;
        if self.expected >= CROWD && now < end {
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
    fn a_sync_waits_briefly_for_a_crowd_and_never_for_one() {
        for (others, gathers) in [(0, false), (1, false), (2, true)] {
            let (mut pace, mut committer, now) = (Pace::default(), Turn::default(), Instant::now());
            (0..50).for_each(|_| pace.expect(&mut committer));
            pace.forget(&mut committer);
            (0..others).for_each(|_| pace.expect(&mut Turn::default()));
            assert_eq!(pace.gather(now).is_some(), gathers, "{others}");
            assert_eq!(pace.gather(now + GATHERING), None, "those who stay silent are forgotten");
        }
    }
}
