//! Writing a batch that is too long to be encoded at once, and keeping it atomic.
//!
//! Its new records are written first, in pieces, each with a list of its keys. The last piece has every other change,
//! and removes the lists. So a record that is still listed belongs to a batch that never ended, and counts as absent.

use foldhash::HashSet;

use super::failures::unreadable;
use openmqi_abi::Failure;
use openmqi_journal::{Batch, Key};

/// The kind of a list's key. It sorts before every kind of record, so a reader has seen all lists before any record.
pub const LIST: u8 = 0;

/// The records of a long batch that are written before its last piece.
#[derive(Default)]
pub(super) struct EarlyPieces {
    pub piece: Batch,
    keys: Vec<(u8, u64)>,
    lists: u64,
}

impl EarlyPieces {
    /// Notes that `key` has been set in the piece.
    pub fn note(&mut self, key: Key) {
        self.keys.push((key.kind, key.id));
    }

    /// The piece with its list, to be written before the rest.
    pub fn take_piece(&mut self) -> Batch {
        super::replica::set(&mut self.piece, Key { kind: LIST, id: self.lists }, &std::mem::take(&mut self.keys));
        self.lists += 1;
        std::mem::take(&mut self.piece)
    }

    /// The last piece, which commits the earlier ones.
    pub fn finish(mut self, rest: Batch) -> Batch {
        if self.piece.is_empty() {
            self.piece = rest;
        } else {
            assert!(self.piece.extend(rest.as_bytes()), "a batch is well formed");
        }
        (0..self.lists).for_each(|id| self.piece.remove(Key { kind: LIST, id }));
        self.piece
    }
}

/// What a batch that never ended has left in a journal: the lists, and the keys that they name.
#[derive(Default)]
pub(super) struct UnfinishedBatch(HashSet<Key>);

impl UnfinishedBatch {
    pub fn take_list(&mut self, key: Key, bytes: &[u8]) -> Result<(), Failure> {
        let listed: Vec<(u8, u64)> = borsh::from_slice(bytes).map_err(|error| unreadable(key, error))?;
        self.0.extend(listed.into_iter().map(|(kind, id)| Key { kind, id }).chain([key]));
        Ok(())
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0.contains(&key)
    }

    /// Removes them all. It must be written before any of their ids is used again.
    pub fn removal(self) -> Batch {
        let (mut keys, mut batch) = (Vec::from_iter(self.0), Batch::default());
        keys.sort_unstable();
        keys.into_iter().for_each(|key| batch.remove(key));
        batch
    }
}
