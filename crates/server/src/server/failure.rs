//! Failures of the server's sockets.

use std::io;

use openmqi_abi::{Failure, Reason};

pub(super) fn cannot_listen(address: &str, error: io::Error) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("cannot listen on {address}: {error}"))
}

pub(super) fn socket_failure(error: io::Error) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the server's socket failed: {error}"))
}
