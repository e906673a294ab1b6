//! What `openmqi explain` says of a publication's route to each neighbour.

use crate::features::channels::Channels;
use crate::features::channels::status::sender_statuses;
use crate::rules::hierarchy::demand::has_local_scope;
use crate::rules::hierarchy::route_to;
use crate::rules::pubsub::routing::Route;
use crate::rules::queuing::staging::admit_to;
use crate::state::State;
use crate::state::hierarchy::JoinRequest;
use crate::state::subscription_history::Verdict;
use openmqi_abi::{MQCHS_RUNNING, MQTC_ON};
use openmqi_admin::Attribute as A;
use openmqi_model::Name;

/// Says, for the parent and for each child, whether and how the publication would be forwarded.
pub fn explain_hops(
    state: &State,
    channels: &Channels,
    topic: &str,
    routes: &[Route],
    is_protected: bool,
) -> Vec<(String, String)> {
    let joining = state.hierarchy.join_request.iter().map(|join_request| {
        let why = match join_request {
            JoinRequest::Unsent(None) | JoinRequest::Sent => "it has not answered yet".to_owned(),
            JoinRequest::Unsent(Some(cause)) => format!("it cannot be reached: {cause}"),
            JoinRequest::Refused(cause) => format!("it is refused: {cause}"),
        };
        (format!("parent {}", state.qmgr.named_parent()), format!("not forwarded: {why}"))
    });
    let neighbours = state.hierarchy.neighbours.iter().map(|(&name, neighbour)| {
        let mut proxies = routes.iter().filter(|route| route.subscription.definition.neighbour() == Some(name));
        let disposition = match proxies.clone().any(|route| route.verdict == Verdict::Receives) {
            _ if has_local_scope(&state.topics, topic, A::PUBSCOPE) => {
                "not forwarded: the topic has PUBSCOPE(QMGR)".to_owned()
            }
            true => describe_hop(state, channels, name, is_protected),
            false if proxies.next().is_some() => {
                "not forwarded: none of its proxy subscriptions would receive it".to_owned()
            }
            false => "not forwarded: it has no proxy subscription that matches".to_owned(),
        };
        (format!("{} {name}", if neighbour.is_parent() { "parent" } else { "child" }), disposition)
    });
    joining.chain(neighbours).collect()
}

fn describe_hop(state: &State, channels: &Channels, to: Name, is_protected: bool) -> String {
    let path = route_to(state, to).and_then(|path| admit_to(&state.queues, path, &Default::default()).map(|()| path));
    let queue = match path.and_then(|path| state.queues.get(path.base)) {
        Ok(queue) => queue,
        Err(failure) => return format!("not forwarded: {}", failure.cause),
    };
    let mut senders =
        sender_statuses(state, channels).filter(|status| Name::new(status.text(A::CHANNEL_XMITQ)) == queue.name);
    let delay = match senders.next().map(|status| status.integer(A::CHANNEL_STATUS)) {
        Some(MQCHS_RUNNING) => "",
        Some(_) if senders.any(|other| other.integer(A::CHANNEL_STATUS) == MQCHS_RUNNING) => "",
        None if queue.attributes.integer(A::TRIGGER) == MQTC_ON => ", which must first trigger its channel",
        _ => ", where it waits, as no channel is running",
    };
    let proviso = if is_protected { "; it is protected, so without TLS it holds up all behind it" } else { "" };
    format!("forwarded by the transmission queue {}{delay}{proviso}", queue.name)
}
