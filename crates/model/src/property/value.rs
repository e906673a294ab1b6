//! The types of property values, and the conversions between them.

use std::borrow::Cow;
use std::fmt::Debug;
use std::str::FromStr;

use super::PropertyValue;
use openmqi_abi::*;

impl PropertyValue {
    /// Its MQTYPE constant.
    pub fn kind(&self) -> i32 {
        match self {
            Self::Null => MQTYPE_NULL,
            Self::Boolean(_) => MQTYPE_BOOLEAN,
            Self::Bytes(_) => MQTYPE_BYTE_STRING,
            Self::Int8(_) => MQTYPE_INT8,
            Self::Int16(_) => MQTYPE_INT16,
            Self::Int32(_) => MQTYPE_INT32,
            Self::Int64(_) => MQTYPE_INT64,
            Self::Float32(_) => MQTYPE_FLOAT32,
            Self::Float64(_) => MQTYPE_FLOAT64,
            Self::String(_) => MQTYPE_STRING,
        }
    }

    /// The value as a string. A null has none.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Null => return None,
            Self::Boolean(value) => if *value { "TRUE" } else { "FALSE" }.into(),
            Self::Bytes(bytes) => bytes.iter().flat_map(|&byte| hexadecimal_digits(byte)).collect(),
            Self::Int8(value) => value.to_string().into(),
            Self::Int16(value) => value.to_string().into(),
            Self::Int32(value) => value.to_string().into(),
            Self::Int64(value) => value.to_string().into(),
            Self::Float32(bits) => float_text(f32::from_bits(*bits)).into(),
            Self::Float64(bits) => float_text(f64::from_bits(*bits)).into(),
            Self::String(text) => text.into(),
        })
    }

    /// Converts as MQIMPO_CONVERT_TYPE does. Only conversions that lose nothing are supported.
    pub fn converted(&self, kind: i32) -> Result<Self, Failure> {
        let converted = match (self, kind) {
            _ if kind == self.kind() => Some(self.clone()),
            (_, MQTYPE_STRING) => self.text().map(|text| Self::String(text.into())),
            (Self::String(text), MQTYPE_BOOLEAN) => Some(Self::Boolean(parse_boolean(text)?)),
            (Self::String(text), MQTYPE_INT8) => Some(Self::Int8(parse_number(text)?)),
            (Self::String(text), MQTYPE_INT16) => Some(Self::Int16(parse_number(text)?)),
            (Self::String(text), MQTYPE_INT32) => Some(Self::Int32(parse_number(text)?)),
            (Self::String(text), MQTYPE_INT64) => Some(Self::Int64(parse_number(text)?)),
            (Self::String(text), MQTYPE_FLOAT32) => Some(Self::Float32(parse_number::<f32>(text)?.to_bits())),
            (Self::String(text), MQTYPE_FLOAT64) => Some(Self::Float64(parse_number::<f64>(text)?.to_bits())),
            (&Self::Boolean(value), MQTYPE_INT8) => Some(Self::Int8(value.into())),
            (&Self::Boolean(value), MQTYPE_INT16) => Some(Self::Int16(value.into())),
            (&Self::Boolean(value), MQTYPE_INT32) => Some(Self::Int32(value.into())),
            (&Self::Boolean(value), MQTYPE_INT64) => Some(Self::Int64(value.into())),
            (&Self::Int8(value), MQTYPE_INT16) => Some(Self::Int16(value.into())),
            (&Self::Int8(value), MQTYPE_INT32) => Some(Self::Int32(value.into())),
            (&Self::Int8(value), MQTYPE_INT64) => Some(Self::Int64(value.into())),
            (&Self::Int16(value), MQTYPE_INT32) => Some(Self::Int32(value.into())),
            (&Self::Int16(value), MQTYPE_INT64) => Some(Self::Int64(value.into())),
            (&Self::Int32(value), MQTYPE_INT64) => Some(Self::Int64(value.into())),
            (&Self::Float32(bits), MQTYPE_FLOAT64) => Some(Self::Float64(f64::from(f32::from_bits(bits)).to_bits())),
            _ => None,
        };
        converted.ok_or_else(|| {
            Reason::PROP_CONV_NOT_SUPPORTED.because(format!("type {} does not convert to type {kind}", self.kind()))
        })
    }
}

fn hexadecimal_digits(byte: u8) -> [char; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)].into())
}

/// The shortest text that reads back as the same number, in a spelling that both C and Java accept.
fn float_text(value: impl Debug) -> String {
    format!("{value:?}").replace("inf", "Infinity").replace('e', "E")
}

fn parse_boolean(text: &str) -> Result<bool, Failure> {
    match text.trim_ascii().to_ascii_uppercase().as_str() {
        "TRUE" | "1" => Ok(true),
        "FALSE" | "0" => Ok(false),
        _ => Err(Reason::PROP_NUMBER_FORMAT_ERROR.because("the string is not TRUE, FALSE, 1 or 0")),
    }
}

fn parse_number<T: FromStr>(text: &str) -> Result<T, Failure> {
    let number = text.trim_ascii().parse();
    number.map_err(|_| Reason::PROP_NUMBER_FORMAT_ERROR.because("the string is not a number of that type"))
}
