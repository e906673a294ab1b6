//! A subscription as attributes: DISPLAY SUB and SBSTATUS, and what ALTER and LIKE start from.

use super::count;
use crate::Engine;
use crate::command::Query;
use crate::subscription::{Definition, Subscription};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, DISPLAY_SAVED, Kind, Listing, SUBSCRIPTION_STATE, Value};
use openmqi_protocol::SubscribeOptions as S;

/// The attributes that MQSUB gives as options: each value with its option.
pub(crate) const OPTION_ATTRIBUTES: [(A, [(i32, S); 2]); 5] = [
    (A::DESTCLAS, [(MQDC_MANAGED, S::MANAGED), (MQDC_PROVIDED, S::empty())]),
    (A::REQONLY, [(MQRU_PUBLISH_ON_REQUEST, S::PUBLICATIONS_ON_REQUEST), (MQRU_PUBLISH_ALL, S::empty())]),
    (A::SUB_SUBSCOPE, [(MQTSCOPE_QMGR, S::SCOPE_QMGR), (MQTSCOPE_ALL, S::empty())]),
    (A::VARUSER, [(MQVU_FIXED_USER, S::FIXED_USERID), (MQVU_ANY_USER, S::ANY_USERID)]),
    (A::WSCHEMA, [(MQWS_CHAR, S::WILDCARD_CHAR), (MQWS_TOPIC, S::WILDCARD_TOPIC)]),
];

/// What IBM MQ shows only in DISPLAY SBSTATUS.
const STATUS: [A; 6] = [A::ACTCONN, A::NUMMSGS, A::LMSGDATE, A::LMSGTIME, A::RESMDATE, A::RESMTIME];

impl Engine {
    /// An expired subscription is gone for administrators, unless a program still has it open.
    pub(crate) fn is_live(&self, subscription: &Subscription) -> bool {
        subscription.holder.is_some() || !self.now.has_passed(subscription.definition.expires)
    }

    pub(crate) fn list_subscriptions(&self, kind: Kind, query: &Query, shows_proxies: bool) -> Vec<Listing> {
        let display_type =
            if let Some(&Value::Integer(given)) = query.given(A::DISTYPE) { given } else { MQDOPT_RESOLVED };
        let without_status = |mut attributes: Attributes| {
            STATUS.into_iter().for_each(|attribute| attributes.omit(attribute));
            attributes
        };
        let describe = |subscription: &Subscription| {
            let definition = &subscription.definition;
            let shown = match display_type {
                MQDOPT_DEFINED => self.as_defined(definition),
                DISPLAY_SAVED => self.as_saved(definition),
                _ => self.as_resolved(kind, definition),
            };
            if kind == Kind::Subscription && self.is_strict() {
                without_status(shown)
            } else {
                self.with_status(shown, subscription)
            }
        };
        let templates = self.objects.iter(kind).cloned().map(|mut template| {
            template.set(A::DISTYPE, display_type);
            SUBSCRIPTION_STATE.into_iter().for_each(|attribute| template.omit(attribute));
            without_status(template)
        });
        let named = (self.subscriptions.iter().map(|(_, subscription)| subscription))
            .filter(|subscription| shows_proxies || !subscription.definition.is_proxy)
            .filter(|subscription| self.is_live(subscription) && query.names.matches(&subscription.definition.name));
        let mut all: Vec<_> = named.map(describe).chain(templates).filter(|shown| query.accepts(shown)).collect();
        all.sort_by(|one, other| one.text(A::SUB_NAME).cmp(other.text(A::SUB_NAME)));
        all.iter().map(|shown| query.listing(shown)).collect()
    }

    /// What DEFINE SUB would be given to make this subscription again.
    pub(crate) fn as_defined(&self, definition: &Definition) -> Attributes {
        let mut attributes = self.as_resolved(Kind::Subscription, definition);
        attributes.set(A::DISTYPE, MQDOPT_DEFINED);
        let own_part = self.topics.named(&definition.topic_object).and_then(|object| {
            let rest = definition.topic.strip_prefix(object.string())?;
            if rest.is_empty() || object.string().is_empty() { Some(rest) } else { rest.strip_prefix('/') }
        });
        // The object may have gone or moved, and then only the full string says where the subscription is.
        let leads_there = |part: &&str| {
            self.full_topic(definition.topic_object, part).is_ok_and(|full| full.as_ref() == Some(&definition.topic))
        };
        let own_part = own_part.filter(leads_there);
        if own_part.is_none() {
            attributes.set(A::TOPICOBJ, "");
        }
        let exact = [
            (A::SUB_NAME, &*definition.name),
            (A::TOPICSTR, own_part.unwrap_or(&definition.topic)),
            (A::SELECTOR, &definition.settings.selector),
            (A::USERDATA, &definition.settings.user_data),
        ];
        attributes.extend(exact.map(|(attribute, text)| (attribute, Value::Text(text.to_owned()))));
        if definition.is_managed() {
            attributes.set(A::DEST, "");
        }
        attributes
    }

    /// As much of the definition as this kind of display shows.
    pub(super) fn as_resolved(&self, kind: Kind, definition: &Definition) -> Attributes {
        let Definition { settings, destination, .. } = definition;
        let subscription_type = match definition {
            Definition { is_proxy: true, .. } => MQSUBTYPE_PROXY,
            Definition { administrative: true, .. } => MQSUBTYPE_ADMIN,
            _ => MQSUBTYPE_API,
        };
        let mut attributes = Attributes::defaults(kind);
        SUBSCRIPTION_STATE.into_iter().for_each(|attribute| attributes.omit(attribute));
        attributes.extend([
            (A::SUB_NAME, definition.name.as_str().into()),
            (A::SUBID, definition.id.0.into()),
            (A::SUBTYPE, subscription_type.into()),
            (A::DURABLE, if definition.is_durable() { MQSUB_DURABLE_YES } else { MQSUB_DURABLE_NO }.into()),
            (A::TOPICSTR, definition.topic.as_str().into()),
            (A::TOPICOBJ, (*definition.topic_object.text()).into()),
            (A::DEST, (*destination.queue.text()).into()),
            (A::DESTQMGR, (*destination.queue_manager.text()).into()),
            (A::DESTCORL, settings.correlation_id.0.into()),
            (A::PSPROP, definition.properties.into()),
            (A::PUBMSGID, definition.message_ids.into()),
            (A::EXPIRY, settings.expiry.into()),
            (A::USERDATA, settings.user_data.as_str().into()),
            (A::SELECTOR, settings.selector.as_str().into()),
            (A::SELTYPE, if settings.selector.is_empty() { MQSELTYPE_NONE } else { MQSELTYPE_STANDARD }.into()),
            (A::PUBPRTY, settings.priority.into()),
            (A::SUBLEVEL, settings.level.into()),
            (A::SUBUSER, (*settings.identity.user.text()).into()),
            (A::PUBACCT, settings.identity.accounting_token.into()),
            (A::PUBAPPID, (*settings.identity.data.text()).into()),
        ]);
        for (attribute, [(value, option), (otherwise, _)]) in OPTION_ATTRIBUTES {
            attributes.set(attribute, if definition.options.contains(option) { value } else { otherwise });
        }
        self.set_moment(&mut attributes, (A::CRDATE, A::CRTIME), Some(definition.created));
        self.set_moment(&mut attributes, (A::ALTDATE, A::ALTTIME), Some(definition.altered));
        attributes
    }

    pub(super) fn with_status(&self, mut attributes: Attributes, subscription: &Subscription) -> Attributes {
        let history = &subscription.history;
        if let Some(holder) = subscription.holder {
            attributes.set(A::ACTCONN, self.connection(holder).id.0);
        }
        attributes.set(A::NUMMSGS, count(history.copies));
        self.set_moment(&mut attributes, (A::LMSGDATE, A::LMSGTIME), history.last_copy);
        self.set_moment(&mut attributes, (A::RESMDATE, A::RESMTIME), history.resumed);
        attributes
    }
}
