//! What is to be recorded: ACTVTRC, ACTVCONO and the TRACE filters.

use super::AuditEntry;
use crate::Engine;
use crate::topic::{Pattern, Scheme};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind, NamePattern, check_object_name};

/// How much is written, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    Nothing,
    Lines,
    Bodies,
}

#[derive(Default, PartialEq)]
pub(super) struct Rules {
    /// ACTVTRC.
    everything: bool,
    /// ACTVCONO.
    pub programs_choose: bool,
    filters: Vec<Filter>,
}

/// Every condition that it has must hold.
struct Filter {
    definition: Attributes,
    program: Option<NamePattern>,
    user: Option<NamePattern>,
    queue: Option<NamePattern>,
    topic: Option<Pattern>,
}

impl PartialEq for Filter {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl Filter {
    fn new(definition: &Attributes) -> Result<Self, Failure> {
        let given = |attribute| Some(definition.text(attribute)).filter(|text| !text.is_empty());
        let generic = |attribute| given(attribute).map(NamePattern::new).transpose();
        let queue = generic(Attribute::TRACE_QUEUE)?;
        queue.iter().map(NamePattern::stem).filter(|stem| !stem.is_empty()).try_for_each(check_object_name)?;
        Ok(Self {
            definition: definition.clone(),
            program: generic(Attribute::TRACE_PROGRAM)?,
            user: generic(Attribute::TRACE_USER)?,
            queue,
            topic: given(Attribute::TRACE_TOPIC).map(|text| Pattern::parse(text, Scheme::Topic)).transpose()?,
        })
    }

    fn matches(&self, entries: &[AuditEntry]) -> bool {
        let callers = || entries.iter().filter_map(|entry| entry.caller.as_deref());
        let queues = || entries.iter().flat_map(|entry| entry.path.iter().chain([&entry.resolved_queue]));
        let topics = || entries.iter().filter_map(|entry| entry.topic.as_deref());
        self.program.as_ref().is_none_or(|wanted| callers().any(|caller| wanted.matches(&caller.program)))
            && self.user.as_ref().is_none_or(|wanted| callers().any(|caller| wanted.matches(&caller.user)))
            && (self.queue.as_ref())
                .is_none_or(|wanted| queues().any(|queue| !queue.is_blank() && wanted.matches(&queue.text())))
            && self.topic.as_ref().is_none_or(|wanted| topics().any(|topic| wanted.matches(topic)))
    }
}

impl Rules {
    /// Whether they can record anything that no program asked for.
    pub fn are_active(&self) -> bool {
        self.everything || !self.filters.is_empty()
    }

    /// For entries that belong together. A program's `wish` stands in for ACTVTRC, and never escapes a filter.
    pub fn extent(&self, entries: &[AuditEntry], wish: Option<bool>) -> Extent {
        let everything = wish.filter(|_| self.programs_choose).unwrap_or(self.everything);
        let asked = |filter: &Filter| match filter.definition.integer(Attribute::BODIES) {
            0 => Extent::Lines,
            _ => Extent::Bodies,
        };
        let matching = self.filters.iter().filter(|filter| filter.matches(entries));
        matching.map(asked).max().unwrap_or(if everything { Extent::Lines } else { Extent::Nothing })
    }
}

impl Engine {
    pub(crate) fn check_trace(object: &Attributes) -> Result<(), Failure> {
        if object.kind() == Kind::Trace { Filter::new(object).map(drop) } else { Ok(()) }
    }

    pub(super) fn audit_rules(&self) -> Rules {
        Rules {
            everything: self.attributes.integer(Attribute::ACTVTRC) == MQMON_ON,
            programs_choose: self.attributes.integer(Attribute::ACTVCONO) == MQMON_ENABLED,
            // Each was checked when it was set.
            filters: self.objects.iter(Kind::Trace).filter_map(|object| Filter::new(object).ok()).collect(),
        }
    }
}
