//! Seeded runs against a model, on a disk that fails at a random operation and then loses power.

use super::super::fake::Random;
use super::super::{BackgroundTask, Error, FakeDisk, FinishedTask};
use super::*;

const SEEDS: u64 = 800;
const RESTARTS: u64 = 8;
const KEYS: u64 = 10;

/// The last index and the contents.
type JournalVersion = (u64, KeyValues);

struct CrashRun {
    seed: u64,
    random: Random,
    /// The acknowledged state at each index that the log could be truncated to. The last is the present state.
    history: Vec<JournalVersion>,
    /// What the interrupted change would have made of the history.
    in_doubt: Option<Vec<JournalVersion>>,
    task: Option<BackgroundTask<FakeDisk>>,
    finished: Option<FinishedTask<FakeDisk>>,
}

impl CrashRun {
    fn present(&self) -> &JournalVersion {
        self.history.last().unwrap()
    }

    fn random_batch(&mut self, contents: &mut KeyValues) -> Batch {
        let mut batch = Batch::default();
        for _ in 0..self.random.below(4) {
            let key = key(self.random.below(KEYS));
            let longest = match self.random.below(24) {
                0..10 => {
                    batch.remove(key);
                    contents.remove(&key);
                    continue;
                }
                10 => 2 * TINY.full_segment,
                11 => 1,
                _ => 700,
            };
            let value = value(self.random.below(1 << 20), self.random.below(longest) as usize);
            batch.set(key, |bytes| bytes.extend_from_slice(&value));
            contents.insert(key, value);
        }
        batch
    }

    /// Makes a change that should turn the history into `after`.
    fn note_outcome(&mut self, result: Result<(), Error>, after: Vec<JournalVersion>) -> Result<(), Error> {
        match result {
            Ok(()) => self.history = after,
            Err(Error::TaskRunning | Error::Compacted { .. }) => return Ok(()),
            Err(_) => self.in_doubt = Some(after),
        }
        result
    }

    fn append(&mut self, journal: &mut Journal<FakeDisk>) -> Result<(), Error> {
        let mut after = self.history[self.history.len().saturating_sub(3)..].to_vec();
        let (mut index, mut contents) = self.present().clone();
        let mut batches = Vec::new();
        for _ in 0..=self.random.below(2) {
            batches.push(self.random_batch(&mut contents));
            index += 1;
            after.push((index, contents.clone()));
        }
        self.note_outcome(journal.append(&batches).map(|last| assert_eq!(last, index)), after)
    }

    fn truncate(&mut self, journal: &mut Journal<FakeDisk>) -> Result<(), Error> {
        let after = self.history[..=self.random.below(self.history.len() as u64) as usize].to_vec();
        self.note_outcome(journal.truncate_after(after.last().unwrap().0), after)
    }

    fn install(&mut self, journal: &mut Journal<FakeDisk>) -> Result<(), Error> {
        let mut source = Journal::open_with(FakeDisk::default(), TINY).unwrap();
        let mut contents = KeyValues::new();
        let index = source.append(&[self.random_batch(&mut contents), self.random_batch(&mut contents)]).unwrap();
        let mut stream = Vec::new();
        source.snapshot().write_to(&mut stream).unwrap();
        self.note_outcome(journal.install(stream.as_slice()), vec![(index, contents)])
    }

    /// One stage at a time, so that appends fall between a task's stages.
    fn advance_task(&mut self, journal: &mut Journal<FakeDisk>) -> Result<(), Error> {
        match (self.task.take(), self.finished.take()) {
            (Some(task), _) => self.finished = Some(task.run()),
            (_, Some(finished)) => journal.finish(finished)?,
            (None, None) => self.task = journal.poll_task(),
        }
        Ok(())
    }

    /// Recovers, then works until the disk fails.
    fn run_until_failure(&mut self, disk: &FakeDisk) -> Result<(), Error> {
        let mut journal = Journal::open_with(disk.clone(), TINY)?;
        let found = (journal.last_index(), contents(&journal));
        if let Some(after) = self.in_doubt.take().filter(|after| after.last() == Some(&found)) {
            self.history = after;
        }
        assert!(found == *self.present(), "seed {}: recovered another state", self.seed);
        loop {
            match self.random.below(60) {
                0 => self.truncate(&mut journal)?,
                1 => self.install(&mut journal)?,
                2..4 => assert!(contents(&journal) == self.present().1, "seed {}: read another state", self.seed),
                4..24 => self.append(&mut journal)?,
                _ => self.advance_task(&mut journal)?,
            }
        }
    }
}

#[test]
fn every_acknowledged_change_survives_any_crash() {
    for seed in 0..SEEDS {
        let history = vec![JournalVersion::default()];
        let mut run = CrashRun { seed, random: Random(seed), history, in_doubt: None, task: None, finished: None };
        let mut disk = FakeDisk::default();
        for _ in 0..RESTARTS {
            // A short life ends during recovery, or just after it.
            let longest = if run.random.below(3) == 0 { 7 } else { 100 };
            disk.fail_after(run.random.below(longest));
            let error = run.run_until_failure(&disk).unwrap_err();
            assert!(error.to_string().contains("injected"), "seed {seed}: {error}");
            (run.task, run.finished) = (None, None);
            match run.random.below(4) {
                0 => disk.heal(),
                1 => disk = disk.crash(),
                _ => disk = disk.crash_seeded(run.random.below(u64::MAX)),
            }
        }
    }
}

/// What one recovery shows may be acted on, so a power cut just after must not take it back.
#[test]
fn what_recovery_shows_is_durable() {
    for install in [false, true] {
        let mut source = Journal::open_with(FakeDisk::default(), TINY).unwrap();
        source.append(&[set(1, b"unsynced")]).unwrap();
        let mut stream = Vec::new();
        source.snapshot().write_to(&mut stream).unwrap();
        for operations in 0..10 {
            let disk = FakeDisk::default();
            let mut journal = Journal::open_with(disk.clone(), TINY).unwrap();
            disk.fail_after(operations);
            let _ =
                if install { journal.install(&stream[..]) } else { journal.append(&[set(1, b"unsynced")]).map(drop) };
            disk.heal();
            let shown = contents(&Journal::open_with(disk.clone(), TINY).unwrap());
            assert_eq!(contents(&Journal::open_with(disk.crash(), TINY).unwrap()), shown);
        }
    }
}

/// A failed sync leaves its data readable, and no later sync writes it.
#[test]
fn recovery_does_not_build_on_what_a_failed_sync_left_in_the_cache() {
    let disk = FakeDisk::default();
    let mut journal = Journal::open_with(disk.clone(), TINY).unwrap();
    disk.fail_once_after(1);
    journal.append(&[set(1, &value(1, 20_000))]).unwrap_err();
    let mut journal = Journal::open_with(disk.clone(), TINY).unwrap();
    journal.append(&[set(2, b"acknowledged")]).unwrap();
    let after_power_cut = contents(&Journal::open_with(disk.crash(), TINY).unwrap());
    assert_eq!(after_power_cut, KeyValues::from([(key(2), b"acknowledged".to_vec())]));
}
