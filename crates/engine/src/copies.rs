//! One subscription's copy of a publication: where it goes, and what happens when that place refuses it.

use std::sync::Arc;

use super::Engine;
use super::hierarchy::Trail;
use super::history::Fate;
use super::resolve::{Address, Onward, Path};
use super::room::is_shortage;
use super::shelf::{Entry, Label, Stamp};
use super::subscription::{Subscription, SubscriptionId};
use super::topic::Lineage;
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::{Id, Message, Name, Padded};
use openmqi_protocol::lane::Overlay;

/// What is needed to make a subscription's copy.
pub(super) struct Recipient {
    pub id: SubscriptionId,
    pub destination: Address,
    correlation_id: Id,
    priority: i32,
    durable: bool,
    /// Its PUBMSGID.
    message_ids: i32,
    stamp: Arc<Stamp>,
    /// For a proxy, the way that the publication has come.
    trail: Option<Trail>,
}

impl Recipient {
    pub fn new(id: SubscriptionId, subscription: &Subscription) -> Self {
        let definition = &subscription.definition;
        Self {
            id,
            destination: definition.destination,
            correlation_id: definition.settings.correlation_id,
            priority: definition.settings.priority,
            durable: definition.is_durable(),
            message_ids: definition.message_ids,
            stamp: Arc::clone(&subscription.stamp),
            trail: definition.is_proxy.then(Trail::default),
        }
    }

    /// For a publication that has come this way.
    #[inline]
    pub fn after(mut self, trail: &Trail) -> Self {
        self.trail.iter_mut().for_each(|own| own.clone_from(trail));
        self
    }

    pub fn intercepts(&self) -> bool {
        self.stamp.intercepts
    }

    /// Makes a publication's label into that of this subscription's copy.
    pub fn mark(&self, label: &mut Label) {
        label.correlation_id = self.correlation_id.given().unwrap_or(label.correlation_id);
        (label.stamp, label.priority) = (Some(Arc::clone(&self.stamp)), self.priority_for(label.priority));
    }

    /// The same, for a subscriber in a lane to apply.
    pub fn overlay(&self, published: i32) -> Overlay {
        Overlay {
            correlation_id: self.correlation_id,
            priority: self.priority_for(published),
            identity: self.stamp.identity,
        }
    }

    pub fn priority_for(&self, published: i32) -> i32 {
        if self.priority >= 0 { self.priority } else { published }
    }
}

/// What a topic says of copies that cannot be delivered.
#[derive(Clone, Copy)]
pub(super) struct Policy {
    uses_dead_letter_queue: bool,
    /// PMSGDLV or NPMSGDLV.
    pub delivery: i32,
}

impl Policy {
    pub fn new(lineage: &Lineage, persistent: bool) -> Self {
        Self {
            uses_dead_letter_queue: lineage.integer(Attribute::USEDLQ) == MQUSEDLQ_YES,
            delivery: lineage.integer(if persistent { Attribute::PMSGDLV } else { Attribute::NPMSGDLV }),
        }
    }
}

impl Engine {
    /// Whether this subscription's copies each get a MsgId of their own, given what the publication's level says.
    pub(super) fn gets_new_ids(&self, recipient: &Recipient, publication: bool) -> bool {
        self.is_strict()
            || recipient.message_ids == openmqi_admin::NEW_IDS
            || recipient.message_ids != openmqi_admin::KEEP_IDS && publication
    }

    /// Stages a copy, which shares the original's message if it can. If that is refused, says why and what was done.
    pub(super) fn stage_copy(
        &mut self,
        original: &Entry,
        recipient: &Recipient,
        policy: Policy,
    ) -> Option<(Failure, Fate)> {
        let message = original.message.as_ref().expect("a new entry has its message");
        let mut copy = original.clone();
        let new_ids = message.published.as_ref().is_some_and(|published| published.new_ids);
        if self.gets_new_ids(recipient, new_ids) && recipient.trail.is_none() {
            copy.label.message_id = self.new_id();
        }
        recipient.mark(&mut copy.label);
        if self.is_auditing() {
            self.audit_copy(original, &copy.label, recipient);
        }
        let staged = match &recipient.trail {
            None => self.stage_at_destination(&mut copy, message, recipient),
            Some(trail) => self.forward(original, recipient.destination.queue_manager, trail),
        };
        let refusal = staged.err()?;
        let fate = match self.fate_of(message, recipient, policy) {
            _ if is_shortage(&refusal) => Fate::FailsThePut,
            Fate::DeadLettered => match self.stage_dead_letter(&copy, message, refusal.reason, recipient.destination) {
                Ok(()) => Fate::DeadLettered,
                Err(failure) if is_shortage(&failure) => Fate::FailsThePut,
                Err(_) => last_resort(recipient, policy),
            },
            fate => fate,
        };
        if self.is_auditing() {
            self.audit_refusal(&refusal, fate);
        }
        Some((refusal, fate))
    }

    fn stage_at_destination(
        &mut self,
        copy: &mut Entry,
        message: &Message,
        recipient: &Recipient,
    ) -> Result<(), Failure> {
        let (path, remote) = self.destination_for(message, recipient)?;
        if recipient.priority == MQPRI_PRIORITY_AS_Q_DEF {
            copy.label.priority = self.queues.get(path.named)?.attributes.integer(Attribute::DEFPRTY);
        }
        self.cap_expiry_of_copy(path, &mut copy.label);
        let Some(remote) = remote else {
            let mut entry = copy.clone();
            self.hold_room_to_keep(path.base, &mut entry)?;
            return self.stage(path.base, entry);
        };
        let mut own = self.standing_alone(message, &copy.label);
        self.wrap_for_transmission(&mut own, *remote);
        self.memory.require_for("the copy", &own, 0)?;
        self.stage_made_from(&copy.label, path, own)
    }

    /// The way to the subscription's queue, and the address beyond if it is remote, provided that it has room.
    pub(super) fn destination_for(
        &self,
        message: &Message,
        recipient: &Recipient,
    ) -> Result<(Path, Option<Arc<Address>>), Failure> {
        let (path, remote) = match self.path_to(recipient.destination)? {
            (path, Onward::Stays) => (path, None),
            (path, Onward::Remote(address)) => (path, Some(address)),
            (_, Onward::Topic(_)) => {
                let cause = format!("{} is now an alias for a topic", recipient.destination.queue);
                return Err(Reason::ALIAS_TARGTYPE_CHANGED.because(cause));
            }
        };
        self.admit_to(path, message)?;
        Ok((path, remote))
    }

    /// What becomes of a refused copy, as things stand.
    pub(super) fn fate_of(&self, message: &Message, recipient: &Recipient, policy: Policy) -> Fate {
        if !policy.uses_dead_letter_queue {
            last_resort(recipient, policy)
        } else if message.descriptor.report & MQRO_DISCARD_MSG != 0 {
            Fate::Discarded
        } else if self.dead_letter_path().and_then(|path| self.admit_to(path, message)).is_ok() {
            Fate::DeadLettered
        } else {
            last_resort(recipient, policy)
        }
    }

    pub(super) fn dead_letter_path(&self) -> Result<Path, Failure> {
        match self.path_to(Address::local(Name::new(self.attributes.text(Attribute::DEADQ))))? {
            (path, Onward::Stays) => Ok(path),
            _ => Err(Reason::Q_TYPE_ERROR.because("DEADQ is not a local queue")),
        }
    }

    fn stage_dead_letter(
        &mut self,
        copy: &Entry,
        message: &Message,
        reason: Reason,
        to: Address,
    ) -> Result<(), Failure> {
        let mut own = self.standing_alone(message, &copy.label);
        let queue_manager = if to.queue_manager.is_blank() { self.config.name } else { to.queue_manager };
        let origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        own.add_dead_letter_header(reason, to.queue, queue_manager, &origin, self.attributes.integer(Attribute::CCSID));
        self.memory.require_for("the dead letter", &own, 0)?;
        self.stage_made_from(&copy.label, self.dead_letter_path()?, own)
    }
}

fn last_resort(recipient: &Recipient, policy: Policy) -> Fate {
    match policy.delivery {
        MQDLV_ALL => Fate::FailsThePut,
        MQDLV_ALL_DUR if recipient.durable => Fate::FailsThePut,
        _ => Fate::Dropped,
    }
}
