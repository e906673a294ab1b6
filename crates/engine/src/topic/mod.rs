//! Topic strings: how they are named, and how subscriptions match them.

mod objects;
mod pattern;
mod tree;

pub(super) use objects::{BASE, Lineage, TopicObject, Topics};
pub(super) use pattern::{Pattern, Scheme};
pub(super) use tree::Tree;

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;

use super::Engine;
use super::memory::weight_of_topic;
use openmqi_abi::{Failure, Reason};
use openmqi_model::Name;
use openmqi_protocol::check_string_length;

/// Where the queue manager alone publishes.
const ADMIN_TOPICS: &str = "$SYS/MQ/";

/// The most topics that are remembered only for having been used.
const MAX_USED_TOPICS: usize = 100_000;
/// And the most that they may weigh, unless that is more than an eighth of MAXMEM.
const MAX_USED_TOPIC_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct UsedTopics {
    /// When each topic was last opened, closed or published on without a handle. It is shown until TREELIFE passes.
    pub at: HashMap<Arc<str>, Duration>,
    bytes: usize,
}

impl Engine {
    /// Joins a topic object's string and the caller's. `None` if the caller gave neither.
    pub(super) fn full_topic(&self, object: Name, string: &str) -> Result<Option<String>, Failure> {
        let tail = Some(string).filter(|string| !string.is_empty() && !string.starts_with([' ', '\0']));
        let head = match self.topics.named(&object) {
            _ if object.0[0] == b' ' => None,
            Some(topic) => Some(topic.string()),
            None => return Err(self.unknown_object(object)),
        };
        let full = match (head, tail) {
            (None, None) => return Ok(None),
            (Some(""), None) => {
                return Err(Reason::TOPIC_STRING_ERROR.because(format!("{object} has an empty TOPICSTR")));
            }
            (None | Some(""), Some(only)) | (Some(only), None) => only.to_owned(),
            (Some(head), Some(tail)) => format!("{head}/{tail}"),
        };
        check_string_length(&full, "the topic string", Reason::TOPIC_STRING_ERROR)?;
        Ok(Some(full))
    }

    pub(super) fn topic_to_publish(&self, object: Name, string: &str) -> Result<Arc<str>, Failure> {
        let topic = self.full_topic(object, string)?.ok_or_else(no_topic)?;
        if topic.starts_with(ADMIN_TOPICS) {
            return Err(
                Reason::ADMIN_TOPIC_STRING_ERROR.because(format!("programs cannot publish under {ADMIN_TOPICS}"))
            );
        }
        Ok(topic.into())
    }

    pub(super) fn check_pubsub_enabled(&self) -> Result<(), Failure> {
        if self.attributes.integer(openmqi_admin::Attribute::PSMODE) == openmqi_abi::MQPSM_DISABLED {
            return Err(Reason::PUBSUB_INHIBITED.because("the queue manager has PSMODE(DISABLED)"));
        }
        Ok(())
    }

    /// Keeps a topic in DISPLAY TPSTATUS for another TREELIFE.
    pub(super) fn touch_topic(&mut self, topic: &Arc<str>) {
        let UsedTopics { at, bytes } = &mut self.used_topics;
        if let Some(used) = at.get_mut(topic) {
            *used = self.now.steady;
        } else if at.len() < MAX_USED_TOPICS && *bytes < MAX_USED_TOPIC_BYTES.min(self.memory.ledger.limit() / 8) {
            *bytes += weight_of_topic(topic);
            at.insert(Arc::clone(topic), self.now.steady);
        }
        self.schedule_sweep();
    }

    pub(super) fn forget_unused_topics(&mut self) {
        let mut at = std::mem::take(&mut self.used_topics.at);
        at.retain(|_, &mut used| self.is_recent(used));
        self.used_topics = UsedTopics { bytes: at.keys().map(|topic| weight_of_topic(topic)).sum(), at };
    }

    /// Whether a topic that was last used then is still remembered.
    pub(super) fn is_recent(&self, used: Duration) -> bool {
        let life = self.attributes.integer(openmqi_admin::Attribute::TREELIFE);
        life == 0 || (self.now.steady - used).as_secs() < life as u64
    }
}

pub(super) fn no_topic() -> Failure {
    Reason::UNKNOWN_OBJECT_NAME.because("neither ObjectName nor ObjectString names a topic")
}
