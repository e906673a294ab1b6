//! Which retained publication a member holds: the latest that it knows of, and another's only while it is wanted here.

use std::mem;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::Suit;
use super::clock::{END_OF_TIME, MILLISECOND, Time};
use super::demand::Interest;
use super::wire::Trail;
use crate::Engine;
use crate::retained::Publication;
use openmqi_model::{Message, Name, Origin};

/// It names a publication throughout the tree, and of two on one topic the greater is retained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(super) struct Version {
    pub time: Time,
    pub origin: Name,
}

impl Version {
    pub fn of(message: &Message, here: Name) -> Self {
        Self::by(&Trail::of(message), message, here)
    }

    /// For a message whose trail has been taken off.
    pub fn by(trail: &Trail, message: &Message, here: Name) -> Self {
        let time = trail.time.or_else(|| put_time(&message.descriptor.context.origin));
        Self { time: time.unwrap_or(0), origin: trail.names.first().copied().unwrap_or(here) }
    }
}

/// For a publication that was put outside any hierarchy.
fn put_time(Origin { date, time, .. }: &Origin) -> Option<Time> {
    let (second, hundredths) = str::from_utf8(&time.0).ok()?.split_at_checked(6)?;
    let at = DateTime::strptime("%Y%m%d%H%M%S", format!("{date}{second}")).ok()?;
    let milliseconds = Offset::UTC.to_timestamp(at).ok()?.as_millisecond() + 10 * hundredths.parse::<i64>().ok()?;
    Time::try_from(milliseconds).ok()?.checked_mul(MILLISECOND).filter(|&time| time < END_OF_TIME)
}

impl Engine {
    /// Of the topic's retained publication, even if that has expired.
    pub(super) fn held_version(&self, topic: &str) -> Option<Version> {
        let held = self.retained.get(topic)?;
        let noted = held.locked.as_ref().and_then(|_| self.hierarchy.history.held_version(topic));
        Some(noted.unwrap_or_else(|| Version::of(&held.publication.message, self.config.name)))
    }

    /// The least version that may be retained, or `None` if any may.
    pub(super) fn version_to_beat(&mut self, topic: &str) -> Option<Version> {
        if self.retained.get(topic).is_some_and(|held| self.now.has_passed(held.publication.expires)) {
            self.clear_retained(topic);
        }
        self.held_version(topic).max(self.hierarchy.history.cleared(topic))
    }

    /// The time for a publication that is put here, and is to be retained.
    pub(super) fn time_to_retain(&mut self, topic: &str) -> Time {
        self.time_after(self.held_version(topic).map_or(0, |held| held.time))
    }

    /// Says whether a publication is to replace the retained one. A later put may have been committed before it.
    pub(crate) fn prepare_to_retain(&mut self, publication: &mut Publication) -> bool {
        let (topic, mut trail) = (Arc::clone(&publication.topic), Trail::of(&publication.message));
        let is_own = !trail.is_from_afar();
        let may_be_missed = is_own && trail.time.is_none_or(|time| time <= self.hierarchy.last_missed);
        if is_own && trail.time.is_none() {
            trail.time = Some(self.time_to_retain(&topic));
            publication.message = trail.attached_to(Arc::clone(&publication.message));
            self.memory.charge_message(&publication.message);
        }
        let version = Version::by(&trail, &publication.message, self.config.name);
        if self.version_to_beat(&topic) > Some(version) {
            return false;
        }
        self.note_retained(&topic, version, &publication.message);
        if may_be_missed {
            self.owe_replay_to_all(&topic);
        }
        true
    }

    /// For a commit that retains something. A replay that came after its puts is of an older publication, so the
    /// messages that it has just staged take new places, behind that.
    pub(crate) fn follow_replays(&mut self) {
        if self.arrivals.iter().all(|arrival| arrival.position.serial > self.hierarchy.last_replay) {
            return;
        }
        let mut positions: Vec<_> = self.arrivals.iter_mut().map(|arrival| &mut arrival.position).collect();
        positions.sort_by_key(|position| position.serial);
        for position in positions {
            self.last_serial += 1;
            position.serial = self.last_serial;
        }
    }

    /// A copy has just come, perhaps after the last subscription that wanted it has gone.
    pub(super) fn review_copy(&mut self, from: Name, topic: &Arc<str>) {
        if self.hierarchy.relations.contains_key(&from) && !self.asks_for(from, topic) {
            self.hierarchy.relations.entry(from).and_modify(|relation| relation.owed.tidying = true);
            self.hierarchy.is_pending = true;
        } else if self.is_stray(from, topic) {
            self.hierarchy.review(Interest { topic: Arc::clone(topic), by_character: false });
        }
    }

    /// Drops the copies under a pattern that came from this relation, and for which it is no longer asked.
    pub(super) fn drop_copies_from(&mut self, relation: Name, within: &Interest) {
        self.drop_copies(within, |engine, sender, topic| sender == relation && !engine.asks_for(relation, topic));
    }

    /// Lets go of what was kept for subscriptions that have gone, or from relations that have.
    pub(super) fn review_topics(&mut self) {
        // A relation that has not been told yet takes it that a copy is still held.
        if self.hierarchy.relations.values().any(|it| it.owed.everything || !it.owed.changes.is_empty()) {
            return;
        }
        for within in mem::take(&mut self.hierarchy.to_review) {
            self.drop_copies(&within, Self::is_stray);
            self.prune_history(&within);
        }
    }

    /// Whether a copy from this sender has outlasted both its relation and its use.
    fn is_stray(&self, sender: Name, topic: &str) -> bool {
        let hierarchy = &self.hierarchy;
        let is_alone = !hierarchy.is_joined() && matches!(hierarchy.suit, None | Some(Suit::Refused(_)));
        is_alone || !hierarchy.relations.contains_key(&sender) && !self.asks_for(sender, topic)
    }

    fn drop_copies(&mut self, within: &Interest, is_needless: impl Fn(&Self, Name, &str) -> bool) {
        for copy in within.pattern().map(|pattern| self.retained_matching(&pattern)).unwrap_or_default() {
            if Trail::of(&copy.message).sender().is_some_and(|sender| is_needless(self, sender, &copy.topic)) {
                self.clear_retained(&copy.topic);
            }
        }
    }
}
