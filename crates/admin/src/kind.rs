//! The kinds of object that can be administered, and sets of them.

use std::io::{self, Read};

use borsh::{BorshDeserialize, BorshSerialize};

use super::decode::undecodable;
use super::name::check_channel_name;
use super::{Attribute, check_object_name};
use openmqi_abi::{Failure, MQ_SUB_NAME_LENGTH, Reason};

/// What every part of administration needs to know of a kind.
pub(super) struct About {
    keyword: &'static str,
    pub name: Attribute,
    /// What every display shows, in this order and before the rest.
    pub leading: &'static [Attribute],
    default_object: Option<&'static str>,
}

const fn object(keyword: &'static str, leading: &'static [Attribute], default: &'static str) -> About {
    About { keyword, name: leading[0], leading, default_object: Some(default) }
}

const fn status(keyword: &'static str, leading: &'static [Attribute]) -> About {
    About { keyword, name: leading[0], leading, default_object: None }
}

type A = Attribute;

const TRACE_FIELDS: &[A] = &[A::TRACE, A::TRACE_PROGRAM, A::TRACE_USER, A::TRACE_QUEUE, A::TRACE_TOPIC, A::BODIES];

macro_rules! kinds {
    ($($kind:ident = $number:literal: $about:expr;)+) => {
        /// A kind of object, or of status. The discriminants are stored on disk.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
        #[borsh(use_discriminant = true)]
        pub enum Kind { $($kind = $number),+ }

        impl Kind {
            /// Every kind, in order of discriminant.
            pub const ALL: [Kind; [$($number),+].len()] = [$(Kind::$kind),+];

            pub(super) const fn about(self) -> About {
                match self { $(Kind::$kind => const { $about }),+ }
            }
        }
    };
}

kinds! {
    QueueManager = 0: About { default_object: None, ..object("QMGR", &[A::QMNAME], "") };
    LocalQueue = 1: object("QLOCAL", &[A::QUEUE, A::TYPE], "SYSTEM.DEFAULT.LOCAL.QUEUE");
    AliasQueue = 2: object("QALIAS", &[A::QUEUE, A::TYPE], "SYSTEM.DEFAULT.ALIAS.QUEUE");
    ModelQueue = 3: object("QMODEL", &[A::QUEUE, A::TYPE], "SYSTEM.DEFAULT.MODEL.QUEUE");
    Topic = 4: object("TOPIC", &[A::TOPIC, A::TOPIC_TYPE], "SYSTEM.DEFAULT.TOPIC");
    RemoteQueue = 5: object("QREMOTE", &[A::QUEUE, A::TYPE], "SYSTEM.DEFAULT.REMOTE.QUEUE");
    Subscription = 6: About { name: A::SUB_NAME, ..object("SUB", &[A::SUBID, A::SUB_NAME], "SYSTEM.DEFAULT.SUB") };
    SubscriptionStatus = 7: status("SBSTATUS", &[A::SUB_NAME, A::SUBID]);
    TopicStatus = 8: status("TPSTATUS", &[A::TOPICSTR]);
    TopicSubscriber = 9: status("TPSTATUS TYPE(SUB)", &[A::TOPICSTR, A::SUBID]);
    TopicPublisher = 10: status("TPSTATUS TYPE(PUB)", &[A::TOPICSTR]);
    PubSubStatus = 11: status("PUBSUB", &[A::QMNAME, A::PUBSUB_TYPE]);
    QueueStatus = 12: status("QSTATUS", &[A::QUEUE, A::QSTATUS_TYPE, A::CURDEPTH]);
    QueueHandle = 13: status("QSTATUS TYPE(HANDLE)", &[A::QUEUE, A::QSTATUS_TYPE]);
    Connection = 14: status("CONN", &[A::CONN, A::CONN_TYPE]);
    ConnectionHandle = 15: status("CONN TYPE(HANDLE)", &[A::OBJNAME, A::OBJTYPE]);
    QueueManagerStatus = 16: status("QMSTATUS", &[A::QMNAME, A::QMGR_STATUS]);
    Namelist = 17: object("NAMELIST", &[A::NAMELIST], "SYSTEM.DEFAULT.NAMELIST");
    Process = 18: object("PROCESS", &[A::PROCESS], "SYSTEM.DEFAULT.PROCESS");
    Service = 19: object("SERVICE", &[A::SERVICE], "SYSTEM.DEFAULT.SERVICE");
    ServiceStatus = 20: status("SVSTATUS", &[A::SERVICE, A::SERVICE_STATUS, A::PID]);
    AuthorityRecord = 21: status("AUTHREC", &[A::PROFILE, A::ENTITY, A::ENTTYPE, A::AUTH_OBJTYPE]);
    EntityAuthority = 22: status("ENTAUTH", &[A::AUTH_OBJNAME, A::ENTITY, A::ENTTYPE, A::AUTH_OBJTYPE]);
    ServerChannel = 23: object("CHANNEL", &[A::CHANNEL, A::CHLTYPE], "SYSTEM.DEF.SVRCONN");
    ClientChannel = 24: object("CHANNEL", &[A::CHANNEL, A::CHLTYPE], "SYSTEM.DEF.CLNTCONN");
    ChannelStatus = 25: status("CHSTATUS", &[A::CHANNEL, A::CHLTYPE, A::CONNAME, A::CHANNEL_STATUS]);
    ChannelRule = 26: About { default_object: None, ..object("CHLAUTH", &[A::CHANNEL_PROFILE, A::RULE_TYPE], "") };
    Listener = 27: object("LISTENER", &[A::LISTENER], "SYSTEM.DEFAULT.LISTENER.TCP");
    ListenerStatus = 28: status("LSSTATUS", &[A::LISTENER, A::LISTENER_STATUS]);
    AuthInfo = 29: object("AUTHINFO", &[A::AUTHINFO, A::AUTHTYPE], "SYSTEM.DEFAULT.AUTHINFO.IDPWOS");
    ProtectionRule = 30: status("PROTECT", &[A::PROTECT, A::PROTECTED_TYPE, A::KEY, A::SEALED]);
    Trace = 31: About { default_object: None, ..object("TRACE", TRACE_FIELDS, "") };
    SenderChannel = 32: object("CHANNEL", &[A::CHANNEL, A::CHLTYPE], "SYSTEM.DEF.SENDER");
    ReceiverChannel = 33: object("CHANNEL", &[A::CHANNEL, A::CHLTYPE], "SYSTEM.DEF.RECEIVER");
    SavedChannelStatus = 34: status("CHSTATUS SAVED", &[A::CHANNEL, A::CHLTYPE, A::RQMNAME]);
}

impl Kind {
    pub const fn is_queue(self) -> bool {
        Kinds::QUEUES.contains(self)
    }

    /// Whether this is a view of what is going on, which can only be displayed.
    pub const fn is_status(self) -> bool {
        !Kinds::DEFINED.contains(self)
    }

    /// The kind's name in MQSC.
    pub const fn keyword(self) -> &'static str {
        self.about().keyword
    }

    /// The object whose attributes a new one of this kind starts from.
    pub const fn default_object(self) -> Option<&'static str> {
        self.about().default_object
    }

    /// Whether an object of this kind may be called so.
    pub fn check_name(self, name: &str) -> Result<(), Failure> {
        match self {
            Kind::QueueManager => Ok(()),
            _ if Kinds::CHANNELS.contains(self) => check_channel_name(name),
            Kind::ChannelRule => check_channel_name(&name.replace('*', "_")),
            Kind::Subscription if (1..=MQ_SUB_NAME_LENGTH as usize).contains(&name.len()) => Ok(()),
            Kind::Subscription => Err(Reason::CF_OBJECT_NAME_ERROR
                .because(format!("a subscription's name has 1 to {MQ_SUB_NAME_LENGTH} bytes"))),
            _ => check_object_name(name),
        }
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize)]
pub struct Kinds(u64);

impl Kinds {
    pub const ALL: Kinds = Kinds::of(&Kind::ALL);
    pub const QUEUES: Kinds = Kinds::of(&[Kind::LocalQueue, Kind::AliasQueue, Kind::ModelQueue, Kind::RemoteQueue]);
    /// The channels that the queue manager runs, whose names all differ.
    pub const RUNNING_CHANNELS: Kinds = Kinds::of(&[Kind::ServerChannel, Kind::SenderChannel, Kind::ReceiverChannel]);
    pub const CHANNELS: Kinds = Kinds::RUNNING_CHANNELS.and(Kinds::of(&[Kind::ClientChannel]));
    /// Every kind that is not a status.
    pub const DEFINED: Kinds = Kinds::QUEUES
        .and(Kinds::of(&[Kind::QueueManager, Kind::Topic, Kind::Subscription, Kind::ProtectionRule, Kind::Trace]))
        .and(Kinds::CHANNELS)
        .and(Kinds::of(&[Kind::ChannelRule, Kind::Listener, Kind::AuthInfo]))
        .and(Kinds::of(&[Kind::Namelist, Kind::Process, Kind::Service]));

    pub const fn of(kinds: &[Kind]) -> Kinds {
        match kinds {
            [] => Kinds(0),
            [first, rest @ ..] => Kinds(1 << *first as u32 | Kinds::of(rest).0),
        }
    }

    pub const fn and(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }

    pub const fn contains(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    pub const fn intersects(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Kinds {
        Kinds::of(&[kind])
    }
}

impl BorshDeserialize for Kinds {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Kinds> {
        match u64::deserialize_reader(reader)? {
            bits if bits & !Kinds::ALL.0 == 0 => Ok(Kinds(bits)),
            _ => Err(undecodable("unknown kind of object")),
        }
    }
}
