//! Accepts and answers other nodes' requests over TLS, and commands on the node's Unix socket.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use openraft::raft::{AppendEntriesRequest, AppendEntriesResponse, TransferLeaderRequest, VoteRequest};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream, UnixListener};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_rustls::TlsAcceptor;
use tracing::{info, warn};

use super::admission::{self, CallingNode};
use super::commands::{answer_command, execute};
use super::context::NodeContext;
use super::failure::failed;
use super::formation;
use super::key_sharing;
use super::protocol::{self, NodeAnswer, NodeHello, NodeRequest, reply, with_timeout};
use super::raft_storage::SnapshotContents;
use super::tls::Certificate;
use super::types::{AppliedState, entry_of, log_id_of, meta_of, node_vote_of, place_of, vote_of};
use openmqi_abi::{Failure, Reason};
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::{LogItem, LogPosition, NodeVote};

/// The most connections that may be in their handshake at once.
const MAX_HANDSHAKES: usize = 64;
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// The most that is read from a caller that is turned away.
const MAX_HELLO_BYTES: u64 = 4096;

type InboundStream = tokio_rustls::server::TlsStream<TcpStream>;

pub struct NodeListeners {
    nodes: TcpListener,
    commands: UnixListener,
}

impl NodeListeners {
    pub async fn open(home: &Home, address: &str) -> Result<Self, Failure> {
        let taken = |error| Reason::RESOURCE_PROBLEM.because(format!("cannot listen for nodes on {address}: {error}"));
        let nodes = TcpListener::bind(address).await.map_err(taken)?;
        let commands = home.with_group_socket(|path| {
            let _ = std::fs::remove_file(path);
            let commands = UnixListener::bind(path)?;
            std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)).map(|()| commands)
        });
        Ok(Self { nodes, commands: commands.map_err(failed)? })
    }

    pub async fn answer(self, context: Arc<NodeContext>) {
        let handshakes = Arc::new(Semaphore::new(MAX_HANDSHAKES));
        loop {
            let accepted = tokio::select! {
                node = self.nodes.accept() => node.map(|(socket, _)| {
                    if let Ok(permit) = Arc::clone(&handshakes).try_acquire_owned() {
                        tokio::spawn(answer_node(Arc::clone(&context), socket, permit));
                    }
                }),
                command = self.commands.accept() => command.map(|(socket, _)| {
                    tokio::spawn(answer_command(Arc::clone(&context), socket));
                }),
            };
            if accepted.is_err() {
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// A refusal is logged by the calling node and not here, so that a stranger cannot fill this node's log.
async fn answer_node(context: Arc<NodeContext>, socket: TcpStream, permit: OwnedSemaphorePermit) -> io::Result<()> {
    protocol::set_socket_options(&socket)?;
    let acceptor = TlsAcceptor::from(Arc::clone(&context.settings.tls.server_config));
    let mut connection = with_timeout(context.dialler.timeout(), acceptor.accept(socket)).await?;
    let certificate = context.settings.tls.has_certificates.then(|| Certificate::of_peer(connection.get_ref().1));
    let mut caller = CallingNode::new(certificate.transpose()?);
    if let Err(refusal) = caller.check(&context).await {
        return with_timeout(context.dialler.timeout(), refuse(connection, refusal)).await;
    }
    drop(permit);
    let welcome = protocol::receive(&mut connection).await.and_then(|hello| check_hello(&context, hello));
    let is_welcome = welcome.is_ok();
    protocol::write(&mut connection, &reply(welcome)?).await?;
    if !is_welcome {
        return Ok(());
    }
    loop {
        let (request, heard) = (protocol::receive(&mut connection).await?, Instant::now());
        if let Err(refusal) = caller.check(&context).await {
            return protocol::write(&mut connection, &reply(Err(refusal))?).await;
        }
        let is_from_leader = matches!(request, NodeRequest::Append { .. } | NodeRequest::Heartbeat { .. });
        let answer = answer_request(&context, request, &mut connection).await;
        if is_from_leader && matches!(answer, Ok(NodeAnswer::Done | NodeAnswer::Conflict | NodeAnswer::Busy)) {
            context.dialler.promise.renew(heard);
        }
        protocol::write(&mut connection, &reply(answer)?).await?;
    }
}

/// Sends a refusal, and then reads what the caller sent, because closing a socket with unread data would discard the
/// refusal.
async fn refuse(mut connection: InboundStream, refusal: io::Error) -> io::Result<()> {
    protocol::write(&mut connection, &reply(Err(refusal))?).await?;
    tokio::io::copy(&mut connection.take(MAX_HELLO_BYTES), &mut tokio::io::sink()).await.map(drop)
}

fn check_hello(
    context: &NodeContext,
    NodeHello::First { queue_manager, name, id }: NodeHello,
) -> io::Result<NodeAnswer> {
    let (own, node) = (context.home.name().to_string(), &context.settings.own.name);
    if (&own, node) != (&queue_manager, &name) {
        Err(io::Error::other(format!("that is node {node} of {own}")))
    } else if id.is_some_and(|id| id != context.id) {
        Err(io::Error::other("it has started afresh, and must join again"))
    } else {
        Ok(NodeAnswer::Done)
    }
}

async fn answer_request(
    context: &NodeContext,
    request: NodeRequest,
    connection: &mut InboundStream,
) -> io::Result<NodeAnswer> {
    Ok(match request {
        NodeRequest::Append { node_vote, after, items, committed } => {
            append(context, node_vote, after, items, committed).await?
        }
        NodeRequest::Heartbeat { node_vote, after, committed } => {
            // openraft answers only after its pending writes. A heartbeat need not wait, since it asks only whether
            // this node follows the leader.
            let follows = || context.store.node_vote() == Some(node_vote);
            let mut answer = std::pin::pin!(append(context, node_vote, after, Vec::new(), committed));
            match tokio::time::timeout(context.heartbeats(1) / 4, &mut answer).await {
                Ok(answer) => answer?,
                Err(_) if follows() => NodeAnswer::Busy,
                Err(_) => answer.await?,
            }
        }
        NodeRequest::Vote { node_vote, last, is_handover, is_pre_vote } => {
            let vote = VoteRequest {
                vote: vote_of(node_vote),
                last_log_id: last.map(log_id_of),
                leadership_transfer: is_handover,
            };
            let raft = context.raft()?;
            context.dialler.promise.allows_vote(is_handover)?;
            let voted = if is_pre_vote { raft.pre_vote(vote).await } else { raft.vote(vote).await }
                .map_err(io::Error::other)?;
            // A heartbeat may have been acknowledged while the vote waited for the disk.
            context.dialler.promise.allows_vote(is_handover)?;
            NodeAnswer::Voted {
                node_vote: node_vote_of(voted.vote),
                is_granted: voted.vote_granted,
                last: voted.last_log_id.map(place_of),
            }
        }
        NodeRequest::Snapshot { node_vote, applied_state } => {
            take_snapshot(context, node_vote, applied_state, connection)
                .await
                .inspect_err(|error| warn!("a snapshot could not be taken in: {error}"))?
        }
        NodeRequest::TakeOver { node_vote, successor, last } => {
            let transfer = TransferLeaderRequest::new(vote_of(node_vote), successor, last.map(log_id_of));
            context
                .raft()?
                .handle_transfer_leader(transfer)
                .await
                .map_err(io::Error::other)?
                .map_err(io::Error::other)?;
            NodeAnswer::Done
        }
        NodeRequest::Keys(offer) => key_sharing::store_offer(context, offer).await.map(|()| NodeAnswer::Done)?,
        NodeRequest::Erasure => NodeAnswer::Erasure(context.store.erasure()),
        NodeRequest::Introduce => NodeAnswer::Introduction(formation::introduce(context)),
        NodeRequest::Members => NodeAnswer::Members(admission::member_list(context)),
        NodeRequest::Command(command) => execute(context, command).await?,
    })
}

async fn append(
    context: &NodeContext,
    node_vote: NodeVote,
    after: Option<LogPosition>,
    items: Vec<LogItem>,
    committed: Option<LogPosition>,
) -> io::Result<NodeAnswer> {
    let append = AppendEntriesRequest {
        vote: vote_of(node_vote),
        prev_log_id: after.map(log_id_of),
        entries: items.into_iter().map(entry_of).collect::<io::Result<_>>()?,
        leader_commit: committed.map(log_id_of),
    };
    match context.raft()?.append_entries(append).await.map_err(io::Error::other)? {
        AppendEntriesResponse::Success => Ok(NodeAnswer::Done),
        AppendEntriesResponse::Conflict => Ok(NodeAnswer::Conflict),
        AppendEntriesResponse::HigherVote(vote) => Ok(NodeAnswer::NodeVote(node_vote_of(vote))),
        AppendEntriesResponse::PartialSuccess(_) => Err(io::Error::other("it took only some items")),
    }
}

async fn take_snapshot(
    context: &NodeContext,
    node_vote: NodeVote,
    applied_state: AppliedState,
    connection: &mut InboundStream,
) -> io::Result<NodeAnswer> {
    let (raft, meta, mut snapshot_file, mut bytes) =
        (context.raft()?, meta_of(applied_state)?, context.store.snapshot_file()?, 0);
    protocol::write(connection, &reply(Ok(NodeAnswer::Done))?).await?;
    loop {
        let chunk: Vec<u8> = protocol::receive(connection).await?;
        if chunk.is_empty() {
            break;
        }
        bytes += chunk.len();
        // These writes block once the page cache is full, so they run on another thread.
        snapshot_file =
            tokio::task::spawn_blocking(move || snapshot_file.write_all(&chunk).map(|()| snapshot_file)).await??;
    }
    let snapshot = openraft::Snapshot { meta, snapshot: SnapshotContents::Arrived(snapshot_file) };
    let installed = raft.install_full_snapshot(vote_of(node_vote), snapshot).await.map_err(io::Error::other)?;
    context.dialler.promise.renew(Instant::now());
    info!("a snapshot of {bytes} bytes came from the leader");
    Ok(NodeAnswer::NodeVote(node_vote_of(installed.vote)))
}
