//! When a queue or a topic can have a lane, and making one.

use std::sync::Arc;

use super::{Berth, Freight, Holder, IDLE, Lent, Outlet, is_plain};
use crate::command_server::COMMAND_QUEUE;
use crate::copies::Recipient;
use crate::held_room::HeldRoom;
use crate::memory::{ENTRY_BYTES, MESSAGE_BYTES};
use crate::queue::{Queue, QueueId};
use crate::room::Need;
use crate::shelf::{Entry, Label};
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Kind};
use openmqi_model::Message;
use openmqi_protocol::Answer;
use openmqi_protocol::lane::stride_for;
use openmqi_protocol::lane::{MAX_READERS, Shape};

const MAX_LANES: usize = 256;
pub(super) const MAX_CAPACITY: u32 = 256 << 10;
/// A lane's usual size, which suits a processor's cache, and the most that a backlog can make it.
const USUAL_BYTES: usize = 2 << 20;
const MOST_BYTES: usize = 16 << 20;
const USUAL_SLOTS: usize = 1024;

impl Engine {
    /// Mapping a lane lets a program read, take and forge any message in it, so only an administrator's may.
    pub(super) fn may_have_lanes(&self, id: ConnectionId) -> bool {
        let connection = self.connection(id);
        connection.actor.is_administrator()
            && connection.principal.remote.is_none()
            && self.lanes.lender.is_some()
            && self.attributes.integer(A::LANES) != 0
            && !(self.quiescing || self.is_auditing())
    }

    pub(super) fn lend_queue(&mut self, queue: QueueId, priority: i32, longest: u32) -> Option<u64> {
        self.lend(vec![(queue, None)], priority, longest, None)
    }

    /// Every subscription that matches must receive each publication as it is, on a local queue of its own.
    pub(super) fn lend_topic(&mut self, holder: Holder, message: &Arc<Message>, longest: u32) -> Option<u64> {
        let (published, original) = (message.published.clone()?, self.new_entry(Arc::clone(message)));
        let routes = self.route(&published.topic, &original, published.level, None, &Default::default());
        let mut outlets: Vec<(QueueId, Option<Recipient>)> = Vec::new();
        for route in routes.iter().take(MAX_READERS + 1) {
            let (subscription, recipient) = (route.subscription, Recipient::new(route.id, route.subscription));
            let (path, None) = self.destination_for(message, &recipient).ok()? else { return None };
            let is_simple = route.receives()
                && self.expiry_cap(path).is_none()
                && !subscription.definition.is_proxy
                && subscription.selector.is_none()
                && subscription.definition.expires.is_none()
                && subscription.definition.settings.priority != MQPRI_PRIORITY_AS_Q_DEF
                && matches!(subscription.stamp.properties, MQPSPROP_MSGPROP | MQPSPROP_NONE)
                && !subscription.stamp.intercepts
                && !self.gets_new_ids(&recipient, published.new_ids)
                && outlets.iter().all(|(queue, _)| *queue != path.base);
            outlets.push(is_simple.then_some((path.base, Some(recipient)))?);
        }
        let recipients = outlets.iter().filter_map(|(_, recipient)| recipient.as_ref());
        if !(1..=MAX_READERS).contains(&outlets.len())
            || self.protects_publication(&published.topic, recipients)
            || self.check_unit_of_work_size(outlets.len()).is_err()
        {
            return None;
        }
        self.lend(outlets, message.descriptor.priority, longest, Some((holder, published)))
    }

    fn lend(
        &mut self,
        outlets: Vec<(QueueId, Option<Recipient>)>,
        priority: i32,
        longest: u32,
        publisher: Option<(Holder, openmqi_model::Published)>,
    ) -> Option<u64> {
        if outlets.iter().any(|(id, _)| self.owed.waits_for(*id)) {
            return None;
        }
        let queues = outlets.iter().map(|(id, _)| self.queues.get(*id).ok().filter(|queue| is_at_rest(queue)));
        let queues: Vec<_> = queues.collect::<Option<_>>().filter(|_| self.lanes.lent.len() < MAX_LANES)?;
        let fullest = queues.iter().max_by_key(|queue| queue.ready.len())?;
        let shape = shape_for(&queues, fullest, longest, if publisher.is_some() { queues.len() } else { 0 })?;
        let bytes = shape.slots as usize * (shape.capacity as usize + MESSAGE_BYTES + queues.len() * ENTRY_BYTES);
        self.memory.has_room_for_lane(bytes).then_some(())?;
        // A message's record is longer than its weight in memory, but not twice as long.
        let keeping_bytes =
            if outlets.iter().any(|(id, _)| self.needs_room_to_keep(*id)) { 2 * bytes as u64 } else { 0 };
        (keeping_bytes == 0 || self.room.has(keeping_bytes, Need::Message)).then_some(())?;
        let freight = (0..).zip(fullest.ready.iter());
        let freight = freight.map(|(at, (_, entry))| freight_of(at, entry, publisher.is_some()));
        let freight: Vec<_> = freight.collect::<Option<_>>()?;
        for (queue, (_, recipient)) in queues.iter().zip(&outlets) {
            let theirs = fullest.ready.iter().skip(freight.len() - queue.ready.len());
            let is_usual = queue.ready.iter().zip(theirs).all(|((position, entry), (_, other))| {
                let own = recipient.as_ref().map_or(priority, |recipient| recipient.priority_for(priority));
                position == queue.position(own, position.serial)
                    && entry.label.content == other.label.content
                    && is_as_put(entry, recipient.as_ref(), priority)
            });
            is_usual.then_some(())?;
        }
        let cursors = queues.iter().map(|queue| (freight.len() - queue.ready.len()) as u64);
        let cursors: Vec<_> = cursors.take(shape.subscriptions as usize).collect();
        let (lease, lane) = (self.lanes.lender?(shape, &freight, &cursors)?, self.next_serial());

        let (mut waiters, mut docked) = (Vec::<ConnectionId>::new(), Vec::new());
        for (outlet, (id, subscription)) in outlets.into_iter().enumerate() {
            let queue = self.queues.get_mut(id).expect("it was just found");
            queue.berth = Some(Berth { lane, outlet, lease: Arc::clone(&lease) });
            waiters.extend(&queue.waiters);
            let backlog = std::mem::take(&mut queue.ready).into_entries().collect();
            docked.push(Outlet { queue: id, subscription, backlog, getters: Vec::new() });
        }
        let lent = Lent {
            lease,
            shape,
            priority,
            outlets: docked,
            publisher,
            putters: Vec::new(),
            is_matched: None,
            backlog: freight.len() as u64,
            since: self.now.wall,
            puts_when_seen: None,
            _charge: self.memory.charge(bytes),
            keeping_room: HeldRoom::new(keeping_bytes, &self.room.held),
        };
        self.lanes.lent.insert(lane, lent);
        self.lanes.due.get_or_insert(self.now.steady + IDLE);
        // The engine will not hear of a message with an Expiry that is put there.
        self.schedule_sweep();
        self.move_waiters(lane, waiters)
    }

    /// Those who wait must go on waiting in the lane. If one cannot, there is no lane.
    fn move_waiters(&mut self, lane: u64, waiters: Vec<ConnectionId>) -> Option<u64> {
        let licensed = waiters.into_iter().map(|id| {
            let get = self.connection(id).parked.as_ref().filter(|parked| parked.takes_lane)?.get.clone();
            Some((id, self.license_get(id, &get)?))
        });
        let Some(grants) = licensed.collect::<Option<Vec<_>>>() else {
            self.recall(lane);
            return None;
        };
        for (id, grant) in grants {
            self.unpark(id);
            self.replies.push_back((id, Ok(Answer::Lane(Box::new(grant)).into())));
        }
        Some(lane)
    }
}

/// Whether somebody may be about to read it, and nothing but that happens to its messages.
fn is_at_rest(queue: &Queue) -> bool {
    queue.kind() == Kind::LocalQueue
        && queue.handles.input > 0
        && queue.berth.is_none()
        && queue.stream.is_none()
        && queue.name != COMMAND_QUEUE
        && queue.attributes.integer(A::TRIGGER) == MQTC_OFF
        && queue.attributes.integer(A::USAGE) == MQUS_NORMAL
        && queue.uncommitted.is_empty()
        && !queue.has_uncommitted_work()
        && queue.ready.claims.is_empty()
}

/// It has fewer slots than any MAXDEPTH, so the put that fills a queue is always the engine's to judge.
fn shape_for(queues: &[&Queue], fullest: &Queue, longest: u32, subscriptions: usize) -> Option<Shape> {
    let (depth, floor) = (fullest.ready.len(), |count: usize| 1usize << count.max(1).ilog2());
    if depth * stride_for(longest) > MOST_BYTES / 2 {
        return None;
    }
    let lengths =
        fullest.ready.iter().map(|(_, entry)| entry.message.as_ref().map_or(u32::MAX, |it| it.body.len() as u32));
    let capacity = Some(lengths.fold(longest, u32::max)).filter(|&it| it <= MAX_CAPACITY)?.max(256).next_power_of_two();
    let stride = stride_for(capacity);
    let limit = queues.iter().map(|queue| queue.attributes.integer(A::MAXDEPTH) as usize).min()?.saturating_sub(1);
    let usual = floor(USUAL_BYTES / stride).clamp(8, USUAL_SLOTS);
    let slots = usual.max((2 * depth).next_power_of_two()).min(floor(MOST_BYTES / stride)).min(floor(limit));
    (slots >= 2 && depth < slots).then_some(Shape {
        slots: slots as u32,
        capacity,
        subscriptions: subscriptions as u32,
    })
}

fn freight_of(position: u64, Entry { label, message, .. }: &Entry, is_publication: bool) -> Option<Freight> {
    let message = message.as_ref().filter(|it| is_plain(it) && it.published.is_some() == is_publication)?;
    Some(Freight { position, descriptor: message.descriptor, expires: label.expires, body: message.body.clone() })
}

/// Whether its label says no more than its descriptor and the subscription do.
fn is_as_put(Entry { label, message, stored }: &Entry, recipient: Option<&Recipient>, priority: i32) -> bool {
    let Some(Message { descriptor, .. }) = message.as_deref().filter(|_| !stored) else { return false };
    let mut fresh = Label { correlation_id: descriptor.correlation_id, priority, stamp: None, ..Label::clone(label) };
    recipient.into_iter().for_each(|recipient| recipient.mark(&mut fresh));
    (label.message_id, label.correlation_id, label.priority)
        == (descriptor.message_id, fresh.correlation_id, fresh.priority)
        && (label.backout_count, label.report, descriptor.priority) == (0, descriptor.report, priority)
        && label.stamp.as_ref().map(Arc::as_ptr) == fresh.stamp.as_ref().map(Arc::as_ptr)
}
