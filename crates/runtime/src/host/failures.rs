//! The journal's errors as reason codes with their causes.

use std::fmt::Display;
use std::io::ErrorKind;

use openmqi_abi::{Failure, Reason};
use openmqi_journal::Key;

/// The failure for a journal that did not open. Lack of permission or of resources is not reported as damage.
pub fn unopened(error: openmqi_journal::Error) -> Failure {
    let openmqi_journal::Error::Io(cause) = &error else { return damaged(error) };
    let reason = match cause.kind() {
        _ if error.is_disk_full() => return unwritable(error),
        ErrorKind::PermissionDenied => Reason::NOT_AUTHORIZED,
        kind if kind == ErrorKind::ReadOnlyFilesystem || openmqi_system::is_shortage(cause) => {
            Reason::Q_MGR_NOT_AVAILABLE
        }
        _ => return damaged(error),
    };
    reason.because(format!("the journal cannot be opened: {cause}"))
}

pub(super) fn unreadable(key: Key, error: impl Display) -> Failure {
    damaged(format!("{key:?}, perhaps from a later release: {error}"))
}

pub(super) fn unwritable(error: impl Display) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the journal cannot be written: {error}"))
}

pub(super) fn damaged(error: impl Display) -> Failure {
    Reason::OBJECT_DAMAGED.because(format!("the journal cannot be read: {error}"))
}
