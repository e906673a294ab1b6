//! Where a host's records are made durable: in its own journal, or on a majority of a group's nodes.

use std::sync::Arc;
use std::task::Poll;

use super::chores::Errand;
use super::failures::unwritable;
use super::replica;
use crate::directory::KeySet;
use openmqi_abi::Failure;
use openmqi_engine::RecordKind;
use openmqi_journal::{Batch, Disk, Error, Journal, Key, Reserve, Snapshot};

/// The room that is kept for each queued message, so that its BackoutCount can be raised on a full disk.
const ENTRY_REWRITE_BYTES: u64 = 256;

pub trait Backing<D: Disk>: Send {
    /// Ascending.
    fn keys(&self) -> Box<dyn Iterator<Item = Key> + '_>;
    fn contains(&self, key: Key) -> bool;
    fn read(&self, key: Key) -> Result<Option<Vec<u8>>, Error>;
    /// Returns once the batches are durable. Room for `promised` bytes more must stay set aside.
    fn append(&mut self, batches: &[Batch], promised: u64) -> Result<(), Failure>;
    fn reserve(&self) -> Box<dyn openmqi_engine::Reserve>;
    /// All that is durable now.
    fn snapshot(&self) -> Snapshot<D>;
    /// Whether another process takes over if this one goes.
    fn is_replicated(&self) -> bool;
    /// Begins to erase every record that has been replaced or removed, from every file that holds one.
    fn begin_erasure(&mut self);
    /// An error says why the erasure cannot finish yet. It goes on when it is asked again.
    fn poll_erasure(&mut self) -> Poll<Result<(), String>>;
    /// In a group, the only keys that may seal: those that its nodes have been given.
    fn agreed_keys(&self) -> Option<Arc<KeySet>>;
    /// The journal's keeper, if its chores are the host's to see to.
    fn keeper(&mut self) -> Option<&mut Keeper<D>>;
}

/// A journal, with the chore that is out.
pub struct Keeper<D: Disk> {
    pub journal: Journal<D>,
    errand: Option<Errand<D>>,
    /// Whether chores wait for [`Keeper::run_held_chore`].
    holds_chores: bool,
    pub warning: Option<String>,
}

impl<D: Disk> Keeper<D> {
    pub fn new(journal: Journal<D>) -> Self {
        let keeper = Self { journal, errand: None, holds_chores: false, warning: None };
        keeper.hold_back_for_removals();
        keeper
    }

    pub(super) fn holding_chores(mut self) -> Self {
        self.holds_chores = true;
        self
    }

    pub fn write(&mut self, batches: &[Batch], promised: u64) -> Result<(), Error> {
        self.journal.promise(promised);
        self.journal.append(batches)?;
        self.hold_back_for_removals();
        Ok(())
    }

    /// A message's content goes in the same append as its last entry.
    fn hold_back_for_removals(&self) {
        let goes_alone = |kind| kind != RecordKind::Content as u8 && replica::is_engines(kind);
        self.journal.reserve().hold_back(self.journal.count(goes_alone));
        let entries = self.journal.count(|kind| kind == RecordKind::Entry as u8);
        self.journal.reserve().keep_for_rewrites(entries * ENTRY_REWRITE_BYTES);
    }

    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// Takes in finished background work and starts what is due.
    pub fn tend(&mut self) {
        if self.errand.as_ref().is_some_and(Errand::is_finished) {
            self.settle();
        }
        if let Some(chore) = self.journal.poll_chore() {
            self.errand = Some(if self.holds_chores { Errand::Held(chore) } else { Errand::spawn(chore) });
        }
    }

    pub(super) fn run_held_chore(&mut self) {
        self.errand = self.errand.take().map(Errand::advanced);
    }

    /// Ends a run cleanly, as [`Journal::close`] does.
    pub fn close(&mut self) -> Result<(), Failure> {
        self.settle();
        self.journal.close().map_err(unwritable)
    }

    /// Waits for the chore that is out.
    pub fn settle(&mut self) {
        // The engine says when a full disk matters.
        if let Some(Err(error)) = self.errand.take().and_then(Errand::result).map(|done| self.journal.finish(done))
            && !error.is_disk_full()
        {
            self.warning = Some(format!("the journal could not reclaim or prepare space: {error}"));
        }
    }
}

impl<D: Disk> Drop for Keeper<D> {
    /// Nothing may touch the files once their owner has let go of them.
    fn drop(&mut self) {
        self.settle();
    }
}

impl<D: Disk> Backing<D> for Keeper<D> {
    fn keys(&self) -> Box<dyn Iterator<Item = Key> + '_> {
        Box::new(self.journal.keys())
    }

    fn contains(&self, key: Key) -> bool {
        self.journal.contains(key)
    }

    fn read(&self, key: Key) -> Result<Option<Vec<u8>>, Error> {
        self.journal.read(key)
    }

    fn append(&mut self, batches: &[Batch], promised: u64) -> Result<(), Failure> {
        self.write(batches, promised).map_err(unwritable)
    }

    fn reserve(&self) -> Box<dyn openmqi_engine::Reserve> {
        Box::new(JournalReserve(self.journal.reserve().clone()))
    }

    fn snapshot(&self) -> Snapshot<D> {
        self.journal.snapshot()
    }

    fn is_replicated(&self) -> bool {
        false
    }

    fn begin_erasure(&mut self) {
        self.journal.begin_erasure();
    }

    fn poll_erasure(&mut self) -> Poll<Result<(), String>> {
        self.tend();
        self.journal.poll_erasure().map_err(|error| match error.is_disk_full() {
            true => "the disk has no room to rewrite the journal; free some space".to_owned(),
            false => error.to_string(),
        })
    }

    fn agreed_keys(&self) -> Option<Arc<KeySet>> {
        None
    }

    fn keeper(&mut self) -> Option<&mut Keeper<D>> {
        Some(self)
    }
}

/// The space that the journal has allocated, as the engine asks about it.
pub struct JournalReserve<D: Disk>(pub Reserve<D>);

impl<D: Disk> openmqi_engine::Reserve for JournalReserve<D> {
    fn covers(&self, bytes: u64, growth: bool) -> bool {
        if growth { self.0.covers_growth(bytes) } else { self.0.covers(bytes) }
    }
}
