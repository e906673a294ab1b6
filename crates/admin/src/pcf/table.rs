//! PCF's commands, as a table: for each family of object, its MQCMD codes and the parameters that address it.

use crate::Kind::*;
use crate::authority::AuthorityAction;
use crate::{Admission, ChannelCommand, Command, HierarchyCommand, Kind, Kinds};
use openmqi_abi::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Create,
    /// With the parameters that name the two objects.
    Copy {
        from: i32,
        to: i32,
    },
    Change,
    Delete,
    Clear,
    /// With the parameter that lists the attributes wanted.
    Inquire(i32),
    /// With the reply's lists of names and of their types.
    Names {
        list: i32,
        types: Option<i32>,
    },
    Set,
    Refresh,
    Start,
    Stop,
    Ping,
    Reset,
    Resolve,
}

/// A parameter that chooses among a family's kinds.
pub struct Views {
    pub id: i32,
    pub choices: &'static [(i32, Kinds)],
    pub bad_value: Reason,
}

pub struct Family {
    /// What a command is about when it makes no choice.
    pub kinds: Kinds,
    /// The parameter that names an object. The queue manager needs none.
    pub name: Option<i32>,
    pub views: Option<Views>,
    pub commands: &'static [(i32, Verb)],
}

const fn one(kind: Kind) -> Kinds {
    Kinds::of(&[kind])
}

const fn named(kind: Kind, name: i32, commands: &'static [(i32, Verb)]) -> Family {
    Family { kinds: one(kind), name: Some(name), views: None, commands }
}

const fn sole(kind: Kind, commands: &'static [(i32, Verb)]) -> Family {
    Family { kinds: one(kind), name: None, views: None, commands }
}

impl Family {
    const fn viewed(self, id: i32, bad_value: Reason, choices: &'static [(i32, Kinds)]) -> Family {
        Family { views: Some(Views { id, choices, bad_value }), ..self }
    }

    /// The kinds in any of its views.
    pub fn all_kinds(&self) -> Kinds {
        self.views.iter().flat_map(|views| views.choices).fold(self.kinds, |all, choice| all.and(choice.1))
    }
}

const QUEUE_COMMANDS: &[(i32, Verb)] = &[
    (MQCMD_CREATE_Q, Verb::Create),
    (MQCMD_COPY_Q, Verb::Copy { from: MQCACF_FROM_Q_NAME, to: MQCACF_TO_Q_NAME }),
    (MQCMD_CHANGE_Q, Verb::Change),
    (MQCMD_DELETE_Q, Verb::Delete),
    (MQCMD_CLEAR_Q, Verb::Clear),
    (MQCMD_INQUIRE_Q, Verb::Inquire(MQIACF_Q_ATTRS)),
    (MQCMD_INQUIRE_Q_NAMES, Verb::Names { list: MQCACF_Q_NAMES, types: Some(MQIACF_Q_TYPES) }),
];

const CHANNEL_COMMANDS: &[(i32, Verb)] = &[
    (MQCMD_CREATE_CHANNEL, Verb::Create),
    (MQCMD_COPY_CHANNEL, Verb::Copy { from: MQCACF_FROM_CHANNEL_NAME, to: MQCACF_TO_CHANNEL_NAME }),
    (MQCMD_CHANGE_CHANNEL, Verb::Change),
    (MQCMD_DELETE_CHANNEL, Verb::Delete),
    (MQCMD_INQUIRE_CHANNEL, Verb::Inquire(MQIACF_CHANNEL_ATTRS)),
    (MQCMD_INQUIRE_CHANNEL_NAMES, Verb::Names { list: MQCACH_CHANNEL_NAMES, types: Some(MQIACH_CHANNEL_TYPES) }),
    (MQCMD_START_CHANNEL, Verb::Start),
    (MQCMD_STOP_CHANNEL, Verb::Stop),
    (MQCMD_PING_CHANNEL, Verb::Ping),
    (MQCMD_RESET_CHANNEL, Verb::Reset),
    (MQCMD_RESOLVE_CHANNEL, Verb::Resolve),
];

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    sole(QueueManager, &[
        (MQCMD_CHANGE_Q_MGR, Verb::Change),
        (MQCMD_INQUIRE_Q_MGR, Verb::Inquire(MQIACF_Q_MGR_ATTRS)),
        (MQCMD_PING_Q_MGR, Verb::Ping),
        (MQCMD_REFRESH_SECURITY, Verb::Refresh),
    ]),
    sole(QueueManagerStatus, &[(MQCMD_INQUIRE_Q_MGR_STATUS, Verb::Inquire(MQIACF_Q_MGR_STATUS_ATTRS))]),
    sole(PubSubStatus, &[
        (MQCMD_INQUIRE_PUBSUB_STATUS, Verb::Inquire(MQIACF_PUBSUB_STATUS_ATTRS)),
        (MQCMD_REFRESH_Q_MGR, Verb::Refresh),
        (MQCMD_RESET_Q_MGR, Verb::Reset),
    ]),

    Family { kinds: Kinds::QUEUES, name: Some(MQCA_Q_NAME), views: None, commands: QUEUE_COMMANDS }
        .viewed(MQIA_Q_TYPE, Reason::CF_Q_TYPE_ERROR, &[
            (MQQT_LOCAL, one(LocalQueue)),
            (MQQT_ALIAS, one(AliasQueue)),
            (MQQT_MODEL, one(ModelQueue)),
            (MQQT_REMOTE, one(RemoteQueue)),
            (MQQT_ALL, Kinds::QUEUES),
        ]),
    named(QueueStatus, MQCA_Q_NAME, &[(MQCMD_INQUIRE_Q_STATUS, Verb::Inquire(MQIACF_Q_STATUS_ATTRS))])
        .viewed(MQIACF_Q_STATUS_TYPE, Reason::CF_PARM_VALUE_ERROR, &[
            (MQIACF_Q_STATUS, one(QueueStatus)),
            (MQIACF_Q_HANDLE, one(QueueHandle)),
        ]),
    sole(Connection, &[
        (MQCMD_INQUIRE_CONNECTION, Verb::Inquire(MQIACF_CONNECTION_ATTRS)),
        (MQCMD_STOP_CONNECTION, Verb::Stop),
    ])
        .viewed(MQIACF_CONN_INFO_TYPE, Reason::CF_PARM_VALUE_ERROR, &[
            (MQIACF_CONN_INFO_CONN, one(Connection)),
            (MQIACF_CONN_INFO_HANDLE, one(ConnectionHandle)),
            (MQIACF_CONN_INFO_ALL, Kinds::of(&[Connection, ConnectionHandle])),
        ]),

    named(Topic, MQCA_TOPIC_NAME, &[
        (MQCMD_CREATE_TOPIC, Verb::Create),
        (MQCMD_COPY_TOPIC, Verb::Copy { from: MQCACF_FROM_TOPIC_NAME, to: MQCACF_TO_TOPIC_NAME }),
        (MQCMD_CHANGE_TOPIC, Verb::Change),
        (MQCMD_DELETE_TOPIC, Verb::Delete),
        (MQCMD_INQUIRE_TOPIC, Verb::Inquire(MQIACF_TOPIC_ATTRS)),
        (MQCMD_INQUIRE_TOPIC_NAMES, Verb::Names { list: MQCACF_TOPIC_NAMES, types: None }),
    ]),
    named(TopicStatus, MQCA_TOPIC_STRING, &[
        (MQCMD_CLEAR_TOPIC_STRING, Verb::Clear),
        (MQCMD_INQUIRE_TOPIC_STATUS, Verb::Inquire(MQIACF_TOPIC_STATUS_ATTRS)),
    ])
        .viewed(MQIACF_TOPIC_STATUS_TYPE, Reason::CF_PARM_VALUE_ERROR, &[
            (MQIACF_TOPIC_STATUS, one(TopicStatus)),
            (MQIACF_TOPIC_SUB, one(TopicSubscriber)),
            (MQIACF_TOPIC_PUB, one(TopicPublisher)),
        ]),
    named(Subscription, MQCACF_SUB_NAME, &[
        (MQCMD_CREATE_SUBSCRIPTION, Verb::Create),
        (MQCMD_COPY_SUBSCRIPTION, Verb::Copy { from: MQCACF_FROM_SUB_NAME, to: MQCACF_TO_SUB_NAME }),
        (MQCMD_CHANGE_SUBSCRIPTION, Verb::Change),
        (MQCMD_DELETE_SUBSCRIPTION, Verb::Delete),
        (MQCMD_INQUIRE_SUBSCRIPTION, Verb::Inquire(MQIACF_SUB_ATTRS)),
    ]),
    named(SubscriptionStatus, MQCACF_SUB_NAME, &[(MQCMD_INQUIRE_SUB_STATUS, Verb::Inquire(MQIACF_SUB_STATUS_ATTRS))]),

    named(Namelist, MQCA_NAMELIST_NAME, &[
        (MQCMD_CREATE_NAMELIST, Verb::Create),
        (MQCMD_COPY_NAMELIST, Verb::Copy { from: MQCACF_FROM_NAMELIST_NAME, to: MQCACF_TO_NAMELIST_NAME }),
        (MQCMD_CHANGE_NAMELIST, Verb::Change),
        (MQCMD_DELETE_NAMELIST, Verb::Delete),
        (MQCMD_INQUIRE_NAMELIST, Verb::Inquire(MQIACF_NAMELIST_ATTRS)),
        (MQCMD_INQUIRE_NAMELIST_NAMES, Verb::Names { list: MQCACF_NAMELIST_NAMES, types: None }),
    ]),
    named(Process, MQCA_PROCESS_NAME, &[
        (MQCMD_CREATE_PROCESS, Verb::Create),
        (MQCMD_COPY_PROCESS, Verb::Copy { from: MQCACF_FROM_PROCESS_NAME, to: MQCACF_TO_PROCESS_NAME }),
        (MQCMD_CHANGE_PROCESS, Verb::Change),
        (MQCMD_DELETE_PROCESS, Verb::Delete),
        (MQCMD_INQUIRE_PROCESS, Verb::Inquire(MQIACF_PROCESS_ATTRS)),
        (MQCMD_INQUIRE_PROCESS_NAMES, Verb::Names { list: MQCACF_PROCESS_NAMES, types: None }),
    ]),
    named(Service, MQCA_SERVICE_NAME, &[
        (MQCMD_CREATE_SERVICE, Verb::Create),
        (MQCMD_COPY_SERVICE, Verb::Copy { from: MQCACF_FROM_SERVICE_NAME, to: MQCACF_TO_SERVICE_NAME }),
        (MQCMD_CHANGE_SERVICE, Verb::Change),
        (MQCMD_DELETE_SERVICE, Verb::Delete),
        (MQCMD_INQUIRE_SERVICE, Verb::Inquire(MQIACF_SERVICE_ATTRS)),
        (MQCMD_START_SERVICE, Verb::Start),
        (MQCMD_STOP_SERVICE, Verb::Stop),
    ]),
    named(ServiceStatus, MQCA_SERVICE_NAME, &[
        (MQCMD_INQUIRE_SERVICE_STATUS, Verb::Inquire(MQIACF_SERVICE_STATUS_ATTRS)),
    ]),

    Family { kinds: Kinds::CHANNELS, name: Some(MQCACH_CHANNEL_NAME), views: None, commands: CHANNEL_COMMANDS }
        .viewed(MQIACH_CHANNEL_TYPE, Reason::CF_CHANNEL_TYPE_ERROR, &[
            (MQCHT_SVRCONN, one(ServerChannel)),
            (MQCHT_CLNTCONN, one(ClientChannel)),
            (MQCHT_SENDER, one(SenderChannel)),
            (MQCHT_RECEIVER, one(ReceiverChannel)),
            (MQCHT_ALL, Kinds::CHANNELS),
        ]),
    named(ChannelStatus, MQCACH_CHANNEL_NAME, &[
        (MQCMD_INQUIRE_CHANNEL_STATUS, Verb::Inquire(MQIACH_CHANNEL_INSTANCE_ATTRS)),
    ])
        .viewed(MQIACH_CHANNEL_INSTANCE_TYPE, Reason::CF_CHL_INST_TYPE_ERROR, &[
            (MQOT_CURRENT_CHANNEL, one(ChannelStatus)),
            (MQOT_SAVED_CHANNEL, one(SavedChannelStatus)),
        ]),
    named(Listener, MQCACH_LISTENER_NAME, &[
        (MQCMD_CREATE_LISTENER, Verb::Create),
        (MQCMD_COPY_LISTENER, Verb::Copy { from: MQCACF_FROM_LISTENER_NAME, to: MQCACF_TO_LISTENER_NAME }),
        (MQCMD_CHANGE_LISTENER, Verb::Change),
        (MQCMD_DELETE_LISTENER, Verb::Delete),
        (MQCMD_INQUIRE_LISTENER, Verb::Inquire(MQIACF_LISTENER_ATTRS)),
        (MQCMD_START_CHANNEL_LISTENER, Verb::Start),
        (MQCMD_STOP_CHANNEL_LISTENER, Verb::Stop),
    ]),
    named(ListenerStatus, MQCACH_LISTENER_NAME, &[
        (MQCMD_INQUIRE_LISTENER_STATUS, Verb::Inquire(MQIACF_LISTENER_STATUS_ATTRS)),
    ]),

    named(AuthInfo, MQCA_AUTH_INFO_NAME, &[
        (MQCMD_CREATE_AUTH_INFO, Verb::Create),
        (MQCMD_COPY_AUTH_INFO, Verb::Copy { from: MQCACF_FROM_AUTH_INFO_NAME, to: MQCACF_TO_AUTH_INFO_NAME }),
        (MQCMD_CHANGE_AUTH_INFO, Verb::Change),
        (MQCMD_DELETE_AUTH_INFO, Verb::Delete),
        (MQCMD_INQUIRE_AUTH_INFO, Verb::Inquire(MQIACF_AUTH_INFO_ATTRS)),
        (MQCMD_INQUIRE_AUTH_INFO_NAMES, Verb::Names {
            list: MQCACF_AUTH_INFO_NAMES,
            types: Some(MQIACH_AUTH_INFO_TYPES),
        }),
    ]),
    named(ChannelRule, MQCACH_CHANNEL_NAME, &[
        (MQCMD_SET_CHLAUTH_REC, Verb::Set),
        (MQCMD_INQUIRE_CHLAUTH_RECS, Verb::Inquire(MQIACF_CHLAUTH_ATTRS)),
    ]),
    sole(AuthorityRecord, &[
        (MQCMD_SET_AUTH_REC, Verb::Set),
        (MQCMD_DELETE_AUTH_REC, Verb::Delete),
        (MQCMD_INQUIRE_AUTH_RECS, Verb::Inquire(MQIACF_AUTH_PROFILE_ATTRS)),
    ]),
    sole(EntityAuthority, &[(MQCMD_INQUIRE_ENTITY_AUTH, Verb::Inquire(MQIACF_AUTH_PROFILE_ATTRS))]),
];

pub fn find(code: i32) -> Option<(&'static Family, Verb)> {
    FAMILIES.iter().find_map(|family| Some((family, family.commands.iter().find(|known| known.0 == code)?.1)))
}

fn code_for(kind: Kind, wanted: impl Fn(Verb) -> bool) -> Option<i32> {
    let commands =
        FAMILIES.iter().filter(|family| family.all_kinds().contains(kind)).flat_map(|family| family.commands);
    commands.copied().find(|&(_, verb)| wanted(verb)).map(|(code, _)| code)
}

/// The PCF command that does the same.
pub fn code_of(command: &Command) -> Option<i32> {
    let (kind, wanted) = match command {
        Command::Define { kind, like: Some(_), .. } => {
            return code_for(*kind, |verb| matches!(verb, Verb::Copy { .. }));
        }
        Command::Display { kinds, .. } => {
            return code_for(kinds.iter().next()?, |verb| matches!(verb, Verb::Inquire(_)));
        }
        Command::Define { kind, .. } => (*kind, Verb::Create),
        Command::Alter { kind, .. } => (*kind, Verb::Change),
        Command::Delete { kind, .. } => (*kind, Verb::Delete),
        Command::Start { kind, .. } => (*kind, Verb::Start),
        Command::Stop { kind, .. } => (*kind, Verb::Stop),
        Command::AlterSubscription { .. } => (Subscription, Verb::Change),
        Command::DeleteSubscription { .. } => (Subscription, Verb::Delete),
        Command::ClearQueue { .. } => (LocalQueue, Verb::Clear),
        Command::ClearRetained { .. } => (TopicStatus, Verb::Clear),
        Command::Authority { action: AuthorityAction::Set, .. } => (AuthorityRecord, Verb::Set),
        Command::Authority { action: AuthorityAction::Delete { .. }, .. } => (AuthorityRecord, Verb::Delete),
        Command::Authority { action, .. } => (action.kind(), Verb::Inquire(MQIACF_AUTH_PROFILE_ATTRS)),
        Command::Admission(Admission::SetRule { .. }) => (ChannelRule, Verb::Set),
        Command::Admission(Admission::RefreshSecurity { .. }) => (QueueManager, Verb::Refresh),
        Command::Admission(Admission::StopChannel(_)) => (ServerChannel, Verb::Stop),
        Command::Admission(Admission::StopConnection { .. }) => (Connection, Verb::Stop),
        Command::Protect(_) => return None,
        Command::Admission(Admission::Channel { command, .. }) => match command {
            ChannelCommand::Ping { .. } => (SenderChannel, Verb::Ping),
            ChannelCommand::Reset { .. } => (SenderChannel, Verb::Reset),
            ChannelCommand::Resolve { .. } => (SenderChannel, Verb::Resolve),
        },
        Command::Hierarchy(HierarchyCommand::Refresh) => (PubSubStatus, Verb::Refresh),
        Command::Hierarchy(HierarchyCommand::Reset { .. }) => (PubSubStatus, Verb::Reset),
        Command::Ping => (QueueManager, Verb::Ping),
    };
    code_for(kind, |verb| verb == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_its_commands() {
        // PCF has no codes for openmqi's own kinds, and reaches them by MQCMD_ESCAPE.
        for kind in Kind::ALL.into_iter().filter(|kind| ![ProtectionRule, Trace].contains(kind)) {
            assert!(code_for(kind, |verb| matches!(verb, Verb::Inquire(_))).is_some(), "{kind:?} has no inquiry");
            if kind.default_object().is_some() {
                for wanted in [Verb::Create, Verb::Change, Verb::Delete] {
                    assert!(code_for(kind, |verb| verb == wanted).is_some(), "{kind:?} has no {wanted:?}");
                }
                assert!(code_for(kind, |verb| matches!(verb, Verb::Copy { .. })).is_some(), "{kind:?} has no copy");
            }
        }
    }

    #[test]
    fn no_command_is_listed_twice() {
        let mut codes: Vec<_> = FAMILIES.iter().flat_map(|family| family.commands).map(|known| known.0).collect();
        codes.sort_unstable();
        assert!(codes.windows(2).all(|pair| pair[0] != pair[1]));
    }
}
