//! Giving a new queue manager its identity and its objects.

use super::queue::Tenure;
use super::topic::BASE;
use super::{Engine, record};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Command, Kind, Kinds, default_channel_rules};
pub(super) use openmqi_admin::{BASE_TOPIC, DURABLE_MODEL, NON_DURABLE_MODEL, default_queues};
use openmqi_model::{Name, Padded};

impl Engine {
    /// Gives a queue manager that has no records its identity and its objects.
    pub(super) fn found(&mut self, setup: Vec<Command>) -> Result<(), Failure> {
        let mut attributes = Attributes::defaults(Kind::QueueManager);
        self.date_creation(&mut attributes);
        let (date, time) = (attributes.text(Attribute::CRDATE), attributes.text(Attribute::CRTIME));
        let id = format!("{:.28}_{date}_{time}", self.config.name);
        attributes.set(Attribute::QMID, id);
        attributes.set(Attribute::QMNAME, &*self.config.name.text());
        self.store.set_object(record::QUEUE_MANAGER, &attributes, false);
        self.attributes = attributes;

        for (name, attributes) in default_queues() {
            self.create_queue(Name::new(name), attributes, Tenure::Permanent);
        }
        let others = Kinds::DEFINED.iter().filter(|kind| !kind.is_queue());
        let defaults = others.filter_map(|kind| Some(Command::define(kind, kind.default_object()?, Vec::new())));
        let mut commands = defaults
            .chain([Command::define(Kind::Topic, BASE_TOPIC, BASE.changes())])
            .chain(default_channel_rules())
            .chain(setup);
        commands.try_for_each(|command| self.execute(command, Padded::BLANK).map(drop))
    }
}
