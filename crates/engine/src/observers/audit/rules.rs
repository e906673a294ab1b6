//! What is to be recorded: ACTVTRC, ACTVCONO and the TRACE filters.

use super::entry::AuditEntry;
use crate::features::trace_filter::TraceFilter;
use crate::state::objects::Objects;
use crate::state::queue_manager::QueueManager;
use openmqi_abi::{MQMON_ENABLED, MQMON_ON};
use openmqi_admin::{Attribute, Kind};

/// How much is written, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AuditLevel {
    Nothing,
    Lines,
    Bodies,
}

#[derive(Default, PartialEq)]
pub struct AuditRules {
    /// Whether ACTVTRC is ON.
    everything: bool,
    /// Whether ACTVCONO is ENABLED.
    pub programs_choose: bool,
    filters: Vec<TraceFilter>,
}

impl AuditRules {
    /// Whether the rules can record anything that no program asked for.
    pub fn are_active(&self) -> bool {
        self.everything || !self.filters.is_empty()
    }

    /// Decides how much to record of entries that belong together. A program's `trace_choice` overrides ACTVTRC, but
    /// never a filter.
    pub fn level(&self, entries: &[AuditEntry], trace_choice: Option<bool>) -> AuditLevel {
        let everything = trace_choice.filter(|_| self.programs_choose).unwrap_or(self.everything);
        let asked = |filter: &TraceFilter| match filter.definition.integer(Attribute::BODIES) {
            0 => AuditLevel::Lines,
            _ => AuditLevel::Bodies,
        };
        let matching = self.filters.iter().filter(|filter| filter_matches(filter, entries));
        matching.map(asked).max().unwrap_or(if everything { AuditLevel::Lines } else { AuditLevel::Nothing })
    }
}

pub fn audit_rules(qmgr: &QueueManager, objects: &Objects) -> AuditRules {
    AuditRules {
        everything: qmgr.attributes.integer(Attribute::ACTVTRC) == MQMON_ON,
        programs_choose: qmgr.attributes.integer(Attribute::ACTVCONO) == MQMON_ENABLED,
        // Each filter was checked when it was set, so none is dropped here.
        filters: objects.iter(Kind::Trace).filter_map(|object| TraceFilter::new(object).ok()).collect(),
    }
}

fn filter_matches(filter: &TraceFilter, entries: &[AuditEntry]) -> bool {
    let callers = || entries.iter().filter_map(|entry| entry.caller.as_deref());
    let queues = || entries.iter().flat_map(|entry| entry.path.iter().chain([&entry.resolved_queue]));
    let topics = || entries.iter().filter_map(|entry| entry.topic.as_deref());
    filter.program.as_ref().is_none_or(|wanted| callers().any(|caller| wanted.matches(&caller.program)))
        && filter.user.as_ref().is_none_or(|wanted| callers().any(|caller| wanted.matches(&caller.user)))
        && (filter.queue.as_ref())
            .is_none_or(|wanted| queues().any(|queue| !queue.is_blank() && wanted.matches(&queue.text())))
        && filter.topic.as_ref().is_none_or(|wanted| topics().any(|topic| wanted.matches(topic)))
}
