//! Taking a lane back, with the messages that are left in it.

use super::{IDLE, LaneMessage, LaneQueue, LentLane, RecalledLane};
use crate::state::State;
use crate::state::clock::{Now, WallTime};
use crate::state::connection::ConnectionId;
use crate::state::disk::DiskNeed;
use crate::state::disk::for_stop::hold_space_for_stop_on_queue;
use crate::state::entry::{Arrival, Entry, is_plain, new_entry};
use crate::state::identifiers::Identifiers;
use crate::state::queue::QueueId;
use openmqi_model::{Descriptor, Group, Message};
use openmqi_protocol::Handle;

pub fn recall_lane_of(now: Now, state: &mut State, queue: QueueId) {
    if let Some(lane) = state.queues.get(queue).ok().and_then(|queue| queue.lane_attachment.as_ref().map(|it| it.lane))
    {
        recall_lane(now, state, lane);
    }
}

pub fn recall_all_lanes(now: Now, state: &mut State) {
    recall_lanes(now, state, |_| true);
}

pub fn recall_topic_lanes(now: Now, state: &mut State) {
    recall_lanes(now, state, |lent| lent.publisher.is_some());
}

/// Recalls the lanes that the connection uses through this handle or, with `None`, through any handle.
pub fn recall_lanes_held(now: Now, state: &mut State, id: ConnectionId, handle: Option<Handle>) {
    recall_lanes(now, state, |lent| {
        let mut holders = lent.putters.iter().chain(lent.lane_queues.iter().flat_map(|lane_queue| &lane_queue.getters));
        holders.any(|&(its, held)| its == id && handle.is_none_or(|handle| handle == held))
    });
}

/// Recalls the lanes that have been idle, if it is time to look.
pub fn recall_idle_lanes(now: Now, state: &mut State) {
    if state.lanes.due.take_if(|due| *due <= now.steady).is_some() {
        recall_lanes(now, state, |lent| {
            let puts = Some(lent.lease.puts());
            std::mem::replace(&mut lent.puts_when_seen, puts) == puts
        });
        state.lanes.due = (!state.lanes.lent.is_empty()).then(|| now.steady + IDLE);
    }
}

fn recall_lanes(now: Now, state: &mut State, mut is_chosen: impl FnMut(&mut LentLane) -> bool) {
    let chosen = state.lanes.lent.iter_mut().filter_map(|(&lane, lent)| is_chosen(lent).then_some(lane));
    chosen.collect::<Vec<_>>().into_iter().for_each(|lane| recall_lane(now, state, lane));
}

#[cold]
pub fn recall_lane(now: Now, state: &mut State, lane: u64) {
    let Some(mut lent) = state.lanes.lent.remove(&lane) else { return };
    let RecalledLane { lane_messages, cursors, puts } = lent.lease.recall();
    let next_for = |lane_queue: usize| cursors.get(lane_queue).copied().unwrap_or(0);
    let (old, new) = lane_messages.split_at(lane_messages.partition_point(|message| message.position < lent.backlog));
    for (index, LaneQueue { queue, backlog, .. }) in lent.lane_queues.iter_mut().enumerate() {
        state.queues.get_mut(*queue).into_iter().for_each(|queue| queue.lane_attachment = None);
        let first = lent.backlog - backlog.len() as u64;
        for (at, (position, entry)) in (first..).zip(backlog.drain(..)) {
            if at >= next_for(index) && old.binary_search_by_key(&at, |message| message.position).is_ok() {
                _ = state.enqueue(now, Arrival { queue: *queue, position, entry });
            }
        }
    }
    let mut corrupted = 0;
    for message in new {
        let Some(original) = entry_from_lane(now, &mut state.ids, message, &lent) else {
            corrupted += 1;
            continue;
        };
        for (_, lane_queue) in
            lent.lane_queues.iter().enumerate().filter(|&(index, _)| message.position >= next_for(index))
        {
            let (mut entry, serial) = (original.clone(), state.ids.next_serial());
            lane_queue.subscription.iter().for_each(|recipient| recipient.mark(&mut entry.label));
            let Ok(queue) = state.queues.get(lane_queue.queue) else { continue };
            state.memory.charge_entry(&entry, 0);
            let position = queue.position(entry.label.priority, serial);
            _ = state.enqueue(now, Arrival { queue: lane_queue.queue, position, entry });
        }
    }
    lent.space_for_stop.release();
    lent.lane_queues
        .iter()
        .for_each(|lane_queue| hold_space_for_stop_on_queue(now, state, lane_queue.queue, DiskNeed::Reserved));
    if corrupted > 0 {
        let line = format!("{corrupted} non-persistent messages were dropped, since a program wrote over their lane");
        state.outbox.log(line);
    }
    count_lane_puts(state, &lent, puts.saturating_sub(lent.backlog), lent.last_put(now));
}

fn entry_from_lane(now: Now, ids: &mut Identifiers, from_lane: &LaneMessage, lent: &LentLane) -> Option<Entry> {
    let message = Message {
        descriptor: Descriptor { group: Group::default(), backout_count: 0, ..from_lane.descriptor },
        body: from_lane.body.clone(),
        published: lent.publisher.as_ref().map(|(_, published)| published.clone()),
        ..Message::default()
    };
    let is_valid = is_plain(&message) && message.descriptor.priority == lent.priority;
    let mut entry = is_valid.then(|| new_entry(now, ids, message.into()))?;
    // A program may have written a time beyond any real Expiry, which would overflow the arithmetic on it.
    entry.label.expires = from_lane.expires.map(|at| at.clamp(0, now.wall + 100 * i64::from(i32::MAX)));
    Some(entry)
}

/// Brings the counters up to date, and notes whether the lane was worth making.
fn count_lane_puts(state: &mut State, lent: &LentLane, puts: u64, at: WallTime) {
    for lane_queue in &lent.lane_queues {
        state.queues.get_mut(lane_queue.queue).into_iter().for_each(|it| it.count_arrivals(puts));
    }
    let was_worthwhile = puts > 2 * u64::from(lent.shape.slots);
    let Some(((id, handle), published)) = &lent.publisher else {
        let queue = state.queues.get_mut(lent.lane_queues[0].queue);
        return queue.into_iter().for_each(|queue| queue.lane_backoff.record_recall(was_worthwhile));
    };
    if let Some(object) = state.connections.get_mut(*id).and_then(|connection| connection.handles.get_mut(handle)) {
        object.publishing.lane_backoff.record_recall(was_worthwhile);
        object.publishing.note(puts, at, published.level);
    }
    for recipient in lent.lane_queues.iter().filter_map(|lane_queue| lane_queue.subscription.as_ref()) {
        state.subscriptions.get_mut(recipient.id).into_iter().for_each(|it| it.history.count_copies(puts, at));
    }
}
