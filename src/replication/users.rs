//! The file of users, whose text the group holds and each node copies out.

use std::io;

use super::Context;
use super::wire::until;
use crate::directory::Users;
use crate::host::replica::Change;

/// On the leader, with the lock on changes.
pub async fn replace(context: &Context, old: &str, new: String) -> io::Result<()> {
    let raft = context.raft()?;
    // A new leader has not always applied all that it holds.
    raft.write_blank().await.map_err(io::Error::other)?;
    if context.store.users().as_deref() != Some(old) {
        return Err(io::Error::other("the group's users are not those in this file; try again"));
    }
    raft.client_write(Change::Users(new)).await.map(drop).map_err(io::Error::other)
}

/// Makes this node's file hold what the group does.
pub fn copy_out(context: &Context) -> io::Result<()> {
    match context.store.users() {
        Some(text) if Users::text(&context.home).ok().as_deref() != Some(&*text) => Users::write(&context.home, &text),
        _ => Ok(()),
    }
}

/// The group has `text`, so a node that does not hear of it soon is merely behind.
pub async fn await_own_copy(context: &Context, text: &str) -> io::Result<()> {
    let _ = until(context.dialler.patience(), || context.store.users().filter(|own| **own == *text)).await;
    copy_out(context)
}
