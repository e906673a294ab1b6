//! mqPad and mqTrim: between C strings and fields padded with blanks. Input and output may be the same storage.

use super::{buffer_length, fill};
use crate::{CallLog, Pointer, VerbResult, verb};
use openmqi_abi::*;
use openmqi_client::code_pages;

verb!(mqPad = pad(string: Pointer<u8>, length: MQLONG, buffer: Pointer<u8>));
verb!(mqTrim = trim(length: MQLONG, buffer: Pointer<u8>, string: Pointer<u8>));

fn pad(_: &mut CallLog, string: Pointer<u8>, length: MQLONG, buffer: Pointer<u8>) -> VerbResult {
    let (length, blank) = (buffer_length(length, buffer)?, code_pages::of_last_connection().blank());
    Ok(fill(buffer, length, &string.required(Reason::STRING_ERROR, "String")?.string(length + 1), blank))
}

fn trim(_: &mut CallLog, length: MQLONG, buffer: Pointer<u8>, string: Pointer<u8>) -> VerbResult {
    let mut text = buffer.string(buffer_length(length, buffer)?);
    let blanks = [b' ', code_pages::of_last_connection().blank()[0]];
    text.truncate(text.iter().rposition(|byte| !blanks.contains(byte)).map_or(0, |last| last + 1));
    text.push(0);
    string.required(Reason::STRING_ERROR, "String")?.write_all(&text);
    Ok(None)
}
