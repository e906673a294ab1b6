//! mqCountItems and the mqInquire calls.

use super::{buffer_length, fill};
use crate::{CallLog, Pointer, VerbResult, verb};
use openmqi_abi::*;
use openmqi_client::bags::{self, BagItem, BagText, BagValue, wrong_type};
use openmqi_client::code_pages;
use openmqi_model::CodePage;

/// Exports a call that finds an item, expects it to match the pattern, and writes its parts to the outputs.
macro_rules! inquiry {
    ($name:ident($($output:ident: $type:ty),* $(,)?), $pattern:pat => $write:expr) => {
        const _: () = {
            fn inquire(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, index: MQLONG, $($output: $type),*) -> VerbResult {
                match bags::lock().get(bag)?.item(selector, index)? {
                    BagItem { value: $pattern, .. } => $write,
                    other => Err(wrong_type(other.selector)),
                }
            }
            verb!($name = inquire(bag: MQHBAG, selector: MQLONG, index: MQLONG, $($output: $type),*));
        };
    };
}

inquiry!(mqInquireInteger(out: Pointer<MQLONG>), BagValue::Integer(value) => write_value(out, *value));
inquiry!(mqInquireInteger64(out: Pointer<MQINT64>), BagValue::Integer64(value) => write_value(out, *value));
inquiry!(mqInquireBag(out: Pointer<MQHBAG>), BagValue::Bag(handle) => write_value(out, *handle));
inquiry!(
    mqInquireIntegerFilter(out: Pointer<MQLONG>, out_operator: Pointer<MQLONG>),
    BagValue::IntegerFilter(operator, value) => write_operator(out_operator, operator.0).and(write_value(out, *value))
);
inquiry!(
    mqInquireString(room: MQLONG, buffer: Pointer<u8>, length: Pointer<MQLONG>, ccsid: Pointer<MQLONG>),
    BagValue::Text(text) => write_text(text, room, buffer, length, ccsid)
);
inquiry!(
    mqInquireStringFilter(
        room: MQLONG, buffer: Pointer<u8>, length: Pointer<MQLONG>, ccsid: Pointer<MQLONG>, out: Pointer<MQLONG>,
    ),
    BagValue::TextFilter(operator, text) => {
        write_operator(out, operator.0).and(write_text(text, room, buffer, length, ccsid))
    }
);
inquiry!(
    mqInquireByteString(room: MQLONG, buffer: Pointer<u8>, length: Pointer<MQLONG>),
    BagValue::Bytes(bytes) => write_string(bytes, &[0], room, buffer, length)
);
inquiry!(
    mqInquireByteStringFilter(room: MQLONG, buffer: Pointer<u8>, length: Pointer<MQLONG>, out: Pointer<MQLONG>),
    BagValue::BytesFilter(operator, bytes) => {
        write_operator(out, operator.0).and(write_string(bytes, &[0], room, buffer, length))
    }
);
verb!(mqCountItems = count_items(bag: MQHBAG, selector: MQLONG, count: Pointer<MQLONG>));
verb!(mqInquireItemInfo = item_info(
    bag: MQHBAG, selector: MQLONG, index: MQLONG, out_selector: Pointer<MQLONG>, item_type: Pointer<MQLONG>,
));

fn count_items(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, count: Pointer<MQLONG>) -> VerbResult {
    count.required(Reason::ITEM_COUNT_ERROR, "ItemCount")?.write(bags::lock().get(bag)?.count(selector)? as MQLONG);
    Ok(None)
}

fn item_info(
    _: &mut CallLog,
    bag: MQHBAG,
    selector: MQLONG,
    index: MQLONG,
    out_selector: Pointer<MQLONG>,
    item_type: Pointer<MQLONG>,
) -> VerbResult {
    let bags = bags::lock();
    let item = bags.get(bag)?.item(selector, index)?;
    out_selector.required(Reason::OUT_SELECTOR_ERROR, "OutSelector")?.write(item.selector);
    item_type.required(Reason::ITEM_TYPE_ERROR, "ItemType")?.write(item.value.item_type());
    Ok(None)
}

fn write_value<T: Copy>(out: Pointer<T>, value: T) -> VerbResult {
    out.required(Reason::ITEM_VALUE_ERROR, "ItemValue")?.write(value);
    Ok(None)
}

fn write_operator(out: Pointer<MQLONG>, operator: i32) -> Result<(), Failure> {
    out.required(Reason::FILTER_OPERATOR_ERROR, "Operator").map(|out| out.write(operator))
}

/// A program that does not want the length or the CCSID passes a null pointer.
fn write_text(
    text: &BagText,
    room: MQLONG,
    buffer: Pointer<u8>,
    length: Pointer<MQLONG>,
    ccsid: Pointer<MQLONG>,
) -> VerbResult {
    ccsid.write(text.ccsid);
    let blank = CodePage::find(text.ccsid, MQENC_NATIVE).unwrap_or_else(code_pages::of_last_connection).blank();
    write_string(&text.bytes, blank, room, buffer, length)
}

fn write_string(
    bytes: &[u8],
    padding: &[u8],
    room: MQLONG,
    buffer: Pointer<u8>,
    length: Pointer<MQLONG>,
) -> VerbResult {
    let room = buffer_length(room, buffer)?;
    length.write(bytes.len() as MQLONG);
    Ok(fill(buffer, room, bytes, padding))
}
