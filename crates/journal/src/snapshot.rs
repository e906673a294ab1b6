//! The whole state at one index: frozen for reading, as a file, and as a stream between machines.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::batch::SET_OVERHEAD;
use super::disk::{Disk, File};
use super::file::{self, FIRST_RUN, JournalFile, SNAPSHOT, SectorPosition, SectorReader, UNFINISHED};
use super::index::{KeyIndex, Location};
use super::record::{self, HEADER_BYTES, RecordType, Unreadable};
use super::sector::{Framer, address_of_run, offset_of, sectors_for};
use super::{Batch, Error, Key};

/// A snapshot is made of batches of about this size, so that it never sits in memory whole.
const PIECE_BYTES: usize = 256 << 10;
/// Syncing as it goes keeps a large snapshot from stalling appends behind one long flush.
const SYNC_EVERY_SECTORS: u64 = 8192;
/// The file name that errors use for a stream.
const STREAM: &str = "(snapshot stream)";

/// The most that a snapshot file takes: each piece may waste a sector, and the header and the end take one each.
pub(super) fn most_bytes(live: u64) -> u64 {
    offset_of(sectors_for(live as usize) + 2 * live.div_ceil(PIECE_BYTES as u64) + 2)
}

/// The state at one moment. It can be read on any thread while the journal moves on.
pub struct Snapshot<D: Disk> {
    pub(super) index: u64,
    pub(super) values: Vec<(Key, Location)>,
    pub(super) files: BTreeMap<u64, Arc<JournalFile<D>>>,
    /// While this clone exists, the journal reuses no segment.
    pub(super) _reading: Arc<()>,
}

impl<D: Disk> Snapshot<D> {
    /// The index of the last batch that it includes.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Leaves out the keys that are not `wanted`.
    pub fn only(mut self, wanted: impl Fn(Key) -> bool) -> Self {
        self.values.retain(|&(key, _)| wanted(key));
        self
    }

    /// Each key, ascending, with its value read from the disk and verified.
    pub fn values(&self) -> impl Iterator<Item = Result<(Key, Vec<u8>), Error>> + '_ {
        self.values.iter().map(|&(key, at)| {
            let mut value = Vec::new();
            self.files[&at.file].read_value(at.address, at.length, &mut value).map(|()| (key, value))
        })
    }

    /// Streams the state in the form that [`Journal::install`](super::Journal::install) reads.
    pub fn write_to(&self, mut stream: impl Write) -> Result<(), Error> {
        stream.write_all(&file::signature())?;
        self.for_each_piece(|piece| {
            let mut checksum = crc32fast::Hasher::new();
            piece.for_each_part(|part| {
                checksum.update(part);
                Ok(())
            })?;
            stream.write_all(&(piece.length() as u64).to_le_bytes())?;
            stream.write_all(&checksum.finalize().to_le_bytes())?;
            piece.for_each_part(|part| stream.write_all(part))
        })
    }

    /// Replaces the snapshot file with this state, written in the `unfinished` one, and gives the values' places in it.
    pub(super) fn save(
        &self,
        disk: &D,
        unfinished: D::File,
        log_start: SectorPosition,
    ) -> Result<SavedSnapshot<D>, Error> {
        let mut writer = SnapshotWriter::<D>::new(unfinished, log_start)?;
        let mut copies = Vec::with_capacity(self.values.len());
        self.for_each_piece(|piece| {
            let mut address = address_of_run(writer.end) + HEADER_BYTES as u64;
            for &(key, Location { length, .. }) in piece.values {
                copies.push((key, Location { file: SNAPSHOT, address: address + SET_OVERHEAD, length }));
                address += SET_OVERHEAD + length;
            }
            writer.push(piece)
        })?;
        writer.file.handle.release()?;
        writer.file.publish(disk, UNFINISHED)?;
        Ok(SavedSnapshot { file: writer.file, sectors: writer.end, log_start, index: self.index, copies })
    }

    /// Each piece is one record: batches of sets, then the end.
    fn for_each_piece(&self, mut emit: impl FnMut(&SnapshotPiece<D>) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each_batch(self.index, &mut emit)?;
        emit(&SnapshotPiece::of(&record::header(RecordType::End, self.index, 0)))
    }

    fn for_each_batch(
        &self,
        index: u64,
        mut emit: impl FnMut(&SnapshotPiece<D>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut rest = self.values.as_slice();
        while !rest.is_empty() {
            let (mut batch, mut count, mut long_value) = (Batch::default(), 0, None);
            while let Some(&(key, at)) = rest.get(count).filter(|_| batch.byte_len() < PIECE_BYTES) {
                let file = &*self.files[&at.file];
                count += 1;
                if at.length > PIECE_BYTES as u64 {
                    batch.begin_set(key, at.length);
                    long_value = Some((file, at));
                    break;
                }
                let mut read = Ok(());
                batch.set(key, |value| read = file.read_value(at.address, at.length, value));
                read?;
            }
            let length = batch.byte_len() + long_value.map_or(0, |(_, at)| at.length as usize);
            let start = [&record::header(RecordType::Batch, index, length), batch.as_bytes()].concat();
            emit(&SnapshotPiece { start: &start, long_value, values: &rest[..count] })?;
            rest = &rest[count..];
        }
        Ok(())
    }
}

/// One record of a snapshot. If it ends with a long value, that is read a part at a time.
struct SnapshotPiece<'a, D: Disk> {
    start: &'a [u8],
    long_value: Option<(&'a JournalFile<D>, Location)>,
    /// The values that it sets, in order.
    values: &'a [(Key, Location)],
}

impl<'a, D: Disk> SnapshotPiece<'a, D> {
    fn of(bytes: &'a [u8]) -> Self {
        Self { start: bytes, long_value: None, values: &[] }
    }

    fn length(&self) -> usize {
        self.start.len() + self.long_value.map_or(0, |(_, at)| at.length as usize)
    }

    fn for_each_part(&self, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> Result<(), Error> {
        take(self.start)?;
        let Some((file, at)) = self.long_value else { return Ok(()) };
        let mut part = Vec::new();
        for offset in (0..at.length).step_by(PIECE_BYTES) {
            part.clear();
            file.read_value(at.address + offset, (at.length - offset).min(PIECE_BYTES as u64), &mut part)?;
            take(&part)?;
        }
        Ok(())
    }
}

/// A snapshot file that compaction has published.
pub(super) struct SavedSnapshot<D: Disk> {
    pub file: JournalFile<D>,
    pub sectors: u64,
    pub log_start: SectorPosition,
    pub index: u64,
    pub copies: Vec<(Key, Location)>,
}

struct SnapshotWriter<D: Disk> {
    file: JournalFile<D>,
    framer: Framer,
    end: u64,
    synced: u64,
}

impl<D: Disk> SnapshotWriter<D> {
    fn new(handle: D::File, log_start: SectorPosition) -> io::Result<Self> {
        let file = JournalFile { number: SNAPSHOT, handle };
        file.write_header(log_start)?;
        Ok(Self { file, framer: Framer::default(), end: FIRST_RUN, synced: 0 })
    }

    fn push(&mut self, piece: &SnapshotPiece<D>) -> Result<(), Error> {
        let mut run = self.framer.begin(SNAPSHOT, self.end, piece.length());
        let write = |offset, sectors: &[u8]| self.file.handle.write(offset, sectors);
        piece.for_each_part(|part| run.push(part, write))?;
        run.finish(write)?;
        self.end += sectors_for(piece.length());
        if self.end - self.synced >= SYNC_EVERY_SECTORS {
            self.file.handle.sync()?;
            self.synced = self.end;
        }
        Ok(())
    }
}

/// Checks a stream and copies it, with what is `kept`, to an unfinished snapshot file.
pub(super) fn receive<D: Disk>(
    disk: &D,
    log_start: SectorPosition,
    mut stream: impl Read,
    kept: &Snapshot<D>,
) -> Result<JournalFile<D>, Error> {
    let mut signature = file::signature();
    stream.read_exact(&mut signature)?;
    file::check_signature(STREAM, &mut signature.as_slice())?;
    let mut writer = SnapshotWriter::new(disk.create(UNFINISHED)?, log_start)?;
    let mut offset = signature.len() as u64;
    loop {
        let (mut length, mut checksum, mut piece) = ([0; 8], [0; 4], Vec::new());
        stream.read_exact(&mut length)?;
        stream.read_exact(&mut checksum)?;
        // The buffer grows with what arrives, so a wrong length allocates nothing by itself.
        stream.by_ref().take(u64::from_le_bytes(length)).read_to_end(&mut piece)?;
        if piece.len() as u64 != u64::from_le_bytes(length) || crc32fast::hash(&piece).to_le_bytes() != checksum {
            return Err(Unreadable::Malformed("a piece fails its checksum").at(STREAM, offset));
        }
        let end = apply_piece(&piece, 0, &mut KeyIndex::default()).map_err(|error| error.at(STREAM, offset))?;
        if let Some(index) = end {
            kept.for_each_batch(index, |piece| writer.push(piece))?;
        }
        writer.push(&SnapshotPiece::of(&piece))?;
        if end.is_some() {
            return Ok(writer.file);
        }
        offset += (length.len() + checksum.len() + piece.len()) as u64;
    }
}

/// Loads a snapshot file into `index`, and gives the index of its last batch.
pub(super) fn load<D: Disk>(
    file: &JournalFile<D>,
    mut reader: SectorReader<D>,
    index: &mut KeyIndex,
) -> Result<u64, Error> {
    let (mut position, mut piece) = (FIRST_RUN, Vec::new());
    loop {
        if !reader.run(position, &mut piece)? {
            return Err(file.damaged(position, "the snapshot is incomplete"));
        }
        match apply_piece(&piece, address_of_run(position), index) {
            Ok(Some(last_index)) => return Ok(last_index),
            Ok(None) => position += sectors_for(piece.len()),
            Err(error) => return Err(error.at(&file::name_of(SNAPSHOT), offset_of(position))),
        }
    }
}

/// Gives the snapshot's index if this piece ends it.
fn apply_piece(piece: &[u8], address: u64, index: &mut KeyIndex) -> Result<Option<u64>, Unreadable> {
    match record::decode(piece)?.as_slice() {
        [batch] if batch.kind == RecordType::Batch => {
            index.apply(batch.body, SNAPSHOT, address + batch.body_at).map(|()| None)
        }
        [end] if end.kind == RecordType::End => Ok(Some(end.index)),
        _ => Err(Unreadable::Malformed("a record does not belong in a snapshot")),
    }
}
