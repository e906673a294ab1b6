//! Keeping some file descriptors back, so that connections and lanes cannot starve the journal, the keys and the log.

use std::io;
use std::os::fd::{AsFd, AsRawFd};

use rustix::process::{Resource, getrlimit};

/// How many descriptors connections and lanes may not use.
pub const RESERVED_DESCRIPTORS: u64 = 32;

/// How many connections the process can count on, after the reserve and an equal number for the files that it always
/// has open.
pub fn descriptors_for_connections() -> usize {
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    usize::try_from(limit - (2 * RESERVED_DESCRIPTORS).min(limit / 2)).unwrap_or(usize::MAX)
}

/// Whether a descriptor that has just been opened is one of the last `reserve` that the process may have. The system
/// gives the lowest that is free, so those descriptors stay free provided that the caller closes this one.
pub fn is_among_last(reserve: u64, new: impl AsFd) -> bool {
    let number = u64::from(new.as_fd().as_raw_fd().unsigned_abs());
    getrlimit(Resource::Nofile).current.is_some_and(|limit| number + reserve.min(limit / 2) >= limit)
}

/// Whether the error says nothing about the file, but only that the process or the system has run short.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE | libc::ENOMEM | libc::ENOBUFS))
}
