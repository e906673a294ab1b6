//! The authority that MQSUB needs, and that a subscription needs to go on receiving.

use super::{Actor, Owner};
use crate::resolve::{Address, Onward};
use crate::subscription::Definition;
use crate::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::authority::Authorities as A;
use openmqi_protocol::{Subscribe, SubscribeOptions as S};

impl Engine {
    /// Checks an MQSUB that would leave the subscription as `new`, having found it as `old`. Gives its owner.
    pub(crate) fn authorize_subscribe(
        &mut self,
        id: ConnectionId,
        request: &Subscribe,
        old: Option<&Definition>,
        new: &Definition,
    ) -> Result<Option<Owner>, Failure> {
        let alternate = request.options.contains(S::ALTERNATE_USER_AUTHORITY).then_some(request.alternate_user);
        if alternate.is_none() && self.connection(id).actor.is_administrator() {
            return Ok(None);
        }
        let owner = self.acting(id, alternate).and_then(|actor| {
            self.require_to_subscribe(&actor, request, old, new)?;
            Ok(self.owner_from(actor))
        });
        self.logged(owner)
    }

    /// Whether the subscription's owner may subscribe to this very topic, now.
    #[inline]
    pub(crate) fn may_receive(&self, definition: &Definition, topic: &str) -> bool {
        definition.owner.as_ref().is_none_or(|owner| {
            let actor = self.actor_for(&owner.user, &owner.system_groups, false);
            actor.is_administrator() || self.held_on_topic(&actor, topic).contains(A::SUB)
        })
    }

    fn require_to_subscribe(
        &self,
        actor: &Actor,
        request: &Subscribe,
        old: Option<&Definition>,
        new: &Definition,
    ) -> Result<(), Failure> {
        let on_topic =
            |needed, definition: &Definition| self.require_on_topic(actor, needed, &definition.pattern()?.fixed_part());
        let is_resuming = old.is_some() && !request.options.contains(S::ALTER);
        if let Some(old) = old.filter(|old| old.topic != new.topic) {
            on_topic(A::SUB | A::RESUME, old)?;
        }
        on_topic(if is_resuming { A::RESUME } else { A::SUB }, new)?;
        // SUBUSER holds only the start of a long name.
        let is_anothers = |old: &Definition| old.owner.as_ref().is_none_or(|owner| owner.user != actor.user);
        if !actor.is_administrator()
            && let Some(old) = old.filter(|old| old.options.contains(S::FIXED_USERID) && is_anothers(old))
            && (old.owner.is_some() || !old.administrative || actor.user.len() >= 12)
        {
            return Err(Reason::IDENTITY_MISMATCH.because(format!("'{}' belongs to another user", old.name)));
        }
        let context = if request.options.contains(S::SET_IDENTITY_CONTEXT) { A::SETID } else { A::empty() };
        self.require_on_queue_manager(actor, context)?;
        if new.is_managed() {
            return Ok(());
        }
        let opens_queue = old.is_some() && request.destination.is_none();
        self.require_on_destination(actor, A::PUT | context, new.destination, opens_queue)
    }

    /// When MQSUB opens the queue for the caller, it gives a handle that can get, browse and inquire.
    fn require_on_destination(&self, actor: &Actor, needed: A, queue: Address, opens: bool) -> Result<(), Failure> {
        // MQSUB goes on to refuse a destination that leads nowhere.
        let Ok((path, onward)) = self.path_to(queue) else { return Ok(()) };
        let reading = if opens && matches!(onward, Onward::Stays) { A::GET | A::BROWSE | A::INQ } else { A::empty() };
        self.require_on_queue(actor, needed | reading, queue, path, &onward)
    }
}
