//! The values that a selector computes with, and how two of them compare and combine.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

use crate::PropertyValue;

/// What JMS puts before the hexadecimal form of an identifier.
const JMS_ID_PREFIX: &str = "ID:";

#[derive(Debug, PartialEq)]
pub enum Literal {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// A bare `0x0C0C` is bytes when compared with bytes, and otherwise a number.
    Hexadecimal(i64, Vec<u8>),
}

#[derive(Clone, Copy, Debug)]
pub enum SelectorValue<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    /// UTF-8, unless a program left something else in a descriptor.
    Text(&'a [u8]),
    Bytes(&'a [u8]),
    Hexadecimal(i64, &'a [u8]),
    /// Bytes of a descriptor, which a shorter value equals when the rest is zeros.
    Id(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug)]
pub enum ArithmeticOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Literal {
    pub fn value(&self) -> SelectorValue<'_> {
        match self {
            Self::Boolean(truth) => SelectorValue::Boolean(*truth),
            Self::Integer(number) => SelectorValue::Integer(*number),
            Self::Float(number) => SelectorValue::Float(*number),
            Self::Text(text) => SelectorValue::Text(text.as_bytes()),
            Self::Bytes(bytes) => SelectorValue::Bytes(bytes),
            Self::Hexadecimal(number, bytes) => SelectorValue::Hexadecimal(*number, bytes),
        }
    }
}

impl<'a> From<&'a PropertyValue> for SelectorValue<'a> {
    fn from(value: &'a PropertyValue) -> Self {
        match *value {
            PropertyValue::Null => Self::Null,
            PropertyValue::Boolean(truth) => Self::Boolean(truth),
            PropertyValue::Bytes(ref bytes) => Self::Bytes(bytes),
            PropertyValue::Int8(number) => Self::Integer(number.into()),
            PropertyValue::Int16(number) => Self::Integer(number.into()),
            PropertyValue::Int32(number) => Self::Integer(number.into()),
            PropertyValue::Int64(number) => Self::Integer(number),
            PropertyValue::Float32(bits) => Self::Float(f32::from_bits(bits).into()),
            PropertyValue::Float64(bits) => Self::Float(f64::from_bits(bits)),
            PropertyValue::String(ref text) => Self::Text(text.as_bytes()),
        }
    }
}

impl<'a> SelectorValue<'a> {
    pub fn is_null(self) -> bool {
        matches!(self, Self::Null)
    }

    fn integer(self) -> Option<i64> {
        match self {
            Self::Integer(number) | Self::Hexadecimal(number, _) => Some(number),
            _ => None,
        }
    }

    fn float(self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(number),
            _ => self.integer().map(|number| number as f64),
        }
    }

    /// What LIKE sees. An identifier is spelled as JMS spells it.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(String::from_utf8_lossy(text)),
            Self::Id(id) => {
                let mut text = String::from(JMS_ID_PREFIX);
                id.iter().try_for_each(|byte| write!(text, "{byte:02x}")).ok()?;
                Some(text.into())
            }
            _ => None,
        }
    }

    /// `None` unless both are numbers.
    fn order(self, other: Self) -> Option<Ordering> {
        match (self.integer(), other.integer()) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => self.float()?.partial_cmp(&other.float()?),
        }
    }

    /// `None` for values of unlike types, which are neither equal nor unequal.
    fn equals(self, other: Self) -> Option<bool> {
        use SelectorValue::*;
        Some(match (self, other) {
            (Boolean(left), Boolean(right)) => left == right,
            (Text(left), Text(right)) => left == right,
            (Bytes(left), Bytes(right) | Hexadecimal(_, right)) | (Hexadecimal(_, left), Bytes(right)) => left == right,
            (Id(id), Id(bytes) | Bytes(bytes) | Hexadecimal(_, bytes))
            | (Bytes(bytes) | Hexadecimal(_, bytes), Id(id)) => is_padded(id, bytes),
            (Id(id), Text(text)) | (Text(text), Id(id)) => is_padded(id, jms_id(text).as_deref().unwrap_or(text)),
            _ => {
                self.float().and(other.float())?;
                self.order(other) == Some(Ordering::Equal)
            }
        })
    }
}

impl Comparison {
    /// Unknown when either side is NULL, and false when the types are unlike.
    pub fn apply<'a>(self, left: SelectorValue<'a>, right: SelectorValue<'a>) -> Option<bool> {
        (!left.is_null() && !right.is_null()).then(|| match self {
            Self::Equal => left.equals(right) == Some(true),
            Self::NotEqual => left.equals(right) == Some(false),
            Self::Less => left.order(right).is_some_and(Ordering::is_lt),
            Self::AtMost => left.order(right).is_some_and(Ordering::is_le),
            Self::Greater => left.order(right).is_some_and(Ordering::is_gt),
            Self::AtLeast => left.order(right).is_some_and(Ordering::is_ge),
        })
    }
}

impl ArithmeticOperator {
    /// As Java computes with longs and doubles, but NULL where it would throw or refuse to compile.
    pub fn apply(self, left: SelectorValue, right: SelectorValue) -> SelectorValue<'static> {
        if let (Some(left), Some(right)) = (left.integer(), right.integer()) {
            return SelectorValue::Integer(match self {
                Self::Add => left.wrapping_add(right),
                Self::Subtract => left.wrapping_sub(right),
                Self::Multiply => left.wrapping_mul(right),
                Self::Divide if right == 0 => return SelectorValue::Null,
                Self::Divide => left.wrapping_div(right),
            });
        }
        let (Some(left), Some(right)) = (left.float(), right.float()) else { return SelectorValue::Null };
        SelectorValue::Float(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        })
    }
}

fn is_padded(id: &[u8], bytes: &[u8]) -> bool {
    id.strip_prefix(bytes).is_some_and(|rest| rest.iter().all(|&byte| byte == 0))
}

fn jms_id(text: &[u8]) -> Option<Vec<u8>> {
    decode_hex(str::from_utf8(text).ok()?.strip_prefix(JMS_ID_PREFIX)?)
}

/// The bytes that one or more pairs of hexadecimal digits spell.
pub fn decode_hex(digits: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|value| value as u8);
    let byte = |pair: &[u8]| Some(digit(pair.first()?)? << 4 | digit(pair.get(1)?)?);
    digits.as_bytes().chunks(2).map(byte).collect::<Option<Vec<u8>>>().filter(|bytes| !bytes.is_empty())
}
