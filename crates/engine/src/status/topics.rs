//! The topic tree as administrators see it: DISPLAY TPSTATUS and PUBSUB.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{count, yes_or_no};
use crate::Engine;
use crate::command::{Query, check_answer_length};
use crate::connection::{Connection, Object};
use crate::subscription::Subscription;
use crate::topic::{Pattern, Scheme};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, Value};
use openmqi_protocol::OpenOptions;

/// A handle that is open to publish, and who holds it.
type Publisher<'a> = (&'a Connection, &'a Object);

impl Engine {
    pub(crate) fn list_topic_status(&self, kind: Kind, query: &mut Query) -> Result<Vec<Listing>, Failure> {
        let Some(Value::Text(topics)) = query.take(A::TOPICSTR) else {
            return Err(Reason::TOPIC_STRING_ERROR.because("the status of topics is asked for by topic string"));
        };
        let pattern = Pattern::parse(&topics, Scheme::Topic)?;
        let nodes: Vec<_> = self.topic_nodes().into_iter().filter(|node| pattern.matches(node)).collect();
        if nodes.is_empty() {
            let cause = "no topic object, subscription, retained publication or recent publisher is at such a topic";
            return Err(Reason::CF_TOPIC_STRING_NOT_FOUND.because(cause));
        }
        let all_publishers = self.publishers();
        let (mut listings, mut length) = (Vec::new(), 0);
        for node in nodes {
            let publishers = all_publishers.get(node).map_or(&[][..], Vec::as_slice);
            let shown: Vec<_> = match kind {
                Kind::TopicSubscriber => (self.subscribers_at(node))
                    .map(|found| self.with_status(self.as_resolved(kind, &found.definition), found))
                    .collect(),
                Kind::TopicPublisher => publishers.iter().map(|&found| self.publisher_status(found)).collect(),
                _ => vec![self.node_status(node, publishers.len())],
            };
            let listed = query.list(shown.into_iter().map(|mut status| {
                status.set(A::TOPICSTR, node);
                status
            }));
            // Each level repeats those above it, so the answer can be far larger than the topics.
            length += listed.iter().filter_map(|listing| borsh::object_length(listing).ok()).sum::<usize>();
            check_answer_length(length)?;
            listings.extend(listed);
        }
        Ok(listings)
    }

    pub(crate) fn pubsub_status(&self) -> Attributes {
        let mut status = Attributes::defaults(Kind::PubSubStatus);
        let state = match self.attributes.integer(A::PSMODE) {
            MQPSM_COMPAT => MQPS_STATUS_COMPAT,
            MQPSM_DISABLED => MQPS_STATUS_INACTIVE,
            _ => MQPS_STATUS_ACTIVE,
        };
        status.omit(A::CAUSE);
        status.set(A::QMNAME, &*self.config.name.text());
        status.set(A::PUBSUB_STATUS, state);
        status.set(A::SUBCOUNT, count(self.subscriptions.iter().filter(|(_, found)| self.is_live(found)).count()));
        status.set(A::TPCOUNT, count(self.topic_nodes().len()));
        status
    }

    /// Every topic that something is at or was lately, with its ancestors up to the root.
    fn topic_nodes(&self) -> BTreeSet<&str> {
        let objects = self.topics.iter().map(|object| object.string());
        let subscribed = (self.subscriptions.iter())
            .filter(|(_, subscription)| self.is_live(subscription))
            .map(|(_, subscription)| subscription.definition.topic.as_str());
        let retained = self.retained.keys().map(|topic| &**topic).filter(|topic| self.has_retained(topic));
        let open =
            self.connections.values().flat_map(|connection| connection.handles.values()).filter_map(Object::topic);
        let used = self.used_topics.at.iter().filter(|&(_, &used)| self.is_recent(used)).map(|(topic, _)| topic);
        let mut nodes = BTreeSet::from([""]);
        for mut topic in objects.chain(subscribed).chain(retained).chain(open.chain(used).map(|topic| &**topic)) {
            while nodes.insert(topic) {
                topic = topic.rsplit_once('/').map_or("", |(parent, _)| parent);
            }
        }
        nodes
    }

    fn has_retained(&self, topic: &str) -> bool {
        self.retained.get(topic).is_some_and(|retained| !self.now.has_passed(retained.publication.expires))
    }

    /// Those whose wildcards reach the topic are among them.
    fn subscribers_at(&self, topic: &str) -> impl Iterator<Item = &Subscription> {
        (self.subscriptions.matching(topic).map(|(_, subscription)| subscription)).filter(move |subscription| {
            self.is_live(subscription) && subscription.definition.blocker_of(topic).is_none()
        })
    }

    fn publishers(&self) -> HashMap<&str, Vec<Publisher<'_>>> {
        let mut publishers: HashMap<_, Vec<_>> = HashMap::default();
        for (connection, _, object) in self.open_handles() {
            if let Some(topic) = object.topic().filter(|_| object.options.contains(OpenOptions::OUTPUT)) {
                publishers.entry(&**topic).or_default().push((connection, object));
            }
        }
        publishers
    }

    fn node_status(&self, topic: &str, publishers: usize) -> Attributes {
        let mut status = Attributes::defaults(Kind::TopicStatus);
        let lineage = self.topics.lineage(topic);
        let inherited = A::all().filter(|attribute| attribute.applies_to(Kind::TopicStatus));
        status.extend(inherited.filter_map(|attribute| Some((attribute, lineage.value(attribute)?.clone()))));
        status.set(A::ADMIN, self.topics.at(topic).map_or("", |object| object.name()));
        status.set(A::RETAINED, yes_or_no(self.has_retained(topic)));
        status.set(A::PUBCOUNT, count(publishers));
        status.set(A::SUBCOUNT, count(self.subscribers_at(topic).count()));
        status
    }

    fn publisher_status(&self, (connection, Object { publishing, .. }): Publisher) -> Attributes {
        let mut status = Attributes::defaults(Kind::TopicPublisher);
        status.set(A::ACTCONN, connection.id.0);
        status.set(A::NUMPUBS, count(publishing.count));
        self.set_moment(&mut status, (A::LPUBDATE, A::LPUBTIME), publishing.last.map(|(at, _)| at));
        match publishing.last {
            Some((_, level)) => status.set(A::PUBLEVEL, level),
            None => status.omit(A::PUBLEVEL),
        }
        status
    }
}
