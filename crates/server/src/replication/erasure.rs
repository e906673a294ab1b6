//! Erasing replaced and removed records from the files of every node, after messages have been sealed.
//!
//! The leader puts [`ReplicatedChange::Erase`] in the log. Each node that has applied it purges its log through that
//! entry, since earlier entries hold the plain text, and then erases its journal's dead values. A snapshot carries the
//! duty too.

use std::io;
use std::task::Poll;
use std::time::Instant;

use futures_util::future::join_all;

use super::context::NodeContext;
use super::erasure_state::NodeErasure;
use super::protocol::{COMMAND_TIMEOUT, NodeAnswer, NodeRequest, unexpected};
use openmqi_runtime::host::replica::{GroupMember, ReplicatedChange};

/// A node that delays an erasure is asked again after this many heartbeats.
const RETRY: u32 = 10;

/// On the leader, proposes each erasure and follows it until every node has finished. It never returns.
pub async fn keep_erasing(context: &NodeContext) -> io::Result<()> {
    let (erasure, mut proposed) = (&context.store.group_erasure, None);
    loop {
        tokio::time::sleep(context.heartbeats(1)).await;
        let Some(round) = erasure.unfinished().filter(|_| context.leadership.is_held()) else { continue };
        if proposed.is_none_or(|(earlier, _, _)| earlier != round) {
            let written = context.raft()?.client_write(ReplicatedChange::Erase).await;
            proposed = written.ok().map(|written| (round, written.log_id.index, Instant::now()));
        }
        let Some((_, index, since)) = proposed else { continue };
        let progress = ask_all(context, index, since.elapsed() > COMMAND_TIMEOUT).await;
        let is_held_up = matches!(progress, Poll::Ready(Err(_)));
        erasure.report(round, progress);
        if is_held_up {
            tokio::time::sleep(context.heartbeats(RETRY)).await;
        }
    }
}

/// Asks every node for its progress. A failure is reported only once the other nodes have finished, unless they may be
/// waiting for the failed one.
async fn ask_all(context: &NodeContext, index: u64, is_late: bool) -> Poll<Result<(), String>> {
    let members =
        context.store.applied_state().1.map(|(_, group_membership)| group_membership.members).unwrap_or_default();
    let mut asked = Vec::new();
    for (&id, member) in &members {
        asked.push(ask(context, id, member));
    }
    let (mut troubles, mut is_under_way) = (Vec::new(), false);
    for (GroupMember { name, .. }, answer) in members.values().zip(join_all(asked).await) {
        match answer {
            Ok(node) if node.done >= index => {}
            Ok(node) if node.due < index && is_late => return Poll::Ready(Err(format!("node {name} is behind"))),
            Ok(NodeErasure { trouble: Some(why), .. }) => troubles.push(format!("on node {name}, {why}")),
            Ok(_) => is_under_way = true,
            Err(error) => troubles.push(format!("node {name} cannot be reached ({error})")),
        }
    }
    match (is_under_way, troubles.is_empty()) {
        (true, _) => Poll::Pending,
        (false, true) => Poll::Ready(Ok(())),
        (false, false) => Poll::Ready(Err(troubles.join("; "))),
    }
}

async fn ask(context: &NodeContext, id: u64, member: &GroupMember) -> io::Result<NodeErasure> {
    if id == context.id {
        return Ok(context.store.erasure());
    }
    match context.dialler.ask_quietly(id, member, &NodeRequest::Erasure).await? {
        NodeAnswer::Erasure(erasure) => Ok(erasure),
        _ => Err(unexpected()),
    }
}
