//! MQPUT and MQPUT1: the request and its result.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::object::{Handle, ObjectDescriptor, Opened};
use super::options::PutOptions;
use openmqi_model::{Context, Group, Id, Message};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Put {
    pub target: PutTarget,
    pub options: PutOptions,
    /// The handle whose saved context is passed.
    pub context: Handle,
    pub level: i32,
    /// Whether every leading header is checked, as for a version-2 MQMD, and not only an MQRFH2.
    pub checks_headers: bool,
    pub message: Arc<Message>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum PutTarget {
    Handle(Handle),
    /// MQPUT1.
    Object(Box<ObjectDescriptor>),
}

impl PutTarget {
    pub fn handle(&self) -> Option<Handle> {
        if let Self::Handle(handle) = *self { Some(handle) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct PutDone {
    pub message_id: Id,
    pub correlation_id: Id,
    pub context: Context,
    pub group: Group,
    pub destination: Opened,
}
