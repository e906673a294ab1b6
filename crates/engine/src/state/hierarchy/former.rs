//! A former neighbour, which still gets the publications that were in transit to it when the link ended.
//!
//! Its proxies stay until a *drain*, a request that every member answers, has been through the tree. A member's answer
//! follows everything that it has published, so none of its later publications is for the former neighbour. When a
//! child moves to another parent, the old link first *overlaps* with the new one: it goes on carrying everything until
//! the new link is sure to.

use std::collections::BTreeSet;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::replays::Replays;
use openmqi_model::{Charge, Name};

/// A former neighbour's record in the journal. It is part of the stored format.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedFormerNeighbour {
    pub name: Name,
    pub was_parent: bool,
    /// Whether retained publications were still waiting for space on its transmission queue.
    pub was_owed_replays: bool,
}

pub struct FormerNeighbour {
    pub record: u64,
    pub saved: SavedFormerNeighbour,
    /// Until this time, the former neighbour gets new publications too.
    pub overlap_ends: Option<Duration>,
    /// The members that have answered a drain, so that all their earlier publications have passed through here.
    pub drained: BTreeSet<Name>,
    pub drain: Option<Drain>,
    pub drain_timeout: Duration,
    pub replays: Replays,
    /// The reason to give in the `Leave` message, while that cannot be put on the transmission queue.
    pub unsent_leave: Option<String>,
    pub _charge: Charge,
}

pub struct Drain {
    pub number: u64,
    pub awaited: BTreeSet<Name>,
    pub answered: BTreeSet<Name>,
    pub repeat_at: Duration,
}

impl FormerNeighbour {
    /// Whether it gets a publication from this origin, which is `None` for one that is put here.
    pub fn takes(&self, origin: Option<&Name>) -> bool {
        self.overlap_ends.is_some() || origin.is_some_and(|origin| !self.drained.contains(origin))
    }

    /// Says why the former neighbour is still STOPPING, for the CAUSE in DISPLAY PUBSUB.
    pub fn cause(&self) -> String {
        match &self.drain {
            Some(drain) if !drain.awaited.is_empty() => {
                let names: Vec<_> = drain.awaited.iter().take(10).map(Name::text).collect();
                format!("publications for it may still be on their way from {}", names.join(", "))
            }
            _ if self.overlap_ends.is_some() => "the link to the child's new parent is not ready yet".into(),
            _ => "what is left to send waits for room on its transmission queue".into(),
        }
    }

    /// Whether every member has answered the drain, so that no more publications can be in transit.
    pub fn is_drained(&self) -> bool {
        self.drain.as_ref().is_some_and(|drain| drain.awaited.is_empty())
    }
}
