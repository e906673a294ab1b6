//! The periodic removal of expired things that no call has come across.

use super::owed_reports::discard_expired;
use crate::rules::pubsub::retained::clear_retained;
use crate::rules::pubsub::subscriptions::remove_subscription;
use crate::state::State;
use crate::step::Step;
use crate::step::event::Detail;
use openmqi_admin::Attribute;

pub fn sweep_expired(step: &mut Step, state: &mut State) {
    let now = step.now;
    let mut more_to_come = false;
    let mut has_expired = |expires: Option<_>| {
        more_to_come |= expires.is_some();
        now.has_passed(expires)
    };
    let mut discarded = Vec::new();
    for id in state.queues.ids() {
        let Ok(messages) = state.messages(step.now, id) else { continue };
        let expired: Vec<_> =
            messages.ready.iter().filter(|(_, entry)| has_expired(entry.label.expires)).map(|(at, _)| at).collect();
        discarded.extend(expired.into_iter().filter_map(|at| Some((id, at, messages.ready.remove(at)?))));
    }
    let topics: Vec<_> = (state.retained.iter())
        .filter(|(_, retained)| has_expired(retained.publication.expires))
        .map(|(topic, _)| topic.clone())
        .collect();
    let subscriptions: Vec<_> = (state.subscriptions.iter())
        .filter(|(_, subscription)| has_expired(subscription.definition.expires) && subscription.holder.is_none())
        .map(|(id, _)| id)
        .collect();
    for (queue, position, entry) in discarded {
        step.emit_detail(|| Detail::Expired { queue: state.queues.name_of(queue), label: entry.label.clone() });
        discard_expired(step, state, position, entry);
    }
    topics.iter().for_each(|topic| clear_retained(step, state, topic));
    subscriptions.into_iter().for_each(|id| remove_subscription(step, state, id));
    let has_recent_topics = state.recent_topics.forget_old(now, state.qmgr.attributes.integer(Attribute::TREELIFE));
    state.expiry.finish_sweep(now, more_to_come || has_recent_topics);
}
