//! Sending a neighbour the retained publications that its proxies match.
//!
//! A new proxy is sent the retained publications that no other proxy of its link covers. A resynchronisation repeats
//! them all, which makes up for whatever a crash has lost at either end. The receiver knows which subscriptions have
//! had each one.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::clock::time_after;
use super::publications::{may_leave, proxy_covers, stage_for_neighbour, takes_from};
use super::{log_for_hierarchy, route_to};
use crate::rules::protection::protect_publication;
use crate::rules::queuing::staging::{admit_to, settle};
use crate::state::State;
use crate::state::entry::new_entry;
use crate::state::hierarchy::Hierarchy;
use crate::state::hierarchy::replays::Replays;
use crate::state::hierarchy::version::Version;
use crate::state::hierarchy::wire::Provenance;
use crate::state::recipient::Recipient;
use crate::step::Step;
use crate::step::event::Event;
use openmqi_abi::{Failure, Reason};
use openmqi_admin::Attribute as A;
use openmqi_model::{Message, Name};

/// The failures that concern only one retained publication, so that the others can still be sent.
const MESSAGE_SPECIFIC_FAULTS: [Reason; 3] =
    [Reason::MSG_TOO_BIG_FOR_Q, Reason::MSG_TOO_BIG_FOR_Q_MGR, Reason::SECURITY_ERROR];

/// How often a publication that failed in such a way is tried again.
const HELD_BACK_RETRY: Duration = Duration::from_secs(5);

/// Queues replays for a neighbour, and sends at once as many as fit, so that they are as durable as the proxy that
/// called for them.
pub fn owe_replays(step: &mut Step, state: &mut State, to: Name, topics: Vec<Arc<str>>) {
    let Some(replays) = state.hierarchy.replays_of(to).filter(|_| !topics.is_empty()) else { return };
    replays.add(topics);
    state.hierarchy.is_pending |= !send_replays(step, state, to).is_ok_and(|is_done| is_done);
}

/// Queues a replay of the topic's retained publication for every neighbour, since one of them may have missed it.
pub fn owe_replay_to_all(hierarchy: &mut Hierarchy, topic: &Arc<str>) {
    hierarchy.neighbours.values_mut().for_each(|neighbour| neighbour.owed.replays.add([Arc::clone(topic)]));
    hierarchy.is_pending = true;
}

/// Sends the replays that wait for a neighbour, and says whether all have gone.
pub fn send_replays(step: &mut Step, state: &mut State, to: Name) -> Result<bool, Failure> {
    let Some(mut replays) = state.hierarchy.replays_of(to).map(mem::take) else { return Ok(true) };
    if replays.retry_at <= step.now.steady {
        replays.waiting.extend(replays.held_back.keys().cloned());
        replays.retry_at = step.now.steady + HELD_BACK_RETRY;
    }
    let outcome = send_waiting(step, state, to, &mut replays);
    let is_done = replays.waiting.is_empty() && replays.held_back.is_empty();
    *state.hierarchy.replays_of(to).expect("sending removes no neighbour") = replays;
    outcome.map(|()| is_done)
}

/// Sends waiting replays until the transmission queue is half full, which leaves the rest to new publications.
fn send_waiting(step: &mut Step, state: &mut State, to: Name, replays: &mut Replays) -> Result<(), Failure> {
    while let Some(topic) = replays.waiting.first().cloned() {
        let queue = state.queues.get(route_to(state, to)?.base)?;
        if 2 * queue.depth() > queue.attributes.integer(A::MAXDEPTH) as usize {
            break;
        }
        match replay_to(step, state, to, &topic).map(|()| settle(step, &state.queues, &mut state.store)) {
            Ok(()) => _ = replays.held_back.remove(&topic),
            Err(failure) if !MESSAGE_SPECIFIC_FAULTS.contains(&failure.reason) => return Err(failure),
            Err(failure) => {
                if replays.held_back.insert(Arc::clone(&topic), failure.reason).is_none() {
                    log_for_hierarchy(
                        &mut state.outbox,
                        format!("{to} goes without the publication retained on '{topic}' for now: {failure}"),
                    );
                }
            }
        }
        replays.waiting.remove(&topic);
    }
    Ok(())
}

/// Stages the topic's retained publication if it still waits, so that a newer publication does not pass it.
pub fn replay_ahead(step: &mut Step, state: &mut State, to: Name, topic: &str) {
    if state.hierarchy.replays_of(to).is_some_and(|replays| replays.waiting.contains(topic)) {
        // It stays on the waiting list, since the current put may yet fail or be backed out.
        replay_to(step, state, to, topic).ok();
    }
}

fn replay_to(step: &mut Step, state: &mut State, to: Name, topic: &str) -> Result<(), Failure> {
    let Some(retained) = state.retained.get(topic).filter(|it| !step.now.has_passed(it.publication.expires)) else {
        return Ok(());
    };
    retained.locked.clone().map_or(Ok(()), Err)?;
    let (mut message, expires) = (Message::clone(&retained.publication.message), retained.publication.expires);
    let Version { time, origin } = Version::of(&message, state.qmgr.name);
    let mut names = Provenance::take(&mut message).names;
    names.truncate(1);
    let provenance = Provenance { names, time: Some(time), ..Provenance::default() };
    let mut proxies = state.subscriptions.matching(topic).filter(|(_, it)| it.definition.neighbour() == Some(to));
    let proxy = proxies.find(|(_, it)| {
        proxy_covers(state, &it.definition, topic) && takes_from(&state.topics, it, topic, &provenance)
    });
    let is_due = origin != to && may_leave(&state.topics, topic, message.published.as_ref());
    let Some(recipient) = proxy.filter(|_| is_due).map(|(id, proxy)| Recipient::new(id, proxy)) else {
        return Ok(());
    };
    drop(proxies);
    // A publication that is too long is retried indefinitely, so this check comes before it is copied again.
    admit_to(&state.queues, route_to(state, to)?, &message)?;
    // A publication that was put before the queue manager joined has the machine's time, which the clock must pass.
    time_after(step, &mut state.ids, &mut state.hierarchy, time);
    message.published.iter_mut().for_each(|published| published.replayed = true);
    let mut entry = new_entry(step.now, &mut state.ids, message.into());
    entry.label.expires = expires;
    protect_publication(state, topic, &mut entry, std::slice::from_ref(&recipient))?;
    stage_for_neighbour(step, state, &entry, to, &provenance)?;
    // It may have been retained by a commit that is not durable yet.
    if !state.pending.is_empty() {
        step.changes.follow_earlier_batches();
    }
    step.emit(Event::CopiesDelivered(vec![recipient.id]));
    Ok(())
}
