//! How the engine lends a lane: memory in which programs put and get plain messages without it.

use std::os::fd::OwnedFd;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::put::PutDone;
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Descriptor, Id, Identity, Name};

/// The most handles that can get from one queue's lane, and the most subscriptions on a topic's.
pub const MAX_READERS: usize = 64;
/// What a slot holds before the body of its message.
pub const SLOT_HEADER_BYTES: usize = 448;

/// The bytes that a slot takes.
pub fn stride_for(capacity: u32) -> usize {
    (SLOT_HEADER_BYTES + capacity as usize).next_multiple_of(64)
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum LaneRequest {
    /// Lend one at every chance, even where it will not pay. This is for tests.
    BeEager,
    /// Numbers from which to make MsgIds.
    Identifiers,
    /// The connection's last publication went through a lane, with this MsgId.
    LastPublication(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Shape {
    /// A power of two.
    pub slots: u32,
    /// The longest body.
    pub capacity: u32,
    /// For a topic, how many subscriptions read every message. 0 for a queue.
    pub subscriptions: u32,
}

/// The answer to a put or a get that was not made: the program is to make it, and others like it, in the lane.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Grant {
    pub lane: u64,
    pub shape: Shape,
    /// How many messages it began with.
    pub backlog: u64,
    pub licence: Licence,
    /// Whether `segment` could be passed, which between processes happens on the socket.
    pub is_passed: bool,
    #[borsh(skip)]
    pub segment: Segment,
}

#[derive(Clone, Debug, Default)]
pub struct Segment(pub Option<Arc<OwnedFd>>);

impl PartialEq for Segment {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Licence {
    Put(Box<PutLicence>),
    Get(Box<GetLicence>),
}

/// What the engine would have made of the put. Another with the same arguments differs only in its ids and times.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct PutLicence {
    pub stored: Descriptor,
    pub done: PutDone,
    pub max_length: u32,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct GetLicence {
    /// Its place among the lane's readers.
    pub seat: u32,
    pub queue: Name,
    pub overlay: Option<Overlay>,
    /// The MsgTokens of the messages that were on the queue already, which are the last of the lane's backlog.
    pub tokens: Vec<[u8; 16]>,
}

/// What a subscription writes on its copies.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Overlay {
    /// Zeros to keep the publisher's.
    pub correlation_id: Id,
    pub priority: i32,
    pub identity: Identity,
}

/// Why a get that names a MsgId or a CorrelId, or any get if there are no others, found nothing.
pub fn no_message_among(others: usize) -> Failure {
    if others == 0 {
        return Reason::NO_MSG_AVAILABLE.because("the queue is empty");
    }
    let advice = "MQGET overwrites both, so clear them before the next call";
    Reason::NO_MSG_AVAILABLE.because(format!("none of the {others} on the queue has this MsgId and CorrelId; {advice}"))
}
