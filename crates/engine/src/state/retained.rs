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
    /// The id of its record in the journal, if it is `stored`.
    pub id: u64,
    pub stored: bool,
    pub publication: Publication,
    /// Why its sealed record cannot be opened, if it cannot. Its message is empty meanwhile.
    pub locked: Option<Failure>,
}

/// The retained publications, by topic.
pub type RetainedPublications = BTreeMap<Arc<str>, Retained>;
