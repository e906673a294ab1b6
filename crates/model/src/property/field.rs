//! The descriptor's fields by name, for properties and selectors: under `Root.MQMD.`, and under JMS's names.

use super::PropertyValue;
use crate::{Descriptor, Id, Padded};
use openmqi_abi::*;

pub const FIELD_PREFIX: &str = "Root.MQMD.";

/// A field's value, borrowed from the descriptor.
pub enum FieldView<'a> {
    Integer(i32),
    /// Without its padding.
    Text(&'a [u8]),
    Bytes(&'a [u8]),
}

#[derive(Debug)]
pub struct DescriptorField {
    pub name: &'static str,
    pub view: fn(&Descriptor) -> FieldView<'_>,
    pub get: fn(&Descriptor) -> PropertyValue,
    pub set: fn(&mut Descriptor, &PropertyValue) -> Result<(), Failure>,
    pub copy: fn(from: &Descriptor, to: &mut Descriptor),
}

macro_rules! field {
    ($name:ident = $($path:tt)+) => {
        DescriptorField {
            name: stringify!($name),
            view: |md| md.$($path)+.view(),
            get: |md| md.$($path)+.value(),
            set: |md, value| md.$($path)+.assign(value),
            copy: |from, to| to.$($path)+ = from.$($path)+,
        }
    };
}

/// Every field but StrucId and Version.
pub static FIELDS: [DescriptorField; 27] = [
    field!(Report = report),
    field!(MsgType = message_type),
    field!(Expiry = expiry),
    field!(Feedback = feedback),
    field!(Encoding = data.encoding),
    field!(CodedCharSetId = data.ccsid),
    field!(Format = data.format),
    field!(Priority = priority),
    field!(Persistence = persistence),
    field!(MsgId = message_id.0),
    field!(CorrelId = correlation_id.0),
    field!(BackoutCount = backout_count),
    field!(ReplyToQ = reply_to_queue),
    field!(ReplyToQMgr = reply_to_queue_manager),
    field!(UserIdentifier = context.identity.user),
    field!(AccountingToken = context.identity.accounting_token),
    field!(ApplIdentityData = context.identity.data),
    field!(PutApplType = context.origin.application_type),
    field!(PutApplName = context.origin.application),
    field!(PutDate = context.origin.date),
    field!(PutTime = context.origin.time),
    field!(ApplOriginData = context.origin.data),
    field!(GroupId = group.id.0),
    field!(MsgSeqNumber = group.sequence_number),
    field!(Offset = group.offset),
    field!(MsgFlags = group.flags),
    field!(OriginalLength = group.original_length),
];

/// A type that fields have.
trait FieldType {
    fn view(&self) -> FieldView<'_>;
    fn value(&self) -> PropertyValue;
    fn assign(&mut self, value: &PropertyValue) -> Result<(), Failure>;
}

impl FieldType for i32 {
    fn view(&self) -> FieldView<'_> {
        FieldView::Integer(*self)
    }

    fn value(&self) -> PropertyValue {
        PropertyValue::Int32(*self)
    }

    fn assign(&mut self, value: &PropertyValue) -> Result<(), Failure> {
        let PropertyValue::Int32(number) = value else { return Err(wrong_type("MQTYPE_INT32")) };
        *self = *number;
        Ok(())
    }
}

impl<const N: usize> FieldType for Padded<N> {
    fn view(&self) -> FieldView<'_> {
        FieldView::Text(self.trimmed())
    }

    fn value(&self) -> PropertyValue {
        PropertyValue::String(String::from_utf8_lossy(&self.0).into())
    }

    fn assign(&mut self, value: &PropertyValue) -> Result<(), Failure> {
        let PropertyValue::String(text) = value else { return Err(wrong_type("MQTYPE_STRING")) };
        *self = Self::new(fitting::<N>(text.trim_end_matches([' ', '\0']).as_bytes())?);
        Ok(())
    }
}

impl<const N: usize> FieldType for [u8; N] {
    fn view(&self) -> FieldView<'_> {
        FieldView::Bytes(self)
    }

    fn value(&self) -> PropertyValue {
        PropertyValue::Bytes(self.to_vec())
    }

    fn assign(&mut self, value: &PropertyValue) -> Result<(), Failure> {
        let PropertyValue::Bytes(bytes) = value else { return Err(wrong_type("MQTYPE_BYTE_STRING")) };
        let (start, rest) = self.split_at_mut(fitting::<N>(bytes)?.len());
        start.copy_from_slice(bytes);
        rest.fill(0);
        Ok(())
    }
}

fn fitting<const N: usize>(bytes: &[u8]) -> Result<&[u8], Failure> {
    if bytes.len() > N {
        return Err(Reason::BUFFER_LENGTH_ERROR.because(format!("that field of the MQMD holds {N} bytes")));
    }
    Ok(bytes)
}

fn wrong_type(wanted: &str) -> Failure {
    Reason::PROPERTY_TYPE_ERROR.because(format!("that field of the MQMD is an {wanted}"))
}

/// What a JMS name gives when the `jms` folder has nothing for it.
pub fn jms_value(name: &str, md: &Descriptor) -> Option<PropertyValue> {
    let identifier = |id: Id| Some(PropertyValue::String(format!("ID:{}", id.given()?.to_string().to_lowercase())));
    match name {
        "JMSMessageID" => identifier(md.message_id),
        "JMSCorrelationID" => identifier(md.correlation_id),
        "JMSXGroupID" => identifier(md.group.id),
        "JMSXGroupSeq" => Some(md.group.sequence_number.value()),
        "JMSDeliveryMode" => Some(PropertyValue::Int32(if md.is_persistent() { 2 } else { 1 })),
        "JMSPriority" => Some(md.priority.value()),
        "JMSRedelivered" => Some(PropertyValue::Boolean(md.backout_count > 0)),
        "JMSXDeliveryCount" => Some(md.backout_count.saturating_add(1).value()),
        "JMSXAppID" => Some(md.context.origin.application.value()),
        "JMSXUserID" => Some(md.context.identity.user.value()),
        "JMSReplyTo" if !md.reply_to_queue.is_blank() => {
            Some(PropertyValue::String(format!("queue://{}/{}", md.reply_to_queue_manager, md.reply_to_queue)))
        }
        _ => None,
    }
}
