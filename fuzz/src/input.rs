//! The fuzzer's bytes, taken from the front. Past the end they are zeros.

use borsh::BorshDeserialize;

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, most: usize) -> &'a [u8] {
        self.0.split_off(..most.min(self.0.len())).unwrap()
    }

    pub fn byte(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or(0)
    }

    pub fn integer(&mut self) -> i32 {
        i32::from_le_bytes(std::array::from_fn(|_| self.byte()))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    /// Takes a length byte, and then that many bytes.
    pub fn counted(&mut self) -> &'a [u8] {
        let count = self.byte();
        self.take(count.into())
    }

    /// As much text as precedes the next newline.
    pub fn line(&mut self) -> String {
        let line = self.take(self.0.iter().position(|&byte| byte == b'\n').unwrap_or(usize::MAX));
        self.take(1);
        String::from_utf8_lossy(line).into_owned()
    }

    pub fn decode<T: BorshDeserialize>(&mut self) -> Option<T> {
        T::deserialize(&mut self.0).ok()
    }
}
