//! Which publications cross a link, and what becomes of them beyond it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::received::{self, Before};
use super::retained::Version;
use super::wire::{Audience, PUBLICATIONS, Trail, malformed, topic_of};
use crate::copies::Recipient;
use crate::publish::ORDINARY_LEVEL;
use crate::retained::Publication;
use crate::routing::{Route, Verdict};
use crate::shelf::Entry;
use crate::subscription::Subscription;
use crate::{Actor, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute as A;
use openmqi_model::{Message, Name, Published};
use openmqi_protocol::SubscribeOptions as S;

/// A stranger that sends publications is told so no more often than this.
const DISMISSAL_INTERVAL: Duration = Duration::from_secs(60);

impl Engine {
    /// Applies the scopes, and leaves one proxy for each relation that the publication has not been through.
    pub(crate) fn keep_within_reach(&self, routes: &mut [Route], topic: &str, original: &Entry, trail: &Trail) {
        let published = original.message.as_ref().and_then(|message| message.published.as_ref());
        // A child that moves has two parents for a while, and must not carry publications from one to the other.
        let leads_back = |relation: Name| {
            trail.names.contains(&relation)
                || trail.audience == Audience::AllBut(relation)
                || trail.is_downward && self.hierarchy.is_above(relation)
        };
        let has_left = |name| self.hierarchy.formers.get(&name).is_some_and(|it| !it.takes(trail.names.first()));
        let mut served = BTreeSet::new();
        for route in routes.iter_mut().filter(|route| route.receives()) {
            let definition = &route.subscription.definition;
            let takes_replays = !definition.options.contains(S::NEW_PUBLICATIONS_ONLY);
            route.verdict = match (definition.relation(), trail.audience) {
                (relation, Audience::Only(one)) if relation != Some(one) => Verdict::Repeated,
                (Some(relation), _) if leads_back(relation) => Verdict::CameFromThere,
                (Some(relation), _) if has_left(relation) => Verdict::Parted,
                _ if !self.takes_from(route.subscription, topic, trail) => Verdict::SubscriptionScope,
                (Some(_), _) if !self.may_leave(topic, published) => Verdict::PublicationScope,
                (Some(relation), _) if !served.insert(relation) => Verdict::ForwardedOnce,
                (None, Audience::OfReplay { .. }) if !takes_replays => Verdict::NotNew,
                (None, Audience::OfReplay { first }) if route.id.0 < first => Verdict::Repeated,
                (None, Audience::AfterReplay { first }) if takes_replays && route.id.0 >= first => Verdict::Repeated,
                _ => Verdict::Receives,
            };
        }
    }

    /// Whether SUBSCOPE lets a subscription have a publication that came this way.
    pub(crate) fn takes_from(&self, subscription: &Subscription, topic: &str, trail: &Trail) -> bool {
        !trail.is_from_afar() || self.draws_from_afar(subscription) && !self.is_confined(topic, A::SUBSCOPE)
    }

    pub(super) fn may_leave(&self, topic: &str, published: Option<&Published>) -> bool {
        published.is_some_and(|published| published.options & MQPMO_SCOPE_QMGR == 0)
            && !self.is_confined(topic, A::PUBSCOPE)
    }

    /// Gives a publication that is put here its time, if it leaves or is retained. Every copy has the same one.
    #[inline]
    pub(crate) fn time_publication(
        &mut self,
        topic: &str,
        mut trail: Trail,
        recipients: &mut Vec<Recipient>,
        retains: bool,
    ) -> Result<Trail, Failure> {
        if let (Audience::Only(relation), true) = (trail.audience, recipients.is_empty()) {
            let cause = format!("{relation} has no proxy subscription here that takes '{topic}'");
            return Err(Reason::NO_SUBS_MATCHED.because(cause));
        }
        let leaves = || recipients.iter().any(|recipient| recipient.destination.queue == PUBLICATIONS);
        if self.hierarchy.has_been_used() && (retains || leaves()) {
            trail.time = Some(if retains { self.time_to_retain(topic) } else { self.time_after(0) });
            *recipients = mem::take(recipients).into_iter().map(|recipient| recipient.after(&trail)).collect();
        }
        Ok(trail)
    }

    /// Stages a proxy's copy, which is the publication as it was put.
    pub(crate) fn forward(&mut self, original: &Entry, to: Name, trail: &Trail) -> Result<(), Failure> {
        let published = original.message.as_ref().and_then(|message| message.published.as_ref());
        if let Some(published) = published.filter(|it| it.options & MQPMO_RETAIN == 0) {
            self.replay_ahead(to, &published.topic);
        }
        self.stage_for_relation(original, to, trail).inspect_err(|_| self.hierarchy.note_miss())
    }

    pub(super) fn stage_for_relation(&mut self, original: &Entry, to: Name, trail: &Trail) -> Result<(), Failure> {
        let mut message = Message::clone(original.message.as_ref().expect("a new entry has its message"));
        message.descriptor.expiry = self.now.tenths_until(original.label.expires);
        message.published.iter_mut().for_each(|published| published.options &= MQPMO_RETAIN);
        trail.through(self.config.name, !self.hierarchy.is_above(to)).attach(&mut message);
        self.route_to(to)?;
        self.memory.require_for("the copy", &message, 0)?;
        self.stage_for(to, PUBLICATIONS, message)
    }

    /// One that was sent before its link ended is delivered like any other. On failure nothing is staged.
    pub(super) fn receive_publication(
        &mut self,
        from: Name,
        mut trail: Trail,
        message: Message,
        actor: &Actor,
    ) -> Result<(), Failure> {
        let topic = self.topic_to_publish(Name::BLANK, &topic_of(&message))?;
        self.authorize_forwarded(actor, &topic)?;
        let is_for_replays = message.published.as_ref().is_some_and(|published| published.replayed);
        let (route, time) = (received::Route { names: trail.names.clone(), is_for_replays }, trail.time);
        let is_downward = trail.is_downward;
        if let Some(audience) = self.audience_of(&topic, &route, &trail, &message)? {
            trail.audience = audience;
            self.publish_from_afar(&topic, from, trail, message)?;
            if let Some(time) = time {
                self.note_received(route, time, if let Audience::OfReplay { first } = audience { first } else { 0 });
            }
        }
        let is_told = |(name, at): (Name, Duration)| name == from && self.now.steady < at + DISMISSAL_INTERVAL;
        if !self.hierarchy.relations.contains_key(&from) && !self.hierarchy.dismissed.is_some_and(is_told) {
            self.hierarchy.dismissed = Some((from, self.now.steady));
            self.dismiss(from, is_downward);
            self.hierarchy.is_pending = true;
        }
        Ok(())
    }

    /// Who is still to get a publication that has come by this route, if anyone is.
    fn audience_of(
        &mut self,
        topic: &str,
        route: &received::Route,
        trail: &Trail,
        message: &Message,
    ) -> Result<Option<Audience>, Failure> {
        if route.names.contains(&self.config.name) {
            return Ok(None);
        }
        if route.is_for_replays {
            let version = Version::by(trail, message, self.config.name);
            let is_new = self.version_to_beat(topic) < Some(version);
            return Ok(
                is_new.then(|| Audience::OfReplay { first: self.hierarchy.history.first_without(topic, version) })
            );
        }
        match trail.time.map_or(Before::Never, |time| self.hierarchy.received.came_before(route, time)) {
            Before::Never => Ok(Some(Audience::All)),
            Before::AsReplay(Reverse(first)) => Ok(Some(Audience::AfterReplay { first })),
            Before::Certainly => Ok(None),
            Before::Perhaps => Err(Reason::LOOPING_PUBLICATION.because(format!(
                "another route has brought so many later publications from {} that this one may have come by it too",
                route.names[0]
            ))),
        }
    }

    /// On failure nothing is staged.
    fn publish_from_afar(
        &mut self,
        topic: &Arc<str>,
        from: Name,
        trail: Trail,
        mut message: Message,
    ) -> Result<(), Failure> {
        let Published { options, replayed, new_ids, .. } = message.published.take().ok_or_else(malformed)?;
        let (level, origin, options) = (ORDINARY_LEVEL, message.descriptor.context.origin, options & MQPMO_RETAIN);
        let retains = options != 0
            && !self.is_confined(topic, A::SUBSCOPE)
            && self.version_to_beat(topic) <= Some(Version::by(&trail, &message, self.config.name));
        let published = Published { topic: Arc::clone(topic), options, level, replayed, new_ids };
        let policy = self.prepare_publication(&mut message, published)?;
        message.descriptor.context.origin = origin;
        let mut original = self.new_entry(message.into());
        let (recipients, skipped) = self.choose_recipients(topic, &original, level, None, &trail);
        self.require_room_to_publish(&original, recipients.len() + usize::from(retains))?;
        let delivered = self.stage_copies(topic, level, &mut original, &recipients, policy)?;
        if let Some(message) = original.message.filter(|_| retains).map(|shared| trail.attached_to(shared)) {
            self.claim_room_to_retain(topic, &message).inspect_err(|_| self.unstage())?;
            self.memory.charge_message(&message);
            self.retain(Publication { topic: Arc::clone(topic), message, expires: original.label.expires });
            // A relation's copy may have been refused, and one from a former parent is not sent on to the new one.
            let is_from_former_parent = trail.is_downward && self.hierarchy.ancestors().first() != Some(&from);
            if delivered.len() < recipients.len() || is_from_former_parent {
                self.owe_replay_to_all(topic);
            }
            self.review_copy(from, topic);
        }
        if replayed && !delivered.is_empty() {
            self.hierarchy.last_replay = self.next_serial();
        }
        self.settle();
        self.note_outcome(topic, level, delivered, skipped);
        self.touch_topic(topic);
        Ok(())
    }
}
