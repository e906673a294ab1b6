//! DISPLAY: gathers each kind's objects or status, and keeps what was asked for.

use super::channel_rules::list_rules;
use super::saved_subscription::list_subscriptions;
use crate::features::Features;
use crate::features::admission::listeners::list_listener_status;
use crate::features::channels::status::{list_channel_status, saved_statuses};
use crate::features::hierarchy::neighbour_statuses;
use crate::features::status::connections::list_connections;
use crate::features::status::query::Query;
use crate::features::status::queue_manager_status;
use crate::features::status::queues::{list_queue_handles, list_queue_status};
use crate::features::status::topics::{list_topic_status, pubsub_status};
use crate::rules::objects::unknown_object;
use crate::rules::pubsub::subscriptions::no_subscription;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::queue::Queue;
use openmqi_abi::{Failure, MQSUBTYPE_ALL, Reason};
use openmqi_admin::{Attribute, Kind, Kinds, Listing, Value};
use openmqi_model::Name;

pub fn display_objects(
    now: Now,
    state: &State,
    features: &Features,
    mut query: Query,
) -> Result<Vec<Listing>, Failure> {
    let kinds = query.kinds;
    let every_type = (Attribute::SUBTYPE, Value::Integer(MQSUBTYPE_ALL));
    let shows_proxies = query.singles_out_subscriptions();
    query.narrowing.retain(|given| *given != every_type);
    let is_unconditional = query.filter.is_none() && query.narrowing.is_empty();
    let mut listings = Vec::new();
    // The kinds of queue are listed together, and so are a connection and its handles.
    if kinds.intersects(Kinds::QUEUES) {
        let queues = state.queues.matching(&query.names).filter(|queue| kinds.contains(queue.kind()));
        listings.extend(query.list(queues.map(Queue::described)));
    }
    if kinds.contains(Kind::Connection) || kinds.contains(Kind::ConnectionHandle) {
        listings.extend(list_connections(state, &mut query));
    }
    for kind in kinds.iter().filter(|kind| !kind.is_queue()) {
        listings.extend(match kind {
            Kind::Connection | Kind::ConnectionHandle => continue,
            Kind::QueueManager => query.list([state.qmgr.attributes.clone()]),
            Kind::Topic => query.list(state.topics.matching(&query.names).map(|topic| topic.attributes.clone())),
            Kind::Subscription | Kind::SubscriptionStatus => {
                list_subscriptions(now, state, kind, &query, shows_proxies)
            }
            Kind::TopicStatus | Kind::TopicSubscriber | Kind::TopicPublisher => {
                list_topic_status(now, state, kind, &mut query)?
            }
            Kind::ChannelRule => list_rules(state, &features.admission, &mut query)?,
            Kind::ChannelStatus => list_channel_status(state, &features.channels, &query),
            Kind::SavedChannelStatus => query.list(saved_statuses(state, &features.channels)),
            Kind::ListenerStatus => list_listener_status(&features.admission, &query),
            Kind::PubSubStatus => query
                .list([pubsub_status(now, state)].into_iter().chain(neighbour_statuses(&state.qmgr, &state.hierarchy))),
            Kind::QueueStatus => list_queue_status(state, &query),
            Kind::QueueHandle => list_queue_handles(&state.queues, &state.connections, &mut query),
            Kind::QueueManagerStatus => query.list([queue_manager_status(state)]),
            Kind::ServiceStatus => query.list(features.services.statuses()),
            _ => query.list(state.objects.matching(kind, &query.names).cloned()),
        });
    }
    let is_subscription = kinds.intersects(Kinds::of(&[Kind::Subscription, Kind::SubscriptionStatus]));
    match query.names.exact().filter(|_| is_unconditional) {
        _ if !listings.is_empty() => Ok(listings),
        _ if kinds.intersects(Kinds::of(&[Kind::ChannelStatus, Kind::SavedChannelStatus])) => {
            Err(Reason::CF_CHL_STATUS_NOT_FOUND.because("no such channel has a status of that kind"))
        }
        Some(name) if is_subscription => Err(no_subscription(now, &state.subscriptions, name)),
        None if is_subscription => Err(Reason::NO_SUBSCRIPTION.because("no subscription matches")),
        Some(name) if !kinds.contains(Kind::QueueHandle) => Err(unknown_object(state, Name::new(name))),
        _ => Err(Reason::UNKNOWN_OBJECT_NAME.because("no object matches")),
    }
}
