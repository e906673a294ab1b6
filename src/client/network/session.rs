//! What a reconnecting client remembers: its open handles, and whether a break cost it a unit of work.

use std::collections::BTreeSet;

use super::handles::Handles;
use super::wire::Wire;
use crate::abi::*;
use crate::message::Name;
use crate::protocol::{Answer, Connected, Consumed, GetOptions, Handle, PutOptions, Reply, Request};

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
    /// The handles that are amid a group or a segmented message outside syncpoint, and those that were at a break.
    unfinished: BTreeSet<Handle>,
    severed: BTreeSet<Handle>,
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
        self.follow_groups(request, &success.answer);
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

    fn follow_groups(&mut self, request: &Request, answer: &Answer) {
        let (handle, message) = match (self.in_logical_order(request), request, answer) {
            (Some(handle), Request::Put(put), _) => (handle, Some(&put.message)),
            (Some(handle), _, Answer::Got(got)) => (handle, Some(&got.message)),
            (_, Request::Close { handle, .. }, _) => (*handle, None),
            _ => return,
        };
        self.severed.remove(&handle);
        let goes_on = message.is_some_and(|message| message.descriptor.group.successor().is_some());
        _ = if goes_on { self.unfinished.insert(handle) } else { self.unfinished.remove(&handle) };
    }

    /// Under syncpoint, the commit tells of the break.
    fn in_logical_order(&self, request: &Request) -> Option<Handle> {
        match request {
            _ if self.is_under_syncpoint(request) => None,
            Request::Get(get) if get.options.contains(GetOptions::LOGICAL_ORDER) => Some(get.handle),
            Request::Put(put) if put.options.contains(PutOptions::LOGICAL_ORDER) => put.target.handle(),
            _ => None,
        }
    }

    /// For a call that would otherwise start a new group, and take it for the rest of the old one.
    pub fn lost_group(&mut self, request: &Request) -> Option<Failure> {
        self.severed.take(&self.in_logical_order(request)?)?;
        Some(Reason::RECONNECT_INCOMPATIBLE.because("the connection broke amid a group or a segmented message"))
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
        self.severed.append(&mut self.unfinished);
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
