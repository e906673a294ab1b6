//! Connects to other nodes, and carries openraft's calls to them.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use openraft::base::{BoxFuture, BoxStream};
use openraft::errors::{RPCError, ReplicationClosed, StreamingError, Unreachable};
use openraft::network::{RPCOption, RaftNetworkFactory, RaftNetworkV2};
use openraft::raft::{
    AppendEntriesRequest, AppendEntriesResponse, SnapshotResponse, StreamAppendResult, TransferLeaderRequest,
    TransferLeaderResponse, VoteRequest, VoteResponse,
};
use openraft::type_config::alias::SnapshotOf;
use parking_lot::Mutex;
use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio_rustls::TlsConnector;
use tracing::{info, warn};

use super::key_store::GroupKeys;
use super::lease::VotePromise;
use super::pending_writes::time_for;
use super::protocol::{self, KeyBundle, NodeAnswer, NodeHello, NodeRequest, SHORT_TIMEOUT, unexpected, with_timeout};
use super::raft_storage::SnapshotContents;
use super::settings::NodeSettings;
use super::tls::Certificate;
use super::types::{RaftTypes, Vote, applied_state_of, item_of, log_id_of, node_vote_of, place_of, vote_of};
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::GroupMember;

/// A node must answer within this many heartbeats.
const TIMEOUT_HEARTBEATS: u32 = 15;
/// A notice of a commit waits this long for log entries to be sent with. Replicas lose nothing by hearing it late.
const COMMIT_DELAY: Duration = Duration::from_millis(5);
/// The size of one frame of a snapshot, and the number of frames that are read ahead.
const CHUNK_BYTES: usize = 256 << 10;
const CHUNKS_AHEAD: usize = 4;

type OutboundStream = tokio_rustls::client::TlsStream<TcpStream>;

pub struct Dialler {
    pub promise: VotePromise,
    pub keys: Arc<GroupKeys>,
    connector: TlsConnector,
    has_certificates: bool,
    queue_manager: String,
    peers: Vec<GroupMember>,
    heartbeat: Duration,
    /// The group's addresses by id. openraft keeps a connection's old one when a node moves.
    addresses: Mutex<BTreeMap<u64, String>>,
    /// Why each node could not be reached, by name, with the id that was wanted.
    troubles: Mutex<BTreeMap<String, (Option<u64>, String)>>,
    /// Each snapshot that is being sent holds a clone of this, so the reference count shows whether there is one.
    sending: Arc<()>,
}

impl Dialler {
    pub fn new(home: &Home, settings: &NodeSettings, id: u64) -> Self {
        Self {
            keys: Arc::new(GroupKeys::new(home, id)),
            promise: VotePromise::new(settings.heartbeat),
            connector: Arc::clone(&settings.tls.client_config).into(),
            has_certificates: settings.tls.has_certificates,
            queue_manager: home.name().to_string(),
            peers: settings.peers.clone(),
            heartbeat: settings.heartbeat,
            addresses: Mutex::default(),
            troubles: Mutex::default(),
            sending: Arc::default(),
        }
    }

    pub fn timeout(&self) -> Duration {
        self.heartbeat * TIMEOUT_HEARTBEATS
    }

    pub fn short_timeout(&self) -> Duration {
        self.timeout().min(SHORT_TIMEOUT)
    }

    pub fn set_addresses<'a>(&self, members: impl Iterator<Item = (&'a u64, &'a GroupMember)>) {
        *self.addresses.lock() = members.map(|(&id, member)| (id, member.address.clone())).collect();
    }

    pub fn trouble_with(&self, name: &str) -> Option<String> {
        self.troubles.lock().get(name).map(|(_, why)| why.clone())
    }

    pub fn is_sending_snapshot(&self) -> bool {
        Arc::strong_count(&self.sending) > 1
    }

    /// Makes one call on a new connection.
    pub async fn ask(
        &self,
        id: Option<u64>,
        member: &GroupMember,
        request: &NodeRequest,
        timeout: Duration,
    ) -> io::Result<NodeAnswer> {
        with_timeout(timeout, exchange(&mut self.connect(id, member).await?, &protocol::frame(request)?)).await
    }

    /// Makes one call on a new connection, and does not log a failure. It is for calls that are retried until they
    /// succeed.
    pub async fn ask_quietly(&self, id: u64, member: &GroupMember, request: &NodeRequest) -> io::Result<NodeAnswer> {
        let mut connection = self.connect_at(Some(id), member).await?;
        with_timeout(self.timeout(), exchange(&mut connection, &protocol::frame(request)?)).await
    }

    /// Sends the keys that the next entries or snapshot may need, unless they equal those already `sent` on this
    /// connection.
    async fn send_keys(&self, connection: &mut OutboundStream, sent: &mut KeyBundle) -> io::Result<()> {
        let Some(request) = self.keys.due_after(sent) else { return Ok(()) };
        with_timeout(self.timeout(), exchange(connection, &protocol::frame(&request)?)).await.map(drop)
    }

    /// Tries the address that the group has for a node, and then the one in `--peers`, in case it has moved.
    pub async fn connect(&self, id: Option<u64>, member: &GroupMember) -> io::Result<OutboundStream> {
        let address = id.and_then(|id| self.addresses.lock().get(&id).cloned());
        let member =
            &GroupMember { address: address.unwrap_or_else(|| member.address.clone()), name: member.name.clone() };
        let mut connection = self.connect_at(id, member).await;
        if let Some(moved) =
            self.peers.iter().find(|peer| connection.is_err() && peer.name == member.name && *peer != member)
        {
            connection = self.connect_at(id, moved).await.or(connection);
        }
        let (GroupMember { name, address }, mut troubles) = (member, self.troubles.lock());
        // While a new node replaces one of the same name, only one of the two ids answers, so success with one says
        // nothing of the other.
        let is_about_it = troubles.get(name).is_some_and(|(wanted, _)| wanted.zip(id).is_none_or(|(it, id)| it == id));
        match connection.as_ref().map_err(describe) {
            Ok(_) if is_about_it && troubles.remove(name).is_some() => {
                info!("node {name} can be reached again")
            }
            Err(why) if troubles.insert(name.clone(), (id, why.clone())).is_none_or(|(_, said)| said != why) => {
                warn!("node {name} at {address} cannot be reached: {why}")
            }
            _ => {}
        }
        connection
    }

    async fn connect_at(&self, id: Option<u64>, member: &GroupMember) -> io::Result<OutboundStream> {
        let GroupMember { name, address } = member;
        let hello =
            protocol::frame(&NodeHello::First { queue_manager: self.queue_manager.clone(), name: name.clone(), id })?;
        let host = ServerName::try_from(protocol::host_of(address).to_owned()).map_err(io::Error::other)?;
        let connect = async {
            let socket = TcpStream::connect(address).await?;
            protocol::set_socket_options(&socket)?;
            let mut connection = self.connector.connect(host, socket).await?;
            if self.has_certificates {
                Certificate::of_peer(connection.get_ref().1)?.check_is_of(member).map_err(io::Error::other)?;
            }
            exchange(&mut connection, &hello).await.map(|_| connection)
        };
        with_timeout(self.timeout(), connect).await
    }
}

fn describe(error: &io::Error) -> String {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>()) {
        Some(tls) => format!("the two must have the same group key, or certificates that each trusts ({tls})"),
        None => error.to_string(),
    }
}

async fn exchange(connection: &mut OutboundStream, frame: &[u8]) -> io::Result<NodeAnswer> {
    protocol::write(connection, frame).await?;
    protocol::receive_answer(connection).await
}

pub struct NodeClientFactory(pub Arc<Dialler>);

type QueuedCall = (NodeRequest, oneshot::Sender<io::Result<NodeAnswer>>);

/// The client for one other node. A separate task holds the connection, so that a call which openraft cancels does not
/// break it.
pub struct NodeClient {
    dialler: Arc<Dialler>,
    id: u64,
    member: GroupMember,
    calls: mpsc::Sender<QueuedCall>,
    is_for_heartbeats: bool,
}

impl RaftNetworkFactory<RaftTypes> for NodeClientFactory {
    type Network = NodeClient;

    async fn new_client(&mut self, id: u64, member: &GroupMember) -> NodeClient {
        let (calls, called) = mpsc::channel(1);
        tokio::spawn(run_calls(Arc::clone(&self.0), id, member.clone(), called));
        NodeClient { dialler: Arc::clone(&self.0), id, member: member.clone(), calls, is_for_heartbeats: false }
    }

    async fn new_heartbeat_client(&mut self, id: u64, member: &GroupMember) -> NodeClient {
        NodeClient { is_for_heartbeats: true, ..self.new_client(id, member).await }
    }
}

async fn run_calls(dialler: Arc<Dialler>, id: u64, member: GroupMember, mut calls: mpsc::Receiver<QueuedCall>) {
    let mut kept = None;
    while let Some((request, caller)) = calls.recv().await {
        if caller.is_closed() {
            continue;
        }
        let call = async {
            let (mut connection, mut sent_keys) = match kept.take() {
                Some(kept) => kept,
                None => (dialler.connect(Some(id), &member).await?, KeyBundle::default()),
            };
            if let NodeRequest::Append { .. } = request {
                dialler.send_keys(&mut connection, &mut sent_keys).await?;
            }
            let frame =
                protocol::off_thread_if_long(borsh::object_length(&request)?, move || protocol::frame(&request))
                    .await?;
            let timeout = dialler.timeout() + time_for(frame.len());
            with_timeout(timeout, exchange(&mut connection, &frame))
                .await
                .inspect(|_| kept = Some((connection, sent_keys)))
        };
        let _ = caller.send(call.await);
    }
}

fn unreachable(error: impl ToString) -> Unreachable<RaftTypes> {
    Unreachable::from_string(error)
}

impl NodeClient {
    async fn call(&self, request: NodeRequest) -> Result<NodeAnswer, Unreachable<RaftTypes>> {
        let (caller, answer) = oneshot::channel();
        self.calls.send((request, caller)).await.map_err(unreachable)?;
        answer.await.map_err(unreachable)?.map_err(unreachable)
    }

    async fn request_vote(
        &self,
        vote: VoteRequest<RaftTypes>,
        is_pre_vote: bool,
    ) -> Result<VoteResponse<RaftTypes>, RPCError<RaftTypes>> {
        self.dialler.promise.allows_vote(vote.leadership_transfer).map_err(unreachable)?;
        let (node_vote, last) = (node_vote_of(vote.vote), vote.last_log_id.map(place_of));
        match self
            .call(NodeRequest::Vote { node_vote, last, is_handover: vote.leadership_transfer, is_pre_vote })
            .await?
        {
            NodeAnswer::Voted { node_vote, is_granted, last } => {
                Ok(VoteResponse::new(vote_of(node_vote), last.map(log_id_of), is_granted))
            }
            _ => Err(unreachable(unexpected()).into()),
        }
    }

    async fn send_snapshot(&self, request: NodeRequest, snapshot: Snapshot<Directory>) -> io::Result<NodeAnswer> {
        let mut connection = match self.dialler.connect(Some(self.id), &self.member).await {
            Ok(connection) => connection,
            // Each retry costs a copy of the journal's index, so this returns only when the node can be reached again.
            Err(error) => {
                drop(snapshot);
                while self.dialler.connect(Some(self.id), &self.member).await.is_err() {
                    tokio::time::sleep(self.dialler.heartbeat).await;
                }
                return Err(error);
            }
        };
        let _sending = Arc::clone(&self.dialler.sending);
        self.dialler.send_keys(&mut connection, &mut KeyBundle::default()).await?;
        with_timeout(self.dialler.timeout(), exchange(&mut connection, &protocol::frame(&request)?)).await?;
        let (chunks, mut read) = mpsc::channel(CHUNKS_AHEAD);
        let reading = tokio::task::spawn_blocking(move || {
            let mut chunks = io::BufWriter::with_capacity(CHUNK_BYTES, ChunkWriter(chunks));
            snapshot.write_to(&mut chunks).map_err(io::Error::other).and_then(|()| chunks.flush())
        });
        while let Some(frame) = read.recv().await {
            protocol::write(&mut connection, &frame).await?;
        }
        reading.await??;
        exchange(&mut connection, &protocol::frame(&Vec::<u8>::new())?).await
    }
}

/// Cuts what is written to it into frames, and sends them to a channel.
struct ChunkWriter(mpsc::Sender<Vec<u8>>);

impl Write for ChunkWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.0
            .blocking_send(protocol::frame(&chunk)?)
            .map(|()| chunk.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl RaftNetworkV2<RaftTypes> for NodeClient {
    type SnapshotData = SnapshotContents;

    async fn append_entries(
        &mut self,
        append: AppendEntriesRequest<RaftTypes>,
        _: RPCOption,
    ) -> Result<AppendEntriesResponse<RaftTypes>, RPCError<RaftTypes>> {
        let (node_vote, items) = (node_vote_of(append.vote), Vec::from_iter(append.entries.into_iter().map(item_of)));
        let (after, committed) = (append.prev_log_id.map(place_of), append.leader_commit.map(place_of));
        let request = if self.is_for_heartbeats {
            NodeRequest::Heartbeat { node_vote, after, committed }
        } else {
            NodeRequest::Append { node_vote, after, items, committed }
        };
        match self.call(request).await? {
            NodeAnswer::Done => Ok(AppendEntriesResponse::Success),
            NodeAnswer::Busy => Ok(AppendEntriesResponse::PartialSuccess(None)),
            NodeAnswer::Conflict => Ok(AppendEntriesResponse::Conflict),
            NodeAnswer::NodeVote(higher) => Ok(AppendEntriesResponse::HigherVote(vote_of(higher))),
            _ => Err(unreachable(unexpected()).into()),
        }
    }

    /// Sends one request at a time. An empty request is replaced by the next one, whose answer covers both.
    fn stream_append<'s, S>(
        &'s mut self,
        requests: S,
        option: RPCOption,
    ) -> BoxFuture<
        's,
        Result<BoxStream<'s, Result<StreamAppendResult<RaftTypes>, RPCError<RaftTypes>>>, RPCError<RaftTypes>>,
    >
    where
        S: Stream<Item = AppendEntriesRequest<RaftTypes>> + Send + Unpin + 'static,
    {
        let worth_sending = stream::unfold(requests.fuse(), |mut requests| async move {
            let mut request = requests.next().await?;
            if request.entries.is_empty()
                && let Ok(Some(next)) = tokio::time::timeout(COMMIT_DELAY, requests.next()).await
            {
                request = next;
            }
            Some((request, requests))
        });
        openraft::network::stream_append_sequential(self, Box::pin(worth_sending), option)
    }

    async fn vote(
        &mut self,
        vote: VoteRequest<RaftTypes>,
        _: RPCOption,
    ) -> Result<VoteResponse<RaftTypes>, RPCError<RaftTypes>> {
        self.request_vote(vote, false).await
    }

    async fn pre_vote(
        &mut self,
        vote: VoteRequest<RaftTypes>,
        _: RPCOption,
    ) -> Result<VoteResponse<RaftTypes>, RPCError<RaftTypes>> {
        self.request_vote(vote, true).await
    }

    async fn full_snapshot(
        &mut self,
        vote: Vote,
        snapshot: SnapshotOf<RaftTypes, SnapshotContents>,
        cancelled: impl Future<Output = ReplicationClosed> + Send + 'static,
        _: RPCOption,
    ) -> Result<SnapshotResponse<RaftTypes>, StreamingError<RaftTypes>> {
        let request =
            NodeRequest::Snapshot { node_vote: node_vote_of(vote), applied_state: applied_state_of(&snapshot.meta) };
        let SnapshotContents::Frozen(contents) = snapshot.snapshot else {
            return Err(ReplicationClosed::new("no contents").into());
        };
        tokio::select! {
            closed = cancelled => Err(closed.into()),
            answer = self.send_snapshot(request, contents) => match answer.map_err(unreachable)? {
                NodeAnswer::NodeVote(node_vote) => Ok(SnapshotResponse::new(vote_of(node_vote))),
                _ => Err(unreachable(unexpected()).into()),
            },
        }
    }

    async fn transfer_leader(
        &mut self,
        transfer: TransferLeaderRequest<RaftTypes>,
        _: RPCOption,
    ) -> Result<TransferLeaderResponse<RaftTypes>, RPCError<RaftTypes>> {
        let (node_vote, last) = (node_vote_of(*transfer.from_leader()), transfer.last_log_id().copied().map(place_of));
        self.call(NodeRequest::TakeOver { node_vote, successor: *transfer.to_node_id(), last }).await?;
        Ok(Ok(()))
    }
}
