//! Sending relations what they are owed. What cannot go yet stays owed, so nothing depends on there being room.

use std::mem;
use std::time::Duration;

use super::former::tend_former;
use super::membership::send_refusal;
use crate::rules::hierarchy::clock::time_after;
use crate::rules::hierarchy::replays::send_replays;
use crate::rules::hierarchy::retained::{drop_copies_from, review_topics};
use crate::rules::hierarchy::{log_for_hierarchy, route_to, stage_for};
use crate::rules::queuing::staging::settle;
use crate::state::State;
use crate::state::hierarchy::demand::Interest;
use crate::state::hierarchy::wire::{CONTROL, Control};
use crate::state::hierarchy::{InTurn, JoinRequest, Relation};
use crate::state::memory::MemoryTier;
use crate::state::message_list::Position;
use crate::state::outbox::Outbox;
use crate::state::queue::QueueId;
use crate::step::Step;
use openmqi_abi::{Failure, MQAT_QMGR};
use openmqi_model::{Name, Padded};

pub const RETRY: Duration = Duration::from_secs(1);

/// While so many control messages wait for a channel, changes gather here, and those that cancel out are never sent.
const MOST_WAITING: usize = 16;

/// Of the patterns in one control message, but for its last.
const PATTERN_BYTES: usize = 16 << 10;

/// Sends what is owed. It must be a step of its own.
#[cold]
pub fn tend_hierarchy(step: &mut Step, state: &mut State) {
    (state.hierarchy.is_pending, state.hierarchy.due) = (false, None);
    // No channel will run again, and the next start says everything.
    if state.qmgr.quiescing {
        return;
    }
    for (stranger, why) in mem::take(&mut state.hierarchy.unsent_refusals) {
        send_refusal(step, state, stranger, why);
    }
    let mut is_done = send_suit(step, state) && state.hierarchy.unsent_refusals.is_empty();
    let formers: Vec<_> = state.hierarchy.formers.keys().copied().collect();
    let due = formers.into_iter().filter_map(|name| tend_former(step, state, name)).min();
    for name in state.hierarchy.relations.keys().copied().collect::<Vec<_>>() {
        let mut relation = state.hierarchy.relations.remove(&name).expect("sending removes no relation");
        let (outcome, mut error) = (send_owed(step, state, &mut relation), relation.error.take());
        state.hierarchy.relations.insert(name, relation);
        let outcome = outcome.and_then(|is_done| Ok(send_replays(step, state, name)? && is_done));
        is_done &= matches!(outcome, Ok(true));
        note_error(&mut state.outbox, name, &mut error, outcome.err());
        state.hierarchy.relations.entry(name).and_modify(|relation| relation.error = error);
    }
    review_topics(step, state);
    state.hierarchy.due = due.into_iter().chain((!is_done).then(|| step.now.steady + RETRY)).min();
}

/// If it is lost for want of memory or a route, the member that asked for the drain asks again.
pub fn owe_in_turn(step: &mut Step, state: &mut State, to: Name, control: Control) {
    let bytes = size_of::<InTurn>() + borsh::object_length(&control).unwrap_or(0);
    if !state.hierarchy.relations.contains_key(&to) {
        send_control(step, state, to, &control).ok();
    } else if state.memory.require(MemoryTier::Relief, "a drain", bytes).is_ok() {
        let in_turn = InTurn { control, serial: state.ids.next_serial(), _charge: state.memory.charge(bytes) };
        state.hierarchy.relations.entry(to).and_modify(|relation| relation.owed.in_turn.push_back(in_turn));
    }
}

/// Says whether nothing is left to send.
fn send_suit(step: &mut Step, state: &mut State) -> bool {
    let Some(JoinRequest::Unsent(error)) = &mut state.hierarchy.suit else { return true };
    let (mut error, parent) = (error.take(), state.qmgr.named_parent());
    let failure = send_control(step, state, parent, &Control::Join).err();
    note_error(&mut state.outbox, parent, &mut error, failure);
    let is_sent = error.is_none();
    state.hierarchy.suit = Some(if is_sent { JoinRequest::Sent } else { JoinRequest::Unsent(error) });
    is_sent
}

fn note_error(outbox: &mut Outbox, name: Name, error: &mut Option<String>, failure: Option<Failure>) {
    let was_well = mem::replace(error, failure.map(|failure| failure.to_string())).is_none();
    if let Some(cause) = error.as_ref().filter(|_| was_well) {
        log_for_hierarchy(outbox, format!("nothing can be sent to {name} for now: {cause}"));
    }
}

/// Says whether nothing is left to send.
fn send_owed(step: &mut Step, state: &mut State, relation: &mut Relation) -> Result<bool, Failure> {
    let (name, greets) = (relation.saved.name, relation.owed.greeting);
    let queue = route_to(state, name)?.base;
    if greets || relation.owed.line {
        let line = || Control::Line { ancestors: state.hierarchy.ancestors().to_vec(), asks: greets };
        let greeting = if relation.is_parent() { Control::Join } else { line() };
        send_to_relation(step, state, relation, &greeting)?;
        (relation.owed.greeting, relation.owed.line) = (false, false);
    }
    if relation.owed.everything || !relation.owed.changes.is_empty() || relation.owed.time.is_some() {
        let is_waiting =
            |&(queue, at): &_| state.messages(step.now, queue).is_ok_and(|messages| messages.ready.get(at).is_some());
        if relation.sent.len() == MOST_WAITING && relation.sent.front().is_some_and(is_waiting) {
            return Ok(false);
        }
        if let Some(answers) = relation.owed.time {
            send_to_relation(step, state, relation, &Control::Time { answers })?;
            relation.owed.time = None;
        }
        if relation.owed.everything {
            send_everything(step, state, relation)
        } else {
            send_changes(step, state, relation)
        }?;
    }
    // What it has been told is now what is wanted, so what it is not asked for will not be kept up to date.
    if mem::take(&mut relation.owed.tidying) {
        drop_copies_from(step, state, name, &Interest::everything());
    }
    while let Some(InTurn { control, serial, .. }) = relation.owed.in_turn.front() {
        let mut uncommitted = state.queues.get(queue)?.uncommitted().flat_map(|(_, shelf)| shelf.iter());
        let is_own_answer = matches!(control, Control::Drained { member, .. } if *member == state.qmgr.name);
        let must_wait = is_own_answer && uncommitted.any(|(position, _)| position.serial < *serial);
        drop(uncommitted);
        if must_wait {
            return Ok(false);
        }
        send_control(step, state, name, control)?;
        relation.owed.in_turn.pop_front();
    }
    Ok(true)
}

fn send_everything(step: &mut Step, state: &mut State, relation: &mut Relation) -> Result<(), Failure> {
    let mut rest: Vec<_> = state.hierarchy.demand.asked_of(relation.saved.name).cloned().collect();
    let mut after = None;
    while relation.owed.everything {
        let all: Vec<_> = rest.drain(..fitting(rest.iter())).collect();
        let after = mem::replace(&mut after, all.last().cloned());
        send_to_relation(step, state, relation, &Control::Wants { after, all, is_last: rest.is_empty() })?;
        relation.owed.everything = !rest.is_empty();
    }
    relation.owed.changes.clear();
    relation.owed.tidying = true;
    Ok(())
}

fn send_changes(step: &mut Step, state: &mut State, relation: &mut Relation) -> Result<(), Failure> {
    let name = relation.saved.name;
    let changes = relation.owed.changes.iter().map(|it| (it.clone(), state.hierarchy.demand.asks(name, it)));
    let mut rest: Vec<_> = changes.collect();
    // A topic that passes from one pattern to another must never be without.
    rest.sort_by_key(|&(_, is_wanted)| !is_wanted);
    while !rest.is_empty() {
        let some: Vec<_> = rest.drain(..fitting(rest.iter().map(|(interest, _)| interest))).collect();
        send_to_relation(step, state, relation, &Control::Changes(some.clone()))?;
        for (interest, is_wanted) in some {
            relation.owed.changes.remove(&interest);
            if !is_wanted {
                drop_copies_from(step, state, name, &interest);
            }
        }
    }
    Ok(())
}

fn send_to_relation(
    step: &mut Step,
    state: &mut State,
    relation: &mut Relation,
    control: &Control,
) -> Result<(), Failure> {
    relation.sent.push_back(stage_control(step, state, relation.saved.name, control, !relation.is_parent())?);
    relation.sent.drain(..relation.sent.len().saturating_sub(MOST_WAITING));
    Ok(())
}

pub fn send_control(step: &mut Step, state: &mut State, to: Name, control: &Control) -> Result<(), Failure> {
    stage_control(step, state, to, control, false).map(drop)
}

/// Settles it too, and gives its place on the transmission queue.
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

/// How many of these go in one message.
fn fitting<'a>(interests: impl Iterator<Item = &'a Interest>) -> usize {
    let before = interests.scan(0, |bytes, interest| Some(mem::replace(bytes, *bytes + interest.topic.len() + 8)));
    before.take_while(|&bytes| bytes < PATTERN_BYTES).count()
}
