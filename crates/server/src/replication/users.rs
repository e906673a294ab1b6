//! The file of users. The group replicates its text, and each node writes a copy to its own folder.

use std::collections::BTreeMap;
use std::io;

use super::context::NodeContext;
use super::majority::commit_change;
use super::protocol::poll_until;
use openmqi_runtime::directory::Users;
use openmqi_runtime::host::replica::ReplicatedChange;

/// Applies to `text` the changes that turned `old` into `new`. The file that a command edited may have been behind the
/// group's.
fn edited(text: &str, old: &str, new: &str) -> String {
    let [mut lines, old, new] =
        [text, old, new].map(|text| BTreeMap::from_iter(text.lines().filter_map(|line| line.split_once(':'))));
    lines.retain(|name, _| new.contains_key(name) || !old.contains_key(name));
    lines.extend(new.iter().filter(|&(name, rest)| old.get(name) != Some(rest)));
    lines.iter().map(|(name, rest)| format!("{name}:{rest}\n")).collect()
}

/// Commits an edit. It runs on the leader, with [`NodeContext::changing`] held and everything applied. It then updates
/// the leader's file, since logins are checked against that.
pub async fn edit(context: &NodeContext, old: &str, new: &str) -> io::Result<()> {
    let text = edited(&context.store.users().unwrap_or_default(), old, new);
    commit_change(context, context.raft()?.client_write(ReplicatedChange::Users(text))).await?;
    copy_out(context)
}

/// Makes this node's file hold what the group does.
pub fn copy_out(context: &NodeContext) -> io::Result<()> {
    match context.store.users() {
        Some(text) if Users::text(&context.home).ok().as_deref() != Some(&*text) => Users::write(&context.home, &text),
        _ => Ok(()),
    }
}

/// Waits briefly for this node to apply an edit. The group has committed it, so a timeout is no failure.
pub async fn await_own_copy(context: &NodeContext, old: &str, new: &str) -> io::Result<()> {
    let has_it = || context.store.users().filter(|own| **own == edited(own, old, new));
    let _ = poll_until(context.dialler.timeout(), has_it).await;
    copy_out(context)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_edit_of_a_stale_file_keeps_what_others_did_meanwhile() {
        let (old, new) = ("ann::1\nbob::1\ncat::1\ndan::1\n", "ann::1\ncat::2\ndan::1\neve::1\n");
        assert_eq!(super::edited("ann::9\nbob::1\ncat::1\nzoe::1\n", old, new), "ann::9\ncat::2\neve::1\nzoe::1\n");
    }
}
