//! Sending relations what they are owed. What cannot go yet stays owed, so nothing depends on there being room.

use std::mem;
use std::time::Duration;

use super::demand::Interest;
use super::wire::{CONTROL, Control};
use super::{Relation, Suit};
use crate::Engine;
use crate::memory::Tier;
use crate::queue::QueueId;
use crate::resolve::{Address, Onward, Path};
use crate::shelf::Position;
use openmqi_abi::*;
use openmqi_model::{Charge, Message, Name, Padded};

pub(super) const RETRY: Duration = Duration::from_secs(1);
/// While so many control messages wait for a channel, changes gather here, and those that cancel out are never sent.
const MOST_WAITING: usize = 16;
/// Of the patterns in one control message, but for its last.
const PATTERN_BYTES: usize = 16 << 10;

/// A control message that must follow every publication that was put before it.
pub(super) struct InTurn {
    control: Control,
    /// Messages with lower serials were put before it.
    serial: u64,
    _charge: Charge,
}

impl Engine {
    /// A step of its own, between others.
    #[cold]
    pub(crate) fn tend_hierarchy(&mut self) {
        (self.hierarchy.is_pending, self.hierarchy.due) = (false, None);
        // No channel will run again, and the next start says everything.
        if self.quiescing {
            return;
        }
        for (stranger, why) in mem::take(&mut self.hierarchy.unsent_refusals) {
            self.send_refusal(stranger, why);
        }
        let mut is_done = self.send_suit() && self.hierarchy.unsent_refusals.is_empty();
        let formers: Vec<_> = self.hierarchy.formers.keys().copied().collect();
        let due = formers.into_iter().filter_map(|name| self.tend_former(name)).min();
        for name in self.hierarchy.relations.keys().copied().collect::<Vec<_>>() {
            let mut relation = self.hierarchy.relations.remove(&name).expect("sending removes no relation");
            let (outcome, mut error) = (self.send_owed(&mut relation), relation.error.take());
            self.hierarchy.relations.insert(name, relation);
            let outcome = outcome.and_then(|is_done| Ok(self.send_replays(name)? && is_done));
            is_done &= matches!(outcome, Ok(true));
            self.note_error(name, &mut error, outcome.err());
            self.hierarchy.relations.entry(name).and_modify(|relation| relation.error = error);
        }
        self.review_topics();
        self.hierarchy.due = due.into_iter().chain((!is_done).then(|| self.now.steady + RETRY)).min();
        self.conclude(None);
    }

    /// If it is lost for want of memory or a route, the member that asked for the drain asks again.
    pub(super) fn owe_in_turn(&mut self, to: Name, control: Control) {
        let bytes = size_of::<InTurn>() + borsh::object_length(&control).unwrap_or(0);
        if !self.hierarchy.relations.contains_key(&to) {
            self.send_control(to, &control).ok();
        } else if self.memory.require(Tier::Relief, "a drain", bytes).is_ok() {
            let in_turn = InTurn { control, serial: self.next_serial(), _charge: self.memory.charge(bytes) };
            self.hierarchy.relations.entry(to).and_modify(|relation| relation.owed.in_turn.push_back(in_turn));
        }
    }

    /// Says whether nothing is left to send.
    fn send_suit(&mut self) -> bool {
        let Some(Suit::Unsent(error)) = &mut self.hierarchy.suit else { return true };
        let (mut error, parent) = (error.take(), self.named_parent());
        let failure = self.send_control(parent, &Control::Join).err();
        self.note_error(parent, &mut error, failure);
        let is_sent = error.is_none();
        self.hierarchy.suit = Some(if is_sent { Suit::Sent } else { Suit::Unsent(error) });
        is_sent
    }

    fn note_error(&mut self, name: Name, error: &mut Option<String>, failure: Option<Failure>) {
        let was_well = mem::replace(error, failure.map(|failure| failure.to_string())).is_none();
        if let Some(cause) = error.as_ref().filter(|_| was_well) {
            self.log_for_hierarchy(format!("nothing can be sent to {name} for now: {cause}"));
        }
    }

    /// Says whether nothing is left to send.
    fn send_owed(&mut self, relation: &mut Relation) -> Result<bool, Failure> {
        let (name, greets) = (relation.saved.name, relation.owed.greeting);
        let queue = self.route_to(name)?.base;
        if greets || relation.owed.line {
            let line = || Control::Line { ancestors: self.hierarchy.ancestors().to_vec(), asks: greets };
            let greeting = if relation.is_parent() { Control::Join } else { line() };
            self.tell(relation, &greeting)?;
            (relation.owed.greeting, relation.owed.line) = (false, false);
        }
        if relation.owed.everything || !relation.owed.changes.is_empty() || relation.owed.time.is_some() {
            let is_waiting = |&(queue, at): &_| self.queues.get(queue).is_ok_and(|queue| queue.ready.get(at).is_some());
            if relation.sent.len() == MOST_WAITING && relation.sent.front().is_some_and(is_waiting) {
                return Ok(false);
            }
            if let Some(answers) = relation.owed.time {
                self.tell(relation, &Control::Time { answers })?;
                relation.owed.time = None;
            }
            if relation.owed.everything { self.send_everything(relation) } else { self.send_changes(relation) }?;
        }
        // What it has been told is now what is wanted, so what it is not asked for will not be kept up to date.
        if mem::take(&mut relation.owed.tidying) {
            self.drop_copies_from(name, &Interest::everything());
        }
        while let Some(InTurn { control, serial, .. }) = relation.owed.in_turn.front() {
            let mut uncommitted = self.queues.get(queue)?.uncommitted.values().flat_map(|shelf| shelf.iter());
            let is_own_answer = matches!(control, Control::Drained { member, .. } if *member == self.config.name);
            let must_wait = is_own_answer && uncommitted.any(|(position, _)| position.serial < *serial);
            drop(uncommitted);
            if must_wait {
                return Ok(false);
            }
            self.send_control(name, control)?;
            relation.owed.in_turn.pop_front();
        }
        Ok(true)
    }

    fn send_everything(&mut self, relation: &mut Relation) -> Result<(), Failure> {
        let mut rest: Vec<_> = self.hierarchy.demand.asked_of(relation.saved.name).cloned().collect();
        let mut after = None;
        while relation.owed.everything {
            let all: Vec<_> = rest.drain(..fitting(rest.iter())).collect();
            let after = mem::replace(&mut after, all.last().cloned());
            self.tell(relation, &Control::Wants { after, all, is_last: rest.is_empty() })?;
            relation.owed.everything = !rest.is_empty();
        }
        relation.owed.changes.clear();
        relation.owed.tidying = true;
        Ok(())
    }

    fn send_changes(&mut self, relation: &mut Relation) -> Result<(), Failure> {
        let name = relation.saved.name;
        let changes = relation.owed.changes.iter().map(|it| (it.clone(), self.hierarchy.demand.asks(name, it)));
        let mut rest: Vec<_> = changes.collect();
        // A topic that passes from one pattern to another must never be without.
        rest.sort_by_key(|&(_, is_wanted)| !is_wanted);
        while !rest.is_empty() {
            let some: Vec<_> = rest.drain(..fitting(rest.iter().map(|(interest, _)| interest))).collect();
            self.tell(relation, &Control::Changes(some.clone()))?;
            for (interest, is_wanted) in some {
                relation.owed.changes.remove(&interest);
                if !is_wanted {
                    self.drop_copies_from(name, &interest);
                }
            }
        }
        Ok(())
    }

    fn tell(&mut self, relation: &mut Relation, control: &Control) -> Result<(), Failure> {
        relation.sent.push_back(self.stage_control(relation.saved.name, control, !relation.is_parent())?);
        relation.sent.drain(..relation.sent.len().saturating_sub(MOST_WAITING));
        Ok(())
    }

    pub(super) fn send_control(&mut self, to: Name, control: &Control) -> Result<(), Failure> {
        self.stage_control(to, control, false).map(drop)
    }

    /// Settles it too, and gives its place on the transmission queue.
    fn stage_control(
        &mut self,
        to: Name,
        control: &Control,
        is_downward: bool,
    ) -> Result<(QueueId, Position), Failure> {
        self.route_to(to)?;
        let mut message = control.message(self.config.name, self.time_after(0), is_downward);
        message.descriptor.message_id = self.new_id();
        message.descriptor.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
        self.stage_for(to, CONTROL, message)?;
        self.settle();
        let arrival = self.arrivals.last().expect("it was just staged");
        Ok((arrival.queue, arrival.position))
    }

    pub(super) fn stage_for(&mut self, queue_manager: Name, queue: Name, mut message: Message) -> Result<(), Failure> {
        let (path, Onward::Remote(remote)) = self.path_to(Address { queue, queue_manager })? else {
            return Err(misrouted(queue_manager));
        };
        self.wrap_for_transmission(&mut message, *remote);
        self.stage_message(path, message.into())
    }

    /// A relation answers under its own name, so an alias must keep that.
    pub(super) fn route_to(&self, queue_manager: Name) -> Result<Path, Failure> {
        match self.path_to(Address { queue: CONTROL, queue_manager })? {
            (path, Onward::Remote(remote)) if remote.queue_manager == queue_manager => Ok(path),
            _ => Err(misrouted(queue_manager)),
        }
    }
}

fn misrouted(name: Name) -> Failure {
    Reason::UNKNOWN_REMOTE_Q_MGR.because(format!("the alias {name} must have RQMNAME({name}) to serve a hierarchy"))
}

/// How many of these go in one message.
fn fitting<'a>(interests: impl Iterator<Item = &'a Interest>) -> usize {
    let before = interests.scan(0, |bytes, interest| Some(mem::replace(bytes, *bytes + interest.topic.len() + 8)));
    before.take_while(|&bytes| bytes < PATTERN_BYTES).count()
}
