//! Starts and stops the thread on which a node takes part in its group.

use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use once_cell::sync::OnceCell;
use tokio::sync::oneshot;

use super::answer;
use super::context::{Admission, Context};
use super::dial::Dialler;
use super::failure::failed;
use super::settings::Settings;
use super::steward;
use super::store::Store;
use super::tenure::{Seat, Tenure};
use openmqi_abi::Failure;
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::directory::Claim;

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
            raft: OnceCell::new(),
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
