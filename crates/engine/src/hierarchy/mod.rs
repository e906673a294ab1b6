//! Publish/subscribe across queue managers, which form a tree by each naming its PARENT.
//!
//! Each tells its parent and its children what is wanted on its side of their link, and they hold that as proxy
//! subscriptions. All that they send goes on transmission queues. A receiver channel hands it straight to this module,
//! so it takes effect in the step that takes it from the link.

mod clock;
mod demand;
mod explain;
mod former;
mod history;
mod kinship;
mod outbox;
mod proxies;
mod publications;
mod received;
mod replays;
mod retained;
mod wire;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

pub(super) use wire::{Trail, disown, is_between_relations, is_control};

use super::queue::{QueueId, Tenure};
use super::record::Stored;
use super::resolve::Address;
use super::room::Need;
use super::shelf::Position;
use super::subscription::SubscriptionId;
use super::{ConnectionId, Engine, Notice};
use clock::{Clock, SavedClock, Time};
use demand::{Demand, Interest};
use former::{Former, SavedFormer};
use history::{History, SavedTopic};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind};
use openmqi_model::{Charge, Message, Name};
use received::{Received, SavedPage};
use replays::Replays;
use wire::{CONTROL, Control, PUBLICATIONS};

const RELATION_BYTES: usize = 4096;
/// What a record takes on the disk besides its value.
const RECORD_BYTES: u64 = 1024;
/// Beyond so many patterns that wait for a review, every topic is reviewed.
const MOST_TO_REVIEW: usize = 1000;

#[derive(Default)]
pub(super) struct Hierarchy {
    /// The parent, once it has agreed, and the children.
    relations: BTreeMap<Name, Relation>,
    /// Those that were, while publications may be on their way to them.
    formers: BTreeMap<Name, Former>,
    /// While PARENT names one that has not agreed.
    suit: Option<Suit>,
    /// Kept only while there is a relation.
    demand: Demand,
    proxies: BTreeMap<(Name, Interest), SubscriptionId>,
    clock: Clock,
    /// A publication that was put here no later than this may not have been sent to a relation that wants it.
    last_missed: Time,
    /// The serial at which a replay from afar was last delivered.
    last_replay: u64,
    received: Received,
    history: History,
    /// The patterns of subscriptions that have gone, under which something may be kept that is no longer needed.
    to_review: BTreeSet<Interest>,
    /// The strangers for whose refusals there was no room, and why each is refused.
    unsent_refusals: BTreeMap<Name, String>,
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

/// All else that outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) enum Saved {
    Clock(SavedClock),
    Former(SavedFormer),
    Page(SavedPage),
    Topic(SavedTopic),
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
    /// The hierarchy's time, with how many answers are to follow it.
    time: Option<u8>,
    /// Drains and their answers, which follow all of the above.
    in_turn: VecDeque<outbox::InTurn>,
    replays: Replays,
    /// Whether it has sent a retained publication that nobody wants any more.
    tidying: bool,
}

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
        !self.relations.is_empty() || !self.formers.is_empty()
    }

    /// Whether other queue managers may know of this one's publications, or have sent it theirs.
    #[inline]
    pub fn has_been_used(&self) -> bool {
        self.clock.last() > 0 || self.is_joined()
    }

    /// For a command, which may have made a route or some room, or taken them away.
    pub fn try_again(&mut self) {
        self.is_pending |= self.is_joined() || self.due.is_some();
    }

    /// Whether it is the parent, or a former one.
    fn is_above(&self, name: Name) -> bool {
        self.relations.get(&name).is_some_and(Relation::is_parent)
            || self.formers.get(&name).is_some_and(|former| former.saved.was_parent)
    }

    fn replays_of(&mut self, name: Name) -> Option<&mut Replays> {
        let of_former = self.formers.get_mut(&name).map(|former| &mut former.replays);
        self.relations.get_mut(&name).map(|relation| &mut relation.owed.replays).or(of_former)
    }

    /// A relation wants publications that it has not been sent, and a unit of work may be about to retain one of them.
    fn note_miss(&mut self) {
        self.last_missed = self.clock.last();
    }

    fn review(&mut self, within: Interest) {
        self.to_review.insert(within);
        self.is_pending = true;
        if self.to_review.len() > MOST_TO_REVIEW {
            self.review_every_topic();
        }
    }

    fn review_every_topic(&mut self) {
        (self.to_review, self.is_pending) = ([Interest::everything()].into(), true);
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

    pub(super) fn restore_for_hierarchy(&mut self, record: u64, saved: Saved) {
        match saved {
            Saved::Clock(clock) => self.hierarchy.clock = Clock::restored(record, clock),
            Saved::Former(former) => self.restore_former(record, former),
            Saved::Page(page) => self.restore_page(record, page),
            Saved::Topic(topic) => self.restore_history(record, topic),
        }
    }

    fn save_for_hierarchy(&mut self, record: u64, saved: Saved) {
        self.store.set(record, Stored::Hierarchy(Box::new(saved)));
    }

    /// There is room beside any persistent message that was accepted. A full disk must not stop non-persistent ones.
    fn save_if_there_is_room(&mut self, record: u64, saved: Saved) {
        let bytes = RECORD_BYTES + borsh::object_length(&saved).unwrap_or(0) as u64;
        if self.room.claim(bytes, Need::Bookkeeping) {
            self.save_for_hierarchy(record, saved);
        }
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
        self.forget_silent_routes();
        // A repair may have lost a relation's record.
        let mut strangers: BTreeSet<_> = self.hierarchy.proxies.keys().map(|&(name, _)| name).collect();
        let Hierarchy { relations, formers, .. } = &self.hierarchy;
        strangers.retain(|name| !relations.contains_key(name) && !formers.contains_key(name));
        strangers.into_iter().for_each(|name| self.remove_proxies_of(name));
        let owed = self.hierarchy.formers.values().map(|former| former.saved).filter(|saved| saved.was_owed_replays);
        for SavedFormer { name, .. } in owed.collect::<Vec<_>>() {
            let topics = self.retained_for_proxies_of(name);
            self.hierarchy.replays_of(name).into_iter().for_each(|replays| replays.add(topics.iter().cloned()));
        }
        self.note_lost_copies();
        if self.hierarchy.has_been_used() {
            self.hierarchy.review_every_topic();
        }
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
        self.time_after(trail.time.unwrap_or(0));
        if is_control {
            let control = Control::read(&message)?;
            if let Some(time) = trail.time.filter(|_| !matches!(control, Control::Time { .. })) {
                self.correct_clock_of(from, time);
            }
            self.hear_relation(from, trail.is_downward, control, actor)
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
            let cause = relation.error.clone().or_else(|| relation.owed.replays.cause());
            status(name, relation.is_parent(), state, cause.as_ref())
        });
        let formers = (self.hierarchy.formers.iter())
            .map(|(&name, former)| status(name, former.saved.was_parent, MQPS_STATUS_STOPPING, Some(&former.cause())));
        let mut all: Vec<_> = suitor.chain(relations).chain(formers).collect();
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
