//! `openmqi check`, `backup` and `restore`.

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::TempDir;

use super::QueueManager;

fn lines(bodies: impl Iterator<Item = String>) -> String {
    bodies.map(|body| format!("{{\"MQMD\": {{\"Persistence\": 1}}, \"body\": \"{body}\"}}\n")).collect()
}

fn restored(from: &TempDir) -> QueueManager {
    let restored = QueueManager { data: TempDir::new().unwrap() };
    restored.succeed(&["restore", "--with-keys", from.path().to_str().unwrap()]);
    restored.succeed(&["strmqm"]);
    restored
}

#[test]
fn a_backup_under_load_holds_whole_units_of_work_with_their_keys() {
    let (original, backup, is_done) = (QueueManager::start(), TempDir::new().unwrap(), AtomicBool::new(false));
    original.succeed(&["key", "create", "K"]);
    original.mqsc("DEFINE QLOCAL(Q) MAXDEPTH(999999)\nSET PROTECT('Q') OBJTYPE(QUEUE) KEY(K)\nALTER QMGR MAXUMSGS(10)");
    let mut loader = original.command(&["load", "Q"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = loader.stdin.take().unwrap();
    let mut feed =
        move |number: u32| input.write_all(lines([format!("{number:0500}")].into_iter()).as_bytes()).unwrap();
    // More than a pipe holds, so some are committed.
    (0..500).for_each(&mut feed);
    std::thread::scope(|scope| {
        scope.spawn(|| (500..).take_while(|_| !is_done.load(Ordering::Relaxed)).for_each(feed));
        let taken = original.command(&["backup", "--with-keys", "QM"]).arg(backup.path()).output().unwrap();
        is_done.store(true, Ordering::Relaxed);
        super::text_of_success(taken);
    });
    assert!(loader.wait().unwrap().success());

    let (copy, all) = (restored(&backup).succeed(&["dump", "Q"]), original.succeed(&["dump", "Q"]));
    assert!(!copy.is_empty() && all.starts_with(&copy) && copy.lines().count() % 10 == 0);
    for command in [&["backup", "--with-keys", "QM"][..], &["restore", "--with-keys"]] {
        assert_eq!(original.command(command).arg(backup.path()).output().unwrap().status.code(), Some(8));
    }
}

#[test]
fn a_folder_of_other_files_is_left_alone() {
    let (original, folder) = (QueueManager::start(), TempDir::new().unwrap());
    fs::create_dir(folder.path().join("scratch")).unwrap();
    original.succeed(&["endmqm", "-w", "QM"]);
    for command in [["backup", "QM"], ["check", "--salvage"]] {
        assert!(!original.command(&command).arg(folder.path()).output().unwrap().status.success());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn damage_stops_a_start_and_a_backup_and_a_salvage_recovers_the_rest() {
    let (original, folder) = (QueueManager::start(), TempDir::new().unwrap());
    original.mqsc("DEFINE QLOCAL(Q)");
    let bodies = ["a", "b", "c"].map(|letter| letter.repeat(2000));
    super::text_of_success(original.feed(&["load", "Q"], lines(bodies.clone().into_iter())));
    let before = original.succeed(&["dump", "Q"]);
    assert_eq!(original.command(&["check"]).output().unwrap().status.code(), Some(5));
    original.succeed(&["endmqm", "-w", "QM"]);
    assert!(original.succeed(&["check"]).ends_with("0 durable subscriptions and 3 messages.\n"));

    let log = original.data.path().join("qmgrs/QM/journal/log-000000000001");
    let mut bytes = fs::read(&log).unwrap();
    let at = bytes.windows(496).position(|window| window == [b'b'; 496]).unwrap();
    bytes[at..at + 2].copy_from_slice(b"??");
    fs::write(&log, &bytes).unwrap();
    let path = folder.path().to_str().unwrap();
    for command in [&["strmqm"][..], &["check"], &["backup", "QM", path]] {
        let refusal = original.command(command).output().unwrap();
        let text = String::from_utf8_lossy(&refusal.stderr);
        let place = format!("log-000000000001 is damaged at byte {at}");
        assert!(!refusal.status.success() && text.contains(&place) && text.contains("--salvage"), "{text}");
    }

    let salvage = original.command(&["check", "--salvage", path]).output().unwrap();
    let before: Vec<_> = before.lines().collect();
    let id = serde_json::from_str::<serde_json::Value>(before[1]).unwrap()["MQMD"]["MsgId"].take();
    let text = String::from_utf8(salvage.stdout).unwrap();
    assert!(text.contains(&format!("MsgId {} on Q is lost", id.as_str().unwrap())), "{text}");
    assert_eq!(salvage.status.code(), Some(1));
    assert_eq!(restored(&folder).succeed(&["dump", "Q"]).lines().collect::<Vec<_>>(), [before[0], before[2]]);
    assert!(fs::read(&log).unwrap() == bytes);
}
