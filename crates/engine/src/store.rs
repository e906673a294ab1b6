//! The engine's account of what the journal holds: it writes the records, and knows which messages are in memory.

use std::collections::{BTreeSet, VecDeque};
use std::mem;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;

use super::ConnectionId;
use super::command_server::SavedActor;
use super::queue::QueueId;
use super::record::{Batch, Placed, Record, RecordKind, Stored, Update};
use super::shelf::{Entry, Label, Position};
use openmqi_abi::Failure;
use openmqi_admin::Attributes;
use openmqi_model::Message;
use openmqi_sorted::SortedMap;

/// Beyond this many bytes of journaled messages, later ones are kept on disk only.
const RESIDENT_LIMIT: usize = 64 * 1024 * 1024;

/// Names a message's one stored copy, however many queues hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct ContentId(pub u64);

pub(super) struct Store {
    journaled: bool,
    batch: Batch,
    /// The step in hand must wait for the journal even if it writes nothing.
    barrier: bool,
    contents: SortedMap<ContentId, Content>,
    resident_bytes: usize,
    resident_limit: usize,
    pub wanted: VecDeque<(ConnectionId, ContentId)>,
    /// What was just read back, while the get that wanted it tries again.
    pub loaded: Option<(ContentId, Result<Arc<Message>, Failure>)>,
    /// Entries that a restart found without their queue. Others may yet turn out to share their messages.
    pub strays: Vec<(Position, Entry)>,
    /// The connections whose units of work have got stored messages that the journal has not been told of.
    pub unnoted_gets: BTreeSet<ConnectionId>,
    /// Segments that were read back for a get that needs more of them.
    pinned: HashMap<(ConnectionId, ContentId), Arc<Message>>,
}

struct Content {
    entries: u32,
    /// Its share of the resident bytes: 0 if it is on disk only.
    weight: u32,
}

impl Store {
    pub fn new(journaled: bool) -> Self {
        Self {
            journaled,
            batch: Batch::new(),
            barrier: false,
            contents: SortedMap::default(),
            resident_bytes: 0,
            resident_limit: RESIDENT_LIMIT,
            wanted: VecDeque::new(),
            loaded: None,
            strays: Vec::new(),
            unnoted_gets: BTreeSet::new(),
            pinned: HashMap::default(),
        }
    }

    /// Messages that are safe on disk take at most a quarter of MAXMEM.
    pub fn fit_within(&mut self, memory: usize) {
        self.resident_limit = RESIDENT_LIMIT.min(memory / 4);
    }

    pub fn set(&mut self, id: u64, stored: Stored) {
        if self.journaled {
            self.batch.push(Update::Set(id, Record(stored)));
        }
    }

    pub fn remove(&mut self, kind: RecordKind, id: u64) {
        if self.journaled {
            self.batch.push(Update::Remove(kind, id));
        }
    }

    pub fn set_object(&mut self, id: u64, attributes: &Attributes, managed: bool) {
        self.set(id, Stored::Object { attributes: Box::new(attributes.clone()), managed });
    }

    /// Holds the step in hand back until every earlier batch is durable.
    pub fn follow_earlier_batches(&mut self) {
        self.barrier = true;
    }

    /// Whether the step in hand has written anything so far.
    pub fn has_updates(&self) -> bool {
        !self.batch.is_empty()
    }

    /// The step's batch, if it has to wait for one.
    pub fn seal(&mut self) -> Option<Batch> {
        (mem::take(&mut self.barrier) || !self.batch.is_empty()).then(|| mem::take(&mut self.batch))
    }

    /// Journals an entry that is not yet, and its message unless another entry already has.
    pub fn add_entry(&mut self, queue: QueueId, position: Position, entry: &mut Entry) {
        if self.add_content(entry) {
            self.rewrite_entry(queue, position, entry);
        }
    }

    /// The part of that which concerns the message. If it says that it did anything, a record of the entry must follow.
    #[inline]
    pub fn add_content(&mut self, entry: &mut Entry) -> bool {
        let Some(message) = entry.message.as_ref().filter(|_| self.journaled && !entry.stored) else { return false };
        let id = entry.label.content;
        let weight = if let Some(content) = self.contents.get_mut(id) {
            content.entries += 1;
            content.weight
        } else {
            self.batch.push(Update::Set(id.0, Record(Stored::Content(Arc::clone(message)))));
            let size = mem::size_of::<Message>() + message.length();
            let weight = if self.resident_bytes + size <= self.resident_limit { size as u32 } else { 0 };
            self.resident_bytes += weight as usize;
            self.contents.insert(id, Content { entries: 1, weight });
            weight
        };
        if weight == 0 {
            entry.message = None;
        }
        entry.stored = true;
        true
    }

    pub fn rewrite_entry(&mut self, queue: QueueId, position: Position, entry: &Entry) {
        if entry.stored {
            self.set(position.serial, entry_record(queue, position, entry.label.clone()));
        }
    }

    /// Takes an entry out of the journal, and its message with the last of them.
    pub fn drop_entry(&mut self, position: Position, entry: &Entry) {
        if !entry.stored {
            return;
        }
        self.remove(RecordKind::Entry, position.serial);
        let Some(content) = self.contents.get_mut(entry.label.content) else { return };
        content.entries -= 1;
        if content.entries == 0 {
            self.resident_bytes -= content.weight as usize;
            self.contents.remove(entry.label.content);
            self.remove(RecordKind::Content, entry.label.content.0);
        }
    }

    /// Counts an entry that a restart found.
    pub fn count_restored(&mut self, content: ContentId) {
        match self.contents.get_mut(content) {
            Some(content) => content.entries += 1,
            None => drop(self.contents.insert(content, Content { entries: 1, weight: 0 })),
        }
    }

    /// Whether a journaled entry needs this content.
    pub fn holds(&self, content: ContentId) -> bool {
        self.contents.get(content).is_some()
    }

    /// The entry's message. If that is on disk, asks for it on the connection's behalf and gives `None`.
    pub fn message_of(&mut self, entry: &Entry, id: ConnectionId) -> Result<Option<Arc<Message>>, Failure> {
        match (&entry.message, &self.loaded) {
            (Some(message), _) => Ok(Some(Arc::clone(message))),
            (None, Some((content, loaded))) if *content == entry.label.content => loaded.clone().map(Some),
            (None, _) => {
                let pinned = self.pinned.get(&(id, entry.label.content)).cloned();
                if pinned.is_none() {
                    self.wanted.push_back((id, entry.label.content));
                }
                Ok(pinned)
            }
        }
    }

    /// The same, keeping what came from disk until [`Store::unpin`].
    pub fn pinned_message_of(&mut self, entry: &Entry, id: ConnectionId) -> Result<Option<Arc<Message>>, Failure> {
        let message = self.message_of(entry, id)?;
        if let (None, Some(message)) = (&entry.message, &message) {
            self.pinned.insert((id, entry.label.content), Arc::clone(message));
        }
        Ok(message)
    }

    #[inline]
    pub fn unpin(&mut self, id: ConnectionId) {
        if !self.pinned.is_empty() {
            self.pinned.retain(|&(holder, _), _| holder != id);
        }
    }
}

pub(super) fn entry_record(queue: QueueId, position: Position, label: Box<Label>) -> Stored {
    let putter = label.warrant.as_ref().map(|warrant| Box::new(SavedActor::of(&warrant.actor)));
    let held_room = label.held_room.bytes();
    let placed = Placed { queue, position, label };
    match (held_room, putter) {
        (0, None) => Stored::Entry(placed),
        (held_room, putter) => Stored::ExtendedEntry { placed, held_room, putter },
    }
}
