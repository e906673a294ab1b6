//! What a reconnecting client remembers: its open handles, and whether a break cost it a unit of work.

use super::handles::Handles;
use super::wire::Wire;
use crate::abi::*;
use crate::message::Name;
use crate::protocol::{Answer, Connected, Consumed, GetOptions, PutOptions, Reply, Request};

#[derive(Default)]
pub(super) struct Session {
    pub handles: Handles,
    queue_manager: Name,
    /// What the program asked of activity trace.
    trace: Option<bool>,
    /// What the library said of itself.
    revision: Option<u32>,
    in_unit_of_work: bool,
    /// A break backed out part of the unit of work, so the rest must not commit.
    doomed: bool,
    /// Whether a call with neither syncpoint option is part of a unit of work.
    syncpoint_by_default: bool,
}

impl Session {
    pub fn new(&Connected { queue_manager, syncpoint_by_default, .. }: &Connected) -> Self {
        Self { queue_manager, syncpoint_by_default, ..Self::default() }
    }

    pub fn observe(&mut self, request: &Request, reply: &Reply) {
        let Ok(success) = reply else { return };
        self.handles.observe(request, &success.answer);
        match (request, &success.answer) {
            (Request::Consume(consume), Answer::Consumed(Consumed::Get(index, Ok(_)))) => {
                let get = consume.gets.get(*index as usize).cloned();
                self.in_unit_of_work |= get.is_some_and(|get| self.is_under_syncpoint(&Request::Get(Box::new(get))));
            }
            (Request::Revision(revision), _) => self.revision = Some(*revision),
            (Request::Trace(wanted), _) => self.trace = Some(*wanted),

            (Request::Commit | Request::Backout, _) => (self.in_unit_of_work, self.doomed) = (false, false),
            _ => self.in_unit_of_work |= self.is_under_syncpoint(request),
        }
    }

    /// Whether a break in the middle of this request would leave nobody knowing if it was carried out.
    pub fn cannot_repeat(&self, request: &Request) -> bool {
        match request {
            Request::Commit => self.in_unit_of_work,
            Request::Put(put) => {
                !self.is_under_syncpoint(request) && put.message.descriptor.persistence != MQPER_NOT_PERSISTENT
            }
            Request::Command(_) => true,
            _ => false,
        }
    }

    /// Notes a break, and the request that had been sent. Gives a failure if that must not be repeated.
    pub fn interrupted(&mut self, sent: Option<&Request>) -> Option<Failure> {
        let unknown = sent.is_some_and(|request| self.cannot_repeat(request));
        self.in_unit_of_work &= !matches!(sent, Some(Request::Commit));
        self.doomed |= self.in_unit_of_work;
        unknown.then(|| {
            Reason::CALL_INTERRUPTED
                .because("the connection broke during the call, which may or may not have been done")
        })
    }

    /// The reply to a commit that must fail.
    pub fn lost_work(&mut self, request: &Request) -> Option<Reply> {
        (self.doomed && matches!(request, Request::Commit | Request::Disconnect | Request::Exit)).then(|| {
            (self.in_unit_of_work, self.doomed) = (false, false);
            Err(Reason::BACKED_OUT.because("the connection broke during the unit of work"))
        })
    }

    /// The queue manager need not be the one that it was, nor of the same revision.
    pub fn rebuild(&mut self, wire: &mut Wire, connected: &Connected) -> Result<(), Failure> {
        let mut call = |request: &Request| {
            wire.call(request, None).unwrap_or_else(|broken| Err(Reason::CONNECTION_BROKEN.because(broken.cause)))
        };
        if let Some(ours) = self.revision.filter(|_| connected.revision > 0) {
            call(&Request::Revision(ours))?;
        }
        if let Some(wanted) = self.trace {
            call(&Request::Trace(wanted))?;
        }
        self.handles.restore(call, connected.queue_manager == self.queue_manager)
    }

    fn is_under_syncpoint(&self, request: &Request) -> bool {
        match request {
            Request::Put(put) if self.syncpoint_by_default => !put.options.contains(PutOptions::NO_SYNCPOINT),
            Request::Put(put) => put.options.contains(PutOptions::SYNCPOINT),
            Request::Get(get) if self.syncpoint_by_default => {
                !get.options.intersects(GetOptions::NO_SYNCPOINT | GetOptions::BROWSING)
            }
            Request::Get(get) => get.options.intersects(GetOptions::SYNCPOINT | GetOptions::SYNCPOINT_IF_PERSISTENT),
            _ => false,
        }
    }
}
