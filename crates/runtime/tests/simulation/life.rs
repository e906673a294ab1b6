//! One run of the queue manager, from its start to its end: programs make calls, and the model judges the replies.

mod inquiries;
mod reports;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash};

use openmqi_abi::{MQIA_INHIBIT_PUT, MQIA_MAX_Q_DEPTH, MQQA_PUT_INHIBITED, MQRO_COD_WITH_FULL_DATA, Reason};
use openmqi_engine::{ConnectionId, Keep};
use openmqi_journal::FakeDisk;
use openmqi_protocol::lane::LaneRequest;
use openmqi_protocol::{
    Answer, CloseOptions, GetOptions, Handle, OpenOptions, PutTarget, Reply, Request, Subscribe, SubscribeOptions,
};
use openmqi_runtime::host::Host;

use crate::doubt::Doubt;
use crate::library::Library;
use crate::model::{Call, Contents, DURABLE, Definition, Get, Item, Model, Place, Program, TOPICS, Verdict};
use crate::requests;
use crate::rig::{self, Backend, Rig};
use crate::world::{Bug, QUEUES};
pub use inquiries::Inquiry;
use reports::Reports;

/// What outlives the queue manager.
#[derive(Default)]
pub struct Surroundings {
    /// In milliseconds.
    pub now: u64,
    /// Every item that was ever put, by number.
    pub items: Vec<Item>,
    pub reports: Reports,
    pub is_tight: bool,
    pub bug: Option<Bug>,
    /// Of every reply.
    pub digest: DefaultHasher,
    /// How often each notable thing has happened.
    pub counts: BTreeMap<&'static str, u64>,
}

impl Surroundings {
    pub fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }
}

/// The three settings of `OPENMQI_LANES`.
#[derive(Clone, Copy, PartialEq)]
pub enum LaneSetting {
    Off,
    Default,
    Eager,
}

struct Connection {
    id: ConnectionId,
    handles: BTreeMap<Place, Handle>,
    subscriptions: BTreeMap<usize, Handle>,
    topics: BTreeMap<usize, Handle>,
    lanes: LaneSetting,
    /// The call that is not answered yet, and when it was made.
    call: Option<(Call, u64)>,
}

pub struct Life<'a> {
    pub around: &'a mut Surroundings,
    pub model: Model,
    pub doubt: Doubt,
    rig: Rig<Library>,
    connections: Vec<Connection>,
    observer: ConnectionId,
    checks_counts: bool,
}

impl<'a> Life<'a> {
    /// Gives what programs find there too, which it takes to be right.
    pub fn begin(
        host: Host<FakeDisk>,
        programs: &[LaneSetting],
        around: &'a mut Surroundings,
    ) -> Result<(Self, Contents), String> {
        let mut rig = Rig::new(Library::new(host, around.now));
        let (found, observer) = (survey(&mut rig, &around.items)?, rig.connect());
        judge_reports(&mut rig, observer, &found, around)?;
        let (model, checks_counts) = (Model::holding(found.clone()), !around.is_tight);
        let doubt = Doubt::new(model.contents(false), checks_counts);
        let mut life = Self { around, model, doubt, rig, connections: Vec::new(), observer, checks_counts };
        life.connections = programs.iter().map(|&lanes| life.connect(lanes)).collect::<Result<_, _>>()?;
        life.note_recovered_arrivals();
        Ok((life, found))
    }

    pub fn is_idle(&self, program: Program) -> bool {
        self.connections[program].call.is_none()
    }

    /// Makes a call, and opens what it needs first. Nothing is made durable.
    pub fn call(&mut self, program: Program, call: Call) -> Verdict {
        let now = self.around.now;
        let mut request = match call {
            Call::Put { to, item, syncpoint } => {
                let syncpoint = syncpoint && self.around.bug != Some(Bug::EarlyCommit);
                requests::put(self.handle(program, to)?, &item, syncpoint, now)
            }
            Call::Publish { topic, item, retain, syncpoint, by_handle } => {
                let target = match by_handle {
                    true => PutTarget::Handle(self.topic_handle(program, topic)?),
                    false => PutTarget::Object(requests::topic(topic)),
                };
                requests::publish(target, &item, retain, syncpoint, now)
            }
            Call::Get(get) => requests::get(self.handle(program, get.from)?, &get),
            Call::Commit => Request::Commit,
            Call::Backout if self.around.bug == Some(Bug::LostBackout) => requests::command("PING QMGR"),
            Call::Backout => Request::Backout,
            Call::Define { queue, definition } => requests::define(queue, definition),
            Call::Set { queue, inhibits_puts } => {
                requests::set(self.handle(program, Place::Queue(queue))?, inhibits_puts)
            }
            Call::Clear(queue) => requests::command(&format!("CLEAR QLOCAL(Q{queue})")),
            Call::Delete(Place::Queue(queue)) => requests::command(&format!("DELETE QLOCAL(Q{queue}) PURGE")),
            Call::Delete(place @ Place::Subscription(number)) => {
                let queue = self.handle(program, place)?;
                self.at_once(program, Request::Close { handle: queue, options: CloseOptions::empty() })?;
                let connection = &mut self.connections[program];
                connection.handles.remove(&place);
                let handle = connection.subscriptions.remove(&number).expect("it was opened with its queue");
                Request::Close { handle, options: CloseOptions::REMOVE_SUB }
            }
            Call::Subscribe(number) => self.subscribing(program, number, SubscribeOptions::CREATE),
            Call::ClearRetained(topic) => requests::command(&format!("CLEAR TOPICSTR('t/{topic}') CLRTYPE(RETAINED)")),
        };
        if let (Some(Bug::ForgottenMatch), Request::Get(get)) = (self.around.bug, &mut request) {
            get.correlation_id = Default::default();
        }
        if let (Some(Bug::ForgottenReport), Request::Put(put)) = (self.around.bug, &mut request) {
            std::sync::Arc::make_mut(&mut put.message).descriptor.report &= !MQRO_COD_WITH_FULL_DATA;
        }
        let id = self.connections[program].id;
        self.rig.backend.submit(id, request);
        let mut replies = self.replies();
        let is_get = matches!(call, Call::Get(_));
        if let Some((_, Err(refusal))) = replies.extract_if(.., |(to, it)| *to == id && it.is_err() && !is_get).next() {
            self.judge_refusal(program, call, refusal.reason)?;
        } else if matches!(call, Call::Subscribe(number @ ..DURABLE) if !self.exists(number)) {
            // Its refusal waits until the removal of its managed queue is durable.
            self.connections[program].call = Some((call, now));
        } else {
            if let Call::Put { to: Place::Queue(queue), .. } = call {
                self.model.check_accepts_put(queue)?;
            }
            self.connections[program].call = Some((call, now));
            self.note_for_reports(call);
            self.model.begin(program, call);
            // A publication may be retained, or replayed, after its time.
            self.model.expire(now);
            self.doubt.add(Some(program), self.model.contents(false));
        }
        replies.into_iter().try_for_each(|(id, reply)| self.judge(id, reply))
    }

    fn note_for_reports(&mut self, call: Call) {
        let purged = match call {
            Call::Put { to, item, syncpoint } => return self.around.reports.note_put(item, to, syncpoint),
            Call::Clear(queue) => Place::Queue(queue),
            Call::Delete(place) => place,
            _ => return,
        };
        self.around.reports.note_purge(purged, |item| self.model.holds(purged, item), self.around.now);
    }

    /// Judges the reports for the last time, and gets them all. It must be at rest.
    pub fn take_reports(&mut self) -> Verdict {
        let queue = judge_reports(&mut self.rig, self.observer, &self.model.contents(false), self.around)?;
        while self.rig.get(queue, GetOptions::empty()).is_ok() {}
        Ok(())
    }

    /// Closes the queues and topics that the program has opened by name.
    pub fn close_objects(&mut self, program: Program) -> Verdict {
        let Connection { handles, topics, .. } = &mut self.connections[program];
        let queues = (0..QUEUES).filter_map(|queue| handles.remove(&Place::Queue(queue)));
        let open: Vec<_> = queues.chain(std::mem::take(topics).into_values()).collect();
        open.into_iter()
            .try_for_each(|handle| self.at_once(program, Request::Close { handle, options: CloseOptions::empty() }))
    }

    /// Lets the gets that were woken in their lanes run now, and not only once the queue manager is at rest.
    pub fn resume_sleepers(&mut self) -> Verdict {
        self.rig.backend.resume_sleepers();
        self.judge_replies()
    }

    pub fn has_messages_in_lanes(&self) -> bool {
        self.rig.backend.has_messages_in_lanes()
    }

    /// The program dies, and another takes its number. It must be idle, or waiting at rest.
    pub fn kill(&mut self, program: Program) -> Verdict {
        self.rig.backend.depart(self.connections[program].id);
        self.abandon(program);
        self.doubt.add(None, self.model.contents(false));
        self.judge_replies()?;
        self.connections[program] = self.connect(self.connections[program].lanes)?;
        Ok(())
    }

    /// Lets the queue manager do all that is due. `false` means that the disk failed, which ends it.
    pub fn rest(&mut self) -> Result<bool, String> {
        let flushed = self.rig.backend.flush();
        if flushed.is_ok() && self.doubt.needs_write() {
            if self.checks_counts && self.model.unnoted().iter().any(|(_, item)| item.persistent) {
                self.around.count("gets noted with another write");
            }
            self.model.note_gets();
        }
        self.judge_replies()?;
        match flushed {
            Err(failure) if failure.cause.contains("injected") => return Ok(false),
            flushed => flushed.map_err(|failure| format!("the queue manager ended: {failure}"))?,
        }
        while self.rig.backend.host.poll_notice().is_some() {}
        for (call, since) in self.connections.iter().filter_map(|connection| connection.call) {
            if !matches!(call, Call::Get(Get { wait, .. }) if self.around.now < since + wait) {
                return Err(format!("{call:?} has no answer"));
            }
        }
        self.model.check_at_rest()?;
        let contents = self.model.contents(false);
        self.around.reports.note_durable(&contents);
        self.doubt = self.doubt_at_rest(contents);
        Ok(true)
    }

    /// It must be at rest.
    pub fn pass_time(&mut self, milliseconds: u64) {
        self.around.now += milliseconds;
        self.rig.backend.pass_time(milliseconds);
        self.model.expire(self.around.now);
        self.doubt = self.doubt_at_rest(self.model.contents(false));
    }

    fn doubt_at_rest(&self, contents: Contents) -> Doubt {
        let mut doubt = Doubt::new(contents, self.checks_counts);
        doubt.hold(self.model.unnoted());
        doubt
    }

    /// It must be at rest.
    pub fn tighten(&mut self) {
        (self.around.is_tight, self.checks_counts) = (true, false);
        self.pass_time(0);
    }

    pub fn run_chore(&mut self) {
        self.rig.backend.host.run_chore();
    }

    /// Stops it cleanly, at rest. Says what a restart may find, and whether non-persistent messages were kept.
    pub fn stop(mut self) -> (Vec<Doubt>, Option<Doubt>) {
        let mut doubts = vec![self.doubt_at_rest(self.model.contents(false))];
        (0..self.connections.len()).for_each(|program| self.abandon(program));
        doubts.push(Doubt::new(self.model.contents(false), self.checks_counts));
        let keep = if self.around.is_tight { Keep::HighClass } else { Keep::Everything };
        let has_kept = self.rig.backend.host.stop(keep, |_| {}).is_ok();
        let kept = Doubt::new(self.model.contents(keep == Keep::Everything), self.checks_counts);
        if has_kept {
            return (doubts.split_off(1), Some(kept));
        }
        doubts.push(kept);
        (doubts, None)
    }

    fn abandon(&mut self, program: Program) {
        self.model.abandon(program);
        for &number in self.connections[program].subscriptions.keys().filter(|&&number| number >= DURABLE) {
            self.model.begin(program, Call::Delete(Place::Subscription(number)));
        }
    }

    fn connect(&mut self, lanes: LaneSetting) -> Result<Connection, String> {
        let id = self.rig.backend.arrive();
        self.rig.backend.submit(id, Request::Connect(Box::default()));
        self.expect_success(id)?;
        if lanes != LaneSetting::Off {
            self.rig.backend.use_lanes(id);
        }
        if lanes == LaneSetting::Eager {
            self.rig.backend.submit(id, Request::Lane(LaneRequest::BeEager));
            self.expect_success(id)?;
        }
        let (handles, subscriptions, topics) = Default::default();
        Ok(Connection { id, handles, subscriptions, topics, lanes, call: None })
    }

    fn exists(&mut self, subscription: usize) -> bool {
        self.rig.backend.submit(self.observer, requests::command(&format!("DISPLAY SUB(S{subscription})")));
        self.rig.reply(self.observer).is_some_and(|reply| reply.is_ok())
    }

    fn handle(&mut self, program: Program, place: Place) -> Result<Handle, String> {
        if !self.connections[program].handles.contains_key(&place) {
            let request = match place {
                Place::Subscription(number) => self.subscribing(program, number, SubscribeOptions::RESUME),
                Place::Queue(queue) => {
                    let handle = self.rig.new_handle();
                    self.connections[program].handles.insert(place, handle);
                    requests::open_queue(handle, queue)
                }
            };
            self.at_once(program, request)?;
        }
        Ok(self.connections[program].handles[&place])
    }

    fn topic_handle(&mut self, program: Program, topic: usize) -> Result<Handle, String> {
        if !self.connections[program].topics.contains_key(&topic) {
            let handle = self.rig.new_handle();
            self.at_once(
                program,
                Request::Open { handle, object: requests::topic(topic), options: OpenOptions::OUTPUT },
            )?;
            self.connections[program].topics.insert(topic, handle);
        }
        Ok(self.connections[program].topics[&topic])
    }

    fn subscribing(&mut self, program: Program, number: usize, options: SubscribeOptions) -> Request {
        let (queue_handle, subscription_handle) = (self.rig.new_handle(), self.rig.new_handle());
        self.connections[program].handles.insert(Place::Subscription(number), queue_handle);
        self.connections[program].subscriptions.insert(number, subscription_handle);
        let subscription = requests::subscription(number, options);
        Request::Subscribe(Box::new(Subscribe { queue_handle, subscription_handle, ..subscription }))
    }

    /// For a request that needs no disk.
    fn at_once(&mut self, program: Program, request: Request) -> Verdict {
        let id = self.connections[program].id;
        self.rig.backend.submit(id, request);
        self.expect_success(id)
    }

    fn expect_success(&mut self, id: ConnectionId) -> Verdict {
        match &self.replies()[..] {
            [(to, Ok(_))] if *to == id => Ok(()),
            replies => Err(format!("an open, a close or a connect gave {replies:?}")),
        }
    }

    fn replies(&mut self) -> Vec<(ConnectionId, Reply)> {
        let replies: Vec<_> = std::iter::from_fn(|| self.rig.backend.poll_reply()).collect();
        self.rig.backend.events.drain(..).for_each(|event| self.around.count(event));
        for (id, reply) in &replies {
            (id, borsh::to_vec(reply).expect("memory takes any write")).hash(&mut self.around.digest);
        }
        replies
    }

    fn judge_replies(&mut self) -> Verdict {
        self.replies().into_iter().try_for_each(|(id, reply)| self.judge(id, reply))
    }

    fn judge(&mut self, id: ConnectionId, reply: Reply) -> Verdict {
        let program = self.connections.iter().position(|connection| connection.id == id);
        let made = program.and_then(|program| Some((program, self.connections[program].call.take()?)));
        let (program, (call, since)) = made.ok_or_else(|| format!("nobody asked for {reply:?}"))?;
        match (call, reply.map(|success| success.answer)) {
            (Call::Get(Get { browse: true, .. }), Ok(Answer::Got(got))) => {
                self.around.count("browses");
                let seen = requests::identify(&got.message, &self.around.items)?;
                self.model.deliver(program, Some(seen), self.checks_counts)
            }
            (Call::Get(get), Ok(Answer::Got(got))) => {
                let (item, backouts) = requests::identify(&got.message, &self.around.items)?;
                if get.syncpoint {
                    self.doubt.hold([(get.from, item)]);
                } else {
                    self.doubt.take(get.from, item);
                }
                self.around.count("messages got");
                if item.report_data.is_some() && self.around.is_tight {
                    self.around.count("gets that a full disk had to confirm");
                }
                self.model.deliver(program, Some((item, backouts)), self.checks_counts)
            }
            (Call::Get(get), Err(failure))
                if failure.reason == Reason::NO_MSG_AVAILABLE && self.around.now >= since + get.wait =>
            {
                self.model.deliver(program, None, self.checks_counts)
            }
            (Call::Subscribe(number), Err(failure)) if !self.model.has(Place::Subscription(number)) => {
                self.judge_refusal(program, call, failure.reason)
            }
            (Call::Get(_), reply) | (_, reply @ Err(_)) => Err(format!("{call:?} gave {reply:?}")),
            _ => {
                self.model.answer(program);
                self.doubt.acknowledge(program);
                Ok(())
            }
        }
    }

    fn judge_refusal(&mut self, program: Program, call: Call, reason: Reason) -> Verdict {
        let is_tight = self.around.is_tight;
        let is_fair = match (call, reason) {
            (Call::Put { to: Place::Queue(queue), .. }, Reason::Q_FULL) => {
                *self.model.possible_depths(Place::Queue(queue)).end()
                    >= self.model.definitions[&queue].max_depth as usize
            }
            (Call::Put { to: Place::Queue(queue), .. }, Reason::PUT_INHIBITED) => {
                self.around.count("puts refused as inhibited");
                self.model.definitions[&queue].inhibits_puts
            }
            (Call::Put { item, .. } | Call::Publish { item, .. }, Reason::Q_SPACE_NOT_AVAILABLE) => {
                self.around.count("puts refused by a full disk");
                is_tight && item.persistent
            }
            (Call::Subscribe(number), Reason::RESOURCE_PROBLEM | Reason::RETAINED_NOT_DELIVERED) => {
                self.connections[program].handles.remove(&Place::Subscription(number));
                self.connections[program].subscriptions.remove(&number);
                is_tight && number < DURABLE
            }
            (Call::Define { .. } | Call::Set { .. }, Reason::RESOURCE_PROBLEM) => is_tight,
            (Call::Clear(_) | Call::Delete(Place::Queue(_)), Reason::CF_OBJECT_OPEN) => true,
            _ => false,
        };
        if is_fair { Ok(()) } else { Err(format!("{call:?} was refused with {reason:?}")) }
    }
}

/// Gives the queue that the reports are on.
fn judge_reports(
    rig: &mut Rig<Library>,
    id: ConnectionId,
    found: &Contents,
    around: &mut Surroundings,
) -> Result<rig::Open, String> {
    let queue = rig.open(id, requests::REPORT_QUEUE).map_err(|reason| format!("the report queue gave {reason:?}"))?;
    around.reports.judge(&rig.browse(queue), found, around.now)?;
    Ok(queue)
}

/// What a program finds by browsing everything.
pub fn survey(rig: &mut Rig<impl Backend>, items: &[Item]) -> Result<Contents, String> {
    let (id, mut found) = (rig.connect(), Contents::default());
    let browse = |rig: &mut Rig<_>, open| -> Result<Vec<_>, String> {
        rig.browse(open).iter().map(|message| requests::identify(message, items)).collect()
    };
    for queue in 0..QUEUES {
        let Ok(open) = rig.open(id, &requests::queue_name(queue)) else { continue };
        let inhibits_puts = rig.inquire(open, MQIA_INHIBIT_PUT) == MQQA_PUT_INHIBITED;
        found.definitions.insert(queue, Definition { max_depth: rig.inquire(open, MQIA_MAX_Q_DEPTH), inhibits_puts });
        found.places.insert(Place::Queue(queue), browse(rig, open)?);
    }
    for number in 0..DURABLE {
        let Ok(subscriber) = rig.subscribe(id, requests::subscription(number, SubscribeOptions::RESUME)) else {
            continue;
        };
        found.places.insert(Place::Subscription(number), browse(rig, subscriber.queue)?);
    }
    for topic in 0..TOPICS {
        let probe = rig::subscription("", &requests::topic_string(Some(topic)), SubscribeOptions::CREATE);
        let probe = rig.subscribe(id, probe).map_err(|reason| format!("a new subscription gave {reason:?}"))?;
        found.retained.extend(browse(rig, probe.queue)?.into_iter().map(|(item, _)| (topic, item)));
    }
    rig.backend.depart(id);
    Ok(found)
}
