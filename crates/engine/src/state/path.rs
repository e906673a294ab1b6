//! What a queue's name resolves to.

use std::sync::Arc;

use super::queue::QueueId;
use openmqi_model::Name;

/// The queue that was named, the local queue that it resolved to, and the remote definition between them, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Path {
    pub named: QueueId,
    via: Option<QueueId>,
    pub base: QueueId,
}

impl Path {
    pub fn direct(queue: QueueId) -> Self {
        Self { named: queue, via: None, base: queue }
    }

    /// Gives the queues on the path in order, each once.
    pub fn queues(self) -> impl Iterator<Item = QueueId> {
        [self.named].into_iter().chain(self.via).chain((self.base != self.named).then_some(self.base))
    }

    /// Gives this path as it is reached through one more definition, `named`.
    pub fn behind(self, named: QueueId) -> Self {
        Self { named, via: (self.named != self.base).then_some(self.named), base: self.base }
    }
}

/// A queue and its queue manager.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Address {
    pub queue: Name,
    /// A blank name means this queue manager.
    pub queue_manager: Name,
}

impl Address {
    pub fn local(queue: Name) -> Self {
        Self { queue, queue_manager: Name::BLANK }
    }
}

/// What becomes of a message at the end of a path.
#[derive(Clone)]
pub enum PathEnd {
    Local,
    /// The path ends at a transmission queue.
    Remote(Arc<Address>),
    /// The path consists only of an alias, which resolves to this topic.
    Topic(Arc<str>),
}
