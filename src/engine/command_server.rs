//! The command server: it takes each PCF request off the command queue, carries it out, and puts the replies.
//!
//! Taking the request, its changes and its replies are one step, so a reply is seen only once the rest is durable.

use std::sync::Arc;

use super::channel::Asker;
use super::queue::QueueId;
use super::reports::Occasion;
use super::resolve::{Address, Onward};
use super::shelf::{Entry, Label, Position, Wanted};
use super::{Actor, ConnectionId, Engine, Notice};
use crate::abi::*;
use crate::admin::{Attribute, pcf};
use crate::message::{Descriptor, Id, Message, Name, Padded, Representation};

pub(super) const COMMAND_QUEUE: Name = Padded(*b"SYSTEM.ADMIN.COMMAND.QUEUE                      ");
/// On whose behalf a message is read back from the journal. No real connection has this number.
pub(super) const COMMAND_SERVER: ConnectionId = ConnectionId(1);

/// The authority that a request has, fixed when a program puts it. It is never stored, and a message that reaches the
/// queue in any other way has none, whatever its descriptor says.
#[derive(Debug)]
pub(super) struct Warrant {
    actor: Actor,
    /// Kept so that the request need not be read back from the journal.
    request: Arc<Message>,
}

impl Engine {
    /// Gives the message that `putter` has just staged its warrant, if it is bound for the command queue.
    #[inline]
    pub(super) fn warrant_request(&mut self, putter: ConnectionId, queue: QueueId) {
        if !self.queues.get(queue).is_ok_and(|queue| queue.name == COMMAND_QUEUE) {
            return;
        }
        let Some(request) = self.arrivals.last().and_then(|arrival| arrival.entry.message.clone()) else { return };
        let warrant = Warrant { actor: self.actor_of_message(putter, &request.descriptor), request };
        if let Some(arrival) = self.arrivals.last_mut() {
            arrival.entry.label.warrant = Some(Arc::new(warrant));
        }
    }

    /// Serves every request that is ready, each as a step of its own.
    pub(super) fn serve_commands(&mut self) {
        while let Some((position, entry, message)) = self.take_request() {
            // One whose key is missing stays in the journal, for a later start to dead-letter.
            if !message.as_ref().is_err_and(|failure| failure.reason == Reason::SECURITY_ERROR) {
                self.store.drop_entry(position, &entry);
            }
            let has_expired = self.now.has_passed(entry.label.expires);
            if has_expired
                && self.is_auditing()
                && let Some((queue, _)) = self.queues.find(&COMMAND_QUEUE)
            {
                self.audit_expiry(queue, &entry.label);
            }
            let occasion = if has_expired { Occasion::Expiry } else { Occasion::Delivery };
            match message {
                Ok(message) => {
                    if !has_expired {
                        self.serve_request(&message, &entry.label);
                    }
                    if occasion.is_asked_by(&entry.label) {
                        self.stage_report(occasion, &message, &entry.label);
                    }
                }
                Err(failure) => self.log_for_commands(format!("a request could not be read back: {failure}")),
            }
            self.settle();
            // Even an inquiry may have seen a change that is not on disk yet.
            if !self.undurable.is_empty() {
                self.store.follow_earlier_batches();
            }
            self.conclude(None);
        }
    }

    fn take_request(&mut self) -> Option<(Position, Entry, Result<Arc<Message>, Failure>)> {
        let (id, _) = self.queues.find(&COMMAND_QUEUE)?;
        let queue = self.queues.get_mut(id).ok()?;
        if queue.attributes.integer(Attribute::GET) == MQQA_GET_INHIBITED {
            return None;
        }
        let position = queue.ready.find(&Wanted::default(), None)?;
        let entry = queue.ready.get(position)?;
        let message = match &entry.label.warrant {
            Some(warrant) => Ok(Arc::clone(&warrant.request)),
            None if self.store.wanted.iter().any(|wanted| wanted.0 == COMMAND_SERVER) => return None,
            None => self.store.message_of(entry, COMMAND_SERVER).transpose()?,
        };
        Some((position, queue.ready.remove(position)?, message))
    }

    fn serve_request(&mut self, message: &Message, label: &Label) {
        let request = self.standing_alone(message, label);
        let descriptor = request.descriptor;
        let refusal = match (&label.warrant, descriptor.message_type) {
            (Some(warrant), MQMT_REQUEST | MQMT_DATAGRAM) => return self.answer(&request, &warrant.actor),
            (Some(_), other) => Reason::MSG_TYPE_ERROR.because(format!("MsgType {other} is no request or datagram")),
            (None, _) => Reason::NOT_AUTHORIZED.because("no program put it on the command queue during this run"),
        };
        self.give_up(request, Address::local(COMMAND_QUEUE), &refusal);
    }

    pub(super) fn answer(&mut self, request: &Message, actor: &Actor) {
        let asked = &request.descriptor;
        let mut was_run = false;
        let outcome = pcf::serve(&request.body, asked.data, |command| {
            was_run = true;
            self.execute_message(asked, command, actor)
        });
        if let Some(failure) = outcome.failure.as_ref().filter(|_| self.is_auditing() && !was_run) {
            self.audit_bad_request(asked, actor, outcome.command, failure.reason);
        }
        if self.awaits_ping(|| Asker::Request(Box::new(request.clone()), actor.clone())) {
            return;
        }
        if let Some(failure) = outcome.failure.as_ref().filter(|failure| is_noteworthy(failure)) {
            let command = constant_name("MQCMD", outcome.command).unwrap_or("a command");
            self.log_for_commands(format!("{command} from user '{}' failed with {failure}", actor.user));
        }
        let wanted = if outcome.failure.is_some() { MQRO_NAN } else { MQRO_PAN };
        if asked.message_type == MQMT_DATAGRAM && asked.report & wanted == 0 {
            return;
        }
        let to = Address { queue: asked.reply_to_queue, queue_manager: asked.reply_to_queue_manager };
        for body in outcome.replies {
            let descriptor = self.reply_descriptor(asked, outcome.data);
            let reply = Message { descriptor, body: body.into(), charge: request.charge.clone(), ..Message::default() };
            // What follows a lost reply is of no use, and would only fill the dead-letter queue.
            if let Err(refusal) = self.stage_reply(reply.clone(), to, actor) {
                return self.give_up(reply, to, &refusal);
            }
        }
    }

    fn reply_descriptor(&mut self, request: &Descriptor, data: Representation) -> Descriptor {
        let passes = |option| request.report & option != 0;
        let mut reply = Descriptor {
            message_type: MQMT_REPLY,
            data,
            priority: request.priority,
            persistence: request.persistence,
            message_id: if passes(MQRO_PASS_MSG_ID) { request.message_id } else { Id::NONE },
            correlation_id: if passes(MQRO_PASS_CORREL_ID) { request.correlation_id } else { request.message_id },
            reply_to_queue_manager: self.config.name,
            ..Descriptor::default()
        };
        if reply.message_id == Id::NONE {
            reply.message_id = self.new_id();
        }
        if passes(MQRO_PASS_DISCARD_AND_EXPIRY) {
            (reply.report, reply.expiry) = (request.report & MQRO_DISCARD_MSG, request.expiry);
        }
        reply.context.identity = request.context.identity;
        reply.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        reply
    }

    fn stage_reply(&mut self, mut reply: Message, to: Address, actor: &Actor) -> Result<(), Failure> {
        let (path, onward) = self.path_to(to)?;
        self.authorize_reply(actor, to, path, &onward)?;
        if !self.queues.get(path.base)?.is_durable() {
            reply.descriptor.persistence = MQPER_NOT_PERSISTENT;
        }
        match onward {
            Onward::Stays => {}
            Onward::Remote(remote) => self.wrap_for_transmission(&mut reply, *remote),
            Onward::Topic(_) => return Err(Reason::Q_TYPE_ERROR.because("the reply queue is an alias for a topic")),
        }
        self.stage_message(path, reply.into())
    }

    /// Dead-letters a request that cannot be served or a reply that cannot be put, unless it asks to be discarded.
    fn give_up(&mut self, mut message: Message, to: Address, refusal: &Failure) {
        let discards = message.descriptor.report & MQRO_DISCARD_MSG != 0;
        // A dead letter on the command queue would come straight back.
        let is_elsewhere = |base| self.queues.get(base).is_ok_and(|queue| queue.name != COMMAND_QUEUE);
        let path = self.dead_letter_path().ok().filter(|path| !discards && is_elsewhere(path.base));
        let origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        let queue_manager = if to.queue_manager.is_blank() { self.config.name } else { to.queue_manager };
        let ccsid = self.attributes.integer(Attribute::CCSID);
        message.add_dead_letter_header(refusal.reason, to.queue, queue_manager, &origin, ccsid);
        let kept = path.is_some_and(|path| self.stage_message(path, message.into()).is_ok());
        let fate = if kept { "dead-lettered" } else { "discarded" };
        self.log_for_commands(format!("a message for {} was {fate}: {refusal}", to.queue));
    }

    fn log_for_commands(&mut self, line: String) {
        self.notices.push_back(Notice::Log(format!("command server: {}", line.replace(char::is_control, " "))));
    }
}

/// A reply has no room for the cause, so it goes to the log. But finding nothing is routine, and a refusal of
/// authority is logged where it is made.
fn is_noteworthy(failure: &Failure) -> bool {
    !matches!(failure.reason, Reason::UNKNOWN_OBJECT_NAME | Reason::NO_SUBSCRIPTION | Reason::NOT_AUTHORIZED)
}
