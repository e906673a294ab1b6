//! A thread that runs the journal's appends, so that the server can go on serving during a sync.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use crate::journal::{Append, Disk, FinishedAppend};
use crate::system;

pub(super) struct Writer<D: Disk> {
    orders: Sender<Append<D>>,
    results: Receiver<FinishedAppend<D>>,
}

impl<D: Disk> Writer<D> {
    /// The thread adds one to the eventfd `bell` after each append, and ends when the writer is dropped.
    pub fn start(bell: Arc<OwnedFd>) -> io::Result<Self> {
        let ((orders, appends), (finished, results)) = (mpsc::channel::<Append<D>>(), mpsc::channel());
        let work = move || {
            for append in appends {
                let _ = finished.send(append.run());
                let _ = rustix::io::write(&*bell, &1u64.to_ne_bytes());
            }
        };
        system::without_signals(|| thread::Builder::new().name("openmqi-writer".into()).spawn(work))?;
        Ok(Self { orders, results })
    }

    pub fn give(&self, append: Append<D>) -> io::Result<()> {
        self.orders.send(append).map_err(|_| gone())
    }

    /// The append that was given, if it has finished or the caller will `wait`.
    pub fn take(&self, wait: bool) -> io::Result<Option<FinishedAppend<D>>> {
        match self.results.try_recv() {
            Err(TryRecvError::Empty) if wait => self.results.recv().map(Some).map_err(|_| gone()),
            Err(TryRecvError::Empty) => Ok(None),
            result => result.map(Some).map_err(|_| gone()),
        }
    }
}

fn gone() -> io::Error {
    io::Error::other("the thread that writes it has ended")
}
