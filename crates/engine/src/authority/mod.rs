//! Authorisation: what a user who has been let in may do.
//!
//! The `authorize_*` methods are what the rest of the engine calls. Each lets an administrator through at once, and
//! logs what it refuses.

mod actor;
mod administration;
mod check;
mod commands;
mod explain;
mod hierarchy;
mod open;
mod records;
mod subscribe;

pub use actor::Actor;
pub(super) use actor::Owner;
pub(super) use open::is_trigger_message;
pub(super) use records::Records;

use super::{ConnectionId, Engine};
use openmqi_abi::Failure;
use openmqi_admin::authority::Authorities;

impl Engine {
    /// Whether the connection's actor may connect.
    pub(super) fn check_connect(&mut self, id: ConnectionId) -> Result<(), Failure> {
        let allowed = self.require_on_queue_manager(&self.connection(id).actor, Authorities::CONNECT);
        self.logged(allowed)
    }
}
