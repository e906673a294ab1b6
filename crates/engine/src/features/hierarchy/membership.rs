//! Joining and leaving, and keeping the tree free of loops.
//!
//! Each parent sends its children the list of their ancestors. A member that gets a message from a queue manager which
//! is not its neighbour answers that it is not. So a `Leave` that could not be sent, or that crossed another message,
//! is made up for later.

use super::former::{end_overlap, forget_former, make_former, receive_drain, receive_drained};
use super::outbox::send_control;
use super::proxies::{change_proxies, replace_proxies};
use super::restore_neighbour;
use crate::rules::hierarchy::demand::recount_demand;
use crate::rules::hierarchy::log_for_hierarchy;
use crate::rules::limits::disk::{claim_disk_for_neighbour, is_shortage};
use crate::state::State;
use crate::state::actor::Actor;
use crate::state::hierarchy::clock::ANSWERS;
use crate::state::hierarchy::wire::{Control, MAX_DEPTH};
use crate::state::hierarchy::{Hierarchy, JoinRequest, NEIGHBOUR_BYTES, SavedNeighbour};
use crate::state::memory::MemoryTier;
use crate::state::outbox::Outbox;
use crate::state::queue_manager::QueueManager;
use crate::state::record::Stored;
use crate::step::Step;
use openmqi_abi::{Failure, MQPSM_ENABLED, Reason};
use openmqi_admin::Attribute as A;
use openmqi_model::Name;

const MAX_UNSENT_REFUSALS: usize = 1000;

/// Leaves any parent but the one that PARENT names, and asks that one if it has not agreed yet.
pub fn apply_parent_attribute(step: &mut Step, state: &mut State) {
    let (own, parent) = (state.qmgr.name, state.qmgr.named_parent());
    if let Some(&old) = state.hierarchy.ancestors().first().filter(|&&old| old != parent) {
        if parent.is_blank() {
            leave_neighbour(step, state, old, format!("{own} has left"));
        } else {
            remove_neighbour(step, state, old, &format!("{own} is moving to {parent}"), true);
            // If this cannot be sent, the `Leave` that follows it is enough.
            send_control(step, state, old, &Control::Moving).ok();
        }
    }
    if state.hierarchy.join_request.take().is_some() {
        state.hierarchy.review_every_topic();
    }
    match state.hierarchy.neighbours.get(&parent) {
        _ if parent.is_blank() => {}
        _ if parent == own => note_parent_refused(state, "a queue manager cannot be its own parent".into()),
        Some(neighbour) if neighbour.is_parent() => {}
        Some(_) => note_parent_refused(state, format!("{parent} is a child of {own}, so that would make a loop")),
        None => (state.hierarchy.join_request, state.hierarchy.is_pending) = (Some(JoinRequest::Unsent(None)), true),
    }
}

pub fn resynchronise_neighbours(step: &mut Step, state: &mut State) {
    apply_parent_attribute(step, state);
    state.hierarchy.neighbours.values_mut().for_each(|neighbour| neighbour.resynchronise());
    state.hierarchy.is_pending |= state.hierarchy.is_joined();
}

/// Acts on a control message. What it has done before a failure stands, and the same message may then come again.
pub fn receive_control(
    step: &mut Step,
    state: &mut State,
    from: Name,
    is_downward: bool,
    control: Control,
    actor: Actor,
) -> Result<(), Failure> {
    state.hierarchy.is_pending = true;
    let is_neighbour = state.hierarchy.neighbours.contains_key(&from);
    match control {
        Control::Join => return receive_join(step, state, from),
        Control::Ancestors { .. } if is_neighbour && !state.hierarchy.is_above(from) => leave_neighbour(
            step,
            state,
            from,
            format!("{from} and {} each took the other for its child", state.qmgr.name),
        ),
        Control::Ancestors { ancestors, asks } if from == state.qmgr.named_parent() => {
            return receive_ancestors(step, state, from, ancestors, asks);
        }
        Control::Refusal { .. } if is_neighbour && !state.hierarchy.is_above(from) => {}
        Control::Leave { why } | Control::Refusal { why } => {
            receive_leave(step, state, from, why.chars().filter(|it| !it.is_control()).take(200).collect())
        }
        Control::Moving if is_neighbour && !state.hierarchy.is_above(from) => {
            remove_neighbour(step, state, from, &format!("{from} is moving to another parent"), true)
        }
        Control::Drain { number, path } => receive_drain(step, state, from, number, path),
        Control::Drained { number, path, member, forwarded_to } => {
            receive_drained(step, state, number, path, member, forwarded_to)
        }
        Control::Time { answers } => {
            let answer = answers.min(ANSWERS).checked_sub(1);
            state.hierarchy.neighbours.entry(from).and_modify(|it| it.owed.time = it.owed.time.max(answer));
        }
        Control::Moving => {}
        _ if !is_neighbour => answer_non_neighbour(step, state, from, is_downward),
        Control::Ancestors { .. } => {}
        Control::AllInterests { after, all, is_last } => {
            return replace_proxies(step, state, from, after, all, is_last, actor);
        }
        Control::Changes(changes) => return change_proxies(step, state, from, changes, actor),
    }
    Ok(())
}

fn receive_join(step: &mut Step, state: &mut State, child: Name) -> Result<(), Failure> {
    let (own, ancestors) = (state.qmgr.name, state.hierarchy.ancestors());
    let is_child = state.hierarchy.neighbours.get(&child).is_some_and(|neighbour| !neighbour.is_parent());
    if !is_child {
        let refusal = match () {
            () if ancestors.contains(&child) || is_joining(&state.qmgr, &state.hierarchy, child) => {
                Some(format!("{child} is above {own} in the hierarchy, so that would make a loop"))
            }
            () if ancestors.len() >= MAX_DEPTH => Some(format!("{own} has {MAX_DEPTH} queue managers above it")),
            () if state.qmgr.attributes.integer(A::PSMODE) != MQPSM_ENABLED => {
                Some(format!("{own} lacks PSMODE(ENABLED)"))
            }
            () => None,
        };
        if let Some(why) = refusal {
            log_for_hierarchy(&mut state.outbox, format!("{child} is refused as a child: {why}"));
            send_refusal(step, state, child, why);
            return Ok(());
        }
        add_neighbour(step, state, SavedNeighbour { name: child, ancestors: Vec::new() })?;
    }
    state.hierarchy.neighbours.entry(child).and_modify(|neighbour| neighbour.resynchronise());
    Ok(())
}

fn receive_ancestors(
    step: &mut Step,
    state: &mut State,
    parent: Name,
    ancestors: Vec<Name>,
    asks: bool,
) -> Result<(), Failure> {
    let (own, mut ancestors) = (state.qmgr.name, [vec![parent], ancestors].concat());
    // All the members of a loop joined at once. Each will see it, and only the last by name leaves.
    let is_loop = ancestors.iter().position(|&name| name == own).map(|at| ancestors.truncate(at)).is_some();
    let refusal = match () {
        () if is_loop && ancestors.iter().all(|&name| name < own) => {
            Some(format!("{own} is above {parent} in the hierarchy, so that would make a loop"))
        }
        () => {
            (ancestors.len() > MAX_DEPTH).then(|| format!("{own} would have over {MAX_DEPTH} queue managers above it"))
        }
    };
    if let Some(why) = refusal {
        leave_neighbour(step, state, parent, why.clone());
        note_parent_refused(state, why);
        return Ok(());
    }
    let saved = SavedNeighbour { name: parent, ancestors };
    if saved.ancestors != state.hierarchy.ancestors() {
        match state.hierarchy.neighbours.get_mut(&parent) {
            Some(neighbour) => {
                neighbour.saved = saved.clone();
                step.changes.set(neighbour.record, Stored::Neighbour(Box::new(saved)));
            }
            None => add_neighbour(step, state, saved)?,
        }
        owe_ancestors_to_children(&mut state.hierarchy);
    }
    state.hierarchy.join_request = None;
    state.hierarchy.neighbours.entry(parent).and_modify(|neighbour| neighbour.owed.everything |= asks);
    Ok(())
}

fn receive_leave(step: &mut Step, state: &mut State, from: Name, why: String) {
    let was_parent = state.hierarchy.ancestors().first() == Some(&from);
    remove_neighbour(step, state, from, &why, false);
    end_overlap(step, state, from);
    if was_parent || from == state.qmgr.named_parent() && state.hierarchy.join_request == Some(JoinRequest::Sent) {
        note_parent_refused(state, why);
    }
}

/// Answers a queue manager that wrongly takes itself for the parent, if its message `is_downward`, or else for a child.
pub fn answer_non_neighbour(step: &mut Step, state: &mut State, sender: Name, is_downward: bool) {
    let why = format!("{} does not have {sender} as its parent or its child", state.qmgr.name);
    match state.hierarchy.former_neighbours.get(&sender) {
        Some(former) if former.overlap_ends.is_some() => {}
        _ if !is_downward => send_refusal(step, state, sender, why),
        // It may be about to accept this queue manager as its child, and a `Leave` would undo that.
        _ if sender == state.qmgr.named_parent() => {}
        _ => send_leave(step, state, sender, why),
    }
}

pub fn send_refusal(step: &mut Step, state: &mut State, to: Name, why: String) {
    let Err(failure) = send_control(step, state, to, &Control::Refusal { why: why.clone() }) else { return };
    if is_worth_retrying(&failure) && state.hierarchy.unsent_refusals.len() < MAX_UNSENT_REFUSALS {
        state.hierarchy.unsent_refusals.insert(to, why);
    } else {
        log_unsent(&mut state.outbox, to, &failure);
    }
}

fn log_unsent(outbox: &mut Outbox, name: Name, failure: &Failure) {
    log_for_hierarchy(outbox, format!("{name} cannot be told so until it next sends something: {failure}"));
}

pub fn is_joining(qmgr: &QueueManager, hierarchy: &Hierarchy, name: Name) -> bool {
    name == qmgr.named_parent() && matches!(hierarchy.join_request, Some(JoinRequest::Unsent(_) | JoinRequest::Sent))
}

fn note_parent_refused(state: &mut State, why: String) {
    log_for_hierarchy(&mut state.outbox, format!("PARENT({}) is refused: {why}", state.qmgr.named_parent()));
    state.hierarchy.join_request = Some(JoinRequest::Refused(why));
    state.hierarchy.review_every_topic();
}

fn add_neighbour(step: &mut Step, state: &mut State, saved: SavedNeighbour) -> Result<(), Failure> {
    state.memory.require(MemoryTier::Ordinary, "a parent or a child", NEIGHBOUR_BYTES)?;
    claim_disk_for_neighbour(step, &mut state.disk, &mut state.outbox, &saved)?;
    let (name, record, was_joined) = (saved.name, state.ids.next_serial(), state.hierarchy.is_joined());
    log_for_hierarchy(
        &mut state.outbox,
        format!("{name} is now {}", if saved.ancestors.is_empty() { "a child" } else { "the parent" }),
    );
    forget_former(step, &mut state.hierarchy, name);
    state.hierarchy.unsent_refusals.remove(&name);
    step.changes.set(record, Stored::Neighbour(Box::new(saved.clone())));
    restore_neighbour(&mut state.hierarchy, &state.memory, record, saved);
    state.hierarchy.neighbours.entry(name).and_modify(|new| (new.is_new, new.owed.everything) = (true, true));
    if !was_joined {
        recount_demand(state);
    }
    Ok(())
}

pub fn leave_neighbour(step: &mut Step, state: &mut State, name: Name, why: String) {
    remove_neighbour(step, state, name, &why, false);
    send_leave(step, state, name, why);
}

/// Makes a neighbour a former one. With `overlaps`, the link goes on carrying new publications for a while.
fn remove_neighbour(step: &mut Step, state: &mut State, name: Name, why: &str, overlaps: bool) {
    let Some(neighbour) = state.hierarchy.neighbours.remove(&name) else { return };
    let role = if neighbour.is_parent() { "the parent" } else { "a child" };
    log_for_hierarchy(&mut state.outbox, format!("{name} is no longer {role}: {why}"));
    if neighbour.is_parent() {
        owe_ancestors_to_children(&mut state.hierarchy);
    }
    make_former(step, &mut state.hierarchy, &state.memory, neighbour, overlaps);
}

fn owe_ancestors_to_children(hierarchy: &mut Hierarchy) {
    hierarchy.neighbours.values_mut().for_each(|neighbour| neighbour.owed.ancestors = !neighbour.is_parent());
    hierarchy.is_pending = true;
}

pub fn send_leave(step: &mut Step, state: &mut State, to: Name, why: String) {
    let Err(failure) = send_control(step, state, to, &Control::Leave { why: why.clone() }) else { return };
    match state.hierarchy.former_neighbours.get_mut(&to) {
        Some(former) if is_worth_retrying(&failure) => former.unsent_leave = Some(why),
        _ => log_unsent(&mut state.outbox, to, &failure),
    }
}

fn is_worth_retrying(failure: &Failure) -> bool {
    failure.reason == Reason::Q_FULL || is_shortage(failure)
}
