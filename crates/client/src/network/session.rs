//! What a reconnecting client remembers: its session's key, its handles, its unit of work, and the call in doubt.

use std::collections::BTreeSet;

use super::cursors::Cursors;
use super::handles::Handles;
use super::repeats::{Work, is_numbered};
use super::wire::Wire;
use crate::failures::wrong_answer;
use openmqi_abi::*;
use openmqi_model::Message;
use openmqi_protocol::{
    Answer, Connected, Consumed, Fingerprint, Get, GetOptions, Got, Handle, LastCall, MatchOptions, PutOptions, Reply,
    Request, Resume, Resumed, SessionKey, SessionRequest, Success,
};

#[derive(Default)]
pub(super) struct Session {
    pub handles: Handles,
    cursors: Cursors,
    key: SessionKey,
    /// The QMID of the queue manager on which the handles were last open, and whether no other will do.
    queue_manager_id: String,
    is_bound: bool,
    /// What the program asked of activity trace.
    trace: Option<bool>,
    work: Work,
    /// What the unit of work has got from subscriptions' queues.
    uncommitted: Vec<(Handle, Fingerprint)>,
    /// The handles that are amid a group or a segmented message outside syncpoint, and those that lost their place.
    unfinished: BTreeSet<Handle>,
    severed: BTreeSet<Handle>,
    /// The number of the last call that was sent, and of the last whose message has reached the program.
    last_call: u64,
    last_received: u64,
    /// The last call, if a break interrupted it and no queue manager has yet said what became of it.
    in_doubt: Option<Request>,
    /// Its reply once that is known, unless it is to be made again.
    recovered: Option<Reply>,
    /// What consumers are still to be told of a wait that a break interrupted.
    undelivered: Vec<Undelivered>,
}

struct Undelivered {
    get: Get,
    outcome: Result<Success<Box<Got>>, Failure>,
    /// The number of the call, if it took a message that must be confirmed.
    taken_by: Option<u64>,
}

impl Session {
    pub fn new(is_bound: bool) -> Result<Self, Failure> {
        let mut key = SessionKey::default();
        aws_lc_rs::rand::fill(&mut key.secret).map_err(|_| Reason::RESOURCE_PROBLEM.because("no random numbers"))?;
        Ok(Self { key, is_bound, ..Self::default() })
    }

    /// The key for a new link.
    pub fn next_key(&mut self) -> SessionKey {
        self.key.link += 1;
        self.key
    }

    /// Opens the session on a link that has just been let in, or takes it up again.
    pub fn resume(&mut self, wire: &mut Wire) -> Result<Resumed, Failure> {
        let resume = Resume {
            key: self.key,
            queue_manager_id: Some(self.queue_manager_id.clone()).filter(|id| self.is_bound && !id.is_empty()),
            settled: self.last_call - u64::from(self.in_doubt.is_some()),
            received: self.last_received,
        };
        let request = Request::Session(SessionRequest::Resume(Box::new(resume)));
        let Answer::Resumed(resumed) = wire.ask(&request)?.answer else { return Err(wrong_answer()) };
        if self.queue_manager_id.is_empty() {
            self.queue_manager_id.clone_from(&resumed.queue_manager_id);
        }
        Ok(*resumed)
    }

    /// Finds out what became of the call in doubt.
    pub fn settle(&mut self, wire: &mut Wire, connected: &Connected, resumed: &Resumed) -> Result<(), Failure> {
        if self.in_doubt.is_some() && resumed.last_call == LastCall::Answered {
            let repeated = wire.call(&Request::Session(SessionRequest::Repeat), None, None);
            self.recovered = Some(repeated.map_err(|broken| Reason::CONNECTION_BROKEN.because(broken.cause))?);
        }
        self.key.id = resumed.session;
        if let Some(request) = self.in_doubt.take() {
            let is_same = resumed.queue_manager_id == self.queue_manager_id;
            if self.recovered.is_none() && !self.work.should_repeat(&request, resumed.last_call, is_same) {
                self.recovered = Some(Err(self.give_up_on(&request)));
            }
            self.take_in_recovered(&request);
        }
        self.work.syncpoint_by_default = connected.syncpoint_by_default;
        Ok(())
    }

    fn give_up_on(&mut self, request: &Request) -> Failure {
        match request {
            Request::Commit | Request::Disconnect => self.end_work(false),
            Request::Close { handle, .. } => self.handles.may_have_ended(*handle),
            _ => {}
        }
        Reason::CALL_INTERRUPTED.because(
            "the connection broke during the call, and the queue manager cannot say whether it was done: \
             it has restarted, is another one, or has waited too long",
        )
    }

    /// The consumers' wait has already ended with RECONNECTING, so its reply is set aside for their next one.
    fn take_in_recovered(&mut self, request: &Request) {
        let Some(reply) = self.recovered.take() else { return };
        let taken_by = self.observe(request, &reply);
        let Request::Consume(consume) = request else {
            self.last_received = taken_by.unwrap_or(self.last_received);
            return self.recovered = Some(reply);
        };
        match reply {
            Ok(Success { answer: Answer::Consumed(Consumed::Get(index, outcome)), .. }) => {
                let get = consume.gets.get(index as usize).cloned();
                self.undelivered.extend(get.map(|get| Undelivered { get, outcome, taken_by }));
            }
            Err(failure) if failure.reason == Reason::CALL_INTERRUPTED => {
                let at_risk = consume.gets.iter().filter(|get| self.work.leaves_out(get)).cloned();
                self.undelivered.extend(at_risk.map(|get| Undelivered {
                    get,
                    outcome: Err(failure.clone()),
                    taken_by: None,
                }));
            }
            _ => {}
        }
    }

    /// The reply to the interrupted call, if it is not to be made again.
    pub fn take_recovered(&mut self, wire: Option<&mut Wire>) -> Option<Reply> {
        let reply = self.recovered.take()?;
        wire.filter(|_| self.last_received == self.last_call).into_iter().for_each(|wire| wire.confirm(self.last_call));
        Some(reply)
    }

    pub fn has_recovered(&self) -> bool {
        self.recovered.is_some()
    }

    /// Makes the new connection what the old one was. The queue manager need not be the same.
    pub fn rebuild(&mut self, wire: &mut Wire, resumed: &Resumed) -> Result<(), Failure> {
        if let Some(wanted) = self.trace {
            wire.ask(&Request::Trace(wanted))?;
        }
        if !resumed.has_handles {
            self.severed.append(&mut self.unfinished);
            self.handles.restore(|request| wire.ask(request), resumed.queue_manager_id == self.queue_manager_id)?;
            self.cursors.restore(|request| wire.ask(request))?;
            wire.ask(&Request::Session(SessionRequest::Restored))?;
        }
        self.queue_manager_id.clone_from(&resumed.queue_manager_id);
        Ok(())
    }

    /// Gives the call the next number, if it needs one.
    pub fn number(&mut self, request: &Request) -> Option<u64> {
        is_numbered(request).then(|| {
            self.last_call += 1;
            self.last_call
        })
    }

    pub fn can_repeat(&self, request: &Request) -> bool {
        self.work.can_repeat(request)
    }

    /// Notes a break, and the numbered call that had been sent.
    pub fn note_break(&mut self, sent: Option<&Request>) {
        self.in_doubt = sent.cloned();
        self.work.is_doomed |= self.work.is_active;
    }

    /// Takes in the reply to a call, and confirms any message that it took.
    pub fn note_reply(&mut self, wire: &mut Wire, request: &Request, reply: &Reply) {
        if let Some(number) = self.observe(request, reply) {
            self.last_received = number;
            wire.confirm(number);
        }
    }

    /// Gives the call's number if it took a message outside syncpoint.
    fn observe(&mut self, request: &Request, reply: &Reply) -> Option<u64> {
        if let Some((index, got)) = reply.as_ref().ok().and_then(Success::delivery) {
            return self.observe_delivery(request.gets().get(index)?, got).then_some(self.last_call);
        }
        let success = match (request, reply) {
            (_, Ok(success)) => success,
            (Request::Get(get), Err(failure)) if failure.reason == Reason::NO_MSG_AVAILABLE => {
                self.cursors.observe(get, None);
                return None;
            }
            (_, Err(_)) => return None,
        };
        self.handles.observe(request, &success.answer);
        match request {
            Request::Put(put) if self.work.includes_put(put) => self.work.is_active = true,
            Request::Put(put) if put.options.contains(PutOptions::LOGICAL_ORDER) => {
                self.follow_group(put.target.handle()?, Some(&put.message));
            }
            Request::Close { handle, .. } => {
                self.follow_group(*handle, None);
                self.cursors.close(*handle);
                self.undelivered.retain(|undelivered| undelivered.get.handle != *handle);
            }
            Request::Trace(wanted) => self.trace = Some(*wanted),
            Request::Commit | Request::Disconnect => self.end_work(true),
            Request::Backout => self.end_work(false),
            _ => {}
        }
        None
    }

    /// Says whether the message has left its queue for good.
    fn observe_delivery(&mut self, get: &Get, got: &Got) -> bool {
        self.cursors.observe(get, Some(got));
        let fingerprint =
            (get.removes() && self.handles.counts_receipts_on(get.handle)).then(|| Fingerprint::of(&got.message));
        if get.removes() && self.work.includes_get(get, got.message.descriptor.is_persistent()) {
            self.work.is_active = true;
            self.uncommitted.extend(fingerprint.map(|fingerprint| (get.handle, fingerprint)));
            return false;
        }
        if get.options.contains(GetOptions::LOGICAL_ORDER) {
            self.follow_group(get.handle, Some(&got.message));
        }
        fingerprint.into_iter().for_each(|fingerprint| self.handles.note_receipt(get.handle, fingerprint));
        if get.removes() {
            // The queue manager keeps one unconfirmed message, and has now dead-lettered any earlier one.
            self.undelivered.retain(|undelivered| undelivered.taken_by.is_none());
        }
        get.removes()
    }

    fn end_work(&mut self, is_committed: bool) {
        (self.work.is_active, self.work.is_doomed) = (false, false);
        for (handle, fingerprint) in self.uncommitted.drain(..).filter(|_| is_committed) {
            self.handles.note_receipt(handle, fingerprint);
        }
    }

    fn follow_group(&mut self, handle: Handle, message: Option<&Message>) {
        self.severed.remove(&handle);
        let goes_on = message.is_some_and(|message| message.descriptor.group.successor().is_some());
        _ = if goes_on { self.unfinished.insert(handle) } else { self.unfinished.remove(&handle) };
    }

    /// The reply to a put or a get that must first be told of something that a break left behind.
    pub fn owed_reply(&mut self, wire: &mut Wire, request: &Request) -> Option<Reply> {
        if let Request::Put(put) = request {
            let is_in_group = put.options.contains(PutOptions::LOGICAL_ORDER) && !self.work.includes_put(put);
            return self.lost_group(put.target.handle().filter(|_| is_in_group)?).map(Err);
        }
        let mut gets = (0..).zip(request.gets());
        let (index, outcome) = gets.find_map(|(index, get)| Some((index, self.owed_to(wire, get)?)))?;
        Some(match request {
            Request::Consume(_) => Ok(Answer::Consumed(Consumed::Get(index, outcome)).into()),
            _ => outcome.map(|Success { answer, warning }| Success { answer: Answer::Got(answer), warning }),
        })
    }

    fn owed_to(&mut self, wire: &mut Wire, get: &Get) -> Option<Result<Success<Box<Got>>, Failure>> {
        if let Some(index) = self.undelivered.iter().position(|undelivered| undelivered.suits(get)) {
            let Undelivered { outcome, taken_by, .. } = self.undelivered.remove(index);
            if let Some(number) = taken_by {
                self.last_received = number;
                wire.confirm(number);
            }
            return Some(outcome);
        }
        // Under syncpoint, the commit tells of the break.
        let is_in_group =
            get.options.contains(GetOptions::LOGICAL_ORDER) && !(get.removes() && self.work.includes_get(get, true));
        let severed = if is_in_group { self.lost_group(get.handle) } else { None };
        severed.or_else(|| self.cursors.check(get)).map(Err)
    }

    /// For a call that would otherwise start a new group, and take it for the rest of the old one.
    fn lost_group(&mut self, handle: Handle) -> Option<Failure> {
        self.severed.take(&handle)?;
        Some(Reason::RECONNECT_INCOMPATIBLE.because("the connection broke amid a group or a segmented message"))
    }

    /// The failure of a commit that must not be made.
    pub fn lost_work(&mut self, request: &Request) -> Option<Failure> {
        (self.work.is_doomed && matches!(request, Request::Commit | Request::Disconnect | Request::Exit)).then(|| {
            self.end_work(false);
            Reason::BACKED_OUT.because("the connection broke during the unit of work")
        })
    }
}

impl Undelivered {
    /// Whether this get, by the consumer or by a program that has stopped it, could have had the same outcome.
    fn suits(&self, get: &Get) -> bool {
        let effect = GetOptions::SYNCPOINT | GetOptions::SYNCPOINT_IF_PERSISTENT | GetOptions::PROPERTIES;
        let manner = |get: &Get| (get.handle, get.removes(), get.options & effect, get.has_message_handle);
        let wanted = |get: &Get| {
            let given = |option, id: openmqi_model::Id| id.given().filter(|_| get.match_options.contains(option));
            let others = get.match_options - MatchOptions::MSG_ID - MatchOptions::CORREL_ID;
            (given(MatchOptions::MSG_ID, get.message_id), given(MatchOptions::CORREL_ID, get.correlation_id), others)
        };
        let fits = |got: &Success<Box<Got>>| got.answer.message.body.len() <= get.buffer_length as usize;
        manner(get) == manner(&self.get) && wanted(get) == wanted(&self.get) && self.outcome.as_ref().map_or(true, fits)
    }
}
