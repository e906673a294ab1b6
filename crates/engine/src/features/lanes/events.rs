//! Recalling the lanes that a step's events have invalidated.

use crate::state::State;
use crate::state::lanes::recall::{recall_all_lanes, recall_lane_of, recall_lanes_held, recall_topic_lanes};
use crate::step::Step;
use crate::step::event::Event;

/// This runs before the step's reply is given, so no put or get that follows the reply uses an invalid lane.
pub fn recall_lanes_for_events(step: &Step, state: &mut State) {
    for event in step.events() {
        match *event {
            Event::HandlesClosed { connection, handle } => recall_lanes_held(step.now, state, connection, handle),
            Event::SubscriptionsChanged | Event::UsersChanged => recall_topic_lanes(step.now, state),
            Event::QueueAltered { .. } | Event::TraceChosen { .. } | Event::QuiesceBegan => {
                recall_all_lanes(step.now, state)
            }
            _ => {}
        }
    }
    // An owed message is retried after a get on its queue, and the engine does not see the gets that a lane serves.
    if state.owed.has_retries() {
        Vec::from_iter(state.owed.queues()).into_iter().for_each(|queue| recall_lane_of(step.now, state, queue));
    }
}
