//! Working out the actor for a user, a message or an alternate user.

use super::check::{require_administrator, require_on_queue_manager};
use crate::state::State;
use crate::state::actor::{Actor, Owner, Users};
use crate::state::connection::ConnectionId;
use crate::state::queue_manager::QueueManager;
use openmqi_abi::Failure;
use openmqi_admin::authority::Authorities;
use openmqi_model::{Descriptor, Padded};

/// The user, and the group, that may do everything.
const ADMINISTRATORS: &str = "mqm";

/// The group that every user is in.
pub const EVERYONE: &str = "nobody";

/// The actor for a user whose name is settled, in `system_groups` and in those that `openmqi user` gave it.
pub fn actor_for(qmgr: &QueueManager, users: &Users, user: &str, system_groups: &[String], is_owner: bool) -> Actor {
    let mut groups: Vec<_> = system_groups.iter().chain(users.get(user).into_iter().flatten()).cloned().collect();
    groups.sort_unstable();
    groups.dedup();
    let administrator = is_owner
        || !user.is_empty() && user == qmgr.owner
        || user == ADMINISTRATORS
        || groups.iter().any(|group| group == ADMINISTRATORS);
    Actor { user: user.to_owned(), groups, administrator }
}

/// Whose authority a command message has. A program that is no administrator always has its own, whatever it
/// wrote in UserIdentifier; an administrator may pass on another user's message, and that user's applies.
pub fn actor_of_message(state: &State, putter: ConnectionId, descriptor: &Descriptor) -> Actor {
    let Some(connection) = state.connections.get(putter) else { return Actor::default() };
    let named = descriptor.context.identity.user;
    if !connection.actor.is_administrator() || named == connection.identity.user {
        return connection.actor.clone();
    }
    actor_named(&state.qmgr, &state.users, named)
}

/// Who a name of 12 characters stands for. One that fills the field may be the start of a longer one, so it
/// counts only as the one user of `openmqi user` that it can be, and never as an administrator.
fn actor_named(qmgr: &QueueManager, users: &Users, name: Padded<12>) -> Actor {
    let name = name.text();
    let actor = actor_for(qmgr, users, &name, &[], false);
    let sharing = users.keys().filter(|user| user.starts_with(&*name));
    let is_certain = name.len() < 12 || !actor.is_administrator() && sharing.eq([&actor.user]);
    if is_certain { actor } else { Actor::default() }
}

/// Whose authority a call is checked against: the connection's, or that of the alternate user it asks for.
pub fn acting_user(state: &State, id: ConnectionId, alternate: Option<Padded<12>>) -> Result<Actor, Failure> {
    let connection = &state.connections[id];
    let Some(alternate) = alternate else { return Ok(connection.actor.clone()) };
    require_on_queue_manager(state, &connection.actor, Authorities::ALTUSR)?;
    if alternate == connection.identity.user {
        return Ok(connection.actor.clone());
    }
    let other = actor_named(&state.qmgr, &state.users, alternate);
    if other.is_administrator() {
        require_administrator(&connection.actor, || format!("act as the administrator '{}'", other.user))?;
    }
    Ok(other)
}

pub fn owner_from(users: &Users, actor: Actor) -> Option<Owner> {
    let Actor { user, mut groups, administrator } = actor;
    groups.retain(|group| users.get(&user).is_none_or(|given| !given.contains(group)));
    (!administrator).then_some(Owner { user, system_groups: groups })
}

/// The owner that SUBUSER gives a subscription. An administrator vouches for a name that is no known user's.
pub fn owner_named(qmgr: &QueueManager, users: &Users, name: Padded<12>) -> Option<Owner> {
    let mut known = users.keys().filter(|user| Padded::new(user) == name);
    known.find_map(|user| owner_from(users, actor_for(qmgr, users, user, &[], false)))
}
