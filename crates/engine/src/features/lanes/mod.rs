//! When a program is given a lane.

pub mod events;
pub mod licences;

use std::sync::Arc;

use crate::rules::protection::protects_publication;
use crate::rules::pubsub::copies::{destination_for, gets_new_ids};
use crate::rules::pubsub::routing::route_publication;
use crate::rules::queuing::wait::unpark;
use crate::rules::resolve::expiry_cap;
use crate::state::State;
use crate::state::connection::{ConnectionId, Connections};
use crate::state::entry::new_entry;
use crate::state::identifiers::Identifiers;
use crate::state::lanes::LaneUser;
use crate::state::lanes::lend::lend_lane;
use crate::state::lanes::recall::recall_lane;
use crate::state::queue::QueueId;
use crate::state::recipient::Recipient;
use crate::step::Step;
use licences::license_get;
use openmqi_abi::{MQPRI_PRIORITY_AS_Q_DEF, MQPSPROP_MSGPROP, MQPSPROP_NONE};
use openmqi_admin::Attribute as A;
use openmqi_model::Message;
use openmqi_protocol::Answer;
use openmqi_protocol::lane::{LaneRequest, MAX_READERS};

/// How many identifiers a connection is given at a time.
const IDENTIFIERS: u32 = 1 << 16;

/// Mapping a lane lets a program read, take and forge any message in it, so only an administrator's program may.
pub fn may_have_lanes(step: &Step, state: &State, id: ConnectionId) -> bool {
    let connection = &state.connections[id];
    connection.actor.is_administrator()
        && connection.principal.remote.is_none()
        && state.lanes.lender.is_some()
        && state.qmgr.attributes.integer(A::LANES) != 0
        && !(state.qmgr.quiescing || step.wants_details())
}

pub fn lend_queue(step: &Step, state: &mut State, queue: QueueId, priority: i32, longest: u32) -> Option<u64> {
    let (lane, waiters) = lend_lane(step.now, state, vec![(queue, None)], priority, longest, None)?;
    move_waiters(step, state, lane, waiters)
}

/// Lends a lane for a topic, provided that every matching subscription receives each publication unchanged, on a local
/// queue of its own.
pub fn lend_topic(
    step: &Step,
    state: &mut State,
    holder: LaneUser,
    message: &Arc<Message>,
    longest: u32,
) -> Option<u64> {
    let (published, original) = (message.published.clone()?, new_entry(step.now, &mut state.ids, Arc::clone(message)));
    let routes =
        route_publication(step.now, state, &published.topic, &original, published.level, None, &Default::default());
    let mut lane_queues: Vec<(QueueId, Option<Recipient>)> = Vec::new();
    for route in routes.iter().take(MAX_READERS + 1) {
        let (subscription, recipient) = (route.subscription, Recipient::new(route.id, route.subscription));
        let (path, None) = destination_for(state, message, &recipient).ok()? else { return None };
        let is_simple = route.receives()
            && expiry_cap(&state.queues, path).is_none()
            && !subscription.definition.is_proxy
            && subscription.selector.is_none()
            && subscription.definition.expires.is_none()
            && subscription.definition.settings.priority != MQPRI_PRIORITY_AS_Q_DEF
            && matches!(subscription.stamp.properties, MQPSPROP_MSGPROP | MQPSPROP_NONE)
            && !subscription.stamp.intercepts
            && !gets_new_ids(&state.qmgr, &recipient, published.new_ids)
            && lane_queues.iter().all(|(queue, _)| *queue != path.base);
        lane_queues.push(is_simple.then_some((path.base, Some(recipient)))?);
    }
    let recipients = lane_queues.iter().filter_map(|(_, recipient)| recipient.as_ref());
    if !(1..=MAX_READERS).contains(&lane_queues.len())
        || protects_publication(state, &published.topic, recipients)
        || state.qmgr.check_unit_of_work_size(lane_queues.len()).is_err()
    {
        return None;
    }
    let (lane, waiters) =
        lend_lane(step.now, state, lane_queues, message.descriptor.priority, longest, Some((holder, published)))?;
    move_waiters(step, state, lane, waiters)
}

/// Moves the gets that wait on the lane's queues into the lane. If one cannot be moved, the lane is recalled.
fn move_waiters(step: &Step, state: &mut State, lane: u64, waiters: Vec<ConnectionId>) -> Option<u64> {
    let licensed = waiters.into_iter().map(|id| {
        let get = state.connections[id].parked.as_ref().filter(|parked| parked.takes_lane)?.get.clone();
        Some((id, license_get(step, state, id, &get)?))
    });
    let Some(grants) = licensed.collect::<Option<Vec<_>>>() else {
        recall_lane(step.now, state, lane);
        return None;
    };
    for (id, grant) in grants {
        unpark(state, id);
        state.outbox.reply(id, Ok(Answer::Lane(Box::new(grant)).into()));
    }
    Some(lane)
}

pub fn serve_for_lanes(
    ids: &mut Identifiers,
    connections: &mut Connections,
    id: ConnectionId,
    request: LaneRequest,
) -> Answer {
    match request {
        LaneRequest::BeEager => connections[id].is_eager = true,
        LaneRequest::LastPublication(message_id) => connections[id].last_publication = message_id,
        LaneRequest::Identifiers => return Answer::Identifiers(ids.reserve_block(IDENTIFIERS), IDENTIFIERS),
    }
    Answer::Done
}
