//! Starts and stops the thread on which a node takes part in its group.

use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use once_cell::sync::OnceCell;
use tokio::sync::oneshot;

use super::context::{MemberLookup, NodeContext};
use super::failure::failed;
use super::inbound;
use super::leadership::{Leadership, LeadershipSlot};
use super::main_task;
use super::outbound::Dialler;
use super::settings::NodeSettings;
use super::store::NodeStore;
use openmqi_abi::Failure;
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::directory::OwnerLock;

/// A running node. Its file descriptor becomes readable when it has become the leader, or has failed.
pub struct GroupNode {
    wake_up: UnixStream,
    leaderships: mpsc::Receiver<Leadership>,
    store: Arc<NodeStore>,
    stop: oneshot::Sender<()>,
    thread: JoinHandle<Result<(), Failure>>,
}

impl GroupNode {
    pub fn start(owner_lock: &OwnerLock, settings: NodeSettings) -> Result<Self, Failure> {
        let home = owner_lock.home().clone();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_name("openmqi-group")
            .build()
            .map_err(failed)?;
        let listeners = runtime.block_on(inbound::NodeListeners::open(&home, &settings.listen))?;
        let store = Arc::new(NodeStore::open(owner_lock.open_journal()?, home.path())?);
        let id = store.identify(&settings.own.name)?;
        // A queue manager that exists is left as it is until its group is founded.
        if !store.is_unreplicated() {
            store.flush().map_err(failed)?;
            home.set_node(Some(&settings.own.name))?;
        }
        let ((wake_up, wake_server), (offers, leaderships)) = (UnixStream::pair().map_err(failed)?, mpsc::channel());
        let context = NodeContext {
            dialler: Arc::new(Dialler::new(&home, &settings, id)),
            home,
            settings,
            id,
            store: Arc::clone(&store),
            raft: OnceCell::new(),
            leadership: LeadershipSlot::new(offers, wake_server.try_clone().map_err(failed)?),
            admission: MemberLookup::default(),
            changing: Default::default(),
        };
        let (stop, stopped) = oneshot::channel();
        let work = move || {
            let _shutdown = ShutdownOnDrop(wake_server);
            let outcome = runtime.block_on(main_task::run(Arc::new(context), listeners, stopped));
            // A thread may be stuck in a write.
            runtime.shutdown_timeout(Duration::from_secs(5));
            outcome
        };
        let thread =
            thread::Builder::new().name("openmqi-group".into()).stack_size(8 << 20).spawn(work).map_err(failed)?;
        Ok(Self { wake_up, leaderships, store, stop, thread })
    }

    /// Waits for this node to lead. Returns `None` if it has failed, and [`GroupNode::stop`] then says why.
    pub fn take_leadership(&self) -> Option<Leadership> {
        (&self.wake_up).read_exact(&mut [0]).ok().and_then(|()| self.leaderships.recv().ok())
    }

    /// Returns a snapshot of the whole journal, including the replication log.
    pub fn snapshot(&self) -> Snapshot<Directory> {
        self.store.snapshot()
    }

    /// Stops the node. A leader first hands over to another node.
    pub fn stop(self) -> Result<(), Failure> {
        drop((self.leaderships, self.stop));
        self.thread.join().unwrap_or_else(|_| Err(failed("its thread panicked")))?;
        self.store.close().map_err(failed)
    }
}

impl AsFd for GroupNode {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.wake_up.as_fd()
    }
}

/// Shuts the socket down when the node's thread ends, even by a panic, which wakes the server.
struct ShutdownOnDrop(UnixStream);

impl Drop for ShutdownOnDrop {
    fn drop(&mut self) {
        let _ = self.0.shutdown(std::net::Shutdown::Write);
    }
}
