//! Which puts and gets can be made in a lane. The engine checks one call as it would any other, and then gives the
//! program a licence to repeat that call by itself.

use std::sync::Arc;

use super::{lend_queue, lend_topic, may_have_lanes};
use crate::rules::connection::has_syncpoint_by_default;
use crate::rules::protection::protect_message;
use crate::rules::pubsub::publish::{prepare_publication, published_by};
use crate::rules::queuing::get::{plain_reading, serve_get};
use crate::rules::queuing::put::{PreparedPut, prepare_put};
use crate::rules::queuing::staging::check_not_inhibited;
use crate::rules::resolve::cap_expiry;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::connection::ConnectionId;
use crate::state::entry::is_plain;
use crate::state::handle::{OpenQueue, Target};
use crate::state::lanes::lend::MAX_CAPACITY;
use crate::state::lanes::{LaneUser, Lanes};
use crate::state::message_list::MatchCriteria;
use crate::state::path::PathEnd;
use crate::state::queue::QueueId;
use crate::step::Step;
use openmqi_abi::Failure;
use openmqi_admin::Attribute as A;
use openmqi_model::rfh2::PropertyForm;
use openmqi_model::{Message, Published};
use openmqi_protocol::lane::{GetLicence, LaneGrant, Licence, MAX_READERS, PutLicence};
use openmqi_protocol::{Answer, Get, GetOptions, MatchOptions, Put, PutOptions, Success};

/// Grants a lane for a put. `None` means that the engine is to make the put itself.
pub fn lane_for_put(step: &Step, state: &mut State, id: ConnectionId, put: &Put) -> Option<LaneGrant> {
    let handle = put.target.handle()?;
    let (holder, length) = ((id, handle), put.message.body.len());
    if length > MAX_CAPACITY as usize || !may_have_lanes(step, state, id) {
        return None;
    }
    let connection = state.connections.get_mut(id)?;
    let (is_eager, object) = (connection.is_eager, connection.handles.get_mut(&handle)?);
    let (queue, lane, lane_backoff) = match &object.target {
        _ if object.topic().is_some() => {
            let own = object.publishing.lane.filter(|lane| state.lanes.lent.contains_key(lane));
            (None, own, &mut object.publishing.lane_backoff)
        }
        Target::Queue(OpenQueue { path, path_end: PathEnd::Local, .. }) => {
            let queue = state.queues.get_mut(path.base).ok()?;
            (
                Some(path.base),
                queue.lane_attachment.as_ref().map(|lane_attachment| lane_attachment.lane),
                &mut queue.lane_backoff,
            )
        }
        _ => return None,
    };
    if !lane_backoff.record_put(length, is_eager) && lane.is_none() {
        return None;
    }
    let longest = lane_backoff.longest;
    let (message, mut licence) = prepare_licence(step.now, state, id, put)?;
    let lane = match (lane, queue) {
        (Some(lane), _) => lane,
        (None, Some(queue)) => lend_queue(step, state, queue, message.descriptor.priority, longest)?,
        (None, None) => lend_topic(step, state, holder, &message, longest)?,
    };
    let lent = state.lanes.lent.get_mut(&lane)?;
    let level = |published: &Published| published.level;
    if message.descriptor.priority != lent.priority
        || length > lent.shape.capacity as usize
        || message.published.as_ref().map(level) != lent.publisher.as_ref().map(|(_, it)| level(it))
    {
        return None;
    }
    reader_index(&mut lent.putters, holder);
    let queues = lent.lane_queues.iter().filter_map(|lane_queue| state.queues.get(lane_queue.queue).ok());
    let limits = queues.map(|queue| &queue.attributes).chain([&state.qmgr.attributes]).map(|it| it.integer(A::MAXMSGL));
    licence.max_length = limits.fold(lent.shape.capacity, |least, limit| least.min(limit as u32));
    (length <= licence.max_length as usize).then(|| lane_grant(&state.lanes, lane, Licence::Put(Box::new(licence))))
}

/// Runs a put's checks without storing anything, and gives the message that it would store, provided that it is plain
/// and would succeed.
fn prepare_licence(now: Now, state: &mut State, id: ConnectionId, put: &Put) -> Option<(Arc<Message>, PutLicence)> {
    let mut put = put.clone();
    is_plain_before_defaults(&put.message).then_some(())?;
    let PreparedPut { object, done, warning: None, numbered: None } = prepare_put(now, state, id, &mut put).ok()?
    else {
        return None;
    };
    PutOptions::PLAIN.contains(put.options).then_some(())?;
    if let Target::Queue(open) = &object.target {
        check_not_inhibited(&state.queues, open.path)
            .and_then(|()| protect_message(state, open.path, &mut put.message))
            .ok()?;
        cap_expiry(&state.queues, open.path, &mut put.message);
    }
    if let Some(topic) = object.topic() {
        let published = published_by(&state.connections, id, topic, &put);
        prepare_publication(now, &state.qmgr, &state.topics, Arc::make_mut(&mut put.message), published).ok()?;
    }
    let licence = PutLicence { stored: put.message.descriptor, done: *done, max_length: 0 };
    is_plain(&put.message).then_some((put.message, licence))
}

/// Serves a get, or answers it with the queue's lane. `None` means that the get waits.
pub fn get_or_lend(
    step: &mut Step,
    state: &mut State,
    id: ConnectionId,
    get: Box<Get>,
    accepts_existing_lane: bool,
) -> Result<Option<Success>, Failure> {
    if accepts_existing_lane
        && !state.lanes.is_empty()
        && let Some(grant) = license_get(step, state, id, &get)
    {
        return Ok(Some(Answer::Lane(Box::new(grant)).into()));
    }
    let outcome = serve_get(step, state, id, get)?;
    if outcome.is_none() {
        state.connections[id].parked.iter_mut().for_each(|parked| parked.takes_lane = true);
    }
    Ok(outcome)
}

pub fn license_get(step: &Step, state: &mut State, id: ConnectionId, get: &Get) -> Option<LaneGrant> {
    let (queue, form) = plain_get(step, state, id, get)?;
    let (name, lane_attachment) =
        state.queues.get(queue).ok().and_then(|queue| Some((queue.name, queue.lane_attachment.as_ref()?)))?;
    let (lane, lent, is_matched) =
        (lane_attachment.lane, state.lanes.lent.get_mut(&lane_attachment.lane)?, MatchCriteria::by(get).is_specific());
    let lane_queue = &mut lent.lane_queues[lane_attachment.lane_queue];
    let (reader, holder) = (reader_index(&mut lane_queue.getters, (id, get.handle)), lane_queue.subscription.as_ref());
    let is_served = match holder {
        Some(_) => reader == 0 && !is_matched && !matches!(form, PropertyForm::Rfh2 | PropertyForm::Handle),
        None => reader < MAX_READERS && *lent.is_matched.get_or_insert(is_matched) == is_matched,
    };
    let licence = GetLicence {
        reader: (reader + lane_attachment.lane_queue) as u32,
        queue: name,
        subscriber_fields: holder.map(|recipient| recipient.subscriber_fields(lent.priority)),
        tokens: lane_queue.backlog.iter().map(|(position, _)| position.token()).collect(),
    };
    is_served.then(|| lane_grant(&state.lanes, lane, Licence::Get(Box::new(licence))))
}

fn plain_get(step: &Step, state: &State, id: ConnectionId, get: &Get) -> Option<(QueueId, PropertyForm)> {
    let is_decided = get.options.intersects(GetOptions::NO_SYNCPOINT | GetOptions::SYNCPOINT_IF_PERSISTENT);
    let is_plain = GetOptions::PLAIN.contains(get.options)
        && (MatchOptions::MSG_ID | MatchOptions::CORREL_ID).contains(get.match_options)
        && !get.has_message_handle
        && (is_decided || !has_syncpoint_by_default(&state.qmgr, &state.connections, id))
        && may_have_lanes(step, state, id);
    is_plain.then(|| plain_reading(state, id, get))?
}

fn lane_grant(lanes: &Lanes, lane: u64, licence: Licence) -> LaneGrant {
    let lent = &lanes.lent[&lane];
    LaneGrant {
        lane,
        shape: lent.shape,
        backlog: lent.backlog,
        licence,
        is_passed: true,
        segment: lent.lease.segment(),
    }
}

/// Preparing a put can take an MQMDE off the data, which a lane would not.
fn is_plain_before_defaults(message: &Message) -> bool {
    openmqi_model::header::HeaderKind::of(message.descriptor.data.format).is_none()
}

fn reader_index(holders: &mut Vec<LaneUser>, holder: LaneUser) -> usize {
    holders.iter().position(|&other| other == holder).unwrap_or_else(|| (holders.len(), holders.push(holder)).0)
}
