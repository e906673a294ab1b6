//! MQSC's verbs and object types, as tables. The first of each list of spellings is the full one.

use crate::{Attribute, Kind, Kinds, Operator};

pub type Spellings = &'static [&'static str];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Alter,
    Clear,
    Define,
    Delete,
    Display,
    Ping,
    Refresh,
    Reset,
    Resolve,
    Set,
    Start,
    Stop,
    End,
    /// A verb of the language that has no command here yet.
    Unbuilt,
}

pub const VERBS: &[(Spellings, Verb)] = &[
    (&["ALTER", "ALT"], Verb::Alter),
    (&["CLEAR"], Verb::Clear),
    (&["DEFINE", "DEF"], Verb::Define),
    (&["DELETE"], Verb::Delete),
    (&["DISPLAY", "DIS"], Verb::Display),
    (&["END", "EXIT", "QUIT"], Verb::End),
    (&["PING"], Verb::Ping),
    (&["PURGE"], Verb::Unbuilt),
    (&["REFRESH", "REF"], Verb::Refresh),
    (&["RESET"], Verb::Reset),
    (&["RESOLVE"], Verb::Resolve),
    (&["RESUME"], Verb::Unbuilt),
    (&["SET"], Verb::Set),
    (&["START", "STA"], Verb::Start),
    (&["STOP"], Verb::Stop),
    (&["SUSPEND"], Verb::Unbuilt),
];

/// What can follow a verb.
pub struct Object {
    pub spellings: Spellings,
    /// `None` for a type that stands for several kinds, which can only be displayed.
    pub kind: Option<Kind>,
    pub kinds: Kinds,
    pub verbs: &'static [Verb],
}

const fn object(spellings: Spellings, kind: Kind, verbs: &'static [Verb]) -> Object {
    Object { spellings, kind: Some(kind), kinds: Kinds::of(&[kind]), verbs }
}

const DEFINABLE: &[Verb] = &[Verb::Alter, Verb::Define, Verb::Delete, Verb::Display];

const STARTABLE: &[Verb] = &[Verb::Alter, Verb::Define, Verb::Delete, Verb::Display, Verb::Start, Verb::Stop];

const ON_CHANNELS: &[Verb] = {
    use Verb::*;
    &[Alter, Define, Delete, Display, Start, Stop, Ping, Reset, Resolve]
};
const SHOWN: &[Verb] = &[Verb::Display];

/// A status with several views, of which the first is the default.
const fn views(spellings: Spellings, kinds: &[Kind]) -> Object {
    Object { spellings, kind: Some(kinds[0]), kinds: Kinds::of(kinds), verbs: SHOWN }
}

pub const OBJECTS: &[Object] = &[
    object(&["AUTHINFO"], Kind::AuthInfo, DEFINABLE),
    object(&["AUTHREC"], Kind::AuthorityRecord, &[Verb::Delete, Verb::Display, Verb::Set]),
    Object { kinds: Kinds::CHANNELS, ..object(&["CHANNEL", "CHL"], Kind::ServerChannel, ON_CHANNELS) },
    object(&["CHLAUTH"], Kind::ChannelRule, &[Verb::Display, Verb::Set]),
    object(&["CHSTATUS", "CHS"], Kind::ChannelStatus, SHOWN),
    Object { verbs: &[Verb::Display, Verb::Stop], ..views(&["CONN"], &[Kind::Connection, Kind::ConnectionHandle]) },
    object(&["ENTAUTH"], Kind::EntityAuthority, SHOWN),
    object(&["LISTENER", "LSTR"], Kind::Listener, STARTABLE),
    object(&["LSSTATUS"], Kind::ListenerStatus, SHOWN),
    object(&["NAMELIST", "NL"], Kind::Namelist, DEFINABLE),
    object(&["PROCESS", "PROC", "PRO"], Kind::Process, DEFINABLE),
    object(&["PROTECT"], Kind::ProtectionRule, &[Verb::Delete, Verb::Display, Verb::Set]),
    object(&["PUBSUB"], Kind::PubSubStatus, SHOWN),
    object(&["QALIAS", "QA"], Kind::AliasQueue, DEFINABLE),
    object(&["QLOCAL", "QL"], Kind::LocalQueue, &[Verb::Alter, Verb::Clear, Verb::Define, Verb::Delete, Verb::Display]),
    object(&["QMGR"], Kind::QueueManager, &[Verb::Alter, Verb::Display, Verb::Ping, Verb::Refresh, Verb::Reset]),
    object(&["QMODEL", "QM"], Kind::ModelQueue, DEFINABLE),
    object(&["QMSTATUS"], Kind::QueueManagerStatus, SHOWN),
    object(&["QREMOTE", "QR"], Kind::RemoteQueue, DEFINABLE),
    views(&["QSTATUS", "QS"], &[Kind::QueueStatus, Kind::QueueHandle]),
    Object { spellings: &["QUEUE", "Q"], kind: None, kinds: Kinds::QUEUES, verbs: SHOWN },
    object(&["SBSTATUS"], Kind::SubscriptionStatus, SHOWN),
    Object { spellings: &["SECURITY", "SEC"], kind: None, kinds: Kinds::of(&[]), verbs: &[Verb::Refresh] },
    object(&["SERVICE"], Kind::Service, STARTABLE),
    object(&["SUB"], Kind::Subscription, DEFINABLE),
    object(&["SVSTATUS"], Kind::ServiceStatus, SHOWN),
    object(&["TOPIC", "TPC"], Kind::Topic, DEFINABLE),
    object(&["TOPICSTR"], Kind::TopicStatus, &[Verb::Clear]),
    views(&["TPSTATUS", "TPS"], &[Kind::TopicStatus, Kind::TopicSubscriber, Kind::TopicPublisher]),
    object(&["TRACE"], Kind::Trace, &[Verb::Delete, Verb::Display, Verb::Set]),
];

/// What `TYPE(word)` chooses, for the objects that have several views.
pub const VIEWS: &[(&str, &str, Kinds)] = &[
    ("CONN", "CONN", Kinds::of(&[Kind::Connection])),
    ("CONN", "HANDLE", Kinds::of(&[Kind::ConnectionHandle])),
    ("CONN", "ALL", Kinds::of(&[Kind::Connection, Kind::ConnectionHandle])),
    ("CONN", "*", Kinds::of(&[Kind::Connection, Kind::ConnectionHandle])),
    ("QSTATUS", "QUEUE", Kinds::of(&[Kind::QueueStatus])),
    ("QSTATUS", "HANDLE", Kinds::of(&[Kind::QueueHandle])),
    ("TPSTATUS", "TOPIC", Kinds::of(&[Kind::TopicStatus])),
    ("TPSTATUS", "SUB", Kinds::of(&[Kind::TopicSubscriber])),
    ("TPSTATUS", "PUB", Kinds::of(&[Kind::TopicPublisher])),
];

/// Valid commands that are not built: an object type, its verbs, and the feature that they belong to.
pub const UNBUILT: &[(Spellings, &str, &str)] = &[
    (&["APSTATUS"], "DISPLAY", "application status"),
    (&["AUTHSERV"], "DISPLAY", "installable authorization services"),
    (&["CHANNEL", "CHL"], "PURGE", "MQTT and AMQP"),
    (&["CHINIT", "CHI"], "DISPLAY START", "a channel initiator besides the queue manager's own"),
    (&["CLUSQMGR"], "DISPLAY", "clusters"),
    (&["CLUSTER"], "REFRESH RESET", "clusters"),
    (&["COMMINFO"], "ALTER DEFINE DELETE DISPLAY", "multicast"),
    (&["LOG"], "SET", "linear logs"),
    (&["POLICY"], "DELETE DISPLAY SET", "protection policies, in whose place openmqi has SET PROTECT"),
    (&["QMGR"], "RESUME SUSPEND", "clusters"),
    (&["QCLUSTER", "QC"], "DISPLAY", "clusters"),
    (&["TCLUSTER"], "DISPLAY", "clusters"),
];

/// Other spellings of parameters.
pub const SYNONYMS: &[(&str, &str)] = &[("TARGQ", "TARGET"), ("QTYPE", "TYPE")];

pub const OPERATORS: &[(&str, Operator)] = &[
    ("LT", Operator::Less),
    ("LE", Operator::LessOrEqual),
    ("EQ", Operator::Equal),
    ("NE", Operator::NotEqual),
    ("GE", Operator::GreaterOrEqual),
    ("GT", Operator::Greater),
    ("LK", Operator::Like),
    ("NL", Operator::NotLike),
    ("CT", Operator::Contains),
    ("EX", Operator::Excludes),
];

/// Attributes that DISPLAY also takes with a value, to select by.
pub const SELECTING: &[Attribute] = &[Attribute::CLUSTER, Attribute::CLUSNL, Attribute::TARGTYPE];

/// Attributes that DISPLAY takes with a value besides its one condition, each with the words that mean its default.
pub const NARROWING: &[(Attribute, &str)] = &[
    (Attribute::AUTHTYPE, "ALL"),
    (Attribute::CHANNEL_XMITQ, ""),
    (Attribute::CONNAME, ""),
    (Attribute::DISTYPE, ""),
    (Attribute::DURABLE, "ALL"),
    (Attribute::OPENTYPE, "ALL"),
    (Attribute::PROTECTED_TYPE, "ALL"),
    (Attribute::PUBSUB_TYPE, "ALL"),
    (Attribute::SUBID, ""),
    (Attribute::SUBTYPE, "USER"),
    (Attribute::TOPIC_TYPE, "ALL"),
    (Attribute::TRPTYPE, "ALL"),
];

/// The sets of attributes that DISPLAY QMGR can ask for by one word. Those in none of them make up SYSTEM.
pub const GROUPS: &[(&str, &str)] = &[
    (
        "CHINIT",
        "CERTLABL CERTVPOL CHAD CHADEV CHADEXIT CHLAUTH CHLEV DEFXMITQ IPADDRV KEYRPWD MONACLS MONCHL REVDNS \
                SCHINIT SSLCRLNL SSLCRYP SSLEV SSLFIPS SSLKEYR SSLRKEYC STATACLS STATCHL SUITEB",
    ),
    (
        "CLUSTER",
        "CHADEXIT CLWLDATA CLWLEXIT CLWLLEN CLWLMRUC CLWLUSEQ DEFCLXQ MONACLS PSCLUS QMID REPOS REPOSNL \
                 STATACLS",
    ),
    ("EVENT", "AUTHOREV CHADEV CHLEV CMDEV CONFIGEV INHIBTEV LOCALEV LOGGEREV PERFMEV REMOTEEV SSLEV STRSTPEV"),
    ("PUBSUB", "PARENT PSCLUS PSMODE PSNPMSG PSNPRES PSRTYCNT PSSYNCPT TREELIFE"),
];

pub fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

pub fn find_object(word: &str) -> Option<&'static Object> {
    OBJECTS.iter().find(|object| object.spellings.contains(&word))
}

/// The queue manager's attributes in the group of this name.
pub fn group(name: &str) -> Option<Vec<Attribute>> {
    let all = Attribute::all().filter(|attribute| attribute.applies_to(Kind::QueueManager));
    if name == "SYSTEM" {
        return Some(all.filter(|attribute| !GROUPS.iter().any(|group| lists(group.1, attribute.name()))).collect());
    }
    let (_, members) = GROUPS.iter().find(|group| group.0 == name)?;
    Some(all.filter(|attribute| lists(members, attribute.name())).collect())
}
