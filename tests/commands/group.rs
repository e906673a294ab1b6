//! A replicated queue manager, as its operator sees it. `tests/failover` has the failovers under load.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{QueueManager, ends, text_of_success, words};

const TOKEN: &str = "0123456789abcdef";
const KEY: &str = "0123456789abcdef0123456789abcdef";

struct Node {
    name: &'static str,
    /// A loopback address of its own, so that its ports can be fixed.
    host: String,
    server: Option<Child>,
    qm: QueueManager,
}

impl Node {
    fn new(name: &'static str) -> Self {
        static COUNT: AtomicU8 = AtomicU8::new(1);
        let [low, high, ..] = std::process::id().to_le_bytes();
        let host = format!("127.{}.{low}.{}", high.max(1), COUNT.fetch_add(1, Relaxed));
        let node = Self { name, host, server: None, qm: QueueManager { data: TempDir::new().unwrap() } };
        fs::write(node.file("key"), KEY).unwrap();
        node
    }

    fn file(&self, name: &str) -> String {
        self.qm.data.path().join(name).display().to_string()
    }

    fn start(&mut self, peers: &str) {
        let (name, key) = (self.name, self.file("key"));
        // Slower than the default, so that a disk which other tests keep busy causes no election.
        self.serve(&format!("QM --node {name} --peers {peers} --group-key {key} --group-heartbeat 200"));
    }

    fn serve(&mut self, options: &str) {
        let line = format!("serve {options} --listen {0}:1414 --http {0}:9443", self.host);
        let mut command = self.qm.command(&words(&line));
        command.env("OPENMQI_HTTP_TOKEN", TOKEN).stderr(File::create(self.file("served")).unwrap());
        self.server = Some(command.spawn().unwrap());
    }

    fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            let _ = server.kill();
            server.wait().unwrap();
        }
    }

    fn log(&self) -> String {
        fs::read_to_string(self.file("served")).unwrap_or_default()
    }

    #[track_caller]
    fn await_log(&self, text: &str) {
        wait_for(|| self.log().contains(text).then_some(()));
    }

    fn report(&self) -> Value {
        serde_json::from_slice(&self.qm.tries("group status --json").stdout).unwrap_or_default()
    }

    fn http(&self, path: &str, token: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect((&*self.host, 9443)).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer[9..].to_owned()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- {}\n{}", self.name, self.log());
        }
    }
}

#[track_caller]
fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "it did not happen");
        std::thread::sleep(Duration::from_millis(30));
    }
}

fn peers_of(nodes: &[Node]) -> String {
    Vec::from_iter(nodes.iter().map(|node| format!("{}={}:9414", node.name, node.host))).join(",")
}

fn start_all(nodes: &mut [Node]) {
    let peers = peers_of(nodes);
    nodes.iter_mut().for_each(|node| node.start(&peers));
}

/// Waits until one is active and every one that runs is in sync, and says which is active.
#[track_caller]
fn settled(nodes: &[Node]) -> usize {
    let running = || nodes.iter().enumerate().filter(|(_, node)| node.server.is_some());
    wait_for(|| {
        let reports: Vec<_> = running().map(|(at, node)| (at, node.report())).collect();
        let (active, report) = reports.iter().find(|(_, report)| report["role"] == "Active")?;
        let in_sync = report["nodes"].as_array()?.iter().filter(|row| row["inSync"] == true).count();
        (in_sync == reports.len() && reports.iter().all(|(_, it)| it["role"] != "Unknown")).then_some(*active)
    })
}

fn fail_over(nodes: &mut [Node]) -> usize {
    nodes[settled(nodes)].kill();
    settled(nodes)
}

fn names_in(report: &Value) -> String {
    report["nodes"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()).collect()
}

#[test]
fn a_queue_manager_that_exists_becomes_a_group_and_loses_nothing_with_its_first_node() {
    let mut nodes = ["a", "b", "c"].map(Node::new);
    let (first, long) = (&nodes[1].qm, "x".repeat(3_000_000));
    first.does("crtmqm -q QM");
    first.does("strmqm QM");
    first.mqsc("DEFINE QLOCAL(Q) DEFPSIST(YES)\nDEFINE QLOCAL(NEWS)\nDEFINE SUB(S) TOPICSTR('news') DEST(NEWS)");
    first.does("put Q old");
    text_of_success(first.feed(&words("user add early"), "secret"));
    first.does("endmqm -i QM");
    start_all(&mut nodes);
    settled(&nodes);
    assert_eq!(nodes[0].qm.does("group handover b"), "b is active.\n");

    let first = &nodes[1].qm;
    text_of_success(first.feed(&words("put Q"), &long));
    first.mqsc("SET AUTHREC OBJTYPE(QUEUE) PROFILE(Q) PRINCIPAL('late') AUTHADD(GET)\nDEFINE QLOCAL(BRIEF)");
    first.does("put BRIEF gone");
    first.does("pub news --retain --persistent today");
    text_of_success(nodes[2].qm.feed(&words("user add late -g staff"), "secret"));
    assert_eq!(nodes[2].qm.does("user list"), "early\nlate staff\n");
    ends(&nodes[2].qm.tries("get Q"), 1, &["2543", "is a replica here"]);

    let heir = &nodes[fail_over(&mut nodes)].qm;
    assert!(heir.does("get Q") == format!("old\n{long}\n"));
    assert_eq!(heir.does("get NEWS"), "today\n");
    assert_eq!(heir.does("sub news -n 1"), "news\ttoday\n");
    assert_eq!(heir.does("user list"), "early\nlate staff\n");
    assert!(heir.mqsc("DISPLAY AUTHREC PROFILE(Q)").contains("AUTHLIST(GET)"));
    ends(&heir.tries("get BRIEF"), 3, &[]);

    let stopped = &nodes[1].qm;
    ends(&stopped.tries("strmqm QM"), 71, &["a node of a group"]);
    ends(&stopped.feed(&words("user add nobody"), "secret"), 71, &["node b of QM is not running"]);
    assert!(stopped.does("check").contains("is sound"));
    assert!(stopped.does("dspmq -o nativeha").ends_with("ROLE(Unknown) INSTANCE(b) INSYNC(no) QUORUM()\n"));

    let peers = peers_of(&nodes);
    nodes[1].start(&peers);
    settled(&nodes);
    assert!(!nodes[1].log().contains("lost the lead"), "a leader that was killed comes back as a replica");
}

#[test]
fn every_node_shows_the_roles_the_quorum_and_the_lag() {
    let mut nodes = ["a", "b", "c"].map(Node::new);
    start_all(&mut nodes);
    settled(&nodes);
    nodes[0].qm.does("group handover a");
    let [a, b, c] = &mut nodes;
    assert!(a.qm.does("dspmq -o nativeha").ends_with("ROLE(Active) INSTANCE(a) INSYNC(yes) QUORUM(3/3)\n"));
    assert!(b.qm.does("dspmq").ends_with("STATUS(Replica)\n"));
    c.kill();
    a.qm.mqsc("DEFINE QLOCAL(Q) DEFPSIST(YES)");
    a.qm.does(&format!("put Q {}", "x".repeat(50_000)));
    wait_for(|| (b.report()["connected"] == 2).then_some(()));
    let shown = b.qm.does("dspmq -o nativeha -x");
    assert!(shown.contains("ROLE(Replica) INSTANCE(b) INSYNC(yes) QUORUM(2/3)\n INSTANCE(a) ROLE(Active)"), "{shown}");
    assert!(shown.contains(&format!("ROLE(Unknown) REPLADDR({}:9414) CONNACTV(no) INSYNC(no) BACKLOG(", c.host)));
    assert!(a.report()["nodes"][2]["backlog"].as_u64().unwrap() > 50_000);
    assert!(a.qm.does("group status").contains("c cannot be reached: Connection refused"));
    ends(&a.qm.tries("group handover c"), 1, &["c is not in sync"]);
    ends(&a.qm.tries("group remove b"), 1, &["no majority"]);

    for (node, role, readiness) in [(&*a, "Active", "200"), (&*b, "Replica", "503")] {
        let (metrics, own) = (node.http("/metrics", TOKEN), format!(r#"qmgr="QM",node="{}""#, node.name));
        for line in [
            format!(r#"role{{{own},role="{role}"}} 1"#),
            format!("voters_connected{{{own}}} 2"),
            format!(r#"in_sync{{{own},member="c"}} 0"#),
            format!(r#"lag_bytes{{{own},member="a"}} 0"#),
        ] {
            assert!(metrics.contains(&format!("openmqi_group_{line}\n")), "{line}: {metrics}");
        }
        assert!(node.http("/api/group", TOKEN).contains(&format!(r#""role":"{role}","term""#)));
        assert!(node.http("/api/group", "wrong").starts_with("401") && node.http("/metrics", "").starts_with("401"));
        assert!(
            node.http("/readyz", "").starts_with(readiness) && node.http("/api/queues", TOKEN).starts_with(readiness)
        );
    }

    b.kill();
    a.await_log("this node is no longer active");
    assert!(a.qm.does("dspmq -o nativeha").contains("QUORUM(1/3)"));
    assert!(TcpStream::connect((&*a.host, 1414)).is_err());
}

#[test]
fn nodes_are_added_moved_and_removed_and_the_last_one_can_go_on_alone() {
    let mut nodes = ["a", "b", "c", "d"].map(Node::new);
    start_all(&mut nodes[..3]);
    settled(&nodes);
    nodes[0].qm.does("group handover a");
    nodes[0].qm.mqsc("DEFINE QLOCAL(Q) DEFPSIST(YES)");
    nodes[0].qm.does("put Q one");

    let mut twin = Node::new("b");
    twin.start(&format!("{},b={}:9414", peers_of(&nodes[..1]), twin.host));
    twin.await_log("it has a node b that is running");
    let mut holder = Node::new("e");
    holder.qm.does("crtmqm QM");
    holder.start(&format!("{},e={}:9414", peers_of(&nodes[..1]), holder.host));
    holder.await_log("would replace the queue manager that is here");
    assert!(!holder.server.take().unwrap().wait().unwrap().success());
    holder.qm.does("strmqm QM");
    drop((twin, holder));

    let peers = peers_of(&nodes);
    nodes[3].start(&peers);
    settled(&nodes);
    ends(&nodes[3].qm.tries("group remove a"), 1, &["a is the leader"]);
    ends(&nodes[3].qm.tries("group remove z"), 1, &["no node z"]);
    nodes[3].qm.does("group remove c");
    nodes[2].kill();
    nodes[2].start(&peers);
    nodes[1].kill();
    nodes[1].host = Node::new("b").host.clone();
    let peers = peers_of(&nodes);
    nodes[1].start(&peers);
    let moved = json!(format!("{}:9414", nodes[1].host));
    wait_for(|| {
        Some(&nodes[0].report()["nodes"][1]).filter(|b| b["address"] == moved && b["inSync"] == true).map(drop)
    });
    assert_eq!(names_in(&nodes[0].report()), "abd", "one that was removed stays out");
    nodes[2].kill();

    // With b gone, d has whatever is acknowledged, though it may not have heard that it was.
    nodes[1].kill();
    nodes[settled(&nodes)].qm.does("put Q two");
    let backup = QueueManager { data: TempDir::new().unwrap() };
    nodes[3].qm.does(&format!("backup QM {}", backup.data.path().display()));
    ends(&nodes[3].qm.tries("group leave"), 5, &["is running"]);
    nodes.iter_mut().for_each(Node::kill);
    nodes[3].qm.does("group leave");
    for alone in [&backup, &nodes[3].qm] {
        alone.does("strmqm QM");
        assert_eq!(alone.does("get Q"), "one\ntwo\n");
        assert!(alone.does("dspmq -o nativeha").ends_with("ROLE(Not configured)\n"));
    }
}

#[test]
fn five_nodes_outlast_two_and_their_channels_carry_each_message_once() {
    let mut nodes = ["a", "b", "c", "d", "e"].map(Node::new);
    let mut far = Node::new("far");
    start_all(&mut nodes);
    far.serve("FAR");
    far.await_log("is running");
    let channels = |from: &str, to: &str, places: &str| {
        format!(
            "DEFINE QLOCAL({to}) USAGE(XMITQ) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)\nDEFINE CHANNEL({to}.{from}) CHLTYPE(RCVR)
             DEFINE CHANNEL({from}.{to}) CHLTYPE(SDR) XMITQ({to}) CONNAME('{places}') SHORTTMR(1) SHORTRTY(999) BATCHSZ(2)\n"
        )
    };
    let everywhere = Vec::from_iter(nodes.iter().map(|node| node.host.as_str())).join(",");
    far.qm.mqsc(channels("FAR", "QM", &everywhere) + "DEFINE QREMOTE(ECHO) RNAME(BACK) RQMNAME(QM)");
    let objects = "DEFINE QREMOTE(OUT) RNAME(ECHO) RQMNAME(FAR) DEFPSIST(YES)\nDEFINE QLOCAL(BACK)";
    let mut active = settled(&nodes);
    nodes[active].qm.mqsc(channels("QM", "FAR", &far.host) + objects);

    let numbers = |range: std::ops::Range<u32>| String::from_iter(range.map(|number| format!("{number}\n")));
    for range in [0..300, 300..600] {
        text_of_success(nodes[active].qm.feed(&words("put OUT"), numbers(range)));
        nodes[active].kill();
        active = settled(&nodes);
    }
    assert_eq!(nodes[active].qm.does("get BACK -n 600 --wait 60s"), numbers(0..600));
    ends(&nodes[active].qm.tries("get BACK --wait 200ms"), 3, &[]);
    far.kill();
}

#[test]
fn a_group_waits_for_nodes_that_agree_on_the_key_the_peers_and_whose_data_it_is() {
    let mut nodes = ["a", "b"].map(Node::new);
    let peers = peers_of(&nodes);
    let [a, b] = &mut nodes;
    a.qm.does("crtmqm -q QM");
    b.qm.does("crtmqm -q QM");
    a.start(&peers);
    a.await_log("b must start too");
    let key = b.file("key");
    fs::write(b.file("other"), KEY.repeat(2)).unwrap();
    for (options, complaint) in [
        (format!("QM --peers {peers} --group-key {}", b.file("other")), "must have the same group key"),
        (format!("OTHER --peers {peers} --group-key {key}"), "that is node b of OTHER"),
        (format!("QM --peers {peers},c={}:9415 --group-key {key}", b.host), "b must name the same nodes"),
        (format!("QM --peers {peers} --group-key {key}"), "a and b each hold a queue manager"),
    ] {
        b.serve(&format!("{options} --node b"));
        a.await_log(complaint);
        b.kill();
    }
    b.qm.does("dltmqm OTHER");
    b.qm.does("dltmqm QM");
    b.start(&peers);
    settled(&nodes);
}

#[test]
fn certificates_let_in_only_the_nodes_of_one_authority() {
    let mut nodes = ["a", "b"].map(Node::new);
    let [ours, theirs] = [(); 2].map(|()| {
        let folder = TempDir::new().unwrap();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/certificates.sh");
        assert!(Command::new(script).arg(folder.path()).args(["a", "b"]).status().unwrap().success());
        folder
    });
    // This one trusts the group, so only the group can be what refuses.
    let trusting = [theirs.path().join("b.pem"), ours.path().join("authority.pem")].map(|it| fs::read(it).unwrap());
    fs::write(theirs.path().join("b.pem"), trusting.concat()).unwrap();
    let [a, b] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|it| it.local_addr().unwrap().port());
    let start = |node: &mut Node, folder: &TempDir| {
        let (name, folder) = (node.name, folder.path().display());
        node.serve(&format!(
            "QM --node {name} --peers a=localhost:{a},b=localhost:{b} --group-tls {folder}/{name}.pem"
        ));
    };
    start(&mut nodes[0], &ours);
    start(&mut nodes[1], &theirs);
    nodes.iter().for_each(|node| node.await_log("certificates that each trusts"));
    nodes[1].kill();
    start(&mut nodes[1], &ours);
    settled(&nodes);
}

#[test]
fn a_node_with_faulty_options_does_not_start() {
    let node = Node::new("a");
    fs::write(node.file("short"), "secret\n").unwrap();
    let (key, peers) = (format!("--group-key {}", node.file("key")), format!("--peers a={}:9414", node.host));
    for (options, status, complaint) in [
        (format!("--node a {key}"), 36, "--peers"),
        (format!("--node a {peers}"), 36, "--group-key"),
        (format!("{peers} {key}"), 36, "--node"),
        (format!("--node a {peers} {key} --group-tls x"), 36, "cannot be used with"),
        (format!("--node b {peers} {key}"), 36, "--peers must name b too"),
        (format!("--node a {peers},b=host {key}"), 36, "HOST:PORT"),
        (format!("--node a {peers},a=127.0.0.1:1 {key}"), 36, "the same name or address"),
        (format!("--node a {peers} {key} --group-heartbeat 1"), 36, "20..=10000"),
        (format!("--node a {peers} --group-key {}", node.file("short")), 71, "fewer than 32 bytes"),
        (format!("--node a {peers} --group-key {}", node.file("none")), 71, "No such file"),
        (format!("--node a {peers} {key} --listen 127.0.0.1:99999"), 71, "cannot listen on"),
        (format!("--node a {peers} {key} --mqsc {}", node.file("key")), 71, "has a syntax error"),
    ] {
        ends(&node.qm.tries(&format!("serve QM {options}")), status, &[complaint]);
    }
    ends(&node.qm.tries("group status"), 1, &["QM is not a node of a group"]);
    ends(&node.qm.tries("group leave"), 1, &["QM is not a node of a group"]);
}
