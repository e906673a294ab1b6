//! A property's value as the bytes of a caller's buffer.

use std::borrow::Cow;

use crate::pointers::{Pointer, count};
use openmqi_abi::*;
use openmqi_model::header::ByteOrder;
use openmqi_model::{CodePage, PropertyValue};

pub(super) const TYPES: &[MQLONG] = &[
    MQTYPE_NULL,
    MQTYPE_BOOLEAN,
    MQTYPE_BYTE_STRING,
    MQTYPE_INT8,
    MQTYPE_INT16,
    MQTYPE_INT32,
    MQTYPE_INT64,
    MQTYPE_FLOAT32,
    MQTYPE_FLOAT64,
    MQTYPE_STRING,
];

/// How a caller's values are written.
#[derive(Clone, Copy)]
pub(super) struct ValueFormat {
    pub ccsid: MQLONG,
    pub encoding: MQLONG,
    /// What MQCCSI_APPL stands for.
    pub own: CodePage,
}

pub(super) fn page(ccsid: MQLONG, encoding: MQLONG, own: CodePage, reason: Reason) -> Result<CodePage, Failure> {
    match ccsid {
        MQCCSI_APPL | MQCCSI_Q_MGR => Ok(own),
        _ => CodePage::find(ccsid, encoding).ok_or_else(|| reason.because(format!("CCSID {ccsid} is not supported"))),
    }
}

pub(super) fn unknown_type(kind: MQLONG) -> Failure {
    Reason::PROPERTY_TYPE_ERROR.because(format!("there is no Type {kind}"))
}

impl ValueFormat {
    pub fn native(own: CodePage) -> Self {
        Self { ccsid: MQCCSI_APPL, encoding: MQENC_NATIVE, own }
    }

    /// The byte order of a number of this type, unless the encoding gives none that is supported.
    fn order(self, kind: MQLONG) -> Option<ByteOrder> {
        match (kind, self.encoding & MQENC_FLOAT_MASK) {
            (MQTYPE_FLOAT32 | MQTYPE_FLOAT64, MQENC_FLOAT_IEEE_NORMAL) => Some(ByteOrder::Big),
            (MQTYPE_FLOAT32 | MQTYPE_FLOAT64, MQENC_FLOAT_IEEE_REVERSED) => Some(ByteOrder::Little),
            (MQTYPE_FLOAT32 | MQTYPE_FLOAT64, _) => None,
            _ => ByteOrder::of(self.encoding),
        }
    }

    pub fn read(self, kind: MQLONG, length: MQLONG, value: Pointer<u8>) -> Result<PropertyValue, Failure> {
        if !TYPES.contains(&kind) {
            return Err(unknown_type(kind));
        }
        if kind == MQTYPE_STRING {
            return self.read_string(length, value).map(PropertyValue::String);
        }
        let bytes = value.bytes(checked_length(length, value)?);
        Ok(match kind {
            MQTYPE_NULL => sized::<0>(bytes).map(|_| PropertyValue::Null)?,
            MQTYPE_BOOLEAN => PropertyValue::Boolean(sized(bytes)? != [0; 4]),
            MQTYPE_INT8 => PropertyValue::Int8(i8::from_be_bytes(sized(bytes)?)),
            MQTYPE_INT16 => PropertyValue::Int16(i16::from_be_bytes(self.big_endian(kind, bytes)?)),
            MQTYPE_INT32 => PropertyValue::Int32(i32::from_be_bytes(self.big_endian(kind, bytes)?)),
            MQTYPE_INT64 => PropertyValue::Int64(i64::from_be_bytes(self.big_endian(kind, bytes)?)),
            MQTYPE_FLOAT32 => PropertyValue::Float32(u32::from_be_bytes(self.big_endian(kind, bytes)?)),
            MQTYPE_FLOAT64 => PropertyValue::Float64(u64::from_be_bytes(self.big_endian(kind, bytes)?)),
            _ => PropertyValue::Bytes(bytes.to_vec()),
        })
    }

    fn read_string(self, length: MQLONG, value: Pointer<u8>) -> Result<String, Failure> {
        let page = page(self.ccsid, self.encoding, self.own, Reason::SOURCE_CCSID_ERROR)?;
        let length = if length == MQVL_NULL_TERMINATED {
            let value = value.required(Reason::BUFFER_ERROR, "Value")?;
            let limit = openmqi_model::MAX_LENGTH + 1;
            let length = match page.unit() {
                1 => value.elements().take(limit).take_while(|&byte| byte != 0).count(),
                _ => 2 * value.cast::<u16>().elements().take(limit).take_while(|&unit| unit != 0).count(),
            };
            length as MQLONG
        } else {
            length
        };
        let text = page.decode(value.bytes(checked_length(length, value)?)).map(Cow::into_owned);
        text.map_err(|_| {
            Reason::PROP_VALUE_NOT_CONVERTED.because(format!("Value is not text in CCSID {}", page.ccsid()))
        })
    }

    fn big_endian<const N: usize>(self, kind: MQLONG, bytes: &[u8]) -> Result<[u8; N], Failure> {
        let mut bytes = sized(bytes)?;
        match self.order(kind) {
            Some(ByteOrder::Big) => {}
            Some(ByteOrder::Little) => bytes.reverse(),
            None => {
                let is_float = matches!(kind, MQTYPE_FLOAT32 | MQTYPE_FLOAT64);
                let reason = if is_float { Reason::SOURCE_FLOAT_ENC_ERROR } else { Reason::SOURCE_INTEGER_ENC_ERROR };
                return Err(reason.because(format!("ValueEncoding {} is not supported", self.encoding)));
            }
        }
        Ok(bytes)
    }

    /// The value's bytes and their CCSID, unless it cannot be written this way.
    pub fn write(self, value: &PropertyValue) -> Option<(Cow<'_, [u8]>, MQLONG)> {
        let ordered = |big_endian: &[u8]| match self.order(value.kind())? {
            ByteOrder::Big => Some(Cow::Owned(big_endian.to_vec())),
            ByteOrder::Little => Some(big_endian.iter().rev().copied().collect()),
        };
        let bytes = match value {
            PropertyValue::Null => Cow::default(),
            PropertyValue::Boolean(truth) => ordered(&MQBOOL::from(*truth).to_be_bytes())?,
            PropertyValue::Bytes(bytes) => bytes.into(),
            PropertyValue::Int8(number) => number.to_be_bytes().to_vec().into(),
            PropertyValue::Int16(number) => ordered(&number.to_be_bytes())?,
            PropertyValue::Int32(number) => ordered(&number.to_be_bytes())?,
            PropertyValue::Int64(number) => ordered(&number.to_be_bytes())?,
            PropertyValue::Float32(bits) => ordered(&bits.to_be_bytes())?,
            PropertyValue::Float64(bits) => ordered(&bits.to_be_bytes())?,
            PropertyValue::String(text) => {
                let page = page(self.ccsid, self.encoding, self.own, Reason::TARGET_CCSID_ERROR).ok()?;
                return Some((page.encode(text).ok()?, page.ccsid()));
            }
        };
        Some((bytes, self.own.ccsid()))
    }
}

fn checked_length(length: MQLONG, value: Pointer<u8>) -> Result<usize, Failure> {
    let length = count(length, Reason::BUFFER_LENGTH_ERROR, "ValueLength")?;
    value.required_for(length, Reason::BUFFER_ERROR, "Value")?;
    if length > openmqi_model::MAX_LENGTH {
        return Err(
            Reason::PROPERTY_VALUE_TOO_BIG.because(format!("no value exceeds {} bytes", openmqi_model::MAX_LENGTH))
        );
    }
    Ok(length)
}

fn sized<const N: usize>(bytes: &[u8]) -> Result<[u8; N], Failure> {
    bytes.try_into().map_err(|_| Reason::BUFFER_LENGTH_ERROR.because(format!("ValueLength must be {N} for this Type")))
}
