//! Background tasks: deciding when one is due, running it without the journal, and applying its result.
//!
//! Each task leaves the files recoverable at every step, and touches none that appends write to.

mod erasure;

use std::io;
use std::sync::Arc;

use super::disk::{Disk, File, SECTOR_BYTES};

use super::file::{FIRST_RUN, JournalFile, SNAPSHOT, SectorPosition, UNFINISHED, name_of, number_of};
use super::manifest::{Manifest, SnapshotIdentity};
use super::sector::offset_of;
use super::snapshot::{SavedSnapshot, Snapshot};
use super::{Error, Journal};
use erasure::Erasure;

/// Compaction waits until the files hold this many times the live data, plus the slack.
const AMPLIFICATION: u64 = 2;
/// How many retired segments are kept for reuse.
const KEPT_SEGMENTS: usize = 3;
/// In a long log a new segment is this fraction of it, which keeps the number of open files small.
const LOG_FRACTION: u64 = 8;
const MAX_SEGMENT_BYTES: u64 = 1 << 30;
/// After a task fails, this many appends pass before the next, so that a failing disk is not hammered.
const APPENDS_BEFORE_RETRY: u32 = 64;

/// Work that may run on any thread while the journal is in use.
#[must_use = "no other task is started until this one is run and finished"]
pub struct BackgroundTask<D: Disk> {
    disk: D,
    work: Work<D>,
}

/// The result of a task, to be passed to [`Journal::finish`].
#[must_use = "no other task is started until this one is finished"]
pub struct FinishedTask<D: Disk>(Result<TaskOutcome<D>, Error>);

enum Work<D: Disk> {
    Prepare { number: u64, bytes: u64, reuse: Option<u64> },
    Compact { snapshot: Snapshot<D>, file: io::Result<D::File>, log_start: SectorPosition, covered_sectors: u64 },
    Discard { numbers: Vec<u64>, handles: Vec<Arc<JournalFile<D>>> },
    RemoveBefore { number: u64, handles: Vec<Arc<JournalFile<D>>> },
}

enum TaskOutcome<D: Disk> {
    Prepared(JournalFile<D>),
    Compacted { saved: SavedSnapshot<D>, covered_sectors: u64 },
    Discarded,
}

/// The journal's bookkeeping for tasks.
pub(super) struct TaskSchedule<D: Disk> {
    pub is_task_running: bool,
    pub appends_before_retry: u32,
    /// Whether the running task is meant to free space on a full disk, and whether such a task has failed since the
    /// last append.
    is_freeing_space: bool,
    pub freeing_space_failed: bool,
    /// Whether a task failed for lack of space, so that the next segment should be small.
    lacked_space: bool,
    /// Preparing and compacting take turns when both are due, so that neither starves.
    prepared_last: bool,
    /// Files that are out of use. The last close of a large one is slow, so a task does it.
    closing: Vec<Arc<JournalFile<D>>>,
    erasure: Option<Erasure>,
}

impl<D: Disk> TaskSchedule<D> {
    pub fn new() -> Self {
        Self {
            is_task_running: false,
            appends_before_retry: 0,
            is_freeing_space: false,
            freeing_space_failed: false,
            lacked_space: false,
            prepared_last: false,
            closing: Vec::new(),
            erasure: None,
        }
    }
}

impl<D: Disk> BackgroundTask<D> {
    /// Does the work. A failure is reported by [`Journal::finish`].
    pub fn run(self) -> FinishedTask<D> {
        let result = self.work.run(&self.disk);
        if result.is_err() {
            // The space may be badly needed. If this fails too, recovery removes the file.
            let _ = self.disk.remove(UNFINISHED);
        }
        FinishedTask(result)
    }
}

impl<D: Disk> Work<D> {
    fn run(self, disk: &D) -> Result<TaskOutcome<D>, Error> {
        Ok(match self {
            Self::Prepare { number, bytes, reuse } => {
                // A start on a full disk may have had no room for the manifest, which a new segment requires.
                if Manifest::read(disk)?.is_none() {
                    Manifest::write(disk, |_| {})?;
                }
                let file = match reuse {
                    Some(old) => reuse_segment(disk, old, number, bytes)?,
                    None => new_segment(disk, number, bytes)?,
                };
                Manifest::update(disk, |manifest| manifest.last_segment = number)?;
                TaskOutcome::Prepared(file)
            }
            Self::Compact { snapshot, file, log_start, covered_sectors } => {
                let saved = snapshot.save(disk, file?, log_start)?;
                let identity = SnapshotIdentity { log_start, index: saved.index };
                Manifest::update(disk, |manifest| manifest.snapshot = Some(identity))?;
                TaskOutcome::Compacted { saved, covered_sectors }
            }
            Self::Discard { numbers, handles } => {
                drop(handles);
                numbers.into_iter().try_for_each(|number| disk.remove(&name_of(number)))?;
                TaskOutcome::Discarded
            }
            Self::RemoveBefore { number, handles } => {
                drop(handles);
                remove_segments_before(disk, number)?;
                disk.sync()?;
                TaskOutcome::Discarded
            }
        })
    }
}

/// The folder is listed, since a task that failed or never ran may have left a segment that is on no list.
pub(super) fn remove_segments_before<D: Disk>(disk: &D, number: u64) -> io::Result<()> {
    let is_older = |name: &&String| number_of(name).is_some_and(|old| old != SNAPSHOT && old < number);
    disk.list()?.iter().filter(is_older).try_for_each(|name| disk.remove(name))
}

pub(super) fn new_segment<D: Disk>(disk: &D, number: u64, bytes: u64) -> io::Result<JournalFile<D>> {
    prewrite(disk, JournalFile::create_unfinished(disk, number)?, UNFINISHED, bytes)
}

/// The old sectors stay as they are: their stamp is the old number, so they count as unwritten.
fn reuse_segment<D: Disk>(disk: &D, old: u64, number: u64, bytes: u64) -> io::Result<JournalFile<D>> {
    let file = JournalFile::<D> { number, handle: disk.open(&name_of(old))? };
    // After a failed sync, the cache may show a longer file than the disk has.
    file.handle.evict();
    if offset_of(file.sectors()?) > 2 * bytes {
        disk.remove(&name_of(old))?;
        return new_segment(disk, number, bytes);
    }
    prewrite(disk, file, &name_of(old), bytes)
}

/// Writing every sector now spares each append a change to the file system's own records.
fn prewrite<D: Disk>(disk: &D, file: JournalFile<D>, name: &str, bytes: u64) -> io::Result<JournalFile<D>> {
    file.handle.allocate(bytes)?;
    let written = file.sectors()?.max(FIRST_RUN);
    let end = written.max(bytes / SECTOR_BYTES as u64);
    file.write_header(SectorPosition { segment: file.number, sector: end })?;
    file.write_zeros(written..end)?;
    file.publish(disk, name)?;
    Ok(file)
}

impl<D: Disk> Journal<D> {
    /// Gives the background work that is due, unless a task is already running. Call it after `append` and `finish`.
    pub fn poll_task(&mut self) -> Option<BackgroundTask<D>> {
        if self.failed || self.schedule.is_task_running {
            return None;
        }
        let freeing_space = self.plan_freeing_space();
        self.schedule.is_freeing_space = freeing_space.is_some();
        let work = freeing_space.or_else(|| self.plan_erasure()).or_else(|| self.plan_routine())?;
        self.schedule.is_task_running = true;
        Some(BackgroundTask { disk: self.disk.clone(), work })
    }

    fn plan_routine(&mut self) -> Option<Work<D>> {
        if self.schedule.appends_before_retry > 0 {
            return None;
        }
        if !self.schedule.closing.is_empty() || self.state.retired.len() > KEPT_SEGMENTS {
            return Some(self.plan_discard(KEPT_SEGMENTS));
        }
        let wants_segment = self.wants_segment();
        let compacts = self.wants_compaction() && (!wants_segment || self.schedule.prepared_last);
        compacts.then(|| self.plan_compaction()).flatten().or_else(|| wants_segment.then(|| self.plan_segment()))
    }

    /// Applies a task's result. After an error the journal is still usable, and the task becomes due again.
    pub fn finish(&mut self, done: FinishedTask<D>) -> Result<(), Error> {
        self.schedule.is_task_running = false;
        if let Err(error) = &done.0 {
            self.schedule.appends_before_retry = APPENDS_BEFORE_RETRY;
            self.schedule.lacked_space = error.is_disk_full();
            self.schedule.freeing_space_failed = self.schedule.is_freeing_space;
        }
        let outcome = done.0.map(|outcome| match outcome {
            TaskOutcome::Prepared(file) => drop(self.state.files.insert(file.number, Arc::new(file))),
            TaskOutcome::Compacted { saved, covered_sectors } => self.adopt_snapshot(saved, covered_sectors),
            TaskOutcome::Discarded => {}
        });
        self.advance_erasure(outcome)
    }

    fn wants_segment(&self) -> bool {
        let state = &self.state;
        2 * state.end.sector > state.capacity && !state.files.contains_key(&(state.end.segment + 1))
    }

    fn wants_compaction(&self) -> bool {
        let state = &self.state;
        offset_of(state.snapshot_sectors + state.log_sectors)
            > AMPLIFICATION * state.index.live_bytes() + self.sizes.compaction_slack
    }

    /// On a full disk it is worth compacting for less, but only what lies before the current segment is freed.
    fn can_reclaim(&self) -> bool {
        let state = &self.state;
        let freed =
            offset_of(state.files.range(..state.end.segment).map(|(_, file)| file.sectors().unwrap_or(0)).sum());
        freed > state.snapshot_bytes() + state.snapshot_bytes() / LOG_FRACTION + self.sizes.first_segment
    }

    /// Chooses a task that frees space on a full disk. It does not wait for more appends after a failure, since there
    /// may be none until it is done.
    fn plan_freeing_space(&mut self) -> Option<Work<D>> {
        if !self.reserve.is_short() || self.schedule.freeing_space_failed {
            None
        } else if !self.schedule.closing.is_empty() || !self.state.retired.is_empty() {
            Some(self.plan_discard(0))
        } else {
            self.can_reclaim().then(|| self.plan_compaction()).flatten()
        }
    }

    fn plan_segment(&mut self) -> Work<D> {
        self.schedule.prepared_last = true;
        let state = &mut self.state;
        let ceiling = (offset_of(state.log_sectors) / LOG_FRACTION).max(self.sizes.full_segment).min(MAX_SEGMENT_BYTES);
        let ceiling = if std::mem::take(&mut self.schedule.lacked_space) { self.sizes.first_segment } else { ceiling };
        let bytes = (2 * offset_of(state.capacity)).max(self.sizes.first_segment).min(ceiling);
        // A snapshot that is being streamed may still read a retired segment, so none is overwritten meanwhile.
        // Nor is one during an erasure, since it would keep its old contents.
        let reuse = state.retired.pop_if(|_| Arc::strong_count(&self.readers) == 1 && self.schedule.erasure.is_none());
        Work::Prepare { number: state.end.segment + 1, bytes, reuse }
    }

    /// Gives `None` while the disk has no room for the snapshot.
    fn plan_compaction(&mut self) -> Option<Work<D>> {
        let file = self.reserve.take_spare(self.state.snapshot_bytes())?;
        self.schedule.prepared_last = false;
        // Raised now, since even a task that fails may have published its snapshot.
        self.state.compacted_index = self.state.last_index;
        Some(Work::Compact {
            snapshot: self.snapshot(),
            file,
            log_start: self.state.end,
            covered_sectors: self.state.log_sectors,
        })
    }

    fn plan_discard(&mut self, kept: usize) -> Work<D> {
        let excess = self.state.retired.len().saturating_sub(kept);
        let numbers = self.state.retired.drain(..excess).collect();
        Work::Discard { numbers, handles: std::mem::take(&mut self.schedule.closing) }
    }

    fn adopt_snapshot(&mut self, saved: SavedSnapshot<D>, covered_sectors: u64) {
        let state = &mut self.state;
        state.index.relocate(saved.log_start, &saved.copies);
        state.snapshot_sectors = saved.sectors;
        state.log_sectors -= covered_sectors;
        let kept = state.files.split_off(&saved.log_start.segment);
        for (number, file) in std::mem::replace(&mut state.files, kept) {
            if number != SNAPSHOT {
                state.retired.push(number);
            }
            self.schedule.closing.push(file);
        }
        state.files.insert(SNAPSHOT, Arc::new(saved.file));
    }
}
