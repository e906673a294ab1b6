//! The authority that a channel's user needs to bring messages for the hierarchy.

use crate::rules::authority::actor::acting_user;
use crate::rules::authority::check::{log_refusal, require_authority, require_on_queue_manager, require_on_topic};
use crate::rules::authority::open::require_on_queue;
use crate::rules::resolve::path_to;
use crate::state::State;
use crate::state::actor::Actor;
use crate::state::connection::ConnectionId;
use crate::state::path::Address;
use openmqi_abi::Failure;
use openmqi_admin::authority::{Authorities as A, ObjectType};
use openmqi_model::Padded;

/// Checks the authority to bring a message for `to`, which is that of a put with MQPMO_SET_ALL_CONTEXT. A message that
/// is passed on needs it both on this queue manager's queue and on the transmission path.
pub fn authorize_neighbour(
    state: &mut State,
    id: ConnectionId,
    alternate: Option<Padded<12>>,
    to: Address,
) -> Result<Actor, Failure> {
    let allowed = acting_user(state, id, alternate).and_then(|actor| {
        require_authority(state, &actor, A::PUT | A::SETALL, ObjectType::QUEUE, &to.queue.text())?;
        require_on_queue_manager(state, &actor, A::SETALL)?;
        if !state.qmgr.is_here(to.queue_manager) {
            let (path, path_end) = path_to(state, to)?;
            require_on_queue(state, &actor, A::PUT | A::SETALL, to, path, &path_end)?;
        }
        Ok(actor)
    });
    log_refusal(&mut state.outbox, allowed)
}

pub fn authorize_forwarded(state: &mut State, actor: &Actor, topic: &str) -> Result<(), Failure> {
    let allowed = require_on_topic(state, actor, A::PUB, topic);
    log_refusal(&mut state.outbox, allowed)
}
