//! The retained publications that wait to be sent to a neighbour.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use openmqi_abi::Reason;

/// The topics whose retained publications a neighbour is still to get.
#[derive(Default)]
pub struct Replays {
    pub waiting: BTreeSet<Arc<str>>,
    /// The topics whose own publication cannot be sent, such as one that is too long, each with the reason.
    pub held_back: BTreeMap<Arc<str>, Reason>,
    pub retry_at: Duration,
}

impl Replays {
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn add(&mut self, topics: impl IntoIterator<Item = Arc<str>>) {
        self.waiting.extend(topics);
    }

    /// Describes the publications that are held back, for the CAUSE in DISPLAY PUBSUB.
    pub fn cause(&self) -> Option<String> {
        let ((topic, reason), count) = (self.held_back.first_key_value()?, self.held_back.len());
        Some(format!("retained publications that cannot be sent yet: {count}; that on '{topic}' gets {}", reason.0))
    }
}
