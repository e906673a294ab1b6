//! Retained publications: one for each topic, replayed to new subscriptions.

use std::ops::Bound;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::clock::WallTime;
use super::connection::Target;
use super::copies::{Policy, Recipient};
use super::hierarchy::Trail;
use super::history::Fate;
use super::publish::ORDINARY_LEVEL;
use super::record::{RecordKind, Stored};
use super::subscription::{Subscription, SubscriptionId};
use super::topic::Pattern;
use super::{ConnectionId, Engine};
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Charge, Message};
use openmqi_protocol::{Handle, RequestOptions, SubscribeOptions};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Publication {
    pub topic: Arc<str>,
    pub message: Arc<Message>,
    pub expires: Option<WallTime>,
}

pub(super) struct Retained {
    /// Of its record, if it has one.
    pub id: u64,
    pub stored: bool,
    pub publication: Publication,
    /// Why its record cannot be opened. Its message is empty meanwhile.
    pub locked: Option<Failure>,
}

impl Engine {
    /// Replaces the topic's retained publication, as its put commits.
    pub(super) fn retain(&mut self, mut publication: Publication) {
        if self.hierarchy.has_been_used() && !self.prepare_to_retain(&mut publication) {
            return;
        }
        if self.is_auditing() {
            self.audit_retention(&publication.topic, &publication.message);
        }
        self.remove_retained(&publication.topic);
        let (id, stored) = (self.next_serial(), publication.message.descriptor.is_persistent());
        if stored {
            self.store.set(id, Stored::Retained(publication.clone()));
        }
        if publication.expires.is_some() {
            self.schedule_sweep();
        }
        self.retained.insert(Arc::clone(&publication.topic), Retained { id, stored, publication, locked: None });
    }

    /// Leaves the topic without a retained publication.
    pub(super) fn clear_retained(&mut self, topic: &str) {
        if self.hierarchy.has_been_used() {
            self.note_dropped(topic);
        }
        self.remove_retained(topic);
    }

    fn remove_retained(&mut self, topic: &str) {
        if let Some(Retained { id, stored: true, .. }) = self.retained.remove(topic) {
            self.store.remove(RecordKind::Retained, id);
        }
    }

    /// The unexpired retained publications whose topics match, in order of topic.
    pub(super) fn retained_matching(&self, pattern: &Pattern) -> Vec<Publication> {
        let fixed = pattern.fixed_part();
        (self.retained.range::<str, _>((Bound::Included(&*fixed), Bound::Unbounded)))
            .take_while(|(topic, _)| topic.starts_with(&fixed))
            .map(|(_, retained)| &retained.publication)
            .filter(|publication| pattern.matches(&publication.topic) && !self.now.has_passed(publication.expires))
            .cloned()
            .collect()
    }

    /// MQSUBRQ.
    pub(super) fn replay_on_request(
        &mut self,
        id: ConnectionId,
        handle: Handle,
        options: RequestOptions,
    ) -> Result<u32, Failure> {
        options.check(&[])?;
        let Target::Subscription(key) = self.connection(id).object(handle)?.target else {
            return Err(Reason::HOBJ_ERROR.because("Hsub is not a subscription's handle"));
        };
        self.fail_if_quiescing(options.contains(RequestOptions::FAIL_IF_QUIESCING))?;
        let subscription = self.subscriptions.get(key).filter(|it| !self.now.has_passed(it.definition.expires));
        let subscription = subscription
            .ok_or_else(|| Reason::NO_SUBSCRIPTION.because("the subscription has expired or gone"))?
            .clone();
        if !subscription.definition.options.contains(SubscribeOptions::PUBLICATIONS_ON_REQUEST) {
            return Err(
                Reason::HOBJ_ERROR.because("MQSUBRQ is for subscriptions made with MQSO_PUBLICATIONS_ON_REQUEST")
            );
        }
        self.check_subscribing_allowed(&subscription.definition)?;
        match self.replay_retained(key, &subscription)? {
            0 => Err(Reason::NO_RETAINED_MSG.because("no retained publication matches the subscription")),
            sent => {
                (0..sent).for_each(|_| self.count_copy(key));
                Ok(sent)
            }
        }
    }

    /// Sends a subscription the retained publication of each topic that it matches, all or none, and says how many.
    pub(super) fn replay_retained(&mut self, id: SubscriptionId, subscription: &Subscription) -> Result<u32, Failure> {
        self.replay_retained_if(id, subscription, |_, _| true)
    }

    /// The same, for those that are wanted.
    pub(super) fn replay_retained_if(
        &mut self,
        id: SubscriptionId,
        subscription: &Subscription,
        is_wanted: impl Fn(&mut Self, &Message) -> bool,
    ) -> Result<u32, Failure> {
        // They are replayed at the ordinary level, which no interceptor is offered.
        if subscription.definition.settings.level > ORDINARY_LEVEL {
            return Ok(0);
        }
        let recipient = Recipient::new(id, subscription);
        let payer = self.shares.payer_for(subscription.definition.owner.as_ref());
        let mut sent = 0;
        for publication in self.retained_matching(&subscription.pattern) {
            let mut message = Message { charge: Charge::payable_by(&payer), ..Message::clone(&publication.message) };
            let trail = Trail::take(&mut message);
            message.descriptor.context.origin = self.publication_origin();
            message.published.iter_mut().for_each(|published| published.replayed = true);
            let mut entry = self.new_entry(message.into());
            entry.label.expires = publication.expires;
            if subscription.definition.blocker_of(&publication.topic).is_some()
                || !self.may_receive(&subscription.definition, &publication.topic)
                || !self.takes_from(subscription, &publication.topic, &trail)
            {
                continue;
            }
            if let Some(failure) = self.retained[&publication.topic].locked.clone() {
                self.unstage();
                return Err(failure.reason.because(format!("retained on '{}': {}", publication.topic, failure.cause)));
            }
            if !self.is_selected_by(subscription, &entry) || !is_wanted(self, &publication.message) {
                continue;
            }
            self.require_room_to_publish(&entry, 1).inspect_err(|_| self.unstage())?;
            self.protect_publication(&publication.topic, &mut entry, std::slice::from_ref(&recipient))
                .inspect_err(|_| self.unstage())?;
            let policy = Policy::new(&self.topics.lineage(&publication.topic), entry.label.persistent);
            if let Some((refusal, Fate::Dropped | Fate::FailsThePut)) = self.stage_copy(&entry, &recipient, policy) {
                self.unstage();
                let cause =
                    format!("the publication retained on '{}' was refused: {}", publication.topic, refusal.cause);
                return Err(Reason::RETAINED_NOT_DELIVERED.because(cause));
            }
            sent += 1;
        }
        // A publication is retained as its commit starts, so one of these may not be durable yet.
        if sent > 0 && !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        self.settle();
        Ok(sent)
    }
}
