//! Retained publications, which a subscriber gets from wherever they were put.

use super::*;

#[test]
fn each_new_subscriber_gets_a_retained_publication_once_however_patterns_overlap() {
    let mut forest = Forest::joined("BA CB DB");
    forest.publish('A', "t/u", "kept", P::RETAIN);
    forest.publish('A', "t/v", "local", P::RETAIN | P::SCOPE_QMGR);
    let mut readers = Vec::new();
    for (on, topic) in [('C', "t/u"), ('C', "t/u"), ('C', "t/#"), ('D', "#"), ('B', "t/+"), ('A', "t/u")] {
        readers.push(forest.subscribe(on, topic));
    }
    forest.run('B', "REFRESH QMGR TYPE(PROXYSUB)");
    readers.iter().for_each(|&reader| assert_eq!(forest.read(reader), "kept"));
    forest.publish('D', "t/u", "next", P::RETAIN);
    readers.iter().for_each(|&reader| assert_eq!(forest.read(reader), "next"));
}

#[test]
fn a_copy_is_held_only_while_it_is_kept_up_to_date() {
    let mut forest = Forest::joined("BA CB");
    let reader = forest.subscribe('C', "t");
    forest.publish('A', "t", "old", P::RETAIN);
    forest.kill('B');
    forest.wait(2);
    forest.on('B').shows("DISPLAY TPSTATUS('t')", "RETAINED(YES)");
    // This publication is in transit as the subscriber leaves.
    forest.put('A', "t", persistent("late"), P::RETAIN).unwrap();
    forest.leave(reader);
    forest.publish('A', "t", "new", P::RETAIN);
    let reader = forest.subscribe('C', "t");
    let copy = forest.on('C').get(reader.1.queue, GetOptions::PROPERTIES_FORCE_MQRFH2).map(|it| text(&it)).unwrap();
    assert!(copy.ends_with("new") && copy.contains("<Ret") && !copy.contains("Via"), "{copy}");
    assert_eq!(forest.read(reader), "");

    forest.run('C', "ALTER QMGR PARENT(' ')");
    let reader = forest.subscribe('C', "t");
    assert_eq!(forest.read(reader), "");
}

#[test]
fn options_that_leave_out_retained_or_remote_publications_hold() {
    let mut forest = Forest::joined("BA");
    forest.publish('A', "t", "kept", P::RETAIN);
    let [_, before, asking, after] =
        [S::SCOPE_QMGR, S::NEW_PUBLICATIONS_ONLY, S::PUBLICATIONS_ON_REQUEST, S::SCOPE_QMGR]
            .map(|option| forest.subscribe_as('B', subscription("", "t", S::CREATE | option)));
    assert_eq!([before, asking, after].map(|reader| forest.read(reader)), ["", "", ""]);
    let Open { id, handle } = asking.1.subscription;
    let request =
        openmqi_protocol::Request::Replay { subscription: handle, options: openmqi_protocol::RequestOptions::empty() };
    forest.on('B').call(id, request).unwrap();
    assert_eq!(forest.read(asking), "kept");
}

#[test]
fn of_two_retained_on_one_topic_the_later_wins_everywhere() {
    let mut forest = Forest::joined("BA");
    forest.publish('B', "t", "earlier", P::RETAIN);
    forest.wait(1);
    forest.publish('A', "t", "later", P::RETAIN);
    let readers = ['A', 'B', 'B'].map(|name| forest.subscribe(name, "t"));
    assert_eq!(readers.map(|reader| forest.read(reader)), ["later", "earlier later", "later"]);
}

#[test]
fn replays_beyond_what_the_transmission_queue_holds_follow_as_it_empties() {
    let mut forest = Forest::joined("BA");
    forest.run('A', "ALTER QLOCAL(B) MAXDEPTH(10)");
    (0..30).for_each(|number| forest.publish('A', &number.to_string(), "m", P::RETAIN));
    let reader = forest.subscribe('B', "#");
    forest.wait(10);
    assert_eq!(forest.read(reader).len(), 2 * 30 - 1);
}

#[test]
fn a_retained_publication_that_is_overtaken_on_the_link_does_not_come_back() {
    for (priorities, seconds_apart) in [([1, 8], 0), ([1, 8], 1), ([8, 1], 0), ([4, 4], 0)] {
        let mut forest = Forest::joined("BA CB");
        forest.subscribe('C', "t");
        forest.run('A', "STOP CHANNEL(A.B)");
        for (body, priority) in ["old", "new"].into_iter().zip(priorities) {
            let mut sent = persistent(body);
            sent.descriptor.priority = priority;
            forest.put('A', "t", sent, P::RETAIN).unwrap();
            forest.wait(seconds_apart);
        }
        forest.run('A', "START CHANNEL(A.B)");
        let readers = ['A', 'B', 'C'].map(|name| forest.subscribe(name, "t"));
        assert_eq!(readers.map(|reader| forest.read(reader)), ["new"; 3], "{priorities:?}");
    }
}

#[test]
fn a_copy_that_a_restart_lost_is_sent_again_but_only_to_newer_subscriptions() {
    for killed in ["B", "C", "BC", "CB"] {
        let mut forest = Forest::joined("BA CB");
        let old = ['B', 'C'].map(|name| forest.subscribe_as(name, subscription("OLD", "t", S::CREATE)));
        forest.put('A', "t", message("brief"), P::RETAIN).unwrap();
        forest.settle();
        assert_eq!(old.map(|reader| forest.read(reader)), ["brief"; 2]);
        old.into_iter().for_each(|reader| forest.leave(reader));
        killed.chars().for_each(|name| forest.kill(name));
        let early = ['B', 'C'].map(|name| forest.subscribe(name, "t"));
        forest.wait(3);
        forest.run('B', "REFRESH QMGR TYPE(PROXYSUB)");
        let late = ['B', 'C'].map(|name| forest.subscribe(name, "t"));
        let old = ['B', 'C'].map(|name| forest.subscribe_as(name, subscription("OLD", "t", S::RESUME)));
        let read = [old, early, late].map(|readers| readers.map(|reader| forest.read(reader)));
        assert_eq!(read, [[""; 2], ["brief"; 2], ["brief"; 2]], "{killed}");
    }
}

#[test]
fn a_replay_whose_key_is_missing_holds_up_no_other_and_follows_a_refresh() {
    let mut forest = Forest::joined("BA");
    ["a", "b"].into_iter().for_each(|topic| forest.publish('A', topic, topic, P::RETAIN));
    let lock =
        |forest: &mut Forest, why| forest.on('A').backend.engine.state.retained.get_mut("a").unwrap().locked = why;
    lock(&mut forest, Some(Reason::SECURITY_ERROR.because("no key")));
    let reader = forest.subscribe('B', "#");
    assert_eq!(forest.read(reader), "b");
    assert!(forest.log('A').contains("B goes without the publication retained on 'a'"));
    lock(&mut forest, None);
    forest.run('B', "REFRESH QMGR TYPE(PROXYSUB)");
    assert_eq!(forest.read(reader), "a");
}

#[test]
fn a_replay_that_is_held_back_is_sent_once_it_can_be() {
    let mut forest = Forest::joined("BA");
    forest.run('A', "ALTER QLOCAL(B) MAXMSGL(1000)");
    forest.publish('A', "t", &"x".repeat(2000), P::RETAIN);
    let reader = forest.subscribe('B', "t");
    forest.wait(20);
    forest.on('A').shows("DISPLAY PUBSUB TYPE(CHILD)", "STATUS(ACTIVE) CAUSE( 2030");
    assert_eq!(forest.log('A').matches("goes without").count(), 1);
    forest.run('A', "ALTER QLOCAL(B) MAXMSGL(4000)");
    forest.wait(6);
    assert_eq!(forest.read(reader).len(), 2000);
    assert!(!forest.on('A').shows("DISPLAY PUBSUB TYPE(CHILD)", "ACTIVE").contains("CAUSE"));
}

#[test]
fn a_replay_never_follows_a_publication_that_was_put_under_syncpoint() {
    // The put comes before the child has resynchronised or subscribed, and the commit after.
    for (is_subscribed, clock_step) in [(true, 0), (false, 0), (true, -3_600_000), (false, -3_600_000)] {
        let mut forest = Forest::joined("BA");
        let early = is_subscribed.then(|| forest.subscribe('B', "t"));
        forest.publish('A', "t", "old", P::RETAIN);
        forest.on('A').backend.now.wall += clock_step;
        forest.kill('A');
        let id = forest.on('A').connect();
        forest.on('A').publish(id, "t", persistent("new"), P::RETAIN | P::SYNCPOINT).unwrap();
        forest.run('A', "STOP CHANNEL(A.B)");
        forest.run('B', "REFRESH QMGR TYPE(PROXYSUB)");
        let reader = early.unwrap_or_else(|| forest.subscribe('B', "t"));
        forest.wait(2);
        forest.on('A').call(id, openmqi_protocol::Request::Commit).unwrap();
        forest.run('A', "START CHANNEL(A.B)");
        forest.wait(2);
        let late = forest.subscribe('B', "t");
        assert_eq!([forest.read(reader), forest.read(late)], ["old new", "new"], "{is_subscribed} {clock_step}");
    }
}

#[test]
fn a_replay_that_comes_while_a_newer_one_is_uncommitted_goes_ahead_of_it() {
    let mut forest = Forest::joined("BA");
    forest.publish('A', "t", "old", P::RETAIN);
    forest.pass(1);
    forest.run('A', "STOP CHANNEL(A.B)");
    let (reader, id) = (forest.subscribe('B', "t"), forest.on('B').connect());
    forest.on('B').publish(id, "t", persistent("new"), P::RETAIN | P::SYNCPOINT).unwrap();
    forest.run('A', "START CHANNEL(A.B)");
    forest.on('B').call(id, openmqi_protocol::Request::Commit).unwrap();
    assert_eq!(forest.read(reader), "old new");
}

#[test]
fn the_later_put_wins_however_the_clocks_differ() {
    let mut forest = Forest::joined("BA CB");
    forest.on('A').backend.now.wall += 3_600_000;
    // The message that announces A's time arrives two hours late.
    forest.run('A', "STOP CHANNEL(A.B)");
    forest.kill('A');
    forest.wait(1);
    forest.pass(7200);
    forest.run('A', "START CHANNEL(A.B)");
    forest.wait(2);
    forest.publish('A', "t", "earlier", P::RETAIN);
    forest.wait(1);
    forest.publish('C', "t", "later", P::RETAIN);
    let readers = ['C', 'A', 'A', 'B'].map(|name| forest.subscribe(name, "t"));
    assert_eq!(readers.map(|reader| forest.read(reader)), ["later", "earlier later", "later", "later"]);
}

#[test]
fn waiting_replays_outlast_a_crash_and_the_childs_leaving() {
    for (killed, change) in [("A", "PING QMGR"), ("BA", "PING QMGR"), ("A", "ALTER QMGR PARENT(' ')")] {
        let mut forest = Forest::joined("BA");
        forest.run('A', "ALTER QLOCAL(B) MAXDEPTH(10)");
        (0..30).for_each(|number| forest.publish('A', &number.to_string(), "m", P::RETAIN));
        forest.run('A', "STOP CHANNEL(A.B)");
        forest.run('B', "DEFINE QLOCAL(IN)");
        forest.run('B', "DEFINE SUB(S) TOPICSTR('#') DEST(IN)");
        forest.run('B', change);
        killed.chars().for_each(|name| forest.kill(name));
        forest.run('A', "START CHANNEL(A.B)");
        forest.wait(15);
        assert_eq!(forest.drain('B', "IN").len(), 30, "{killed} {change}");
    }
}

#[test]
fn a_waiting_replay_is_not_overtaken_by_a_plain_publication() {
    let mut forest = Forest::joined("BA");
    forest.run('A', "ALTER QLOCAL(B) MAXDEPTH(10)");
    (0..10).for_each(|number| forest.publish('A', &number.to_string(), "kept", P::RETAIN));
    forest.run('A', "STOP CHANNEL(A.B)");
    let [_, reader] = ["#", "9"].map(|topic| forest.subscribe('B', topic));
    forest.publish('A', "9", "plain", P::empty());
    forest.run('A', "START CHANNEL(A.B)");
    forest.wait(3);
    assert_eq!(forest.read(reader), "kept plain");
}

#[test]
fn a_cleared_copy_does_not_come_back_while_the_topic_is_wanted() {
    let mut forest = Forest::joined("BA");
    forest.run('B', "DEFINE SUB(S) TOPICSTR('t') DESTCLAS(MANAGED)");
    forest.publish('A', "t", "kept", P::RETAIN);
    forest.run('B', "CLEAR TOPICSTR('t') CLRTYPE(RETAINED)");
    ['A', 'B'].into_iter().for_each(|name| forest.kill(name));
    let reader = forest.subscribe('B', "t");
    forest.wait(3);
    assert_eq!(forest.read(reader), "");
    forest.publish('A', "t", "next", P::RETAIN);
    forest.on('B').shows("DISPLAY TPSTATUS('t')", "RETAINED(YES)");

    forest.run('B', "CLEAR TOPICSTR('t') CLRTYPE(RETAINED)");
    forest.leave(reader);
    forest.run('B', "DELETE SUB(S)");
    let reader = forest.subscribe('B', "t");
    assert_eq!(forest.read(reader), "next");
}

#[test]
fn a_subscriber_at_level_0_gets_another_members_retained_publication() {
    let mut forest = Forest::joined("BA");
    forest.publish('A', "t", "kept", P::RETAIN);
    forest.run('A', "STOP CHANNEL(A.B)");
    let mut request = subscription("", "t", S::CREATE);
    request.settings.level = 0;
    let readers = [forest.subscribe_as('B', request), forest.subscribe('B', "t")];
    forest.run('A', "START CHANNEL(A.B)");
    assert_eq!(readers.map(|reader| forest.read(reader)), ["kept"; 2]);
}
