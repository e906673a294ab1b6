//! What lately happened to a subscription. Delivering costs a count; only what went amiss is written down.

use std::collections::VecDeque;
use std::sync::Arc;

use super::clock::WallTime;
use openmqi_abi::Failure;
use openmqi_model::Charge;

/// How many events a subscription remembers.
const MAX_INCIDENTS: usize = 16;

/// An event with no more text than this is paid for with its subscription.
const USUAL_TEXT: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Incident {
    Skipped {
        topic: Arc<str>,
        level: i32,
        verdict: Verdict,
    },
    Refused {
        topic: Arc<str>,
        refusal: Failure,
        disposition: Disposition,
    },
    /// A RESUME named one topic and got the subscription's own, from which it may since have moved.
    AskedForAnotherTopic {
        asked: String,
        kept: String,
    },
}

impl Incident {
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
pub enum Disposition {
    DeadLettered,
    /// The publisher asked for that, with MQRO_DISCARD_MSG.
    Discarded,
    /// The publication goes on without it.
    Dropped,
    FailsThePut,
}

#[derive(Clone, Debug)]
pub struct RecordedIncident {
    pub what: Incident,
    /// The last of `times` in a row.
    pub at: WallTime,
    pub times: u64,
    _charge: Option<Charge>,
}

/// Since the subscription was created, or the queue manager started.
#[derive(Clone, Debug, Default)]
pub struct SubscriptionHistory {
    pub copies: u64,
    pub last_copy: Option<WallTime>,
    pub resumed: Option<WallTime>,
    /// Its latest lane, which may have been recalled since.
    pub lane: Option<u64>,
    /// Oldest first.
    pub events: VecDeque<RecordedIncident>,
}

impl SubscriptionHistory {
    pub fn count_copies(&mut self, count: u64, at: WallTime) {
        if count > 0 {
            (self.copies, self.last_copy) = (self.copies.saturating_add(count), Some(at));
        }
    }

    pub fn note(&mut self, what: Incident, at: WallTime, charge: Option<Charge>) {
        match self.events.back_mut() {
            Some(last) if last.what == what => (last.at, last.times) = (at, last.times + 1),
            _ => {
                self.events.drain(..(self.events.len() + 1).saturating_sub(MAX_INCIDENTS));
                self.events.push_back(RecordedIncident { what, at, times: 1, _charge: charge });
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Receives,
    Expired,
    /// A topic with WILDCARD(BLOCK) hides it from this wildcard.
    Blocked,
    /// Its owner may not subscribe to the topic.
    NotAuthorized,
    /// MQPMO_NOT_OWN_SUBS, and the publisher's own connection holds it.
    Own,
    OnRequest,
    /// Its SubLevel is above the PubLevel.
    LevelTooHigh,
    NotSelected,
    /// A subscription at this higher level takes the publication.
    Intercepted(i32),
    /// Another of its group gets the one copy.
    Grouped,
    /// It is a proxy, and the publication is for this queue manager alone.
    PublicationScope,
    /// It is for this queue manager's publications alone.
    SubscriptionScope,
    /// It is a proxy for a queue manager that the publication has been through.
    CameFromThere,
    /// Another proxy for the same queue manager gets the one copy.
    ForwardedOnce,
    /// MQSO_NEW_PUBLICATIONS_ONLY, and another queue manager replays what it had retained.
    NotNew,
    /// It is sent again within the hierarchy, and this subscription has had its turn.
    Repeated,
    /// It is a proxy for a queue manager that had left before the publication was put.
    Parted,
    /// It would receive, but another subscription's refusal fails the whole put. Known only after routing.
    PutFails,
}
