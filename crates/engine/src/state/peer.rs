//! Who is at the other end of a connection, and by which channel it came.

use std::net::{IpAddr, SocketAddr};

use super::clock::{Now, WallTime};
use openmqi_admin::Attributes;
use openmqi_model::{Id, Name};
use openmqi_protocol::tls::Session;

/// Who is at the other end, as the host established it.
#[derive(Clone, Debug, Default)]
pub struct Principal {
    /// Of a local program, by the system's word. A network client has none until the engine gives it one.
    pub user: String,
    pub groups: Vec<String>,
    pub uid: u32,
    pub pid: u32,
    /// Whether it is a local program of the queue manager's owner, or of root.
    pub is_owner: bool,
    /// Whether it is the server's own web gateway, which acts for whoever has logged in to it.
    pub is_gateway: bool,
    pub remote: Option<Remote>,
    /// This end of a network connection, and the peer's.
    pub socket: Option<[SocketAddr; 2]>,
    /// Whether the system has said that the peer's socket is the owner's. That vouches only for a channel's sender.
    pub is_owners_socket: bool,
}

#[derive(Clone, Debug)]
pub struct Remote {
    pub address: IpAddr,
    pub tls: Option<Session>,
}

impl Remote {
    /// The subject and the issuer.
    pub(crate) fn certificate(&self) -> Option<(&str, &str)> {
        self.tls.as_ref().and_then(|tls| Some((tls.subject.as_deref()?, tls.issuer.as_deref()?)))
    }
}

/// One client's use of a channel.
pub struct Instance {
    pub channel: String,
    /// Seconds; 0 for none.
    pub heartbeat: u32,
    pub max_length: u32,
    /// The channel was stopped during its unit of work, which it may finish.
    pub is_stopping: bool,
    pub started: WallTime,
    /// If the client is another queue manager's sender.
    pub receiving: Option<Box<Receiving>>,
}

/// One sender's connection.
#[derive(Clone)]
pub struct Receiving {
    pub definition: Attributes,
    pub partner: Name,
    pub batch_size: u32,
    pub is_fast: bool,
    /// Whether MCAUSER or a rule gave it a user. Without one it may put to any queue, but make nothing run.
    pub has_user: bool,
    /// The message that a full or inhibited queue is refusing, and how often it has.
    pub refused: Option<(Id, i32)>,
    pub traffic: Traffic,
}

/// What has crossed since a channel started.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub messages: u64,
    pub batches: u64,
    pub bytes: u64,
    pub last: Option<WallTime>,
}

impl Traffic {
    pub fn count(&mut self, messages: usize, bytes: usize, now: Now) {
        (self.messages, self.bytes) = (self.messages + messages as u64, self.bytes + bytes as u64);
        (self.batches, self.last) = (self.batches + 1, Some(now.wall));
    }
}
