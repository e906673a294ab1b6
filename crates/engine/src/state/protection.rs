//! The rules that SET PROTECT makes, in the order in which they are tried, and the keys that exist.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::topic::pattern::{Pattern, Scheme};
use openmqi_abi::MQOT_Q;
use openmqi_admin::{Attribute, Attributes, NamePattern};
use openmqi_model::Name;

#[derive(Default)]
pub struct Protection {
    pub rules: ProtectionRules,
    /// The keys that can seal now, and the folder in which the host looked for them.
    pub keys: BTreeSet<String>,
    pub folder: String,
    /// Every key that this run has had. The host can still seal with them.
    pub remembered: BTreeSet<String>,
}

pub struct Rule {
    pub pattern: String,
    pub key: Arc<str>,
}

/// The rules for queues and for topics, each list with the most specific rule first.
#[derive(Default)]
pub struct ProtectionRules {
    queues: Vec<(NamePattern, Rule)>,
    topics: Vec<(Pattern, Rule)>,
}

impl ProtectionRules {
    pub fn new<'a>(stored: impl Iterator<Item = &'a Attributes>) -> Self {
        let mut rules = Self::default();
        for attributes in stored {
            let pattern = attributes.text(Attribute::PROTECT);
            let rule = Rule { pattern: pattern.to_owned(), key: attributes.text(Attribute::KEY).into() };
            if attributes.integer(Attribute::PROTECTED_TYPE) == MQOT_Q {
                rules.queues.extend(NamePattern::new(pattern).map(|names| (names, rule)));
            } else {
                rules.topics.extend(Pattern::parse(pattern, Scheme::Topic).map(|topics| (topics, rule)));
            }
        }
        rules.queues.sort_by_key(|(names, _)| Reverse((names.exact().is_some(), names.stem().len())));
        rules.topics.sort_by_key(|(topics, rule)| Reverse((topics.specificity(), rule.pattern.len())));
        rules
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queues.is_empty() && self.topics.is_empty()
    }

    pub fn for_queue(&self, name: Name) -> Option<&Rule> {
        let name = name.text();
        self.queues.iter().find(|(names, _)| names.matches(&name)).map(|(_, rule)| rule)
    }

    pub fn for_topic(&self, topic: &str) -> Option<&Rule> {
        self.topics.iter().find(|(topics, _)| topics.matches(topic)).map(|(_, rule)| rule)
    }

    pub fn of_topics(&self) -> impl Iterator<Item = &Rule> {
        self.topics.iter().map(|(_, rule)| rule)
    }
}
