//! What either end of a channel does with a message that can go no further.

use super::log_for_channel;
use crate::rules::limits::disk::is_shortage;
use crate::rules::protection::protect_for_destination;
use crate::rules::queuing::own_messages::{Allowance, MemoryAllowance};
use crate::rules::queuing::reports::stage_report;
use crate::rules::queuing::staging::{settle, stage_message, unstage};
use crate::rules::resolve::dead_letter_path;
use crate::state::State;
use crate::state::disk::DiskNeed;
use crate::state::entry::new_entry;
use crate::state::hierarchy::wire::{Provenance, SENDER_PROPERTY};
use crate::state::path::Address;
use crate::state::report_kind::ReportKind;
use crate::step::Step;
use openmqi_abi::{Failure, MQAT_QMGR, MQRO_DISCARD_MSG, MQUSEDLQ_YES, Reason};
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::{DeadLetter, Message, Padded, Property, PropertyValue, Published};

/// Dead-letters or discards the message, with the exception report that it asks for. It fails and does nothing if
/// neither is allowed, or if there is no disk space or memory for the dead letter or the report.
pub fn dispose_of(
    step: &mut Step,
    state: &mut State,
    mut message: Message,
    to: Address,
    refusal: &Failure,
    channel: &Attributes,
    is_fast: bool,
) -> Result<(), Failure> {
    strip_provenance(&mut message);
    protect_for_destination(state, to, &mut message);
    let disposition = if message.descriptor.report & MQRO_DISCARD_MSG != 0 {
        "discarded, as MQRO_DISCARD_MSG asks,"
    } else {
        match stage_channel_dead_letter(step, state, message.clone(), to, refusal.reason, channel) {
            Ok(()) => "put on the dead-letter queue",
            Err(why) if is_shortage(&why) => return Err(why),
            Err(_) if is_fast && !message.descriptor.is_persistent() => "discarded, as NPMSPEED(FAST) allows,",
            Err(why) => {
                let cause = format!("{}; the message waits, because {}", refusal.cause, why.cause);
                return Err(refusal.reason.because(cause));
            }
        }
    };
    let line = format!("has {disposition} message {} for {}: {refusal}", message.descriptor.message_id, to.queue);
    let (entry, report_kind) =
        (new_entry(step.now, &mut state.ids, message.into()), ReportKind::Exception(refusal.reason));
    if let Some(message) = entry.message.as_ref().filter(|_| report_kind.is_asked_by(&entry.label)) {
        let allowance = Allowance { disk: DiskNeed::Message, memory: MemoryAllowance::OneBeyond };
        stage_report(step, state, report_kind, message, &entry.label, allowance)
            .inspect_err(|_| unstage(step, state))?;
    }
    log_for_channel(&mut state.outbox, channel.text(A::CHANNEL), line);
    settle(step, &state.queues, &mut state.store);
    Ok(())
}

fn stage_channel_dead_letter(
    step: &mut Step,
    state: &mut State,
    mut message: Message,
    to: Address,
    reason: Reason,
    channel: &Attributes,
) -> Result<(), Failure> {
    if channel.integer(A::USEDLQ) != MQUSEDLQ_YES {
        return Err(reason.because("the channel has USEDLQ(NO)"));
    }
    if state.qmgr.attributes.text(A::DEADQ).is_empty() {
        return Err(reason.because(format!("{} has no DEADQ", state.qmgr.name)));
    }
    let origin = state.qmgr.origin(step.now, MQAT_QMGR, Padded::new(channel.text(A::CHANNEL)));
    let queue_manager = if to.queue_manager.is_blank() { state.qmgr.name } else { to.queue_manager };
    message.add_dead_letter_header(reason, to.queue, queue_manager, &origin, state.qmgr.attributes.integer(A::CCSID));
    stage_message(step, state, dead_letter_path(state)?, message.into())
}

/// Makes an undeliverable hierarchy message into an ordinary one, with its topic and its sender as properties.
fn strip_provenance(message: &mut Message) {
    let sender = Provenance::take(message).sender();
    if let Some(Published { topic, .. }) = message.published.take().filter(|it| !it.topic.is_empty()) {
        message
            .properties
            .retain(|property| property.name != DeadLetter::TOPIC_PROPERTY && property.name != SENDER_PROPERTY);
        message.properties.push(Property::new(DeadLetter::TOPIC_PROPERTY, PropertyValue::String(topic.to_string())));
        let sender = sender.map(|name| Property::new(SENDER_PROPERTY, PropertyValue::String(name.to_string())));
        message.properties.extend(sender);
    }
}
