//! The journal's tests, and what they share.

mod behaviour;
mod crashes;
mod damage;
mod missing;

use std::collections::BTreeMap;

use super::{Batch, Disk, Journal, Key, Sizes};

type KeyValues = BTreeMap<Key, Vec<u8>>;

/// Small enough that a few appends reach every kind of task.
const TINY: Sizes = Sizes { first_segment: 2 << 10, full_segment: 4 << 10, compaction_slack: 8 << 10, spare: 8 << 10 };

fn key(id: u64) -> Key {
    Key { kind: (id % 3) as u8, id }
}

/// Bytes that differ with `seed` and along their length, so that a read from the wrong place shows.
fn value(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = format!("<{seed}>").into_bytes().repeat(length / 3 + 1);
    bytes.truncate(length);
    bytes
}

fn set(id: u64, value: &[u8]) -> Batch {
    let mut batch = Batch::default();
    batch.set(key(id), |bytes| bytes.extend_from_slice(value));
    batch
}

fn contents<D: Disk>(journal: &Journal<D>) -> KeyValues {
    journal.keys().map(|key| (key, journal.read(key).unwrap().unwrap())).collect()
}

fn run_tasks<D: Disk>(journal: &mut Journal<D>) {
    while let Some(task) = journal.poll_task() {
        journal.finish(task.run()).unwrap();
    }
}

/// Overwrites key 0 `times` times, running the tasks that come due.
fn churn<D: Disk>(journal: &mut Journal<D>, times: u64) {
    for round in 0..times {
        journal.append(&[set(0, &value(round, 900))]).unwrap();
        run_tasks(journal);
    }
}
