//! The one table of attributes, in a section for each family of object. MQSC, MQINQ, MQSET and `docs/attributes.md`
//! are views of it.
//!
//! Only values that differ from a default are stored on disk, so changing a default changes existing objects.

use super::Kind::*;
use super::rule::*;
use super::words::*;
use super::{Attribute, Kinds};
use openmqi_abi::*;

const QMGR: Kinds = Kinds::of(&[QueueManager]);
const TOPICS: Kinds = Kinds::of(&[Topic]);
const QUEUES: Kinds = Kinds::QUEUES;
const LOCAL: Kinds = Kinds::of(&[LocalQueue]);
const ALIAS: Kinds = Kinds::of(&[AliasQueue]);
const REMOTE: Kinds = Kinds::of(&[RemoteQueue]);
/// Queues that can be got from, and the models that they are made from.
const READABLE: Kinds = Kinds::of(&[LocalQueue, AliasQueue, ModelQueue]);
const MODEL: Kinds = Kinds::of(&[ModelQueue]);
/// Queues that hold messages, and the models that they are made from.
const STORES: Kinds = Kinds::of(&[LocalQueue, ModelQueue]);
/// Queues that other queue managers could know by name.
const NAMED: Kinds = Kinds::of(&[LocalQueue, AliasQueue, RemoteQueue]);
const DATED: Kinds = Kinds::of(&[QueueManager, LocalQueue, ModelQueue, Subscription]);
/// Topic objects, and the places in the topic tree that inherit from them.
const NODES: Kinds = Kinds::of(&[Topic, TopicStatus]);
const SUBS: Kinds = Kinds::of(&[Subscription]);
/// Every view of a subscription.
const SUBSCRIBERS: Kinds = Kinds::of(&[Subscription, SubscriptionStatus, TopicSubscriber]);
const SENDERS: Kinds = Kinds::of(&[SenderChannel]);
const RECEIVERS: Kinds = Kinds::of(&[ReceiverChannel]);
const INSTANCES: Kinds = Kinds::of(&[ChannelStatus]);
/// Both views of a channel's status.
const STATUSES: Kinds = Kinds::of(&[ChannelStatus, SavedChannelStatus]);
const CONN_HANDLES: Kinds = Kinds::of(&[ConnectionHandle]);
const ON_TOPIC: Kinds = NODES.and(SUBSCRIBERS).and(Kinds::of(&[TopicPublisher, ConnectionHandle]));

/// openmqi's own attributes take selectors from the far end of the integer range, which IBM MQ leaves unused.
const OPENMQI_DEFAULT_SYNCPOINT: i32 = 1901;
const OPENMQI_PUBLICATION_MSG_ID: i32 = 1902;
const OPENMQI_ALTERABLE_TOPIC: i32 = 1903;
const OPENMQI_RECEIVING_LEVELS: i32 = 1904;
const OPENMQI_STRICT: i32 = 1905;
const OPENMQI_PUBLICATION_LEVEL: i32 = 1906;
const OPENMQI_LANES: i32 = 1907;
const OPENMQI_MAX_MEMORY: i32 = 1960;
const OPENMQI_MEMORY_USED: i32 = 1961;
const OPENMQI_MEMORY_LIMIT: i32 = 1962;
const OPENMQI_MESSAGES_IN: i32 = 1970;
const OPENMQI_MESSAGES_OUT: i32 = 1971;

const MAX: i32 = 999_999_999;
const MEBIBYTE: i32 = 1 << 20;

const ACCOUNTING: &str = "accounting messages";
const CLUSTERS: &str = "clusters";
const EVENTS: &str = "event messages";
const EXITS: &str = "exits";
const MONITORING: &str = "online monitoring";
const OPEN_TELEMETRY: &str = "OpenTelemetry tracing";
const OTHER_TRANSPORTS: &str = "transports other than TCP";
const STATISTICS: &str = "statistics messages";
const TLS: &str = "TLS settings beyond SSLKEYR";

const fn event(kinds: Kinds) -> Rule {
    choice(kinds, &[EVENT_OFF, EVENT_ON]).needs(EVENTS)
}

/// Makes a section's `ROWS`, and an `Attribute` constant for each. `from` is the `END` of the section before.
///
/// `as` gives a keyword that another row also has. A number in brackets tells apart the keywords that share a PCF id;
/// it is stored on disk.
macro_rules! attributes {
    (@keyword $constant:ident) => { stringify!($constant) };
    (@keyword $constant:ident $keyword:literal) => { $keyword };
    (@variant) => { 0 };
    (@variant $variant:literal) => { $variant };
    (
        from $start:expr;
        $($constant:ident $(as $keyword:literal)? = $id:ident $([$variant:literal])?: $($rule:expr),+;)+
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),+ }

        impl Attribute {
            $(pub const $constant: Attribute = Attribute::at(START + Position::$constant as usize);)+
        }

        const START: usize = $start;
        pub(super) const END: usize = START + ROWS.len();

        pub(super) const ROWS: &[Row] = &[$(Row {
            name: attributes!(@keyword $constant $($keyword)?),
            id: $id,
            variant: attributes!(@variant $($variant)?),
            #[cfg(test)]
            id_name: stringify!($id),
            rules: &[$($rule),+],
        }),+];
    };
}

mod admission;
mod authority;
mod channel;
mod common;
mod namelist;
mod process;
mod protection;
mod queue;
mod queue_manager;
mod service;
mod status;
mod subscription;
mod topic;
mod trace;

/// Each section's rows and its `END`, in order.
const SECTIONS: &[(&[Row], usize)] = &[
    (common::ROWS, common::END),
    (queue::ROWS, queue::END),
    (admission::ROWS, admission::END),
    (channel::ROWS, channel::END),
    (queue_manager::ROWS, queue_manager::END),
    (topic::ROWS, topic::END),
    (namelist::ROWS, namelist::END),
    (protection::ROWS, protection::END),
    (trace::ROWS, trace::END),
    (process::ROWS, process::END),
    (service::ROWS, service::END),
    (subscription::ROWS, subscription::END),
    (authority::ROWS, authority::END),
    (status::ROWS, status::END),
];

pub(super) const COUNT: usize = SECTIONS[SECTIONS.len() - 1].1;

pub(super) static ROWS: [&Row; COUNT] = {
    let mut all = [&common::ROWS[0]; COUNT];
    let (mut section, mut position) = (0, 0);
    while section < SECTIONS.len() {
        let ((rows, end), start) = (SECTIONS[section], position);
        assert!(start + rows.len() == end, "a section must start from the END of the one before");
        while position < end {
            all[position] = &rows[position - start];
            position += 1;
        }
        section += 1;
    }
    all
};
