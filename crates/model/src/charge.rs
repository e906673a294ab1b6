//! Accounting for memory against MAXMEM. Each counted value holds a [`Charge`], so the count falls when the value is
//! freed, however that happens.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use openmqi_abi::{Failure, Reason};

/// Each of the two reserves beyond the limit is an eighth of the limit, and at least this.
const LEAST_RESERVE: usize = 4 << 20;

/// The bytes that one queue manager has charged, or one user's part of them.
#[derive(Debug)]
pub struct Ledger {
    used: AtomicUsize,
    scope: Scope,
}

/// Whose memory a ledger counts. A charge to a part also counts in the ledger that the part names here.
#[derive(Debug)]
enum Scope {
    Whole {
        limit: AtomicUsize,
    },
    /// All administrators together, who can hold an eighth of the limit whatever the others hold.
    Administrators {
        whole: Arc<Ledger>,
    },
    /// An ordinary user, who can hold three quarters of what the others leave.
    User {
        whole: Arc<Ledger>,
        name: String,
    },
    /// An extra sixteenth of the limit, so that a user whose share is full can still empty queues.
    Overdraft {
        user: Arc<Ledger>,
    },
}

impl Ledger {
    pub fn whole(limit: usize) -> Arc<Self> {
        Self::new(Scope::Whole { limit: limit.into() })
    }

    pub fn for_administrators(whole: &Arc<Self>) -> Arc<Self> {
        Self::new(Scope::Administrators { whole: Arc::clone(whole) })
    }

    pub fn for_user(whole: &Arc<Self>, name: &str) -> Arc<Self> {
        Self::new(Scope::User { whole: Arc::clone(whole), name: name.to_owned() })
    }

    pub fn overdraft_of(user: &Arc<Self>) -> Arc<Self> {
        Self::new(Scope::Overdraft { user: Arc::clone(user) })
    }

    fn new(scope: Scope) -> Arc<Self> {
        Arc::new(Self { used: AtomicUsize::new(0), scope })
    }

    #[inline]
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// The limit of the whole queue manager.
    #[inline]
    pub fn limit(&self) -> usize {
        self.whole_limit().load(Relaxed)
    }

    /// The size of each of the two reserves that lie beyond the limit.
    #[inline]
    pub fn reserve(&self) -> usize {
        LEAST_RESERVE.max(self.limit() / 8)
    }

    pub fn set_limit(&self, bytes: usize) {
        self.whole_limit().store(bytes, Relaxed);
    }

    #[inline]
    fn whole_limit(&self) -> &AtomicUsize {
        match &self.scope {
            Scope::Whole { limit } => limit,
            Scope::Administrators { whole: above }
            | Scope::User { whole: above, .. }
            | Scope::Overdraft { user: above } => above.whole_limit(),
        }
    }

    /// This ledger's count, and that of each one of which it is a part.
    #[inline]
    fn counts(&self) -> impl Iterator<Item = &AtomicUsize> {
        let ledgers = std::iter::successors(Some(self), |ledger| match &ledger.scope {
            Scope::Whole { .. } => None,
            Scope::Administrators { whole: above }
            | Scope::User { whole: above, .. }
            | Scope::Overdraft { user: above } => Some(above),
        });
        ledgers.map(|ledger| &ledger.used)
    }

    #[inline]
    pub fn has_room(&self, bytes: usize) -> bool {
        let (held, limit) = (self.used() + bytes, self.limit());
        match &self.scope {
            Scope::Whole { .. } => held <= limit,
            Scope::Administrators { whole } => {
                let total = whole.used() + bytes;
                total <= limit || held <= limit / 8 && total <= limit + 2 * self.reserve()
            }
            Scope::User { whole, .. } => held <= limit.saturating_sub(whole.used() + bytes).saturating_mul(3),
            Scope::Overdraft { .. } => held <= limit / 16,
        }
    }

    #[inline]
    pub fn require(&self, what: &str, bytes: usize) -> Result<(), Failure> {
        if self.has_room(bytes) { Ok(()) } else { Err(self.refusal(what, bytes)) }
    }

    /// Charges whether or not there is room.
    pub fn charge(self: &Arc<Self>, bytes: usize) -> Charge {
        let charge = Charge::default();
        charge.make(self, || bytes);
        charge
    }

    #[cold]
    pub fn refusal(&self, what: &str, bytes: usize) -> Failure {
        let (held, limit) = (self.used() >> 20, self.limit() >> 20);
        let state = match &self.scope {
            Scope::Whole { .. } => format!("the queue manager holds {held} MiB of the {limit} that MAXMEM allows"),
            Scope::User { whole, name } => format!(
                "user '{name}' holds {held} MiB, and may hold three quarters of what others leave of MAXMEM({limit}), \
                 of which they hold {}",
                whole.used().saturating_sub(self.used()) >> 20
            ),
            Scope::Administrators { whole: above } | Scope::Overdraft { user: above } => {
                return above.refusal(what, bytes);
            }
        };
        Reason::STORAGE_NOT_AVAILABLE.because(format!(
            "{what} needs {bytes} bytes of memory, and {state}; \
             get messages, delete what is unused, or raise it with ALTER QMGR MAXMEM(mebibytes)"
        ))
    }
}

/// Bytes that count in a ledger until this is dropped. It is not part of its holder's value, so all charges compare
/// equal. A clone starts uncharged but has the same payer, so whoever put a message also pays for the copies, segments
/// and reports that are made of it.
#[derive(Default)]
pub struct Charge {
    payer: OnceLock<Arc<Ledger>>,
    /// 0 until the charge is made.
    bytes: AtomicUsize,
}

impl Charge {
    /// A charge that has a payer, and no amount yet.
    #[inline]
    pub fn payable_by(payer: &Arc<Ledger>) -> Self {
        Self { payer: Arc::clone(payer).into(), bytes: AtomicUsize::new(0) }
    }

    #[inline]
    pub fn payer(&self) -> Option<&Arc<Ledger>> {
        self.payer.get()
    }

    /// Takes the other's payer, unless it has one already.
    #[inline]
    pub fn inherit_payer(&self, other: &Self) {
        if let Some(payer) = other.payer() {
            self.payer.get_or_init(|| Arc::clone(payer));
        }
    }

    /// Charges its payer or, if it has none, `otherwise`. If the charge has been made already, it does nothing and
    /// returns `false`.
    #[inline]
    pub fn make(&self, otherwise: &Arc<Ledger>, bytes: impl FnOnce() -> usize) -> bool {
        if self.bytes.load(Relaxed) != 0 {
            return false;
        }
        let (payer, bytes) = (self.payer.get_or_init(|| Arc::clone(otherwise)), bytes());
        self.bytes.store(bytes, Relaxed);
        for count in payer.counts() {
            count.fetch_add(bytes, Relaxed);
        }
        true
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        if let (Some(payer), bytes @ 1..) = (self.payer.get(), *self.bytes.get_mut()) {
            for count in payer.counts() {
                count.fetch_sub(bytes, Relaxed);
            }
        }
    }
}

impl Clone for Charge {
    #[inline]
    fn clone(&self) -> Self {
        self.payer().map_or_else(Self::default, Self::payable_by)
    }
}

impl PartialEq for Charge {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Charge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Charge")
    }
}
