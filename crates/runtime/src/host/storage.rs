//! The engine's records as bytes, sealed where they must be.

use std::mem;

use borsh::BorshDeserialize;
use foldhash::HashSet;

use super::failures::{damaged, unreadable};
use super::key_ring::KeyRing;
use super::long_batches::{self, EarlyPieces, UnfinishedBatch};
use super::record_store::{ManagedJournal, RecordStore};
use super::replica;
use crate::directory::Keys;
use openmqi_abi::{Failure, Reason};
use openmqi_admin::Attribute;
use openmqi_engine::{ContentId, Engine, Now, Record, RecordKind, Update};
use openmqi_journal::{Batch, Disk, Key};
use openmqi_model::Message;

pub(super) struct Storage<D: Disk> {
    pub record_store: Box<dyn RecordStore<D>>,
    key_ring: KeyRing,
}

impl<D: Disk> Storage<D> {
    /// Gives the engine its records, and then the names of its keys.
    pub fn recover(
        record_store: Box<dyn RecordStore<D>>,
        keys: Keys,
        engine: &mut Engine,
        now: Now,
    ) -> Result<Self, Failure> {
        let (mut key_ring, mut has_keys, journal) = (KeyRing::new(keys), false, &*record_store);
        let mut unfinished = UnfinishedBatch::default();
        for key in journal.keys().filter(|key| key.kind != RecordKind::Content as u8) {
            if key.kind == long_batches::LIST {
                unfinished.take_list(key, &journal.read(key).map_err(damaged)?.unwrap_or_default())?;
            }
            if unfinished.contains(key) {
                continue;
            }
            if !replica::is_engine_record(key.kind) {
                return Err(Reason::Q_MGR_NOT_AVAILABLE.because(
                    "it is a node of a group; start it with openmqi serve --node, or see openmqi group leave --help",
                ));
            }
            // The queue manager's own record says where the keys are.
            if !has_keys && key.kind > RecordKind::Object as u8 {
                has_keys = key_ring.refresh(key_folder(engine), journal.agreed_keys());
            }
            match record(journal, &mut key_ring, key)? {
                (record, Some(opened)) => engine.restore_sealed(key.id, record, opened)?,
                (record, None) if record.is_kept_apart() => {
                    engine.restore_sealed(
                        key.id,
                        record,
                        message(journal, &mut key_ring, RecordKind::Content, key.id),
                    )?;
                }
                (record, None) => engine.restore(key.id, record)?,
            }
        }
        key_ring.refresh(key_folder(engine), journal.agreed_keys());
        let mut storage = Self { record_store, key_ring };
        storage.append(vec![unfinished.removal()], engine)?;
        // If the disk has no room for it, the first call that needs some will say so.
        storage.record_store.reserve().covers(engine.promised_bytes(), false);
        storage.report_keys(engine, now);
        Ok(storage)
    }

    pub fn refresh_keys(&mut self, engine: &mut Engine, now: Now) {
        if self.key_ring.refresh(key_folder(engine), self.record_store.agreed_keys()) {
            self.report_keys(engine, now);
        }
    }

    /// Reads the keys again if KEYDIR has changed.
    pub fn follow_key_folder(&mut self, engine: &mut Engine, now: Now) {
        if !self.key_ring.follows(key_folder(engine)) {
            self.refresh_keys(engine, now);
        }
    }

    fn report_keys(&mut self, engine: &mut Engine, now: Now) {
        let (names, folder) = (self.key_ring.present(), self.key_ring.folder());
        engine.handle_keys(
            names,
            folder,
            |id| message(&*self.record_store, &mut self.key_ring, RecordKind::Retained, id),
            now,
        );
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.record_store
            .local_journal()
            .and_then(|managed_journal| managed_journal.warning.take())
            .or_else(|| self.key_ring.warnings.pop())
    }

    /// Makes the engine's batches durable, and says how many there were. It encodes only so much at a time.
    pub fn write(&mut self, engine: &mut Engine) -> Result<usize, Failure> {
        let (mut count, mut waiting, mut waiting_bytes) = (0, Vec::new(), 0);
        while let Some(updates) = engine.poll_batch() {
            let (bytes, piece) = (updates.iter().map(length_of).sum(), piece_bytes(engine));
            if waiting_bytes + bytes > piece {
                self.append(mem::take(&mut waiting), engine)?;
                waiting_bytes = 0;
            }
            let batch = if bytes > piece {
                self.write_in_pieces(updates, bytes, engine)?
            } else {
                self.encode(updates, bytes)?
            };
            (count, waiting_bytes) = (count + 1, waiting_bytes + batch.byte_len());
            waiting.push(batch);
        }
        self.append(waiting, engine).map(|()| count)
    }

    fn append(&mut self, mut batches: Vec<Batch>, engine: &Engine) -> Result<(), Failure> {
        batches.retain(|batch| !batch.is_empty());
        if batches.is_empty() { Ok(()) } else { self.record_store.append(&batches, engine.promised_bytes()) }
    }

    fn encode(&mut self, updates: openmqi_engine::Batch, bytes: usize) -> Result<Batch, Failure> {
        let mut batch = Batch::with_capacity(bytes);
        updates.into_iter().try_for_each(|update| self.encode_into(&mut batch, update)).map(|()| batch)
    }

    /// Writes most of a long batch's new records, after all earlier batches, and gives the piece that ends it.
    fn write_in_pieces(
        &mut self,
        updates: openmqi_engine::Batch,
        mut bytes_left: usize,
        engine: &Engine,
    ) -> Result<Batch, Failure> {
        let (mut early, mut rest, piece) = (EarlyPieces::default(), Batch::default(), piece_bytes(engine));
        // A key's changes must keep their order.
        let mut keys_in_rest = HashSet::default();
        for update in updates {
            // If only a little is left, it joins this piece and saves a sync.
            if early.piece.byte_len() >= piece && bytes_left > piece / 4 {
                self.append(vec![early.take_piece()], engine)?;
            }
            bytes_left -= length_of(&update);
            let key = key_of(&update);
            if matches!(update, Update::Set(..)) && !keys_in_rest.contains(&key) && !self.record_store.contains(key) {
                self.encode_into(&mut early.piece, update)?;
                early.note(key);
            } else {
                // A key that is stored already never goes in an early piece, so it need not be remembered.
                keys_in_rest.extend((!self.record_store.contains(key)).then_some(key));
                self.encode_into(&mut rest, update)?;
            }
        }
        Ok(early.finish(rest))
    }

    fn encode_into(&mut self, batch: &mut Batch, update: Update) -> Result<(), Failure> {
        let (key, mut written) = (key_of(&update), Ok(()));
        match update {
            Update::Set(_, record) => batch.set(key, |bytes| written = self.key_ring.write(key, &record, bytes)),
            Update::Remove(..) => batch.remove(key),
        }
        written
    }

    pub fn read(&mut self, content: ContentId) -> Result<Message, Failure> {
        message(&*self.record_store, &mut self.key_ring, RecordKind::Content, content.0)
    }

    pub fn poll_background(&mut self) {
        self.record_store.local_journal().into_iter().for_each(ManagedJournal::poll_background);
    }
}

/// About how much is encoded at a time. A node of a group holds several copies of that while it is written.
fn piece_bytes(engine: &Engine) -> usize {
    (engine.ledger().limit() / 128).clamp(256 << 10, 8 << 20)
}

fn key_of(update: &Update) -> Key {
    match update {
        Update::Set(id, record) => Key { kind: record.kind() as u8, id: *id },
        Update::Remove(kind, id) => Key { kind: *kind as u8, id: *id },
    }
}

/// The length of an update's encoding. Sealing adds a little to it.
fn length_of(update: &Update) -> usize {
    const KEY_AND_LENGTH: usize = 18;
    match update {
        Update::Set(_, record) => KEY_AND_LENGTH + borsh::object_length(record).unwrap_or(0),
        Update::Remove(..) => KEY_AND_LENGTH,
    }
}

/// A record and, if a sealed message follows it, the result of decrypting that.
fn record<D: Disk>(
    journal: &dyn RecordStore<D>,
    key_ring: &mut KeyRing,
    key: Key,
) -> Result<(Record, Option<Result<Message, Failure>>), Failure> {
    let mut bytes = journal.read(key).map_err(damaged)?.ok_or_else(|| damaged(format!("{key:?} is missing")))?;
    let mut rest = bytes.as_slice();
    let record = Record::deserialize(&mut rest).map_err(|error| unreadable(key, error))?;
    let length = bytes.len() - rest.len();
    let (clear_part, sealed) = bytes.split_at_mut(length);
    let opened = match record.seal() {
        Some(seal) => Some(key_ring.open(key, seal, clear_part, sealed)),
        None if sealed.is_empty() => None,
        None => return Err(unreadable(key, "it is too long")),
    };
    Ok((record, opened))
}

fn message<D: Disk>(
    journal: &dyn RecordStore<D>,
    key_ring: &mut KeyRing,
    kind: RecordKind,
    id: u64,
) -> Result<Message, Failure> {
    let (record, opened) = record(journal, key_ring, Key { kind: kind as u8, id })?;
    opened.unwrap_or_else(|| record.into_content().ok_or_else(|| damaged("a message's record holds something else")))
}

fn key_folder(engine: &Engine) -> &str {
    engine.attributes().text(Attribute::KEYDIR)
}
