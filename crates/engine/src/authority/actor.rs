//! Whose authority a call is made with.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{ConnectionId, Engine};
use openmqi_abi::Failure;
use openmqi_admin::authority::Authorities;
use openmqi_model::{Descriptor, Padded};

/// The user, and the group, that may do everything.
const ADMINISTRATORS: &str = "mqm";
/// The group that every user is in.
pub(super) const EVERYONE: &str = "nobody";

/// A user with its groups. The default one is nobody, and may do nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actor {
    pub user: String,
    pub groups: Vec<String>,
    /// Settled once, so that an administrator's calls pay for one test.
    administrator: bool,
}

impl Actor {
    #[inline]
    pub fn is_administrator(&self) -> bool {
        self.administrator
    }
}

/// Who made a subscription, if no administrator did. Its groups from `openmqi user` are looked up afresh.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Owner {
    pub user: String,
    pub system_groups: Vec<String>,
}

impl Engine {
    /// The actor for a user whose name is settled, in `system_groups` and in those that `openmqi user` gave it.
    pub fn actor_for(&self, user: &str, system_groups: &[String], is_owner: bool) -> Actor {
        let mut groups: Vec<_> =
            system_groups.iter().chain(self.users.get(user).into_iter().flatten()).cloned().collect();
        groups.sort_unstable();
        groups.dedup();
        let administrator = is_owner
            || !user.is_empty() && user == self.config.owner
            || user == ADMINISTRATORS
            || groups.iter().any(|group| group == ADMINISTRATORS);
        Actor { user: user.to_owned(), groups, administrator }
    }

    /// Whose authority a command message has. A program that is no administrator always has its own, whatever it
    /// wrote in UserIdentifier; an administrator may pass on another user's message, and that user's applies.
    pub fn actor_of_message(&self, putter: ConnectionId, descriptor: &Descriptor) -> Actor {
        let Some(connection) = self.connections.get(&putter) else { return Actor::default() };
        let named = descriptor.context.identity.user;
        if !connection.actor.is_administrator() || named == connection.identity.user {
            return connection.actor.clone();
        }
        self.actor_named(named)
    }

    /// Who a name of 12 characters stands for. One that fills the field may be the start of a longer one, so it
    /// counts only as the one user of `openmqi user` that it can be, and never as an administrator.
    fn actor_named(&self, name: Padded<12>) -> Actor {
        let name = name.text();
        let actor = self.actor_for(&name, &[], false);
        let sharing = self.users.keys().filter(|user| user.starts_with(&*name));
        let is_certain = name.len() < 12 || !actor.is_administrator() && sharing.eq([&actor.user]);
        if is_certain { actor } else { Actor::default() }
    }

    /// Whose authority a call is checked against: the connection's, or that of the alternate user it asks for.
    pub(super) fn acting(&self, id: ConnectionId, alternate: Option<Padded<12>>) -> Result<Actor, Failure> {
        let connection = self.connection(id);
        let Some(alternate) = alternate else { return Ok(connection.actor.clone()) };
        self.require_on_queue_manager(&connection.actor, Authorities::ALTUSR)?;
        if alternate == connection.identity.user {
            return Ok(connection.actor.clone());
        }
        let other = self.actor_named(alternate);
        if other.is_administrator() {
            self.require_administrator(&connection.actor, || format!("act as the administrator '{}'", other.user))?;
        }
        Ok(other)
    }

    pub(crate) fn owner_from(&self, actor: Actor) -> Option<Owner> {
        let Actor { user, mut groups, administrator } = actor;
        groups.retain(|group| self.users.get(&user).is_none_or(|given| !given.contains(group)));
        (!administrator).then_some(Owner { user, system_groups: groups })
    }

    /// The owner that SUBUSER gives a subscription. An administrator vouches for a name that is no known user's.
    pub(crate) fn owner_named(&self, name: Padded<12>) -> Option<Owner> {
        let mut known = self.users.keys().filter(|user| Padded::new(user) == name);
        known.find_map(|user| self.owner_from(self.actor_for(user, &[], false)))
    }
}
