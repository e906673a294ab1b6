//! Reading the time that a hierarchy's members share.

use super::save_for_hierarchy;
use crate::state::hierarchy::clock::{ANSWERS, HierarchyClock, HierarchyTime, MARGIN, MILLISECOND, SavedClock};
use crate::state::hierarchy::{Hierarchy, SavedHierarchy};
use crate::state::identifiers::Identifiers;
use crate::step::Step;
use openmqi_model::Name;

/// How far behind a neighbour's clock may seem before that neighbour is sent the time.
const TOLERANCE: HierarchyTime = 1000 * MILLISECOND;

/// Sends the time to a neighbour whose control message shows a time that is well behind, though the message may only
/// have been delayed.
pub fn correct_clock_of(hierarchy: &mut Hierarchy, neighbour: Name, its_time: HierarchyTime) {
    if its_time + TOLERANCE < hierarchy.clock.last {
        hierarchy.neighbours.entry(neighbour).and_modify(|it| it.owed.time = it.owed.time.max(Some(0)));
    }
}

/// Takes a new reading of the hierarchy's clock, which is later than `received`.
pub fn time_after(
    step: &mut Step,
    ids: &mut Identifiers,
    hierarchy: &mut Hierarchy,
    received: HierarchyTime,
) -> HierarchyTime {
    if hierarchy.clock.advance(step.now, received) {
        hierarchy.neighbours.values_mut().for_each(|neighbour| neighbour.owed.time = Some(ANSWERS));
        hierarchy.is_pending = true;
    }
    let HierarchyClock { record, saved, last, .. } = hierarchy.clock;
    if last > saved.ceiling {
        let record = record.unwrap_or_else(|| ids.next_serial());
        let saved = SavedClock { ceiling: last + MARGIN, ..saved };
        (hierarchy.clock.record, hierarchy.clock.saved) = (Some(record), saved);
        save_for_hierarchy(step, record, SavedHierarchy::HierarchyClock(saved));
    }
    last
}
