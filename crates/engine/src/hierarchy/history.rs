//! What a member remembers of a retained publication that it does not hold any more, or may lose in a crash.
//!
//! While it holds one, every subscription has been offered that, and no replay as old is taken in. This history
//! keeps the same promise afterwards, for as long as one of those subscriptions lasts.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::Saved;
use super::demand::Interest;
use super::retained::Version;
use crate::Engine;
use crate::record::RecordKind;
use openmqi_model::{Charge, Message};

const TOPIC_BYTES: usize = 512;

/// It is part of the stored format.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedTopic {
    topic: Arc<str>,
    offers: Vec<Offer>,
    /// The one that is held, if a restart may not be able to read it.
    held: Option<Held>,
    /// The one that CLEAR TOPICSTR removed.
    cleared: Option<Version>,
}

/// The subscriptions with ids below `before` have been offered this version.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
struct Offer {
    version: Version,
    before: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
enum Held {
    Known(Version),
    /// A non-persistent one that was put here. Its version is left out, so that the next such put writes nothing.
    Own,
}

#[derive(Default)]
pub(super) struct History(BTreeMap<Arc<str>, (u64, SavedTopic, Charge)>);

impl History {
    fn of(&self, topic: &str) -> Option<&SavedTopic> {
        self.0.get(topic).map(|(_, saved, _)| saved)
    }

    pub fn held_version(&self, topic: &str) -> Option<Version> {
        if let Held::Known(version) = self.of(topic)?.held? { Some(version) } else { None }
    }

    pub fn cleared(&self, topic: &str) -> Option<Version> {
        self.of(topic)?.cleared
    }

    /// The least id of a subscription that has been offered neither this version nor a later one.
    pub fn first_without(&self, topic: &str, version: Version) -> u64 {
        let offers = self.of(topic).into_iter().flat_map(|saved| &saved.offers);
        offers.filter(|offer| offer.version >= version).map(|offer| offer.before).max().unwrap_or(0)
    }
}

impl Engine {
    pub(super) fn restore_history(&mut self, record: u64, saved: SavedTopic) {
        // A new subscription must not get an id that counts as old.
        let serials = saved.offers.iter().map(|offer| offer.before.min(u64::MAX / 2));
        self.last_serial = serials.fold(self.last_serial, u64::max);
        let charge = self.memory.charge(TOPIC_BYTES + saved.topic.len());
        self.hierarchy.history.0.insert(Arc::clone(&saved.topic), (record, saved, charge));
    }

    /// At the start, accounts for the retained publications that the last run held and this one does not.
    pub(super) fn note_lost_copies(&mut self) {
        let last_own = Version { time: self.hierarchy.clock.last(), origin: self.config.name };
        let all = self.hierarchy.history.0.values().filter_map(|(_, saved, _)| Some((&saved.topic, saved.held?)));
        let lost: Vec<_> = all.filter(|(topic, _)| !self.retained.contains_key(*topic)).collect();
        let lost: Vec<_> = lost.into_iter().map(|(topic, held)| (Arc::clone(topic), held)).collect();
        for (topic, held) in lost {
            self.note_offer(&topic, if let Held::Known(version) = held { version } else { last_own });
        }
    }

    pub(super) fn note_retained(&mut self, topic: &str, version: Version, message: &Message) {
        let held = match (message.descriptor.is_persistent(), &message.protection) {
            (true, None) => None,
            (false, _) if version.origin == self.config.name => Some(Held::Own),
            _ => Some(Held::Known(version)),
        };
        self.change_history(topic, |saved| {
            saved.offers.retain(|offer| offer.version > version);
            (saved.held, saved.cleared) = (held, None);
        });
    }

    /// The topic's retained publication is about to go, with none in its place.
    pub(crate) fn note_dropped(&mut self, topic: &str) {
        self.held_version(topic).into_iter().for_each(|version| self.note_offer(topic, version));
    }

    /// CLEAR TOPICSTR is about to remove it, and no other member is to bring it back while the topic is wanted.
    pub(crate) fn note_cleared(&mut self, topic: &str) {
        if self.hierarchy.has_been_used() && self.is_wanted(topic) {
            let cleared = self.held_version(topic);
            self.change_history(topic, |saved| saved.cleared = cleared);
        }
    }

    fn note_offer(&mut self, topic: &str, version: Version) {
        let offer = self.oldest_subscription(topic).map(|_| Offer { version, before: self.next_serial() });
        self.change_history(topic, |saved| {
            saved.offers.retain(|offer| offer.version > version);
            saved.offers.extend(offer);
            saved.held = None;
        });
    }

    /// Forgets what no subscription is left to need, of the topics under a pattern.
    pub(super) fn prune_history(&mut self, within: &Interest) {
        let Ok(pattern) = within.pattern() else { return };
        let fixed = pattern.fixed_part();
        let onward = self.hierarchy.history.0.range::<str, _>((Bound::Included(&*fixed), Bound::Unbounded));
        let topics = onward.map(|(topic, _)| topic).take_while(|topic| topic.starts_with(&fixed));
        for topic in topics.filter(|topic| pattern.matches(topic)).cloned().collect::<Vec<_>>() {
            let (oldest, is_wanted) = (self.oldest_subscription(&topic), self.is_wanted(&topic));
            self.change_history(&topic, |saved| {
                saved.offers.retain(|offer| oldest.is_some_and(|oldest| oldest < offer.before));
                saved.cleared.take_if(|_| !is_wanted);
            });
        }
    }

    /// The id of the oldest that matches and is no proxy.
    fn oldest_subscription(&self, topic: &str) -> Option<u64> {
        self.subscriptions.matching(topic).find(|(_, it)| !it.definition.is_proxy).map(|(id, _)| id.0)
    }

    fn change_history(&mut self, topic: &str, change: impl FnOnce(&mut SavedTopic)) {
        let (old, blank) =
            (self.hierarchy.history.0.get(topic), SavedTopic { topic: topic.into(), ..Default::default() });
        let (record, before) = old.map_or((None, &blank), |(record, saved, _)| (Some(*record), saved));
        let mut saved = before.clone();
        change(&mut saved);
        if saved == *before {
            return;
        }
        let record = record.unwrap_or_else(|| self.next_serial());
        if saved == blank {
            self.hierarchy.history.0.remove(topic);
            self.store.remove(RecordKind::Channel, record);
        } else {
            self.save_if_there_is_room(record, Saved::Topic(saved.clone()));
            self.restore_history(record, saved);
        }
    }
}
