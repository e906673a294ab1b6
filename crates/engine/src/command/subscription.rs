//! DEFINE, ALTER and DELETE for subscriptions: their attributes, turned into the definition that MQSUB also makes.

use super::restore::apply_saved;
use super::with_settings;
use crate::Engine;
use crate::queue::Tenure;
use crate::resolve::Address;
use crate::status::OPTION_ATTRIBUTES;
use crate::subscribe::check_on_request_level;
use crate::subscription::{Definition, Subscription, SubscriptionId};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Settings};
use openmqi_model::{Id, Identity, Name, Padded};
use openmqi_protocol::{SubscribeOptions as S, SubscriptionSettings};

/// What neither ALTER nor REPLACE can change.
const FIXED: [A; 7] = [A::TOPICOBJ, A::TOPICSTR, A::WSCHEMA, A::SELECTOR, A::SUB_SUBSCOPE, A::DESTCLAS, A::SUBLEVEL];

impl Engine {
    /// `given` is what the command itself set among `new`.
    pub(super) fn define_subscription(
        &mut self,
        name: String,
        mut new: Attributes,
        given: &Settings,
        replace: bool,
        force: bool,
        user: Padded<12>,
    ) -> Result<(), Failure> {
        let existing = self.subscription_named(&name).ok().map(|(key, old)| (key, old.definition.id));
        if existing.is_some() && !replace {
            return Err(
                Reason::CF_SUB_ALREADY_EXISTS.because(format!("there is a subscription named '{name}' already"))
            );
        }
        let id = existing.map_or_else(|| self.new_id(), |(_, id)| id);
        // Zeros pass the publisher's CorrelId on, but only when they are asked for.
        if Id(new.bytes(A::DESTCORL)) == Id::NONE && !gives(given, A::DESTCORL) {
            new.set(A::DESTCORL, id.0);
        }
        if new.text(A::SUBUSER).is_empty() && !force {
            new.set(A::SUBUSER, &*user.text());
        }
        if new.integer(A::DESTCLAS) == MQDC_PROVIDED && !force {
            self.check_destination(destination_in(&new))?;
        }
        if let Some((key, _)) = existing {
            return self.redefine_subscription(key, &new, given, true);
        }
        let topic_object = Name::new(new.text(A::TOPICOBJ));
        let no_topic = || Reason::CF_ATTR_VALUE_ERROR.because("a subscription needs TOPICSTR, TOPICOBJ or both");
        let definition = Definition {
            id,
            topic: self.full_topic(topic_object, new.text(A::TOPICSTR))?.ok_or_else(no_topic)?,
            topic_object,
            blocked: Vec::new(),
            options: options_in(&new) | S::DURABLE,
            destination: if force {
                destination_in(&new)
            } else {
                chosen_destination(&new, given, Address::default())?
            },
            properties: new.integer(A::PSPROP),
            message_ids: new.integer(A::PUBMSGID),
            administrative: true,
            is_proxy: false,
            owner: self.owner_named(Padded::new(new.text(A::SUBUSER))),
            created: self.now.wall,
            altered: self.now.wall,
            settings: settings_in(&new),
            expires: self.now.expiry_after(new.integer(A::EXPIRY)),
            name,
        };
        check_on_request_level(definition.options, definition.settings.level)?;
        let expired = self.subscriptions.named(&definition.name).map(|(key, _)| key);
        if force {
            return self.restore_subscription(definition, &new, given, expired);
        }
        self.establish(definition, true, expired).map(drop)
    }

    pub(super) fn alter_subscription(&mut self, key: SubscriptionId, settings: &Settings) -> Result<(), Failure> {
        let new = with_settings(self.as_defined(&self.found_subscription(key).definition), settings)?;
        self.redefine_subscription(key, &new, settings, gives(settings, A::EXPIRY))
    }

    fn redefine_subscription(
        &mut self,
        key: SubscriptionId,
        new: &Attributes,
        given: &Settings,
        restart_expiry: bool,
    ) -> Result<(), Failure> {
        let old = &self.found_subscription(key).definition;
        if old.is_proxy {
            return Err(Reason::INVALID_SUBSCRIPTION.because("a proxy subscription cannot be changed"));
        }
        let before = self.as_defined(old);
        if let Some(fixed) = FIXED.into_iter().find(|&attribute| before.get(attribute) != new.get(attribute)) {
            let cause = format!("the {fixed} of a subscription cannot change; delete it and define it again");
            return Err(Reason::CF_ATTR_VALUE_FIXED.because(cause));
        }
        let mut definition = Definition {
            options: options_in(new) | (old.options & (S::DURABLE | S::GROUP_SUB | S::NEW_PUBLICATIONS_ONLY)),
            destination: chosen_destination(new, given, old.destination)?,
            properties: new.integer(A::PSPROP),
            message_ids: new.integer(A::PUBMSGID),
            altered: self.now.wall,
            settings: settings_in(new),
            expires: if restart_expiry { self.now.expiry_after(new.integer(A::EXPIRY)) } else { old.expires },
            owner: match Padded::new(new.text(A::SUBUSER)) {
                same if same == old.settings.identity.user => old.owner.clone(),
                other => self.owner_named(other),
            },
            ..old.clone()
        };
        check_on_request_level(definition.options, definition.settings.level)?;
        apply_saved(&mut definition, new, given);
        if definition.group() != old.group() {
            return Err(Reason::GROUPING_NOT_ALTERABLE.because("DEST and DESTCORL say which group it is in"));
        }
        if definition.destination != old.destination {
            self.check_fit_destination(definition.destination)?;
        }
        self.save_subscription(key, Subscription::new(definition)?);
        Ok(())
    }

    pub(super) fn delete_subscription(&mut self, key: SubscriptionId) -> Result<(), Failure> {
        if let Some(holder) = self.found_subscription(key).holder {
            let pid = self.connection(holder).principal.pid;
            return Err(Reason::SUBSCRIPTION_IN_USE.because(format!("process {pid} has the subscription open")));
        }
        self.remove_subscription(key);
        Ok(())
    }

    /// What LIKE copies. A DESTCORL that is only the original's SUBID is not copied.
    pub(super) fn subscription_template(&self, name: &str) -> Result<Attributes, Failure> {
        let definition = &self.subscription_named(name)?.1.definition;
        let mut copy = self.as_defined(definition).copy_for(Kind::Subscription);
        if definition.settings.correlation_id == definition.id {
            copy.set(A::DESTCORL, Id::NONE.0);
        }
        Ok(copy)
    }

    pub(super) fn subscription_named(&self, name: &str) -> Result<(SubscriptionId, &Subscription), Failure> {
        self.subscriptions
            .named(name)
            .filter(|(_, found)| self.is_live(found))
            .ok_or_else(|| self.no_subscription(name))
    }

    pub(crate) fn subscription_with_id(&self, id: Id) -> Result<SubscriptionId, Failure> {
        let found = self.subscriptions.iter().find(|(_, found)| found.definition.id == id && self.is_live(found));
        found.map(|(key, _)| key).ok_or_else(|| Reason::NO_SUBSCRIPTION.because("no subscription has this SUBID"))
    }

    fn found_subscription(&self, key: SubscriptionId) -> &Subscription {
        self.subscriptions.get(key).expect("the command has just looked it up")
    }

    /// DEFINE needs a queue of this queue manager to exist, though it need not lead anywhere yet.
    pub(super) fn check_destination(&self, address: Address) -> Result<(), Failure> {
        if !address.queue.is_blank()
            && self.is_here(address.queue_manager)
            && self.queues.find(&address.queue).is_none()
        {
            return Err(self.unknown_object(address.queue));
        }
        self.check_fit_destination(address)
    }

    fn check_fit_destination(&self, Address { queue: name, queue_manager }: Address) -> Result<(), Failure> {
        if name.is_blank() {
            return Err(Reason::CF_ATTR_VALUE_ERROR.because("a subscription needs DEST, or DESTCLAS(MANAGED)"));
        }
        let Some((_, queue)) = self.queues.find(&name).filter(|_| self.is_here(queue_manager)) else { return Ok(()) };
        let unfit = match queue.tenure {
            Tenure::Temporary => "a temporary queue",
            Tenure::Managed { .. } => "another subscription's managed queue",
            _ if queue.kind() == Kind::ModelQueue => "a model queue",
            _ if queue.attributes.integer(A::TARGTYPE) == MQOT_TOPIC => "an alias for a topic",
            _ => return Ok(()),
        };
        Err(Reason::CF_INVALID_DESTINATION.because(format!("DEST({name}) is {unfit}")))
    }
}

fn gives(settings: &Settings, attribute: A) -> bool {
    settings.iter().any(|(given, _)| *given == attribute)
}

fn destination_in(attributes: &Attributes) -> Address {
    Address { queue: Name::new(attributes.text(A::DEST)), queue_manager: Name::new(attributes.text(A::DESTQMGR)) }
}

/// A managed subscription keeps its `own` queue, and a command may not name another.
fn chosen_destination(new: &Attributes, given: &Settings, own: Address) -> Result<Address, Failure> {
    let named = destination_in(new);
    if new.integer(A::DESTCLAS) == MQDC_PROVIDED {
        return Ok(named);
    }
    let conflicts = |attribute, name: Name, own| gives(given, attribute) && !name.is_blank() && name != own;
    if conflicts(A::DEST, named.queue, own.queue) || conflicts(A::DESTQMGR, named.queue_manager, own.queue_manager) {
        return Err(Reason::CF_PARM_CONFLICT.because("with DESTCLAS(MANAGED) the queue manager chooses the queue"));
    }
    Ok(own)
}

fn options_in(attributes: &Attributes) -> S {
    let chosen = OPTION_ATTRIBUTES.iter().flat_map(|&(attribute, choices)| {
        choices.into_iter().filter(move |&(value, _)| attributes.integer(attribute) == value)
    });
    chosen.fold(S::empty(), |options, (_, option)| options | option)
}

fn settings_in(attributes: &Attributes) -> SubscriptionSettings {
    SubscriptionSettings {
        expiry: attributes.integer(A::EXPIRY),
        user_data: attributes.text(A::USERDATA).to_owned(),
        selector: attributes.text(A::SELECTOR).to_owned(),
        correlation_id: Id(attributes.bytes(A::DESTCORL)),
        priority: attributes.integer(A::PUBPRTY),
        identity: Identity {
            user: Padded::new(attributes.text(A::SUBUSER)),
            accounting_token: attributes.bytes(A::PUBACCT),
            data: Padded::new(attributes.text(A::PUBAPPID)),
        },
        level: attributes.integer(A::SUBLEVEL),
    }
}
