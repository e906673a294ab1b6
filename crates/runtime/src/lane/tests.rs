//! The protocol under loom, which tries the interleavings and the weak orderings that the C11 model allows.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::atomic::Ordering::SeqCst;

use loom::cell::Cell;
use loom::sync::atomic::AtomicU64;
use loom::thread::{JoinHandle, spawn};

use super::recall::RecallResult;
use super::*;
use openmqi_protocol::lane::LaneShape;

/// A body or a descriptor is one plain byte, so loom objects to any read and write of it that are not ordered.
#[derive(Default)]
struct Model {
    words: BTreeMap<usize, AtomicU64>,
    bytes: BTreeMap<usize, Cell<u8>>,
}

impl LaneMemory for Model {
    type Word = AtomicU64;

    fn word(&self, at: usize) -> &AtomicU64 {
        &self.words[&at]
    }

    fn write(&self, at: usize, bytes: &[u8]) {
        self.bytes[&at].set(bytes[0]);
    }

    fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes[0] = self.bytes[&at].get();
    }

    fn wake_count(&self, at: usize) -> u32 {
        self.word(at).load(Acquire) as u32
    }

    fn wake_all(&self, at: usize) {
        self.word(at).fetch_add(1, Release);
    }

    fn fence() {
        loom::sync::atomic::fence(SeqCst);
    }
}

type Shared = Rc<Lane<Model>>;
const ANY: Ids = [[0; 24]; 2];

fn check(subscriptions: u32, scenario: fn(Shared)) {
    let mut checker = loom::model::Builder::new();
    checker.preemption_bound = Some(2);
    checker.check(move || {
        let shape = LaneShape { slots: 2, capacity: 8, subscriptions };
        let mut lane = Lane::new::<Infallible>(shape, |_| Ok(Model::default())).unwrap();
        let header =
            [TAIL, HEAD, SLEEPERS, SPINNERS, TOPIC_FUTEX].into_iter().chain((READERS..READERS + 128).step_by(8));
        let slots = (0..2).flat_map(|at| (0..DESCRIPTOR).step_by(8).map(move |word| (at, word)));
        let pages = lane.readers().flat_map(|reader| [0, 128].map(|word| lane.page_of(reader) + word));
        let words = header.chain(slots.map(|(at, word)| lane.slot(at) + word)).chain(pages);
        let bytes = (0..2).flat_map(|at| [DESCRIPTOR, BODY].map(|part| (lane.slot(at) + part, Cell::new(0)))).collect();
        lane.memory = Model { words: words.map(|at| (at, AtomicU64::new(0))).collect(), bytes };
        scenario(Rc::new(lane));
    });
}

fn beside<T: 'static>(lane: &Shared, work: impl FnOnce(&Lane<Model>) -> T + 'static) -> JoinHandle<T> {
    let lane = Rc::clone(lane);
    spawn(move || work(&lane))
}

/// Puts the bodies in turn until one fails, and gives those that were put.
fn put_all(lane: &Lane<Model>, bodies: &[u8]) -> Vec<u8> {
    let put = |&body: &u8| {
        lane.put(&OutgoingMessage { descriptor: &MQMD::default(), expires: None, body: &[body] }, &mut 0).is_ok()
    };
    bodies.iter().copied().take_while(put).collect()
}

fn body_of(lane: &Lane<Model>, taken: &ClaimedMessage) -> u8 {
    let mut body = [0];
    lane.read_body(taken, &mut body);
    body[0]
}

fn get(lane: &Lane<Model>, reader: usize) -> Option<u8> {
    let taken = lane.take(reader, &ANY, &mut SearchState::default(), |_, _| true).ok()?;
    let body = body_of(lane, &taken);
    lane.finish(reader, taken);
    Some(body)
}

fn get_some(lane: &Lane<Model>, reader: usize, tries: usize) -> Vec<u8> {
    (0..tries).filter_map(|_| get(lane, reader)).collect()
}

/// Recalls the lane, and gives the bodies that are left for the queue, or for its first subscription.
fn recall(lane: &Lane<Model>) -> Vec<u8> {
    let RecallResult { messages, cursors, .. } = lane.recall();
    let left = messages.iter().filter(|taken| taken.position >= cursors.first().copied().unwrap_or(0));
    left.map(|taken| body_of(lane, taken)).collect()
}

#[test]
fn a_recall_at_any_moment_leaves_each_message_once_and_in_order() {
    for subscriptions in [0, 1] {
        check(subscriptions, |lane| {
            let putter = beside(&lane, |lane| put_all(lane, &[1, 2]));
            let getter = beside(&lane, |lane| get_some(lane, 0, 2));
            let left = recall(&lane);
            assert_eq!([getter.join().unwrap(), left].concat(), putter.join().unwrap());
        });
    }
}

#[test]
fn a_slot_is_not_refilled_while_it_is_read() {
    for subscriptions in [0, 1] {
        check(subscriptions, |lane| {
            put_all(&lane, &[1, 2]);
            let putter = beside(&lane, |lane| put_all(lane, &[3, 4]));
            let (got, later) = (get_some(&lane, 0, 3), putter.join().unwrap());
            assert_eq!([got, recall(&lane)].concat(), [vec![1, 2], later].concat());
        });
    }
}

#[test]
fn two_putters_and_two_getters_lose_and_double_nothing() {
    check(0, |lane| {
        let one = beside(&lane, |lane| (put_all(lane, &[1]), get_some(lane, 0, 1)));
        let (other, one) = ((put_all(&lane, &[2]), get_some(&lane, 1, 1)), one.join().unwrap());
        let mut got = [one.1, other.1].concat();
        got.sort_unstable();
        // Each put had returned before its own get began, so neither get may find the queue empty.
        assert_eq!(got, [1, 2]);
    });
}

#[test]
fn a_getter_that_goes_to_sleep_is_woken() {
    for subscriptions in [0, 1] {
        let scenarios: [fn(Shared); 2] = [
            |lane| sleep_beside(lane, |lane| drop(put_all(lane, &[1]))),
            |lane| sleep_beside(lane, |lane| drop(lane.recall())),
        ];
        scenarios.into_iter().for_each(|scenario| check(subscriptions, scenario));
    }
}

fn sleep_beside(lane: Shared, action: fn(&Lane<Model>)) {
    let other = beside(&lane, action);
    let wake_count = lane.prepare_to_sleep(0, &ANY);
    let sleeps = matches!(lane.take(0, &ANY, &mut SearchState::default(), |_, _| true), Err(LaneMiss::Empty(_)));
    other.join().unwrap();
    assert!(!sleeps || lane.memory.wake_count(lane.futex_of(0)) != wake_count);
}

#[test]
fn a_wakeup_that_reaches_a_busy_getter_is_passed_on() {
    check(0, |lane| {
        put_all(&lane, &[1]);
        lane.start_waiting(Waiting::Spinning, 0, &ANY);
        let taken = lane.take(0, &ANY, &mut SearchState::default(), |_, _| true).ok().unwrap();
        let wake_count = lane.prepare_to_sleep(1, &ANY);
        let putter = beside(&lane, |lane| put_all(lane, &[2]));
        if lane.stop_waiting(Waiting::Spinning, 0) {
            lane.pass_on_wakeup(taken.position);
        }
        putter.join().unwrap();
        assert_ne!(lane.memory.wake_count(lane.futex_of(1)), wake_count);
    });
}
