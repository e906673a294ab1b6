//! Where a queue's name leads: through an alias, to a topic, or by a transmission queue to another queue manager.

use std::sync::Arc;

use super::Engine;
use super::queue::{Queue, QueueId};
use super::shelf::Label;
use openmqi_abi::*;
use openmqi_admin::{Attribute, Kind};
use openmqi_model::{Message, Name};

/// The queue that was named, the local queue that it resolved to, and the remote definition between them, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Path {
    pub named: QueueId,
    pub via: Option<QueueId>,
    pub base: QueueId,
}

impl Path {
    pub fn direct(queue: QueueId) -> Self {
        Self { named: queue, via: None, base: queue }
    }

    /// Each queue once.
    pub fn queues(self) -> impl Iterator<Item = QueueId> {
        [self.named].into_iter().chain(self.via).chain((self.base != self.named).then_some(self.base))
    }

    /// The same path, reached through one more definition.
    fn behind(self, named: QueueId) -> Self {
        Self { named, via: (self.named != self.base).then_some(self.named), base: self.base }
    }
}

/// A queue and its queue manager.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Address {
    pub queue: Name,
    /// Blank for this one.
    pub queue_manager: Name,
}

impl Address {
    pub fn local(queue: Name) -> Self {
        Self { queue, queue_manager: Name::BLANK }
    }
}

/// What becomes of a message at the end of a path.
#[derive(Clone)]
pub(super) enum Onward {
    Stays,
    /// The path ends at a transmission queue.
    Remote(Arc<Address>),
    /// The path is only the alias.
    Topic(Arc<str>),
}

/// Whether a CAPEXPRY shortens the message's life.
pub(super) fn outlives(message: &Message, cap: i32) -> bool {
    cap > 0 && !(1..=cap).contains(&message.descriptor.expiry)
}

impl Engine {
    pub(super) fn is_here(&self, queue_manager: Name) -> bool {
        queue_manager.is_blank() || queue_manager == self.config.name
    }

    pub(super) fn path_to(&self, address: Address) -> Result<(Path, Onward), Failure> {
        if !self.is_here(address.queue_manager) {
            return self.path_to_queue_manager(address);
        }
        let name = address.queue;
        let (named, first) = self.queues.find(&name).ok_or_else(|| self.unknown_object(name))?;
        match first.kind() {
            Kind::AliasQueue => self.path_through_alias(named, first),
            Kind::RemoteQueue => self.path_through_remote(named, first),
            _ => Ok((Path::direct(named), Onward::Stays)),
        }
    }

    fn path_through_alias(&self, id: QueueId, alias: &Queue) -> Result<(Path, Onward), Failure> {
        let (name, target) = (alias.name, alias.name_in(Attribute::TARGET));
        let missing = || {
            Reason::UNKNOWN_ALIAS_BASE_Q.because(format!("the alias {name} points at '{target}', which does not exist"))
        };
        if alias.attributes.integer(Attribute::TARGTYPE) == MQOT_TOPIC {
            self.topics.named(&target).ok_or_else(missing)?;
            return Ok((Path::direct(id), Onward::Topic(self.topic_to_publish(target, "")?)));
        }
        let (base, queue) = self.queues.find(&target).ok_or_else(missing)?;
        let (path, onward) = match queue.kind() {
            Kind::LocalQueue => (Path::direct(base), Onward::Stays),
            Kind::RemoteQueue => self.path_through_remote(base, queue)?,
            _ => {
                let cause = format!("the alias {name} points at {target}, which is an alias or a model");
                return Err(Reason::ALIAS_BASE_Q_TYPE_ERROR.because(cause));
            }
        };
        Ok((path.behind(id), onward))
    }

    fn path_through_remote(&self, id: QueueId, remote: &Queue) -> Result<(Path, Onward), Failure> {
        let address =
            Address { queue: remote.name_in(Attribute::RNAME), queue_manager: remote.name_in(Attribute::RQMNAME) };
        if address.queue.is_blank() {
            let cause = format!("{} has no RNAME, so it is an alias for a queue manager", remote.name);
            return Err(Reason::REMOTE_Q_NAME_ERROR.because(cause));
        }
        let (path, onward) = match remote.name_in(Attribute::XMITQ) {
            named if named.is_blank() && !self.is_here(address.queue_manager) => self.path_to_queue_manager(address)?,
            named => self.last_step(address, named)?,
        };
        Ok((path.behind(id), onward))
    }

    /// Follows an alias for the queue manager, if there is one.
    fn path_to_queue_manager(&self, address: Address) -> Result<(Path, Onward), Failure> {
        match self.queues.find(&address.queue_manager) {
            Some((id, alias)) if alias.kind() == Kind::RemoteQueue && alias.name_in(Attribute::RNAME).is_blank() => {
                let address = Address { queue_manager: alias.name_in(Attribute::RQMNAME), ..address };
                let (path, onward) = self.last_step(address, alias.name_in(Attribute::XMITQ))?;
                Ok((path.behind(id), onward))
            }
            _ => self.last_step(address, Name::BLANK),
        }
    }

    /// The transmission queue is the one given, else one named like the queue manager, else the default.
    fn last_step(&self, address: Address, given: Name) -> Result<(Path, Onward), Failure> {
        let Address { queue, queue_manager } = address;
        if self.is_here(queue_manager) {
            return match self.queues.find(&queue) {
                Some((id, found)) if found.kind() == Kind::LocalQueue => Ok((Path::direct(id), Onward::Stays)),
                _ => Err(Reason::UNKNOWN_REMOTE_Q_MGR
                    .because(format!("the definition leads back here, to no local queue {queue}"))),
            };
        }
        let default = Name::new(self.attributes.text(Attribute::DEFXMITQ));
        let own = [Reason::UNKNOWN_XMIT_Q, Reason::XMIT_Q_TYPE_ERROR, Reason::XMIT_Q_USAGE_ERROR];
        let (name, [unknown, wrong_type, wrong_usage]) = if !given.is_blank() {
            (given, own)
        } else if self.queues.find(&queue_manager).is_some() {
            (queue_manager, own)
        } else if !default.is_blank() {
            (default, [Reason::UNKNOWN_DEF_XMIT_Q, Reason::DEF_XMIT_Q_TYPE_ERROR, Reason::DEF_XMIT_Q_USAGE_ERROR])
        } else {
            return Err(
                Reason::UNKNOWN_REMOTE_Q_MGR.because(format!("there is no transmission queue for {queue_manager}"))
            );
        };
        let refuse = |reason: Reason, why| Err(reason.because(format!("the transmission queue {name} {why}")));
        match self.queues.find(&name) {
            None => refuse(unknown, "does not exist"),
            Some((_, found)) if found.kind() != Kind::LocalQueue => refuse(wrong_type, "is not a local queue"),
            Some((_, found)) if found.attributes.integer(Attribute::USAGE) != MQUS_TRANSMISSION => {
                refuse(wrong_usage, "lacks USAGE(XMITQ)")
            }
            Some((id, _)) => Ok((Path::direct(id), Onward::Remote(Arc::new(address)))),
        }
    }

    /// The lowest CAPEXPRY of the queues on the path.
    #[inline]
    pub(super) fn expiry_cap(&self, path: Path) -> Option<i32> {
        let caps = path.queues().filter_map(|queue| Some(self.queues.get(queue).ok()?.attributes.expiry_cap()));
        caps.filter(|&cap| cap > 0).min()
    }

    /// Shortens the Expiry of a message that is about to go by this path.
    #[inline]
    pub(super) fn cap_expiry(&self, path: Path, message: &mut Arc<Message>) {
        if let Some(cap) = self.expiry_cap(path).filter(|&cap| outlives(message, cap)) {
            Arc::make_mut(message).descriptor.expiry = cap;
        }
    }

    /// The same for a copy, which shares its message and has its expiry in its label.
    #[inline]
    pub(super) fn cap_expiry_of_copy(&self, path: Path, label: &mut Label) {
        if let Some(latest) = self.expiry_cap(path).and_then(|cap| self.now.expiry_after(cap)) {
            label.expires = Some(label.expires.map_or(latest, |own| own.min(latest)));
        }
    }

    /// Where replies go when the putter named no queue manager: a remote definition stands for its target.
    pub(super) fn reply_address(&self, queue: Name) -> Address {
        let here = |name: Name| if name.is_blank() { self.config.name } else { name };
        match (!queue.is_blank()).then(|| self.queues.find(&queue)).flatten() {
            Some((_, remote)) if remote.kind() == Kind::RemoteQueue => Address {
                queue: remote.name_in(Attribute::RNAME),
                queue_manager: here(remote.name_in(Attribute::RQMNAME)),
            },
            _ => Address { queue, queue_manager: self.config.name },
        }
    }
}
