//! What a full disk must still record: backout counts, the messages that a clean stop keeps, dead letters and a channel's batches.

use super::{HostRig, create, fill_disk, pass, start_at};
use crate::host::Host;
use crate::host::tests::rig::{Open, Rig, get_request, message, parse, persistent};
use openmqi_abi::{MQENC_NATIVE, MQOT_Q, Reason};
use openmqi_engine::{Keep, LinkEvent, LinkOrder, Principal, Role};
use openmqi_journal::FakeDisk;
use openmqi_model::Name;
use openmqi_protocol::channel::{BatchConfirmation, ChannelTerms};
use openmqi_protocol::{
    Answer, Connect, GetOptions as G, ObjectDescriptor, OpenOptions, PutOptions as P, Request, Resume, SessionKey,
    SessionRequest,
};

#[test]
fn a_clean_stop_on_a_full_disk_keeps_every_message_that_a_high_class_queue_accepted() {
    const HIGH: &str = "ALTER QLOCAL(Q) NPMCLASS(HIGH)";
    for way in ["put", "altered", "restarted"] {
        let (disk, mut rig) = create(if way == "altered" { &[] } else { &[HIGH] });
        let q = rig.join("Q");
        (0..300).for_each(|_| rig.put(q, message(vec![7; 10_000]), P::empty()).unwrap());
        rig.command(HIGH).unwrap();
        if way == "restarted" {
            rig.backend.stop(Keep::HighClass, |_| {}).unwrap();
            rig = start_at(&disk, 1);
        }
        fill_disk(&disk, &mut rig);
        let (q, r) = (rig.join("Q"), rig.join("R"));
        assert_eq!(rig.put(q, message(vec![7; 10_000]), P::empty()), Err(Reason::Q_SPACE_NOT_AVAILABLE));
        rig.put(r, message(vec![7; 10_000]), P::empty()).unwrap();
        rig.backend.stop(Keep::HighClass, |_| {}).unwrap();
        let mut rig = start_at(&disk.crash(), 2);
        let q = rig.join("Q");
        assert_eq!(rig.browse(q).len(), 300, "{way}");
    }
}

#[test]
fn the_copies_of_a_publication_share_their_space_on_high_class_queues() {
    let (disk, mut rig) = create(&["ALTER QLOCAL(Q) NPMCLASS(HIGH)"]);
    (0..100).for_each(|number| rig.command(&format!("DEFINE SUB(S{number}) TOPICSTR('t') DEST(Q)")).unwrap());
    disk.leave_free(Some(3 << 20));
    let q = rig.join("Q");
    rig.publish(q.id, "t", message(vec![7; 1 << 20]), P::empty()).unwrap();
    rig.get(q, G::empty()).unwrap();
    fill_disk(&disk, &mut rig);
    rig.backend.stop(Keep::HighClass, |_| {}).unwrap();
    let mut rig = start_at(&disk.crash(), 2);
    let q = rig.join("Q");
    assert_eq!(rig.depth(q), 99);
}

/// Plays the partner of a sender channel until it has nothing more to say. Gives the number of messages that it sent.
fn receive_all(disk: &FakeDisk, rig: &mut HostRig) -> usize {
    let mut received = 0;
    loop {
        disk.leave_free(Some(0));
        rig.backend.flush().unwrap();
        let Some((link, order)) = rig.backend.poll_link() else { return received };
        let answer = match order {
            LinkOrder::Dial(_) => {
                rig.backend.link_event(link, LinkEvent::Reached { place: "far".into(), tls: None });
                continue;
            }
            LinkOrder::Send(Request::Offer(offer)) => Answer::Terms(Box::new(ChannelTerms {
                queue_manager: Name::new("FAR"),
                ccsid: 1208,
                encoding: MQENC_NATIVE,
                heartbeat: 0,
                max_length: offer.max_length,
                batch_size: offer.batch_size,
                last: Default::default(),
                echo: None,
            })),
            LinkOrder::Send(Request::Transfer(transfer)) => {
                received += transfer.messages.len();
                Answer::Receipt(BatchConfirmation { count: transfer.messages.len() as u32, undelivered: None })
            }
            other => panic!("the sender gave {other:?}"),
        };
        rig.backend.link_event(link, LinkEvent::Answered(Ok(answer.into())));
    }
}

#[test]
fn a_sender_channel_never_overruns_a_full_disk_and_drains_its_persistent_messages_one_by_one() {
    for (sent, drains) in [(persistent("m"), true), (message("m"), false)] {
        let (disk, role) = (FakeDisk::default(), Role::Server { starts_controlled: true });
        let setup = [
            "DEFINE QLOCAL(FILLER) MAXDEPTH(999999)",
            "DEFINE QLOCAL(FAR) USAGE(XMITQ)",
            "DEFINE QREMOTE(Q) RNAME(Q) RQMNAME(FAR)",
            "DEFINE CHANNEL(C) CHLTYPE(SDR) CONNAME(far) XMITQ(FAR) BATCHSZ(1)",
        ];
        let mut rig = Rig::new(Host::open(role, Name::new("QM"), Some(disk.clone()), setup.map(parse).into()).unwrap());
        let (id, handle) = (rig.connect(), rig.new_handle());
        let object = Box::new(ObjectDescriptor { object_type: MQOT_Q, name: Name::new("Q"), ..Default::default() });
        rig.call(id, Request::Open { handle, object, options: OpenOptions::OUTPUT }).unwrap();
        (0..4000).for_each(|_| rig.put(Open { id, handle }, sent.clone(), P::empty()).unwrap());
        fill_disk(&disk, &mut rig);
        rig.command("START CHANNEL(C)").unwrap();
        assert_eq!(receive_all(&disk, &mut rig) == 4000, drains);
        rig.shows("DISPLAY CHSTATUS(C)", "STATUS(RUNNING)");
    }
}

#[test]
fn a_message_that_its_client_never_confirmed_is_dead_lettered_once_the_disk_has_room() {
    let (disk, mut rig) = create(&["ALTER QMGR DEADQ(R)"]);
    let id = rig.backend.arrive(&Principal { is_owner: true, ..Principal::default() });
    let key = SessionKey { secret: [1; 16], link: 1, ..SessionKey::default() };
    rig.call(id, Request::Connect(Box::new(Connect { session: Some(key), ..Connect::default() }))).unwrap();
    rig.call(id, Request::Session(SessionRequest::Resume(Box::new(Resume { key, ..Resume::default() })))).unwrap();
    let (q, dead) = (rig.open(id, "Q").unwrap(), rig.join("R"));
    rig.put(q, persistent(vec![7; 1 << 20]), P::empty()).unwrap();
    fill_disk(&disk, &mut rig);
    rig.backend.submit_numbered(id, 1, get_request(q.handle, G::empty()));
    rig.backend.flush().unwrap();
    rig.backend.depart(id);
    pass(&mut rig, 300);
    assert_eq!(rig.depth(dead), 0);
    disk.leave_free(None);
    pass(&mut rig, 1);
    assert_eq!(rig.depth(dead), 1);
}

#[test]
fn a_clean_stop_writes_the_backout_counts_that_a_full_disk_did_not_take() {
    for (count, free) in [(60, Some(0)), (300, None)] {
        let (disk, mut rig) = create(&[]);
        let q = rig.join("Q");
        (0..count).for_each(|_| rig.put(q, persistent("poison"), P::empty()).unwrap());
        fill_disk(&disk, &mut rig);
        for _ in 0..30 {
            (0..count).for_each(|_| drop(rig.get(q, G::SYNCPOINT).unwrap()));
            rig.call(q.id, Request::Backout).unwrap();
        }
        disk.leave_free(free);
        rig.backend.stop(Keep::HighClass, |_| {}).unwrap();
        let mut rig = start_at(&disk.crash(), 2);
        let q = rig.join("Q");
        let counts: Vec<_> = rig.browse(q).iter().map(|message| message.descriptor.backout_count).collect();
        assert_eq!(counts, vec![30; count]);
    }
}
