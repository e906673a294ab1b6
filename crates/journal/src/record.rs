//! The logical records that logs and snapshots are made of. They hold no file offsets, so they can be sent to another
//! node.

use super::batch::{take, take_change, take_counted, take_u64};
use super::{Error, Key};

/// Kind, index, term, key id and the length of the body.
pub(super) const HEADER_BYTES: usize = 29;
/// The term of a queue manager that is not replicated.
const NO_TERM: u64 = 0;
/// The key id of a body that is not encrypted.
const NO_KEY: u32 = 0;

#[derive(Copy, Clone, PartialEq, Eq)]
pub(super) enum RecordType {
    /// The body is a batch's changes.
    Batch = 1,
    /// Earlier batches with a higher index than this record's are void.
    Truncation = 2,
    /// Closes a snapshot of the state at this record's index.
    End = 3,
}

pub(super) struct LogRecord<'a> {
    pub kind: RecordType,
    pub index: u64,
    pub body: &'a [u8],
    /// Where the body starts in the bytes that were decoded.
    pub body_at: u64,
}

/// Why bytes with a good checksum are still unusable.
pub(super) enum Unreadable {
    Malformed(&'static str),
    UnknownKey(u32),
}

impl Unreadable {
    pub fn at(self, file: &str, offset: u64) -> Error {
        let file = file.to_owned();
        match self {
            Self::Malformed(problem) => Error::Damaged { file, offset, problem },
            Self::UnknownKey(key_id) => Error::UnknownKey { file, key_id },
        }
    }
}

pub(super) fn header(kind: RecordType, index: u64, body_length: usize) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    header[0] = kind as u8;
    header[1..9].copy_from_slice(&index.to_le_bytes());
    header[9..17].copy_from_slice(&NO_TERM.to_le_bytes());
    header[17..21].copy_from_slice(&NO_KEY.to_le_bytes());
    header[21..].copy_from_slice(&(body_length as u64).to_le_bytes());
    header
}

/// Splits `bytes` into the records that fill it.
pub(super) fn decode(bytes: &[u8]) -> Result<Vec<LogRecord<'_>>, Unreadable> {
    let mut records = Vec::new();
    let mut rest = bytes;
    while !rest.is_empty() {
        let (kind, index, key_id, body) = take_record(&mut rest).ok_or(Unreadable::Malformed("malformed record"))?;
        if key_id != NO_KEY {
            return Err(Unreadable::UnknownKey(key_id));
        }
        records.push(LogRecord { kind, index, body, body_at: (bytes.len() - rest.len() - body.len()) as u64 });
    }
    Ok(records)
}

fn take_record<'a>(bytes: &mut &'a [u8]) -> Option<(RecordType, u64, u32, &'a [u8])> {
    let [tag] = take(bytes)?;
    let kind =
        [RecordType::Batch, RecordType::Truncation, RecordType::End].into_iter().find(|&kind| kind as u8 == tag)?;
    let (index, _term) = (take_u64(bytes)?, take_u64(bytes)?);
    Some((kind, index, u32::from_le_bytes(take(bytes)?), take_counted(bytes)?))
}

/// Visits each change in a batch's body, with the offset and length of the value that it sets.
pub(super) fn visit_changes(body: &[u8], mut visit: impl FnMut(Key, Option<(u64, u64)>)) -> Result<(), Unreadable> {
    let mut rest = body;
    while !rest.is_empty() {
        let (key, value) = take_change(&mut rest).ok_or(Unreadable::Malformed("malformed change"))?;
        let end = body.len() - rest.len();
        visit(key, value.map(|value| ((end - value.len()) as u64, value.len() as u64)));
    }
    Ok(())
}
