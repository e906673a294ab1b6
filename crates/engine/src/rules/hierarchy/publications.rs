//! Which publications cross a link.

use std::collections::BTreeSet;
use std::mem;

use super::clock::time_after;
use super::demand::{draws_from_afar, is_confined};
use super::replays::replay_ahead;
use super::retained::time_to_retain;
use super::{route_to, stage_for};
use crate::rules::authority::subscribe::may_receive;
use crate::rules::pubsub::routing::Route;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::hierarchy::wire::{Audience, PUBLICATIONS, Trail};
use crate::state::recipient::Recipient;
use crate::state::subscription::{Definition, Subscription};
use crate::state::subscription_history::Verdict;
use crate::state::topic::objects::Topics;
use crate::step::Step;
use openmqi_abi::{Failure, MQPMO_RETAIN, MQPMO_SCOPE_QMGR, Reason};
use openmqi_admin::Attribute as A;
use openmqi_model::{Message, Name, Published};
use openmqi_protocol::SubscribeOptions as S;

/// Applies the scopes, and leaves one proxy for each relation that the publication has not been through.
pub fn keep_within_reach(state: &State, routes: &mut [Route], topic: &str, original: &Entry, trail: &Trail) {
    let published = original.message.as_ref().and_then(|message| message.published.as_ref());
    // A child that moves has two parents for a while, and must not carry publications from one to the other.
    let leads_back = |relation: Name| {
        trail.names.contains(&relation)
            || trail.audience == Audience::AllBut(relation)
            || trail.is_downward && state.hierarchy.is_above(relation)
    };
    let has_left = |name| state.hierarchy.formers.get(&name).is_some_and(|it| !it.takes(trail.names.first()));
    let mut served = BTreeSet::new();
    for route in routes.iter_mut().filter(|route| route.receives()) {
        let definition = &route.subscription.definition;
        let takes_replays = !definition.options.contains(S::NEW_PUBLICATIONS_ONLY);
        route.verdict = match (definition.relation(), trail.audience) {
            (relation, Audience::Only(one)) if relation != Some(one) => Verdict::Repeated,
            (Some(relation), _) if leads_back(relation) => Verdict::CameFromThere,
            (Some(relation), _) if has_left(relation) => Verdict::Parted,
            _ if !takes_from(&state.topics, route.subscription, topic, trail) => Verdict::SubscriptionScope,
            (Some(_), _) if !may_leave(&state.topics, topic, published) => Verdict::PublicationScope,
            (Some(relation), _) if !served.insert(relation) => Verdict::ForwardedOnce,
            (None, Audience::OfReplay { .. }) if !takes_replays => Verdict::NotNew,
            (None, Audience::OfReplay { first }) if route.id.0 < first => Verdict::Repeated,
            (None, Audience::AfterReplay { first }) if takes_replays && route.id.0 >= first => Verdict::Repeated,
            _ => Verdict::Receives,
        };
    }
}

/// Whether SUBSCOPE lets a subscription have a publication that came this way.
pub fn takes_from(topics: &Topics, subscription: &Subscription, topic: &str, trail: &Trail) -> bool {
    !trail.is_from_afar() || draws_from_afar(topics, subscription) && !is_confined(topics, topic, A::SUBSCOPE)
}

pub fn may_leave(topics: &Topics, topic: &str, published: Option<&Published>) -> bool {
    published.is_some_and(|published| published.options & MQPMO_SCOPE_QMGR == 0)
        && !is_confined(topics, topic, A::PUBSCOPE)
}

/// Gives a publication that is put here its time, if it leaves or is retained. Every copy has the same one.
#[inline]
pub fn time_publication(
    step: &mut Step,
    state: &mut State,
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
    if state.hierarchy.has_been_used() && (retains || leaves()) {
        trail.time = Some(if retains {
            time_to_retain(step, state, topic)
        } else {
            time_after(step, &mut state.ids, &mut state.hierarchy, 0)
        });
        *recipients = mem::take(recipients).into_iter().map(|recipient| recipient.after(&trail)).collect();
    }
    Ok(trail)
}

/// Stages a proxy's copy, which is the publication as it was put.
pub fn forward_to_relation(
    step: &mut Step,
    state: &mut State,
    original: &Entry,
    to: Name,
    trail: &Trail,
) -> Result<(), Failure> {
    let published = original.message.as_ref().and_then(|message| message.published.as_ref());
    if let Some(published) = published.filter(|it| it.options & MQPMO_RETAIN == 0) {
        replay_ahead(step, state, to, &published.topic);
    }
    stage_for_relation(step, state, original, to, trail).inspect_err(|_| state.hierarchy.note_miss())
}

pub fn stage_for_relation(
    step: &mut Step,
    state: &mut State,
    original: &Entry,
    to: Name,
    trail: &Trail,
) -> Result<(), Failure> {
    let mut message = Message::clone(original.message.as_ref().expect("a new entry has its message"));
    message.descriptor.expiry = step.now.tenths_until(original.label.expires);
    message.published.iter_mut().for_each(|published| published.options &= MQPMO_RETAIN);
    trail.through(state.qmgr.name, !state.hierarchy.is_above(to)).attach(&mut message);
    route_to(state, to)?;
    state.memory.require_for("the copy", &message, 0)?;
    stage_for(step, state, to, PUBLICATIONS, message)
}

pub fn proxy_covers(state: &State, proxy: &Definition, topic: &str) -> bool {
    proxy.blocker_of(topic).is_none() && may_receive(state, proxy, topic)
}
