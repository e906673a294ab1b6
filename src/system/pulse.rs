//! A word by which other processes can tell, with no system call, that this one has ended.
//!
//! It is the start of a robust mutex that is never unlocked, and which the kernel marks when its owner dies. The
//! word is eight bytes, because glibc has what the kernel marks in the first four and musl in the second.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::Ordering::Relaxed;

use super::{SharedMemory, page_size};

/// Where a copy of the word is kept, as it was when locked.
const AS_LOCKED: usize = 256;

/// The owner's end. It lasts as long as the thread that made it.
pub struct Heart(OwnedFd);

impl Heart {
    pub fn start() -> io::Result<Self> {
        let (memory, file) = SharedMemory::create(page_size())?;
        let mutex = memory.at(0, size_of::<libc::pthread_mutex_t>()).cast();
        // SAFETY: the attributes are initialised first, and the mutex lies in a page that is never unmapped.
        let failed = unsafe {
            let mut attributes = std::mem::zeroed();
            libc::pthread_mutexattr_init(&mut attributes) != 0
                || libc::pthread_mutexattr_setpshared(&mut attributes, libc::PTHREAD_PROCESS_SHARED) != 0
                || libc::pthread_mutexattr_setrobust(&mut attributes, libc::PTHREAD_MUTEX_ROBUST) != 0
                || libc::pthread_mutex_init(mutex, &attributes) != 0
                || libc::pthread_mutex_lock(mutex) != 0
        };
        if failed {
            return Err(io::Error::other("the system has no robust mutexes"));
        }
        memory.wide_word(AS_LOCKED).store(memory.wide_word(0).load(Relaxed), Relaxed);
        std::mem::forget(memory);
        Ok(Self(file))
    }
}

impl AsFd for Heart {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A watcher's end, which it cannot write.
pub struct Pulse(SharedMemory);

impl Pulse {
    pub fn of(heart: impl AsFd) -> io::Result<Self> {
        let memory = SharedMemory::map(heart, page_size())?;
        memory.confine_writes(0..0).map(|()| Self(memory))
    }

    #[inline]
    pub fn is_beating(&self) -> bool {
        self.0.wide_word(0).load(Relaxed) == self.0.wide_word(AS_LOCKED).load(Relaxed)
    }
}
