//! Each user's share of MAXMEM and of the connections, which keeps one user from shutting the others out.
//!
//! An ordinary user may have three quarters of what the others leave, so some is always left. Administrators have one
//! share between them, and room that no other user can take.

use std::sync::Arc;

use foldhash::HashMap;

use super::authority::Owner;
use super::{Actor, ConnectionId, Engine};
use openmqi_abi::{Failure, Reason};
use openmqi_model::Ledger;

/// The limit allows a connection for each so many bytes, which its rings may fill, and at least `LEAST_CONNECTIONS`.
const CONNECTION_BYTES: usize = 256 << 10;
pub(super) const LEAST_CONNECTIONS: usize = 1024;
/// Beyond the limit, for the owner's local programs. Any other administrator may use the first half.
pub(super) const OWNER_CONNECTIONS: usize = 64;

#[derive(Clone)]
pub(super) struct Share {
    pub ledger: Arc<Ledger>,
    /// Administrators have none, since the first reserve is theirs to use.
    pub overdraft: Option<Arc<Ledger>>,
    /// Counted by its clones, of which each connection that was let in holds one.
    connections: Arc<()>,
}

impl Share {
    /// Who pays for something that helps to empty queues: the overdraft, once the share itself is full.
    #[inline]
    pub fn payer_for_relief(&self, bytes: usize) -> &Arc<Ledger> {
        self.overdraft.as_ref().filter(|_| !self.ledger.has_room(bytes)).unwrap_or(&self.ledger)
    }
}

pub(super) struct Shares {
    whole: Arc<Ledger>,
    administrators: Share,
    users: HashMap<String, Share>,
    /// When `users` has grown to this size, those who hold nothing are forgotten.
    prune_at: usize,
    /// How many sockets the process can have open, if it has any.
    sockets: usize,
}

impl Shares {
    pub fn new(whole: &Arc<Ledger>) -> Self {
        let administrators =
            Share { ledger: Ledger::for_administrators(whole), overdraft: None, connections: Arc::default() };
        Self { whole: Arc::clone(whole), administrators, users: HashMap::default(), prune_at: 0, sockets: usize::MAX }
    }

    /// The share of a connection that has not been let in.
    pub fn of_stranger(&self) -> Share {
        Share { ledger: Arc::clone(&self.whole), overdraft: None, connections: Arc::default() }
    }

    /// Who pays for a subscription. One with no owner is an administrator's.
    pub fn payer_for(&mut self, owner: Option<&Owner>) -> Arc<Ledger> {
        Arc::clone(&self.of(owner.map(|owner| owner.user.as_str())).ledger)
    }

    /// The share of an ordinary user, or else the administrators'.
    fn of(&mut self, user: Option<&str>) -> &Share {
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

impl Engine {
    /// How many sockets the process has descriptors for. Ordinary users leave an eighth of them.
    pub fn fit_to_sockets(&mut self, count: usize) {
        self.shares.sockets = count;
    }

    /// Where the host charges a connection's requests while they arrive.
    pub fn ledger_of(&self, id: ConnectionId) -> &Arc<Ledger> {
        self.connections.get(&id).map_or(self.ledger(), |connection| &connection.share.ledger)
    }

    /// The share that a new connection of this actor is to hold, if there is room for one more.
    pub(super) fn share_for_connection(&mut self, actor: &Actor, is_owner: bool) -> Result<Share, Failure> {
        let limit = LEAST_CONNECTIONS.max(self.shares.whole.limit() / CONNECTION_BYTES);
        let share = self.shares.of((!actor.is_administrator()).then_some(&actor.user)).clone();
        // The table holds one, and so the count includes the new connection.
        let own = Arc::strong_count(&share.connections) - 1;
        let for_users = limit.min(self.shares.sockets - self.shares.sockets / 8);
        let has_room_among = |others: usize| match (actor.is_administrator(), is_owner) {
            (true, true) => others < limit + OWNER_CONNECTIONS,
            (true, false) => others < limit + OWNER_CONNECTIONS / 2,
            (false, _) => own <= 3 * for_users.saturating_sub(others + 1),
        };
        // Those that have not been let in must not keep others out.
        let admitted = || self.connections.values().filter(|connection| connection.program.is_some()).count();
        if has_room_among(self.connections.len()) || has_room_among(admitted()) {
            return Ok(share);
        }
        let remedy = "there are four for each MiB of MAXMEM, so raise it with ALTER QMGR MAXMEM(mebibytes)";
        Err(Reason::MAX_CONNS_LIMIT_REACHED.because(if actor.is_administrator() {
            format!("the queue manager has its {limit} connections; {remedy}")
        } else {
            format!(
                "user '{}' has {} connections, and may have three quarters of what others leave of {for_users}; {}",
                actor.user,
                own - 1,
                if for_users < limit { "the server is short of file descriptors, so raise ulimit -Hn" } else { remedy }
            )
        }))
    }
}
