//! Messages, retained publications and subscriptions that expire, and the sweep that removes them.

use super::rig::{Rig, message, subscription};
use super::virtual_time::{Virtual, start};
use crate::abi::Reason;
use crate::engine::ConnectionId;
use crate::message::Message;
use crate::protocol::{GetOptions as G, PutOptions as P, Request, Subscribe, SubscribeOptions as S};

/// Milliseconds between sweeps.
const SWEEP: u64 = 300_000;

fn lasting(tenths: i32, body: &'static str) -> Message {
    let mut message = message(body);
    message.descriptor.expiry = tenths;
    message
}

fn for_a_second(options: S) -> Subscribe {
    let mut request = subscription("S", "t", options);
    request.settings.expiry = 10;
    request
}

/// Leaves a durable subscription `S` closed, holding one publication, with a second to live.
fn with_closed_subscription() -> (Rig<Virtual>, ConnectionId) {
    let mut rig = start();
    let id = rig.connect();
    let subscriber = rig.subscribe(id, for_a_second(S::CREATE)).unwrap();
    rig.publish(id, "t", message("old"), P::empty()).unwrap();
    rig.close(subscriber.subscription).unwrap();
    rig.close(subscriber.queue).unwrap();
    (rig, id)
}

#[test]
fn message_lives_until_its_last_millisecond() {
    let mut rig = start();
    let q = rig.join("Q");
    rig.put(q, lasting(10, "m"), P::empty()).unwrap();
    for (pause, left) in [(0, Ok(10)), (400, Ok(6)), (599, Ok(1)), (1, Err(Reason::NO_MSG_AVAILABLE))] {
        rig.pass(pause);
        assert_eq!(rig.get(q, G::BROWSE_FIRST).map(|message| message.descriptor.expiry), left);
    }
}

#[test]
fn expired_message_counts_in_the_depth_until_a_get_passes_it() {
    let mut rig = start();
    let q = rig.join("Q");
    for message in [lasting(1, "before"), message("live"), lasting(1, "behind")] {
        rig.put(q, message, P::empty()).unwrap();
    }
    rig.pass(100);
    assert_eq!(rig.depth(q), 3);
    assert_eq!(rig.get(q, G::empty()).unwrap().body, "live");
    assert_eq!(rig.depth(q), 1);
}

#[test]
fn sweep_repeats_only_while_something_can_expire() {
    let mut rig = start();
    let q = rig.join("Q");
    rig.put(q, message("for ever"), P::empty()).unwrap();
    assert_eq!(rig.deadline(), None);
    rig.put(q, lasting(1, "brief"), P::empty()).unwrap();
    rig.put(q, lasting(4000, "longer"), P::empty()).unwrap();
    for (pause, depth) in [(SWEEP - 1, 3), (1, 2), (SWEEP, 1), (SWEEP, 1)] {
        rig.pass(pause);
        assert_eq!(rig.depth(q), depth);
    }
    assert_eq!(rig.deadline(), None);
}

#[test]
fn message_that_expired_in_a_unit_of_work_is_swept_after_it() {
    let mut rig = start();
    let q = rig.join("Q");
    rig.put(q, lasting(1, "m"), P::empty()).unwrap();
    rig.get(q, G::SYNCPOINT).unwrap();
    rig.pass(2 * SWEEP);
    rig.call(q.id, Request::Backout).unwrap();
    assert_eq!(rig.depth(q), 1);
    rig.pass(SWEEP);
    assert_eq!(rig.depth(q), 0);
}

#[test]
fn waiter_is_not_given_a_message_that_expired_before_its_commit() {
    let mut rig = start();
    let (putter, waiter) = (rig.join("Q"), rig.join("Q"));
    rig.put(putter, lasting(1, "stale"), P::SYNCPOINT).unwrap();
    rig.put(putter, message("fresh"), P::SYNCPOINT).unwrap();
    rig.wait(waiter, 1000);
    rig.pass(100);
    rig.call(putter.id, Request::Commit).unwrap();
    assert_eq!(rig.received(waiter.id), Some(Ok("fresh".into())));
}

#[test]
fn expired_retained_publication_is_not_replayed_and_then_swept() {
    let mut rig = start();
    let id = rig.connect();
    rig.publish(id, "t/brief", lasting(1, "brief"), P::RETAIN).unwrap();
    rig.publish(id, "t/lasting", message("lasting"), P::RETAIN).unwrap();
    rig.pass(100);
    let late = rig.subscribe(id, subscription("", "t/#", S::CREATE)).unwrap();
    assert_eq!(rig.texts(late.queue), ["lasting"]);
    rig.pass(SWEEP);
    assert_eq!(rig.backend.engine.retained.len(), 1);
}

#[test]
fn expired_subscription_cannot_be_reopened_and_is_swept() {
    for options in [S::RESUME, S::ALTER] {
        let (mut rig, id) = with_closed_subscription();
        rig.pass(1000);
        assert_eq!(rig.subscribe(id, for_a_second(options)), Err(Reason::INVALID_SUBSCRIPTION));
        rig.pass(SWEEP);
        assert_eq!(rig.subscribe(id, for_a_second(options)), Err(Reason::NO_SUBSCRIPTION));
    }
}

#[test]
fn create_replaces_an_expired_subscription() {
    for options in [S::CREATE, S::CREATE | S::RESUME] {
        let (mut rig, id) = with_closed_subscription();
        rig.pass(1000);
        let subscriber = rig.subscribe(id, for_a_second(options)).unwrap();
        rig.publish(id, "t", message("new"), P::empty()).unwrap();
        assert_eq!(rig.texts(subscriber.queue), ["new"]);
    }
}

#[test]
fn alter_restarts_the_expiry_and_resume_does_not() {
    for (options, expected) in [(S::ALTER, &["old", "new"][..]), (S::RESUME, &["old"])] {
        let (mut rig, id) = with_closed_subscription();
        rig.pass(900);
        let subscriber = rig.subscribe(id, for_a_second(options)).unwrap();
        rig.pass(999);
        rig.publish(id, "t", message("new"), P::empty()).unwrap();
        rig.pass(1);
        rig.publish(id, "t", message("too late"), P::empty()).unwrap();
        assert_eq!(rig.texts(subscriber.queue), expected);
    }
}

#[test]
fn sweep_spares_an_expired_subscription_until_it_is_closed() {
    let (mut rig, id) = with_closed_subscription();
    let subscriber = rig.subscribe(id, for_a_second(S::RESUME)).unwrap();
    rig.pass(SWEEP);
    assert_eq!(rig.subscribe(id, for_a_second(S::RESUME)), Err(Reason::SUBSCRIPTION_IN_USE));
    rig.close(subscriber.subscription).unwrap();
    rig.pass(SWEEP);
    assert_eq!(rig.subscribe(id, for_a_second(S::RESUME)), Err(Reason::NO_SUBSCRIPTION));
}

#[test]
fn a_command_on_an_expired_subscription_says_that_it_has_expired() {
    let (mut rig, _) = with_closed_subscription();
    rig.pass(1000);
    assert_eq!(rig.command("DELETE SUB(S)"), Err(Reason::NO_SUBSCRIPTION));
    assert_eq!(rig.backend.engine.no_subscription("S").cause, "there is no subscription named 'S'; it has expired");
}
