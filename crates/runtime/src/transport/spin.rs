//! Whether to look for an answer for a moment before sleeping.

use std::time::Duration;

/// How long a side keeps looking before it sleeps. Waking a sleeper costs about half of this.
pub const SPIN: Duration = Duration::from_micros(50);
/// After this many spins in vain, one wait in 128 tries again.
const MOST_FAILURES: u32 = 8;

/// Whether spinning has been paying. Where programs outnumber processors it keeps the awaited one from running.
#[derive(Default)]
pub struct Spin {
    failures: u32,
    /// How many waits are to go straight to sleep.
    skips: u32,
}

impl Spin {
    pub fn is_due(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips -= u32::from(!is_due);
        is_due
    }

    pub fn note(&mut self, has_paid: bool) {
        self.failures = if has_paid { self.failures.saturating_sub(1) } else { (self.failures + 1).min(MOST_FAILURES) };
        self.skips = if has_paid { 0 } else { (1 << self.failures) / 2 - 1 };
    }
}
