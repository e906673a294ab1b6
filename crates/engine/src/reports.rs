//! The reports that the queue manager makes when a message arrives, is delivered, expires or cannot be delivered.

use bytes::Bytes;

use super::owed::Allowance;
use super::resolve::{Address, Onward};
use super::room::is_shortage;
use super::shelf::Label;
use super::{Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::{Message, Name, Padded};

/// How much of the application's data a report WITH_DATA carries.
const EXCERPT: usize = 100;
/// The life of an expiry report that inherits its message's, of which nothing is left: a minute.
const INHERITED_EXPIRY: i32 = 600;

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

/// Where a message's reports and replies go.
pub(super) fn reply_address(message: &Message) -> Address {
    Address { queue: message.descriptor.reply_to_queue, queue_manager: message.descriptor.reply_to_queue_manager }
}

/// How much of a message's data its report on delivery or on expiry can carry, if it asks for either.
pub(super) fn later_report_length(message: &Message, label: &Label) -> Option<usize> {
    let length = |occasion: Occasion| {
        let (_, with_data, with_full_data) = occasion.codes();
        match label.report & with_full_data {
            asked if asked == with_full_data => message.body.len(),
            asked if asked == with_data => message.body.len().min(message.application_data().1 + EXCERPT),
            _ => 0,
        }
    };
    [Occasion::Delivery, Occasion::Expiry].into_iter().filter(|occasion| occasion.is_asked_by(label)).map(length).max()
}

impl Engine {
    /// Stages the report on a message. It fails only for want of disk or memory, and then stages nothing. A report that
    /// its queue and the dead-letter queue both refuse for another reason is only logged.
    #[cold]
    pub(super) fn stage_report(
        &mut self,
        occasion: Occasion,
        message: &Message,
        label: &Label,
        allowance: Allowance,
    ) -> Result<(), Failure> {
        let (to, original) = (reply_address(message), self.standing_alone(message, label));
        let report = self.report_on(occasion, original);
        if self.is_auditing() {
            self.audit_report(&report.descriptor, label, to);
        }
        let outcome = self.stage_or_dead_letter(to, report, allowance);
        if outcome.is_err() && self.is_auditing() {
            self.audit_report_withdrawn();
        }
        outcome
    }

    fn stage_or_dead_letter(&mut self, to: Address, mut report: Message, allowance: Allowance) -> Result<(), Failure> {
        let refusal = match self.stage_at(to, report.clone(), allowance) {
            Err(refusal) if !is_shortage(&refusal) => refusal,
            outcome => return outcome,
        };
        if report.descriptor.report & MQRO_DISCARD_MSG != 0 {
            return Ok(());
        }
        let (origin, ccsid) = (report.descriptor.context.origin, self.attributes.integer(Attribute::CCSID));
        report.add_dead_letter_header(refusal.reason, to.queue, to.queue_manager, &origin, ccsid);
        match self.dead_letter_path().and_then(|path| self.stage_own(path, report, allowance)) {
            Err(failure) if !is_shortage(&failure) => {
                let line = format!("a report for {} is lost, since no dead-letter queue takes it: {refusal}", to.queue);
                self.notices.push_back(Notice::Log(line));
                Ok(())
            }
            outcome => outcome,
        }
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

    fn stage_at(&mut self, address: Address, mut report: Message, allowance: Allowance) -> Result<(), Failure> {
        let (path, onward) = self.path_to(address)?;
        match onward {
            Onward::Stays => {}
            Onward::Remote(remote) => self.wrap_for_transmission(&mut report, *remote),
            Onward::Topic(_) => return Err(Reason::Q_TYPE_ERROR.because("a report cannot go to an alias for a topic")),
        }
        self.stage_own(path, report, allowance)
    }
}
