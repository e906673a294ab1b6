//! A clean stop, and the non-persistent messages that it saves.

use std::sync::Arc;

use super::queue::QueueId;
use super::record::{Placed, Stored};
use super::room::Need;
use super::shelf::Position;
use super::{ContentId, Engine, Notice, Now};
use openmqi_abi::*;
use openmqi_admin::Attribute;

/// The most messages in one batch. The records for all of them at once would take half as much memory as they do.
const MESSAGES_AT_ONCE: usize = 4096;
/// A stop writes so many backout counts however full the disk is, and leaves the rest of that margin to administrators.
const SURE_BACKOUT_COUNTS: usize = 64;
/// What an entry's record takes besides its label.
const ENTRY_RECORD_BYTES: u64 = 80;

/// Which non-persistent messages a clean stop saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Those on queues with NPMCLASS(HIGH).
    HighClass,
    /// All of them: nobody asked for this stop, so nobody should notice it.
    Everything,
}

/// The non-persistent messages that a clean stop has yet to save.
pub struct ToKeep {
    /// The oldest message's come last.
    entries: Vec<(ContentId, QueueId, Position)>,
    /// How many the disk had no room for.
    unsaved: usize,
}

impl Engine {
    /// Backs out every connection, and gives the messages for [`Engine::keep_some`]. No batch may be outstanding.
    #[must_use]
    pub fn handle_stop(&mut self, keep: Keep, now: Now) -> ToKeep {
        self.recall_all_lanes();
        self.suspend_channels();
        // No monitor will read a trigger now, and DEPTH would turn triggering off for nothing.
        self.triggers = Default::default();
        let mut connections: Vec<_> = self.connections.keys().copied().collect();
        connections.sort_unstable();
        // Nobody may be handed a message that another's departure backs out.
        for &id in &connections {
            self.unpark(id);
            self.unpark_consumers(id);
        }
        self.stop_sessions();
        connections.into_iter().for_each(|id| self.handle_departure(id, now));

        self.shelve_batches_in_doubt();
        self.write_backout_counts();
        let mut unsaved = self.keep_owed(keep);
        for retained in self.retained.values().filter(|retained| keep == Keep::Everything && !retained.stored) {
            if self.room.claim_for_keeping(&retained.publication.message, &retained.publication.topic) {
                self.store.set(retained.id, Stored::Retained(retained.publication.clone()));
            } else {
                unsaved += 1;
            }
        }
        let mut entries = Vec::new();
        for id in self.queues.ids() {
            let Ok(queue) = self.queues.get(id) else { continue };
            if keep == Keep::Everything || queue.attributes.integer(Attribute::NPMCLASS) == MQNPM_CLASS_HIGH {
                let unstored = queue.ready.iter().filter(|(_, entry)| !entry.stored);
                entries.extend(unstored.map(|(position, entry)| (entry.label.content, id, position)));
            }
        }
        entries.sort_unstable_by(|a, b| b.cmp(a));
        self.conclude(None);
        ToKeep { entries, unsaved }
    }

    /// Saves the next of them in a batch, and says whether any are left.
    pub fn keep_some(&mut self, left: &mut ToKeep) -> bool {
        for _ in 0..MESSAGES_AT_ONCE {
            let Some(&(content, ..)) = left.entries.last() else { break };
            let (mut message, mut entries) = (None, Vec::with_capacity(1));
            while let Some((_, queue, position)) = left.entries.pop_if(|entry| entry.0 == content) {
                let Some(entry) = self.queues.get(queue).ok().and_then(|it| it.ready.get(position)) else { continue };
                message = entry.message.as_ref().map(Arc::clone).or(message);
                entries.extend(entry.message.as_ref().map(|_| Placed { queue, position, label: entry.label.clone() }));
            }
            let Some(message) = message else { continue };
            let has_room = entries.iter().all(|placed| placed.label.keeping_room.is_some());
            if !has_room && !self.room.claim_for_keeping(&message, &entries) {
                left.unsaved += 1;
            } else if message.protection.is_some() {
                self.store.set(content.0, Stored::Content(message));
                self.store.set(content.0, Stored::KeptApart(entries));
            } else {
                self.store.set(content.0, Stored::Kept { message, entries });
            }
        }
        if left.entries.is_empty() && left.unsaved > 0 {
            let line = format!("the disk has no room to keep {} non-persistent messages", left.unsaved);
            self.notices.push_back(Notice::Log(line));
        }
        self.conclude(None);
        !left.entries.is_empty()
    }

    /// A backout on a full disk may have raised a count without writing it, so a clean stop writes each one again.
    fn write_backout_counts(&mut self) {
        let mut written = 0;
        for id in self.queues.ids() {
            let Ok(queue) = self.queues.get(id) else { continue };
            let backed_out = queue.ready.iter().filter(|(_, entry)| entry.stored && entry.label.backout_count > 0);
            for (position, entry) in backed_out {
                let bytes = ENTRY_RECORD_BYTES + borsh::object_length(&entry.label).unwrap_or(0) as u64;
                let need = if written < SURE_BACKOUT_COUNTS { Need::Remedy } else { Need::Bookkeeping };
                if !self.room.claim(bytes, need) {
                    return;
                }
                self.store.rewrite_entry(id, position, entry);
                written += 1;
            }
        }
    }
}
