//! The time that a hierarchy's members share, which numbers publications and orders the retained ones.
//!
//! Every message between members carries a reading, and a member that receives a later one than its own adopts it. So
//! all members follow the clock that is furthest ahead, and one member's readings always increase, whatever happens to
//! its machine's clock.

use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::state::clock::Now;

pub const MILLISECOND: HierarchyTime = 1_000_000;

/// Readings beyond this are refused, so that counting on from one cannot overflow.
pub const MAX_TIME: HierarchyTime = HierarchyTime::MAX / 2;

/// How far ahead of the last reading the stored ceiling is set. It is also the smallest jump forward that is announced
/// to the neighbours.
pub const MARGIN: HierarchyTime = 100 * MILLISECOND;

/// How many answers follow an announcement of the time. The announcement may be stale when it arrives, so it is
/// answered, and that answer is answered too.
pub const ANSWERS: u8 = 2;

/// Nanoseconds since 1970, by the hierarchy's clock.
pub type HierarchyTime = u64;

/// The clock's record in the journal. It is part of the stored format.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct SavedClock {
    /// No later reading has left the queue manager, because this record reaches the disk before any batch that a
    /// channel sends with such a reading.
    pub ceiling: HierarchyTime,
    /// How far the hierarchy's clock is ahead of the machine's.
    pub lead: HierarchyTime,
}

#[derive(Default)]
pub struct HierarchyClock {
    pub record: Option<u64>,
    pub saved: SavedClock,
    pub last: HierarchyTime,
    /// When the last reading was taken. It is `None` if that was before the queue manager started.
    last_at: Option<Duration>,
    /// The reading that was last announced to the neighbours, and when it was taken.
    announced: Option<(HierarchyTime, Duration)>,
}

impl HierarchyClock {
    pub fn restored(record: u64, saved: SavedClock) -> Self {
        Self { record: Some(record), saved, last: saved.ceiling.min(MAX_TIME), ..Self::default() }
    }

    /// The last reading. It is zero until the queue manager first takes part in a hierarchy.
    #[inline]
    pub fn last(&self) -> HierarchyTime {
        self.last
    }

    /// Takes a reading that is later than `received`. Says whether the clock has jumped so far that the neighbours must
    /// be sent the time.
    pub fn advance(&mut self, now: Now, received: HierarchyTime) -> bool {
        let wall = (now.wall.max(0) as HierarchyTime).saturating_mul(MILLISECOND).min(MAX_TIME);
        let by_now =
            |(time, at): (HierarchyTime, Duration)| time + now.steady.saturating_sub(at).as_nanos() as HierarchyTime;
        let expected = self.last_at.map(|at| by_now((self.last, at)));
        let time = wall.saturating_add(self.saved.lead).min(MAX_TIME).max(received).max(self.last);
        // The steady clock shows when the machine's has been set back.
        let time = expected.filter(|&expected| time + MARGIN < expected).unwrap_or(time);
        self.saved.lead = (time - wall) / MILLISECOND * MILLISECOND;
        (self.last, self.last_at) = (time + 1, Some(now.steady));
        let has_gained = time > by_now(*self.announced.get_or_insert((time, now.steady))) + MARGIN;
        if has_gained {
            self.announced = Some((time, now.steady));
        }
        has_gained
    }
}
