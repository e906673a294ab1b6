//! Connections, and the handles that they hold.

use std::sync::Arc;

use foldhash::HashMap;

use super::admission::Instance;
use super::clock::WallTime;
use super::consume::Consuming;
use super::context::SavedContext;
use super::lanes::Appetite;
use super::resolve::{Onward, Path};
use super::sequence::Progress;
use super::shares::Share;
use super::shelf::{Position, SelectionId};
use super::subscription::SubscriptionId;
use super::wait::ParkedGet;
use super::work::UnitOfWork;
use super::{Actor, Engine, Now, Principal};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::selector::Selector;
use openmqi_model::{Charge, Id, Identity, Padded};
use openmqi_protocol::{Handle, OpenOptions, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

pub(super) struct Connection {
    pub principal: Principal,
    pub password_verified: bool,
    /// Of a network client that has been let in.
    pub instance: Option<Box<Instance>>,
    /// Whose authority its calls have. Nobody's, until it is let in.
    pub actor: Actor,
    /// Its user's, which pays for what it makes the queue manager hold.
    pub share: Share,
    /// As MQCONNX and DISPLAY CONN give it.
    pub id: Id,
    /// What its messages carry by default.
    pub identity: Identity,
    /// `None` until it has sent `Connect`.
    pub program: Option<Program>,
    pub handles: HashMap<Handle, Object>,
    pub work: UnitOfWork,
    pub parked: Option<ParkedGet>,
    pub consuming: Consuming,
    pub last_publication: Id,
    /// Whether it wants a lane at every chance.
    pub is_eager: bool,
    /// What its MQCNO said of activity trace.
    pub wants_trace: Option<bool>,
}

pub(super) struct Program {
    pub name: Padded<28>,
    pub ccsid: Option<i32>,
    pub syncpoint_by_default: bool,
    pub new_publication_ids: bool,
}

/// What a handle stands for.
#[derive(Clone)]
pub(super) struct Object {
    pub options: OpenOptions,
    pub alternate_user: Option<Padded<12>>,
    pub target: Target,
    pub publishing: Publishing,
    pub charge: Charge,
}

/// What has been published through a handle.
#[derive(Clone, Copy, Default)]
pub(super) struct Publishing {
    pub count: u64,
    /// When, and at which PubLevel.
    pub last: Option<(WallTime, i32)>,
    pub appetite: Appetite,
}

impl Publishing {
    pub fn note(&mut self, count: u64, at: WallTime, level: i32) {
        if count > 0 {
            (self.count, self.last) = (self.count.saturating_add(count), Some((at, level)));
        }
    }
}

#[derive(Clone)]
pub(super) enum Target {
    QueueManager,
    Queue(OpenQueue),
    Topic(Arc<str>),
    Subscription(SubscriptionId),
    /// A namelist or a process definition.
    Definition(openmqi_admin::Kind, openmqi_model::Name),
}

#[derive(Clone)]
pub(super) struct OpenQueue {
    pub path: Path,
    pub onward: Onward,
    pub exclusive: bool,
    /// Whether opening this handle made the queue.
    pub creator: bool,
    /// Set when a forced change has invalidated the handle.
    pub changed: bool,
    pub cursor: Option<Position>,
    pub progress: Option<Arc<Progress>>,
    pub saved_context: Option<Arc<SavedContext>>,
    pub selection: Option<Arc<Selection>>,
}

/// A handle's selector. Shelves remember by its id which messages it has turned down.
pub(super) struct Selection {
    pub id: SelectionId,
    pub selector: Selector,
    /// For the messages that were on the queue first. Each later one pays for itself.
    pub _charge: Charge,
}

impl Connection {
    /// It must first be let in, and a channel's sender then only transfers.
    fn expects(&self, request: &Request) -> bool {
        match request {
            Request::Connect(_) | Request::Offer(_) => self.program.is_none(),
            Request::Transfer(_) => self.is_receiver(),
            _ => self.program.is_some() && !self.is_receiver(),
        }
    }

    pub fn object(&self, handle: Handle) -> Result<&Object, Failure> {
        self.handles.get(&handle).ok_or_else(|| {
            Reason::HOBJ_ERROR.because(format!("handle {} is closed, or belongs to another connection", handle.0))
        })
    }

    pub fn open_queue_mut(&mut self, handle: Handle) -> Option<&mut OpenQueue> {
        match &mut self.handles.get_mut(&handle)?.target {
            Target::Queue(open) => Some(open),
            _ => None,
        }
    }
}

impl Object {
    pub fn new(options: OpenOptions, target: Target) -> Self {
        Self { options, alternate_user: None, target, publishing: Publishing::default(), charge: Charge::default() }
    }

    /// The topic that a put on this handle publishes on.
    pub fn topic(&self) -> Option<&Arc<str>> {
        match &self.target {
            Target::Topic(topic) | Target::Queue(OpenQueue { onward: Onward::Topic(topic), .. }) => Some(topic),
            _ => None,
        }
    }

    /// Fails with `reason` unless the handle was opened with one of `options`.
    pub fn require(&self, options: OpenOptions, reason: Reason) -> Result<(), Failure> {
        if let Target::Subscription(_) = self.target {
            return Err(Reason::HOBJ_ERROR.because("this is the subscription's handle, not its queue's"));
        }
        if !self.options.intersects(options) {
            let wanted = options.names().replace(" and ", " or ");
            return Err(reason.because(format!("the handle was not opened with {wanted}")));
        }
        match &self.target {
            Target::Queue(open) if open.changed => {
                Err(Reason::OBJECT_CHANGED.because("the queue was altered by force since it was opened; open it again"))
            }
            _ => Ok(()),
        }
    }
}

impl Engine {
    /// Makes a connection, whose first request must be `Connect`.
    pub fn handle_arrival(&mut self, principal: &Principal) -> ConnectionId {
        let id = ConnectionId(self.next_serial());
        let identity = Identity {
            user: Padded::new(&principal.user),
            accounting_token: accounting_token(principal.uid),
            data: Padded::BLANK,
        };
        let mut public_id = self.new_id();
        public_id.0[..4].copy_from_slice(b"AMQC");
        let connection = Connection {
            principal: principal.clone(),
            password_verified: false,
            instance: None,
            actor: Actor::default(),
            share: self.shares.of_stranger(),
            id: public_id,
            identity,
            program: None,
            handles: HashMap::default(),
            work: UnitOfWork::default(),
            parked: None,
            consuming: Consuming::default(),
            last_publication: Id::NONE,
            is_eager: false,
            wants_trace: None,
        };
        self.connections.insert(id, connection);
        id
    }

    /// The program, or its link, has gone. Unless it disconnected first, its unit of work is backed out.
    pub fn handle_departure(&mut self, id: ConnectionId, now: Now) {
        self.now = now;
        let session = self.session_of(id);
        if self.connections.contains_key(&id) {
            self.unpark(id);
            self.unpark_consumers(id);
            if self.is_auditing() {
                self.audit_departure(id);
            }
            self.back_out(id);
        } else if session.is_none() {
            return;
        }
        self.break_session(id);
        self.forget(id);
        self.conclude(None);
        session.into_iter().for_each(|session| self.limit_broken_sessions(session));
        self.wake_waiters();
    }

    pub fn connection_count(&self) -> usize {
        self.connections.len()
    }

    /// Checks that the request is one that the connection may make now.
    pub(super) fn admit(&self, id: ConnectionId, request: &Request) -> Result<(), Failure> {
        match self.connections.get(&id) {
            Some(connection) if connection.parked.is_some() || connection.consuming.is_parked() => {
                Err(Reason::CALL_IN_PROGRESS.because("the connection is waiting in MQGET"))
            }
            Some(connection) if connection.is_stopped() && !matches!(request, Request::Disconnect) => {
                Err(Reason::CONNECTION_QUIESCING.because("an administrator has stopped the channel"))
            }
            Some(connection) if connection.expects(request) => Ok(()),
            _ => Err(Reason::HCONN_ERROR.because("the connection is not open")),
        }
    }

    /// Closes every handle and drops the connection. Its unit of work must have ended.
    pub(super) fn forget(&mut self, id: ConnectionId) {
        self.recall_lanes_held(id, None);
        let Some(connection) = self.connections.remove(&id) else { return };
        self.store.unpin(id);
        let mut handles: Vec<_> = connection.handles.into_iter().collect();
        handles.sort_unstable_by_key(|&(handle, _)| handle);
        handles.into_iter().for_each(|(_, object)| self.release(object));
    }

    /// What MQCCSI_Q_MGR means to this connection.
    pub(super) fn ccsid_of(&self, id: ConnectionId) -> i32 {
        let own = self.connection(id).program.as_ref().and_then(|program| program.ccsid);
        own.unwrap_or_else(|| self.attributes.integer(Attribute::CCSID))
    }

    /// Whether a call with neither syncpoint option is part of a unit of work.
    pub(super) fn has_syncpoint_by_default(&self, id: ConnectionId) -> bool {
        self.attributes.integer(Attribute::DEFSYNCP) != 0
            || self.connection(id).program.as_ref().is_some_and(|program| program.syncpoint_by_default)
    }

    pub(super) fn connection(&self, id: ConnectionId) -> &Connection {
        &self.connections[&id]
    }

    pub(super) fn connection_mut(&mut self, id: ConnectionId) -> &mut Connection {
        self.connections.get_mut(&id).expect("requests are admitted only for live connections")
    }
}

/// A length, the user's number in decimal, and last a byte that says so.
fn accounting_token(uid: u32) -> [u8; 32] {
    let digits = uid.to_string();
    let mut token = [0; 32];
    token[0] = digits.len() as u8;
    token[1..=digits.len()].copy_from_slice(digits.as_bytes());
    token[31] = 6;
    token
}
