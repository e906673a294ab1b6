//! Who is lent a lane, and what time does to one.

use super::rig::*;
use super::virtual_time::{Virtual, start};
use crate::lane::{Lane, OutgoingMessage};
use openmqi_abi::{MQMD, MQOT_Q, MQOT_TOPIC};
use openmqi_engine::Principal;
use openmqi_model::Name;
use openmqi_protocol::lane::{LaneGrant, Licence};
use openmqi_protocol::{Answer, GetOptions, ObjectDescriptor, OpenOptions, Question, Request};
use openmqi_system::SharedMemory;

fn lending() -> Rig<Virtual> {
    let mut rig = start();
    rig.backend.engine.lend_with(crate::host::lease::lend);
    rig
}

#[test]
fn only_an_administrator_is_lent_a_lane() {
    let mut rig = lending();
    rig.command("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(CONNECT)").unwrap();
    rig.command("SET AUTHREC OBJTYPE(QUEUE) PROFILE('Q') PRINCIPAL('ann') AUTHADD(ALLMQI)").unwrap();
    let administrator = rig.join("Q");
    let id = rig.backend.engine.handle_arrival(&Principal { user: "ann".into(), ..Principal::default() });
    rig.call(id, Request::Connect(Default::default())).unwrap();
    let user = rig.open(id, "Q").unwrap();
    for borrow in [Rig::borrow_for_put, Rig::borrow_for_get] {
        assert!(rig.borrow_for_put(administrator).is_some());
        assert!(borrow(&mut rig, administrator).is_some());
        assert!(borrow(&mut rig, user).is_none());
    }

    // Nor is one that waits moved to a lane.
    let get = plain_get(user.handle, GetOptions::WAIT);
    rig.backend.submit(id, Request::GetOrLane(get.into(), true));
    assert!(rig.borrow_for_put(administrator).is_none());
    assert_eq!(rig.received(id), Some(Ok("plain".into())));
}

#[test]
fn a_lane_keeps_to_the_cap_on_expiry() {
    let mut rig = lending();
    let expiry_in_lane = |rig: &mut Rig<Virtual>, to| match rig.borrow_for_put(to)?.licence {
        Licence::Put(licence) => Some(licence.stored.expiry),
        Licence::Get(_) => unreachable!(),
    };
    let queue = rig.join("Q");
    assert_eq!(expiry_in_lane(&mut rig, queue), Some(-1));
    rig.command("ALTER QLOCAL(Q) CUSTOM('CAPEXPRY(600)')").unwrap();
    assert_eq!(expiry_in_lane(&mut rig, queue), Some(600));

    // A lane has one expiry for all its subscribers, so the engine makes the copy for a queue that has a cap.
    rig.command("DEFINE TOPIC(T) TOPICSTR('t') CAPEXPRY(900)").unwrap();
    rig.command("DEFINE SUB(S) TOPICSTR('t') DEST(Q)").unwrap();
    let topic = Open { id: queue.id, handle: rig.new_handle() };
    let object = ObjectDescriptor { object_type: MQOT_TOPIC, object_string: "t".into(), ..Default::default() };
    let open = Request::Open { handle: topic.handle, object: object.into(), options: OpenOptions::OUTPUT };
    rig.call(topic.id, open).unwrap();
    assert_eq!(expiry_in_lane(&mut rig, topic), None);
    assert_eq!(rig.get(queue, GetOptions::empty()).unwrap().descriptor.expiry, 600);
    rig.command("ALTER QLOCAL(Q) CUSTOM(' ')").unwrap();
    assert_eq!(expiry_in_lane(&mut rig, topic), Some(900));
}

#[test]
fn the_sweep_reaches_a_lane_that_is_never_idle() {
    let mut rig = lending();
    let queue = rig.join("Q");
    let LaneGrant { shape, segment, .. } = rig.borrow_for_put(queue).unwrap();
    let lane = Lane::new(shape, |length| SharedMemory::map(segment.0.unwrap(), length)).unwrap();
    let descriptor = MQMD { Priority: 0, Persistence: 0, ..MQMD::default() };
    let cargo = OutgoingMessage { descriptor: &descriptor, expires: Some(rig.backend.now.wall + 100), body: b"brief" };
    for _ in 0..300 {
        lane.put(&cargo, &mut 0).unwrap();
        rig.pass(1000);
    }
    assert_eq!(rig.depth(queue), 0);
}

#[test]
fn counters_are_read_from_a_lane_without_recalling_it() {
    let mut rig = lending();
    rig.command("DEFINE SUB(S) TOPICSTR('t') DEST(Q)").unwrap();
    let reader = rig.join("Q");
    let topic = Open { id: reader.id, handle: rig.new_handle() };
    let object = ObjectDescriptor { object_type: MQOT_TOPIC, object_string: "t".into(), ..Default::default() };
    let open = Request::Open { handle: topic.handle, object: object.into(), options: OpenOptions::OUTPUT };
    rig.call(topic.id, open).unwrap();
    let LaneGrant { shape, segment, .. } = rig.borrow_for_put(topic).unwrap();
    let lane = Lane::new(shape, |length| SharedMemory::map(segment.0.unwrap(), length)).unwrap();
    let descriptor = MQMD { Priority: 0, Persistence: 0, ..MQMD::default() };
    let put = || lane.put(&OutgoingMessage { descriptor: &descriptor, expires: None, body: b"counted" }, &mut 0);
    let check_counters = |rig: &mut Rig<Virtual>, count: usize| {
        rig.shows("DISPLAY QSTATUS(Q) ALL", &format!("CURDEPTH({count}) MSGSIN({count})"));
        rig.shows("DISPLAY SBSTATUS(S) ALL", &format!("NUMMSGS({count}) LMSGDATE(2023-11-14)"));
        rig.shows("DISPLAY TPSTATUS('t') TYPE(PUB) ALL", &format!("NUMPUBS({count}) LPUBDATE(2023-11-14)"));
        rig.shows("DISPLAY CONN(*) TYPE(ALL) ALL", "TOPICSTR(t)");
        let question = Request::Explain(Question::Subscription("S".into()).into());
        let Ok(Answer::Explained(explanation)) = rig.call(reader.id, question) else { panic!("not explained") };
        for fact in [("copies sent", count.to_string()), ("messages waiting", format!("{count} on Q"))] {
            assert!(explanation.facts.contains(&(fact.0.into(), fact.1)), "{:?}", explanation.facts);
        }
    };
    // Each put would fail if the readings before it had recalled the lane.
    for count in 1..=3 {
        put().unwrap();
        check_counters(&mut rig, count);
    }
    assert_eq!(rig.texts(reader).len(), 3);
    assert!(put().is_err());
    check_counters(&mut rig, 3);
}

#[test]
fn a_handle_that_reads_nothing_leaves_the_lane_alone() {
    let mut rig = lending();
    let queue = rig.join("Q");
    let LaneGrant { shape, segment, .. } = rig.borrow_for_put(queue).unwrap();
    let lane = Lane::new(shape, |length| SharedMemory::map(segment.0.unwrap(), length)).unwrap();
    let descriptor = MQMD { Priority: 0, Persistence: 0, ..MQMD::default() };
    let put = || lane.put(&OutgoingMessage { descriptor: &descriptor, expires: None, body: b"plain" }, &mut 0);
    for (options, selector) in [
        (OpenOptions::INQUIRE, ""),
        (OpenOptions::BROWSE, "colour = 'red'"),
        (OpenOptions::BROWSE | OpenOptions::CO_OP, ""),
    ] {
        let (id, handle) = (rig.connect(), rig.new_handle());
        let (name, selector) = (Name::new("Q"), selector.into());
        let object = ObjectDescriptor { object_type: MQOT_Q, name, selector, ..Default::default() };
        rig.call(id, Request::Open { handle, object: object.into(), options }).unwrap();
        rig.close(Open { id, handle }).unwrap();
        assert!(put().is_ok(), "{options:?}");
    }
}
