//! Rebuilds the state from the files, by the decision table in `docs/journal.md`.
//!
//! Nothing is written until everything has been read and accepted.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::disk::{Disk, File};
use super::file::{
    FIRST_RUN, FIRST_SEGMENT, JournalFile, SNAPSHOT, SectorPosition, SectorReader, UNFINISHED, name_of, number_of,
};
use super::index::KeyIndex;
use super::manifest::{self, EndWriter, LogEnd, Manifest, SnapshotIdentity};
use super::record::{self, RecordType, Unreadable};
use super::sector::{address_of_run, offset_of, sectors_for};
use super::{Error, JournalState, Sizes, Snapshot, background, snapshot};

/// Appends can have reached only the current segment and the prepared one.
const WRITABLE_SEGMENTS: usize = 2;

type OpenFiles<D> = BTreeMap<u64, Arc<JournalFile<D>>>;

pub(super) fn recover<D: Disk>(disk: &D, sizes: Sizes) -> Result<JournalState<D>, Error> {
    let names = disk.list()?;
    let numbers = numbers_among(&names);
    if numbers.is_empty() && Manifest::read(disk)?.is_none_or(|manifest| manifest.last_segment == 0) {
        // The segment will require the manifest, whose name an interrupted attempt may have left unsynced.
        Manifest::write(disk, |_| {})?;
        disk.sync()?;
        background::new_segment(disk, FIRST_SEGMENT, sizes.first_segment)?;
        return recover(disk, sizes);
    }

    // After a failed sync the cache may show what the device never got, and a later sync would not write it.
    for &number in numbers.iter().rev().take(WRITABLE_SEGMENTS).filter(|&&number| number != SNAPSHOT) {
        let file = disk.open(&name_of(number))?;
        file.sync()?;
        file.evict();
    }
    let (files, replay) = read(disk, &numbers)?;
    if let Some((segment, sectors)) = replay.torn.clone() {
        files[&segment].write_zeros(sectors)?;
        files[&segment].handle.sync()?;
    }
    if names.iter().any(|name| name == UNFINISHED) {
        disk.remove(UNFINISHED)?;
    }
    // A killed process leaves unsynced names readable. They must be durable before anything builds on them.
    disk.sync()?;
    Manifest::update(disk, |manifest| {
        let identity = SnapshotIdentity { log_start: replay.log_start, index: replay.snapshot_index };
        manifest.snapshot = files.contains_key(&SNAPSHOT).then_some(identity);
        manifest.last_segment = numbers.last().copied().unwrap_or_default();
        manifest.set_end(replay.log_end(), &files[&replay.end.segment]);
    })?;

    Ok(JournalState {
        appender: disk.open_appender(&name_of(replay.end.segment))?,
        end_writer: EndWriter::open(disk)?,
        capacity: files[&replay.end.segment].sectors()?,
        end: replay.end,
        last_index: replay.last_index,
        compacted_index: replay.snapshot_index,
        snapshot_sectors: files.get(&SNAPSHOT).map_or(Ok(0), |file| file.sectors())?,
        log_sectors: replay.log_sectors,
        index: replay.index,
        retired: numbers.into_iter().filter(|number| !files.contains_key(number)).collect(),
        files,
    })
}

/// The state that a recovery would find, with nothing written. No journal may be open on `disk`.
pub fn inspect<D: Disk>(disk: &D) -> Result<Snapshot<D>, Error> {
    let (files, replay) = read(disk, &numbers_among(&disk.list()?))?;
    // A backup from before manifests has everything in its snapshot, and no other sign that there was one.
    if replay.last_index == 0 && !files.contains_key(&SNAPSHOT) && Manifest::read(disk)?.is_none() {
        return Err(Error::Incomplete("snapshot is missing, and the log is empty".into()));
    }
    Ok(Snapshot { index: replay.last_index, values: replay.index.iter().collect(), files, _reading: Arc::default() })
}

/// Fails if `disk` has no snapshot and no segment. It is for a caller who knows that there was a journal, even if no
/// manifest says so.
pub fn require<D: Disk>(disk: &D) -> Result<(), Error> {
    if numbers_among(&disk.list()?).is_empty() { read(disk, &[]).map(drop) } else { Ok(()) }
}

/// The numbers of the snapshot and the segments among these files, in ascending order.
pub(super) fn numbers_among(names: &[String]) -> Vec<u64> {
    let mut numbers: Vec<u64> = names.iter().filter_map(|name| number_of(name)).collect();
    numbers.sort_unstable();
    numbers
}

fn read<D: Disk>(disk: &D, numbers: &[u64]) -> Result<(OpenFiles<D>, Replay), Error> {
    let found = Manifest::read(disk)?;
    let (files, log_start) = open_files(disk, numbers, found)?;
    let mut replay = Replay::run(&files, log_start, VecDeque::new())?;
    if !replay.truncations_passed.is_empty() {
        // Only now is it known which batches are void.
        replay = Replay::run(&files, log_start, replay.truncations_passed)?;
    }
    let manifest = found.unwrap_or_default();
    fail_if_any(manifest.older_snapshot(log_start, Some(replay.snapshot_index)))?;
    fail_if_any(manifest.missing_end(replay.log_end()))?;
    fail_if_any(files.values().find_map(|file| manifest.replaced_segment(file, log_start)))?;
    Ok((files, replay))
}

/// Opens the snapshot and the segments that it does not cover.
fn open_files<D: Disk>(
    disk: &D,
    numbers: &[u64],
    found: Option<Manifest>,
) -> Result<(OpenFiles<D>, SectorPosition), Error> {
    let (mut files, mut snapshot_start, manifest) = (OpenFiles::new(), None, found.unwrap_or_default());
    if numbers.contains(&SNAPSHOT) {
        let file = JournalFile::open(disk, SNAPSHOT)?;
        snapshot_start = Some(file.read_header()?);
        files.insert(SNAPSHOT, Arc::new(file));
    }
    let log_start = snapshot_start.unwrap_or(SectorPosition { segment: FIRST_SEGMENT, sector: FIRST_RUN });
    if !(FIRST_SEGMENT..u64::MAX).contains(&log_start.segment) {
        return Err(files[&SNAPSHOT].damaged(0, "its header names no segment"));
    }
    let older = snapshot_start.and_then(|start| manifest.older_snapshot(start, None));
    fail_if_any(older.into_iter().chain(manifest.missing_files(numbers, snapshot_start)))?;
    for &number in numbers.iter().filter(|&&number| number >= log_start.segment) {
        let file = JournalFile::open(disk, number)?;
        let header = file.read_header()?;
        fail_if_any(manifest::shortened_segment(&file, header, log_start)?)?;
        fail_if_any((found.is_none() && manifest::is_required_by(header)).then(manifest::missing))?;
        files.insert(number, Arc::new(file));
    }
    Ok((files, log_start))
}

/// Fails with all the faults, if there are any.
fn fail_if_any(faults: impl IntoIterator<Item = String>) -> Result<(), Error> {
    let faults = Vec::from_iter(faults);
    if faults.is_empty() { Ok(()) } else { Err(Error::Incomplete(faults.join(", and "))) }
}

#[derive(Default)]
struct Replay {
    index: KeyIndex,
    snapshot_index: u64,
    last_index: u64,
    log_start: SectorPosition,
    /// The position just past the last whole run.
    end: SectorPosition,
    log_sectors: u64,
    /// The segment and sectors that an interrupted append left behind.
    torn: Option<(u64, Range<u64>)>,
    truncations_ahead: VecDeque<u64>,
    truncations_passed: VecDeque<u64>,
}

impl Replay {
    fn run<D: Disk>(
        files: &OpenFiles<D>,
        log_start: SectorPosition,
        truncations_ahead: VecDeque<u64>,
    ) -> Result<Self, Error> {
        let mut replay = Self { log_start, end: log_start, truncations_ahead, ..Self::default() };
        if let Some(file) = files.get(&SNAPSHOT) {
            replay.snapshot_index = file.scan(FIRST_RUN, |reader| snapshot::load(file, reader, &mut replay.index))?;
            replay.last_index = replay.snapshot_index;
        }
        for (&number, file) in files.range(log_start.segment..) {
            let first = if number == log_start.segment { log_start.sector } else { FIRST_RUN };
            file.scan(first, |reader| replay.segment(file, reader, first))?;
        }
        Ok(replay)
    }

    fn log_end(&self) -> LogEnd {
        LogEnd { position: self.end, index: self.last_index }
    }

    fn segment<D: Disk>(
        &mut self,
        file: &JournalFile<D>,
        mut reader: SectorReader<D>,
        first: u64,
    ) -> Result<(), Error> {
        let sectors = file.sectors()?;
        let (mut position, mut run) = (first, Vec::new());
        while reader.run(position, &mut run)? {
            self.fail_if_torn_earlier()?;
            self.apply(&run, file.number, address_of_run(position))
                .map_err(|error| error.at(&name_of(file.number), offset_of(position)))?;
            position += sectors_for(run.len());
            self.log_sectors += sectors_for(run.len());
            self.end = SectorPosition { segment: file.number, sector: position };
        }

        let mut torn_end = None;
        for later in position..sectors {
            match reader.sector(later)? {
                None => {}
                Some((run, _)) if run == position as u32 => torn_end = Some(later + 1),
                Some(_) => return Err(lost_append(file.number, position)),
            }
        }
        if let Some(torn_end) = torn_end {
            self.fail_if_torn_earlier()?;
            self.torn = Some((file.number, position..torn_end));
        }
        Ok(())
    }

    fn fail_if_torn_earlier(&self) -> Result<(), Error> {
        self.torn.as_ref().map_or(Ok(()), |(segment, sectors)| Err(lost_append(*segment, sectors.start)))
    }

    fn apply(&mut self, run: &[u8], file: u64, address: u64) -> Result<(), Unreadable> {
        for record in record::decode(run)? {
            match record.kind {
                RecordType::Batch if record.index.checked_sub(1) == Some(self.last_index) => {
                    if self.truncations_ahead.iter().all(|&truncation| record.index <= truncation) {
                        self.index.apply(record.body, file, address + record.body_at)?;
                    }
                }
                RecordType::Truncation if (self.snapshot_index..self.last_index).contains(&record.index) => {
                    self.truncations_ahead.pop_front();
                    self.truncations_passed.push_back(record.index);
                }
                _ => return Err(Unreadable::Malformed("the batches before this point are missing")),
            }
            self.last_index = record.index;
        }
        Ok(())
    }
}

/// An append starts only once the one before is durable, so a later one proves that this one was acknowledged.
fn lost_append(segment: u64, sector: u64) -> Error {
    let problem = "an append is incomplete, yet later ones follow it";
    Error::Damaged { file: name_of(segment), offset: offset_of(sector), problem }
}
