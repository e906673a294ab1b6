//! Routing a publication: for each subscription whose pattern matches, that it gets a copy or why it does not.
//!
//! Delivery and `openmqi explain` both ask here.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::hierarchy::Trail;
use super::shelf::{Entry, Label, Stamp};
use super::subscription::{Subscription, SubscriptionId};
use super::{ConnectionId, Engine};
use openmqi_admin::Attribute;
use openmqi_protocol::SubscribeOptions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Receives,
    Expired,
    /// A topic with WILDCARD(BLOCK) hides it from this wildcard.
    Blocked,
    /// Its owner may not subscribe to the topic.
    NotAuthorized,
    /// MQPMO_NOT_OWN_SUBS, and the publisher's own connection holds it.
    Own,
    OnRequest,
    /// Its SubLevel is above the PubLevel.
    LevelTooHigh,
    NotSelected,
    /// A subscription at this higher level takes the publication.
    Intercepted(i32),
    /// Another of its group gets the one copy.
    Grouped,
    /// It is a proxy, and the publication is for this queue manager alone.
    PublicationScope,
    /// It is for this queue manager's publications alone.
    SubscriptionScope,
    /// It is a proxy for a queue manager that the publication has been through.
    CameFromThere,
    /// Another proxy for the same queue manager gets the one copy.
    ForwardedOnce,
    /// MQSO_NEW_PUBLICATIONS_ONLY, and another queue manager replays what it had retained.
    NotNew,
    /// It is sent again within the hierarchy, and this subscription has had its turn.
    Repeated,
    /// It is a proxy for a queue manager that had left before the publication was put.
    Parted,
    /// It would receive, but another subscription's refusal fails the whole put. Known only after routing.
    PutFails,
}

pub(super) struct Route<'a> {
    pub id: SubscriptionId,
    pub subscription: &'a Subscription,
    pub verdict: Verdict,
}

impl Route<'_> {
    fn level(&self) -> i32 {
        self.subscription.definition.settings.level
    }

    pub fn receives(&self) -> bool {
        self.verdict == Verdict::Receives
    }
}

impl Engine {
    /// Oldest subscription first.
    pub(super) fn route(
        &self,
        topic: &str,
        original: &Entry,
        level: i32,
        not_to: Option<ConnectionId>,
        trail: &Trail,
    ) -> Vec<Route<'_>> {
        let judge = |subscription: &Subscription| {
            let definition = &subscription.definition;
            match () {
                () if self.now.has_passed(definition.expires) => Verdict::Expired,
                () if definition.blocker_of(topic).is_some() => Verdict::Blocked,
                () if !self.may_receive(definition, topic) => Verdict::NotAuthorized,
                () if not_to.is_some() && subscription.holder == not_to => Verdict::Own,
                () if definition.options.contains(SubscribeOptions::PUBLICATIONS_ON_REQUEST) => Verdict::OnRequest,
                () if definition.settings.level > level => Verdict::LevelTooHigh,
                () if !self.is_selected_by(subscription, original) => Verdict::NotSelected,
                () => Verdict::Receives,
            }
        };
        let route = |(id, subscription)| Route { id, subscription, verdict: judge(subscription) };
        let mut routes: Vec<_> = self.subscriptions.matching(topic).map(route).collect();
        if self.hierarchy.is_joined() || trail.has_travelled() {
            self.keep_within_reach(&mut routes, topic, original, trail);
        }
        // A new subscription gets a retained publication whoever else does.
        if !self.every_level_receives() && !trail.is_replay() {
            keep_highest_level(&mut routes);
        }
        keep_one_of_each_group(&mut routes);
        routes
    }

    /// The selector sees the descriptor as it was published, and the properties as the subscriber would get them.
    pub(super) fn is_selected_by(&self, subscription: &Subscription, original: &Entry) -> bool {
        let (Some(selector), Some(message)) = (&subscription.selector, &original.message) else { return true };
        let identity = message.descriptor.context.identity;
        let stamp = Stamp { identity, properties: openmqi_abi::MQPSPROP_MSGPROP, ..Stamp::clone(&subscription.stamp) };
        self.selects(selector, message, &Label { stamp: Some(stamp.into()), ..Label::clone(&original.label) })
    }

    pub(super) fn every_level_receives(&self) -> bool {
        self.attributes.integer(Attribute::SUBLEVELS) == openmqi_admin::ALL_LEVELS && !self.is_strict()
    }

    /// Whether IBM MQ's behaviour is wanted where openmqi's differs.
    pub(super) fn is_strict(&self) -> bool {
        self.attributes.integer(Attribute::STRICT) != 0
    }
}

/// Only the highest level that the publication reaches receives it, so an interceptor sees it first.
fn keep_highest_level(routes: &mut [Route]) {
    let Some(highest) = routes.iter().filter(|route| route.receives()).map(Route::level).max() else { return };
    for route in routes.iter_mut().filter(|route| route.receives() && route.level() < highest) {
        route.verdict = Verdict::Intercepted(highest);
    }
}

/// Of each group, the member with the longest text before its first wildcard gets the copy.
fn keep_one_of_each_group(routes: &mut [Route]) {
    let mut members: Vec<_> =
        routes.iter_mut().filter(|route| route.receives() && route.subscription.definition.group().is_some()).collect();
    members.sort_by_key(|route| Reverse(route.subscription.pattern.specificity()));
    let mut served = BTreeSet::new();
    for route in members {
        if !served.insert(route.subscription.definition.group()) {
            route.verdict = Verdict::Grouped;
        }
    }
}
