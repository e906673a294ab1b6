//! One end of a network connection: whole values over TCP, with or without TLS. Nothing here blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use rustix::io::retry_on_intr;
use rustix::net::{self, RecvFlags, SendFlags, sockopt};

use super::frame::{self, FrameReader};
use super::outgoing::{LongBody, Outgoing};
use openmqi_model::Ledger;
use openmqi_protocol::{Reply, Request};
use openmqi_system::CloseOnFork;

/// The most bytes read in one turn, so that a fast peer does not starve the others.
const TURN_BYTES: usize = 256 * 1024;

/// The first value in each direction. Its form never changes, so that any two releases can tell that they differ.
#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct NetworkHello {
    magic: [u8; 8],
    version: u32,
    /// From the server: whether a password may be sent on this connection.
    pub takes_passwords: bool,
}

impl NetworkHello {
    pub fn new(takes_passwords: bool) -> Self {
        Self { magic: *b"openmqi\n", version: openmqi_protocol::VERSION, takes_passwords }
    }

    /// An error of the kind `Unsupported` says which end to upgrade.
    pub fn check(&self) -> io::Result<()> {
        if self.magic != *b"openmqi\n" {
            return Err(io::Error::other("the other end is not openmqi"));
        }
        let checked = openmqi_protocol::check_version(self.version, "the other end", "this end");
        checked.map_err(|advice| io::Error::new(ErrorKind::Unsupported, advice))
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum FromClient<R = Request> {
    Request(R),
    Interrupt,
    /// A request whose answer the client's session is to keep.
    Numbered(u64, R),
    /// The message that the call of this number took has reached the program.
    Received(u64),
    /// The client will not reconnect.
    Leaving,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum FromServer {
    Reply(Reply),
    /// The reply is still to come.
    Heartbeat,
    /// The queue manager is stopping, and its clients are not to reconnect.
    Shutdown,
}

/// A socket, and the flags that each write has besides the usual ones.
struct Socket(CloseOnFork<OwnedFd>, SendFlags);

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(retry_on_intr(|| net::recv(&*self.0, &mut *buffer, RecvFlags::DONTWAIT))?.0)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(retry_on_intr(|| net::send(&*self.0, bytes, self.1 | SendFlags::DONTWAIT | SendFlags::NOSIGNAL))?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct NetworkStream {
    socket: Socket,
    tls: Option<Box<rustls::Connection>>,
    incoming: Vec<u8>,
    outgoing: Outgoing,
    frame_reader: FrameReader,
}

impl NetworkStream {
    pub fn new(socket: CloseOnFork<OwnedFd>) -> io::Result<Self> {
        sockopt::set_tcp_nodelay(&*socket, true)?;
        Ok(Self {
            socket: Socket(socket, SendFlags::empty()),
            tls: None,
            incoming: Vec::new(),
            outgoing: Outgoing::default(),
            frame_reader: FrameReader::new(frame::UNAUTHENTICATED_LIMIT),
        })
    }

    /// Call it before anything has been read or sent.
    pub fn start_tls(&mut self, tls: rustls::Connection) {
        self.tls = Some(Box::new(tls));
    }

    /// Whether the peer's first byte, which stays unread, opens a TLS handshake. `None` if it has not come.
    pub fn opens_with_tls(&self) -> io::Result<Option<bool>> {
        const HANDSHAKE_RECORD: u8 = 22;
        let mut first = [0];
        let peeked = net::recv(&*self.socket.0, &mut first, RecvFlags::PEEK | RecvFlags::DONTWAIT);
        Ok(unless_blocked(peeked.map_err(io::Error::from))?.map(|_| first[0] == HANDSHAKE_RECORD))
    }

    pub fn tls(&self) -> Option<&rustls::Connection> {
        self.tls.as_deref()
    }

    /// Applies the limits that the two ends agreed, and turns on TCP keepalive to detect a peer that vanishes while
    /// idle.
    pub fn admit(&mut self, max_length: usize, heartbeat: Option<Duration>) -> io::Result<()> {
        const PROBES: u32 = 3;
        self.frame_reader.limit = (max_length + frame::OVERHEAD).min(frame::MAX_FRAME);
        let Some(heartbeat) = heartbeat.map(|it| it.min(Duration::from_secs(3600))) else { return Ok(()) };
        let socket = &*self.socket.0;
        sockopt::set_socket_keepalive(socket, true)?;
        sockopt::set_tcp_keepidle(socket, heartbeat)?;
        sockopt::set_tcp_keepintvl(socket, (heartbeat / PROBES).max(Duration::from_secs(1)))?;
        Ok(sockopt::set_tcp_keepcnt(socket, PROBES)?)
    }

    /// From now on, a long value is taken only if the account has room for it.
    pub fn charge_to(&mut self, ledger: &Arc<Ledger>) {
        self.frame_reader.ledger = Some(Arc::clone(ledger));
    }

    /// Sends what can go now. [`NetworkStream::push`] sends the rest.
    pub fn send(&mut self, value: &impl BorshSerialize) -> io::Result<()> {
        self.outgoing.append(value)?;
        self.push()
    }

    /// As `send`, but the system may hold the value back for a fifth of a second, to share a packet with whatever comes
    /// next.
    pub fn send_with_next(&mut self, value: &impl BorshSerialize) -> io::Result<()> {
        self.socket.1 = SendFlags::MORE;
        let sent = self.send(value);
        self.socket.1 = SendFlags::empty();
        sent
    }

    /// As `send`, for a value that holds a long message, which is not copied.
    pub fn send_sharing(&mut self, value: impl BorshSerialize, body: LongBody) -> io::Result<()> {
        self.outgoing.append_sharing(value, body, self.frame_reader.ledger.as_ref())?;
        self.push()
    }

    pub fn push(&mut self) -> io::Result<()> {
        loop {
            let rest = self.outgoing.next();
            let taken = match &mut self.tls {
                Some(tls) if tls.wants_write() => unless_blocked(tls.write_tls(&mut self.socket))?.map(|_| 0),
                _ if rest.is_empty() => break,
                Some(tls) if tls.is_handshaking() => None,
                Some(tls) => Some(tls.writer().write(rest)?),
                None => unless_blocked(self.socket.write(rest))?,
            };
            let Some(taken) = taken else { return Ok(()) };
            self.outgoing.advance(taken);
        }
        Ok(())
    }

    /// Whether [`NetworkStream::push`] waits for the socket to have room.
    pub fn is_sending(&self) -> bool {
        match &self.tls {
            Some(tls) => tls.wants_write(),
            None => !self.outgoing.is_empty(),
        }
    }

    /// Reads some of what has arrived. Fails once the peer has gone, but [`NetworkStream::take`] still gives what it
    /// sent.
    pub fn pull(&mut self) -> io::Result<()> {
        let mut chunk = [MaybeUninit::uninit(); 16 * 1024];
        for _ in 0..TURN_BYTES / chunk.len() {
            let Some(tls) = &mut self.tls else {
                let received = net::recv(&*self.socket.0, &mut chunk, RecvFlags::DONTWAIT);
                match unless_blocked(received.map_err(io::Error::from))? {
                    Some((_, 0)) => return Err(ErrorKind::UnexpectedEof.into()),
                    Some(((bytes, _), _)) => self.incoming.extend_from_slice(bytes),
                    None => break,
                }
                if self.has_frame() {
                    break;
                }
                continue;
            };
            match unless_blocked(tls.read_tls(&mut self.socket))? {
                Some(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Some(_) => {}
                None => break,
            }
            if let Err(error) = tls.process_new_packets() {
                // The alert tells the peer why.
                let _ = tls.write_tls(&mut self.socket);
                return Err(io::Error::new(ErrorKind::InvalidData, error));
            }
            unless_blocked(tls.reader().read_to_end(&mut self.incoming))?;
            if self.has_frame() {
                break;
            }
        }
        self.push()
    }

    /// Whether what last arrived was handled on another CPU. On loopback that is where the peer runs.
    pub fn peer_runs_elsewhere(&self) -> bool {
        sockopt::socket_incoming_cpu(&*self.socket.0).is_ok_and(|cpu| cpu != openmqi_system::current_cpu())
    }

    pub fn has_frame(&self) -> bool {
        self.incoming
            .split_first_chunk()
            .is_some_and(|(length, rest)| rest.len() >= u32::from_le_bytes(*length) as usize)
    }

    pub fn take<T: BorshDeserialize>(&mut self) -> io::Result<Option<T>> {
        self.frame_reader.take(&mut self.incoming)
    }
}

impl AsFd for NetworkStream {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.0.as_fd()
    }
}

fn unless_blocked<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => result.map(Some),
    }
}
