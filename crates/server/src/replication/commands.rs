//! Executes the group's commands. A node forwards each to the leader, and none keeps waiting once the majority has
//! gone.

use std::io;
use std::sync::Arc;

use tokio::net::UnixStream;

use super::context::NodeContext;
use super::key_sharing;
use super::leader;
use super::majority::{in_doubt, with_majority};
use super::members;
use super::protocol::{self, COMMAND_TIMEOUT, NodeAnswer, NodeCommand, NodeRequest, poll_until, with_timeout};
use super::status;
use super::users;
use openmqi_runtime::host::replica::GroupMember;

pub async fn answer_command(context: Arc<NodeContext>, mut socket: UnixStream) -> io::Result<()> {
    let command: NodeCommand = protocol::receive(&mut socket).await?;
    if let NodeCommand::ShareKeys = command {
        return protocol::write(&mut socket, &protocol::reply(share_keys(&context).await)?).await;
    }
    let answer = match (forward_to_leader(&context, command.clone()).await, command) {
        (Ok(NodeAnswer::Report(report)), _) => Ok(NodeAnswer::Report(status::as_own(&context, report))),
        (_, NodeCommand::Report) => Ok(NodeAnswer::Report(status::without_leader(&context).await)),
        (Ok(answer), NodeCommand::Users { old, new }) => {
            users::await_own_copy(&context, &old, &new).await.map(|()| answer)
        }
        (Ok(NodeAnswer::Applied(index)), _) => await_item(&context, index).await.map(|()| NodeAnswer::Done),
        (answer, _) => answer,
    };
    protocol::write(&mut socket, &protocol::reply(answer)?).await
}

async fn share_keys(context: &NodeContext) -> io::Result<NodeAnswer> {
    let troubles = key_sharing::share(context).await?;
    forward_to_leader(context, NodeCommand::ShareKeys).await.map(|_| NodeAnswer::KeysShared(troubles))
}

async fn forward_to_leader(context: &NodeContext, command: NodeCommand) -> io::Result<NodeAnswer> {
    let Some((id, leader)) = context.leader() else { return Err(io::Error::other("the group has no leader")) };
    if id == context.id {
        return execute(context, command).await;
    }
    let is_question = matches!(command, NodeCommand::Report | NodeCommand::CatchUp);
    let timeout =
        if matches!(command, NodeCommand::Report) { context.dialler.short_timeout() } else { COMMAND_TIMEOUT };
    let unreachable = |error| io::Error::other(format!("the leader, {}, cannot be reached: {error}", leader.name));
    let mut connection =
        with_timeout(timeout, context.dialler.connect(Some(id), &leader)).await.map_err(unreachable)?;
    let exchange = async {
        protocol::write(&mut connection, &protocol::frame(&NodeRequest::Command(command))?).await?;
        protocol::receive::<protocol::NodeReply>(&mut connection).await
    };
    let reply = tokio::select! {
        reply = with_timeout(timeout, exchange) => reply,
        error = await_silence(context, id, &leader) => Err(error),
    };
    let reply = reply.map_err(unreachable).map_err(|error| if is_question { error } else { in_doubt(error) });
    reply?.map_err(io::Error::other)
}

/// Returns when a node has stopped answering. A connection that is only waiting for its reply would not notice that.
async fn await_silence(context: &NodeContext, id: u64, node: &GroupMember) -> io::Error {
    let timeout = context.dialler.timeout();
    loop {
        tokio::time::sleep(timeout).await;
        if let Err(error) = context.dialler.ask(Some(id), node, &NodeRequest::Introduce, timeout).await {
            return error;
        }
    }
}

/// Executes a command on the leader.
pub async fn execute(context: &NodeContext, command: NodeCommand) -> io::Result<NodeAnswer> {
    if context.leader().is_none_or(|(id, _)| id != context.id) {
        return Err(io::Error::other(format!("{} no longer leads; try again", context.settings.own.name)));
    }
    // The commit shows that there is a majority, and that this node has applied all that the group has.
    let commit = || with_majority(context, leader::commit_nothing(context));
    let lock = || with_majority(context, async { Ok(context.changing.lock().await) });
    let begin_change = async || {
        let begun = async {
            let guard = lock().await?;
            commit().await.map(|()| guard)
        };
        begun.await.map_err(|error| io::Error::other(format!("{error}, so nothing was changed")))
    };
    match command {
        NodeCommand::Report => return Ok(NodeAnswer::Report(status::as_leader(context, context.raft()?))),
        NodeCommand::CatchUp => return commit().await.map(|()| NodeAnswer::Applied(last_applied(context))),
        NodeCommand::ShareKeys => return key_sharing::share(context).await.map(NodeAnswer::KeysShared),
        NodeCommand::HandOver(name) => {
            let _guard = begin_change().await?;
            return leader::hand_over(context, name.as_deref()).await.map(NodeAnswer::HandedTo);
        }
        // A node repeats this until it has joined, so a refusal must add nothing to the replication log.
        NodeCommand::Join { id, member } => {
            let _guard = lock().await?;
            members::admit(context, id, member).await?
        }
        NodeCommand::Admit(member) => {
            let _guard = begin_change().await?;
            members::add_placeholder(context, member).await?
        }
        NodeCommand::Remove(name) => {
            let _guard = begin_change().await?;
            members::remove(context, &name).await?
        }
        NodeCommand::Users { old, new } => {
            let _guard = begin_change().await?;
            users::edit(context, &old, &new).await?
        }
    }
    Ok(NodeAnswer::Done)
}

fn last_applied(context: &NodeContext) -> u64 {
    context.store.applied_state().0.map_or(0, |place| place.index)
}

/// Waits until this node has applied the entry at `index`, and then updates its file of users.
async fn await_item(context: &NodeContext, index: u64) -> io::Result<()> {
    poll_until(context.dialler.timeout(), || (last_applied(context) >= index).then_some(()))
        .await
        .map_err(|_| io::Error::other(format!("{} is behind the leader", context.settings.own.name)))?;
    users::copy_out(context)
}
