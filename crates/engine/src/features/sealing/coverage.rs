//! Which of the messages that are queued already a new rule protects.
//!
//! A queued message does not remember the name that it was put to. So a rule on an alias or a remote definition covers
//! every message that could have come through that definition.

use foldhash::HashSet;

use crate::rules::resolve::{dead_letter_path, path_to};
use crate::state::State;
use crate::state::entry::Label;
use crate::state::path::{Address, Path, PathEnd};
use crate::state::queue::{QueueId, Queues};
use crate::state::topic::pattern::{Pattern, Scheme};
use crate::state::topic::tree::Tree;
use openmqi_abi::{MQOT_Q, MQPSPROP_MSGPROP, MQUS_TRANSMISSION};
use openmqi_admin::{Attribute, Attributes, Kind, NamePattern};
use openmqi_model::{DeadLetter, Message, Name, PropertyValue};

/// One rule, worked out against the definitions as they were when it was set.
#[derive(Default)]
pub struct Coverage {
    own_name: Name,
    /// The pattern of queue names, which a rule on topics does not have.
    names: Option<NamePattern>,
    /// The queues whose every message is covered.
    queues: HashSet<QueueId>,
    /// Transmission queues and the dead-letter queue, whose messages count by where they were going.
    forwarding: HashSet<QueueId>,
    /// Each is a queue and its queue manager. A blank queue stands for all, and a blank queue manager for this one.
    destinations: HashSet<(Name, Name)>,
    topics: Tree<()>,
    /// The part of each pattern in `topics` that comes before its first wildcard.
    topic_stems: HashSet<String>,
}

impl Coverage {
    pub fn covers_queue(&self, queue: QueueId) -> bool {
        self.queues.contains(&queue)
    }

    /// Whether the message of such an entry is worth looking at.
    pub fn may_cover(&self, queue: QueueId, label: &Label) -> bool {
        self.covers_queue(queue)
            || self.forwarding.contains(&queue)
            || label.stamp.is_some() && !self.topic_stems.is_empty()
    }

    pub fn covers_topic(&self, topic: &str) -> bool {
        !self.topics.matches(topic).is_empty()
    }

    /// Whether the rule covers the message by its topic, or by the destination in its dead-letter or transmission
    /// header.
    pub fn covers_message(&self, message: &Message) -> bool {
        topic_of(message).is_some_and(|topic| self.covers_topic(topic))
            || destination_of(message).is_some_and(|(queue, queue_manager)| {
                let queue_manager = self.blank_if_own(queue_manager);
                self.matches(queue)
                    || [queue, Name::BLANK].iter().any(|&queue| self.destinations.contains(&(queue, queue_manager)))
            })
    }

    fn matches(&self, queue: Name) -> bool {
        self.names.as_ref().is_some_and(|names| names.matches(&queue.text()))
    }

    fn blank_if_own(&self, queue_manager: Name) -> Name {
        if queue_manager == self.own_name { Name::BLANK } else { queue_manager }
    }

    fn add_destination(&mut self, address: Address) {
        self.destinations.insert((address.queue, self.blank_if_own(address.queue_manager)));
    }

    fn add_topics(&mut self, pattern: &Pattern) {
        self.topics.insert(pattern, ());
        self.topic_stems.insert(pattern.fixed_part());
    }

    fn add_destination_of_path(&mut self, (path, path_end): &(Path, PathEnd)) {
        match path_end {
            PathEnd::Local => drop(self.queues.insert(path.base)),
            PathEnd::Remote(address) => self.add_destination(**address),
            PathEnd::Topic(topic) => Pattern::parse(topic, Scheme::Topic).iter().for_each(|it| self.add_topics(it)),
        }
    }
}

pub fn coverage_of(state: &State, rule: &Attributes) -> Coverage {
    let (mut coverage, pattern) =
        (Coverage { own_name: state.qmgr.name, ..Coverage::default() }, rule.text(Attribute::PROTECT));
    if rule.integer(Attribute::PROTECTED_TYPE) == MQOT_Q {
        coverage.names = NamePattern::new(pattern).ok();
    } else if let Ok(topics) = Pattern::parse(pattern, Scheme::Topic) {
        coverage.add_topics(&topics);
    }
    coverage.forwarding.extend(dead_letter_path(state).map(|path| path.base));
    for id in state.queues.ids() {
        let Ok(queue) = state.queues.get(id) else { continue };
        if queue.attributes.integer(Attribute::USAGE) == MQUS_TRANSMISSION {
            coverage.forwarding.insert(id);
        }
        let address = if queue.kind() == Kind::RemoteQueue && queue.name_in(Attribute::RNAME).is_blank() {
            Address { queue: Name::BLANK, queue_manager: queue.name }
        } else {
            Address::local(queue.name)
        };
        let paths = paths_from(state, address);
        if is_on_any_path(&state.queues, &coverage, &paths) {
            coverage.add_destination(address);
            paths.iter().for_each(|resolved| coverage.add_destination_of_path(resolved));
        }
    }
    for (_, subscription) in state.subscriptions.iter() {
        let destination = subscription.definition.destination;
        if coverage.matches(destination.queue)
            || is_on_any_path(&state.queues, &coverage, &paths_from(state, destination))
        {
            coverage.add_topics(&subscription.pattern);
        }
    }
    // Once forwarded, the copies of such a subscription have no property that gives their topic.
    for (_, subscription) in state.subscriptions.iter().filter(|(_, it)| it.stamp.properties != MQPSPROP_MSGPROP) {
        let (stem, destination) = (subscription.pattern.fixed_part(), subscription.definition.destination);
        if coverage.topic_stems.iter().any(|other| other.starts_with(&stem) || stem.starts_with(other)) {
            coverage.add_destination(destination);
            if let Ok((_, PathEnd::Remote(address))) = path_to(state, destination) {
                coverage.add_destination(*address);
            }
        }
    }
    coverage
}

/// Gives the path that a message for this address takes, and the path of its streamed copy.
fn paths_from(state: &State, address: Address) -> Vec<(Path, PathEnd)> {
    let Ok(resolved) = path_to(state, address) else { return Vec::new() };
    let stream = state.queues.get(resolved.0.base).ok().and_then(|queue| queue.stream.as_ref());
    [resolved].into_iter().chain(stream.and_then(|stream| path_to(state, Address::local(stream.to)).ok())).collect()
}

fn is_on_any_path(queues: &Queues, coverage: &Coverage, paths: &[(Path, PathEnd)]) -> bool {
    paths.iter().any(|(path, path_end)| {
        path.queues().any(|queue| queues.get(queue).is_ok_and(|queue| coverage.matches(queue.name)))
            || matches!(path_end, PathEnd::Remote(address) if coverage.matches(address.queue))
    })
}

fn topic_of(message: &Message) -> Option<&str> {
    let forwarded = || match &message.properties.iter().find(|property| property.name == "mqps.Top")?.value {
        PropertyValue::String(topic) => Some(topic.as_str()),
        _ => None,
    };
    message.published.as_ref().map(|published| &*published.topic).or_else(forwarded)
}

fn destination_of(message: &Message) -> Option<(Name, Name)> {
    let dead = DeadLetter::of(message).map(|letter| (letter.queue, letter.queue_manager));
    dead.or_else(|_| message.clone().remove_transmission_header()).ok()
}
