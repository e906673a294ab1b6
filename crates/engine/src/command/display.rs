//! DISPLAY: gathers each kind's objects or status, and keeps what was asked for.

use crate::Engine;
use crate::queue::Queue;
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Filter, Kind, Kinds, Listing, NamePattern, Selection, Settings, Value};
use openmqi_model::Name;

/// The longest answer to one command, as it crosses to the program.
const MAX_ANSWER: usize = openmqi_model::MAX_LENGTH;

pub(crate) fn check_answer_length(length: usize) -> Result<(), Failure> {
    if length > MAX_ANSWER {
        let cause = format!("the answer would exceed {MAX_ANSWER} bytes; ask for fewer objects or attributes");
        return Err(Reason::STORAGE_NOT_AVAILABLE.because(cause));
    }
    Ok(())
}

/// What a display asks for.
pub(crate) struct Query {
    pub kinds: Kinds,
    pub names: NamePattern,
    pub narrowing: Settings,
    pub selection: Selection,
    pub filter: Option<Filter>,
}

impl Query {
    pub fn given(&self, attribute: Attribute) -> Option<&Value> {
        self.narrowing.iter().find(|(given, _)| *given == attribute).map(|(_, value)| value)
    }

    /// Takes out a narrowing value that means more than "equal to this".
    pub fn take(&mut self, attribute: Attribute) -> Option<Value> {
        let position = self.narrowing.iter().position(|(given, _)| *given == attribute)?;
        Some(self.narrowing.remove(position).1)
    }

    /// Proxy subscriptions are shown only to one who asks by type, by SUBID or by a whole name.
    fn singles_out_subscriptions(&self) -> bool {
        let mut named =
            self.narrowing.iter().map(|&(given, _)| given).chain(self.filter.as_ref().map(Filter::attribute));
        self.names.exact().is_some()
            || named.any(|attribute| [Attribute::SUBTYPE, Attribute::SUBID].contains(&attribute))
    }

    pub fn accepts(&self, object: &Attributes) -> bool {
        self.names.matches(object.text(Attribute::name_of(object.kind())))
            && self.narrowing.iter().all(|(attribute, value)| object.get(*attribute) == Some(value))
            && self.filter.as_ref().is_none_or(|filter| filter.accepts(object))
    }

    pub fn listing(&self, object: &Attributes) -> Listing {
        Listing::of(object, &self.selection, self.filter.as_ref())
    }

    pub fn list(&self, objects: impl IntoIterator<Item = Attributes>) -> Vec<Listing> {
        objects.into_iter().filter(|object| self.accepts(object)).map(|object| self.listing(&object)).collect()
    }
}

impl Engine {
    pub(super) fn display(&self, mut query: Query) -> Result<Vec<Listing>, Failure> {
        let kinds = query.kinds;
        let every_type = (Attribute::SUBTYPE, Value::Integer(MQSUBTYPE_ALL));
        let shows_proxies = query.singles_out_subscriptions();
        query.narrowing.retain(|given| *given != every_type);
        let is_unconditional = query.filter.is_none() && query.narrowing.is_empty();
        let mut listings = Vec::new();
        // The kinds of queue are listed together, and so are a connection and its handles.
        if kinds.intersects(Kinds::QUEUES) {
            let queues = self.queues_named(&query.names).into_iter().filter(|queue| kinds.contains(queue.kind()));
            listings.extend(query.list(queues.map(Queue::described)));
        }
        if kinds.contains(Kind::Connection) || kinds.contains(Kind::ConnectionHandle) {
            listings.extend(self.list_connections(&mut query));
        }
        for kind in kinds.iter().filter(|kind| !kind.is_queue()) {
            listings.extend(match kind {
                Kind::Connection | Kind::ConnectionHandle => continue,
                Kind::QueueManager => query.list([self.attributes.clone()]),
                Kind::Topic => query.list(self.topics.iter().map(|topic| topic.attributes.clone())),
                Kind::Subscription | Kind::SubscriptionStatus => self.list_subscriptions(kind, &query, shows_proxies),
                Kind::TopicStatus | Kind::TopicSubscriber | Kind::TopicPublisher => {
                    self.list_topic_status(kind, &mut query)?
                }
                Kind::ChannelRule => self.list_rules(&mut query)?,
                Kind::ChannelStatus => self.list_channel_status(&query),
                Kind::SavedChannelStatus => query.list(self.saved_statuses()),
                Kind::ListenerStatus => self.list_listener_status(&query),
                Kind::PubSubStatus => query.list([self.pubsub_status()].into_iter().chain(self.relation_statuses())),
                Kind::QueueStatus => self.list_queue_status(&query),
                Kind::QueueHandle => self.list_queue_handles(&mut query),
                Kind::QueueManagerStatus => query.list([self.queue_manager_status()]),
                Kind::ServiceStatus => query.list(self.services.statuses()),
                _ => query.list(self.objects.iter(kind).cloned()),
            });
        }
        let is_subscription = kinds.intersects(Kinds::of(&[Kind::Subscription, Kind::SubscriptionStatus]));
        match query.names.exact().filter(|_| is_unconditional) {
            _ if !listings.is_empty() => Ok(listings),
            _ if kinds.intersects(Kinds::of(&[Kind::ChannelStatus, Kind::SavedChannelStatus])) => {
                Err(Reason::CF_CHL_STATUS_NOT_FOUND.because("no such channel has a status of that kind"))
            }
            Some(name) if is_subscription => Err(self.no_subscription(name)),
            None if is_subscription => Err(Reason::NO_SUBSCRIPTION.because("no subscription matches")),
            Some(name) if !kinds.contains(Kind::QueueHandle) => Err(self.unknown_object(Name::new(name))),
            _ => Err(Reason::UNKNOWN_OBJECT_NAME.because("no object matches")),
        }
    }

    /// In order of name.
    pub(crate) fn queues_named(&self, names: &NamePattern) -> Vec<&Queue> {
        let mut queues: Vec<_> = self.queues.iter().filter(|queue| names.matches(&queue.name.text())).collect();
        queues.sort_unstable_by_key(|queue| queue.name);
        queues
    }
}
