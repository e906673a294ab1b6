//! The whole state at one index: frozen for reading, as a file, and as a stream between machines.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::disk::{Disk, File};
use super::file::{self, FIRST_RUN, JournalFile, Position, Reader, SNAPSHOT, UNFINISHED};
use super::index::{Index, Location};
use super::record::{self, HEADER_BYTES, Kind, Unreadable};
use super::sector::{Framer, address_of_run, offset_of, sectors_for};
use super::{Batch, Error, Key};

/// A snapshot is made of batches of about this size, so that it never sits in memory whole.
const PIECE_BYTES: usize = 256 << 10;
/// Syncing as it goes keeps a large snapshot from stalling appends behind one long flush.
const SYNC_EVERY_SECTORS: u64 = 8192;
/// What errors call a stream.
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
    /// Tells the journal not to reuse segments.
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
            stream.write_all(&(piece.len() as u64).to_le_bytes())?;
            stream.write_all(&crc32fast::hash(piece).to_le_bytes())?;
            Ok(stream.write_all(piece)?)
        })
    }

    /// Replaces the snapshot file with this state, written in the `unfinished` one, and gives the values' places in it.
    pub(super) fn save(&self, disk: &D, unfinished: D::File, log_start: Position) -> Result<Saved<D>, Error> {
        let mut writer = Writer::<D>::new(unfinished, log_start)?;
        let mut copies = Vec::with_capacity(self.values.len());
        self.for_each_piece(|piece| {
            let body_at = address_of_run(writer.end) + HEADER_BYTES as u64;
            record::visit_changes(&piece[HEADER_BYTES..], |key, value| {
                let place = |(offset, length)| (key, Location { file: SNAPSHOT, address: body_at + offset, length });
                copies.extend(value.map(place));
            })
            .map_err(|error| error.at(UNFINISHED, offset_of(writer.end)))?;
            Ok(writer.push(piece)?)
        })?;
        writer.file.handle.release()?;
        writer.file.publish(disk, UNFINISHED)?;
        Ok(Saved { file: writer.file, sectors: writer.end, log_start, index: self.index, copies })
    }

    /// Each piece is one record: batches of sets, then the end.
    fn for_each_piece(&self, mut emit: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each_batch(self.index, &mut emit)?;
        emit(&record::header(Kind::End, self.index, 0))
    }

    fn for_each_batch(&self, index: u64, mut emit: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let mut values = self.values.iter().peekable();
        while values.peek().is_some() {
            let mut batch = Batch::default();
            while let Some(&(key, at)) = values.next_if(|_| batch.byte_len() < PIECE_BYTES) {
                let mut read = Ok(());
                batch.set(key, |value| read = self.files[&at.file].read_value(at.address, at.length, value));
                read?;
            }
            emit(&[&record::header(Kind::Batch, index, batch.byte_len()), batch.as_bytes()].concat())?;
        }
        Ok(())
    }
}

/// A snapshot file that compaction has published.
pub(super) struct Saved<D: Disk> {
    pub file: JournalFile<D>,
    pub sectors: u64,
    pub log_start: Position,
    pub index: u64,
    pub copies: Vec<(Key, Location)>,
}

struct Writer<D: Disk> {
    file: JournalFile<D>,
    framer: Framer,
    end: u64,
    synced: u64,
}

impl<D: Disk> Writer<D> {
    fn new(handle: D::File, log_start: Position) -> io::Result<Self> {
        let file = JournalFile { number: SNAPSHOT, handle };
        file.write_header(log_start)?;
        Ok(Self { file, framer: Framer::default(), end: FIRST_RUN, synced: 0 })
    }

    fn push(&mut self, piece: &[u8]) -> io::Result<()> {
        self.file.handle.write(offset_of(self.end), self.framer.frame(SNAPSHOT, self.end, &[piece]))?;
        self.end += sectors_for(piece.len());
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
    log_start: Position,
    mut stream: impl Read,
    kept: &Snapshot<D>,
) -> Result<JournalFile<D>, Error> {
    let mut signature = file::signature();
    stream.read_exact(&mut signature)?;
    file::check_signature(STREAM, &mut signature.as_slice())?;
    let mut writer = Writer::new(disk.create(UNFINISHED)?, log_start)?;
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
        let end = apply_piece(&piece, 0, &mut Index::default()).map_err(|error| error.at(STREAM, offset))?;
        if let Some(index) = end {
            kept.for_each_batch(index, |piece| Ok(writer.push(piece)?))?;
        }
        writer.push(&piece)?;
        if end.is_some() {
            return Ok(writer.file);
        }
        offset += (length.len() + checksum.len() + piece.len()) as u64;
    }
}

/// Loads a snapshot file into `index`, and gives the index of its last batch.
pub(super) fn load<D: Disk>(file: &JournalFile<D>, mut reader: Reader<D>, index: &mut Index) -> Result<u64, Error> {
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
fn apply_piece(piece: &[u8], address: u64, index: &mut Index) -> Result<Option<u64>, Unreadable> {
    match record::decode(piece)?.as_slice() {
        [batch] if batch.kind == Kind::Batch => {
            index.apply(batch.body, SNAPSHOT, address + batch.body_at).map(|()| None)
        }
        [end] if end.kind == Kind::End => Ok(Some(end.index)),
        _ => Err(Unreadable::Malformed("a record does not belong in a snapshot")),
    }
}
