//! One spell of serving by the leader: an engine that was recovered from the applied state, and proposes what follows it.
//!
//! It has one proposal out at a time, and ends at the first that is not known to be committed. So the log never has a
//! later batch of an engine's without the earlier ones.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, mpsc};
use std::task::Poll;
use std::time::{Duration, Instant};

use bytes::Bytes;
use openraft::impls::ProgressResponder;
use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

use super::keys::GroupKeys;
use super::lease::{ISOLATION, Lease};
use super::report::{self, Row};
use super::store::Store;
use super::types::{Leader, Raft, leadership, majority_contact, metrics_of};
use super::wire::until;
use super::{Context, control, members, users};
use crate::server::log;
use openmqi_abi::{Failure, Reason};
use openmqi_journal::{Batch, Directory, Key, Snapshot};
use openmqi_runtime::directory::{Group, Home, KeySet, Users};
use openmqi_runtime::host::replica::{self, Change};
use openmqi_runtime::host::{Backing, JournalReserve};

/// The most that open units of work may hold in all, so that whatever commits together fits in one item.
const MAX_PROMISED_BYTES: u64 = 1 << 30;
/// A record is written twice: in the log, and when it is applied.
const COPIES: u64 = 2;
/// Disk space for what the log holds besides records.
const CUSHION_BYTES: u64 = 1 << 20;
const RETRY_PAUSE: Duration = Duration::from_millis(5);
/// How long a server has to stop before a handover, and how many heartbeats the election then has.
const STOP_PATIENCE: Duration = Duration::from_secs(30);
const ELECTION_PATIENCE: u32 = 30;

pub struct Tenure {
    store: Arc<Store>,
    keys: Arc<GroupKeys>,
    proposals: UnboundedSender<Bytes>,
    commits: mpsc::Receiver<()>,
    lease: Lease,
}

impl Tenure {
    pub fn lease(&self) -> Lease {
        self.lease.clone()
    }

    pub fn into_group(self, home: &Home) -> Group {
        Group { backing: Box::new(self), users: Users::of(home).shared_by(control::share_users) }
    }
}

impl Backing<Directory> for Tenure {
    fn keys(&self) -> Box<dyn Iterator<Item = Key> + '_> {
        let keys = self
            .store
            .with_journal(|journal| Vec::from_iter(journal.keys().filter(|key| replica::is_engines(key.kind))));
        Box::new(keys.into_iter())
    }

    fn contains(&self, key: Key) -> bool {
        self.store.with_journal(|journal| journal.contains(key))
    }

    fn read(&self, key: Key) -> Result<Option<Vec<u8>>, openmqi_journal::Error> {
        self.store.read(key)
    }

    fn append(&mut self, batches: &[Batch], promised: u64) -> Result<(), Failure> {
        self.store.promise(COPIES * promised + CUSHION_BYTES);
        let records = Vec::from_iter(batches.iter().map(Batch::as_bytes)).concat();
        self.proposals.send(records.into()).ok().and_then(|()| self.commits.recv().ok()).ok_or_else(|| {
            self.lease.lose();
            Reason::Q_MGR_NOT_AVAILABLE.because("this node no longer leads its group")
        })
    }

    fn reserve(&self) -> Box<dyn openmqi_engine::Reserve> {
        Box::new(Doubled(JournalReserve(self.store.reserve.clone())))
    }

    fn snapshot(&self) -> Snapshot<Directory> {
        self.store.snapshot()
    }

    fn is_replicated(&self) -> bool {
        true
    }

    fn begin_erasure(&mut self) {
        self.store.group_erasure.begin();
    }

    fn poll_erasure(&mut self) -> Poll<Result<(), String>> {
        if !self.lease.await_certainty() {
            return Poll::Ready(Err("this node no longer leads its group".into()));
        }
        self.store.group_erasure.progress()
    }

    fn agreed_keys(&self) -> Option<Arc<KeySet>> {
        Some(self.keys.agreed())
    }

    fn keeper(&mut self) -> Option<&mut openmqi_runtime::host::Keeper<Directory>> {
        None
    }
}

struct Doubled(JournalReserve<Directory>);

impl openmqi_engine::Reserve for Doubled {
    fn covers(&self, bytes: u64, growth: bool) -> bool {
        (!growth || bytes <= MAX_PROMISED_BYTES) && self.0.covers(COPIES * bytes + CUSHION_BYTES, growth)
    }
}

/// The node's end of its tenures.
pub(super) struct Seat {
    offers: mpsc::Sender<Tenure>,
    bell: UnixStream,
    holder: Mutex<Option<Holder>>,
    /// Held through a handover, so that no tenure begins.
    vacated: tokio::sync::Mutex<()>,
}

struct Holder {
    leader: Leader,
    lease: Lease,
    task: JoinHandle<io::Result<()>>,
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.lease.lose();
        self.task.abort();
    }
}

impl Seat {
    pub fn new(offers: mpsc::Sender<Tenure>, bell: UnixStream) -> Self {
        Self { offers, bell, holder: Mutex::default(), vacated: Default::default() }
    }

    pub fn is_taken(&self) -> bool {
        self.leader().is_some()
    }

    pub fn leader(&self) -> Option<Leader> {
        self.holder.lock().as_ref().filter(|holder| !holder.task.is_finished()).map(|holder| holder.leader)
    }

    /// Whether a tenure is under way, and no other node can have been elected.
    pub fn is_certain(&self) -> bool {
        self.holder.lock().as_ref().is_some_and(|holder| !holder.task.is_finished() && holder.lease.is_certain())
    }

    /// Takes the time of the last contact with a majority, and says whether the tenure may go on.
    pub fn renew(&self, contact: Instant) -> bool {
        self.holder.lock().as_ref().is_some_and(|Holder { lease, .. }| {
            lease.renew(contact);
            !lease.is_overdue()
        })
    }

    pub fn clear(&self) {
        self.holder.lock().take();
    }
}

/// Begins a tenure, unless a handover is under way.
pub(super) fn begin(context: &Arc<Context>, leader: Leader) -> io::Result<()> {
    let Ok(_open) = context.seat.vacated.try_lock() else { return Ok(()) };
    let lease = Lease::new(context.settings.beat)?;
    let task = tokio::spawn(preside(Arc::clone(context), leader, lease.clone()));
    *context.seat.holder.lock() = Some(Holder { leader, lease, task });
    Ok(())
}

async fn preside(context: Arc<Context>, leader: Leader, lease: Lease) -> io::Result<()> {
    let raft = context.raft()?;
    // Once this is applied, so is all that any earlier engine will ever have committed.
    commit(raft, leader, Bytes::new()).await?;
    // The server could answer nobody before the lease has begun, and only a lease that has begun can run out.
    let has_begun = || {
        lease.renew(majority_contact(raft, leader)?);
        lease.is_certain().then_some(())
    };
    until(context.beats(ISOLATION), has_begun).await?;
    if let Err(error) = users::copy_out(&context) {
        log(&format!("the file of users cannot be brought up to date: {error}"));
    }
    let ((proposals, mut proposed), (committed, commits)) = (unbounded_channel(), mpsc::channel());
    let (store, keys) = (Arc::clone(&context.store), Arc::clone(&context.dialler.keys));
    let tenure = Tenure { store, keys, proposals, commits, lease };
    context.seat.offers.send(tenure).map_err(|_| io::ErrorKind::BrokenPipe)?;
    (&context.seat.bell).write_all(&[0])?;
    while let Some(records) = proposed.recv().await {
        commit(raft, leader, records).await?;
        let _ = committed.send(());
    }
    Ok(())
}

/// Returns once this node has applied all that the group has committed.
pub(super) async fn commit_nothing(context: &Context) -> io::Result<()> {
    let raft = context.raft()?;
    let own = leadership(raft).map(|own| *own.leader_id());
    let lost = || io::Error::other(format!("{} no longer leads", context.settings.own.name));
    commit(raft, own.ok_or_else(lost)?, Bytes::new()).await.map_err(|_| lost())
}

async fn commit(raft: &Raft, leader: Leader, records: Bytes) -> io::Result<()> {
    loop {
        let (responder, outcome) = ProgressResponder::complete_only();
        raft.write(Change::Records(records.clone()))
            .with_leader(leader)
            .responder(responder)
            .await
            .map_err(io::Error::other)?;
        match outcome.await.map_err(io::Error::other)? {
            Ok(_) => return Ok(()),
            // A leader drops nothing from its own log, so it turned this away, having not heard from a majority lately.
            Err(_) if leadership(raft).is_some_and(|own| *own.leader_id() == leader) => {
                tokio::time::sleep(RETRY_PAUSE).await
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}

/// Has the server stop cleanly and another node lead. It gives that node's name.
pub(super) async fn hand_over(context: &Context, name: Option<&str>) -> io::Result<String> {
    let (raft, own) = (context.raft()?, &context.settings.own.name);
    if name == Some(own) {
        return Ok(own.clone());
    }
    let rows = report::rows(context, raft);
    let wanted = || rows.iter().filter(|row| row.id != context.id && name.is_none_or(|name| name == row.name));
    let Some(Row { id, name: successor, .. }) = wanted().filter(|row| row.is_in_sync()).min_by_key(|row| row.backlog)
    else {
        return Err(io::Error::other(match name {
            Some(name) if wanted().count() == 0 => format!("the group has no node {name}"),
            Some(name) => format!("{name} is not in sync"),
            None => "no other node is in sync".into(),
        }));
    };
    log(&format!("handing over to {successor}"));
    let _vacated = context.seat.vacated.lock().await;
    context.seat.holder.lock().iter().for_each(|holder| holder.lease.recall());
    let _ = until(STOP_PATIENCE, || (!context.seat.is_taken()).then_some(())).await;
    context.seat.clear();
    let term = metrics_of(raft).current_term;
    raft.trigger().transfer_leader(*id).await.map_err(io::Error::other)?;
    let elected = || members::leader(context).filter(|_| metrics_of(raft).current_term > term);
    match until(context.beats(ELECTION_PATIENCE), elected).await {
        Ok((_, leader)) if leader.name == *successor || name.is_none() && leader.name != *own => Ok(leader.name),
        Ok((_, leader)) => Err(io::Error::other(format!("{} was elected, and not {successor}", leader.name))),
        Err(_) => {
            // A leader that is handing over takes no work, and would wait for ever.
            raft.trigger().elect(false).await.map_err(io::Error::other)?;
            Err(io::Error::other(format!("{successor} did not take over")))
        }
    }
}
