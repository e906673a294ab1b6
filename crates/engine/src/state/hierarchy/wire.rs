//! What neighbours send each other. It waits on transmission queues, so it is a stored format too.
//!
//! Such a message is marked by a bit in its [`Published`]. A put clears that field, as does anything that makes one
//! message out of another, so no program, report, reply or subscription can forge one. Its last property is its
//! [`Provenance`].

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::clock::{HierarchyTime, MAX_TIME};
use super::demand::Interest;
use openmqi_abi::{Failure, MQPER_PERSISTENT, Reason};
use openmqi_admin::check_object_name;
use openmqi_model::{DeadLetter, Message, Name, Padded, Property, PropertyValue, Published};

/// Messages between neighbours are addressed to these two queues, and a channel's user needs authority on them. The
/// queues never hold a message.
pub const CONTROL: Name = Padded(*b"SYSTEM.INTER.QMGR.CONTROL                       ");

pub const PUBLICATIONS: Name = Padded(*b"SYSTEM.INTER.QMGR.PUBS                          ");

/// The bit in `Published::options` that marks a message between neighbours. No put option uses it.
const BETWEEN_NEIGHBOURS: i32 = i32::MIN;

const PROVENANCE_PROPERTY: &str = "mqps.Via";

/// On a dead letter, this property names the neighbour that the publication came from.
pub const SENDER_PROPERTY: &str = "mqps.From";

/// The most ancestors that a queue manager can have.
pub const MAX_DEPTH: usize = 100;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub enum Control {
    /// The sender asks to become a child, and asks for the receiver's whole list of patterns.
    Join,
    /// The parent accepts or confirms a child, and lists its own ancestors. With `asks`, it also asks for the child's
    /// whole list of patterns.
    Ancestors { ancestors: Vec<Name>, asks: bool },
    /// The sender is not the receiver's neighbour, or is no longer.
    Leave { why: String },
    /// One part of the sorted list of patterns that the sender wants. It covers the range from just beyond `after` to
    /// the last pattern in `all`, or to the end if this part `is_last`.
    AllInterests { after: Option<Interest>, all: Vec<Interest>, is_last: bool },
    /// Patterns that the sender now wants (`true`), or no longer wants (`false`).
    Changes(Vec<(Interest, bool)>),
    /// The child is moving to another parent, and wants publications over this link until it sends `Leave`.
    Moving,
    /// The sender's time is in the message's provenance. This message may have been delayed, so `answers` more of them
    /// are to be exchanged.
    Time { answers: u8 },
    /// The receiver is to pass this on, and to answer it after everything that it has published. The `path` leads from
    /// the member that began the drain to the sender.
    Drain { number: u64, path: Vec<Name> },
    /// The answer of a `member`, which has passed the drain on to those in `forwarded_to`. The `path` is the rest of
    /// the route back.
    Drained { number: u64, path: Vec<Name>, member: Name, forwarded_to: Vec<Name> },
    /// The receiver is not the sender's child. Unlike `Leave`, this is ignored if the sender has meanwhile become the
    /// receiver's child, because the two messages may have crossed.
    Refusal { why: String },
}

impl Control {
    pub fn read(message: &Message) -> Result<Self, Failure> {
        match borsh::from_slice(&message.body).map_err(|_| malformed())? {
            Self::Drain { path, .. } | Self::Drained { path, .. } if path.len() > 2 * MAX_DEPTH => Err(malformed()),
            control => Ok(control),
        }
    }

    /// Makes the message that carries this. It has the lowest priority, so that it overtakes nothing sent before it.
    pub fn message(&self, from: Name, time: HierarchyTime, is_downward: bool) -> Message {
        let body = borsh::to_vec(self).expect("a vector takes any bytes").into();
        let published = Published { topic: "".into(), options: 0, level: 0, replayed: false, new_ids: false };
        let mut message = Message { body, published: Some(published), ..Message::default() };
        (message.descriptor.persistence, message.descriptor.priority) = (MQPER_PERSISTENT, 0);
        Provenance { names: vec![from], time: Some(time), is_downward, ..Provenance::default() }.attach(&mut message);
        message
    }
}

/// The route by which a message has come. Its property holds the names, the time and the direction, separated by
/// semicolons.
#[derive(Clone, Default)]
pub struct Provenance {
    /// The queue managers that it has left, in order. There are none for a publication that was put here.
    pub names: Vec<Name>,
    /// When its origin published it. No other message of that queue manager has the same time.
    pub time: Option<HierarchyTime>,
    /// Whether the last queue manager sent it to a child.
    pub is_downward: bool,
    /// The audience applies on this queue manager only, and is not sent.
    pub audience: Audience,
}

/// Which of the matching subscriptions are still to get a publication.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Audience {
    #[default]
    All,
    /// A replay goes to the proxies, and to the subscriptions from this id on that take retained publications.
    OfReplay { first: u64 },
    /// The publication's replay came first, and went to the subscriptions from this id on. The publication goes to
    /// those that the replay left out.
    AfterReplay { first: u64 },
    /// A retried dead letter goes only to the neighbour that it could not be sent to.
    Only(Name),
    /// A retried dead letter goes everywhere except to the neighbour that it came from.
    AllBut(Name),
}

impl Provenance {
    pub fn of(message: &Message) -> Self {
        Self::attached(message).unwrap_or_default()
    }

    fn attached(message: &Message) -> Option<Self> {
        let last =
            message.properties.last().filter(|it| is_between_neighbours(message) && it.name == PROVENANCE_PROPERTY)?;
        let PropertyValue::String(text) = &last.value else { return None };
        let mut fields = text.split(';');
        let names = fields.next()?.splitn(2 * MAX_DEPTH + 1, ' ').filter(|name| !name.is_empty());
        let names = names.map(name_of).collect::<Option<_>>()?;
        let time = fields.next().filter(|time| !time.is_empty()).map(str::parse).transpose().ok()?;
        let provenance = Self { names, time, is_downward: fields.next() == Some("down"), audience: Audience::All };
        (time < Some(MAX_TIME)).then_some(provenance)
    }

    /// Takes the provenance off a message, which leaves an ordinary publication.
    pub fn take(message: &mut Message) -> Self {
        let provenance = Self::attached(message).inspect(|_| _ = message.properties.pop());
        message.published.iter_mut().for_each(|published| published.options &= !BETWEEN_NEIGHBOURS);
        provenance.unwrap_or_default()
    }

    /// Gives the provenance of a publication that a program puts. A link's dead letter has properties that say how far
    /// it had got. They can only narrow its audience, so it needs no more authority than any other put.
    #[inline]
    pub fn of_put(message: &mut Message, is_here: impl Fn(Name) -> bool) -> Self {
        let mut take = |property: &str| {
            let at = message.properties.iter().position(|it| it.name == property)?;
            if let PropertyValue::String(name) = message.properties.remove(at).value { name_of(&name) } else { None }
        };
        let audience = match take(DeadLetter::DESTINATION_PROPERTY).map(|to| (to, take(SENDER_PROPERTY))) {
            Some((to, _)) if !is_here(to) => Audience::Only(to),
            Some((_, Some(from))) => Audience::AllBut(from),
            _ => Audience::All,
        };
        Self { audience, ..Self::default() }
    }

    pub fn through(&self, name: Name, is_downward: bool) -> Self {
        Self { names: [&self.names[..], &[name]].concat(), is_downward, ..*self }
    }

    pub fn attach(&self, publication: &mut Message) {
        let names: Vec<_> = self.names.iter().map(Name::text).collect();
        let time = self.time.map(|time| time.to_string()).unwrap_or_default();
        let text = format!("{};{time};{}", names.join(" "), if self.is_downward { "down" } else { "" });
        publication.properties.push(Property::new(PROVENANCE_PROPERTY, PropertyValue::String(text)));
        publication.published.iter_mut().for_each(|published| published.options |= BETWEEN_NEIGHBOURS);
    }

    /// Gives the publication in the form in which it is retained. Outside a hierarchy there is nothing to attach.
    pub fn attached_to(&self, mut publication: Arc<Message>) -> Arc<Message> {
        if self.time.is_some() || !self.names.is_empty() {
            self.attach(Arc::make_mut(&mut publication));
        }
        publication
    }

    pub fn is_from_another_member(&self) -> bool {
        !self.names.is_empty() || matches!(self.audience, Audience::AllBut(_))
    }

    /// Whether it is anything but a new publication that is put here.
    #[inline]
    pub fn has_travelled(&self) -> bool {
        !self.names.is_empty() || self.audience != Audience::All
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.audience, Audience::OfReplay { .. })
    }

    pub fn sender(&self) -> Option<Name> {
        self.names.last().copied()
    }
}

fn name_of(text: &str) -> Option<Name> {
    check_object_name(text).ok().map(|()| Name::new(text))
}

pub fn is_between_neighbours(message: &Message) -> bool {
    message.published.as_ref().is_some_and(|published| published.options & BETWEEN_NEIGHBOURS != 0)
}

/// A control message is recognised by its empty topic, which no publication has.
pub fn is_control(message: &Message) -> bool {
    is_between_neighbours(message) && topic_of(message).is_empty()
}

pub fn topic_of(message: &Message) -> Arc<str> {
    message.published.as_ref().map(|published| Arc::clone(&published.topic)).unwrap_or_default()
}

pub fn malformed() -> Failure {
    Reason::FORMAT_ERROR.because("a message for the hierarchy cannot be read; its sender may be of a newer release")
}
