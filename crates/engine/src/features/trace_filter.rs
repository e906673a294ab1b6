//! A TRACE object's conditions.

use crate::state::topic::pattern::{Pattern, Scheme};
use openmqi_abi::Failure;
use openmqi_admin::{Attribute, Attributes, NamePattern, check_object_name};

/// A filter matches when every condition that it has holds.
pub struct TraceFilter {
    pub definition: Attributes,
    pub program: Option<NamePattern>,
    pub user: Option<NamePattern>,
    pub queue: Option<NamePattern>,
    pub topic: Option<Pattern>,
}

impl PartialEq for TraceFilter {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl TraceFilter {
    pub fn new(definition: &Attributes) -> Result<Self, Failure> {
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
}
