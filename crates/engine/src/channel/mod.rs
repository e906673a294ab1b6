//! Channels between queue managers: both ends of the protocol, with no I/O.
//!
//! A sender records which messages a batch holds before it sends them, and they are then *in doubt*. A receiver
//! records which batch it took in the same atomic step as the messages. After any break the sender asks for that
//! mark, and so learns whether to drop its copies or to send them again.

mod commands;
mod gather;
mod initiator;
mod ping;
mod receiver;
mod sender;
mod status;
mod undeliverable;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

pub(super) use ping::Asker;
pub(super) use receiver::{Receiving, SavedReceiver};
pub(super) use sender::SavedSender;

use super::clock::WallTime;
use super::work::Arrival;
use super::{Engine, Notice, Now};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute as A, Attributes};
use openmqi_model::Name;
use openmqi_protocol::channel::{Offer, addresses_in};
use openmqi_protocol::tls::Session;
use openmqi_protocol::{Reply, Request};
use sender::Sender;

/// One attempt to reach a partner. No two have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u64);

#[derive(Debug)]
pub enum LinkOrder {
    Dial(Box<Dial>),
    /// One at a time, and only once the partner has been reached.
    Send(Request),
    HangUp,
}

#[derive(Debug)]
pub struct Dial {
    pub addresses: Vec<(String, u16)>,
    /// SSLCIPH, SSLPEER, SSLKEYR and CERTLABL.
    pub cipher: String,
    pub peer_name: String,
    pub key_repository: String,
    pub label: String,
}

#[derive(Debug)]
pub enum LinkEvent {
    Reached {
        place: String,
        tls: Option<Session>,
    },
    /// A failure, which may come at any time, is the end of the link.
    Answered(Reply),
}

#[derive(Default)]
pub(super) struct Channels {
    senders: BTreeMap<String, Sender>,
    /// By channel and sending queue manager, each with the id of its record.
    marks: BTreeMap<(String, Name), (u64, SavedReceiver)>,
    pings: ping::Pings,
    pub orders: VecDeque<(LinkId, LinkOrder)>,
    /// Orders that must wait until the step in hand is durable.
    pub deferred: Vec<(LinkId, LinkOrder)>,
    /// When a sender next has something to do.
    pub due: Option<Duration>,
}

impl Channels {
    /// The messages in the senders' batches.
    pub fn held_mut(&mut self) -> impl Iterator<Item = &mut Arrival> {
        self.senders.values_mut().flat_map(|sender| sender.held.iter_mut().flatten())
    }
}

/// What has crossed since a channel started.
#[derive(Clone, Copy, Default)]
struct Traffic {
    messages: u64,
    batches: u64,
    bytes: u64,
    last: Option<WallTime>,
}

impl Traffic {
    fn count(&mut self, messages: usize, bytes: usize, now: Now) {
        (self.messages, self.bytes) = (self.messages + messages as u64, self.bytes + bytes as u64);
        (self.batches, self.last) = (self.batches + 1, Some(now.wall));
    }
}

impl Engine {
    pub fn handle_link(&mut self, link: LinkId, event: LinkEvent, now: Now) {
        self.now = now;
        match self.sender_where(|sender| sender.link.as_ref().is_some_and(|own| own.id == link)) {
            Some(name) => self.with_sender(&name, |engine, sender| engine.hear(sender, event)),
            None => self.hear_ping(link, event),
        }
        self.conclude(None);
        self.wake_waiters();
    }

    pub fn poll_link(&mut self) -> Option<(LinkId, LinkOrder)> {
        self.channels.orders.pop_front()
    }

    pub fn has_started_channels(&self) -> bool {
        self.channels.senders.values().any(|sender| sender.saved.started)
    }

    pub(super) fn tend_channels(&mut self) {
        let now = self.now.steady;
        while let Some(name) = self.sender_where(|sender| sender.due.is_some_and(|due| due <= now)) {
            self.with_sender(&name, Self::act_on_time);
            self.conclude(None);
        }
    }

    fn sender_where(&self, wanted: impl Fn(&Sender) -> bool) -> Option<String> {
        self.channels.senders.iter().find(|(_, sender)| wanted(sender)).map(|(name, _)| name.clone())
    }

    /// Lends out a sender's state, which a channel that has never run gets now.
    fn with_sender<T>(&mut self, name: &str, action: impl FnOnce(&mut Self, &mut Sender) -> T) -> T {
        let known = self.channels.senders.remove_entry(name);
        let (name, mut sender) = known.unwrap_or_else(|| (name.to_owned(), Sender::new(self.next_serial(), name)));
        let result = action(self, &mut sender);
        self.channels.senders.insert(name, sender);
        self.channels.due = self.channels.senders.values().filter_map(|sender| sender.due).min();
        result
    }

    fn dial(&mut self, channel: &Attributes) -> Result<LinkId, Failure> {
        let labels = [channel.text(A::CERTLABL), self.attributes.text(A::CERTLABL)];
        let dial = Dial {
            addresses: addresses_in(channel.text(A::CONNAME))?,
            cipher: channel.text(A::SSLCIPH).to_owned(),
            peer_name: channel.text(A::SSLPEER).to_owned(),
            key_repository: self.attributes.text(A::SSLKEYR).to_owned(),
            label: labels.into_iter().find(|label| !label.is_empty()).unwrap_or_default().to_owned(),
        };
        let link = LinkId(self.next_serial());
        self.channels.orders.push_back((link, LinkOrder::Dial(Box::new(dial))));
        Ok(link)
    }

    fn send_offer(&mut self, link: LinkId, channel: &Attributes, ping: Option<Vec<u8>>) {
        let offer = Offer {
            channel: channel.text(A::CHANNEL).to_owned(),
            queue_manager: self.config.name,
            heartbeat: channel.integer(A::HBINT) as u32,
            max_length: self.longest_on(channel),
            batch_size: self.batch_size_of(channel),
            sequence_wrap: channel.integer(A::SEQWRAP) as u32,
            is_fast: channel.integer(A::NPMSPEED) == openmqi_abi::MQNPMS_FAST,
            ping,
        };
        self.channels.orders.push_back((link, LinkOrder::Send(Request::Offer(Box::new(offer)))));
    }

    fn batch_size_of(&self, channel: &Attributes) -> u32 {
        channel.integer(A::BATCHSZ).min(self.attributes.integer(A::MAXUMSGS)) as u32
    }

    fn log_for_channel(&mut self, name: &str, line: impl std::fmt::Display) {
        self.notices.push_back(Notice::Log(format!("channel {name} {line}").replace(char::is_control, " ")));
    }
}

/// The number of the message that comes `count` after this one. Numbers run from 1 to SEQWRAP; 0 is before the first.
fn advance(sequence: u32, count: u32, channel: &Attributes) -> u32 {
    let wrap = channel.integer(A::SEQWRAP) as u64;
    if count == 0 { sequence } else { ((u64::from(sequence) + u64::from(count) - 1) % wrap + 1) as u32 }
}

fn out_of_turn() -> Failure {
    Reason::CHANNEL_CONFIG_ERROR.because("the other end answered out of turn")
}
