//! What a server's process has from start to end, though a node of a group serves only for part of that time.

use std::io;
use std::os::unix::net::UnixStream;

use parking_lot::Mutex;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::trouble;
use super::milestones;
use super::options::Options;
use crate::web::{self, Readiness};
use openmqi_abi::Failure;
use openmqi_runtime::directory::{Claim, State};
use openmqi_runtime::transport::StopMode;

pub(super) struct Premises {
    pub claim: Claim,
    /// Readable once SIGTERM or SIGINT has come.
    pub signals: UnixStream,
    pub readiness: Readiness,
    /// What has been asked for, if the process is to end.
    pub ending: Mutex<Option<StopMode>>,
}

impl Premises {
    pub fn open(claim: Claim, options: &Options) -> Result<Self, Failure> {
        milestones::starting(&claim);
        claim.announce(State::Starting);
        raise_file_limit();
        let signals = catch_signals().map_err(trouble)?;
        // Before the recovery, so that a long one does not fail a health check.
        let readiness =
            options.http.as_ref().map(|http| web::start(claim.home(), http)).transpose()?.unwrap_or_default();
        Ok(Self { claim, signals, readiness, ending: Mutex::default() })
    }

    pub fn announce_end(&self) {
        let was_immediate = self.ending.lock().is_some_and(|mode| mode.immediate);
        self.claim.announce(if was_immediate { State::EndedImmediately } else { State::EndedNormally });
    }

    pub fn remove_socket(&self) {
        let _ = self.claim.home().with_socket(|path| std::fs::remove_file(path));
    }
}

fn catch_signals() -> io::Result<UnixStream> {
    let (signals, raised) = UnixStream::pair()?;
    for signal in [SIGTERM, SIGINT] {
        signal_hook::low_level::pipe::register(signal, raised.try_clone()?)?;
    }
    Ok(signals)
}

/// Every connection takes a descriptor, and the usual soft limit is only a thousand.
fn raise_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}
