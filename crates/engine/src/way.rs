//! The places that a message would pass, as a tree: `explain`'s findings, with the queues and channels around them.

use super::explain::refusal_word;
use super::queue::Queue;
use super::resolve::{Address, Onward, Path};
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Kind};
use openmqi_model::{Message, Name};
use openmqi_protocol::{Finding, Hop, Question, Way};

struct Survey<'a> {
    engine: &'a Engine,
    /// Only an administrator may display channels.
    shows_channels: bool,
    findings: Vec<Finding>,
    hops: Vec<Hop>,
}

impl Engine {
    pub(super) fn way(&mut self, id: ConnectionId, question: Question) -> Result<Way, Failure> {
        let explanation = match self.explain(question.clone()) {
            // The way shows where it breaks off.
            Err(_) if matches!(&question, Question::Queue(name) if self.queues.find(&Name::new(name)).is_some()) => {
                Default::default()
            }
            explanation => explanation?,
        };
        let shows_channels = self.connection(id).actor.is_administrator();
        let mut survey = Survey { engine: self, shows_channels, findings: explanation.findings, hops: Vec::new() };
        match question {
            Question::Topic { topic, .. } => survey.topic(None, &topic),
            Question::Queue(name) => survey.address(None, Address::local(Name::new(name)), true),
            _ => return Err(Reason::OPTIONS_ERROR.because("a way starts at a queue or a topic")),
        }
        Ok(Way { facts: explanation.facts, hops: survey.hops, omitted: explanation.omitted })
    }
}

impl Survey<'_> {
    fn add(
        &mut self,
        parent: Option<u32>,
        kind: &str,
        name: impl ToString,
        cause: &str,
        detail: String,
    ) -> Option<u32> {
        self.hops.push(Hop { parent, kind: kind.into(), name: name.to_string(), cause: cause.into(), detail });
        Some(self.hops.len() as u32 - 1)
    }

    fn topic(&mut self, parent: Option<u32>, topic: &str) {
        let (engine, findings) = (self.engine, std::mem::take(&mut self.findings));
        let refusal = engine.topics.lineage(topic).forbid(A::PUB, MQTA_PUB_INHIBITED, Reason::PUT_INHIBITED).err();
        let (cause, detail) = match refusal {
            Some(failure) => ("topic-disabled", failure.cause.to_string()),
            None if findings.iter().any(|finding| finding.cause == Finding::RECEIVES) => {
                (Finding::RECEIVES, String::new())
            }
            None => ("no-subscriber", "no subscription would receive it".into()),
        };
        let own = self.add(parent, "topic", topic, cause, detail);
        // Those that receive are found oldest first, as these are.
        let mut matching = engine.subscriptions.matching(topic).map(|(_, subscription)| &subscription.definition);
        for Finding { subscription, id, topic, cause, detail } in findings {
            let name = if subscription.is_empty() { format!("SUBID({id})") } else { subscription };
            let receives = cause == Finding::RECEIVES;
            let detail = if receives { format!("on '{topic}'") } else { format!("on '{topic}': {detail}") };
            let hop = self.add(own, "subscription", name, &cause, detail);
            if receives && let Some(definition) = matching.find(|it| it.id.to_string() == id) {
                self.address(hop, definition.destination, true);
            }
        }
    }

    fn address(&mut self, mut parent: Option<u32>, address: Address, may_stream: bool) {
        let engine = self.engine;
        let (path, onward) = match engine.path_to(address) {
            Ok(resolved) => resolved,
            Err(failure) => {
                let kind = engine.queues.find(&address.queue).map_or("queue", |(_, queue)| kind_of(queue));
                self.add(parent, kind, address.queue, refusal_word(&failure), failure.to_string());
                return;
            }
        };
        for id in path.queues() {
            let Ok(queue) = engine.queues.get(id) else { return };
            let holds = id == path.base && !matches!(onward, Onward::Topic(_));
            let own = Path::direct(id);
            if let Err(failure) =
                if holds { engine.admit_to(own, &Message::default()) } else { engine.check_not_inhibited(own) }
            {
                self.add(parent, kind_of(queue), queue.name, refusal_word(&failure), failure.to_string());
                return;
            }
            let detail = if holds { describe_holder(queue, &onward) } else { String::new() };
            parent = self.add(parent, kind_of(queue), queue.name, Finding::RECEIVES, detail);
            let stream = queue.name_in(A::STREAMQ);
            if holds && may_stream && !stream.is_blank() {
                let copy = self.add(parent, "stream", "STREAMQ", Finding::RECEIVES, "a copy of each message".into());
                self.address(copy, Address::local(stream), false);
            }
        }
        match onward {
            Onward::Stays => {}
            // The findings are of the topic that the put itself reaches.
            Onward::Topic(topic) if !may_stream => {
                self.add(parent, "topic", topic, Finding::RECEIVES, String::new());
            }
            Onward::Topic(topic) => self.topic(parent, &topic),
            Onward::Remote(remote) => self.channels(parent, path, *remote),
        }
    }

    fn channels(&mut self, parent: Option<u32>, path: Path, remote: Address) {
        let engine = self.engine;
        let Ok(queue) = engine.queues.get(path.base) else { return };
        let arrive = |survey: &mut Self, parent| {
            survey.add(parent, "destination", remote.queue, Finding::RECEIVES, format!("on {}", remote.queue_manager))
        };
        if !self.shows_channels {
            arrive(self, parent);
            return;
        }
        let senders = engine.objects.iter(Kind::SenderChannel);
        let senders: Vec<_> = senders.filter(|it| Name::new(it.text(A::CHANNEL_XMITQ)) == queue.name).collect();
        if senders.is_empty() {
            let detail = format!("no sender channel has XMITQ({}), so it would wait there", queue.name);
            self.add(parent, "channel", "none", "no-channel", detail);
        }
        for sender in senders {
            let name = sender.text(A::CHANNEL);
            let status = engine.sender_statuses().find(|status| status.text(A::CHANNEL) == name);
            let state = status.as_ref().map_or(MQCHS_INACTIVE, |status| status.integer(A::CHANNEL_STATUS));
            let why = status.as_ref().map_or("", |status| status.text(A::CAUSE));
            let mut detail = format!("{}, to {}", A::CHANNEL_STATUS.show(&state.into()), sender.text(A::CONNAME));
            detail.extend((!why.is_empty() && state != MQCHS_RUNNING).then(|| format!(": {why}")));
            let is_open =
                state == MQCHS_RUNNING || state == MQCHS_INACTIVE && queue.attributes.integer(A::TRIGGER) != 0;
            let hop =
                self.add(parent, "channel", name, if is_open { Finding::RECEIVES } else { "not-running" }, detail);
            if is_open {
                arrive(self, hop);
            }
        }
    }
}

fn kind_of(queue: &Queue) -> &'static str {
    match queue.kind() {
        Kind::AliasQueue => "alias",
        Kind::RemoteQueue => "remote queue",
        Kind::ModelQueue => "model queue",
        _ if queue.attributes.integer(A::USAGE) == MQUS_TRANSMISSION => "transmission queue",
        _ => "queue",
    }
}

fn describe_holder(queue: &Queue, onward: &Onward) -> String {
    let is_unread = queue.handles.input == 0 && matches!(onward, Onward::Stays);
    format!("{} waiting{}", queue.depth(), if is_unread { "; no program has it open for input" } else { "" })
}
