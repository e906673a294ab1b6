//! The commands on a hierarchy.

use super::queue_manager::alter_queue_manager;
use crate::features::hierarchy::former::end_former;
use crate::features::hierarchy::membership::{leave_neighbour, resynchronise_neighbours};
use crate::state::State;
use crate::state::hierarchy::Hierarchy;
use crate::step::Step;
use openmqi_abi::{Failure, MQPSM_ENABLED, Reason};
use openmqi_admin::{Attribute as A, Attributes, HierarchyCommand, check_object_name};
use openmqi_model::Name;

pub fn execute_on_hierarchy(step: &mut Step, state: &mut State, command: HierarchyCommand) -> Result<(), Failure> {
    match command {
        HierarchyCommand::Refresh => resynchronise_neighbours(step, state),
        HierarchyCommand::Reset { name, is_parent } => {
            check_object_name(&name)?;
            let name = Name::new(name);
            if is_parent && name == state.qmgr.named_parent() {
                return alter_queue_manager(step, state, &vec![(A::PARENT, "".into())]);
            }
            if state.hierarchy.former_neighbours.get(&name).is_some_and(|former| former.saved.was_parent == is_parent) {
                end_former(step, state, name);
                return Ok(());
            }
            if state.hierarchy.neighbours.get(&name).is_none_or(|neighbour| is_parent || neighbour.is_parent()) {
                let role = if is_parent { "the parent" } else { "a child" };
                return Err(Reason::UNKNOWN_OBJECT_NAME.because(format!("{name} is not {role} of this queue manager")));
            }
            leave_neighbour(step, state, name, format!("RESET QMGR was run on {}", state.qmgr.name));
            // The current drains may be waiting for that child, which will never answer.
            state.hierarchy.former_neighbours.values_mut().for_each(|former| former.drain = None);
        }
    }
    Ok(())
}

/// Checks that the attributes which ALTER QMGR would leave have the PSMODE that a hierarchy needs.
pub fn check_pubsub_mode(hierarchy: &Hierarchy, new: &Attributes) -> Result<(), Failure> {
    let has_children = hierarchy.neighbours.values().any(|neighbour| !neighbour.is_parent());
    if new.integer(A::PSMODE) != MQPSM_ENABLED && (has_children || !new.text(A::PARENT).is_empty()) {
        return Err(
            Reason::CF_PUBSUB_INHIBITED.because("a queue manager that has a PARENT or children needs PSMODE(ENABLED)")
        );
    }
    Ok(())
}
