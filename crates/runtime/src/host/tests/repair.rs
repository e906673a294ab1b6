//! Damage of each kind in each sector: what a start, a check and a salvage make of it.

use std::collections::BTreeSet;

use super::{HostRig, start};
use crate::host::tests::rig::{persistent, subscription};
use crate::host::{check, salvage};
use openmqi_journal::{Disk, FakeDisk, File, Journal, SECTOR_BYTES};
use openmqi_model::Name;
use openmqi_protocol::{GetOptions, PutOptions, Request, SubscribeOptions};

fn body(number: usize) -> String {
    format!("<{number}>").repeat(number % 3 * 150 + 1)
}

/// Message 0 has been got, 1 moved from Q to R, 2 to 7 are on Q, and 8 and 9 wait for a subscriber.
fn history(is_compacted: bool) -> FakeDisk {
    let disk = FakeDisk::default();
    let mut rig = start(&disk);
    rig.command("DEFINE QLOCAL(R)").unwrap();
    let queue = rig.join("Q");
    let other = rig.open(queue.id, "R").unwrap();
    rig.subscribe(queue.id, subscription("S", "t", SubscribeOptions::CREATE)).unwrap();
    (0..8).for_each(|number| rig.put(queue, persistent(body(number)), PutOptions::empty()).unwrap());
    rig.get(queue, GetOptions::empty()).unwrap();
    let moved = rig.get(queue, GetOptions::SYNCPOINT).unwrap();
    rig.put(other, moved, PutOptions::SYNCPOINT).unwrap();
    rig.call(queue.id, Request::Commit).unwrap();
    (8..10).for_each(|number| rig.publish(queue.id, "t", persistent(body(number)), PutOptions::empty()).unwrap());
    // After a power cut, zeros in the last append would pass for a torn tail.
    rig.command("DEFINE QLOCAL(LAST)").unwrap();
    if !is_compacted {
        return disk.crash();
    }
    let (compacted, mut stream) = (FakeDisk::default(), Vec::new());
    rig.backend.snapshot().unwrap().write_to(&mut stream).unwrap();
    Journal::open(compacted.clone()).unwrap().install(stream.as_slice()).unwrap();
    compacted
}

/// The numbers of the messages on every queue. Each must be whole.
fn survivors(rig: &mut HostRig) -> Vec<usize> {
    let shown = rig.shows("DISPLAY QLOCAL(*) WHERE(CURDEPTH GT 0)", "");
    let names = shown.split("QUEUE(").skip(1).map(|rest| rest.split(')').next().unwrap());
    let texts = names.flat_map(|name| {
        let queue = rig.join(name);
        rig.texts(queue)
    });
    let mut numbers: Vec<_> = texts.map(|text| (0..10).find(|&number| body(number) == text).unwrap()).collect();
    numbers.sort_unstable();
    numbers
}

/// Passes to `judge` the messages and the faults of a salvage, for each written sector that `damage` is done to.
fn for_each_sector(damage: impl Fn(&mut [u8], usize), mut judge: impl FnMut(Vec<usize>, Vec<String>)) {
    for name in ["log-000000000001", "snapshot"] {
        let intact = history(name == "snapshot");
        let mut bytes = vec![0; intact.open(name).unwrap().size().unwrap() as usize];
        intact.open(name).unwrap().read(0, &mut bytes).unwrap();
        let mut sectors: Vec<_> = bytes.chunks(SECTOR_BYTES).filter(|it| it.iter().any(|&byte| byte != 0)).collect();
        sectors.truncate(sectors.len() - if name == "snapshot" { 0 } else { 3 });
        for (position, sector) in sectors.into_iter().enumerate() {
            let (disk, mut sector, offset) = (intact.crash(), sector.to_vec(), position * SECTOR_BYTES);
            damage(&mut sector, position);
            disk.open(name).unwrap().write(offset as u64, &sector).unwrap();
            assert!(Journal::open(disk.clone()).is_err(), "{name} at {offset}");
            let (operations, into) = (disk.operations(), FakeDisk::default());
            let refusal = check(&disk, drop).unwrap_err().cause;
            assert!(refusal.contains(name), "{name} at {offset}: {refusal}");
            let findings = salvage(Name::new("QM"), &disk, into.clone(), drop).unwrap();
            println!("{name} at {offset}: {findings:?}");
            assert_eq!(disk.operations(), operations, "the damaged files were written");
            assert!(check(&into, drop).unwrap().faults.is_empty());
            let survivors = survivors(&mut start(&into));
            assert_eq!(survivors.len() as u64, findings.messages);
            judge(survivors, findings.faults);
        }
    }
}

#[test]
fn a_flipped_bit_stops_a_start_and_a_salvage_puts_it_right() {
    let flip = |sector: &mut [u8], position: usize| sector[position * 37 % SECTOR_BYTES] ^= 1 << (position % 8);
    for_each_sector(flip, |survivors, faults| assert_eq!((survivors, faults), ((1..10).collect(), Vec::new())));
}

#[test]
fn a_corrupt_or_blank_sector_is_listed_and_costs_only_the_messages_in_it() {
    let corrupt = |sector: &mut [u8]| sector[200..202].iter_mut().for_each(|byte| *byte ^= 0x11);
    for damage in [corrupt, |sector: &mut [u8]| sector.fill(0)] {
        let mut losses = 0;
        for_each_sector(
            |sector, _| damage(sector),
            |survivors, faults| {
                let kept = survivors.into_iter().filter(|&number| number > 0).collect::<BTreeSet<_>>();
                // A sector can hold parts of three. The log has two copies of the one that moved, so one must be left.
                assert!(kept.len() >= 6 && (kept.contains(&1) || faults[0].starts_with("snapshot")), "{kept:?}");
                assert!(faults[0].contains("cannot be read") || faults[0].contains("cut short"));
                losses += 9 - kept.len();
            },
        );
        assert!(losses > 0);
    }
}

#[test]
fn a_torn_tail_is_no_damage() {
    let disk = history(false);
    let mut rig = start(&disk);
    let queue = rig.join("Q");
    disk.fail_after(1);
    rig.put(queue, persistent(vec![b'x'; 5000]), PutOptions::empty()).unwrap_err();
    for seed in 0..20 {
        let torn = disk.crash_seeded(seed);
        let salvaged = salvage(Name::new("QM"), &torn, FakeDisk::default(), drop).unwrap();
        assert_eq!((salvaged.faults, salvaged.messages), (Vec::new(), check(&torn, drop).unwrap().messages));
    }
}

#[test]
fn an_intact_record_with_an_impossible_number_stops_a_start_and_fails_a_check() {
    use openmqi_abi::Reason;
    use openmqi_engine::{RecordKind, Role};
    use openmqi_journal::{Batch, Key};
    // Which of the kind's records is copied, and to which id. The first object is the queue manager.
    for (kind, nth, id) in [
        (RecordKind::Object, 0, 9999),
        (RecordKind::Object, 1, 1),
        (RecordKind::Object, 1, u64::MAX),
        (RecordKind::Subscription, 0, u64::MAX),
        (RecordKind::Entry, 0, u64::MAX),
    ] {
        let (disk, mut batch) = (history(false), Batch::default());
        let mut journal = Journal::open(disk.clone()).unwrap();
        let key = journal.keys().filter(|key| key.kind == kind as u8).nth(nth).unwrap();
        batch.set(Key { id, ..key }, |value| value.extend(journal.read(key).unwrap().unwrap()));
        journal.append(&[batch]).unwrap();
        let checked = check(&disk, |_| {}).map(drop);
        let started = crate::host::Host::open(Role::Embedded, Name::new("QM"), Some(disk), Vec::new()).map(drop);
        for outcome in [checked, started] {
            assert_eq!(outcome.map_err(|failure| failure.reason), Err(Reason::OBJECT_DAMAGED), "{kind:?} as {id}");
        }
    }
}
