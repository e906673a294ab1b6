//! When to sync, and on which thread, judged by how the programs have been calling. Only speed depends on it.

use std::time::{Duration, Instant};

use crate::host::Syncing;

/// A program that makes this many calls between waits loses more to a sync than handing the sync over costs.
const LONG_RUN: u32 = 8;
/// A sync is put off while this many programs are expected. One alone may be the same thread as the one that waits.
const CROWD: u32 = 2;
/// The longest that it is put off, which is about what another sync would take.
const GATHERING: Duration = Duration::from_micros(200);

/// How one program has been calling. A *run* is the calls that were answered at once, between two that waited.
#[derive(Default)]
pub(super) struct Habit {
    run: u32,
    last_run: u32,
    /// The round in which it was counted as expected, and whether as a runner.
    counted: Option<(u64, bool)>,
}

/// A *round* lasts from the start of one sync to the start of the next.
#[derive(Default)]
pub(super) struct Pace {
    round: u64,
    /// The programs that were answered in this round and are not waiting, so will probably call again.
    expected: u32,
    /// Those of them that make long runs.
    runners: u32,
    gathering_since: Option<Instant>,
}

impl Pace {
    #[inline]
    pub fn note_answer(&mut self, habit: &mut Habit) {
        habit.run = habit.run.saturating_add(1);
        let is_runner = habit.run.max(habit.last_run) > LONG_RUN;
        if habit.counted != Some((self.round, is_runner)) {
            self.forget(habit);
            habit.counted = Some((self.round, is_runner));
            self.expected += 1;
            self.runners += u32::from(is_runner);
        }
    }

    pub fn note_wait(&mut self, habit: &mut Habit) {
        // One short run does not undo a habit.
        habit.last_run = std::mem::take(&mut habit.run).max(habit.last_run / 2);
        self.forget(habit);
    }

    pub fn forget(&mut self, habit: &mut Habit) {
        if let Some((_, is_runner)) = habit.counted.take().filter(|&(round, _)| round == self.round) {
            self.expected -= 1;
            self.runners -= u32::from(is_runner);
        }
    }

    /// When the wait for more batches ends, if there is one.
    pub fn deadline(&self) -> Option<Instant> {
        self.gathering_since.map(|since| since + GATHERING)
    }

    /// What to do with the batches that wait.
    pub fn choose(&mut self, now: Instant) -> Syncing {
        let syncing = if self.runners > 0 {
            Syncing::Aside
        } else if self.expected >= CROWD && now < *self.gathering_since.get_or_insert(now) + GATHERING {
            return Syncing::Later;
        } else {
            Syncing::Here
        };
        *self = Self { round: self.round + 1, ..Self::default() };
        syncing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sync_suits_the_programs_that_are_not_waiting() {
        let cases: [(&[u32], _); 4] =
            [(&[], Syncing::Here), (&[2], Syncing::Here), (&[2, 1], Syncing::Later), (&[50], Syncing::Aside)];
        for (runs, expected) in cases {
            let (mut pace, mut committer, now) = (Pace::default(), Habit::default(), Instant::now());
            (0..50).for_each(|_| pace.note_answer(&mut committer));
            pace.note_wait(&mut committer);
            for &run in runs {
                let mut habit = Habit::default();
                (0..run).for_each(|_| pace.note_answer(&mut habit));
            }
            assert_eq!(pace.choose(now), expected, "{runs:?}");
            assert_eq!(pace.choose(now + GATHERING), Syncing::Here, "those who stay silent are forgotten");
        }
    }
}
