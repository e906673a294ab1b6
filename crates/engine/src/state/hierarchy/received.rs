//! The record of received publications, so that one which arrives by two routes is delivered once.
//!
//! That happens while a child moves to another parent, and until a loop is broken. No single route brings a publication
//! twice. So the record is consulted only when a publication's time lies within the range of times that another route
//! has brought from the same origin.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use borsh::{BorshDeserialize, BorshSerialize};

use super::clock::HierarchyTime;
use crate::state::clock::WallTime;
use openmqi_model::{Charge, Name};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct ReceivedRoute {
    /// The queue managers that the route passes through, starting with the origin.
    pub names: Vec<Name>,
    /// Whether this entry is for the retained publications that are replayed over the route.
    pub is_for_replays: bool,
}

/// One page of a route's received publications, as the journal holds it. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedPage {
    pub route: ReceivedRoute,
    pub summary: RouteSummary,
    pub receipts: Vec<ReceivedPublication>,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct ReceivedPublication {
    pub time: HierarchyTime,
    /// A replay is not given to subscriptions with ids below this, which count as having had a later publication.
    pub first_subscription: u64,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct RouteSummary {
    pub earliest: HierarchyTime,
    pub latest: HierarchyTime,
    /// The latest time on any page that has been dropped.
    pub forgotten: HierarchyTime,
    pub used: WallTime,
}

pub struct Page {
    pub record: u64,
    pub receipts: Vec<ReceivedPublication>,
    pub _charge: Charge,
}

#[derive(Default)]
pub struct Received(pub BTreeMap<ReceivedRoute, (RouteSummary, VecDeque<Page>)>);

/// Whether a publication has arrived before. Each variant rules out more deliveries than the one above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeenBefore {
    Never,
    /// A replay has overtaken the publication itself, and went to the subscriptions from this id on.
    AsReplay(Reverse<u64>),
    /// Another route has since brought so many publications that its record no longer reaches back this far.
    Perhaps,
    Certainly,
}

impl Received {
    /// Whether the publication of this time has come by another route.
    pub fn came_before(&self, route: &ReceivedRoute, time: HierarchyTime) -> SeenBefore {
        let origin = ReceivedRoute { names: route.names[..1].to_vec(), is_for_replays: false };
        let others = self.0.range(&origin..).take_while(|(other, _)| other.names.starts_with(&origin.names));
        let others = others.filter(|(other, (its, _))| *other != route && (its.earliest..=its.latest).contains(&time));
        let answers = others.map(|(other, (summary, pages))| {
            let receipts = pages.iter().flat_map(|page| &page.receipts).filter(|receipt| receipt.time == time);
            match (receipts.map(|receipt| receipt.first_subscription).min(), other.is_for_replays) {
                (Some(first), true) => SeenBefore::AsReplay(Reverse(first)),
                (Some(_), false) => SeenBefore::Certainly,
                (None, false) if time <= summary.forgotten => SeenBefore::Perhaps,
                (None, _) => SeenBefore::Never,
            }
        });
        answers.max().unwrap_or(SeenBefore::Never)
    }
}
