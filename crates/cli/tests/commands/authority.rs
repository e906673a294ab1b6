//! `setmqaut` and `dspmqaut`, and what becomes of their records.

use crate::QueueManager;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn held(queue_manager: &QueueManager, arguments: &str) -> String {
    let shown = queue_manager.succeed(&words(&format!("dspmqaut -m QM {arguments}")));
    shown.lines().skip(1).map(str::trim).collect::<Vec<_>>().join(" ")
}

#[test]
fn grants_outlive_a_restart_and_replay_from_a_dump() {
    let (original, copy) = (QueueManager::start(), QueueManager::start());
    original.mqsc("DEFINE QLOCAL(APP.IN)");
    for line in [
        "setmqaut -m QM -t qmgr -p ann +connect",
        "setmqaut -m QM -t q -n APP.** -g apps -p ann +put +get +browse -get",
        "setmqaut -t queue -n APP.IN -g apps +all -all +inq",
        "setmqaut -t queue -n APP.IN -p ann +none",
        "setmqaut -t queue -n APP.IN -p ann -remove",
        "endmqm -w QM",
        "strmqm QM",
    ] {
        original.succeed(&words(line));
    }
    copy.mqsc(original.succeed(&["dmpmqcfg"]));
    for queue_manager in [&original, &copy] {
        assert_eq!(held(queue_manager, "-t qmgr -p ann"), "connect");
        assert_eq!(held(queue_manager, "-t queue -n APP.IN -p ann"), "browse put");
        assert_eq!(held(queue_manager, "-t queue -n APP.IN -g apps"), "inq");
    }
}

#[test]
fn a_bad_command_fails_and_grants_nothing() {
    let queue_manager = QueueManager::start();
    for (arguments, status) in [
        ("-t queue -n MISSING -p ann +put", 133),
        ("-t queue -n ** -p ann +put +fly", 36),
        ("-t queue -n ** -p ann +pub", 36),
        ("-t queue -n ** +put", 36),
        ("-t queue -p ann +put", 36),
        ("-t thing -n ** -p ann +put", 36),
        ("-t queue -n ** -p ann +put -remove", 36),
    ] {
        let output = queue_manager.command(&words(&format!("setmqaut {arguments}"))).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
    }
    assert_eq!(queue_manager.succeed(&words("dmpmqcfg -x authrec")), "");
}

#[test]
fn the_command_that_explain_suggests_grants_what_was_missing() {
    let queue_manager = QueueManager::start();
    let answer = || {
        let explained = queue_manager.succeed(&words("explain --topic shop/tea --user ann"));
        explained.lines().find_map(|line| line.strip_prefix("may subscribe:")).unwrap().trim().to_owned()
    };
    queue_manager.succeed(&words(answer().split_once("to grant it: ").unwrap().1));
    assert_eq!(answer(), "yes");
}
