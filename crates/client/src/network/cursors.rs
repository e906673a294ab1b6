//! The positions of a reconnecting client's browse cursors, so that a handle that is opened again resumes from the same
//! message.

use std::collections::{BTreeMap, BTreeSet};

use openmqi_abi::{Failure, Reason};
use openmqi_model::Id;
use openmqi_protocol::{Get, GetOptions as G, Got, Handle, MatchOptions, Reply, Request, Success};

/// No message has this token.
const NO_TOKEN: [u8; 16] = [0xFF; 16];

#[derive(Default)]
pub(super) struct Cursors {
    positions: BTreeMap<Handle, BrowsePosition>,
    /// The handles that have marked messages. Marks are not restored.
    marking: BTreeSet<Handle>,
    /// The handles whose next browse might give a message that the program has seen.
    lost: BTreeSet<Handle>,
}

/// The message that was browsed last.
struct BrowsePosition {
    /// Tokens rise in the order of the queue.
    token: [u8; 16],
    message_id: Id,
    is_locked: bool,
}

impl Cursors {
    /// Records a get that was made, and the message that it returned.
    pub fn observe(&mut self, get: &Get, got: Option<&Got>) {
        let (handle, options) = (get.handle, get.options);
        match got {
            Some(got) if options.intersects(G::BROWSING) => {
                let (message_id, is_locked) = (got.message.descriptor.message_id, options.contains(G::LOCK));
                self.positions.insert(handle, BrowsePosition { token: got.token, message_id, is_locked });
                self.marking.extend(options.intersects(G::MARK_BROWSE_HANDLE | G::MARK_BROWSE_CO_OP).then_some(handle));
            }
            None if options.contains(G::BROWSE_FIRST) => _ = self.positions.remove(&handle),
            None if !options.contains(G::BROWSE_NEXT) => {}
            _ => self.positions.get_mut(&handle).into_iter().for_each(|position| position.is_locked = false),
        }
    }

    pub fn close(&mut self, handle: Handle) {
        self.positions.remove(&handle);
        self.marking.remove(&handle);
        self.lost.remove(&handle);
    }

    /// Puts each cursor back on its message. It fails only if the connection breaks.
    pub fn restore(&mut self, mut call: impl FnMut(&Request) -> Reply) -> Result<(), Failure> {
        self.lost.append(&mut self.marking);
        for (&handle, position) in &self.positions {
            let mut browse = |options: G, token: [u8; 16], message_id: Id| {
                let get = Get {
                    match_options: MatchOptions::MSG_TOKEN | MatchOptions::MSG_ID,
                    token,
                    message_id,
                    buffer_length: 0,
                    ..Get::any(handle, options | G::BROWSE_FIRST | G::ACCEPT_TRUNCATED_MSG)
                };
                match call(&Request::Get(Box::new(get))) {
                    Err(failure) if failure.reason == Reason::CONNECTION_BROKEN => Err(failure),
                    reply => Ok(reply.map(|success| Success::delivery(&success).map(|(_, got)| got.token))),
                }
            };
            let lock = if position.is_locked { G::LOCK } else { G::empty() };
            if browse(lock, position.token, position.message_id)?.is_ok() {
                continue;
            }
            // The cursor's message has gone. Starting from the front of the queue is equivalent, unless earlier
            // messages are still there.
            let is_harmless = match browse(G::empty(), [0; 16], Id::NONE)? {
                Ok(first) => first > Some(position.token),
                Err(failure) => failure.reason == Reason::NO_MSG_AVAILABLE,
            };
            browse(G::empty(), NO_TOKEN, Id::NONE)?.ok();
            self.lost.extend((!is_harmless).then_some(handle));
        }
        Ok(())
    }

    /// Fails, once, a browse that would otherwise return messages that the program has already seen.
    pub fn check(&mut self, get: &Get) -> Option<Failure> {
        let was_lost = get.options.intersects(G::BROWSE_FIRST | G::BROWSE_NEXT) && self.lost.remove(&get.handle);
        (was_lost && get.options.intersects(G::BROWSE_NEXT | G::UNMARKED_BROWSE_MSG)).then(|| {
            Reason::CALL_INTERRUPTED
                .because("a reconnection has lost the handle's cursor or marks, so browsing may give messages again")
        })
    }
}
