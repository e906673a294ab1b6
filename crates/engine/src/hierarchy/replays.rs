//! Sending a relation the retained publications that its proxies match.
//!
//! A new proxy is sent those that no other proxy of its link covers, and a resynchronisation repeats them all, which
//! makes up for whatever a crash has lost at either end. The receiver knows who has had each one.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::retained::Version;
use super::wire::Trail;
use crate::Engine;
use crate::copies::Recipient;
use openmqi_abi::*;
use openmqi_admin::Attribute as A;
use openmqi_model::{Message, Name};

/// What keeps one retained publication from being sent, and need not keep the others.
const ITS_OWN_FAULTS: [Reason; 3] = [Reason::MSG_TOO_BIG_FOR_Q, Reason::MSG_TOO_BIG_FOR_Q_MGR, Reason::SECURITY_ERROR];
/// How often those are tried again.
const HELD_BACK_RETRY: Duration = Duration::from_secs(5);

/// The topics whose retained publications a relation is still to get.
#[derive(Default)]
pub(super) struct Replays {
    waiting: BTreeSet<Arc<str>>,
    /// Those with a fault of their own, and why.
    held_back: BTreeMap<Arc<str>, Reason>,
    retry_at: Duration,
}

impl Replays {
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn add(&mut self, topics: impl IntoIterator<Item = Arc<str>>) {
        self.waiting.extend(topics);
    }

    /// What DISPLAY PUBSUB says of those that are held back.
    pub fn cause(&self) -> Option<String> {
        let ((topic, reason), count) = (self.held_back.first_key_value()?, self.held_back.len());
        Some(format!("retained publications that cannot be sent yet: {count}; that on '{topic}' gets {}", reason.0))
    }
}

impl Engine {
    /// Sends at once all that there is room for, so that they are as durable as the proxy that called for them.
    pub(super) fn owe_replays(&mut self, to: Name, topics: Vec<Arc<str>>) {
        let Some(replays) = self.hierarchy.replays_of(to).filter(|_| !topics.is_empty()) else { return };
        replays.add(topics);
        self.hierarchy.is_pending |= !self.send_replays(to).is_ok_and(|is_done| is_done);
    }

    /// For a retained publication that some relation may not have been sent.
    pub(super) fn owe_replay_to_all(&mut self, topic: &Arc<str>) {
        self.hierarchy.relations.values_mut().for_each(|relation| relation.owed.replays.add([Arc::clone(topic)]));
        self.hierarchy.is_pending = true;
    }

    /// Says whether all have gone.
    pub(super) fn send_replays(&mut self, to: Name) -> Result<bool, Failure> {
        let Some(mut replays) = self.hierarchy.replays_of(to).map(mem::take) else { return Ok(true) };
        if replays.retry_at <= self.now.steady {
            replays.waiting.extend(replays.held_back.keys().cloned());
            replays.retry_at = self.now.steady + HELD_BACK_RETRY;
        }
        let outcome = self.send_waiting(to, &mut replays);
        let is_done = replays.waiting.is_empty() && replays.held_back.is_empty();
        *self.hierarchy.replays_of(to).expect("sending ends no relation") = replays;
        outcome.map(|()| is_done)
    }

    /// They leave half of the transmission queue to new publications.
    fn send_waiting(&mut self, to: Name, replays: &mut Replays) -> Result<(), Failure> {
        while let Some(topic) = replays.waiting.first().cloned() {
            let queue = self.queues.get(self.route_to(to)?.base)?;
            if 2 * queue.depth() > queue.attributes.integer(A::MAXDEPTH) as usize {
                break;
            }
            match self.replay_to(to, &topic).map(|()| self.settle()) {
                Ok(()) => _ = replays.held_back.remove(&topic),
                Err(failure) if !ITS_OWN_FAULTS.contains(&failure.reason) => return Err(failure),
                Err(failure) => {
                    if replays.held_back.insert(Arc::clone(&topic), failure.reason).is_none() {
                        self.log_for_hierarchy(format!(
                            "{to} goes without the publication retained on '{topic}' for now: {failure}"
                        ));
                    }
                }
            }
            replays.waiting.remove(&topic);
        }
        Ok(())
    }

    /// Stages the topic's retained publication if it still waits, so that a newer publication does not pass it.
    pub(super) fn replay_ahead(&mut self, to: Name, topic: &str) {
        if self.hierarchy.replays_of(to).is_some_and(|replays| replays.waiting.contains(topic)) {
            // It stays owed, since the put in hand may yet fail or be backed out.
            self.replay_to(to, topic).ok();
        }
    }

    fn replay_to(&mut self, to: Name, topic: &str) -> Result<(), Failure> {
        let Some(retained) = self.retained.get(topic).filter(|it| !self.now.has_passed(it.publication.expires)) else {
            return Ok(());
        };
        retained.locked.clone().map_or(Ok(()), Err)?;
        let (mut message, expires) = (Message::clone(&retained.publication.message), retained.publication.expires);
        let Version { time, origin } = Version::of(&message, self.config.name);
        let mut names = Trail::take(&mut message).names;
        names.truncate(1);
        let trail = Trail { names, time: Some(time), ..Trail::default() };
        let mut proxies = self.subscriptions.matching(topic).filter(|(_, it)| it.definition.relation() == Some(to));
        let proxy = proxies.find(|(_, it)| self.admits(&it.definition, topic) && self.takes_from(it, topic, &trail));
        let is_due = origin != to && self.may_leave(topic, message.published.as_ref());
        let Some(recipient) = proxy.filter(|_| is_due).map(|(id, proxy)| Recipient::new(id, proxy)) else {
            return Ok(());
        };
        drop(proxies);
        // One that is too long is tried again and again, and must not be copied each time.
        self.admit_to(self.route_to(to)?, &message)?;
        // One that was put before the queue manager joined has the time of the machine's clock.
        self.time_after(time);
        message.published.iter_mut().for_each(|published| published.replayed = true);
        let mut entry = self.new_entry(message.into());
        entry.label.expires = expires;
        self.protect_publication(topic, &mut entry, std::slice::from_ref(&recipient))?;
        self.stage_for_relation(&entry, to, &trail)?;
        // It may have been retained by a commit that is not durable yet.
        if !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        self.count_copy(recipient.id);
        Ok(())
    }
}
