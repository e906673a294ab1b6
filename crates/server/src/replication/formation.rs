//! Gets a node into a group: it founds one with the other nodes, or asks to join theirs.

use std::collections::BTreeMap;
use std::io;

use futures_util::future::join_all;
use tracing::info;

use super::context::NodeContext;
use super::protocol::{Introduction, NodeAnswer, NodeCommand, NodeRequest, unexpected};
use crate::log::log_unless_repeated;
use openmqi_runtime::directory::Users;
use openmqi_runtime::host::replica::{GroupMember, GroupMembership};

pub fn introduce(context: &NodeContext) -> Introduction {
    Introduction {
        id: context.id,
        is_in_group: context.store.is_in_group(),
        is_unreplicated: context.store.is_unreplicated(),
        peers: context.settings.peers.iter().map(|peer| peer.name.clone()).collect(),
        leader: context.leader(),
    }
}

/// Asks all these nodes at once to introduce themselves.
pub async fn ask_each<'a>(
    context: &NodeContext,
    nodes: impl IntoIterator<Item = (Option<u64>, &'a GroupMember)>,
) -> Vec<(&'a GroupMember, io::Result<Introduction>)> {
    let ask = async |id, member: &GroupMember| {
        if member.name == context.settings.own.name {
            return Ok(introduce(context));
        }
        match context.dialler.ask(id, member, &NodeRequest::Introduce, context.dialler.short_timeout()).await? {
            NodeAnswer::Introduction(introduction) => Ok(introduction),
            _ => Err(unexpected()),
        }
    };
    let mut asked = Vec::new();
    for (id, member) in nodes {
        let answer = ask(id, member);
        asked.push(async move { (member, answer.await) });
    }
    join_all(asked).await
}

async fn ask_peers(context: &NodeContext) -> Vec<(&GroupMember, io::Result<Introduction>)> {
    let peers: Vec<_> = context.settings.peers.iter().map(|peer| (None, peer)).collect();
    ask_each(context, peers).await
}

/// Waits until there is a group.
///
/// One is founded only when every node answers that it has none, so nodes that lost their disks cannot start a second.
pub async fn await_group(context: &NodeContext) -> io::Result<()> {
    let mut last_line = String::new();
    while !context.store.is_in_group() {
        let (own, nodes) = (introduce(context), ask_peers(context).await);
        let names = |test: &dyn Fn(&io::Result<Introduction>) -> bool| {
            Vec::from_iter(nodes.iter().filter(|(_, it)| test(it)).map(|(member, _)| member.name.as_str()))
        };
        let those = |test: &dyn Fn(&Introduction) -> bool| names(&|it| it.as_ref().is_ok_and(test));
        let (absent, holders) = (names(&Result::is_err), those(&|it| it.is_unreplicated));
        let (in_group, disagreeing) = (those(&|it| it.is_in_group), those(&|it| it.peers != own.peers));
        let founder = holders.first().copied().unwrap_or(&own.peers[0]);
        let obstacle = if let Some(member) = in_group.first() {
            if !own.is_unreplicated {
                break;
            }
            return Err(io::Error::other(format!(
                "{member} is in a group already, and joining it would replace the queue manager that is here; \
                 if that is meant, delete this one with dltmqm first"
            )));
        } else if !absent.is_empty() {
            format!("{} must start too", absent.join(" and "))
        } else if !disagreeing.is_empty() {
            format!("{} must name the same nodes in --peers", disagreeing.join(" and "))
        } else if holders.len() > 1 {
            format!(
                "{} each hold a queue manager; stop all but one, and delete theirs with dltmqm",
                holders.join(" and ")
            )
        } else if founder != context.settings.own.name {
            format!("{founder} is to found it")
        } else {
            let members: BTreeMap<_, _> =
                nodes.iter().filter_map(|(member, it)| Some((it.as_ref().ok()?.id, (*member).clone()))).collect();
            let group_membership = GroupMembership { voters: vec![members.keys().copied().collect()], members };
            context.store.found(context.id, group_membership, Users::text(&context.home)?)?;
            info!("this node has founded the group of {}", own.peers.join(", "));
            break;
        };
        log_unless_repeated(&mut last_line, format!("there is no group yet: {obstacle}"));
        tokio::time::sleep(context.heartbeats(1)).await;
    }
    context.home.set_node(Some(&context.settings.own.name)).map_err(|failure| io::Error::other(failure.cause))
}

/// Asks the leader to add this node, if it is new or has a new address. A node that was removed does not ask.
pub async fn join_group(context: &NodeContext) -> io::Result<()> {
    let (own, mut last_line) = (&context.settings.own, String::new());
    loop {
        let group_membership = context.store.applied_state().1;
        if group_membership.is_some_and(|(_, group_membership)| {
            group_membership.members.get(&context.id).is_none_or(|listed| listed == own)
        }) {
            return Ok(());
        }
        let nodes = ask_peers(context).await;
        let join = NodeRequest::Command(NodeCommand::Join { id: context.id, member: own.clone() });
        let joined = match nodes.into_iter().find_map(|(_, it)| it.ok()?.leader) {
            Some((id, leader)) => context.dialler.ask(Some(id), &leader, &join, context.dialler.timeout()).await,
            None => Err(io::Error::other("it has no leader")),
        };
        if let Err(error) = joined {
            log_unless_repeated(&mut last_line, format!("this node is waiting to join its group: {error}"));
        }
        tokio::time::sleep(context.heartbeats(2)).await;
    }
}
