//! Streaming queues: the second copy that STREAMQ asks for, and which queues may send or take one.

use std::mem;
use std::sync::Arc;

use super::queue::{Queue, QueueId};
use super::resolve::{Address, Onward};
use super::room::is_shortage;
use super::shelf::Entry;
use super::{Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind};
use openmqi_model::Name;

/// The reports that a queue manager would make. PAN and NAN are the reader's to send, so a copy keeps them.
const CLEARED_REPORTS: i32 = MQRO_COA_WITH_FULL_DATA
    | MQRO_COD_WITH_FULL_DATA
    | MQRO_EXPIRATION_WITH_FULL_DATA
    | MQRO_EXCEPTION_WITH_FULL_DATA
    | MQRO_ACTIVITY;

const DEFAULT_QUEUE: &str = "SYSTEM.DEFAULT.LOCAL.QUEUE";
/// With the event queues, the only SYSTEM queues that may stream.
const SYSTEM_SOURCES: [&str; 6] = [
    DEFAULT_QUEUE,
    "SYSTEM.DEFAULT.MODEL.QUEUE",
    "SYSTEM.JMS.TEMPQ.MODEL",
    "SYSTEM.ADMIN.ACCOUNTING.QUEUE",
    "SYSTEM.ADMIN.ACTIVITY.QUEUE",
    "SYSTEM.ADMIN.STATISTICS.QUEUE",
];

/// What a queue remembers of its STREAMQ.
pub(super) struct Stream {
    pub to: Name,
    /// Whether the last copy was dropped, so that a run of them makes one line in the log.
    is_dropping: bool,
}

impl Stream {
    pub fn of(definition: &Attributes) -> Option<Self> {
        let stores = matches!(definition.kind(), Kind::LocalQueue | Kind::ModelQueue);
        let to = stores.then(|| Name::new(definition.text(Attribute::STREAMQ)))?;
        (!to.is_blank()).then_some(Self { to, is_dropping: false })
    }
}

impl Engine {
    /// Stages the copy of a message that is arriving on `from`. A failure, which leaves nothing staged, fails its put.
    /// A want of disk or memory is such a failure whatever STRMQOS says, since it says nothing of the second queue.
    #[cold]
    pub(super) fn stream(&mut self, from: QueueId, original: &mut Entry) -> Result<(), Failure> {
        let source = self.queues.get(from)?;
        let Some(Stream { to, .. }) = source.stream else { return Ok(()) };
        let (name, must) = (source.name, source.attributes.integer(Attribute::STRMQOS) == MQST_MUST_DUP);
        // Aliases and subscriptions can close a loop that no one definition shows.
        if original.label.streamed {
            return Err(Reason::Q_TYPE_ERROR.because(format!("{name} has a STREAMQ, and a copy is not copied again")));
        }

        let mark = self.arrivals.mark();
        let outcome = self.stage_streamed(original, to);
        if outcome.as_ref().is_err_and(is_shortage) {
            return outcome;
        }
        // A publication's copies for a parent or a child are messages of their own.
        self.arrivals.since(mark).iter_mut().for_each(|copy| copy.entry.label.streamed = true);

        if let Err(refusal) = &outcome
            && self.is_auditing()
        {
            self.audit_stream_refusal(&original.label, to, refusal);
        }
        let stream = self.queues.get_mut(from)?.stream.as_mut();
        let was_dropping = stream.is_some_and(|it| mem::replace(&mut it.is_dropping, outcome.is_err() && !must));
        let Err(Failure { reason, cause }) = outcome else { return Ok(()) };
        if must {
            return Err(reason.because(format!("{name} has STRMQOS(MUSTDUP), and {to} refuses the copy: {cause}")));
        }
        if !was_dropping {
            self.notices.push_back(Notice::Log(format!("{name} drops its copies while {to} refuses them: {cause}")));
        }
        Ok(())
    }

    fn stage_streamed(&mut self, original: &mut Entry, to: Name) -> Result<(), Failure> {
        let (path, onward) = self.path_to(Address::local(to))?;
        let message = Arc::clone(original.message.as_ref().expect("a new entry has its message"));
        let mut label = original.label.clone();
        label.report &= !CLEARED_REPORTS;
        (label.streamed, label.keeping_room) = (true, None);
        label.expires = label.expires.filter(|_| !self.is_strict());
        self.cap_expiry_of_copy(path, &mut label);
        match onward {
            Onward::Stays => {
                if is_transmission_queue(&self.queues.get(path.base)?.attributes) {
                    return Err(Reason::Q_TYPE_ERROR.because("it is a transmission queue"));
                }
                self.admit_to(path, &message)?;
                self.require_key_on(path)?;
                let mut copy = Entry { label, ..original.clone() };
                self.hold_room_to_keep(path.base, &mut copy)?;
                self.stage(path.base, copy)
            }
            Onward::Remote(remote) => {
                let mut own = self.standing_alone(&message, &label);
                self.wrap_for_transmission(&mut own, *remote);
                self.stage_made_from(&label, path, own)
            }
            Onward::Topic(topic) => {
                self.check_not_inhibited(path)?;
                let mut own = Arc::new(self.standing_alone(&message, &label));
                self.protect(path, &mut own)?;
                self.stage_publication(&topic, Arc::unwrap_or_clone(own), &label)
            }
        }
    }

    /// Refuses a definition whose STREAMQ could not work. That queue need not exist yet.
    pub(super) fn check_streaming(&self, name: Name, new: &Attributes) -> Result<(), Failure> {
        let old = self.queues.find(&name).map(|(_, queue)| queue);
        let to = Stream::of(new).map(|stream| stream.to);
        if to.is_some() && is_transmission_queue(new) {
            return Err(Reason::CF_STREAMQ_CONFLICT.because("a transmission queue cannot have a STREAMQ"));
        }
        if to == old.and_then(streams_to) {
            return Ok(());
        }
        if old.is_some_and(is_dynamic) {
            return Err(Reason::CF_STREAMQ_NOT_SUPPORTED.because("a dynamic queue keeps its model's STREAMQ"));
        }
        let Some(to) = to else { return Ok(()) };
        if !may_stream(&name.text()) {
            return Err(Reason::CF_STREAMQ_NOT_SUPPORTED.because(format!("{name} cannot have a STREAMQ")));
        }
        let target = self.holder_behind(to);
        if to.text().starts_with("SYSTEM.") && to.text() != DEFAULT_QUEUE
            || target.is_some_and(|target| target.kind() == Kind::ModelQueue)
        {
            return Err(Reason::CF_STREAMQ_DEST_NOT_SUPP.because("STREAMQ cannot name a model or a SYSTEM queue"));
        }
        let conflict = |why| Err(Reason::CF_STREAMQ_DEST_CONFLICT.because(format!("STREAMQ({to}) {why}")));
        let leads_here = |to: Name| to == name || self.holder_behind(to).is_some_and(|holder| holder.name == name);
        if leads_here(to) {
            return conflict("leads back to the same queue");
        }
        if target.is_some_and(|target| target.stream.is_some()) {
            return conflict("leads to a queue that has a STREAMQ of its own");
        }
        if target.is_some_and(|target| is_transmission_queue(&target.attributes)) {
            return conflict("is a transmission queue; name a remote queue");
        }
        match self.queues.iter().filter(|queue| streams_to(queue).is_some_and(leads_here)).map(|it| it.name).min() {
            Some(source) => Err(Reason::CF_STREAMQ_CONFLICT.because(format!("{source} already streams to {name}"))),
            None => Ok(()),
        }
    }

    /// The queue of this queue manager on which a message for that name would stay.
    fn holder_behind(&self, name: Name) -> Option<&Queue> {
        match self.path_to(Address::local(name)) {
            Ok((path, Onward::Stays)) => self.queues.get(path.base).ok(),
            _ => None,
        }
    }
}

fn streams_to(queue: &Queue) -> Option<Name> {
    queue.stream.as_ref().map(|stream| stream.to)
}

fn is_transmission_queue(definition: &Attributes) -> bool {
    definition.integer(Attribute::USAGE) == MQUS_TRANSMISSION
}

fn is_dynamic(queue: &Queue) -> bool {
    queue.kind() == Kind::LocalQueue && queue.attributes.integer(Attribute::DEFTYPE) != MQQDT_PREDEFINED
}

fn may_stream(name: &str) -> bool {
    let is_event_queue = name.starts_with("SYSTEM.ADMIN.") && name.ends_with(".EVENT");
    !name.starts_with("SYSTEM.") || is_event_queue || SYSTEM_SOURCES.contains(&name)
}
