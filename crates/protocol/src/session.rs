//! How a reconnecting client carries on over a new link, and learns what became of the call that a break interrupted.
//!
//! Such a client opens a session after its `Connect`, and numbers each call that changes anything. The queue manager
//! keeps the answer to the latest.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Answer, Consumed, Get, GetOptions, Got, Request, Success};
use openmqi_abi::Reason;
use openmqi_model::{Id, Message, Name};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum SessionRequest {
    /// Takes up the session that the key names, or else opens a new one.
    Resume(Box<Resume>),
    /// Asks for the answer that was kept.
    Repeat,
    /// Says that the client has opened its handles again, so that they are worth holding at the next break.
    Restored,
}

/// What proves that a client is the one that opened a session.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
pub struct SessionKey {
    /// The queue manager chooses it. It is `Id::NONE` before the first session.
    pub id: Id,
    /// The client chooses it at random.
    pub secret: [u8; 16],
    /// Counts the client's links, so that one which it has given up cannot displace a later one.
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
    /// The QMID that the queue manager must have, if no other will do.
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
    /// Whether the handles are open as the break left them. If not, none is open.
    pub has_handles: bool,
    pub last_call: LastCall,
}

/// What became of the call that is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum LastCall {
    /// It had no effect, or only one in the unit of work that the break backed out.
    NotMade,
    /// It was made, and `Repeat` gives its answer.
    Answered,
    /// The queue manager has restarted. If the call [is recorded](Request::is_recorded), it stored nothing.
    NothingStored,
    Unknown,
}

/// What the queue manager chose for a subscription, and what its topic came to.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SubscriptionFacts {
    pub id: Id,
    pub topic: String,
    pub queue: Name,
    pub queue_manager: Name,
    pub is_managed: bool,
    /// Both are in milliseconds since 1970.
    pub created: i64,
    pub expires: Option<i64>,
}

/// Makes an MQSUB restore a subscription that the client had before a break.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Restoration {
    pub facts: SubscriptionFacts,
    /// What the program has got from the subscription's queue, and so is not sent again as a retained publication.
    pub received: Vec<Fingerprint>,
}

/// Tells one publication from another, even if their publisher gave both one MsgId.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Fingerprint {
    message_id: Id,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(message: &Message) -> Self {
        Self { message_id: message.descriptor.message_id, checksum: crc32fast::hash(&message.body) }
    }
}

impl Request {
    /// Whether the journal notes that this call stored something. A put or a commit gains nothing by that, since other
    /// programs may have seen what it did not store.
    pub fn is_recorded(&self) -> bool {
        use Request::*;
        matches!(self, Get(_) | Consume(_) | Open { .. } | Close { .. } | Subscribe(_) | Set { .. })
    }

    /// The gets of which it makes one.
    pub fn gets(&self) -> &[Get] {
        match self {
            Self::Get(get) => std::slice::from_ref(get),
            Self::Consume(consume) => &consume.gets,
            _ => &[],
        }
    }
}

impl Get {
    /// Whether it takes the message that it is given off the queue.
    pub fn removes(&self) -> bool {
        !self.options.intersects(GetOptions::BROWSING | GetOptions::UNLOCK)
    }
}

impl Success {
    /// Which of [`Request::gets`] was given a message that fitted or was cut to fit, and that message.
    pub fn delivery(&self) -> Option<(usize, &Got)> {
        let (index, got, warning) = match &self.answer {
            Answer::Got(got) => (0, got, &self.warning),
            Answer::Consumed(Consumed::Get(index, Ok(Success { answer, warning }))) => (*index, answer, warning),
            _ => return None,
        };
        let stays = warning.as_ref().is_some_and(|warning| warning.reason == Reason::TRUNCATED_MSG_FAILED);
        (!stays).then_some((index as usize, got))
    }
}
