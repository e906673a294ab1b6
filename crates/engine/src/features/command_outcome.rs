//! The outcome of a command that is answered in a later step, and who waits for it.

use crate::state::actor::Actor;
use crate::state::connection::ConnectionId;
use openmqi_abi::Failure;
use openmqi_model::Message;

/// A program or a PCF request that waits for a command's answer.
pub enum CommandWaiter {
    Program(ConnectionId),
    /// A request that the command server has taken.
    Request(Box<Message>, Actor),
}

/// How a command ended that could not be answered in the step that began it.
pub struct CommandOutcome {
    pub waiters: Vec<CommandWaiter>,
    pub outcome: Result<(), Failure>,
}
