//! The authority that a channel's user needs to bring messages for the hierarchy.

use super::Actor;
use crate::resolve::Address;
use crate::{ConnectionId, Engine};
use openmqi_abi::Failure;
use openmqi_admin::authority::{Authorities as A, ObjectType};
use openmqi_model::Padded;

impl Engine {
    /// As for a put to that queue that sets all the context. One that is passed on needs it here, and on its way.
    pub(crate) fn authorize_relation(
        &mut self,
        id: ConnectionId,
        alternate: Option<Padded<12>>,
        to: Address,
    ) -> Result<Actor, Failure> {
        let allowed = self.acting(id, alternate).and_then(|actor| {
            self.require(&actor, A::PUT | A::SETALL, ObjectType::QUEUE, &to.queue.text())?;
            self.require_on_queue_manager(&actor, A::SETALL)?;
            if !self.is_here(to.queue_manager) {
                let (path, onward) = self.path_to(to)?;
                self.require_on_queue(&actor, A::PUT | A::SETALL, to, path, &onward)?;
            }
            Ok(actor)
        });
        self.logged(allowed)
    }

    pub(crate) fn authorize_forwarded(&mut self, actor: &Actor, topic: &str) -> Result<(), Failure> {
        let allowed = self.require_on_topic(actor, A::PUB, topic);
        self.logged(allowed)
    }
}
