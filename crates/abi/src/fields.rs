//! Access to a structure's fields in place in a program's memory, for calls in which copying the structure would cost
//! too much.

/// The bytes of a structure, as far as its version reaches. Offsets come from `offset_of!`.
pub struct Fields<'a>(pub &'a mut [u8]);

impl Fields<'_> {
    /// Gives zeros for a field that the version lacks.
    #[inline(always)]
    pub fn bytes<const N: usize>(&self, at: usize) -> &[u8; N] {
        self.0.get(at..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; N])
    }

    /// Gives `None` for a field that the version lacks.
    #[inline(always)]
    pub fn integer(&self, at: usize) -> Option<i32> {
        self.0.get(at..)?.first_chunk().copied().map(i32::from_ne_bytes)
    }

    /// Does nothing to a field that the version lacks.
    #[inline(always)]
    pub fn set<const N: usize>(&mut self, at: usize, value: &[u8; N]) {
        if let Some(field) = self.0.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
            *field = *value;
        }
    }
}
