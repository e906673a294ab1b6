//! Disk space that is held for what a message will cause later, such as its report on delivery.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The sum of all the disk space that one queue manager holds in this way.
#[derive(Debug, Default)]
pub struct HeldTotal(Arc<AtomicU64>);

impl HeldTotal {
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// Held disk space, which counts in the total until it is released or dropped. A clone has the size, but does not
/// count.
#[derive(Debug, Default)]
pub struct HeldSpace {
    pub bytes: u64,
    counted_in: Option<Arc<AtomicU64>>,
}

impl HeldSpace {
    pub fn new(bytes: u64, total: &HeldTotal) -> Self {
        let mut space = Self { bytes, counted_in: None };
        space.hold(total);
        space
    }

    /// Its size, whether or not it has been released.
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Counts the space again after a release, because the record that it was held for was not written after all.
    pub fn hold(&mut self, total: &HeldTotal) {
        if self.bytes > 0 && self.counted_in.is_none() {
            total.0.fetch_add(self.bytes, Relaxed);
            self.counted_in = Some(Arc::clone(&total.0));
        }
    }

    /// Frees the space, so that the record that it was held for can claim it.
    #[inline]
    pub fn release(&mut self) {
        if let Some(total) = self.counted_in.take() {
            total.fetch_sub(self.bytes, Relaxed);
        }
    }

    /// Frees up to `bytes` of the space for good.
    pub fn spend(&mut self, bytes: u64) {
        let spent = bytes.min(self.bytes);
        self.bytes -= spent;
        if let Some(total) = &self.counted_in {
            total.fetch_sub(spent, Relaxed);
        }
    }
}

impl Clone for HeldSpace {
    #[inline]
    fn clone(&self) -> Self {
        Self { bytes: self.bytes, counted_in: None }
    }
}

impl Drop for HeldSpace {
    #[inline]
    fn drop(&mut self) {
        self.release();
    }
}
