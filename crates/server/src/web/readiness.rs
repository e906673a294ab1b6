//! Whether the queue manager takes connections. The server sets it, and the web interface reads it.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::replication::LeaderLease;

#[derive(Clone, Default)]
pub struct Readiness(Arc<Mutex<(bool, Option<LeaderLease>)>>);

impl Readiness {
    pub fn set(&self, is_ready: bool) {
        self.0.lock().0 = is_ready;
    }

    /// A node of a group is ready only while it is certain that it leads.
    pub fn depend_on(&self, lease: LeaderLease) {
        self.0.lock().1 = Some(lease);
    }

    pub(super) fn get(&self) -> bool {
        let (is_ready, lease) = &*self.0.lock();
        *is_ready && lease.as_ref().is_none_or(LeaderLease::is_certain)
    }
}
