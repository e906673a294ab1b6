//! A sender on this machine, run by the receiver's owner or by another user.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::{QueueManager, text_of_success};

const NOBODY: u32 = 65534;

/// The queue manager `FAR`, with a sender to the port, run by a user from a copy of the executable that it can reach.
struct Far {
    folder: TempDir,
    user: u32,
}

impl Far {
    fn start(user: u32, port: u16) -> Self {
        let far = Self { folder: TempDir::new().unwrap(), user };
        let (folder, built) = (far.folder.path(), env!("CARGO_BIN_EXE_openmqi"));
        text_of_success(Command::new("cp").arg(built).arg(folder).output().unwrap());
        fs::set_permissions(folder.join("openmqi"), PermissionsExt::from_mode(0o755)).unwrap();
        chown(folder, Some(user), None).unwrap();
        text_of_success(far.run("crtmqm -q FAR", ""));
        text_of_success(far.run("strmqm FAR", ""));
        let objects = format!(
            "DEFINE QLOCAL(QM) USAGE(XMITQ)\nDEFINE QREMOTE(OUT) RNAME(IN) RQMNAME(QM)
             DEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(QM) CONNAME('127.0.0.1({port})')"
        );
        text_of_success(far.run("runmqsc", &objects));
        far
    }

    fn run(&self, line: &str, input: &str) -> Output {
        let folder = self.folder.path();
        fs::write(folder.join("input"), input).unwrap();
        let mut command = Command::new(folder.join("openmqi"));
        command.args(line.split(' ')).env_clear().env("MQ_DATA_PATH", folder.join("data")).current_dir(folder);
        command.uid(self.user).stdin(fs::File::open(folder.join("input")).unwrap()).output().unwrap()
    }

    fn delivers_to(&self, receiver: &QueueManager) {
        text_of_success(self.run("runmqsc", "PING CHANNEL(C)\nSTART CHANNEL(C)"));
        text_of_success(self.run("put OUT hello", ""));
        assert_eq!(receiver.does("get IN -n 1 --wait 60"), "hello\n");
    }
}

impl Drop for Far {
    fn drop(&mut self) {
        self.run("endmqm -i FAR", "");
    }
}

fn receiver() -> (QueueManager, u16) {
    let (receiver, port) =
        (QueueManager::start(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    receiver.mqsc(format!(
        "DEFINE QLOCAL(IN)\nDEFINE CHANNEL(C) CHLTYPE(RCVR)
         DEFINE LISTENER(L) TRPTYPE(TCP) PORT({port})\nSTART LISTENER(L)"
    ));
    (receiver, port)
}

/// Adds the running test to the list of skipped ones, because the test harness can only count it as passed.
fn skip(reason: &str) {
    let test = format!("commands {}", std::thread::current().name().unwrap());
    let skips = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/skips");
    assert!(Command::new(skips).args(["add", &test, reason]).status().unwrap().success());
}

#[test]
fn the_owners_own_sender_needs_nothing_to_vouch_for_it() {
    let (receiver, port) = receiver();
    Far::start(rustix::process::geteuid().as_raw(), port).delivers_to(&receiver);
}

#[test]
fn another_users_sender_on_loopback_is_refused_until_the_logged_command_is_run() {
    if !rustix::process::geteuid().is_root() {
        return skip("only root can run a sender as another user");
    }
    let (receiver, port) = receiver();
    let far = Far::start(NOBODY, port);
    assert!(!far.run("runmqsc", "PING CHANNEL(C)").status.success());
    // The line is logged before the next call is served.
    receiver.mqsc("DISPLAY QMGR");
    let log = fs::read_to_string(receiver.data.path().join("qmgrs/QM/log")).unwrap();
    let (_, command) = log.lines().find_map(|line| line.split_once("vouches for it. To allow it: ")).expect(&log);
    receiver.mqsc(command);
    far.delivers_to(&receiver);
}
