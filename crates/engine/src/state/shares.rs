//! Each user's share of MAXMEM and of the connections, which keeps one user from shutting the others out.
//!
//! An ordinary user may have three quarters of what the others leave, so some is always left. Administrators have one
//! share between them, which includes memory that no other user can take.

use std::sync::Arc;

use foldhash::HashMap;

use super::actor::Owner;
use openmqi_model::Ledger;

#[derive(Clone)]
pub struct Share {
    pub ledger: Arc<Ledger>,
    /// The further allowance with which a user whose share is full can still empty its queues. Administrators have
    /// none, since they may use the first reserve.
    pub overdraft: Option<Arc<Ledger>>,
    /// Each admitted connection holds a clone of this, so the reference count gives the number of connections.
    pub connections: Arc<()>,
}

impl Share {
    /// Gives the ledger to charge for work that helps to empty queues: the overdraft, once the share itself is full.
    #[inline]
    pub fn payer_for_draining(&self, bytes: usize) -> &Arc<Ledger> {
        self.overdraft.as_ref().filter(|_| !self.ledger.has_room(bytes)).unwrap_or(&self.ledger)
    }
}

pub struct Shares {
    pub whole: Arc<Ledger>,
    administrators: Share,
    users: HashMap<String, Share>,
    /// When `users` has grown to this size, those who hold nothing are forgotten.
    prune_at: usize,
    /// How many sockets the process can have open, if it has any.
    pub sockets: usize,
}

impl Shares {
    pub fn new(whole: &Arc<Ledger>) -> Self {
        let administrators =
            Share { ledger: Ledger::for_administrators(whole), overdraft: None, connections: Arc::default() };
        Self { whole: Arc::clone(whole), administrators, users: HashMap::default(), prune_at: 0, sockets: usize::MAX }
    }

    /// The share of a connection that has not been admitted.
    pub fn before_admission(&self) -> Share {
        Share { ledger: Arc::clone(&self.whole), overdraft: None, connections: Arc::default() }
    }

    /// Gives the ledger to charge for a subscription. One with no owner is charged to the administrators.
    pub fn payer_for(&mut self, owner: Option<&Owner>) -> Arc<Ledger> {
        Arc::clone(&self.of(owner.map(|owner| owner.user.as_str())).ledger)
    }

    /// The share of an ordinary user, or else the administrators'.
    pub fn of(&mut self, user: Option<&str>) -> &Share {
        let Some(user) = user else { return &self.administrators };
        if self.users.len() >= self.prune_at {
            // The table and the overdraft each hold the ledger once.
            self.users.retain(|_, share| Arc::strong_count(&share.ledger) > 2 || share.ledger.used() > 0);
            self.prune_at = 2 * self.users.len() + 64;
        }
        self.users.entry(user.to_owned()).or_insert_with(|| {
            let ledger = Ledger::for_user(&self.whole, user);
            Share { overdraft: Some(Ledger::overdraft_of(&ledger)), ledger, connections: Arc::default() }
        })
    }
}
