//! The engine's records in the journal, and the space that is set aside for them.

use std::fmt::Display;

use borsh::BorshDeserialize;

use super::chores::Errand;
use super::repair::unopened;
use super::vault::Vault;
use crate::abi::{Failure, Reason};
use crate::admin::Attribute;
use crate::directory::Keys;
use crate::engine::{self, ContentId, Engine, Now, Record, RecordKind, Update};
use crate::journal::{Batch, Disk, Journal, Key, Reserve, Sizes, Snapshot};
use crate::message::Message;

pub(super) struct Storage<D: Disk> {
    journal: Journal<D>,
    vault: Vault,
    errand: Option<Errand<D>>,
    /// Whether chores wait for [`Storage::run_held_chore`].
    holds_chores: bool,
    warning: Option<String>,
}

impl<D: Disk> Storage<D> {
    /// Opens the journal and gives the engine its records, and then the names of its keys. Only a simulation gives `sizes`.
    pub fn recover(disk: D, keys: Keys, sizes: Option<Sizes>, engine: &mut Engine, now: Now) -> Result<Self, Failure> {
        let journal = Journal::open_with(disk, sizes.unwrap_or_default()).map_err(unopened)?;
        let (mut vault, mut has_keys) = (Vault::new(keys), false);
        for key in journal.keys().filter(|key| key.kind != RecordKind::Content as u8) {
            // The queue manager's own record says where the keys are.
            if !has_keys && key.kind > RecordKind::Object as u8 {
                has_keys = vault.refresh(key_folder(engine));
            }
            match record(&journal, &mut vault, key)? {
                (record, Some(opened)) => engine.restore_sealed(key.id, record, opened)?,
                (record, None) if record.is_kept_apart() => {
                    engine.restore_sealed(
                        key.id,
                        record,
                        message(&journal, &mut vault, RecordKind::Content, key.id),
                    )?;
                }
                (record, None) => engine.restore(key.id, record)?,
            }
        }
        vault.refresh(key_folder(engine));
        let mut storage = Self { journal, vault, errand: None, holds_chores: sizes.is_some(), warning: None };
        storage.hold_back_for_removals();
        // If the disk has no room for it, the first call that needs some will say so.
        storage.journal.reserve().covers(engine.promised_bytes());
        storage.tell_keys(engine, now);
        Ok(storage)
    }

    pub fn look_at_keys(&mut self, engine: &mut Engine, now: Now) {
        if self.vault.refresh(key_folder(engine)) {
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
        engine.handle_keys(names, folder, |id| message(&self.journal, &mut self.vault, RecordKind::Retained, id), now);
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take().or_else(|| self.vault.warnings.pop())
    }

    /// Makes the engine's batches durable, and says how many there were.
    pub fn write(&mut self, engine: &mut Engine) -> Result<usize, Failure> {
        let batches = std::iter::from_fn(|| engine.poll_batch()).map(|updates| self.encode(updates));
        let mut batches = batches.collect::<Result<Vec<_>, _>>()?;
        let count = batches.len();
        batches.retain(|batch| !batch.is_empty());

        if !batches.is_empty() {
            self.journal.promise(engine.promised_bytes());
            self.journal.append(&batches).map_err(unwritable)?;
            self.hold_back_for_removals();
        }
        Ok(count)
    }

    /// A message's content goes in the same append as its last entry.
    fn hold_back_for_removals(&self) {
        self.journal.reserve().hold_back(self.journal.count(|kind| kind != RecordKind::Content as u8));
    }

    pub fn reserve(&self) -> Reserve<D> {
        self.journal.reserve().clone()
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
        message(&self.journal, &mut self.vault, RecordKind::Content, content.0)
    }

    pub fn snapshot(&self) -> Snapshot<D> {
        self.journal.snapshot()
    }

    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// Takes in finished background work and starts what is due.
    pub fn tend(&mut self) {
        if let Some(errand) = self.errand.take_if(|errand| errand.is_finished()) {
            self.finish(errand);
        }
        if let Some(chore) = self.journal.poll_chore() {
            self.errand = Some(if self.holds_chores { Errand::Held(chore) } else { Errand::spawn(chore) });
        }
    }

    pub fn run_held_chore(&mut self) {
        self.errand = self.errand.take().map(Errand::advanced);
    }

    fn finish(&mut self, errand: Errand<D>) {
        // The engine says when a full disk matters.
        if let Some(Err(error)) = errand.result().map(|done| self.journal.finish(done))
            && !error.is_disk_full()
        {
            self.warning = Some(format!("the journal could not reclaim or prepare space: {error}"));
        }
    }
}

impl<D: Disk> Drop for Storage<D> {
    /// Nothing may touch the files once their owner has let go of them.
    fn drop(&mut self) {
        if let Some(errand) = self.errand.take() {
            self.finish(errand);
        }
    }
}

impl<D: Disk> engine::Reserve for Reserve<D> {
    fn covers(&self, bytes: u64, growth: bool) -> bool {
        if growth { self.covers_growth(bytes) } else { Reserve::covers(self, bytes) }
    }
}

/// A record and, if a sealed message follows it, what came of opening that.
fn record<D: Disk>(
    journal: &Journal<D>,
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

fn message<D: Disk>(journal: &Journal<D>, vault: &mut Vault, kind: RecordKind, id: u64) -> Result<Message, Failure> {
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
