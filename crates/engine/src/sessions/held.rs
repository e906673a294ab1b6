//! A broken session's handles, with their cursors, temporary queues and non-durable subscriptions.
//!
//! The client may have died, so they stand in nobody's way. They do not count as open, and whoever wants a name that
//! they hold gets it. The client has them back only if all of them are still good, and otherwise opens them afresh.

use std::mem;
use std::sync::Arc;

use crate::connection::{Object, Target};
use crate::memory::weight_of_handle;
use crate::queue::{Queue, QueueId, Tenure};
use crate::resolve::Address;
use crate::{ConnectionId, Engine};
use openmqi_admin::{Attribute, Value};
use openmqi_model::Name;
use openmqi_protocol::{Handle, OpenOptions};

/// An administrator could not have changed these without FORCE while a handle was open.
const BINDING_ATTRIBUTES: [Attribute; 7] = [
    Attribute::TARGET,
    Attribute::TARGTYPE,
    Attribute::RNAME,
    Attribute::RQMNAME,
    Attribute::XMITQ,
    Attribute::USAGE,
    Attribute::SHARE,
];

/// Something that a program which replaces a dead one would want for itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum HeldName {
    TemporaryQueue(Name),
    Subscription(String),
    /// A non-durable subscription's queue and topic. A second one would put each publication there twice.
    Delivery(Name, Name, String),
}

pub(super) struct HeldHandles {
    /// The connection that had them, by which their locks and marks are still known.
    connection: ConnectionId,
    objects: Vec<(Handle, Object)>,
    /// Each queue that they use, as it was.
    queues: Vec<(QueueId, Name, Vec<Value>)>,
    pub names: Vec<HeldName>,
}

impl HeldHandles {
    pub fn weight(&self) -> usize {
        self.objects.iter().map(|(_, object)| weight_of_handle(object)).sum()
    }
}

impl HeldName {
    pub fn delivery(to: Address, topic: &str) -> Self {
        Self::Delivery(to.queue, to.queue_manager, topic.to_owned())
    }
}

fn bindings_of(queue: &Queue) -> Vec<Value> {
    BINDING_ATTRIBUTES.into_iter().filter_map(|attribute| queue.attributes.get(attribute).cloned()).collect()
}

impl Engine {
    /// Takes the handles from a connection that is about to be forgotten.
    pub(super) fn hold_handles(&mut self, id: ConnectionId) -> HeldHandles {
        self.recall_lanes_held(id, None);
        let mut objects: Vec<_> = mem::take(&mut self.connection_mut(id).handles).into_iter().collect();
        objects.sort_unstable_by_key(|&(handle, _)| handle);
        let (mut queues, mut names) = (Vec::new(), Vec::new());
        for (_, object) in &objects {
            self.count_handle(object, -1);
            self.count_hold_on_managed_queue(object, 1);
            match &object.target {
                Target::Queue(open) => {
                    for (id, queue) in open.path.queues().filter_map(|id| Some((id, self.queues.get(id).ok()?))) {
                        queues.push((id, queue.name, bindings_of(queue)));
                        if open.creator && queue.tenure == Tenure::Temporary {
                            names.push(HeldName::TemporaryQueue(queue.name));
                        }
                    }
                }
                Target::Subscription(key) => {
                    let Some(subscription) = self.subscriptions.get_mut(*key) else { continue };
                    subscription.holder = None;
                    let definition = &subscription.definition;
                    if !definition.is_durable() && !definition.name.is_empty() {
                        names.push(HeldName::Subscription(definition.name.clone()));
                    }
                    if !definition.is_durable() && !definition.is_managed() {
                        names.push(HeldName::delivery(definition.destination, &definition.topic));
                    }
                }
                Target::QueueManager | Target::Topic(_) | Target::Definition(..) => {}
            }
        }
        HeldHandles { connection: id, objects, queues, names }
    }

    /// A managed queue without a subscription would be deleted if no handle counted.
    fn count_hold_on_managed_queue(&mut self, object: &Object, change: i32) {
        if let Target::Queue(open) = &object.target
            && let Ok(queue) = self.queues.get_mut(open.path.base)
            && matches!(queue.tenure, Tenure::Managed { .. })
        {
            queue.handles.all += change;
        }
    }

    /// Gives the handles to the session's new connection or else closes them, and says which.
    pub(super) fn reinstate_handles(&mut self, id: ConnectionId, held: HeldHandles) -> bool {
        let is_unchanged = |(id, name, bindings): &(QueueId, Name, Vec<Value>)| match self.queues.get(*id) {
            Ok(queue) => bindings_of(queue) == *bindings,
            // A handle on a deleted queue says so by itself, but opening it afresh would find a successor.
            Err(_) => self.queues.find(name).is_none(),
        };
        if !held.queues.iter().all(is_unchanged) || !held.objects.iter().all(|(_, object)| self.is_free(object)) {
            self.release_held(held);
            return false;
        }
        for (handle, mut object) in held.objects {
            self.count_handle(&object, 1);
            self.count_hold_on_managed_queue(&object, -1);
            match &mut object.target {
                Target::Queue(open) => {
                    let progress = open.progress.as_mut().map(Arc::make_mut);
                    if let Some(reader) = progress.and_then(|progress| progress.claimant.as_mut()) {
                        reader.connection = id;
                        if let Ok(queue) = self.queues.get_mut(open.path.base) {
                            queue.ready.claims.transfer(held.connection, id);
                        }
                    }
                }
                Target::Subscription(key) => {
                    self.subscriptions.get_mut(*key).into_iter().for_each(|it| it.holder = Some(id));
                }
                Target::QueueManager | Target::Topic(_) | Target::Definition(..) => {}
            }
            self.connection_mut(id).handles.insert(handle, object);
        }
        true
    }

    /// Whether the handle could be open beside those that others have opened meanwhile.
    fn is_free(&self, object: &Object) -> bool {
        match &object.target {
            Target::Queue(open) if object.options.intersects(OpenOptions::INPUT) => {
                let others = self.queues.get(open.path.base).map(|queue| &queue.handles);
                !others.is_ok_and(|others| others.exclusive > 0 || open.exclusive && others.input > 0)
            }
            Target::Subscription(key) => self.subscriptions.get(*key).is_some_and(|it| it.holder.is_none()),
            _ => true,
        }
    }

    pub(super) fn release_held(&mut self, held: HeldHandles) {
        for (_, object) in held.objects {
            self.count_hold_on_managed_queue(&object, -1);
            let is_taken = |key| self.subscriptions.get(key).is_some_and(|it| it.holder.is_some());
            if !matches!(object.target, Target::Subscription(key) if is_taken(key)) {
                self.release_uncounted(object);
            }
        }
    }

    /// Closes the handles of the broken session that holds this name, if it is the caller's user's or the caller is
    /// an administrator. Nothing may be staged.
    pub(crate) fn take_held_name(&mut self, id: ConnectionId, name: impl FnOnce(&Self) -> Option<HeldName>) {
        if self.sessions.held_names.is_empty() {
            return;
        }
        let Some(&holder) = name(self).and_then(|name| self.sessions.held_names.get(&name)) else { return };
        let caller = self.connection(id);
        if caller.actor.is_administrator() || self.sessions.all[&holder].user == caller.principal.user {
            self.release_handles_of(holder);
        }
    }
}
