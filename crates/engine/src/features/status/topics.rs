//! The topic tree as administrators see it: DISPLAY TPSTATUS and PUBSUB.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::connections::open_handles;
use super::query::{Query, check_answer_length};
use super::subscriptions::{as_resolved, with_status};
use super::{count, yes_or_no};
use crate::rules::pubsub::subscriptions::is_live;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::connection::{Connection, Connections};
use crate::state::handle::Object;
use crate::state::lanes::Lanes;
use crate::state::queue_manager::QueueManager;
use crate::state::subscription::{Subscription, Subscriptions};
use crate::state::topic::pattern::{Pattern, Scheme};
use openmqi_abi::{
    Failure, MQPS_STATUS_ACTIVE, MQPS_STATUS_COMPAT, MQPS_STATUS_INACTIVE, MQPSM_COMPAT, MQPSM_DISABLED, Reason,
};
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, Value};
use openmqi_protocol::OpenOptions;

/// A handle that is open to publish, and who holds it.
type Publisher<'a> = (&'a Connection, &'a Object);

pub fn list_topic_status(now: Now, state: &State, kind: Kind, query: &mut Query) -> Result<Vec<Listing>, Failure> {
    let Some(Value::Text(topics)) = query.take(A::TOPICSTR) else {
        return Err(Reason::TOPIC_STRING_ERROR.because("the status of topics is asked for by topic string"));
    };
    let pattern = Pattern::parse(&topics, Scheme::Topic)?;
    let nodes: Vec<_> = topic_nodes(now, state).into_iter().filter(|node| pattern.matches(node)).collect();
    if nodes.is_empty() {
        let cause = "no topic object, subscription, retained publication or recent publisher is at such a topic";
        return Err(Reason::CF_TOPIC_STRING_NOT_FOUND.because(cause));
    }
    let all_publishers = publishers_by_topic(&state.connections);
    let (mut listings, mut length) = (Vec::new(), 0);
    for node in nodes {
        let publishers = all_publishers.get(node).map_or(&[][..], Vec::as_slice);
        let shown: Vec<_> = match kind {
            Kind::TopicSubscriber => (subscribers_at(now, &state.subscriptions, node))
                .map(|found| with_status(now, state, as_resolved(&state.qmgr, kind, &found.definition), found))
                .collect(),
            Kind::TopicPublisher => {
                publishers.iter().map(|&found| publisher_status(now, &state.qmgr, &state.lanes, found)).collect()
            }
            _ => vec![node_status(now, state, node, publishers.len())],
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

pub fn pubsub_status(now: Now, state: &State) -> Attributes {
    let mut status = Attributes::defaults(Kind::PubSubStatus);
    let condition = match state.qmgr.attributes.integer(A::PSMODE) {
        MQPSM_COMPAT => MQPS_STATUS_COMPAT,
        MQPSM_DISABLED => MQPS_STATUS_INACTIVE,
        _ => MQPS_STATUS_ACTIVE,
    };
    status.omit(A::CAUSE);
    status.set(A::QMNAME, &*state.qmgr.name.text());
    status.set(A::PUBSUB_STATUS, condition);
    status.set(A::SUBCOUNT, count(state.subscriptions.iter().filter(|(_, found)| is_live(now, found)).count()));
    status.set(A::TPCOUNT, count(topic_nodes(now, state).len()));
    status
}

/// Gives every topic that has an object, a subscription, a retained publication, a handle or a recent use, with its
/// ancestors up to the root.
fn topic_nodes(now: Now, state: &State) -> BTreeSet<&str> {
    let objects = state.topics.iter().map(|object| object.string());
    let subscribed = (state.subscriptions.iter())
        .filter(|(_, subscription)| is_live(now, subscription))
        .map(|(_, subscription)| subscription.definition.topic.as_str());
    let retained = state.retained.keys().map(|topic| &**topic).filter(|topic| has_retained(now, state, topic));
    let open = state.connections.values().flat_map(|connection| connection.handles.values()).filter_map(Object::topic);
    let used = state.recent_topics.iter(now, state.qmgr.attributes.integer(A::TREELIFE));
    let mut nodes = BTreeSet::from([""]);
    for mut topic in objects.chain(subscribed).chain(retained).chain(open.chain(used).map(|topic| &**topic)) {
        while nodes.insert(topic) {
            topic = topic.rsplit_once('/').map_or("", |(parent, _)| parent);
        }
    }
    nodes
}

fn has_retained(now: Now, state: &State, topic: &str) -> bool {
    state.retained.get(topic).is_some_and(|retained| !now.has_passed(retained.publication.expires))
}

/// Gives the subscriptions that match the topic, including by wildcard.
fn subscribers_at<'a>(
    now: Now,
    subscriptions: &'a Subscriptions,
    topic: &str,
) -> impl Iterator<Item = &'a Subscription> {
    (subscriptions.matching(topic).map(|(_, subscription)| subscription))
        .filter(move |subscription| is_live(now, subscription) && subscription.definition.blocker_of(topic).is_none())
}

fn publishers_by_topic(connections: &Connections) -> HashMap<&str, Vec<Publisher<'_>>> {
    let mut publishers: HashMap<_, Vec<_>> = HashMap::default();
    for (connection, _, object) in open_handles(connections) {
        if let Some(topic) = object.topic().filter(|_| object.options.contains(OpenOptions::OUTPUT)) {
            publishers.entry(&**topic).or_default().push((connection, object));
        }
    }
    publishers
}

fn node_status(now: Now, state: &State, topic: &str, publishers: usize) -> Attributes {
    let mut status = Attributes::defaults(Kind::TopicStatus);
    let ancestors = state.topics.ancestors_of(topic);
    let inherited = A::all().filter(|attribute| attribute.applies_to(Kind::TopicStatus));
    status.extend(inherited.filter_map(|attribute| Some((attribute, ancestors.value(attribute)?.clone()))));
    status.set(A::ADMIN, state.topics.at(topic).map_or("", |object| object.name()));
    status.set(A::RETAINED, yes_or_no(has_retained(now, state, topic)));
    status.set(A::PUBCOUNT, count(publishers));
    status.set(A::SUBCOUNT, count(subscribers_at(now, &state.subscriptions, topic).count()));
    status
}

fn publisher_status(
    now: Now,
    qmgr: &QueueManager,
    lanes: &Lanes,
    (connection, Object { publishing, .. }): Publisher,
) -> Attributes {
    let publishing = lanes.publishing_of(*publishing, now);
    let mut status = Attributes::defaults(Kind::TopicPublisher);
    status.set(A::ACTCONN, connection.id.0);
    status.set(A::NUMPUBS, count(publishing.count));
    qmgr.set_moment(&mut status, (A::LPUBDATE, A::LPUBTIME), publishing.last.map(|(at, _)| at));
    match publishing.last {
        Some((_, level)) => status.set(A::PUBLEVEL, level),
        None => status.omit(A::PUBLEVEL),
    }
    status
}
