//! What a program asks of the engine.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    CloseOptions, GetOptions, MatchOptions, OpenOptions, PutOptions, Question, RequestOptions, SubscribeOptions,
};
use openmqi_abi::{MQEI_UNLIMITED, MQGMO, MQGMO_VERSION_2, MQMD, MQMD_VERSION_2, MQPRI_PRIORITY_AS_PUBLISHED};
use openmqi_admin::{Command, Value};
use openmqi_model::{Group, Id, Identity, Message, Name, Padded};

/// An object handle. The client chooses it, so that it can be unique in its process whatever the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Handle(pub i32);

/// A connection has one request outstanding at a time, and `Connect` is its first.
///
/// Requests and answers box their contents: moving them by value through each layer costs more than allocating.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Request {
    Connect(Box<Connect>),
    Disconnect,
    /// The program, or the thread that owns the connection, is ending normally without MQDISC.
    Exit,
    Open {
        handle: Handle,
        object: Box<ObjectDescriptor>,
        options: OpenOptions,
    },
    Close {
        handle: Handle,
        options: CloseOptions,
    },
    Put(Box<Put>),
    Get(Box<Get>),
    /// The only request that an interrupt ends.
    Consume(super::Consume),
    /// Fails if the get is no good for a consumer, and does not make it.
    CheckConsumer(Box<Get>),
    Begin,
    Subscribe(Box<Subscribe>),
    /// MQSUBRQ.
    Replay {
        subscription: Handle,
        options: RequestOptions,
    },
    Commit,
    Backout,
    Inquire {
        handle: Handle,
        selectors: Vec<i32>,
    },
    Set {
        handle: Handle,
        values: Vec<(i32, Value)>,
    },
    Command(Box<Command>),
    Explain(Box<Question>),
    /// Follows `Connect` if the MQCNO asks for activity trace, or for none.
    Trace(bool),
    /// From a channel's sender, which makes no other requests than these two.
    Offer(Box<super::channel::Offer>),
    Transfer(Box<super::channel::Transfer>),
    /// As `Put` and `Get`, but the answer may be a lane.
    PutOrLane(Box<Put>),
    /// Without the flag, only one that is lent while the get waits.
    GetOrLane(Box<Get>, bool),
    Lane(super::lane::LaneRequest),
    /// The library's [revision](super::revision). It goes only to a server that has given its own.
    Revision(u32),
    /// As `Explain`, for a topic or a queue, with every place on the way.
    Way(Box<Question>),
    /// From a client that reconnects.
    Session(super::SessionRequest),
}

#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Connect {
    pub application: Padded<28>,
    /// The code page of the program's own text, unless that is the queue manager's.
    pub ccsid: Option<i32>,
    /// Behave as z/OS does: syncpoint unless a call says otherwise, and a commit at a normal end.
    pub syncpoint_by_default: bool,
    /// PUBMSGID(NEW) for this program's publications.
    pub new_publication_ids: bool,
    pub login: Option<Login>,
    /// What a network client says of itself. None of it is proved.
    pub client: Option<ClientDetails>,
    /// From a client that is reconnecting, whose earlier link is to end.
    pub session: Option<super::SessionKey>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Login {
    pub user: String,
    /// The host checks it, and the engine sees an empty one.
    pub password: String,
}

impl std::fmt::Debug for Login {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Login").field("user", &self.user).finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct ClientDetails {
    pub channel: String,
    /// Blank for any.
    pub queue_manager: Name,
    /// The user that the program runs as.
    pub user: String,
    /// Seconds; 0 for none.
    pub heartbeat: u32,
    /// 0 for the channel's own.
    pub max_length: u32,
}

#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct ObjectDescriptor {
    /// An MQOT_ value.
    pub object_type: i32,
    pub name: Name,
    pub queue_manager: Name,
    pub dynamic_name: Name,
    pub alternate_user: Padded<12>,
    pub object_string: String,
    /// Empty for none.
    pub selector: String,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Put {
    pub target: PutTarget,
    pub options: PutOptions,
    /// Where passed context comes from.
    pub context: Handle,
    pub level: i32,
    /// Whether every leading header is checked, as for a version-2 MQMD, and not only an MQRFH2.
    pub checks_headers: bool,
    pub message: Arc<Message>,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum PutTarget {
    Handle(Handle),
    /// MQPUT1.
    Object(Box<ObjectDescriptor>),
}

impl PutTarget {
    pub fn handle(&self) -> Option<Handle> {
        if let Self::Handle(handle) = *self { Some(handle) } else { None }
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Get {
    pub handle: Handle,
    pub options: GetOptions,
    /// Milliseconds, or MQWI_UNLIMITED.
    pub wait_interval: i32,
    pub match_options: MatchOptions,
    pub message_id: Id,
    pub correlation_id: Id,
    pub token: [u8; 16],
    pub buffer_length: u32,
    pub has_message_handle: bool,
    pub grouping: Grouping,
}

/// What a get's MQMD and MQGMO say that bears on groups and segments.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Grouping {
    /// The fields that MatchOptions may name.
    pub fields: Group,
    /// Whether each is of version 1, and so has no room for groups.
    pub short_descriptor: bool,
    pub short_options: bool,
}

impl Grouping {
    /// A get into a message handle may have no MQMD.
    #[inline]
    pub fn new(md: Option<&MQMD>, gmo: &MQGMO) -> Self {
        let fields = |md: &MQMD| Group {
            id: Id(md.GroupId),
            sequence_number: md.MsgSeqNumber,
            offset: md.Offset,
            ..Group::default()
        };
        Self {
            fields: md.map(fields).unwrap_or_default(),
            short_descriptor: md.is_some_and(|md| md.Version < MQMD_VERSION_2),
            short_options: gmo.Version < MQGMO_VERSION_2,
        }
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Subscribe {
    pub options: SubscribeOptions,
    pub topic: TopicName,
    /// Empty when the subscription has none.
    pub name: String,
    pub alternate_user: Padded<12>,
    pub settings: SubscriptionSettings,
    /// The caller's own handle on the destination.
    pub destination: Option<Handle>,
    /// The handle to give the destination if the engine opens it.
    pub queue_handle: Handle,
    pub subscription_handle: Handle,
    pub restoration: Option<Box<super::Restoration>>,
}

/// A topic as a program names it: by an object, a string, or both.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct TopicName {
    pub object: Name,
    pub string: String,
}

/// The fields of an MQSD that a subscription keeps, and that resuming it gives back.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SubscriptionSettings {
    /// Tenths of a second, or MQEI_UNLIMITED.
    pub expiry: i32,
    pub user_data: String,
    /// Empty for none.
    pub selector: String,
    pub correlation_id: Id,
    pub priority: i32,
    /// What each copy carries. The user is the subscription's owner, whatever the caller sent.
    pub identity: Identity,
    pub level: i32,
}

impl Subscribe {
    /// With a managed queue, and all else as an MQSD starts. Both handles are 0.
    pub fn managed(name: &str, topic: &str, options: SubscribeOptions) -> Self {
        Self {
            options: options | SubscribeOptions::MANAGED,
            topic: TopicName { object: Name::BLANK, string: topic.into() },
            name: name.into(),
            alternate_user: Padded::BLANK,
            settings: SubscriptionSettings::default(),
            destination: None,
            queue_handle: Handle(0),
            subscription_handle: Handle(0),
            restoration: None,
        }
    }
}

impl Default for SubscriptionSettings {
    fn default() -> Self {
        Self {
            expiry: MQEI_UNLIMITED,
            user_data: String::new(),
            selector: String::new(),
            correlation_id: Id::NONE,
            priority: MQPRI_PRIORITY_AS_PUBLISHED,
            identity: Identity::default(),
            level: 1,
        }
    }
}

impl Get {
    /// Of whichever message is next, at any length.
    pub fn any(handle: Handle, options: GetOptions) -> Self {
        Self {
            handle,
            options,
            wait_interval: 0,
            match_options: MatchOptions::empty(),
            message_id: Id::NONE,
            correlation_id: Id::NONE,
            token: [0; 16],
            buffer_length: i32::MAX as u32,
            has_message_handle: false,
            grouping: Grouping::default(),
        }
    }

    #[inline]
    pub fn is_browse(&self) -> bool {
        self.options.intersects(GetOptions::BROWSING)
    }

    #[inline]
    pub fn is_under_syncpoint(&self, persistent: bool) -> bool {
        self.options.contains(GetOptions::SYNCPOINT)
            || persistent && self.options.contains(GetOptions::SYNCPOINT_IF_PERSISTENT)
    }

    #[inline]
    pub fn is_in_logical_order(&self) -> bool {
        self.options.contains(GetOptions::LOGICAL_ORDER) && !self.options.contains(GetOptions::BROWSE_MSG_UNDER_CURSOR)
    }
}
