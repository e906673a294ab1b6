//! The node's main task: it starts openraft, follows changes of leader, and keeps the log short.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use openraft::type_config::async_runtime::WatchReceiver;
use openraft::{Config, SnapshotPolicy};
use tokio::sync::oneshot;
use tokio::time::MissedTickBehavior;
use tracing::warn;

use super::context::NodeContext;
use super::erasure;
use super::failure::failed;
use super::formation;
use super::inbound::NodeListeners;
use super::key_sharing;
use super::leader;
use super::lease::{ISOLATION, PROMISE};
use super::members;
use super::outbound::NodeClientFactory;
use super::raft::{Raft, majority_contact, metrics_of, raft_leader};
use super::raft_storage::{RaftLog, RaftState};
use super::report;
use super::status;
use super::types::Metrics;
use super::users;
use crate::log::log_unless_repeated;
use openmqi_abi::Failure;

/// The bounds of the election timeout, in heartbeats. A replica stands for election after the longer of the two plus a
/// random time between them.
const ELECTION: [u32; 2] = [PROMISE / 2, PROMISE];
/// For nodes that are away, the log keeps a quarter of the state's size, within these bounds. Beyond that a snapshot is
/// as cheap.
const KEPT_BYTES: [u64; 2] = [2 << 20, 256 << 20];
/// For nodes that are catching up, the log keeps up to this many bytes.
const HELD_BYTES: u64 = 2 << 30;

pub async fn run(
    context: Arc<NodeContext>,
    listeners: NodeListeners,
    stopped: oneshot::Receiver<()>,
) -> Result<(), Failure> {
    tokio::spawn(listeners.answer(Arc::clone(&context)));
    let mut flushing = tokio::spawn(Arc::clone(&context.store).keep_flushing());
    let stop = async {
        let _ = stopped.await;
        if context.leader().is_some_and(|(id, _)| id == context.id)
            && let Err(error) = leader::hand_over(&context, None).await
        {
            warn!("this node leaves the lead to nobody: {error}");
        }
    };
    let outcome = tokio::select! {
        () = stop => Ok(()),
        failure = serve(&context) => failure,
        failure = &mut flushing => failure.unwrap_or_else(|panic| Err(panic.into())),
    };
    context.leadership.clear();
    let _ = context.home.with_group_socket(|path| std::fs::remove_file(path));
    outcome.map_err(failed)?;
    let Some(raft) = context.raft.get() else { return Ok(()) };
    let _ = raft.shutdown().await;
    context.store.flush().map_err(failed)
}

fn config(context: &NodeContext) -> io::Result<Config> {
    let milliseconds = |heartbeats| context.heartbeats(heartbeats).as_millis() as u64;
    let config = Config {
        heartbeat_interval: milliseconds(1),
        election_timeout_min: milliseconds(ELECTION[0]),
        election_timeout_max: milliseconds(ELECTION[1]),
        backoff: format!("10ms 20ms ...{}ms", milliseconds(2)),
        enable_pre_vote: Some(true),
        // A node does not store how far the log is committed, so after a restart only a new term tells it.
        enable_leader_restore: Some(false),
        // Without this, a node that was restored from a copy would make the leader panic.
        allow_log_reversion: Some(true),
        // `shorten_log` purges the log by its size in bytes, which no policy of openraft's can do.
        snapshot_policy: SnapshotPolicy::Never,
        max_in_snapshot_log_to_keep: u64::MAX,
        ..Config::default()
    };
    config.validate().map_err(io::Error::other)
}

/// Forms or joins the group, and then runs the node's tasks. It returns only with a failure.
async fn serve(context: &Arc<NodeContext>) -> io::Result<()> {
    let is_new = !context.store.is_in_group();
    if !is_new {
        // This node may have acknowledged a leader just before it last stopped, and must keep that promise.
        context.dialler.promise.renew(Instant::now());
    }
    formation::await_group(context).await?;
    let (network, store) = (NodeClientFactory(Arc::clone(&context.dialler)), &context.store);
    let raft = Raft::new(
        context.id,
        config(context)?.into(),
        network,
        RaftLog(Arc::clone(store)),
        RaftState(Arc::clone(store)),
    );
    let raft = raft.await.map_err(io::Error::other)?;
    let raft = context.raft.get_or_init(|| raft);
    if is_new && store.is_in_group() {
        raft.trigger().elect(true).await.map_err(io::Error::other)?;
    }
    tokio::try_join!(
        formation::join_group(context),
        monitor(context, raft),
        keep_updating_voters(context),
        key_sharing::keep_sharing(context),
        erasure::keep_erasing(context)
    )
    .map(drop)
}

async fn monitor(context: &Arc<NodeContext>, raft: &Raft) -> io::Result<()> {
    let (mut ticks, mut changes) = (tokio::time::interval(context.heartbeats(1)), raft.server_metrics());
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut announced, mut complaint, mut copied) = (String::new(), String::new(), None);
    loop {
        tokio::select! {
            _ = ticks.tick() => {}
            Ok(()) = changes.changed() => {}
        }
        let metrics = metrics_of(raft);
        metrics.running_state.clone().map_err(io::Error::other)?;
        if let Some((_, leader)) = context.leader() {
            log_unless_repeated(
                &mut announced,
                format!("{} leads the group, in term {}", leader.name, metrics.current_term),
            );
        }
        context.dialler.set_addresses(metrics.membership_config.nodes());
        update_leadership(context, raft)?;
        shorten_log(context, raft, &metrics).await?;
        context.store.check_disk()?;
        context.store.flush_soon();
        let users = context.store.users();
        if users != copied {
            match users::copy_out(context).map_err(|error| error.to_string()) {
                Ok(()) => copied = users,
                Err(why) => log_unless_repeated(
                    &mut complaint,
                    format!("the file of users cannot be brought up to date: {why}"),
                ),
            }
        }
    }
}

fn update_leadership(context: &Arc<NodeContext>, raft: &Raft) -> io::Result<()> {
    let (own, held) = (raft_leader(raft).map(|own| *own.leader_id()), context.leadership.leader());
    let is_isolated = |&own: &_| match majority_contact(raft, own) {
        Some(contact) if held == Some(own) => !context.leadership.renew(contact),
        Some(contact) => contact.elapsed() > context.heartbeats(ISOLATION),
        None => false,
    };
    let due = own.filter(|own| !is_isolated(own));
    if held.is_some() && held != due {
        warn!("this node has lost {}", if own.is_some() { "touch with the majority" } else { "the lead" });
    }
    if held.is_none() || held != due {
        context.leadership.clear();
        due.map(|leader| leader::begin(context, leader)).transpose()?;
    }
    Ok(())
}

async fn shorten_log(context: &NodeContext, raft: &Raft, metrics: &Metrics) -> io::Result<()> {
    let (store, Some(applied)) = (&context.store, metrics.last_applied) else { return Ok(()) };
    let next_of = |row: &report::NodeStatus| {
        metrics.replication.as_ref().and_then(|all| *all.get(&row.id)?).map(|last| last.index)
    };
    let rows = if metrics.replication.is_some() { status::rows(context, raft) } else { Vec::new() };
    let needed = rows.iter().filter(|row| row.is_connected && row.id != context.id).map(next_of);
    let slowest =
        needed.chain([Some(applied.index).filter(|_| !context.dialler.is_sending_snapshot())]).min().flatten();
    let kept = (store.state_bytes() / 4).clamp(KEPT_BYTES[0], KEPT_BYTES[1]);
    let unwanted = slowest.and_then(|slowest| store.last_before(kept, slowest));
    // The entries before an erasure may hold plain text.
    let erased = store.unpurged_erasure().filter(|&index| Some(index) <= slowest);
    if let Some(through) = unwanted.max(erased).max(store.last_before(HELD_BYTES, applied.index)) {
        // openraft purges no further than its last snapshot, so this takes effect at the next turn.
        raft.trigger().snapshot().await.map_err(io::Error::other)?;
        raft.trigger().purge_log(through).await.map_err(io::Error::other)?;
    }
    Ok(())
}

async fn keep_updating_voters(context: &NodeContext) -> io::Result<()> {
    loop {
        tokio::time::sleep(context.heartbeats(1)).await;
        if context.leadership.is_held() && members::due_voters(context).is_some() {
            let _guard = context.changing.lock().await;
            // A change that fails is tried again on the next turn.
            let _ = members::update_voters(context).await;
        }
    }
}
