//! `openmqi check`, `backup` and `restore`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{QueueManager, text_of_success, words};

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
        text_of_success(taken);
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
    text_of_success(original.feed(&["load", "Q"], lines(bodies.clone().into_iter())));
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

const JOURNAL: &str = "qmgrs/QM/journal";

fn empty_data_directory() -> QueueManager {
    QueueManager { data: TempDir::new().unwrap() }
}

fn copy_folder(from: &Path, to: &Path) {
    text_of_success(Command::new("cp").arg("-aT").arg(from).arg(to).output().unwrap());
}

fn copy_of(original: &QueueManager) -> QueueManager {
    let copy = empty_data_directory();
    copy_folder(original.data.path(), copy.data.path());
    copy
}

fn add_500_messages(running: &QueueManager) {
    running.mqsc("DEFINE QLOCAL(Q) REPLACE");
    text_of_success(running.feed(&["load", "Q"], lines((0..500).map(|number| format!("{number:0100}")))));
}

/// Runs `openmqi serve` with these options while 500 messages are added, and then stops or kills it.
fn serve_500_messages(store: &QueueManager, serve: &str, is_killed: bool) {
    let mut server = store.command(&words(serve)).current_dir(&store.data).stderr(Stdio::null()).spawn().unwrap();
    let started = Instant::now();
    while !store.does("dspmq").contains("STATUS(Running)") {
        assert!(server.try_wait().unwrap().is_none() && started.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(20));
    }
    add_500_messages(store);
    if is_killed {
        // The kill must not fall between the making of a segment and the note of it, or its loss would be harmless.
        let threads = format!("/proc/{}/task", server.id());
        let name = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("comm")).unwrap_or_default();
        store.mqsc("PING QMGR");
        while fs::read_dir(&threads).unwrap().flatten().any(|thread| name(thread).starts_with("openmqi-journal")) {
            std::thread::sleep(Duration::from_millis(20));
        }
        server.kill().unwrap();
    } else {
        store.does("endmqm -w QM");
    }
    assert_eq!(server.wait().unwrap().success(), !is_killed);
}

/// Harms copies of `sound`, which has 1,000 messages and is started by `start`. `older` is the same with 500.
fn every_harm_is_refused_and_salvaged(older: &QueueManager, sound: &QueueManager, start: &str) {
    assert!(sound.does("check QM").contains("is sound"));
    let in_journal = |store: &QueueManager, name: &str| -> PathBuf { store.data.path().join(JOURNAL).join(name) };
    let names =
        fs::read_dir(in_journal(sound, "")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let (mut harmed, mut losses) = (Vec::new(), 0);
    for name in names.filter(|name| name.starts_with("log-") || name == "snapshot") {
        let bytes = fs::read(in_journal(sound, &name)).unwrap();
        let old = fs::read(in_journal(older, &name)).ok().filter(|old| *old != bytes).map(Some);
        for bytes in [None, Some(bytes[..bytes.len() / 2].to_vec()), Some(vec![0; bytes.len()])].into_iter().chain(old)
        {
            let copy = copy_of(sound);
            let path = in_journal(&copy, &name);
            bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
            harmed.push((copy, if name == "snapshot" { "snapshot" } else { "log-0" }));
        }
    }
    for is_replaced in [false, true] {
        let copy = copy_of(sound);
        fs::remove_dir_all(in_journal(&copy, "")).unwrap();
        if is_replaced {
            copy_folder(&in_journal(older, ""), &in_journal(&copy, ""));
        }
        harmed.push((copy, if in_journal(sound, "snapshot").exists() { "snapshot" } else { "log-0" }));
    }
    for (store, what) in harmed {
        // The first refusal must leave the store as it found it.
        for line in ["check QM", start, start] {
            let Output { status, stderr, .. } = store.command(&words(line)).current_dir(&store.data).output().unwrap();
            let text = String::from_utf8_lossy(&stderr);
            assert!(!status.success() && text.contains(what) && text.contains("--salvage"), "{line}: {text}");
        }
        let rescued = empty_data_directory();
        let salvage = store.command(&["check", "QM", "--salvage"]).arg(rescued.data.path()).output().unwrap();
        let text = String::from_utf8(salvage.stdout).unwrap();
        assert!(salvage.status.code() == Some(1) && text.contains(what), "{text}");
        assert!(rescued.does("check QM").contains("is sound"));
        losses += u32::from(!text.contains("and 1000 messages."));
    }
    assert!(losses >= 4, "{losses}");
}

#[test]
#[ignore = "make test-long runs it"]
fn a_server_or_a_node_that_was_stopped_or_killed_does_not_start_with_less_than_it_had() {
    let [low, high, ..] = std::process::id().to_le_bytes();
    let node = format!("serve QM --node a --peers a=127.{}.{low}.254:9414 --group-key key", high.max(1));
    for (start, is_killed) in [("serve QM", false), ("serve QM", true), (&node, false)] {
        let store = empty_data_directory();
        fs::write(store.data.path().join("key"), [b'k'; 32]).unwrap();
        store.does("crtmqm -q QM");
        serve_500_messages(&store, start, is_killed);
        let older = copy_of(&store);
        serve_500_messages(&store, start, is_killed);
        every_harm_is_refused_and_salvaged(&older, &store, start);
    }
}

#[test]
fn a_backup_or_a_salvage_does_not_start_with_less_than_it_had() {
    let original = QueueManager::start();
    let copy_twice = || {
        add_500_messages(&original);
        original.does("endmqm -w QM");
        let copies = [&["backup", "QM"][..], &["check", "QM", "--salvage"]].map(|command| {
            let copy = empty_data_directory();
            text_of_success(original.command(command).arg(copy.data.path()).output().unwrap());
            copy
        });
        original.does("strmqm QM");
        copies
    };
    for (older, sound) in copy_twice().into_iter().zip(copy_twice()) {
        every_harm_is_refused_and_salvaged(&older, &sound, "strmqm QM");
    }
}

#[test]
fn a_journal_that_is_lost_whole_is_refused_even_without_its_manifest() {
    let store = QueueManager::start();
    store.does("endmqm -w QM");
    fs::remove_dir_all(store.data.path().join(JOURNAL)).unwrap();
    fs::remove_file(store.data.path().join("qmgrs/QM/manifest")).unwrap();
    for line in ["check QM", "strmqm QM", "strmqm QM"] {
        let refusal = store.tries(line);
        let text = String::from_utf8_lossy(&refusal.stderr);
        assert!(!refusal.status.success() && text.contains("log-000000000001 is missing"), "{line}: {text}");
    }
}

#[test]
fn a_state_that_a_power_cut_left_blank_is_an_unexpected_end() {
    let store = QueueManager::start();
    store.does("endmqm -w QM");
    fs::write(store.data.path().join("qmgrs/QM/state"), "").unwrap();
    assert!(store.does("dspmq").contains("Ended unexpectedly"));
    store.does("strmqm QM");
}
