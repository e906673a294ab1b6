//! The order of retained publications throughout a hierarchy.

use borsh::{BorshDeserialize, BorshSerialize};
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::clock::{HierarchyTime, MAX_TIME, MILLISECOND};
use super::wire::Provenance;
use openmqi_model::{Message, Name, Origin};

/// A version identifies a publication throughout the tree. Of two on one topic, the greater is the one retained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Version {
    pub time: HierarchyTime,
    pub origin: Name,
}

impl Version {
    pub fn of(message: &Message, here: Name) -> Self {
        Self::by(&Provenance::of(message), message, here)
    }

    /// Gives the version of a message whose provenance has already been taken off it.
    pub fn by(provenance: &Provenance, message: &Message, here: Name) -> Self {
        let time = provenance.time.or_else(|| put_time(&message.descriptor.context.origin));
        Self { time: time.unwrap_or(0), origin: provenance.names.first().copied().unwrap_or(here) }
    }
}

/// Gives the time from PutDate and PutTime, for a publication that was put outside any hierarchy.
fn put_time(Origin { date, time, .. }: &Origin) -> Option<HierarchyTime> {
    let (second, hundredths) = str::from_utf8(&time.0).ok()?.split_at_checked(6)?;
    let at = DateTime::strptime("%Y%m%d%H%M%S", format!("{date}{second}")).ok()?;
    let milliseconds = Offset::UTC.to_timestamp(at).ok()?.as_millisecond() + 10 * hundredths.parse::<i64>().ok()?;
    HierarchyTime::try_from(milliseconds).ok()?.checked_mul(MILLISECOND).filter(|&time| time < MAX_TIME)
}
