//! Setting and ending browse locks and marks.

use std::sync::Arc;
use std::time::Duration;

use super::groups::progress_mut;
use crate::state::State;
use crate::state::browse_locks::{BrowseLocks, Reader};
use crate::state::clock::Now;
use crate::state::handle::{Object, Target};
use crate::state::memory::MARK_BYTES;
use crate::state::message_list::Position;
use crate::state::queue::QueueId;
use openmqi_admin::Attribute;
use openmqi_protocol::{GetOptions as G, OpenOptions};

/// Locks, marks or unmarks what a browse has returned, as its options ask.
pub fn lock_or_mark(now: Now, state: &mut State, queue: QueueId, reader: Reader, options: G, positions: &[Position]) {
    if let Some(progress) = progress_mut(&mut state.connections, reader.connection, reader.handle) {
        progress.lock_owner = Some(reader);
    }
    let interval = u64::try_from(state.qmgr.attributes.integer(Attribute::MARKINT)).ok();
    let expires = interval.map(|interval| now.steady + Duration::from_millis(interval));
    let payer = Arc::clone(state.connections[reader.connection].share.payer_for_draining(positions.len() * MARK_BYTES));
    let Ok(messages) = state.messages(now, queue) else { return };
    let locks_and_marks = &mut messages.ready.locks_and_marks;
    for &position in positions {
        if options.contains(G::LOCK) {
            locks_and_marks.lock(position, reader);
        } else if options.contains(G::MARK_BROWSE_CO_OP) {
            locks_and_marks.mark_shared(position, expires);
        } else if options.contains(G::UNMARK_BROWSE_CO_OP) {
            locks_and_marks.unmark_shared(position);
        } else if options.contains(G::MARK_BROWSE_HANDLE) {
            locks_and_marks.mark(position, reader, payer.charge(MARK_BYTES));
        } else {
            locks_and_marks.unmark(position, reader);
        }
    }
    if options.contains(G::UNMARK_BROWSE_CO_OP) {
        state.waiters.recheck(queue);
    }
}

/// Removes the reader's lock, and says whether it had one.
pub fn unlock_message(now: Now, state: &mut State, queue: QueueId, reader: Reader) -> bool {
    let had_lock = locks_and_marks_on(now, state, queue).is_some_and(|locks| locks.unlock(reader));
    if had_lock {
        state.waiters.recheck(queue);
    }
    had_lock
}

/// Ends a closed handle's lock and marks, and the shared marks with the last co-operating handle.
pub fn release_locks_and_marks(now: Now, state: &mut State, object: &Object) {
    let Target::Queue(open) = &object.target else { return };
    let queue = open.path.base;
    if let Some(reader) = open.progress.as_ref().and_then(|progress| progress.lock_owner) {
        unlock_message(now, state, queue, reader);
        locks_and_marks_on(now, state, queue).into_iter().for_each(|marks| marks.unmark_all(reader));
    }
    if object.options.contains(OpenOptions::CO_OP)
        && state.queues.get(queue).is_ok_and(|queue| queue.handles.cooperating == 0)
    {
        locks_and_marks_on(now, state, queue).into_iter().for_each(BrowseLocks::unmark_all_shared);
    }
}

/// Arranges for the queue's waiters to look again when its next shared mark expires.
pub fn await_mark_expiry(now: Now, state: &mut State, queue: QueueId) {
    let Ok(messages) = state.messages(now, queue) else { return };
    if let Some(at) = messages.ready.locks_and_marks.next_shared_mark_expiry(now.steady) {
        state.waiters.recheck_at(at, queue);
    }
}

/// Gives `None` if the queue has no lock or mark. A queue with a lane has none, so it keeps its lane.
fn locks_and_marks_on(now: Now, state: &mut State, queue: QueueId) -> Option<&mut BrowseLocks> {
    state.queues.get(queue).ok().filter(|queue| queue.has_locks_or_marks())?;
    Some(&mut state.messages(now, queue).ok()?.ready.locks_and_marks)
}
