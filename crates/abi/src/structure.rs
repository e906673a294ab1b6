//! What the versioned structures have in common.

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
