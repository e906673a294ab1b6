//! Publications that wait or travel while the tree changes.

use super::*;

fn numbers(range: std::ops::Range<usize>) -> String {
    range.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

fn publish_numbers(forest: &mut Forest, on: char, range: std::ops::Range<usize>) {
    range.for_each(|number| forest.publish(on, "t", &number.to_string(), P::empty()));
}

#[test]
fn what_waits_when_a_child_leaves_arrives_once_wherever_it_waits() {
    let changes = [
        ('C', "ALTER QMGR PARENT(' ')"),
        ('C', "ALTER QMGR PARENT(A)"),
        ('C', "ALTER QMGR PARENT(E)"),
        ('C', "ALTER QMGR PARENT(Y)"),
        ('C', "RESET QMGR TYPE(PUBSUB) PARENT(B)"),
        ('B', "RESET QMGR TYPE(PUBSUB) CHILD(C)"),
    ];
    for (changer, change) in changes {
        for (channel, killed) in [("A.B", ""), ("B.C", ""), ("D.C", ""), ("C.B", ""), ("A.B", "ABC"), ("D.C", "BCD")] {
            let mut forest = Forest::joined("BA CB DC EA YX");
            let (sender, is_downward) = (channel.chars().next().unwrap(), matches!(channel, "A.B" | "B.C"));
            let (publisher, subscriber) = if is_downward { ('A', 'D') } else { ('D', 'A') };
            forest.run(subscriber, "DEFINE QLOCAL(IN)");
            forest.run(subscriber, "DEFINE SUB(S) TOPICSTR('t') DEST(IN)");
            forest.run(sender, &format!("STOP CHANNEL({channel})"));
            publish_numbers(&mut forest, publisher, 0..10);
            forest.run(changer, change);
            forest.wait(40);
            killed.chars().for_each(|name| forest.kill(name));
            forest.run(sender, &format!("START CHANNEL({channel})"));
            forest.wait(40);
            let arrived: Vec<_> = forest.drain(subscriber, "IN").iter().map(text).collect();
            assert_eq!(arrived.join(" "), numbers(0..10), "{change}, with {channel} stopped");
            for name in ['B', 'C'] {
                assert!(!forest.on(name).shows("DISPLAY PUBSUB", "LOCAL").contains("STOPPING"), "{change} {channel}");
            }
        }
    }
}

#[test]
fn a_publication_that_comes_by_the_old_parent_and_by_the_new_is_delivered_once() {
    let mut forest = Forest::joined("BA CB DA");
    forest.subscribe_as('C', subscription("S", "t", S::CREATE));
    forest.subscribe('D', "t");
    forest.run('A', "STOP CHANNEL(A.D)");
    publish_numbers(&mut forest, 'A', 0..100);
    forest.run('C', "ALTER QMGR PARENT(D)");
    forest.kill('C');
    forest.run('A', "START CHANNEL(A.D)");
    forest.wait(3);
    publish_numbers(&mut forest, 'A', 100..101);
    let reader = forest.subscribe_as('C', subscription("S", "t", S::RESUME));
    assert_eq!(forest.read(reader), numbers(0..101));
}

#[test]
fn a_stream_goes_on_without_a_gap_while_a_child_moves() {
    for (publisher, subscriber) in [('A', 'D'), ('D', 'A'), ('B', 'C'), ('C', 'B'), ('E', 'D')] {
        let mut forest = Forest::joined("BA CB DC EA");
        let reader = forest.subscribe(subscriber, "t");
        forest.on('C').command("ALTER QMGR PARENT(E)").unwrap();
        for (number, name) in "ABCDE".chars().cycle().take(300).enumerate() {
            forest.put(publisher, "t", persistent(number.to_string()), P::empty()).unwrap();
            forest.turn(name);
        }
        forest.wait(1);
        let mut arrived: Vec<usize> = forest.read(reader).split(' ').map(|word| word.parse().unwrap()).collect();
        arrived.sort_unstable();
        assert_eq!(arrived, Vec::from_iter(0..300), "from {publisher} to {subscriber}");
    }
}

#[test]
fn a_unit_of_work_that_is_open_when_the_child_leaves_still_reaches_it() {
    let mut forest = Forest::joined("BA CB");
    let (reader, id) = (forest.subscribe('C', "t"), forest.on('A').connect());
    forest.on('A').publish(id, "t", persistent("m"), P::SYNCPOINT).unwrap();
    forest.run('C', "ALTER QMGR PARENT(' ')");
    forest.wait(10);
    forest.on('B').shows("DISPLAY PUBSUB TYPE(CHILD)", "QMNAME(C) STATUS(STOPPING) CAUSE(");
    forest.on('A').call(id, openmqi_protocol::Request::Commit).unwrap();
    forest.wait(2);
    assert_eq!([forest.read(reader), forest.proxies('A'), forest.proxies('B')], ["m", "", ""]);
}

#[test]
fn a_member_that_is_down_does_not_keep_new_publications_going_to_one_that_has_left() {
    for (on, ending) in [('A', "RESET QMGR TYPE(PUBSUB) CHILD(D)"), ('B', "RESET QMGR TYPE(PUBSUB) CHILD(C)")] {
        let mut forest = Forest::joined("BA CB DA");
        let reader = forest.subscribe('C', "t");
        forest.run('A', "STOP CHANNEL(A.D)");
        forest.run('C', "ALTER QMGR PARENT(' ')");
        ['A', 'B'].into_iter().for_each(|name| forest.publish(name, "t", "late", P::empty()));
        assert_eq!([forest.read(reader), forest.proxies('B')], ["", "C:t"]);
        forest.run(on, ending);
        forest.wait(6);
        assert_eq!(forest.proxies('B'), "");
    }
}

#[test]
fn a_child_that_moves_carries_nothing_from_one_tree_to_the_other() {
    let mut forest = Forest::joined("BA YX");
    let readers = ['A', 'B', 'X'].map(|name| forest.subscribe(name, "t"));
    forest.run('A', "STOP CHANNEL(A.B)");
    forest.publish('A', "t", "old", P::empty());
    // The old link lasts while the new tree has not answered in full.
    forest.run('X', "STOP CHANNEL(X.Y)");
    forest.run('B', "ALTER QMGR PARENT(X)");
    forest.publish('X', "t", "new", P::empty());
    forest.run('A', "START CHANNEL(A.B)");
    assert_eq!(readers.map(|reader| forest.read(reader)), ["old", "new old", "new"]);
}

#[test]
fn a_loop_that_has_not_been_noticed_yet_duplicates_nothing() {
    for rounds in 0..60 {
        let mut forest = Forest::of("ABC");
        let readers = ['A', 'B', 'C'].map(|name| forest.subscribe(name, "t"));
        for (child, parent) in [('A', 'B'), ('B', 'C'), ('C', 'A')] {
            forest.on(child).command(&format!("ALTER QMGR PARENT({parent})")).unwrap();
        }
        "ABC".chars().cycle().take(rounds).for_each(|name| _ = forest.turn(name));
        forest.publish('A', "t", "m", P::empty());
        assert!(readers.into_iter().all(|reader| forest.read(reader).len() <= 1), "after {rounds} rounds");
    }
}

#[test]
fn a_publication_too_late_to_tell_from_a_duplicate_is_dead_lettered() {
    let mut forest = Forest::joined("BA CB");
    for line in ["DEFINE QLOCAL(IN) MAXDEPTH(99999)", "DEFINE SUB(S) TOPICSTR('#') DEST(IN)", "DEFINE QLOCAL(DEAD)"] {
        forest.run('C', line);
    }
    forest.run('C', "ALTER QMGR DEADQ(DEAD)");
    forest.run('B', "STOP CHANNEL(B.C)");
    forest.publish('A', "t", "by the old link", P::empty());
    forest.on('C').command("ALTER QMGR PARENT(A)").unwrap();
    forest.run('C', "STOP CHANNEL(C.B)");
    forest.publish('A', "t", "by both", P::empty());
    forest.run('C', "START CHANNEL(C.B)");
    forest.wait(40);
    let id = forest.on('A').connect();
    for number in 0..17_000 {
        forest.on('A').publish(id, "t", message(""), P::empty()).unwrap();
        if number % 1000 == 999 {
            forest.settle();
        }
    }
    forest.run('B', "START CHANNEL(B.C)");
    forest.on('C').shows("DISPLAY QLOCAL(IN) CURDEPTH", "CURDEPTH(17002)");
    let dead = forest.drain('C', "DEAD");
    assert!(dead.len() == 1 && text(&dead[0]).ends_with("by both"), "{dead:?}");
}
