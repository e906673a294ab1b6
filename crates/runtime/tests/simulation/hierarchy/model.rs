//! What each subscription may get and must get. It knows the manual's promises, and nothing of how they are kept.

use std::collections::{BTreeMap, BTreeSet};

use super::members::{MemberId, name};

pub type Checked = Result<(), String>;

pub const TOPICS: [&str; 3] = ["a/x", "a/y", "b"];
/// Each with the topics that it matches.
pub const PATTERNS: [(&str, &[usize]); 5] =
    [("a/x", &[0]), ("a/y", &[1]), ("b", &[2]), ("a/#", &[0, 1]), ("#", &[0, 1, 2])];
/// In milliseconds, how closely members that have heard from each other agree on the time.
const AGREEMENT: u64 = 1000;
/// A little less than the time for which a child that moves keeps its old link.
const OVERLAP: u64 = 25_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PublicationState {
    Uncommitted,
    Committed,
    Undone,
    /// Its queue manager crashed before it answered.
    InDoubt,
}

#[derive(Clone, Copy, Debug)]
pub struct ModelPut {
    pub origin: MemberId,
    pub topic: usize,
    pub priority: i32,
    pub is_persistent: bool,
    pub retains: bool,
    pub syncpoint: bool,
}

struct ModelPublication {
    put: ModelPut,
    state: PublicationState,
    at: u64,
    /// Whether every member had heard of every change to a clock.
    clocks_agreed: bool,
    /// The shape of the tree, if that was not changing.
    shape: Option<u64>,
    /// The subscriptions that must get it, unless they end first.
    required_subscriptions: Vec<usize>,
}

pub struct ModelSubscription {
    pub member: MemberId,
    pattern: usize,
    pub is_alive: bool,
    /// Whether its proxies have had time to spread.
    is_established: bool,
    got: Vec<usize>,
    /// The retained publications that it is not guaranteed to get.
    excused: BTreeSet<usize>,
}

/// What has happened to the tree since the hierarchy was last stable.
#[derive(Clone, Copy, PartialEq)]
enum TreeChange {
    None,
    /// A child has moved within its tree at this time, and nobody has crashed since.
    Move(u64),
    One,
    Several,
}

pub struct HierarchyModel {
    /// The true time, in milliseconds.
    pub now: u64,
    publications: Vec<ModelPublication>,
    pub subscriptions: Vec<ModelSubscription>,
    /// Each member's root, when the hierarchy was last stable.
    roots: Vec<MemberId>,
    shape: u64,
    change: TreeChange,
    clocks_agree: bool,
    /// For each topic, how many publications there were when it was last cleared.
    cleared: [usize; TOPICS.len()],
    /// Subscriptions and topics, where the member has crashed since it retained a non-persistent publication.
    may_miss_retained: BTreeSet<(usize, usize)>,
    pub counts: BTreeMap<&'static str, u64>,
}

impl ModelSubscription {
    fn matches(&self, topic: usize) -> bool {
        self.is_alive && PATTERNS[self.pattern].1.contains(&topic)
    }
}

impl HierarchyModel {
    pub fn new(members: usize) -> Self {
        Self {
            now: 0,
            publications: Vec::new(),
            subscriptions: Vec::new(),
            roots: (0..members).collect(),
            shape: 0,
            change: TreeChange::Several,
            clocks_agree: false,
            cleared: Default::default(),
            may_miss_retained: BTreeSet::new(),
            counts: BTreeMap::new(),
        }
    }

    pub fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    pub fn is_changing(&self) -> bool {
        self.change != TreeChange::None
    }

    pub fn are_in_one_tree(&self, one: MemberId, other: MemberId) -> bool {
        self.roots[one] == self.roots[other]
    }

    /// Records a publication, and gives its number.
    pub fn publish(&mut self, put: ModelPut) -> usize {
        let spreads =
            self.change == TreeChange::None || matches!(self.change, TreeChange::Move(at) if self.now < at + OVERLAP);
        let is_owed = |it: &ModelSubscription| {
            it.member == put.origin || spreads && it.is_established && self.are_in_one_tree(it.member, put.origin)
        };
        let required_subscriptions =
            self.subscriptions.iter().enumerate().filter(|(_, it)| it.matches(put.topic) && is_owed(it));
        self.publications.push(ModelPublication {
            put,
            state: PublicationState::Uncommitted,
            at: self.now,
            clocks_agreed: self.clocks_agree,
            shape: (self.change == TreeChange::None).then_some(self.shape),
            required_subscriptions: required_subscriptions
                .map(|(index, _)| index)
                .filter(|_| put.is_persistent)
                .collect(),
        });
        self.publications.len() - 1
    }

    pub fn conclude(&mut self, number: usize, state: PublicationState) {
        self.publications[number].state = state;
    }

    pub fn subscribe(&mut self, member: MemberId, pattern: usize) {
        // A publication's subscribers are chosen at its put.
        let is_open = |it: &ModelPublication| it.put.origin == member && it.state == PublicationState::Uncommitted;
        let excused = (0..self.publications.len()).filter(|&number| is_open(&self.publications[number])).collect();
        let got = Vec::new();
        self.subscriptions.push(ModelSubscription {
            member,
            pattern,
            is_alive: true,
            is_established: false,
            got,
            excused,
        });
    }

    pub fn clear(&mut self, topic: usize) {
        self.cleared[topic] = self.publications.len();
    }

    /// Records that each member has just heard from its parent and children, with no delay.
    pub fn compare_clocks(&mut self) {
        self.clocks_agree = self.roots.iter().all(|&root| root == self.roots[0]);
    }

    pub fn set_clock(&mut self) {
        self.clocks_agree = false;
    }

    pub fn crash(&mut self, member: MemberId) {
        self.clocks_agree = false;
        if let TreeChange::Move(_) = self.change {
            self.change = TreeChange::One;
        }
        // A member that crashes forgets when it put a non-persistent retained publication, so its subscriptions count
        // as having had all that were put before the crash.
        let is_own = |topic| {
            let mut all = self.publications.iter().map(|it| it.put);
            all.any(|put| (put.origin, put.topic, put.retains, put.is_persistent) == (member, topic, true, false))
        };
        let topics: Vec<_> = (0..TOPICS.len()).filter(|&topic| is_own(topic)).collect();
        for (index, _) in self.subscriptions.iter().enumerate().filter(|(_, it)| it.member == member) {
            self.may_miss_retained.extend(topics.iter().map(|&topic| (index, topic)));
        }
    }

    /// A child has left its parent. With `stays`, it is for another in the same tree.
    pub fn change_parent(&mut self, stays: bool) {
        self.shape += 1;
        self.change = match self.change {
            TreeChange::None if stays => TreeChange::Move(self.now),
            TreeChange::None => TreeChange::One,
            _ => TreeChange::Several,
        };
        if self.change == TreeChange::Several {
            for ModelPublication { put, required_subscriptions, .. } in &mut self.publications {
                required_subscriptions.retain(|&index| self.subscriptions[index].member == put.origin);
            }
        }
    }

    /// Whether the first was surely put after the second.
    fn is_newer(&self, one: usize, other: usize) -> bool {
        let (new, old) = (&self.publications[one], &self.publications[other]);
        one > other && (new.put.origin == old.put.origin || new.clocks_agreed && new.at > old.at + AGREEMENT)
    }

    pub fn check_delivery(&mut self, index: usize, number: usize, is_replay: bool) -> Checked {
        let (subscription, publication) = (&self.subscriptions[index], &self.publications[number]);
        let ModelPublication { put, state, shape, .. } = *publication;
        let earlier = || subscription.got.iter().map(|&other| (other, &self.publications[other]));
        let is_newer = |&(other, it): &(usize, &ModelPublication)| {
            it.put.retains && it.put.topic == put.topic && self.is_newer(other, number)
        };
        let is_steady = shape == Some(self.shape) && !is_replay;
        let has_passed = |&(other, it): &(usize, &ModelPublication)| {
            let way = |put: ModelPut| (put.origin, put.priority, put.is_persistent, put.syncpoint);
            // A retained one may have come as a replay.
            other > number && !it.put.retains && !put.syncpoint && way(it.put) == way(put)
        };
        let fault = match () {
            () if !subscription.matches(put.topic) => "though it does not match".to_owned(),
            () if matches!(state, PublicationState::Uncommitted | PublicationState::Undone) => {
                format!("though it is {state:?}")
            }
            () if subscription.got.contains(&number) => "twice".to_owned(),
            () if is_replay && !put.retains => "as a replay".to_owned(),
            () if is_steady && !self.are_in_one_tree(put.origin, subscription.member) => "from another tree".to_owned(),
            () => {
                match (earlier().filter(|_| is_replay).find(is_newer), earlier().filter(|_| is_steady).find(has_passed))
                {
                    (Some((newer, _)), _) => format!("as a replay after the newer {newer}"),
                    (_, Some((later, _))) => format!("out of order, after {later}"),
                    _ => String::new(),
                }
            }
        };
        if !fault.is_empty() {
            return Err(format!("{} got {number} {fault}: {put:?}", self.describe(index)));
        }
        self.subscriptions[index].got.push(number);
        self.count(if is_replay { "replays delivered" } else { "publications delivered" });
        Ok(())
    }

    /// Checks the hierarchy once it is stable with these roots and every subscription has been read.
    pub fn check_when_idle(&mut self, roots: Vec<MemberId>) -> Checked {
        for number in 0..self.publications.len() {
            let ModelPublication { put, state, .. } = self.publications[number];
            for index in std::mem::take(&mut self.publications[number].required_subscriptions) {
                if state != PublicationState::Committed || !self.subscriptions[index].is_alive {
                    continue;
                } else if !self.subscriptions[index].got.contains(&number) {
                    return Err(format!("{number} never reached {}: {put:?}", self.describe(index)));
                }
                self.count(if self.is_changing() {
                    "owed copies found after a change of parent"
                } else {
                    "owed copies found"
                });
            }
        }
        (self.roots, self.change) = (roots, TreeChange::None);
        self.subscriptions.iter_mut().for_each(|subscription| subscription.is_established = true);
        (0..TOPICS.len()).try_for_each(|topic| self.check_retained(topic))
    }

    /// Every subscription in its tree, however new, has had the latest retained publication, where that is certain.
    fn check_retained(&mut self, topic: usize) -> Checked {
        let is_retained_on_topic =
            |it: &ModelPublication| it.put.topic == topic && it.put.retains && it.state != PublicationState::Undone;
        let mut retained_on_topic =
            (0..self.publications.len()).filter(|&number| is_retained_on_topic(&self.publications[number]));
        let Some(latest) = retained_on_topic.next_back() else { return Ok(()) };
        let ModelPublication { put, state, .. } = self.publications[latest];
        let is_certain = state == PublicationState::Committed && put.is_persistent && latest >= self.cleared[topic];
        if !(is_certain && retained_on_topic.all(|other| self.is_newer(latest, other))) {
            return Ok(());
        }
        for index in 0..self.subscriptions.len() {
            let it = &self.subscriptions[index];
            let is_excused = it.excused.contains(&latest) || self.may_miss_retained.contains(&(index, topic));
            if !it.matches(topic) || !self.are_in_one_tree(it.member, put.origin) || is_excused {
                continue;
            } else if !it.got.contains(&latest) {
                return Err(format!("{} has not had the retained {latest}: {put:?}", self.describe(index)));
            }
            self.count("retained values compared");
        }
        Ok(())
    }

    fn describe(&self, index: usize) -> String {
        let ModelSubscription { member, pattern, .. } = self.subscriptions[index];
        format!("subscription {index} to {} on {}", PATTERNS[pattern].0, name(member))
    }
}
