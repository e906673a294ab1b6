//! What a member of a publish/subscribe hierarchy knows of the others.

pub mod clock;
pub mod demand;
pub mod former;
pub mod history;
pub mod received;
pub mod replays;
pub mod version;
pub mod wire;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::message_list::Position;
use super::queue::QueueId;
use super::subscription::SubscriptionId;
use clock::{Clock, SavedClock, Time};
use demand::{Demand, Interest};
use former::{Former, SavedFormer};
use history::{RetainedHistory, SavedTopic};
use openmqi_model::{Charge, Name};
use received::{Received, SavedPage};
use replays::Replays;
use wire::Control;

pub const RELATION_BYTES: usize = 4096;

/// Beyond so many patterns that wait for a review, every topic is reviewed.
const MOST_TO_REVIEW: usize = 1000;

#[derive(Default)]
pub struct Hierarchy {
    /// The parent, once it has agreed, and the children.
    pub relations: BTreeMap<Name, Relation>,
    /// Those that were, while publications may be on their way to them.
    pub formers: BTreeMap<Name, Former>,
    /// While PARENT names one that has not agreed.
    pub suit: Option<JoinRequest>,
    /// Kept only while there is a relation.
    pub demand: Demand,
    pub proxies: BTreeMap<(Name, Interest), SubscriptionId>,
    pub clock: Clock,
    /// A publication that was put here no later than this may not have been sent to a relation that wants it.
    pub last_missed: Time,
    /// The serial at which a replay from afar was last delivered.
    pub last_replay: u64,
    pub received: Received,
    pub history: RetainedHistory,
    /// The patterns of subscriptions that have gone, under which something may be kept that is no longer needed.
    pub to_review: BTreeSet<Interest>,
    /// The strangers for whose refusals there was no room, and why each is refused.
    pub unsent_refusals: BTreeMap<Name, String>,
    /// The last stranger that was told to stop sending publications, and when.
    pub dismissed: Option<(Name, Duration)>,
    /// Whether something may have to be sent, once the step in hand has ended.
    pub is_pending: bool,
    /// When to try again what could not be sent.
    pub due: Option<Duration>,
}

/// What outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedRelation {
    pub name: Name,
    /// For the parent: itself, and then those above it. Empty for a child.
    pub line: Vec<Name>,
}

/// All else that outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Saved {
    Clock(SavedClock),
    Former(SavedFormer),
    Page(SavedPage),
    Topic(SavedTopic),
}

pub struct Relation {
    pub record: u64,
    pub saved: SavedRelation,
    /// Until it has said all that it wants.
    pub is_new: bool,
    pub owed: Unsent,
    /// Where the latest control messages for it were put.
    pub sent: VecDeque<(QueueId, Position)>,
    /// Why what it is owed cannot be sent.
    pub error: Option<String>,
    pub _charge: Charge,
}

/// What a relation has not been sent yet.
#[derive(Default)]
pub struct Unsent {
    /// A request to say again all that it wants.
    pub greeting: bool,
    /// For a child.
    pub line: bool,
    /// All that is wanted of it, which makes `changes` needless.
    pub everything: bool,
    pub changes: BTreeSet<Interest>,
    /// The hierarchy's time, with how many answers are to follow it.
    pub time: Option<u8>,
    /// Drains and their answers, which follow all of the above.
    pub in_turn: VecDeque<InTurn>,
    pub replays: Replays,
    /// Whether it has sent a retained publication that nobody wants any more.
    pub tidying: bool,
}

#[derive(PartialEq)]
pub enum JoinRequest {
    /// With what stood in the way, if it has been tried.
    Unsent(Option<String>),
    Sent,
    Refused(String),
}

impl Relation {
    pub fn is_parent(&self) -> bool {
        !self.saved.line.is_empty()
    }

    /// Has both ends say afresh all that they want.
    pub fn resynchronise(&mut self) {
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
    pub fn is_above(&self, name: Name) -> bool {
        self.relations.get(&name).is_some_and(Relation::is_parent)
            || self.formers.get(&name).is_some_and(|former| former.saved.was_parent)
    }

    pub fn replays_of(&mut self, name: Name) -> Option<&mut Replays> {
        let of_former = self.formers.get_mut(&name).map(|former| &mut former.replays);
        self.relations.get_mut(&name).map(|relation| &mut relation.owed.replays).or(of_former)
    }

    /// A relation wants publications that it has not been sent, and a unit of work may be about to retain one of them.
    pub fn note_miss(&mut self) {
        self.last_missed = self.clock.last();
    }

    pub fn review(&mut self, within: Interest) {
        self.to_review.insert(within);
        self.is_pending = true;
        if self.to_review.len() > MOST_TO_REVIEW {
            self.review_every_topic();
        }
    }

    pub fn review_every_topic(&mut self) {
        (self.to_review, self.is_pending) = ([Interest::everything()].into(), true);
    }

    pub fn ancestors(&self) -> &[Name] {
        self.relations.values().find(|it| it.is_parent()).map_or(&[], |parent| &parent.saved.line)
    }
}

/// A control message that must follow every publication that was put before it.
pub struct InTurn {
    pub control: Control,
    /// Messages with lower serials were put before it.
    pub serial: u64,
    pub _charge: Charge,
}
