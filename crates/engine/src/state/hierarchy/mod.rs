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

/// When more patterns than this wait for a review, every topic is reviewed instead.
const MAX_TO_REVIEW: usize = 1000;

#[derive(Default)]
pub struct Hierarchy {
    /// The parent, once it has agreed, and the children.
    pub neighbours: BTreeMap<Name, Neighbour>,
    /// Former neighbours, for as long as publications may be in transit to them.
    pub former_neighbours: BTreeMap<Name, FormerNeighbour>,
    /// The request to join, while PARENT names a queue manager that has not agreed.
    pub join_request: Option<JoinRequest>,
    /// The demand is counted only while there is a neighbour.
    pub demand: Demand,
    pub proxies: BTreeMap<(Name, Interest), SubscriptionId>,
    pub clock: HierarchyClock,
    /// A publication that was put here no later than this may not have been sent to a neighbour that wants it.
    pub last_missed: HierarchyTime,
    /// The serial at which a replay from another member was last delivered.
    pub last_replay: u64,
    pub received: Received,
    pub history: RetainedHistory,
    /// The patterns of subscriptions that have gone. Retained copies and history under them may no longer be needed.
    pub to_review: BTreeSet<Interest>,
    /// The queue managers whose `Refusal` could not be put yet, each with the reason for refusing it.
    pub unsent_refusals: BTreeMap<Name, String>,
    /// The last queue manager that sent a publication without being a neighbour and was answered, and when that was.
    pub last_non_neighbour: Option<(Name, Duration)>,
    /// Whether something may have to be sent once the current step has ended.
    pub is_pending: bool,
    /// When to try again what could not be sent.
    pub due: Option<Duration>,
}

/// A neighbour's record in the journal. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedNeighbour {
    pub name: Name,
    /// For the parent, this is its own name and then its ancestors' names. For a child it is empty.
    pub ancestors: Vec<Name>,
}

/// The hierarchy's other records in the journal. They are part of the stored format.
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
    /// This is true until the neighbour has sent its whole list of patterns.
    pub is_new: bool,
    pub owed: Unsent,
    /// Where the latest control messages for it were put.
    pub sent: VecDeque<(QueueId, Position)>,
    /// Why nothing can be sent to the neighbour at present.
    pub error: Option<String>,
    pub _charge: Charge,
}

/// What a neighbour has not been sent yet.
#[derive(Default)]
pub struct Unsent {
    /// Whether the neighbour is to be asked for its whole list of patterns again.
    pub resync_request: bool,
    /// Whether the neighbour, which is a child, is to be sent the list of its ancestors.
    pub ancestors: bool,
    /// Whether the neighbour is to be sent the whole list of patterns, which makes `changes` unnecessary.
    pub everything: bool,
    pub changes: BTreeSet<Interest>,
    /// If the neighbour is to be sent the hierarchy's time, this is how many answers are to follow.
    pub time: Option<u8>,
    /// Drains and their answers, which are sent after everything in the fields above.
    pub ordered: VecDeque<OrderedControl>,
    pub replays: Replays,
    /// Whether the neighbour may have sent a retained publication that nobody here wants any more.
    pub has_stale_copies: bool,
}

#[derive(PartialEq)]
pub enum JoinRequest {
    /// The request has not been sent. If an attempt has failed, this holds the cause.
    Unsent(Option<String>),
    Sent,
    Refused(String),
}

impl Neighbour {
    pub fn is_parent(&self) -> bool {
        !self.saved.ancestors.is_empty()
    }

    /// Makes both ends of the link send their whole lists of patterns again.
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

    /// Schedules another attempt to send. A command may have changed a route or the space on a transmission queue.
    pub fn try_again(&mut self) {
        self.is_pending |= self.is_joined() || self.due.is_some();
    }

    /// Whether the named queue manager is the parent, or a former parent.
    pub fn is_above(&self, name: Name) -> bool {
        self.neighbours.get(&name).is_some_and(Neighbour::is_parent)
            || self.former_neighbours.get(&name).is_some_and(|former| former.saved.was_parent)
    }

    pub fn replays_of(&mut self, name: Name) -> Option<&mut Replays> {
        let of_former = self.former_neighbours.get_mut(&name).map(|former| &mut former.replays);
        self.neighbours.get_mut(&name).map(|neighbour| &mut neighbour.owed.replays).or(of_former)
    }

    /// Notes that a neighbour wants publications that it has not been sent. An open unit of work may be about to retain
    /// one of them, which must then be replayed to it.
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
        self.neighbours.values().find(|it| it.is_parent()).map_or(&[], |parent| &parent.saved.ancestors)
    }
}

/// A control message that must follow every publication that was put before it.
pub struct OrderedControl {
    pub control: Control,
    /// The messages with lower serials than this were put before it.
    pub serial: u64,
    pub _charge: Charge,
}
