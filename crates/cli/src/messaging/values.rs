//! Parses the values of the options of `put`, `get`, `browse`, `pub` and `sub`.

use std::time::Duration;

use jiff::SignedDuration;

use crate::dlq;
use openmqi_abi::*;
use openmqi_admin::check_object_name;
use openmqi_model::property::{check_name, check_writable_name};
use openmqi_model::{CodePage, Id, Name, Padded, Property, PropertyValue};

const TYPES: [(&str, i32); 8] = [
    ("string", MQTYPE_STRING),
    ("boolean", MQTYPE_BOOLEAN),
    ("int8", MQTYPE_INT8),
    ("int16", MQTYPE_INT16),
    ("int32", MQTYPE_INT32),
    ("int64", MQTYPE_INT64),
    ("float32", MQTYPE_FLOAT32),
    ("float64", MQTYPE_FLOAT64),
];

fn cause(failure: Failure) -> String {
    failure.cause.into_owned()
}

pub fn name(text: &str) -> Result<Name, String> {
    check_object_name(text).map(|()| Name::new(text)).map_err(cause)
}

/// Zeros are refused, since to the MQI they mean "any".
pub fn id(text: &str) -> Result<Id, String> {
    let digits = text.strip_prefix("text:").map_or_else(|| text.to_owned(), hex::encode);
    let id = dlq::parse_id(&digits).ok().and_then(Id::given);
    id.ok_or_else(|| "give 1 to 24 bytes that are not all zero, in hexadecimal or as text:WORDS".into())
}

pub fn code_page(text: &str) -> Result<CodePage, String> {
    let page = text.parse().ok().and_then(|ccsid| CodePage::find(ccsid, MQENC_NATIVE));
    page.ok_or_else(|| "it is not a known CCSID, such as 1208 (UTF-8), 819 (Latin-1), or 37 or 1047 (EBCDIC)".into())
}

pub fn format(text: &str) -> Result<Padded<8>, String> {
    match text {
        _ if text.eq_ignore_ascii_case("none") => Ok(Padded::BLANK),
        _ if text.is_ascii() && text.len() <= MQFMT_STRING.len() => Ok(Padded::new(text)),
        _ => Err("a format is up to 8 ASCII characters, such as MQSTR, or none".into()),
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        _ if text == "forever" => Some(Duration::MAX),
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => text.parse::<SignedDuration>().ok().and_then(|signed| signed.try_into().ok()),
    };
    duration.ok_or_else(|| "give seconds, or a time such as 500ms, 10m or 2h".into())
}

/// Returns the expiry in tenths of a second, rounded up.
pub fn expiry(text: &str) -> Result<i32, String> {
    let tenths = i32::try_from(duration(text)?.as_millis().div_ceil(100)).ok().filter(|&tenths| tenths > 0);
    tenths.ok_or_else(|| "an expiry is from a tenth of a second to six years".into())
}

pub fn property(text: &str) -> Result<Property, String> {
    let (name, value) = text.split_once('=').ok_or("give NAME=VALUE, or NAME:TYPE=VALUE")?;
    let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
    let unknown = || format!("the types are {}", TYPES.map(|(word, _)| word).join(", "));
    let (_, kind) = TYPES.into_iter().find(|(word, _)| *word == kind).ok_or_else(unknown)?;
    check_writable_name(name).and_then(|()| check_name(name)).map_err(cause)?;
    Ok(Property::new(name, PropertyValue::String(value.into()).converted(kind).map_err(cause)?))
}
