//! Sending neighbours the control messages and replays that wait for them. What cannot be put yet stays waiting, so a
//! full transmission queue loses nothing.

use std::mem;
use std::time::Duration;

use super::former::advance_former;
use super::membership::send_refusal;
use crate::rules::hierarchy::clock::time_after;
use crate::rules::hierarchy::replays::send_replays;
use crate::rules::hierarchy::retained::{drop_copies_from, review_topics};
use crate::rules::hierarchy::{log_for_hierarchy, route_to, stage_for};
use crate::rules::queuing::staging::settle;
use crate::state::State;
use crate::state::hierarchy::demand::Interest;
use crate::state::hierarchy::wire::{CONTROL, Control};
use crate::state::hierarchy::{JoinRequest, Neighbour, OrderedControl};
use crate::state::memory::MemoryTier;
use crate::state::message_list::Position;
use crate::state::outbox::Outbox;
use crate::state::queue::QueueId;
use crate::step::Step;
use openmqi_abi::{Failure, MQAT_QMGR};
use openmqi_model::{Name, Padded};

pub const RETRY: Duration = Duration::from_secs(1);

/// While this many control messages wait on the transmission queue, further changes are collected here, and those that
/// cancel out are never sent.
const MAX_WAITING: usize = 16;

/// The most bytes of patterns in one control message, not counting its last pattern.
const PATTERN_BYTES: usize = 16 << 10;

/// Sends everything that waits for any neighbour. It must run as a step of its own.
#[cold]
pub fn send_hierarchy_updates(step: &mut Step, state: &mut State) {
    (state.hierarchy.is_pending, state.hierarchy.due) = (false, None);
    // No channel will run again, and the next start resends everything.
    if state.qmgr.quiescing {
        return;
    }
    for (refused, why) in mem::take(&mut state.hierarchy.unsent_refusals) {
        send_refusal(step, state, refused, why);
    }
    let mut is_done = send_join_request(step, state) && state.hierarchy.unsent_refusals.is_empty();
    let former_neighbours: Vec<_> = state.hierarchy.former_neighbours.keys().copied().collect();
    let due = former_neighbours.into_iter().filter_map(|name| advance_former(step, state, name)).min();
    for name in state.hierarchy.neighbours.keys().copied().collect::<Vec<_>>() {
        let mut neighbour = state.hierarchy.neighbours.remove(&name).expect("sending removes no neighbour");
        let (outcome, mut error) = (send_owed(step, state, &mut neighbour), neighbour.error.take());
        state.hierarchy.neighbours.insert(name, neighbour);
        let outcome = outcome.and_then(|is_done| Ok(send_replays(step, state, name)? && is_done));
        is_done &= matches!(outcome, Ok(true));
        note_error(&mut state.outbox, name, &mut error, outcome.err());
        state.hierarchy.neighbours.entry(name).and_modify(|neighbour| neighbour.error = error);
    }
    review_topics(step, state);
    state.hierarchy.due = due.into_iter().chain((!is_done).then(|| step.now.steady + RETRY)).min();
}

/// Queues a drain or its answer for a neighbour. If that is lost for lack of memory or a route, the member that began
/// the drain repeats it.
pub fn owe_ordered(step: &mut Step, state: &mut State, to: Name, control: Control) {
    let bytes = size_of::<OrderedControl>() + borsh::object_length(&control).unwrap_or(0);
    if !state.hierarchy.neighbours.contains_key(&to) {
        send_control(step, state, to, &control).ok();
    } else if state.memory.require(MemoryTier::Draining, "a drain", bytes).is_ok() {
        let ordered = OrderedControl { control, serial: state.ids.next_serial(), _charge: state.memory.charge(bytes) };
        state.hierarchy.neighbours.entry(to).and_modify(|neighbour| neighbour.owed.ordered.push_back(ordered));
    }
}

/// Sends the request to join if it is waiting, and says whether nothing is left to send.
fn send_join_request(step: &mut Step, state: &mut State) -> bool {
    let Some(JoinRequest::Unsent(error)) = &mut state.hierarchy.join_request else { return true };
    let (mut error, parent) = (error.take(), state.qmgr.named_parent());
    let failure = send_control(step, state, parent, &Control::Join).err();
    note_error(&mut state.outbox, parent, &mut error, failure);
    let is_sent = error.is_none();
    state.hierarchy.join_request = Some(if is_sent { JoinRequest::Sent } else { JoinRequest::Unsent(error) });
    is_sent
}

fn note_error(outbox: &mut Outbox, name: Name, error: &mut Option<String>, failure: Option<Failure>) {
    let had_no_error = mem::replace(error, failure.map(|failure| failure.to_string())).is_none();
    if let Some(cause) = error.as_ref().filter(|_| had_no_error) {
        log_for_hierarchy(outbox, format!("nothing can be sent to {name} for now: {cause}"));
    }
}

/// Sends a neighbour its waiting control messages, and says whether nothing is left to send.
fn send_owed(step: &mut Step, state: &mut State, neighbour: &mut Neighbour) -> Result<bool, Failure> {
    let (name, resynchronises) = (neighbour.saved.name, neighbour.owed.resync_request);
    let queue = route_to(state, name)?.base;
    if resynchronises || neighbour.owed.ancestors {
        let for_child = || Control::Ancestors { ancestors: state.hierarchy.ancestors().to_vec(), asks: resynchronises };
        let control = if neighbour.is_parent() { Control::Join } else { for_child() };
        send_to_neighbour(step, state, neighbour, &control)?;
        (neighbour.owed.resync_request, neighbour.owed.ancestors) = (false, false);
    }
    if neighbour.owed.everything || !neighbour.owed.changes.is_empty() || neighbour.owed.time.is_some() {
        let is_waiting =
            |&(queue, at): &_| state.messages(step.now, queue).is_ok_and(|messages| messages.ready.get(at).is_some());
        if neighbour.sent.len() == MAX_WAITING && neighbour.sent.front().is_some_and(is_waiting) {
            return Ok(false);
        }
        if let Some(answers) = neighbour.owed.time {
            send_to_neighbour(step, state, neighbour, &Control::Time { answers })?;
            neighbour.owed.time = None;
        }
        if neighbour.owed.everything {
            send_everything(step, state, neighbour)
        } else {
            send_changes(step, state, neighbour)
        }?;
    }
    // The neighbour now has the current patterns, so it will not update retained copies that lie outside them.
    if mem::take(&mut neighbour.owed.has_stale_copies) {
        drop_copies_from(step, state, name, &Interest::everything());
    }
    while let Some(OrderedControl { control, serial, .. }) = neighbour.owed.ordered.front() {
        let mut uncommitted = state.queues.get(queue)?.uncommitted().flat_map(|(_, list)| list.iter());
        let is_own_answer = matches!(control, Control::Drained { member, .. } if *member == state.qmgr.name);
        let must_wait = is_own_answer && uncommitted.any(|(position, _)| position.serial < *serial);
        drop(uncommitted);
        if must_wait {
            return Ok(false);
        }
        send_control(step, state, name, control)?;
        neighbour.owed.ordered.pop_front();
    }
    Ok(true)
}

fn send_everything(step: &mut Step, state: &mut State, neighbour: &mut Neighbour) -> Result<(), Failure> {
    let mut rest: Vec<_> = state.hierarchy.demand.asked_of(neighbour.saved.name).cloned().collect();
    let mut after = None;
    while neighbour.owed.everything {
        let all: Vec<_> = rest.drain(..count_fitting(rest.iter())).collect();
        let after = mem::replace(&mut after, all.last().cloned());
        send_to_neighbour(step, state, neighbour, &Control::AllInterests { after, all, is_last: rest.is_empty() })?;
        neighbour.owed.everything = !rest.is_empty();
    }
    neighbour.owed.changes.clear();
    neighbour.owed.has_stale_copies = true;
    Ok(())
}

fn send_changes(step: &mut Step, state: &mut State, neighbour: &mut Neighbour) -> Result<(), Failure> {
    let name = neighbour.saved.name;
    let changes = neighbour.owed.changes.iter().map(|it| (it.clone(), state.hierarchy.demand.asks(name, it)));
    let mut rest: Vec<_> = changes.collect();
    // Additions go first, so that a topic which passes from one pattern to another is never left without a proxy.
    rest.sort_by_key(|&(_, is_wanted)| !is_wanted);
    while !rest.is_empty() {
        let some: Vec<_> = rest.drain(..count_fitting(rest.iter().map(|(interest, _)| interest))).collect();
        send_to_neighbour(step, state, neighbour, &Control::Changes(some.clone()))?;
        for (interest, is_wanted) in some {
            neighbour.owed.changes.remove(&interest);
            if !is_wanted {
                drop_copies_from(step, state, name, &interest);
            }
        }
    }
    Ok(())
}

fn send_to_neighbour(
    step: &mut Step,
    state: &mut State,
    neighbour: &mut Neighbour,
    control: &Control,
) -> Result<(), Failure> {
    neighbour.sent.push_back(stage_control(step, state, neighbour.saved.name, control, !neighbour.is_parent())?);
    neighbour.sent.drain(..neighbour.sent.len().saturating_sub(MAX_WAITING));
    Ok(())
}

pub fn send_control(step: &mut Step, state: &mut State, to: Name, control: &Control) -> Result<(), Failure> {
    stage_control(step, state, to, control, false).map(drop)
}

/// Stages and settles a control message, and gives its position on the transmission queue.
fn stage_control(
    step: &mut Step,
    state: &mut State,
    to: Name,
    control: &Control,
    is_downward: bool,
) -> Result<(QueueId, Position), Failure> {
    route_to(state, to)?;
    let mut message =
        control.message(state.qmgr.name, time_after(step, &mut state.ids, &mut state.hierarchy, 0), is_downward);
    message.descriptor.message_id = state.ids.new_id();
    message.descriptor.context.origin = state.qmgr.origin(step.now, MQAT_QMGR, Padded::new(state.qmgr.name.0));
    stage_for(step, state, to, CONTROL, message)?;
    settle(step, &state.queues, &mut state.store);
    let arrival = step.arrivals.last().expect("it was just staged");
    Ok((arrival.queue, arrival.position))
}

/// How many of these patterns fit in one control message.
fn count_fitting<'a>(interests: impl Iterator<Item = &'a Interest>) -> usize {
    let before = interests.scan(0, |bytes, interest| Some(mem::replace(bytes, *bytes + interest.topic.len() + 8)));
    before.take_while(|&bytes| bytes < PATTERN_BYTES).count()
}
