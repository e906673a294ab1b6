//! Running the journal's background work: on a thread, or a stage at a time when a simulation says so.

use std::thread::{self, JoinHandle};

use openmqi_journal::{Chore, Disk, FinishedChore};

/// The one chore that is out.
pub(super) enum Errand<D: Disk> {
    Held(Chore<D>),
    Running(JoinHandle<Option<FinishedChore<D>>>),
    Done(FinishedChore<D>),
}

impl<D: Disk> Errand<D> {
    pub fn spawn(chore: Chore<D>) -> Self {
        // The chore follows the thread, so that it can run here if no thread is to be had.
        let (sender, receiver) = std::sync::mpsc::channel();
        let work = move || receiver.recv().ok().map(Chore::run);
        match openmqi_system::without_signals(|| thread::Builder::new().name("openmqi-journal".into()).spawn(work)) {
            Ok(thread) => {
                sender.send(chore).map_or_else(|unsent| Self::Done(unsent.0.run()), |()| Self::Running(thread))
            }
            Err(_) => Self::Done(chore.run()),
        }
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Held(_) => false,
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    /// Runs one that is held.
    pub fn advanced(self) -> Self {
        if let Self::Held(chore) = self { Self::Done(chore.run()) } else { self }
    }

    /// Waits for one that is running, and drops one that is held.
    pub fn result(self) -> Option<FinishedChore<D>> {
        match self {
            Self::Held(_) => None,
            Self::Running(thread) => thread.join().ok().flatten(),
            Self::Done(done) => Some(done),
        }
    }
}
