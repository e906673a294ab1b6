//! What relations send each other. It waits on transmission queues, so it is a stored format too.
//!
//! Such a message has a bit in its [`Published`]. A put clears that field, as does whatever makes one message out of
//! another, so no program, report, reply or subscription can forge one. Its last property is its [`Trail`].

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::demand::Interest;
use crate::abi::*;
use crate::admin::check_object_name;
use crate::message::{Message, Name, Padded, Property, PropertyValue, Published};

/// Messages are addressed to these, and a channel's user needs authority on them, but they never hold one.
pub(super) const CONTROL: Name = Padded(*b"SYSTEM.INTER.QMGR.CONTROL                       ");
pub(super) const PUBLICATIONS: Name = Padded(*b"SYSTEM.INTER.QMGR.PUBS                          ");

/// No options of a put.
const BETWEEN_RELATIONS: i32 = i32::MIN;
const REPEATED: i32 = 1 << 30;
const TRAIL_PROPERTY: &str = "mqps.Via";
/// The most queue managers above one.
pub(super) const MAX_DEPTH: usize = 100;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) enum Control {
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
}

impl Control {
    pub fn read(message: &Message) -> Result<Self, Failure> {
        borsh::from_slice(&message.body).map_err(|_| malformed())
    }

    /// At the lowest priority, so that it overtakes nothing that was sent before it.
    pub fn message(&self, from: Name) -> Message {
        let body = borsh::to_vec(self).expect("a vector takes any bytes").into();
        let published = Published { topic: "".into(), options: 0, level: 0, replayed: false, new_ids: false };
        let mut message = Message { body, published: Some(published), ..Message::default() };
        (message.descriptor.persistence, message.descriptor.priority) = (MQPER_PERSISTENT, 0);
        Trail::default().through(from).attach(&mut message);
        message
    }
}

/// How a message has come.
#[derive(Clone, Default)]
pub(in crate::engine) struct Trail {
    /// The queue managers that it has left, in order. There are none for a publication that was put here.
    pub(super) names: Vec<Name>,
    /// Whether it is a retained publication that is sent again, in case a restart has lost the copy.
    pub(super) is_repeat: bool,
}

impl Trail {
    pub fn of(message: &Message) -> Self {
        match message.properties.last().filter(|_| is_between_relations(message)) {
            Some(Property { name, value: PropertyValue::String(names), .. }) if name == TRAIL_PROPERTY => {
                let names = names.splitn(2 * MAX_DEPTH + 1, ' ');
                let names: Option<_> =
                    names.map(|name| check_object_name(name).ok().map(|()| Name::new(name))).collect();
                let is_repeat = message.published.as_ref().is_some_and(|it| it.options & REPEATED != 0);
                Self { names: names.unwrap_or_default(), is_repeat }
            }
            _ => Self::default(),
        }
    }

    /// Leaves an ordinary publication.
    pub fn take(message: &mut Message) -> Self {
        let trail = Self::of(message);
        if trail.is_from_afar() {
            message.properties.pop();
        }
        message.published.iter_mut().for_each(|published| published.options &= !(BETWEEN_RELATIONS | REPEATED));
        trail
    }

    pub(super) fn through(&self, name: Name) -> Self {
        Self { names: [&self.names[..], &[name]].concat(), ..*self }
    }

    pub(super) fn attach(&self, publication: &mut Message) {
        let names: Vec<_> = self.names.iter().map(Name::text).collect();
        publication.properties.push(Property::new(TRAIL_PROPERTY, PropertyValue::String(names.join(" "))));
        let marks = BETWEEN_RELATIONS | if self.is_repeat { REPEATED } else { 0 };
        publication.published.iter_mut().for_each(|published| published.options |= marks);
    }

    pub fn is_from_afar(&self) -> bool {
        !self.names.is_empty()
    }

    pub(super) fn sender(&self) -> Option<Name> {
        self.names.last().copied()
    }
}

pub(in crate::engine) fn is_between_relations(message: &Message) -> bool {
    message.published.as_ref().is_some_and(|published| published.options & BETWEEN_RELATIONS != 0)
}

/// No publication has an empty topic.
pub(in crate::engine) fn is_control(message: &Message) -> bool {
    is_between_relations(message) && topic_of(message).is_empty()
}

/// Makes a message that can go no further into an ordinary one, which still tells its topic.
pub(in crate::engine) fn disown(message: &mut Message) {
    if let Some(Published { topic, .. }) = message.published.take().filter(|it| !it.topic.is_empty()) {
        message.properties.retain(|property| property.name != "mqps.Top");
        message.properties.push(Property::new("mqps.Top", PropertyValue::String(topic.to_string())));
    }
}

pub(super) fn topic_of(message: &Message) -> Arc<str> {
    message.published.as_ref().map(|published| Arc::clone(&published.topic)).unwrap_or_default()
}

pub(super) fn malformed() -> Failure {
    Reason::FORMAT_ERROR.because("a message for the hierarchy cannot be read; its sender may be of a newer release")
}
