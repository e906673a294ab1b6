//! Draining a former neighbour, and removing it once no publication can be in transit to it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::membership::{is_joining, send_leave};
use super::outbox::{RETRY, owe_ordered};
use super::proxies::remove_proxies_of;
use crate::rules::hierarchy::demand::recount_demand;
use crate::rules::hierarchy::replays::send_replays;
use crate::rules::hierarchy::save_for_hierarchy;
use crate::state::State;
use crate::state::hierarchy::former::{Drain, FormerNeighbour, SavedFormerNeighbour};
use crate::state::hierarchy::replays::Replays;
use crate::state::hierarchy::wire::Control;
use crate::state::hierarchy::{Hierarchy, JoinRequest, NEIGHBOUR_BYTES, Neighbour, SavedHierarchy};
use crate::state::memory::Memory;
use crate::state::record::RecordKind;
use crate::step::Step;
use openmqi_model::Name;

/// The longest that a child which moves keeps its old link beside the new one.
const LONGEST_OVERLAP: Duration = Duration::from_secs(30);

/// A member that restarts may lose a drain, so the drain is repeated after this time, which then doubles.
const FIRST_DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

const MAX_DRAIN_TIMEOUT: Duration = Duration::from_secs(24 * 3600);

pub fn restore_former(hierarchy: &mut Hierarchy, memory: &Memory, record: u64, saved: SavedFormerNeighbour) {
    let former = FormerNeighbour {
        record,
        saved,
        overlap_ends: None,
        drained: BTreeSet::new(),
        drain: None,
        drain_timeout: FIRST_DRAIN_TIMEOUT,
        replays: Replays::default(),
        unsent_leave: None,
        _charge: memory.charge(NEIGHBOUR_BYTES),
    };
    hierarchy.former_neighbours.insert(saved.name, former);
}

/// Turns a neighbour into a former neighbour, which takes over its record in the journal.
pub fn make_former(step: &mut Step, hierarchy: &mut Hierarchy, memory: &Memory, neighbour: Neighbour, overlaps: bool) {
    let (name, was_parent, replays) = (neighbour.saved.name, neighbour.is_parent(), neighbour.owed.replays);
    let saved = SavedFormerNeighbour { name, was_parent, was_owed_replays: replays.is_waiting() };
    save_for_hierarchy(step, neighbour.record, SavedHierarchy::FormerNeighbour(saved));
    restore_former(hierarchy, memory, neighbour.record, saved);
    let overlap_ends = overlaps.then(|| step.now.steady + LONGEST_OVERLAP);
    hierarchy.former_neighbours.entry(name).and_modify(|new| (new.overlap_ends, new.replays) = (overlap_ends, replays));
    hierarchy.is_pending = true;
}

/// Removes a former neighbour and its record, but leaves its proxies.
pub fn forget_former(step: &mut Step, hierarchy: &mut Hierarchy, name: Name) {
    if let Some(former) = hierarchy.former_neighbours.remove(&name) {
        step.changes.remove(RecordKind::Channel, former.record);
    }
}

pub fn end_former(step: &mut Step, state: &mut State, name: Name) {
    end_overlap(step, state, name);
    remove_proxies_of(step, state, name);
    forget_former(step, &mut state.hierarchy, name);
    state.hierarchy.review_every_topic();
    if !state.hierarchy.is_joined() {
        recount_demand(state);
    }
}

/// Stops sending new publications over the old link. If this is the child, it also sends `Leave` to the old parent.
pub fn end_overlap(step: &mut Step, state: &mut State, name: Name) {
    let Some(former) = state.hierarchy.former_neighbours.get_mut(&name) else { return };
    if former.overlap_ends.take().is_some() && former.saved.was_parent && name != state.qmgr.named_parent() {
        send_leave(step, state, name, format!("{} has left", state.qmgr.name));
    }
}

/// Does whatever can be done now towards removing a former neighbour, and says when to look again.
pub fn advance_former(step: &mut Step, state: &mut State, name: Name) -> Option<Duration> {
    let now = step.now.steady;
    let FormerNeighbour { overlap_ends, saved, .. } = state.hierarchy.former_neighbours[&name];
    if let Some(end) = overlap_ends {
        let (has_parent, awaits_parent) =
            (!state.hierarchy.ancestors().is_empty(), state.hierarchy.join_request == Some(JoinRequest::Sent));
        if end <= now || saved.was_parent && !has_parent && !awaits_parent {
            end_overlap(step, state, name);
        } else if !(saved.was_parent && has_parent) {
            return Some(end);
        }
    }
    let unsent_leave = state.hierarchy.former_neighbours.get_mut(&name).and_then(|former| former.unsent_leave.take());
    if let Some(why) = unsent_leave.filter(|_| !is_joining(&state.qmgr, &state.hierarchy, name)) {
        send_leave(step, state, name, why);
    }
    let former = &state.hierarchy.former_neighbours[&name];
    if former.drain.as_ref().is_none_or(|drain| !drain.awaited.is_empty() && drain.repeat_at <= now) {
        start_drain(step, state, name);
    }
    // What cannot be sent stays waiting.
    send_replays(step, state, name).ok();
    if state.hierarchy.former_neighbours[&name].is_drained() {
        end_overlap(step, state, name);
    }
    let former = &state.hierarchy.former_neighbours[&name];
    if former.replays.is_waiting() || former.unsent_leave.is_some() {
        Some(now + RETRY)
    } else if former.is_drained() {
        end_former(step, state, name);
        None
    } else {
        former.drain.iter().map(|drain| drain.repeat_at).chain(former.overlap_ends).min()
    }
}

fn start_drain(step: &mut Step, state: &mut State, name: Name) {
    let (number, awaited) =
        (state.ids.next_unique(), state.hierarchy.neighbours.keys().copied().collect::<BTreeSet<_>>());
    awaited.iter().for_each(|&to| owe_ordered(step, state, to, Control::Drain { number, path: vec![state.qmgr.name] }));
    let former = state.hierarchy.former_neighbours.get_mut(&name).expect("the caller has just seen it");
    let repeat_at = step.now.steady + former.drain_timeout;
    former.drain = Some(Drain { number, awaited, answered: BTreeSet::new(), repeat_at });
    former.drain_timeout = MAX_DRAIN_TIMEOUT.min(2 * former.drain_timeout);
}

/// Passes a drain on, and answers it. The `path` leads from the member that asks to the one that sent it here.
pub fn receive_drain(step: &mut Step, state: &mut State, from: Name, number: u64, path: Vec<Name>) {
    let (own, hierarchy) = (state.qmgr.name, &state.hierarchy);
    let is_known = hierarchy.neighbours.contains_key(&from) || hierarchy.former_neighbours.contains_key(&from);
    let passes_on = is_known && !path.contains(&own);
    let forwarded_to: Vec<_> =
        hierarchy.neighbours.keys().copied().filter(|to| passes_on && !path.contains(to)).collect();
    for &to in &forwarded_to {
        owe_ordered(step, state, to, Control::Drain { number, path: [&path[..], &[own]].concat() });
    }
    receive_drained(step, state, number, path, own, forwarded_to);
}

/// Passes a member's answer back along the `path`, or records it here if the path has ended.
pub fn receive_drained(
    step: &mut Step,
    state: &mut State,
    number: u64,
    mut path: Vec<Name>,
    member: Name,
    forwarded_to: Vec<Name>,
) {
    if let Some(next) = path.pop() {
        return owe_ordered(step, state, next, Control::Drained { number, path, member, forwarded_to });
    }
    for former in state.hierarchy.former_neighbours.values_mut() {
        let Some(drain) = former.drain.as_mut().filter(|drain| drain.number == number) else { continue };
        former.drained.insert(member);
        drain.answered.insert(member);
        drain.awaited.remove(&member);
        drain.awaited.extend(forwarded_to.iter().filter(|name| !drain.answered.contains(name)));
    }
}
