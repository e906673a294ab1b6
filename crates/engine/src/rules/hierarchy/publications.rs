//! Which publications cross a link.

use std::collections::BTreeSet;
use std::mem;

use super::clock::time_after;
use super::demand::{has_local_scope, takes_remote_publications};
use super::replays::replay_ahead;
use super::retained::time_to_retain;
use super::{route_to, stage_for};
use crate::rules::authority::subscribe::may_receive;
use crate::rules::pubsub::routing::Route;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::hierarchy::wire::{Audience, PUBLICATIONS, Provenance};
use crate::state::recipient::Recipient;
use crate::state::subscription::{Definition, Subscription};
use crate::state::subscription_history::Verdict;
use crate::state::topic::objects::Topics;
use crate::step::Step;
use openmqi_abi::{Failure, MQPMO_RETAIN, MQPMO_SCOPE_QMGR, Reason};
use openmqi_admin::Attribute as A;
use openmqi_model::{Message, Name, Published};
use openmqi_protocol::SubscribeOptions as S;

/// Applies the scopes, and leaves one proxy for each neighbour that the publication has not been through.
pub fn apply_hierarchy_rules(
    state: &State,
    routes: &mut [Route],
    topic: &str,
    original: &Entry,
    provenance: &Provenance,
) {
    let published = original.message.as_ref().and_then(|message| message.published.as_ref());
    // A child that moves has two parents for a while, and must not carry publications from one to the other.
    let leads_back = |neighbour: Name| {
        provenance.names.contains(&neighbour)
            || provenance.audience == Audience::AllBut(neighbour)
            || provenance.is_downward && state.hierarchy.is_above(neighbour)
    };
    let has_left =
        |name| state.hierarchy.former_neighbours.get(&name).is_some_and(|it| !it.takes(provenance.names.first()));
    let mut served = BTreeSet::new();
    for route in routes.iter_mut().filter(|route| route.receives()) {
        let definition = &route.subscription.definition;
        let takes_replays = !definition.options.contains(S::NEW_PUBLICATIONS_ONLY);
        route.verdict = match (definition.neighbour(), provenance.audience) {
            (neighbour, Audience::Only(one)) if neighbour != Some(one) => Verdict::Repeated,
            (Some(neighbour), _) if leads_back(neighbour) => Verdict::CameFromThere,
            (Some(neighbour), _) if has_left(neighbour) => Verdict::Parted,
            _ if !takes_from(&state.topics, route.subscription, topic, provenance) => Verdict::SubscriptionScope,
            (Some(_), _) if !may_leave(&state.topics, topic, published) => Verdict::PublicationScope,
            (Some(neighbour), _) if !served.insert(neighbour) => Verdict::ForwardedOnce,
            (None, Audience::OfReplay { .. }) if !takes_replays => Verdict::NotNew,
            (None, Audience::OfReplay { first }) if route.id.0 < first => Verdict::Repeated,
            (None, Audience::AfterReplay { first }) if takes_replays && route.id.0 >= first => Verdict::Repeated,
            _ => Verdict::Receives,
        };
    }
}

/// Whether SUBSCOPE lets a subscription have a publication with this provenance.
pub fn takes_from(topics: &Topics, subscription: &Subscription, topic: &str, provenance: &Provenance) -> bool {
    !provenance.is_from_another_member()
        || takes_remote_publications(topics, subscription) && !has_local_scope(topics, topic, A::SUBSCOPE)
}

pub fn may_leave(topics: &Topics, topic: &str, published: Option<&Published>) -> bool {
    published.is_some_and(|published| published.options & MQPMO_SCOPE_QMGR == 0)
        && !has_local_scope(topics, topic, A::PUBSCOPE)
}

/// Gives a local publication its hierarchy time, if it goes to a neighbour or is retained. Every copy has the same
/// time.
#[inline]
pub fn time_publication(
    step: &mut Step,
    state: &mut State,
    topic: &str,
    mut provenance: Provenance,
    recipients: &mut Vec<Recipient>,
    retains: bool,
) -> Result<Provenance, Failure> {
    if let (Audience::Only(neighbour), true) = (provenance.audience, recipients.is_empty()) {
        let cause = format!("{neighbour} has no proxy subscription here that takes '{topic}'");
        return Err(Reason::NO_SUBS_MATCHED.because(cause));
    }
    let leaves = || recipients.iter().any(|recipient| recipient.destination.queue == PUBLICATIONS);
    if state.hierarchy.has_been_used() && (retains || leaves()) {
        provenance.time = Some(if retains {
            time_to_retain(step, state, topic)
        } else {
            time_after(step, &mut state.ids, &mut state.hierarchy, 0)
        });
        *recipients = mem::take(recipients).into_iter().map(|recipient| recipient.after(&provenance)).collect();
    }
    Ok(provenance)
}

/// Stages a proxy's copy, which is the publication as it was put.
pub fn forward_to_neighbour(
    step: &mut Step,
    state: &mut State,
    original: &Entry,
    to: Name,
    provenance: &Provenance,
) -> Result<(), Failure> {
    let published = original.message.as_ref().and_then(|message| message.published.as_ref());
    if let Some(published) = published.filter(|it| it.options & MQPMO_RETAIN == 0) {
        replay_ahead(step, state, to, &published.topic);
    }
    stage_for_neighbour(step, state, original, to, provenance).inspect_err(|_| state.hierarchy.note_miss())
}

pub fn stage_for_neighbour(
    step: &mut Step,
    state: &mut State,
    original: &Entry,
    to: Name,
    provenance: &Provenance,
) -> Result<(), Failure> {
    let mut message = Message::clone(original.message.as_ref().expect("a new entry has its message"));
    message.descriptor.expiry = step.now.tenths_until(original.label.expires);
    message.published.iter_mut().for_each(|published| published.options &= MQPMO_RETAIN);
    provenance.through(state.qmgr.name, !state.hierarchy.is_above(to)).attach(&mut message);
    route_to(state, to)?;
    state.memory.require_for("the copy", &message, 0)?;
    stage_for(step, state, to, PUBLICATIONS, message)
}

pub fn proxy_covers(state: &State, proxy: &Definition, topic: &str) -> bool {
    proxy.blocker_of(topic).is_none() && may_receive(state, proxy, topic)
}
