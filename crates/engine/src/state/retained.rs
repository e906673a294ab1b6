//! Retained publications: one for each topic.

use std::collections::BTreeMap;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::clock::WallTime;
use openmqi_abi::Failure;
use openmqi_model::Message;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Publication {
    pub topic: Arc<str>,
    pub message: Arc<Message>,
    pub expires: Option<WallTime>,
}

pub struct Retained {
    /// Of its record, if it has one.
    pub id: u64,
    pub stored: bool,
    pub publication: Publication,
    /// Why its record cannot be opened. Its message is empty meanwhile.
    pub locked: Option<Failure>,
}

/// By topic.
pub type RetainedPublications = BTreeMap<Arc<str>, Retained>;
