//! Decides which certificates a node accepts: those of its group's members, and of nodes that an administrator has
//! admitted.

use std::io;

use futures_util::future::join_all;
use openraft::type_config::async_runtime::WatchReceiver;

use super::context::NodeContext;
use super::protocol::{MemberList, NodeAnswer, NodeRequest};
use super::tls::Certificate;
use super::types::place_of;
use openmqi_runtime::host::replica::GroupMember;

/// Returns the latest list of members that this node knows of.
pub fn member_list(context: &NodeContext) -> MemberList {
    let mut own = MemberList::default();
    if let Some(raft) = context.raft.get() {
        let group_membership = raft.metrics().borrow_watched().membership_config.clone();
        own.place = group_membership.log_id().map(place_of);
        own.members = group_membership.nodes().map(|(_, member)| member.clone()).collect();
    }
    if let (None, Some((place, group_membership))) = (own.place, context.store.applied_state().1) {
        own = MemberList { place: Some(place), members: group_membership.members.into_values().collect() };
    }
    let learned = context.admission.learned.lock();
    if learned.place > own.place { learned.clone() } else { own }
}

/// Until there is a group, `--peers` says who may be in it. After that it can only give a member another address.
fn admitted(context: &NodeContext) -> Vec<GroupMember> {
    let MemberList { place, members } = member_list(context);
    let counts = |peer: &&GroupMember| {
        place.is_none() || !members.contains(peer) && members.iter().any(|member| member.name == peer.name)
    };
    context.settings.peers.iter().filter(counts).chain(&members).cloned().collect()
}

async fn ask_members(context: &NodeContext) {
    let Ok(_guard) = context.admission.asking.try_lock() else { return };
    let ask = async |member: GroupMember| {
        let answer = context.dialler.ask(None, &member, &NodeRequest::Members, context.dialler.timeout()).await;
        let mut learned = context.admission.learned.lock();
        if let Ok(NodeAnswer::Members(list)) = answer
            && list.place > learned.place
        {
            *learned = list;
        }
    };
    let mut asked = Vec::new();
    for member in admitted(context).into_iter().filter(|member| member.name != context.settings.own.name) {
        asked.push(ask(member));
    }
    join_all(asked).await;
}

/// The other end of a connection that was made to this node.
pub struct CallingNode {
    /// It is `None` in a group with a shared key, where holding the key is the only test.
    certificate: Option<Certificate>,
    member: Option<GroupMember>,
}

impl CallingNode {
    pub fn new(certificate: Option<Certificate>) -> Self {
        Self { certificate, member: None }
    }

    /// Fails unless the caller is a member. It runs for every request, so that a removed node loses its open
    /// connections.
    pub async fn check(&mut self, context: &NodeContext) -> io::Result<()> {
        let Some(certificate) = &self.certificate else { return Ok(()) };
        if self.member.as_ref().is_some_and(|member| admitted(context).contains(member)) {
            return Ok(());
        }
        let holder = || admitted(context).into_iter().find(|member| certificate.check_is_of(member).is_ok());
        if holder().is_none() {
            ask_members(context).await;
        }
        self.member = holder();
        self.member.as_ref().map(drop).ok_or_else(|| {
            let name = certificate.common_name();
            io::Error::other(format!(
                "it knows no member {name} on a host that this node's certificate names; \
                 to let this node in, run openmqi group admit {name}=HOST:PORT on a member"
            ))
        })
    }
}
