//! The Unix socket on which local programs arrive, until each has said what it wants.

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
use super::poller::{Key, Poller};
use openmqi_engine::Principal;
use openmqi_protocol::check_version;
use openmqi_runtime::host;
use openmqi_runtime::transport::{self, GREETING_BYTES, Greeting, Pipe, StopMode};

pub(super) enum Visitor {
    Program(Box<Pipe>, Box<Principal>),
    Stop(StopMode),
    Backup(OwnedFd),
}

pub(super) struct Greeter {
    key: Key,
    listener: Rc<UnixListener>,
    /// Keys rise, so the oldest is first.
    newcomers: BTreeMap<Key, OwnedFd>,
    /// A replica hangs up on programs, which then find the reason in its state.
    pub takes_programs: bool,
}

impl Greeter {
    pub fn bind(path: &Path, poller: &mut Poller) -> io::Result<Self> {
        let _ = std::fs::remove_file(path);
        let listener = UnixListener::bind(path)?;
        // Its folder decides who can reach it, and the engine what they may do.
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o666))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            key: poller.add(&listener)?,
            listener: listener.into(),
            newcomers: BTreeMap::new(),
            takes_programs: true,
        })
    }

    pub fn has(&self, key: Key) -> bool {
        key == self.key || self.newcomers.contains_key(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.newcomers.is_empty()
    }

    /// How many have not said what they want, and the oldest of them.
    pub fn strangers(&self) -> (usize, Option<Key>) {
        (self.newcomers.len(), self.newcomers.keys().next().copied())
    }

    pub fn drop_oldest_stranger(&mut self) {
        self.newcomers.pop_first();
    }

    pub fn hear(&mut self, key: Key, poller: &mut Poller) -> Option<Visitor> {
        let Some(socket) = self.newcomers.remove(&key) else {
            self.newcomers.extend(poller.accept(key, &self.listener));
            if self.newcomers.len() > LOCAL_LOGIN.max_pending {
                self.drop_oldest_stranger();
            }
            return None;
        };
        greet(socket, self.takes_programs, poller).inspect_err(|error| warn!("a connect failed: {error}")).ok()?
    }
}

/// A server that has no room for another program can still be stopped or copied.
fn greet(socket: OwnedFd, takes_programs: bool, poller: &mut Poller) -> io::Result<Option<Visitor>> {
    let (uid, pid) = openmqi_system::peer_of(socket.as_fd())?;
    let mut principal = host::local_principal(uid, pid);
    principal.is_gateway = principal.is_owner && principal.pid == std::process::id();
    let mut greeting = [0; GREETING_BYTES];
    net::recv(&socket, &mut greeting, RecvFlags::empty())?;
    match Greeting::parse(greeting) {
        Some(Greeting::Stop(mode)) if principal.is_owner => Ok(Some(Visitor::Stop(mode))),
        Some(Greeting::Backup) if principal.is_owner => Ok(Some(Visitor::Backup(socket))),
        Some(Greeting::Stop(_) | Greeting::Backup) => {
            Err(io::Error::other(format!("{} may not stop or copy the queue manager", principal.user)))
        }
        Some(Greeting::Connect { .. }) if !takes_programs => Ok(None),
        Some(Greeting::Connect { .. }) if !poller.has_room_for(&socket) => transport::turn_away(socket).map(|()| None),
        Some(Greeting::Connect { version }) => {
            // The answer tells the library too.
            let pipe = transport::send_segment(socket)?;
            check_version(version, "the program's library", "the queue manager").map_err(io::Error::other)?;
            Ok(Some(Visitor::Program(Box::new(pipe), Box::new(principal))))
        }
        None => Err(io::Error::other("the peer did not greet as openmqi does; if it is newer, upgrade this")),
    }
}
