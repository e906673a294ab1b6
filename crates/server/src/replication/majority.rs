//! Work on the leader that gives up when the leader loses its majority.

use std::io;
use std::time::Instant;

use super::context::NodeContext;
use super::lease::ISOLATION;
use super::protocol::{COMMAND_TIMEOUT, with_timeout};
use super::raft::{majority_contact, raft_leader};

/// Runs `work` on the leader, and gives up if it loses the leadership or its majority.
pub async fn with_majority<T>(context: &NodeContext, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    let (raft, started) = (context.raft()?, Instant::now());
    let has_majority = || {
        raft_leader(raft).is_some_and(|own| {
            majority_contact(raft, *own.leader_id()).unwrap_or(started).elapsed() <= context.heartbeats(ISOLATION)
        })
    };
    let loss = async {
        while has_majority() {
            tokio::time::sleep(context.heartbeats(1)).await;
        }
    };
    tokio::select! {
        biased;
        () = loss => Err(io::Error::other(format!("{} has no majority of the group", context.settings.own.name))),
        done = with_timeout(COMMAND_TIMEOUT, work) => done,
    }
}

/// Waits for a change to be committed. One that fails may be in the log, where a later leader can commit it.
pub async fn commit_change<T, E: ToString>(
    context: &NodeContext,
    change: impl Future<Output = Result<T, E>>,
) -> io::Result<()> {
    let change = async { change.await.map(drop).map_err(|error| io::Error::other(error.to_string())) };
    with_majority(context, change).await.map_err(in_doubt)
}

pub fn in_doubt(error: io::Error) -> io::Error {
    io::Error::other(format!("{error}; the change may yet be made, so repeat it when the group has a leader"))
}
