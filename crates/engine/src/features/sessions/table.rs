//! The sessions, and the tables that find them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::constant_time::verify_slices_are_equal;
use foldhash::HashMap;

use super::held::{HeldHandles, HeldName};
use super::saved::EarlierSessions;
use super::undelivered::TakenMessage;
use crate::state::connection::ConnectionId;
use crate::state::memory::weight_of;
use openmqi_model::{Charge, Id, Ledger};
use openmqi_protocol::{Reply, SessionKey};

/// How long after a break the handles are held, and how long the rest of the session is kept.
const HANDLES_HELD_FOR: Duration = Duration::from_secs(30);

pub const SESSION_KEPT_FOR: Duration = Duration::from_secs(300);

/// The weight of a session, with any answer that is neither a message nor long.
pub const SESSION_BYTES: usize = 2048;

#[derive(Default)]
pub struct Sessions {
    pub all: BTreeMap<Id, Session>,
    /// The session of each connection that has one.
    pub linked: HashMap<ConnectionId, Id>,
    /// When each broken session next loses its handles, or ends.
    pub deadlines: BTreeSet<(Duration, Id)>,
    /// What the broken sessions weigh together.
    pub broken_bytes: usize,
    /// The broken session that holds each name.
    pub held_names: HashMap<HeldName, Id>,
    pub earlier: EarlierSessions,
}

impl Sessions {
    #[inline]
    pub fn has_connections(&self) -> bool {
        !self.linked.is_empty()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadlines.first().map(|&(due, _)| due).into_iter().chain(self.earlier.deadline).min()
    }

    pub fn of(&mut self, id: ConnectionId) -> Option<&mut Session> {
        self.all.get_mut(self.linked.get(&id)?)
    }

    /// Gives the session that the key opens. The key must be for a later link than any that has had the session.
    pub fn opened_by(&self, key: &SessionKey) -> Option<&Session> {
        let session = self.all.get(&key.id)?;
        (verify_slices_are_equal(&session.key.secret, &key.secret).is_ok() && session.key.link < key.link)
            .then_some(session)
    }

    fn note_break(&mut self, id: Id, broken: &Broken) {
        self.deadlines.insert((broken.deadline(), id));
        self.broken_bytes += broken.bytes;
        self.held_names.extend(broken.names().map(|name| (name.clone(), id)));
    }

    /// Takes a session out of every table.
    pub fn remove(&mut self, id: Id) -> Option<Session> {
        let session = self.all.remove(&id)?;
        match &session.link {
            SessionLink::Connected(connection) => _ = self.linked.remove(connection),
            SessionLink::Broken(broken) => {
                self.deadlines.remove(&(broken.deadline(), id));
                self.broken_bytes -= broken.bytes;
                for name in broken.names() {
                    if self.held_names.get(name) == Some(&id) {
                        self.held_names.remove(name);
                    }
                }
            }
        }
        Some(session)
    }

    pub fn insert(&mut self, session: Session) {
        let id = session.key.id;
        match &session.link {
            SessionLink::Connected(connection) => _ = self.linked.insert(*connection, id),
            SessionLink::Broken(broken) => self.note_break(id, broken),
        }
        self.all.insert(id, session);
    }
}

pub struct Session {
    pub key: SessionKey,
    pub user: String,
    pub channel: String,
    pub link: SessionLink,
    /// This is false while the client is opening its handles again, when a break would leave only some of them.
    pub is_restored: bool,
    pub call: Option<NumberedCall>,
    pub answer: Option<KeptAnswer>,
    pub taken: Option<TakenMessage>,
    /// The id of its record in the journal, if it has one.
    pub record: Option<u64>,
    /// The ledger of its user's share of memory.
    pub payer: Arc<Ledger>,
    pub _charge: Charge,
}

impl Session {
    pub fn take_handles(&mut self) -> Option<HeldHandles> {
        let SessionLink::Broken(broken) = &mut self.link else { return None };
        broken.handles.take().inspect(|handles| broken.bytes -= handles.weight())
    }

    pub fn weight(&self) -> usize {
        let answered = self.answer.as_ref().and_then(|answer| answer.reply.as_ref().ok()?.delivery());
        let answered = answered.map(|(_, got)| &got.message);
        let taken = self.taken.as_ref().map(|taken| &taken.message);
        let other = taken.filter(|taken| answered.is_none_or(|answered| !Arc::ptr_eq(taken, answered)));
        let messages: usize = answered.into_iter().chain(other).map(|message| weight_of(message)).sum();
        SESSION_BYTES + self.answer.as_ref().map_or(0, |answer| answer.bytes) + messages
    }
}

pub enum SessionLink {
    Connected(ConnectionId),
    Broken(Broken),
}

pub struct Broken {
    pub at: Duration,
    pub handles: Option<HeldHandles>,
    pub bytes: usize,
}

impl Broken {
    fn deadline(&self) -> Duration {
        self.at + if self.handles.is_some() { HANDLES_HELD_FOR } else { SESSION_KEPT_FOR }
    }

    fn names(&self) -> impl Iterator<Item = &HeldName> {
        self.handles.iter().flat_map(|handles| &handles.names)
    }
}

/// A numbered call that has not been answered.
pub struct NumberedCall {
    pub number: u64,
    pub is_recorded: bool,
    /// The size of the unit of work when the call began.
    pub unit_size: usize,
    /// For each of its gets, whether that removes a message.
    pub removes: Vec<bool>,
}

pub struct KeptAnswer {
    pub number: u64,
    pub reply: Reply,
    /// The answer's weight without any message, which carries its own charge.
    pub bytes: usize,
    pub _charge: Charge,
}
