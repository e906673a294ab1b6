//! Making a batch of what waits on a transmission queue.

use std::time::Duration;

use super::receiver::SHORTAGE_PAUSE;
use super::sender::{Doubt, Link, Sender, Step};
use super::{LinkOrder, out_of_turn};
use crate::audit::Passage;
use crate::hierarchy::{is_between_relations, is_control};
use crate::queue::QueueId;
use crate::resolve::Address;
use crate::room::{BATCH_RECORD, Need, disk_full, is_shortage};
use crate::shelf::Wanted;
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute as A;
use openmqi_model::Message;
use openmqi_model::convert::convert;
use openmqi_protocol::Request;
use openmqi_protocol::channel::{Parcel, Terms, Transfer};

/// A batch ends once it has this many bytes, whatever BATCHLIM says, so that with its last message it fits a frame.
const MAX_BATCH_BYTES: usize = 2 << 20;

impl Engine {
    /// Something has changed on a queue that a channel holds.
    pub(crate) fn feed_channel(&mut self, queue: QueueId) {
        self.resume_sender(|link| link.queue == queue && link.step == Step::Idle);
    }

    /// A message has been read from disk, perhaps for a channel.
    pub(crate) fn resume_loading_channel(&mut self, id: ConnectionId) {
        self.resume_sender(|link| link.id.0 == id.0 && link.step == Step::Loading);
    }

    fn resume_sender(&mut self, wanted: impl Fn(&Link) -> bool) {
        let Some(name) = self.sender_where(|sender| sender.link.as_ref().is_some_and(&wanted)) else { return };
        self.with_sender(&name, |engine, sender| {
            engine.send_next(sender).unwrap_or_else(|failure| engine.fail(sender, failure));
        });
        self.conclude(None);
    }

    /// Sends a batch or a heartbeat, ends an idle channel, or sets the time at which to do one of these.
    pub(super) fn send_next(&mut self, sender: &mut Sender) -> Result<(), Failure> {
        if sender.is_stopping {
            self.end_sender(sender, "has stopped");
            return Ok(());
        }
        let (now, link) = (self.now.steady, sender.link.as_mut().ok_or_else(out_of_turn)?);
        let terms = link.terms.clone().ok_or_else(out_of_turn)?;
        let interval = link.definition.integer(A::BATCHINT) as u64;
        let waiting = self.queues.get(link.queue)?.ready.len();
        if link.step == Step::Idle && (1..terms.batch_size as usize).contains(&waiting) {
            let until = *link.filling_until.get_or_insert(now + Duration::from_millis(interval));
            if now < until {
                sender.due = Some(until);
                return Ok(());
            }
        }
        (link.filling_until, link.step, sender.due) = (None, Step::Idle, None);
        let is_recordable = !sender.held.is_empty() || self.has_room_for_batch(link.queue);
        let gathered = if is_recordable { self.gather(sender, &terms) } else { Err(disk_full()) };
        // What is ahead of a message that cannot go is sent first.
        match gathered {
            Err(failure) if sender.held.is_empty() && is_shortage(&failure) => {
                self.await_room(sender, &terms, &failure)
            }
            Err(failure) if sender.held.is_empty() => Err(failure),
            _ if sender.step() == Some(Step::Loading) => Ok(()),
            _ if sender.held.is_empty() => self.rest(sender, &terms),
            _ => self.transfer(sender),
        }
    }

    /// Whether the next batch, if there is one, can be put in doubt. A persistent message holds the room for that.
    fn has_room_for_batch(&self, queue: QueueId) -> bool {
        match self.queues.get(queue).ok().and_then(|queue| queue.ready.iter().next()) {
            Some((_, first)) if first.label.held_room.bytes() >= BATCH_RECORD => self.room.has(0, Need::Reserved),
            Some(_) => self.room.has(BATCH_RECORD, Need::Bookkeeping),
            None => true,
        }
    }

    /// Keeps the link, and looks again soon.
    fn await_room(&mut self, sender: &mut Sender, terms: &Terms, shortage: &Failure) -> Result<(), Failure> {
        sender.link.iter_mut().for_each(|link| link.last_message = self.now.steady);
        self.rest(sender, terms)?;
        sender.cause = shortage.to_string();
        if sender.step() == Some(Step::Idle) {
            sender.due = Some(self.now.steady + Duration::from_millis(SHORTAGE_PAUSE.into()));
        }
        Ok(())
    }

    fn rest(&mut self, sender: &mut Sender, terms: &Terms) -> Result<(), Failure> {
        let link = sender.link.as_ref().ok_or_else(out_of_turn)?;
        let after = |start: Duration, seconds: u32| (seconds > 0).then(|| start + Duration::from_secs(seconds.into()));
        let end = after(link.last_message, link.definition.integer(A::DISCINT) as u32);
        let heartbeat = after(link.last_word, terms.heartbeat);
        sender.failures = 0;
        sender.cause.clear();
        if end.is_some_and(|end| end <= self.now.steady) {
            self.end_sender(sender, "has had nothing to send for DISCINT seconds, and is inactive");
        } else if heartbeat.is_some_and(|heartbeat| heartbeat <= self.now.steady) {
            return self.transfer(sender);
        } else {
            sender.due = end.into_iter().chain(heartbeat).min();
        }
        Ok(())
    }

    /// The batch goes once the record that puts it in doubt is durable.
    fn transfer(&mut self, sender: &mut Sender) -> Result<(), Failure> {
        let (batch, link) = (self.next_unique(), sender.link.as_mut().ok_or_else(out_of_turn)?);
        let saved = &mut sender.saved;
        let transfer = Transfer { batch, follows: saved.sequence, resets: saved.resets, parcels: link.parcels.clone() };
        self.channels.deferred.push((link.id, LinkOrder::Send(Request::Transfer(Box::new(transfer)))));
        link.step = Step::Sent;
        if !sender.held.is_empty() {
            sender.held.iter_mut().flatten().for_each(|held| held.entry.label.held_room.spend(BATCH_RECORD));
            let positions = sender.held.iter().flatten().map(|held| held.position).collect();
            saved.doubt = Some(Doubt { batch, queue: link.queue, positions });
            self.save_sender(sender);
        }
        Ok(())
    }

    /// Takes messages until the batch is full, the queue is empty, or one is on disk. It fails at one that must wait.
    fn gather(&mut self, sender: &mut Sender, terms: &Terms) -> Result<(), Failure> {
        let Sender { link: Some(link), held, .. } = sender else { return Ok(()) };
        let most = match link.definition.integer(A::BATCHLIM) as usize {
            0 => MAX_BATCH_BYTES,
            kilobytes => MAX_BATCH_BYTES.min(kilobytes << 10),
        };
        while held.len() < terms.batch_size.max(1) as usize && link.bytes < most {
            let queue = self.queues.get_mut(link.queue)?;
            let name = queue.name;
            if queue.attributes.integer(A::GET) == MQQA_GET_INHIBITED {
                return Err(Reason::GET_INHIBITED.because(format!("{name} has GET(DISABLED)")));
            }
            let Some(position) = queue.ready.find(&Wanted::default(), None) else { break };
            let entry = queue.ready.get(position).expect("it was just found");
            if self.now.has_passed(entry.label.expires) {
                let expired = queue.ready.remove(position).expect("it was just found");
                self.discard_expired(position, expired);
                continue;
            }
            let Some(stored) = self.store.message_of(entry, ConnectionId(link.id.0))? else {
                link.step = Step::Loading;
                break;
            };
            let label = entry.label.clone();
            let mut message = self.standing_alone(&stored, &label);
            if is_between_relations(&stored) {
                message.published.clone_from(&stored.published);
            }
            if let (Some(key), None) = (&message.protection, &link.tls) {
                return Err(Reason::SECURITY_ERROR.because(format!(
                    "the next message is protected by the key {key} and waits for TLS; give both ends an SSLCIPH"
                )));
            }
            let mut to = Address::local(name);
            match pack(&mut message, &mut to, link, terms) {
                Ok(()) => {
                    self.audit_passage(
                        Passage::Sent,
                        link.definition.text(A::CHANNEL),
                        terms.queue_manager,
                        &message,
                        to,
                    );
                    let protection = message.protection.as_deref().map(str::to_owned);
                    let Address { queue, queue_manager } = to;
                    let parcel = Parcel { queue, queue_manager, protection, message: message.into() };
                    link.bytes += borsh::object_length(&parcel).unwrap_or(most);
                    link.parcels.push(parcel);
                    held.push(self.take_for_batch(link.queue, position));
                }
                Err(refusal) => {
                    let is_fast = link.definition.integer(A::NPMSPEED) == MQNPMS_FAST;
                    self.dispose_of(message, to, &refusal, &link.definition, is_fast)?;
                    let removed = self.queues.get_mut(link.queue)?.ready.remove(position);
                    removed.inspect(|entry| self.store.drop_entry(position, entry));
                }
            }
        }
        Ok(())
    }
}

/// Makes a message on a transmission queue into the one that crosses, and finds where it is going.
fn pack(message: &mut Message, to: &mut Address, link: &Link, terms: &Terms) -> Result<(), Failure> {
    let header = message.remove_transmission_header();
    (to.queue, to.queue_manager) = header.map_err(|failure| Reason(MQFB_XMIT_Q_MSG_ERROR).because(failure.cause))?;
    let mut converted = None;
    if link.definition.integer(A::CONVERT) == MQCDC_SENDER_CONVERSION && !is_control(message) {
        let copy = converted.insert(message.clone());
        let outcome = convert(copy, terms.ccsid, terms.encoding, openmqi_model::MAX_LENGTH, false, false);
        outcome.warning.map_or(Ok(()), Err)?;
    }
    let (length, limit) = (converted.as_ref().unwrap_or(message).length(), terms.max_length);
    if length > limit as usize {
        let cause = format!("{length} bytes exceed the MAXMSGL({limit}) that the channel's ends agreed");
        return Err(Reason::MSG_TOO_BIG_FOR_CHANNEL.because(cause));
    }
    converted.into_iter().for_each(|converted| *message = converted);
    Ok(())
}
