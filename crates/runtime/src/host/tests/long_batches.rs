//! A batch that is written in pieces is all there after a crash, or not at all.

use super::{HostRig, start};
use crate::host::tests::rig::{message, persistent, subscription};
use crate::host::{check, long_batches, salvage};
use openmqi_engine::{Keep, RecordKind};
use openmqi_journal::{FakeDisk, Journal};
use openmqi_model::Name;
use openmqi_protocol::{GetOptions as G, PutOptions as P, Request, SubscribeOptions as S};

const COUNT: usize = 10;

fn body(number: usize) -> String {
    number.to_string().repeat(100_000)
}

/// Its batches are written in pieces of 256 KiB.
fn small(disk: &FakeDisk) -> HostRig {
    let mut rig = start(disk);
    rig.command("ALTER QMGR MAXMEM(8)").unwrap();
    rig.command("ALTER QLOCAL(Q) NPMCLASS(HIGH)").unwrap();
    rig
}

fn keys_of(disk: &FakeDisk, kind: u8) -> usize {
    Journal::open(disk.crash()).unwrap().keys().filter(|key| key.kind == kind).count()
}

/// What is on `Q`, and what is retained.
fn contents(disk: &FakeDisk) -> (Vec<String>, Vec<String>) {
    let mut rig = start(disk);
    let q = rig.join("Q");
    let subscriber = rig.subscribe(q.id, subscription("", "t/#", S::CREATE)).unwrap();
    (rig.texts(q), rig.texts(subscriber.queue))
}

#[test]
fn a_long_commit_is_atomic_wherever_the_disk_fails() {
    let before = (vec!["got".to_owned()], vec!["old".to_owned()]);
    let after = (Vec::from_iter((0..COUNT).map(body)), vec![body(1), body(2)]);
    let mut left_pieces = 0;
    for operations in 0.. {
        let disk = FakeDisk::default();
        let mut rig = small(&disk);
        let q = rig.join("Q");
        rig.put(q, persistent("got"), P::empty()).unwrap();
        rig.publish(q.id, "t/1", persistent("old"), P::RETAIN).unwrap();
        rig.get(q, G::SYNCPOINT).unwrap();
        for (topic, number) in [("t/2", 0), ("t/1", 1), ("t/2", 2)] {
            rig.publish(q.id, topic, persistent(body(number)), P::RETAIN | P::SYNCPOINT).unwrap();
        }
        (0..COUNT).for_each(|number| rig.put(q, persistent(body(number)), P::SYNCPOINT).unwrap());
        disk.fail_after(operations);
        let is_committed = rig.call(q.id, Request::Commit).is_ok();
        drop(rig);

        let (crashed, salvaged) = (disk.crash_seeded(operations), FakeDisk::default());
        left_pieces += keys_of(&crashed, long_batches::LIST);
        let findings = check(&crashed, |_| {}).unwrap();
        assert!(salvage(Name::new("QM"), &crashed, salvaged.clone(), |_| {}).is_ok());
        let found = contents(&crashed);
        assert!(found == after || found == before && !is_committed, "after {operations} operations");
        assert!(contents(&salvaged) == found && contents(&crashed.crash()) == found);
        assert_eq!((findings.faults, findings.messages as usize), (Vec::new(), found.0.len()));
        let stored = [long_batches::LIST, RecordKind::Content as u8].map(|kind| keys_of(&crashed, kind));
        assert_eq!(stored, [0, found.0.len()]);
        if is_committed {
            break;
        }
    }
    assert!(left_pieces > 0);
}

#[test]
fn a_long_clean_stop_keeps_all_or_nothing() {
    for operations in 0.. {
        let disk = FakeDisk::default();
        let mut rig = small(&disk);
        let q = rig.join("Q");
        (0..COUNT).for_each(|number| rig.put(q, message(body(number)), P::empty()).unwrap());
        disk.fail_after(operations);
        let has_stopped = rig.backend.stop(Keep::HighClass, |_| {}).is_ok();
        let (kept, _) = contents(&disk.crash());
        assert!(kept == Vec::from_iter((0..COUNT).map(body)) || kept.is_empty() && !has_stopped, "{operations}");
        if has_stopped {
            break;
        }
    }
}
