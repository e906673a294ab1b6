//! The changes that wait for a node's next sync, in order. The writing thread encodes them only then, since entries can
//! be long.

use std::io;
use std::time::Duration;

use openraft::storage::IOFlushed;

use super::types::RaftTypes;
use openmqi_journal::{Batch, Key};
use openmqi_runtime::host::replica::{self, ERASED, IDENTITY, LOG, PURGED, VOTE};
use openmqi_runtime::host::replica::{LogItem, LogItemContent, LogPosition, NodeIdentity, NodeVote, ReplicatedChange};

/// Writing or copying more than this would delay heartbeats, so it is done on another thread.
pub const LONG_BYTES: usize = 1 << 20;

/// Returns the time that the slowest disk or network is allowed for this many bytes: a second for each million.
pub fn time_for(bytes: usize) -> Duration {
    Duration::from_micros(bytes as u64)
}

pub enum PendingWrite {
    Log(LogItem),
    Unlog(u64),
    Apply(LogItem),
    Identify(NodeIdentity),
    Vote(NodeVote),
    NotePurge(LogPosition),
    NoteErasure(u64),
}

#[derive(Default)]
pub struct PendingWrites {
    steps: Vec<PendingWrite>,
    pub bytes: usize,
    pub waiting: Vec<IOFlushed<RaftTypes>>,
}

impl PendingWrites {
    pub fn push(&mut self, step: PendingWrite) {
        if let PendingWrite::Log(item) | PendingWrite::Apply(item) = &step {
            self.bytes += borsh::object_length(item).unwrap_or(0);
        }
        self.steps.push(step);
    }

    pub fn is_long(&self) -> bool {
        self.bytes > LONG_BYTES
    }

    /// Returns whether a pending change affects this key, which must be that of a log entry or of one of the engine's
    /// records.
    pub fn sets(&self, key: Key) -> bool {
        self.steps.iter().any(|step| match step {
            PendingWrite::Log(item) => key == Key { kind: LOG, id: item.place.index },
            PendingWrite::Apply(LogItem {
                content: LogItemContent::Change(ReplicatedChange::Records(records)),
                ..
            }) => openmqi_journal::changes_in(records).any(|(changed, _)| changed == key),
            _ => false,
        })
    }

    /// The entries that are to be added to the log, oldest first.
    pub fn logged(&self) -> impl Iterator<Item = &LogItem> {
        self.steps.iter().filter_map(|step| if let PendingWrite::Log(item) = step { Some(item) } else { None })
    }

    /// Returns `None` if there is nothing to write.
    pub fn encode(&self) -> io::Result<Option<Batch>> {
        let mut batch = Batch::with_capacity(self.bytes + 128 * self.steps.len());
        for step in &self.steps {
            match step {
                PendingWrite::Log(item) => replica::set(&mut batch, Key { kind: LOG, id: item.place.index }, item),
                PendingWrite::Unlog(index) => batch.remove(Key { kind: LOG, id: *index }),
                PendingWrite::Apply(item) => item.apply_to(&mut batch)?,
                PendingWrite::Identify(identity) => replica::set(&mut batch, IDENTITY, identity),
                PendingWrite::Vote(node_vote) => replica::set(&mut batch, VOTE, node_vote),
                PendingWrite::NotePurge(place) => replica::set(&mut batch, PURGED, place),
                PendingWrite::NoteErasure(index) => replica::set(&mut batch, ERASED, index),
            }
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }
}
