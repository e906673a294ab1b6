//! Moving a queue's messages, or those of a topic's subscriptions, into a new lane.

use std::sync::Arc;

use super::{IDLE, LaneAttachment, LaneMessage, LaneQueue, LaneUser, LentLane};
use crate::state::State;
use crate::state::clock::Now;
use crate::state::connection::ConnectionId;
use crate::state::disk::DiskNeed;
use crate::state::disk::for_stop::needs_space_for_stop;
use crate::state::disk::held::HeldSpace;
use crate::state::entry::{Entry, Label, is_plain};
use crate::state::memory::{ENTRY_BYTES, MESSAGE_BYTES};
use crate::state::queue::{COMMAND_QUEUE, Queue, QueueId};
use crate::state::recipient::Recipient;
use openmqi_abi::{MQTC_OFF, MQUS_NORMAL};
use openmqi_admin::{Attribute as A, Kind};
use openmqi_model::Message;
use openmqi_protocol::lane::{LaneShape, stride_for};

const MAX_LANES: usize = 256;

/// A lane's usual size, which fits a processor's cache, and the largest size that a backlog can give it.
const USUAL_BYTES: usize = 2 << 20;

const MAX_LANE_BYTES: usize = 16 << 20;

const USUAL_SLOTS: usize = 1024;

pub const MAX_CAPACITY: u32 = 256 << 10;

/// Moves the queues' messages into a new lane. Gives its number, and the connections that wait on those queues.
pub fn lend_lane(
    now: Now,
    state: &mut State,
    lane_queues: Vec<(QueueId, Option<Recipient>)>,
    priority: i32,
    longest: u32,
    publisher: Option<(LaneUser, openmqi_model::Published)>,
) -> Option<(u64, Vec<ConnectionId>)> {
    if lane_queues.iter().any(|(id, _)| state.owed.waits_for(*id)) {
        return None;
    }
    let queues = lane_queues.iter().map(|(id, _)| state.queues.get(*id).ok().filter(|queue| can_be_lent(queue)));
    let queues: Vec<_> = queues.collect::<Option<_>>().filter(|_| state.lanes.lent.len() < MAX_LANES)?;
    let fullest = queues.iter().max_by_key(|queue| queue.messages.ready.len())?;
    let shape = shape_for(&queues, fullest, longest, if publisher.is_some() { queues.len() } else { 0 })?;
    let bytes = shape.slots as usize * (shape.capacity as usize + MESSAGE_BYTES + queues.len() * ENTRY_BYTES);
    state.memory.has_memory_for_lane(bytes).then_some(())?;
    // A message's record is longer than its weight in memory, but not twice as long.
    let stop_bytes = if lane_queues.iter().any(|(id, _)| needs_space_for_stop(&state.qmgr, &state.queues, *id)) {
        2 * bytes as u64
    } else {
        0
    };
    (stop_bytes == 0 || state.disk.has(stop_bytes, DiskNeed::Message)).then_some(())?;
    let lane_messages = (0..).zip(fullest.messages.ready.iter());
    let lane_messages = lane_messages.map(|(at, (_, entry))| lane_message_of(at, entry, publisher.is_some()));
    let lane_messages: Vec<_> = lane_messages.collect::<Option<_>>()?;
    for (queue, (_, recipient)) in queues.iter().zip(&lane_queues) {
        let theirs = fullest.messages.ready.iter().skip(lane_messages.len() - queue.messages.ready.len());
        let is_usual = queue.messages.ready.iter().zip(theirs).all(|((position, entry), (_, other))| {
            let own = recipient.as_ref().map_or(priority, |recipient| recipient.priority_for(priority));
            position == queue.position(own, position.serial)
                && entry.label.content == other.label.content
                && is_as_put(entry, recipient.as_ref(), priority)
        });
        is_usual.then_some(())?;
    }
    let cursors = queues.iter().map(|queue| (lane_messages.len() - queue.messages.ready.len()) as u64);
    let cursors: Vec<_> = cursors.take(shape.subscriptions as usize).collect();
    let (lease, lane) = (state.lanes.lender?(shape, &lane_messages, &cursors)?, state.ids.next_serial());

    let (mut waiters, mut attached) = (Vec::<ConnectionId>::new(), Vec::new());
    for (lane_queue, (id, subscription)) in lane_queues.into_iter().enumerate() {
        let queue = state.queues.get_mut(id).expect("it was just found");
        queue.lane_attachment = Some(LaneAttachment { lane, lane_queue, lease: Arc::clone(&lease) });
        waiters.extend(&queue.waiters);
        let backlog = std::mem::take(&mut queue.messages.ready).into_entries().collect();
        if let Some(subscribed) = subscription.as_ref().and_then(|it| state.subscriptions.get_mut(it.id)) {
            subscribed.history.lane = Some(lane);
        }
        attached.push(LaneQueue { queue: id, subscription, backlog, getters: Vec::new() });
    }
    if let Some(((id, handle), _)) = &publisher {
        state.connections[*id].handles.entry(*handle).and_modify(|object| object.publishing.lane = Some(lane));
    }
    let lent = LentLane {
        lease,
        shape,
        priority,
        lane_queues: attached,
        publisher,
        putters: Vec::new(),
        is_matched: None,
        backlog: lane_messages.len() as u64,
        since: now.wall,
        puts_when_seen: None,
        _charge: state.memory.charge(bytes),
        space_for_stop: HeldSpace::new(stop_bytes, &state.disk.held),
    };
    state.lanes.lent.insert(lane, lent);
    state.lanes.due.get_or_insert(now.steady + IDLE);
    // The engine does not see the puts in a lane, so it must assume that some of their messages have an Expiry.
    state.expiry.schedule_sweep(now);
    Some((lane, waiters))
}

/// Whether the queue is open for input, and has no trigger, stream, lock or other rule that acts on its messages.
fn can_be_lent(queue: &Queue) -> bool {
    queue.kind() == Kind::LocalQueue
        && queue.handles.input > 0
        && queue.lane_attachment.is_none()
        && queue.stream.is_none()
        && queue.name != COMMAND_QUEUE
        && queue.attributes.integer(A::TRIGGER) == MQTC_OFF
        && queue.attributes.integer(A::USAGE) == MQUS_NORMAL
        && queue.uncommitted().next().is_none()
        && !queue.has_uncommitted_work()
        && queue.messages.ready.locks_and_marks.is_empty()
}

/// Chooses a lane's size. It has fewer slots than any of the queues' MAXDEPTH, so the put that fills a queue always
/// goes through the engine.
fn shape_for(queues: &[&Queue], fullest: &Queue, longest: u32, subscriptions: usize) -> Option<LaneShape> {
    let (depth, floor) = (fullest.messages.ready.len(), |count: usize| 1usize << count.max(1).ilog2());
    if depth * stride_for(longest) > MAX_LANE_BYTES / 2 {
        return None;
    }
    let lengths = fullest
        .messages
        .ready
        .iter()
        .map(|(_, entry)| entry.message.as_ref().map_or(u32::MAX, |it| it.body.len() as u32));
    let capacity = Some(lengths.fold(longest, u32::max)).filter(|&it| it <= MAX_CAPACITY)?.max(256).next_power_of_two();
    let stride = stride_for(capacity);
    let limit = queues.iter().map(|queue| queue.attributes.integer(A::MAXDEPTH) as usize).min()?.saturating_sub(1);
    let usual = floor(USUAL_BYTES / stride).clamp(8, USUAL_SLOTS);
    let slots = usual.max((2 * depth).next_power_of_two()).min(floor(MAX_LANE_BYTES / stride)).min(floor(limit));
    (slots >= 2 && depth < slots).then_some(LaneShape {
        slots: slots as u32,
        capacity,
        subscriptions: subscriptions as u32,
    })
}

fn lane_message_of(position: u64, Entry { label, message, .. }: &Entry, is_publication: bool) -> Option<LaneMessage> {
    let message = message.as_ref().filter(|it| is_plain(it) && it.published.is_some() == is_publication)?;
    Some(LaneMessage { position, descriptor: message.descriptor, expires: label.expires, body: message.body.clone() })
}

/// Whether the entry's label can be rebuilt from its descriptor and the subscription, which is all that a lane keeps.
fn is_as_put(Entry { label, message, stored }: &Entry, recipient: Option<&Recipient>, priority: i32) -> bool {
    let Some(Message { descriptor, .. }) = message.as_deref().filter(|_| !stored) else { return false };
    let mut fresh = Label { correlation_id: descriptor.correlation_id, priority, stamp: None, ..Label::clone(label) };
    recipient.into_iter().for_each(|recipient| recipient.mark(&mut fresh));
    (label.message_id, label.correlation_id, label.priority)
        == (descriptor.message_id, fresh.correlation_id, fresh.priority)
        && (label.backout_count, label.report, descriptor.priority) == (0, descriptor.report, priority)
        && label.stamp.as_ref().map(Arc::as_ptr) == fresh.stamp.as_ref().map(Arc::as_ptr)
}
