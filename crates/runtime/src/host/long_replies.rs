//! Reading messages from disk no faster than their replies leave, so that many gets at once take little memory.

use std::sync::Arc;
use std::time::Duration;

use openmqi_model::Ledger;

/// If no reply has begun or ended for this long, the remaining ones count as stalled and no longer delay reads.
const STALL_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct LongReplies {
    /// The bytes of the message bodies that are being sent to programs.
    pub in_transit: Arc<Ledger>,
    /// That count when it last changed, and when that was on the steady clock.
    last_change: (usize, Duration),
}

impl Default for LongReplies {
    fn default() -> Self {
        Self { in_transit: Ledger::whole(usize::MAX), last_change: (0, Duration::ZERO) }
    }
}

impl LongReplies {
    /// How many bytes may be read now, given MAXMEM. A message of any length may be read while this is above zero.
    pub fn allowance(&mut self, limit: usize, now: Duration) -> usize {
        if self.in_transit.used() != self.last_change.0 {
            self.last_change = (self.in_transit.used(), now);
        } else if self.last_change.0 > 0 && now > self.last_change.1 + STALL_TIMEOUT {
            *self = Self::default();
        }
        (limit / 16).saturating_sub(self.in_transit.used())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_in_transit_hold_up_reads_until_they_have_gone_or_stalled() {
        let (mut replies, at) = (LongReplies::default(), Duration::from_millis);
        let (first, _stalled) = (replies.in_transit.charge(60), replies.in_transit.charge(60));
        assert_eq!(replies.allowance(1600, at(5000)), 0);
        drop(first);
        assert_eq!([5900, 6800, 7000].map(|time| replies.allowance(1600, at(time))), [40, 40, 100]);
    }
}
