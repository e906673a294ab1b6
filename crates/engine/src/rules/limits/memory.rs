//! MAXMEM, and each user's share of it and of the connections.

use std::sync::Arc;

use crate::state::State;
use crate::state::actor::Actor;
use crate::state::connection::{ConnectionId, Connections};
use crate::state::memory::{HANDLE_BYTES, Memory, MemoryTier, weight_of_definition};
use crate::state::shares::{Share, Shares};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute, Attributes};
use openmqi_model::Ledger;

/// A connection can open this many handles however full memory is, so that a program can still get messages. An
/// ordinary user's handles must also fit in its overdraft.
const GUARANTEED_HANDLES: usize = 256;

/// This much of a user's overdraft is available for handles even when the first reserve is full.
const GUARANTEED_OVERDRAFT: usize = 16 * HANDLE_BYTES;

/// One connection is allowed for each this many bytes of MAXMEM, since its ring buffers may fill that much. At least
/// `MIN_CONNECTIONS` are allowed.
const CONNECTION_BYTES: usize = 256 << 10;

pub const MIN_CONNECTIONS: usize = 1024;

/// The owner's local programs may have this many connections beyond the limit. Other administrators may use the first
/// half of them.
pub const OWNER_CONNECTIONS: usize = 64;

/// Puts MAXMEM in force.
pub fn apply_memory_limit(state: &mut State) {
    let limit = match state.qmgr.attributes.integer(Attribute::MAXMEM) as usize {
        0 => state.memory.machine / 2,
        mebibytes => mebibytes << 20,
    };
    state.memory.ledger.set_limit(limit);
    state.memory.floor = limit.max(state.memory.ledger.used());
    state.store.fit_within(limit);
}

pub fn require_memory_to_define(memory: &Memory, attributes: &Attributes) -> Result<(), Failure> {
    memory.require(MemoryTier::Definition, "the definition", weight_of_definition(attributes))
}

pub fn require_memory_for_handles(
    connections: &Connections,
    memory: &Memory,
    id: ConnectionId,
    held: usize,
    new: usize,
) -> Result<(), Failure> {
    let (share, bytes) = (&connections[id].share, new * HANDLE_BYTES);
    match &share.overdraft {
        _ if held + new > GUARANTEED_HANDLES => share.ledger.require("another handle", bytes),
        Some(overdraft) if overdraft.used() + bytes > GUARANTEED_OVERDRAFT => {
            require_memory_to_drain(connections, memory, id, "another handle", bytes).map(drop)
        }
        _ => Ok(()),
    }
}

/// Checks that there is memory for something that helps a connection to empty queues, and gives the ledger to charge.
pub fn require_memory_to_drain<'a>(
    connections: &'a Connections,
    memory: &'a Memory,
    id: ConnectionId,
    what: &str,
    bytes: usize,
) -> Result<&'a Arc<Ledger>, Failure> {
    let share = &connections[id].share;
    if !share.ledger.has_room(bytes) {
        share.overdraft.iter().try_for_each(|overdraft| overdraft.require(what, bytes))?;
        memory.require(MemoryTier::Draining, what, bytes)?;
    }
    Ok(share.payer_for_draining(bytes))
}

/// Gives the share for a new connection of this actor, if one more connection is allowed.
pub fn share_for_connection(
    connections: &Connections,
    shares: &mut Shares,
    actor: &Actor,
    is_owner: bool,
) -> Result<Share, Failure> {
    let limit = MIN_CONNECTIONS.max(shares.whole.limit() / CONNECTION_BYTES);
    let share = shares.of((!actor.is_administrator()).then_some(&actor.user)).clone();
    // Apart from the table's reference, the count is the user's connections with the new one included.
    let own = Arc::strong_count(&share.connections) - 1;
    let for_users = limit.min(shares.sockets - shares.sockets / 8);
    let is_allowed_beside = |others: usize| match (actor.is_administrator(), is_owner) {
        (true, true) => others < limit + OWNER_CONNECTIONS,
        (true, false) => others < limit + OWNER_CONNECTIONS / 2,
        (false, _) => own <= 3 * for_users.saturating_sub(others + 1),
    };
    // Connections that have not been admitted must not keep others out.
    let admitted = || connections.values().filter(|connection| connection.program.is_some()).count();
    if is_allowed_beside(connections.len()) || is_allowed_beside(admitted()) {
        return Ok(share);
    }
    let remedy = "there are four for each MiB of MAXMEM, so raise it with ALTER QMGR MAXMEM(mebibytes)";
    Err(Reason::MAX_CONNS_LIMIT_REACHED.because(if actor.is_administrator() {
        format!("the queue manager has its {limit} connections; {remedy}")
    } else {
        format!(
            "user '{}' has {} connections, and may have three quarters of what others leave of {for_users}; {}",
            actor.user,
            own - 1,
            if for_users < limit { "the server is short of file descriptors, so raise ulimit -Hn" } else { remedy }
        )
    }))
}
