//! How a leader can be sure, without asking for each call, that no other node has been elected.
//!
//! A node that acknowledges a leader helps to elect no other for [`PROMISE`] heartbeats. So once a majority has
//! acknowledged a message, the leader is the only one for that long from the moment at which it sent the message.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use rustix::event::{EventfdFlags, eventfd};

use openmqi_system::LivenessFlag;

/// The length of the promise. It is in heartbeats, as are the next two constants.
pub const PROMISE: u32 = 8;
/// The lease is shorter than the promise, since the nodes' clocks do not run at quite the same rate.
const LEASE: u32 = PROMISE - 1;
/// A leader that has not heard from a majority for this long drops its clients.
pub const ISOLATION: u32 = 15;

/// A deadline on [`LivenessFlag::clock`] that has always passed.
const LONG_AGO: u64 = 1;

/// A leader's right to answer clients. Its file descriptor becomes readable when the server must stop.
#[derive(Clone)]
pub struct LeaderLease(Arc<Shared>);

struct Shared {
    wake_up: OwnedFd,
    heartbeat: Duration,
    /// The same moment on two clocks: openraft's, which stops while the machine is suspended, and the lanes', which
    /// does not.
    origin: (Instant, u64),
    /// When the lease ends, on the lanes' clock.
    end: AtomicU64,
    is_lost: AtomicBool,
    /// The word in shared memory from which programs in lanes read the end. It is locked for every change of the end.
    shared_end: Mutex<Option<&'static AtomicU64>>,
    changed: Condvar,
}

impl LeaderLease {
    /// A new lease is not valid until it has been renewed.
    pub(super) fn new(heartbeat: Duration) -> io::Result<Self> {
        let clock = LivenessFlag::clock();
        Ok(Self(Arc::new(Shared {
            wake_up: eventfd(0, EventfdFlags::CLOEXEC)?,
            heartbeat,
            origin: (Instant::now(), clock),
            end: AtomicU64::new(LONG_AGO),
            is_lost: AtomicBool::new(false),
            shared_end: Mutex::default(),
            changed: Condvar::new(),
        })))
    }

    /// Whether no other node can have been elected by now.
    pub fn is_certain(&self) -> bool {
        LivenessFlag::clock() < self.0.end.load(SeqCst)
    }

    /// Waits until the node is certain that it leads. If it returns `false`, the lease is lost and the server must
    /// stop.
    pub fn await_certainty(&self) -> bool {
        if self.is_certain() {
            return true;
        }
        let (limit, mut guard) = (Instant::now() + self.0.heartbeat * ISOLATION, self.0.shared_end.lock());
        while !self.is_certain() {
            if self.0.is_lost.load(SeqCst) || self.0.changed.wait_until(&mut guard, limit).timed_out() {
                drop(guard);
                self.lose();
                return false;
            }
        }
        true
    }

    /// Publishes the lease's end to programs in lanes, so that they use them only while the node is certain that it
    /// leads.
    pub fn publish_to(&self, liveness_flag: &LivenessFlag) {
        let mut shared_end = self.0.shared_end.lock();
        shared_end.insert(liveness_flag.deadline()).store(self.0.end.load(SeqCst), SeqCst);
    }

    /// Extends the lease. `sent` is when the leader sent a message that a majority has acknowledged.
    pub(super) fn renew(&self, sent: Instant) {
        let (instant, clock) = self.0.origin;
        let end = clock + (sent + self.0.heartbeat * LEASE).saturating_duration_since(instant).as_nanos() as u64;
        self.end_at(end);
    }

    /// Returns whether the lease expired so long ago that the node should drop its clients.
    pub(super) fn is_overdue(&self) -> bool {
        LivenessFlag::clock() > self.0.end.load(SeqCst) + (self.0.heartbeat * (ISOLATION - LEASE)).as_nanos() as u64
    }

    /// Asks the server to stop cleanly.
    pub(super) fn request_stop(&self) {
        let _ = rustix::io::write(self, &1u64.to_ne_bytes());
    }

    /// Ends the lease permanently, and asks the server to stop.
    pub(super) fn lose(&self) {
        self.0.is_lost.store(true, SeqCst);
        self.end_at(LONG_AGO);
        self.request_stop();
    }

    fn end_at(&self, end: u64) {
        let shared_end = self.0.shared_end.lock();
        let end = if self.0.is_lost.load(SeqCst) { LONG_AGO } else { end };
        [&self.0.end].into_iter().chain(*shared_end).for_each(|word| word.store(end, SeqCst));
        self.0.changed.notify_all();
    }
}

impl AsFd for LeaderLease {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.wake_up.as_fd()
    }
}

/// A node's promise to neither give a vote nor ask for one, unless its leader hands over.
///
/// openraft has such a rule too, but forgets it at a restart, and does not know of heartbeats that were answered for
/// it.
pub(super) struct VotePromise {
    length: Duration,
    end: Mutex<Instant>,
}

impl VotePromise {
    pub fn new(heartbeat: Duration) -> Self {
        Self { length: heartbeat * PROMISE, end: Mutex::new(Instant::now()) }
    }

    /// Extends the promise. `heard` is when a message arrived that this node is about to acknowledge.
    pub fn renew(&self, heard: Instant) {
        let mut end = self.end.lock();
        *end = (heard + self.length).max(*end);
    }

    pub fn allows_vote(&self, is_handover: bool) -> io::Result<()> {
        let is_free = is_handover || *self.end.lock() <= Instant::now();
        is_free.then_some(()).ok_or_else(|| io::Error::other("it may still have a leader"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use openmqi_system::LivenessWatcher;

    const LONG_HEARTBEAT: Duration = Duration::from_secs(3600);

    #[test]
    fn a_lease_and_its_lanes_hold_from_a_renewal_until_it_is_lost_for_good() {
        let (lease, liveness_flag) = (LeaderLease::new(LONG_HEARTBEAT).unwrap(), LivenessFlag::start().unwrap());
        let watcher = LivenessWatcher::of(&liveness_flag).unwrap();
        assert!(watcher.is_alive());
        lease.publish_to(&liveness_flag);
        let holds = || (lease.is_certain(), watcher.is_alive());
        assert_eq!(holds(), (false, false));
        lease.renew(Instant::now());
        assert_eq!(holds(), (true, true));
        lease.lose();
        lease.renew(Instant::now());
        assert_eq!(holds(), (false, false));
    }

    #[test]
    fn a_lease_runs_out_by_itself_and_an_old_acknowledgement_does_not_restore_it() {
        let (heartbeat, liveness_flag) = (Duration::from_millis(1), LivenessFlag::start().unwrap());
        let (lease, sent) = (LeaderLease::new(heartbeat).unwrap(), Instant::now());
        lease.publish_to(&liveness_flag);
        lease.renew(sent);
        std::thread::sleep(heartbeat * (ISOLATION + 1));
        lease.renew(sent);
        assert!(lease.is_overdue() && !LivenessWatcher::of(&liveness_flag).unwrap().is_alive());
        assert!(!lease.await_certainty());
    }

    #[test]
    fn a_wait_for_certainty_ends_with_a_renewal_or_the_loss() {
        for is_renewed in [true, false] {
            let lease = LeaderLease::new(LONG_HEARTBEAT).unwrap();
            std::thread::scope(|scope| {
                let waiter = scope.spawn(|| lease.await_certainty());
                if is_renewed {
                    lease.renew(Instant::now())
                } else {
                    lease.lose()
                }
                assert_eq!(waiter.join().unwrap(), is_renewed);
            });
        }
    }

    #[test]
    fn a_promise_yields_only_to_a_handover() {
        let promise = VotePromise::new(LONG_HEARTBEAT);
        assert!(promise.allows_vote(false).is_ok());
        promise.renew(Instant::now());
        assert!(promise.allows_vote(false).is_err() && promise.allows_vote(true).is_ok());
    }
}
