//! A call's work grows no faster than its job. Work is counted in the entries and objects that it visits.

use super::rig::*;
use super::virtual_time::{Virtual, start};
use crate::state::visits::VISITS;
use openmqi_abi::*;
use openmqi_model::{Group, Id, Message};
use openmqi_protocol::{Get, GetOptions as G, MatchOptions, PutOptions, Question, Request};

const SIZE: usize = 100;
const GROUP: Id = Id([7; 24]);

/// Does a job at one size and at ten times that, and checks by how many times its work may grow.
#[track_caller]
fn check_growth(what: &str, most: u64, job: impl Fn(usize) -> u64) {
    let (small, large) = (job(SIZE), job(10 * SIZE));
    assert!(large <= most * small.max(1), "{what}: {small} visits, and {large} at ten times the size");
}

/// The growth of a job that is ten times as large, with a margin.
const LINEAR: u64 = 12;
/// The growth of the same job on a queue manager that holds ten times as much.
const CONSTANT: u64 = 2;

fn visits_during(work: impl FnOnce()) -> u64 {
    let before = VISITS.get();
    work();
    VISITS.get() - before
}

/// The items of one complete group of `count` messages.
fn group(count: usize) -> Vec<Message> {
    let flags = |number| if number == count { MQMF_LAST_MSG_IN_GROUP } else { MQMF_MSG_IN_GROUP };
    let item = |number| Group { id: GROUP, sequence_number: number as i32, flags: flags(number), ..Group::default() };
    (1..=count).map(item).map(message_in).collect()
}

/// The segments of one complete logical message, of one byte each.
fn segments(count: usize) -> Vec<Message> {
    let flags = |offset| if offset + 1 == count { MQMF_LAST_SEGMENT } else { MQMF_SEGMENT };
    let item = |offset| Group { id: GROUP, offset: offset as i32, flags: flags(offset), ..Group::default() };
    (0..count).map(item).map(message_in).collect()
}

fn message_in(group: Group) -> Message {
    let mut item = message("x");
    item.descriptor.group = group;
    item
}

fn put_all(rig: &mut Rig<Virtual>, to: Open, messages: impl IntoIterator<Item = Message>) {
    messages.into_iter().for_each(|message| rig.put(to, message, PutOptions::empty()).unwrap());
}

type Items = fn(usize) -> Vec<Message>;

/// Each option that waits for something complete, with what it waits for.
const WHOLES: [(G, Items); 5] = [
    (G::ALL_MSGS_AVAILABLE, group),
    (G::ALL_MSGS_AVAILABLE.union(G::LOGICAL_ORDER), group),
    (G::ALL_MSGS_AVAILABLE, segments),
    (G::ALL_SEGMENTS_AVAILABLE, segments),
    (G::COMPLETE_MSG, segments),
];

#[test]
fn one_get_looks_at_an_incomplete_group_once() {
    for (options, items) in WHOLES {
        for options in [options, options | G::BROWSE_FIRST] {
            check_growth(&options.names(), LINEAR, |size| {
                let mut rig = start();
                let queue = rig.join("Q");
                put_all(&mut rig, queue, items(size).into_iter().take(size - 1));
                visits_during(|| assert_eq!(rig.get(queue, options).err(), Some(Reason::NO_MSG_AVAILABLE)))
            });
        }
    }
}

#[test]
fn a_waiting_get_does_not_look_again_at_each_part_that_is_put() {
    for (options, items) in WHOLES {
        for is_backwards in [false, true] {
            check_growth(&options.names(), LINEAR, |size| {
                let mut rig = start();
                let (getter, putter) = (rig.join("Q"), rig.join("Q"));
                rig.backend.submit(getter.id, get_request(getter.handle, options | G::WAIT));
                let mut items = items(size);
                if is_backwards {
                    items.reverse();
                }
                visits_during(|| {
                    for item in items {
                        assert!(rig.received(getter.id).is_none());
                        put_all(&mut rig, putter, [item]);
                    }
                    assert!(rig.received(getter.id).is_some_and(|text| text.is_ok()));
                })
            });
        }
    }
}

#[test]
fn a_get_that_waits_for_something_complete_still_notices_all_else() {
    type Change = fn(&mut Rig<Virtual>, Open);
    let changes: [(Change, Outcome<String>); 3] = [
        (|rig, putter| put_all(rig, putter, [message("plain")]), Ok("plain".into())),
        (|rig, _| rig.command("ALTER QLOCAL(Q) GET(DISABLED)").unwrap(), Err(Reason::GET_INHIBITED)),
        // The first and the last are there already, so only the middle one is missing.
        (|rig, putter| put_all(rig, putter, [group(3).remove(1)]), Ok("x".into())),
    ];
    for (change, expected) in changes {
        let mut rig = start();
        let (getter, putter) = (rig.join("Q"), rig.join("Q"));
        rig.backend.submit(getter.id, get_request(getter.handle, G::ALL_MSGS_AVAILABLE | G::WAIT));
        put_all(&mut rig, putter, group(3).into_iter().step_by(2));
        assert_eq!(rig.received(getter.id), None);
        change(&mut rig, putter);
        assert_eq!(rig.received(getter.id), Some(expected));
    }
}

#[test]
fn a_get_that_waits_for_something_complete_notices_an_unlock_and_counts_its_own_puts() {
    let mut rig = start();
    let (getter, other) = (rig.join("Q"), rig.join("Q"));
    let wait = get_request(getter.handle, G::ALL_MSGS_AVAILABLE | G::SYNCPOINT | G::WAIT);
    put_all(&mut rig, other, [message("locked")]);
    rig.get(other, G::BROWSE_FIRST | G::LOCK).unwrap();
    rig.backend.submit(getter.id, wait.clone());
    assert_eq!(rig.received(getter.id), None);
    rig.get(other, G::UNLOCK).unwrap();
    assert_eq!(rig.received(getter.id), Some(Ok("locked".into())));

    let mut items = group(2);
    rig.put(getter, items.remove(1), PutOptions::SYNCPOINT).unwrap();
    rig.backend.submit(getter.id, wait);
    assert_eq!(rig.received(getter.id), None);
    put_all(&mut rig, other, items);
    assert_eq!(rig.received(getter.id), Some(Ok("x".into())));
}

#[test]
fn a_queue_is_drained_in_linear_work_whatever_is_matched() {
    use MatchOptions as M;
    let id = |number: usize| Id(std::array::from_fn(|at| (number + 1).to_le_bytes().get(at).copied().unwrap_or(0)));
    for (options, matched) in [
        (G::empty(), M::empty()),
        (G::BROWSE_NEXT, M::empty()),
        (G::LOGICAL_ORDER | G::ALL_MSGS_AVAILABLE, M::empty()),
        (G::ALL_MSGS_AVAILABLE, M::empty()),
        (G::empty(), M::MSG_ID),
        (G::empty(), M::CORREL_ID),
        (G::empty(), M::GROUP_ID),
        (G::BROWSE_NEXT, M::GROUP_ID),
        (G::empty(), M::GROUP_ID | M::MSG_ID),
        (G::empty(), M::GROUP_ID | M::MSG_SEQ_NUMBER),
        (G::empty(), M::GROUP_ID | M::MSG_SEQ_NUMBER | M::OFFSET),
    ] {
        check_growth(&format!("{options:?} {matched:?}"), LINEAR, |size| {
            let (mut rig, mut items) = (start(), group(size));
            let queue = rig.join("Q");
            for (number, item) in items.iter_mut().enumerate() {
                (item.descriptor.message_id, item.descriptor.correlation_id) = (id(number), id(number));
            }
            put_all(&mut rig, queue, items.clone());
            // Each get that names one message names the last on the queue.
            visits_during(|| {
                for Message { descriptor, .. } in items.into_iter().rev() {
                    let (message_id, correlation_id) = (descriptor.message_id, descriptor.correlation_id);
                    let mut get =
                        Get { match_options: matched, message_id, correlation_id, ..plain_get(queue.handle, options) };
                    get.grouping.fields = descriptor.group;
                    rig.call(queue.id, Request::Get(get.into())).unwrap();
                }
            })
        });
    }
}

/// A queue manager with `size` of each kind of object, whose names end in their numbers.
fn with_many_objects(size: usize) -> Rig<Virtual> {
    let mut rig = start();
    for number in 0..size {
        for line in [
            "DEFINE QLOCAL(Q.#.X)",
            "DEFINE TOPIC(T.#.X) TOPICSTR('t/#')",
            "DEFINE SUB(S.#.X) TOPICSTR('t/#') DEST(Q)",
            "DEFINE NAMELIST(N.#.X)",
            "SET AUTHREC OBJTYPE(QUEUE) PROFILE('Q.#.**') PRINCIPAL('ann') AUTHADD(DSP)",
        ] {
            rig.command(&line.replace('#', &number.to_string())).unwrap();
        }
    }
    rig
}

#[test]
fn a_command_on_one_object_costs_the_same_however_many_there_are() {
    let mut rigs = [SIZE, 10 * SIZE].map(with_many_objects);
    for (line, succeeds) in [
        ("DISPLAY QLOCAL(Q.7.X)", true),
        ("DISPLAY QLOCAL(Q.7.*)", true),
        ("DISPLAY QSTATUS(Q.7.X)", true),
        ("DISPLAY QLOCAL('q.7.x')", false),
        ("DISPLAY TOPIC(T.7.X)", true),
        ("DISPLAY TOPIC(MISSING)", false),
        ("DISPLAY NAMELIST(N.7.X)", true),
        ("DISPLAY SUB(S.7.X)", true),
        ("DISPLAY SBSTATUS(S.7.*)", true),
        ("DISPLAY SUB(MISSING)", false),
        ("DEFINE QLOCAL(NEW)", true),
        ("ALTER QLOCAL(NEW) MAXDEPTH(1)", true),
        ("DELETE QLOCAL(NEW)", true),
        ("DEFINE TOPIC(NEW) TOPICSTR('new')", true),
        ("DELETE TOPIC(NEW)", true),
        ("DEFINE SUB(NEW) TOPICSTR('t/#') DESTCLAS(MANAGED)", true),
        ("ALTER SUB(NEW) USERDATA('u')", true),
        ("DELETE SUB(NEW)", true),
    ] {
        let [small, large] =
            rigs.each_mut().map(|rig| visits_during(|| assert_eq!(rig.command(line).is_ok(), succeeds, "{line}")));
        assert!(large <= CONSTANT * small.max(1), "{line}: {small} visits, and {large} among ten times as many");
    }
    let [small, large] = rigs.each_mut().map(|rig| {
        let (id, question) = (rig.connect(), Question::Subscription("S.7.X".into()));
        visits_during(|| {
            assert_eq!(rig.open(id, "MISSING"), Err(Reason::UNKNOWN_OBJECT_NAME));
            rig.call(id, Request::Explain(question.into())).unwrap();
        })
    });
    assert!(large <= CONSTANT * small.max(1), "{small} visits, and {large} among ten times as many");
}

#[test]
fn each_queue_is_checked_against_only_the_profiles_that_could_match_it() {
    // The longer names of ten times as many queues have more prefixes to look up.
    check_growth("DISPLAY QLOCAL", LINEAR + 3, |size| {
        let mut rig = with_many_objects(size);
        let ann = rig.connect_as("ann");
        visits_during(|| {
            let answer = rig.call(ann, Request::Command(parse("DISPLAY QLOCAL(*)").into()));
            let Ok(openmqi_protocol::Answer::Command(openmqi_admin::Response::Objects(shown))) = answer else {
                panic!("not a listing: {answer:?}")
            };
            assert_eq!(shown.len(), size);
        })
    });
}
