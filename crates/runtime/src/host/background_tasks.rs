//! Running the journal's background work: on a thread, or a stage at a time when a simulation says so.

use std::thread::{self, JoinHandle};

use openmqi_journal::{BackgroundTask, Disk, FinishedTask};

/// The state of the one task that the journal has handed out.
pub(super) enum TaskState<D: Disk> {
    Deferred(BackgroundTask<D>),
    Running(JoinHandle<Option<FinishedTask<D>>>),
    Done(FinishedTask<D>),
}

impl<D: Disk> TaskState<D> {
    pub fn spawn(task: BackgroundTask<D>) -> Self {
        // The task is sent once the thread exists, so that it can still run here if no thread can be created.
        let (sender, receiver) = std::sync::mpsc::channel();
        let work = move || receiver.recv().ok().map(BackgroundTask::run);
        match openmqi_system::without_signals(|| thread::Builder::new().name("openmqi-journal".into()).spawn(work)) {
            Ok(thread) => {
                sender.send(task).map_or_else(|unsent| Self::Done(unsent.0.run()), |()| Self::Running(thread))
            }
            Err(_) => Self::Done(task.run()),
        }
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Deferred(_) => false,
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    /// Runs a deferred task on this thread.
    pub fn run_if_deferred(self) -> Self {
        if let Self::Deferred(task) = self { Self::Done(task.run()) } else { self }
    }

    /// Waits for a running task and gives its result. A deferred task is dropped.
    pub fn result(self) -> Option<FinishedTask<D>> {
        match self {
            Self::Deferred(_) => None,
            Self::Running(thread) => thread.join().ok().flatten(),
            Self::Done(done) => Some(done),
        }
    }
}
