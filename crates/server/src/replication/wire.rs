//! What nodes say to each other, and commands to their node. Releases must agree on it: add variants, never change one.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use rustix::net::sockopt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use super::erasure_state::NodeErasure;
use super::report::Report;
use super::types::Standing;
use super::unwritten::LONG_BYTES;
use openmqi_runtime::directory::KeySet;
use openmqi_runtime::host::replica::{Ballot, Item, Member, Place};

/// After this much silence the system begins to ask whether the other machine is still there.
const KEEPALIVE: Duration = Duration::from_secs(5);
/// The most that a node has for a question which it answers from memory, however slow the heartbeat.
pub const BRIEF_PATIENCE: Duration = Duration::from_secs(4);
/// How long the leader has to carry out an order, which may have to wait for a handover.
pub const ORDER_PATIENCE: Duration = Duration::from_secs(60);

/// The first frame between nodes. It is answered with [`Answer::Done`].
#[derive(BorshSerialize, BorshDeserialize)]
pub enum Hello {
    /// With the id of the node that is wanted, if it is known.
    First { queue_manager: String, name: String, id: Option<u64> },
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Request {
    Append {
        ballot: Ballot,
        after: Option<Place>,
        items: Vec<Item>,
        committed: Option<Place>,
    },
    /// A trial only asks whether the vote would be given.
    Vote {
        ballot: Ballot,
        last: Option<Place>,
        is_handover: bool,
        is_trial: bool,
    },
    /// Frames of its bytes follow, and then an empty one.
    Snapshot {
        ballot: Ballot,
        standing: Standing,
    },
    TakeOver {
        ballot: Ballot,
        successor: u64,
        last: Option<Place>,
    },
    Introduce,
    /// For the leader.
    Order(Order),
    /// As an `Append` of nothing, but it does not wait for the disk.
    Heartbeat {
        ballot: Ballot,
        after: Option<Place>,
        committed: Option<Place>,
    },
    Members,
    /// It is answered once they are on the node's disk.
    Keys(Offer),
    /// Asks how far the node has got with erasing plain text.
    Erasure,
}

/// What a command asks of its own node, which passes it on to the leader.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Order {
    Report,
    Join {
        id: u64,
        member: Member,
    },
    Remove(String),
    HandOver(Option<String>),
    Users {
        old: String,
        new: String,
    },
    /// Keeps a place for a node that is to join, or to move.
    Admit(Member),
    /// Brings the command's own node up to all that the group has acknowledged.
    CatchUp,
    /// Gives the keys of the command's own node to the others, and has the leader put them in use.
    ShareKeys,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Answer {
    Done,
    Conflict,
    /// A vote that outranks the request's, or the node's own after a snapshot.
    Ballot(Ballot),
    Voted {
        ballot: Ballot,
        is_given: bool,
        last: Option<Place>,
    },
    Introduction(Introduction),
    Report(Report),
    HandedTo(String),
    /// To a heartbeat: it follows that leader, and is still writing.
    Busy,
    Members(MemberList),
    /// The index of the last item that the leader has applied.
    Applied(u64),
    Erasure(NodeErasure),
    /// Says of each node that has not got the keys why not.
    KeysShared(Vec<String>),
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct MemberList {
    /// Of the item that set it. `None` from a node that knows of no group.
    pub place: Option<Place>,
    pub members: Vec<Member>,
}

#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Bundle {
    /// KEYDIR, which a replica cannot read from its journal.
    pub folder: String,
    pub keys: Arc<KeySet>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Offer {
    pub from: u64,
    pub is_from_leader: bool,
    pub bundle: Bundle,
}

pub type Reply = Result<Answer, String>;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Introduction {
    pub id: u64,
    pub is_in_group: bool,
    /// Whether it holds a queue manager that no group has.
    pub is_unreplicated: bool,
    /// The names in its `--peers`, in order.
    pub peers: Vec<String>,
    pub leader: Option<(u64, Member)>,
}

pub fn unexpected() -> io::Error {
    io::Error::other("its answer does not fit the request")
}

/// A value behind its length.
pub fn frame<T: BorshSerialize>(value: &T) -> io::Result<Vec<u8>> {
    let length = borsh::object_length(value)?;
    let mut bytes = Vec::with_capacity(length + 4);
    u32::try_from(length).map_err(io::Error::other)?.serialize(&mut bytes)?;
    value.serialize(&mut bytes).map(|()| bytes)
}

pub fn reply(answer: io::Result<Answer>) -> io::Result<Vec<u8>> {
    frame::<Reply>(&answer.map_err(|error| error.to_string()))
}

/// Does work that copies this many bytes, on another thread if they are many.
pub async fn copying<T: Send + 'static>(
    bytes: usize,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    if bytes > LONG_BYTES { tokio::task::spawn_blocking(work).await? } else { work() }
}

pub async fn write(stream: &mut (impl AsyncWrite + Unpin), frame: &[u8]) -> io::Result<()> {
    stream.write_all(frame).await?;
    stream.flush().await
}

pub async fn receive<T: BorshDeserialize + Send + 'static>(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<T> {
    let mut bytes = vec![0; stream.read_u32_le().await? as usize];
    stream.read_exact(&mut bytes).await?;
    copying(bytes.len(), move || borsh::from_slice(&bytes))
        .await
        .map_err(|error| io::Error::other(format!("{error}; if that node is newer, upgrade this one")))
}

pub async fn receive_answer(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<Answer> {
    receive::<Reply>(stream).await?.map_err(io::Error::other)
}

pub async fn within<T>(patience: Duration, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    let late = |_| Err(io::Error::new(io::ErrorKind::TimedOut, "it did not answer in time"));
    tokio::time::timeout(patience, work).await.unwrap_or_else(late)
}

/// Waits for `look` to find something.
pub async fn until<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> io::Result<T> {
    let watch = async {
        loop {
            if let Some(found) = look() {
                return Ok(found);
            }
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    within(patience, watch).await
}

pub fn tune(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    sockopt::set_socket_keepalive(socket, true)?;
    sockopt::set_tcp_keepidle(socket, KEEPALIVE)?;
    sockopt::set_tcp_keepintvl(socket, Duration::from_secs(1))?;
    // Without this, data for a machine that has gone is sent again for a quarter of an hour.
    Ok(sockopt::set_tcp_user_timeout(socket, 3 * KEEPALIVE.as_millis() as u32)?)
}

/// The host in `HOST:PORT`.
pub fn host_of(address: &str) -> &str {
    let host = address.rsplit_once(':').map_or(address, |(host, _)| host);
    Some(host.trim_matches(['[', ']'])).filter(|bare| bare.parse::<IpAddr>().is_ok()).unwrap_or(host)
}
