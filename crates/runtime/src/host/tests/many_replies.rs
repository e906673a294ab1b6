//! PCF inquiries with more replies than their queue, the disk or memory takes at once.

use super::HostRig;
use super::own_messages::{create, fill_disk, fill_memory, pass, start_at, used};
use crate::host::tests::rig::{COMMANDS, Open, creation};
use openmqi_abi::*;
use openmqi_admin::{Command, Kind};
use openmqi_engine::{Keep, Notice};
use openmqi_journal::FakeDisk;
use openmqi_model::pcf::{Parameter, Pcf, PcfValue};
use openmqi_model::{Message, Name};
use openmqi_protocol::{GetOptions as G, PutOptions as P, Request};

pub fn header_of(reply: &Message) -> MQCFH {
    Pcf::decode_header(&reply.body, MQENC_NATIVE).unwrap()
}

fn with_queues(count: i32, commands: &[&str]) -> (FakeDisk, HostRig) {
    let (disk, mut rig) = create(commands);
    let id = rig.connect();
    for number in 0..count {
        let define = Command::define(Kind::LocalQueue, &format!("N{number}"), Vec::new());
        rig.call(id, Request::Command(Box::new(define))).unwrap();
    }
    (disk, rig)
}

/// Asks about every queue that `with_queues` made.
fn inquire(rig: &mut HostRig, reply_queue: &str, persistence: i32) {
    let name = Parameter { id: MQCA_Q_NAME, value: PcfValue::Text { ccsid: MQCCSI_DEFAULT, bytes: b"N*".to_vec() } };
    let pcf = Pcf { header: MQCFH { Command: MQCMD_INQUIRE_Q, ..MQCFH::default() }, parameters: vec![name] };
    let mut request = Message { body: pcf.encode(MQENC_NATIVE).into(), ..creation(persistence) };
    request.descriptor.reply_to_queue = Name::new(reply_queue);
    let commands = rig.join(COMMANDS);
    rig.put(commands, request, P::empty()).unwrap();
    rig.backend.depart(commands.id);
}

/// Gets these replies, of so many, without waiting.
#[track_caller]
fn expect(rig: &mut HostRig, from: Open, numbers: std::ops::RangeInclusive<i32>, count: i32) {
    for number in numbers {
        let header = header_of(&rig.get(from, G::empty()).unwrap_or_else(|reason| panic!("{number}: {reason:?}")));
        assert_eq!((header.MsgSeqNumber, header.Reason, header.Control == MQCFC_LAST), (number, 0, number == count));
    }
}

fn read_every_reply(count: i32, depths: &[i32]) {
    let (_, mut rig) = with_queues(count, &[]);
    let r = rig.join("R");
    let idle = used(&rig);
    for depth in depths {
        rig.command(&format!("ALTER QLOCAL(R) MAXDEPTH({depth})")).unwrap();
        inquire(&mut rig, "R", MQPER_NOT_PERSISTENT);
        assert_eq!(rig.depth(r), *depth);
        // A slow reader takes longer in all than the command server waits for one get.
        for first in (0..count).step_by(1000) {
            pass(&mut rig, 200);
            expect(&mut rig, r, first + 1..=first + 1000, count);
        }
        assert_eq!((rig.depth(r), used(&rig)), (0, idle));
    }
}

#[test]
fn a_reader_that_keeps_reading_gets_every_reply_whatever_maxdepth_is() {
    read_every_reply(6000, &[1, 5000]);
}

#[test]
#[ignore = "make test-long runs it"]
fn a_reader_gets_ten_times_as_many_replies() {
    read_every_reply(60_000, &[5000]);
}

#[test]
fn inquiries_take_turns_when_memory_is_full() {
    let (_, mut rig) = with_queues(3000, &["ALTER QMGR MAXMEM(16)", "ALTER QLOCAL(R) MAXDEPTH(10)"]);
    fill_memory(&mut rig);
    let r = rig.join("R");
    (0..3).for_each(|_| inquire(&mut rig, "R", MQPER_NOT_PERSISTENT));
    assert!(used(&rig) < 17 << 20);
    for _ in 0..3 {
        expect(&mut rig, r, 1..=3000, 3000);
        assert_eq!(rig.depth(r), 0);
        pass(&mut rig, 1);
    }
    assert_eq!(rig.depth(r), 0);
}

#[test]
fn replies_that_nobody_reads_are_given_up_and_the_log_says_how_many() {
    for (persistence, letters, line) in [
        (MQPER_NOT_PERSISTENT, 1, "1 were dead-lettered and 89 discarded"),
        (MQPER_PERSISTENT, 90, "90 were dead-lettered and 0 discarded"),
    ] {
        let (disk, mut rig) = with_queues(100, &["ALTER QLOCAL(R) MAXDEPTH(10)", "ALTER QMGR DEADQ(Q)"]);
        let dead = rig.join("Q");
        let idle = used(&rig);
        inquire(&mut rig, "R", persistence);
        pass(&mut rig, 299);
        assert_eq!(rig.depth(dead), 0);
        pass(&mut rig, 1);
        assert_eq!(rig.depth(dead), letters);
        let mut notices = std::iter::from_fn(|| rig.backend.poll_notice());
        assert!(notices.any(|notice| matches!(notice, Notice::Log(text) if text.contains(line))));
        (0..letters).for_each(|_| drop(rig.get(dead, G::empty()).unwrap()));
        rig.command("CLEAR QLOCAL(R)").unwrap();
        pass(&mut rig, 1);
        assert_eq!((used(&rig), rig.backend.engine().poll_deadline()), (idle, None));
        let mut rig = start_at(&disk.crash(), 1000);
        let r = rig.join("R");
        assert_eq!(rig.depth(r), 0);
    }
}

#[test]
fn replies_that_are_owed_outlast_what_their_request_would() {
    for (persistence, stop) in [(MQPER_PERSISTENT, None), (MQPER_NOT_PERSISTENT, Some(Keep::Everything))] {
        let (disk, mut rig) = with_queues(300, &["ALTER QLOCAL(R) MAXDEPTH(10)"]);
        inquire(&mut rig, "R", persistence);
        let r = rig.join("R");
        if stop.is_none() {
            fill_disk(&disk, &mut rig);
        }
        expect(&mut rig, r, 1..=100, 300);
        stop.into_iter().zip([rig]).for_each(|(keep, rig)| rig.backend.stop(keep, |_| {}).unwrap());
        let mut rig = start_at(&disk.crash(), 1);
        let r = rig.join("R");
        expect(&mut rig, r, 101..=300, 300);
        assert_eq!(rig.depth(r), 0);
    }
}

#[test]
fn a_persistent_inquiry_waits_for_the_disk_and_holds_up_no_other_request() {
    let (disk, mut rig) = with_queues(300, &[&format!("ALTER QLOCAL({COMMANDS}) GET(DISABLED)")]);
    inquire(&mut rig, "R", MQPER_PERSISTENT);
    fill_disk(&disk, &mut rig);
    rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(ENABLED)")).unwrap();
    inquire(&mut rig, "Q", MQPER_NOT_PERSISTENT);
    let (q, r) = (rig.join("Q"), rig.join("R"));
    assert_eq!([rig.depth(q), rig.depth(r)], [300, 0]);

    let disk = disk.crash();
    let mut rig = start_at(&disk, 1);
    disk.leave_free(None);
    pass(&mut rig, 1);
    let r = rig.join("R");
    expect(&mut rig, r, 1..=300, 300);
    assert_eq!(rig.depth(r), 0);
}
