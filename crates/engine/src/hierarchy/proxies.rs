//! Proxy subscriptions: one for each pattern that a relation wants. They are durable, whoever wants the pattern.

use std::ops::Bound;
use std::sync::Arc;

use super::demand::Interest;
use super::wire::{PUBLICATIONS, Trail, malformed};
use crate::authority::Owner;
use crate::memory::weight_of_subscription;
use crate::resolve::Address;
use crate::retained::Publication;
use crate::subscription::{Definition, Subscription, SubscriptionId};
use crate::{Actor, Engine};
use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{MAX_STRING_LENGTH, SubscribeOptions as S, SubscriptionSettings};

impl Engine {
    pub(super) fn change_proxies(
        &mut self,
        relation: Name,
        changes: Vec<(Interest, bool)>,
        actor: Actor,
    ) -> Result<(), Failure> {
        let (user, owner) = (actor.user.clone(), self.owner_from(actor));
        for (interest, is_wanted) in changes {
            match self.hierarchy.proxies.get(&(relation, interest.clone())).copied() {
                existing if is_wanted => self.hold_proxy(relation, &interest, existing, &user, &owner)?,
                existing => existing.into_iter().for_each(|id| self.remove_subscription(id)),
            }
        }
        Ok(())
    }

    pub(super) fn replace_proxies(
        &mut self,
        relation: Name,
        after: Option<Interest>,
        all: Vec<Interest>,
        is_last: bool,
        actor: Actor,
    ) -> Result<(), Failure> {
        let held = self.proxies_of(relation, after).map(|(interest, _)| interest);
        let covered = held.take_while(|&held| is_last || Some(held) <= all.last());
        let stale: Vec<_> = covered.filter(|held| all.binary_search(held).is_err()).cloned().collect();
        let kept =
            all.iter().filter_map(|it| self.subscriptions.get(*self.hierarchy.proxies.get(&(relation, it.clone()))?));
        let repeats = kept.flat_map(|proxy| self.retained_for(relation, proxy)).collect();
        let changes = all.into_iter().map(|it| (it, true)).chain(stale.into_iter().map(|it| (it, false)));
        self.change_proxies(relation, changes.collect(), actor)?;
        self.hierarchy.note_miss();
        self.owe_replays(relation, repeats);
        self.hierarchy.relations.entry(relation).and_modify(|relation| relation.is_new &= !is_last);
        Ok(())
    }

    pub(super) fn remove_proxies_of(&mut self, relation: Name) {
        let all: Vec<_> = self.proxies_of(relation, None).map(|(_, id)| id).collect();
        all.into_iter().for_each(|id| self.remove_subscription(id));
    }

    fn proxies_of(&self, relation: Name, after: Option<Interest>) -> impl Iterator<Item = (&Interest, SubscriptionId)> {
        let start =
            after.map_or(Bound::Included((relation, Interest::default())), |it| Bound::Excluded((relation, it)));
        let onward = self.hierarchy.proxies.range((start, Bound::Unbounded));
        onward.take_while(move |((its, _), _)| *its == relation).map(|((_, interest), &id)| (interest, id))
    }

    /// It receives with the authority of the channel that last asked for it.
    fn hold_proxy(
        &mut self,
        relation: Name,
        interest: &Interest,
        existing: Option<SubscriptionId>,
        user: &str,
        owner: &Option<Owner>,
    ) -> Result<(), Failure> {
        let mut definition = match existing.and_then(|id| self.subscriptions.get(id)) {
            Some(old) if old.definition.owner == *owner => return Ok(()),
            Some(old) => old.definition.clone(),
            None => self.new_proxy(relation, interest)?,
        };
        (definition.owner, definition.settings.identity.user) = (owner.clone(), openmqi_model::Padded::new(user));
        self.shares.payer_for(owner.as_ref()).require("a proxy subscription", weight_of_subscription(&definition))?;
        self.claim_room_for_relation(&definition)?;
        let proxy = Subscription::new(definition)?;
        // What another of its proxies covers, the relation has had already, and holds for its new subscribers.
        let has_had = |topic: &str| {
            let mut others = self.subscriptions.matching(topic).map(|(_, other)| &other.definition);
            others.any(|other| other.relation() == Some(relation) && self.admits(other, topic))
        };
        let topics = self.retained_for(relation, &proxy).filter(|topic| !has_had(topic)).collect();
        self.recall_topic_lanes();
        let id = existing.unwrap_or_else(|| SubscriptionId(self.next_serial()));
        self.save_subscription(id, proxy);
        self.hierarchy.note_miss();
        self.owe_replays(relation, topics);
        Ok(())
    }

    pub(super) fn retained_for_proxies_of(&self, relation: Name) -> Vec<Arc<str>> {
        let proxies = self.proxies_of(relation, None).filter_map(|(_, id)| self.subscriptions.get(id));
        proxies.flat_map(|proxy| self.retained_for(relation, proxy)).collect()
    }

    fn retained_for(&self, relation: Name, proxy: &Subscription) -> impl Iterator<Item = Arc<str>> {
        let is_due = move |it: &Publication| {
            self.admits(&proxy.definition, &it.topic) && Trail::of(&it.message).names.first() != Some(&relation)
        };
        self.retained_matching(&proxy.pattern).into_iter().filter(is_due).map(|publication| publication.topic)
    }

    fn new_proxy(&mut self, relation: Name, interest: &Interest) -> Result<Definition, Failure> {
        // PROXYSUB(FORCE) adds a level to a topic object's string.
        if !(1..=MAX_STRING_LENGTH + 2).contains(&interest.topic.len()) {
            return Err(malformed());
        }
        let (id, name) = loop {
            let id = self.new_id();
            let name = format!("SYSTEM.PROXY.{relation}.{}", hex::encode_upper(&id.0[16..]));
            if self.subscriptions.named(&name).is_none() {
                break (id, name);
            }
        };
        Ok(Definition {
            id,
            name,
            topic: interest.topic.to_string(),
            topic_object: Name::BLANK,
            blocked: self.blockers_of(&interest.pattern()?),
            options: S::DURABLE
                | S::FIXED_USERID
                | if interest.by_character { S::WILDCARD_CHAR } else { S::WILDCARD_TOPIC },
            destination: Address { queue: PUBLICATIONS, queue_manager: relation },
            properties: MQPSPROP_MSGPROP,
            message_ids: openmqi_admin::IDS_AS_PARENT,
            administrative: false,
            created: self.now.wall,
            altered: self.now.wall,
            settings: SubscriptionSettings::default(),
            expires: None,
            owner: None,
            is_proxy: true,
        })
    }

    pub(super) fn admits(&self, proxy: &Definition, topic: &str) -> bool {
        proxy.blocker_of(topic).is_none() && self.may_receive(proxy, topic)
    }
}
