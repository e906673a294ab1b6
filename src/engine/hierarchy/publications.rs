//! Which publications cross a link, what becomes of them beyond it, and the retained ones.
//!
//! A queue manager holds a relation's retained publication for as long as it asks that relation for the topic, since
//! only so long is it kept up to date. So a new proxy is sent just those that no other proxy of its link covers. A
//! resynchronisation repeats the rest, which matters only where a restart has lost the copy.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::Replays;
use super::demand::Interest;
use super::wire::{PUBLICATIONS, Trail, malformed, topic_of};
use crate::abi::*;
use crate::admin::Attribute as A;
use crate::engine::copies::Recipient;
use crate::engine::publish::ORDINARY_LEVEL;
use crate::engine::retained::Publication;
use crate::engine::routing::{Route, Verdict};
use crate::engine::shelf::Entry;
use crate::engine::subscription::Subscription;
use crate::engine::{Actor, Engine};
use crate::message::{Message, Name, Published};
use crate::protocol::SubscribeOptions as S;

/// A stranger that sends publications is told so no more often than this.
const DISMISSAL_INTERVAL: Duration = Duration::from_secs(60);

/// What keeps one retained publication from being sent, and need not keep the others.
const ITS_OWN_FAULTS: [Reason; 3] = [Reason::MSG_TOO_BIG_FOR_Q, Reason::MSG_TOO_BIG_FOR_Q_MGR, Reason::SECURITY_ERROR];

impl Engine {
    /// Applies the scopes, and leaves one proxy for each relation that the publication has not been through.
    pub(in crate::engine) fn keep_within_reach(
        &self,
        routes: &mut [Route],
        topic: &str,
        original: &Entry,
        trail: &Trail,
    ) {
        let published = original.message.as_ref().and_then(|message| message.published.as_ref());
        let is_replayed = published.is_some_and(|published| published.replayed);
        let mut served = BTreeSet::new();
        for route in routes.iter_mut().filter(|route| route.receives()) {
            let definition = &route.subscription.definition;
            route.verdict = match definition.relation() {
                Some(relation) if trail.names.contains(&relation) => Verdict::CameFromThere,
                _ if !self.takes_from(route.subscription, topic, trail) => Verdict::SubscriptionScope,
                Some(_) if !self.may_leave(topic, published) => Verdict::PublicationScope,
                Some(relation) if !served.insert(relation) => Verdict::ForwardedOnce,
                None if is_replayed && definition.options.contains(S::NEW_PUBLICATIONS_ONLY) => Verdict::NotNew,
                None if trail.is_repeat && route.id.0 < self.hierarchy.first_new => Verdict::Repeated,
                _ => Verdict::Receives,
            };
        }
    }

    /// Whether SUBSCOPE lets a subscription have a publication that came this way.
    pub(in crate::engine) fn takes_from(&self, subscription: &Subscription, topic: &str, trail: &Trail) -> bool {
        !trail.is_from_afar() || self.draws_from_afar(subscription) && !self.is_confined(topic, A::SUBSCOPE)
    }

    fn may_leave(&self, topic: &str, published: Option<&Published>) -> bool {
        published.is_some_and(|published| published.options & MQPMO_SCOPE_QMGR == 0)
            && !self.is_confined(topic, A::PUBSCOPE)
    }

    /// Stages a proxy's copy, which is the publication as it was put.
    pub(in crate::engine) fn forward(&mut self, original: &Entry, to: Name, trail: &Trail) -> Result<(), Failure> {
        let mut message = Message::clone(original.message.as_ref().expect("a new entry has its message"));
        message.descriptor.expiry = self.now.tenths_until(original.label.expires);
        message.published.iter_mut().for_each(|published| published.options &= MQPMO_RETAIN);
        trail.through(self.config.name).attach(&mut message);
        self.route_to(to)?;
        self.memory.require_for("the copy", &message, 0)?;
        self.stage_for(to, PUBLICATIONS, message)
    }

    /// On failure nothing is staged.
    pub(super) fn receive_publication(
        &mut self,
        from: Name,
        trail: Trail,
        mut message: Message,
        actor: &Actor,
    ) -> Result<(), Failure> {
        let topic = self.topic_to_publish(Name::BLANK, &topic_of(&message))?;
        if !self.hierarchy.relations.contains_key(&from) || trail.names.contains(&self.config.name) {
            self.turn_away(from);
            return Ok(());
        }
        self.authorize_forwarded(actor, &topic)?;
        let Published { options, replayed, new_ids, .. } = message.published.take().ok_or_else(malformed)?;
        let (retains, held) = (options & MQPMO_RETAIN != 0, self.retained.get(&topic).map(|it| &it.publication));
        let is_stale = held.is_some_and(|held| {
            !self.now.has_passed(held.expires) && !supersedes(&message, &trail, held, self.config.name)
        });
        if replayed && is_stale {
            return Ok(());
        }

        let (level, origin) = (ORDINARY_LEVEL, message.descriptor.context.origin);
        let published =
            Published { topic: Arc::clone(&topic), options: options & MQPMO_RETAIN, level, replayed, new_ids };
        let policy = self.prepare_publication(&mut message, published)?;
        message.descriptor.context.origin = origin;
        let mut original = self.new_entry(message.into());
        let (recipients, skipped) = self.choose_recipients(&topic, &original, level, None, &trail);
        let retains = retains && !is_stale && !self.is_confined(&topic, A::SUBSCOPE);
        self.require_room_to_publish(&original, recipients.len() + usize::from(retains))?;
        let delivered = self.stage_copies(&topic, level, &mut original, &recipients, policy)?;
        if let Some(shared) = original.message.filter(|_| retains) {
            let mut message = Message::clone(&shared);
            Trail { is_repeat: false, ..trail }.attach(&mut message);
            self.claim_room_to_retain(&topic, &message).inspect_err(|_| self.unstage())?;
            self.memory.charge_message(&message);
            self.retain(Publication {
                topic: Arc::clone(&topic),
                message: message.into(),
                expires: original.label.expires,
            });
            if !self.asks_for(from, &topic) {
                self.hierarchy.relations.entry(from).and_modify(|relation| relation.owed.tidying = true);
                self.hierarchy.is_pending = true;
            }
        }
        self.settle();
        self.note_outcome(&topic, level, delivered, skipped);
        self.touch_topic(&topic);
        Ok(())
    }

    /// A publication that was on its way when the link ended may also come by a new one, so it is not delivered.
    fn turn_away(&mut self, from: Name) {
        let now = self.now.steady;
        if self.hierarchy.dismissed.is_some_and(|(name, at)| name == from && now < at + DISMISSAL_INTERVAL) {
            return;
        }
        self.hierarchy.dismissed = Some((from, now));
        if self.hierarchy.relations.contains_key(&from) {
            return self
                .log_for_hierarchy(format!("publications from {from} are discarded, as they have been here before"));
        }
        self.log_for_hierarchy(format!("publications from {from} are discarded, as it is not the parent or a child"));
        self.dismiss(from);
    }

    /// Sends at once all that there is room for, so that they are as durable as the proxy that called for them.
    pub(super) fn owe_replays(&mut self, to: Name, topics: Vec<Arc<str>>, is_repeat: bool) {
        let Some(relation) = self.hierarchy.relations.get_mut(&to).filter(|_| !topics.is_empty()) else { return };
        let mut owed = mem::take(&mut relation.owed.replays);
        topics.into_iter().for_each(|topic| *owed.entry(topic).or_insert(true) &= is_repeat);
        self.hierarchy.is_pending |= !self.send_replays(to, &mut owed).is_ok_and(|is_done| is_done);
        self.hierarchy.relations.entry(to).and_modify(|relation| relation.owed.replays = owed);
    }

    /// Says whether all have gone. They leave half of the transmission queue to new publications.
    pub(super) fn send_replays(&mut self, to: Name, topics: &mut Replays) -> Result<bool, Failure> {
        while let Some((topic, &is_repeat)) = topics.first_key_value() {
            let queue = self.queues.get(self.route_to(to)?.base)?;
            if 2 * queue.depth() > queue.attributes.integer(A::MAXDEPTH) as usize {
                return Ok(false);
            }
            match self.apart(|engine| engine.replay_to(to, topic, is_repeat)) {
                Err(failure) if ITS_OWN_FAULTS.contains(&failure.reason) => {
                    self.log_for_hierarchy(format!(
                        "{to} goes without the publication retained on '{topic}': {failure}"
                    ));
                }
                outcome => outcome?,
            }
            topics.pop_first();
        }
        Ok(true)
    }

    fn replay_to(&mut self, to: Name, topic: &str, is_repeat: bool) -> Result<(), Failure> {
        let Some(retained) = self.retained.get(topic).filter(|it| !self.now.has_passed(it.publication.expires)) else {
            return Ok(());
        };
        retained.locked.clone().map_or(Ok(()), Err)?;
        let (mut message, expires) = (Message::clone(&retained.publication.message), retained.publication.expires);
        let trail = Trail { is_repeat, ..Trail::take(&mut message) };
        let mut proxies = self.subscriptions.matching(topic).filter(|(_, it)| it.definition.relation() == Some(to));
        let proxy = proxies.find(|(_, it)| self.admits(&it.definition, topic) && self.takes_from(it, topic, &trail));
        let is_due = !trail.names.contains(&to) && self.may_leave(topic, message.published.as_ref());
        let Some(recipient) = proxy.filter(|_| is_due).map(|(id, proxy)| Recipient::new(id, proxy)) else {
            return Ok(());
        };
        drop(proxies);
        message.published.iter_mut().for_each(|published| published.replayed = true);
        let mut entry = self.new_entry(message.into());
        entry.label.expires = expires;
        self.protect_publication(topic, &mut entry, std::slice::from_ref(&recipient))?;
        self.forward(&entry, to, &trail)?;
        // It may have been retained by a commit that is not durable yet.
        if !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        self.count_copy(recipient.id);
        Ok(())
    }

    /// Those under a pattern for which the relation is no longer asked, or with `None` all of them.
    pub(super) fn clear_retained_from(&mut self, relation: Name, within: Option<&Interest>) {
        let candidates = match within.map(Interest::pattern) {
            Some(pattern) => pattern.map(|pattern| self.retained_matching(&pattern)).unwrap_or_default(),
            None => self.retained.values().map(|retained| retained.publication.clone()).collect(),
        };
        for Publication { topic, message, .. } in candidates {
            if Trail::of(&message).sender() == Some(relation) && !(within.is_some() && self.asks_for(relation, &topic))
            {
                self.clear_retained(&topic);
            }
        }
    }
}

/// One queue manager's publications come in order, unless one of a higher priority overtakes another.
/// Between two, the later put wins, so that all keep the same one.
fn supersedes(new: &Message, trail: &Trail, held: &Publication, here: Name) -> bool {
    let put = |message: &Message, trail: &Trail| {
        let origin = message.descriptor.context.origin;
        (origin.date, origin.time, trail.names.first().copied().unwrap_or(here))
    };
    let (theirs, ours) = (put(new, trail), put(&held.message, &Trail::of(&held.message)));
    if theirs.2 != ours.2 {
        return theirs > ours;
    }
    let (new, held) = (&new.descriptor, &held.message.descriptor);
    let (theirs, ours) = ((theirs, new.message_id), (ours, held.message_id));
    if new.priority < held.priority { theirs > ours } else { theirs != ours }
}
