//! The leader's changes to the group's membership. The caller of each must hold [`NodeContext::changing`].

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use openraft::ChangeMembers;
use tracing::info;

use super::context::NodeContext;
use super::majority::commit_change;
use super::raft::metrics_of;
use super::report::NodeStatus;
use super::status;
use openmqi_runtime::host::replica::GroupMember;

async fn change(context: &NodeContext, change: ChangeMembers<u64, GroupMember>) -> io::Result<()> {
    commit_change(context, context.raft()?.change_membership(change, false)).await
}

/// Adds a node, or changes its address. A new node has no vote until it has caught up, and then replaces any voter of
/// the same name.
pub async fn admit(context: &NodeContext, id: u64, member: GroupMember) -> io::Result<()> {
    let rows = status::rows(context, context.raft()?);
    if rows.iter().any(|row| row.id == id && row.address == member.address) {
        return Ok(());
    }
    let same_name = || rows.iter().filter(|row| row.name == member.name && row.id != id);
    if let Some(NodeStatus { name, address, .. }) = same_name().find(|row| row.is_connected) {
        return Err(io::Error::other(format!("it has a node {name} that is running, at {address}")));
    }
    let abandoned = same_name().filter(|row| !row.is_voter).map(|row| row.id).collect();
    let news = format!("node {} is joining, at {}", member.name, member.address);
    let changes = vec![ChangeMembers::RemoveNodes(abandoned), ChangeMembers::SetNodes(BTreeMap::from([(id, member)]))];
    change(context, ChangeMembers::Batch(changes)).await.inspect(|()| info!("{news}"))
}

/// Lists a node before it has asked to join, so that every member accepts its certificate.
///
/// The placeholder has a random id. It is removed when a node of that name joins or moves, or when a new placeholder is
/// made for the name.
pub async fn add_placeholder(context: &NodeContext, member: GroupMember) -> io::Result<()> {
    let (rows, GroupMember { name, address }) = (status::rows(context, context.raft()?), &member);
    if let Some(other) = rows.iter().find(|row| row.address == *address && row.name != *name) {
        return Err(io::Error::other(format!("{address} is the address of node {}", other.name)));
    }
    let (present, awaited): (Vec<_>, Vec<_>) =
        rows.iter().filter(|row| row.name == *name).partition(|row| row.is_voter || row.is_connected);
    let mut changes = vec![ChangeMembers::RemoveNodes(awaited.iter().map(|row| row.id).collect())];
    if present.iter().all(|row| row.address != *address) {
        let mut id = [0; 8];
        aws_lc_rs::rand::fill(&mut id).map_err(io::Error::other)?;
        changes.push(ChangeMembers::SetNodes(BTreeMap::from([(u64::from_le_bytes(id), member.clone())])));
    }
    change(context, ChangeMembers::Batch(changes)).await.inspect(|()| info!("node {name} may join, at {address}"))
}

/// Returns the voters that the group should have, if they differ from those that it has.
pub fn due_voters(context: &NodeContext) -> Option<BTreeSet<u64>> {
    let raft = context.raft.get()?;
    // An earlier leader may have left a change half made.
    if let [_, goal] = metrics_of(raft).membership_config.get_joint_config().as_slice() {
        return Some(goal.clone());
    }
    let rows = status::rows(context, raft);
    let ready = rows.iter().find(|row| !row.is_voter && row.has_caught_up())?;
    Some(rows.iter().filter(|row| row.is_voter && row.name != ready.name).chain([ready]).map(|row| row.id).collect())
}

pub async fn update_voters(context: &NodeContext) -> io::Result<()> {
    let Some(voters) = due_voters(context) else { return Ok(()) };
    change(context, ChangeMembers::ReplaceAllVoters(voters)).await?;
    log_voters(context)
}

pub async fn remove(context: &NodeContext, name: &str) -> io::Result<()> {
    let rows = status::rows(context, context.raft()?);
    let (leaving, staying): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.name == name);
    let staying: Vec<_> = staying.into_iter().filter(|row| row.is_voter).collect();
    if leaving.is_empty() {
        return Err(io::Error::other(format!("the group has no node {name}")));
    } else if name == context.settings.own.name {
        return Err(io::Error::other(format!("{name} is the leader; openmqi group handover makes another one")));
    } else if 2 * staying.iter().filter(|row| row.is_connected).count() <= staying.len() {
        return Err(io::Error::other(format!("without {name}, no majority of the nodes would be running")));
    }
    let ids = |are_voters| leaving.iter().filter(|row| row.is_voter == are_voters).map(|row| row.id).collect();
    let changes = vec![ChangeMembers::RemoveNodes(ids(false)), ChangeMembers::RemoveVoters(ids(true))];
    change(context, ChangeMembers::Batch(changes)).await?;
    log_voters(context)
}

fn log_voters(context: &NodeContext) -> io::Result<()> {
    let voters = status::rows(context, context.raft()?).into_iter().filter(|row| row.is_voter);
    info!("the group is now {}", Vec::from_iter(voters.map(|row| row.name)).join(", "));
    Ok(())
}
