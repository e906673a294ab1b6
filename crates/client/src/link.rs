//! The three ways to reach the engine: a direct call, shared memory and TCP.

use super::{embedded, network};
use openmqi_abi::{Failure, Reason};
use openmqi_protocol::{Reply, Request};
use openmqi_runtime::transport::{FrameError, Pipe};

/// How a connection reaches the engine.
pub enum EngineLink {
    Embedded(embedded::EmbeddedLink),
    Local(Box<Pipe>),
    Network(Box<network::NetworkLink>),
    Broken,
}

impl EngineLink {
    pub fn call(&mut self, request: Request) -> Reply {
        match self {
            Self::Embedded(link) => link.call(request),
            Self::Local(pipe) => pipe.call(&request).unwrap_or_else(|error| match FrameError::of(&error) {
                Some(FrameError::Undecodable(_)) => {
                    *self = Self::Broken;
                    Err(Reason::CONNECTION_BROKEN.because(error.to_string()))
                }
                _ if error.kind() == std::io::ErrorKind::InvalidInput => {
                    Err(Reason::DATA_LENGTH_ERROR.because(error.to_string()))
                }
                _ => {
                    *self = Self::Broken;
                    Err(broken())
                }
            }),
            Self::Network(link) => link.call(request),
            Self::Broken => Err(broken()),
        }
    }
}

fn broken() -> Failure {
    Reason::CONNECTION_BROKEN.because("the queue manager has stopped")
}
