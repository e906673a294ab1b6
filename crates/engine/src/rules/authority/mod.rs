//! Authorisation: what an admitted user may do.
//!
//! The rest of the engine calls the `authorize_*` functions. Each lets an administrator through at once, and logs what
//! it refuses.

pub mod actor;
pub mod check;
pub mod open;
pub mod records;
pub mod subscribe;

use crate::state::State;
use crate::state::connection::ConnectionId;
use check::{log_refusal, require_on_queue_manager};
use openmqi_abi::Failure;
use openmqi_admin::authority::Authorities;

/// Whether the connection's actor may connect.
pub fn check_connect(state: &mut State, id: ConnectionId) -> Result<(), Failure> {
    let allowed = require_on_queue_manager(state, &state.connections[id].actor, Authorities::CONNECT);
    log_refusal(&mut state.outbox, allowed)
}
