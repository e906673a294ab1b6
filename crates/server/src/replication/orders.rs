//! Carrying out what commands ask: a node passes each order to the leader, and no order waits for a majority that has gone.

use std::io;
use std::sync::Arc;

use tokio::net::UnixStream;

use super::context::Context;
use super::keys;
use super::leader;
use super::majority::{in_doubt, with_majority};
use super::members;
use super::status;
use super::users;
use super::wire::{self, Answer, ORDER_PATIENCE, Order, Request, until, within};
use openmqi_runtime::host::replica::Member;

pub async fn answer_command(context: Arc<Context>, mut socket: UnixStream) -> io::Result<()> {
    let order: Order = wire::receive(&mut socket).await?;
    if let Order::ShareKeys = order {
        return wire::write(&mut socket, &wire::reply(share_keys(&context).await)?).await;
    }
    let answer = match (pass_on(&context, order.clone()).await, order) {
        (Ok(Answer::Report(report)), _) => Ok(Answer::Report(status::as_own(&context, report))),
        (_, Order::Report) => Ok(Answer::Report(status::without_leader(&context).await)),
        (Ok(answer), Order::Users { old, new }) => users::await_own_copy(&context, &old, &new).await.map(|()| answer),
        (Ok(Answer::Applied(index)), _) => await_item(&context, index).await.map(|()| Answer::Done),
        (answer, _) => answer,
    };
    wire::write(&mut socket, &wire::reply(answer)?).await
}

async fn share_keys(context: &Context) -> io::Result<Answer> {
    let troubles = keys::share(context).await?;
    pass_on(context, Order::ShareKeys).await.map(|_| Answer::KeysShared(troubles))
}

async fn pass_on(context: &Context, order: Order) -> io::Result<Answer> {
    let Some((id, leader)) = context.leader() else { return Err(io::Error::other("the group has no leader")) };
    if id == context.id {
        return obey(context, order).await;
    }
    let is_question = matches!(order, Order::Report | Order::CatchUp);
    let patience = if matches!(order, Order::Report) { context.dialler.brief_patience() } else { ORDER_PATIENCE };
    let unheard = |error| io::Error::other(format!("the leader, {}, cannot be reached: {error}", leader.name));
    let mut line = within(patience, context.dialler.connect(Some(id), &leader)).await.map_err(unheard)?;
    let exchange = async {
        wire::write(&mut line, &wire::frame(&Request::Order(order))?).await?;
        wire::receive::<wire::Reply>(&mut line).await
    };
    let reply = tokio::select! {
        reply = within(patience, exchange) => reply,
        error = await_silence(context, id, &leader) => Err(error),
    };
    let reply = reply.map_err(unheard).map_err(|error| if is_question { error } else { in_doubt(error) });
    reply?.map_err(io::Error::other)
}

/// Returns when a node has stopped answering, which a connection that is waiting for it does not show.
async fn await_silence(context: &Context, id: u64, node: &Member) -> io::Error {
    let patience = context.dialler.patience();
    loop {
        tokio::time::sleep(patience).await;
        if let Err(error) = context.dialler.ask(Some(id), node, &Request::Introduce, patience).await {
            return error;
        }
    }
}

/// On the leader.
pub async fn obey(context: &Context, order: Order) -> io::Result<Answer> {
    if context.leader().is_none_or(|(id, _)| id != context.id) {
        return Err(io::Error::other(format!("{} no longer leads; try again", context.settings.own.name)));
    }
    // The commit shows that there is a majority, and that this node has applied all that the group has.
    let commit = || with_majority(context, leader::commit_nothing(context));
    let lock = || with_majority(context, async { Ok(context.changing.lock().await) });
    let begin_change = async || {
        let begun = async {
            let alone = lock().await?;
            commit().await.map(|()| alone)
        };
        begun.await.map_err(|error| io::Error::other(format!("{error}, so nothing was changed")))
    };
    match order {
        Order::Report => return Ok(Answer::Report(status::as_leader(context, context.raft()?))),
        Order::CatchUp => return commit().await.map(|()| Answer::Applied(last_applied(context))),
        Order::ShareKeys => return keys::share(context).await.map(Answer::KeysShared),
        Order::HandOver(name) => {
            let _alone = begin_change().await?;
            return leader::hand_over(context, name.as_deref()).await.map(Answer::HandedTo);
        }
        // A node repeats this until it is in, so a refusal must add nothing to the log.
        Order::Join { id, member } => {
            let _alone = lock().await?;
            members::admit(context, id, member).await?
        }
        Order::Admit(member) => {
            let _alone = begin_change().await?;
            members::keep_place(context, member).await?
        }
        Order::Remove(name) => {
            let _alone = begin_change().await?;
            members::remove(context, &name).await?
        }
        Order::Users { old, new } => {
            let _alone = begin_change().await?;
            users::edit(context, &old, &new).await?
        }
    }
    Ok(Answer::Done)
}

fn last_applied(context: &Context) -> u64 {
    context.store.standing().0.map_or(0, |place| place.index)
}

/// Waits until this node has applied an item, and its file of users shows that.
async fn await_item(context: &Context, index: u64) -> io::Result<()> {
    until(context.dialler.patience(), || (last_applied(context) >= index).then_some(()))
        .await
        .map_err(|_| io::Error::other(format!("{} is behind the leader", context.settings.own.name)))?;
    users::copy_out(context)
}
