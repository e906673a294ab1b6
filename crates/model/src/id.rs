//! Message, correlation, group and subscription identifiers.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

/// Twenty-four plain bytes, never converted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Id(pub [u8; 24]);

impl Id {
    pub const NONE: Self = Self([0; 24]);

    /// `None` for all zeros, which stand for "no identifier".
    pub fn given(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
