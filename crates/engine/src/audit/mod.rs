//! The audit trail: entries for calls, commands and the queue manager's own steps, for the host to write.
//!
//! Steps gather while a request is in hand. When it concludes, the call and its steps are judged as one, so a filter
//! on any queue or topic on the way records the whole way. Whoever calls in tests [`Engine::is_auditing`] first.

mod calls;
mod commands;
mod entry;
mod rules;
mod steps;

use std::collections::{BTreeSet, VecDeque};
use std::{mem, slice};

use foldhash::HashMap;

pub use entry::{AuditEntry, AuditEvent, Caller};
pub(super) use steps::Passage;

use super::{ConnectionId, Engine};
use calls::Call;
use rules::{Extent, Rules};

#[derive(Default)]
pub(super) struct Audit {
    on: bool,
    rules: Rules,
    in_hand: Option<(ConnectionId, Call)>,
    /// Gets that have not ended yet.
    waiting: HashMap<ConnectionId, Call>,
    /// Those taken since the last conclusion.
    steps: Vec<AuditEntry>,
    /// Whether a message staged since then is protected; `None` if none was staged.
    staged_protected: Option<bool>,
    /// Whether what is in hand is recorded whatever the rules say.
    insists: bool,
    /// The number of each unit of work that a recorded call is part of.
    units: HashMap<ConnectionId, u64>,
    ready: VecDeque<AuditEntry>,
}

impl Audit {
    /// The line of the subscription's copy that is being staged.
    fn copy_in_hand(&mut self) -> Option<&mut AuditEntry> {
        self.steps.iter_mut().rfind(|step| step.event == AuditEvent::Copied && !step.is_staged)
    }

    pub fn has_output(&self) -> bool {
        !(self.ready.is_empty() && self.steps.is_empty())
    }
}

impl Engine {
    /// Whether anything could be recorded.
    #[inline(always)]
    pub fn is_auditing(&self) -> bool {
        self.audit.on
    }

    pub fn has_audit_entries(&self) -> bool {
        self.audit.has_output()
    }

    pub fn poll_audit(&mut self) -> Option<AuditEntry> {
        self.record_steps();
        self.audit.ready.pop_front()
    }

    /// Puts the attributes, the filters and the programs' wishes in force.
    pub(super) fn refresh_audit(&mut self) {
        let rules = self.audit_rules();
        let is_wished = || self.connections.values().any(|connection| connection.wants_trace == Some(true));
        let on = rules.are_active() || rules.programs_choose && is_wished();
        match (self.audit.on, on) {
            (false, true) => self.audit_waiters(),
            (true, false) => {
                self.record_steps();
                self.audit = Audit { ready: mem::take(&mut self.audit.ready), ..Audit::default() };
            }
            _ => {}
        }
        (self.audit.on, self.audit.rules) = (on, rules);
    }

    /// Records a call with the steps that it caused, if they are wanted. Gives the new entries.
    fn record_call(&mut self, call: AuditEntry, wish: Option<bool>) -> impl Iterator<Item = &mut AuditEntry> {
        let audit = &mut self.audit;
        let mut entries = mem::take(&mut audit.steps);
        // What a get found expired came before its outcome.
        let place = entries.iter().rposition(|step| step.event == AuditEvent::Expired).map_or(0, |_| entries.len());
        entries.insert(place, call);
        let least = if mem::take(&mut audit.insists) { Extent::Lines } else { Extent::Nothing };
        let extent = audit.rules.extent(&entries, wish).max(least);
        let start = audit.ready.len();
        audit.staged_protected = None;
        audit.ready.extend(entries.into_iter().filter(|_| extent != Extent::Nothing).map(|entry| AuditEntry {
            time: self.now.wall,
            body: entry.body.filter(|_| extent == Extent::Bodies),
            ..entry
        }));
        audit.ready.range_mut(start..)
    }

    /// Records steps that no call caused. They may concern many messages, and each is judged by its own steps.
    fn record_steps(&mut self) {
        let audit = &mut self.audit;
        if audit.steps.is_empty() {
            return;
        }
        let (steps, insists) = (mem::take(&mut audit.steps), mem::take(&mut audit.insists));
        let is_wanted =
            |step: &AuditEntry| insists || audit.rules.extent(slice::from_ref(step), None) != Extent::Nothing;
        let ids: BTreeSet<_> = steps.iter().filter(|step| is_wanted(step)).flat_map(AuditEntry::ids).collect();
        let wanted = steps.into_iter().filter(|step| step.ids().any(|id| ids.contains(&id)) || is_wanted(step));
        audit.ready.extend(wanted.map(|step| AuditEntry { time: self.now.wall, ..step }));
        audit.staged_protected = None;
    }
}
