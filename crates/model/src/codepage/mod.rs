//! Code pages by CCSID, and exact conversion between them: a character with no equivalent is an error.
//!
//! EBCDIC has two line ends, NL (0x15) and LF (0x25). Both become LF outside EBCDIC, and LF comes back as 0x25.

mod characters;
mod double;
mod field_mapping;
mod single;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};

use double::DoubleByte;
use openmqi_abi::*;
use single::SingleByte;

/// Unicode's name for EBCDIC's NL.
const NEXT_LINE: char = '\u{85}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodePage {
    ccsid: i32,
    kind: PageKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PageKind {
    Utf8,
    Utf16 { big_endian: bool },
    SingleByte(SingleByte),
    DoubleByte(DoubleByte),
}

/// The bytes are not text in their code page, or the target lacks one of their characters.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the text is not valid in its code page, or has a character that the target lacks")]
pub struct Unconvertible;

impl CodePage {
    pub const UTF_8: Self = Self { ccsid: 1208, kind: PageKind::Utf8 };

    /// Only UTF-16 looks at `encoding`, whose integer part must then give a byte order.
    pub fn find(ccsid: i32, encoding: i32) -> Option<Self> {
        let kind = match ccsid {
            1208 => PageKind::Utf8,
            1200 | 13488 | 17584 => match encoding & MQENC_INTEGER_MASK {
                MQENC_INTEGER_NORMAL => PageKind::Utf16 { big_endian: true },
                MQENC_INTEGER_REVERSED => PageKind::Utf16 { big_endian: false },
                _ => return None,
            },
            _ => SingleByte::find(ccsid)
                .map(PageKind::SingleByte)
                .or_else(|| DoubleByte::find(ccsid).map(PageKind::DoubleByte))?,
        };
        Some(Self { ccsid, kind })
    }

    pub fn every_ebcdic() -> impl Iterator<Item = Self> {
        characters::EBCDIC.iter().chain(&characters::MIXED_EBCDIC).filter_map(|row| Self::find(row.0, MQENC_NATIVE))
    }

    pub fn ccsid(self) -> i32 {
        self.ccsid
    }

    pub fn is_ebcdic(self) -> bool {
        match self.kind {
            PageKind::Utf8 | PageKind::Utf16 { .. } => false,
            PageKind::SingleByte(page) => page.is_ebcdic(),
            PageKind::DoubleByte(page) => page.is_ebcdic(),
        }
    }

    /// The number of bytes in the page's shortest character.
    pub fn unit(self) -> usize {
        self.blank().len()
    }

    pub fn blank(self) -> &'static [u8] {
        match self.kind {
            PageKind::Utf16 { big_endian: true } => b"\0 ",
            PageKind::Utf16 { big_endian: false } => b" \0",
            _ if self.is_ebcdic() => b"\x40",
            _ => b" ",
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, Unconvertible> {
        match self.kind {
            PageKind::Utf8 => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| Unconvertible),
            PageKind::Utf16 { big_endian } => {
                let encoding = if big_endian { UTF_16BE } else { UTF_16LE };
                encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or(Unconvertible)
            }
            PageKind::SingleByte(page) => {
                String::from_utf8(page.to_utf8(bytes)?).map(Cow::Owned).map_err(|_| Unconvertible)
            }
            PageKind::DoubleByte(page) if page.is_ebcdic() => Ok(page.decode(bytes)?.replace(NEXT_LINE, "\n").into()),
            PageKind::DoubleByte(page) => page.decode(bytes).map(Cow::Owned),
        }
    }

    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, Unconvertible> {
        match self.kind {
            PageKind::Utf8 => Ok(text.as_bytes().into()),
            PageKind::Utf16 { big_endian } => {
                let write = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Ok(text.encode_utf16().flat_map(write).collect())
            }
            PageKind::SingleByte(page) => page.encode_utf8(text.as_bytes()).map(Cow::Owned),
            PageKind::DoubleByte(page) => page.encode(text).map(Cow::Owned),
        }
    }

    /// Text that is already in the target's page is copied unexamined.
    pub fn transcode(self, to: Self, bytes: &[u8]) -> Result<Vec<u8>, Unconvertible> {
        let text = match (self.kind, to.kind) {
            (from, to) if from == to => return Ok(bytes.to_vec()),
            (PageKind::SingleByte(from), PageKind::SingleByte(to)) => return from.transcode(to, bytes),
            (PageKind::SingleByte(from), PageKind::Utf8) => return from.to_utf8(bytes),
            (PageKind::Utf8, PageKind::SingleByte(to)) => return to.encode_utf8(bytes),
            // Within EBCDIC, NL stays NL.
            (PageKind::SingleByte(from), _) if to.is_ebcdic() => from.decode_exactly(bytes)?.into(),
            (PageKind::DoubleByte(from), _) if to.is_ebcdic() => from.decode(bytes)?.into(),
            _ => self.decode(bytes)?,
        };
        Ok(to.encode(&text)?.into_owned())
    }

    /// The longest start of `bytes` that fits in `room` and is whole: no part of a character, and no open shift.
    pub fn cut(self, bytes: &[u8], room: usize) -> Cow<'_, [u8]> {
        let bytes = &bytes[..bytes.len().min(room)];
        let end = match self.kind {
            PageKind::SingleByte(_) => bytes.len(),
            PageKind::Utf8 => {
                let last = bytes.iter().rposition(|byte| byte.leading_ones() != 1);
                last.filter(|&at| at + bytes[at].leading_ones() as usize > bytes.len()).unwrap_or(bytes.len())
            }
            PageKind::Utf16 { big_endian } => {
                let end = bytes.len() & !1;
                let opens_pair = end > 0 && bytes[end - 1 - usize::from(big_endian)] & 0xFC == 0xD8;
                if opens_pair { end - 2 } else { end }
            }
            PageKind::DoubleByte(page) => return page.cut(bytes, room),
        };
        bytes[..end].into()
    }

    /// Turns a fixed-width field of an EBCDIC page into Latin-1, byte for byte. Other pages' fields stay as they are.
    pub fn field_to_ascii(self, field: &mut [u8]) {
        if let Some(mapping) = field_mapping::mapping(self) {
            field.iter_mut().for_each(|byte| *byte = mapping.to_ascii[usize::from(*byte)]);
        }
    }

    /// Undoes [`CodePage::field_to_ascii`], whatever the bytes.
    pub fn field_from_ascii(self, field: &mut [u8]) {
        if let Some(mapping) = field_mapping::mapping(self) {
            field.iter_mut().for_each(|byte| *byte = mapping.from_ascii[usize::from(*byte)]);
        }
    }
}
