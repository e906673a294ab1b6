//! One property as an element: its type and its MQPD as attributes, and its value as text.

use std::fmt::Write;

use super::xml::{self, FolderError, Tag};
use crate::property::folder_of;
use crate::{Property, PropertyValue};
use openmqi_abi::*;

/// Properties whose type is known without a `dt` attribute, which JMS programs leave out.
const IMPLIED_TYPES: &[(&str, &str)] = &[
    ("jms.Dlv", "i4"),
    ("jms.Exp", "i8"),
    ("jms.Pri", "i4"),
    ("jms.Seq", "i4"),
    ("jms.Tms", "i8"),
    ("mqps.Pbl", "i4"),
    ("mqps.Pub", "i4"),
    ("mqps.Ret", "boolean"),
    ("mqps.Seq", "i4"),
];

const COPY_WORDS: &[(&str, i32)] = &[
    ("all", MQCOPY_ALL),
    ("forward", MQCOPY_FORWARD),
    ("publish", MQCOPY_PUBLISH),
    ("reply", MQCOPY_REPLY),
    ("report", MQCOPY_REPORT),
    ("default", MQCOPY_DEFAULT),
    ("none", MQCOPY_NONE),
];

/// Attributes and their values, which have a meaning only in the `mq` folder.
const SUPPORT_WORDS: &[(&str, &str, i32)] =
    &[("sr", "required", MQPD_SUPPORT_REQUIRED), ("sx", "local", MQPD_SUPPORT_REQUIRED_IF_LOCAL)];

fn implied_type(name: &str) -> Option<&'static str> {
    IMPLIED_TYPES.iter().find(|(known, _)| *known == name).map(|(_, kind)| *kind)
}

pub(super) fn read(name: &str, tag: &Tag, text: String) -> Result<Property, FolderError> {
    let value = match tag.attribute("dt") {
        _ if matches!(tag.attribute("xsi:nil"), Some("true" | "1")) => PropertyValue::Null,
        Some(kind) => parse(kind, &text).ok_or("has a value that is not of its type")?,
        None => implied_type(name).and_then(|kind| parse(kind, &text)).unwrap_or(PropertyValue::String(text)),
    };
    let support = SUPPORT_WORDS
        .iter()
        .find(|(attribute, word, _)| folder_of(name) == "mq" && tag.attribute(attribute) == Some(word))
        .map_or(MQPD_SUPPORT_OPTIONAL, |(.., support)| *support);
    let context = if tag.attribute("context") == Some("user") { MQPD_USER_CONTEXT } else { MQPD_NO_CONTEXT };
    let copy_options = tag.attribute("copy").map_or(Ok(MQCOPY_DEFAULT), parse_copy_options)?;
    Ok(Property { name: name.into(), value, support, context, copy_options })
}

fn parse_copy_options(words: &str) -> Result<i32, FolderError> {
    words.split(',').try_fold(MQCOPY_NONE, |options, word| {
        let known = COPY_WORDS.iter().find(|(known, _)| *known == word.trim_ascii());
        known.map(|(_, option)| options | option).ok_or("has an unknown copy option")
    })
}

/// A type that the MQI lacks is read as a string.
fn parse(kind: &str, text: &str) -> Option<PropertyValue> {
    let word = text.trim_ascii();
    Some(match kind {
        "boolean" if word == "1" || word.eq_ignore_ascii_case("true") => PropertyValue::Boolean(true),
        "boolean" if word == "0" || word.eq_ignore_ascii_case("false") => PropertyValue::Boolean(false),
        "boolean" => return None,
        "bin.hex" => PropertyValue::Bytes(word.as_bytes().chunks(2).map(hexadecimal_byte).collect::<Option<_>>()?),
        "i1" => PropertyValue::Int8(word.parse().ok()?),
        "i2" => PropertyValue::Int16(word.parse().ok()?),
        "i4" => PropertyValue::Int32(word.parse().ok()?),
        "i8" | "int" => PropertyValue::Int64(word.parse().ok()?),
        "r4" => PropertyValue::Float32(word.parse::<f32>().ok()?.to_bits()),
        "r8" => PropertyValue::Float64(word.parse::<f64>().ok()?.to_bits()),
        _ => PropertyValue::String(text.into()),
    })
}

fn hexadecimal_byte(digits: &[u8]) -> Option<u8> {
    let &[high, low] = digits else { return None };
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

pub(super) fn write(xml: &mut String, element: &str, property: &Property) {
    let _ = write!(xml, "<{element}");
    xml.push_str(match property.value {
        PropertyValue::Null => " xsi:nil='true'",
        PropertyValue::Boolean(_) => " dt='boolean'",
        PropertyValue::Bytes(_) => " dt='bin.hex'",
        PropertyValue::Int8(_) => " dt='i1'",
        PropertyValue::Int16(_) => " dt='i2'",
        PropertyValue::Int32(_) => " dt='i4'",
        PropertyValue::Int64(_) => " dt='i8'",
        PropertyValue::Float32(_) => " dt='r4'",
        PropertyValue::Float64(_) => " dt='r8'",
        PropertyValue::String(_) if implied_type(&property.name).is_some() => " dt='string'",
        PropertyValue::String(_) => "",
    });
    write_descriptor(xml, property);
    xml.push('>');
    match &property.value {
        PropertyValue::Boolean(value) => xml.push(if *value { '1' } else { '0' }),
        value => xml::push_escaped(xml, &value.text().unwrap_or_default()),
    }
    let _ = write!(xml, "</{element}>");
}

fn write_descriptor(xml: &mut String, property: &Property) {
    let support = SUPPORT_WORDS.iter().find(|(.., support)| *support == property.support);
    if let Some((attribute, word, _)) = support.filter(|_| folder_of(&property.name) == "mq") {
        let _ = write!(xml, " {attribute}='{word}'");
    }
    if property.context == MQPD_USER_CONTEXT {
        xml.push_str(" context='user'");
    }
    match property.copy_options {
        MQCOPY_DEFAULT => {}
        MQCOPY_NONE => xml.push_str(" copy='none'"),
        options => {
            let chosen = COPY_WORDS.iter().filter(|(_, option)| option.count_ones() == 1 && options & option != 0);
            let _ = write!(xml, " copy='{}'", chosen.map(|(word, _)| *word).collect::<Vec<_>>().join(","));
        }
    }
}
