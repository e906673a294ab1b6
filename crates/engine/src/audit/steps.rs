//! What the queue manager itself does with a message. None of it needs a connection.

use std::mem::offset_of;

use super::{AuditEntry, AuditEvent};
use crate::copies::Recipient;
use crate::history::Fate;
use crate::queue::QueueId;
use crate::resolve::Address;
use crate::routing::Verdict;
use crate::shelf::{Entry, Label};
use crate::subscription::SubscriptionId;
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Kind};
use openmqi_model::{Descriptor, Message, Name};

/// Which way a message crossed a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Sent,
    Received,
}

impl Engine {
    /// A message has its place on a queue. Its leading header tells a dead letter and a wrapped message from the rest.
    #[cold]
    pub(crate) fn audit_staged(&mut self, queue: QueueId, entry: &Entry) {
        let (Ok(holder), Some(message)) = (self.queues.get(queue), &entry.message) else { return };
        let protected = self.audit.staged_protected.get_or_insert_default();
        *protected |= message.protection.is_some();
        let mut step = self.step_on(AuditEvent::Queued, queue, &entry.label);
        step.topic = message.published.as_ref().map(|published| published.topic.to_string());
        let data = message.descriptor.data;
        let name_at = |offset| message.body.get(offset..).map_or(Name::BLANK, Name::new);
        if data.format.0 == *MQFMT_XMIT_Q_HEADER && holder.attributes.integer(Attribute::USAGE) == MQUS_TRANSMISSION {
            let mut inner = Message::clone(message);
            if let Ok(destination) = inner.remove_transmission_header() {
                step.event = AuditEvent::Wrapped;
                step.set_parent(inner.descriptor.message_id);
                (step.resolved_queue, step.resolved_queue_manager) = destination;
            }
        } else if data.format.0 == *MQFMT_DEAD_LETTER_HEADER
            && message.body.starts_with(MQDLH_STRUC_ID)
            && let Some(&reason) = message.body.get(offset_of!(MQDLH, Reason)..).and_then(<[u8]>::first_chunk)
        {
            let is_reversed = data.encoding & MQENC_INTEGER_MASK == MQENC_INTEGER_REVERSED;
            let reason = if is_reversed { i32::from_le_bytes(reason) } else { i32::from_be_bytes(reason) };
            (step.event, step.failure) = (AuditEvent::DeadLettered, Some(Reason(reason).because("")));
            let meant = name_at(offset_of!(MQDLH, DestQName));
            (step.object, step.object_queue_manager) = (meant.to_string(), name_at(offset_of!(MQDLH, DestQMgrName)));
            step.path.insert(0, meant);
        }
        // A subscription's copy that reaches its queue as it is has its line already.
        if step.event == AuditEvent::Queued
            && entry.label.stamp.is_some()
            && let Some(copy) = self.audit.copy_in_hand().filter(|copy| copy.path.last() == step.path.last())
        {
            return copy.is_staged = true;
        }
        self.audit.steps.push(AuditEntry { is_staged: true, ..step });
    }

    /// So many messages, which were staged last, will not arrive after all.
    #[cold]
    pub(crate) fn audit_unstaged(&mut self, count: usize) {
        let steps = &mut self.audit.steps;
        let staged = (0..steps.len()).rev().filter(|&index| steps[index].is_staged);
        let Some(first) = staged.take(count).last() else { return };
        // A report, and a copy that had to be wrapped, have a line just before the one for their staging.
        let announces = |step: &AuditEntry| {
            step.event == AuditEvent::Reported
                || step.event == AuditEvent::Copied && !step.is_staged && steps[first].event == AuditEvent::Wrapped
        };
        let first = first - usize::from(steps[..first].last().is_some_and(announces));
        let is_undone =
            |step: &mut AuditEntry| step.is_staged || matches!(step.event, AuditEvent::Copied | AuditEvent::Reported);
        steps.extract_if(first.., is_undone).for_each(drop);
    }

    /// A STREAMQ would not take its copy.
    #[cold]
    pub(crate) fn audit_stream_refusal(&mut self, original: &Label, to: Name, refusal: &Failure) {
        let mut step = AuditEntry::new(AuditEvent::Refused);
        (step.message_id, step.failure, step.detail) = (original.message_id, Some(refusal.clone()), "STREAMQ".into());
        self.trace_address(&mut step, Address::local(to));
        self.audit.steps.push(step);
    }

    /// A copy is about to be staged.
    #[cold]
    pub(crate) fn audit_copy(&mut self, original: &Entry, copy: &Label, recipient: &Recipient) {
        let mut step = self.step_for(AuditEvent::Copied, original, recipient.id);
        (step.message_id, step.correlation_id) = (copy.message_id, copy.correlation_id);
        step.set_parent(original.label.message_id);
        self.audit.steps.push(step);
    }

    /// The last copy was refused.
    #[cold]
    pub(crate) fn audit_refusal(&mut self, refusal: &Failure, fate: Fate) {
        let Some(step) = self.audit.copy_in_hand() else { return };
        (step.event, step.failure) = (AuditEvent::Refused, Some(refusal.clone()));
        step.detail = in_words(fate);
    }

    #[cold]
    pub(crate) fn audit_skip(&mut self, original: &Entry, subscription: SubscriptionId, verdict: Verdict) {
        let step =
            AuditEntry { detail: in_words(verdict), ..self.step_for(AuditEvent::Skipped, original, subscription) };
        self.audit.steps.push(step);
    }

    #[cold]
    pub(crate) fn audit_retention(&mut self, topic: &str, message: &Message) {
        let step = AuditEntry { topic: Some(topic.to_owned()), ..about(AuditEvent::Retained, &message.descriptor) };
        self.audit.steps.push(step);
    }

    /// A report has been made, and is about to be staged.
    #[cold]
    pub(crate) fn audit_report(&mut self, report: &Descriptor, original: &Label, to: Address) {
        let mut step = about(AuditEvent::Reported, report);
        (step.object, step.object_queue_manager) = (to.queue.to_string(), to.queue_manager);
        step.detail = constant_name("MQFB", report.feedback).map_or_else(|| report.feedback.to_string(), str::to_owned);
        step.set_parent(original.message_id);
        self.audit.steps.push(step);
    }

    /// The report that was announced last had no room.
    #[cold]
    pub(crate) fn audit_report_withdrawn(&mut self) {
        self.audit.steps.pop_if(|step| step.event == AuditEvent::Reported);
    }

    #[cold]
    pub(crate) fn audit_expiry(&mut self, queue: QueueId, label: &Label) {
        let step = self.step_on(AuditEvent::Expired, queue, label);
        self.audit.steps.push(step);
    }

    /// The end of a unit of work is recorded if, and only if, some call in it was.
    #[cold]
    pub(crate) fn audit_end_of_work(&mut self, id: ConnectionId, end: AuditEvent) {
        if let unit_of_work @ Some(_) = self.audit.units.remove(&id) {
            self.audit.steps.push(AuditEntry { unit_of_work, ..AuditEntry::new(end) });
            self.audit.insists = true;
        }
    }

    /// A channel has sent or received `message`, which is the one inside the transmission header.
    pub(crate) fn audit_passage(
        &mut self,
        passage: Passage,
        channel: &str,
        partner: Name,
        message: &Message,
        to: Address,
    ) {
        if !self.is_auditing() {
            return;
        }
        let event = if passage == Passage::Sent { AuditEvent::Sent } else { AuditEvent::Received };
        let mut step = AuditEntry { channel: channel.to_owned(), partner, ..about(event, &message.descriptor) };
        if passage == Passage::Sent {
            let definition = self.objects.get(Kind::SenderChannel, channel);
            step.path.extend(definition.map(|it| Name::new(it.text(Attribute::CHANNEL_XMITQ))));
            (step.resolved_queue, step.resolved_queue_manager) = (to.queue, to.queue_manager);
        } else {
            self.trace_address(&mut step, to);
        }
        self.audit.steps.push(AuditEntry { length: Some(message.body.len()), ..step });
    }

    /// Its name, or else its SUBID.
    pub(super) fn subscription_label(&self, id: SubscriptionId) -> String {
        let Some(definition) = self.subscriptions.get(id).map(|it| &it.definition) else { return String::new() };
        if definition.name.is_empty() { definition.id.to_string() } else { definition.name.clone() }
    }

    fn step_on(&self, event: AuditEvent, queue: QueueId, label: &Label) -> AuditEntry {
        let name = self.queues.get(queue).map_or(Name::BLANK, |queue| queue.name);
        AuditEntry {
            path: vec![name],
            resolved_queue: name,
            resolved_queue_manager: self.config.name,
            message_id: label.message_id,
            correlation_id: label.correlation_id,
            ..AuditEntry::new(event)
        }
    }

    fn step_for(&self, event: AuditEvent, original: &Entry, subscription: SubscriptionId) -> AuditEntry {
        let mut step = AuditEntry { subscription: self.subscription_label(subscription), ..AuditEntry::new(event) };
        if let Some(subscription) = self.subscriptions.get(subscription) {
            self.trace_address(&mut step, subscription.definition.destination);
        }
        let published = original.message.as_ref().and_then(|message| message.published.as_ref());
        AuditEntry { topic: published.map(|it| it.topic.to_string()), message_id: original.label.message_id, ..step }
    }

    fn trace_address(&self, step: &mut AuditEntry, to: Address) {
        match self.path_to(to) {
            Ok((path, onward)) => self.trace_path(step, path, &onward),
            Err(_) => step.path = vec![to.queue],
        }
        (step.object, step.object_queue_manager) = (to.queue.to_string(), to.queue_manager);
    }
}

fn about(event: AuditEvent, descriptor: &Descriptor) -> AuditEntry {
    AuditEntry {
        message_id: descriptor.message_id,
        correlation_id: descriptor.correlation_id,
        ..AuditEntry::new(event)
    }
}

/// `NotSelected` as "not selected".
fn in_words(variant: impl std::fmt::Debug) -> String {
    let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain([c.to_ascii_lowercase()]);
    format!("{variant:?}").chars().flat_map(spaced).skip(1).collect()
}
