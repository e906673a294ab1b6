//! The Unix socket that local programs connect to, and the connections that have not yet sent their greeting.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::rc::Rc;

use rustix::net::{self, RecvFlags};
use tracing::warn;

use super::local_session::LOCAL_LOGIN;
use super::poller::{PollKey, Poller};
use openmqi_engine::Principal;
use openmqi_protocol::check_version;
use openmqi_runtime::host;
use openmqi_runtime::transport::{self, GREETING_BYTES, Greeting, Pipe, StopMode};

pub(super) enum LocalCaller {
    Program(Box<Pipe>, Box<Principal>),
    Stop(StopMode),
    Backup(OwnedFd),
}

pub(super) struct LocalListener {
    key: PollKey,
    listener: Rc<UnixListener>,
    /// Keys rise, so the oldest is first.
    handshakes: BTreeMap<PollKey, OwnedFd>,
    /// A replica closes programs' connections. They then read the reason from the queue manager's state file.
    pub takes_programs: bool,
}

impl LocalListener {
    pub fn bind(path: &Path, poller: &mut Poller) -> io::Result<Self> {
        let _ = std::fs::remove_file(path);
        let listener = UnixListener::bind(path)?;
        // The permissions of its folder decide who can reach the socket, and the engine decides what they may do.
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o666))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            key: poller.add(&listener)?,
            listener: listener.into(),
            handshakes: BTreeMap::new(),
            takes_programs: true,
        })
    }

    pub fn has(&self, key: PollKey) -> bool {
        key == self.key || self.handshakes.contains_key(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.handshakes.is_empty()
    }

    /// Returns how many connections have not sent their greeting, and the oldest of them.
    pub fn pending_logins(&self) -> (usize, Option<PollKey>) {
        (self.handshakes.len(), self.handshakes.keys().next().copied())
    }

    pub fn drop_oldest_handshake(&mut self) {
        self.handshakes.pop_first();
    }

    pub fn handle_event(&mut self, key: PollKey, poller: &mut Poller) -> Option<LocalCaller> {
        let Some(socket) = self.handshakes.remove(&key) else {
            self.handshakes.extend(poller.accept(key, &self.listener));
            if self.handshakes.len() > LOCAL_LOGIN.max_pending {
                self.drop_oldest_handshake();
            }
            return None;
        };
        greet(socket, self.takes_programs, poller).inspect_err(|error| warn!("a connect failed: {error}")).ok()?
    }
}

/// Reads a connection's greeting. A server that is short of file descriptors can still be stopped or backed up.
fn greet(socket: OwnedFd, takes_programs: bool, poller: &mut Poller) -> io::Result<Option<LocalCaller>> {
    let (uid, pid) = openmqi_system::peer_of(socket.as_fd())?;
    let mut principal = host::local_principal(uid, pid);
    principal.is_gateway = principal.is_owner && principal.pid == std::process::id();
    let mut greeting = [0; GREETING_BYTES];
    net::recv(&socket, &mut greeting, RecvFlags::empty())?;
    match Greeting::parse(greeting) {
        Some(Greeting::Stop(mode)) if principal.is_owner => Ok(Some(LocalCaller::Stop(mode))),
        Some(Greeting::Backup) if principal.is_owner => Ok(Some(LocalCaller::Backup(socket))),
        Some(Greeting::Stop(_) | Greeting::Backup) => {
            Err(io::Error::other(format!("{} may not stop or copy the queue manager", principal.user)))
        }
        Some(Greeting::Connect { .. }) if !takes_programs => Ok(None),
        Some(Greeting::Connect { .. }) if !poller.has_descriptor_for(&socket) => {
            transport::refuse_connection(socket).map(|()| None)
        }
        Some(Greeting::Connect { version }) => {
            // The segment is sent before the check, because it carries the server's version to the library.
            let pipe = transport::send_segment(socket)?;
            check_version(version, "the program's library", "the queue manager").map_err(io::Error::other)?;
            Ok(Some(LocalCaller::Program(Box::new(pipe), Box::new(principal))))
        }
        None => Err(io::Error::other("the peer did not greet as openmqi does; if it is newer, upgrade this")),
    }
}
