//! A relation that has ended, and still gets the publications that were on their way to it.
//!
//! Its proxies stay until a drain has been through the tree. Each member answers a drain behind all that it has
//! published, so from then on none of that member's publications is for the former relation. When a child moves to
//! another parent, the old link first carries everything for a while, until the new one is sure to.

use std::collections::BTreeSet;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::replays::Replays;
use super::wire::Control;
use super::{RELATION_BYTES, Relation, Saved, Suit};
use crate::Engine;
use crate::record::RecordKind;
use openmqi_model::{Charge, Name};

/// The longest that a child which moves keeps its old link beside the new one.
const LONGEST_OVERLAP: Duration = Duration::from_secs(30);
/// A member that restarts may lose a drain, so another follows after this time, and then after twice as long.
const FIRST_PATIENCE: Duration = Duration::from_secs(5);
const MOST_PATIENCE: Duration = Duration::from_secs(24 * 3600);

/// It is part of the stored format.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedFormer {
    pub(super) name: Name,
    pub(super) was_parent: bool,
    /// Whether retained publications were still waiting for room.
    pub(super) was_owed_replays: bool,
}

pub(super) struct Former {
    record: u64,
    pub saved: SavedFormer,
    /// Until then it gets new publications too.
    pub overlap_ends: Option<Duration>,
    /// The members whose earlier publications have all come by.
    drained: BTreeSet<Name>,
    pub drain: Option<Drain>,
    patience: Duration,
    pub replays: Replays,
    /// Why it has ended, while there is no room to tell it so.
    pub parting: Option<String>,
    _charge: Charge,
}

pub(super) struct Drain {
    number: u64,
    awaited: BTreeSet<Name>,
    answered: BTreeSet<Name>,
    repeat_at: Duration,
}

impl Former {
    /// Whether it gets a publication from this origin, which is `None` for one that is put here.
    pub fn takes(&self, origin: Option<&Name>) -> bool {
        self.overlap_ends.is_some() || origin.is_some_and(|origin| !self.drained.contains(origin))
    }

    /// Why it has not ended yet.
    pub fn cause(&self) -> String {
        match &self.drain {
            Some(drain) if !drain.awaited.is_empty() => {
                let names: Vec<_> = drain.awaited.iter().take(10).map(Name::text).collect();
                format!("publications for it may still be on their way from {}", names.join(", "))
            }
            _ if self.overlap_ends.is_some() => "the link to the child's new parent is not ready yet".into(),
            _ => "what is left to send waits for room on its transmission queue".into(),
        }
    }

    /// Says whether nothing more can be on its way.
    fn is_drained(&self) -> bool {
        self.drain.as_ref().is_some_and(|drain| drain.awaited.is_empty())
    }
}

impl Engine {
    pub(super) fn restore_former(&mut self, record: u64, saved: SavedFormer) {
        let former = Former {
            record,
            saved,
            overlap_ends: None,
            drained: BTreeSet::new(),
            drain: None,
            patience: FIRST_PATIENCE,
            replays: Replays::default(),
            parting: None,
            _charge: self.memory.charge(RELATION_BYTES),
        };
        self.hierarchy.formers.insert(saved.name, former);
    }

    /// It takes over the relation's record.
    pub(super) fn make_former(&mut self, relation: Relation, overlaps: bool) {
        let (name, was_parent, replays) = (relation.saved.name, relation.is_parent(), relation.owed.replays);
        let saved = SavedFormer { name, was_parent, was_owed_replays: replays.is_waiting() };
        self.save_for_hierarchy(relation.record, Saved::Former(saved));
        self.restore_former(relation.record, saved);
        let overlap_ends = overlaps.then(|| self.now.steady + LONGEST_OVERLAP);
        self.hierarchy.formers.entry(name).and_modify(|new| (new.overlap_ends, new.replays) = (overlap_ends, replays));
        self.hierarchy.is_pending = true;
    }

    /// Leaves its proxies.
    pub(super) fn forget_former(&mut self, name: Name) {
        if let Some(former) = self.hierarchy.formers.remove(&name) {
            self.store.remove(RecordKind::Channel, former.record);
        }
    }

    pub(super) fn end_former(&mut self, name: Name) {
        self.end_overlap(name);
        self.remove_proxies_of(name);
        self.forget_former(name);
        self.hierarchy.review_every_topic();
        if !self.hierarchy.is_joined() {
            self.recount_demand();
        }
    }

    /// The child decides when, and tells the parent that it has left.
    pub(super) fn end_overlap(&mut self, name: Name) {
        let Some(former) = self.hierarchy.formers.get_mut(&name) else { return };
        if former.overlap_ends.take().is_some() && former.saved.was_parent && name != self.named_parent() {
            self.send_parting(name, format!("{} has left", self.config.name));
        }
    }

    /// Takes it as far towards its end as it can go, and says when to look again.
    pub(super) fn tend_former(&mut self, name: Name) -> Option<Duration> {
        let now = self.now.steady;
        let Former { overlap_ends, saved, .. } = self.hierarchy.formers[&name];
        if let Some(end) = overlap_ends {
            let (has_parent, awaits_parent) =
                (!self.hierarchy.ancestors().is_empty(), self.hierarchy.suit == Some(Suit::Sent));
            if end <= now || saved.was_parent && !has_parent && !awaits_parent {
                self.end_overlap(name);
            } else if !(saved.was_parent && has_parent) {
                return Some(end);
            }
        }
        let parting = self.hierarchy.formers.get_mut(&name).and_then(|former| former.parting.take());
        if let Some(why) = parting.filter(|_| !self.is_courting(name)) {
            self.send_parting(name, why);
        }
        let former = &self.hierarchy.formers[&name];
        if former.drain.as_ref().is_none_or(|drain| !drain.awaited.is_empty() && drain.repeat_at <= now) {
            self.start_drain(name);
        }
        // What cannot be sent stays waiting.
        self.send_replays(name).ok();
        if self.hierarchy.formers[&name].is_drained() {
            self.end_overlap(name);
        }
        let former = &self.hierarchy.formers[&name];
        if former.replays.is_waiting() || former.parting.is_some() {
            Some(now + super::outbox::RETRY)
        } else if former.is_drained() {
            self.end_former(name);
            None
        } else {
            former.drain.iter().map(|drain| drain.repeat_at).chain(former.overlap_ends).min()
        }
    }

    fn start_drain(&mut self, name: Name) {
        let (number, awaited) = (self.next_unique(), self.hierarchy.relations.keys().copied().collect::<BTreeSet<_>>());
        awaited.iter().for_each(|&to| self.owe_in_turn(to, Control::Drain { number, path: vec![self.config.name] }));
        let former = self.hierarchy.formers.get_mut(&name).expect("the caller has just seen it");
        let repeat_at = self.now.steady + former.patience;
        former.drain = Some(Drain { number, awaited, answered: BTreeSet::new(), repeat_at });
        former.patience = MOST_PATIENCE.min(2 * former.patience);
    }

    /// Passes a drain on, and answers it. The `path` leads from the member that asks to the one that sent it here.
    pub(super) fn hear_drain(&mut self, from: Name, number: u64, path: Vec<Name>) {
        let (own, hierarchy) = (self.config.name, &self.hierarchy);
        let is_known = hierarchy.relations.contains_key(&from) || hierarchy.formers.contains_key(&from);
        let passes_on = is_known && !path.contains(&own);
        let onward: Vec<_> = hierarchy.relations.keys().copied().filter(|to| passes_on && !path.contains(to)).collect();
        for &to in &onward {
            self.owe_in_turn(to, Control::Drain { number, path: [&path[..], &[own]].concat() });
        }
        self.hear_drained(number, path, own, onward);
    }

    /// Passes a member's answer back along the `path`, or takes it in if that has ended.
    pub(super) fn hear_drained(&mut self, number: u64, mut path: Vec<Name>, member: Name, onward: Vec<Name>) {
        if let Some(next) = path.pop() {
            return self.owe_in_turn(next, Control::Drained { number, path, member, onward });
        }
        for former in self.hierarchy.formers.values_mut() {
            let Some(drain) = former.drain.as_mut().filter(|drain| drain.number == number) else { continue };
            former.drained.insert(member);
            drain.answered.insert(member);
            drain.awaited.remove(&member);
            drain.awaited.extend(onward.iter().filter(|name| !drain.answered.contains(name)));
        }
    }
}
