//! A publish/subscribe hierarchy of real engines, each with its own clock and a disk that keeps only what was synced.
//!
//! Programs publish and subscribe while channels stop and break, members crash and children change their parents.

mod members;
mod model;
#[allow(dead_code)]
#[path = "../../../../engine/src/tests/network.rs"]
mod network;
mod scenario;

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use crate::{rig, setting};
use members::LinkBug;

const SEEDS: u64 = 80;
/// The events that the default seeds must produce. Otherwise the run tests less than it seems to.
const REACHED: [&str; 11] = [
    "publications delivered",
    "replays delivered",
    "owed copies found",
    "owed copies found after a change of parent",
    "retained values compared",
    "crashes",
    "broken links",
    "clocks set",
    "moves",
    "children reset",
    "loops",
];

#[test]
fn a_hierarchy_loses_doubles_and_reorders_nothing() {
    let (first, seeds) = (setting("FIRST_SEED").unwrap_or(0), setting("SEEDS").unwrap_or(SEEDS));
    let (mut totals, mut faults) = (BTreeMap::<_, u64>::new(), Vec::new());
    for seed in first..first + seeds {
        match catch_unwind(|| scenario::run(seed, None)).unwrap_or_else(|_| Err("it panicked".into())) {
            Ok(counts) => counts.into_iter().for_each(|(what, count)| *totals.entry(what).or_default() += count),
            Err(fault) => faults.push(format!("seed {seed}: {fault}")),
        }
    }
    let replay = "replay one: FIRST_SEED=N SEEDS=1 STEPS=1 cargo test --test simulation a_hierarchy";
    assert!(faults.is_empty(), "{} of {seeds} failed:\n{}\n{replay}", faults.len(), faults.join("\n"));
    println!("{seeds} seeds passed: {totals:#?}");
    assert!(seeds < SEEDS || REACHED.iter().all(|what| totals.contains_key(what)), "{totals:#?}");
}

/// In these, a member that has crashed gets a replay that is not for its older subscriptions, and then the publication.
#[test]
fn a_publication_reaches_the_subscriptions_that_its_replay_left_out() {
    for seed in [179, 211] {
        scenario::run(seed, None).unwrap();
    }
}

#[test]
fn a_seed_replays_its_hierarchy() {
    assert_eq!(scenario::run(0, None), scenario::run(0, None));
}

#[test]
fn bugs_planted_on_the_links_are_found() {
    for (bug, symptom) in [
        (LinkBug::LostPublications, "never reached"),
        (LinkBug::ReversedBatches, "out of order"),
        (LinkBug::ReplaysAsNew, "twice"),
        (LinkBug::LostReplays, "has not had the retained"),
    ] {
        let mut faults = (0..200).filter_map(|seed| scenario::run(seed, Some(bug)).err());
        assert!(faults.any(|fault| fault.contains(symptom)), "{bug:?} went unnoticed");
    }
}
