//! What the versioned structures have in common.

use super::*;

/// A structure that starts with `StrucId` and `Version`, and grows at its end from one version to the next.
pub trait Structure: Copy + Default {
    const STRUC_ID: [u8; 4];

    /// The bytes occupied at version 1, 2 and so on. Zero marks a version that this structure never had.
    const LENGTHS: &'static [usize];
}

/// Fills a field as a C initialiser does: the text, then nulls.
pub(super) fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    let mut field = [0; N];
    field[..text.len()].copy_from_slice(text);
    field
}

/// The bytes of an MQCD at each version. Its StrucLength is not to be trusted.
pub const CD_LENGTHS: [MQLONG; 13] = [
    MQCD_LENGTH_1,
    MQCD_LENGTH_2,
    MQCD_LENGTH_3,
    MQCD_LENGTH_4,
    MQCD_LENGTH_5,
    MQCD_LENGTH_6,
    MQCD_LENGTH_7,
    MQCD_LENGTH_8,
    MQCD_LENGTH_9,
    MQCD_LENGTH_10,
    MQCD_LENGTH_11,
    MQCD_LENGTH_12,
    MQCD_LENGTH_13,
];
