//! The replies to one PCF request. They are put as fast as their queue, the disk and memory take them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use bytes::Bytes;

use super::command_server::SavedActor;
use super::held_room::HeldRoom;
use super::owed::{Allowance, LineId, LineKind, MemoryAllowance, OwedItem};
use super::record::{RecordKind, Stored};
use super::reports::reply_address;
use super::resolve::{Address, Onward};
use super::room::{Need, is_shortage};
use super::{Actor, Engine};
use openmqi_abi::*;
use openmqi_model::{Charge, Descriptor, Id, Message, Padded, Representation};

/// Replies are given up once their queue has been at MAXDEPTH, and taken none, for this long.
const PATIENCE: Duration = Duration::from_secs(300);
/// Replies that weigh no more than this are kept however full memory is. The request itself was admitted.
const SMALL_BYTES: usize = 8 << 10;
/// What a waiting reply takes in memory besides its data.
const OVERHEAD_BYTES: usize = 64;
/// What a persistent reply takes on the disk besides its data, either on its queue or as a record of what is owed.
const STORED_BYTES: u64 = 3 << 10;

/// What a set of replies needs before the first of them is put.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    memory: usize,
    disk: u64,
}

pub(super) struct Replies {
    /// Their descriptor, apart from what is filled in when each is put.
    descriptor: Descriptor,
    to: Address,
    actor: Actor,
    /// Those that are left, each with the id of its record if the journal has it.
    bodies: VecDeque<(Bytes, Option<u64>)>,
    since: Duration,
    /// Why those that are left go to the dead-letter queue.
    refusal: Option<Failure>,
    held_room: HeldRoom,
    charge: Charge,
    _uncharged: Option<Arc<()>>,
}

/// One reply that is owed. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct SavedReply {
    descriptor: Descriptor,
    to: Address,
    actor: SavedActor,
    body: Bytes,
}

impl Engine {
    /// `reserved` is the disk space that was held for them since the request was put.
    pub(super) fn demand_of(&self, request: &Message, bodies: &[Vec<u8>], reserved: u64) -> Demand {
        let memory = bodies.iter().map(|body| body.len() + OVERHEAD_BYTES).sum();
        // A reply that has to wait is written twice.
        let disk = 2 * bodies.iter().map(|body| body.len() as u64 + STORED_BYTES).sum::<u64>();
        let is_stored = self.stores_replies(&request.descriptor, reply_address(request));
        Demand { memory, disk: if is_stored && disk > reserved { disk } else { 0 } }
    }

    pub(super) fn can_meet(&self, demand: Demand, request: &Message) -> bool {
        (self.can_charge(demand, request) || Arc::strong_count(&self.owed.uncharged) == 1)
            && (demand.disk == 0 || self.room.has(demand.disk, Need::Bookkeeping))
    }

    fn can_charge(&self, demand: Demand, request: &Message) -> bool {
        demand.memory <= SMALL_BYTES || self.memory.require_for("the replies", request, demand.memory).is_ok()
    }

    /// Puts as many as can be put now, and owes the rest.
    pub(super) fn reply(
        &mut self,
        request: &Message,
        actor: &Actor,
        data: Representation,
        bodies: Vec<Vec<u8>>,
        demand: Demand,
    ) {
        let can_charge = self.can_charge(demand, request);
        let mut replies = Replies {
            descriptor: self.reply_descriptor(&request.descriptor, data),
            to: reply_address(request),
            actor: actor.clone(),
            bodies: bodies.into_iter().map(|body| (body.into(), None)).collect(),
            since: self.now.steady,
            refusal: None,
            held_room: HeldRoom::default(),
            charge: request.charge.clone(),
            _uncharged: None,
        };
        let (line, need) = (self.reply_line(&replies), if demand.disk == 0 { Need::Reserved } else { Need::Remedy });
        if !self.owed.has_line(line) && self.stage_replies(&mut replies, need, &mut Duration::default()).is_ok() {
            return;
        }
        if can_charge || Arc::strong_count(&self.owed.uncharged) > 1 {
            replies.charge.make(&self.memory.ledger, || replies.weight());
        } else {
            replies._uncharged = Some(Arc::clone(&self.owed.uncharged));
        }
        if self.stores_replies(&replies.descriptor, replies.to) && self.store_replies(&mut replies, need) == 0 {
            let bytes = replies.bodies.iter().map(|(body, _)| stored_size(body)).sum();
            replies.held_room = HeldRoom::new(bytes, &self.room.held);
        }
        self.owe(line, OwedItem::Replies(Box::new(replies)));
    }

    /// `moved_at` is when the queue last took a reply from this line.
    pub(super) fn send_owed_replies(&mut self, replies: &mut Replies, moved_at: &mut Duration) -> Result<(), Failure> {
        let left = replies.bodies.len();
        let need = if replies.held_room.bytes() > 0 { Need::Reserved } else { Need::Bookkeeping };
        let outcome = self.stage_replies(replies, need, moved_at);
        // What the command changed, or an earlier reply, may not be on disk yet.
        if replies.bodies.len() < left && !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        outcome
    }

    /// Gives the reason if some must wait.
    fn stage_replies(&mut self, replies: &mut Replies, need: Need, moved_at: &mut Duration) -> Result<(), Failure> {
        let allowance = Allowance { disk: need, memory: MemoryAllowance::OneBeyond };
        let mut dead_letters = 0;
        while let Some((body, _)) = replies.bodies.front() {
            let reply = self.reply_message(replies, body.clone());
            replies.held_room.release();
            let outcome = match &replies.refusal {
                None => self.stage_reply(reply, replies.to, &replies.actor, allowance).map(|()| true),
                Some(refusal) => self.dead_letter_for_commands(reply, replies.to, refusal, allowance),
            };
            replies.held_room.hold(&self.room.held);
            match outcome {
                Ok(true) => self.forget_replies(replies, 1),
                Ok(false) => break,
                Err(failure) => {
                    let is_patient = self.now.steady < replies.since.max(*moved_at) + PATIENCE;
                    if is_shortage(&failure) || failure.reason == Reason::Q_FULL && is_patient {
                        return Err(failure);
                    }
                    replies.refusal = Some(failure);
                    continue;
                }
            }
            if replies.refusal.is_none() {
                *moved_at = self.now.steady;
                continue;
            }
            dead_letters += 1;
            // One shows what happened. Thousands more that nobody waits for would only fill the dead-letter queue.
            if !replies.descriptor.is_persistent() {
                break;
            }
        }
        if let Some(refusal) = &replies.refusal {
            let (queue, discarded) = (replies.to.queue, replies.bodies.len());
            let fate = if dead_letters > 0 { "dead-lettered" } else { "discarded" };
            self.log_for_commands(format!(
                "a message for {queue} was {fate}: {refusal}; of its request's replies, {dead_letters} were \
                 dead-lettered and {discarded} discarded"
            ));
            self.forget_replies(replies, discarded);
        }
        Ok(())
    }

    fn forget_replies(&mut self, replies: &mut Replies, count: usize) {
        for (body, record) in replies.bodies.drain(..count) {
            replies.held_room.spend(stored_size(&body));
            record.into_iter().for_each(|id| self.store.remove(RecordKind::Entry, id));
        }
    }

    fn reply_descriptor(&self, request: &Descriptor, data: Representation) -> Descriptor {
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
        if passes(MQRO_PASS_DISCARD_AND_EXPIRY) {
            (reply.report, reply.expiry) = (request.report & MQRO_DISCARD_MSG, request.expiry);
        }
        reply.context.identity = request.context.identity;
        reply
    }

    fn reply_message(&mut self, replies: &Replies, body: Bytes) -> Message {
        let mut descriptor = replies.descriptor;
        if descriptor.message_id == Id::NONE {
            descriptor.message_id = self.new_id();
        }
        descriptor.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        Message { descriptor, body, charge: replies.charge.clone(), ..Message::default() }
    }

    fn stage_reply(
        &mut self,
        mut reply: Message,
        to: Address,
        actor: &Actor,
        allowance: Allowance,
    ) -> Result<(), Failure> {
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
        self.stage_own(path, reply, allowance)
    }

    fn reply_line(&self, replies: &Replies) -> LineId {
        self.line_to(replies.to, LineKind::Replies { persistent: replies.descriptor.is_persistent() })
    }

    /// Whether such replies reach the disk. Those whose address leads nowhere do so as dead letters.
    fn stores_replies(&self, descriptor: &Descriptor, to: Address) -> bool {
        let is_temporary = |queue| self.queues.get(queue).is_ok_and(|queue| !queue.is_durable());
        self.config.journaled
            && descriptor.is_persistent()
            && !self.path_to(to).is_ok_and(|(path, _)| is_temporary(path.base))
    }

    /// Journals those that are left. Gives the number for which there is no room, which is all of them or none.
    pub(super) fn store_replies(&mut self, replies: &mut Replies, need: Need) -> usize {
        let unstored = || replies.bodies.iter().filter(|(_, record)| record.is_none());
        if !self.room.claim(unstored().map(|(body, _)| stored_size(body)).sum(), need) {
            return unstored().count();
        }
        let (descriptor, to, actor) = (replies.descriptor, replies.to, SavedActor::of(&replies.actor));
        for (body, record) in replies.bodies.iter_mut().filter(|(_, record)| record.is_none()) {
            let saved = SavedReply { descriptor, to, actor: actor.clone(), body: body.clone() };
            let id = *record.insert(self.next_serial());
            self.store.set(id, Stored::OwedReply(Box::new(saved)));
        }
        0
    }

    /// Each comes back as a set of its own, in the order in which they were stored.
    pub(super) fn restore_owed_reply(&mut self, id: u64, SavedReply { descriptor, to, actor, body }: SavedReply) {
        let held_bytes = if descriptor.is_persistent() { stored_size(&body) } else { 0 };
        let replies = Replies {
            descriptor,
            to,
            actor: self.restore_actor(&actor),
            since: self.now.steady,
            refusal: None,
            held_room: HeldRoom::new(held_bytes, &self.room.held),
            charge: self.memory.charge(size_of::<Replies>() + body.len() + OVERHEAD_BYTES),
            bodies: [(body, Some(id))].into(),
            _uncharged: None,
        };
        self.owe(self.reply_line(&replies), OwedItem::Replies(Box::new(replies)));
    }
}

impl Replies {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.bodies.iter().map(|(body, _)| body.len() + OVERHEAD_BYTES).sum::<usize>()
    }
}

fn stored_size(body: &[u8]) -> u64 {
    body.len() as u64 + STORED_BYTES
}
