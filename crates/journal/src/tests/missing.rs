//! Files that are missing, shorter or older than the manifest says.

use super::super::file::{JournalFile, SectorPosition, name_of, number_of};
use super::super::manifest::SHORTEST_EARLIER_SEGMENT_SECTORS;
use super::super::{Error, FakeDisk, File, MANIFEST, SECTOR_BYTES, inspect, salvage};
use super::*;

fn read(disk: &FakeDisk, name: &str) -> Option<Vec<u8>> {
    let file = disk.open(name).ok()?;
    let mut bytes = vec![0; file.size().unwrap() as usize];
    file.read(0, &mut bytes).unwrap();
    Some(bytes)
}

/// A copy of the disk as a kill leaves it, with other bytes in one file or without that file.
fn with_file(disk: &FakeDisk, changed: &str, bytes: Option<Vec<u8>>) -> FakeDisk {
    let (copy, mut names) = (FakeDisk::default(), disk.list().unwrap());
    names.retain(|name| name != changed);
    let files = names.iter().map(|name| (name.as_str(), read(disk, name).unwrap()));
    for (name, bytes) in files.chain(bytes.map(|bytes| (changed, bytes))) {
        let file = copy.create(name).unwrap();
        file.write(0, &bytes).and_then(|()| file.sync()).unwrap();
    }
    copy
}

/// Checks that a start, an inspection and a salvage all name `what`, and that none changes a file.
#[track_caller]
fn is_refused(disk: &FakeDisk, what: &str) {
    let files = || Vec::from_iter(disk.list().unwrap().iter().map(|name| read(disk, name)));
    let before = files();
    for outcome in [Journal::open_with(disk.clone(), TINY).map(drop), inspect(disk).map(drop)] {
        let error = outcome.expect_err(what);
        assert!(matches!(error, Error::Incomplete(_) | Error::Damaged { .. }), "{error}");
        assert!(error.to_string().contains(what), "{what}: {error}");
    }
    let damage = salvage(disk, &mut Journal::open_with(FakeDisk::default(), TINY).unwrap(), drop).unwrap();
    assert!(format!("{:?} {:?}", damage.missing, damage.unreadable).contains(what), "{what}: {damage:?}");
    assert!(files() == before);
}

fn churned(times: u64) -> (FakeDisk, Journal<FakeDisk>) {
    let disk = FakeDisk::default();
    let mut journal = Journal::open_with(disk.clone(), TINY).unwrap();
    churn(&mut journal, times);
    (disk, journal)
}

#[test]
fn after_a_clean_stop_and_a_power_cut_every_file_is_needed_whole() {
    for times in 0..40 {
        let (disk, mut journal) = churned(times);
        journal.close().unwrap();
        disk.sync().unwrap();
        let disk = disk.crash();
        for name in disk.list().unwrap().iter().filter(|name| number_of(name).is_some()) {
            let whole = read(&disk, name).unwrap();
            is_refused(&with_file(&disk, name, None), name);
            is_refused(&with_file(&disk, name, Some(vec![0; whole.len()])), name);
            for length in [0, SECTOR_BYTES, whole.len() / 2, whole.len() - 1] {
                is_refused(&with_file(&disk, name, Some(whole[..length].to_vec())), name);
            }
        }
        assert!(contents(&Journal::open_with(disk, TINY).unwrap()) == contents(&journal));
    }
}

#[test]
fn a_clean_stop_removes_a_retired_segment_whose_reuse_failed() {
    let mut failed_reuses = 0;
    for times in 0..40 {
        let (disk, mut journal) = churned(times);
        journal.append(&[set(0, &value(0, 900))]).unwrap();
        let retired = journal.state.retired.len();
        let Some(task) = journal.poll_task() else { continue };
        failed_reuses += retired - journal.state.retired.len();
        disk.fail_after(0);
        let _ = journal.finish(task.run());
        disk.heal();
        journal.close().unwrap();
        let left = disk.list().unwrap().iter().filter_map(|name| number_of(name)).count();
        assert_eq!(left, journal.state.files.len(), "after {times} appends");
    }
    assert!(failed_reuses > 0);
}

#[test]
fn the_loss_of_the_last_append_is_noticed_after_a_kill() {
    for times in 0..40 {
        let (disk, mut journal) = churned(times);
        journal.append(&[set(1, b"last"), set(2, b"of all")]).unwrap();
        let SectorPosition { segment, sector } = journal.state.end;
        let mut bytes = read(&disk, &name_of(segment)).unwrap();
        bytes[(sector as usize - 1) * SECTOR_BYTES..].fill(0);
        let damaged = with_file(&disk, &name_of(segment), Some(bytes));
        is_refused(&damaged, &format!("of {}, so its last 2 batches are missing", name_of(segment)));
    }
}

#[test]
fn a_missing_segment_or_snapshot_is_noticed_after_a_power_cut() {
    for times in 0..40 {
        let (disk, journal) = churned(times);
        for name in journal.state.files.keys().map(|&number| name_of(number)) {
            is_refused(&with_file(&disk.crash(), &name, None), &format!("{name} is missing"));
        }
    }
}

#[test]
fn an_older_copy_of_a_file_is_refused_unless_the_snapshot_covers_all_that_it_lacks() {
    let mut refused = 0;
    for (earlier, later) in (1..30).flat_map(|earlier| [1, 3, 12].map(|more| (earlier, earlier + more))) {
        let ((old, _), (disk, mut journal)) = (churned(earlier), churned(later));
        journal.close().unwrap();
        for name in disk.list().unwrap().iter().filter(|name| number_of(name).is_some()) {
            let Some(bytes) = read(&old, name).filter(|bytes| Some(bytes) != read(&disk, name).as_ref()) else {
                continue;
            };
            match Journal::open_with(with_file(&disk, name, Some(bytes)), TINY) {
                Ok(found) => assert!(name != "snapshot" && contents(&found) == contents(&journal)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn one_installed_snapshot_does_not_pass_for_another() {
    let install = |journal: &mut Journal<FakeDisk>, times| {
        let mut stream = Vec::new();
        churned(times).1.snapshot().write_to(&mut stream).unwrap();
        journal.install(stream.as_slice()).unwrap();
    };
    let [(monday, mut first), (tuesday, mut second)] = [churned(0), churned(0)];
    install(&mut first, 5);
    install(&mut second, 6);
    let older = read(&monday, "snapshot");
    is_refused(&with_file(&tuesday, "snapshot", older.clone()), "snapshot is not the last one");
    install(&mut first, 3);
    is_refused(&with_file(&monday, "snapshot", older), "snapshot is not the last one");
}

#[test]
fn a_longer_log_with_another_history_is_refused() {
    let ((disk, mut journal), (other, _)) = (churned(0), churned(1));
    journal.append(&[set(1, b"its own")]).unwrap();
    journal.close().unwrap();
    is_refused(&with_file(&disk, &name_of(1), read(&other, &name_of(1))), "belongs to another queue manager");
}

#[test]
fn a_journal_with_no_files_left_is_not_taken_for_a_new_one() {
    let (disk, _) = churned(30);
    is_refused(&with_file(&FakeDisk::default(), MANIFEST, read(&disk, MANIFEST)), "snapshot is missing");
}

#[test]
fn a_manifest_that_is_missing_or_damaged_is_refused_and_costs_a_salvage_nothing() {
    let (disk, journal) = churned(30);
    let mut flipped = read(&disk, MANIFEST).unwrap();
    flipped[30] ^= 1;
    for bytes in [None, Some(Vec::new()), Some(vec![0; flipped.len()]), Some(flipped)] {
        let (damaged, mut into) = (with_file(&disk, MANIFEST, bytes), churned(0).1);
        is_refused(&damaged, MANIFEST);
        salvage(&damaged, &mut into, drop).unwrap();
        assert!(contents(&into) == contents(&journal));
    }
}

#[test]
fn a_torn_note_of_the_latest_end_is_no_damage() {
    let (disk, journal) = churned(3);
    let mut torn = read(&disk, MANIFEST).unwrap();
    torn[8 * SECTOR_BYTES + 30] ^= 0xff;
    let reopened = Journal::open_with(with_file(&disk, MANIFEST, Some(torn)), TINY).unwrap();
    assert!(contents(&reopened) == contents(&journal));
}

#[test]
fn a_journal_from_before_manifests_opens_on_a_full_disk_and_gains_one_when_there_is_room() {
    let (disk, journal) = churned(1);
    let disk = with_file(&disk, MANIFEST, None);
    for &number in journal.state.files.keys() {
        let segment = JournalFile::open(&disk, number).unwrap();
        segment.write_header(SectorPosition::default()).unwrap();
        segment.write_zeros(segment.sectors().unwrap()..SHORTEST_EARLIER_SEGMENT_SECTORS).unwrap();
    }
    disk.leave_free(Some(0));
    let mut reopened = Journal::open_with(disk.clone(), TINY).unwrap();
    assert!(contents(&reopened) == contents(&journal));
    disk.leave_free(None);
    churn(&mut reopened, 300);
    let last = name_of(*reopened.state.files.keys().last().unwrap());
    is_refused(&with_file(&disk, &last, None), &last);
    assert!(contents(&Journal::open_with(disk.crash(), TINY).unwrap()) == contents(&reopened));
}
