//! Finding the bytes that are not ASCII, 64 at a time.

/// Bit `n` is the top bit of byte `n`.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn top_bits(block: &[u8; 64]) -> u64 {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};

    block.as_chunks::<16>().0.iter().rev().fold(0, |mask, bytes| {
        // SAFETY: every x86-64 processor has SSE2, there are 16 bytes, and the load needs no alignment.
        mask << 16 | unsafe { _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) } as u64
    })
}

#[cfg(not(target_arch = "x86_64"))]
pub use portable_top_bits as top_bits;

/// Bit `n` is the top bit of byte `n`.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline]
pub fn portable_top_bits(block: &[u8; 64]) -> u64 {
    // The multiplication gathers a word's eight top bits in its highest byte.
    let gather = |word: u64| (word & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    block.as_chunks().0.iter().rev().fold(0, |mask, &word| mask << 8 | gather(u64::from_le_bytes(word)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_byte_has_its_own_bit() {
        for place in 0..64 {
            let mut block = [0x7F; 64];
            block[place] = 0x80;
            assert_eq!(super::top_bits(&block), 1 << place);
            assert_eq!(super::portable_top_bits(&block), 1 << place);
        }
    }
}
