//! A disk in memory that knows what was synced, so that tests can cut its power, fill it and make it fail.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::disk::{Appender, Disk, File, SECTOR_BYTES};

type Inode = Arc<Mutex<FileContents>>;
type FileNames = BTreeMap<String, Inode>;

/// A disk for tests. Clones refer to the same disk.
#[derive(Clone, Default)]
pub struct FakeDisk {
    state: Arc<Mutex<DiskState>>,
}

#[derive(Default)]
struct DiskState {
    names: FileNames,
    durable_names: FileNames,
    unsynced: Vec<NameChange>,
    operations: u64,
    failing: Range<u64>,
    capacity: Option<u64>,
    /// The space that the named files take.
    used: Arc<AtomicU64>,
    skips_syncs: bool,
}

struct NameChange {
    remove: Option<String>,
    insert: Option<(String, Inode)>,
}

#[derive(Default)]
struct FileContents {
    current: Vec<u8>,
    durable: Vec<u8>,
    dirty_sectors: BTreeSet<usize>,
    /// The file's share of `used`, which is no less than its size.
    allocated: u64,
    used: Arc<AtomicU64>,
}

/// An open file on a [`FakeDisk`].
pub struct FakeFile {
    disk: FakeDisk,
    inode: Inode,
}

impl FakeDisk {
    /// What survives a power cut that drops all unsynced data and names. This disk is left as it is.
    pub fn crash(&self) -> FakeDisk {
        self.after_power_cut(|| false)
    }

    /// What survives a power cut that keeps some unsynced sectors and names, chosen by `seed`, in no order.
    pub fn crash_seeded(&self, seed: u64) -> FakeDisk {
        let mut random = Random(seed);
        let eighths_kept = random.below(9);
        self.after_power_cut(|| random.below(8) < eighths_kept)
    }

    /// Lets `operations` more writes, syncs and changes of name succeed, and fails all after them.
    pub fn fail_after(&self, operations: u64) {
        let mut state = self.state.lock();
        state.failing = state.operations.saturating_add(operations)..u64::MAX;
    }

    /// As [`Self::fail_after`], but only one operation fails. If it is a sync, what it was to write stays readable and
    /// is never written.
    pub fn fail_once_after(&self, operations: u64) {
        let mut state = self.state.lock();
        state.failing = state.operations + operations..state.operations + operations + 1;
    }

    /// Limits the free space to this many bytes. `None` lifts the limit.
    pub fn leave_free(&self, bytes: Option<u64>) {
        let mut state = self.state.lock();
        state.capacity = bytes.map(|bytes| state.used.load(Relaxed) + bytes);
    }

    /// Makes appends return before they are durable, to show that a test notices.
    pub fn skip_syncs(&self) {
        self.state.lock().skips_syncs = true;
    }

    /// Makes operations succeed again. What was unsynced stays unsynced.
    pub fn heal(&self) {
        self.state.lock().failing = 0..0;
    }

    /// How many writes, syncs and changes of name have been tried.
    pub fn operations(&self) -> u64 {
        self.state.lock().operations
    }

    /// The space that all named files take.
    pub fn used_bytes(&self) -> u64 {
        self.state.lock().names.values().map(|inode| inode.lock().allocated).sum()
    }

    fn after_power_cut(&self, mut keep: impl FnMut() -> bool) -> FakeDisk {
        let state = self.state.lock();
        let mut names = state.durable_names.clone();
        state.unsynced.iter().filter(|_| keep()).for_each(|change| change.apply(&mut names));
        let used = Arc::<AtomicU64>::default();
        for inode in names.values_mut() {
            let contents = inode.lock().after_power_cut(&mut keep, &used);
            *inode = Arc::new(Mutex::new(contents));
        }
        // Files whose removal was undone do not come out of the free space.
        let capacity = state.free().map(|free| used.load(Relaxed) + free);
        let (durable_names, skips_syncs) = (names.clone(), state.skips_syncs);
        let state = DiskState { durable_names, names, capacity, used, skips_syncs, ..DiskState::default() };
        FakeDisk { state: Arc::new(Mutex::new(state)) }
    }

    fn count_operation(&self) -> io::Result<()> {
        let mut state = self.state.lock();
        let failing = state.failing.contains(&state.operations);
        state.operations += 1;
        if failing { Err(io::Error::other("injected disk failure")) } else { Ok(()) }
    }

    fn change_name(&self, remove: Option<&str>, insert: Option<(&str, Inode)>) -> io::Result<()> {
        self.count_operation()?;
        let insert = insert.map(|(name, inode)| (name.to_owned(), inode));
        let change = NameChange { remove: remove.map(str::to_owned), insert };
        let mut state = self.state.lock();
        let displaced = change.insert.as_ref().map(|(name, _)| name).or(change.remove.as_ref());
        if let Some(inode) = displaced.and_then(|name| state.names.get(name)) {
            inode.lock().free();
        }
        change.apply(&mut state.names);
        state.unsynced.push(change);
        Ok(())
    }

    fn inode(&self, name: &str) -> io::Result<Inode> {
        self.state.lock().names.get(name).cloned().ok_or(ErrorKind::NotFound.into())
    }
}

impl DiskState {
    fn free(&self) -> Option<u64> {
        self.capacity.map(|capacity| capacity.saturating_sub(self.used.load(Relaxed)))
    }
}

impl NameChange {
    fn apply(&self, names: &mut FileNames) {
        if let Some(name) = &self.remove {
            names.remove(name);
        }
        names.extend(self.insert.clone());
    }
}

impl FileContents {
    fn after_power_cut(&self, keep: &mut impl FnMut() -> bool, used: &Arc<AtomicU64>) -> FileContents {
        let mut bytes = self.durable.clone();
        for &sector in self.dirty_sectors.iter().filter(|_| keep()) {
            copy_sector(&self.current, &mut bytes, sector);
        }
        let (allocated, used) = (self.allocated.max(bytes.len() as u64), Arc::clone(used));
        used.fetch_add(allocated, Relaxed);
        FileContents { current: bytes.clone(), durable: bytes, dirty_sectors: BTreeSet::new(), allocated, used }
    }

    fn set_allocated(&mut self, bytes: u64) {
        self.used.fetch_add(bytes.wrapping_sub(self.allocated), Relaxed);
        self.allocated = bytes;
    }

    /// A file's space is free as soon as its name is removed.
    fn free(&mut self) {
        self.used.fetch_sub(self.allocated, Relaxed);
        self.used = Arc::new(self.allocated.into());
    }

    fn flush(&mut self, sectors: Range<usize>, mut arrives: impl FnMut() -> bool) {
        for sector in self.dirty_sectors.range(sectors).copied().collect::<Vec<_>>() {
            if arrives() {
                copy_sector(&self.current, &mut self.durable, sector);
            }
            self.dirty_sectors.remove(&sector);
        }
    }
}

fn copy_sector(from: &[u8], to: &mut Vec<u8>, sector: usize) {
    let start = sector * SECTOR_BYTES;
    overwrite(to, start, &from[start..from.len().min(start + SECTOR_BYTES)]);
}

fn overwrite(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(file.len().max(offset), 0);
    let (inside, beyond) = bytes.split_at(bytes.len().min(file.len() - offset));
    file[offset..offset + inside.len()].copy_from_slice(inside);
    file.extend_from_slice(beyond);
}

fn sectors_of(offset: u64, bytes: &[u8]) -> Range<usize> {
    offset as usize / SECTOR_BYTES..(offset as usize + bytes.len()).div_ceil(SECTOR_BYTES)
}

impl Disk for FakeDisk {
    type File = FakeFile;
    type Appender = FakeFile;

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.state.lock().names.keys().cloned().collect())
    }

    fn create(&self, name: &str) -> io::Result<FakeFile> {
        let contents = FileContents { used: Arc::clone(&self.state.lock().used), ..FileContents::default() };
        self.change_name(None, Some((name, Arc::new(Mutex::new(contents)))))?;
        self.open(name)
    }

    fn open(&self, name: &str) -> io::Result<FakeFile> {
        Ok(FakeFile { disk: self.clone(), inode: self.inode(name)? })
    }

    fn open_appender(&self, name: &str) -> io::Result<FakeFile> {
        self.open(name)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.change_name(Some(from), Some((to, self.inode(from)?)))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.inode(name)?;
        self.change_name(Some(name), None)
    }

    fn sync(&self) -> io::Result<()> {
        self.count_operation()?;
        let mut state = self.state.lock();
        state.durable_names = state.names.clone();
        state.unsynced.clear();
        Ok(())
    }
}

impl File for FakeFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.inode.lock().current.len() as u64)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let range = offset as usize..offset as usize + buffer.len();
        buffer.copy_from_slice(self.inode.lock().current.get(range).ok_or(ErrorKind::UnexpectedEof)?);
        Ok(())
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.disk.count_operation()?;
        self.allocate(offset + bytes.len() as u64)?;
        let mut contents = self.inode.lock();
        overwrite(&mut contents.current, offset as usize, bytes);
        contents.dirty_sectors.extend(sectors_of(offset, bytes));
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        self.flush(0..usize::MAX)
    }

    fn allocate(&self, bytes: u64) -> io::Result<()> {
        let free = self.disk.state.lock().free();
        let mut contents = self.inode.lock();
        if free.is_some_and(|free| bytes > contents.allocated + free) {
            return Err(ErrorKind::StorageFull.into());
        }
        let allocated = contents.allocated.max(bytes);
        contents.set_allocated(allocated);
        Ok(())
    }

    fn release(&self) -> io::Result<()> {
        let size = self.size()?;
        self.inode.lock().set_allocated(size);
        Ok(())
    }

    fn evict(&self) {
        let mut contents = self.inode.lock();
        let mut bytes = contents.durable.clone();
        contents.dirty_sectors.iter().for_each(|&sector| copy_sector(&contents.current, &mut bytes, sector));
        contents.current = bytes;
    }
}

impl FakeFile {
    fn flush(&self, sectors: Range<usize>) -> io::Result<()> {
        let (outcome, mut random) = (self.disk.count_operation(), Random(self.disk.operations()));
        // As on Linux, what a failed sync did not write no longer counts as unwritten. A disk that stays broken stands
        // for a kill or a power cut, where the sync never began.
        if outcome.is_ok() || self.disk.state.lock().failing.end != u64::MAX {
            self.inode.lock().flush(sectors, || outcome.is_ok() || random.below(2) == 0);
        }
        outcome
    }
}

impl Appender for FakeFile {
    /// Counts as two operations, so that a failure can fall between the write and its sync.
    fn write_durably(&mut self, offset: u64, sectors: &[u8]) -> io::Result<()> {
        self.write(offset, sectors)?;
        let skips = self.disk.state.lock().skips_syncs;
        if skips { Ok(()) } else { self.flush(sectors_of(offset, sectors)) }
    }
}

/// SplitMix64, fixed here so that a seed means the same crash in every release.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) % bound
    }
}
