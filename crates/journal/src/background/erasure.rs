//! Erasing dead values: afterwards no file holds any part of a value that was replaced or removed beforehand.
//!
//! The log moves to a segment that has never been used, a snapshot is taken there, and every earlier segment is
//! removed. Each of these is an ordinary task, so a crash at any point leaves a journal that opens.

use std::io;
use std::task::Poll;

use super::Work;
use crate::disk::Disk;
use crate::{Error, Journal};

pub(super) struct Erasure {
    stage: Stage,
    /// Whether the running task belongs to this erasure.
    has_task: bool,
    /// A failure sets this. Nothing more is tried until that has been reported and the progress is asked for again.
    is_paused: bool,
    failure: Option<Error>,
}

/// What is to be done next. Each number is that of the first segment that holds nothing old.
#[derive(Clone, Copy)]
enum Stage {
    Prepare,
    Move(u64),
    Compact(u64),
    Remove(u64),
}

impl<D: Disk> Journal<D> {
    /// Makes the tasks erase every value that is dead now. It starts afresh if an erasure is under way.
    pub fn begin_erasure(&mut self) {
        self.schedule.erasure =
            Some(Erasure { stage: Stage::Prepare, has_task: false, is_paused: false, failure: None });
    }

    /// After an error the erasure waits, and the next call makes it go on from where it was.
    pub fn poll_erasure(&mut self) -> Poll<Result<(), Error>> {
        self.check_not_failed()?;
        let Some(erasure) = &mut self.schedule.erasure else { return Poll::Ready(Ok(())) };
        erasure.is_paused = erasure.failure.is_some();
        erasure.failure.take().map_or(Poll::Pending, |failure| Poll::Ready(Err(failure)))
    }

    pub(super) fn plan_erasure(&mut self) -> Option<Work<D>> {
        let mut erasure = self.schedule.erasure.take_if(|erasure| !erasure.is_paused)?;
        let work = self.plan_stage(&mut erasure.stage);
        (erasure.has_task, erasure.is_paused) = (work.is_ok(), work.is_err());
        let work = work.map_err(|failure| erasure.failure = Some(failure)).ok();
        self.schedule.erasure = Some(erasure);
        work
    }

    fn plan_stage(&mut self, stage: &mut Stage) -> Result<Work<D>, Error> {
        let full = || Error::from(io::Error::from(io::ErrorKind::StorageFull));
        match *stage {
            Stage::Prepare => {
                // A segment that is prepared already may be an old one that is being used again.
                let number = self.state.end.segment + 1;
                self.state.files.remove(&number);
                *stage = Stage::Move(number);
                Ok(Work::Prepare { number, bytes: self.sizes.first_segment, reuse: None })
            }
            Stage::Move(number) => {
                if self.state.end.segment < number {
                    self.try_next_segment();
                    if self.state.end.segment < number {
                        return Err(full());
                    }
                    // With this empty run, a recovery finds the end of the log in the new segment too.
                    self.write_run(&[])?;
                }
                *stage = Stage::Compact(number);
                self.plan_stage(stage)
            }
            Stage::Compact(_) => self.plan_compaction().ok_or_else(full),
            Stage::Remove(number) => {
                self.state.retired.retain(|&retired| retired >= number);
                Ok(Work::RemoveBefore { number, handles: std::mem::take(&mut self.schedule.closing) })
            }
        }
    }

    /// Applies the outcome of a task. A failure is returned, unless the task was the erasure's, which reports it later.
    pub(super) fn advance_erasure(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        let Some(erasure) = self.schedule.erasure.as_mut().filter(|erasure| erasure.has_task) else { return outcome };
        erasure.has_task = false;
        match (erasure.stage, outcome) {
            (Stage::Compact(number), Ok(())) => erasure.stage = Stage::Remove(number),
            (Stage::Remove(_), Ok(())) => self.schedule.erasure = None,
            (_, Ok(())) => {}
            (stage, Err(failure)) => {
                if let Stage::Move(_) = stage {
                    erasure.stage = Stage::Prepare;
                }
                (erasure.is_paused, erasure.failure) = (true, Some(failure));
            }
        }
        Ok(())
    }
}
