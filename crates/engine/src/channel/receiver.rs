//! The receiving end: agreeing terms with a sender, and putting each batch in one atomic step.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Traffic, advance};
use crate::audit::Passage;
use crate::command_server::COMMAND_QUEUE;
use crate::hierarchy::is_between_relations;
use crate::record::{RecordKind, Stored};
use crate::resolve::Address;
use crate::room::{BATCH_RECORD, Need, disk_full, is_shortage};
use crate::{ConnectionId, Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::{Id, Name};
use openmqi_protocol::channel::{Hindrance, Mark, Offer, Parcel, Receipt, Terms, Transfer};
use openmqi_protocol::{Handle, ObjectDescriptor, Put, PutOptions, PutTarget};

/// Milliseconds after which a message that there was no room for is offered again.
pub(super) const SHORTAGE_PAUSE: u32 = 1000;
/// The most senders whose last batch is remembered, over all receiver channels.
const MAX_PARTNERS: usize = 100_000;

/// What outlives a restart, for one sending queue manager. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedReceiver {
    pub(super) channel: String,
    /// Blank for the next one that has no record of its own, after RESET CHANNEL.
    pub(super) partner: Name,
    pub(super) mark: Mark,
}

/// One sender's connection.
#[derive(Clone)]
pub(crate) struct Receiving {
    pub(super) definition: Attributes,
    pub(super) partner: Name,
    pub(super) batch_size: u32,
    is_fast: bool,
    /// Whether MCAUSER or a rule gave it a user. Without one it may put to any queue, but make nothing run.
    has_user: bool,
    /// The message that a full or inhibited queue is refusing, and how often it has.
    pub(super) refused: Option<(Id, i32)>,
    pub(super) traffic: Traffic,
}

impl Engine {
    pub(crate) fn restore_receiver(&mut self, record: u64, saved: SavedReceiver) {
        self.channels.marks.insert((saved.channel.clone(), saved.partner), (record, saved));
    }

    pub(super) fn mark_of(&self, channel: &str, partner: Name) -> Mark {
        let find = |partner| self.channels.marks.get(&(channel.to_owned(), partner));
        find(partner).or_else(|| find(Name::BLANK)).map_or(Mark::default(), |(_, saved)| saved.mark)
    }

    pub(super) fn set_mark(&mut self, channel: &str, partner: Name, mark: Mark) {
        let mut take = |partner| self.channels.marks.remove(&(channel.to_owned(), partner));
        let record = take(partner).or_else(|| take(Name::BLANK)).map_or_else(|| self.next_serial(), |(id, _)| id);
        let saved = SavedReceiver { channel: channel.to_owned(), partner, mark };
        self.store.set(record, Stored::Receiver(Box::new(saved.clone())));
        self.restore_receiver(record, saved);
    }

    pub(crate) fn require_room_for_partner(&self, offer: &Offer) -> Result<(), Failure> {
        let marks = &self.channels.marks;
        if marks.len() < MAX_PARTNERS || marks.contains_key(&(offer.channel.clone(), offer.queue_manager)) {
            return Ok(());
        }
        let cause =
            format!("receiver channels remember {MAX_PARTNERS} senders already; DELETE CHANNEL forgets its own");
        Err(Reason::STORAGE_NOT_AVAILABLE.because(cause))
    }

    pub(super) fn forget_marks(&mut self, channel: &str) {
        self.channels.marks.retain(|(its, _), (record, _)| {
            if its == channel {
                self.store.remove(RecordKind::Channel, *record);
            }
            its != channel
        });
    }

    pub(crate) fn accept_offer(&mut self, id: ConnectionId, offer: Offer) -> Result<Terms, Failure> {
        let (definition, has_user) = self.admit_sender(id, &offer)?;
        let (name, partner) = (&offer.channel, offer.queue_manager);
        // A batch may still be on its way over an older link. It must not arrive once the mark has been told.
        let rivals = self.receivers(name).filter(|(_, other)| other.partner == partner && offer.ping.is_none());
        let mut rivals: Vec<_> = rivals.map(|(id, _)| id).collect();
        rivals.sort_unstable();
        rivals.into_iter().for_each(|rival| self.close_receiver(rival));
        if !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        let batch_size = self.batch_size_of(&definition).min(offer.batch_size);
        let is_fast = offer.is_fast && definition.integer(A::NPMSPEED) == MQNPMS_FAST;
        let instance = self.connection_mut(id).instance.as_mut().expect("it was just let in");
        let (heartbeat, max_length, traffic) = (instance.heartbeat, instance.max_length, Traffic::default());
        instance.is_stopping = offer.ping.is_some();
        instance.receiving =
            Some(Box::new(Receiving { definition, partner, batch_size, is_fast, has_user, refused: None, traffic }));
        Ok(Terms {
            queue_manager: self.config.name,
            ccsid: self.attributes.integer(A::CCSID),
            encoding: MQENC_NATIVE,
            heartbeat,
            max_length,
            batch_size,
            last: self.mark_of(name, partner),
            echo: offer.ping,
        })
    }

    /// Those of one channel or, for an empty name, of all. In no order.
    pub(super) fn receivers(&self, channel: &str) -> impl Iterator<Item = (ConnectionId, &Receiving)> {
        self.connections.iter().filter_map(move |(&id, connection)| {
            let instance = connection.instance.as_ref().filter(|it| channel.is_empty() || it.channel == channel)?;
            Some((id, instance.receiving.as_deref()?))
        })
    }

    pub(super) fn close_receiver(&mut self, id: ConnectionId) {
        self.connection_mut(id).instance.iter_mut().for_each(|instance| instance.is_stopping = true);
        self.notices.push_back(Notice::Close(id));
    }

    pub(crate) fn receive(&mut self, id: ConnectionId, transfer: Transfer) -> Result<Receipt, Failure> {
        let instance = self.connection(id).instance.as_ref();
        let mut receiving = instance.and_then(|it| it.receiving.clone()).expect("only a receiver is admitted with one");
        let receipt = self.receive_batch(id, &mut receiving, transfer);
        if let Some(instance) = &mut self.connection_mut(id).instance {
            instance.receiving = Some(receiving);
        }
        receipt
    }

    fn receive_batch(
        &mut self,
        id: ConnectionId,
        receiving: &mut Receiving,
        Transfer { batch, follows, resets, parcels }: Transfer,
    ) -> Result<Receipt, Failure> {
        let (name, partner) = (receiving.definition.text(A::CHANNEL).to_owned(), receiving.partner);
        let last = self.mark_of(&name, partner).sequence;
        if follows != last && !resets || parcels.len() > receiving.batch_size as usize {
            let cause = format!("{} messages after number {follows} cannot follow number {last}", parcels.len());
            return Err(Reason::CF_MSG_SEQ_NUMBER_ERROR.because(cause));
        }
        let (mut receipt, mut bytes) = (Receipt { count: 0, hindrance: None }, 0);
        // Even a batch that is not persistent has its mark written.
        if !parcels.is_empty() && !self.room.claim(BATCH_RECORD, Need::Bookkeeping) {
            receipt.hindrance = Some(Hindrance { failure: disk_full(), pause: Some(SHORTAGE_PAUSE) });
            return Ok(receipt);
        }
        for parcel in parcels {
            let length = parcel.message.length();
            receipt.hindrance = self.receive_one(id, receiving, parcel).err();
            if receipt.hindrance.is_some() {
                break;
            }
            (receipt.count, bytes, receiving.refused) = (receipt.count + 1, bytes + length, None);
        }
        if let count @ 1.. = receipt.count {
            self.set_mark(
                &name,
                partner,
                Mark { batch, count, sequence: advance(follows, count, &receiving.definition) },
            );
            receiving.traffic.count(count as usize, bytes, self.now);
        }
        if let Some(Hindrance { failure, pause: None }) = &receipt.hindrance {
            self.log_for_channel(&name, format_args!("cannot take a message from {partner}: {failure}"));
        }
        Ok(receipt)
    }

    fn receive_one(&mut self, id: ConnectionId, receiving: &mut Receiving, parcel: Parcel) -> Result<(), Hindrance> {
        let Parcel { queue, queue_manager, protection, mut message } = parcel;
        let own = Arc::make_mut(&mut message);
        own.protection = protection.map(Arc::from);
        own.charge = openmqi_model::Charge::payable_by(&self.connection(id).share.ledger);
        if !is_between_relations(own) {
            own.published = None;
        }
        let (to, mut spare) = (Address { queue, queue_manager }, own.clone());
        self.audit_passage(Passage::Received, receiving.definition.text(A::CHANNEL), receiving.partner, &spare, to);
        let Err(failure) = self.put_received(id, receiving, to, message) else { return Ok(()) };
        let (channel, message_id) = (&receiving.definition, spare.descriptor.message_id);
        let tries = receiving.refused.filter(|&(refused, _)| refused == message_id).map_or(0, |(_, tries)| tries);
        let may_pass = matches!(failure.reason, Reason::Q_FULL | Reason::PUT_INHIBITED)
            || failure.reason == Reason::PUBLICATION_FAILURE && is_between_relations(&spare);
        match failure.reason {
            _ if may_pass && tries < channel.integer(A::MRRTY) => {
                receiving.refused = Some((message_id, tries + 1));
                Err(Hindrance { failure, pause: Some(channel.integer(A::MRTMR) as u32) })
            }
            _ if is_shortage(&failure) => Err(Hindrance { failure, pause: Some(SHORTAGE_PAUSE) }),
            // The key is missing, so it could be kept nowhere.
            Reason::SECURITY_ERROR => Err(Hindrance { failure, pause: None }),
            _ => {
                // Its reports would be put on the queue manager's authority, which the channel may lack.
                if self.authorize_content(id, &spare).is_err() {
                    spare.descriptor.report &= !crate::put::REPORT_REQUESTS;
                }
                if !spare.descriptor.group.is_coherent() {
                    spare.descriptor.group = Default::default();
                }
                let disposed = self.dispose_of(spare, to, &failure, channel, receiving.is_fast);
                disposed
                    .map_err(|failure| Hindrance { pause: is_shortage(&failure).then_some(SHORTAGE_PAUSE), failure })
            }
        }
    }

    /// Puts it as a program would that sets all the context.
    fn put_received(
        &mut self,
        id: ConnectionId,
        receiving: &Receiving,
        to: Address,
        message: Arc<openmqi_model::Message>,
    ) -> Result<(), Failure> {
        if !receiving.has_user {
            let (path, _) = self.path_to(to)?;
            if self.queues.get(path.base)?.name == COMMAND_QUEUE || crate::authority::is_trigger_message(&message) {
                let cause = "commands and trigger messages need a channel that has an MCAUSER, or a rule that maps one";
                return Err(Reason::NOT_AUTHORIZED.because(cause));
            }
        }
        let by_context = receiving.definition.integer(A::PUTAUT) == MQPA_CONTEXT;
        if is_between_relations(&message) {
            return self.receive_from_relation(id, to, Arc::unwrap_or_clone(message), by_context);
        }
        let mut options = PutOptions::NO_SYNCPOINT | PutOptions::SET_ALL_CONTEXT;
        options.set(PutOptions::ALTERNATE_USER_AUTHORITY, by_context);
        let object = ObjectDescriptor {
            object_type: MQOT_Q,
            name: to.queue,
            queue_manager: to.queue_manager,
            alternate_user: message.descriptor.context.identity.user,
            ..ObjectDescriptor::default()
        };
        let (target, level) = (PutTarget::Object(Box::new(object)), crate::subscribe::MAX_LEVEL);
        self.put(id, Put { target, options, context: Handle(0), level, checks_headers: false, message }).map(drop)
    }
}
