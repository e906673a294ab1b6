//! What a member remembers of a retained publication that it does not hold any more, or may lose in a crash.
//!
//! While a member holds a retained publication, every subscription has been offered it, and a replay of that version or
//! an older one is ignored. This history prevents the same duplicates once the publication has gone, for as long as one
//! of those subscriptions lasts.

use std::collections::BTreeMap;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::version::Version;
use openmqi_model::Charge;

/// One topic's history, as the journal holds it. It is part of the stored format.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SavedTopic {
    pub topic: Arc<str>,
    pub offers: Vec<OfferedVersion>,
    /// The version that is retained now, if a restart may lose it or be unable to read it.
    pub held: Option<HeldVersion>,
    /// The version that CLEAR TOPICSTR removed.
    pub cleared: Option<Version>,
}

/// The subscriptions with ids below `before` have been offered this version.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct OfferedVersion {
    pub version: Version,
    pub before: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum HeldVersion {
    Known(Version),
    /// A non-persistent publication that was put here. Its version is left out, so that the next such put need not
    /// write a record.
    Own,
}

#[derive(Default)]
pub struct RetainedHistory(pub BTreeMap<Arc<str>, (u64, SavedTopic, Charge)>);

impl RetainedHistory {
    fn of(&self, topic: &str) -> Option<&SavedTopic> {
        self.0.get(topic).map(|(_, saved, _)| saved)
    }

    pub fn held_version(&self, topic: &str) -> Option<Version> {
        if let HeldVersion::Known(version) = self.of(topic)?.held? { Some(version) } else { None }
    }

    pub fn cleared(&self, topic: &str) -> Option<Version> {
        self.of(topic)?.cleared
    }

    /// Gives the lowest id from which subscriptions have been offered neither this version nor a later one.
    pub fn first_without(&self, topic: &str, version: Version) -> u64 {
        let offers = self.of(topic).into_iter().flat_map(|saved| &saved.offers);
        offers.filter(|offer| offer.version >= version).map(|offer| offer.before).max().unwrap_or(0)
    }
}
