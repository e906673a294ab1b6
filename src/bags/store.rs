//! The mqAdd and mqSet calls.

use super::buffer_length;
use crate::{CallLog, Pointer, VerbResult, verb};
use openmqi_abi::*;
use openmqi_client::bags::{self, BagText, BagValue, FilterOperator};

/// Exports the pair of calls for one type of item. They differ only in that mqSet takes an index.
macro_rules! add_and_set {
    ($add:ident, $set:ident = $value:ident($($parameter:ident: $type:ty),*)) => {
        const _: () = {
            fn add(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, $($parameter: $type),*) -> VerbResult {
                let mut bags = bags::lock();
                let bag = bags.alterable(bag)?;
                bag.add(selector, $value(bag.ccsid(), $($parameter),*)?).map(|()| None)
            }
            fn set(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, index: MQLONG, $($parameter: $type),*) -> VerbResult {
                let mut bags = bags::lock();
                let value = $value(bags.get(bag)?.ccsid(), $($parameter),*)?;
                bags.set(bag, selector, index, value).map(|()| None)
            }
            verb!($add = add(bag: MQHBAG, selector: MQLONG, $($parameter: $type),*));
            verb!($set = set(bag: MQHBAG, selector: MQLONG, index: MQLONG, $($parameter: $type),*));
        };
    };
}

add_and_set!(mqAddInteger, mqSetInteger = integer(value: MQLONG));
add_and_set!(mqAddInteger64, mqSetInteger64 = integer64(value: MQINT64));
add_and_set!(mqAddIntegerFilter, mqSetIntegerFilter = integer_filter(value: MQLONG, operator: MQLONG));
add_and_set!(mqAddString, mqSetString = text(length: MQLONG, buffer: Pointer<u8>));
add_and_set!(mqAddStringFilter, mqSetStringFilter = text_filter(length: MQLONG, buffer: Pointer<u8>, operator: MQLONG));
add_and_set!(mqAddByteString, mqSetByteString = bytes(length: MQLONG, buffer: Pointer<u8>));
add_and_set!(
    mqAddByteStringFilter, mqSetByteStringFilter = bytes_filter(length: MQLONG, buffer: Pointer<u8>, operator: MQLONG)
);
verb!(mqAddBag = add_bag(bag: MQHBAG, selector: MQLONG, group: MQHBAG));
verb!(mqAddInquiry = add_inquiry(bag: MQHBAG, selector: MQLONG));

fn add_bag(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, group: MQHBAG) -> VerbResult {
    bags::lock().nest(bag, selector, group).map(|()| None)
}

fn add_inquiry(_: &mut CallLog, bag: MQHBAG, selector: MQLONG) -> VerbResult {
    bags::lock().alterable(bag)?.add_inquiry(selector).map(|()| None)
}

fn integer(_ccsid: i32, value: MQLONG) -> Result<BagValue, Failure> {
    Ok(BagValue::Integer(value))
}

fn integer64(_ccsid: i32, value: MQINT64) -> Result<BagValue, Failure> {
    Ok(BagValue::Integer64(value))
}

fn integer_filter(_ccsid: i32, value: MQLONG, operator: MQLONG) -> Result<BagValue, Failure> {
    Ok(BagValue::IntegerFilter(FilterOperator(operator), value))
}

fn text(ccsid: i32, length: MQLONG, buffer: Pointer<u8>) -> Result<BagValue, Failure> {
    read_text(ccsid, length, buffer).map(BagValue::Text)
}

fn text_filter(ccsid: i32, length: MQLONG, buffer: Pointer<u8>, operator: MQLONG) -> Result<BagValue, Failure> {
    Ok(BagValue::TextFilter(FilterOperator(operator), read_text(ccsid, length, buffer)?))
}

fn bytes(_ccsid: i32, length: MQLONG, buffer: Pointer<u8>) -> Result<BagValue, Failure> {
    read_bytes(length, buffer).map(BagValue::Bytes)
}

fn bytes_filter(_ccsid: i32, length: MQLONG, buffer: Pointer<u8>, operator: MQLONG) -> Result<BagValue, Failure> {
    Ok(BagValue::BytesFilter(FilterOperator(operator), read_bytes(length, buffer)?))
}

fn read_bytes(length: MQLONG, buffer: Pointer<u8>) -> Result<Vec<u8>, Failure> {
    Ok(buffer.bytes(buffer_length(length, buffer)?).to_vec())
}

fn read_text(ccsid: i32, length: MQLONG, buffer: Pointer<u8>) -> Result<BagText, Failure> {
    if ccsid == MQCCSI_EMBEDDED {
        return Err(Reason::CODED_CHAR_SET_ID_ERROR.because("a string cannot be in MQCCSI_EMBEDDED"));
    }
    let bytes = match length {
        MQBL_NULL_TERMINATED => buffer.required(Reason::BUFFER_ERROR, "Buffer")?.string(openmqi_model::MAX_LENGTH),
        _ => read_bytes(length, buffer)?,
    };
    Ok(BagText { ccsid, bytes })
}
