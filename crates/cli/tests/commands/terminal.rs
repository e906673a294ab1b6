//! `runmqsc` on a pseudo-terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Child;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::QueueManager;

const PATIENCE: Timespec = Timespec { tv_sec: 20, tv_nsec: 0 };
const UP: &str = "\x1B[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

pub struct Session {
    terminal: File,
    child: Child,
}

impl Session {
    fn open(queue_manager: &QueueManager) -> Self {
        let mut session = Self::running(queue_manager, &["runmqsc"]);
        session.press("", &["MQSC> "]);
        session
    }

    pub fn running(queue_manager: &QueueManager, arguments: &[&str]) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&master).unwrap();
        let (path, flags) = (pty::ptsname(&master, Vec::new()).unwrap(), OFlags::RDWR | OFlags::NOCTTY);
        let slave = || rustix::fs::open(&path, flags | OFlags::CLOEXEC, Mode::empty()).unwrap();
        let child = queue_manager.command(arguments).env("TERM", "xterm").stdin(slave()).stdout(slave()).spawn();
        Self { terminal: master.into(), child: child.unwrap() }
    }

    /// Types the keys, and waits for each text in turn.
    pub fn press(&mut self, keys: &str, expected: &[&str]) {
        self.terminal.write_all(keys.as_bytes()).unwrap();
        let (mut seen, mut byte) = (Vec::new(), [0]);
        for text in expected {
            while !seen.ends_with(text.as_bytes()) {
                let ready = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&PATIENCE)) == Ok(1);
                let got = ready && self.terminal.read_exact(&mut byte).is_ok();
                assert!(got, "no {text:?} in {:?}", String::from_utf8_lossy(&seen));
                seen.extend(byte);
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn tab_completes_keywords_and_names() {
    let queue_manager = QueueManager::start();
    queue_manager.mqsc("DEFINE QLOCAL('orders.late') MAXDEPTH(77)");
    let mut session = Session::open(&queue_manager);
    session.press("disp\t qlo\tord\t +\r", &["\n", "    > "]);
    session.press("maxd\t\r", &["QUEUE(orders.late)", "MAXDEPTH(77)", "MQSC> "]);
    session.press(CTRL_D, &["One MQSC command read."]);
    assert!(session.child.wait().unwrap().success());
}

#[test]
fn history_outlasts_a_session_and_holds_no_password() {
    let queue_manager = QueueManager::start();
    let mut session = Session::open(&queue_manager);
    session.press("ping +\r", &["\n", "    > "]);
    session.press("qmgr\r", &["AMQ8415I", "MQSC> "]);
    session.press("alter qmgr keyrp+\r", &["\n", "    > "]);
    session.press("wd('secret')\r", &["AMQ8", "MQSC> "]);
    session.press("delete +\r", &["\n", "    > "]);
    session.press(CTRL_C, &["MQSC> "]);
    session.press("\r", &["\n", "MQSC> "]);
    session.press(CTRL_D, &["2 MQSC commands read."]);
    let history = fs::read_to_string(queue_manager.data.path().join("mqsc-history")).unwrap();
    assert_eq!(history.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(), ["ping qmgr"]);
    Session::open(&queue_manager).press(&format!("{UP}\r"), &["AMQ8415I"]);
}
