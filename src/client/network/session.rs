//! What a reconnecting client remembers: its open handles, and whether a break cost it a unit of work.

use std::collections::BTreeMap;

use super::wire::Wire;
use crate::abi::*;
use crate::message::Name;
use crate::protocol::{Answer, Consumed, GetOptions, Handle, PutOptions, Reply, Request, SubscribeOptions as S};

#[derive(Default)]
pub(super) struct Session {
    /// The requests that open each handle again, in order. A dynamic queue is made again by name, or else found.
    handles: BTreeMap<Handle, Vec<Request>>,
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
    pub fn new(syncpoint_by_default: bool) -> Self {
        Self { syncpoint_by_default, ..Self::default() }
    }

    pub fn observe(&mut self, request: &Request, reply: &Reply) {
        let Ok(success) = reply else { return };
        match (request, &success.answer) {
            (Request::Open { handle, object, options }, Answer::Opened(opened)) => {
                let open = |name: Name, dynamic_name: Name| {
                    let object =
                        Box::new(crate::protocol::ObjectDescriptor { name, dynamic_name, ..(**object).clone() });
                    Request::Open { handle: *handle, object, options: *options }
                };
                let ways = opened
                    .created
                    .map_or_else(|| vec![request.clone()], |name| vec![open(object.name, name), open(name, name)]);
                self.handles.insert(*handle, ways);
            }
            (Request::Subscribe(given), Answer::Subscribed(subscribed)) => {
                let mut again = given.clone();
                if subscribed.resumed_with.unwrap_or(given.options).contains(S::DURABLE) {
                    again.options = (given.options & S::ALTERNATE_USER_AUTHORITY) | S::RESUME;
                } else if !given.options.contains(S::MANAGED) {
                    again.options |= S::SET_CORREL_ID;
                    again.settings.correlation_id = subscribed.settings.correlation_id;
                }
                self.handles.insert(given.subscription_handle, vec![Request::Subscribe(again)]);
            }
            (Request::Consume(consume), Answer::Consumed(Consumed::Get(index, Ok(_)))) => {
                let get = consume.gets.get(*index as usize).cloned();
                self.in_unit_of_work |= get.is_some_and(|get| self.is_under_syncpoint(&Request::Get(Box::new(get))));
            }
            (Request::Revision(revision), _) => self.revision = Some(*revision),
            (Request::Trace(wanted), _) => self.trace = Some(*wanted),
            (Request::Close { handle, .. }, _) => drop(self.handles.remove(handle)),
            (Request::Commit | Request::Backout, _) => (self.in_unit_of_work, self.doomed) = (false, false),
            _ => self.in_unit_of_work |= self.is_under_syncpoint(request),
        }
    }

    /// Notes a break. Gives a failure if nobody can know whether the request was carried out, so it must not be repeated.
    pub fn interrupted(&mut self, request: &Request) -> Option<Failure> {
        let unknown = match request {
            Request::Commit => std::mem::take(&mut self.in_unit_of_work),
            Request::Put(put) => {
                !self.is_under_syncpoint(request) && put.message.descriptor.persistence != MQPER_NOT_PERSISTENT
            }
            Request::Command(_) => true,
            _ => false,
        };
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

    /// `theirs` is the revision of the queue manager, which need not be the one that it was.
    pub fn rebuild(&self, wire: &mut Wire, theirs: u32) -> Result<(), Failure> {
        if let Some(ours) = self.revision.filter(|_| theirs > 0) {
            wire.call(&Request::Revision(ours), None)
                .map_err(|broken| Reason::CONNECTION_BROKEN.because(broken.cause))??;
        }
        if let Some(wanted) = self.trace {
            wire.call(&Request::Trace(wanted), None)
                .map_err(|broken| Reason::CONNECTION_BROKEN.because(broken.cause))??;
        }
        for ways in self.handles.values() {
            let mut outcome = Ok(());
            for request in ways {
                outcome = wire
                    .call(request, None)
                    .map_err(|broken| Reason::CONNECTION_BROKEN.because(broken.cause))?
                    .map(drop);
                if outcome.is_ok() {
                    break;
                }
            }
            outcome?;
        }
        Ok(())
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
