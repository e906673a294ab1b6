//! How a local connection starts: the client sends a greeting, and the server answers with a shared segment.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use rustix::io::retry_on_intr;
use rustix::net::{self, AddressFamily, SendFlags, SocketAddrUnix, SocketFlags, SocketType};

use super::descriptors::{receive_with_files, send_with_files};
use super::pipe::{Pipe, PipeSide, SEGMENT_BYTES};
use openmqi_system::{CloseOnFork, SharedMemory};

pub const GREETING_BYTES: usize = 8;
/// The server sends this in place of its version if it has no room for another connection.
const FULL: [u8; 4] = *b"FULL";

/// The first bytes on a socket. Stopping needs no matching version, so a new release can end an old one's server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greeting {
    Connect {
        version: u32,
    },
    Stop(StopMode),
    /// Answered with a stream of the journal's snapshot.
    Backup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StopMode {
    /// Without waiting for programs to disconnect.
    pub immediate: bool,
    /// Whether network clients that can are to reconnect.
    pub reconnect: bool,
}

impl Greeting {
    pub fn parse(bytes: [u8; GREETING_BYTES]) -> Option<Self> {
        match bytes.split_first_chunk::<4>()? {
            (b"OMQI", version) => Some(Self::Connect { version: u32::from_le_bytes(version.try_into().ok()?) }),
            (b"BACK", [0, 0, 0, 0]) => Some(Self::Backup),
            (b"STOP", &[immediate, reconnect, 0, 0]) => {
                Some(Self::Stop(StopMode { immediate: immediate != 0, reconnect: reconnect != 0 }))
            }
            _ => None,
        }
    }

    /// Connects to the server's socket and sends the greeting.
    pub fn send_to(self, path: &Path) -> io::Result<CloseOnFork<OwnedFd>> {
        let bytes = match self {
            Self::Connect { version } => [&b"OMQI"[..], &version.to_le_bytes()].concat(),
            Self::Backup => [*b"BACK", [0; 4]].concat(),
            Self::Stop(mode) => [*b"STOP", [mode.immediate.into(), mode.reconnect.into(), 0, 0]].concat(),
        };
        let open = || Ok(net::socket_with(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?);
        let (socket, address) = (CloseOnFork::open(open)?, SocketAddrUnix::new(path)?);
        retry_on_intr(|| net::connect(&*socket, &address))?;
        retry_on_intr(|| net::send(&*socket, &bytes, SendFlags::NOSIGNAL))?;
        Ok(socket)
    }
}

/// The client's side of the handshake. An error of the kind `Unsupported` means that the server speaks another version.
pub fn connect(path: &Path) -> io::Result<Pipe> {
    let socket = Greeting::Connect { version: openmqi_protocol::VERSION }.send_to(path)?;
    let mut version = [0; 4];
    let (length, mut files) = receive_with_files(&*socket, &mut version)?;
    if length == 0 {
        return Err(io::ErrorKind::ConnectionReset.into());
    }
    if version == FULL {
        return Err(io::Error::new(io::ErrorKind::QuotaExceeded, "it has no file descriptor for another connection"));
    }
    openmqi_protocol::check_version(u32::from_le_bytes(version), "the running queue manager", "this library")
        .map_err(|advice| io::Error::new(io::ErrorKind::Unsupported, advice))?;
    let segment = files.pop().ok_or_else(|| io::Error::other("this process cannot open another file"))?;
    Ok(Pipe::new(PipeSide::Client, socket, SharedMemory::map(segment, SEGMENT_BYTES)?))
}

/// The server's side of the handshake, once it has read the greeting. A client of another version sees that from the
/// answer, and disconnects.
pub fn send_segment(socket: OwnedFd) -> io::Result<Pipe> {
    let (memory, segment) = SharedMemory::create(SEGMENT_BYTES)?;
    send_with_files(&socket, &openmqi_protocol::VERSION.to_le_bytes(), &[segment.as_fd()])?;
    Ok(Pipe::new(PipeSide::Server, CloseOnFork::open(|| Ok(socket))?, memory))
}

/// The server's answer if it has no room. The client gets an error of the kind `QuotaExceeded`.
pub fn refuse_connection(socket: OwnedFd) -> io::Result<()> {
    Ok(net::send(socket, &FULL, SendFlags::NOSIGNAL).map(drop)?)
}
