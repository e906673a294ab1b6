//! Recording which subscriptions have been offered a retained publication that is no longer held.

use std::ops::Bound;
use std::sync::Arc;

use super::demand::is_wanted;
use super::retained::held_version;
use super::save_unless_disk_is_full;
use crate::state::State;
use crate::state::hierarchy::SavedHierarchy;
use crate::state::hierarchy::demand::Interest;
use crate::state::hierarchy::history::{HeldVersion, OfferedVersion, SavedTopic};
use crate::state::hierarchy::version::Version;
use crate::state::record::RecordKind;
use crate::state::subscription::Subscriptions;
use crate::step::Step;
use openmqi_model::Message;

const TOPIC_BYTES: usize = 512;

pub fn restore_history(state: &mut State, record: u64, saved: SavedTopic) {
    // A new subscription must not get an id that counts as old.
    let serials = saved.offers.iter().map(|offer| offer.before.min(u64::MAX / 2));
    serials.for_each(|serial| state.ids.restore_serial(serial));
    let charge = state.memory.charge(TOPIC_BYTES + saved.topic.len());
    state.hierarchy.history.0.insert(Arc::clone(&saved.topic), (record, saved, charge));
}

/// At a start, records in the history each retained publication that the last run held and this one has lost.
pub fn note_lost_copies(step: &mut Step, state: &mut State) {
    let last_own = Version { time: state.hierarchy.clock.last(), origin: state.qmgr.name };
    let all = state.hierarchy.history.0.values().filter_map(|(_, saved, _)| Some((&saved.topic, saved.held?)));
    let lost: Vec<_> = all.filter(|(topic, _)| !state.retained.contains_key(*topic)).collect();
    let lost: Vec<_> = lost.into_iter().map(|(topic, held)| (Arc::clone(topic), held)).collect();
    for (topic, held) in lost {
        note_offer(step, state, &topic, if let HeldVersion::Known(version) = held { version } else { last_own });
    }
}

pub fn note_retained(step: &mut Step, state: &mut State, topic: &str, version: Version, message: &Message) {
    let held = match (message.descriptor.is_persistent(), &message.protection) {
        (true, None) => None,
        (false, _) if version.origin == state.qmgr.name => Some(HeldVersion::Own),
        _ => Some(HeldVersion::Known(version)),
    };
    change_history(step, state, topic, |saved| {
        saved.offers.retain(|offer| offer.version > version);
        (saved.held, saved.cleared) = (held, None);
    });
}

/// Records that the topic's retained publication is about to be removed, with none in its place.
pub fn note_dropped(step: &mut Step, state: &mut State, topic: &str) {
    held_version(state, topic).into_iter().for_each(|version| note_offer(step, state, topic, version));
}

/// Records that CLEAR TOPICSTR is about to remove the topic's retained publication. No other member may then restore it
/// for as long as the topic is wanted here.
pub fn note_cleared(step: &mut Step, state: &mut State, topic: &str) {
    if state.hierarchy.has_been_used() && is_wanted(&state.topics, &state.subscriptions, topic) {
        let cleared = held_version(state, topic);
        change_history(step, state, topic, |saved| saved.cleared = cleared);
    }
}

fn note_offer(step: &mut Step, state: &mut State, topic: &str, version: Version) {
    let offer = oldest_subscription(&state.subscriptions, topic)
        .map(|_| OfferedVersion { version, before: state.ids.next_serial() });
    change_history(step, state, topic, |saved| {
        saved.offers.retain(|offer| offer.version > version);
        saved.offers.extend(offer);
        saved.held = None;
    });
}

/// Forgets the history that no remaining subscription needs, for the topics under a pattern.
pub fn prune_history(step: &mut Step, state: &mut State, within: &Interest) {
    let Ok(pattern) = within.pattern() else { return };
    let fixed = pattern.fixed_part();
    let following = state.hierarchy.history.0.range::<str, _>((Bound::Included(&*fixed), Bound::Unbounded));
    let topics = following.map(|(topic, _)| topic).take_while(|topic| topic.starts_with(&fixed));
    for topic in topics.filter(|topic| pattern.matches(topic)).cloned().collect::<Vec<_>>() {
        let (oldest, is_needed) =
            (oldest_subscription(&state.subscriptions, &topic), is_wanted(&state.topics, &state.subscriptions, &topic));
        change_history(step, state, &topic, |saved| {
            saved.offers.retain(|offer| oldest.is_some_and(|oldest| oldest < offer.before));
            saved.cleared.take_if(|_| !is_needed);
        });
    }
}

/// Gives the id of the oldest subscription that matches the topic and is not a proxy.
fn oldest_subscription(subscriptions: &Subscriptions, topic: &str) -> Option<u64> {
    subscriptions.matching(topic).find(|(_, it)| !it.definition.is_proxy).map(|(id, _)| id.0)
}

fn change_history(step: &mut Step, state: &mut State, topic: &str, change: impl FnOnce(&mut SavedTopic)) {
    let (old, blank) = (state.hierarchy.history.0.get(topic), SavedTopic { topic: topic.into(), ..Default::default() });
    let (record, before) = old.map_or((None, &blank), |(record, saved, _)| (Some(*record), saved));
    let mut saved = before.clone();
    change(&mut saved);
    if saved == *before {
        return;
    }
    let record = record.unwrap_or_else(|| state.ids.next_serial());
    if saved == blank {
        state.hierarchy.history.0.remove(topic);
        step.changes.remove(RecordKind::Channel, record);
    } else {
        save_unless_disk_is_full(step, &mut state.disk, record, SavedHierarchy::Topic(saved.clone()));
        restore_history(state, record, saved);
    }
}
