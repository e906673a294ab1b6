//! The topic patterns that this queue manager asks its neighbours for, and on whose behalf.

use std::collections::BTreeMap;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::state::subscription::Subscription;
use crate::state::topic::pattern::{Pattern, Scheme};
use openmqi_abi::Failure;
use openmqi_model::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Interest {
    pub topic: Arc<str>,
    pub by_character: bool,
}

impl Interest {
    pub fn of(Subscription { definition, .. }: &Subscription) -> Self {
        Self { topic: definition.topic.as_str().into(), by_character: definition.scheme() == Scheme::Character }
    }

    pub fn everything() -> Self {
        Self { topic: "#".into(), by_character: false }
    }

    pub fn pattern(&self) -> Result<Pattern, Failure> {
        Pattern::parse(&self.topic, if self.by_character { Scheme::Character } else { Scheme::Topic })
    }
}

/// For each pattern, how many subscriptions want it here and behind each neighbour. The memory charges of those
/// subscriptions cover this table.
#[derive(Default, PartialEq)]
pub struct Demand(BTreeMap<Interest, BTreeMap<Name, u32>>);

impl Demand {
    /// Whether the neighbour is asked for the pattern. It is not if nobody but that neighbour wants it.
    pub fn asks(&self, neighbour: Name, interest: &Interest) -> bool {
        self.0.get(interest).is_some_and(|wanting| wanting.keys().any(|&who| who != neighbour))
    }

    /// Gives the patterns that the neighbour is asked for, in sorted order.
    pub fn asked_of(&self, neighbour: Name) -> impl Iterator<Item = &Interest> {
        self.0.keys().filter(move |interest| self.asks(neighbour, interest))
    }

    pub fn count(&mut self, interest: &Interest, who: Name, is_added: bool) {
        let wanting = self.0.entry(interest.clone()).or_default();
        let count = wanting.entry(who).or_default();
        *count = if is_added { *count + 1 } else { count.saturating_sub(1) };
        if *count == 0 {
            wanting.remove(&who);
        }
        if wanting.is_empty() {
            self.0.remove(interest);
        }
    }
}
