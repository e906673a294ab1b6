//! What lately happened to a subscription. Delivering costs a count; only what went amiss is written down.

use std::collections::VecDeque;
use std::sync::Arc;

use super::clock::WallTime;
use super::routing::Verdict;
use openmqi_abi::Failure;
use openmqi_model::Charge;

/// How many events a subscription remembers.
pub(super) const REMEMBERED: usize = 16;
/// An event with no more text than this is paid for with its subscription.
const USUAL_TEXT: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Happening {
    Skipped {
        topic: Arc<str>,
        level: i32,
        verdict: Verdict,
    },
    Refused {
        topic: Arc<str>,
        refusal: Failure,
        fate: Fate,
    },
    /// A RESUME named one topic and got the subscription's own, from which it may since have moved.
    AskedForAnotherTopic {
        asked: String,
        kept: String,
    },
}

impl Happening {
    pub fn unusual_weight(&self) -> Option<usize> {
        let text = match self {
            Self::Skipped { topic, .. } | Self::Refused { topic, .. } => topic.len(),
            Self::AskedForAnotherTopic { asked, kept } => asked.len() + kept.len(),
        };
        (text > USUAL_TEXT).then_some(text)
    }
}

/// What becomes of a copy that its queue refuses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    DeadLettered,
    /// The publisher asked for that, with MQRO_DISCARD_MSG.
    Discarded,
    /// The publication goes on without it.
    Dropped,
    FailsThePut,
}

#[derive(Clone, Debug)]
pub(super) struct Event {
    pub what: Happening,
    /// The last of `times` in a row.
    pub at: WallTime,
    pub times: u64,
    _charge: Option<Charge>,
}

/// Since the subscription was created, or the queue manager started.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub copies: u64,
    pub last_copy: Option<WallTime>,
    pub resumed: Option<WallTime>,
    /// Oldest first.
    pub events: VecDeque<Event>,
}

impl History {
    pub fn count_copies(&mut self, count: u64, at: WallTime) {
        if count > 0 {
            (self.copies, self.last_copy) = (self.copies.saturating_add(count), Some(at));
        }
    }

    pub fn note(&mut self, what: Happening, at: WallTime, charge: Option<Charge>) {
        match self.events.back_mut() {
            Some(last) if last.what == what => (last.at, last.times) = (at, last.times + 1),
            _ => {
                self.events.drain(..(self.events.len() + 1).saturating_sub(REMEMBERED));
                self.events.push_back(Event { what, at, times: 1, _charge: charge });
            }
        }
    }
}
