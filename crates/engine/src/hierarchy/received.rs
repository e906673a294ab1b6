//! Which publications have come, so that one which comes by two routes is delivered once.
//!
//! That happens while a child moves to another parent, and until a loop is broken. No route brings a publication
//! twice, so the record is consulted only for a time that falls among those that another route from its origin has brought.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use borsh::{BorshDeserialize, BorshSerialize};

use super::Saved;
use super::clock::Time;
use crate::Engine;
use crate::clock::WallTime;
use crate::record::RecordKind;
use openmqi_model::{Charge, Name};

const PAGE_LENGTH: usize = 32;
const PAGE_BYTES: usize = 640;
/// So a route remembers its last 16,384 publications, or a few fewer.
const MOST_PAGES: usize = 512;
/// A route is forgotten once it has brought nothing for thirty days.
const LONGEST_SILENCE: WallTime = 30 * 24 * 3600 * 1000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub(super) struct Route {
    /// The queue managers that its publications have left, from their origin on.
    pub names: Vec<Name>,
    /// Whether it stands for the retained publications that are replayed that way.
    pub is_for_replays: bool,
}

/// It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedPage {
    route: Route,
    summary: Summary,
    receipts: Vec<Receipt>,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
struct Receipt {
    time: Time,
    /// A replay is not given to subscriptions with ids below this, which count as having had a later publication.
    first_subscription: u64,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
struct Summary {
    earliest: Time,
    latest: Time,
    /// The latest of the times that are on no page any more.
    forgotten: Time,
    used: WallTime,
}

struct Page {
    record: u64,
    receipts: Vec<Receipt>,
    _charge: Charge,
}

#[derive(Default)]
pub(super) struct Received(BTreeMap<Route, (Summary, VecDeque<Page>)>);

/// In rising order of what it rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Before {
    Never,
    /// A replay has overtaken the publication itself, and was for the subscriptions from this id on.
    AsReplay(Reverse<u64>),
    /// Another route has brought too many since to tell.
    Perhaps,
    Certainly,
}

impl Received {
    /// Whether the publication of this time has come by another route.
    pub fn came_before(&self, route: &Route, time: Time) -> Before {
        let origin = Route { names: route.names[..1].to_vec(), is_for_replays: false };
        let others = self.0.range(&origin..).take_while(|(other, _)| other.names.starts_with(&origin.names));
        let others = others.filter(|(other, (its, _))| *other != route && (its.earliest..=its.latest).contains(&time));
        let answers = others.map(|(other, (summary, pages))| {
            let receipts = pages.iter().flat_map(|page| &page.receipts).filter(|receipt| receipt.time == time);
            match (receipts.map(|receipt| receipt.first_subscription).min(), other.is_for_replays) {
                (Some(first), true) => Before::AsReplay(Reverse(first)),
                (Some(_), false) => Before::Certainly,
                (None, false) if time <= summary.forgotten => Before::Perhaps,
                (None, _) => Before::Never,
            }
        });
        answers.max().unwrap_or(Before::Never)
    }
}

impl Engine {
    pub(super) fn restore_page(&mut self, record: u64, SavedPage { route, summary, receipts }: SavedPage) {
        let (latest, pages) = self.hierarchy.received.0.entry(route).or_insert((summary, VecDeque::new()));
        *latest = summary;
        pages.push_back(Page { record, receipts, _charge: self.memory.charge(PAGE_BYTES) });
    }

    /// It is written in the batch that delivers the publication.
    pub(super) fn note_received(&mut self, route: Route, time: Time, first_subscription: u64) {
        let used = self.now.wall;
        let (mut summary, mut pages) = self.hierarchy.received.0.remove(&route).unwrap_or_else(|| {
            self.forget_silent_routes();
            (Summary { earliest: time, latest: time, forgotten: 0, used }, VecDeque::new())
        });
        (summary.earliest, summary.latest, summary.used) = (summary.earliest.min(time), summary.latest.max(time), used);
        if pages.back().is_none_or(|page| page.receipts.len() >= PAGE_LENGTH) {
            let (record, receipts) = (self.next_serial(), Vec::with_capacity(PAGE_LENGTH));
            pages.push_back(Page { record, receipts, _charge: self.memory.charge(PAGE_BYTES) });
        }
        for oldest in pages.drain(..pages.len().saturating_sub(MOST_PAGES)) {
            summary.forgotten = oldest.receipts.iter().map(|it| it.time).fold(summary.forgotten, Time::max);
            self.store.remove(RecordKind::Channel, oldest.record);
        }
        let page = pages.back_mut().expect("it has a page with room");
        page.receipts.push(Receipt { time, first_subscription });
        let saved = SavedPage { route: route.clone(), summary, receipts: page.receipts.clone() };
        self.save_if_there_is_room(page.record, Saved::Page(saved));
        self.hierarchy.received.0.insert(route, (summary, pages));
    }

    pub(super) fn forget_silent_routes(&mut self) {
        let since = self.now.wall.saturating_sub(LONGEST_SILENCE);
        self.hierarchy.received.0.retain(|_, (summary, pages)| {
            let is_silent = summary.used < since;
            if is_silent {
                pages.iter().for_each(|page| self.store.remove(RecordKind::Channel, page.record));
            }
            !is_silent
        });
    }
}
