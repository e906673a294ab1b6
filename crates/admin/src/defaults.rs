//! The objects that a new queue manager has.

use super::{Admission, Attribute, Attributes, Command, Kind, Kinds, Value};
use openmqi_abi::*;

pub const BASE_TOPIC: &str = "SYSTEM.BASE.TOPIC";
pub const DURABLE_MODEL: &str = "SYSTEM.DURABLE.MODEL.QUEUE";
pub const NON_DURABLE_MODEL: &str = "SYSTEM.NDURABLE.MODEL.QUEUE";
pub const MANAGED_PREFIX: &str = "SYSTEM.MANAGED.";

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

/// Every start defines these if they are missing.
const HIERARCHY_QUEUES: [&str; 2] = ["SYSTEM.INTER.QMGR.CONTROL", "SYSTEM.INTER.QMGR.PUBS"];

const MODEL_QUEUES: [&str; 3] =
    ["SYSTEM.DEFAULT.MODEL.QUEUE", "SYSTEM.MQSC.REPLY.QUEUE", "SYSTEM.MQEXPLORER.REPLY.MODEL"];

pub fn default_queues() -> impl Iterator<Item = (&'static str, Attributes)> {
    let mut managed_model = Attributes::defaults(Kind::ModelQueue);
    managed_model.set(Attribute::DEFTYPE, MQQDT_PERMANENT_DYNAMIC);
    managed_model.set(Attribute::MAXDEPTH, 999_999_999);
    managed_model.set(Attribute::MAXMSGL, openmqi_model::MAX_LENGTH as i32);
    let groups: [(&[&str], Attributes); 5] = [
        (&LOCAL_QUEUES, Attributes::defaults(Kind::LocalQueue)),
        (&["SYSTEM.DEFAULT.ALIAS.QUEUE"], Attributes::defaults(Kind::AliasQueue)),
        (&["SYSTEM.DEFAULT.REMOTE.QUEUE"], Attributes::defaults(Kind::RemoteQueue)),
        (&MODEL_QUEUES, Attributes::defaults(Kind::ModelQueue)),
        (&[DURABLE_MODEL, NON_DURABLE_MODEL], managed_model),
    ];
    groups.into_iter().flat_map(|(names, attributes)| names.iter().map(move |&name| (name, attributes.clone())))
}

/// The kind and name of every default object. The channel rules are in [`default_channel_rules`].
pub fn default_objects() -> impl Iterator<Item = (Kind, &'static str)> {
    let queues = default_queues().map(|(name, attributes)| (attributes.kind(), name));
    let queues = queues.chain(HIERARCHY_QUEUES.map(|name| (Kind::LocalQueue, name)));
    let others = Kinds::DEFINED.iter().filter(|kind| !kind.is_queue());
    queues.chain(others.filter_map(|kind| Some((kind, kind.default_object()?)))).chain([(Kind::Topic, BASE_TOPIC)])
}

/// The channel rules of a new queue manager. They keep administrators off every channel, and everyone off the SYSTEM
/// channels except SYSTEM.ADMIN.SVRCONN.
pub fn default_channel_rules() -> [Command; 3] {
    let everywhere = |source: i32| vec![(Attribute::ADDRESS, "*".into()), (Attribute::USERSRC, source.into())];
    let administrators = vec![(Attribute::USERLIST, Value::Texts(vec!["*MQADMIN".into()]))];
    [
        ("*", MQCAUT_BLOCKUSER, administrators, "Keeps administrators off the network"),
        ("SYSTEM.*", MQCAUT_ADDRESSMAP, everywhere(MQUSRC_NOACCESS), "Closes the system's own channels"),
        ("SYSTEM.ADMIN.SVRCONN", MQCAUT_ADDRESSMAP, everywhere(MQUSRC_CHANNEL), "Leaves one for remote tools"),
    ]
    .map(|(profile, rule_type, mut settings, description)| {
        settings.extend([(Attribute::RULE_TYPE, rule_type.into()), (Attribute::RULE_DESCR, description.into())]);
        Admission::SetRule { profile: profile.to_owned(), action: MQACT_ADD, settings }.into()
    })
}
