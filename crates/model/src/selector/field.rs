//! What a name in a selector refers to: a property, a field of the descriptor, or JMS's view of either.

use std::borrow::Cow;

use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::value::SelectorValue::{self, *};
use crate::property::{self, FIELDS, FieldView, canonical_name, check_name};
use crate::{Descriptor, Property};
use openmqi_abi::*;

/// The message that a selector is evaluated on.
#[derive(Clone, Copy)]
pub struct SelectorInput<'a> {
    pub descriptor: &'a Descriptor,
    pub properties: &'a [Property],
}

#[derive(Clone, Copy, Debug)]
enum DescriptorReader {
    Stored(&'static property::DescriptorField),
    Derived(for<'a> fn(&'a Descriptor) -> SelectorValue<'a>),
}

impl DescriptorReader {
    fn read(self, descriptor: &Descriptor) -> SelectorValue<'_> {
        match self {
            Self::Derived(read) => read(descriptor),
            Self::Stored(field) => match (field.view)(descriptor) {
                FieldView::Integer(number) => Integer(number.into()),
                FieldView::Text(text) => Text(text),
                FieldView::Bytes(bytes) => Id(bytes),
            },
        }
    }
}

/// The property if the message has it, or else what the descriptor gives.
#[derive(Debug)]
pub struct Identifier {
    property: Option<String>,
    descriptor: Option<DescriptorReader>,
}

impl Identifier {
    /// Fails, with the cause, for a name that no message can have.
    pub fn named(name: &str) -> Result<Self, Cow<'static, str>> {
        if let Some(rest) = name.strip_prefix("Root.") {
            let field = rest.strip_prefix("MQMD.").and_then(descriptor_field);
            let field = field.ok_or_else(|| format!("{name} is not a field of the message descriptor"))?;
            return Ok(Self { property: None, descriptor: Some(field) });
        }
        let descriptor = jms_field(name);
        if descriptor.is_none() {
            check_name(name).map_err(|failure| failure.cause)?;
        }
        // JMS keeps these two in properties when the application gives them as text.
        let is_property = descriptor.is_none() || matches!(name, "JMSCorrelationID" | "JMSXGroupID");
        Ok(Self { property: is_property.then(|| canonical_name(name).into_owned()), descriptor })
    }

    pub fn is_property(&self) -> bool {
        self.property.is_some()
    }

    pub fn read<'a>(&self, input: SelectorInput<'a>) -> SelectorValue<'a> {
        match self.property.as_ref().and_then(|name| input.properties.iter().find(|each| each.name == *name)) {
            Some(property) => SelectorValue::from(&property.value),
            None => self.descriptor.map_or(Null, |reader| reader.read(input.descriptor)),
        }
    }
}

fn descriptor_field(name: &str) -> Option<DescriptorReader> {
    FIELDS.iter().find(|field| field.name == name).map(DescriptorReader::Stored)
}

fn jms_field(name: &str) -> Option<DescriptorReader> {
    Some(DescriptorReader::Derived(match name {
        "JMSMessageID" => |md| id_or_null(&md.message_id),
        "JMSCorrelationID" => |md| id_or_null(&md.correlation_id),
        "JMSXGroupID" => |md| id_or_null(&md.group.id),
        "JMSDeliveryMode" => |md| Text(if md.is_persistent() { b"PERSISTENT" } else { b"NON_PERSISTENT" }),
        "JMSTimestamp" => |md| put_at(md).map_or(Null, Integer),
        "JMSRedelivered" => |md| Boolean(md.backout_count > 0),
        "JMSXDeliveryCount" => |md| Integer(i64::from(md.backout_count) + 1),
        "JMS_IBM_Last_Msg_In_Group" => |md| Boolean(md.group.flags & MQMF_LAST_MSG_IN_GROUP != 0),
        "JMSPriority" => return descriptor_field("Priority"),
        "JMSXUserID" => return descriptor_field("UserIdentifier"),
        "JMSXAppID" => return descriptor_field("PutApplName"),
        "JMSXGroupSeq" => return descriptor_field("MsgSeqNumber"),
        _ => return descriptor_field(name.strip_prefix("JMS_IBM_MQMD_").or_else(|| name.strip_prefix("JMS_IBM_"))?),
    }))
}

fn id_or_null(id: &crate::Id) -> SelectorValue<'_> {
    id.given().map_or(Null, |_| Id(&id.0))
}

/// Milliseconds since 1970. PutTime ends in hundredths of a second.
fn put_at(descriptor: &Descriptor) -> Option<i64> {
    let origin = &descriptor.context.origin;
    let (time, hundredths) = origin.time.0.split_at(6);
    let second = DateTime::strptime("%Y%m%d%H%M%S", [&origin.date.0, time].concat()).ok()?;
    let hundredths: i64 = str::from_utf8(hundredths).ok()?.parse().ok()?;
    Some(Offset::UTC.to_timestamp(second).ok()?.as_millisecond() + hundredths * 10)
}
