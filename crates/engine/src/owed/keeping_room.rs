//! Disk space for the non-persistent messages on queues with NPMCLASS(HIGH), which a clean stop must write.

use std::sync::{Arc, Weak};

use crate::held_room::HeldRoom;
use crate::queue::QueueId;
use crate::room::{Need, Room, disk_full};
use crate::shelf::{Entry, Position};
use crate::stop::Keep;
use crate::{ContentId, Engine};
use openmqi_abi::Failure;

/// What a place on a queue takes in the record of a kept message, besides its label.
const PLACE_BYTES: u64 = 32;
/// What that record takes besides, with a seal, and then the sector in which the next start removes it.
const RECORD_BYTES: u64 = 1024;

/// The space for one entry, and for the message that it may share with others.
#[derive(Debug)]
pub(crate) struct KeepingRoom {
    _entry: HeldRoom,
    _message: Arc<HeldRoom>,
}

#[derive(Default)]
pub(super) struct Keeping {
    /// The message for which space was held last. The copies of a publication come one after another.
    last: Option<(ContentId, Weak<HeldRoom>)>,
    /// Whether some messages are without their space, because the disk was full when they came to need it.
    is_lacking: bool,
}

impl Keeping {
    /// `None` if the disk has no room.
    fn hold(&mut self, room: &Room, entry: &Entry, need: Need) -> Option<Arc<KeepingRoom>> {
        let content = entry.label.content;
        let shared = self.last.as_ref().filter(|(last, _)| *last == content).and_then(|(_, held)| held.upgrade());
        let entry_bytes = borsh::object_length(&entry.label).unwrap_or(0) as u64 + PLACE_BYTES;
        let message_bytes = entry
            .message
            .as_ref()
            .filter(|_| shared.is_none())
            .map_or(0, |message| RECORD_BYTES + borsh::object_length(message).unwrap_or(0) as u64);
        if !room.has(entry_bytes + message_bytes, need) {
            return None;
        }
        let message = shared.unwrap_or_else(|| Arc::new(HeldRoom::new(message_bytes, &room.held)));
        self.last = Some((content, Arc::downgrade(&message)));
        Some(Arc::new(KeepingRoom { _entry: HeldRoom::new(entry_bytes, &room.held), _message: message }))
    }
}

impl Engine {
    /// For a message that is about to be staged. If it needs space and there is none, a program's put is refused. One of
    /// the queue manager's own messages goes ahead, and gets its space when there is some.
    #[inline]
    pub(crate) fn hold_room_to_keep(&mut self, queue: QueueId, entry: &mut Entry) -> Result<(), Failure> {
        if entry.label.persistent || !self.needs_room_to_keep(queue) {
            return Ok(());
        }
        entry.label.keeping_room = self.owed.keeping.hold(&self.room, entry, Need::Message);
        match entry.label.keeping_room {
            Some(_) => Ok(()),
            None if entry.label.need == Need::Message => Err(disk_full()),
            None => {
                self.note_lack_of_keeping_room();
                Ok(())
            }
        }
    }

    #[inline]
    pub(crate) fn needs_room_to_keep(&self, queue: QueueId) -> bool {
        self.is_kept_by(Keep::HighClass, queue)
    }

    /// For the messages that have no space yet: from a restart, from a lane, or from before the queue was altered.
    pub(crate) fn hold_room_to_keep_queue(&mut self, id: QueueId, need: Need) {
        if !self.needs_room_to_keep(id) {
            return;
        }
        let Ok(queue) = self.queues.get_mut(id) else { return };
        let lacking = queue.ready.iter().filter(|(_, entry)| !entry.stored && entry.label.keeping_room.is_none());
        let lacking: Vec<Position> = lacking.map(|(position, _)| position).collect();
        for position in lacking {
            match queue.ready.get(position).and_then(|entry| self.owed.keeping.hold(&self.room, entry, need)) {
                Some(room) => queue.ready.give_keeping_room(position, room),
                None => return self.note_lack_of_keeping_room(),
            }
        }
    }

    /// For the messages that a restart has brought back. The disk is asked once the start is over.
    pub(crate) fn seek_keeping_room(&mut self) {
        let is_wanted = |id| self.needs_room_to_keep(id) && self.queues.get(id).is_ok_and(|queue| queue.depth() > 0);
        if self.queues.ids().into_iter().any(is_wanted) {
            (self.owed.keeping.is_lacking, self.owed.due) = (true, Some(self.now.steady));
        }
    }

    fn note_lack_of_keeping_room(&mut self) {
        self.owed.keeping.is_lacking = true;
        self.schedule_retry();
    }

    pub(crate) fn retry_keeping_room(&mut self) {
        if !self.owed.keeping.is_lacking {
            return;
        }
        if self.room.has(0, Need::Message) {
            self.owed.keeping.is_lacking = false;
            self.queues.ids().into_iter().for_each(|id| self.hold_room_to_keep_queue(id, Need::Message));
        } else {
            self.schedule_retry();
        }
    }
}
