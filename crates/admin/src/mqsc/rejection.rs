//! The two ways in which the parser rejects a command.

use super::grammar::{self, UNSUPPORTED, Verb};
use super::parameters::SyntaxError;
use openmqi_abi::{Failure, Reason};

/// Why a command goes no further than the parser.
#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// The verb is present if it was recognised.
    Syntax(SyntaxError, Option<Verb>),
    /// The command is well formed, but no queue manager would carry it out.
    Refused(Failure),
}

impl From<SyntaxError> for Rejection {
    fn from(error: SyntaxError) -> Rejection {
        Rejection::Syntax(error, None)
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Rejection {
        Rejection::Refused(failure)
    }
}

pub fn unsupported_command(verb: &str, object: &str) -> Option<Failure> {
    let (spellings, _, feature) =
        UNSUPPORTED.iter().find(|(spellings, verbs, _)| spellings.contains(&object) && grammar::lists(verbs, verb))?;
    Some(not_supported(feature, &format!("{verb} {}", spellings[0])))
}

pub fn not_supported(feature: &str, written: &str) -> Failure {
    Reason::FUNCTION_NOT_SUPPORTED.because(format!("not supported: {feature} ({written})"))
}
