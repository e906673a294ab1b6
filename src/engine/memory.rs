//! The one account of the memory that callers make the engine hold, and MAXMEM, which limits it.
//!
//! Whatever can grow is charged, even when a restart finds it. Only a request for more is ever refused, and before it
//! has changed anything. The weights are estimates, with the allocator's share. `docs/limits.md` gives the rules.

use std::sync::Arc;

use super::connection::{Object, Target};
use super::shelf::Entry;
use super::subscription::Definition;
use super::{ConnectionId, Engine};
use crate::abi::{Failure, Reason};
use crate::admin::{Attribute, Attributes};
use crate::message::{Charge, Ledger, Message, Property};

/// What is assumed of a machine until the host says.
const USUAL_MACHINE: usize = 2 << 30;
/// Each reserve is an eighth of the limit, and at least this.
const LEAST_RESERVE: usize = 4 << 20;

/// A message apart from its data, with its first place on a queue.
pub(super) const MESSAGE_BYTES: usize = size_of::<Message>() + 64 + ENTRY_BYTES;
/// A further place on a queue, or that of a message on disk.
pub(super) const ENTRY_BYTES: usize = 320;
/// What a handle with a selector remembers of each message on its queue.
pub(super) const CANDIDATE_BYTES: usize = 24;
pub(super) const MARK_BYTES: usize = 96;
pub(super) const QUEUE_BYTES: usize = 2560;
pub(super) const AUTHORITY_BYTES: usize = 1024;
/// With its share of a table that doubles.
const HANDLE_BYTES: usize = 1024;
/// With the events that it remembers.
const SUBSCRIPTION_BYTES: usize = 3072;
/// A level of a subscription's topic is a node of the tree. That of any other topic is one only in a display.
const NODE_BYTES: usize = 400;
const LEVEL_BYTES: usize = 32;
/// What a character of a selector can compile to.
const SELECTOR_BYTES: usize = 48;

/// So many handles of a connection open however full memory is, so that a program can always come and get messages.
const SURE_HANDLES: usize = 256;
/// The limit allows a connection for each so many bytes, which its rings may fill, and at least `LEAST_CONNECTIONS`.
const CONNECTION_BYTES: usize = 256 << 10;
pub(super) const LEAST_CONNECTIONS: usize = 1024;
/// Beyond the limit, for the owner's local programs.
pub(super) const OWNER_CONNECTIONS: usize = 64;

/// How far a request may take the account.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    /// To the limit.
    Ordinary,
    /// One reserve further: what helps to empty queues, and what the queue manager sends of its own accord.
    Relief,
    /// Two reserves further.
    Definition,
}

pub(super) struct Memory {
    pub ledger: Arc<Ledger>,
    machine: usize,
    /// Where the reserves start: at the limit or, if more was held when that was set, above what was held.
    floor: usize,
}

impl Default for Memory {
    fn default() -> Self {
        let memory = Self { ledger: Arc::default(), machine: USUAL_MACHINE, floor: USUAL_MACHINE / 2 };
        memory.ledger.set_limit(memory.floor);
        memory
    }
}

impl Memory {
    pub fn charge(&self, bytes: usize) -> Charge {
        self.ledger.charge(bytes)
    }

    #[inline]
    pub fn require(&self, tier: Tier, what: &str, bytes: usize) -> Result<(), Failure> {
        let limit = self.ledger.limit();
        let ceiling = match tier {
            Tier::Ordinary => limit,
            Tier::Relief => self.floor + LEAST_RESERVE.max(limit / 8),
            Tier::Definition => self.floor + 2 * LEAST_RESERVE.max(limit / 8),
        };
        if self.ledger.used() + bytes <= ceiling { Ok(()) } else { Err(self.ledger.refusal(what, bytes)) }
    }

    /// A lane is only a short cut, so it leaves half of the limit to what cannot do without.
    pub fn has_room_for_lane(&self, bytes: usize) -> bool {
        self.ledger.used() + bytes <= self.ledger.limit() / 2
    }

    /// Says whether it had not been charged.
    #[inline]
    pub fn charge_message(&self, message: &Message) -> bool {
        message.charge.make(&self.ledger, || weight_of(message))
    }

    /// For a new entry, on a queue that so many handles with selectors have open.
    #[inline]
    pub fn charge_entry(&self, entry: &Entry, selectors: usize) {
        let is_first = entry.message.as_ref().is_some_and(|message| self.charge_message(message));
        if !is_first || selectors > 0 {
            entry.label.charge.make(&self.ledger, || ENTRY_BYTES + selectors * CANDIDATE_BYTES);
        }
    }

    pub fn charge_definition(&self, attributes: &Attributes) -> Charge {
        self.charge(weight_of_definition(attributes))
    }
}

impl Engine {
    /// Before [`Engine::start`]: how much memory the process may use. MAXMEM(AUTO) is half of it.
    pub fn fit_to_machine(&mut self, bytes: usize) {
        self.memory.machine = bytes;
    }

    /// The account, for the host to charge the requests that are still arriving.
    pub fn ledger(&self) -> &Arc<Ledger> {
        &self.memory.ledger
    }

    /// Puts MAXMEM in force.
    pub(super) fn apply_memory_limit(&mut self) {
        let limit = match self.attributes.integer(Attribute::MAXMEM) as usize {
            0 => self.memory.machine / 2,
            mebibytes => mebibytes << 20,
        };
        self.memory.ledger.set_limit(limit);
        self.memory.floor = limit.max(self.memory.ledger.used());
        self.store.fit_within(limit);
    }

    pub(super) fn require_room_to_define(&self, attributes: &Attributes) -> Result<(), Failure> {
        self.memory.require(Tier::Definition, "the definition", weight_of_definition(attributes))
    }

    pub(super) fn require_room_for_handles(&self, held: usize, new: usize) -> Result<(), Failure> {
        if held + new <= SURE_HANDLES {
            return Ok(());
        }
        self.memory.require(Tier::Ordinary, "another handle", new * HANDLE_BYTES)
    }

    pub(super) fn require_room_to_connect(&self, id: ConnectionId) -> Result<(), Failure> {
        let limit = LEAST_CONNECTIONS.max(self.memory.ledger.limit() / CONNECTION_BYTES);
        let most = limit + if self.connection(id).principal.is_owner { OWNER_CONNECTIONS } else { 0 };
        // Those that have not been let in must not keep others out.
        if self.connections.len() <= most || self.connections.values().filter(|it| it.program.is_some()).count() < most
        {
            return Ok(());
        }
        Err(Reason::MAX_CONNS_LIMIT_REACHED.because(format!(
            "the queue manager has its {limit} connections, four for each MiB of MAXMEM; \
             raise it with ALTER QMGR MAXMEM(mebibytes)"
        )))
    }
}

#[inline]
pub(super) fn weight_of(message: &Message) -> usize {
    let topic = message.published.as_ref().map_or(0, |published| weight_of_topic(&published.topic));
    MESSAGE_BYTES + message.length() + message.properties.len() * (size_of::<Property>() + 64) + topic
}

pub(super) fn weight_of_topic(topic: &str) -> usize {
    topic.len() + levels_in(topic) * LEVEL_BYTES
}

pub(super) fn weight_of_selector(text: &str) -> usize {
    text.len() * SELECTOR_BYTES
}

pub(super) fn weight_of_handle(object: &Object) -> usize {
    match &object.target {
        Target::Topic(topic) => HANDLE_BYTES + weight_of_topic(topic),
        _ => HANDLE_BYTES,
    }
}

/// Its pattern may be held twice, at eight bytes a character.
pub(super) fn weight_of_subscription(definition: &Definition) -> usize {
    let Definition { name, topic, blocked, settings, .. } = definition;
    SUBSCRIPTION_BYTES
        + 2 * name.len()
        + 18 * topic.len()
        + NODE_BYTES * levels_in(topic)
        + blocked.iter().map(|topic| 64 + topic.len()).sum::<usize>()
        + settings.user_data.len()
        + weight_of_selector(&settings.selector)
}

/// A topic object's string is held twice, and a namelist's names each have an allocation.
fn weight_of_definition(attributes: &Attributes) -> usize {
    QUEUE_BYTES
        + 2 * borsh::object_length(attributes).unwrap_or(0)
        + 64 * attributes.texts(Attribute::NAMES).len()
        + weight_of_topic(attributes.text(Attribute::TOPICSTR))
}

fn levels_in(topic: &str) -> usize {
    1 + topic.bytes().filter(|&byte| byte == b'/').count()
}
