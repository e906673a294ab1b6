//! The log of a server in the background.

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixStream;

use rustix::process::{Pid, Signal, kill_process};

use super::QueueManager;

#[test]
fn the_log_is_set_aside_while_the_server_runs() {
    let queue_manager = QueueManager::start();
    let home = queue_manager.data.path().join("qmgrs/QM");
    queue_manager.succeed(&["endmqm", "-i", "QM"]);
    fs::write(home.join("log"), vec![b'\n'; (1 << 20) - 500]).unwrap();
    queue_manager.succeed(&["strmqm", "QM"]);
    assert!(!home.join("log.old").exists());
    for _ in 0..10 {
        UnixStream::connect(home.join("socket")).unwrap().write_all(b"nonsense").unwrap();
    }
    queue_manager.mqsc("PING QMGR");
    assert!(home.join("log.old").exists());
    let log = fs::read_to_string(home.join("log")).unwrap();
    assert!(log.len() < 1000 && log.contains("did not greet"), "{log}");
}

#[test]
fn the_log_tells_of_a_start_a_recovery_and_a_stop() {
    let queue_manager = QueueManager::start();
    let home = queue_manager.data.path().join("qmgrs/QM");
    queue_manager.mqsc("DEFINE QLOCAL(Q)");
    queue_manager.succeed(&["put", "Q", "kept", "too", "--persistent"]);
    queue_manager.succeed(&["put", "Q", "lost"]);
    let state = fs::read_to_string(home.join("state")).unwrap();
    let server = state.split_whitespace().last().unwrap();
    kill_process(Pid::from_raw(server.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    while !queue_manager.succeed(&["dspmq"]).contains("unexpectedly") {}
    queue_manager.succeed(&["strmqm", "QM"]);
    queue_manager.succeed(&["endmqm", "-w", "QM"]);

    let log = fs::read_to_string(home.join("log")).unwrap();
    let first = format!("openmqi {} is starting queue manager QM as process {server}", env!("CARGO_PKG_VERSION"));
    let mut lines = log.lines();
    for expected in [&first, "is running", "ended unexpectedly", "recovered 2 messages on 1 queue", "as endmqm asks"] {
        assert!(lines.any(|line| line.contains(expected)), "no {expected:?} in its place in {log}");
    }
    assert_eq!(log.matches("unexpectedly").count(), 1, "{log}");
}
