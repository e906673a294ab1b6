//! The reports that a message can ask the queue manager for.

use super::entry::Label;
use openmqi_abi::*;

/// How much of the application's data a report WITH_DATA carries.
pub const EXCERPT: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum ReportKind {
    Arrival,
    Delivery,
    Expiry,
    /// A channel could not deliver the message, for this reason.
    Exception(Reason),
}

impl ReportKind {
    /// Gives the feedback code, and the options that ask for the report with some data and with all of it.
    pub fn codes(self) -> (i32, i32, i32) {
        match self {
            Self::Arrival => (MQFB_COA, MQRO_COA_WITH_DATA, MQRO_COA_WITH_FULL_DATA),
            Self::Delivery => (MQFB_COD, MQRO_COD_WITH_DATA, MQRO_COD_WITH_FULL_DATA),
            Self::Expiry => (MQFB_EXPIRATION, MQRO_EXPIRATION_WITH_DATA, MQRO_EXPIRATION_WITH_FULL_DATA),
            Self::Exception(reason) => (reason.0, MQRO_EXCEPTION_WITH_DATA, MQRO_EXCEPTION_WITH_FULL_DATA),
        }
    }

    #[inline]
    pub fn is_asked_by(self, label: &Label) -> bool {
        let option = match self {
            Self::Arrival => MQRO_COA,
            Self::Delivery => MQRO_COD,
            Self::Expiry => MQRO_EXPIRATION,
            Self::Exception(_) => MQRO_EXCEPTION,
        };
        label.report & option != 0
    }
}
