//! What cannot be forged, what a channel's user needs, and protection.

use super::*;
use openmqi_protocol::{ObjectDescriptor, PutTarget};

fn put_to(forest: &mut Forest, on: char, queue: &str, queue_manager: &str, message: Message) -> Outcome {
    let (name, queue_manager) = (Name::new(queue), Name::new(queue_manager));
    let object = ObjectDescriptor { object_type: MQOT_Q, name, queue_manager, ..Default::default() };
    let id = forest.on(on).connect();
    forest.on(on).call(id, put_request(PutTarget::Object(Box::new(object)), message, P::empty())).map(drop)
}

#[test]
fn no_put_makes_a_message_for_the_hierarchy_even_from_a_true_one() {
    let mut forest = Forest::joined("BA");
    let reader = forest.subscribe('A', "t");
    for line in ["DEFINE QLOCAL(DEAD)", "ALTER QMGR DEADQ(DEAD)"] {
        forest.run('A', line);
    }
    forest.run('B', "STOP CHANNEL(B.A)");
    forest.publish('B', "t", "m", P::empty());
    forest.subscribe('B', "secret");
    // The messages are copied as the engine holds them, with the fields that no get would show.
    let Engine { state, step, .. } = &mut forest.on('B').backend.engine;
    let (queue, _) = state.queues.find(&Name::new("A")).unwrap();
    let genuine: Vec<_> = state
        .messages(step.now, queue)
        .unwrap()
        .ready
        .iter()
        .map(|(_, entry)| Message::clone(entry.message.as_ref().unwrap()))
        .collect();
    assert_eq!(genuine.len(), 2);
    forest.run('B', "CLEAR QLOCAL(A)");

    for wrapped in genuine {
        let mut bare = wrapped.clone();
        let queue = bare.remove_transmission_header().unwrap().0.to_string();
        assert_eq!(put_to(&mut forest, 'A', &queue, "", bare.clone()), Err(Reason::PUT_INHIBITED));
        put_to(&mut forest, 'B', &queue, "A", bare).unwrap();
        put_to(&mut forest, 'B', "A", "", wrapped).unwrap();
    }
    forest.run('B', "START CHANNEL(B.A)");
    forest.wait(50);
    assert_eq!([forest.read(reader), forest.proxies('A')], ["", ""]);
    assert_eq!(forest.drain('A', "DEAD").len(), 4);
}

#[test]
fn a_channels_user_needs_authority_to_join_to_subscribe_and_to_publish() {
    let mut forest = Forest::of("AB");
    let grant = |forest: &mut Forest, object: &str, authorities: &str| {
        forest.run('A', &format!("SET AUTHREC {object} PRINCIPAL('link') AUTHADD({authorities})"));
        forest.wait(2);
    };
    forest.run('A', "ALTER CHANNEL(B.A) CHLTYPE(RCVR) MCAUSER('link')");
    forest.run('A', "DEFINE TOPIC(OPEN) TOPICSTR('open')");
    grant(&mut forest, "OBJTYPE(QMGR)", "CONNECT,SETALL");
    forest.run('B', "ALTER QMGR PARENT(A)");
    forest.parent_is('B', "STATUS(STARTING)");
    forest.on('B').shows("DISPLAY CHSTATUS(B.A) ALL", "2035 SYSTEM.INTER.QMGR.CONTROL");
    grant(&mut forest, "OBJTYPE(QUEUE) PROFILE('SYSTEM.INTER.QMGR.*')", "PUT,SETALL");
    forest.parent_is('B', "STATUS(ACTIVE)");

    let below = forest.subscribe('B', "#");
    grant(&mut forest, "OBJTYPE(TOPIC) PROFILE(OPEN)", "SUB");
    forest.kill('A');
    ["closed", "open"].into_iter().for_each(|topic| forest.publish('A', topic, topic, P::empty()));
    forest.wait(2);
    assert_eq!(forest.read(below), "open");

    let above = forest.subscribe('A', "open");
    forest.publish('B', "open", "up", P::empty());
    assert_eq!(forest.read(above), "");
    grant(&mut forest, "OBJTYPE(TOPIC) PROFILE(OPEN)", "PUB");
    assert_eq!(forest.read(above), "up");
}

#[test]
fn a_protected_publication_waits_for_tls() {
    let mut forest = Forest::joined("BA");
    let reader = forest.subscribe('B', "t");
    let node = &mut forest.on('A').backend;
    node.engine.handle_keys(["K".into()].into(), String::new(), |_| unreachable!(), node.now);
    forest.run('A', "SET PROTECT('t') OBJTYPE(TOPIC) KEY(K)");
    forest.publish('A', "t", "secret", P::empty());
    forest.on('A').shows("DISPLAY CHSTATUS(A.B) ALL", "XQMSGSA(1) TLS");
    assert_eq!(forest.read(reader), "");
}
