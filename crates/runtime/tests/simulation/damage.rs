//! Damage in several places, and files that are missing, short or old, among those that simulated runs leave.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use openmqi_engine::Keep;
use openmqi_journal::{Disk, FakeDisk, File, MANIFEST, Random, SECTOR_BYTES, Sizes};
use openmqi_model::Name;
use openmqi_runtime::host::{self, Host};

use crate::model::DurableContents;
use crate::requests;
use crate::rig::Rig;
use crate::scenario::{self, RunReport};
use crate::uptime::browse_everything;

const SEEDS: u64 = 60;

fn contents(disk: &FakeDisk, of: &RunReport) -> Option<DurableContents> {
    let host = Host::simulated(disk.crash(), Sizes::default(), Duration::from_millis(of.now)).ok()?;
    Some(browse_everything(&mut Rig::new(host), &of.items).unwrap())
}

fn files_with_data(disk: &FakeDisk) -> Vec<String> {
    disk.list().unwrap().into_iter().filter(|it| it.starts_with("log") || it == "snapshot").collect()
}

/// Flips this many bits in one sector of each file.
fn flip(disk: &FakeDisk, names: &[String], bits: u64, random: &mut Random) {
    for name in names {
        let file = disk.open(name).unwrap();
        let at = random.below(file.size().unwrap() / SECTOR_BYTES as u64) * SECTOR_BYTES as u64 + random.below(490);
        let mut byte = [0];
        file.read(at, &mut byte).unwrap();
        file.write(at, &[byte[0] ^ ((1 << bits) - 1)]).unwrap();
        file.sync().unwrap();
    }
}

#[test]
fn damage_is_harmless_or_refused_and_a_salvage_lists_every_loss() {
    let mut losses = 0;
    for seed in 0..SEEDS {
        let (report, mut random) = (scenario::run(seed, None).unwrap(), Random(seed));
        report.disk.leave_free(None);
        let intact = contents(&report.disk, &report).unwrap();
        let names = files_with_data(&report.disk);
        for bits in 0..3 {
            let disk = report.disk.crash();
            if bits > 0 {
                flip(&disk, &names, bits, &mut random);
            } else {
                let name = &names[random.below(names.len() as u64) as usize];
                disk.remove(name).and_then(|()| disk.sync()).unwrap();
            }
            assert!(contents(&disk, &report).is_none_or(|found| found == intact), "seed {seed}: skipped in silence");
            let into = FakeDisk::default();
            let faults = host::salvage(Name::new("QM"), &disk, into.clone(), drop).unwrap().faults;
            assert_eq!(host::check(&into, drop).unwrap().faults, Vec::<String>::new(), "seed {seed}");
            let is_whole = contents(&into, &report).expect("a salvage starts") == intact;
            assert!(is_whole || bits != 1 && !faults.is_empty(), "seed {seed}, {bits} bits: {faults:?}");
            losses += u32::from(!is_whole);
        }
    }
    assert!(losses > 0);
}

type FileContents = BTreeMap<String, Vec<u8>>;

/// Every file as a process would read it, which is what a kill leaves.
fn files_of(disk: &FakeDisk) -> FileContents {
    let read = |name: String| {
        let file = disk.open(&name).unwrap();
        let mut bytes = vec![0; file.size().unwrap() as usize];
        file.read(0, &mut bytes).unwrap();
        (name, bytes)
    };
    disk.list().unwrap().into_iter().map(read).collect()
}

fn disk_with(files: &FileContents) -> FakeDisk {
    let disk = FakeDisk::default();
    for (name, bytes) in files {
        let file = disk.create(name).unwrap();
        file.write(0, bytes).and_then(|()| file.sync()).unwrap();
    }
    disk.sync().unwrap();
    disk
}

/// Goes on from a run with a few changes. It ends with a kill, or with a clean stop and then a power cut.
fn make_a_few_changes(report: &RunReport, stops_cleanly: bool, random: &mut Random) -> FileContents {
    let sizes = Sizes { first_segment: 2048, full_segment: 8192, compaction_slack: 4096, spare: 16384 };
    let disk = report.disk.crash();
    let mut rig = Rig::new(Host::simulated(disk.clone(), sizes, Duration::from_millis(report.now)).unwrap());
    for change in 0..=random.below(30) {
        rig.backend.run_background_task();
        let queue = requests::queue_name(random.below(scenario::QUEUES as u64) as usize);
        rig.command(&format!("DEFINE QLOCAL({queue}) MAXDEPTH({}) REPLACE", 9000 + change)).unwrap();
    }
    if !stops_cleanly {
        return files_of(&disk);
    }
    rig.backend.stop(Keep::HighClass, |_| {}).unwrap();
    disk.sync().unwrap();
    files_of(&disk.crash())
}

#[test]
fn what_is_missing_short_zeroed_or_old_is_refused_after_a_clean_stop_and_never_costs_anything_in_silence() {
    let mut losses = BTreeSet::new();
    for seed in 0..SEEDS / 2 {
        let (report, mut random, stops_cleanly) = (scenario::run(seed, None).unwrap(), Random(seed), seed % 2 == 0);
        report.disk.leave_free(None);
        let (old, files) = (files_of(&report.disk), make_a_few_changes(&report, stops_cleanly, &mut random));
        let intact = contents(&disk_with(&files), &report).expect("nothing is damaged yet");
        let names = files_with_data(&disk_with(&files));
        for damage in ["missing", "short", "zeroed", "zeroed end", "old", "missing folder", "old folder"] {
            let (name, mut damaged) = (&names[random.below(names.len() as u64) as usize], files.clone());
            let bytes = damaged.get_mut(name).unwrap();
            let at = random.below(bytes.len() as u64) as usize;
            match damage {
                "missing" => drop(damaged.remove(name)),
                "short" => bytes.truncate(at),
                "zeroed" => bytes.fill(0),
                "zeroed end" => bytes[at..].fill(0),
                "old" => old.get(name).into_iter().for_each(|old| bytes.clone_from(old)),
                "missing folder" => damaged.retain(|name, _| name == MANIFEST),
                _ => damaged = old.clone().into_iter().chain([(MANIFEST.into(), files[MANIFEST].clone())]).collect(),
            }
            let (disk, case) = (disk_with(&damaged), format!("seed {seed}: {damage}, {name}"));
            let started = contents(&disk, &report);
            assert_eq!(host::check(&disk, drop).is_ok(), started.is_some(), "{case}: a check and a start disagree");
            if let Some(found) = started {
                // A kill leaves segments that the snapshot covers, and a segment has parts that hold nothing.
                let may_be_harmless =
                    matches!(damage, "zeroed end" | "old") || !stops_cleanly && !damage.ends_with("folder");
                assert!(may_be_harmless && found == intact, "{case}: it started");
                continue;
            }
            let into = FakeDisk::default();
            let faults = host::salvage(Name::new("QM"), &disk, into.clone(), drop).unwrap().faults;
            assert!(!faults.is_empty(), "{case}: the salvage lists nothing");
            assert_eq!(host::check(&into, drop).unwrap().faults, Vec::<String>::new(), "{case}");
            if contents(&into, &report).expect("a salvage starts") != intact {
                losses.insert((damage, stops_cleanly));
            }
        }
    }
    assert_eq!(losses.len(), 14, "not every harm cost something: {losses:?}");
}
