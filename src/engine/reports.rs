//! The reports that the queue manager makes when a message arrives, is delivered, expires or cannot be delivered.

use std::mem;

use bytes::Bytes;

use super::resolve::{Address, Onward};
use super::shelf::{Entry, Label, Position};
use super::{ConnectionId, ContentId, Engine, Notice};
use crate::abi::*;
use crate::admin::Attribute;
use crate::message::{Message, Name, Padded};

/// How much of the application's data a report WITH_DATA carries.
const EXCERPT: usize = 100;
/// The life of an expiry report that inherits its message's, of which nothing is left: a minute.
const INHERITED_EXPIRY: i32 = 600;
/// Asks the journal for messages on the queue manager's own behalf. No connection has this number.
const NO_CONNECTION: ConnectionId = ConnectionId(0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    Arrival,
    Delivery,
    Expiry,
    /// A channel could not deliver it.
    Exception(Reason),
}

impl Occasion {
    /// The feedback, and the options that ask for the report with some data and with all of it.
    fn codes(self) -> (i32, i32, i32) {
        match self {
            Self::Arrival => (MQFB_COA, MQRO_COA_WITH_DATA, MQRO_COA_WITH_FULL_DATA),
            Self::Delivery => (MQFB_COD, MQRO_COD_WITH_DATA, MQRO_COD_WITH_FULL_DATA),
            Self::Expiry => (MQFB_EXPIRATION, MQRO_EXPIRATION_WITH_DATA, MQRO_EXPIRATION_WITH_FULL_DATA),
            Self::Exception(reason) => (reason.0, MQRO_EXCEPTION_WITH_DATA, MQRO_EXCEPTION_WITH_FULL_DATA),
        }
    }

    #[inline]
    pub fn is_asked_by(self, label: &Label) -> bool {
        let option = match self {
            Self::Arrival => MQRO_COA,
            Self::Delivery => MQRO_COD,
            Self::Expiry => MQRO_EXPIRATION,
            Self::Exception(_) => MQRO_EXCEPTION,
        };
        label.report & option != 0
    }
}

impl Engine {
    /// Stages the report on a message. One that neither its queue nor the dead-letter queue takes is only logged.
    #[cold]
    pub(super) fn stage_report(&mut self, occasion: Occasion, message: &Message, label: &Label) {
        let was_reporting = mem::replace(&mut self.protection.is_reporting, true);
        self.stage_report_somewhere(occasion, message, label);
        self.protection.is_reporting = was_reporting;
    }

    fn stage_report_somewhere(&mut self, occasion: Occasion, message: &Message, label: &Label) {
        let original = self.standing_alone(message, label);
        let to = Address {
            queue: original.descriptor.reply_to_queue,
            queue_manager: original.descriptor.reply_to_queue_manager,
        };
        let mut report = self.report_on(occasion, original);
        if self.is_auditing() {
            self.audit_report(&report.descriptor, label, to);
        }
        let Err(refusal) = self.stage_at(to, report.clone()) else { return };
        if report.descriptor.report & MQRO_DISCARD_MSG != 0 {
            return;
        }
        let (origin, ccsid) = (report.descriptor.context.origin, self.attributes.integer(Attribute::CCSID));
        report.add_dead_letter_header(refusal.reason, to.queue, to.queue_manager, &origin, ccsid);
        if self.dead_letter_path().and_then(|path| self.stage_message(path, report.into())).is_err() {
            let line = format!("a report for {} is lost, since no dead-letter queue takes it: {refusal}", to.queue);
            self.notices.push_back(Notice::Log(line));
        }
    }

    /// Reports at once, or as part of the connection's unit of work, whatever else the step has settled.
    pub(super) fn report(
        &mut self,
        occasion: Occasion,
        message: &Message,
        label: &Label,
        unit_of_work: Option<ConnectionId>,
    ) -> Result<(), Failure> {
        let settled = mem::take(&mut self.arrivals);
        self.stage_report(occasion, message, label);
        let outcome = match unit_of_work {
            Some(id) => self.settle_in_unit_of_work(id, None),
            None => {
                self.settle();
                Ok(())
            }
        };
        let report = mem::replace(&mut self.arrivals, settled);
        self.arrivals.extend(report);
        outcome
    }

    /// Disposes of an expired message that has left its shelf.
    pub(super) fn discard_expired(&mut self, position: Position, entry: Entry) {
        if Occasion::Expiry.is_asked_by(&entry.label) {
            let Some(message) = &entry.message else {
                // Its record stays until the batch that holds the report, so a crash cannot lose that.
                self.store.wanted.push_back((NO_CONNECTION, entry.label.content));
                return self.expiring.push_back((position, entry));
            };
            self.report(Occasion::Expiry, message, &entry.label, None)
                .expect("only a unit of work can refuse a report");
        }
        self.store.drop_entry(position, &entry);
    }

    /// Finishes discarding the expired message that was read back for its report, if this is one.
    pub(super) fn discard_loaded(&mut self, id: ConnectionId, content: ContentId) {
        let waiting = self.expiring.iter().position(|(_, entry)| id == NO_CONNECTION && entry.label.content == content);
        let Some((position, mut entry)) = waiting.and_then(|index| self.expiring.remove(index)) else { return };
        match self.store.message_of(&entry, id) {
            Ok(message) => {
                entry.message = message;
                self.discard_expired(position, entry);
            }
            Err(failure) if failure.reason == Reason::SECURITY_ERROR => {
                self.protection.unreported.push((position, entry))
            }
            Err(failure) => {
                self.notices.push_back(Notice::Log(format!("an expired message goes without its report: {failure}")));
                self.store.drop_entry(position, &entry);
            }
        }
        self.conclude(None);
    }

    fn report_on(&mut self, occasion: Occasion, mut message: Message) -> Message {
        // What expires on a transmission queue is the message inside the queue manager's own wrapping.
        if occasion == Occasion::Expiry && message.descriptor.context.origin.application_type == MQAT_QMGR {
            message.remove_transmission_header().ok();
        }
        let (feedback, with_data, with_full_data) = occasion.codes();
        let (asked, length) = (message.descriptor.report, message.body.len());
        let has = |option| asked & option == option;
        if !has(with_full_data) {
            let (data, headers) = message.application_data();
            if has(with_data) {
                // A slice would keep all of the original in memory.
                message.body = Bytes::copy_from_slice(&message.body[..length.min(headers + EXCERPT)]);
            } else {
                message.descriptor.data = data;
                (message.body, message.properties) = Default::default();
                message.protection = None;
            }
        }
        let descriptor = &mut message.descriptor;
        (descriptor.message_type, descriptor.feedback, descriptor.backout_count) = (MQMT_REPORT, feedback, 0);
        (descriptor.report, descriptor.expiry) = match occasion {
            _ if !has(MQRO_PASS_DISCARD_AND_EXPIRY) => (MQRO_NONE, MQEI_UNLIMITED),
            Occasion::Expiry => (asked & MQRO_DISCARD_MSG, INHERITED_EXPIRY),
            _ => (asked & MQRO_DISCARD_MSG, descriptor.expiry),
        };
        if !has(MQRO_PASS_CORREL_ID) {
            descriptor.correlation_id = descriptor.message_id;
        }
        if !has(MQRO_PASS_MSG_ID) {
            descriptor.message_id = self.new_id();
        }
        (descriptor.reply_to_queue, descriptor.reply_to_queue_manager) = (Name::BLANK, self.config.name);
        descriptor.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        if descriptor.group.original_length == MQOL_UNDEFINED {
            descriptor.group.original_length = length as i32;
        }
        message
    }

    fn stage_at(&mut self, address: Address, mut report: Message) -> Result<(), Failure> {
        let (path, onward) = self.path_to(address)?;
        match onward {
            Onward::Stays => {}
            Onward::Remote(remote) => self.wrap_for_transmission(&mut report, *remote),
            Onward::Topic(_) => return Err(Reason::Q_TYPE_ERROR.because("a report cannot go to an alias for a topic")),
        }
        self.stage_message(path, report.into())
    }
}
