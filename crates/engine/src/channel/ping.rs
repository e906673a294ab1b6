//! PING CHANNEL, the one command whose answer comes from another queue manager.

use std::collections::BTreeMap;

use super::{LinkEvent, LinkId, LinkOrder, out_of_turn};
use crate::{Actor, ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attributes, Response};
use openmqi_model::Message;
use openmqi_protocol::Answer;

/// The most that may be under way at once.
const MAX_PINGS: usize = 64;

/// Who waits for the answer.
pub(crate) enum Asker {
    Program(ConnectionId),
    /// The command server serves the request again once the outcome is known.
    Request(Box<Message>, Actor),
}

struct Ping {
    definition: Attributes,
    data: Vec<u8>,
    asker: Option<Asker>,
}

#[derive(Default)]
pub(super) struct Pings {
    under_way: BTreeMap<LinkId, Ping>,
    /// The one that the command in hand has begun.
    begun: Option<LinkId>,
    outcome: Option<Result<(), Failure>>,
}

impl Engine {
    pub(super) fn ping_channel(&mut self, name: &str, length: i32) -> Result<(), Failure> {
        if let Some(outcome) = self.channels.pings.outcome.take() {
            return outcome;
        }
        let definition = self.runnable_sender(name)?.clone();
        if !(16..=32_768).contains(&length) {
            return Err(Reason::CF_PING_DATA_COUNT_ERROR.because("DATALEN takes 16 to 32768"));
        }
        if self.channels.pings.under_way.len() >= MAX_PINGS {
            return Err(Reason::CF_PING_ERROR.because(format!("{MAX_PINGS} pings are under way already")));
        }
        let (link, data) = (self.dial(&definition)?, (0..length).map(|index| index as u8).collect());
        self.channels.pings.under_way.insert(link, Ping { definition, data, asker: None });
        self.channels.pings.begun = Some(link);
        Ok(())
    }

    /// Says whether the command just carried out began a ping, whose outcome the asker will then be given.
    pub(crate) fn awaits_ping(&mut self, asker: impl FnOnce() -> Asker) -> bool {
        let pings = &mut self.channels.pings;
        let begun = pings.begun.take().and_then(|link| pings.under_way.get_mut(&link));
        begun.map(|ping| ping.asker = Some(asker())).is_some()
    }

    pub(super) fn hear_ping(&mut self, link: LinkId, event: LinkEvent) {
        let Some(ping) = self.channels.pings.under_way.remove(&link) else { return };
        let LinkEvent::Answered(reply) = event else {
            self.send_offer(link, &ping.definition, Some(ping.data.clone()));
            self.channels.pings.under_way.insert(link, ping);
            return;
        };
        self.channels.orders.push_back((link, LinkOrder::HangUp));
        let outcome = reply.and_then(|success| match success.answer {
            Answer::Terms(terms) if terms.echo.as_ref() == Some(&ping.data) => Ok(()),
            Answer::Terms(_) => Err(Reason::CF_PING_DATA_COMPARE_ERROR.because("other data came back")),
            _ => Err(out_of_turn()),
        });
        match ping.asker {
            Some(Asker::Program(id)) if self.connections.contains_key(&id) => {
                self.replies.push_back((id, outcome.map(|()| Answer::Command(Response::Done).into())));
            }
            Some(Asker::Request(request, actor)) => {
                self.channels.pings.outcome = Some(outcome);
                self.answer_again(&request, &actor);
                self.channels.pings.outcome = None;
                self.settle();
            }
            _ => {}
        }
    }
}
