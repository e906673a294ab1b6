//! How releases of one [`VERSION`](super::VERSION) work together, and what they say when they cannot.
//!
//! A release may add requests, answers and attributes, and then raises [`REVISION`]. A server gives its own with the
//! answer to `Connect`, as a warning, which every release reads and the first ignores. A library gives its own, to a
//! server that did, before its first command. Neither then sends what the other cannot read.

use super::Request;
use openmqi_abi::{Failure, MQSUBTYPE_ALL, Reason};
use openmqi_admin::{Attribute, Command, Filter, Selection};

/// The first release has 0, and does not say so.
pub const REVISION: u32 = 2;

/// The first revision that has the attribute.
fn revision_of(attribute: Attribute) -> u32 {
    match attribute {
        Attribute::MAXMEM | Attribute::MEMUSED | Attribute::MEMLIMIT | Attribute::MSGSIN | Attribute::MSGSOUT => 1,
        _ => 0,
    }
}

impl Request {
    /// Makes a request fit for a queue manager of this revision, or refuses one that it could not read.
    pub fn fit_to(&mut self, revision: u32) -> Result<(), Failure> {
        let mut named = Vec::new();
        if let Self::Command(command) = self {
            // Before there were proxies, leaving this out showed every subscription.
            if let Command::Display { narrowing, .. } = &mut **command
                && revision < 2
            {
                narrowing.retain(|narrowing| *narrowing != (Attribute::SUBTYPE, MQSUBTYPE_ALL.into()));
            }
            if let Command::Define { settings, .. }
            | Command::Alter { settings, .. }
            | Command::Display { narrowing: settings, .. } = &**command
            {
                named.extend(settings.iter().map(|&(attribute, _)| attribute));
            }
            if let Command::Display { attributes, filter, .. } = &**command {
                named.extend(filter.as_ref().map(Filter::attribute));
                if let Selection::Only(chosen) = attributes {
                    named.extend(chosen);
                }
            }
        }
        let Some(new) = named.into_iter().find(|&attribute| revision_of(attribute) > revision) else { return Ok(()) };
        Err(Reason::FUNCTION_NOT_SUPPORTED.because(format!(
            "the queue manager is of an older release, which has no {new}; upgrade it, and start it again"
        )))
    }
}
