//! Reading the time that a hierarchy's members share.

use super::save_for_hierarchy;
use crate::state::hierarchy::clock::{ANSWERS, Clock, MARGIN, MILLISECOND, SavedClock, Time};
use crate::state::hierarchy::{Hierarchy, Saved};
use crate::state::identifiers::Identifiers;
use crate::step::Step;
use openmqi_model::Name;

/// How far behind a relation may seem before it is told the time.
const TOLERANCE: Time = 1000 * MILLISECOND;

/// Answers a relation whose control message shows a time that is well behind. It may only have been delayed.
pub fn correct_clock_of(hierarchy: &mut Hierarchy, relation: Name, its_time: Time) {
    if its_time + TOLERANCE < hierarchy.clock.last {
        hierarchy.relations.entry(relation).and_modify(|it| it.owed.time = it.owed.time.max(Some(0)));
    }
}

/// A new reading of the hierarchy's clock, which is later than `heard`.
pub fn time_after(step: &mut Step, ids: &mut Identifiers, hierarchy: &mut Hierarchy, heard: Time) -> Time {
    if hierarchy.clock.advance(step.now, heard) {
        hierarchy.relations.values_mut().for_each(|relation| relation.owed.time = Some(ANSWERS));
        hierarchy.is_pending = true;
    }
    let Clock { record, saved, last, .. } = hierarchy.clock;
    if last > saved.ceiling {
        let record = record.unwrap_or_else(|| ids.next_serial());
        let saved = SavedClock { ceiling: last + MARGIN, ..saved };
        (hierarchy.clock.record, hierarchy.clock.saved) = (Some(record), saved);
        save_for_hierarchy(step, record, Saved::Clock(saved));
    }
    last
}
