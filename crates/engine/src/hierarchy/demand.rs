//! What this queue manager wants of its relations: each pattern, and for whom.

use std::collections::BTreeMap;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::Engine;
use crate::publish::ORDINARY_LEVEL;
use crate::subscription::{Subscription, SubscriptionId};
use crate::topic::{Pattern, Scheme};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::Name;
use openmqi_protocol::SubscribeOptions as S;

/// Stands for this queue manager's own subscriptions and topic objects, among the relations.
const HERE: Name = Name::BLANK;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(super) struct Interest {
    pub topic: Arc<str>,
    pub by_character: bool,
}

impl Interest {
    fn of(Subscription { definition, .. }: &Subscription) -> Self {
        Self { topic: definition.topic.as_str().into(), by_character: definition.scheme() == Scheme::Character }
    }

    pub fn everything() -> Self {
        Self { topic: "#".into(), by_character: false }
    }

    pub fn pattern(&self) -> Result<Pattern, Failure> {
        Pattern::parse(&self.topic, if self.by_character { Scheme::Character } else { Scheme::Topic })
    }
}

/// How many want each pattern, here and behind each relation. Their subscriptions' charges pay for it.
#[derive(Default, PartialEq)]
pub(super) struct Demand(BTreeMap<Interest, BTreeMap<Name, u32>>);

impl Demand {
    /// Nobody is asked for what only it wants.
    pub fn asks(&self, relation: Name, interest: &Interest) -> bool {
        self.0.get(interest).is_some_and(|wanting| wanting.keys().any(|&who| who != relation))
    }

    /// In order.
    pub fn asked_of(&self, relation: Name) -> impl Iterator<Item = &Interest> {
        self.0.keys().filter(move |interest| self.asks(relation, interest))
    }

    fn count(&mut self, interest: &Interest, who: Name, is_added: bool) {
        let wanting = self.0.entry(interest.clone()).or_default();
        let count = wanting.entry(who).or_default();
        *count = if is_added { *count + 1 } else { count.saturating_sub(1) };
        if *count == 0 {
            wanting.remove(&who);
        }
        if wanting.is_empty() {
            self.0.remove(interest);
        }
    }
}

impl Engine {
    /// A subscription has come into force, or gone.
    pub(crate) fn note_subscription(&mut self, id: SubscriptionId, subscription: &Subscription, is_added: bool) {
        if let Some(relation) = subscription.definition.relation() {
            let key = (relation, Interest::of(subscription));
            _ = if is_added { self.hierarchy.proxies.insert(key, id) } else { self.hierarchy.proxies.remove(&key) };
        }
        if !is_added && self.hierarchy.has_been_used() {
            self.hierarchy.review(Interest::of(subscription));
        }
        if !self.hierarchy.is_joined() || !self.draws_from_afar(subscription) {
            return;
        }
        let (interest, hierarchy) = (Interest::of(subscription), &mut self.hierarchy);
        let before: Vec<_> = hierarchy.relations.keys().map(|&name| hierarchy.demand.asks(name, &interest)).collect();
        hierarchy.demand.count(&interest, subscription.definition.relation().unwrap_or(HERE), is_added);
        for ((&name, relation), was_asked) in hierarchy.relations.iter_mut().zip(before) {
            // A change that undoes one not yet sent leaves nothing to say.
            if hierarchy.demand.asks(name, &interest) != was_asked && !relation.owed.changes.remove(&interest) {
                relation.owed.changes.insert(interest.clone());
                hierarchy.is_pending = true;
            }
        }
    }

    /// A topic object has changed, from one of these to the other.
    pub(crate) fn note_topic(&mut self, old: Option<&Attributes>, new: Option<&Attributes>) {
        let bearing = |topic: Option<&Attributes>| {
            topic.map_or((MQSCOPE_AS_PARENT, MQTA_PROXY_SUB_FIRSTUSE), |it| {
                (it.integer(A::SUBSCOPE), it.integer(A::PROXYSUB))
            })
        };
        if bearing(old) != bearing(new) {
            self.recount_demand();
        }
    }

    pub(super) fn recount_demand(&mut self) {
        let mut demand = Demand::default();
        if self.hierarchy.is_joined() {
            for (_, subscription) in self.subscriptions.iter().filter(|(_, it)| self.draws_from_afar(it)) {
                demand.count(&Interest::of(subscription), subscription.definition.relation().unwrap_or(HERE), true);
            }
            // An object with an empty string may stand nowhere in the tree.
            let placed = self.topics.iter().filter_map(|topic| self.topics.at(topic.string()));
            for topic in placed.filter(|it| self.is_forced(&it.attributes)) {
                let topic = if topic.string().is_empty() { "#".into() } else { format!("{}/#", topic.string()).into() };
                demand.count(&Interest { topic, by_character: false }, HERE, true);
            }
        }
        if demand != self.hierarchy.demand {
            self.hierarchy.relations.values_mut().for_each(|relation| relation.owed.everything = true);
            (self.hierarchy.demand, self.hierarchy.is_pending) = (demand, true);
        }
    }

    /// Whether the relation is asked for publications on this topic.
    pub(super) fn asks_for(&self, relation: Name, topic: &str) -> bool {
        let is_for_others = |it: &Subscription| it.definition.relation() != Some(relation) && self.draws_from_afar(it);
        self.subscriptions.matching(topic).any(|(_, subscription)| is_for_others(subscription))
            || self.topics.lineage(topic).objects().any(|object| self.is_forced(&object.attributes))
    }

    /// Whether anyone here, or behind a relation, wants publications from afar on this topic.
    pub(super) fn is_wanted(&self, topic: &str) -> bool {
        self.asks_for(HERE, topic)
    }

    /// Publications come from afar at the ordinary level, which no interceptor is offered.
    pub(super) fn draws_from_afar(&self, Subscription { definition, pattern, .. }: &Subscription) -> bool {
        definition.settings.level <= ORDINARY_LEVEL
            && !definition.options.contains(S::SCOPE_QMGR)
            && !self.is_confined(&pattern.fixed_part(), A::SUBSCOPE)
    }

    fn is_forced(&self, topic: &Attributes) -> bool {
        topic.integer(A::PROXYSUB) == MQTA_PROXY_SUB_FORCE && !self.is_confined(topic.text(A::TOPICSTR), A::SUBSCOPE)
    }

    /// Whether the topic's PUBSCOPE, or its SUBSCOPE, is QMGR.
    pub(super) fn is_confined(&self, topic: &str, scope: A) -> bool {
        self.topics.lineage(topic).integer(scope) == MQSCOPE_QMGR
    }
}
