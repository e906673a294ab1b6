//! mqPad and mqTrim: between C strings and fields padded with blanks. Input and output may be the same storage.

use super::{buffer_length, fill};
use crate::{Call, Outcome, Pointer, verb};
use openmqi_abi::*;
use openmqi_client::pages;

verb!(mqPad = pad(string: Pointer<u8>, length: MQLONG, buffer: Pointer<u8>));
verb!(mqTrim = trim(length: MQLONG, buffer: Pointer<u8>, string: Pointer<u8>));

fn pad(_: &mut Call, string: Pointer<u8>, length: MQLONG, buffer: Pointer<u8>) -> Outcome {
    let (length, blank) = (buffer_length(length, buffer)?, pages::of_last_connection().blank());
    Ok(fill(buffer, length, &string.required(Reason::STRING_ERROR, "String")?.string(length + 1), blank))
}

fn trim(_: &mut Call, length: MQLONG, buffer: Pointer<u8>, string: Pointer<u8>) -> Outcome {
    let mut text = buffer.string(buffer_length(length, buffer)?);
    let blanks = [b' ', pages::of_last_connection().blank()[0]];
    text.truncate(text.iter().rposition(|byte| !blanks.contains(byte)).map_or(0, |last| last + 1));
    text.push(0);
    string.required(Reason::STRING_ERROR, "String")?.write_all(&text);
    Ok(None)
}
