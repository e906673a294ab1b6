//! Joining, leaving, loops, and putting things right after an outage.

use super::*;

fn first_subscription_name(rig: &Rig<Node>) -> String {
    let names = rig.backend.engine.state.subscriptions.iter().map(|(_, it)| &it.definition.name);
    names.filter(|name| !name.is_empty()).min().unwrap().clone()
}

#[test]
fn both_ends_show_the_neighbour_until_the_child_leaves() {
    let mut forest = Forest::of("AB");
    forest.on('B').command("ALTER QMGR PARENT(A)").unwrap();
    forest.parent_is('B', "QMNAME(A) STATUS(STARTING)");
    let (at_a, _) = (forest.subscribe('A', "a"), forest.subscribe('B', "b"));
    forest.parent_is('B', "QMNAME(A) TYPE(PARENT) STATUS(ACTIVE) SUBCOUNT(NONE) TPCOUNT(NONE)");
    forest.on('A').shows("DISPLAY PUBSUB TYPE(CHILD)", "QMNAME(B) STATUS(ACTIVE)");
    forest.on('A').shows("DISPLAY PUBSUB", "TYPE(LOCAL) SUBCOUNT(2) TYPE(CHILD)");
    assert_eq!([forest.proxies('A'), forest.proxies('B')], ["B:b", "A:a"]);

    forest.put('B', "a", persistent("last"), P::empty()).unwrap();
    forest.run('B', "ALTER QMGR PARENT(' ')");
    assert_eq!(forest.read(at_a), "last");
    for name in ['A', 'B'] {
        forest.kill(name);
        assert_eq!(forest.proxies(name), "");
        assert_eq!(forest.on(name).shows("DISPLAY PUBSUB", "TYPE(LOCAL)").matches("QMNAME").count(), 1);
    }
}

#[test]
fn a_child_takes_its_subscribers_to_a_new_parent() {
    let mut forest = Forest::joined("BA CB");
    let reader = forest.subscribe('C', "t");
    forest.run('C', "ALTER QMGR PARENT(A)");
    assert_eq!([forest.proxies('A'), forest.proxies('B')], ["C:t", "A:t"]);
    forest.publish('B', "t", "once", P::empty());
    assert_eq!(forest.read(reader), "once");
}

#[test]
fn a_loop_is_refused_and_the_tree_goes_on() {
    for (parent, why) in [('A', "its own parent"), ('B', "B is a child of A"), ('D', "A is above D")] {
        let mut forest = Forest::joined("DC CB BA");
        let readers = ['A', 'D'].map(|name| forest.subscribe(name, "t"));
        forest.run('A', &format!("ALTER QMGR PARENT({parent})"));
        assert!(forest.log('A').contains(why), "{why}");
        for name in ['A', 'B'] {
            forest.kill(name);
            forest.wait(3);
            forest.parent_is('A', "STATUS(REFUSED) CAUSE(");
            forest.parent_is('B', "STATUS(ACTIVE)");
        }
        let at_a = forest.subscribe('A', "t");
        forest.publish('C', "t", "once", P::empty());
        assert_eq!([forest.read(at_a), forest.read(readers[1])], ["once", "once"]);
    }
}

#[test]
fn a_loop_whose_members_all_join_at_once_is_broken() {
    for (pairs, refused) in [("AB BA", "AB"), ("AB BC CA", "C"), ("AD DB BC CA", "D")] {
        let names: String = pairs.split(' ').map(|pair| &pair[..1]).collect();
        let mut forest = Forest::of(&names);
        let reader = forest.subscribe('A', "t");
        for pair in pairs.split(' ') {
            forest.on(pair.chars().next().unwrap()).command(&format!("ALTER QMGR PARENT({})", &pair[1..])).unwrap();
        }
        forest.settle();
        let is_refused =
            |&name: &char| forest.on(name).shows("DISPLAY PUBSUB TYPE(PARENT)", "STATUS").contains("REFUSED");
        let found: String = names.chars().filter(is_refused).collect();
        assert_eq!(found.len(), refused.len(), "{pairs}: {found}");
        forest.leave(reader);
        names.chars().for_each(|name| assert_eq!(forest.proxies(name), "", "{pairs}"));
    }
}

#[test]
fn a_missing_route_is_an_error_until_it_is_defined() {
    let mut forest = Forest::of("AB");
    forest.run('A', "DELETE QLOCAL(B)");
    forest.run('B', "ALTER QMGR PARENT(Z)");
    forest.parent_is('B', "STATUS(ERROR) 2087");
    forest.run('B', "DEFINE QREMOTE(Z) RQMNAME(A)");
    forest.parent_is('B', "STATUS(ERROR) RQMNAME(Z)");
    forest.run('B', "ALTER QMGR PARENT(A)");
    forest.on('A').shows("DISPLAY PUBSUB TYPE(CHILD)", "STATUS(ERROR) 2087");
    forest.wait(3);
    assert_eq!(forest.log('A').matches("nothing can be sent to B").count(), 1);
    forest.run('A', "DEFINE QLOCAL(B) USAGE(XMITQ) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)");
    forest.parent_is('B', "STATUS(ACTIVE)");
}

#[test]
fn aliases_lead_through_a_queue_manager_that_is_no_member() {
    let mut forest = Forest::of("ABC");
    for (on, to) in [('A', 'C'), ('C', 'A')] {
        forest.run(on, &format!("DELETE QLOCAL({to})"));
        forest.run(on, &format!("DEFINE QREMOTE({to}) RQMNAME({to}) XMITQ(B)"));
    }
    forest.run('C', "ALTER QMGR PARENT(A)");
    let readers = ['B', 'C'].map(|name| forest.subscribe(name, "t"));
    forest.publish('A', "t", "through", P::empty());
    assert_eq!(readers.map(|reader| forest.read(reader)), ["", "through"]);
}

#[test]
fn reset_ends_a_neighbour_and_refresh_restores_what_is_missing() {
    let mut forest = Forest::joined("BA");
    forest.subscribe('B', "t");
    for line in ["RESET QMGR TYPE(PUBSUB) PARENT(B)", "RESET QMGR TYPE(PUBSUB) CHILD(Z)"] {
        assert_eq!(forest.on('A').command(line), Err(Reason::UNKNOWN_OBJECT_NAME));
    }
    forest.on('A').shows("RESET QMGR TYPE(PUBSUB) CHILD(B)", "AMQ8649I");
    assert_eq!(forest.proxies('A'), "");
    forest.settle();
    forest.parent_is('B', "STATUS(REFUSED) RESET");
    forest.run('B', "REFRESH QMGR TYPE(PROXYSUB)");

    for refresher in ['A', 'B'] {
        let name = first_subscription_name(forest.on('A'));
        forest.run('A', &format!("DELETE SUB('{name}')"));
        assert_eq!(forest.proxies('A'), "");
        forest.run(refresher, "REFRESH QMGR TYPE(PROXYSUB)");
        assert_eq!(forest.proxies('A'), "B:t");
    }
    forest.run('B', "RESET QMGR TYPE(PUBSUB) PARENT(A)");
    assert!(forest.on('B').shows("DISPLAY QMGR PARENT", "PARENT").contains("PARENT( )"));
    assert_eq!(forest.proxies('A'), "");
}

#[test]
fn a_leave_that_could_not_be_sent_follows_the_next_publication() {
    let mut forest = Forest::joined("BA");
    let reader = forest.subscribe('B', "t");
    for line in ["ALTER QLOCAL(A) PUT(DISABLED)", "ALTER QMGR PARENT(' ')", "ALTER QLOCAL(A) PUT(ENABLED)"] {
        forest.run('B', line);
    }
    assert_eq!(forest.proxies('A'), "B:t");
    forest.publish('A', "t", "late", P::empty());
    assert_eq!([forest.read(reader), forest.proxies('A')], ["late", ""]);
}

#[test]
fn proxies_outlive_a_restart_and_the_stale_ones_are_then_withdrawn() {
    let mut forest = Forest::joined("BA CB");
    forest.subscribe_as('C', subscription("KEPT", "kept", S::CREATE));
    // These patterns are long enough for their list to take several control messages.
    for number in 0..12 {
        let topic = format!("{number:x}{}", "x".repeat(5000));
        forest.subscribe_as('C', subscription(if number % 2 == 0 { &topic } else { "" }, &topic, S::CREATE));
    }
    for name in ['A', 'B', 'C'] {
        forest.kill(name);
    }
    assert_eq!(forest.proxies('A').matches("B:").count(), 13);
    forest.publish('A', "kept", "meanwhile", P::empty());
    forest.wait(3);
    assert_eq!(forest.proxies('A').replace('x', ""), "B:0 B:2 B:4 B:6 B:8 B:a B:kept");
    let reader = forest.subscribe_as('C', subscription("KEPT", "kept", S::RESUME));
    assert_eq!(forest.read(reader), "meanwhile");
}

#[test]
fn subscribers_that_come_and_go_during_an_outage_do_not_fill_the_transmission_queue() {
    let mut forest = Forest::joined("BA");
    forest.run('B', "STOP CHANNEL(B.A)");
    for number in 0..100 {
        let reader = forest.subscribe('B', &number.to_string());
        if number != 70 {
            forest.leave(reader);
        }
    }
    forest.on('B').shows("DISPLAY QLOCAL(A) CURDEPTH", "CURDEPTH(16)");
    forest.run('B', "START CHANNEL(B.A)");
    forest.wait(1);
    assert_eq!(forest.proxies('A'), "B:70");
}

#[test]
fn a_proxy_is_hidden_and_cannot_be_resumed_or_altered() {
    let mut forest = Forest::joined("BA");
    forest.subscribe('B', "t");
    let rig = forest.on('A');
    let name = first_subscription_name(rig);
    for (rest, is_shown) in [("", false), ("SUBTYPE(USER)", false), ("SUBTYPE(ALL)", true), ("SUBTYPE(PROXY)", true)] {
        assert_eq!(rig.shows(&format!("DISPLAY SUB(*) {rest}"), "AMQ").contains(&name), is_shown, "{rest}");
    }
    rig.shows(&format!("DISPLAY SUB('{name}')"), "SUBTYPE(PROXY) DESTQMGR(B) TOPICSTR(t) DURABLE(YES)");
    assert_eq!(rig.command(&format!("ALTER SUB('{name}') DEST(Q)")), Err(Reason::INVALID_SUBSCRIPTION));
    let id = rig.connect();
    assert_eq!(rig.subscribe(id, subscription(&name, "t", S::RESUME)), Err(Reason::INVALID_SUBSCRIPTION));
}

#[test]
fn psmode_must_be_enabled_for_a_hierarchy_and_disabled_stops_everything() {
    let mut forest = Forest::of("AB");
    forest.run('A', "ALTER QMGR PSMODE(COMPAT)");
    assert_eq!(forest.on('A').command("ALTER QMGR PARENT(B)"), Err(Reason::CF_PUBSUB_INHIBITED));
    forest.run('B', "ALTER QMGR PARENT(A)");
    forest.parent_is('B', "STATUS(REFUSED) PSMODE");

    forest.run('A', "ALTER QMGR PSMODE(DISABLED)");
    forest.on('A').shows("DISPLAY PUBSUB", "STATUS(INACTIVE)");
    assert_eq!(forest.put('A', "t", message("m"), P::empty()), Err(Reason::PUBSUB_INHIBITED));
    let id = forest.on('A').connect();
    assert_eq!(forest.on('A').subscribe(id, subscription("", "t", S::CREATE)), Err(Reason::PUBSUB_INHIBITED));

    forest.run('A', "ALTER QMGR PSMODE(ENABLED)");
    forest.run('B', "ALTER QMGR PARENT(A)");
    forest.parent_is('B', "STATUS(ACTIVE)");
    assert_eq!(forest.on('A').command("ALTER QMGR PSMODE(COMPAT)"), Err(Reason::CF_PUBSUB_INHIBITED));
}

#[test]
fn a_parent_and_its_child_can_change_places_while_publications_wait() {
    for channel in ["A.B", "B.A"] {
        let mut forest = Forest::joined("BA");
        let readers = ['A', 'B'].map(|name| forest.subscribe(name, "t"));
        let sender = channel.chars().next().unwrap();
        forest.run(sender, &format!("STOP CHANNEL({channel})"));
        forest.publish(sender, "t", "waiting", P::empty());
        forest.run('B', "ALTER QMGR PARENT(' ')");
        forest.run(sender, &format!("START CHANNEL({channel})"));
        forest.run('A', "ALTER QMGR PARENT(B)");
        forest.parent_is('A', "STATUS(ACTIVE)");
        forest.publish('B', "t", "next", P::empty());
        assert_eq!(readers.map(|reader| forest.read(reader)), ["waiting next"; 2], "{channel}");
    }
}

#[test]
fn a_refusal_or_a_leave_waits_for_a_full_transmission_queue() {
    for (parent, change) in [("' '", "ALTER QMGR PSMODE(COMPAT)"), ("A", "RESET QMGR TYPE(PUBSUB) CHILD(B)")] {
        let mut forest = Forest::of("AB");
        forest.run('B', &format!("ALTER QMGR PARENT({parent})"));
        ["ALTER QLOCAL(B) MAXDEPTH(0)", change].into_iter().for_each(|line| forest.run('A', line));
        forest.run('B', "ALTER QMGR PARENT(A)");
        forest.run('A', "ALTER QLOCAL(B) MAXDEPTH(10)");
        forest.parent_is('B', "STATUS(REFUSED)");
    }
}
