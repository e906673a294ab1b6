//! Reconnecting clients' sessions, which make each call take effect once however often the link breaks.
//!
//! A session keeps the answer to its latest numbered call. At a break the unit of work is backed out, the handles are
//! [held](held) for a short while, and the answer is kept for longer. A restart keeps only what [`saved`] describes.

mod held;
mod saved;
mod subscriptions;
mod undelivered;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::constant_time::verify_slices_are_equal;
use foldhash::HashMap;

use super::memory::weight_of;
use super::{ConnectionId, Engine, Notice, Now};
use held::{HeldHandles, HeldName};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::Attribute;
use openmqi_model::{Charge, Id, Ledger};
use openmqi_protocol::{Answer, Get, LastCall, Reply, Request, Resume, Resumed, SessionKey, SessionRequest, Success};
pub(super) use saved::SavedSession;
use undelivered::TakenMessage;

/// How long after a break the handles are held, and how long the rest of the session is kept.
const HANDLES_HELD_FOR: Duration = Duration::from_secs(30);
const SESSION_KEPT_FOR: Duration = Duration::from_secs(300);
/// Broken sessions may hold one part in so many of MAXMEM. Beyond that the oldest end early.
const SHARE_OF_MEMORY: usize = 8;
/// A session, with any answer that is neither a message nor long.
const SESSION_BYTES: usize = 2048;

#[derive(Default)]
pub(super) struct Sessions {
    all: BTreeMap<Id, Session>,
    /// The session of each connection that has one.
    linked: HashMap<ConnectionId, Id>,
    /// When each broken session next loses something.
    deadlines: BTreeSet<(Duration, Id)>,
    /// What the broken sessions weigh together.
    broken_bytes: usize,
    /// Which broken session stands in the way of whoever wants each name.
    held_names: HashMap<HeldName, Id>,
    earlier: saved::EarlierSessions,
}

struct Session {
    key: SessionKey,
    user: String,
    channel: String,
    link: Link,
    /// False while the client is opening its handles again, when a break would leave only some of them.
    is_restored: bool,
    call: Option<Call>,
    answer: Option<KeptAnswer>,
    taken: Option<TakenMessage>,
    /// The id of its record in the journal, if it has one.
    record: Option<u64>,
    /// Its user's account.
    payer: Arc<Ledger>,
    _charge: Charge,
}

enum Link {
    Connected(ConnectionId),
    Broken(Broken),
}

struct Broken {
    at: Duration,
    handles: Option<HeldHandles>,
    bytes: usize,
}

/// A numbered call that has not been answered.
struct Call {
    number: u64,
    is_recorded: bool,
    /// The size of the unit of work when it came.
    work: usize,
    /// For each of its gets, whether that removes a message.
    removes: Vec<bool>,
}

struct KeptAnswer {
    number: u64,
    reply: Reply,
    /// Without any message, which carries its own charge.
    bytes: usize,
    _charge: Charge,
}

impl Sessions {
    #[inline]
    pub fn has_connections(&self) -> bool {
        !self.linked.is_empty()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadlines.first().map(|&(due, _)| due).into_iter().chain(self.earlier.deadline).min()
    }

    fn of(&mut self, id: ConnectionId) -> Option<&mut Session> {
        self.all.get_mut(self.linked.get(&id)?)
    }

    /// The session that the key opens, unless a link as late as the key's has had it.
    fn opened_by(&self, key: &SessionKey) -> Option<&Session> {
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
    fn remove(&mut self, id: Id) -> Option<Session> {
        let session = self.all.remove(&id)?;
        match &session.link {
            Link::Connected(connection) => _ = self.linked.remove(connection),
            Link::Broken(broken) => {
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

    fn insert(&mut self, session: Session) {
        let id = session.key.id;
        match &session.link {
            Link::Connected(connection) => _ = self.linked.insert(*connection, id),
            Link::Broken(broken) => self.note_break(id, broken),
        }
        self.all.insert(id, session);
    }
}

impl Broken {
    fn deadline(&self) -> Duration {
        self.at + if self.handles.is_some() { HANDLES_HELD_FOR } else { SESSION_KEPT_FOR }
    }

    fn names(&self) -> impl Iterator<Item = &HeldName> {
        self.handles.iter().flat_map(|handles| &handles.names)
    }
}

impl Session {
    fn take_handles(&mut self) -> Option<HeldHandles> {
        let Link::Broken(broken) = &mut self.link else { return None };
        broken.handles.take().inspect(|handles| broken.bytes -= handles.weight())
    }

    fn weight(&self) -> usize {
        let answered = self.answer.as_ref().and_then(|answer| answer.reply.as_ref().ok()?.delivery());
        let answered = answered.map(|(_, got)| &got.message);
        let taken = self.taken.as_ref().map(|taken| &taken.message);
        let other = taken.filter(|taken| answered.is_none_or(|answered| !Arc::ptr_eq(taken, answered)));
        let messages: usize = answered.into_iter().chain(other).map(|message| weight_of(message)).sum();
        SESSION_BYTES + self.answer.as_ref().map_or(0, |answer| answer.bytes) + messages
    }
}

impl Engine {
    /// As [`Engine::handle_request`], for a call whose answer the connection's session is to keep.
    pub fn handle_numbered_request(&mut self, id: ConnectionId, number: u64, request: Request, now: Now) {
        let work = self.connections.get(&id).map_or(0, |connection| connection.work.size());
        if let Some(session) = self.sessions.of(id) {
            let removes = request.gets().iter().map(Get::removes).collect();
            session.call = Some(Call { number, is_recorded: request.is_recorded(), work, removes });
            session.answer = None;
        }
        self.handle_request(id, request, now);
    }

    /// The message that this call took has reached the program.
    pub fn handle_receipt(&mut self, id: ConnectionId, number: u64) {
        if let Some(session) = self.sessions.of(id) {
            session.answer.take_if(|answer| answer.number == number);
            session.taken.take_if(|taken| taken.call == number);
        }
    }

    /// The client will not come back, so nothing is to be kept for it when its link ends.
    pub fn handle_leaving(&mut self, id: ConnectionId, now: Now) {
        self.now = now;
        if let Some(&session) = self.sessions.linked.get(&id) {
            self.end_session(session);
            self.wake_waiters();
        }
    }

    pub(super) fn serve_session(&mut self, id: ConnectionId, request: SessionRequest) -> Reply {
        if let SessionRequest::Resume(resume) = request {
            return Ok(Answer::Resumed(Box::new(self.resume_session(id, *resume)?)).into());
        }
        let session = self.sessions.of(id).ok_or_else(|| Reason::HCONN_ERROR.because("there is no session"))?;
        if let SessionRequest::Restored = request {
            session.is_restored = true;
            return Ok(Answer::Done.into());
        }
        let kept = session.answer.as_ref().map(|answer| answer.reply.clone());
        // The call's own batch may still be on its way to the disk.
        if !self.undurable.is_empty() {
            self.store.follow_earlier_batches();
        }
        kept.unwrap_or_else(|| Err(Reason::CALL_INTERRUPTED.because("the queue manager has kept no answer")))
    }

    /// Ends the link that a client has given up, if the server has not yet noticed. It comes before the client is
    /// vetted, because the old link may be what fills MAXINST.
    pub(super) fn end_earlier_link(&mut self, key: &SessionKey) {
        if let Some(&Link::Connected(earlier)) = self.sessions.opened_by(key).map(|session| &session.link) {
            self.notices.push_back(Notice::Close(earlier));
            self.handle_departure(earlier, self.now);
        }
    }

    fn resume_session(&mut self, id: ConnectionId, resume: Resume) -> Result<Resumed, Failure> {
        let queue_manager_id = self.attributes.text(Attribute::QMID).to_owned();
        if let Some(wanted) = resume.queue_manager_id.as_ref().filter(|wanted| **wanted != queue_manager_id) {
            let cause = format!("this {} has QMID({queue_manager_id}), and not QMID({wanted})", self.config.name);
            return Err(Reason::RECONNECT_QMID_MISMATCH.because(cause));
        }
        let connection = self.connection(id);
        if self.sessions.linked.contains_key(&id) || !connection.handles.is_empty() || connection.work.is_active() {
            return Err(Reason::HCONN_ERROR.because("a session is the first thing that a connection asks for"));
        }
        let (user, payer) = (connection.principal.user.clone(), Arc::clone(&connection.share.ledger));
        let channel = connection.instance.as_ref().map(|instance| instance.channel.clone()).unwrap_or_default();
        let is_own = |session: &Session| session.user == user && session.channel == channel;
        if self.sessions.opened_by(&resume.key).is_some_and(is_own) {
            self.end_earlier_link(&resume.key);
            // The break may have left no room for it.
            if let Some(session) = self.sessions.remove(resume.key.id) {
                let (has_handles, last_call) = self.reconnect_session(id, session, &resume);
                return Ok(Resumed { session: resume.key.id, queue_manager_id, has_handles, last_call });
            }
        }
        let is_first = resume.key.id == Id::NONE;
        let mut session = Session {
            key: SessionKey { id: self.connection(id).id, ..resume.key },
            user,
            channel,
            link: Link::Connected(id),
            is_restored: is_first,
            call: None,
            answer: None,
            taken: None,
            record: None,
            _charge: payer.charge(SESSION_BYTES),
            payer,
        };
        let (new, record) = (session.key.id, self.next_serial());
        session.record = self.save_session(record, new, resume.settled, false);
        self.sessions.insert(session);
        let last_call = self.sessions.earlier.last_call(&resume);
        Ok(Resumed { session: new, queue_manager_id, has_handles: is_first, last_call })
    }

    /// Gives a broken session its new connection. Says whether it has its handles, and what became of its last call.
    fn reconnect_session(&mut self, id: ConnectionId, mut session: Session, resume: &Resume) -> (bool, LastCall) {
        let has_handles = session.take_handles().is_some_and(|handles| self.reinstate_handles(id, handles));
        (session.link, session.key.link, session.is_restored) = (Link::Connected(id), resume.key.link, has_handles);
        session.answer.take_if(|answer| answer.number <= resume.settled);
        session.taken.take_if(|taken| taken.call == resume.received);
        let last_call = if session.answer.is_some() { LastCall::Answered } else { LastCall::NotMade };
        // The program still knows its connection by the first id.
        self.connection_mut(id).id = session.key.id;
        self.sessions.insert(session);
        (has_handles, last_call)
    }

    /// Keeps the reply to a numbered call, as part of the step that gives it.
    pub(super) fn keep_answer(&mut self, id: ConnectionId, reply: &Reply) {
        let work = self.connections.get(&id).map_or(0, |connection| connection.work.size());
        let Some(session) = self.sessions.of(id) else { return };
        // A break would back out what the call added to the unit of work, and then it must be made again.
        let Some(call) = session.call.take().filter(|call| work <= call.work) else { return };
        let bytes = match reply {
            Ok(Success { answer: answer @ (Answer::Command(_) | Answer::Subscribed(_)), .. }) => {
                2 * borsh::object_length(answer).unwrap_or(0)
            }
            _ => 0,
        };
        let _charge = session.payer.charge(bytes);
        session.answer = Some(KeptAnswer { number: call.number, reply: reply.clone(), bytes, _charge });

        let delivery = reply.as_ref().ok().and_then(Success::delivery);
        let removal = delivery.filter(|&(index, _)| call.removes.get(index) == Some(&true));
        let abandoned = removal.and_then(|(_, got)| session.taken.replace(TakenMessage::new(call.number, got)));
        let (session_id, record) = (session.key.id, session.record);
        delivery.into_iter().for_each(|(_, got)| _ = self.memory.charge_message(&got.message));
        if let Some(record) = record.filter(|_| call.is_recorded && self.store.has_updates()) {
            let record = self.save_session(record, session_id, call.number, true);
            self.sessions.of(id).into_iter().for_each(|session| session.record = record);
        }
        // A client leaves a message unconfirmed if its consumer was stopped during the break.
        if let Some(abandoned) = abandoned {
            let user = self.connection(id).principal.user.clone();
            self.dispose_of_undelivered(abandoned, &user);
        }
    }

    /// Keeps the session of a connection whose link has ended, after its unit of work has been backed out.
    pub(super) fn break_session(&mut self, id: ConnectionId) {
        let Some(mut session) = self.sessions.linked.get(&id).copied().and_then(|it| self.sessions.remove(it)) else {
            return;
        };
        let handles = (session.is_restored && self.connections.contains_key(&id)).then(|| self.hold_handles(id));
        let bytes = session.weight() + handles.as_ref().map_or(0, HeldHandles::weight);
        (session.link, session.call) = (Link::Broken(Broken { at: self.now.steady, handles, bytes }), None);
        if let Some(taken) = &session.taken {
            let seconds = SESSION_KEPT_FOR.as_secs();
            let line =
                format!("{}; it is kept for {seconds} seconds, for a reconnection", taken.describe(&session.user));
            self.notices.push_back(Notice::Log(line));
        }
        self.sessions.insert(session);
    }

    /// Ends the oldest broken sessions while they hold too much, those of the latest one's user first.
    pub(super) fn limit_broken_sessions(&mut self, latest: Id) {
        while self.sessions.broken_bytes > self.memory.ledger.limit() / SHARE_OF_MEMORY {
            let Sessions { all, deadlines, .. } = &self.sessions;
            let user = all.get(&latest).map(|session| &session.user);
            let others = || deadlines.iter().map(|&(_, id)| id).filter(|&id| id != latest);
            let oldest = others().find(|id| Some(&all[id].user) == user).or_else(|| others().next());
            let Some(oldest) = oldest else { return };
            self.end_session(oldest);
        }
    }

    pub(super) fn session_of(&self, id: ConnectionId) -> Option<Id> {
        self.sessions.linked.get(&id).copied()
    }

    pub(super) fn expire_sessions(&mut self) {
        while let Some(&(_, id)) = self.sessions.deadlines.first().filter(|&&(due, _)| due <= self.now.steady) {
            if !self.release_handles_of(id) {
                self.end_session(id);
            }
            self.conclude(None);
        }
        self.forget_earlier_sessions_if_due();
    }

    /// Closes a broken session's handles, and says whether it had any.
    fn release_handles_of(&mut self, id: Id) -> bool {
        let Some(mut session) = self.sessions.remove(id) else { return false };
        let handles = session.take_handles();
        self.sessions.insert(session);
        handles.map(|handles| self.release_held(handles)).is_some()
    }

    /// It is a step of its own.
    fn end_session(&mut self, id: Id) {
        let Some(mut session) = self.sessions.remove(id) else { return };
        session.take_handles().into_iter().for_each(|handles| self.release_held(handles));
        session.record.into_iter().for_each(|record| self.remove_saved_session(record));
        session.answer = None;
        session.taken.into_iter().for_each(|taken| self.dispose_of_undelivered(taken, &session.user));
        self.conclude(None);
    }

    /// Ends every session at a clean stop. Their records stay, for the next start to answer from.
    pub(super) fn stop_sessions(&mut self) {
        while let Some(mut session) = self.sessions.all.keys().next().copied().and_then(|id| self.sessions.remove(id)) {
            session.take_handles().into_iter().for_each(|handles| self.release_held(handles));
            session.answer = None;
            if let Some(taken) = session.taken {
                // Even a non-persistent message is missed, where the stop keeps those behind it.
                session.record.and_then(|record| self.save_session(record, session.key.id, taken.call, true));
                match session.link {
                    Link::Broken(_) => self.dispose_of_undelivered(taken, &session.user),
                    Link::Connected(_) => {
                        let line = format!("{}; it was sent just before the stop", taken.describe(&session.user));
                        self.notices.push_back(Notice::Log(line));
                    }
                }
            }
            self.conclude(None);
        }
    }
}
