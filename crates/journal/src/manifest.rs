//! The manifest: a small file that says which files the journal has and how far its log goes.
//!
//! Without it, a log that has lost its end looks like one whose last append was interrupted. It records only what is
//! durable already, so after any crash the journal has at least what it says. It is rewritten in place, which needs no
//! free space.

use std::io::{self, ErrorKind};

use borsh::{BorshDeserialize, BorshSerialize};

use super::Error;
use super::disk::{Disk, File, SECTOR_BYTES};
use super::file::{self, FIRST_RUN, JournalFile, SNAPSHOT, SectorPosition, SectorReader, name_of};
use super::sector::{self, Framer, LENGTH_BYTES, Sector, offset_of};

pub const MANIFEST: &str = "manifest";
/// The file number that its sectors are stamped with.
const NUMBER: u64 = u64::MAX;
/// The sector that is synced whenever it is written.
const MAIN_SECTOR: u64 = 0;
/// The sector that is written after each append and not synced. The kernel may be writing it to the disk while it
/// changes, so it is ignored if it is damaged, and it shares no page with the main one.
const LATEST_END_SECTOR: u64 = 8;

/// No release from before manifests made a shorter segment than this.
pub(super) const SHORTEST_EARLIER_SEGMENT_SECTORS: u64 = 512;

/// The bytes of these types are a stored format.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Manifest {
    pub snapshot: Option<SnapshotIdentity>,
    /// The highest number that a segment has been given, or 0 in a journal that is still being created.
    pub last_segment: u64,
    /// Where the log ended at the last start or clean stop.
    end: LogEnd,
    /// The checksum of the sector before that end, which tells this log from another that is as long.
    end_checksum: Option<u32>,
    #[borsh(skip)]
    latest_end: LogEnd,
}

/// A later snapshot of one journal never has an earlier `log_start`, and two with the same one hold the same values.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct SnapshotIdentity {
    pub log_start: SectorPosition,
    pub index: u64,
}

/// The place just after a run, and the index of the last batch before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(super) struct LogEnd {
    pub position: SectorPosition,
    pub index: u64,
}

impl Manifest {
    /// Gives `None` if there is no such file, or if nothing has reached it yet.
    pub fn read<D: Disk>(disk: &D) -> Result<Option<Self>, Error> {
        let file = match disk.open(MANIFEST) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        let Some(manifest) = read_sector::<Self>(&file, MAIN_SECTOR)? else { return Ok(None) };
        let latest_end = read_sector(&file, LATEST_END_SECTOR).ok().flatten().unwrap_or_default();
        Ok(Some(Self { latest_end, ..manifest }))
    }

    /// Makes a change durable, creating the file if there is none.
    pub fn write<D: Disk>(disk: &D, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let found = Self::read(disk)?;
        let file = if found.is_some() { disk.open(MANIFEST)? } else { disk.create(MANIFEST)? };
        if found.is_none() {
            file.write(0, &[0; (LATEST_END_SECTOR as usize + 1) * SECTOR_BYTES])?;
        }
        let mut manifest = found.unwrap_or_default();
        change(&mut manifest);
        write_sector(&file, &mut Framer::default(), MAIN_SECTOR, &manifest)?;
        file.sync()?;
        if found.is_none() {
            disk.sync()?;
        }
        Ok(())
    }

    /// As [`Self::write`], but a disk that has no room for it is no failure, since what it said before is still true.
    pub fn update<D: Disk>(disk: &D, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        Self::write(disk, change).or_else(|error| if error.is_disk_full() { Ok(()) } else { Err(error) })
    }

    pub fn set_end<D: Disk>(&mut self, end: LogEnd, segment: &JournalFile<D>) {
        (self.end, self.end_checksum) = (end, checksum_before(segment, end.position.sector));
    }

    /// Every append before this point was durable.
    pub fn known_end(&self) -> LogEnd {
        self.end.max(self.latest_end)
    }

    /// Names the files that should be among `numbers`. `log_start` is that of the snapshot, if there is one.
    pub fn missing_files(&self, numbers: &[u64], log_start: Option<SectorPosition>) -> Vec<String> {
        let mut missing = Vec::new();
        if self.snapshot.is_some() && !numbers.contains(&SNAPSHOT) {
            missing.push(format!("{} is missing", name_of(SNAPSHOT)));
        }
        let log_start = log_start.or(self.snapshot.map(|snapshot| snapshot.log_start));
        let mut next = log_start.map_or(file::FIRST_SEGMENT, |start| start.segment);
        let last = numbers.iter().copied().fold(next.max(self.last_segment), u64::max);
        for present in numbers.iter().copied().chain([last.saturating_add(1)]) {
            match present.checked_sub(next) {
                None => continue,
                Some(0) => {}
                Some(1) => missing.push(format!("{} is missing", name_of(next))),
                Some(_) => missing.push(format!("{} to {} are missing", name_of(next), name_of(present - 1))),
            }
            next = present.saturating_add(1);
        }
        missing
    }

    /// Describes the fault if the snapshot is not the latest. `index` is `None` while that is not known.
    pub fn older_snapshot(&self, log_start: SectorPosition, index: Option<u64>) -> Option<String> {
        let latest = self.snapshot?;
        let is_older = log_start < latest.log_start
            || log_start == latest.log_start && index.is_some_and(|index| index != latest.index);
        is_older
            .then(|| format!("snapshot is not the last one that was written, which went up to batch {}", latest.index))
    }

    /// Says what is missing from a log that ends at `found`.
    pub fn missing_end(&self, found: LogEnd) -> Option<String> {
        let known = self.known_end();
        let place = |at: SectorPosition| format!("byte {} of {}", offset_of(at.sector), name_of(at.segment));
        let batches = match known.index.saturating_sub(found.index) {
            0 => "its end is".to_owned(),
            1 => "its last batch is".to_owned(),
            count => format!("its last {count} batches are"),
        };
        (found.position < known.position).then(|| {
            let (found, known) = (place(found.position), place(known.position));
            format!("the log ends at {found}, but was written up to {known}, so {batches} missing")
        })
    }

    /// Describes the fault if this segment holds something other than what was written to it, at a place that is still
    /// needed.
    pub fn replaced_segment<D: Disk>(&self, segment: &JournalFile<D>, log_start: SectorPosition) -> Option<String> {
        let end = Some(self.end.position).filter(|&end| end.segment == segment.number && end > log_start)?;
        (checksum_before(segment, end.sector)? != self.end_checksum?).then(|| {
            format!("{} belongs to another queue manager, or to another copy of this one", name_of(end.segment))
        })
    }
}

/// Describes the fault if a segment is shorter than its `header` says, or ends before the position at which replay
/// starts.
pub(super) fn shortened_segment<D: Disk>(
    segment: &JournalFile<D>,
    header: SectorPosition,
    log_start: SectorPosition,
) -> io::Result<Option<String>> {
    let made = if is_required_by(header) { header.sector } else { SHORTEST_EARLIER_SEGMENT_SECTORS };
    let covered = if log_start.segment == segment.number { log_start.sector } else { 0 };
    let (size, least) = (segment.handle.size()?, made.max(covered).saturating_mul(SECTOR_BYTES as u64));
    Ok((size < least).then(|| format!("{} has {size} bytes, but had at least {least}", name_of(segment.number))))
}

/// Whether a segment with this header was made beside a manifest. Those of earlier releases do not state their length.
pub(super) fn is_required_by(header: SectorPosition) -> bool {
    header.sector > 0
}

pub(super) fn missing() -> String {
    format!("{MANIFEST} is missing or blank, so the end of the log cannot be verified")
}

/// Writes the end of the log to the manifest, without a sync. The value survives a kill at once, and survives a power
/// cut as soon as the kernel has flushed it.
pub(super) struct EndWriter<D: Disk> {
    /// This is `None` if the disk had no room for a manifest.
    file: Option<D::File>,
    framer: Framer,
}

impl<D: Disk> EndWriter<D> {
    pub fn open(disk: &D) -> io::Result<Self> {
        let file = match disk.open(MANIFEST) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            file => Some(file?),
        };
        Ok(Self { file, framer: Framer::default() })
    }

    /// A failure leaves an earlier end or none, which is no reason to fail an append that is durable.
    pub fn write(&mut self, end: LogEnd) {
        if let Some(file) = &self.file {
            let _ = write_sector(file, &mut self.framer, LATEST_END_SECTOR, &end);
        }
    }
}

fn checksum_before<D: Disk>(segment: &JournalFile<D>, end: u64) -> Option<u32> {
    let last = end.checked_sub(1).filter(|&last| last >= FIRST_RUN)?;
    SectorReader::new(segment, end).sector(last).ok()?.map(|(_, payload)| crc32fast::hash(payload))
}

fn write_sector(file: &impl File, framer: &mut Framer, position: u64, value: &impl BorshSerialize) -> io::Result<()> {
    let mut bytes = file::signature();
    value.serialize(&mut bytes)?;
    file.write(offset_of(position), framer.frame(NUMBER, position, &[&bytes]))
}

/// Gives `None` for a sector that is all zeros, or past the end of the file.
fn read_sector<T: BorshDeserialize>(file: &impl File, position: u64) -> Result<Option<T>, Error> {
    let mut bytes = [0; SECTOR_BYTES];
    match file.read(offset_of(position), &mut bytes) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
        read => read?,
    }
    if bytes == [0; SECTOR_BYTES] {
        return Ok(None);
    }
    let mut rest = &bytes[LENGTH_BYTES..];
    file::check_signature(MANIFEST, &mut rest)?;
    match (sector::inspect(&bytes, NUMBER, position), T::deserialize(&mut rest)) {
        (Sector::Written { .. }, Ok(value)) => Ok(Some(value)),
        _ => {
            Err(Error::Damaged { file: MANIFEST.into(), offset: offset_of(position), problem: "it fails its checksum" })
        }
    }
}
