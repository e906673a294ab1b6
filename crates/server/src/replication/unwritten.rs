//! What waits for a node's next sync, in order. It is encoded only then, by the thread that writes, since items can be long.

use std::io;
use std::time::Duration;

use openraft::storage::IOFlushed;

use super::types::Group;
use openmqi_journal::{Batch, Key};
use openmqi_runtime::host::replica::{self, BALLOT, ERASED, IDENTITY, LOG, PURGED};
use openmqi_runtime::host::replica::{Ballot, Change, Content, Identity, Item, Place};

/// Beyond this, a write or a copy takes long enough to hold up heartbeats, and goes to another thread.
pub const LONG_BYTES: usize = 1 << 20;

/// What the slowest disk or network is allowed for this many bytes: a second for each million.
pub fn time_for(bytes: usize) -> Duration {
    Duration::from_micros(bytes as u64)
}

pub enum Step {
    Log(Item),
    Unlog(u64),
    Apply(Item),
    Identify(Identity),
    Vote(Ballot),
    NotePurge(Place),
    NoteErasure(u64),
}

#[derive(Default)]
pub struct Unwritten {
    steps: Vec<Step>,
    pub bytes: usize,
    pub waiting: Vec<IOFlushed<Group>>,
}

impl Unwritten {
    pub fn push(&mut self, step: Step) {
        if let Step::Log(item) | Step::Apply(item) = &step {
            self.bytes += borsh::object_length(item).unwrap_or(0);
        }
        self.steps.push(step);
    }

    pub fn is_long(&self) -> bool {
        self.bytes > LONG_BYTES
    }

    /// For an item of the log, or a record of the engine's.
    pub fn sets(&self, key: Key) -> bool {
        self.steps.iter().any(|step| match step {
            Step::Log(item) => key == Key { kind: LOG, id: item.place.index },
            Step::Apply(Item { content: Content::Change(Change::Records(records)), .. }) => {
                openmqi_journal::changes_in(records).any(|(changed, _)| changed == key)
            }
            _ => false,
        })
    }

    /// The items that are to be added to the log, oldest first.
    pub fn logged(&self) -> impl Iterator<Item = &Item> {
        self.steps.iter().filter_map(|step| if let Step::Log(item) = step { Some(item) } else { None })
    }

    /// `None` if there is nothing to write.
    pub fn encode(&self) -> io::Result<Option<Batch>> {
        let mut batch = Batch::with_capacity(self.bytes + 128 * self.steps.len());
        for step in &self.steps {
            match step {
                Step::Log(item) => replica::set(&mut batch, Key { kind: LOG, id: item.place.index }, item),
                Step::Unlog(index) => batch.remove(Key { kind: LOG, id: *index }),
                Step::Apply(item) => item.apply_to(&mut batch)?,
                Step::Identify(identity) => replica::set(&mut batch, IDENTITY, identity),
                Step::Vote(ballot) => replica::set(&mut batch, BALLOT, ballot),
                Step::NotePurge(place) => replica::set(&mut batch, PURGED, place),
                Step::NoteErasure(index) => replica::set(&mut batch, ERASED, index),
            }
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }
}
