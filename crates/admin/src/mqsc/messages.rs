//! The AMQ line with which each kind of object is created, changed, deleted and displayed.

use crate::Kind::{self, *};
use crate::{Admission, ChannelCommand};

/// The kinds, what they are called, and the ids for created, changed and deleted.
const CHANGES: &[(&[Kind], &str, [u16; 3])] = &[
    (&[LocalQueue, AliasQueue, ModelQueue, RemoteQueue], "queue", [8006, 8008, 8007]),
    (&[QueueManager], "queue manager", [8001, 8005, 8002]),
    (&[AuthorityRecord], "authority record", [8862, 8862, 8863]),
    (&[ServerChannel, ClientChannel, SenderChannel, ReceiverChannel], "channel", [8014, 8016, 8015]),
    (&[Listener], "listener", [8626, 8623, 8628]),
    (&[AuthInfo], "authentication information object", [8563, 8567, 8564]),
    (&[Topic], "topic", [8690, 8691, 8692]),
    (&[Subscription], "subscription", [8094, 8098, 8095]),
    (&[Namelist], "namelist", [8552, 8551, 8553]),
    (&[Process], "process", [8010, 8012, 8011]),
    (&[Service], "service", [8625, 8624, 8627]),
];

/// The kinds that can run, with the lines for START and for STOP.
const CONTROLS: &[(Kind, [&str; 2])] = &[
    (Service, ["AMQ8733I: Request to start Service accepted.", "AMQ8732I: Request to stop Service accepted."]),
    (ServerChannel, ["AMQ8018I: Start openmqi channel accepted.", "AMQ8019I: Stop openmqi channel accepted."]),
    (
        Listener,
        [
            "AMQ8021I: Request to start openmqi listener accepted.",
            "AMQ8706I: Request to stop openmqi listener accepted.",
        ],
    ),
];

/// The line for a START, or else for a STOP.
pub fn control(kind: Kind, is_start: bool) -> &'static str {
    let (_, lines) = CONTROLS.iter().find(|row| row.0 == kind).expect("every kind that MQSC can start has a row");
    lines[usize::from(!is_start)]
}

#[derive(Clone, Copy)]
pub enum Change {
    Created,
    Changed,
    Deleted,
}

pub fn change(kind: Kind, change: Change) -> String {
    // IBM MQ has no such object, and so no number for it.
    if kind == Trace {
        return format!("openmqi trace filter {}.", ["set", "set", "deleted"][change as usize]);
    }
    let found = CHANGES.iter().find(|row| row.0.contains(&kind));
    let (_, noun, ids) = found.expect("every kind that MQSC can change has a row");
    let verb = ["created", "changed", "deleted"][change as usize];
    format!("AMQ{}I: openmqi {noun} {verb}.", ids[change as usize])
}

pub fn admission(command: &Admission) -> &'static str {
    match command {
        Admission::SetRule { .. } => "AMQ8877I: openmqi channel authentication record set.",
        Admission::RefreshSecurity { .. } => "AMQ8560I: openmqi security cache refreshed.",
        Admission::StopChannel(_) => control(ServerChannel, false),
        Admission::StopConnection { .. } => "AMQ8457I: openmqi connection stopped.",
        Admission::Channel { command, .. } => match command {
            ChannelCommand::Ping { .. } => "AMQ8020I: Ping openmqi channel complete.",
            ChannelCommand::Reset { .. } => "AMQ8023I: openmqi channel reset.",
            ChannelCommand::Resolve { .. } => "AMQ8025I: openmqi channel resolved.",
        },
    }
}

pub fn heading(kind: Kind) -> &'static str {
    match kind {
        QueueManager => "AMQ8408I: Display Queue Manager details.",
        LocalQueue | AliasQueue | ModelQueue | RemoteQueue => "AMQ8409I: Display Queue details.",
        AuthorityRecord => "AMQ8864I: Display authority record details.",
        EntityAuthority => "AMQ8866I: Display entity authority details.",
        ServerChannel | ClientChannel | SenderChannel | ReceiverChannel => "AMQ8414I: Display Channel details.",
        ChannelStatus | SavedChannelStatus => "AMQ8417I: Display Channel Status details.",
        ChannelRule => "AMQ8878I: Display channel authentication record details.",
        Listener => "AMQ8630I: Display listener information details.",
        ListenerStatus => "AMQ8631I: Display listener status details.",
        AuthInfo => "AMQ8566I: Display authentication information details.",
        ProtectionRule => "AMQ8991I: Display protection rule details.",
        Topic => "AMQ8633I: Display topic details.",
        Namelist => "AMQ8550I: Display namelist details.",
        Trace => "Display trace filter details.",
        Process => "AMQ8407I: Display Process details.",
        Service => "AMQ8629I: Display service information details.",
        ServiceStatus => "AMQ8632I: Display service status details.",
        Subscription => "AMQ8096I: openmqi subscription inquired.",
        SubscriptionStatus => "AMQ8099I: openmqi subscription status inquired.",
        TopicStatus | TopicSubscriber | TopicPublisher => "AMQ8754I: Display topic status details.",
        PubSubStatus => "AMQ8723I: Display pub/sub status details.",
        QueueStatus | QueueHandle => "AMQ8450I: Display queue status details.",
        Connection => "AMQ8276I: Display Connection details.",
        // A handle stands under its connection, after an empty line.
        ConnectionHandle => "",
        QueueManagerStatus => "AMQ8705I: Display Queue Manager Status Details.",
    }
}
