//! One line of the audit trail, before it is written.

use std::sync::Arc;

use bytes::Bytes;

use openmqi_abi::{Failure, MQCC_FAILED, MQCC_OK, MQCC_WARNING};
use openmqi_model::{Id, Name};

/// A call, a command, or a step that the queue manager took. What does not apply is empty.
#[derive(Clone, Debug, Default)]
pub struct AuditEntry {
    /// The time in milliseconds since 1970.
    pub time: i64,
    pub event: AuditEvent,
    pub caller: Option<Arc<Caller>>,
    /// The object's name, as the program gave it.
    pub object: String,
    pub object_queue_manager: Name,
    /// The queues of this queue manager that the name led through, in order.
    pub path: Vec<Name>,
    pub resolved_queue: Name,
    pub resolved_queue_manager: Name,
    pub topic: Option<String>,
    pub subscription: String,
    pub channel: String,
    pub partner: Name,
    pub options: Vec<String>,
    pub message_id: Id,
    pub correlation_id: Id,
    /// The MsgId of the message that this one was made from, if that differs.
    pub parent_id: Id,
    pub length: Option<usize>,
    pub unit_of_work: Option<u64>,
    pub detail: String,
    /// An MQCC_ value, for a call or a command.
    pub completion: Option<i32>,
    pub failure: Option<Failure>,
    pub body: Option<Bytes>,
    /// Whether the entry stands for a staged message, and so is removed if that message is abandoned.
    pub(crate) is_staged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AuditEvent {
    Call(&'static str),
    /// A connection ended without MQDISC.
    Departed,
    #[default]
    Queued,
    Copied,
    Skipped,
    Refused,
    Retained,
    Wrapped,
    DeadLettered,
    Reported,
    Expired,
    Sent,
    Received,
    Committed,
    BackedOut,
}

/// Who made a call.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub user: String,
    pub program: String,
    pub connection: Id,
    /// The process id, if the caller is a local program.
    pub pid: Option<u32>,
    /// The address, if the caller is a network client.
    pub address: String,
    pub channel: String,
}

impl AuditEntry {
    pub(crate) fn new(event: AuditEvent) -> Self {
        Self { event, ..Self::default() }
    }

    pub(crate) fn set_parent(&mut self, parent: Id) {
        self.parent_id = if parent == self.message_id { Id::NONE } else { parent };
    }

    /// Gives the MsgIds that the entry names.
    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> {
        self.message_id.given().into_iter().chain(self.parent_id.given())
    }

    /// Adds a call's completion code, with its warning or its failure.
    pub(crate) fn end(&mut self, outcome: Result<Option<&Failure>, &Failure>) {
        let (completion, failure) = match outcome {
            Ok(None) => (MQCC_OK, None),
            Ok(warning) => (MQCC_WARNING, warning),
            Err(failure) => (MQCC_FAILED, Some(failure)),
        };
        (self.completion, self.failure) = (Some(completion), failure.cloned());
    }
}

impl AuditEvent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Call(verb) => verb,
            Self::Departed => "departed",
            Self::Queued => "queued",
            Self::Copied => "copied",
            Self::Skipped => "skipped",
            Self::Refused => "refused",
            Self::Retained => "retained",
            Self::Wrapped => "wrapped",
            Self::DeadLettered => "dead-lettered",
            Self::Reported => "reported",
            Self::Expired => "expired",
            Self::Sent => "sent",
            Self::Received => "received",
            Self::Committed => "committed",
            Self::BackedOut => "backed-out",
        }
    }
}
