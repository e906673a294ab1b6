//! Protected messages in a group: keys reach every node, and plain text leaves every node.

use std::fs;

use super::{Node, fail_over, peers_of, settled, start_all, wait_for};
use crate::keys::is_in_a_file;
use crate::text_of_success;

const PROTECT: &str = "SET PROTECT(Q) OBJTYPE(QUEUE) KEY(K)";
/// A sector's end may cut one marker in two, but not both.
const BODY: &str = "the-marker-the-marker";

/// Three nodes, of which the first is active.
fn group() -> [Node; 3] {
    let mut nodes = ["a", "b", "c"].map(Node::new);
    start_all(&mut nodes);
    settled(&nodes);
    nodes[0].qm.does("group handover a");
    nodes[0].qm.mqsc("DEFINE QLOCAL(Q) DEFPSIST(YES)");
    nodes
}

fn shows_marker(node: &Node) -> bool {
    is_in_a_file(node.qm.data.path(), "the-marker")
}

fn restart(nodes: &mut [Node], at: usize) {
    let peers = peers_of(nodes);
    nodes[at].start(&peers);
    settled(nodes);
}

#[test]
fn a_key_and_its_rotation_reach_every_node_but_no_journal() {
    let mut nodes = group();
    nodes[1].qm.does("key create K");
    nodes[0].qm.mqsc(PROTECT);
    nodes[0].qm.does("put Q first");
    nodes[2].qm.does("key rotate K");
    nodes[0].qm.does("put Q second");
    let heir = fail_over(&mut nodes);
    assert_eq!(nodes[heir].qm.does("get Q"), "first\nsecond\n");

    let secret = nodes[2].qm.secret();
    let raw = hex::decode(&secret).unwrap();
    for node in &nodes {
        assert!(node.qm.secret() == secret && !is_in_a_file(node.qm.data.path(), &secret));
        let holds_it = |file| fs::read(file).unwrap_or_default().windows(raw.len()).any(|part| part == raw);
        assert!(!crate::keys::files_in(node.qm.data.path()).into_iter().any(holds_it));
    }
}

#[test]
fn a_node_that_was_down_or_has_lost_its_disk_or_its_keys_gets_them() {
    let mut nodes = group();
    nodes[2].kill();
    assert!(nodes[0].qm.does("key create K").contains("c: "));
    restart(&mut nodes, 2);
    nodes[0].qm.mqsc(PROTECT);
    for loses_journal in [false, true] {
        nodes[2].kill();
        fs::remove_dir_all(nodes[2].qm.key_root()).unwrap();
        if loses_journal {
            nodes[2].qm.does("dltmqm QM");
        }
        nodes[0].qm.does("put Q secret");
        restart(&mut nodes, 2);
        wait_for(|| nodes[0].qm.tries("group handover c").status.success().then_some(()));
        assert_eq!(nodes[2].qm.does("get Q"), "secret\n");
        wait_for(|| nodes[2].qm.tries("group handover a").status.success().then_some(()));
    }
}

#[test]
fn nothing_is_sealed_under_a_key_that_no_majority_can_store() {
    let nodes = group();
    nodes[0].qm.mqsc(format!("DEFINE QLOCAL(PLAIN) DEFPSIST(YES)\n{PROTECT}"));
    nodes[1..].iter().for_each(|node| fs::write(node.qm.key_root(), "a file in the way").unwrap());
    crate::ends(&nodes[0].qm.tries("key create K"), 1, &["no majority", "cannot store the keys"]);
    crate::ends(&nodes[0].qm.tries("put Q secret"), 1, &["2063"]);
    nodes[0].qm.does("put PLAIN still-served");
    nodes[1..].iter().for_each(|node| fs::remove_file(node.qm.key_root()).unwrap());
    wait_for(|| nodes[0].qm.tries("put Q secret").status.success().then_some(()));
}

#[test]
fn replicas_keep_keys_where_keydir_says() {
    let mut nodes = group();
    nodes[0].qm.mqsc("ALTER QMGR KEYDIR('vault')");
    nodes[0].qm.does("key create K");
    nodes[0].qm.mqsc(PROTECT);
    nodes[0].qm.does("put Q secret");
    let heir = fail_over(&mut nodes);
    assert_eq!(nodes[heir].qm.does("get Q"), "secret\n");
    assert!(nodes.iter().all(|node| !node.qm.key_root().exists()));
}

#[test]
fn a_rule_clears_plain_text_from_every_node_before_it_answers() {
    let mut nodes = group();
    nodes[0].qm.does("key create K");
    nodes[0].qm.does(&format!("put Q {BODY}"));
    wait_for(|| nodes.iter().all(shows_marker).then_some(()));
    nodes[0].qm.mqsc(PROTECT);
    assert!(!nodes.iter().any(shows_marker));
    let heir = fail_over(&mut nodes);
    assert_eq!(nodes[heir].qm.does("get Q"), format!("{BODY}\n"));
}

#[test]
fn a_rule_is_not_sealed_until_a_node_that_is_down_has_cleared_its_files() {
    let mut nodes = group();
    nodes[0].qm.does("key create K");
    nodes[0].qm.does(&format!("put Q {BODY}"));
    wait_for(|| nodes.iter().all(shows_marker).then_some(()));
    nodes[2].kill();
    let said = String::from_utf8(nodes[0].qm.try_mqsc(PROTECT).stdout).unwrap();
    assert!(said.contains("plain text from before it remains") && said.contains("node c cannot be reached"), "{said}");
    assert_eq!(nodes.each_ref().map(shows_marker), [false, false, true]);

    // The next active node takes up the work.
    nodes[0].qm.does("group handover b");
    let status = |nodes: &[Node]| text_of_success(nodes[1].qm.try_mqsc("DISPLAY PROTECT(Q)"));
    assert!(status(&nodes).contains("SEALED(NO)"));
    restart(&mut nodes, 2);
    wait_for(|| status(&nodes).contains("SEALED(YES)").then_some(()));
    assert!(!nodes.iter().any(shows_marker));
    assert_eq!(nodes[1].qm.does("get Q"), format!("{BODY}\n"));
}
