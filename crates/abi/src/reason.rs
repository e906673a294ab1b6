//! Reason codes as a Rust type, and the error that pairs one with its cause.

use std::borrow::Cow;
use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{MQLONG, constant_name};

/// A reason code. `Reason::Q_FULL` is `MQRC_Q_FULL`, and `Reason::CF_Q_TYPE_ERROR` is `MQRCCF_Q_TYPE_ERROR`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Reason(pub MQLONG);

// One associated constant for each MQRC_ and MQRCCF_ constant.
include!(concat!(env!("OUT_DIR"), "/reasons.rs"));

impl Reason {
    /// The C name, if the code has one.
    pub fn name(self) -> Option<&'static str> {
        constant_name("MQRC", self.0).or_else(|| constant_name("MQRCCF", self.0))
    }

    /// Adds the words that the log will show.
    pub fn because(self, cause: impl Into<Cow<'static, str>>) -> Failure {
        Failure { reason: self, cause: cause.into() }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name().unwrap_or("unknown reason"), self.0)
    }
}

impl fmt::Debug for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a call failed: the code for the program, and the cause in words for its programmer.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, thiserror::Error)]
#[error("{reason}: {cause}")]
pub struct Failure {
    pub reason: Reason,
    pub cause: Cow<'static, str>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_shows_its_name_and_number() {
        for (reason, shown) in [
            (Reason::NONE, "MQRC_NONE (0)"),
            (Reason::Q_FULL, "MQRC_Q_FULL (2053)"),
            (Reason::CF_OBJECT_ALREADY_EXISTS, "MQRCCF_OBJECT_ALREADY_EXISTS (4001)"),
            (Reason(1), "unknown reason (1)"),
        ] {
            assert_eq!(reason.to_string(), shown);
        }
    }

    #[test]
    fn a_failure_keeps_its_cause_across_the_wire() {
        let bytes = borsh::to_vec(&Reason::Q_FULL.because("it holds 5 messages")).unwrap();
        let failure: Failure = borsh::from_slice(&bytes).unwrap();
        assert_eq!(failure.to_string(), "MQRC_Q_FULL (2053): it holds 5 messages");
    }
}
