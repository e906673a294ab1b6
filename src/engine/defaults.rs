//! The objects that a new queue manager has.

use super::queue::Tenure;
use super::topic::BASE;
use super::{Engine, record};
use crate::abi::*;
use crate::admin::{Attribute, Attributes, Command, Kind, Kinds, default_channel_rules};
use crate::message::{Name, Padded};

pub(super) const BASE_TOPIC: &str = "SYSTEM.BASE.TOPIC";
pub(super) const DURABLE_MODEL: &str = "SYSTEM.DURABLE.MODEL.QUEUE";
pub(super) const NON_DURABLE_MODEL: &str = "SYSTEM.NDURABLE.MODEL.QUEUE";

const LOCAL_QUEUES: [&str; 17] = [
    "SYSTEM.DEFAULT.INITIATION.QUEUE",
    "SYSTEM.ADMIN.COMMAND.QUEUE",
    "SYSTEM.ADMIN.ACCOUNTING.QUEUE",
    "SYSTEM.ADMIN.STATISTICS.QUEUE",
    "SYSTEM.ADMIN.QMGR.EVENT",
    "SYSTEM.ADMIN.PERFM.EVENT",
    "SYSTEM.ADMIN.CHANNEL.EVENT",
    "SYSTEM.ADMIN.COMMAND.EVENT",
    "SYSTEM.ADMIN.CONFIG.EVENT",
    "SYSTEM.ADMIN.LOGGER.EVENT",
    "SYSTEM.DEAD.LETTER.QUEUE",
    "SYSTEM.CHANNEL.INITQ",
    "SYSTEM.CHANNEL.SYNCQ",
    "SYSTEM.AUTH.DATA.QUEUE",
    "SYSTEM.CLUSTER.TRANSMIT.QUEUE",
    "SYSTEM.RETAINED.PUB.QUEUE",
    "SYSTEM.DEFAULT.LOCAL.QUEUE",
];

const MODEL_QUEUES: [&str; 3] =
    ["SYSTEM.DEFAULT.MODEL.QUEUE", "SYSTEM.MQSC.REPLY.QUEUE", "SYSTEM.MQEXPLORER.REPLY.MODEL"];

pub(super) fn default_queues() -> impl Iterator<Item = (&'static str, Attributes)> {
    let mut managed_model = Attributes::defaults(Kind::ModelQueue);
    managed_model.set(Attribute::DEFTYPE, MQQDT_PERMANENT_DYNAMIC);
    managed_model.set(Attribute::MAXDEPTH, 999_999_999);
    managed_model.set(Attribute::MAXMSGL, crate::message::MAX_LENGTH as i32);
    let groups: [(&[&str], Attributes); 5] = [
        (&LOCAL_QUEUES, Attributes::defaults(Kind::LocalQueue)),
        (&["SYSTEM.DEFAULT.ALIAS.QUEUE"], Attributes::defaults(Kind::AliasQueue)),
        (&["SYSTEM.DEFAULT.REMOTE.QUEUE"], Attributes::defaults(Kind::RemoteQueue)),
        (&MODEL_QUEUES, Attributes::defaults(Kind::ModelQueue)),
        (&[DURABLE_MODEL, NON_DURABLE_MODEL], managed_model),
    ];
    groups.into_iter().flat_map(|(names, attributes)| names.iter().map(move |&name| (name, attributes.clone())))
}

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
