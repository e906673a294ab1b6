//! Calling other nodes: the connections, and openraft's calls over them.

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
use super::lease::Promise;
use super::settings::Settings;
use super::storage::Image;
use super::trust::Certificate;
use super::types::{Group, Vote, ballot_of, item_of, log_id_of, place_of, standing_of, vote_of};
use super::unwritten::time_for;
use super::wire::{self, Answer, BRIEF_PATIENCE, Bundle, Hello, Request, unexpected, within};
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::Member;

/// How many heartbeats a node has to answer in.
const PATIENCE: u32 = 15;
/// How long news of a commit waits for items to travel with. Replicas lose nothing by hearing it late.
const COMMIT_DELAY: Duration = Duration::from_millis(5);
/// How much of a snapshot is in one frame, and how many frames are read ahead.
const CHUNK_BYTES: usize = 256 << 10;
const CHUNKS_AHEAD: usize = 4;

type Line = tokio_rustls::client::TlsStream<TcpStream>;

pub struct Dialler {
    pub promise: Promise,
    pub keys: Arc<GroupKeys>,
    connector: TlsConnector,
    has_certificates: bool,
    queue_manager: String,
    peers: Vec<Member>,
    beat: Duration,
    /// The group's addresses by id. openraft keeps a connection's old one when a node moves.
    addresses: Mutex<BTreeMap<u64, String>>,
    /// Why each node could not be reached, by name, with the id that was wanted.
    troubles: Mutex<BTreeMap<String, (Option<u64>, String)>>,
    /// Shared with each snapshot that is on its way.
    sending: Arc<()>,
}

impl Dialler {
    pub fn new(home: &Home, settings: &Settings, id: u64) -> Self {
        Self {
            keys: Arc::new(GroupKeys::new(home, id)),
            promise: Promise::new(settings.beat),
            connector: Arc::clone(&settings.trust.dialling).into(),
            has_certificates: settings.trust.has_certificates,
            queue_manager: home.name().to_string(),
            peers: settings.peers.clone(),
            beat: settings.beat,
            addresses: Mutex::default(),
            troubles: Mutex::default(),
            sending: Arc::default(),
        }
    }

    pub fn patience(&self) -> Duration {
        self.beat * PATIENCE
    }

    pub fn brief_patience(&self) -> Duration {
        self.patience().min(BRIEF_PATIENCE)
    }

    pub fn follow<'a>(&self, members: impl Iterator<Item = (&'a u64, &'a Member)>) {
        *self.addresses.lock() = members.map(|(&id, member)| (id, member.address.clone())).collect();
    }

    pub fn trouble_with(&self, name: &str) -> Option<String> {
        self.troubles.lock().get(name).map(|(_, why)| why.clone())
    }

    pub fn is_sending_snapshot(&self) -> bool {
        Arc::strong_count(&self.sending) > 1
    }

    /// One call on a connection of its own.
    pub async fn ask(
        &self,
        id: Option<u64>,
        member: &Member,
        request: &Request,
        patience: Duration,
    ) -> io::Result<Answer> {
        within(patience, exchange(&mut self.connect(id, member).await?, &wire::frame(request)?)).await
    }

    /// The same for a call that is repeated until it succeeds, and whose failure is not to be logged.
    pub async fn ask_quietly(&self, id: u64, member: &Member, request: &Request) -> io::Result<Answer> {
        let mut line = self.connect_at(Some(id), member).await?;
        within(self.patience(), exchange(&mut line, &wire::frame(request)?)).await
    }

    /// Gives a node the keys that the next items or snapshot may need, unless they are those `sent` on this line.
    async fn send_keys(&self, line: &mut Line, sent: &mut Bundle) -> io::Result<()> {
        let Some(request) = self.keys.due_after(sent) else { return Ok(()) };
        within(self.patience(), exchange(line, &wire::frame(&request)?)).await.map(drop)
    }

    /// Tries the address that the group has for a node, and then the one in `--peers`, in case it has moved.
    pub async fn connect(&self, id: Option<u64>, member: &Member) -> io::Result<Line> {
        let address = id.and_then(|id| self.addresses.lock().get(&id).cloned());
        let member = &Member { address: address.unwrap_or_else(|| member.address.clone()), name: member.name.clone() };
        let mut line = self.connect_at(id, member).await;
        if let Some(moved) = self.peers.iter().find(|peer| line.is_err() && peer.name == member.name && *peer != member)
        {
            line = self.connect_at(id, moved).await.or(line);
        }
        let (Member { name, address }, mut troubles) = (member, self.troubles.lock());
        // While a node replaces its namesake, the one answers and the other never will.
        let is_about_it = troubles.get(name).is_some_and(|(wanted, _)| wanted.zip(id).is_none_or(|(it, id)| it == id));
        match line.as_ref().map_err(describe) {
            Ok(_) if is_about_it && troubles.remove(name).is_some() => {
                info!("node {name} can be reached again")
            }
            Err(why) if troubles.insert(name.clone(), (id, why.clone())).is_none_or(|(_, said)| said != why) => {
                warn!("node {name} at {address} cannot be reached: {why}")
            }
            _ => {}
        }
        line
    }

    async fn connect_at(&self, id: Option<u64>, member: &Member) -> io::Result<Line> {
        let Member { name, address } = member;
        let hello = wire::frame(&Hello::First { queue_manager: self.queue_manager.clone(), name: name.clone(), id })?;
        let host = ServerName::try_from(wire::host_of(address).to_owned()).map_err(io::Error::other)?;
        let connect = async {
            let socket = TcpStream::connect(address).await?;
            wire::tune(&socket)?;
            let mut line = self.connector.connect(host, socket).await?;
            if self.has_certificates {
                Certificate::of_peer(line.get_ref().1)?.check_is_of(member).map_err(io::Error::other)?;
            }
            exchange(&mut line, &hello).await.map(|_| line)
        };
        within(self.patience(), connect).await
    }
}

fn describe(error: &io::Error) -> String {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>()) {
        Some(tls) => format!("the two must have the same group key, or certificates that each trusts ({tls})"),
        None => error.to_string(),
    }
}

async fn exchange(line: &mut Line, frame: &[u8]) -> io::Result<Answer> {
    wire::write(line, frame).await?;
    wire::receive_answer(line).await
}

pub struct Network(pub Arc<Dialler>);

type Call = (Request, oneshot::Sender<io::Result<Answer>>);

/// The way to one node. A task of its own holds the connection, so that a call which openraft gives up on does not break it.
pub struct Peer {
    dialler: Arc<Dialler>,
    id: u64,
    member: Member,
    calls: mpsc::Sender<Call>,
    is_for_heartbeats: bool,
}

impl RaftNetworkFactory<Group> for Network {
    type Network = Peer;

    async fn new_client(&mut self, id: u64, member: &Member) -> Peer {
        let (calls, called) = mpsc::channel(1);
        tokio::spawn(carry(Arc::clone(&self.0), id, member.clone(), called));
        Peer { dialler: Arc::clone(&self.0), id, member: member.clone(), calls, is_for_heartbeats: false }
    }

    async fn new_heartbeat_client(&mut self, id: u64, member: &Member) -> Peer {
        Peer { is_for_heartbeats: true, ..self.new_client(id, member).await }
    }
}

async fn carry(dialler: Arc<Dialler>, id: u64, member: Member, mut calls: mpsc::Receiver<Call>) {
    let mut kept = None;
    while let Some((request, caller)) = calls.recv().await {
        if caller.is_closed() {
            continue;
        }
        let call = async {
            let (mut line, mut sent_keys) = match kept.take() {
                Some(kept) => kept,
                None => (dialler.connect(Some(id), &member).await?, Bundle::default()),
            };
            if let Request::Append { .. } = request {
                dialler.send_keys(&mut line, &mut sent_keys).await?;
            }
            let frame = wire::copying(borsh::object_length(&request)?, move || wire::frame(&request)).await?;
            let patience = dialler.patience() + time_for(frame.len());
            within(patience, exchange(&mut line, &frame)).await.inspect(|_| kept = Some((line, sent_keys)))
        };
        let _ = caller.send(call.await);
    }
}

fn unreachable(error: impl ToString) -> Unreachable<Group> {
    Unreachable::from_string(error)
}

impl Peer {
    async fn call(&self, request: Request) -> Result<Answer, Unreachable<Group>> {
        let (caller, answer) = oneshot::channel();
        self.calls.send((request, caller)).await.map_err(unreachable)?;
        answer.await.map_err(unreachable)?.map_err(unreachable)
    }

    async fn canvass(&self, vote: VoteRequest<Group>, is_trial: bool) -> Result<VoteResponse<Group>, RPCError<Group>> {
        self.dialler.promise.allows_vote(vote.leadership_transfer).map_err(unreachable)?;
        let (ballot, last) = (ballot_of(vote.vote), vote.last_log_id.map(place_of));
        match self.call(Request::Vote { ballot, last, is_handover: vote.leadership_transfer, is_trial }).await? {
            Answer::Voted { ballot, is_given, last } => {
                Ok(VoteResponse::new(vote_of(ballot), last.map(log_id_of), is_given))
            }
            _ => Err(unreachable(unexpected()).into()),
        }
    }

    async fn send_snapshot(&self, request: Request, snapshot: Snapshot<Directory>) -> io::Result<Answer> {
        let mut line = match self.dialler.connect(Some(self.id), &self.member).await {
            Ok(line) => line,
            // Each new try costs a copy of the journal's index, so there is none until it can be of use.
            Err(error) => {
                drop(snapshot);
                while self.dialler.connect(Some(self.id), &self.member).await.is_err() {
                    tokio::time::sleep(self.dialler.beat).await;
                }
                return Err(error);
            }
        };
        let _sending = Arc::clone(&self.dialler.sending);
        self.dialler.send_keys(&mut line, &mut Bundle::default()).await?;
        within(self.dialler.patience(), exchange(&mut line, &wire::frame(&request)?)).await?;
        let (chunks, mut read) = mpsc::channel(CHUNKS_AHEAD);
        let reading = tokio::task::spawn_blocking(move || {
            let mut chunks = io::BufWriter::with_capacity(CHUNK_BYTES, Chunks(chunks));
            snapshot.write_to(&mut chunks).map_err(io::Error::other).and_then(|()| chunks.flush())
        });
        while let Some(frame) = read.recv().await {
            wire::write(&mut line, &frame).await?;
        }
        reading.await??;
        exchange(&mut line, &wire::frame(&Vec::<u8>::new())?).await
    }
}

/// Frames what is written to it.
struct Chunks(mpsc::Sender<Vec<u8>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.0.blocking_send(wire::frame(&chunk)?).map(|()| chunk.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl RaftNetworkV2<Group> for Peer {
    type SnapshotData = Image;

    async fn append_entries(
        &mut self,
        append: AppendEntriesRequest<Group>,
        _: RPCOption,
    ) -> Result<AppendEntriesResponse<Group>, RPCError<Group>> {
        let (ballot, items) = (ballot_of(append.vote), Vec::from_iter(append.entries.into_iter().map(item_of)));
        let (after, committed) = (append.prev_log_id.map(place_of), append.leader_commit.map(place_of));
        let request = if self.is_for_heartbeats {
            Request::Heartbeat { ballot, after, committed }
        } else {
            Request::Append { ballot, after, items, committed }
        };
        match self.call(request).await? {
            Answer::Done => Ok(AppendEntriesResponse::Success),
            Answer::Busy => Ok(AppendEntriesResponse::PartialSuccess(None)),
            Answer::Conflict => Ok(AppendEntriesResponse::Conflict),
            Answer::Ballot(higher) => Ok(AppendEntriesResponse::HigherVote(vote_of(higher))),
            _ => Err(unreachable(unexpected()).into()),
        }
    }

    /// One at a time. A request with no items gives way to the next, whose answer covers both.
    fn stream_append<'s, S>(
        &'s mut self,
        requests: S,
        option: RPCOption,
    ) -> BoxFuture<'s, Result<BoxStream<'s, Result<StreamAppendResult<Group>, RPCError<Group>>>, RPCError<Group>>>
    where
        S: Stream<Item = AppendEntriesRequest<Group>> + Send + Unpin + 'static,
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

    async fn vote(&mut self, vote: VoteRequest<Group>, _: RPCOption) -> Result<VoteResponse<Group>, RPCError<Group>> {
        self.canvass(vote, false).await
    }

    async fn pre_vote(
        &mut self,
        vote: VoteRequest<Group>,
        _: RPCOption,
    ) -> Result<VoteResponse<Group>, RPCError<Group>> {
        self.canvass(vote, true).await
    }

    async fn full_snapshot(
        &mut self,
        vote: Vote,
        snapshot: SnapshotOf<Group, Image>,
        cancelled: impl Future<Output = ReplicationClosed> + Send + 'static,
        _: RPCOption,
    ) -> Result<SnapshotResponse<Group>, StreamingError<Group>> {
        let request = Request::Snapshot { ballot: ballot_of(vote), standing: standing_of(&snapshot.meta) };
        let Image::Frozen(contents) = snapshot.snapshot else {
            return Err(ReplicationClosed::new("no contents").into());
        };
        tokio::select! {
            closed = cancelled => Err(closed.into()),
            answer = self.send_snapshot(request, contents) => match answer.map_err(unreachable)? {
                Answer::Ballot(ballot) => Ok(SnapshotResponse::new(vote_of(ballot))),
                _ => Err(unreachable(unexpected()).into()),
            },
        }
    }

    async fn transfer_leader(
        &mut self,
        transfer: TransferLeaderRequest<Group>,
        _: RPCOption,
    ) -> Result<TransferLeaderResponse<Group>, RPCError<Group>> {
        let (ballot, last) = (ballot_of(*transfer.from_leader()), transfer.last_log_id().copied().map(place_of));
        self.call(Request::TakeOver { ballot, successor: *transfer.to_node_id(), last }).await?;
        Ok(Ok(()))
    }
}
