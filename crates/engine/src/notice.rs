//! What the engine asks of the world outside it.

use super::{ConnectionId, Engine};
use openmqi_model::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A line for the queue manager's log.
    Log(String),
    /// End this connection, as if its program had gone.
    Close(ConnectionId),
    /// If that fails, the engine is told through [`Engine::handle_listener_failed`].
    StartListener {
        name: Name,
        address: String,
        port: u16,
    },
    StopListener(Name),
    Service(Box<super::ServiceOrder>),
}

/// Where the engine runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// In a process of its own, which can listen and run services. With `starts_controlled`, those that have
    /// CONTROL(QMGR) start with it.
    Server { starts_controlled: bool },
    /// Inside a program or a command, which can do neither.
    Guest,
}

impl Engine {
    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }
}
