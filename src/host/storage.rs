//! The engine's records as bytes, sealed where they must be.

use std::fmt::Display;

use borsh::BorshDeserialize;

use super::backing::{Backing, Keeper};
use super::replica;
use super::vault::Vault;
use crate::abi::{Failure, Reason};
use crate::admin::Attribute;
use crate::directory::Keys;
use crate::engine::{self, ContentId, Engine, Now, Record, RecordKind, Update};
use crate::journal::{Batch, Disk, Key};
use crate::message::Message;

pub(super) struct Storage<D: Disk> {
    pub backing: Box<dyn Backing<D>>,
    vault: Vault,
}

impl<D: Disk> Storage<D> {
    /// Gives the engine its records, and then the names of its keys.
    pub fn recover(backing: Box<dyn Backing<D>>, keys: Keys, engine: &mut Engine, now: Now) -> Result<Self, Failure> {
        let (mut vault, mut has_keys, journal) = (Vault::new(keys), false, &*backing);
        for key in journal.keys().filter(|key| key.kind != RecordKind::Content as u8) {
            if !replica::is_engines(key.kind) {
                return Err(Reason::Q_MGR_NOT_AVAILABLE.because(
                    "it is a node of a group; start it with openmqi serve --node, or see openmqi group leave --help",
                ));
            }
            // The queue manager's own record says where the keys are.
            if !has_keys && key.kind > RecordKind::Object as u8 {
                has_keys = vault.refresh(key_folder(engine), journal.agreed_keys());
            }
            match record(journal, &mut vault, key)? {
                (record, Some(opened)) => engine.restore_sealed(key.id, record, opened)?,
                (record, None) if record.is_kept_apart() => {
                    engine.restore_sealed(key.id, record, message(journal, &mut vault, RecordKind::Content, key.id))?;
                }
                (record, None) => engine.restore(key.id, record)?,
            }
        }
        vault.refresh(key_folder(engine), journal.agreed_keys());
        let mut storage = Self { backing, vault };
        // If the disk has no room for it, the first call that needs some will say so.
        storage.backing.reserve().covers(engine.promised_bytes(), false);
        storage.tell_keys(engine, now);
        Ok(storage)
    }

    pub fn look_at_keys(&mut self, engine: &mut Engine, now: Now) {
        if self.vault.refresh(key_folder(engine), self.backing.agreed_keys()) {
            self.tell_keys(engine, now);
        }
    }

    /// Looks at the keys if KEYDIR has changed.
    pub fn follow_key_folder(&mut self, engine: &mut Engine, now: Now) {
        if !self.vault.follows(key_folder(engine)) {
            self.look_at_keys(engine, now);
        }
    }

    fn tell_keys(&mut self, engine: &mut Engine, now: Now) {
        let (names, folder) = (self.vault.present(), self.vault.folder());
        engine.handle_keys(names, folder, |id| message(&*self.backing, &mut self.vault, RecordKind::Retained, id), now);
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.backing.keeper().and_then(|keeper| keeper.warning.take()).or_else(|| self.vault.warnings.pop())
    }

    /// Makes the engine's batches durable, and says how many there were.
    pub fn write(&mut self, engine: &mut Engine) -> Result<usize, Failure> {
        let batches = std::iter::from_fn(|| engine.poll_batch()).map(|updates| self.encode(updates));
        let mut batches = batches.collect::<Result<Vec<_>, _>>()?;
        let count = batches.len();
        batches.retain(|batch| !batch.is_empty());

        if !batches.is_empty() {
            self.backing.append(&batches, engine.promised_bytes())?;
        }
        Ok(count)
    }

    fn encode(&mut self, updates: engine::Batch) -> Result<Batch, Failure> {
        let mut batch = Batch::with_capacity(updates.iter().map(Update::size_hint).sum());
        for update in updates {
            match update {
                Update::Set(id, record) => {
                    let (key, mut written) = (Key { kind: record.kind() as u8, id }, Ok(()));
                    batch.set(key, |bytes| written = self.vault.write(key, &record, bytes));
                    written?;
                }
                Update::Remove(kind, id) => batch.remove(Key { kind: kind as u8, id }),
            }
        }
        Ok(batch)
    }

    pub fn read(&mut self, content: ContentId) -> Result<Message, Failure> {
        message(&*self.backing, &mut self.vault, RecordKind::Content, content.0)
    }

    pub fn tend(&mut self) {
        self.backing.keeper().into_iter().for_each(Keeper::tend);
    }
}

/// A record and, if a sealed message follows it, what came of opening that.
fn record<D: Disk>(
    journal: &dyn Backing<D>,
    vault: &mut Vault,
    key: Key,
) -> Result<(Record, Option<Result<Message, Failure>>), Failure> {
    let mut bytes = journal.read(key).map_err(damaged)?.ok_or_else(|| damaged(format!("{key:?} is missing")))?;
    let mut rest = bytes.as_slice();
    let record = Record::deserialize(&mut rest).map_err(|error| unreadable(key, error))?;
    let length = bytes.len() - rest.len();
    let (outline, sealed) = bytes.split_at_mut(length);
    let opened = match record.seal() {
        Some(seal) => Some(vault.open(key, seal, outline, sealed)),
        None if sealed.is_empty() => None,
        None => return Err(unreadable(key, "it is too long")),
    };
    Ok((record, opened))
}

fn message<D: Disk>(
    journal: &dyn Backing<D>,
    vault: &mut Vault,
    kind: RecordKind,
    id: u64,
) -> Result<Message, Failure> {
    let (record, opened) = record(journal, vault, Key { kind: kind as u8, id })?;
    opened.unwrap_or_else(|| record.into_content().ok_or_else(|| damaged("a message's record holds something else")))
}

fn key_folder(engine: &Engine) -> &str {
    engine.attributes().text(Attribute::KEYDIR)
}

pub(super) fn unreadable(key: Key, error: impl Display) -> Failure {
    damaged(format!("{key:?}, perhaps from a later release: {error}"))
}

pub(super) fn unwritable(error: impl Display) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the journal cannot be written: {error}"))
}

pub(super) fn damaged(error: impl Display) -> Failure {
    Reason::OBJECT_DAMAGED.because(format!("the journal cannot be read: {error}"))
}
