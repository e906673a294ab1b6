//! The leader's tasks: it offers the server a [`Tenure`], commits that server's batches, and hands over.

use std::io::{self, Write};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use bytes::Bytes;
use openraft::impls::ProgressResponder;
use tokio::sync::mpsc::unbounded_channel;
use tracing::{info, warn};

use super::context::Context;
use super::lease::{ISOLATION, Lease};
use super::raft::{Raft, leadership, majority_contact, metrics_of};
use super::report::Row;
use super::status;
use super::tenure::{Holder, Tenure};
use super::types::Leader;
use super::users;
use super::wire::until;
use openmqi_runtime::host::replica::Change;

const RETRY_PAUSE: Duration = Duration::from_millis(5);
/// How long a server has to stop before a handover, and how many heartbeats the election then has.
const STOP_PATIENCE: Duration = Duration::from_secs(30);
const ELECTION_PATIENCE: u32 = 30;

/// Begins a tenure, unless a handover is under way.
pub(super) fn begin(context: &Arc<Context>, leader: Leader) -> io::Result<()> {
    let Ok(_open) = context.seat.vacated.try_lock() else { return Ok(()) };
    let lease = Lease::new(context.settings.beat)?;
    let task = tokio::spawn(preside(Arc::clone(context), leader, lease.clone()));
    *context.seat.holder.lock() = Some(Holder { leader, lease, task });
    Ok(())
}

async fn preside(context: Arc<Context>, leader: Leader, lease: Lease) -> io::Result<()> {
    let raft = context.raft()?;
    // Once this is applied, so is all that any earlier engine will ever have committed.
    commit(raft, leader, Bytes::new()).await?;
    // The server could answer nobody before the lease has begun, and only a lease that has begun can run out.
    let has_begun = || {
        lease.renew(majority_contact(raft, leader)?);
        lease.is_certain().then_some(())
    };
    until(context.beats(ISOLATION), has_begun).await?;
    if let Err(error) = users::copy_out(&context) {
        warn!("the file of users cannot be brought up to date: {error}");
    }
    let ((proposals, mut proposed), (committed, commits)) = (unbounded_channel(), mpsc::channel());
    let (store, keys) = (Arc::clone(&context.store), Arc::clone(&context.dialler.keys));
    let tenure = Tenure { store, keys, proposals, commits, lease };
    context.seat.offers.send(tenure).map_err(|_| io::ErrorKind::BrokenPipe)?;
    (&context.seat.bell).write_all(&[0])?;
    while let Some(records) = proposed.recv().await {
        commit(raft, leader, records).await?;
        let _ = committed.send(());
    }
    Ok(())
}

/// Returns once this node has applied all that the group has committed.
pub(super) async fn commit_nothing(context: &Context) -> io::Result<()> {
    let raft = context.raft()?;
    let own = leadership(raft).map(|own| *own.leader_id());
    let lost = || io::Error::other(format!("{} no longer leads", context.settings.own.name));
    commit(raft, own.ok_or_else(lost)?, Bytes::new()).await.map_err(|_| lost())
}

async fn commit(raft: &Raft, leader: Leader, records: Bytes) -> io::Result<()> {
    loop {
        let (responder, outcome) = ProgressResponder::complete_only();
        raft.write(Change::Records(records.clone()))
            .with_leader(leader)
            .responder(responder)
            .await
            .map_err(io::Error::other)?;
        match outcome.await.map_err(io::Error::other)? {
            Ok(_) => return Ok(()),
            // A leader drops nothing from its own log, so it turned this away, having not heard from a majority lately.
            Err(_) if leadership(raft).is_some_and(|own| *own.leader_id() == leader) => {
                tokio::time::sleep(RETRY_PAUSE).await
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}

/// Has the server stop cleanly and another node lead. It gives that node's name.
pub(super) async fn hand_over(context: &Context, name: Option<&str>) -> io::Result<String> {
    let (raft, own) = (context.raft()?, &context.settings.own.name);
    if name == Some(own) {
        return Ok(own.clone());
    }
    let rows = status::rows(context, raft);
    let wanted = || rows.iter().filter(|row| row.id != context.id && name.is_none_or(|name| name == row.name));
    let Some(Row { id, name: successor, .. }) = wanted().filter(|row| row.is_in_sync()).min_by_key(|row| row.backlog)
    else {
        return Err(io::Error::other(match name {
            Some(name) if wanted().count() == 0 => format!("the group has no node {name}"),
            Some(name) => format!("{name} is not in sync"),
            None => "no other node is in sync".into(),
        }));
    };
    info!("handing over to {successor}");
    let _vacated = context.seat.vacated.lock().await;
    context.seat.holder.lock().iter().for_each(|holder| holder.lease.recall());
    let _ = until(STOP_PATIENCE, || (!context.seat.is_taken()).then_some(())).await;
    context.seat.clear();
    let term = metrics_of(raft).current_term;
    raft.trigger().transfer_leader(*id).await.map_err(io::Error::other)?;
    let elected = || context.leader().filter(|_| metrics_of(raft).current_term > term);
    match until(context.beats(ELECTION_PATIENCE), elected).await {
        Ok((_, leader)) if leader.name == *successor || name.is_none() && leader.name != *own => Ok(leader.name),
        Ok((_, leader)) => Err(io::Error::other(format!("{} was elected, and not {successor}", leader.name))),
        Err(_) => {
            // A leader that is handing over takes no work, and would wait for ever.
            raft.trigger().elect(false).await.map_err(io::Error::other)?;
            Err(io::Error::other(format!("{successor} did not take over")))
        }
    }
}
