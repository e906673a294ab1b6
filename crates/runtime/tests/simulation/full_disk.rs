//! What a full disk refuses, and how it comes to have room again.

use std::time::Duration;

use openmqi_abi::Reason;
use openmqi_engine::Notice;
use openmqi_journal::{FakeDisk, Sizes};
use openmqi_protocol::{GetOptions, PutOptions, Request, SubscribeOptions};
use openmqi_runtime::host::Host;

use crate::rig::{Open, Rig, message, persistent, subscription};

const SIZES: Sizes =
    Sizes { first_segment: 16 << 10, full_segment: 128 << 10, compaction_slack: 16 << 20, spare: 256 << 10 };
const FULL: Result<(), Reason> = Err(Reason::Q_SPACE_NOT_AVAILABLE);

type HostRig = Rig<Host<FakeDisk>>;

fn start(disk: &FakeDisk) -> (HostRig, Open) {
    let mut rig = Rig::new(Host::simulated(disk.clone(), SIZES, Duration::ZERO).unwrap());
    let _ = rig.command("DEFINE QLOCAL(Q) MAXDEPTH(99999)");
    let queue = rig.join("Q");
    (rig, queue)
}

fn run_background_tasks(rig: &mut HostRig) {
    for _ in 0..4 {
        rig.backend.run_background_task();
        rig.backend.flush().unwrap();
    }
}

fn fill(rig: &mut HostRig, queue: Open, length: usize, options: PutOptions) -> usize {
    for count in 0.. {
        run_background_tasks(rig);
        if let refused @ Err(_) = rig.put(queue, persistent(vec![7; length]), options) {
            assert_eq!(refused, FULL);
            return count;
        }
    }
    unreachable!()
}

fn drain(rig: &mut HostRig, queue: Open) -> usize {
    let got = std::iter::from_fn(|| Some(rig.get(queue, GetOptions::empty())));
    got.take_while(|got| got.as_ref().err() != Some(&Reason::NO_MSG_AVAILABLE)).map(Result::unwrap).count()
}

#[test]
fn draining_a_disk_that_messages_filled_makes_room_for_as_many_again() {
    for length in [10, 5000, 200_000] {
        let disk = FakeDisk::default();
        let (mut rig, queue) = start(&disk);
        disk.leave_free(Some(2 << 20));
        let first = fill(&mut rig, queue, length, PutOptions::empty());
        assert!(first * (length + 1536) > 1 << 20, "only {first} of {length} bytes fit");
        let mut held = first;
        for _ in 0..3 {
            assert_eq!(drain(&mut rig, queue), held);
            held = fill(&mut rig, queue, length, PutOptions::empty());
            assert!(held > first / 3, "{held} of {length} bytes fit, after {first}");
        }
    }
}

#[test]
fn a_unit_of_work_commits_and_its_messages_drain_after_a_restart_though_others_take_every_free_byte() {
    let disk = FakeDisk::default();
    let (mut rig, queue) = start(&disk);
    disk.leave_free(Some(1 << 20));
    let count = fill(&mut rig, queue, 100, PutOptions::SYNCPOINT);
    disk.leave_free(Some(0));
    rig.call(queue.id, Request::Commit).unwrap();
    let disk = disk.crash();
    let (mut rig, queue) = start(&disk);
    for left in (0..count).rev() {
        disk.leave_free(Some(0));
        rig.get(queue, GetOptions::empty()).unwrap();
        assert_eq!(rig.depth(queue), left as i32);
    }
    assert!(count > 100);
}

#[test]
fn endless_backouts_and_definitions_leave_room_to_alter_and_to_get() {
    let disk = FakeDisk::default();
    let (mut rig, queue) = start(&disk);
    rig.put(queue, persistent("poison"), PutOptions::empty()).unwrap();
    disk.leave_free(Some(0));
    for _ in 0..2000 {
        rig.get(queue, GetOptions::SYNCPOINT).unwrap();
        rig.call(queue.id, Request::Backout).unwrap();
    }
    let refusal = (0..).find_map(|number| rig.command(&format!("DEFINE QLOCAL(N{number})")).err());
    assert_eq!(refusal, Some(Reason::RESOURCE_PROBLEM));
    rig.command("ALTER QLOCAL(Q) GET(ENABLED)").unwrap();
    rig.put(queue, message("not persistent"), PutOptions::empty()).unwrap();
    assert_eq!(rig.get(queue, GetOptions::empty()).unwrap().descriptor.backout_count, 2000);
    rig.command("DELETE QLOCAL(SYSTEM.DEAD.LETTER.QUEUE)").unwrap();
}

/// Gets everything under syncpoint, and gives the backout counts that were seen.
fn hold_all(rig: &mut HostRig, queue: Open) -> Vec<i32> {
    std::iter::from_fn(|| rig.get(queue, GetOptions::SYNCPOINT).ok()).map(|got| got.descriptor.backout_count).collect()
}

#[test]
fn a_crash_raises_the_backout_count_of_every_message_on_a_disk_that_they_filled() {
    let disk = FakeDisk::default();
    let (mut rig, queue) = start(&disk);
    disk.leave_free(Some(4 << 20));
    let count = fill(&mut rig, queue, 10, PutOptions::SYNCPOINT);
    rig.call(queue.id, Request::Commit).unwrap();
    let count = count + fill(&mut rig, queue, 10, PutOptions::empty());
    assert!(count > 1500, "only {count} messages fit");
    disk.leave_free(Some(0));
    let other = rig.join("Q");
    rig.get(other, GetOptions::SYNCPOINT).unwrap();
    assert_eq!(hold_all(&mut rig, queue), vec![0; count - 1]);
    rig.call(other.id, Request::Commit).unwrap();

    let (mut rig, queue) = start(&disk.crash());
    assert_eq!(hold_all(&mut rig, queue), vec![1; count - 1]);
}

#[test]
fn each_crash_raises_a_backout_count_once_and_costs_no_further_write() {
    for free in [None, Some(0)] {
        let mut disk = FakeDisk::default();
        let (mut rig, mut queue) = start(&disk);
        (0..41).for_each(|_| rig.put(queue, persistent("m"), PutOptions::empty()).unwrap());
        for crashes in 0..10 {
            disk.leave_free(free);
            let (other, before) = (rig.join("Q"), disk.operations());
            assert_eq!(rig.get(queue, GetOptions::SYNCPOINT).unwrap().descriptor.backout_count, crashes);
            assert_eq!(disk.operations(), before, "the get was written by itself");
            let costs = [(); 4].map(|()| {
                let before = disk.operations();
                assert_eq!(rig.get(other, GetOptions::empty()).unwrap().descriptor.backout_count, 0);
                disk.operations() - before
            });
            assert_eq!(costs[0], costs[3], "the write that noted the get cost more than another");
            // A backout of a get that is noted already counts once too.
            if crashes % 3 == 2 {
                rig.call(queue.id, Request::Backout).unwrap();
            }
            // So does a crash that is followed by others before the message is got again.
            disk = disk.crash();
            start(&disk);
            disk = disk.crash();
            (rig, queue) = start(&disk);
        }
        assert_eq!(hold_all(&mut rig, queue), [10]);
    }
}

#[test]
fn a_publication_fails_whole_even_where_its_topic_lets_copies_be_dropped() {
    let disk = FakeDisk::default();
    let (mut rig, queue) = start(&disk);
    rig.command("DEFINE TOPIC(T) TOPICSTR('t') PMSGDLV(ALLAVAIL)").unwrap();
    let subscribers = ["", "S"].map(|name| rig.subscribe(queue.id, subscription(name, "t", SubscribeOptions::CREATE)));
    disk.leave_free(Some(0));
    let mut publish = |topic, options| rig.publish(queue.id, topic, persistent(vec![7; 1 << 20]), options);
    assert_eq!([publish("t", PutOptions::empty()), publish("unheard", PutOptions::RETAIN)], [FULL, FULL]);
    disk.leave_free(None);
    publish("t", PutOptions::empty()).unwrap();
    assert_eq!(subscribers.map(|subscriber| rig.depth(subscriber.unwrap().queue)), [1, 1]);

    let notices = std::iter::from_fn(|| rig.backend.poll_notice());
    let log: Vec<_> = notices.filter_map(|it| if let Notice::Log(line) = it { Some(line) } else { None }).collect();
    assert!(matches!(&log[..], [full, free] if full.contains("no room") && free.contains("has room")), "{log:?}");
}
