//! Units of work, and the one road by which a message gets onto a queue: staged, settled, landed.

use std::collections::BTreeMap;
use std::mem;

use super::arrivals::Mark;
use super::command_server::COMMAND_QUEUE;
use super::owed::{Allowance, MemoryAllowance};
use super::owed_reports::Removal;
use super::queue::QueueId;
use super::record::{Record, Update};
use super::reports::Occasion;
use super::resolve::Address;
use super::retained::Publication;
use super::sequence::Checkpoint;
use super::shelf::{Entry, Position};
use super::store::entry_record;
use super::{AuditEvent, ConnectionId, Engine};
use openmqi_abi::{Failure, MQFMT_DEAD_LETTER_HEADER, Reason};
use openmqi_admin::Attribute;

/// A message and its place, while it is on no shelf.
pub(super) struct Arrival {
    pub queue: QueueId,
    pub position: Position,
    pub entry: Entry,
}

#[derive(Default)]
pub(super) struct UnitOfWork {
    /// What counts towards MAXUMSGS.
    size: usize,
    /// The queues that hold a shelf of its puts.
    put_to: Vec<QueueId>,
    taken: Vec<Arrival>,
    /// How many of those the journal has been told of.
    noted: usize,
    /// The messages that it has got and whose COD had no room, with where each report goes. The commit owes them.
    pub unreported: BTreeMap<Position, Address>,
    /// Those of them that it put itself, and that are therefore not in `taken`.
    pub own_unreported: Vec<Arrival>,
    retaining: Vec<Publication>,
    checkpoints: Vec<Checkpoint>,
    /// The room on the disk that its puts were promised.
    room: u64,
}

impl UnitOfWork {
    pub fn is_active(&self) -> bool {
        self.size > 0
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Every message that it has got and still holds.
    pub fn taken_mut(&mut self) -> impl Iterator<Item = &mut Arrival> {
        self.taken.iter_mut().chain(&mut self.own_unreported)
    }

    pub fn retaining_mut(&mut self) -> &mut [Publication] {
        &mut self.retaining
    }

    /// Keeps the first checkpoint for each sequence, which is where a backout returns it.
    pub fn remember(&mut self, new: Checkpoint) {
        if !self.checkpoints.iter().any(|old| (old.handle, old.side) == (new.handle, new.side)) {
            self.checkpoints.push(new);
        }
    }
}

impl Engine {
    /// Gives a message its place on a queue that has admitted it, as the last of the arrivals. A failure stages nothing.
    pub(super) fn stage(&mut self, queue: QueueId, mut entry: Entry) -> Result<(), Failure> {
        if !self.lanes.is_empty() {
            self.recall_lane_of(queue);
        }
        if entry.label.persistent {
            self.claim_room_for_entry(queue, &mut entry)?;
        }
        let (serial, mark) = (self.next_serial(), self.arrivals.mark());
        let mut holder = self.queues.get_mut(queue)?;
        if holder.stream.is_some() {
            self.stream(queue, &mut entry)?;
            holder = self.queues.get_mut(queue)?;
        }
        holder.arriving += 1;
        self.memory.charge_entry(&entry, holder.handles.selecting as usize);
        let position = holder.position(entry.label.priority, serial);
        self.triggers.note_put(queue, holder, position);
        if self.is_auditing() {
            self.audit_staged(queue, &entry);
        }
        let mut reported = Ok(());
        // A dead letter has not reached the queue that it was meant for.
        if Occasion::Arrival.is_asked_by(&entry.label)
            && let Some(message) = &entry.message
            && message.descriptor.data.format.0 != *MQFMT_DEAD_LETTER_HEADER
        {
            let allowance = Allowance { disk: entry.label.need, memory: MemoryAllowance::Reserve };
            reported = self.stage_report(Occasion::Arrival, message, &entry.label, allowance);
        }
        self.arrivals.push(Arrival { queue, position, entry });
        reported.inspect_err(|_| self.unstage_since(mark))
    }

    /// Gives up everything that is staged and not settled.
    pub(super) fn unstage(&mut self) {
        self.unstage_since(self.arrivals.first_staged());
    }

    #[cold]
    pub(super) fn unstage_since(&mut self, mark: Mark) {
        if self.is_auditing() {
            let count = self.arrivals.since(mark).len();
            self.audit_unstaged(count);
        }
        for arrival in self.arrivals.drain_since(mark) {
            if let Ok(queue) = self.queues.get_mut(arrival.queue) {
                queue.arriving -= 1;
            }
        }
    }

    /// What counts towards MAXUMSGS. Streamed copies do not, or giving a queue a STREAMQ could fail its programs.
    pub(super) fn staged_size(&self) -> usize {
        self.arrivals.staged().iter().filter(|arrival| !arrival.entry.label.streamed).count()
    }

    /// Makes what is staged, and a publication to retain, part of the connection's unit of work.
    pub(super) fn settle_in_unit_of_work(
        &mut self,
        id: ConnectionId,
        retain: Option<Publication>,
    ) -> Result<(), Failure> {
        self.grow_unit_of_work(id, self.staged_size() + usize::from(retain.is_some()))
            .inspect_err(|_| self.unstage())?;
        if self.triggers.is_pending() {
            self.hold_triggers(id);
        }
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        for Arrival { queue, position, entry } in self.arrivals.drain_since(self.arrivals.first_staged()) {
            let holder = self.queues.get_mut(queue)?;
            holder.arriving -= 1;
            let shelf = holder.uncommitted.entry(id).or_insert_with(|| {
                connection.work.put_to.push(queue);
                Default::default()
            });
            shelf.insert(position, entry);
        }
        connection.work.retaining.extend(retain);
        connection.work.room += self.room.carry();
        Ok(())
    }

    /// Commits what is staged. It lands when the step concludes.
    pub(super) fn settle(&mut self) {
        for Arrival { queue, position, entry } in self.arrivals.settle() {
            if entry.label.persistent && self.queues.get(*queue).is_ok_and(|holder| holder.is_durable()) {
                self.store.add_entry(*queue, *position, entry);
            }
        }
    }

    /// A deleted queue's records must go with it, even those of messages that are on no shelf.
    pub(super) fn drop_entries_in_transit(&mut self, queue: QueueId) {
        let landing = self.undurable.iter_mut().flat_map(|step| &mut step.arrivals).chain(self.arrivals.iter_mut());
        // A message whose report is still to be made keeps its record until its unit of work ends.
        let taken = self.connections.values_mut().flat_map(|connection| {
            let UnitOfWork { taken, unreported, .. } = &mut connection.work;
            taken.iter_mut().filter(|taken| !unreported.contains_key(&taken.position))
        });
        let mut own: Vec<_> = landing.chain(taken).filter(|arrival| arrival.queue == queue).collect();
        own.sort_unstable_by_key(|arrival| arrival.position);
        for Arrival { position, entry, .. } in own {
            self.store.drop_entry(*position, entry);
            entry.stored = false;
        }
    }

    /// Makes a committed message visible.
    pub(super) fn land(&mut self, arrival: Arrival) {
        if let Ok(queue) = self.queues.get_mut(arrival.queue) {
            queue.arriving -= 1;
            // A program that wrote over a lane may have made it any number.
            queue.arrived = queue.arrived.saturating_add(1);
        }
        self.shelve(arrival);
    }

    pub(super) fn shelve(&mut self, Arrival { queue, position, entry }: Arrival) {
        if entry.label.expires.is_some() {
            self.schedule_sweep();
        }
        let Ok(holder) = self.queues.get_mut(queue) else { return self.store.drop_entry(position, &entry) };
        // The message's charge paid for this place, until the message went to disk.
        if entry.message.is_none() {
            self.memory.charge_entry(&entry, 0);
        }
        holder.ready.insert(position, entry);
        let is_awaited = !holder.waiters.is_empty() || holder.feeds_channel || holder.name == COMMAND_QUEUE;
        if is_awaited && self.stirred.last() != Some(&queue) {
            self.stirred.push(queue);
        }
    }

    pub(super) fn check_unit_of_work_size(&self, size: usize) -> Result<(), Failure> {
        let limit = self.attributes.integer(Attribute::MAXUMSGS);
        if size > limit as usize {
            let cause = format!("the unit of work would exceed MAXUMSGS({limit}) messages");
            return Err(Reason::SYNCPOINT_LIMIT_REACHED.because(cause));
        }
        Ok(())
    }

    pub(super) fn check_room_in_unit_of_work(&self, id: ConnectionId, messages: usize) -> Result<(), Failure> {
        self.check_unit_of_work_size(self.connection(id).work.size + messages)
    }

    pub(super) fn grow_unit_of_work(&mut self, id: ConnectionId, messages: usize) -> Result<(), Failure> {
        let size = self.connection(id).work.size + messages;
        self.check_unit_of_work_size(size)?;
        self.connection_mut(id).work.size = size;
        Ok(())
    }

    /// Keeps a message that was got under syncpoint until the unit of work ends.
    pub(super) fn hold(&mut self, id: ConnectionId, taken: Arrival) {
        if let Ok(queue) = self.queues.get_mut(taken.queue) {
            queue.taken += 1;
        }
        if taken.entry.stored {
            self.store.unnoted_gets.insert(id);
        }
        self.connection_mut(id).work.taken.push(taken);
    }

    /// Records each message that an open unit of work has got with the BackoutCount that a backout would give it, so
    /// that a crash counts as one. That is not worth a sync of its own, so the records join the last of the batches that
    /// are about to be written. Those that have no room wait for a later one.
    pub(super) fn note_gets(&mut self) {
        let (Some(batch), Some(step)) = (self.batches.back_mut(), self.undurable.back_mut()) else { return };
        'connections: while let Some(&id) = self.store.unnoted_gets.first() {
            if let Some(work) = self.connections.get_mut(&id).map(|connection| &mut connection.work) {
                while let Some(Arrival { queue, position, entry }) = work.taken.get(work.noted) {
                    if self.room.claim_for_rewrite(entry) {
                        let mut label = entry.label.clone();
                        label.backout_count = label.backout_count.saturating_add(1);
                        batch.push(Update::Set(position.serial, Record(entry_record(*queue, *position, label))));
                    } else if entry.stored {
                        break 'connections;
                    }
                    work.noted += 1;
                }
            }
            self.store.unnoted_gets.remove(&id);
        }
        step.room += self.room.carry();
    }

    pub(super) fn commit(&mut self, id: ConnectionId) {
        if self.is_auditing() {
            self.audit_end_of_work(id, AuditEvent::Committed);
        }
        self.triggers.note_end_of_work(id, true);
        let work = self.end_unit_of_work(id);
        self.room.take_back(work.room);
        for queue in work.put_to {
            let Ok(holder) = self.queues.get_mut(queue) else { continue };
            let shelf = holder.uncommitted.remove(&id).unwrap_or_default();
            holder.arriving += shelf.len();
            self.arrivals.extend(shelf.into_entries().map(|(position, entry)| Arrival { queue, position, entry }));
        }
        if !work.retaining.is_empty() {
            self.follow_replays();
        }
        self.settle();
        let own_unreported = work.own_unreported.into_iter().map(|mut own| {
            if own.entry.label.persistent && self.queues.get(own.queue).is_ok_and(|queue| queue.is_durable()) {
                self.store.add_content(&mut own.entry);
            }
            own
        });
        let own_unreported: Vec<_> = own_unreported.collect();
        for Arrival { position, entry, .. } in work.taken.into_iter().chain(own_unreported) {
            match work.unreported.get(&position) {
                Some(&to) => self.owe_report(Removal::Delivered, to, position, entry),
                None => self.store.drop_entry(position, &entry),
            }
        }
        work.retaining.into_iter().for_each(|publication| self.retain(publication));
    }

    pub(super) fn back_out(&mut self, id: ConnectionId) {
        if self.is_auditing() {
            self.audit_end_of_work(id, AuditEvent::BackedOut);
        }
        self.triggers.note_end_of_work(id, false);
        let mut work = self.end_unit_of_work(id);
        self.room.end(work.room);
        for queue in work.put_to {
            if let Ok(holder) = self.queues.get_mut(queue) {
                holder.uncommitted.remove(&id);
            }
        }
        work.checkpoints.into_iter().for_each(|checkpoint| self.rewind(id, checkpoint));
        // A program that vanishes may have been partway through reading segments.
        self.store.unpin(id);
        work.taken.iter_mut().for_each(|taken| taken.entry.label.held_room.hold(&self.room.held));
        for mut taken in work.taken {
            taken.entry.label.backout_count = taken.entry.label.backout_count.saturating_add(1);
            if self.room.claim_for_rewrite(&taken.entry) {
                self.store.rewrite_entry(taken.queue, taken.position, &taken.entry);
            }
            self.triggers.note_backed_out_get(taken.queue);
            self.shelve(taken);
        }
    }

    fn end_unit_of_work(&mut self, id: ConnectionId) -> UnitOfWork {
        let work = mem::take(&mut self.connection_mut(id).work);
        self.store.unnoted_gets.remove(&id);
        for taken in &work.taken {
            if let Ok(queue) = self.queues.get_mut(taken.queue) {
                queue.taken -= 1;
            }
        }
        work
    }
}
