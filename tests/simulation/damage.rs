//! Damage in several places, to the files that simulated runs leave.

use std::time::Duration;

use mqm::host::{self, Host};
use mqm::journal::{Disk, FakeDisk, File, Random, SECTOR_BYTES, Sizes};
use mqm::message::Name;

use crate::life::survey;
use crate::model::Contents;
use crate::rig::Rig;
use crate::world::{self, Report};

const SEEDS: u64 = 60;

fn contents(disk: &FakeDisk, of: &Report) -> Option<Contents> {
    let host = Host::simulated(disk.crash(), Sizes::default(), Duration::from_millis(of.now)).ok()?;
    Some(survey(&mut Rig::new(host), &of.items).unwrap())
}

/// Spoils so many bits in each of a few sectors.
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
fn damage_is_harmless_or_refused_and_a_salvage_owns_up_to_every_loss() {
    let mut losses = 0;
    for seed in 0..SEEDS {
        let (report, mut random) = (world::run(seed, None).unwrap(), Random(seed));
        report.disk.leave_free(None);
        let sound = contents(&report.disk, &report).unwrap();
        let names: Vec<_> =
            report.disk.list().unwrap().into_iter().filter(|it| it.starts_with("log") || it == "snapshot").collect();
        for bits in 0..3 {
            let disk = report.disk.crash();
            if bits > 0 {
                flip(&disk, &names, bits, &mut random);
            } else {
                // The loss of the log's very end looks like a torn tail.
                let older: Vec<_> =
                    names.iter().rev().enumerate().filter(|(at, it)| *at > 2 || *it == "snapshot").collect();
                let Some((_, name)) = older.get(random.below(older.len() as u64 + 1) as usize) else { continue };
                disk.remove(name).and_then(|()| disk.sync()).unwrap();
            }
            assert!(contents(&disk, &report).is_none_or(|found| found == sound), "seed {seed}: skipped in silence");
            let into = FakeDisk::default();
            let faults = host::salvage(Name::new("QM"), &disk, into.clone(), drop).unwrap().faults;
            assert_eq!(host::check(&into, drop).unwrap().faults, Vec::<String>::new(), "seed {seed}");
            let is_whole = contents(&into, &report).expect("a salvage starts") == sound;
            assert!(is_whole || bits != 1 && !faults.is_empty(), "seed {seed}, {bits} bits: {faults:?}");
            losses += u32::from(!is_whole);
        }
    }
    assert!(losses > 0);
}
