//! What the engine has for the world outside it: replies, notices and orders for channels' links.

use std::collections::VecDeque;

use super::connection::ConnectionId;
use openmqi_model::Name;
use openmqi_protocol::{Reply, Request};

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
    Service(Box<ServiceOrder>),
}

/// What the server is asked to do for a service.
#[derive(Clone, Debug, PartialEq)]
pub struct ServiceOrder {
    pub service: String,
    pub step: ServiceStep,
    /// Whether the service is a SERVER, whose start and end the engine must be told.
    pub is_server: bool,
    /// These four still hold their `+TOKEN+`s. A stop without a program is a request to end by signal.
    pub program: String,
    pub arguments: String,
    pub output: String,
    pub errors: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ServiceStep {
    Start,
    Stop,
}

/// One attempt to reach a partner. No two have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u64);

#[derive(Debug)]
pub enum LinkOrder {
    Dial(Box<Dial>),
    /// One at a time, and only once the partner has been reached.
    Send(Request),
    HangUp,
}

#[derive(Debug)]
pub struct Dial {
    pub addresses: Vec<(String, u16)>,
    /// SSLCIPH, SSLPEER, SSLKEYR and CERTLABL.
    pub cipher: String,
    pub peer_name: String,
    pub key_repository: String,
    pub label: String,
}

#[derive(Default)]
pub struct Outbox {
    replies: VecDeque<(ConnectionId, Reply)>,
    notices: VecDeque<Notice>,
    link_orders: VecDeque<(LinkId, LinkOrder)>,
}

impl Outbox {
    #[inline]
    pub fn reply(&mut self, to: ConnectionId, reply: Reply) {
        self.replies.push_back((to, reply));
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.push_back(notice);
    }

    /// Adds a line to the queue manager's log.
    pub fn log(&mut self, line: String) {
        self.notify(Notice::Log(line));
    }

    pub fn order(&mut self, link: LinkId, order: LinkOrder) {
        self.link_orders.push_back((link, order));
    }

    #[inline]
    pub fn pop_reply(&mut self) -> Option<(ConnectionId, Reply)> {
        self.replies.pop_front()
    }

    pub fn pop_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    pub fn pop_link_order(&mut self) -> Option<(LinkId, LinkOrder)> {
        self.link_orders.pop_front()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.replies.is_empty() && self.notices.is_empty() && self.link_orders.is_empty()
    }
}
