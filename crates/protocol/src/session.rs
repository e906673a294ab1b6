//! How a reconnecting client resumes on a new connection, and learns what became of the call that was interrupted.
//!
//! Such a client opens a session after its `Connect`, and numbers each call that changes anything. The queue manager
//! keeps the answer to the latest.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

use openmqi_model::Id;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum SessionRequest {
    /// Resumes the session that the key names, or else opens a new one.
    Resume(Box<Resume>),
    /// Asks for the answer that was kept.
    Repeat,
    /// Says that the client has opened its handles again, so that they are worth keeping if the connection breaks
    /// again.
    Restored,
}

/// What proves that a client is the one that opened a session.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
pub struct SessionKey {
    /// The queue manager chooses it. It is `Id::NONE` before the first session.
    pub id: Id,
    /// The client chooses it at random.
    pub secret: [u8; 16],
    /// Counts the client's connections, so that one which it has given up cannot displace a later one.
    pub link: u64,
}

impl fmt::Debug for SessionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionKey").field("id", &self.id).field("link", &self.link).finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Resume {
    pub key: SessionKey,
    /// The QMID that the queue manager must have, if the client may reconnect only to the same one.
    pub queue_manager_id: Option<String>,
    /// The client knows the outcome of every call up to this number. One later call may be in doubt.
    pub settled: u64,
    /// The number of the last call whose message, got outside syncpoint, has reached the program.
    pub received: u64,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Resumed {
    pub session: Id,
    pub queue_manager_id: String,
    /// Whether the handles are still open as they were when the connection broke. If not, none is open.
    pub has_handles: bool,
    pub last_call: LastCall,
}

/// What became of the call that is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum LastCall {
    /// It had no effect, or only one in the unit of work that was backed out when the connection broke.
    NotMade,
    /// It was made, and `Repeat` gives its answer.
    Answered,
    /// The queue manager has restarted. If the call is one that the journal records, it stored nothing.
    NothingStored,
    Unknown,
}
