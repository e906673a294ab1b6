//! The host's part in sealing the messages that were queued before their PROTECT rule: reading them back, and erasing
//! their plain text from the journal.

use std::thread;
use std::time::Duration;

use super::{Host, ManagedJournal};
use openmqi_abi::Failure;
use openmqi_engine::SealingStep;
use openmqi_journal::Disk;

/// How often a caller that has nothing else to do looks whether the erasure has finished.
const PAUSE: Duration = Duration::from_millis(1);

impl<D: Disk> Host<D> {
    /// Takes one step, so that a server can serve other calls between them.
    #[inline]
    pub(super) fn seal_if_due(&mut self) -> Result<(), Failure> {
        if self.engine.sealing_due().is_some_and(|due| due <= self.clock.now().steady) {
            self.take_sealing_step()?;
        }
        Ok(())
    }

    /// Takes steps until every SET PROTECT has its answer.
    #[inline]
    pub(super) fn seal_while_awaited(&mut self) -> Result<(), Failure> {
        while self.engine.is_sealing_awaited() {
            if self.take_sealing_step()? == Some(SealingStep::CheckErasure) {
                self.storage
                    .iter_mut()
                    .filter_map(|it| it.record_store.local_journal())
                    .for_each(ManagedJournal::run_deferred_task);
                thread::sleep(PAUSE);
            }
        }
        Ok(())
    }

    #[cold]
    fn take_sealing_step(&mut self) -> Result<Option<SealingStep>, Failure> {
        self.do_due_work(true)?;
        let (step, now) = (self.engine.poll_sealing(), self.clock.now());
        match (step, &mut self.storage) {
            (Some(SealingStep::Rewrite), Some(storage)) => self.engine.handle_rewriting(|it| storage.read(it), now),
            (Some(SealingStep::BeginErasure), Some(storage)) => storage.record_store.begin_erasure(),
            (Some(SealingStep::CheckErasure), Some(storage)) => {
                self.engine.handle_erasure(storage.record_store.poll_erasure(), now)
            }
            _ => {}
        }
        self.do_due_work(true).map(|()| step)
    }
}
