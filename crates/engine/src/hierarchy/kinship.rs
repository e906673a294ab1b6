//! Joining and leaving, and keeping the tree free of loops.
//!
//! Each parent tells its children who is above it. Whoever is told something by a stranger answers that they are not
//! related, so a parting that could not be sent, or that crossed another message, mends itself.

use super::clock::ANSWERS;
use super::wire::{Control, MAX_DEPTH};
use super::{RELATION_BYTES, SavedRelation, Suit};
use crate::memory::Tier;
use crate::record::Stored;
use crate::room::is_shortage;
use crate::{Actor, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, HierarchyCommand, check_object_name};
use openmqi_model::Name;

const MOST_UNSENT_REFUSALS: usize = 1000;

impl Engine {
    pub(crate) fn execute_on_hierarchy(&mut self, command: HierarchyCommand) -> Result<(), Failure> {
        match command {
            HierarchyCommand::Refresh => self.resynchronise_relations(),
            HierarchyCommand::Reset { name, is_parent } => {
                check_object_name(&name)?;
                let name = Name::new(name);
                if is_parent && name == self.named_parent() {
                    return self.alter_queue_manager(&vec![(A::PARENT, "".into())]);
                }
                if self.hierarchy.formers.get(&name).is_some_and(|former| former.saved.was_parent == is_parent) {
                    self.end_former(name);
                    return Ok(());
                }
                if self.hierarchy.relations.get(&name).is_none_or(|relation| is_parent || relation.is_parent()) {
                    let role = if is_parent { "the parent" } else { "a child" };
                    return Err(
                        Reason::UNKNOWN_OBJECT_NAME.because(format!("{name} is not {role} of this queue manager"))
                    );
                }
                self.part_from(name, format!("RESET QMGR was run on {}", self.config.name));
                // The drains in hand may be waiting for that child, which will never answer.
                self.hierarchy.formers.values_mut().for_each(|former| former.drain = None);
            }
        }
        Ok(())
    }

    /// For the attributes that ALTER QMGR would leave.
    pub(crate) fn check_pubsub_mode(&self, new: &Attributes) -> Result<(), Failure> {
        let has_children = self.hierarchy.relations.values().any(|relation| !relation.is_parent());
        if new.integer(A::PSMODE) != MQPSM_ENABLED && (has_children || !new.text(A::PARENT).is_empty()) {
            return Err(Reason::CF_PUBSUB_INHIBITED
                .because("a queue manager that has a PARENT or children needs PSMODE(ENABLED)"));
        }
        Ok(())
    }

    /// Leaves any parent but the one that PARENT names, and asks that one if it has not agreed yet.
    pub(crate) fn follow_parent(&mut self) {
        let (own, parent) = (self.config.name, self.named_parent());
        if let Some(&old) = self.hierarchy.ancestors().first().filter(|&&old| old != parent) {
            if parent.is_blank() {
                self.part_from(old, format!("{own} has left"));
            } else {
                self.unrelate(old, &format!("{own} is moving to {parent}"), true);
                // If this cannot be sent, the parting that follows it will do.
                self.send_control(old, &Control::Moving).ok();
            }
        }
        if self.hierarchy.suit.take().is_some() {
            self.hierarchy.review_every_topic();
        }
        match self.hierarchy.relations.get(&parent) {
            _ if parent.is_blank() => {}
            _ if parent == own => self.be_refused("a queue manager cannot be its own parent".into()),
            Some(relation) if relation.is_parent() => {}
            Some(_) => self.be_refused(format!("{parent} is a child of {own}, so that would make a loop")),
            None => (self.hierarchy.suit, self.hierarchy.is_pending) = (Some(Suit::Unsent(None)), true),
        }
    }

    pub(super) fn resynchronise_relations(&mut self) {
        self.follow_parent();
        self.hierarchy.relations.values_mut().for_each(|relation| relation.resynchronise());
        self.hierarchy.is_pending |= self.hierarchy.is_joined();
    }

    /// What it has done before a failure stands, and it may then be given the same message again.
    pub(super) fn hear_relation(
        &mut self,
        from: Name,
        is_downward: bool,
        control: Control,
        actor: Actor,
    ) -> Result<(), Failure> {
        self.hierarchy.is_pending = true;
        let is_related = self.hierarchy.relations.contains_key(&from);
        match control {
            Control::Join => return self.hear_join(from),
            Control::Line { .. } if is_related && !self.hierarchy.is_above(from) => {
                self.part_from(from, format!("{from} and {} each took the other for its child", self.config.name))
            }
            Control::Line { ancestors, asks } if from == self.named_parent() => {
                return self.hear_line(from, ancestors, asks);
            }
            Control::Refusal { .. } if is_related && !self.hierarchy.is_above(from) => {}
            Control::Part { why } | Control::Refusal { why } => {
                self.hear_parting(from, why.chars().filter(|it| !it.is_control()).take(200).collect())
            }
            Control::Moving if is_related && !self.hierarchy.is_above(from) => {
                self.unrelate(from, &format!("{from} is moving to another parent"), true)
            }
            Control::Drain { number, path } => self.hear_drain(from, number, path),
            Control::Drained { number, path, member, onward } => self.hear_drained(number, path, member, onward),
            Control::Time { answers } => {
                let answer = answers.min(ANSWERS).checked_sub(1);
                self.hierarchy.relations.entry(from).and_modify(|it| it.owed.time = it.owed.time.max(answer));
            }
            Control::Moving => {}
            _ if !is_related => self.dismiss(from, is_downward),
            Control::Line { .. } => {}
            Control::Wants { after, all, is_last } => return self.replace_proxies(from, after, all, is_last, actor),
            Control::Changes(changes) => return self.change_proxies(from, changes, actor),
        }
        Ok(())
    }

    fn hear_join(&mut self, child: Name) -> Result<(), Failure> {
        let (own, ancestors) = (self.config.name, self.hierarchy.ancestors());
        let is_child = self.hierarchy.relations.get(&child).is_some_and(|relation| !relation.is_parent());
        if !is_child {
            let refusal = match () {
                () if ancestors.contains(&child) || self.is_courting(child) => {
                    Some(format!("{child} is above {own} in the hierarchy, so that would make a loop"))
                }
                () if ancestors.len() >= MAX_DEPTH => Some(format!("{own} has {MAX_DEPTH} queue managers above it")),
                () if self.attributes.integer(A::PSMODE) != MQPSM_ENABLED => {
                    Some(format!("{own} lacks PSMODE(ENABLED)"))
                }
                () => None,
            };
            if let Some(why) = refusal {
                self.log_for_hierarchy(format!("{child} is refused as a child: {why}"));
                self.send_refusal(child, why);
                return Ok(());
            }
            self.relate(SavedRelation { name: child, line: Vec::new() })?;
        }
        self.hierarchy.relations.entry(child).and_modify(|relation| relation.resynchronise());
        Ok(())
    }

    fn hear_line(&mut self, parent: Name, ancestors: Vec<Name>, asks: bool) -> Result<(), Failure> {
        let (own, mut line) = (self.config.name, [vec![parent], ancestors].concat());
        // All the members of a loop joined at once. Each will see it, and only the last by name leaves.
        let is_loop = line.iter().position(|&name| name == own).map(|at| line.truncate(at)).is_some();
        let refusal = match () {
            () if is_loop && line.iter().all(|&name| name < own) => {
                Some(format!("{own} is above {parent} in the hierarchy, so that would make a loop"))
            }
            () => {
                (line.len() > MAX_DEPTH).then(|| format!("{own} would have over {MAX_DEPTH} queue managers above it"))
            }
        };
        if let Some(why) = refusal {
            self.part_from(parent, why.clone());
            self.be_refused(why);
            return Ok(());
        }
        let saved = SavedRelation { name: parent, line };
        if saved.line != self.hierarchy.ancestors() {
            match self.hierarchy.relations.get_mut(&parent) {
                Some(relation) => {
                    relation.saved = saved.clone();
                    self.store.set(relation.record, Stored::Relation(Box::new(saved)));
                }
                None => self.relate(saved)?,
            }
            self.tell_children_the_line();
        }
        self.hierarchy.suit = None;
        self.hierarchy.relations.entry(parent).and_modify(|relation| relation.owed.everything |= asks);
        Ok(())
    }

    fn hear_parting(&mut self, from: Name, why: String) {
        let was_parent = self.hierarchy.ancestors().first() == Some(&from);
        self.unrelate(from, &why, false);
        self.end_overlap(from);
        if was_parent || from == self.named_parent() && self.hierarchy.suit == Some(Suit::Sent) {
            self.be_refused(why);
        }
    }

    /// Answers one that takes itself for the parent, if its message `is_downward`, or else for a child.
    pub(super) fn dismiss(&mut self, stranger: Name, is_downward: bool) {
        let why = format!("{} does not have {stranger} as its parent or its child", self.config.name);
        match self.hierarchy.formers.get(&stranger) {
            Some(former) if former.overlap_ends.is_some() => {}
            _ if !is_downward => self.send_refusal(stranger, why),
            // It may be about to agree, and a parting would undo that.
            _ if stranger == self.named_parent() => {}
            _ => self.send_parting(stranger, why),
        }
    }

    pub(super) fn send_refusal(&mut self, to: Name, why: String) {
        let Err(failure) = self.send_control(to, &Control::Refusal { why: why.clone() }) else { return };
        if lacks_room(&failure) && self.hierarchy.unsent_refusals.len() < MOST_UNSENT_REFUSALS {
            self.hierarchy.unsent_refusals.insert(to, why);
        } else {
            self.log_untold(to, &failure);
        }
    }

    fn log_untold(&mut self, name: Name, failure: &Failure) {
        self.log_for_hierarchy(format!("{name} cannot be told so until it next sends something: {failure}"));
    }

    pub(super) fn is_courting(&self, name: Name) -> bool {
        name == self.named_parent() && matches!(self.hierarchy.suit, Some(Suit::Unsent(_) | Suit::Sent))
    }

    fn be_refused(&mut self, why: String) {
        self.log_for_hierarchy(format!("PARENT({}) is refused: {why}", self.named_parent()));
        self.hierarchy.suit = Some(Suit::Refused(why));
        self.hierarchy.review_every_topic();
    }

    fn relate(&mut self, saved: SavedRelation) -> Result<(), Failure> {
        self.memory.require(Tier::Ordinary, "a parent or a child", RELATION_BYTES)?;
        self.claim_room_for_relation(&saved)?;
        let (name, record, was_joined) = (saved.name, self.next_serial(), self.hierarchy.is_joined());
        self.log_for_hierarchy(format!(
            "{name} is now {}",
            if saved.line.is_empty() { "a child" } else { "the parent" }
        ));
        self.forget_former(name);
        self.hierarchy.unsent_refusals.remove(&name);
        self.store.set(record, Stored::Relation(Box::new(saved.clone())));
        self.restore_relation(record, saved);
        self.hierarchy.relations.entry(name).and_modify(|new| (new.is_new, new.owed.everything) = (true, true));
        if !was_joined {
            self.recount_demand();
        }
        Ok(())
    }

    fn part_from(&mut self, name: Name, why: String) {
        self.unrelate(name, &why, false);
        self.send_parting(name, why);
    }

    /// With `overlaps`, the link goes on carrying new publications for a while.
    fn unrelate(&mut self, name: Name, why: &str, overlaps: bool) {
        let Some(relation) = self.hierarchy.relations.remove(&name) else { return };
        let role = if relation.is_parent() { "the parent" } else { "a child" };
        self.log_for_hierarchy(format!("{name} is no longer {role}: {why}"));
        if relation.is_parent() {
            self.tell_children_the_line();
        }
        self.make_former(relation, overlaps);
    }

    fn tell_children_the_line(&mut self) {
        self.hierarchy.relations.values_mut().for_each(|relation| relation.owed.line = !relation.is_parent());
        self.hierarchy.is_pending = true;
    }

    pub(super) fn send_parting(&mut self, to: Name, why: String) {
        let Err(failure) = self.send_control(to, &Control::Part { why: why.clone() }) else { return };
        match self.hierarchy.formers.get_mut(&to) {
            Some(former) if lacks_room(&failure) => former.parting = Some(why),
            _ => self.log_untold(to, &failure),
        }
    }
}

fn lacks_room(failure: &Failure) -> bool {
    failure.reason == Reason::Q_FULL || is_shortage(failure)
}
