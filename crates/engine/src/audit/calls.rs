//! MQI calls: what is known when each comes, and what its reply adds.

use std::sync::Arc;

use bytes::Bytes;

use super::{AuditEntry, AuditEvent, Caller};
use crate::command_server::COMMAND_QUEUE;
use crate::connection::{Connection, Object, Target};
use crate::resolve::{Onward, Path};
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::Message;
use openmqi_protocol::*;

/// The most of a body that is recorded.
const LONGEST_BODY: usize = 16 * 1024;

/// A call that has no outcome yet.
pub(super) struct Call {
    /// One, but for a wait on behalf of consumers, which has one for each.
    entries: Vec<AuditEntry>,
    /// The handles that it is to open.
    opens: Vec<Handle>,
    wish: Option<bool>,
    /// The size of the unit of work when it came.
    work: usize,
}

impl Engine {
    #[cold]
    pub(crate) fn audit_request(&mut self, id: ConnectionId, request: &Request) {
        self.record_steps();
        self.audit.in_hand = self.call_for(id, request).map(|call| (id, call));
    }

    /// Ends an atomic step, and with it the call that `reply` answers.
    #[cold]
    pub(crate) fn audit_conclusion(&mut self, reply: Option<&(ConnectionId, Reply)>) {
        let (mut call, answered) = (None, reply.map(|(id, _)| *id));
        match self.audit.in_hand.take() {
            Some((id, own)) if Some(id) == answered => call = Some(own),
            Some((id, own)) => drop(self.audit.waiting.insert(id, own)),
            None => {}
        }
        if let Some((id, reply)) = reply
            && let Some(call) = call.or_else(|| self.audit.waiting.remove(id))
        {
            self.finish_call(*id, call, reply);
        }
        self.record_steps();
    }

    /// Comes before the backout, so that the trail gives its cause first.
    #[cold]
    pub(crate) fn audit_departure(&mut self, id: ConnectionId) {
        self.record_steps();
        let gone = Reason::CONNECTION_BROKEN.because("the connection ended during the call");
        let is_get = |call: &Call| call.entries.first().is_some_and(|it| it.event == AuditEvent::Call("MQGET"));
        if let Some(call) = self.audit.waiting.remove(&id).filter(is_get) {
            self.finish_call(id, call, &Err(gone));
        }
        let connection = self.connection_mut(id);
        let (wish, caller) =
            (connection.wants_trace.take(), connection.program.as_ref().map(|_| caller_of(connection)));
        if let Some(caller) = caller {
            self.audit_end_of_work(id, AuditEvent::BackedOut);
            let entry = AuditEntry { caller: Some(caller.into()), ..AuditEntry::new(AuditEvent::Departed) };
            self.record_call(entry, wish).for_each(drop);
        }
        if wish == Some(true) {
            self.refresh_audit();
        }
    }

    /// MQCNO_ACTIVITY_TRACE_ENABLED or MQCNO_ACTIVITY_TRACE_DISABLED.
    pub(crate) fn wish_for_trace(&mut self, id: ConnectionId, wanted: bool) {
        self.recall_all_lanes();
        self.connection_mut(id).wants_trace = Some(wanted);
        self.refresh_audit();
        if self.is_auditing() {
            self.audit_request(id, &Request::Trace(wanted));
            // Leaving the trail leaves a line in it.
            self.audit.insists = self.audit.rules.programs_choose;
        }
    }

    /// Takes up the gets that were waiting when auditing began.
    pub(super) fn audit_waiters(&mut self) {
        let waits = self.connections.iter().filter_map(|(&id, connection)| {
            let request = match (&connection.parked, connection.consuming.gets()) {
                (Some(parked), _) => Request::Get(parked.get.clone()),
                (None, []) => return None,
                (None, gets) => Request::Consume(Consume { gets: gets.to_vec(), ..Consume::default() }),
            };
            Some((id, self.call_for(id, &request)?))
        });
        self.audit.waiting = waits.collect();
    }

    fn call_for(&self, id: ConnectionId, request: &Request) -> Option<Call> {
        let connection = self.connections.get(&id)?;
        let (mut caller, mut opens) = (caller_of(connection), Vec::new());
        let plain = |verb| AuditEntry::new(AuditEvent::Call(verb));
        let with = |verb, options: String| {
            let options = options.split(" and ").filter(|name| !name.is_empty()).map(str::to_owned).collect();
            AuditEntry { options, ..plain(verb) }
        };
        let on = |handle: Handle, mut entry: AuditEntry| {
            connection.handles.get(&handle).into_iter().for_each(|object| self.locate(&mut entry, object));
            entry
        };
        let getting = |verb, get: &Get| on(get.handle, with(verb, get.options.names()));
        let mut entries = Vec::new();
        match request {
            Request::Connect(connect) => {
                // Until it is let in, all there is to go by is what it says.
                caller.program = connect.application.to_string();
                let client = connect.client.as_ref().filter(|_| connection.principal.remote.is_some());
                let claimed = connect.login.as_ref().map(|login| &login.user).or(client.map(|client| &client.user));
                let cut = |text: &String| text.chars().take(MQ_MAX_USER_ID_LENGTH as usize).collect();
                caller.user = claimed.map_or(caller.user, cut);
                caller.channel = client.map_or(caller.channel, |client| cut(&client.channel));
                entries.push(plain("MQCONN"));
            }
            Request::Trace(true) => entries.push(with("MQCONNX", ConnectionOptions::ACTIVITY_TRACE_ENABLED.names())),
            Request::Trace(false) => entries.push(with("MQCONNX", ConnectionOptions::ACTIVITY_TRACE_DISABLED.names())),
            Request::Disconnect => entries.push(plain("MQDISC")),
            Request::Exit => entries.push(plain("exit")),
            Request::Open { handle, object, options } => {
                opens.push(*handle);
                entries.push(self.named(with("MQOPEN", options.names()), object, *options & OpenOptions::OUTPUT));
            }
            Request::Close { handle, options } => entries.push(on(*handle, with("MQCLOSE", options.names()))),
            Request::Put(put) | Request::PutOrLane(put) => {
                let entry = match &put.target {
                    PutTarget::Handle(handle) => on(*handle, with("MQPUT", put.options.names())),
                    PutTarget::Object(object) => {
                        self.named(with("MQPUT1", put.options.names()), object, OpenOptions::OUTPUT)
                    }
                };
                entries.push(carrying(entry, &put.message, put.message.body.len()));
            }
            Request::Get(get) | Request::GetOrLane(get, _) => entries.push(getting("MQGET", get)),
            Request::Consume(consume) => entries.extend(consume.gets.iter().map(|get| getting("callback", get))),
            Request::CheckConsumer(get) => entries.push(getting("MQCB", get)),
            Request::Begin => entries.push(plain("MQBEGIN")),
            Request::Subscribe(subscribe) => {
                opens.extend([subscribe.destination.unwrap_or(subscribe.queue_handle), subscribe.subscription_handle]);
                entries.push(AuditEntry {
                    object: subscribe.topic.object.to_string(),
                    topic: Some(subscribe.topic.string.clone()),
                    subscription: subscribe.name.clone(),
                    ..with("MQSUB", subscribe.options.names())
                });
            }
            Request::Replay { subscription, options } => {
                entries.push(on(*subscription, with("MQSUBRQ", options.names())));
            }
            Request::Commit => entries.push(plain("MQCMIT")),
            Request::Backout => entries.push(plain("MQBACK")),
            Request::Inquire { handle, selectors } => {
                let name = |&it: &i32| Attribute::from_selector(it).map_or(it.to_string(), |known| known.to_string());
                let detail = selectors.iter().map(name).collect::<Vec<_>>().join(" ");
                entries.push(on(*handle, AuditEntry { detail, ..plain("MQINQ") }));
            }
            Request::Set { handle, values } => {
                let known =
                    values.iter().filter_map(|(it, value)| Some((Attribute::from_selector(*it)?, value.clone())));
                let detail = super::commands::written(&known.collect());
                entries.push(on(*handle, AuditEntry { detail, ..plain("MQSET") }));
            }
            Request::Command(command) => entries.push(super::commands::entry_for("MQSC", command)),
            Request::Explain(_) | Request::Way(_) => entries.push(plain("explain")),
            Request::Offer(offer) => {
                caller.channel = offer.channel.chars().take(MQ_CHANNEL_NAME_LENGTH as usize).collect();
                entries.push(AuditEntry { partner: offer.queue_manager, ..plain("MQCONN") });
            }
            // The library makes it, and not the program.
            Request::Lane(_) | Request::Revision(_) | Request::Session(_) => return None,
            // Each of its messages has its own lines.
            Request::Transfer(_) => return None,
        }
        let caller = Arc::new(caller);
        entries.iter_mut().for_each(|entry| entry.caller = Some(Arc::clone(&caller)));
        Some(Call { entries, opens, wish: connection.wants_trace, work: connection.work.size() })
    }

    fn finish_call(&mut self, id: ConnectionId, Call { entries, opens, wish, work }: Call, reply: &Reply) {
        let (index, outcome, got) = match reply {
            Ok(Success { answer: Answer::Consumed(consumed), .. }) => match consumed {
                Consumed::Get(index, Ok(got)) => (*index, Ok(got.warning.as_ref()), Some(&got.answer)),
                Consumed::Get(index, Err(failure)) => (*index, Err(failure), None),
                // No callback is given a message, and the library waits again.
                Consumed::Nothing | Consumed::Quiescing => return,
            },
            Ok(Success { answer: Answer::Got(got), warning }) => (0, Ok(warning.as_ref()), Some(got)),
            Ok(success) => (0, Ok(success.warning.as_ref()), None),
            Err(failure) => (0, Err(failure), None),
        };
        let Some(mut entry) = entries.into_iter().nth(index as usize) else { return };
        entry.end(outcome);
        // Only staging tells whether a put's message is protected.
        entry.body = entry.body.filter(|_| outcome.is_ok() && self.audit.staged_protected == Some(false));
        if let Some(got) = got {
            entry = carrying(entry, &got.message, got.length as usize);
        }
        let connection = self.connections.get(&id);
        if let (Ok(success), Some(connection)) = (reply, connection) {
            match &success.answer {
                Answer::Connected(_) | Answer::Terms(_) => entry.caller = Some(caller_of(connection).into()),
                // A publisher whose copies all have new ids is told none, but the publication has one.
                Answer::Put(done) if entry.topic.is_some() => {
                    (entry.message_id, entry.correlation_id) = (connection.last_publication, done.correlation_id);
                }
                Answer::Put(done) => (entry.message_id, entry.correlation_id) = (done.message_id, done.correlation_id),
                _ => {}
            }
            let named = entry.object.clone();
            opens.iter().filter_map(|it| connection.handles.get(it)).for_each(|it| self.locate(&mut entry, it));
            entry.object = named;
        }
        let (has_gone, is_work) = (connection.is_none(), connection.is_some_and(|it| it.work.size() > work));
        let unit = is_work.then(|| self.audit.units.get(&id).copied().unwrap_or_else(|| self.next_unique()));
        let mut is_recorded = false;
        for entry in self.record_call(entry, wish) {
            is_recorded = true;
            // What a get comes across, such as an expired message, is no part of its unit of work.
            if got.is_none() || entry.completion.is_some() {
                entry.unit_of_work = entry.unit_of_work.or(unit);
            }
        }
        self.audit.units.extend(unit.filter(|_| is_recorded).map(|unit| (id, unit)));
        if has_gone {
            self.audit.waiting.remove(&id);
            if wish == Some(true) {
                self.refresh_audit();
            }
        }
    }

    /// Adds the object that a call names, and where that leads.
    fn named(&self, mut entry: AuditEntry, descriptor: &ObjectDescriptor, options: OpenOptions) -> AuditEntry {
        match self.resolve(descriptor, options) {
            Ok(object) => self.locate(&mut entry, &object),
            Err(_) if descriptor.object_type == MQOT_TOPIC => entry.topic = Some(descriptor.object_string.clone()),
            Err(_) if descriptor.object_type == MQOT_Q => entry.path = vec![descriptor.name],
            Err(_) => {}
        }
        AuditEntry { object: descriptor.name.to_string(), object_queue_manager: descriptor.queue_manager, ..entry }
    }

    /// Adds what a handle stands for.
    fn locate(&self, entry: &mut AuditEntry, object: &Object) {
        match &object.target {
            Target::QueueManager => entry.object = self.config.name.to_string(),
            Target::Definition(_, name) => entry.object = name.to_string(),
            Target::Topic(topic) => entry.topic = Some(topic.to_string()),
            Target::Queue(open) => self.trace_path(entry, open.path, &open.onward),
            Target::Subscription(id) => {
                let Some(subscription) = self.subscriptions.get(*id) else { return };
                entry.topic = Some(subscription.definition.topic.clone());
                entry.subscription = self.subscription_label(*id);
            }
        }
    }

    pub(super) fn trace_path(&self, entry: &mut AuditEntry, path: Path, onward: &Onward) {
        entry.path = path.queues().filter_map(|queue| self.queues.get(queue).ok()).map(|queue| queue.name).collect();
        let (Some(&first), Some(&last)) = (entry.path.first(), entry.path.last()) else { return };
        entry.object = first.to_string();
        match onward {
            Onward::Stays => (entry.resolved_queue, entry.resolved_queue_manager) = (last, self.config.name),
            Onward::Topic(topic) => entry.topic = Some(topic.to_string()),
            Onward::Remote(to) => {
                (entry.resolved_queue, entry.resolved_queue_manager) = (to.queue, to.queue_manager);
                // With no definition in front of the transmission queue, the program named the far queue itself.
                if first == last {
                    (entry.object, entry.object_queue_manager) = (to.queue.to_string(), to.queue_manager);
                }
            }
        }
    }
}

impl AuditEntry {
    /// Adds how a call ended: well, perhaps with a warning, or badly.
    pub(super) fn end(&mut self, outcome: Result<Option<&Failure>, &Failure>) {
        let (completion, failure) = match outcome {
            Ok(None) => (MQCC_OK, None),
            Ok(warning) => (MQCC_WARNING, warning),
            Err(failure) => (MQCC_FAILED, Some(failure)),
        };
        (self.completion, self.failure) = (Some(completion), failure.cloned());
    }
}

fn carrying(entry: AuditEntry, message: &Message, length: usize) -> AuditEntry {
    // A command may hold a password.
    let is_command = entry.resolved_queue == COMMAND_QUEUE || message.application_data().0.format.0 == *MQFMT_ADMIN;
    let is_open = message.protection.is_none() && !is_command;
    let body: Option<Bytes> = is_open.then(|| message.body.slice(..message.body.len().min(LONGEST_BODY)));
    let (message_id, correlation_id) = (message.descriptor.message_id, message.descriptor.correlation_id);
    AuditEntry { message_id, correlation_id, length: Some(length), body, ..entry }
}

pub(super) fn caller_of(connection: &Connection) -> Caller {
    let principal = &connection.principal;
    Caller {
        user: principal.user.clone(),
        program: connection.program.as_ref().map(|program| program.name.to_string()).unwrap_or_default(),
        connection: connection.id,
        pid: Some(principal.pid).filter(|&pid| pid != 0),
        address: connection.address(),
        channel: connection.instance.as_ref().map(|instance| instance.channel.clone()).unwrap_or_default(),
    }
}
