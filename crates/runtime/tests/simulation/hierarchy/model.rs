//! What each subscription may get and must get. It knows the manual's promises, and nothing of how they are kept.

use std::collections::{BTreeMap, BTreeSet};

use super::members::{Member, name};

pub type Verdict = Result<(), String>;

pub const TOPICS: [&str; 3] = ["a/x", "a/y", "b"];
/// Each with the topics that it matches.
pub const PATTERNS: [(&str, &[usize]); 5] =
    [("a/x", &[0]), ("a/y", &[1]), ("b", &[2]), ("a/#", &[0, 1]), ("#", &[0, 1, 2])];
/// In milliseconds, how closely members that have heard from each other agree on the time.
const AGREEMENT: u64 = 1000;
/// A little less than the time for which a child that moves keeps its old link.
const OVERLAP: u64 = 25_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Uncommitted,
    Committed,
    Undone,
    /// Its queue manager crashed before it answered.
    InDoubt,
}

#[derive(Clone, Copy, Debug)]
pub struct Put {
    pub origin: Member,
    pub topic: usize,
    pub priority: i32,
    pub is_persistent: bool,
    pub retains: bool,
    pub syncpoint: bool,
}

struct Publication {
    put: Put,
    state: State,
    at: u64,
    /// Whether every member had heard of every change to a clock.
    is_timely: bool,
    /// The shape of the tree, if that was not changing.
    shape: Option<u64>,
    /// The subscriptions that must get it, if they last.
    owed: Vec<usize>,
}

pub struct Subscription {
    pub member: Member,
    pattern: usize,
    pub is_alive: bool,
    /// Whether its proxies have had time to spread.
    is_established: bool,
    got: Vec<usize>,
    /// Retained publications that it cannot count on.
    excused: BTreeSet<usize>,
}

/// What has happened to the tree since all was last at rest.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    /// A child has moved within its tree at this time, and nobody has crashed since.
    Move(u64),
    One,
    Several,
}

pub struct Model {
    /// The true time, in milliseconds.
    pub now: u64,
    publications: Vec<Publication>,
    pub subscriptions: Vec<Subscription>,
    /// Each member's root, when all was last at rest.
    roots: Vec<Member>,
    shape: u64,
    change: Change,
    clocks_agree: bool,
    /// For each topic, how many publications there were when it was last cleared.
    cleared: [usize; TOPICS.len()],
    /// Subscriptions and topics, where the member has crashed since it retained a non-persistent publication.
    forgetful: BTreeSet<(usize, usize)>,
    pub counts: BTreeMap<&'static str, u64>,
}

impl Subscription {
    fn matches(&self, topic: usize) -> bool {
        self.is_alive && PATTERNS[self.pattern].1.contains(&topic)
    }
}

impl Model {
    pub fn new(members: usize) -> Self {
        Self {
            now: 0,
            publications: Vec::new(),
            subscriptions: Vec::new(),
            roots: (0..members).collect(),
            shape: 0,
            change: Change::Several,
            clocks_agree: false,
            cleared: Default::default(),
            forgetful: BTreeSet::new(),
            counts: BTreeMap::new(),
        }
    }

    pub fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    pub fn is_changing(&self) -> bool {
        self.change != Change::None
    }

    pub fn are_in_one_tree(&self, one: Member, other: Member) -> bool {
        self.roots[one] == self.roots[other]
    }

    /// Gives its number.
    pub fn publish(&mut self, put: Put) -> usize {
        let spreads = self.change == Change::None || matches!(self.change, Change::Move(at) if self.now < at + OVERLAP);
        let is_owed = |it: &Subscription| {
            it.member == put.origin || spreads && it.is_established && self.are_in_one_tree(it.member, put.origin)
        };
        let owed = self.subscriptions.iter().enumerate().filter(|(_, it)| it.matches(put.topic) && is_owed(it));
        self.publications.push(Publication {
            put,
            state: State::Uncommitted,
            at: self.now,
            is_timely: self.clocks_agree,
            shape: (self.change == Change::None).then_some(self.shape),
            owed: owed.map(|(index, _)| index).filter(|_| put.is_persistent).collect(),
        });
        self.publications.len() - 1
    }

    pub fn conclude(&mut self, number: usize, state: State) {
        self.publications[number].state = state;
    }

    pub fn subscribe(&mut self, member: Member, pattern: usize) {
        // A publication's subscribers are chosen at its put.
        let is_open = |it: &Publication| it.put.origin == member && it.state == State::Uncommitted;
        let excused = (0..self.publications.len()).filter(|&number| is_open(&self.publications[number])).collect();
        let got = Vec::new();
        self.subscriptions.push(Subscription { member, pattern, is_alive: true, is_established: false, got, excused });
    }

    pub fn clear(&mut self, topic: usize) {
        self.cleared[topic] = self.publications.len();
    }

    /// Each member has just heard from its relations, with no delay.
    pub fn compare_clocks(&mut self) {
        self.clocks_agree = self.roots.iter().all(|&root| root == self.roots[0]);
    }

    pub fn set_clock(&mut self) {
        self.clocks_agree = false;
    }

    pub fn crash(&mut self, member: Member) {
        self.clocks_agree = false;
        if let Change::Move(_) = self.change {
            self.change = Change::One;
        }
        // With a non-persistent retained publication of its own, a member
        // loses that one's time, so its subscriptions count as having had all that were put before the crash.
        let is_own = |topic| {
            let mut all = self.publications.iter().map(|it| it.put);
            all.any(|put| (put.origin, put.topic, put.retains, put.is_persistent) == (member, topic, true, false))
        };
        let topics: Vec<_> = (0..TOPICS.len()).filter(|&topic| is_own(topic)).collect();
        for (index, _) in self.subscriptions.iter().enumerate().filter(|(_, it)| it.member == member) {
            self.forgetful.extend(topics.iter().map(|&topic| (index, topic)));
        }
    }

    /// A child has left its parent. With `stays`, it is for another in the same tree.
    pub fn change_parent(&mut self, stays: bool) {
        self.shape += 1;
        self.change = match self.change {
            Change::None if stays => Change::Move(self.now),
            Change::None => Change::One,
            _ => Change::Several,
        };
        if self.change == Change::Several {
            for Publication { put, owed, .. } in &mut self.publications {
                owed.retain(|&index| self.subscriptions[index].member == put.origin);
            }
        }
    }

    /// Whether the first was surely put after the second.
    fn is_newer(&self, one: usize, other: usize) -> bool {
        let (new, old) = (&self.publications[one], &self.publications[other]);
        one > other && (new.put.origin == old.put.origin || new.is_timely && new.at > old.at + AGREEMENT)
    }

    pub fn judge_delivery(&mut self, index: usize, number: usize, is_replay: bool) -> Verdict {
        let (subscription, publication) = (&self.subscriptions[index], &self.publications[number]);
        let Publication { put, state, shape, .. } = *publication;
        let earlier = || subscription.got.iter().map(|&other| (other, &self.publications[other]));
        let is_newer = |&(other, it): &(usize, &Publication)| {
            it.put.retains && it.put.topic == put.topic && self.is_newer(other, number)
        };
        let is_steady = shape == Some(self.shape) && !is_replay;
        let has_passed = |&(other, it): &(usize, &Publication)| {
            let way = |put: Put| (put.origin, put.priority, put.is_persistent, put.syncpoint);
            // A retained one may have come as a replay.
            other > number && !it.put.retains && !put.syncpoint && way(it.put) == way(put)
        };
        let fault = match () {
            () if !subscription.matches(put.topic) => "though it does not match".to_owned(),
            () if matches!(state, State::Uncommitted | State::Undone) => format!("though it is {state:?}"),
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

    /// All is at rest with these roots, and every subscription has been read.
    pub fn judge_rest(&mut self, roots: Vec<Member>) -> Verdict {
        for number in 0..self.publications.len() {
            let Publication { put, state, .. } = self.publications[number];
            for index in std::mem::take(&mut self.publications[number].owed) {
                if state != State::Committed || !self.subscriptions[index].is_alive {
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
        (self.roots, self.change) = (roots, Change::None);
        self.subscriptions.iter_mut().for_each(|subscription| subscription.is_established = true);
        (0..TOPICS.len()).try_for_each(|topic| self.judge_retained(topic))
    }

    /// Every subscription in its tree, however new, has had the latest retained publication, where that is certain.
    fn judge_retained(&mut self, topic: usize) -> Verdict {
        let is_rival = |it: &Publication| it.put.topic == topic && it.put.retains && it.state != State::Undone;
        let mut rivals = (0..self.publications.len()).filter(|&number| is_rival(&self.publications[number]));
        let Some(latest) = rivals.next_back() else { return Ok(()) };
        let Publication { put, state, .. } = self.publications[latest];
        let is_certain = state == State::Committed && put.is_persistent && latest >= self.cleared[topic];
        if !(is_certain && rivals.all(|other| self.is_newer(latest, other))) {
            return Ok(());
        }
        for index in 0..self.subscriptions.len() {
            let it = &self.subscriptions[index];
            let is_excused = it.excused.contains(&latest) || self.forgetful.contains(&(index, topic));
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
        let Subscription { member, pattern, .. } = self.subscriptions[index];
        format!("subscription {index} to {} on {}", PATTERNS[pattern].0, name(member))
    }
}
