//! The protocol between nodes, and between commands and their node. Releases must agree on it: add variants, and never
//! change one.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use rustix::net::sockopt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use super::erasure_state::NodeErasure;
use super::pending_writes::LONG_BYTES;
use super::report::GroupReport;
use super::types::AppliedState;
use openmqi_runtime::directory::KeySet;
use openmqi_runtime::host::replica::{GroupMember, LogItem, LogPosition, NodeVote};

/// TCP keepalive probes begin after this much silence.
const KEEPALIVE: Duration = Duration::from_secs(5);
/// The longest that a node may take over a question which it answers from memory, however slow the heartbeat.
pub const SHORT_TIMEOUT: Duration = Duration::from_secs(4);
/// The leader has this long to execute a command, which may have to wait for a handover.
pub const COMMAND_TIMEOUT: Duration = Duration::from_secs(60);

/// The first frame between nodes. It is answered with [`NodeAnswer::Done`].
#[derive(BorshSerialize, BorshDeserialize)]
pub enum NodeHello {
    /// It has the id of the node that is wanted, if that is known.
    First { queue_manager: String, name: String, id: Option<u64> },
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum NodeRequest {
    Append {
        node_vote: NodeVote,
        after: Option<LogPosition>,
        items: Vec<LogItem>,
        committed: Option<LogPosition>,
    },
    /// A pre-vote only asks whether the vote would be granted.
    Vote {
        node_vote: NodeVote,
        last: Option<LogPosition>,
        is_handover: bool,
        is_pre_vote: bool,
    },
    /// Frames with the snapshot's bytes follow this request, and then an empty frame.
    Snapshot {
        node_vote: NodeVote,
        applied_state: AppliedState,
    },
    TakeOver {
        node_vote: NodeVote,
        successor: u64,
        last: Option<LogPosition>,
    },
    Introduce,
    /// A command that another node forwards to the leader.
    Command(NodeCommand),
    /// It is like an empty `Append`, but its answer does not wait for the disk.
    Heartbeat {
        node_vote: NodeVote,
        after: Option<LogPosition>,
        committed: Option<LogPosition>,
    },
    Members,
    /// It is answered once the keys are on the node's disk.
    Keys(KeyOffer),
    /// Asks how far the node has got with erasing plain text.
    Erasure,
}

/// What a command asks of its own node, which passes it on to the leader.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum NodeCommand {
    Report,
    Join {
        id: u64,
        member: GroupMember,
    },
    Remove(String),
    HandOver(Option<String>),
    Users {
        old: String,
        new: String,
    },
    /// Lists a node that is to join, or to move to another address.
    Admit(GroupMember),
    /// Brings the command's own node up to all that the group has acknowledged.
    CatchUp,
    /// Gives the keys of the command's own node to the others, and has the leader put them in use.
    ShareKeys,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum NodeAnswer {
    Done,
    Conflict,
    /// A vote that outranks the request's, or the node's own after a snapshot.
    NodeVote(NodeVote),
    Voted {
        node_vote: NodeVote,
        is_granted: bool,
        last: Option<LogPosition>,
    },
    Introduction(Introduction),
    Report(GroupReport),
    HandedTo(String),
    /// An answer to a heartbeat: the node follows that leader, and is still writing.
    Busy,
    Members(MemberList),
    /// The index of the last entry that the leader has applied.
    Applied(u64),
    Erasure(NodeErasure),
    /// Each string says why one node does not have the keys.
    KeysShared(Vec<String>),
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct MemberList {
    /// The position of the entry that set the list. It is `None` from a node that knows of no group.
    pub place: Option<LogPosition>,
    pub members: Vec<GroupMember>,
}

#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct KeyBundle {
    /// KEYDIR, which a replica cannot read from its journal.
    pub folder: String,
    pub keys: Arc<KeySet>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct KeyOffer {
    pub from: u64,
    pub is_from_leader: bool,
    pub bundle: KeyBundle,
}

pub type NodeReply = Result<NodeAnswer, String>;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Introduction {
    pub id: u64,
    pub is_in_group: bool,
    /// Whether it holds a queue manager that no group has.
    pub is_unreplicated: bool,
    /// The names in its `--peers`, in order.
    pub peers: Vec<String>,
    pub leader: Option<(u64, GroupMember)>,
}

pub fn unexpected() -> io::Error {
    io::Error::other("its answer does not fit the request")
}

/// Encodes a value, preceded by its length.
pub fn frame<T: BorshSerialize>(value: &T) -> io::Result<Vec<u8>> {
    let length = borsh::object_length(value)?;
    let mut bytes = Vec::with_capacity(length + 4);
    u32::try_from(length).map_err(io::Error::other)?.serialize(&mut bytes)?;
    value.serialize(&mut bytes).map(|()| bytes)
}

pub fn reply(answer: io::Result<NodeAnswer>) -> io::Result<Vec<u8>> {
    frame::<NodeReply>(&answer.map_err(|error| error.to_string()))
}

/// Runs work that copies this many bytes, on another thread if they are many.
pub async fn off_thread_if_long<T: Send + 'static>(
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
    off_thread_if_long(bytes.len(), move || borsh::from_slice(&bytes))
        .await
        .map_err(|error| io::Error::other(format!("{error}; if that node is newer, upgrade this one")))
}

pub async fn receive_answer(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<NodeAnswer> {
    receive::<NodeReply>(stream).await?.map_err(io::Error::other)
}

pub async fn with_timeout<T>(timeout: Duration, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    let late = |_| Err(io::Error::new(io::ErrorKind::TimedOut, "it did not answer in time"));
    tokio::time::timeout(timeout, work).await.unwrap_or_else(late)
}

/// Waits for `look` to find something.
pub async fn poll_until<T>(timeout: Duration, mut look: impl FnMut() -> Option<T>) -> io::Result<T> {
    let watch = async {
        loop {
            if let Some(found) = look() {
                return Ok(found);
            }
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    with_timeout(timeout, watch).await
}

pub fn set_socket_options(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    sockopt::set_socket_keepalive(socket, true)?;
    sockopt::set_tcp_keepidle(socket, KEEPALIVE)?;
    sockopt::set_tcp_keepintvl(socket, Duration::from_secs(1))?;
    // Without this, data for a machine that has gone is sent again for a quarter of an hour.
    Ok(sockopt::set_tcp_user_timeout(socket, 3 * KEEPALIVE.as_millis() as u32)?)
}

/// Returns the host in `HOST:PORT`.
pub fn host_of(address: &str) -> &str {
    let host = address.rsplit_once(':').map_or(address, |(host, _)| host);
    Some(host.trim_matches(['[', ']'])).filter(|bare| bare.parse::<IpAddr>().is_ok()).unwrap_or(host)
}
