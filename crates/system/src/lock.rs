//! Locks on open file descriptions: they end with their holder, and can be tested without being taken.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

use rustix::fs::OFlags;

/// Locks the byte at `offset`, which may lie beyond the file's end, or gives `false` if another has it. A file that is
/// open only for reading gets a shared lock.
pub fn try_lock(file: &File, offset: u8) -> io::Result<bool> {
    let is_for_reading = rustix::fs::fcntl_getfl(file)? & OFlags::RWMODE == OFlags::RDONLY;
    match fcntl_lock(file, offset, libc::F_OFD_SETLK, if is_for_reading { libc::F_RDLCK } else { libc::F_WRLCK }) {
        Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => Ok(false),
        result => result.map(|_| true),
    }
}

pub fn is_locked(file: &File, offset: u8) -> io::Result<bool> {
    Ok(fcntl_lock(file, offset, libc::F_OFD_GETLK, libc::F_WRLCK)?.l_type != libc::F_UNLCK as libc::c_short)
}

fn fcntl_lock(file: &File, offset: u8, command: libc::c_int, kind: libc::c_int) -> io::Result<libc::flock> {
    let mut lock =
        libc::flock { l_type: kind as libc::c_short, l_whence: 0, l_start: offset.into(), l_len: 1, l_pid: 0 };
    // SAFETY: both commands take a pointer to a `flock`.
    match unsafe { libc::fcntl(file.as_raw_fd(), command, &mut lock) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(lock),
    }
}
