//! Publishing: from a put on a topic to its copies, all or none as the topic says.

use std::sync::Arc;

use super::connection::Object;
use super::copies::{Policy, Recipient};
use super::hierarchy::Trail;
use super::history::{Fate, Happening};
use super::memory::ENTRY_BYTES;
use super::put::REPORT_REQUESTS;
use super::resolve::outlives;
use super::retained::Publication;
use super::room::is_shortage;
use super::routing::Verdict;
use super::shelf::{Entry, Label};
use super::subscribe::MAX_LEVEL;
use super::subscription::SubscriptionId;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::{Message, Name, Origin, Padded, Published};
use openmqi_protocol::{Put, PutOptions, PutTarget};

/// Subscriptions above this level are interceptors.
pub(super) const ORDINARY_LEVEL: i32 = 1;

type Skipped = Vec<(SubscriptionId, Verdict)>;

/// How a publication went.
pub(super) struct Outcome {
    pub warning: Option<Failure>,
    /// False when every copy has a MsgId of its own, so that there is none to tell the publisher.
    pub shares_id: bool,
}

impl Engine {
    pub(super) fn publish(&mut self, id: ConnectionId, topic: &Arc<str>, put: Put) -> Result<Outcome, Failure> {
        let published = self.published_by(id, topic, &put);
        let Put { target, options, level, mut message, .. } = put;
        let trail = Trail::of_put(Arc::make_mut(&mut message), |name| self.is_here(name));
        let policy = self.prepare_publication(Arc::make_mut(&mut message), published)?;
        let new_ids = message.published.as_ref().is_some_and(|published| published.new_ids);
        let mut original = self.new_entry(message);

        let not_to = options.contains(PutOptions::NOT_OWN_SUBS).then_some(id);
        let (mut recipients, skipped) = self.choose_recipients(topic, &original, level, not_to, &trail);
        // An interceptor decides what is retained, by what it publishes in turn.
        let retains = options.contains(PutOptions::RETAIN)
            && (!recipients.iter().any(Recipient::intercepts) || self.every_level_receives());
        let trail = self.time_publication(topic, trail, &mut recipients, retains)?;
        self.require_room_to_publish(&original, recipients.len() + usize::from(retains))?;
        let delivered = self.stage_copies(topic, level, &mut original, &recipients, policy)?;

        let publication = |message| Publication { topic: Arc::clone(topic), message, expires: original.label.expires };
        let retain = original.message.filter(|_| retains).map(|message| publication(trail.attached_to(message)));
        if let Some(Publication { message, .. }) = &retain {
            self.claim_room_to_retain(topic, message).inspect_err(|_| self.unstage())?;
            self.memory.charge_message(message);
        }

        if options.contains(PutOptions::SYNCPOINT) {
            self.settle_in_unit_of_work(id, retain)?;
        } else {
            // Copies that must go all or none are a unit of work of their own.
            if retain.is_some() || policy.delivery != MQDLV_ALL_AVAIL {
                self.check_unit_of_work_size(self.staged_size()).inspect_err(|_| self.unstage())?;
            }
            self.settle();
            retain.into_iter().for_each(|publication| self.retain(publication));
        }

        self.note_outcome(topic, level, delivered, skipped);
        self.connection_mut(id).last_publication = original.label.message_id;
        self.count_publication(id, &target, topic, level);
        let unmatched = recipients.is_empty() && options.contains(PutOptions::WARN_IF_NO_SUBS_MATCHED);
        let advice = || format!("no subscription receives '{topic}'; openmqi explain --topic says why");
        Ok(Outcome {
            warning: unmatched.then(|| Reason::NO_SUBS_MATCHED.because(advice())),
            shares_id: !new_ids || recipients.iter().any(|recipient| !self.gets_new_ids(recipient, new_ids)),
        })
    }

    /// Those that get a copy, and why each other subscription that matches does not.
    #[inline]
    pub(super) fn choose_recipients(
        &mut self,
        topic: &str,
        original: &Entry,
        level: i32,
        not_to: Option<ConnectionId>,
        trail: &Trail,
    ) -> (Vec<Recipient>, Skipped) {
        let (mut recipients, mut skipped) = (Vec::new(), Vec::new());
        for route in self.route(topic, original, level, not_to, trail) {
            if route.receives() {
                recipients.push(Recipient::new(route.id, route.subscription).after(trail));
            } else {
                skipped.push((route.id, route.verdict));
            }
        }
        if self.is_auditing() {
            skipped.iter().for_each(|&(subscription, verdict)| self.audit_skip(original, subscription, verdict));
        }
        (recipients, skipped)
    }

    #[inline]
    pub(super) fn note_outcome(
        &mut self,
        topic: &Arc<str>,
        level: i32,
        delivered: Vec<SubscriptionId>,
        skipped: Skipped,
    ) {
        delivered.into_iter().for_each(|subscription| self.count_copy(subscription));
        for (subscription, verdict) in skipped {
            self.remember(subscription, Happening::Skipped { topic: Arc::clone(topic), level, verdict });
        }
    }

    pub(super) fn published_by(&self, id: ConnectionId, topic: &Arc<str>, put: &Put) -> Published {
        let new_ids = self.connection(id).program.as_ref().is_some_and(|program| program.new_publication_ids);
        Published { topic: Arc::clone(topic), options: put.options.bits(), level: put.level, replayed: false, new_ids }
    }

    /// Publishes the streamed copy that has this label. On failure nothing is staged.
    pub(super) fn stage_publication(
        &mut self,
        topic: &Arc<str>,
        mut message: Message,
        copy: &Label,
    ) -> Result<(), Failure> {
        let (group, level) = (message.descriptor.group, MAX_LEVEL);
        if group.is_in_group() || group.is_segment() {
            return Err(Reason::MSG_NOT_ALLOWED_IN_GROUP.because("a publication cannot be in a group, or a segment"));
        }
        let published = Published { topic: Arc::clone(topic), options: 0, level, replayed: false, new_ids: false };
        let policy = self.prepare_publication(&mut message, published)?;
        let mut original = self.new_entry(message.into());
        (original.label.streamed, original.label.need) = (copy.streamed, copy.need);
        let routes =
            self.route(topic, &original, level, None, &Trail::default()).into_iter().filter(|route| route.receives());
        let mut recipients = routes.map(|route| Recipient::new(route.id, route.subscription)).collect();
        self.time_publication(topic, Trail::default(), &mut recipients, false)?;
        self.require_room_to_publish(&original, recipients.len())?;
        let delivered = self.stage_copies(topic, level, &mut original, &recipients, policy)?;
        delivered.into_iter().for_each(|subscription| self.count_copy(subscription));
        self.touch_topic(topic);
        Ok(())
    }

    /// Checks a message against its topic, and makes it what every copy shares.
    pub(super) fn prepare_publication(
        &self,
        message: &mut Message,
        mut published: Published,
    ) -> Result<Policy, Failure> {
        if !(0..=MAX_LEVEL).contains(&published.level) {
            return Err(Reason::PMO_ERROR.because(format!("PubLevel cannot be {}", published.level)));
        }
        self.check_pubsub_enabled()?;
        self.check_length(message)?;
        let lineage = self.topics.lineage(&published.topic);
        lineage.forbid(Attribute::PUB, MQTA_PUB_INHIBITED, Reason::PUT_INHIBITED)?;
        if outlives(message, lineage.expiry_cap()) {
            message.descriptor.expiry = lineage.expiry_cap();
        }
        message.properties.retain(|property| property.copy_options & (MQCOPY_ALL | MQCOPY_PUBLISH) != 0);
        let descriptor = &mut message.descriptor;
        if published.options & MQPMO_SUPPRESS_REPLYTO != 0 {
            if descriptor.report & REPORT_REQUESTS != 0 {
                return Err(Reason::MISSING_REPLY_TO_Q.because("MQPMO_SUPPRESS_REPLYTO leaves reports nowhere to go"));
            }
            (descriptor.reply_to_queue, descriptor.reply_to_queue_manager) = (Name::BLANK, Name::BLANK);
        }
        if descriptor.priority == MQPRI_PRIORITY_AS_TOPIC_DEF {
            descriptor.priority = lineage.integer(Attribute::DEFPRTY);
        }
        if descriptor.persistence == MQPER_PERSISTENCE_AS_TOPIC_DEF {
            descriptor.persistence = lineage.integer(Attribute::TOPIC_DEFPSIST);
        }
        descriptor.context.origin = self.publication_origin();
        let chosen = lineage.source(Attribute::PUBMSGID).map_or(&self.attributes, |topic| &topic.attributes);
        published.new_ids |= self.is_strict() || chosen.integer(Attribute::PUBMSGID) == openmqi_admin::NEW_IDS;
        message.published = Some(published);
        Ok(Policy::new(&lineage, message.descriptor.is_persistent()))
    }

    /// For all of its copies at once, so that the publisher hears of a shortage and no subscriber silently goes without.
    pub(super) fn require_room_to_publish(&self, original: &Entry, copies: usize) -> Result<(), Failure> {
        let Some(message) = original.message.as_ref().filter(|_| copies > 0) else { return Ok(()) };
        self.memory.require_for("the publication", message, (copies - 1) * ENTRY_BYTES)
    }

    /// Gives the subscriptions whose own queues took their copies. On failure nothing is staged.
    pub(super) fn stage_copies(
        &mut self,
        topic: &Arc<str>,
        level: i32,
        original: &mut Entry,
        recipients: &[Recipient],
        policy: Policy,
    ) -> Result<Vec<SubscriptionId>, Failure> {
        self.protect_publication(topic, original, recipients)?;
        let (mut delivered, mark) = (Vec::with_capacity(recipients.len()), self.arrivals.mark());
        for recipient in recipients {
            let Some((refusal, fate)) = self.stage_copy(original, recipient, policy) else {
                delivered.push(recipient.id);
                continue;
            };
            self.remember(
                recipient.id,
                Happening::Refused { topic: Arc::clone(topic), refusal: refusal.clone(), fate },
            );
            if fate == Fate::FailsThePut {
                self.unstage_since(mark);
                for other in recipients.iter().filter(|other| other.id != recipient.id) {
                    let skipped = Happening::Skipped { topic: Arc::clone(topic), level, verdict: Verdict::PutFails };
                    self.remember(other.id, skipped);
                }
                if is_shortage(&refusal) {
                    return Err(refusal);
                }
                let cause = format!("a subscription's queue refused its copy: {}", refusal.cause);
                return Err(Reason::PUBLICATION_FAILURE.because(cause));
            }
        }
        if delivered.len() < recipients.len() {
            self.protect_like_dead_letters(original);
            // That may have put new messages in place of those that were charged.
            for message in self.arrivals.since(mark).iter().filter_map(|arrival| arrival.entry.message.as_ref()) {
                self.memory.charge_message(message);
            }
        }
        Ok(delivered)
    }

    fn count_publication(&mut self, id: ConnectionId, target: &PutTarget, topic: &Arc<str>, level: i32) {
        let at = self.now.wall;
        let PutTarget::Handle(handle) = target else { return self.touch_topic(topic) };
        if let Some(Object { publishing, .. }) = self.connection_mut(id).handles.get_mut(handle) {
            publishing.note(1, at, level);
        }
    }

    pub(super) fn publication_origin(&self) -> Origin {
        self.origin(MQAT_QMGR_PUBLISH, Padded::new(self.config.name.0))
    }
}
