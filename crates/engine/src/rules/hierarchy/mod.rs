//! What a hierarchy adds to publishing and subscribing: which copies go to other members, and which publication is
//! retained.

pub mod clock;
pub mod demand;
pub mod history;
pub mod publications;
pub mod replays;
pub mod retained;

use super::queuing::put::wrap_for_transmission;
use super::queuing::staging::stage_message;
use super::resolve::path_to;
use crate::state::State;
use crate::state::disk::{DiskNeed, DiskSpace};
use crate::state::hierarchy::SavedHierarchy;
use crate::state::hierarchy::wire::CONTROL;
use crate::state::outbox::Outbox;
use crate::state::path::{Address, Path, PathEnd};
use crate::state::record::Stored;
use crate::step::Step;
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Message, Name};

/// What a record takes on the disk besides its value.
const HIERARCHY_RECORD_BYTES: u64 = 1024;

pub fn save_for_hierarchy(step: &mut Step, record: u64, saved: SavedHierarchy) {
    step.changes.set(record, Stored::Hierarchy(Box::new(saved)));
}

/// Journals a record unless the disk is too full. There is always space beside a persistent message that was accepted,
/// and a full disk must not stop non-persistent messages.
pub fn save_unless_disk_is_full(step: &mut Step, disk: &mut DiskSpace, record: u64, saved: SavedHierarchy) {
    let bytes = HIERARCHY_RECORD_BYTES + borsh::object_length(&saved).unwrap_or(0) as u64;
    if disk.claim(&mut step.claim, bytes, DiskNeed::Bookkeeping) {
        save_for_hierarchy(step, record, saved);
    }
}

pub fn log_for_hierarchy(outbox: &mut Outbox, line: String) {
    outbox.log(format!("hierarchy: {}", line.replace(char::is_control, " ")));
}

pub fn stage_for(
    step: &mut Step,
    state: &mut State,
    queue_manager: Name,
    queue: Name,
    mut message: Message,
) -> Result<(), Failure> {
    let (path, PathEnd::Remote(remote)) = path_to(state, Address { queue, queue_manager })? else {
        return Err(misrouted(queue_manager));
    };
    wrap_for_transmission(step.now, &state.qmgr, &mut state.ids, &mut message, *remote);
    stage_message(step, state, path, message.into())
}

/// Gives the path to a neighbour's transmission queue. A neighbour answers under its own name, so an alias for it must
/// keep that name.
pub fn route_to(state: &State, queue_manager: Name) -> Result<Path, Failure> {
    match path_to(state, Address { queue: CONTROL, queue_manager })? {
        (path, PathEnd::Remote(remote)) if remote.queue_manager == queue_manager => Ok(path),
        _ => Err(misrouted(queue_manager)),
    }
}

fn misrouted(name: Name) -> Failure {
    Reason::UNKNOWN_REMOTE_Q_MGR.because(format!("the alias {name} must have RQMNAME({name}) to serve a hierarchy"))
}
