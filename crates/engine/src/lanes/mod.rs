//! Lanes: which queues and topics have one, and taking it back.
//!
//! A queue with a lane has all its messages there. Whatever a lane cannot express recalls it first, so the rest of the
//! engine never sees one. The memory is the host's, behind [`Lease`].

mod lending;
mod licences;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::clock::WallTime;
use super::copies::Recipient;
use super::held_room::HeldRoom;
use super::put::REPORT_REQUESTS;
use super::queue::QueueId;
use super::room::Need;
use super::shelf::{Entry, Position};
use super::work::Arrival;
use super::{ConnectionId, Engine, Notice};
use openmqi_abi::MQPER_NOT_PERSISTENT;
use openmqi_model::header::HeaderKind;
use openmqi_model::{Charge, Descriptor, Group, Message, Published};
use openmqi_protocol::lane::{LaneRequest, Segment, Shape};
use openmqi_protocol::{Answer, Handle};

/// A lane that has had no put for this long is recalled, which frees its memory.
const IDLE: Duration = Duration::from_secs(1);
/// How many plain puts earn a lane: at first, and at most after lanes that were recalled before they had paid.
const LEAST_STREAK: u32 = 16;
const MOST_STREAK: u32 = 4096;
/// How many identifiers a connection is given at a time.
const IDENTIFIERS: u32 = 1 << 16;

/// A lane's memory. No method waits, and what they give may have been scribbled on.
pub trait Lease: Send + Sync {
    fn segment(&self) -> Segment;
    fn puts(&self) -> u64;
    /// Of the queue, or of one of the topic's subscriptions.
    fn depth(&self, seat: usize) -> usize;
    fn recall(&self) -> Remains;
}

/// Makes a lane that holds some messages, with each subscription at its position among them.
pub type Lender = fn(Shape, &[Freight], &[u64]) -> Option<Arc<dyn Lease>>;

/// A message in a lane.
pub struct Freight {
    pub position: u64,
    pub descriptor: Descriptor,
    pub expires: Option<WallTime>,
    pub body: Bytes,
}

pub struct Remains {
    /// In order.
    pub freight: Vec<Freight>,
    /// For each subscription, the first position that it has not taken.
    pub cursors: Vec<u64>,
    pub puts: u64,
    /// Only a topic's publisher notes it.
    pub last_put: WallTime,
}

#[derive(Default)]
pub(super) struct Lanes {
    lender: Option<Lender>,
    lent: BTreeMap<u64, Lent>,
    /// When to look for idle ones.
    pub due: Option<Duration>,
}

/// A queue's place in a lane.
pub(super) struct Berth {
    pub lane: u64,
    outlet: usize,
    lease: Arc<dyn Lease>,
}

/// How near a queue, or a publisher's handle, is to its next lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Appetite {
    streak: u32,
    /// How many lanes in a row did not pay.
    setbacks: u32,
    longest: u32,
}

type Holder = (ConnectionId, Handle);

struct Lent {
    lease: Arc<dyn Lease>,
    shape: Shape,
    /// That of every message in it.
    priority: i32,
    outlets: Vec<Outlet>,
    publisher: Option<(Holder, Published)>,
    putters: Vec<Holder>,
    /// Whether its gets name the message that they want. If some did and others not, the former would have to win.
    is_matched: Option<bool>,
    /// How many messages it began with.
    backlog: u64,
    since: WallTime,
    puts_when_seen: Option<u64>,
    /// Enough for the messages that its recall can bring.
    _charge: Charge,
    /// Enough for a clean stop to write those, if a queue has NPMCLASS(HIGH).
    keeping_room: HeldRoom,
}

/// A queue whose messages are in a lane.
struct Outlet {
    queue: QueueId,
    subscription: Option<Recipient>,
    /// What was on the queue already. It is the end of the lane's backlog, and goes back as it was if it is not taken.
    backlog: Vec<(Position, Entry)>,
    /// By seat.
    getters: Vec<Holder>,
}

impl Lanes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lent.is_empty()
    }

    /// How many messages programs have put in the lane.
    pub fn puts_at(&self, berth: &Berth) -> u64 {
        self.lent.get(&berth.lane).map_or(0, |lent| lent.lease.puts().saturating_sub(lent.backlog))
    }
}

impl Berth {
    pub fn depth(&self) -> usize {
        self.lease.depth(self.outlet)
    }
}

impl Appetite {
    /// Counts a plain put, and says whether a lane is due.
    fn whet(&mut self, length: usize, is_eager: bool) -> bool {
        (self.streak, self.longest) = (self.streak + 1, self.longest.max(length as u32));
        let is_due = is_eager || self.streak >= LEAST_STREAK << self.setbacks;
        self.streak *= u32::from(!is_due);
        is_due
    }

    fn digest(&mut self, has_paid: bool) {
        self.setbacks = if has_paid { 0 } else { (self.setbacks + 1).min((MOST_STREAK / LEAST_STREAK).ilog2()) };
    }
}

impl Engine {
    /// Without this, no lane is lent.
    pub fn lend_with(&mut self, lender: Lender) {
        self.lanes.lender = Some(lender);
    }

    pub(super) fn serve_for_lanes(&mut self, id: ConnectionId, request: LaneRequest) -> Answer {
        match request {
            LaneRequest::BeEager => self.connection_mut(id).is_eager = true,
            LaneRequest::LastPublication(message_id) => self.connection_mut(id).last_publication = message_id,
            LaneRequest::Identifiers => {
                self.uniques.skip(IDENTIFIERS);
                return Answer::Identifiers(self.new_id(), IDENTIFIERS);
            }
        }
        Answer::Done
    }

    pub(super) fn recall_lane_of(&mut self, queue: QueueId) {
        if let Some(lane) = self.queues.get(queue).ok().and_then(|queue| queue.berth.as_ref().map(|it| it.lane)) {
            self.recall(lane);
        }
    }

    pub(super) fn recall_all_lanes(&mut self) {
        self.recall_lanes(|_| true);
    }

    pub(super) fn recall_topic_lanes(&mut self) {
        self.recall_lanes(|lent| lent.publisher.is_some());
    }

    /// Those that one of the connection's handles, or any of them, may use.
    pub(super) fn recall_lanes_held(&mut self, id: ConnectionId, handle: Option<Handle>) {
        self.recall_lanes(|lent| {
            let mut holders = lent.putters.iter().chain(lent.outlets.iter().flat_map(|outlet| &outlet.getters));
            holders.any(|&(its, held)| its == id && handle.is_none_or(|handle| handle == held))
        });
    }

    pub(super) fn recall_idle_lanes(&mut self) {
        if self.lanes.due.take_if(|due| *due <= self.now.steady).is_some() {
            self.recall_lanes(|lent| {
                let puts = Some(lent.lease.puts());
                std::mem::replace(&mut lent.puts_when_seen, puts) == puts
            });
            self.lanes.due = (!self.lanes.lent.is_empty()).then(|| self.now.steady + IDLE);
        }
    }

    fn recall_lanes(&mut self, mut is_meant: impl FnMut(&mut Lent) -> bool) {
        let meant = self.lanes.lent.iter_mut().filter_map(|(&lane, lent)| is_meant(lent).then_some(lane));
        meant.collect::<Vec<_>>().into_iter().for_each(|lane| self.recall(lane));
    }

    #[cold]
    pub(super) fn recall(&mut self, lane: u64) {
        let Some(mut lent) = self.lanes.lent.remove(&lane) else { return };
        let Remains { freight, cursors, puts, last_put } = lent.lease.recall();
        let next_for = |outlet: usize| cursors.get(outlet).copied().unwrap_or(0);
        let (old, new) = freight.split_at(freight.partition_point(|freight| freight.position < lent.backlog));
        for (index, Outlet { queue, backlog, .. }) in lent.outlets.iter_mut().enumerate() {
            self.queues.get_mut(*queue).into_iter().for_each(|queue| queue.berth = None);
            let first = lent.backlog - backlog.len() as u64;
            for (at, (position, entry)) in (first..).zip(backlog.drain(..)) {
                if at >= next_for(index) && old.binary_search_by_key(&at, |freight| freight.position).is_ok() {
                    self.shelve(Arrival { queue: *queue, position, entry });
                }
            }
        }
        let mut garbled = 0;
        for freight in new {
            let Some(original) = self.entry_for(freight, &lent) else {
                garbled += 1;
                continue;
            };
            for (_, outlet) in lent.outlets.iter().enumerate().filter(|&(index, _)| freight.position >= next_for(index))
            {
                let (mut entry, serial) = (original.clone(), self.next_serial());
                outlet.subscription.iter().for_each(|recipient| recipient.mark(&mut entry.label));
                let Ok(queue) = self.queues.get(outlet.queue) else { continue };
                self.memory.charge_entry(&entry, 0);
                self.shelve(Arrival {
                    queue: outlet.queue,
                    position: queue.position(entry.label.priority, serial),
                    entry,
                });
            }
        }
        lent.keeping_room.release();
        lent.outlets.iter().for_each(|outlet| self.hold_room_to_keep_queue(outlet.queue, Need::Reserved));
        if garbled > 0 {
            let line = format!("{garbled} non-persistent messages were dropped, since a program wrote over their lane");
            self.notices.push_back(Notice::Log(line));
        }
        self.account_for(&lent, puts.saturating_sub(lent.backlog), last_put.max(lent.since).min(self.now.wall));
    }

    fn entry_for(&mut self, freight: &Freight, lent: &Lent) -> Option<Entry> {
        let message = Message {
            descriptor: Descriptor { group: Group::default(), backout_count: 0, ..freight.descriptor },
            body: freight.body.clone(),
            published: lent.publisher.as_ref().map(|(_, published)| published.clone()),
            ..Message::default()
        };
        let is_sound = is_plain(&message) && message.descriptor.priority == lent.priority;
        let mut entry = is_sound.then(|| self.new_entry(message.into()))?;
        // A time beyond what a put can ask for would overflow the arithmetic on it.
        entry.label.expires = freight.expires.map(|at| at.clamp(0, self.now.wall + 100 * i64::from(i32::MAX)));
        Some(entry)
    }

    /// Brings the counters up to date, and notes whether the lane was worth making.
    fn account_for(&mut self, lent: &Lent, puts: u64, at: WallTime) {
        for outlet in &lent.outlets {
            self.queues.get_mut(outlet.queue).into_iter().for_each(|it| it.arrived = it.arrived.saturating_add(puts));
        }
        let has_paid = puts > 2 * u64::from(lent.shape.slots);
        let Some(((id, handle), published)) = &lent.publisher else {
            let queue = self.queues.get_mut(lent.outlets[0].queue);
            return queue.into_iter().for_each(|queue| queue.appetite.digest(has_paid));
        };
        if let Some(object) = self.connections.get_mut(id).and_then(|connection| connection.handles.get_mut(handle)) {
            object.publishing.appetite.digest(has_paid);
            object.publishing.note(puts, at, published.level);
        }
        for recipient in lent.outlets.iter().filter_map(|outlet| outlet.subscription.as_ref()) {
            self.subscriptions.get_mut(recipient.id).into_iter().for_each(|it| it.history.count_copies(puts, at));
        }
    }
}

/// Whether a message needs nothing done to it on its way through a queue.
fn is_plain(Message { descriptor, properties, protection, .. }: &Message) -> bool {
    descriptor.persistence == MQPER_NOT_PERSISTENT
        && descriptor.report & REPORT_REQUESTS == 0
        && descriptor.group.is_plain()
        && HeaderKind::of(descriptor.data.format).is_none()
        && properties.is_empty()
        && protection.is_none()
}
