//! What `openmqi explain` says of a publication's way to each relation.

use super::Suit;
use crate::Engine;
use crate::routing::{Route, Verdict};
use openmqi_abi::*;
use openmqi_admin::Attribute as A;
use openmqi_model::Name;

impl Engine {
    /// A fact for the parent, and one for each child.
    pub(crate) fn explain_hops(&self, topic: &str, routes: &[Route], is_protected: bool) -> Vec<(String, String)> {
        let suitor = self.hierarchy.suit.iter().map(|suit| {
            let why = match suit {
                Suit::Unsent(None) | Suit::Sent => "it has not answered yet".to_owned(),
                Suit::Unsent(Some(cause)) => format!("it cannot be reached: {cause}"),
                Suit::Refused(cause) => format!("it is refused: {cause}"),
            };
            (format!("parent {}", self.named_parent()), format!("not forwarded: {why}"))
        });
        let relations = self.hierarchy.relations.iter().map(|(&name, relation)| {
            let mut proxies = routes.iter().filter(|route| route.subscription.definition.relation() == Some(name));
            let fate = match proxies.clone().any(|route| route.verdict == Verdict::Receives) {
                _ if self.is_confined(topic, A::PUBSCOPE) => "not forwarded: the topic has PUBSCOPE(QMGR)".to_owned(),
                true => self.describe_hop(name, is_protected),
                false if proxies.next().is_some() => {
                    "not forwarded: none of its proxy subscriptions would receive it".to_owned()
                }
                false => "not forwarded: it has no proxy subscription that matches".to_owned(),
            };
            (format!("{} {name}", if relation.is_parent() { "parent" } else { "child" }), fate)
        });
        suitor.chain(relations).collect()
    }

    fn describe_hop(&self, to: Name, is_protected: bool) -> String {
        let path = self.route_to(to).and_then(|path| self.admit_to(path, &Default::default()).map(|()| path));
        let queue = match path.and_then(|path| self.queues.get(path.base)) {
            Ok(queue) => queue,
            Err(failure) => return format!("not forwarded: {}", failure.cause),
        };
        let mut senders =
            self.sender_statuses().filter(|status| Name::new(status.text(A::CHANNEL_XMITQ)) == queue.name);
        let delay = match senders.next().map(|status| status.integer(A::CHANNEL_STATUS)) {
            Some(MQCHS_RUNNING) => "",
            Some(_) if senders.any(|other| other.integer(A::CHANNEL_STATUS) == MQCHS_RUNNING) => "",
            None if queue.attributes.integer(A::TRIGGER) == MQTC_ON => ", which must first trigger its channel",
            _ => ", where it waits, as no channel is running",
        };
        let proviso = if is_protected { "; it is protected, so without TLS it holds up all behind it" } else { "" };
        format!("forwarded by the transmission queue {}{delay}{proviso}", queue.name)
    }
}
