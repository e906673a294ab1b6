//! Triggering: when a queue's messages call for a program, and the message that tells a trigger monitor so.
//!
//! The rest of the engine only notes what has happened. The rules run when a step concludes, so they see neither a put
//! that was given up nor a half-closed connection. A queue without TRIGGER costs a put one comparison.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::Duration;

use super::owed::{Allowance, LineId, LineKind, MemoryAllowance, OwedItem};
use super::queue::{Queue, QueueId};
use super::resolve::Path;
use super::room::{Need, is_shortage};
use super::shelf::Position;
use super::{ConnectionId, Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind};
use openmqi_model::trigger::Trigger;
use openmqi_model::{CodePage, Descriptor, Message, Name, Padded, Representation};

/// A change to one of these makes a queue's messages count afresh.
const CRITERIA: [A; 5] = [A::TRIGGER, A::TRIGTYPE, A::TRIGDPTH, A::TRIGMPRI, A::GET];

#[derive(Default)]
pub(super) struct Triggers {
    /// The queues that have TRIGGER, and some that have since been deleted.
    enabled: BTreeSet<QueueId>,
    /// Whether `staged`, `events` or `due` may hold anything.
    pending: bool,
    staged: Vec<(QueueId, Position)>,
    events: BTreeSet<(QueueId, Event)>,
    due: Vec<Firing>,
    /// What waits for the end of each unit of work.
    held: BTreeMap<ConnectionId, Vec<Firing>>,
}

/// What can call for a trigger, other than a put.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// The queue's last input handle closed, or a get from it was backed out.
    Unserved,
    CriteriaChanged,
    /// As an initiation queue, it has become able to deliver.
    Monitored,
}

pub(super) struct Firing {
    initiation_queue: QueueId,
    initiation_name: Name,
    trigger: Box<Trigger>,
    /// Other puts may have gone untriggered because of the one that is backed out.
    survives_backout: bool,
}

/// How many of the step's puts to one queue count towards a trigger.
#[derive(Default)]
struct Puts {
    settled: usize,
    /// Those that are about to join a unit of work.
    staged: usize,
}

impl Triggers {
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.pending
    }

    #[inline]
    pub fn note_put(&mut self, id: QueueId, queue: &Queue, position: Position) {
        if !self.enabled.is_empty() && self.enabled.contains(&id) && position <= last_counted(queue) {
            self.staged.push((id, position));
            self.pending = true;
        }
    }

    /// The queue's input handles have gone up or down by `change`, to `count`.
    pub fn note_input_handles(&mut self, id: QueueId, change: i32, count: i32) {
        match (change, count) {
            (1, 1) => self.note(id, Event::Monitored),
            (-1, 0) => self.note(id, Event::Unserved),
            _ => {}
        }
    }

    pub fn note_backed_out_get(&mut self, id: QueueId) {
        self.note(id, Event::Unserved);
    }

    /// `old` is `None` for a queue that is new or restored.
    pub fn note_definition(&mut self, id: QueueId, old: Option<&Attributes>, new: &Attributes) {
        if new.kind() == Kind::LocalQueue && new.integer(A::TRIGGER) == MQTC_ON {
            self.enabled.insert(id);
        } else {
            self.enabled.remove(&id);
        }
        let Some(old) = old else { return };
        if CRITERIA.iter().any(|&attribute| old.get(attribute) != new.get(attribute)) {
            self.note(id, Event::CriteriaChanged);
        }
        if !can_initiate(old) && can_initiate(new) {
            self.note(id, Event::Monitored);
        }
    }

    #[inline]
    pub fn note_end_of_work(&mut self, id: ConnectionId, committed: bool) {
        if let Some(held) = self.held.remove(&id) {
            self.due.extend(held.into_iter().filter(|firing| committed || firing.survives_backout));
            self.pending = true;
        }
    }

    fn note(&mut self, id: QueueId, event: Event) {
        if if event == Event::Monitored { !self.enabled.is_empty() } else { self.enabled.contains(&id) } {
            self.events.insert((id, event));
            self.pending = true;
        }
    }
}

impl Engine {
    /// Finds the restored queues that have TRIGGER.
    pub(super) fn start_triggering(&mut self) {
        for id in self.queues.ids() {
            if let Ok(queue) = self.queues.get(id) {
                self.triggers.note_definition(id, None, &queue.attributes);
            }
        }
    }

    /// Keeps the triggers that the staged puts call for until the connection's unit of work ends. Those for puts that
    /// the step has settled already stay due.
    #[cold]
    pub(super) fn hold_triggers(&mut self, id: ConnectionId) {
        let (due, held) = self.fire_for_puts();
        self.triggers.due.extend(due);
        if !held.is_empty() {
            self.triggers.held.entry(id).or_default().extend(held);
        }
    }

    /// Stages every trigger message that this step calls for, so that none lands before the messages that it is about.
    #[cold]
    pub(super) fn stage_triggers(&mut self) {
        let mut due = mem::take(&mut self.triggers.due);
        let (settled, staged) = self.fire_for_puts();
        due.extend(settled.into_iter().chain(staged));
        due.extend(self.fire_for_events());
        for firing in due {
            if self.send_trigger(&firing).is_err() {
                self.owe_trigger(firing);
            }
        }
        // A trigger message triggers nothing itself, or two queues could feed each other without end.
        self.triggers.staged.clear();
        self.triggers.pending = false;
    }

    /// Gives the triggers that the settled puts call for, and those that only the staged ones do.
    fn fire_for_puts(&mut self) -> (Vec<Firing>, Vec<Firing>) {
        let mut puts = BTreeMap::<QueueId, Puts>::new();
        let noted: BTreeSet<_> = self.triggers.staged.drain(..).collect();
        let arrivals = self.arrivals.iter().enumerate();
        for (index, arrival) in arrivals.filter(|(_, arrival)| noted.contains(&(arrival.queue, arrival.position))) {
            let puts = puts.entry(arrival.queue).or_default();
            *if index < self.arrivals.settled().len() { &mut puts.settled } else { &mut puts.staged } += 1;
        }
        let (mut for_settled, mut for_staged) = (Vec::new(), Vec::new());
        for (id, Puts { settled, staged }) in puts {
            let Ok(queue) = self.queues.get(id) else { continue };
            let once = |is_settled| if is_settled { (1, 0) } else { (0, 1) };
            let (now, later) = match queue.attributes.integer(A::TRIGTYPE) {
                MQTT_EVERY => (settled, staged),
                MQTT_FIRST if self.interval_has_passed(queue) || !self.holds(id, queue, settled + staged + 1) => {
                    once(settled > 0)
                }
                MQTT_DEPTH if self.holds_enough(id, queue) => {
                    let depth = queue.attributes.integer(A::TRIGDPTH) as usize;
                    once(settled > 0 && self.holds(id, queue, depth + staged))
                }
                _ => (0, 0),
            };
            for_settled.extend((0..now).filter_map(|_| self.fire(id)));
            for_staged.extend((0..later).filter_map(|_| self.fire(id)));
        }
        (for_settled, for_staged)
    }

    fn fire_for_events(&mut self) -> Vec<Firing> {
        let mut candidates = BTreeSet::new();
        for (id, event) in mem::take(&mut self.triggers.events) {
            let Ok(queue) = self.queues.get(id) else { continue };
            match event {
                Event::Unserved if queue.attributes.integer(A::TRIGTYPE) == MQTT_EVERY => {}
                Event::Unserved | Event::CriteriaChanged => _ = candidates.insert(id),
                Event::Monitored => self.triggers.enabled.retain(|&other| {
                    let Ok(served) = self.queues.get(other) else { return false };
                    if served.name_in(A::INITQ) == queue.name {
                        candidates.insert(other);
                    }
                    true
                }),
            }
        }
        candidates.retain(|&id| self.queues.get(id).is_ok_and(|queue| self.holds_enough(id, queue)));
        candidates.into_iter().filter_map(|id| self.fire(id)).collect()
    }

    fn interval_has_passed(&self, queue: &Queue) -> bool {
        let interval = Duration::from_millis(self.attributes.integer(A::TRIGINT) as u64);
        queue.last_trigger.is_none_or(|last| last + interval <= self.now.steady)
    }

    fn holds_enough(&self, id: QueueId, queue: &Queue) -> bool {
        match queue.attributes.integer(A::TRIGTYPE) {
            MQTT_NONE => false,
            MQTT_DEPTH => self.holds(id, queue, queue.attributes.integer(A::TRIGDPTH) as usize),
            _ => self.holds(id, queue, 1),
        }
    }

    /// Whether at least `wanted` messages, committed or not, have TRIGMPRI or more.
    fn holds(&self, id: QueueId, queue: &Queue, wanted: usize) -> bool {
        if queue.depth() < wanted || queue.attributes.integer(A::TRIGMPRI) == 0 {
            return queue.depth() >= wanted;
        }
        let last = last_counted(queue);
        let shelves = [&queue.ready].into_iter().chain(queue.uncommitted.values());
        let shelved = shelves.flat_map(|shelf| shelf.iter().map(|(position, _)| position).take_while(|&at| at <= last));
        let arrivals = self.undurable.iter().flat_map(|step| &step.arrivals).chain(self.arrivals.iter());
        let arriving = arrivals.filter(|arrival| arrival.queue == id && arrival.position <= last);
        shelved.chain(arriving.map(|arrival| arrival.position)).take(wanted).count() == wanted
    }

    /// Makes a trigger for a queue whose messages call for one, if everything else allows it.
    fn fire(&mut self, id: QueueId) -> Option<Firing> {
        let queue = self.queues.get(id).ok().filter(|_| self.triggers.enabled.contains(&id))?;
        let trigger_type = queue.attributes.integer(A::TRIGTYPE);
        let is_served = trigger_type != MQTT_EVERY && queue.handles.input > 0;
        if is_served || queue.attributes.integer(A::GET) == MQQA_GET_INHIBITED {
            return None;
        }
        let (initiation_queue, monitored) = self.queues.find(&queue.name_in(A::INITQ))?;
        let starts_channel = self.initiates_channels_from(monitored);
        if monitored.handles.input == 0 && !starts_channel || !can_initiate(&monitored.attributes) {
            return None;
        }
        let (initiation_name, trigger) = (monitored.name, Box::new(self.trigger_of(queue)?));
        let queue = self.queues.get_mut(id).ok()?;
        queue.last_trigger = Some(self.now.steady);
        if trigger_type == MQTT_DEPTH && !starts_channel {
            queue.attributes.set(A::TRIGGER, MQTC_OFF);
            self.triggers.enabled.remove(&id);
            self.save_queue(id);
        }
        Some(Firing { initiation_queue, initiation_name, trigger, survives_backout: trigger_type != MQTT_EVERY })
    }

    /// `None` without a process definition, which only a transmission queue may leave unnamed.
    fn trigger_of(&self, queue: &Queue) -> Option<Trigger> {
        let (name, data) = (queue.attributes.text(A::PROCESS), Padded::new(queue.attributes.text(A::TRIGDATA)));
        let bare = Trigger { queue: queue.name, data, application_type: MQAT_UNKNOWN, ..Trigger::default() };
        if name.is_empty() && queue.attributes.integer(A::USAGE) == MQUS_TRANSMISSION {
            return Some(bare);
        }
        let process = self.objects.get(Kind::Process, name)?;
        Some(Trigger {
            process: Name::new(name),
            application_type: process.integer(A::APPLTYPE),
            application: Padded::new(process.text(A::APPLICID)),
            environment: Padded::new(process.text(A::ENVRDATA)),
            user_data: Padded::new(process.text(A::PROCESS_USERDATA)),
            ..bare
        })
    }

    /// Fails only for want of memory. What the initiation queue refuses goes to the dead-letter queue, or else is lost;
    /// the log says which.
    fn send_trigger(&mut self, firing: &Firing) -> Result<(), Failure> {
        if self.queues.get(firing.initiation_queue).is_ok_and(|queue| self.initiates_channels_from(queue)) {
            self.trigger_channel(&firing.trigger);
            return Ok(());
        }
        let allowance = Allowance { disk: Need::Bookkeeping, memory: MemoryAllowance::OneBeyond };
        let mut message = self.trigger_message(firing);
        let refusal = match self.stage_own(Path::direct(firing.initiation_queue), message.clone(), allowance) {
            Err(refusal) if !is_shortage(&refusal) => refusal,
            outcome => return outcome,
        };
        let (origin, ccsid) = (message.descriptor.context.origin, self.attributes.integer(A::CCSID));
        message.add_dead_letter_header(refusal.reason, firing.initiation_name, self.config.name, &origin, ccsid);
        let fate = match self.dead_letter_path().and_then(|path| self.stage_own(path, message, allowance)) {
            Ok(()) => "is on the dead-letter queue",
            Err(failure) if is_shortage(&failure) => return Err(failure),
            Err(_) => "is lost",
        };
        self.notices
            .push_back(Notice::Log(format!("a trigger for {} {fate}: {}", firing.trigger.queue, refusal.cause)));
        Ok(())
    }

    /// The triggers that are owed for one queue are only counted, so that they take no more memory as they grow.
    fn owe_trigger(&mut self, firing: Firing) {
        let line = LineId { queue: Some(firing.initiation_queue), kind: LineKind::Triggers };
        let count = self.owed.items_mut(line).rev().find_map(|item| match item {
            OwedItem::Triggers(earlier, count) if earlier.trigger.queue == firing.trigger.queue => Some(count),
            _ => None,
        });
        match count {
            Some(count) => *count += 1,
            None => self.owe(line, OwedItem::Triggers(firing, 1)),
        }
    }

    pub(super) fn send_owed_triggers(&mut self, firing: &Firing, count: &mut usize) -> Result<(), Failure> {
        let outcome = (0..*count).try_for_each(|_| self.send_trigger(firing).map(|()| *count -= 1));
        self.triggers.staged.clear();
        outcome
    }

    fn trigger_message(&mut self, firing: &Firing) -> Message {
        let body = firing.trigger.to_bytes();
        // Attributes are held in UTF-8, and the queue manager's own code page agrees with that only on ASCII.
        let own = CodePage::find(self.attributes.integer(A::CCSID), MQENC_NATIVE);
        let is_ascii = firing.trigger.to_characters(Name::BLANK).is_ascii();
        let page = own.filter(|page| is_ascii && !page.is_ebcdic() && page.unit() == 1).unwrap_or(CodePage::UTF_8);
        let mut descriptor = Descriptor {
            data: Representation { encoding: MQENC_NATIVE, ccsid: page.ccsid(), format: Padded(*MQFMT_TRIGGER) },
            priority: self.queues.get(firing.initiation_queue).map_or(0, |queue| queue.attributes.integer(A::DEFPRTY)),
            persistence: MQPER_NOT_PERSISTENT,
            message_id: self.new_id(),
            reply_to_queue_manager: self.config.name,
            ..Descriptor::default()
        };
        descriptor.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        Message { descriptor, body: body.into(), ..Message::default() }
    }
}

/// The last place at which a message has TRIGMPRI or more.
fn last_counted(queue: &Queue) -> Position {
    Position::new(queue.attributes.integer(A::TRIGMPRI), u64::MAX)
}

fn can_initiate(queue: &Attributes) -> bool {
    queue.kind() == Kind::LocalQueue
        && queue.integer(A::USAGE) == MQUS_NORMAL
        && queue.integer(A::PUT) == MQQA_PUT_ALLOWED
        && queue.integer(A::GET) == MQQA_GET_ALLOWED
}
