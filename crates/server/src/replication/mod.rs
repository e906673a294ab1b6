//! A queue manager that several nodes serve: openraft agrees on its batches, and the leader runs its engine.
//!
//! All of it runs on one thread, but for long writes. The server sees only a [`Node`], and a [`Tenure`] while it leads.

mod admission;
mod answer;
mod control;
mod dial;
mod erasure;
mod forming;
mod keys;
mod lease;
mod members;
mod orders;
mod report;
mod steward;
mod storage;
mod store;
mod tenure;
#[cfg(test)]
mod tests;
mod trust;
mod types;
mod unwritten;
mod users;
mod wire;

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::sync::oneshot;

pub use control::{admit, catch_up, hand_over, remove, report, share_keys, share_users};
pub use lease::Lease;
pub use report::{Report, Role, Row};
pub use tenure::Tenure;
pub use trust::Trust;

use crate::server::log;
use admission::Admission;
use dial::Dialler;
use openmqi_abi::{Failure, Reason};
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::directory::{Claim, Home};
pub use openmqi_runtime::host::replica::Member;
use store::Store;
use tenure::Seat;
use types::Raft;

pub struct Settings {
    /// This node, which is among the `peers`.
    pub own: Member,
    pub peers: Vec<Member>,
    /// Where it listens for the others.
    pub listen: String,
    pub trust: Trust,
    /// Between the leader's heartbeats. Every other time is a multiple of it.
    pub beat: Duration,
}

/// What the node's tasks share.
struct Context {
    home: Home,
    settings: Settings,
    id: u64,
    store: Arc<Store>,
    dialler: Arc<Dialler>,
    /// Set once there is a group.
    raft: OnceLock<Raft>,
    seat: Seat,
    admission: Admission,
    /// Held for a change of members, leader or users, so that there is one at a time.
    changing: tokio::sync::Mutex<()>,
}

/// Readable when there is a tenure to take, or the node has failed.
pub struct Node {
    bell: UnixStream,
    tenures: mpsc::Receiver<Tenure>,
    store: Arc<Store>,
    stop: oneshot::Sender<()>,
    thread: JoinHandle<Result<(), Failure>>,
}

impl Node {
    pub fn start(claim: &Claim, settings: Settings) -> Result<Self, Failure> {
        let home = claim.home().clone();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_name("openmqi-group")
            .build()
            .map_err(failed)?;
        let doors = runtime.block_on(answer::Doors::open(&home, &settings.listen))?;
        let store = Arc::new(Store::open(claim.open_journal()?, home.path())?);
        let id = store.identify(&settings.own.name)?;
        // A queue manager that exists is left as it is until its group is founded.
        if !store.is_unreplicated() {
            store.flush().map_err(failed)?;
            home.set_node(Some(&settings.own.name))?;
        }
        let ((bell, ringer), (offers, tenures)) = (UnixStream::pair().map_err(failed)?, mpsc::channel());
        let context = Context {
            dialler: Arc::new(Dialler::new(&home, &settings, id)),
            home,
            settings,
            id,
            store: Arc::clone(&store),
            raft: OnceLock::new(),
            seat: Seat::new(offers, ringer.try_clone().map_err(failed)?),
            admission: Admission::default(),
            changing: Default::default(),
        };
        let (stop, stopped) = oneshot::channel();
        let work = move || {
            let _hangs_up = HangUp(ringer);
            let outcome = runtime.block_on(steward::run(Arc::new(context), doors, stopped));
            // A thread may be stuck in a write.
            runtime.shutdown_timeout(Duration::from_secs(5));
            outcome
        };
        let thread =
            thread::Builder::new().name("openmqi-group".into()).stack_size(8 << 20).spawn(work).map_err(failed)?;
        Ok(Self { bell, tenures, store, stop, thread })
    }

    /// Waits for this node to lead. `None` if it has failed, and [`Node::stop`] then says why.
    pub fn take_tenure(&self) -> Option<Tenure> {
        (&self.bell).read_exact(&mut [0]).ok().and_then(|()| self.tenures.recv().ok())
    }

    /// The whole journal, with its log.
    pub fn snapshot(&self) -> Snapshot<Directory> {
        self.store.snapshot()
    }

    /// A leader first hands over.
    pub fn stop(self) -> Result<(), Failure> {
        drop((self.tenures, self.stop));
        self.thread.join().unwrap_or_else(|_| Err(failed("its thread panicked")))?;
        self.store.close().map_err(failed)
    }
}

impl AsFd for Node {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}

/// However the thread ends, the server hears of it.
struct HangUp(UnixStream);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(std::net::Shutdown::Write);
    }
}

impl Context {
    fn raft(&self) -> io::Result<&Raft> {
        self.raft.get().ok_or_else(|| io::Error::other(format!("{} is not in a group yet", self.settings.own.name)))
    }

    fn beats(&self, count: u32) -> Duration {
        self.settings.beat * count
    }
}

/// Says a thing in the log unless it has just been said.
fn say_once(said: &mut String, news: String) {
    if *said != news {
        log(&news);
        *said = news;
    }
}

fn failed(error: impl std::fmt::Display) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the node cannot go on: {error}"))
}
