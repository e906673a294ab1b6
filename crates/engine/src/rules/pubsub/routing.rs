//! Routing a publication: deciding, for each subscription whose pattern matches, whether it gets a copy and why.
//!
//! Delivery and `openmqi explain` both use this.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::rules::authority::subscribe::may_receive;
use crate::rules::hierarchy::publications::apply_hierarchy_rules;
use crate::rules::queuing::delivery::selector_accepts;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::connection::ConnectionId;
use crate::state::entry::{Entry, Label, SubscriptionStamp};
use crate::state::hierarchy::wire::Provenance;
use crate::state::subscription::{Subscription, SubscriptionId};
use crate::state::subscription_history::Verdict;
use openmqi_protocol::SubscribeOptions;

pub struct Route<'a> {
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

/// Gives a verdict for each subscription whose pattern matches, oldest first.
pub fn route_publication<'a>(
    now: Now,
    state: &'a State,
    topic: &str,
    original: &Entry,
    level: i32,
    not_to: Option<ConnectionId>,
    provenance: &Provenance,
) -> Vec<Route<'a>> {
    let judge = |subscription: &Subscription| {
        let definition = &subscription.definition;
        match () {
            () if now.has_passed(definition.expires) => Verdict::Expired,
            () if definition.blocker_of(topic).is_some() => Verdict::Blocked,
            () if !may_receive(state, definition, topic) => Verdict::NotAuthorized,
            () if not_to.is_some() && subscription.holder == not_to => Verdict::Own,
            () if definition.options.contains(SubscribeOptions::PUBLICATIONS_ON_REQUEST) => Verdict::OnRequest,
            () if definition.settings.level > level => Verdict::LevelTooHigh,
            () if !is_selected_by(now, subscription, original) => Verdict::NotSelected,
            () => Verdict::Receives,
        }
    };
    let route = |(id, subscription)| Route { id, subscription, verdict: judge(subscription) };
    let mut routes: Vec<_> = state.subscriptions.matching(topic).map(route).collect();
    if state.hierarchy.is_joined() || provenance.has_travelled() {
        apply_hierarchy_rules(state, &mut routes, topic, original, provenance);
    }
    // A replay goes to every level, because a new subscription gets a retained publication whoever else does.
    if !state.qmgr.every_level_receives() && !provenance.is_replay() {
        keep_highest_level(&mut routes);
    }
    keep_one_of_each_group(&mut routes);
    routes
}

/// The selector sees the descriptor as it was published, and the properties as the subscriber would get them.
pub fn is_selected_by(now: Now, subscription: &Subscription, original: &Entry) -> bool {
    let (Some(selector), Some(message)) = (&subscription.selector, &original.message) else { return true };
    let identity = message.descriptor.context.identity;
    let stamp = SubscriptionStamp {
        identity,
        properties: openmqi_abi::MQPSPROP_MSGPROP,
        ..SubscriptionStamp::clone(&subscription.stamp)
    };
    selector_accepts(now, selector, message, &Label { stamp: Some(stamp.into()), ..Label::clone(&original.label) })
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
