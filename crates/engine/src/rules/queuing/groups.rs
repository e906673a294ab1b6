//! Moving a handle along a group or a logical message, and back after a backout.

use std::sync::Arc;

use crate::state::State;
use crate::state::connection::{ConnectionId, Connections};
use crate::state::group_progress::{Direction, GroupCheckpoint, GroupProgress, ItemOptions, UnfinishedGroup};
use crate::state::handle::Target;
use openmqi_abi::Failure;
use openmqi_model::Group;
use openmqi_protocol::Handle;

pub fn progress_mut(connections: &mut Connections, id: ConnectionId, handle: Handle) -> Option<&mut GroupProgress> {
    let open = connections[id].open_queue_mut(handle)?;
    Some(Arc::make_mut(open.progress.get_or_insert_default()))
}

/// Notes that the handle has put or got this item.
pub fn advance_group(
    state: &mut State,
    id: ConnectionId,
    handle: Handle,
    direction: Direction,
    item: Group,
    item_options: ItemOptions,
) {
    let Some(progress) = progress_mut(&mut state.connections, id, handle) else { return };
    let earlier = std::mem::replace(progress.direction(direction), UnfinishedGroup::after(item, item_options));
    if let Some(unit) = state.connections[id].unit.filter(|_| item_options.syncpoint) {
        state.units.get_mut(unit).add_checkpoint(GroupCheckpoint { handle, direction, earlier });
    }
}

pub fn rewind_group(
    connections: &mut Connections,
    id: ConnectionId,
    GroupCheckpoint { handle, direction, earlier }: GroupCheckpoint,
) {
    if let Some(progress) = progress_mut(connections, id, handle) {
        *progress.direction(direction) = earlier;
    }
}

/// Gives the warning for closing a handle partway through a group or a logical message that it was putting or getting
/// in logical order.
pub fn left_unfinished(connections: &Connections, id: ConnectionId, handle: Handle) -> Option<Failure> {
    let Target::Queue(open) = &connections[id].handles.get(&handle)?.target else { return None };
    let progress = open.progress.as_ref()?;
    let unfinished = [progress.putting, progress.getting]
        .into_iter()
        .flatten()
        .find(|unfinished| unfinished.item_options.logical)?;
    Some(unfinished.abandoned())
}
