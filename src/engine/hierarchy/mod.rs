//! Publish/subscribe across queue managers, which form a tree by each naming its PARENT.
//!
//! Each tells its parent and its children what is wanted on its side of their link, and they hold that as proxy
//! subscriptions. All that they send goes on transmission queues. A receiver channel hands it straight to this module,
//! so it takes effect in the step that takes it from the link.

mod demand;
mod explain;
mod kinship;
mod outbox;
mod proxies;
mod publications;
mod wire;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

pub(super) use wire::{Trail, disown, is_between_relations, is_control};

use super::queue::{QueueId, Tenure};
use super::resolve::Address;
use super::shelf::Position;
use super::subscription::SubscriptionId;
use super::{ConnectionId, Engine, Notice};
use crate::abi::*;
use crate::admin::{Attribute as A, Attributes, Kind};
use crate::message::{Charge, Message, Name};
use demand::{Demand, Interest};
use wire::{CONTROL, Control, PUBLICATIONS};

const RELATION_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Hierarchy {
    /// The parent, once it has agreed, and the children.
    relations: BTreeMap<Name, Relation>,
    /// While PARENT names one that has not agreed.
    suit: Option<Suit>,
    /// Kept only while there is a relation.
    demand: Demand,
    proxies: BTreeMap<(Name, Interest), SubscriptionId>,
    /// Subscriptions with lower ids were made before the start.
    first_new: u64,
    /// The last stranger that was told to stop sending publications, and when.
    dismissed: Option<(Name, Duration)>,
    /// Whether something may have to be sent, once the step in hand has ended.
    pub is_pending: bool,
    /// When to try again what could not be sent.
    pub due: Option<Duration>,
}

/// What outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct SavedRelation {
    name: Name,
    /// For the parent: itself, and then those above it. Empty for a child.
    line: Vec<Name>,
}

struct Relation {
    record: u64,
    saved: SavedRelation,
    /// Until it has said all that it wants.
    is_new: bool,
    owed: Owed,
    /// Where the latest control messages for it were put.
    sent: VecDeque<(QueueId, Position)>,
    /// Why what it is owed cannot be sent.
    error: Option<String>,
    _charge: Charge,
}

/// What a relation has not been sent yet.
#[derive(Default)]
struct Owed {
    /// A request to say again all that it wants.
    greeting: bool,
    /// For a child.
    line: bool,
    /// All that is wanted of it, which makes `changes` needless.
    everything: bool,
    changes: BTreeSet<Interest>,
    replays: Replays,
    /// Whether it has sent a retained publication that nobody wants any more.
    tidying: bool,
}

/// The topics whose retained publications a relation is to get, each with whether it has been sent that before.
type Replays = BTreeMap<Arc<str>, bool>;

#[derive(PartialEq)]
enum Suit {
    /// With what stood in the way, if it has been tried.
    Unsent(Option<String>),
    Sent,
    Refused(String),
}

impl Relation {
    fn is_parent(&self) -> bool {
        !self.saved.line.is_empty()
    }

    /// Has both ends say afresh all that they want.
    fn resynchronise(&mut self) {
        (self.owed.greeting, self.owed.everything) = (true, true);
    }
}

impl Hierarchy {
    #[inline]
    pub fn is_joined(&self) -> bool {
        !self.relations.is_empty()
    }

    /// For a command, which may have made a route or some room, or taken them away.
    pub fn try_again(&mut self) {
        self.is_pending |= self.is_joined() || self.due.is_some();
    }

    fn ancestors(&self) -> &[Name] {
        self.relations.values().find(|it| it.is_parent()).map_or(&[], |parent| &parent.saved.line)
    }
}

impl Engine {
    pub(super) fn restore_relation(&mut self, record: u64, saved: SavedRelation) {
        let (owed, sent, _charge) = (Owed::default(), VecDeque::new(), self.memory.charge(RELATION_BYTES));
        let relation = Relation { record, saved, is_new: false, owed, sent, error: None, _charge };
        self.hierarchy.relations.insert(relation.saved.name, relation);
    }

    /// Defines the two queues if they are missing, and makes up for whatever the last run did not get to say.
    pub(super) fn start_hierarchy(&mut self) {
        for name in [CONTROL, PUBLICATIONS] {
            if self.queues.find(&name).is_none() {
                let mut attributes = Attributes::defaults(Kind::LocalQueue);
                attributes.set(A::PUT, MQQA_PUT_INHIBITED);
                self.create_queue(name, attributes, Tenure::Permanent);
            }
        }
        self.hierarchy.first_new = self.next_serial();
        // A repair may have lost a relation's record.
        let mut strangers: BTreeSet<_> = self.hierarchy.proxies.keys().map(|&(name, _)| name).collect();
        strangers.retain(|name| !self.hierarchy.relations.contains_key(name));
        strangers.into_iter().for_each(|name| self.remove_proxies_of(name));
        self.recount_demand();
        self.resynchronise_relations();
        // Nothing is sent until the host has said how much room the disk has.
        self.hierarchy.due = std::mem::take(&mut self.hierarchy.is_pending).then_some(self.now.steady);
    }

    /// Acts on a message that [`is_between_relations`] and has come over a channel, or passes it on. With
    /// `by_context`, a publication needs its own user's authority and not the channel's.
    pub(super) fn receive_from_relation(
        &mut self,
        id: ConnectionId,
        to: Address,
        mut message: Message,
        by_context: bool,
    ) -> Result<(), Failure> {
        let is_control = is_control(&message);
        let queue = if is_control { CONTROL } else { PUBLICATIONS };
        let alternate = (by_context && !is_control).then_some(message.descriptor.context.identity.user);
        let actor = self.authorize_relation(id, alternate, Address { queue, ..to })?;
        self.authorize_content(id, &message)?;
        super::put::check_message(&message)?;
        if !self.is_here(to.queue_manager) {
            self.stage_for(to.queue_manager, queue, message)?;
            self.settle();
            return Ok(());
        }
        let trail = Trail::take(&mut message);
        let from = trail.sender().filter(|&from| from != self.config.name).ok_or_else(wire::malformed)?;
        if is_control {
            self.hear_relation(from, Control::read(&message)?, actor)
        } else {
            self.receive_publication(from, trail, message, &actor)
        }
    }

    /// What DISPLAY PUBSUB shows of the parent and of each child.
    pub(super) fn relation_statuses(&self) -> Vec<Attributes> {
        let status = |name: Name, is_parent, state: i32, cause: Option<&String>| {
            let mut status = Attributes::defaults(Kind::PubSubStatus);
            status.set(A::QMNAME, &*name.text());
            status.set(A::PUBSUB_TYPE, if is_parent { MQPSST_PARENT } else { MQPSST_CHILD });
            status.set(A::PUBSUB_STATUS, state);
            status.extend([A::SUBCOUNT, A::TPCOUNT].map(|count| (count, MQPSCT_NONE.into())));
            match cause {
                Some(cause) => status.set(A::CAUSE, cause.as_str()),
                None => status.omit(A::CAUSE),
            }
            status
        };
        let suitor = self.hierarchy.suit.iter().map(|suit| {
            let (state, cause) = match suit {
                Suit::Unsent(None) | Suit::Sent => (MQPS_STATUS_STARTING, None),
                Suit::Unsent(Some(cause)) => (MQPS_STATUS_ERROR, Some(cause)),
                Suit::Refused(cause) => (MQPS_STATUS_REFUSED, Some(cause)),
            };
            status(self.named_parent(), true, state, cause)
        });
        let relations = self.hierarchy.relations.iter().map(|(&name, relation)| {
            let state = match relation {
                Relation { error: Some(_), .. } => MQPS_STATUS_ERROR,
                Relation { is_new: true, .. } => MQPS_STATUS_STARTING,
                _ => MQPS_STATUS_ACTIVE,
            };
            status(name, relation.is_parent(), state, relation.error.as_ref())
        });
        let mut all: Vec<_> = suitor.chain(relations).collect();
        all.sort_by_key(|status| status.integer(A::PUBSUB_TYPE));
        all
    }

    fn named_parent(&self) -> Name {
        Name::new(self.attributes.text(A::PARENT))
    }

    fn log_for_hierarchy(&mut self, line: String) {
        self.notices.push_back(Notice::Log(format!("hierarchy: {}", line.replace(char::is_control, " "))));
    }
}
