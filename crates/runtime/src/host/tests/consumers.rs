//! Consumers at a stop, and with messages that are on disk only.

use super::start;
use crate::host::tests::rig::{persistent, plain_get};
use openmqi_abi::*;
use openmqi_engine::Keep;
use openmqi_journal::FakeDisk;
use openmqi_model::{Group, Id};
use openmqi_protocol::{Answer, Consume, Consumed, Get, GetOptions as G, PutOptions as P, Request};

fn consume(gets: Vec<Get>) -> Request {
    Request::Consume(Consume { gets, timeout: None, until_quiescing: false })
}

#[test]
fn a_stop_hands_no_backed_out_message_to_a_consumer() {
    let disk = FakeDisk::default();
    let mut rig = start(&disk);
    let (holder, consumer) = (rig.join("Q"), rig.join("Q"));
    rig.put(holder, persistent("kept"), P::empty()).unwrap();
    rig.get(holder, G::SYNCPOINT).unwrap();
    rig.backend.submit(consumer.id, consume(vec![plain_get(consumer.handle, G::NO_SYNCPOINT)]));
    rig.backend.stop(Keep::HighClass, |_| {}).unwrap();

    let mut rig = start(&disk.crash());
    let q = rig.join("Q");
    assert_eq!(rig.texts(q), ["kept"]);
}

#[test]
fn a_consumer_joins_segments_from_disk_after_one_whose_queue_is_empty() {
    let disk = FakeDisk::default();
    let mut rig = start(&disk);
    rig.command("DEFINE QLOCAL(EMPTY)").unwrap();
    let q = rig.join("Q");
    for (body, offset, flags) in [("ab", 0, MQMF_SEGMENT), ("cd", 2, MQMF_LAST_SEGMENT)] {
        let mut segment = persistent(body);
        segment.descriptor.group = Group { id: Id([1; 24]), offset, flags, ..Group::default() };
        rig.put(q, segment, P::empty()).unwrap();
    }

    let mut rig = start(&disk.crash());
    let empty = rig.join("EMPTY");
    let q = rig.open(empty.id, "Q").unwrap();
    let gets = vec![plain_get(empty.handle, G::empty()), plain_get(q.handle, G::COMPLETE_MSG)];
    match rig.call(q.id, consume(gets)) {
        Ok(Answer::Consumed(Consumed::Get(1, Ok(got)))) => assert_eq!(got.answer.message.body, "abcd"),
        other => panic!("{other:?}"),
    }
}
