//! What either end of a channel does with a message that can go no further.

use crate::Engine;
use crate::owed::{Allowance, MemoryAllowance};
use crate::reports::Occasion;
use crate::resolve::Address;
use crate::room::{Need, is_shortage};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::{Message, Padded};

impl Engine {
    /// Dead-letters or discards it, with the exception report that it asks for. If neither may be done, or there
    /// is no room for the dead letter or the report, nothing is.
    pub(super) fn dispose_of(
        &mut self,
        mut message: Message,
        to: Address,
        refusal: &Failure,
        channel: &Attributes,
        is_fast: bool,
    ) -> Result<(), Failure> {
        crate::hierarchy::disown(&mut message);
        self.protect_on_way_to(to, &mut message);
        let fate = if message.descriptor.report & MQRO_DISCARD_MSG != 0 {
            "discarded, as MQRO_DISCARD_MSG asks,"
        } else {
            match self.dead_letter(message.clone(), to, refusal.reason, channel) {
                Ok(()) => "put on the dead-letter queue",
                Err(why) if is_shortage(&why) => return Err(why),
                Err(_) if is_fast && !message.descriptor.is_persistent() => "discarded, as NPMSPEED(FAST) allows,",
                Err(why) => {
                    let cause = format!("{}; the message waits, because {}", refusal.cause, why.cause);
                    return Err(refusal.reason.because(cause));
                }
            }
        };
        let line = format!("has {fate} message {} for {}: {refusal}", message.descriptor.message_id, to.queue);
        let (entry, occasion) = (self.new_entry(message.into()), Occasion::Exception(refusal.reason));
        if let Some(message) = entry.message.as_ref().filter(|_| occasion.is_asked_by(&entry.label)) {
            let allowance = Allowance { disk: Need::Message, memory: MemoryAllowance::OneBeyond };
            self.stage_report(occasion, message, &entry.label, allowance).inspect_err(|_| self.unstage())?;
        }
        self.log_for_channel(channel.text(A::CHANNEL), line);
        self.settle();
        Ok(())
    }

    fn dead_letter(
        &mut self,
        mut message: Message,
        to: Address,
        reason: Reason,
        channel: &Attributes,
    ) -> Result<(), Failure> {
        if channel.integer(A::USEDLQ) != MQUSEDLQ_YES {
            return Err(reason.because("the channel has USEDLQ(NO)"));
        }
        if self.attributes.text(A::DEADQ).is_empty() {
            return Err(reason.because(format!("{} has no DEADQ", self.config.name)));
        }
        let origin = self.origin(MQAT_QMGR, Padded::new(channel.text(A::CHANNEL)));
        let queue_manager = if to.queue_manager.is_blank() { self.config.name } else { to.queue_manager };
        message.add_dead_letter_header(reason, to.queue, queue_manager, &origin, self.attributes.integer(A::CCSID));
        self.stage_message(self.dead_letter_path()?, message.into())
    }
}
