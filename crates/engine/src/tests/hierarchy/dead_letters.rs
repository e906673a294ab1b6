//! Retrying the dead letters of a link, as `openmqi dlq` does.

use super::*;
use openmqi_model::DeadLetter;

fn retry(forest: &mut Forest, on: char) -> Outcome {
    let dead = forest.on(on).join("DEAD");
    let options = GetOptions::PROPERTIES_IN_HANDLE;
    let get = openmqi_protocol::Get { has_message_handle: true, ..plain_get(dead.handle, options) };
    let Ok(openmqi_protocol::Answer::Got(got)) =
        forest.on(on).call(dead.id, openmqi_protocol::Request::Get(get.into()))
    else {
        panic!("{on} has no dead letter")
    };
    let mut letter = Message::clone(&got.message);
    let header = DeadLetter::of(&letter).unwrap();
    header.remove_from(&mut letter);
    let topic = header.prepare_to_publish(&mut letter).unwrap();
    forest.put(on, &topic, letter, P::empty()).inspect(|()| forest.settle())
}

#[test]
fn a_retry_reaches_those_that_the_dead_letter_was_for_and_no_other() {
    for (on, fault, remedy) in [
        ('A', "ALTER QLOCAL(B) PUT(DISABLED)", "ALTER QLOCAL(B) PUT(ENABLED)"),
        ('B', "DEFINE TOPIC(T) TOPICSTR('t') PUB(DISABLED)", "DELETE TOPIC(T)"),
    ] {
        let mut forest = Forest::joined("BA CB DA");
        let readers = ['A', 'B', 'C', 'D'].map(|name| forest.subscribe(name, "t"));
        let local_only = forest.subscribe_as('B', subscription("", "t", S::CREATE | S::SCOPE_QMGR));
        ["DEFINE QLOCAL(DEAD)", "ALTER QMGR DEADQ(DEAD)", fault].into_iter().for_each(|line| forest.run(on, line));
        forest.publish('A', "t", "m", P::empty());
        forest.wait(15);
        assert_eq!(readers.map(|reader| forest.read(reader)), ["m", "", "", "m"]);
        forest.run(on, remedy);
        retry(&mut forest, on).unwrap();
        assert_eq!(readers.map(|reader| forest.read(reader)), ["", "m", "m", ""], "{fault}");
        assert_eq!(forest.read(local_only), "");
    }
}

#[test]
fn a_retry_fails_if_the_neighbour_has_gone() {
    let mut forest = Forest::joined("BA");
    let readers = ['A', 'B'].map(|name| forest.subscribe(name, "t"));
    for line in ["DEFINE QLOCAL(DEAD)", "ALTER QMGR DEADQ(DEAD)", "ALTER QLOCAL(B) PUT(DISABLED)"] {
        forest.run('A', line);
    }
    forest.publish('A', "t", "m", P::empty());
    forest.run('B', "ALTER QMGR PARENT(' ')");
    assert_eq!(retry(&mut forest, 'A'), Err(Reason::NO_SUBS_MATCHED));
    assert_eq!(readers.map(|reader| forest.read(reader)), ["m", ""]);
}
