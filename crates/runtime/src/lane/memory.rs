//! What a lane needs of its memory, so that a model checker can stand in for it.

use std::sync::atomic::{self, Ordering};

use openmqi_system::SharedMemory;

/// The methods of `AtomicU64`.
pub trait AtomicWord {
    fn load(&self, order: Ordering) -> u64;
    fn store(&self, value: u64, order: Ordering);
    fn swap(&self, value: u64, order: Ordering) -> u64;
    fn fetch_add(&self, value: u64, order: Ordering) -> u64;
    fn fetch_and(&self, value: u64, order: Ordering) -> u64;
    fn fetch_or(&self, value: u64, order: Ordering) -> u64;
    fn compare_exchange(&self, old: u64, new: u64, success: Ordering, failure: Ordering) -> Result<u64, u64>;
}

macro_rules! word {
    ($atomic:ty) => {
        word!($atomic; swap, fetch_add, fetch_and, fetch_or);
    };
    ($atomic:ty; $($change:ident),+) => {
        impl AtomicWord for $atomic {
            #[inline(always)]
            fn load(&self, order: Ordering) -> u64 {
                self.load(order)
            }

            #[inline(always)]
            fn store(&self, value: u64, order: Ordering) {
                self.store(value, order)
            }

            $(#[inline(always)]
            fn $change(&self, value: u64, order: Ordering) -> u64 {
                self.$change(value, order)
            })+

            #[inline(always)]
            fn compare_exchange(&self, old: u64, new: u64, success: Ordering, failure: Ordering) -> Result<u64, u64> {
                self.compare_exchange(old, new, success, failure)
            }
        }
    };
}

word!(atomic::AtomicU64);
#[cfg(test)]
word!(loom::sync::atomic::AtomicU64);

pub trait LaneMemory {
    type Word: AtomicWord;

    fn word(&self, at: usize) -> &Self::Word;
    fn write(&self, at: usize, bytes: &[u8]);
    fn read(&self, at: usize, bytes: &mut [u8]);
    /// The value of a futex, which counts its wake-ups.
    fn wake_count(&self, at: usize) -> u32;
    /// Wakes all who sleep on a futex.
    fn wake_all(&self, at: usize);
    /// A sequentially consistent fence.
    fn fence();
}

impl LaneMemory for SharedMemory {
    type Word = atomic::AtomicU64;

    #[inline(always)]
    fn word(&self, at: usize) -> &Self::Word {
        self.wide_word(at)
    }

    #[inline(always)]
    fn write(&self, at: usize, bytes: &[u8]) {
        self.write(at, bytes);
    }

    #[inline(always)]
    fn read(&self, at: usize, bytes: &mut [u8]) {
        self.read_over(at, bytes);
    }

    #[inline]
    fn wake_count(&self, at: usize) -> u32 {
        self.word(at).load(Ordering::Acquire)
    }

    fn wake_all(&self, at: usize) {
        self.word(at).fetch_add(1, Ordering::Release);
        self.wake(at);
    }

    #[inline(always)]
    fn fence() {
        atomic::fence(Ordering::SeqCst);
    }
}
