//! A client or a sending channel, whose requests and replies cross a TCP socket.

use std::io;
use std::mem;
use std::os::fd::BorrowedFd;
use std::sync::Arc;
use std::time::Duration;

use super::poller::{PollKey, Poller};
use super::session::{LoginLimits, Session};
use openmqi_model::Ledger;
use openmqi_protocol::{Reply, Request};
use openmqi_runtime::transport::{FromClient, FromServer, LongBody, NetworkStream};

/// A connection has this long for its handshake, and then this long again for its `Connect`.
pub(super) const LOGIN_TIMEOUT: Duration = Duration::from_secs(20);
pub(super) const NETWORK_LOGIN: LoginLimits = LoginLimits { max_pending: 256, timeout: Some(LOGIN_TIMEOUT) };

pub(super) struct NetworkSession {
    key: PollKey,
    stream: NetworkStream,
    /// Whether the poller reports when the socket becomes writable.
    awaits_writable: bool,
    /// It is `None` until the `Connect` has succeeded, and for a channel without heartbeats.
    heartbeat: Option<Duration>,
}

impl NetworkSession {
    pub fn new(key: PollKey, stream: NetworkStream) -> Self {
        Self { key, awaits_writable: stream.is_sending(), stream, heartbeat: None }
    }

    fn send(&mut self, value: &FromServer, poller: &Poller) -> io::Result<()> {
        self.stream.send(value)?;
        self.update_poller(poller)
    }

    /// Has the poller report a writable socket exactly while there are bytes to send.
    fn update_poller(&mut self, poller: &Poller) -> io::Result<()> {
        if mem::replace(&mut self.awaits_writable, self.stream.is_sending()) != self.awaits_writable {
            poller.watch_writable(self.key, &self.stream, self.awaits_writable)?;
        }
        Ok(())
    }
}

impl Session for NetworkSession {
    fn login_limits(&self) -> LoginLimits {
        NETWORK_LOGIN
    }

    fn admit(&mut self, max_length: usize, heartbeat: Option<Duration>, ledger: &Arc<Ledger>) -> io::Result<()> {
        self.heartbeat = heartbeat;
        self.stream.admit(max_length, heartbeat)?;
        self.stream.charge_to(ledger);
        Ok(())
    }

    fn read_socket(&mut self, poller: &Poller) -> io::Result<()> {
        self.flush_socket(poller)?;
        self.stream.pull()
    }

    fn next_from_socket(&mut self) -> io::Result<Option<FromClient>> {
        self.stream.take()
    }

    /// It shares no memory with the server, so it is never polled.
    fn mark_active(&mut self) -> bool {
        false
    }

    fn keep_polling(&mut self, _: bool) -> bool {
        false
    }

    fn has_polled_work(&mut self) -> bool {
        false
    }

    fn poll_request(&mut self) -> io::Result<Option<Request>> {
        Ok(None)
    }

    fn runs_on_another_cpu(&self) -> bool {
        self.stream.peer_runs_elsewhere()
    }

    fn is_sending(&self) -> bool {
        self.awaits_writable
    }

    fn delay_reply(&mut self) -> Option<Duration> {
        self.heartbeat
    }

    /// File descriptors cannot cross TCP.
    fn pass_lane(&self, _: [BorrowedFd; 2]) -> bool {
        false
    }

    fn send_reply(&mut self, reply: Reply, long_body: Option<LongBody>, _: bool, poller: &Poller) -> io::Result<()> {
        let reply = FromServer::Reply(reply);
        let Some(body) = long_body else { return self.send(&reply, poller) };
        self.stream.send_sharing(reply, body)?;
        self.flush_socket(poller)
    }

    fn send_heartbeat(&mut self, poller: &Poller) -> io::Result<()> {
        self.send(&FromServer::Heartbeat, poller)
    }

    fn forbid_reconnection(&mut self, poller: &Poller) -> io::Result<()> {
        self.send(&FromServer::Shutdown, poller)
    }

    fn flush_socket(&mut self, poller: &Poller) -> io::Result<()> {
        self.stream.push()?;
        self.update_poller(poller)
    }
}
