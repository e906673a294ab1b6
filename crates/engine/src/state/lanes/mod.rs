//! The lanes that are lent, and which queues and topics they serve.
//!
//! A queue that has a lane has all its messages there. [`State::messages`](crate::state::State::messages) recalls the
//! lane first, so no rule ever sees one. The host owns a lane's shared memory, which the engine reaches through
//! [`LaneMemory`].

pub mod lend;
pub mod recall;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::clock::{Now, WallTime};
use super::connection::ConnectionId;
use super::disk::held::HeldSpace;
use super::entry::Entry;
use super::handle::PublisherState;
use super::message_list::Position;
use super::queue::QueueId;
use super::recipient::Recipient;
use super::subscription_history::SubscriptionHistory;
use openmqi_model::{Charge, Descriptor, Published};
use openmqi_protocol::Handle;
use openmqi_protocol::lane::{LaneShape, Segment};

/// A lane that has had no put for this long is recalled, which frees its memory.
pub const IDLE: Duration = Duration::from_secs(1);

/// How many plain puts it takes to get a lane. The number starts at the minimum, and doubles up to the maximum each
/// time that a lane is recalled before it has repaid its cost.
const MIN_PUTS_BEFORE_LANE: u32 = 16;

const MAX_PUTS_BEFORE_LANE: u32 = 4096;

/// A lane's shared memory. No method blocks, and a program may have corrupted anything that they return.
pub trait LaneMemory: Send + Sync {
    fn segment(&self) -> Segment;
    fn puts(&self) -> u64;
    /// The depth of the lane's queue, or of the queue of one of the topic's subscriptions.
    fn depth(&self, reader: usize) -> usize;
    /// When a topic's publisher last put in it.
    fn last_put(&self) -> WallTime;
    fn recall(&self) -> RecalledLane;
}

/// Makes a lane that holds some messages, with each subscription at its position among them.
pub type Lender = fn(LaneShape, &[LaneMessage], &[u64]) -> Option<Arc<dyn LaneMemory>>;

/// A message in a lane.
pub struct LaneMessage {
    pub position: u64,
    pub descriptor: Descriptor,
    pub expires: Option<WallTime>,
    pub body: Bytes,
}

pub struct RecalledLane {
    /// The messages that were left in the lane, in order.
    pub lane_messages: Vec<LaneMessage>,
    /// For each subscription, the first position that it has not taken.
    pub cursors: Vec<u64>,
    pub puts: u64,
}

#[derive(Default)]
pub struct Lanes {
    pub lender: Option<Lender>,
    pub lent: BTreeMap<u64, LentLane>,
    /// When to look for idle lanes next.
    pub due: Option<Duration>,
}

/// A queue's link to the lane that holds its messages.
pub struct LaneAttachment {
    pub lane: u64,
    pub lane_queue: usize,
    lease: Arc<dyn LaneMemory>,
}

/// The count of plain puts that decides when a queue, or a publisher's handle, gets its next lane.
#[derive(Clone, Copy, Default)]
pub struct LendingBackoff {
    plain_puts: u32,
    /// How many lanes in a row were recalled before they had repaid their cost.
    wasted_lanes: u32,
    pub longest: u32,
}

pub type LaneUser = (ConnectionId, Handle);

pub struct LentLane {
    pub lease: Arc<dyn LaneMemory>,
    pub shape: LaneShape,
    /// The priority of every message in the lane.
    pub priority: i32,
    pub lane_queues: Vec<LaneQueue>,
    pub publisher: Option<(LaneUser, Published)>,
    pub putters: Vec<LaneUser>,
    /// Whether the lane's gets match by MsgId or CorrelId. A lane serves only one kind, because a get that matches
    /// would have to be served before the others.
    pub is_matched: Option<bool>,
    /// How many messages the lane began with.
    pub backlog: u64,
    since: WallTime,
    puts_when_seen: Option<u64>,
    /// The memory charge covers all the messages that a recall can bring back.
    _charge: Charge,
    /// If a queue has NPMCLASS(HIGH), this is the disk space for a clean stop to write those messages.
    space_for_stop: HeldSpace,
}

/// A queue whose messages are in a lane.
pub struct LaneQueue {
    pub queue: QueueId,
    pub subscription: Option<Recipient>,
    /// The entries that were on the queue when the lane was lent. They are the last of the lane's first messages, and
    /// each goes back unchanged unless a program has got it.
    pub backlog: Vec<(Position, Entry)>,
    /// The handles that may get from this queue, in the order in which they were given the lane.
    pub getters: Vec<LaneUser>,
}

impl Lanes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lent.is_empty()
    }

    /// How many messages programs have put in this lane, if it is still lent. No counter includes them until the
    /// recall.
    pub fn puts_in(&self, lane: Option<u64>) -> u64 {
        lane.and_then(|lane| self.lent.get(&lane)).map_or(0, |lent| lent.lease.puts().saturating_sub(lent.backlog))
    }

    fn last_put_in(&self, lane: Option<u64>, now: Now) -> Option<WallTime> {
        self.lent.get(&lane?).filter(|_| self.puts_in(lane) > 0).map(|lent| lent.last_put(now))
    }

    /// How many copies a subscription has been sent and when the last was, counting those that went by its lane.
    pub fn copies_of(&self, history: &SubscriptionHistory, now: Now) -> (u64, Option<WallTime>) {
        let last = self.last_put_in(history.lane, now).max(history.last_copy);
        (history.copies.saturating_add(self.puts_in(history.lane)), last)
    }

    /// What has been published through a handle, counting what went by its lane.
    pub fn publishing_of(&self, mut publishing: PublisherState, now: Now) -> PublisherState {
        let publisher = publishing.lane.and_then(|lane| self.lent.get(&lane)?.publisher.as_ref());
        if let (Some((_, published)), Some(at)) = (publisher, self.last_put_in(publishing.lane, now)) {
            publishing.note(self.puts_in(publishing.lane), at, published.level);
        }
        publishing
    }
}

impl LaneAttachment {
    pub fn depth(&self) -> usize {
        self.lease.depth(self.lane_queue)
    }
}

impl LendingBackoff {
    /// Counts a plain put, and says whether a lane is due.
    pub fn record_put(&mut self, length: usize, is_eager: bool) -> bool {
        (self.plain_puts, self.longest) = (self.plain_puts + 1, self.longest.max(length as u32));
        let is_due = is_eager || self.plain_puts >= MIN_PUTS_BEFORE_LANE << self.wasted_lanes;
        self.plain_puts *= u32::from(!is_due);
        is_due
    }

    fn record_recall(&mut self, was_worthwhile: bool) {
        self.wasted_lanes = if was_worthwhile {
            0
        } else {
            (self.wasted_lanes + 1).min((MAX_PUTS_BEFORE_LANE / MIN_PUTS_BEFORE_LANE).ilog2())
        };
    }
}

impl LentLane {
    /// The time of the last put. It is clamped, because a program may have written any value there.
    fn last_put(&self, now: Now) -> WallTime {
        self.lease.last_put().max(self.since).min(now.wall)
    }
}
