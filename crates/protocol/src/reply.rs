//! What the engine answers.

use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Explanation, Handle, SubscribeOptions, SubscriptionSettings};
use crate::GetOptions;
use openmqi_abi::Failure;
use openmqi_admin::{Response, Value};
use openmqi_model::convert::convert;
use openmqi_model::{Context, Group, Id, Message, Name};

/// A failure changed nothing.
pub type Reply = Result<Success, Failure>;

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Success<T = Answer> {
    pub answer: T,
    pub warning: Option<Failure>,
}

impl<T> From<T> for Success<T> {
    fn from(answer: T) -> Self {
        Self { answer, warning: None }
    }
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Answer {
    Done,
    Connected(Box<Connected>),
    Opened(Box<Opened>),
    Put(Box<PutDone>),
    Got(Box<Got>),
    Consumed(super::Consumed),
    Subscribed(Box<Subscribed>),
    /// One for each selector; `None` where the object's type lacks the attribute.
    Values(Vec<Option<Value>>),
    Command(Response),
    /// How many publications MQSUBRQ sent.
    Replayed(u32),
    Explained(Box<Explanation>),
    Terms(Box<super::channel::Terms>),
    Receipt(super::channel::Receipt),
    Lane(Box<super::lane::Grant>),
    /// The last of so many, which count up in their last eight bytes.
    Identifiers(Id, u32),
    Way(Box<super::Way>),
    Resumed(Box<super::Resumed>),
}

/// What a network connection is held to once it has been let in.
#[derive(Clone, Copy)]
pub struct Limits {
    pub heartbeat: Option<Duration>,
    pub max_length: usize,
}

impl Answer {
    pub fn into_connected(self) -> Option<Connected> {
        if let Self::Connected(connected) = self { Some(*connected) } else { None }
    }

    /// The message that a get or a consumer is given.
    #[inline]
    pub fn message(&self) -> Option<&Message> {
        match self {
            Self::Got(got) | Self::Consumed(super::Consumed::Get(_, Ok(Success { answer: got, .. }))) => {
                Some(&got.message)
            }
            _ => None,
        }
    }

    /// `Some` for an answer that lets a connection in.
    pub fn limits(&self) -> Option<Limits> {
        let (seconds, max_length) = match self {
            Self::Connected(connected) => (connected.heartbeat, connected.max_length),
            Self::Terms(terms) => (terms.heartbeat, terms.max_length),
            _ => return None,
        };
        let heartbeat = (seconds > 0).then(|| Duration::from_secs(seconds.into()));
        Some(Limits { heartbeat, max_length: max_length as usize })
    }
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Connected {
    pub queue_manager: Name,
    pub connection_id: Id,
    /// The code page that MQCCSI_APPL and MQCCSI_Q_MGR stand for.
    pub ccsid: i32,
    pub syncpoint_by_default: bool,
    /// What the two ends of a channel agreed: seconds between heartbeats, or 0, and the longest message.
    pub heartbeat: u32,
    pub max_length: u32,
    /// The queue manager's. Between processes it travels [beside the answer](super::revision).
    #[borsh(skip)]
    pub revision: u32,
}

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Opened {
    /// The name of the dynamic queue, if the object was a model.
    pub created: Option<Name>,
    pub resolved_queue: Name,
    pub resolved_queue_manager: Name,
    /// An MQOT_ value.
    pub resolved_type: i32,
    /// The full topic string, if the object resolved to a topic.
    pub topic: String,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct PutDone {
    pub message_id: Id,
    pub correlation_id: Id,
    pub context: Context,
    pub group: Group,
    pub destination: Opened,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Got {
    /// Its body is cut to the caller's buffer.
    pub message: Arc<Message>,
    /// The length of the whole body.
    pub length: u32,
    pub queue: Name,
    pub token: [u8; 16],
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Subscribed {
    pub queue_handle: Handle,
    pub topic: String,
    pub settings: SubscriptionSettings,
    /// The subscription's own options, if it was resumed as it stood.
    pub resumed_with: Option<SubscribeOptions>,
    /// Something for the log, although the call succeeded.
    pub remark: Option<String>,
    pub facts: super::SubscriptionFacts,
}

impl Success<Box<Got>> {
    /// MQGMO_CONVERT, for a buffer of `room` bytes. A message that did not fit and stays queued is left as it is.
    pub fn convert(&mut self, ccsid: i32, encoding: i32, room: usize, options: GetOptions) {
        let got = &mut *self.answer;
        let (data, truncated) = (got.message.descriptor.data, got.length as usize > room);
        let accepts_truncation = options.contains(GetOptions::ACCEPT_TRUNCATED_MSG);
        if (data.ccsid, data.encoding) == (ccsid, encoding) || truncated && !accepts_truncation {
            return;
        }
        let converted = convert(Arc::make_mut(&mut got.message), ccsid, encoding, room, truncated, accepts_truncation);
        got.length = converted.length.map_or(got.length, |length| length as u32);
        self.warning = converted.warning.or(self.warning.take());
    }
}
