//! The server's peak resident memory stays within a quarter above MAXMEM, beside its size when idle.
//!
//! `OPENMQI_TEST_MAXMEM` sets the limit in mebibytes, and `--nocapture` shows each peak.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use openmqi_abi::*;
use openmqi_protocol::*;
use tempfile::TempDir;

use super::limits::{Program, queue, topic};
use super::{QueueManager, words};

const MEBIBYTE: usize = 1 << 20;
const SYNCPOINT: PutOptions = PutOptions::SYNCPOINT;

fn limit() -> usize {
    std::env::var("OPENMQI_TEST_MAXMEM").map_or(64, |text| text.parse().unwrap()) * MEBIBYTE
}

fn furnish(queue_manager: &QueueManager, limit: usize) {
    queue_manager.mqsc(format!(
        "ALTER QMGR MAXMEM({}) MAXUMSGS(999999999) MAXMSGL(104857600)
         DEFINE QLOCAL(Q) MAXDEPTH(999999999) MAXMSGL(104857600) DEFPSIST(YES)
         DEFINE QLOCAL(HIGH) LIKE(Q) DEFPSIST(NO) NPMCLASS(HIGH)
         DEFINE TOPIC(T) TOPICSTR('t') DEFPSIST(YES)",
        limit / MEBIBYTE
    ));
}

/// Watches one queue manager's server, across restarts. It fails when it is dropped, so that every peak is shown.
struct Gauge<'a> {
    queue_manager: &'a QueueManager,
    limit: usize,
    idle: usize,
    excesses: Vec<String>,
}

impl<'a> Gauge<'a> {
    fn new(queue_manager: &'a QueueManager) -> Self {
        queue_manager.peak();
        Self { queue_manager, limit: limit(), idle: queue_manager.peak(), excesses: Vec::new() }
    }

    fn check(&mut self, what: &str) {
        self.judge(what, self.queue_manager.peak());
    }

    fn judge(&mut self, what: &str, peak: usize) {
        let line = format!("{what}: {} MiB at the peak, {} when idle", peak / MEBIBYTE, self.idle / MEBIBYTE);
        println!("{line}");
        self.excesses.extend((peak > self.limit + self.limit / 4 + self.idle).then_some(line));
    }

    /// The peak can be read only while the process lives, so it is read until the stop has ended.
    fn restart(&mut self, what: &str) {
        let state = fs::read_to_string(self.queue_manager.data.path().join("qmgrs/QM/state")).unwrap();
        let status = format!("/proc/{}/status", state.split_whitespace().last().unwrap());
        let read = || {
            let status = fs::read_to_string(&status).ok()?;
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
            Some(line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10)
        };
        let mut peak = read().unwrap();
        let mut stop = self.queue_manager.command(&words("endmqm -i QM")).stdout(Stdio::null()).spawn().unwrap();
        while stop.try_wait().unwrap().is_none() {
            peak = read().unwrap_or(peak);
            thread::sleep(Duration::from_millis(1));
        }
        self.judge(&format!("{what}, clean stop"), peak);
        self.queue_manager.does("strmqm QM");
        self.check(&format!("{what}, restart"));
    }
}

impl Drop for Gauge<'_> {
    fn drop(&mut self) {
        assert!(thread::panicking() || self.excesses.is_empty(), "{:#?}", self.excesses);
    }
}

fn start() -> QueueManager {
    let queue_manager = QueueManager::start();
    furnish(&queue_manager, limit());
    queue_manager
}

/// How many puts succeed before memory is full.
fn fill(mut put: impl FnMut(usize) -> Result<(), Failure>) -> usize {
    let (count, refusal) = (0..).find_map(|count| Some((count, put(count).err()?))).unwrap();
    assert_eq!(refusal.reason, Reason::STORAGE_NOT_AVAILABLE, "{refusal}");
    count
}

/// Gets, or browses, up to `most` messages that must each be as they were put, and says how many there were.
fn take(program: &mut Program, name: &str, length: usize, options: GetOptions, most: usize) -> usize {
    let handle = program.open(queue(name), OpenOptions::INPUT_SHARED | OpenOptions::BROWSE).unwrap();
    let expected = vec![1; length];
    let mut get = || match program.call(Request::Get(Get::any(handle, options).into())) {
        Ok(Success { answer: Answer::Got(got), .. }) => {
            assert!(got.message.body == expected);
            true
        }
        other => {
            assert_eq!(other.unwrap_err().reason, Reason::NO_MSG_AVAILABLE);
            false
        }
    };
    (0..most).take_while(|_| get()).count()
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(180), "it did not happen");
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn long_messages_through_their_life() {
    commit_restart_back_up_and_back_out("long", MEBIBYTE);
}

#[test]
#[ignore = "make test-long runs it"]
fn short_messages_through_their_life() {
    commit_restart_back_up_and_back_out("short", 500);
}

#[test]
fn protected_messages_through_their_life() {
    commit_restart_back_up_and_back_out("protected", MEBIBYTE);
}

#[test]
fn huge_messages_through_their_life() {
    commit_restart_back_up_and_back_out("huge", (limit() * 3 / 10).min(100 * MEBIBYTE));
}

/// All that memory can hold is put in one unit of work, and later got in one.
fn commit_restart_back_up_and_back_out(kind: &str, length: usize) {
    let queue_manager = start();
    if kind == "protected" {
        queue_manager.does("key create K");
        queue_manager.mqsc("SET PROTECT(Q) OBJTYPE(QUEUE) KEY(K)");
    }
    let (mut gauge, mut program) = (Gauge::new(&queue_manager), queue_manager.local());
    let count = fill(|_| program.put(queue("Q"), length, SYNCPOINT));
    assert!(count * (length + 2000) > limit() / 2, "{kind}: {count}");
    program.call(Request::Commit).unwrap();
    gauge.check(&format!("{kind} messages, commit"));
    gauge.restart(&format!("{kind} messages"));

    let backup = TempDir::new().unwrap();
    queue_manager.succeed(&["backup", "--with-keys", "QM", backup.path().to_str().unwrap()]);
    gauge.check(&format!("{kind} messages, backup"));
    let mut program = queue_manager.local();
    assert_eq!(take(&mut program, "Q", length, GetOptions::SYNCPOINT, usize::MAX), count);
    program.call(Request::Backout).unwrap();
    gauge.check(&format!("{kind} messages, gets and backout"));
}

#[test]
#[ignore = "make test-long runs it"]
fn a_clean_stop_that_keeps_a_full_queue_manager() {
    for (kind, length) in [("long", MEBIBYTE), ("short", 10)] {
        let queue_manager = start();
        let (mut gauge, mut program) = (Gauge::new(&queue_manager), queue_manager.local());
        let count = fill(|_| program.put(queue("HIGH"), length, PutOptions::empty()));
        gauge.restart(&format!("NPMCLASS(HIGH), {kind} messages"));
        assert_eq!(take(&mut queue_manager.local(), "HIGH", length, GetOptions::empty(), usize::MAX), count);
    }
}

#[test]
fn one_commit_of_retained_publications() {
    let queue_manager = start();
    let (mut gauge, mut program) = (Gauge::new(&queue_manager), queue_manager.local());
    fill(|count| program.put(topic(format!("t/{count}")), MEBIBYTE, SYNCPOINT | PutOptions::RETAIN));
    program.call(Request::Commit).unwrap();
    gauge.check("retained publications, commit");
    gauge.restart("retained publications");
}

#[test]
fn many_programs_that_commit_and_then_get_and_browse_at_once_while_memory_is_full() {
    let queue_manager = start();
    let mut gauge = Gauge::new(&queue_manager);
    // Each connection's two rings are outside the account.
    gauge.idle += 48 * (256 << 10);
    let (length, mut programs) = (limit() / 64, Vec::from_iter((0..48).map(|_| queue_manager.local())));
    let count = fill(|count| programs[count % 48].put(queue("Q"), length, SYNCPOINT));
    let mut at_once = |work: &(dyn Fn(&mut Program) -> usize + Sync)| {
        thread::scope(|scope| {
            let threads = Vec::from_iter(programs.iter_mut().map(|program| scope.spawn(|| work(program))));
            threads.into_iter().map(|thread| thread.join().unwrap()).sum::<usize>()
        })
    };
    at_once(&|program| program.call(Request::Commit).map(|_| 0).unwrap());
    gauge.check("48 commits");
    gauge.restart("48 commits");

    programs = Vec::from_iter((0..48).map(|_| queue_manager.local()));
    fill(|_| programs[0].put(queue("HIGH"), length, PutOptions::empty()));
    let mut at_once = |name: &str, options, most| {
        thread::scope(|scope| {
            let start = |program| scope.spawn(move || take(program, name, length, options, most));
            let threads = Vec::from_iter(programs.iter_mut().map(start));
            threads.into_iter().map(|thread| thread.join().unwrap()).sum::<usize>()
        })
    };
    assert_eq!(at_once("HIGH", GetOptions::BROWSE_NEXT, 1), 48);
    gauge.check("48 browses");
    assert_eq!(at_once("Q", GetOptions::empty(), usize::MAX), count);
    gauge.check("48 gets from disk");
}

#[test]
fn a_compaction_while_memory_is_full() {
    let queue_manager = start();
    let (mut gauge, mut program) = (Gauge::new(&queue_manager), queue_manager.local());
    let length = (limit() / 3).min(100 * MEBIBYTE);
    program.put(queue("Q"), length, PutOptions::empty()).unwrap();
    fill(|_| program.put(queue("HIGH"), MEBIBYTE, PutOptions::empty()));
    take(&mut program, "HIGH", MEBIBYTE, GetOptions::empty(), 2);
    queue_manager.mqsc("DEFINE QLOCAL(PASSING) LIKE(Q)");
    wait_until(|| {
        for _ in 0..8 {
            program.put(queue("PASSING"), MEBIBYTE, PutOptions::empty()).unwrap();
            take(&mut program, "PASSING", MEBIBYTE, GetOptions::empty(), 1);
        }
        queue_manager.data.path().join("qmgrs/QM/journal/snapshot").exists()
    });
    gauge.check("compaction");
    gauge.restart("compaction");
    assert_eq!(take(&mut queue_manager.local(), "Q", length, GetOptions::empty(), usize::MAX), 1);
}

struct Node {
    queue_manager: QueueManager,
    server: Child,
}

/// Replication takes some 20 MiB whatever the limit is, which is more than a quarter of a small one.
fn group_limit() -> usize {
    limit().max(128 * MEBIBYTE)
}

impl Node {
    fn gauge(&self) -> Gauge<'_> {
        let mut gauge = Gauge::new(&self.queue_manager);
        gauge.limit = group_limit();
        gauge
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn active_among(nodes: &[Node]) -> usize {
    let mut active = None;
    wait_until(|| {
        active = nodes.iter().position(|node| {
            let report = node.queue_manager.tries("group status --json").stdout;
            let report: serde_json::Value = serde_json::from_slice(&report).unwrap_or_default();
            let in_sync = report["nodes"].as_array().into_iter().flatten().filter(|row| row["inSync"] == true);
            report["role"] == "Active" && in_sync.count() == nodes.len()
        });
        active.is_some()
    });
    active.unwrap()
}

#[test]
#[ignore = "make test-long runs it"]
fn each_node_of_a_group_through_one_huge_commit_and_a_failover() {
    let names = ["a", "b", "c"];
    let ports = names.map(|_| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let peers = names.iter().zip(ports).map(|(name, port)| format!("{name}={}", port.local_addr().unwrap()));
    let peers = Vec::from_iter(peers).join(",");
    let mut nodes = Vec::from(names.map(|name| {
        let queue_manager = QueueManager { data: TempDir::new().unwrap() };
        let [key, log] = ["key", "served"].map(|file| queue_manager.data.path().join(file));
        fs::write(&key, "0123456789abcdef".repeat(2)).unwrap();
        let line = format!("serve QM --node {name} --peers {peers} --group-heartbeat 500 --group-key");
        let server = queue_manager.command(&words(&line)).arg(key).stderr(File::create(log).unwrap()).spawn().unwrap();
        Node { queue_manager, server }
    }));
    let active = active_among(&nodes);
    furnish(&nodes[active].queue_manager, group_limit());
    let mut gauges = Vec::from_iter(nodes.iter().map(Node::gauge));
    let mut program = nodes[active].queue_manager.local();
    let count = fill(|_| program.put(queue("Q"), MEBIBYTE, SYNCPOINT));
    program.call(Request::Commit).unwrap();
    active_among(&nodes);
    for (index, gauge) in gauges.iter_mut().enumerate() {
        gauge.check(if index == active { "group, active node" } else { "group, replica" });
    }
    drop(gauges);

    nodes.remove(active);
    let mut gauges = Vec::from_iter(nodes.iter().map(Node::gauge));
    let mut program = nodes[active_among(&nodes)].queue_manager.local();
    assert_eq!(take(&mut program, "Q", MEBIBYTE, GetOptions::SYNCPOINT, usize::MAX), count);
    gauges.iter_mut().for_each(|gauge| gauge.check("group, after a failover"));
}
