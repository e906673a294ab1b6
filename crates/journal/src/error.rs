//! What can go wrong in the journal, worded for the operator.

use std::io;

/// A journal operation's failure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The disk refused a read, a write or a sync.
    #[error("journal I/O failed: {0}")]
    Io(#[from] io::Error),
    /// Acknowledged data is no longer what was written.
    #[error(
        "journal file {file} is damaged at byte {offset}: {problem}; restore a backup, or recover the rest with \
         `openmqi check --salvage DIR`"
    )]
    Damaged { file: String, offset: u64, problem: &'static str },
    /// Files, or the end of the log, are not there. The text says which.
    #[error("the journal is incomplete: {0}; restore a backup, or recover the rest with `openmqi check --salvage DIR`")]
    Incomplete(String),
    /// The file was written by a later release.
    #[error(
        "journal file {file} has format version {found}, but this release reads up to {supported}; upgrade openmqi"
    )]
    NewerFormat { file: String, found: u32, supported: u32 },
    /// A batch is encrypted with a key that the journal does not have.
    #[error("journal file {file} holds a batch encrypted with unknown key {key_id}")]
    UnknownKey { file: String, key_id: u32 },
    /// An earlier write or sync failed, so what the disk holds is unknown.
    #[error("the journal takes no more changes after a failed write or sync; open it again")]
    Failed,
    /// The operation would race with a task.
    #[error("a background task of the journal is still running; finish it first")]
    TaskRunning,
    /// The batches to be truncated are already part of a snapshot.
    #[error("cannot cut the journal after batch {index}: it is compacted through batch {compacted}")]
    Compacted { index: u64, compacted: u64 },
}

impl Error {
    pub fn is_disk_full(&self) -> bool {
        matches!(self, Self::Io(error) if is_full(error))
    }
}

pub(super) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}
