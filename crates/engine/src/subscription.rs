//! Subscriptions, and the table that finds them by name and by topic.

use std::collections::BTreeMap;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::authority::Owner;
use super::clock::WallTime;
use super::history::{Happening, History};
use super::memory::weight_of_subscription;
use super::publish::ORDINARY_LEVEL;
use super::queue::Tenure;
use super::record::{RecordKind, Stored};
use super::resolve::Address;
use super::shelf::Stamp;
use super::topic::{Pattern, Scheme, Tree};
use super::{ConnectionId, Engine};
use foldhash::{HashMap, HashSet};
use openmqi_abi::Failure;
use openmqi_model::selector::Selector;
use openmqi_model::{Charge, Id, Name};
use openmqi_protocol::{SubscribeOptions, SubscriptionSettings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SubscriptionId(pub u64);

/// All of a subscription that outlives a restart.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Definition {
    /// The SUBID.
    pub id: Id,
    pub name: String,
    /// In full: the topic object's string, if one was named, and then the subscriber's own.
    pub topic: String,
    pub topic_object: Name,
    /// The topics that had WILDCARD(BLOCK), where its wildcards reach, when it subscribed.
    pub blocked: Vec<String>,
    /// Only [`SubscribeOptions::KEPT`], with the defaults spelled out, and `NEW_PUBLICATIONS_ONLY`.
    pub options: SubscribeOptions,
    pub destination: Address,
    /// PSPROP.
    pub properties: i32,
    /// PUBMSGID.
    pub message_ids: i32,
    /// Whether DEFINE SUB made it.
    pub administrative: bool,
    pub created: WallTime,
    pub altered: WallTime,
    pub settings: SubscriptionSettings,
    pub expires: Option<WallTime>,
    /// Whose authority it receives with, unless that is an administrator's. It is stored beside the rest.
    #[borsh(skip)]
    pub owner: Option<Owner>,
    /// Whether it stands for what the queue manager of its destination wants. Its record's variant says so.
    #[borsh(skip)]
    pub is_proxy: bool,
}

impl Definition {
    pub fn is_durable(&self) -> bool {
        self.options.contains(SubscribeOptions::DURABLE)
    }

    pub fn is_managed(&self) -> bool {
        self.options.contains(SubscribeOptions::MANAGED)
    }

    /// For a proxy, the parent or the child that it stands for.
    pub fn relation(&self) -> Option<Name> {
        self.is_proxy.then_some(self.destination.queue_manager)
    }

    pub fn scheme(&self) -> Scheme {
        if self.options.contains(SubscribeOptions::WILDCARD_CHAR) { Scheme::Character } else { Scheme::Topic }
    }

    pub fn pattern(&self) -> Result<Pattern, Failure> {
        Pattern::parse(&self.topic, self.scheme())
    }

    /// What the members of its group have in common, if it is in one.
    pub fn group(&self) -> Option<(Name, Name, Id, i32)> {
        let (Address { queue, queue_manager }, settings) = (self.destination, &self.settings);
        self.options.contains(SubscribeOptions::GROUP_SUB).then_some((
            queue,
            queue_manager,
            settings.correlation_id,
            settings.level,
        ))
    }

    /// The blocking topic at or above this one, if there is any.
    pub fn blocker_of(&self, topic: &str) -> Option<&str> {
        let covers =
            |blocker: &&str| topic.strip_prefix(blocker).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.blocked.iter().map(String::as_str).find(covers)
    }
}

#[derive(Clone)]
pub(super) struct Subscription {
    pub definition: Definition,
    pub pattern: Pattern,
    pub selector: Option<Selector>,
    pub stamp: Arc<Stamp>,
    /// The connection that has it open.
    pub holder: Option<ConnectionId>,
    pub history: History,
    charge: Charge,
}

impl Subscription {
    pub fn new(definition: Definition) -> Result<Self, Failure> {
        let settings = &definition.settings;
        let stamp = Arc::new(Stamp {
            subscription: definition.id,
            identity: settings.identity,
            user_data: settings.user_data.clone(),
            properties: definition.properties,
            intercepts: settings.level > ORDINARY_LEVEL,
            charge: Charge::default(),
        });
        let selector = (!settings.selector.is_empty()).then(|| Selector::compile(&settings.selector)).transpose()?;
        Ok(Self {
            pattern: definition.pattern()?,
            selector,
            stamp,
            holder: None,
            history: History::default(),
            charge: Charge::default(),
            definition,
        })
    }
}

#[derive(Default)]
pub(super) struct Subscriptions {
    all: HashMap<SubscriptionId, Box<Subscription>>,
    by_name: BTreeMap<String, SubscriptionId>,
    by_topic: Tree<SubscriptionId>,
    /// Every SUBID.
    ids: HashSet<Id>,
}

impl Subscriptions {
    pub fn get(&self, id: SubscriptionId) -> Option<&Subscription> {
        self.all.get(&id).map(|subscription| &**subscription)
    }

    pub fn named(&self, name: &str) -> Option<(SubscriptionId, &Subscription)> {
        self.by_name.get(name).map(|&id| (id, &*self.all[&id]))
    }

    /// Those whose patterns match the topic, oldest first.
    pub fn matching(&self, topic: &str) -> impl Iterator<Item = (SubscriptionId, &Subscription)> {
        self.by_topic.matches(topic).into_iter().map(|id| (id, &*self.all[&id]))
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (SubscriptionId, &Subscription)> {
        let mut all: Vec<_> = self.all.iter().map(|(&id, subscription)| (id, &**subscription)).collect();
        all.sort_unstable_by_key(|&(id, _)| id);
        all.into_iter()
    }

    pub fn has_id(&self, id: Id) -> bool {
        self.ids.contains(&id)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.keys()
    }

    pub fn get_mut(&mut self, id: SubscriptionId) -> Option<&mut Subscription> {
        self.all.get_mut(&id).map(|subscription| &mut **subscription)
    }

    fn insert(&mut self, id: SubscriptionId, subscription: Subscription) {
        if !subscription.definition.name.is_empty() {
            self.by_name.insert(subscription.definition.name.clone(), id);
        }
        self.by_topic.insert(&subscription.pattern, id);
        self.ids.insert(subscription.definition.id);
        self.all.insert(id, Box::new(subscription));
    }

    fn remove(&mut self, id: SubscriptionId) -> Option<Box<Subscription>> {
        let subscription = self.all.remove(&id)?;
        self.by_name.remove(&subscription.definition.name);
        self.by_topic.remove(&subscription.pattern, id);
        self.ids.remove(&subscription.definition.id);
        Some(subscription)
    }
}

impl Engine {
    /// Puts a subscription in force, without recording it. It takes over the holder and history of any with that id.
    pub(super) fn add_subscription(&mut self, id: SubscriptionId, mut subscription: Subscription) {
        if let Some(replaced) = self.subscriptions.remove(id) {
            self.note_subscription(id, &replaced, false);
            (subscription.holder, subscription.history) = (replaced.holder, replaced.history);
        }
        self.note_subscription(id, &subscription, true);
        if subscription.definition.expires.is_some() {
            self.schedule_sweep();
        }
        let payer = self.shares.payer_for(subscription.definition.owner.as_ref());
        subscription.charge = payer.charge(weight_of_subscription(&subscription.definition));
        subscription.stamp.charge.inherit_payer(&subscription.charge);
        subscription.stamp.charge_to(&self.memory);
        self.subscriptions.insert(id, subscription);
    }

    /// Puts a new or changed subscription in force, and records it if it is durable.
    pub(super) fn save_subscription(&mut self, id: SubscriptionId, subscription: Subscription) {
        if subscription.definition.is_durable() {
            let definition = Box::new(subscription.definition.clone());
            let stored = match definition.owner.clone() {
                owner if definition.is_proxy => Stored::Proxy(definition, owner),
                Some(owner) => Stored::OwnedSubscription(definition, owner),
                None => Stored::Subscription(definition),
            };
            self.store.set(id.0, stored);
        }
        self.add_subscription(id, subscription);
    }

    pub(super) fn remove_subscription(&mut self, id: SubscriptionId) {
        self.recall_topic_lanes();
        let Some(removed) = self.subscriptions.remove(id) else { return };
        self.note_subscription(id, &removed, false);
        if removed.definition.is_durable() {
            self.store.remove(RecordKind::Subscription, id.0);
        }
        self.touch_topic(&removed.definition.topic.as_str().into());
        self.set_subscribed(&removed.definition, false);
    }

    pub(super) fn count_copy(&mut self, id: SubscriptionId) {
        if let Some(subscription) = self.subscriptions.get_mut(id) {
            subscription.history.count_copies(1, self.now.wall);
        }
    }

    pub(super) fn remember(&mut self, id: SubscriptionId, what: Happening) {
        let Some(subscription) = self.subscriptions.get_mut(id) else { return };
        let payer = subscription.charge.payer().unwrap_or(&self.memory.ledger);
        let charge = match what.unusual_weight() {
            Some(bytes) if !payer.has_room(bytes) => return,
            bytes => bytes.map(|bytes| payer.charge(bytes)),
        };
        subscription.history.note(what, self.now.wall, charge);
    }

    /// Tells a managed queue whether it has its subscription.
    pub(super) fn set_subscribed(&mut self, definition: &Definition, subscribed: bool) {
        if definition.is_managed()
            && let Some((id, _)) = self.queues.find(&definition.destination.queue)
            && let Ok(queue) = self.queues.get_mut(id)
        {
            queue.tenure = Tenure::Managed { durable: definition.is_durable(), subscribed };
            self.delete_if_abandoned(id);
        }
    }

    /// The subscription's handle has closed: only a durable one lives on.
    pub(super) fn release_subscription(&mut self, id: SubscriptionId) {
        match self.subscriptions.get_mut(id) {
            Some(subscription) if subscription.definition.is_durable() => subscription.holder = None,
            _ => self.remove_subscription(id),
        }
    }
}
