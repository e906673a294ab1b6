//! The periodic removal of expired things that no call has come across.

use std::time::Duration;

use super::Engine;

const SWEEP_INTERVAL: Duration = Duration::from_secs(300);

impl Engine {
    /// Notes that something now exists that can expire.
    pub(super) fn schedule_sweep(&mut self) {
        self.next_sweep.get_or_insert(self.now.steady + SWEEP_INTERVAL);
    }

    pub(super) fn sweep(&mut self) {
        self.recall_all_lanes();
        let now = self.now;
        let mut more_to_come = false;
        let mut has_expired = |expires: Option<_>| {
            more_to_come |= expires.is_some();
            now.has_passed(expires)
        };
        let mut discarded = Vec::new();
        for id in self.queues.ids() {
            let Ok(queue) = self.queues.get_mut(id) else { continue };
            let expired: Vec<_> =
                queue.ready.iter().filter(|(_, entry)| has_expired(entry.label.expires)).map(|(at, _)| at).collect();
            discarded.extend(expired.into_iter().filter_map(|at| Some((id, at, queue.ready.remove(at)?))));
        }
        let topics: Vec<_> = (self.retained.iter())
            .filter(|(_, retained)| has_expired(retained.publication.expires))
            .map(|(topic, _)| topic.clone())
            .collect();
        let subscriptions: Vec<_> = (self.subscriptions.iter())
            .filter(|(_, subscription)| has_expired(subscription.definition.expires) && subscription.holder.is_none())
            .map(|(id, _)| id)
            .collect();
        for (queue, position, entry) in discarded {
            if self.is_auditing() {
                self.audit_expiry(queue, &entry.label);
            }
            self.discard_expired(position, entry);
        }
        topics.iter().for_each(|topic| self.clear_retained(topic));
        subscriptions.into_iter().for_each(|id| self.remove_subscription(id));
        self.forget_unused_topics();
        self.next_sweep = (more_to_come || !self.used_topics.at.is_empty()).then(|| now.steady + SWEEP_INTERVAL);
    }
}
