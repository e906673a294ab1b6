//! Sealed records at a restart, and what waits for a key that is missing.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use crate::record::{Record, RecordKind, Stored};
use crate::retained::{Publication, Retained};
use crate::{ContentId, Engine, Now};
use openmqi_abi::Failure;
use openmqi_model::Message;

impl Engine {
    /// As [`Engine::restore`], for a record whose message is sealed, given what came of opening that.
    pub fn restore_sealed(&mut self, id: u64, record: Record, opened: Result<Message, Failure>) -> Result<(), Failure> {
        record.check(id)?;
        self.last_serial = self.last_serial.max(id);
        match (record.0, opened) {
            (Stored::SealedRetained { topic, expires, .. }, Ok(message)) => {
                self.restore(id, Record(Stored::Retained(Publication { topic, message: message.into(), expires })))?;
            }
            (Stored::SealedRetained { topic, expires, .. }, Err(failure)) => {
                // It holds its topic's place, so that it can still expire, be cleared or be replaced.
                let publication = Publication { topic: Arc::clone(&topic), message: Arc::default(), expires };
                self.schedule_sweep();
                self.retained.insert(topic, Retained { id, stored: true, publication, locked: Some(failure) });
            }
            (Stored::KeptApart(entries), Ok(message)) => {
                if !self.store.holds(ContentId(id)) {
                    self.store.remove(RecordKind::Content, id);
                }
                self.restore(id, Record(Stored::Kept { message: message.into(), entries }))?;
            }
            (Stored::KeptApart(entries), Err(_)) => {
                // The message can only stay on disk, so its entries are journaled like those of a persistent one.
                self.store.remove(RecordKind::Kept, id);
                entries.iter().for_each(|_| self.store.count_restored(ContentId(id)));
                for placed in entries {
                    self.store.set(placed.position.serial, Stored::Entry(placed.clone()));
                    self.restore_entry(placed, None);
                }
            }
            (stored, _) => self.restore(id, Record(stored))?,
        }
        Ok(())
    }

    /// The keys in `folder` have changed, and are now these. `open` tries the retained record of an id again.
    pub fn handle_keys(
        &mut self,
        names: BTreeSet<String>,
        folder: String,
        mut open: impl FnMut(u64) -> Result<Message, Failure>,
        now: Now,
    ) {
        self.now = now;
        self.protection.remembered.extend(names.iter().cloned());
        (self.protection.keys, self.protection.folder) = (names, folder);
        for retained in self.retained.values_mut().filter(|retained| retained.locked.is_some()) {
            match open(retained.id) {
                Ok(message) => {
                    retained.stored = message.descriptor.is_persistent();
                    if !retained.stored {
                        self.store.remove(RecordKind::Retained, retained.id);
                    }
                    self.memory.charge_message(&message);
                    (retained.publication.message, retained.locked) = (message.into(), None);
                }
                Err(failure) => retained.locked = Some(failure),
            }
        }
        for (position, entry) in mem::take(&mut self.protection.unreported) {
            self.discard_expired(position, entry);
        }
        self.resume_sealing_with_keys();
        self.conclude(None);
    }
}
