//! `openmqi explain`: its questions and its answers.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Question {
    /// Who would get a publication on this topic, at this PubLevel?
    Topic { topic: String, level: i32 },
    /// What is this subscription, by name or by SUBID in hex, and what has happened to it?
    Subscription(String),
    /// What may this user, who is in these operating system groups, do on this topic?
    User { user: String, groups: Vec<String>, topic: String },
    /// Where would a put to this queue go, and what would protect it?
    Queue(String),
}

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Explanation {
    /// Labelled facts about the topic or the subscription.
    pub facts: Vec<(String, String)>,
    pub findings: Vec<Finding>,
    /// How many findings were left out, beyond the limit.
    pub omitted: u64,
}

/// One thing that would happen, or has happened, to one subscription.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Finding {
    /// Empty if it has no name.
    pub subscription: String,
    pub id: String,
    pub topic: String,
    /// A word for programs, such as `receives` or `level`.
    pub cause: String,
    pub detail: String,
}

impl Finding {
    pub const RECEIVES: &str = "receives";
}

/// Where a message would go: an explanation, and the tree of objects that it would pass through.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct RouteExplanation {
    pub facts: Vec<(String, String)>,
    /// Each hop comes after its parent.
    pub hops: Vec<Hop>,
    /// How many subscriptions were left out, beyond the limit.
    pub omitted: u64,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Hop {
    pub parent: Option<u32>,
    /// Such as `alias`, `topic`, `subscription`, `queue` or `channel`.
    pub kind: String,
    pub name: String,
    /// [`Finding::RECEIVES`], or a word for why the message would go no further.
    pub cause: String,
    pub detail: String,
}
