//! The failures that every way of reaching a queue manager can have.

use std::io;

use openmqi_abi::{Failure, Reason};
use openmqi_runtime::directory::{Home, RunState};

pub fn unavailable(home: &Home, error: Option<io::Error>) -> Failure {
    let (name, status) = (home.name(), home.status());
    let holder = status.pid.map_or("another process".to_owned(), |pid| format!("process {pid}"));
    Reason::Q_MGR_NOT_AVAILABLE.because(match (error, status.state) {
        (Some(error), _) if error.kind() == io::ErrorKind::PermissionDenied => {
            return Reason::NOT_AUTHORIZED.because(format!("{name} belongs to another user"));
        }
        (Some(error), _) if error.kind() == io::ErrorKind::QuotaExceeded => {
            return Reason::MAX_CONNS_LIMIT_REACHED.because(format!("{name} is full: {error}"));
        }
        (Some(error), _) => format!("{name} cannot be reached: {error}"),
        (None, RunState::Replica) => {
            return Reason::STANDBY_Q_MGR
                .because(format!("{name} is a replica here; dspmq -o nativeha -x shows which node is active"));
        }
        (None, state) if state.has_ended() && home.node().is_some() => {
            format!("{name} is not running; it is a node of a group, so start it with openmqi serve --node")
        }
        (None, RunState::Embedded) => {
            format!("{name} is embedded in {holder}; programs can share it only if they find the openmqi executable")
        }
        (None, state) if state.has_ended() => format!("{name} is not running; start it with strmqm {name}"),
        (None, state) => format!("{name} is {} in {holder}", state.word()),
    })
}

pub fn wrong_answer() -> Failure {
    Reason::UNEXPECTED_ERROR.because("the queue manager answered another question")
}
