//! MQCLOSE, and what goes with a handle.

use super::connection::{Object, OpenQueue, Target};
use super::queue::Tenure;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_protocol::{CloseOptions, Handle};

impl Engine {
    pub(super) fn close(&mut self, id: ConnectionId, handle: Handle, options: CloseOptions) -> Result<(), Failure> {
        use CloseOptions as C;
        options.check(&[C::DELETE | C::DELETE_PURGE | C::KEEP_SUB | C::REMOVE_SUB])?;
        // Nothing is ever read ahead, so quiescing a handle has nothing to wait for.
        let disposal = options - C::QUIESCE;
        self.recall_lanes_held(id, Some(handle));
        match self.connection(id).object(handle)?.target.clone() {
            _ if disposal.is_empty() => {}
            Target::Queue(open) if disposal.intersects(C::DELETE | C::DELETE_PURGE) => {
                self.authorize_delete_on_close(id, &open)?;
                self.delete_on_close(&open, disposal == C::DELETE_PURGE)?;
            }
            Target::Subscription(subscription) if disposal == C::REMOVE_SUB => self.remove_subscription(subscription),
            Target::Subscription(subscription)
                if disposal == C::KEEP_SUB
                    && self.subscriptions.get(subscription).is_none_or(|kept| kept.definition.is_durable()) => {}
            _ => return Err(unsuited(disposal, "this handle")),
        }
        if let Some(object) = self.connection_mut(id).handles.remove(&handle) {
            self.release(object);
        }
        Ok(())
    }

    fn delete_on_close(&mut self, open: &OpenQueue, purge: bool) -> Result<(), Failure> {
        self.recall_lane_of(open.path.named);
        let Ok(queue) = self.queues.get(open.path.named) else { return Ok(()) };
        let asked = if purge { CloseOptions::DELETE_PURGE } else { CloseOptions::DELETE };
        let name = queue.name;
        match queue.tenure {
            Tenure::Temporary if open.creator => {}
            Tenure::Temporary => return Err(unsuited(asked, "a temporary queue that another handle made")),
            Tenure::Managed { .. } => return Err(unsuited(asked, "a managed queue")),
            Tenure::Permanent if queue.attributes.integer(Attribute::DEFTYPE) != MQQDT_PERMANENT_DYNAMIC => {
                return Err(unsuited(asked, "a predefined queue"));
            }
            Tenure::Permanent if queue.has_uncommitted_work() => {
                return Err(Reason::Q_NOT_EMPTY.because(format!("{name} has uncommitted puts or gets")));
            }
            Tenure::Permanent if !purge && queue.depth() > 0 => {
                return Err(Reason::Q_NOT_EMPTY.because(format!("{name} holds messages; MQCO_DELETE_PURGE drops them")));
            }
            Tenure::Permanent => {}
        }
        self.delete_queue(open.path.named);
        Ok(())
    }

    /// Lets go of what a closed handle held.
    pub(super) fn release(&mut self, object: Object) {
        self.count_handle(&object, -1);
        self.release_uncounted(object);
    }

    /// The same, for one that no longer counts as open.
    pub(super) fn release_uncounted(&mut self, object: Object) {
        self.release_claims(&object);
        match object.target {
            Target::Queue(OpenQueue { path, creator, selection, .. }) => {
                if let (Some(selection), Ok(queue)) = (selection, self.queues.get_mut(path.base)) {
                    queue.ready.forget(selection.id);
                }
                if creator && self.queues.get(path.base).is_ok_and(|queue| queue.tenure == Tenure::Temporary) {
                    self.delete_queue(path.base);
                }
                self.delete_if_abandoned(path.base);
            }
            Target::Subscription(subscription) => self.release_subscription(subscription),
            Target::QueueManager | Target::Definition(..) | Target::Topic(_) => {}
        }
    }
}

fn unsuited(options: CloseOptions, what: &str) -> Failure {
    Reason::OPTION_NOT_VALID_FOR_TYPE.because(format!("{} does not apply to {what}", options.names()))
}
