//! Queues of every type, and the table that holds them by name.

use std::cell::Cell;
use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;

use super::ConnectionId;
use super::lanes::{Appetite, Berth};
use super::shelf::{Position, Shelf};
use super::streaming::Stream;
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind};
use openmqi_model::{Charge, Name};

/// Never reused, so a handle on a deleted queue cannot reach its namesake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub(super) struct QueueId(pub u64);

/// What decides how long a queue lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tenure {
    /// Until somebody deletes it.
    Permanent,
    /// Until the handle that made it closes.
    Temporary,
    /// Until it has neither its subscription nor a handle.
    Managed { durable: bool, subscribed: bool },
}

pub(super) struct Queue {
    pub name: Name,
    pub attributes: Attributes,
    pub tenure: Tenure,
    /// Its STREAMQ, if it has one.
    pub stream: Option<Stream>,
    /// Committed messages that nobody has taken.
    pub ready: Shelf,
    /// Each unit of work's own puts, which only it can see.
    pub uncommitted: BTreeMap<ConnectionId, Shelf>,
    /// Puts that have their place and are not on a shelf yet.
    pub arriving: usize,
    /// Gets that are not committed yet.
    pub taken: usize,
    /// How many committed messages it has had since the start, but for those of a lane that is still lent.
    pub arrived: u64,
    /// How many were last said to have left.
    pub departed: Cell<u64>,
    pub handles: Handles,
    /// When it last caused a trigger message, on the steady clock.
    pub last_trigger: Option<std::time::Duration>,
    /// Connections waiting in MQGET, the longest first.
    pub waiters: Vec<ConnectionId>,
    /// Whether a sending channel has it open.
    pub feeds_channel: bool,
    /// While it has one, its messages are there and not on `ready`.
    pub berth: Option<Berth>,
    pub appetite: Appetite,
    pub _charge: Charge,
}

/// How many handles are open on a queue.
#[derive(Default)]
pub(super) struct Handles {
    pub all: i32,
    pub input: i32,
    pub output: i32,
    pub exclusive: i32,
    pub cooperating: i32,
    /// Those that have a selector.
    pub selecting: i32,
}

impl Queue {
    pub fn new(name: Name, attributes: Attributes, tenure: Tenure) -> Self {
        Self {
            name,
            stream: Stream::of(&attributes),
            attributes,
            tenure,
            ready: Shelf::default(),
            uncommitted: BTreeMap::new(),
            arriving: 0,
            taken: 0,
            arrived: 0,
            departed: Cell::new(0),
            handles: Handles::default(),
            last_trigger: None,
            waiters: Vec::new(),
            feeds_channel: false,
            berth: None,
            appetite: Appetite::default(),
            _charge: Charge::default(),
        }
    }

    pub fn kind(&self) -> Kind {
        self.attributes.kind()
    }

    pub fn name_in(&self, attribute: Attribute) -> Name {
        Name::new(self.attributes.text(attribute))
    }

    /// Whether the queue outlives a restart.
    pub fn is_durable(&self) -> bool {
        matches!(self.tenure, Tenure::Permanent | Tenure::Managed { durable: true, .. })
    }

    /// CURDEPTH: with uncommitted puts, without uncommitted gets.
    pub fn depth(&self) -> usize {
        self.ready.len() + self.uncommitted_puts() + self.berth.as_ref().map_or(0, Berth::depth)
    }

    pub fn uncommitted_puts(&self) -> usize {
        self.arriving + self.uncommitted.values().map(Shelf::len).sum::<usize>()
    }

    pub fn has_uncommitted_work(&self) -> bool {
        self.uncommitted_puts() + self.taken > 0
    }

    /// Where a message of this priority goes.
    pub fn position(&self, priority: i32, serial: u64) -> Position {
        let in_order = self.attributes.integer(Attribute::MSGDLVSQ) == MQMDS_FIFO;
        Position::new(if in_order { self.attributes.integer(Attribute::DEFPRTY) } else { priority }, serial)
    }

    /// Whether the queue has room for such a message.
    pub fn admit(&self, length: usize, persistent: bool) -> Result<(), Failure> {
        let name = self.name;
        let max_length = self.attributes.integer(Attribute::MAXMSGL);
        let max_depth = self.attributes.integer(Attribute::MAXDEPTH);
        if self.kind() != Kind::LocalQueue {
            Err(Reason::Q_TYPE_ERROR.because(format!("{name} is not a queue that holds messages")))
        } else if persistent && self.tenure == Tenure::Temporary {
            Err(Reason::PERSISTENT_NOT_ALLOWED.because(format!("{name} is a temporary dynamic queue")))
        } else if length > max_length as usize {
            Err(Reason::MSG_TOO_BIG_FOR_Q.because(format!("{length} bytes exceed MAXMSGL({max_length}) of {name}")))
        } else if self.depth() >= max_depth as usize {
            Err(Reason::Q_FULL.because(format!("{name} has reached MAXDEPTH({max_depth})")))
        } else {
            Ok(())
        }
    }

    /// The definition, with the status that administrators and MQINQ also see.
    pub fn described(&self) -> Attributes {
        let mut attributes = self.attributes.clone();
        attributes.set(Attribute::CURDEPTH, self.depth() as i32);
        attributes.set(Attribute::IPPROCS, self.handles.input);
        attributes.set(Attribute::OPPROCS, self.handles.output);
        attributes
    }
}

#[derive(Default)]
pub(super) struct Queues {
    by_id: HashMap<QueueId, Box<Queue>>,
    by_name: HashMap<Name, QueueId>,
}

impl Queues {
    pub fn insert(&mut self, id: QueueId, queue: Queue) {
        self.by_name.insert(queue.name, id);
        self.by_id.insert(id, Box::new(queue));
    }

    pub fn remove(&mut self, id: QueueId) -> Option<Box<Queue>> {
        let queue = self.by_id.remove(&id)?;
        self.by_name.remove(&queue.name);
        Some(queue)
    }

    pub fn find(&self, name: &Name) -> Option<(QueueId, &Queue)> {
        self.by_name.get(name).map(|&id| (id, &*self.by_id[&id]))
    }

    pub fn get(&self, id: QueueId) -> Result<&Queue, Failure> {
        self.by_id.get(&id).map(|queue| &**queue).ok_or_else(deleted)
    }

    pub fn get_mut(&mut self, id: QueueId) -> Result<&mut Queue, Failure> {
        self.by_id.get_mut(&id).map(|queue| &mut **queue).ok_or_else(deleted)
    }

    /// In order of creation, so that a run can be replayed.
    pub fn ids(&self) -> Vec<QueueId> {
        let mut ids: Vec<_> = self.by_id.keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = &Queue> {
        self.by_id.values().map(|queue| &**queue)
    }
}

fn deleted() -> Failure {
    Reason::Q_DELETED.because("the dynamic queue was deleted after it was opened")
}
