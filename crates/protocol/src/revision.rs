//! How releases of one [`VERSION`](super::VERSION) work together, and what they say when they cannot.
//!
//! A release may add requests, answers and attributes, and then raises [`REVISION`]. A server gives its own with the
//! answer to `Connect`, as a warning, which every release reads and the first ignores. A library gives its own, to a
//! server that did, before its first command. Neither then sends what the other cannot read.

use std::cmp::Ordering;

use super::{Answer, Connected, Reply, Request, Success, VERSION};
use openmqi_abi::{Failure, MQSUBTYPE_ALL, Reason};
use openmqi_admin::{Attribute, Command, Filter, Response, Selection};

/// The first release has 0, and does not say so.
pub const REVISION: u32 = 2;

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const ANNOUNCEMENT: &str = "revision ";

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

/// Makes a reply fit for a library of this revision.
#[inline]
pub fn fit_reply(reply: &mut Reply, revision: u32) {
    match reply {
        Ok(Success { answer: Answer::Connected(_), warning }) => {
            *warning = Some(Reason::NONE.because(format!("{ANNOUNCEMENT}{REVISION}")));
        }
        Ok(Success { answer: Answer::Command(Response::Objects(listings)), .. }) if revision < REVISION => {
            for listing in listings {
                listing.attributes.retain(|&(attribute, _)| revision_of(attribute) <= revision);
            }
        }
        _ => {}
    }
}

impl Success {
    /// The answer to a `Connect`, with the revision that came beside it.
    pub fn into_connected(self) -> Option<Connected> {
        let Answer::Connected(connected) = self.answer else { return None };
        let announced = self.warning.and_then(|it| it.cause.strip_prefix(ANNOUNCEMENT)?.parse().ok());
        Some(Connected { revision: announced.unwrap_or(connected.revision), ..*connected })
    }
}

/// For a server that could not decode a request, and so did nothing.
pub fn unknown_request(error: &str) -> Failure {
    Reason::FUNCTION_NOT_SUPPORTED.because(format!(
        "the queue manager, openmqi {RELEASE}, cannot read this request ({error}), so the caller must be of a newer \
         release; upgrade the queue manager, and start it again"
    ))
}

/// For a library, or a sending channel, that could not decode a reply.
pub fn unknown_reply(error: &str) -> Failure {
    Reason::FUNCTION_NOT_SUPPORTED.because(format!(
        "this end, openmqi {RELEASE}, cannot read the reply ({error}), so the queue manager that it called must be of \
         a newer release, and may have done what was asked; upgrade this end"
    ))
}

/// Which to upgrade, unless the versions are the same.
pub fn check_version(theirs: u32, them: &str, us: &str) -> Result<(), String> {
    let older = match theirs.cmp(&VERSION) {
        Ordering::Equal => return Ok(()),
        Ordering::Less => them,
        Ordering::Greater => us,
    };
    Err(format!("{them} speaks version {theirs} of the protocol, and {us} version {VERSION}; upgrade {older}"))
}
