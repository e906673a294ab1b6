//! PCF: an MQCFH, and then parameters that each start with their Type and StrucLength.

use std::mem::offset_of;

use super::converter::{Converter, DataEncoding};
use crate::header::ByteOrder;
use openmqi_abi::*;

const LENGTH: usize = offset_of!(MQCFH, StrucLength);

/// What follows a parameter's leading integers.
enum ParameterTail {
    Integers {
        width: usize,
    },
    Bytes,
    /// The leading integers end with CodedCharSetId and the string's length.
    String,
    /// The leading integers end with CodedCharSetId, Count and each string's length.
    Strings,
}

/// How many bytes of integers lead a parameter of this type, what follows them, and the reason if it is malformed.
fn layout(kind: i32) -> Option<(usize, ParameterTail, Reason)> {
    Some(match kind {
        MQCFT_INTEGER => (size_of::<MQCFIN>(), ParameterTail::Bytes, Reason::CFIN_ERROR),
        MQCFT_INTEGER_FILTER => (size_of::<MQCFIF>(), ParameterTail::Bytes, Reason::CFIF_ERROR),
        MQCFT_GROUP => (size_of::<MQCFGR>(), ParameterTail::Bytes, Reason::CFGR_ERROR),
        MQCFT_INTEGER_LIST => (offset_of!(MQCFIL, Values), ParameterTail::Integers { width: 4 }, Reason::CFIL_ERROR),
        MQCFT_INTEGER64 => (offset_of!(MQCFIN64, Value), ParameterTail::Integers { width: 8 }, Reason::CFIN_ERROR),
        MQCFT_INTEGER64_LIST => {
            (offset_of!(MQCFIL64, Values), ParameterTail::Integers { width: 8 }, Reason::CFIL_ERROR)
        }
        MQCFT_BYTE_STRING => (offset_of!(MQCFBS, String), ParameterTail::Bytes, Reason::CFBS_ERROR),
        MQCFT_BYTE_STRING_FILTER => (offset_of!(MQCFBF, FilterValue), ParameterTail::Bytes, Reason::CFBF_ERROR),
        MQCFT_STRING => (offset_of!(MQCFST, String), ParameterTail::String, Reason::CFST_ERROR),
        MQCFT_STRING_FILTER => (offset_of!(MQCFSF, FilterValue), ParameterTail::String, Reason::CFSF_ERROR),
        MQCFT_STRING_LIST => (offset_of!(MQCFSL, Strings), ParameterTail::Strings, Reason::CFSL_ERROR),
        _ => return None,
    })
}

/// If the data was `truncated`, its incomplete last parameter is dropped.
pub(super) fn convert(converter: Converter, data: &[u8], truncated: bool) -> Result<Vec<u8>, Failure> {
    let (order, _) = converter.orders()?;
    let (header, mut rest) = data
        .split_at_checked(size_of::<MQCFH>())
        .filter(|(header, _)| size(order, header, LENGTH) == Some(header.len()))
        .ok_or_else(|| Reason::CFH_ERROR.because("the PCF data does not start with an MQCFH"))?;
    let mut output = header.to_vec();
    converter.integers(&mut output, 4)?;

    // A group's members follow it as parameters in their own right, so nesting needs no tracking.
    let mut count = 0;
    while rest.iter().any(|&byte| byte != 0) {
        let length = size(order, rest, LENGTH);
        let parts = length.and_then(|length| rest.split_at_checked(length));
        if truncated && parts.is_none() {
            return Ok(output);
        }
        count += 1;
        let fault = |reason: Reason| reason.because(format!("PCF parameter {count} is malformed"));
        let (leading, tail, reason) = order.read(rest, 0).and_then(layout).ok_or_else(|| fault(Reason::CFH_ERROR))?;
        let (parameter, after) = parts.filter(|parts| parts.0.len() >= leading).ok_or_else(|| fault(reason))?;
        output.extend(convert_parameter(converter, parameter, leading, tail, || fault(reason))?);
        rest = after;
    }
    if !truncated && size(order, header, offset_of!(MQCFH, ParameterCount)).is_none_or(|claimed| claimed > count) {
        return Err(Reason::CFH_ERROR.because(format!("ParameterCount does not match the {count} parameters")));
    }
    output.extend_from_slice(rest);
    Ok(output)
}

fn convert_parameter(
    converter: Converter,
    parameter: &[u8],
    leading: usize,
    tail: ParameterTail,
    malformed: impl Fn() -> Failure,
) -> Result<Vec<u8>, Failure> {
    let (order, target_order) = converter.orders()?;
    let mut output = parameter.to_vec();
    converter.integers(&mut output[..leading], 4)?;
    let (ccsid_at, count) = match tail {
        ParameterTail::Bytes => return Ok(output),
        ParameterTail::Integers { width } => return converter.integers(&mut output[leading..], width).map(|()| output),
        ParameterTail::String => (leading - 8, Some(1)),
        ParameterTail::Strings => (leading - 12, size(order, parameter, leading - 8)),
    };
    let (count, width) = count.zip(size(order, parameter, leading - 4)).ok_or_else(&malformed)?;
    let text = count.checked_mul(width).and_then(|total| parameter[leading..].get(..total)).ok_or_else(&malformed)?;
    let own_ccsid = order.read(parameter, ccsid_at).filter(|&ccsid| ccsid != MQCCSI_DEFAULT);
    let converter = Converter {
        from: DataEncoding { ccsid: own_ccsid.unwrap_or(converter.from.ccsid), ..converter.from },
        ..converter
    };

    output.truncate(leading);
    let width = append_strings(converter, text, width, &mut output)?;
    output.resize(output.len().next_multiple_of(4), 0);
    let ccsid = own_ccsid.map_or(MQCCSI_DEFAULT, |_| converter.to.ccsid);
    for (at, value) in [(LENGTH, output.len() as i32), (ccsid_at, ccsid), (leading - 4, width as i32)] {
        output[at..at + 4].copy_from_slice(&target_order.bytes(value));
    }
    Ok(output)
}

/// Converts strings of `width` bytes each, and pads them all to the longest, whose length it returns.
fn append_strings(converter: Converter, text: &[u8], width: usize, output: &mut Vec<u8>) -> Result<usize, Failure> {
    let Some((_, page)) = converter.pages()?.filter(|_| !text.is_empty()) else {
        output.extend_from_slice(text);
        return Ok(width);
    };
    // Converting twice costs less than holding millions of short strings apart.
    let strings = || text.chunks(width).map(|string| converter.text(string, false));
    let longest = strings().try_fold(0, |longest, string| string.map(|string| string.len().max(longest)))?;
    for string in strings() {
        output.extend(string?.iter().chain(page.blank().iter().cycle()).take(longest));
    }
    Ok(longest)
}

fn size(order: ByteOrder, bytes: &[u8], at: usize) -> Option<usize> {
    usize::try_from(order.read(bytes, at)?).ok()
}
