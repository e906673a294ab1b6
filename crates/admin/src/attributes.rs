//! The attribute values of one object.

use std::fmt;
use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use once_cell::sync::Lazy;

use super::decode::undecodable;
use super::table::COUNT;
use super::{Attribute, Kind, Value};

/// Attributes with their values.
pub type Settings = Vec<(Attribute, Value)>;

/// For each kind, the default of each attribute that it has.
static DEFAULTS: Lazy<[Vec<Option<Value>>; Kind::ALL.len()]> = Lazy::new(|| {
    Kind::ALL.map(|kind| Attribute::all().map(|attribute| Some(attribute.rule(kind)?.domain.default_value())).collect())
});

/// The slot of an attribute that was never set. No kind has this many attributes, so it indexes nothing.
const UNSET: u8 = u8::MAX;
/// The slot of an attribute that this one object lacks.
const OMITTED: u8 = UNSET - 1;

/// One object's values. Defaults are shared, because there may be a queue for every subscription.
#[derive(Clone)]
pub struct Attributes {
    kind: Kind,
    defaults: &'static [Option<Value>],
    /// For each attribute, its index in `own`.
    slots: [u8; COUNT],
    own: Vec<Value>,
}

impl Attributes {
    pub fn defaults(kind: Kind) -> Attributes {
        Attributes { kind, defaults: &DEFAULTS[kind as usize], slots: [UNSET; COUNT], own: Vec::new() }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// `None` when this kind of object lacks the attribute.
    #[inline]
    pub fn get(&self, attribute: Attribute) -> Option<&Value> {
        let position = attribute.position();
        match self.slots[position] {
            UNSET => self.defaults[position].as_ref(),
            slot => self.own.get(usize::from(slot)),
        }
    }

    /// Zero when the object has no such integer.
    #[inline]
    pub fn integer(&self, attribute: Attribute) -> i32 {
        match self.get(attribute) {
            Some(Value::Integer(number)) => *number,
            _ => 0,
        }
    }

    /// Empty when the object has no such text.
    #[inline]
    pub fn text(&self, attribute: Attribute) -> &str {
        match self.get(attribute) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    /// Empty when the object has no such list.
    pub fn texts(&self, attribute: Attribute) -> &[String] {
        match self.get(attribute) {
            Some(Value::Texts(texts)) => texts,
            _ => &[],
        }
    }

    /// Empty when the object has no such list.
    pub fn integers(&self, attribute: Attribute) -> &[i32] {
        match self.get(attribute) {
            Some(Value::Integers(numbers)) => numbers,
            _ => &[],
        }
    }

    /// Zeros when the object has no such bytes.
    pub fn bytes<const N: usize>(&self, attribute: Attribute) -> [u8; N] {
        match self.get(attribute) {
            Some(Value::Bytes(bytes)) => bytes[..].try_into().unwrap_or([0; N]),
            _ => [0; N],
        }
    }

    /// Marks an attribute as having no value, so that a display leaves it out. The mark is not stored.
    pub fn omit(&mut self, attribute: Attribute) {
        self.slots[attribute.position()] = OMITTED;
    }

    /// Sets a value without `Attribute::check`. Does nothing when this kind of object lacks the attribute.
    pub fn set(&mut self, attribute: Attribute, value: impl Into<Value>) {
        let position = attribute.position();
        let Some(default) = &self.defaults[position] else { return };
        let value = match value.into() {
            // A program passes a subscription's strings with their lengths, so their trailing blanks are kept.
            Value::Text(padded) if self.kind != Kind::Subscription => Value::from(padded),
            other => other,
        };
        if let Some(own) = self.own.get_mut(usize::from(self.slots[position])) {
            *own = value;
        } else if value != *default || self.slots[position] == OMITTED {
            self.slots[position] = self.own.len() as u8;
            self.own.push(value);
        }
    }

    /// Every attribute that the object has.
    pub fn iter(&self) -> impl Iterator<Item = (Attribute, &Value)> {
        Attribute::all().filter_map(|attribute| Some((attribute, self.get(attribute)?)))
    }

    /// The values that differ from the table's defaults.
    pub fn changes(&self) -> Settings {
        self.iter()
            .filter(|&(attribute, value)| self.defaults[attribute.position()].as_ref() != Some(value))
            .map(|(attribute, value)| (attribute, value.clone()))
            .collect()
    }

    /// A new object of `kind` with every value that an administrator could set on both.
    pub fn copy_for(&self, kind: Kind) -> Attributes {
        let mut copy = Attributes::defaults(kind);
        for (attribute, value) in self.iter() {
            if attribute.settable_on(self.kind) && attribute.settable_on(kind) {
                copy.set(attribute, value.clone());
            }
        }
        copy
    }
}

impl Extend<(Attribute, Value)> for Attributes {
    fn extend<I: IntoIterator<Item = (Attribute, Value)>>(&mut self, settings: I) {
        for (attribute, value) in settings {
            self.set(attribute, value);
        }
    }
}

impl PartialEq for Attributes {
    fn eq(&self, other: &Attributes) -> bool {
        self.kind == other.kind && self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.kind)?;
        f.debug_map().entries(self.changes()).finish()
    }
}

impl BorshSerialize for Attributes {
    fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        (self.kind, self.changes()).serialize(writer)
    }
}

impl BorshDeserialize for Attributes {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Attributes> {
        let (kind, changes) = <(Kind, Settings)>::deserialize_reader(reader)?;
        let mut object = Attributes::defaults(kind);
        for (attribute, value) in changes {
            if !attribute.applies_to(kind) || !attribute.has_type_of(&value) {
                return Err(undecodable(format!("a {} cannot have this {attribute}", kind.keyword())));
            }
            object.set(attribute, value);
        }
        Ok(object)
    }
}
