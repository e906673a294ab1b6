//! Counting the patterns that this queue manager asks its neighbours for.

use crate::state::State;
use crate::state::hierarchy::demand::{Demand, Interest};
use crate::state::subscription::{ORDINARY_LEVEL, Subscription, SubscriptionId, Subscriptions};
use crate::state::topic::objects::Topics;
use openmqi_abi::{MQSCOPE_AS_PARENT, MQSCOPE_QMGR, MQTA_PROXY_SUB_FIRSTUSE, MQTA_PROXY_SUB_FORCE};
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::Name;
use openmqi_protocol::SubscribeOptions as S;

/// In place of a neighbour's name, this stands for the queue manager's own subscriptions and topic objects.
const LOCAL: Name = Name::BLANK;

/// Updates the demand for a subscription that has been added or removed.
pub fn note_subscription(state: &mut State, id: SubscriptionId, subscription: &Subscription, is_added: bool) {
    if let Some(neighbour) = subscription.definition.neighbour() {
        let key = (neighbour, Interest::of(subscription));
        _ = if is_added { state.hierarchy.proxies.insert(key, id) } else { state.hierarchy.proxies.remove(&key) };
    }
    if !is_added && state.hierarchy.has_been_used() {
        state.hierarchy.review(Interest::of(subscription));
    }
    if !state.hierarchy.is_joined() || !takes_remote_publications(&state.topics, subscription) {
        return;
    }
    let (interest, hierarchy) = (Interest::of(subscription), &mut state.hierarchy);
    let before: Vec<_> = hierarchy.neighbours.keys().map(|&name| hierarchy.demand.asks(name, &interest)).collect();
    hierarchy.demand.count(&interest, subscription.definition.neighbour().unwrap_or(LOCAL), is_added);
    for ((&name, neighbour), was_asked) in hierarchy.neighbours.iter_mut().zip(before) {
        // A change that undoes one which has not been sent yet cancels it, and nothing is sent.
        if hierarchy.demand.asks(name, &interest) != was_asked && !neighbour.owed.changes.remove(&interest) {
            neighbour.owed.changes.insert(interest.clone());
            hierarchy.is_pending = true;
        }
    }
}

/// Updates the demand for a topic object that has changed from `old` to `new`.
pub fn note_topic(state: &mut State, old: Option<&Attributes>, new: Option<&Attributes>) {
    let scope_and_proxysub = |topic: Option<&Attributes>| {
        topic.map_or((MQSCOPE_AS_PARENT, MQTA_PROXY_SUB_FIRSTUSE), |it| {
            (it.integer(A::SUBSCOPE), it.integer(A::PROXYSUB))
        })
    };
    if scope_and_proxysub(old) != scope_and_proxysub(new) {
        recount_demand(state);
    }
}

pub fn recount_demand(state: &mut State) {
    let mut demand = Demand::default();
    if state.hierarchy.is_joined() {
        for (_, subscription) in
            state.subscriptions.iter().filter(|(_, it)| takes_remote_publications(&state.topics, it))
        {
            demand.count(&Interest::of(subscription), subscription.definition.neighbour().unwrap_or(LOCAL), true);
        }
        // An object with an empty string may not be part of the tree.
        let placed = state.topics.iter().filter_map(|topic| state.topics.at(topic.string()));
        for topic in placed.filter(|it| is_forced(&state.topics, &it.attributes)) {
            let topic = if topic.string().is_empty() { "#".into() } else { format!("{}/#", topic.string()).into() };
            demand.count(&Interest { topic, by_character: false }, LOCAL, true);
        }
    }
    if demand != state.hierarchy.demand {
        state.hierarchy.neighbours.values_mut().for_each(|neighbour| neighbour.owed.everything = true);
        (state.hierarchy.demand, state.hierarchy.is_pending) = (demand, true);
    }
}

/// Whether the neighbour is asked for publications on this topic.
pub fn asks_for(topics: &Topics, subscriptions: &Subscriptions, neighbour: Name, topic: &str) -> bool {
    let is_for_others =
        |it: &Subscription| it.definition.neighbour() != Some(neighbour) && takes_remote_publications(topics, it);
    subscriptions.matching(topic).any(|(_, subscription)| is_for_others(subscription))
        || topics.ancestors_of(topic).objects().any(|object| is_forced(topics, &object.attributes))
}

/// Whether anyone here, or behind a neighbour, wants other members' publications on this topic.
pub fn is_wanted(topics: &Topics, subscriptions: &Subscriptions, topic: &str) -> bool {
    asks_for(topics, subscriptions, LOCAL, topic)
}

/// Whether the subscription takes other members' publications. They arrive at level 1, so no interceptor does.
pub fn takes_remote_publications(topics: &Topics, Subscription { definition, pattern, .. }: &Subscription) -> bool {
    definition.settings.level <= ORDINARY_LEVEL
        && !definition.options.contains(S::SCOPE_QMGR)
        && !has_local_scope(topics, &pattern.fixed_part(), A::SUBSCOPE)
}

fn is_forced(topics: &Topics, topic: &Attributes) -> bool {
    topic.integer(A::PROXYSUB) == MQTA_PROXY_SUB_FORCE && !has_local_scope(topics, topic.text(A::TOPICSTR), A::SUBSCOPE)
}

/// Whether the topic's PUBSCOPE, or its SUBSCOPE, is QMGR.
pub fn has_local_scope(topics: &Topics, topic: &str, scope: A) -> bool {
    topics.ancestors_of(topic).integer(scope) == MQSCOPE_QMGR
}
