//! The numbers of all handles: of connections, objects, messages and bags.

use std::sync::atomic::{AtomicI32, Ordering};

use openmqi_protocol::Handle;

/// A handle that no other connection of this process has, so that one used on the wrong connection is caught.
pub fn new_handle() -> Handle {
    static LAST: AtomicI32 = AtomicI32::new(0);
    // Some programs take 0 to mean "not open", and negative values have meanings of their own.
    let next = |last: i32| last.checked_add(1).unwrap_or(1);
    let (Ok(last) | Err(last)) = LAST.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |last| Some(next(last)));
    Handle(next(last))
}
