//! What neighbours send each other. It waits on transmission queues, so it is a stored format too.
//!
//! Such a message has a bit in its [`Published`]. A put clears that field, as does whatever makes one message out of
//! another, so no program, report, reply or subscription can forge one. Its last property is its [`Provenance`].

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::clock::{HierarchyTime, MAX_TIME};
use super::demand::Interest;
use openmqi_abi::{Failure, MQPER_PERSISTENT, Reason};
use openmqi_admin::check_object_name;
use openmqi_model::{DeadLetter, Message, Name, Padded, Property, PropertyValue, Published};

/// Messages are addressed to these, and a channel's user needs authority on them, but they never hold one.
pub const CONTROL: Name = Padded(*b"SYSTEM.INTER.QMGR.CONTROL                       ");

pub const PUBLICATIONS: Name = Padded(*b"SYSTEM.INTER.QMGR.PUBS                          ");

/// No options of a put.
const BETWEEN_NEIGHBOURS: i32 = i32::MIN;

const PROVENANCE_PROPERTY: &str = "mqps.Via";

/// On a dead letter, the neighbour that it came from.
pub const SENDER_PROPERTY: &str = "mqps.From";

/// The most queue managers above one.
pub const MAX_DEPTH: usize = 100;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub enum Control {
    /// Take me as your child, and say all that you want.
    Join,
    /// You are my child, and these are above me. With `asks`, say all that you want.
    Line { ancestors: Vec<Name>, asks: bool },
    /// We are not related, or no longer.
    Part { why: String },
    /// In order, all that I want beyond `after` and up to the last of these, or without end if this `is_last`.
    Wants { after: Option<Interest>, all: Vec<Interest>, is_last: bool },
    /// What I now want, and what I no longer do.
    Changes(Vec<(Interest, bool)>),
    /// I am moving to another parent. Go on sending me publications until I part from you.
    Moving,
    /// The trail has my time. So many more of these are to go to and fro, since this one may have waited long.
    Time { answers: u8 },
    /// Answer behind all that you have published, and pass this on. The `path` leads from the one that asks to me.
    Drain { number: u64, path: Vec<Name> },
    /// The answer of a `member`, which has passed the drain `onward`. The `path` is what is left of the way back.
    Drained { number: u64, path: Vec<Name>, member: Name, onward: Vec<Name> },
    /// You are not my child. Unlike a parting, it does not end the opposite neighbour, which it may cross.
    Refusal { why: String },
}

impl Control {
    pub fn read(message: &Message) -> Result<Self, Failure> {
        match borsh::from_slice(&message.body).map_err(|_| malformed())? {
            Self::Drain { path, .. } | Self::Drained { path, .. } if path.len() > 2 * MAX_DEPTH => Err(malformed()),
            control => Ok(control),
        }
    }

    /// At the lowest priority, so that it overtakes nothing that was sent before it.
    pub fn message(&self, from: Name, time: HierarchyTime, is_downward: bool) -> Message {
        let body = borsh::to_vec(self).expect("a vector takes any bytes").into();
        let published = Published { topic: "".into(), options: 0, level: 0, replayed: false, new_ids: false };
        let mut message = Message { body, published: Some(published), ..Message::default() };
        (message.descriptor.persistence, message.descriptor.priority) = (MQPER_PERSISTENT, 0);
        Provenance { names: vec![from], time: Some(time), is_downward, ..Provenance::default() }.attach(&mut message);
        message
    }
}

/// How a message has come. Its property holds the names, the time and the direction, with semicolons between them.
#[derive(Clone, Default)]
pub struct Provenance {
    /// The queue managers that it has left, in order. There are none for a publication that was put here.
    pub names: Vec<Name>,
    /// When its origin published it. No other message of that queue manager has the same time.
    pub time: Option<HierarchyTime>,
    /// Whether the last queue manager sent it to a child.
    pub is_downward: bool,
    /// It holds for this queue manager only, and is not sent.
    pub audience: Audience,
}

/// Which of the matching subscriptions are still to get a publication.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Audience {
    #[default]
    All,
    /// The proxies, and the subscriptions from this id on that take retained publications.
    OfReplay { first: u64 },
    /// Those that its replay, which came first and was for the subscriptions from this id on, has left out.
    AfterReplay { first: u64 },
    /// For a dead letter: the neighbour that it could not be sent to.
    Only(Name),
    /// For a dead letter: all but the neighbour that it came from.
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

    /// Leaves an ordinary publication.
    pub fn take(message: &mut Message) -> Self {
        let provenance = Self::attached(message).inspect(|_| _ = message.properties.pop());
        message.published.iter_mut().for_each(|published| published.options &= !BETWEEN_NEIGHBOURS);
        provenance.unwrap_or_default()
    }

    /// For a publication that a program puts. One that was a link's dead letter says where it had got to, which
    /// can only narrow its audience, and so needs no more authority than any other put.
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

    /// A publication as it is retained. Outside a hierarchy there is nothing to attach.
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

/// No publication has an empty topic.
pub fn is_control(message: &Message) -> bool {
    is_between_neighbours(message) && topic_of(message).is_empty()
}

pub fn topic_of(message: &Message) -> Arc<str> {
    message.published.as_ref().map(|published| Arc::clone(&published.topic)).unwrap_or_default()
}

pub fn malformed() -> Failure {
    Reason::FORMAT_ERROR.because("a message for the hierarchy cannot be read; its sender may be of a newer release")
}
