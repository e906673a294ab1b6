//! MQIMSVS: segments of text, each after a two-byte length that counts itself, and two bytes of flags.

use super::converter::Converter;
use crate::header::ByteOrder;
use openmqi_abi::*;

const PREFIX: usize = 4;

pub(super) fn convert(converter: Converter, mut data: &[u8], truncated: bool) -> Result<Vec<u8>, Failure> {
    let (from, to) = converter.orders()?;
    let read = if from == ByteOrder::Big { u16::from_be_bytes } else { u16::from_le_bytes };
    let write = if to == ByteOrder::Big { u16::to_be_bytes } else { u16::to_le_bytes };
    let malformed = || Reason::FORMAT_ERROR.because("an IMS segment's length does not match the data");
    let mut output = Vec::with_capacity(data.len());
    while let [first, second, _, _, ..] = data {
        let length = usize::from(read([*first, *second]));
        let is_cut = length > data.len();
        if length < PREFIX || (is_cut && !truncated) {
            return Err(malformed());
        }
        let (segment, rest) = data.split_at(length.min(data.len()));
        let text = converter.text(&segment[PREFIX..], is_cut)?;
        let length = u16::try_from(PREFIX + text.len())
            .map_err(|_| Reason::CONVERTED_STRING_TOO_BIG.because("an IMS segment outgrows its length field"))?;
        output.extend(write(length).iter().chain(&segment[2..PREFIX]).chain(&text));
        data = rest;
    }
    if data.is_empty() || truncated { Ok(output) } else { Err(malformed()) }
}
