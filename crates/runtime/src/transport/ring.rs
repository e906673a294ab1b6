//! A stream of bytes through shared memory, with one writer and one reader.
//!
//! Each end keeps its own count privately and only publishes it, so a peer that corrupts the segment can garble its own
//! connection and nothing else.

use std::io;
use std::sync::atomic::Ordering::SeqCst;

use openmqi_system::SharedMemory;

pub(super) const CAPACITY: usize = 128 * 1024;

/// One end of a ring. The fields that end in `_at` are offsets in the segment.
pub(super) struct Ring {
    pub data_at: usize,
    pub written_at: usize,
    pub read_at: usize,
    /// The bytes that this end has written or read, wrapping.
    pub count: u32,
}

impl Ring {
    /// Writes as much as fits, and says how much that was.
    pub fn write(&mut self, memory: &SharedMemory, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.room(memory)?);
        let (start, first) = self.span(length);
        memory.write(self.data_at + start, &bytes[..first]);
        memory.write(self.data_at, &bytes[first..length]);
        self.count = self.count.wrapping_add(length as u32);
        memory.word(self.written_at).store(self.count, SeqCst);
        Ok(length)
    }

    /// Appends all that has been written, and says how much that was.
    pub fn read(&mut self, memory: &SharedMemory, into: &mut Vec<u8>) -> io::Result<usize> {
        let length = self.unread(memory)?;
        if length > 0 {
            let (start, first) = self.span(length);
            memory.read(self.data_at + start, first, into);
            memory.read(self.data_at, length - first, into);
            self.count = self.count.wrapping_add(length as u32);
            memory.word(self.read_at).store(self.count, SeqCst);
        }
        Ok(length)
    }

    /// How many bytes the writer can write now.
    pub fn room(&self, memory: &SharedMemory) -> io::Result<usize> {
        Ok(CAPACITY - checked(self.count.wrapping_sub(memory.word(self.read_at).load(SeqCst)))?)
    }

    /// How many bytes the reader can read now.
    pub fn unread(&self, memory: &SharedMemory) -> io::Result<usize> {
        checked(memory.word(self.written_at).load(SeqCst).wrapping_sub(self.count))
    }

    /// Where the next `length` bytes start, and how many come before the ring wraps.
    fn span(&self, length: usize) -> (usize, usize) {
        let start = self.count as usize % CAPACITY;
        (start, length.min(CAPACITY - start))
    }
}

fn checked(used: u32) -> io::Result<usize> {
    Some(used as usize).filter(|&used| used <= CAPACITY).ok_or_else(|| io::Error::other("the peer corrupted the ring"))
}
