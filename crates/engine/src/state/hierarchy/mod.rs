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
use clock::{HierarchyClock, HierarchyTime, SavedClock};
use demand::{Demand, Interest};
use former::{FormerNeighbour, SavedFormerNeighbour};
use history::{RetainedHistory, SavedTopic};
use openmqi_model::{Charge, Name};
use received::{Received, SavedPage};
use replays::Replays;
use wire::Control;

pub const NEIGHBOUR_BYTES: usize = 4096;

/// Beyond so many patterns that wait for a review, every topic is reviewed.
const MAX_TO_REVIEW: usize = 1000;

#[derive(Default)]
pub struct Hierarchy {
    /// The parent, once it has agreed, and the children.
    pub neighbours: BTreeMap<Name, Neighbour>,
    /// Those that were, while publications may be on their way to them.
    pub former_neighbours: BTreeMap<Name, FormerNeighbour>,
    /// While PARENT names one that has not agreed.
    pub join_request: Option<JoinRequest>,
    /// Kept only while there is a neighbour.
    pub demand: Demand,
    pub proxies: BTreeMap<(Name, Interest), SubscriptionId>,
    pub clock: HierarchyClock,
    /// A publication that was put here no later than this may not have been sent to a neighbour that wants it.
    pub last_missed: HierarchyTime,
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
pub struct SavedNeighbour {
    pub name: Name,
    /// For the parent: itself, and then those above it. Empty for a child.
    pub line: Vec<Name>,
}

/// All else that outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum SavedHierarchy {
    HierarchyClock(SavedClock),
    FormerNeighbour(SavedFormerNeighbour),
    Page(SavedPage),
    Topic(SavedTopic),
}

pub struct Neighbour {
    pub record: u64,
    pub saved: SavedNeighbour,
    /// Until it has said all that it wants.
    pub is_new: bool,
    pub owed: Unsent,
    /// Where the latest control messages for it were put.
    pub sent: VecDeque<(QueueId, Position)>,
    /// Why what it is owed cannot be sent.
    pub error: Option<String>,
    pub _charge: Charge,
}

/// What a neighbour has not been sent yet.
#[derive(Default)]
pub struct Unsent {
    /// A request to say again all that it wants.
    pub resync_request: bool,
    /// For a child.
    pub line: bool,
    /// All that is wanted of it, which makes `changes` needless.
    pub everything: bool,
    pub changes: BTreeSet<Interest>,
    /// The hierarchy's time, with how many answers are to follow it.
    pub time: Option<u8>,
    /// Drains and their answers, which follow all of the above.
    pub ordered: VecDeque<OrderedControl>,
    pub replays: Replays,
    /// Whether it has sent a retained publication that nobody wants any more.
    pub has_stale_copies: bool,
}

#[derive(PartialEq)]
pub enum JoinRequest {
    /// With what stood in the way, if it has been tried.
    Unsent(Option<String>),
    Sent,
    Refused(String),
}

impl Neighbour {
    pub fn is_parent(&self) -> bool {
        !self.saved.line.is_empty()
    }

    /// Has both ends say afresh all that they want.
    pub fn resynchronise(&mut self) {
        (self.owed.resync_request, self.owed.everything) = (true, true);
    }
}

impl Hierarchy {
    #[inline]
    pub fn is_joined(&self) -> bool {
        !self.neighbours.is_empty() || !self.former_neighbours.is_empty()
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
        self.neighbours.get(&name).is_some_and(Neighbour::is_parent)
            || self.former_neighbours.get(&name).is_some_and(|former| former.saved.was_parent)
    }

    pub fn replays_of(&mut self, name: Name) -> Option<&mut Replays> {
        let of_former = self.former_neighbours.get_mut(&name).map(|former| &mut former.replays);
        self.neighbours.get_mut(&name).map(|neighbour| &mut neighbour.owed.replays).or(of_former)
    }

    /// A neighbour wants publications that it has not been sent, and a unit of work may be about to retain one of them.
    pub fn note_miss(&mut self) {
        self.last_missed = self.clock.last();
    }

    pub fn review(&mut self, within: Interest) {
        self.to_review.insert(within);
        self.is_pending = true;
        if self.to_review.len() > MAX_TO_REVIEW {
            self.review_every_topic();
        }
    }

    pub fn review_every_topic(&mut self) {
        (self.to_review, self.is_pending) = ([Interest::everything()].into(), true);
    }

    pub fn ancestors(&self) -> &[Name] {
        self.neighbours.values().find(|it| it.is_parent()).map_or(&[], |parent| &parent.saved.line)
    }
}

/// A control message that must follow every publication that was put before it.
pub struct OrderedControl {
    pub control: Control,
    /// Messages with lower serials were put before it.
    pub serial: u64,
    pub _charge: Charge,
}
