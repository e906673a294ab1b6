//! A neighbour that has ended, and still gets the publications that were on their way to it.
//!
//! Its proxies stay until a drain has been through the tree. Each member answers a drain behind all that it has
//! published, so from then on none of that member's publications is for the former neighbour. When a child moves to
//! another parent, the old link first carries everything for a while, until the new one is sure to.

use std::collections::BTreeSet;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::replays::Replays;
use openmqi_model::{Charge, Name};

/// It is part of the stored format.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedFormerNeighbour {
    pub name: Name,
    pub was_parent: bool,
    /// Whether retained publications were still waiting for room.
    pub was_owed_replays: bool,
}

pub struct FormerNeighbour {
    pub record: u64,
    pub saved: SavedFormerNeighbour,
    /// Until then it gets new publications too.
    pub overlap_ends: Option<Duration>,
    /// The members whose earlier publications have all come by.
    pub drained: BTreeSet<Name>,
    pub drain: Option<Drain>,
    pub drain_timeout: Duration,
    pub replays: Replays,
    /// Why it has ended, while there is no room to tell it so.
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

    /// Why it has not ended yet.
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

    /// Says whether nothing more can be on its way.
    pub fn is_drained(&self) -> bool {
        self.drain.as_ref().is_some_and(|drain| drain.awaited.is_empty())
    }
}
