//! The rules that SET PROTECT makes, kept in the order in which they are tried.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::topic::{Pattern, Scheme};
use crate::{Engine, Notice};
use openmqi_abi::{Failure, MQOT_Q, Reason};
use openmqi_admin::{Attribute, Attributes, Kind, NamePattern, Protect};
use openmqi_model::Name;

pub(super) struct Rule {
    pub pattern: String,
    pub key: Arc<str>,
}

/// The most specific first.
#[derive(Default)]
pub(super) struct Rules {
    queues: Vec<(NamePattern, Rule)>,
    topics: Vec<(Pattern, Rule)>,
}

impl Rules {
    fn new<'a>(stored: impl Iterator<Item = &'a Attributes>) -> Self {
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

impl Engine {
    pub(crate) fn set_protection(&mut self, command: &Protect) -> Result<(), Failure> {
        if let Some(outcome) = self.protection.sealing.take_outcome() {
            return outcome;
        }
        let mut rule = command.rule()?;
        let earlier = self.objects.get(Kind::ProtectionRule, &key_of(&rule));
        if command.key.is_some() {
            // A script may set the same rule at every start, and must not have the journal rewritten each time.
            let is_sealed = earlier.is_some_and(|earlier| earlier.integer(Attribute::SEALED) != 0);
            rule.set(Attribute::SEALED, i32::from(is_sealed));
            // A configuration may be replayed before its keys are in place.
            if let Err(failure) = self.require_key(rule.text(Attribute::KEY)) {
                let line = format!("puts under PROTECT({:?}) will fail: {}", command.pattern, failure.cause);
                self.notices.push_back(Notice::Log(line));
            }
            self.define_object(rule.clone())?;
            if !is_sealed {
                self.begin_sealing(&rule);
            }
        } else if earlier.is_some() {
            self.abandon_sealing(&key_of(&rule));
            self.remove_object(Kind::ProtectionRule, &key_of(&rule));
        } else {
            return Err(Reason::UNKNOWN_OBJECT_NAME.because("no rule has this pattern and OBJTYPE"));
        }
        self.enforce_protection();
        Ok(())
    }

    /// Puts the stored rules in force.
    pub(crate) fn enforce_protection(&mut self) {
        self.protection.rules = Rules::new(self.objects.iter(Kind::ProtectionRule));
    }
}

/// What tells one rule from another.
pub(crate) fn key_of(rule: &Attributes) -> String {
    format!("{}\0{}", rule.text(Attribute::PROTECT), rule.integer(Attribute::PROTECTED_TYPE))
}
