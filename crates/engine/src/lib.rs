//! The queue manager's state and every rule of its behaviour.
//!
//! The engine does no I/O and reads no clock. Its inputs are the `handle_*` methods, each given the time; its outputs
//! are the `poll_*` methods. Work that must be durable yields a batch of records, and stays invisible and
//! unacknowledged until [`Engine::handle_durable`] says that the batch is on disk.

mod admission;
mod arrivals;
mod audit;
mod authority;
mod channel;
mod claims;
mod clock;
mod close;
mod command;
mod command_replies;
mod command_server;
mod connection;
mod consume;
mod context;
mod copies;
mod defaults;
mod definition;
mod delivery;
mod dynamic;
mod explain;
mod get;
mod held_room;
mod hierarchy;
mod history;
mod inquire;
mod inventory;
mod lanes;
mod memory;
mod notice;
mod numbering;
mod objects;
mod open;
mod owed;
mod owed_reports;
mod protection;
mod publish;
mod put;
mod queue;
mod record;
mod reports;
mod resolve;
mod restart;
mod retained;
mod room;
mod routing;
mod search;
mod segments;
mod sequence;
mod service;
mod sessions;
mod shares;
mod shelf;
mod status;
mod stop;
mod store;
mod streaming;
mod subscribe;
mod subscription;
mod sweep;
#[cfg(test)]
mod tests;
mod topic;
mod trigger;
mod unique;
mod wait;
mod way;
mod work;

// The runtime crate includes some files of `tests`, so those files name this crate as it does.
#[cfg(test)]
extern crate self as openmqi_engine;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use jiff::tz::TimeZone;

pub use admission::{Principal, Remote};
pub use audit::{AuditEntry, AuditEvent, Caller};
pub use authority::Actor;
pub use channel::{Dial, LinkEvent, LinkId, LinkOrder};
pub use clock::{Now, PutTime};
pub use connection::ConnectionId;
pub use inventory::Inventory;
pub use lanes::{Freight, Lease, Lender, Remains};
pub use notice::{Notice, Role};
pub use protection::SealingStep;
pub use record::{Batch, Record, RecordKind, Seal, Update};
pub use room::Reserve;
pub use service::{ServiceOrder, ServiceStep};
pub use stop::{Keep, ToKeep};
pub use store::ContentId;

use connection::Connection;
use objects::Objects;
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attributes, Kind};
use openmqi_model::{Message, Name};
use openmqi_protocol::{Answer, Reply, Request, Success};
use queue::{QueueId, Queues};
use retained::Retained;
pub use status::Holdings;
use store::Store;
use subscription::Subscriptions;
use topic::Topics;
use work::Arrival;

/// What an engine is started with.
#[derive(Clone, Debug)]
pub struct Config {
    pub name: Name,
    /// Where unique identifiers start, unless an earlier run may have reached it: the time in nanoseconds.
    pub seed: u64,
    /// For the dates that administrators see.
    pub time_zone: TimeZone,
    /// Without a journal the engine yields no records and keeps every message in memory.
    pub journaled: bool,
    pub role: Role,
    /// The user whose queue manager it is, and who is always an administrator.
    pub owner: String,
}

pub struct Engine {
    config: Config,
    now: Now,
    started: clock::WallTime,
    put_time: clock::PutTime,
    /// Numbers objects, records and places in queues.
    last_serial: u64,
    uniques: unique::Uniques,
    quiescing: bool,

    attributes: Attributes,
    queues: Queues,
    topics: Topics,
    objects: Objects,
    triggers: trigger::Triggers,
    services: service::Services,
    authorities: authority::Records,
    audit: audit::Audit,
    used_topics: topic::UsedTopics,
    subscriptions: Subscriptions,
    retained: BTreeMap<Arc<str>, Retained>,
    connections: HashMap<ConnectionId, Connection>,
    /// The groups of each user that has a password.
    users: BTreeMap<String, Vec<String>>,
    gate: admission::Gate,
    protection: protection::Protection,
    channels: channel::Channels,
    hierarchy: hierarchy::Hierarchy,
    lanes: lanes::Lanes,
    sessions: sessions::Sessions,
    store: Store,
    room: room::Room,
    owed: owed::Owed,
    memory: memory::Memory,
    shares: shares::Shares,

    /// When each timed wait ends.
    timers: BTreeSet<(Duration, ConnectionId)>,
    next_sweep: Option<Duration>,
    /// When a mark lapses that a browser may be waiting out.
    lapses: BTreeSet<(Duration, QueueId)>,
    /// Expired messages that are being read from disk for their reports.
    expiring: VecDeque<(shelf::Position, shelf::Entry)>,
    /// Queues whose waiters should look again.
    stirred: Vec<QueueId>,
    /// Waiters whose queue was deleted.
    bereft: Vec<ConnectionId>,

    arrivals: arrivals::Arrivals,
    /// Requests that wait for their batches, oldest first.
    undurable: VecDeque<Undurable>,
    batches: VecDeque<Batch>,
    replies: VecDeque<(ConnectionId, Reply)>,
    notices: VecDeque<Notice>,
}

/// The part of a request that happens once its batch is on disk.
struct Undurable {
    arrivals: Vec<Arrival>,
    reply: Option<(ConnectionId, Reply)>,
    orders: Vec<(LinkId, LinkOrder)>,
    /// The room on the disk that it was promised.
    room: u64,
}

impl Engine {
    /// An engine with no state. Give it its records through [`Engine::restore`], then call [`Engine::start`].
    pub fn new(config: Config, now: Now) -> Self {
        let memory = memory::Memory::default();
        Self {
            now,
            started: now.wall,
            put_time: clock::PutTime::default(),
            last_serial: record::QUEUE_MANAGER,
            uniques: unique::Uniques::new(config.seed),
            quiescing: false,
            attributes: Attributes::defaults(Kind::QueueManager),
            queues: Queues::default(),
            topics: Topics::default(),
            objects: Objects::default(),
            triggers: Default::default(),
            services: Default::default(),
            authorities: authority::Records::default(),
            audit: Default::default(),
            used_topics: Default::default(),
            subscriptions: Subscriptions::default(),
            retained: BTreeMap::new(),
            connections: HashMap::default(),
            store: Store::new(config.journaled),
            room: room::Room::default(),
            owed: Default::default(),
            shares: shares::Shares::new(&memory.ledger),
            memory,
            timers: BTreeSet::new(),
            next_sweep: None,
            lapses: BTreeSet::new(),
            expiring: VecDeque::new(),
            stirred: Vec::new(),
            bereft: Vec::new(),
            arrivals: Default::default(),
            undurable: VecDeque::new(),
            batches: VecDeque::new(),
            replies: VecDeque::new(),
            notices: VecDeque::new(),
            users: BTreeMap::new(),
            gate: admission::Gate::default(),
            protection: Default::default(),
            channels: channel::Channels::default(),
            hierarchy: Default::default(),
            lanes: lanes::Lanes::default(),
            sessions: Default::default(),
            config,
        }
    }

    /// Serves a request. Its one reply comes from [`Engine::poll_reply`], now or later.
    pub fn handle_request(&mut self, id: ConnectionId, request: Request, now: Now) {
        self.now = now;
        if self.is_auditing() {
            self.audit_request(id, &request);
        }
        let reply = self.serve(id, request).transpose();
        self.conclude(reply.map(|reply| (id, reply)));
        if !self.stirred.is_empty() || !self.bereft.is_empty() || self.hierarchy.is_pending || self.owed.has_lines() {
            self.wake_waiters();
        }
    }

    /// The oldest `count` batches from [`Engine::poll_batch`] are on disk.
    pub fn handle_durable(&mut self, count: usize, now: Now) {
        self.now = now;
        for _ in 0..count {
            let Some(Undurable { arrivals, reply, orders, room }) = self.undurable.pop_front() else { break };
            self.room.end(room);
            arrivals.into_iter().for_each(|arrival| self.land(arrival));
            self.replies.extend(reply);
            self.channels.orders.extend(orders);
        }
        // A message may have landed on a queue that has gone since.
        self.conclude(None);
        self.wake_waiters();
    }

    /// Hands back what [`Engine::poll_load`] asked for.
    pub fn handle_loaded(&mut self, id: ConnectionId, content: ContentId, message: Result<Message, Failure>, now: Now) {
        self.now = now;
        self.store.loaded = Some((content, message.map(Arc::new)));
        self.report_on_loaded(id, content);
        if id == command_server::COMMAND_SERVER {
            self.serve_commands();
        }
        self.resume_loading_channel(id);
        self.resume_get(id);
        self.store.loaded = None;
        self.wake_waiters();
    }

    /// Acts on whatever [`Engine::poll_deadline`] was for.
    pub fn handle_time(&mut self, now: Now) {
        self.now = now;
        self.stir_for_lapsed_marks();
        self.end_due_waits();
        self.tend_channels();
        self.hierarchy.is_pending |= self.hierarchy.due.is_some_and(|due| due <= now.steady);
        self.recall_idle_lanes();
        self.expire_sessions();
        if self.owed.due.is_some_and(|due| due <= now.steady) {
            self.retry_owed();
        }
        if self.next_sweep.is_some_and(|due| due <= now.steady) {
            self.sweep();
            self.conclude(None);
        }
        self.wake_waiters();
    }

    /// Another thread of the program wants its connection back from its consumers' wait: this one, or else the next.
    pub fn handle_interrupt(&mut self, id: ConnectionId, now: Now) {
        self.now = now;
        self.interrupt_consumers(id);
    }

    /// Refuses new connections, and calls that asked to fail at such a time.
    pub fn handle_quiesce(&mut self, now: Now) {
        self.now = now;
        self.quiescing = true;
        self.recall_all_lanes();
        self.suspend_channels();
        self.conclude(None);
        self.resume_all_consumers();
        self.stirred.extend(self.queues.ids());
        self.wake_waiters();
    }

    pub fn poll_reply(&mut self) -> Option<(ConnectionId, Reply)> {
        self.replies.pop_front()
    }

    /// The next batch to write, whole or not at all, after those before it.
    pub fn poll_batch(&mut self) -> Option<Batch> {
        if !self.store.unnoted_gets.is_empty() && self.batches.front().is_some_and(|batch| !batch.is_empty()) {
            self.note_gets();
        }
        self.batches.pop_front()
    }

    pub fn has_batches(&self) -> bool {
        !self.batches.is_empty()
    }

    /// A message that a connection's get needs from the journal.
    pub fn poll_load(&mut self) -> Option<(ConnectionId, ContentId)> {
        self.store.wanted.pop_front()
    }

    /// When, on the steady clock, [`Engine::handle_time`] next has work.
    pub fn poll_deadline(&self) -> Option<Duration> {
        let lapse = self.lapses.first().map(|&(due, _)| due);
        let timer = self.timers.first().map(|&(due, _)| due);
        [
            timer,
            self.next_sweep,
            lapse,
            self.channels.due,
            self.lanes.due,
            self.sessions.deadline(),
            self.hierarchy.due,
            self.owed.due,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Whether a `poll_*` method other than [`Engine::poll_batch`] has something to give.
    pub fn has_output(&self) -> bool {
        !(self.replies.is_empty() && self.notices.is_empty() && self.store.wanted.is_empty())
            || self.audit.has_output()
            || !self.channels.orders.is_empty()
    }

    /// The queue manager's own.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    pub fn name(&self) -> Name {
        self.config.name
    }

    /// `None` means that the request waits.
    #[inline(always)]
    fn serve(&mut self, id: ConnectionId, request: Request) -> Result<Option<Success>, Failure> {
        self.admit(id, &request)?;
        let done = |()| Success::from(Answer::Done);
        Ok(Some(match request {
            Request::Connect(connect) => {
                connect.session.iter().for_each(|key| self.end_earlier_link(key));
                self.connect(id, *connect)?.into()
            }
            Request::Session(request) => self.serve_session(id, request)?,
            Request::Disconnect => {
                self.commit(id);
                self.forget(id);
                Answer::Done.into()
            }
            Request::Exit => {
                if self.has_syncpoint_by_default(id) {
                    self.commit(id);
                }
                Answer::Done.into()
            }
            Request::Open { handle, object, options } => {
                self.make_way_for_open(id, &object);
                Answer::Opened(Box::new(self.open(id, handle, &object, options)?)).into()
            }
            Request::Close { handle, options } => {
                let warning = self.left_unfinished(id, handle);
                Success { warning, ..self.close(id, handle, options).map(done)? }
            }
            Request::Put(put) => self.put(id, *put)?,
            Request::Get(get) => return self.get(id, get),
            Request::PutOrLane(put) => match self.lane_for_put(id, &put) {
                Some(grant) => Answer::Lane(Box::new(grant)).into(),
                None => self.put(id, *put)?,
            },
            Request::GetOrLane(get, takes_present) => return self.get_or_lend(id, get, takes_present),
            Request::Lane(request) => self.serve_for_lanes(id, request).into(),
            Request::Consume(consume) => return self.consume(id, consume),
            Request::CheckConsumer(get) => self.check_consumer(id, &get).map(done)?,
            Request::Begin if self.connection(id).work.is_active() => {
                return Err(Reason::UOW_IN_PROGRESS.because("a put or a get has begun a unit of work already"));
            }
            Request::Begin | Request::Revision(_) => Answer::Done.into(),
            Request::Subscribe(subscribe) => {
                self.recall_topic_lanes();
                self.make_way_for_subscription(id, &subscribe);
                Answer::Subscribed(Box::new(self.subscribe(id, *subscribe)?)).into()
            }
            Request::Replay { subscription, options } => {
                Answer::Replayed(self.replay_on_request(id, subscription, options)?).into()
            }
            Request::Explain(question) => {
                self.authorize_explain(id, &question)?;
                self.recall_all_lanes();
                Answer::Explained(Box::new(self.explain(*question)?)).into()
            }
            Request::Way(question) => {
                self.authorize_explain(id, &question)?;
                self.recall_all_lanes();
                Answer::Way(Box::new(self.way(id, *question)?)).into()
            }
            Request::Commit => {
                self.commit(id);
                Answer::Done.into()
            }
            Request::Backout => {
                self.back_out(id);
                Answer::Done.into()
            }
            Request::Inquire { handle, selectors } => self.inquire(id, handle, &selectors)?,
            Request::Set { handle, values } => self.set(id, handle, values).map(done)?,

            Request::Trace(wanted) => {
                self.wish_for_trace(id, wanted);
                Answer::Done.into()
            }
            Request::Command(command) => {
                let response = self.execute_for(id, *command)?;
                let asker = || channel::Asker::Program(id);
                if self.awaits_ping(asker) || self.awaits_sealing(asker) {
                    return Ok(None);
                }
                command::check_answer_length(borsh::object_length(&response).unwrap_or(0))?;
                Answer::Command(response).into()
            }
            Request::Offer(offer) => Answer::Terms(Box::new(self.accept_offer(id, *offer)?)).into(),
            Request::Transfer(transfer) => Answer::Receipt(self.receive(id, *transfer)?).into(),
        }))
    }

    /// Ends one atomic step: at once if it wrote no record, otherwise when its batch is durable.
    #[inline(always)]
    fn conclude(&mut self, reply: Option<(ConnectionId, Reply)>) {
        if self.sessions.has_connections()
            && let Some((id, reply)) = &reply
        {
            self.keep_answer(*id, reply);
        }
        if self.triggers.is_pending() {
            self.stage_triggers();
        }
        if self.is_auditing() {
            self.audit_conclusion(reply.as_ref());
        }
        let room = self.room.carry();
        if let Some(batch) = self.store.seal() {
            self.batches.push_back(batch);
            let (arrivals, orders) = (self.arrivals.take(), mem::take(&mut self.channels.deferred));
            self.undurable.push_back(Undurable { arrivals, reply, orders, room });
            return;
        }
        self.room.end(room);
        if !self.channels.deferred.is_empty() {
            self.channels.orders.extend(self.channels.deferred.drain(..));
        }
        // Each has its place already, so the order of landing does not matter.
        while let Some(arrival) = self.arrivals.pop() {
            self.land(arrival);
        }
        if let Some(reply) = reply {
            self.replies.push_back(reply);
        }
    }

    fn fail_if_quiescing(&self, asked: bool) -> Result<(), Failure> {
        if asked && self.quiescing {
            return Err(Reason::Q_MGR_QUIESCING.because("the queue manager is stopping"));
        }
        Ok(())
    }

    fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}
