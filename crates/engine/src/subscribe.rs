//! MQSUB: creating, resuming and altering a subscription.

use super::connection::{Object, Target};
use super::explain::resumed_elsewhere;
use super::history::Happening;
use super::memory::{QUEUE_BYTES, Tier, weight_of_subscription};
use super::queue::Tenure;
use super::resolve::{Address, Onward};
use super::room::Need;
use super::shelf::MAX_PRIORITY;
use super::subscription::{Definition, Subscription, SubscriptionId};
use super::topic::{Pattern, no_topic};
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Kind};
use openmqi_model::{Id, Identity, Name, Padded};
use openmqi_protocol::{
    Handle, OpenOptions, Subscribe, SubscribeOptions as S, Subscribed, SubscriptionSettings, check_string_length,
};

pub(super) const MAX_LEVEL: i32 = 9;

/// How the engine opens a destination on the subscriber's behalf.
pub(super) const DESTINATION_OPTIONS: OpenOptions =
    OpenOptions::INPUT_SHARED.union(OpenOptions::BROWSE).union(OpenOptions::INQUIRE);

impl Engine {
    pub(super) fn subscribe(&mut self, id: ConnectionId, request: Subscribe) -> Result<Subscribed, Failure> {
        check_request(&request)?;
        let options = request.options;
        self.fail_if_quiescing(options.contains(S::FAIL_IF_QUIESCING))?;
        let name = &request.name;
        if Kind::Subscription.default_object() == Some(name) {
            return Err(Reason::INVALID_SUBSCRIPTION.because(format!("{name} only holds the defaults for DEFINE SUB")));
        }
        let Some((existing, subscription)) = self.subscriptions.named(name) else {
            return match &request.restoration {
                _ if options.contains(S::CREATE) => self.create_subscription(id, &request, None),
                Some(restoration) if self.now.has_passed(restoration.facts.expires) => {
                    self.restore_ended_subscription(id, &request, &restoration.facts)
                }
                _ => Err(self.no_subscription(name)),
            };
        };
        let expired = self.now.has_passed(subscription.definition.expires);
        if subscription.definition.is_proxy {
            Err(Reason::INVALID_SUBSCRIPTION.because(format!("'{name}' is another queue manager's proxy subscription")))
        } else if expired && options.contains(S::CREATE) && subscription.holder.is_none() {
            self.create_subscription(id, &request, Some(existing))
        } else if !options.intersects(S::RESUME | S::ALTER) {
            Err(Reason::SUB_ALREADY_EXISTS.because(format!("there is a subscription named '{name}' already")))
        } else if subscription.holder.is_some() {
            Err(Reason::SUBSCRIPTION_IN_USE.because(format!("another handle has '{name}' open")))
        } else if expired && request.restoration.is_none() {
            Err(Reason::INVALID_SUBSCRIPTION.because(format!("'{name}' has expired")))
        } else {
            let definition = subscription.definition.clone();
            self.reopen_subscription(id, &request, existing, definition)
        }
    }

    fn create_subscription(
        &mut self,
        id: ConnectionId,
        request: &Subscribe,
        replacing: Option<SubscriptionId>,
    ) -> Result<Subscribed, Failure> {
        let options = kept_options(request.options) | (request.options & S::NEW_PUBLICATIONS_ONLY);
        let durable = options.contains(S::DURABLE);
        let restoration = request.restoration.as_deref().filter(|_| !durable && replacing.is_none());
        let (topic_object, topic) = match restoration {
            Some(restoration) => self.restored_topic(request, &restoration.facts)?,
            None => {
                let topic = self.full_topic(request.topic.object, &request.topic.string)?;
                (request.topic.object, topic.ok_or_else(no_topic)?)
            }
        };
        if durable {
            self.claim_room_for_definition(Need::Bookkeeping)?;
        }
        let subscription_id = self.new_id();
        let given = if options.contains(S::MANAGED) { None } else { Some(request.destination.unwrap_or(Handle(0))) };
        self.check_subscriber_handles(id, request, given)?;
        let mut definition = Definition {
            id: subscription_id,
            name: request.name.clone(),
            topic,
            topic_object,
            blocked: Vec::new(),
            options,
            destination: given
                .map(|handle| self.provided_destination(id, handle, durable))
                .transpose()?
                .unwrap_or_default(),
            properties: MQPSPROP_MSGPROP,
            message_ids: openmqi_admin::IDS_AS_PARENT,
            administrative: false,
            owner: None,
            is_proxy: false,
            created: self.now.wall,
            altered: self.now.wall,
            settings: self.settings_for(id, request, subscription_id),
            expires: self.now.expiry_after(request.settings.expiry),
        };
        definition.owner = self.authorize_subscribe(id, request, None, &definition)?;
        let key = match restoration {
            Some(restoration) => self.establish_again(definition, request, restoration)?,
            None => self.establish(definition, !request.options.contains(S::NEW_PUBLICATIONS_ONLY), replacing)?,
        };
        let definition = self.subscriptions.get(key).expect("it was just established").definition.clone();
        let subscribed = self.open_destination(id, request, given, &definition)?;
        self.hold_subscription(id, request.subscription_handle, key);
        Ok(subscribed)
    }

    /// Brings a new subscription into being, whoever asked for it: with its managed queue, if it is to have one, and
    /// with `replay` the retained publications. It takes the name of the one that it is `replacing`.
    pub(super) fn establish(
        &mut self,
        mut definition: Definition,
        replay: bool,
        replacing: Option<SubscriptionId>,
    ) -> Result<SubscriptionId, Failure> {
        self.place(&mut definition)?;
        let payer = self.shares.payer_for(definition.owner.as_ref());
        let queue = if definition.is_managed() { QUEUE_BYTES } else { 0 };
        let bytes = weight_of_subscription(&definition) + queue;
        if definition.administrative {
            self.memory.require(Tier::Definition, "the subscription", bytes)?;
        } else {
            payer.require("the subscription", bytes)?;
        }
        let mut subscription = Subscription::new(definition)?;
        let definition = &mut subscription.definition;
        if definition.is_managed() {
            let attribute = if definition.is_durable() { Attribute::MDURMDL } else { Attribute::MNDURMDL };
            let model = Name::new(self.topics.lineage(&subscription.pattern.fixed_part()).text(attribute));
            let name = Some(definition.destination.queue).filter(|name| !name.is_blank() && !definition.administrative);
            let queue = self.create_managed_queue(model, name, definition.is_durable(), payer.charge(queue))?;
            definition.destination = Address::local(self.queues.get(queue)?.name);
        }
        let key = SubscriptionId(self.next_serial());
        if replay && !definition.options.contains(S::PUBLICATIONS_ON_REQUEST) {
            let sent = self
                .replay_retained(key, &subscription)
                .inspect_err(|_| self.set_subscribed(&subscription.definition, false))?;
            (0..sent).for_each(|_| subscription.history.count_copies(1, self.now.wall));
        }
        replacing.into_iter().for_each(|replaced| self.remove_subscription(replaced));
        self.save_subscription(key, subscription);
        Ok(key)
    }

    /// Checks that a subscription may be on its topic, and notes which topics block its wildcards.
    fn place(&self, definition: &mut Definition) -> Result<(), Failure> {
        let pattern = definition.pattern()?;
        self.check_subscribing_allowed(definition)?;
        if definition.is_durable() {
            let lineage = self.topics.lineage(&pattern.fixed_part());
            lineage.forbid(Attribute::DURSUB, MQSUB_DURABLE_INHIBITED, Reason::DURABILITY_NOT_ALLOWED)?;
        }
        let is_twin = |other: &Definition| other.group() == definition.group() && other.topic == definition.topic;
        if definition.group().is_some() && self.subscriptions.iter().any(|(_, other)| is_twin(&other.definition)) {
            return Err(Reason::DUPLICATE_GROUP_SUB.because("its group has a subscription on this topic already"));
        }
        definition.blocked = self.blockers_of(&pattern);
        Ok(())
    }

    pub(super) fn blockers_of(&self, pattern: &Pattern) -> Vec<String> {
        let blocking = self.topics.iter().filter(|topic| topic.attributes.integer(Attribute::WILDCARD) == MQTA_BLOCK);
        let strings = blocking.map(|topic| topic.string()).filter(|string| !string.is_empty());
        strings.filter(|string| pattern.is_less_specific_than(string)).map(str::to_owned).collect()
    }

    pub(super) fn check_subscribing_allowed(&self, definition: &Definition) -> Result<(), Failure> {
        self.check_pubsub_enabled()?;
        let lineage = self.topics.lineage(&definition.pattern()?.fixed_part());
        lineage.forbid(Attribute::SUB, MQTA_SUB_INHIBITED, Reason::SUB_INHIBITED)
    }

    fn reopen_subscription(
        &mut self,
        id: ConnectionId,
        request: &Subscribe,
        key: SubscriptionId,
        mut definition: Definition,
    ) -> Result<Subscribed, Failure> {
        let (owner, user) = (definition.settings.identity.user, self.subscriber(id, request));
        if user != owner && definition.options.contains(S::FIXED_USERID) {
            return Err(Reason::IDENTITY_MISMATCH.because(format!("'{}' belongs to {owner}", definition.name)));
        }
        self.check_subscribing_allowed(&definition)?;
        let old = definition.clone();
        definition.settings.identity.user = user;
        let altering = request.options.contains(S::ALTER);
        if altering {
            if definition.is_durable() {
                self.claim_room_for_definition(Need::Remedy)?;
            }
            self.alter_definition(id, request, &mut definition)?;
            if let growth @ 1.. = weight_of_subscription(&definition).saturating_sub(weight_of_subscription(&old)) {
                self.connection(id).share.ledger.require("the altered subscription", growth)?;
            }
        }
        definition.owner = self.authorize_subscribe(id, request, Some(&old), &definition)?;
        self.check_subscriber_handles(id, request, request.destination)?;
        let subscription = Subscription::new(definition)?;
        let mut subscribed = self.open_destination(id, request, request.destination, &subscription.definition)?;
        subscribed.resumed_with = (!altering).then_some(subscription.definition.options & S::KEPT);
        let asked = self.full_topic(request.topic.object, &request.topic.string).ok().flatten();
        if let Some(asked) = asked.filter(|asked| *asked != subscribed.topic) {
            subscribed.remark = Some(format!("{}: {}", request.name, resumed_elsewhere(&asked, &subscribed.topic)));
            self.remember(key, Happening::AskedForAnotherTopic { asked, kept: subscribed.topic.clone() });
        }
        if altering || user != owner || subscription.definition.owner != old.owner {
            self.save_subscription(key, subscription);
        }
        self.hold_subscription(id, request.subscription_handle, key);
        Ok(subscribed)
    }

    fn alter_definition(
        &self,
        id: ConnectionId,
        request: &Subscribe,
        definition: &mut Definition,
    ) -> Result<(), Failure> {
        let mut options = kept_options(request.options);
        let selector = &request.settings.selector;
        let differs = |option| (options ^ definition.options).contains(option);
        for (changed, reason, what) in [
            (differs(S::DURABLE), Reason::DURABILITY_NOT_ALTERABLE, "MQSO_DURABLE"),
            (differs(S::MANAGED), Reason::DEST_CLASS_NOT_ALTERABLE, "MQSO_MANAGED"),
            (request.settings.level != definition.settings.level, Reason::SUBLEVEL_NOT_ALTERABLE, "SubLevel"),
            (
                !selector.is_empty() && *selector != definition.settings.selector,
                Reason::SELECTOR_NOT_ALTERABLE,
                "SelectionString",
            ),
        ] {
            if changed {
                return Err(reason.because(format!("{what} must be as it was when the subscription was created")));
            }
        }
        let topic =
            self.full_topic(request.topic.object, &request.topic.string)?.filter(|topic| *topic != definition.topic);
        let can_move =
            self.attributes.integer(Attribute::ALTTOPIC) != 0 && !self.is_strict() && !definition.administrative;
        match &topic {
            Some(_) if can_move => {}
            Some(topic) => {
                let why =
                    if definition.administrative { "DEFINE SUB made it" } else { "ALTTOPIC(NO) or STRICT(YES) is set" };
                let cause = format!("it cannot move from '{}' to '{topic}', because {why}", definition.topic);
                return Err(Reason::TOPIC_NOT_ALTERABLE.because(cause));
            }
            None if definition.options.contains(request.options & S::WILDCARD) => {
                options = (options - S::WILDCARD) | (definition.options & S::WILDCARD);
            }
            None => {
                return Err(Reason::TOPIC_NOT_ALTERABLE.because("the wildcard scheme can change only with the topic"));
            }
        }
        let group = definition.group();
        if let Some(handle) = request.destination.filter(|_| !definition.is_managed()) {
            definition.destination = self.provided_destination(id, handle, definition.is_durable())?;
        }
        definition.options = options | (definition.options & S::NEW_PUBLICATIONS_ONLY);
        let settings = self.settings_for(id, request, definition.settings.correlation_id);
        definition.settings = SubscriptionSettings { selector: definition.settings.selector.clone(), ..settings };
        (definition.expires, definition.altered) = (self.now.expiry_after(request.settings.expiry), self.now.wall);
        if definition.group() != group {
            return Err(Reason::GROUPING_NOT_ALTERABLE.because("a subscription cannot join, leave or change its group"));
        }
        if let Some(topic) = topic {
            (definition.topic, definition.topic_object) = (topic, request.topic.object);
            self.place(definition)?;
        }
        Ok(())
    }

    /// The caller's settings, with the defaults for what its options do not claim.
    fn settings_for(&self, id: ConnectionId, request: &Subscribe, correlation_id: Id) -> SubscriptionSettings {
        let mut settings = request.settings.clone();
        if !request.options.contains(S::SET_CORREL_ID) {
            settings.correlation_id = correlation_id;
        }
        let sets_identity = request.options.contains(S::SET_IDENTITY_CONTEXT);
        let identity = if sets_identity { settings.identity } else { self.connection(id).identity };
        settings.identity = Identity { user: self.subscriber(id, request), ..identity };
        settings
    }

    fn subscriber(&self, id: ConnectionId, request: &Subscribe) -> Padded<12> {
        let alternate = request.options.contains(S::ALTERNATE_USER_AUTHORITY);
        if alternate { request.alternate_user } else { self.connection(id).identity.user }
    }

    pub(super) fn check_subscriber_handles(
        &self,
        id: ConnectionId,
        request: &Subscribe,
        given: Option<Handle>,
    ) -> Result<(), Failure> {
        let handles = [request.subscription_handle, request.queue_handle];
        self.check_new_handles(id, &handles[..if given.is_some() { 1 } else { 2 }])
    }

    /// The queue that the caller offers as a destination.
    fn provided_destination(&self, id: ConnectionId, handle: Handle, durable: bool) -> Result<Address, Failure> {
        let address = self.address_held_by(id, handle)?;
        match self.queues.get(self.path_to(address)?.0.base)?.tenure {
            Tenure::Managed { .. } => Err(Reason::HOBJ_ERROR.because("Hobj is another subscription's managed queue")),
            Tenure::Temporary if durable => {
                Err(Reason::INVALID_DESTINATION.because("a durable subscription cannot deliver to a temporary queue"))
            }
            _ => Ok(address),
        }
    }

    pub(super) fn address_held_by(&self, id: ConnectionId, handle: Handle) -> Result<Address, Failure> {
        let unfit = || {
            Reason::HOBJ_ERROR.because(
                "without MQSO_MANAGED, Hobj must be a queue open for input or browse, or a remote one open for output",
            )
        };
        let Some(Object { options, target: Target::Queue(open), .. }) = self.connection(id).handles.get(&handle) else {
            return Err(unfit());
        };
        let named = self.queues.get(open.path.named)?;
        match &open.onward {
            Onward::Stays if options.intersects(OpenOptions::READING) => Ok(Address::local(named.name)),
            Onward::Remote(_) if named.kind() == Kind::AliasQueue || !named.name_in(Attribute::RNAME).is_blank() => {
                Ok(Address::local(named.name))
            }
            // The alias for a queue manager is kept, since the name behind it may have no route of its own.
            Onward::Remote(remote) if named.kind() == Kind::RemoteQueue => {
                Ok(Address { queue_manager: named.name, ..**remote })
            }
            Onward::Remote(remote) => Ok(**remote),
            _ => Err(unfit()),
        }
    }

    /// Opens the destination for the caller, or checks that the handle it gave is on it.
    fn open_destination(
        &mut self,
        id: ConnectionId,
        request: &Subscribe,
        given: Option<Handle>,
        definition: &Definition,
    ) -> Result<Subscribed, Failure> {
        let destination = definition.destination;
        let unusable = |why: Failure| {
            Reason::INVALID_DESTINATION.because(format!("the subscription's queue is unusable: {}", why.cause))
        };
        let options = match self.path_to(destination).map_err(unusable)?.1 {
            Onward::Stays => DESTINATION_OPTIONS,
            Onward::Remote(_) => OpenOptions::OUTPUT,
            Onward::Topic(_) => {
                return Err(unusable(Reason::ALIAS_TARGTYPE_CHANGED.because("it is an alias for a topic")));
            }
        };
        match given {
            Some(handle) if self.address_held_by(id, handle)? == destination => {}
            Some(_) => {
                return Err(
                    Reason::HOBJ_ERROR.because(format!("Hobj is not the subscription's queue {}", destination.queue))
                );
            }
            None => {
                let target = Target::Queue(self.resolve_queue(destination, options)?);
                self.add_handle(id, request.queue_handle, Object::new(options, target));
            }
        }
        Ok(Subscribed {
            queue_handle: given.unwrap_or(request.queue_handle),
            topic: definition.topic.clone(),
            settings: definition.settings.clone(),
            resumed_with: None,
            remark: None,
            facts: definition.facts(),
        })
    }

    fn hold_subscription(&mut self, id: ConnectionId, handle: Handle, key: SubscriptionId) {
        if let Some(subscription) = self.subscriptions.get_mut(key) {
            (subscription.holder, subscription.history.resumed) = (Some(id), Some(self.now.wall));
        }
        self.add_handle(id, handle, Object::new(OpenOptions::empty(), Target::Subscription(key)));
    }
}

fn kept_options(given: S) -> S {
    let mut options = given & S::KEPT;
    options.set(S::WILDCARD_TOPIC, !given.contains(S::WILDCARD_CHAR));
    options.set(S::FIXED_USERID, !given.contains(S::ANY_USERID));
    options
}

/// Retained publications are never replayed to an interceptor, so it would have nothing to ask for.
pub(super) fn check_on_request_level(options: S, level: i32) -> Result<(), Failure> {
    if options.contains(S::PUBLICATIONS_ON_REQUEST) && level > 1 {
        return Err(
            Reason::OPTIONS_ERROR.because("MQSO_PUBLICATIONS_ON_REQUEST, or REQONLY(YES), needs a SubLevel of 0 or 1")
        );
    }
    Ok(())
}

fn check_request(request: &Subscribe) -> Result<(), Failure> {
    let options = request.options;
    let &SubscriptionSettings { expiry, priority, level, .. } = &request.settings;
    options.check(&[
        S::WILDCARD,
        S::USER,
        S::READ_AHEAD | S::NO_READ_AHEAD,
        S::MANAGED | S::GROUP_SUB,
        S::MANAGED | S::SET_CORREL_ID,
        S::NEW_PUBLICATIONS_ONLY | S::PUBLICATIONS_ON_REQUEST,
    ])?;
    for (wrong, cause) in [
        (!options.intersects(S::CREATE | S::RESUME | S::ALTER), "MQSO_CREATE, MQSO_RESUME or MQSO_ALTER is needed"),
        (
            options.contains(S::NEW_PUBLICATIONS_ONLY) && !options.contains(S::CREATE),
            "MQSO_NEW_PUBLICATIONS_ONLY needs MQSO_CREATE",
        ),
        (
            options.contains(S::GROUP_SUB)
                && (!options.contains(S::SET_CORREL_ID) || request.settings.correlation_id == Id::NONE),
            "MQSO_GROUP_SUB needs MQSO_SET_CORREL_ID and a SubCorrelId",
        ),
    ] {
        if wrong {
            return Err(Reason::OPTIONS_ERROR.because(cause));
        }
    }
    check_on_request_level(options, level)?;
    check_string_length(&request.name, "SubName", Reason::SUB_NAME_ERROR)?;
    check_string_length(&request.settings.user_data, "SubUserData", Reason::SUB_USER_DATA_ERROR)?;
    check_string_length(&request.settings.selector, "SelectionString", Reason::SELECTION_STRING_ERROR)?;
    if request.name.is_empty() && options.intersects(S::DURABLE | S::RESUME | S::ALTER) {
        return Err(Reason::SUB_NAME_ERROR.because("a durable, resumed or altered subscription needs a SubName"));
    }
    if !options.intersects(S::CREATE | S::ALTER) {
        return Ok(());
    }
    if !(0..=MAX_LEVEL).contains(&level) {
        return Err(Reason::SD_ERROR.because(format!("SubLevel cannot be {level}")));
    }
    if expiry <= 0 && expiry != MQEI_UNLIMITED {
        return Err(Reason::EXPIRY_ERROR.because(format!("SubExpiry cannot be {expiry}")));
    }
    if !matches!(priority, MQPRI_PRIORITY_AS_PUBLISHED | MQPRI_PRIORITY_AS_Q_DEF | 0..=MAX_PRIORITY) {
        return Err(Reason::PRIORITY_ERROR.because(format!("PubPriority cannot be {priority}")));
    }
    Ok(())
}
