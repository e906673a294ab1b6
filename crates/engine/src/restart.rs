//! Rebuilding the engine's state from its records.

use std::sync::Arc;

use super::Engine;
use super::held_room::HeldRoom;
use super::queue::{Queue, QueueId, Tenure};
use super::record::{Placed, Record, RecordKind, Stored};
use super::retained::Retained;
use super::shelf::Entry;
use super::subscription::{Subscription, SubscriptionId};
use super::topic::TopicObject;
use super::work::Arrival;
use openmqi_abi::*;
use openmqi_admin::authority::AuthorityRecord;
use openmqi_admin::{Attribute, Attributes, Command, Kind};
use openmqi_model::{Message, Name};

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
