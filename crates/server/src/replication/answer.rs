//! Answering other nodes over TLS, and commands on the node's Unix socket.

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

use super::admission::{self, Caller};
use super::context::Context;
use super::failure::failed;
use super::forming;
use super::keys;
use super::orders::{answer_command, obey};
use super::storage::Image;
use super::trust::Certificate;
use super::types::{Standing, ballot_of, entry_of, log_id_of, meta_of, place_of, vote_of};
use super::wire::{self, Answer, Hello, Request, reply, within};
use openmqi_abi::{Failure, Reason};
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::{Ballot, Item, Place};

/// How many connections may be proving who they are.
const MAX_STRANGERS: usize = 64;
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// The most that is read from a caller that is turned away.
const MAX_HELLO_BYTES: u64 = 4096;

type Line = tokio_rustls::server::TlsStream<TcpStream>;

pub struct Doors {
    nodes: TcpListener,
    commands: UnixListener,
}

impl Doors {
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

    pub async fn answer(self, context: Arc<Context>) {
        let strangers = Arc::new(Semaphore::new(MAX_STRANGERS));
        loop {
            let accepted = tokio::select! {
                node = self.nodes.accept() => node.map(|(socket, _)| {
                    if let Ok(place) = Arc::clone(&strangers).try_acquire_owned() {
                        tokio::spawn(answer_node(Arc::clone(&context), socket, place));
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

/// The node that dials says in its own log why it was turned away, so a stranger cannot fill this one's.
async fn answer_node(context: Arc<Context>, socket: TcpStream, place: OwnedSemaphorePermit) -> io::Result<()> {
    wire::tune(&socket)?;
    let acceptor = TlsAcceptor::from(Arc::clone(&context.settings.trust.answering));
    let mut line = within(context.dialler.patience(), acceptor.accept(socket)).await?;
    let certificate = context.settings.trust.has_certificates.then(|| Certificate::of_peer(line.get_ref().1));
    let mut caller = Caller::new(certificate.transpose()?);
    if let Err(refusal) = caller.check(&context).await {
        return within(context.dialler.patience(), turn_away(line, refusal)).await;
    }
    drop(place);
    let welcome = wire::receive(&mut line).await.and_then(|hello| greet(&context, hello));
    let is_welcome = welcome.is_ok();
    wire::write(&mut line, &reply(welcome)?).await?;
    if !is_welcome {
        return Ok(());
    }
    loop {
        let (request, heard) = (wire::receive(&mut line).await?, Instant::now());
        if let Err(refusal) = caller.check(&context).await {
            return wire::write(&mut line, &reply(Err(refusal))?).await;
        }
        let is_from_leader = matches!(request, Request::Append { .. } | Request::Heartbeat { .. });
        let answer = answer_request(&context, request, &mut line).await;
        if is_from_leader && matches!(answer, Ok(Answer::Done | Answer::Conflict | Answer::Busy)) {
            context.dialler.promise.renew(heard);
        }
        wire::write(&mut line, &reply(answer)?).await?;
    }
}

/// It reads what the caller sent, because closing a socket with unread data would discard the refusal.
async fn turn_away(mut line: Line, refusal: io::Error) -> io::Result<()> {
    wire::write(&mut line, &reply(Err(refusal))?).await?;
    tokio::io::copy(&mut line.take(MAX_HELLO_BYTES), &mut tokio::io::sink()).await.map(drop)
}

fn greet(context: &Context, Hello::First { queue_manager, name, id }: Hello) -> io::Result<Answer> {
    let (own, node) = (context.home.name().to_string(), &context.settings.own.name);
    if (&own, node) != (&queue_manager, &name) {
        Err(io::Error::other(format!("that is node {node} of {own}")))
    } else if id.is_some_and(|id| id != context.id) {
        Err(io::Error::other("it has started afresh, and must join again"))
    } else {
        Ok(Answer::Done)
    }
}

async fn answer_request(context: &Context, request: Request, line: &mut Line) -> io::Result<Answer> {
    Ok(match request {
        Request::Append { ballot, after, items, committed } => append(context, ballot, after, items, committed).await?,
        Request::Heartbeat { ballot, after, committed } => {
            // openraft answers in turn with its writes. That this node follows the leader is all that a heartbeat asks.
            let follows = || context.store.ballot() == Some(ballot);
            let mut answer = std::pin::pin!(append(context, ballot, after, Vec::new(), committed));
            match tokio::time::timeout(context.beats(1) / 4, &mut answer).await {
                Ok(answer) => answer?,
                Err(_) if follows() => Answer::Busy,
                Err(_) => answer.await?,
            }
        }
        Request::Vote { ballot, last, is_handover, is_trial } => {
            let vote = VoteRequest {
                vote: vote_of(ballot),
                last_log_id: last.map(log_id_of),
                leadership_transfer: is_handover,
            };
            let raft = context.raft()?;
            context.dialler.promise.allows_vote(is_handover)?;
            let voted =
                if is_trial { raft.pre_vote(vote).await } else { raft.vote(vote).await }.map_err(io::Error::other)?;
            // A heartbeat may have been acknowledged while the vote waited for the disk.
            context.dialler.promise.allows_vote(is_handover)?;
            Answer::Voted {
                ballot: ballot_of(voted.vote),
                is_given: voted.vote_granted,
                last: voted.last_log_id.map(place_of),
            }
        }
        Request::Snapshot { ballot, standing } => take_snapshot(context, ballot, standing, line)
            .await
            .inspect_err(|error| warn!("a snapshot could not be taken in: {error}"))?,
        Request::TakeOver { ballot, successor, last } => {
            let transfer = TransferLeaderRequest::new(vote_of(ballot), successor, last.map(log_id_of));
            context
                .raft()?
                .handle_transfer_leader(transfer)
                .await
                .map_err(io::Error::other)?
                .map_err(io::Error::other)?;
            Answer::Done
        }
        Request::Keys(offer) => keys::take(context, offer).await.map(|()| Answer::Done)?,
        Request::Erasure => Answer::Erasure(context.store.erasure()),
        Request::Introduce => Answer::Introduction(forming::introduce(context)),
        Request::Members => Answer::Members(admission::member_list(context)),
        Request::Order(order) => obey(context, order).await?,
    })
}

async fn append(
    context: &Context,
    ballot: Ballot,
    after: Option<Place>,
    items: Vec<Item>,
    committed: Option<Place>,
) -> io::Result<Answer> {
    let append = AppendEntriesRequest {
        vote: vote_of(ballot),
        prev_log_id: after.map(log_id_of),
        entries: items.into_iter().map(entry_of).collect::<io::Result<_>>()?,
        leader_commit: committed.map(log_id_of),
    };
    match context.raft()?.append_entries(append).await.map_err(io::Error::other)? {
        AppendEntriesResponse::Success => Ok(Answer::Done),
        AppendEntriesResponse::Conflict => Ok(Answer::Conflict),
        AppendEntriesResponse::HigherVote(vote) => Ok(Answer::Ballot(ballot_of(vote))),
        AppendEntriesResponse::PartialSuccess(_) => Err(io::Error::other("it took only some items")),
    }
}

async fn take_snapshot(context: &Context, ballot: Ballot, standing: Standing, line: &mut Line) -> io::Result<Answer> {
    let (raft, meta, mut spool, mut bytes) = (context.raft()?, meta_of(standing)?, context.store.spool()?, 0);
    wire::write(line, &reply(Ok(Answer::Done))?).await?;
    loop {
        let chunk: Vec<u8> = wire::receive(line).await?;
        if chunk.is_empty() {
            break;
        }
        bytes += chunk.len();
        // Once the cache is full of them, such writes wait for the disk.
        spool = tokio::task::spawn_blocking(move || spool.write_all(&chunk).map(|()| spool)).await??;
    }
    let snapshot = openraft::Snapshot { meta, snapshot: Image::Arrived(spool) };
    let installed = raft.install_full_snapshot(vote_of(ballot), snapshot).await.map_err(io::Error::other)?;
    context.dialler.promise.renew(Instant::now());
    info!("a snapshot of {bytes} bytes came from the leader");
    Ok(Answer::Ballot(ballot_of(installed.vote)))
}
