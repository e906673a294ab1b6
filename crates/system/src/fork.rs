//! Keeping a forked child out of its parent's connections.
//!
//! A socket closing is how the server learns of a program's death, and a lock is held while any copy of its
//! descriptor is open. So a child closes its copies of both.

use std::io;
use std::ops::Deref;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;

static FORKED: AtomicBool = AtomicBool::new(false);

/// The descriptors to close in a child. The mutex is the system's own, which may be unlocked after a fork.
struct Registry {
    mutex: UnsafeCell<libc::pthread_mutex_t>,
    descriptors: UnsafeCell<Vec<RawFd>>,
}

// SAFETY: `descriptors` is touched only while `mutex` is held.
unsafe impl Sync for Registry {}

static REGISTRY: Registry =
    Registry { mutex: UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER), descriptors: UnsafeCell::new(Vec::new()) };

extern "C" fn lock() {
    // SAFETY: the mutex is initialised and never moves.
    unsafe { libc::pthread_mutex_lock(REGISTRY.mutex.get()) };
}

extern "C" fn unlock() {
    // SAFETY: every caller has just called `lock`.
    unsafe { libc::pthread_mutex_unlock(REGISTRY.mutex.get()) };
}

fn with_descriptors<T>(action: impl FnOnce(&mut Vec<RawFd>) -> T) -> T {
    lock();
    // SAFETY: the mutex is held.
    let result = action(unsafe { &mut *REGISTRY.descriptors.get() });
    unlock();
    result
}

extern "C" fn in_child() {
    FORKED.store(true, Ordering::Relaxed);
    // SAFETY: the forking thread took the mutex. The descriptors' owners never use or close them in a child.
    unsafe {
        for descriptor in (*REGISTRY.descriptors.get()).drain(..) {
            libc::close(descriptor);
        }
    }
    unlock();
}

/// From now on, a child that this process forks is marked as one.
pub fn watch_for_forks() {
    static WATCHING: Once = Once::new();
    // SAFETY: the handlers do only what a child of a threaded program may, and the library is never unloaded.
    WATCHING.call_once(|| unsafe {
        libc::pthread_atfork(Some(lock), Some(unlock), Some(in_child));
    });
}

pub fn is_forked_child() -> bool {
    FORKED.load(Ordering::Relaxed)
}

/// A descriptor of which no forked child keeps a copy.
pub struct CloseOnFork<T: AsRawFd>(ManuallyDrop<T>);

impl<T: AsRawFd> CloseOnFork<T> {
    /// Forks are held off while `open` runs, so it must be quick.
    pub fn open(open: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        with_descriptors(|descriptors| {
            let opened = open()?;
            descriptors.push(opened.as_raw_fd());
            Ok(Self(ManuallyDrop::new(opened)))
        })
    }
}

impl<T: AsRawFd> Deref for CloseOnFork<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: AsRawFd> Drop for CloseOnFork<T> {
    fn drop(&mut self) {
        with_descriptors(|descriptors| {
            // In a child it is not listed: it was closed at the fork.
            if let Some(index) = descriptors.iter().position(|&descriptor| descriptor == self.0.as_raw_fd()) {
                descriptors.swap_remove(index);
                // SAFETY: the value is not used again.
                unsafe { ManuallyDrop::drop(&mut self.0) };
            }
        });
    }
}
