//! The failure that ends a node.

use openmqi_abi::{Failure, Reason};

pub fn failed(error: impl std::fmt::Display) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the node cannot go on: {error}"))
}
