//! Keeping count of the patterns that this queue manager wants of its relations.

use crate::state::State;
use crate::state::hierarchy::demand::{Demand, Interest};
use crate::state::subscription::{ORDINARY_LEVEL, Subscription, SubscriptionId, Subscriptions};
use crate::state::topic::objects::Topics;
use openmqi_abi::{MQSCOPE_AS_PARENT, MQSCOPE_QMGR, MQTA_PROXY_SUB_FIRSTUSE, MQTA_PROXY_SUB_FORCE};
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::Name;
use openmqi_protocol::SubscribeOptions as S;

/// Stands for this queue manager's own subscriptions and topic objects, among the relations.
const HERE: Name = Name::BLANK;

/// A subscription has come into force, or gone.
pub fn note_subscription(state: &mut State, id: SubscriptionId, subscription: &Subscription, is_added: bool) {
    if let Some(relation) = subscription.definition.relation() {
        let key = (relation, Interest::of(subscription));
        _ = if is_added { state.hierarchy.proxies.insert(key, id) } else { state.hierarchy.proxies.remove(&key) };
    }
    if !is_added && state.hierarchy.has_been_used() {
        state.hierarchy.review(Interest::of(subscription));
    }
    if !state.hierarchy.is_joined() || !draws_from_afar(&state.topics, subscription) {
        return;
    }
    let (interest, hierarchy) = (Interest::of(subscription), &mut state.hierarchy);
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
pub fn note_topic(state: &mut State, old: Option<&Attributes>, new: Option<&Attributes>) {
    let bearing = |topic: Option<&Attributes>| {
        topic.map_or((MQSCOPE_AS_PARENT, MQTA_PROXY_SUB_FIRSTUSE), |it| {
            (it.integer(A::SUBSCOPE), it.integer(A::PROXYSUB))
        })
    };
    if bearing(old) != bearing(new) {
        recount_demand(state);
    }
}

pub fn recount_demand(state: &mut State) {
    let mut demand = Demand::default();
    if state.hierarchy.is_joined() {
        for (_, subscription) in state.subscriptions.iter().filter(|(_, it)| draws_from_afar(&state.topics, it)) {
            demand.count(&Interest::of(subscription), subscription.definition.relation().unwrap_or(HERE), true);
        }
        // An object with an empty string may stand nowhere in the tree.
        let placed = state.topics.iter().filter_map(|topic| state.topics.at(topic.string()));
        for topic in placed.filter(|it| is_forced(&state.topics, &it.attributes)) {
            let topic = if topic.string().is_empty() { "#".into() } else { format!("{}/#", topic.string()).into() };
            demand.count(&Interest { topic, by_character: false }, HERE, true);
        }
    }
    if demand != state.hierarchy.demand {
        state.hierarchy.relations.values_mut().for_each(|relation| relation.owed.everything = true);
        (state.hierarchy.demand, state.hierarchy.is_pending) = (demand, true);
    }
}

/// Whether the relation is asked for publications on this topic.
pub fn asks_for(topics: &Topics, subscriptions: &Subscriptions, relation: Name, topic: &str) -> bool {
    let is_for_others = |it: &Subscription| it.definition.relation() != Some(relation) && draws_from_afar(topics, it);
    subscriptions.matching(topic).any(|(_, subscription)| is_for_others(subscription))
        || topics.lineage(topic).objects().any(|object| is_forced(topics, &object.attributes))
}

/// Whether anyone here, or behind a relation, wants publications from afar on this topic.
pub fn is_wanted(topics: &Topics, subscriptions: &Subscriptions, topic: &str) -> bool {
    asks_for(topics, subscriptions, HERE, topic)
}

/// Publications come from afar at the ordinary level, which no interceptor is offered.
pub fn draws_from_afar(topics: &Topics, Subscription { definition, pattern, .. }: &Subscription) -> bool {
    definition.settings.level <= ORDINARY_LEVEL
        && !definition.options.contains(S::SCOPE_QMGR)
        && !is_confined(topics, &pattern.fixed_part(), A::SUBSCOPE)
}

fn is_forced(topics: &Topics, topic: &Attributes) -> bool {
    topic.integer(A::PROXYSUB) == MQTA_PROXY_SUB_FORCE && !is_confined(topics, topic.text(A::TOPICSTR), A::SUBSCOPE)
}

/// Whether the topic's PUBSCOPE, or its SUBSCOPE, is QMGR.
pub fn is_confined(topics: &Topics, topic: &str, scope: A) -> bool {
    topics.lineage(topic).integer(scope) == MQSCOPE_QMGR
}
