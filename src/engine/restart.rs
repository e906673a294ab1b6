//! Stopping, and rebuilding the engine's state from its records.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::held_room::HeldRoom;
use super::queue::{Queue, QueueId, Tenure};
use super::record::{Placed, Record, RecordKind, Stored};
use super::retained::Retained;
use super::room::Need;
use super::shelf::Entry;
use super::subscription::{Subscription, SubscriptionId};
use super::topic::TopicObject;
use super::work::Arrival;
use super::{Engine, Notice, Now};
use crate::abi::*;
use crate::admin::authority::AuthorityRecord;
use crate::admin::{Attribute, Attributes, Command, Kind};
use crate::message::{Message, Name};

/// A stop writes so many backout counts however full the disk is, and leaves the rest of that margin to administrators.
const SURE_BACKOUT_COUNTS: usize = 64;
/// What an entry's record takes besides its label.
const ENTRY_RECORD_BYTES: u64 = 80;

/// Which non-persistent messages a clean stop saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Those on queues with NPMCLASS(HIGH).
    HighClass,
    /// All of them: nobody asked for this stop, so nobody should notice it.
    Everything,
}

impl Engine {
    /// Takes one record back. They must come in the order of [`RecordKind`].
    pub fn restore(&mut self, id: u64, record: Record) -> Result<(), Failure> {
        record.check(id)?;
        self.last_serial = self.last_serial.max(id);
        match record.0 {
            Stored::Object { attributes, managed } => self.restore_object(id, *attributes, managed),
            Stored::Subscription(definition) => {
                self.set_subscribed(&definition, true);
                self.add_subscription(SubscriptionId(id), Subscription::new(*definition)?);
            }
            Stored::OwnedSubscription(mut definition, owner) => {
                definition.owner = Some(owner);
                self.restore(id, Record(Stored::Subscription(definition)))?;
            }
            Stored::Proxy(mut definition, owner) => {
                (definition.is_proxy, definition.owner) = (true, owner);
                self.restore(id, Record(Stored::Subscription(definition)))?;
            }
            Stored::Entry(placed) => {
                self.store.count_restored(placed.label.content);
                self.restore_entry(placed, None);
            }
            Stored::ExtendedEntry { mut placed, held_room, putter } => {
                placed.label.held_room = HeldRoom::new(held_room, &self.room.held);
                placed.label.warrant = putter.map(|putter| self.restore_warrant(&putter));
                self.restore(id, Record(Stored::Entry(placed)))?;
            }
            Stored::OwedReport(saved) => self.restore_owed_report(*saved),
            Stored::OwedReply(saved) => self.restore_owed_reply(id, *saved),
            Stored::Retained(publication) => {
                let stored = publication.message.descriptor.is_persistent();
                if !stored {
                    self.store.remove(RecordKind::Retained, id);
                }
                self.schedule_sweep();
                self.memory.charge_message(&publication.message);
                self.retained
                    .insert(Arc::clone(&publication.topic), Retained { id, stored, publication, locked: None });
            }
            Stored::Kept { message, entries } => {
                self.store.remove(RecordKind::Kept, id);
                entries.into_iter().for_each(|placed| self.restore_entry(placed, Some(Arc::clone(&message))));
            }
            Stored::Content(_) | Stored::SealedContent(_) => {}
            Stored::SealedRetained { .. } | Stored::KeptApart(_) => {
                return Err(Reason::OBJECT_DAMAGED.because("a sealed record came without its message"));
            }

            Stored::Sender(saved) => self.restore_sender(id, *saved),
            Stored::Receiver(saved) => self.restore_receiver(id, *saved),
            Stored::Relation(saved) => self.restore_relation(id, *saved),
            Stored::Hierarchy(saved) => self.restore_for_hierarchy(id, *saved),
            Stored::Session(saved) => self.restore_session(id, saved),
            Stored::Ceiling(ceiling) => self.uniques.restore(ceiling),
        }
        Ok(())
    }

    /// Ends the restoring. A queue manager that had no records is founded, and `setup` runs in the same batch.
    pub fn start(&mut self, setup: Vec<Command>) -> Result<(), Failure> {
        if self.attributes.text(Attribute::QMNAME).is_empty() {
            self.found(setup)?;
        }
        self.apply_memory_limit();
        std::mem::take(&mut self.store.strays)
            .iter()
            .for_each(|(position, entry)| self.store.drop_entry(*position, entry));
        self.enforce_protection();
        self.resume_sealing();
        self.refresh_audit();
        self.start_triggering();
        self.seek_keeping_room();
        self.open_gate();
        self.start_channels()?;
        self.start_hierarchy();
        self.queues.ids().into_iter().for_each(|queue| self.delete_if_abandoned(queue));
        self.conclude(None);
        self.wake_waiters();
        Ok(())
    }

    /// Backs out every connection and saves what outlives a clean stop. No batch may be outstanding.
    pub fn handle_stop(&mut self, keep: Keep, now: Now) {
        self.recall_all_lanes();
        self.suspend_channels();
        // No monitor will read a trigger now, and DEPTH would turn triggering off for nothing.
        self.triggers = Default::default();
        let mut connections: Vec<_> = self.connections.keys().copied().collect();
        connections.sort_unstable();
        // Nobody may be handed a message that another's departure backs out.
        for &id in &connections {
            self.unpark(id);
            self.unpark_consumers(id);
        }
        self.stop_sessions();
        connections.into_iter().for_each(|id| self.handle_departure(id, now));

        self.shelve_batches_in_doubt();
        self.write_backout_counts();
        let mut unsaved = self.keep_owed(keep);
        let mut kept: BTreeMap<_, (Arc<Message>, Vec<Placed>)> = BTreeMap::new();
        for id in self.queues.ids() {
            let Ok(queue) = self.queues.get(id) else { continue };
            if keep == Keep::HighClass && queue.attributes.integer(Attribute::NPMCLASS) != MQNPM_CLASS_HIGH {
                continue;
            }
            for (position, entry) in queue.ready.iter().filter(|(_, entry)| !entry.stored) {
                let Some(message) = &entry.message else { continue };
                let (_, entries) = kept.entry(entry.label.content).or_insert_with(|| (Arc::clone(message), Vec::new()));
                // Most messages have one entry, and spare room for more would count against the memory limit.
                entries.reserve_exact(usize::from(entries.is_empty()));
                entries.push(Placed { queue: id, position, label: entry.label.clone() });
            }
        }
        for (content, (message, entries)) in kept {
            let has_room = entries.iter().all(|placed| placed.label.keeping_room.is_some());
            if !has_room && !self.room.claim_for_keeping(&message, &entries) {
                unsaved += 1;
            } else if message.protection.is_some() {
                self.store.set(content.0, Stored::Content(message));
                self.store.set(content.0, Stored::KeptApart(entries));
            } else {
                self.store.set(content.0, Stored::Kept { message, entries });
            }
        }
        for retained in self.retained.values().filter(|retained| keep == Keep::Everything && !retained.stored) {
            if self.room.claim_for_keeping(&retained.publication.message, &retained.publication.topic) {
                self.store.set(retained.id, Stored::Retained(retained.publication.clone()));
            } else {
                unsaved += 1;
            }
        }
        if unsaved > 0 {
            self.notices
                .push_back(Notice::Log(format!("the disk has no room to keep {unsaved} non-persistent messages")));
        }
        self.conclude(None);
    }

    /// A backout on a full disk may have raised a count without writing it, so a clean stop writes each one again.
    fn write_backout_counts(&mut self) {
        let mut written = 0;
        for id in self.queues.ids() {
            let Ok(queue) = self.queues.get(id) else { continue };
            let backed_out = queue.ready.iter().filter(|(_, entry)| entry.stored && entry.label.backout_count > 0);
            for (position, entry) in backed_out {
                let bytes = ENTRY_RECORD_BYTES + borsh::object_length(&entry.label).unwrap_or(0) as u64;
                let need = if written < SURE_BACKOUT_COUNTS { Need::Remedy } else { Need::Bookkeeping };
                if !self.room.claim(bytes, need) {
                    return;
                }
                self.store.rewrite_entry(id, position, entry);
                written += 1;
            }
        }
    }

    fn restore_object(&mut self, id: u64, attributes: Attributes, managed: bool) {
        match attributes.kind() {
            Kind::QueueManager => self.attributes = attributes,
            Kind::AuthorityRecord => {
                self.authorities.insert(Some(id), AuthorityRecord::from_attributes(&attributes), &self.memory)
            }
            Kind::Topic => {
                self.topics.insert(TopicObject::new(id, attributes, &self.memory));
            }
            kind if !kind.is_queue() => self.objects.insert(id, attributes, &self.memory),
            _ => {
                let tenure =
                    if managed { Tenure::Managed { durable: true, subscribed: false } } else { Tenure::Permanent };
                self.add_queue(
                    QueueId(id),
                    Queue::new(Name::new(attributes.text(Attribute::QUEUE)), attributes, tenure),
                );
            }
        }
    }

    /// An entry that comes without its message is one that the journal goes on holding.
    pub(super) fn restore_entry(&mut self, Placed { queue, position, label }: Placed, message: Option<Arc<Message>>) {
        self.last_serial = self.last_serial.max(position.serial);
        let entry = Entry { label, stored: message.is_none(), message };
        self.memory.charge_entry(&entry, 0);
        // Each has its own copy of what they shared.
        entry.label.stamp.iter().for_each(|stamp| stamp.charge_to(&self.memory));
        let Ok(holder) = self.queues.get_mut(queue) else { return self.store.strays.push((position, entry)) };
        holder.arrived += 1;
        self.shelve(Arrival { queue, position, entry });
    }
}
