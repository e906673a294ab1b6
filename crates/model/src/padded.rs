//! Fixed-width text, as the MQI's structures hold it.

use std::borrow::Cow;
use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

/// `N` bytes of text, padded with blanks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Padded<const N: usize>(pub [u8; N]);

/// The name of a queue, a topic object or a queue manager.
pub type Name = Padded<48>;

impl<const N: usize> Padded<N> {
    pub const BLANK: Self = Self([b' '; N]);

    /// Takes the text up to its first NUL, and no more than fits.
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let text = text.as_ref();
        let text = &text[..text.len().min(N)];
        let length = text.iter().position(|&byte| byte == 0).unwrap_or(text.len());
        let mut padded = Self::BLANK;
        padded.0[..length].copy_from_slice(&text[..length]);
        padded
    }

    /// As [`Padded::new`], but quick for what a descriptor's fields nearly always hold: either no NUL, or only NULs.
    #[inline]
    pub fn of_field(field: &[u8; N]) -> Self {
        match field[0] {
            0 => Self::BLANK,
            _ if field.iter().fold(true, |whole, &byte| whole & (byte != 0)) => Self(*field),
            _ => Self::new(field),
        }
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::BLANK
    }

    /// The text without its padding.
    pub fn trimmed(&self) -> &[u8] {
        &self.0[..self.0.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.trimmed())
    }
}

impl<const N: usize> Default for Padded<N> {
    fn default() -> Self {
        Self::BLANK
    }
}

impl<const N: usize> fmt::Display for Padded<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl<const N: usize> fmt::Debug for Padded<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_ends_at_a_nul_or_at_the_width() {
        for (given, expected) in [(&b"Q1\0junk"[..], b"Q1  "), (b"Q1", b"Q1  "), (b"QUEUE", b"QUEU"), (b"", b"    ")] {
            assert_eq!(&Padded::<4>::new(given).0, expected);
        }
    }
}
