//! Counting memory. A thing carries its own charge, so the count falls when it is freed, whichever way that happens.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::abi::{Failure, Reason};

/// The bytes that one queue manager has charged, and how many it should.
#[derive(Debug, Default)]
pub struct Ledger {
    used: AtomicUsize,
    limit: AtomicUsize,
}

impl Ledger {
    #[inline]
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    #[inline]
    pub fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub fn set_limit(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
    }

    /// Charges whether or not there is room.
    pub fn charge(self: &Arc<Self>, bytes: usize) -> Charge {
        let charge = Charge::default();
        charge.make(self, || bytes);
        charge
    }

    #[cold]
    pub fn refusal(&self, what: &str, bytes: usize) -> Failure {
        Reason::STORAGE_NOT_AVAILABLE.because(format!(
            "{what} needs {bytes} bytes of memory, and the queue manager holds {} MiB of the {} that MAXMEM allows; \
             get messages, delete what is unused, or raise it with ALTER QMGR MAXMEM(mebibytes)",
            self.used() >> 20,
            self.limit() >> 20
        ))
    }
}

/// No part of its holder's value: a clone starts uncharged, and all compare equal.
#[derive(Default)]
pub struct Charge(OnceLock<(Arc<Ledger>, usize)>);

impl Charge {
    /// Does nothing, and says so, if it has been made already.
    #[inline]
    pub fn make(&self, ledger: &Arc<Ledger>, bytes: impl FnOnce() -> usize) -> bool {
        let mut is_new = false;
        self.0.get_or_init(|| {
            let bytes = bytes();
            ledger.used.fetch_add(bytes, Relaxed);
            is_new = true;
            (Arc::clone(ledger), bytes)
        });
        is_new
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        if let Some((ledger, bytes)) = self.0.get() {
            ledger.used.fetch_sub(*bytes, Relaxed);
        }
    }
}

impl Clone for Charge {
    #[inline]
    fn clone(&self) -> Self {
        Self::default()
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
