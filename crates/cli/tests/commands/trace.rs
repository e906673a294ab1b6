//! The audit trail's files, and `openmqi trace`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use super::QueueManager;

struct Following(Child);

impl Drop for Following {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn folder(queue_manager: &QueueManager, name: &str) -> PathBuf {
    queue_manager.data.path().join("qmgrs").join(name).join("audit")
}

#[test]
fn following_crosses_a_rotation_and_passes_no_escape() {
    let queue_manager = QueueManager::start();
    let folder = folder(&queue_manager, "QM");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("00000001.jsonl"), " ".repeat((16 << 20) - 400) + "\n").unwrap();
    let mut command = queue_manager.command(&["trace", "QM"]);
    let mut following = Following(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut advice = BufReader::new(following.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(advice.next().unwrap().contains("nothing is being traced"));
    assert!(advice.next().unwrap().contains("ACTVTRC(ON)"));
    let (output, (sender, lines)) = (BufReader::new(following.0.stdout.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));

    queue_manager.mqsc("ALTER QMGR ACTVTRC(ON)\nDEFINE QLOCAL(Q) DESCR('\u{1b}[2J\u{9b}\u{202e}')");
    let next = || lines.recv_timeout(Duration::from_secs(60)).unwrap();
    let (first, second) = (next(), next());
    assert!(first.contains(" QM MQSC ") && first.contains("ACTVTRC(ON)\" outcome=ok"), "{first}");
    assert!(second.contains(r"DESCR(E'\\u{1b}[2J\\u{9b}\u202e')"), "{second}");
    let newest = folder.join("00000002.jsonl");
    assert_eq!(fs::metadata(&newest).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(fs::read_to_string(newest).unwrap().contains(r"\\u{9b}\u202e"));
}

#[test]
fn a_trail_that_cannot_be_written_stops_nothing() {
    let queue_manager = QueueManager::start();
    let folder = folder(&queue_manager, "QM");
    fs::write(&folder, "in the way").unwrap();
    queue_manager.mqsc("ALTER QMGR ACTVTRC(ON)\nPING QMGR\nPING QMGR");
    fs::remove_file(&folder).unwrap();
    queue_manager.mqsc("PING QMGR");
    let log = fs::read_to_string(folder.with_file_name("log")).unwrap();
    assert_eq!((log.matches("cannot be written").count(), log.matches("written again").count()), (1, 1), "{log}");
}

#[test]
fn filters_outlast_a_restart_and_are_dumped() {
    let queue_manager = QueueManager::start();
    queue_manager.mqsc("SET TRACE(T) QUEUE(Q*) BODIES(YES)");
    let dump = queue_manager.succeed(&["dmpmqcfg", "-t", "trace", "-o", "1line"]);
    assert_eq!(dump, "SET TRACE('T') BODIES(YES) QUEUE('Q*')\n");
    queue_manager.mqsc(format!("DELETE TRACE(T)\n{dump}"));
    queue_manager.succeed(&["endmqm", "-i", "QM"]);
    queue_manager.succeed(&["strmqm", "QM"]);
    queue_manager.mqsc("DEFINE QLOCAL(Q1)\nDEFINE QLOCAL(R1)");
    let trail = fs::read_to_string(folder(&queue_manager, "QM").join("00000001.jsonl")).unwrap();
    let objects: Vec<_> =
        trail.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["object"].clone()).collect();
    assert_eq!(objects, ["T", "T", "T", "Q1"]);
}

#[test]
fn a_way_follows_links_and_units_of_work_through_queue_managers() {
    let queue_manager = QueueManager::start();
    queue_manager.succeed(&["crtmqm", "FAR"]);
    let id = |digit: &str| format!("{digit:0<48}");
    let (original, copy, outer, other) = (id("A"), id("B"), id("C"), id("D"));
    let near = [
        json!({"time": "1", "qmgr": "QM", "event": "MQPUT", "msg_id": original, "uow": "1"}),
        json!({"time": "1", "qmgr": "QM", "event": "copied", "msg_id": copy, "parent_id": original}),
        json!({"time": "1", "qmgr": "QM", "event": "wrapped", "msg_id": outer, "parent_id": copy}),
        json!({"time": "2", "qmgr": "QM", "event": "MQPUT1", "msg_id": other, "correl_id": original, "uow": "2"}),
        json!({"time": "2", "qmgr": "QM", "event": "backed-out", "uow": "2"}),
        json!({"time": "3", "qmgr": "QM", "event": "committed", "uow": "1"}),
        json!({"time": "5", "qmgr": "QM", "event": "expired", "msg_id": original}),
    ];
    let far = [
        json!({"time": "4", "qmgr": "FAR", "event": "received", "msg_id": copy}),
        json!({"time": "4", "qmgr": "FAR", "event": "backed-out", "uow": "1"}),
    ];
    for (name, lines) in [("QM", &near[..]), ("FAR", &far)] {
        let folder = folder(&queue_manager, name);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("00000007.jsonl"), lines.iter().map(|line| format!("{line}\n")).collect::<String>())
            .unwrap();
    }
    for asked in ["a", &outer] {
        let way = queue_manager.succeed(&["trace", "QM", "FAR", "--msg-id", asked]);
        let events: Vec<_> = way.lines().map(|line| line.split(' ').nth(2).unwrap()).collect();
        assert_eq!(events, ["MQPUT", "copied", "wrapped", "committed", "received", "expired"]);
    }
    assert_eq!(queue_manager.succeed(&["trace", "--json", "--msg-id", "D"]), format!("{}\n{}\n", near[3], near[4]));
    for (asked, status) in [("E", 1), ("not hex", 36)] {
        assert_eq!(queue_manager.command(&["trace", "--msg-id", asked]).output().unwrap().status.code(), Some(status));
    }
}
