//! Whether to poll for an answer for a moment before sleeping.

use std::time::Duration;

/// How long a side polls before it sleeps. Waking a sleeping thread costs about half of this.
pub const SPIN: Duration = Duration::from_micros(50);
/// After this many fruitless spins, only one wait in 128 spins.
const MAX_FAILURES: u32 = 8;

/// Backs off from spinning while it is not succeeding. Where programs outnumber processors, spinning keeps the awaited
/// one from running.
#[derive(Default)]
pub struct SpinPolicy {
    failures: u32,
    /// How many waits are to go straight to sleep.
    skips: u32,
}

impl SpinPolicy {
    pub fn is_due(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips -= u32::from(!is_due);
        is_due
    }

    pub fn note(&mut self, has_succeeded: bool) {
        self.failures =
            if has_succeeded { self.failures.saturating_sub(1) } else { (self.failures + 1).min(MAX_FAILURES) };
        self.skips = if has_succeeded { 0 } else { (1 << self.failures) / 2 - 1 };
    }
}
