//! MQSUB by a client that has reconnected, which gets its subscription back as it was.

use foldhash::HashSet;

use super::held::HeldName;
use crate::connection::{Object, OpenQueue, Target};
use crate::queue::QueueId;
use crate::resolve::{Onward, Path};
use crate::shelf::Wanted;
use crate::subscribe::DESTINATION_OPTIONS;
use crate::subscription::{Definition, SubscriptionId};
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_model::{Message, Name};
use openmqi_protocol::{
    Fingerprint, ObjectDescriptor, OpenOptions, Restoration, Subscribe, SubscribeOptions as S, Subscribed,
    SubscriptionFacts, check_string_length,
};

impl Definition {
    pub(crate) fn facts(&self) -> SubscriptionFacts {
        SubscriptionFacts {
            id: self.id,
            topic: self.topic.clone(),
            queue: self.destination.queue,
            queue_manager: self.destination.queue_manager,
            is_managed: self.is_managed(),
            created: self.created,
            expires: self.expires,
        }
    }
}

impl Engine {
    /// Lets a program that replaces a dead one have the dynamic queue's name that the dead one's session holds.
    pub(crate) fn make_way_for_open(&mut self, id: ConnectionId, object: &ObjectDescriptor) {
        self.take_held_name(id, |_| Some(HeldName::TemporaryQueue(object.dynamic_name)));
    }

    /// The same for a non-durable subscription's name, and for its queue and topic.
    pub(crate) fn make_way_for_subscription(&mut self, id: ConnectionId, request: &Subscribe) {
        self.take_held_name(id, |_| Some(HeldName::Subscription(request.name.clone())));
        self.take_held_name(id, |engine| {
            let topic = engine.full_topic(request.topic.object, &request.topic.string).ok()??;
            Some(HeldName::delivery(engine.address_held_by(id, request.destination?).ok()?, &topic))
        });
    }

    /// The topic object, and the topic in full, of a non-durable subscription that is made again. The object may have
    /// been changed or deleted since.
    pub(crate) fn restored_topic(
        &self,
        request: &Subscribe,
        facts: &SubscriptionFacts,
    ) -> Result<(Name, String), Failure> {
        check_string_length(&facts.topic, "the topic", Reason::TOPIC_STRING_ERROR)?;
        let now = self.full_topic(request.topic.object, &request.topic.string).ok().flatten();
        let object = if now.as_ref() == Some(&facts.topic) { request.topic.object } else { Name::BLANK };
        let topic = self.full_topic(Name::BLANK, &facts.topic)?;
        Ok((object, topic.ok_or_else(crate::topic::no_topic)?))
    }

    /// Makes a non-durable subscription again, with all that it had the first time. The client says what that was, so
    /// it gets an id or a queue's name only if nothing has that or can still be given it.
    pub(crate) fn establish_again(
        &mut self,
        mut definition: Definition,
        request: &Subscribe,
        Restoration { facts, received }: &Restoration,
    ) -> Result<SubscriptionId, Failure> {
        let next = self.next_unique();
        let number = u64::from_be_bytes(*facts.id.0.last_chunk().expect("an id has 24 bytes"));
        if (1..next).contains(&number) && !self.subscriptions.has_id(facts.id) {
            definition.id = facts.id;
        }
        let name = facts.queue.text();
        let number = name.strip_prefix("SYSTEM.MANAGED.NDURABLE.").and_then(|hex| u64::from_str_radix(hex, 16).ok());
        if definition.is_managed() && number.is_some_and(|it| it < next) && self.queues.find(&facts.queue).is_none() {
            definition.destination.queue = facts.queue;
        }
        definition.settings.correlation_id = request.settings.correlation_id;
        definition.created = facts.created.min(definition.created);
        (definition.altered, definition.expires) = (definition.created, facts.expires);

        let replays = !definition.options.intersects(S::NEW_PUBLICATIONS_ONLY | S::PUBLICATIONS_ON_REQUEST)
            && !self.now.has_passed(definition.expires);
        let key = self.establish(definition, false, None)?;
        if let Some(subscription) = self.subscriptions.get(key).filter(|_| replays).cloned() {
            let received = received.iter().copied().collect();
            let is_wanted = |engine: &mut Self, message: &Message| {
                !engine.has_been_sent(message, &subscription.definition, &received)
            };
            let sent = self.replay_retained_if(key, &subscription, is_wanted);
            (0..sent.inspect_err(|_| self.remove_subscription(key))?).for_each(|_| self.count_copy(key));
        }
        Ok(key)
    }

    /// Whether the subscriber has had this retained publication, or will find it on the queue that it provided.
    fn has_been_sent(&mut self, message: &Message, definition: &Definition, received: &HashSet<Fingerprint>) -> bool {
        if received.contains(&Fingerprint::of(message)) {
            return true;
        }
        let Ok((path, Onward::Stays)) = self.path_to(definition.destination) else { return false };
        let wanted = Wanted {
            message_id: Some(message.descriptor.message_id),
            correlation_id: definition.settings.correlation_id.given(),
            ..Wanted::default()
        };
        self.queues.get_mut(path.base).is_ok_and(|queue| queue.ready.find(&wanted, None).is_some())
    }

    /// Opens the handles of a durable subscription that expired, and was removed, while its client was away. They
    /// stand for a subscription that has gone and, if its queue was managed, for a queue that has been deleted.
    pub(crate) fn restore_ended_subscription(
        &mut self,
        id: ConnectionId,
        request: &Subscribe,
        facts: &SubscriptionFacts,
    ) -> Result<Subscribed, Failure> {
        self.check_subscriber_handles(id, request, request.destination)?;
        if request.destination.is_none() && facts.is_managed {
            let open = OpenQueue {
                path: Path::direct(QueueId(self.next_serial())),
                onward: Onward::Stays,
                exclusive: false,
                creator: false,
                changed: false,
                cursor: None,
                progress: None,
                saved_context: None,
                selection: None,
            };
            self.add_handle(id, request.queue_handle, Object::new(DESTINATION_OPTIONS, Target::Queue(open)));
        } else if request.destination.is_none() {
            let (name, queue_manager) = (facts.queue, facts.queue_manager);
            let queue = ObjectDescriptor { object_type: MQOT_Q, name, queue_manager, ..Default::default() };
            self.open(id, request.queue_handle, &queue, DESTINATION_OPTIONS)
                .or_else(|_| self.open(id, request.queue_handle, &queue, OpenOptions::OUTPUT))?;
        }
        let gone = Target::Subscription(SubscriptionId(self.next_serial()));
        self.add_handle(id, request.subscription_handle, Object::new(OpenOptions::empty(), gone));
        Ok(Subscribed {
            queue_handle: request.destination.unwrap_or(request.queue_handle),
            topic: facts.topic.clone(),
            settings: request.settings.clone(),
            resumed_with: None,
            remark: Some(format!("{} has ended while the connection was broken", request.name)),
            facts: facts.clone(),
        })
    }
}
