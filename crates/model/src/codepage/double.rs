//! Pages with double-byte characters, converted by look-up tables that are built on first use.

use std::borrow::Cow;

use foldhash::HashMap;
use once_cell::sync::OnceCell;

use super::{Unconvertible, characters};

/// In mixed EBCDIC, these open and close a run of double-byte characters.
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;

static JAPANESE: &str = include_str!("tables/930.txt");
static EXTENDED_JAPANESE: &str = include_str!("tables/1390.txt");

/// Each CCSID and its double-byte characters. `crates/codegen/code_pages.py` writes those files, and describes their form.
static PAGES: [(i32, &str); 9] = [
    (930, JAPANESE),
    (933, include_str!("tables/933.txt")),
    (935, include_str!("tables/935.txt")),
    (937, include_str!("tables/937.txt")),
    (939, JAPANESE),
    (1390, EXTENDED_JAPANESE),
    (1399, EXTENDED_JAPANESE),
    (943, include_str!("tables/943.txt")),
    (1386, include_str!("tables/1386.txt")),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DoubleByte(u8);

/// What a code stands for: a character, and for a few codes a second one that combines with it.
type Characters = (char, Option<char>);

/// A code below 0x100 is a single byte.
#[derive(Default)]
struct DoubleByteTables {
    characters_by_code: HashMap<u16, Characters>,
    codes: HashMap<Characters, u16>,
}

impl DoubleByte {
    pub fn find(ccsid: i32) -> Option<Self> {
        PAGES.iter().position(|row| row.0 == ccsid).map(|index| Self(index as u8))
    }

    fn ccsid(self) -> i32 {
        PAGES[usize::from(self.0)].0
    }

    pub fn is_ebcdic(self) -> bool {
        !matches!(self.ccsid(), 943 | 1386)
    }

    fn is_shift(self, byte: u8) -> bool {
        matches!(byte, SHIFT_OUT | SHIFT_IN) && self.is_ebcdic()
    }

    pub fn decode(self, bytes: &[u8]) -> Result<String, Unconvertible> {
        let characters_by_code = &self.tables().characters_by_code;
        let (mut text, mut bytes, mut shifted) = (String::with_capacity(bytes.len()), bytes.iter().copied(), false);
        while let Some(byte) = bytes.next() {
            let code = match byte {
                _ if self.is_shift(byte) => {
                    shifted = byte == SHIFT_OUT;
                    continue;
                }
                0 if shifted => return Err(Unconvertible),
                _ if shifted || self.is_lead(byte) => u16::from_be_bytes([byte, bytes.next().ok_or(Unconvertible)?]),
                _ => byte.into(),
            };
            let &(character, combining) = characters_by_code.get(&code).ok_or(Unconvertible)?;
            text.push(character);
            text.extend(combining);
        }
        Ok(text)
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>, Unconvertible> {
        let codes = &self.tables().codes;
        let (mut bytes, mut text, mut shifted) = (Vec::with_capacity(text.len()), text.chars().peekable(), false);
        while let Some(character) = text.next() {
            let combined = text.peek().and_then(|&next| codes.get(&(character, Some(next))));
            text.next_if(|_| combined.is_some());
            let [high, low] = combined.or_else(|| codes.get(&(character, None))).ok_or(Unconvertible)?.to_be_bytes();
            if self.is_ebcdic() && shifted != (high != 0) {
                shifted = !shifted;
                bytes.push(if shifted { SHIFT_OUT } else { SHIFT_IN });
            }
            bytes.extend((high != 0).then_some(high));
            bytes.push(low);
        }
        bytes.extend(shifted.then_some(SHIFT_IN));
        Ok(bytes)
    }

    /// Drops a trailing half character, and closes an open shift within `room`.
    pub fn cut(self, bytes: &[u8], room: usize) -> Cow<'_, [u8]> {
        let (mut at, mut shifted, mut whole) = (0, false, (0, false));
        while let Some(&byte) = bytes.get(at) {
            let is_shift = self.is_shift(byte);
            if is_shift {
                shifted = byte == SHIFT_OUT;
            }
            at += if !is_shift && (shifted || self.is_lead(byte)) { 2 } else { 1 };
            if at <= bytes.len() && at + usize::from(shifted) <= room && !(is_shift && shifted) {
                whole = (at, shifted);
            }
        }
        match whole {
            (end, false) => bytes[..end].into(),
            (end, true) => [&bytes[..end], &[SHIFT_IN]].concat().into(),
        }
    }

    fn is_lead(self, byte: u8) -> bool {
        matches!((self.ccsid(), byte), (943, 0x81..=0x9F | 0xE0..=0xFC) | (1386, 0x81..=0xFE))
    }

    fn tables(self) -> &'static DoubleByteTables {
        static TABLES: [OnceCell<DoubleByteTables>; 9] = [const { OnceCell::new() }; 9];
        TABLES[usize::from(self.0)].get_or_init(|| self.build_tables())
    }

    fn build_tables(self) -> DoubleByteTables {
        let mut tables = DoubleByteTables::default();
        for (byte, character) in (0..=u8::MAX).zip(characters::of(self.ccsid())) {
            if let Some(character) = character.filter(|_| !self.is_shift(byte)) {
                tables.add(byte.into(), (character, None), !characters::ONE_WAY.contains(&(self.ccsid(), byte)));
            }
        }
        for (start, run) in PAGES[usize::from(self.0)].1.lines().filter_map(|line| line.split_once(' ')) {
            let start = u16::from_str_radix(start, 16).expect("a table's line starts with a code");
            let mut run = run.chars();
            let mark = run.next();
            for code in start..=u16::MAX {
                let Some(character) = run.next() else { break };
                let combining = if mark == Some('+') { run.next() } else { None };
                tables.add(code, (character, combining), mark != Some('>'));
            }
        }
        tables
    }
}

impl DoubleByteTables {
    fn add(&mut self, code: u16, characters_of_code: Characters, round_trips: bool) {
        self.characters_by_code.insert(code, characters_of_code);
        self.codes.extend(round_trips.then_some((characters_of_code, code)));
    }
}
