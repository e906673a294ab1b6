//! The command server: it takes each PCF request off the command queue, carries it out, and puts the replies.
//!
//! Taking the request, its changes and its replies are one step, so a reply is seen only once the rest is durable.
//! Replies that do not fit in that step are owed, and follow.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::channel::Asker;
use super::command_replies::Demand;
use super::owed::{Allowance, MemoryAllowance};
use super::owed_reports::Removal;
use super::queue::QueueId;
use super::resolve::Address;
use super::room::{Need, is_shortage};
use super::shelf::{Entry, Label, Position, Wanted};
use super::stop::Keep;
use super::{Actor, ConnectionId, Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::authority::AuthorityAction;
use openmqi_admin::{Attribute, Command, pcf};
use openmqi_model::{Message, Name, Padded};

pub(super) const COMMAND_QUEUE: Name = Padded(*b"SYSTEM.ADMIN.COMMAND.QUEUE                      ");
/// On whose behalf a message is read back from the journal. No real connection has this number.
pub(super) const COMMAND_SERVER: ConnectionId = ConnectionId(1);

/// The authority that a request has, fixed when a program puts it. A message that reaches the queue in any other way
/// has none, whatever its descriptor says.
#[derive(Debug)]
pub(super) struct Warrant {
    pub actor: Actor,
    /// Kept so that the request need not be read back from the journal, unless a restart has come between.
    request: Option<Arc<Message>>,
}

/// It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct SavedActor {
    user: String,
    groups: Vec<String>,
    is_administrator: bool,
}

impl SavedActor {
    pub fn of(actor: &Actor) -> Self {
        Self { user: actor.user.clone(), groups: actor.groups.clone(), is_administrator: actor.is_administrator() }
    }
}

/// A request that has left the command queue's shelf. Its record stays until it has been served.
struct TakenRequest {
    position: Position,
    entry: Entry,
    message: Arc<Message>,
}

/// An inquiry whose replies, or a refused request whose dead letter, had no room. It has changed nothing, so it can be
/// served afresh, and the requests behind it go ahead meanwhile.
pub(super) struct Postponed {
    request: TakenRequest,
    demand: Demand,
}

impl Engine {
    /// Gives the message that `putter` has just staged its warrant, if it is bound for the command queue.
    #[inline]
    pub(super) fn warrant_request(&mut self, putter: ConnectionId, queue: QueueId) {
        if !self.queues.get(queue).is_ok_and(|queue| queue.name == COMMAND_QUEUE) {
            return;
        }
        let Some(request) = self.arrivals.staged().last().and_then(|arrival| arrival.entry.message.clone()) else {
            return;
        };
        let warrant = Warrant { actor: self.actor_of_message(putter, &request.descriptor), request: Some(request) };
        if let Some(arrival) = self.arrivals.last_mut() {
            arrival.entry.label.warrant = Some(Arc::new(warrant));
        }
    }

    pub(super) fn restore_actor(&self, saved: &SavedActor) -> Actor {
        self.actor_for(&saved.user, &saved.groups, saved.is_administrator)
    }

    pub(super) fn restore_warrant(&self, putter: &SavedActor) -> Arc<Warrant> {
        Arc::new(Warrant { actor: self.restore_actor(putter), request: None })
    }

    /// Serves every request that is ready, each as a step of its own.
    pub(super) fn serve_commands(&mut self) {
        while let Some((position, entry, message)) = self.take_request() {
            match message {
                Ok(message) => self.serve_taken(TakenRequest { position, entry, message }),
                Err(failure) => {
                    // One whose key is missing stays in the journal, for a later start to serve.
                    if failure.reason != Reason::SECURITY_ERROR {
                        self.store.drop_entry(position, &entry);
                    }
                    self.log_for_commands(format!("a request could not be read back: {failure}"));
                    self.conclude(None);
                }
            }
        }
    }

    pub(super) fn serve_postponed(&mut self) {
        for Postponed { request, demand } in std::mem::take(&mut self.owed.postponed) {
            if self.now.has_passed(request.entry.label.expires) || self.can_meet(demand, &request.message) {
                self.serve_taken(request);
            } else {
                self.postpone(request, demand);
            }
        }
    }

    fn postpone(&mut self, request: TakenRequest, demand: Demand) {
        self.owed.postponed.push(Postponed { request, demand });
        self.schedule_retry();
    }

    fn serve_taken(&mut self, mut request: TakenRequest) {
        let label = &mut request.entry.label;
        let removal = if self.now.has_passed(label.expires) {
            if self.is_auditing()
                && let Some((queue, _)) = self.queues.find(&COMMAND_QUEUE)
            {
                self.audit_expiry(queue, label);
            }
            Removal::Expired
        } else {
            label.held_room.release();
            if let Err(demand) = self.serve_request(&request.message, label) {
                label.held_room.hold(&self.room.held);
                self.postpone(request, demand);
                return self.conclude(None);
            }
            Removal::Delivered
        };
        self.settle();
        let TakenRequest { position, entry, message } = request;
        if removal.occasion().is_asked_by(&entry.label) {
            self.remove_with_report(removal, position, entry, &message);
        } else {
            self.store.drop_entry(position, &entry);
        }
        // Even an inquiry may have seen a change that is not on disk yet.
        if !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        self.conclude(None);
    }

    /// For a clean stop that keeps what is on the command queue. The requests that are not persistent are journaled as
    /// if they were, since only so do they keep their warrants.
    pub(super) fn keep_requests(&mut self, keep: Keep) {
        let Some((id, _)) = self.queues.find(&COMMAND_QUEUE).filter(|&(id, _)| self.is_kept_by(keep, id)) else {
            return;
        };
        let Ok(queue) = self.queues.get_mut(id) else { return };
        let waiting = std::mem::take(&mut queue.ready).into_entries();
        let postponed = self.owed.postponed.drain(..).map(|it| (it.request.position, it.request.entry));
        for (position, mut entry) in waiting.chain(postponed) {
            if !entry.stored && entry.label.warrant.is_some() && self.room.claim_for_journaling(&entry) {
                self.store.add_entry(id, position, &mut entry);
            }
            queue.ready.insert(position, entry);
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
        let message = match entry.label.warrant.as_ref().and_then(|warrant| warrant.request.as_ref()) {
            Some(request) => Ok(Arc::clone(request)),
            None if self.store.wanted.iter().any(|wanted| wanted.0 == COMMAND_SERVER) => return None,
            None => self.store.message_of(entry, COMMAND_SERVER).transpose()?,
        };
        Some((position, queue.ready.remove(position)?, message))
    }

    /// If it has to be postponed, gives the room that it waits for.
    fn serve_request(&mut self, message: &Message, label: &Label) -> Result<(), Demand> {
        let (request, reserved) = (self.standing_alone(message, label), label.held_room.bytes());
        let refusal = match (&label.warrant, request.descriptor.message_type) {
            (Some(warrant), MQMT_REQUEST | MQMT_DATAGRAM) => return self.answer(&request, &warrant.actor, reserved),
            (Some(_), other) => Reason::MSG_TYPE_ERROR.because(format!("MsgType {other} is no request or datagram")),
            (None, _) => Reason::NOT_AUTHORIZED.because("no program put it on the command queue"),
        };
        let disk = if reserved > 0 { Need::Reserved } else { Need::Bookkeeping };
        let allowance = Allowance { disk, memory: MemoryAllowance::OneBeyond };
        let kept = self.dead_letter_for_commands(request, Address::local(COMMAND_QUEUE), &refusal, allowance);
        let fate = if kept.map_err(|_| Demand::default())? { "dead-lettered" } else { "discarded" };
        self.log_for_commands(format!("a message for {COMMAND_QUEUE} was {fate}: {refusal}"));
        Ok(())
    }

    /// Serves a PING CHANNEL or SET PROTECT request again, now that its outcome is known.
    pub(super) fn answer_again(&mut self, request: &Message, actor: &Actor) {
        let postponed = self.answer(request, actor, 0).is_err();
        debug_assert!(!postponed, "only an inquiry is postponed");
    }

    /// `reserved` is the disk space that was held for the replies.
    fn answer(&mut self, request: &Message, actor: &Actor, reserved: u64) -> Result<(), Demand> {
        let asked = &request.descriptor;
        let (mut was_run, mut is_inquiry) = (false, false);
        let outcome = pcf::serve(&request.body, asked.data, |command| {
            (was_run, is_inquiry) = (true, only_inquires(&command));
            self.execute_message(asked, command, actor)
        });
        if let Some(failure) = outcome.failure.as_ref().filter(|_| self.is_auditing() && !was_run) {
            self.audit_bad_request(asked, actor, outcome.command, failure.reason);
        }
        let asker = || Asker::Request(Box::new(request.clone()), actor.clone());
        if self.awaits_ping(asker) || self.awaits_sealing(asker) {
            return Ok(());
        }
        if let Some(failure) = outcome.failure.as_ref().filter(|failure| is_noteworthy(failure)) {
            let command = constant_name("MQCMD", outcome.command).unwrap_or("a command");
            self.log_for_commands(format!("{command} from user '{}' failed with {failure}", actor.user));
        }
        let wanted = if outcome.failure.is_some() { MQRO_NAN } else { MQRO_PAN };
        if asked.message_type == MQMT_DATAGRAM && asked.report & wanted == 0 {
            return Ok(());
        }
        let demand = self.demand_of(request, &outcome.replies, reserved);
        if is_inquiry && !self.can_meet(demand, request) {
            self.log_for_commands(format!("an inquiry from user '{}' waits for room for its replies", actor.user));
            return Err(demand);
        }
        self.reply(request, actor, outcome.data, outcome.replies, demand);
        Ok(())
    }

    /// Dead-letters a request that cannot be served or a reply that cannot be put, unless it asks to be discarded.
    /// Says whether it was kept, and fails only for want of disk or memory.
    pub(super) fn dead_letter_for_commands(
        &mut self,
        mut message: Message,
        to: Address,
        refusal: &Failure,
        allowance: Allowance,
    ) -> Result<bool, Failure> {
        let discards = message.descriptor.report & MQRO_DISCARD_MSG != 0;
        // A dead letter on the command queue would come straight back.
        let is_elsewhere = |base| self.queues.get(base).is_ok_and(|queue| queue.name != COMMAND_QUEUE);
        let Some(path) = self.dead_letter_path().ok().filter(|path| !discards && is_elsewhere(path.base)) else {
            return Ok(false);
        };
        let origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        let queue_manager = if to.queue_manager.is_blank() { self.config.name } else { to.queue_manager };
        let ccsid = self.attributes.integer(Attribute::CCSID);
        message.add_dead_letter_header(refusal.reason, to.queue, queue_manager, &origin, ccsid);
        match self.stage_own(path, message, allowance) {
            Err(failure) if is_shortage(&failure) => Err(failure),
            outcome => Ok(outcome.is_ok()),
        }
    }

    pub(super) fn log_for_commands(&mut self, line: String) {
        self.notices.push_back(Notice::Log(format!("command server: {}", line.replace(char::is_control, " "))));
    }
}

fn only_inquires(command: &Command) -> bool {
    matches!(
        command,
        Command::Display { .. }
            | Command::Authority { action: AuthorityAction::Display | AuthorityAction::DisplayEntity, .. }
    )
}

/// A reply has no room for the cause, so it goes to the log. But finding nothing is routine, and a refusal of
/// authority is logged where it is made.
fn is_noteworthy(failure: &Failure) -> bool {
    !matches!(failure.reason, Reason::UNKNOWN_OBJECT_NAME | Reason::NO_SUBSCRIPTION | Reason::NOT_AUTHORIZED)
}
