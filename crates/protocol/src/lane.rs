//! How the engine lends a lane: shared memory in which programs put and get plain messages without calling the engine.

use std::os::fd::OwnedFd;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::put::PutDone;
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Descriptor, Id, Identity, Name};

/// The most handles that can get from one queue's lane, and the most subscriptions on a topic's.
pub const MAX_READERS: usize = 64;
/// The size of what a slot holds before the body of its message.
pub const SLOT_HEADER_BYTES: usize = 448;

/// The bytes that a slot takes.
pub fn stride_for(capacity: u32) -> usize {
    (SLOT_HEADER_BYTES + capacity as usize).next_multiple_of(64)
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum LaneRequest {
    /// Asks the engine to lend a lane whenever it can, even where that gains nothing. This is for tests.
    BeEager,
    /// Asks for a block of MsgIds.
    Identifiers,
    /// The connection's last publication went through a lane, with this MsgId.
    LastPublication(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct LaneShape {
    /// The number of slots, which is a power of two.
    pub slots: u32,
    /// The longest body.
    pub capacity: u32,
    /// For a topic, how many subscriptions read every message. 0 for a queue.
    pub subscriptions: u32,
}

/// The answer to a put or a get that was not made: the program is to make it, and others like it, in the lane.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct LaneGrant {
    pub lane: u64,
    pub shape: LaneShape,
    /// How many messages it began with.
    pub backlog: u64,
    pub licence: Licence,
    /// Whether `segment` reached the program. Between processes it is passed on the socket.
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

/// The result that the engine would have given the put. Another put with the same arguments differs only in its ids and
/// times.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct PutLicence {
    pub stored: Descriptor,
    pub done: PutDone,
    pub max_length: u32,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct GetLicence {
    /// The handle's index among the lane's readers.
    pub reader: u32,
    pub queue: Name,
    pub subscriber_fields: Option<SubscriberFields>,
    /// The MsgTokens of the messages that were on the queue already, which are the last of the lane's backlog.
    pub tokens: Vec<[u8; 16]>,
}

/// The MQMD fields that a subscription sets on its copies.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SubscriberFields {
    /// Zeros to keep the publisher's.
    pub correlation_id: Id,
    pub priority: i32,
    pub identity: Identity,
}

/// The failure of a get that found nothing. `others` is how many messages are on the queue that did not match.
pub fn no_message_among(others: usize) -> Failure {
    if others == 0 {
        return Reason::NO_MSG_AVAILABLE.because("the queue is empty");
    }
    let advice = "MQGET overwrites both, so clear them before the next call";
    Reason::NO_MSG_AVAILABLE.because(format!("none of the {others} on the queue has this MsgId and CorrelId; {advice}"))
}
