//! Threads: where they run, what they own, and which signals they take.

use std::ffi::c_void;

use once_cell::sync::OnceCell;

pub fn current_cpu() -> u32 {
    // SAFETY: `sched_getcpu` has no preconditions.
    unsafe { libc::sched_getcpu() as u32 }
}

/// Runs `action` with every signal blocked, so that a thread it starts takes none that was meant for the program.
pub fn without_signals<T>(action: impl FnOnce() -> T) -> T {
    // SAFETY: all zeros is a valid signal set, and the calls only read and write the two sets.
    unsafe {
        let (mut all, mut before) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let result = action();
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut());
        result
    }
}

/// Runs a write that may meet a closed pipe, and swallows the SIGPIPE that would then end the program.
pub fn without_sigpipe(write: impl FnOnce() -> std::io::Result<()>) -> std::io::Result<()> {
    without_signals(|| {
        // SAFETY: all zeros is a valid signal set and a timeout of nothing, and the calls only read them.
        write().inspect_err(|_| unsafe {
            let mut sigpipe = std::mem::zeroed();
            libc::sigaddset(&mut sigpipe, libc::SIGPIPE);
            libc::sigtimedwait(&sigpipe, std::ptr::null_mut(), &std::mem::zeroed());
        })
    })
}

/// A number for each thread, 0 at first.
///
/// Unlike a Rust thread-local, it still works in a program's `atexit` handlers, and `exit` runs no destructor for it.
pub struct ThreadSlot {
    key: OnceCell<Option<libc::pthread_key_t>>,
    /// Called with the number, as an address, when a thread ends and its number is not 0.
    on_thread_end: extern "C" fn(*mut c_void),
}

impl ThreadSlot {
    pub const fn new(on_thread_end: extern "C" fn(*mut c_void)) -> Self {
        Self { key: OnceCell::new(), on_thread_end }
    }

    pub fn get(&self) -> usize {
        // SAFETY: the key was made by `pthread_key_create` and is never deleted.
        self.key().map_or(0, |key| unsafe { libc::pthread_getspecific(key) }.addr())
    }

    /// Returns `false` if the system has no room for another thread-specific value.
    pub fn set(&self, number: usize) -> bool {
        // SAFETY: as in `get`. The value is never used as a pointer.
        self.key()
            .is_some_and(|key| unsafe { libc::pthread_setspecific(key, std::ptr::without_provenance(number)) } == 0)
    }

    fn key(&self) -> Option<libc::pthread_key_t> {
        *self.key.get_or_init(|| {
            let mut key = 0;
            // SAFETY: the destructor stays loaded, since the library is never unloaded.
            (unsafe { libc::pthread_key_create(&mut key, Some(self.on_thread_end)) } == 0).then_some(key)
        })
    }
}
