//! The keys of protected messages, which every node must have. They cross the nodes' TLS links, and never a journal.
//!
//! Two rules keep a failover from leaving a message unreadable. The active node seals only under keys that a majority
//! has stored, which are the *agreed* ones. And a leader sends those to a node before any entry or snapshot, so
//! whichever node holds a sealed message can open it. Besides, each node offers its keys to the others whenever they
//! change.

use std::io;
use std::sync::Arc;

use futures_util::future::join_all;

use super::context::NodeContext;
use super::protocol::{KeyOffer, NodeRequest};
use crate::log::log_unless_repeated;

/// A node checks its key files at the first interval, and retries a failed offer at the second. Both are in heartbeats.
const CHECK_INTERVAL: u32 = 2;
const RETRY: u32 = 10;

/// Stores the keys that another node offers, and returns once they are on this node's disk.
pub async fn store_offer(context: &NodeContext, mut offer: KeyOffer) -> io::Result<()> {
    offer.is_from_leader &= context.leader().is_none_or(|(id, _)| id == offer.from);
    let keys = Arc::clone(&context.dialler.keys);
    let stored = tokio::task::spawn_blocking(move || keys.store(offer)).await?;
    stored.map_err(|error| io::Error::other(format!("{} cannot store the keys: {error}", context.settings.own.name)))
}

/// Offers this node's keys to the members that may lack some, and returns why each refusal happened. It fails unless a
/// majority has the keys.
pub async fn share(context: &NodeContext) -> io::Result<Vec<String>> {
    let (keys, reader) = (&context.dialler.keys, Arc::clone(&context.dialler.keys));
    let _guard = keys.sharing.lock().await;
    let (_, group_membership) =
        context.store.applied_state().1.ok_or_else(|| io::Error::other("this node is not in a group yet"))?;
    let agreed_before = keys.agreed.lock().clone();
    let own = tokio::task::spawn_blocking(move || reader.read_own()).await?;
    let is_from_leader = context.leader().is_some_and(|(id, _)| id == context.id);
    let request = NodeRequest::Keys(KeyOffer { from: context.id, is_from_leader, bundle: own.clone() });
    let has_them = |id: u64| id == context.id || keys.stored_by.lock().get(&id) == Some(&own);

    let mut offers = Vec::new();
    for (&id, member) in group_membership.members.iter().filter(|(id, _)| !has_them(**id)) {
        let (request, own) = (&request, own.clone());
        offers.push(async move {
            let answer = context.dialler.ask_quietly(id, member, request).await;
            answer.map(|_| keys.stored_by.lock().insert(id, own)).err().map(|why| format!("{}: {why}", member.name))
        });
    }
    let troubles = Vec::from_iter(join_all(offers).await.into_iter().flatten());
    if group_membership
        .voters
        .iter()
        .any(|voters| 2 * voters.iter().filter(|&&id| has_them(id)).count() <= voters.len())
    {
        return Err(io::Error::other(format!("no majority of the nodes has the keys ({})", troubles.join("; "))));
    }
    // The leader's keys may have arrived meanwhile, and those must stay agreed.
    let mut agreed = keys.agreed.lock();
    if *agreed == agreed_before {
        *agreed = own;
    }
    Ok(troubles)
}

/// Offers this node's keys whenever they change. It never returns.
pub async fn keep_sharing(context: &NodeContext) -> io::Result<()> {
    let (keys, mut last_line) = (&context.dialler.keys, String::new());
    loop {
        let outcome = share(context).await;
        if let Err(error) = &outcome
            && keys.own.try_lock().is_some_and(|own| own.1.keys != keys.agreed())
        {
            log_unless_repeated(&mut last_line, format!("a new key is not in use yet: {error}"));
        }
        tokio::time::sleep(context.heartbeats(if outcome.is_ok_and(|troubles| troubles.is_empty()) {
            CHECK_INTERVAL
        } else {
            RETRY
        }))
        .await;
    }
}
