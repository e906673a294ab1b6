//! Disk space for the non-persistent messages on queues with NPMCLASS(HIGH), which a clean stop must write.

use std::sync::{Arc, Weak};

use super::held::HeldSpace;
use super::{DiskNeed, DiskSpace};
use crate::state::State;
use crate::state::clock::Now;
use crate::state::entry::Entry;
use crate::state::message_list::Position;
use crate::state::owed::Owed;
use crate::state::queue::{QueueId, Queues};
use crate::state::queue_manager::QueueManager;
use crate::state::store::ContentId;
use openmqi_abi::MQNPM_CLASS_HIGH;
use openmqi_admin::Attribute;

/// The bytes that one queue's entry takes in the record of a message that a clean stop saves, besides its label.
const PLACE_BYTES: u64 = 32;

/// The overhead of the record of a message that a clean stop saves. It includes a seal, and the sector that the next
/// start writes to remove the record.
const KEPT_RECORD_BYTES: u64 = 1024;

/// Which non-persistent messages a clean stop saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Only the messages on queues with NPMCLASS(HIGH) are saved.
    HighClass,
    /// All are saved, because nobody asked for this stop, and so nobody should notice it.
    Everything,
}

/// The disk space held for one entry and for its message, which it may share with other entries.
#[derive(Debug)]
pub struct SpaceForStop {
    _entry: HeldSpace,
    _message: Arc<HeldSpace>,
}

#[derive(Default)]
pub struct SpaceForStopHolder {
    /// The message for which space was held last. The copies of a publication come one after another.
    last: Option<(ContentId, Weak<HeldSpace>)>,
    /// Whether some messages are without their space, because the disk was full when they came to need it.
    is_lacking: bool,
}

impl SpaceForStopHolder {
    /// Holds the disk space that a clean stop will need for the entry. `None` means that the disk is too full.
    pub fn hold(&mut self, disk: &DiskSpace, entry: &Entry, need: DiskNeed) -> Option<Arc<SpaceForStop>> {
        let content = entry.label.content;
        let shared = self.last.as_ref().filter(|(last, _)| *last == content).and_then(|(_, held)| held.upgrade());
        let entry_bytes = borsh::object_length(&entry.label).unwrap_or(0) as u64 + PLACE_BYTES;
        let message_bytes = entry
            .message
            .as_ref()
            .filter(|_| shared.is_none())
            .map_or(0, |message| KEPT_RECORD_BYTES + borsh::object_length(message).unwrap_or(0) as u64);
        if !disk.has(entry_bytes + message_bytes, need) {
            return None;
        }
        let message = shared.unwrap_or_else(|| Arc::new(HeldSpace::new(message_bytes, &disk.held)));
        self.last = Some((content, Arc::downgrade(&message)));
        Some(Arc::new(SpaceForStop { _entry: HeldSpace::new(entry_bytes, &disk.held), _message: message }))
    }
}

#[inline]
pub fn needs_space_for_stop(qmgr: &QueueManager, queues: &Queues, queue: QueueId) -> bool {
    is_kept_by(qmgr, queues, Keep::HighClass, queue)
}

/// Holds disk space for the queue's messages that have none yet: those from a restart, from a lane, or from before the
/// queue was altered.
pub fn hold_space_for_stop_on_queue(now: Now, state: &mut State, id: QueueId, need: DiskNeed) {
    if !needs_space_for_stop(&state.qmgr, &state.queues, id) {
        return;
    }
    let Ok(queue) = state.queues.get_mut(id) else { return };
    let lacking =
        queue.messages.ready.iter().filter(|(_, entry)| !entry.stored && entry.label.space_for_stop.is_none());
    let lacking: Vec<Position> = lacking.map(|(position, _)| position).collect();
    for position in lacking {
        match queue
            .messages
            .ready
            .get(position)
            .and_then(|entry| state.owed.space_for_stop.hold(&state.disk, entry, need))
        {
            Some(space) => queue.messages.ready.set_space_for_stop(position, space),
            None => return note_lack_of_space_for_stop(now, &mut state.owed),
        }
    }
}

/// Arranges to hold disk space for the messages that a restart has restored, as soon as the start is over.
pub fn seek_space_for_stop(now: Now, state: &mut State) {
    let is_wanted = |id| {
        needs_space_for_stop(&state.qmgr, &state.queues, id)
            && state.queues.get(id).is_ok_and(|queue| queue.depth() > 0)
    };
    if state.queues.ids().into_iter().any(is_wanted) {
        (state.owed.space_for_stop.is_lacking, state.owed.due) = (true, Some(now.steady));
    }
}

pub fn note_lack_of_space_for_stop(now: Now, owed: &mut Owed) {
    owed.space_for_stop.is_lacking = true;
    owed.schedule_retry(now);
}

pub fn retry_space_for_stop(now: Now, state: &mut State) {
    if !state.owed.space_for_stop.is_lacking {
        return;
    }
    if state.disk.has(0, DiskNeed::Message) {
        state.owed.space_for_stop.is_lacking = false;
        state.queues.ids().into_iter().for_each(|id| hold_space_for_stop_on_queue(now, state, id, DiskNeed::Message));
    } else {
        state.owed.schedule_retry(now);
    }
}

pub fn is_kept_by(qmgr: &QueueManager, queues: &Queues, keep: Keep, queue: QueueId) -> bool {
    let Ok(queue) = queues.get(queue) else { return false };
    let is_high = queue.attributes.integer(Attribute::NPMCLASS) == MQNPM_CLASS_HIGH;
    qmgr.journaled && queue.is_durable() && (keep == Keep::Everything || is_high)
}
