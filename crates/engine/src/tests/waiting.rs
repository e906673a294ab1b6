//! When waits end, and who is woken first.

use super::rig::{Backend, get_request, message, plain_get};
use super::virtual_time::start;
use openmqi_abi::{MQWI_UNLIMITED, Reason};
use openmqi_model::Id;
use openmqi_protocol::{Answer, Consume, Consumed, Get, GetOptions as G, MatchOptions, PutOptions as P, Request};

const TIMED_OUT: Option<Result<String, Reason>> = Some(Err(Reason::NO_MSG_AVAILABLE));

#[test]
fn each_wait_ends_at_its_own_time() {
    let mut rig = start();
    let waiters = [200, 100, MQWI_UNLIMITED].map(|interval| {
        let waiter = rig.join("Q");
        rig.wait(waiter, interval);
        waiter.id
    });
    for (pause, ended) in [(99, [None, None, None]), (1, [None, TIMED_OUT, None]), (100, [TIMED_OUT, None, None])] {
        rig.pass(pause);
        assert_eq!(waiters.map(|id| rig.received(id)), ended);
    }
    assert_eq!(rig.deadline(), None);
}

#[test]
fn wait_ignores_a_jump_of_the_wall_clock() {
    let mut rig = start();
    let q = rig.join("Q");
    rig.wait(q, 100);
    rig.backend.now.wall += 3_600_000;
    rig.backend.engine.handle_time(rig.backend.now);
    assert_eq!(rig.received(q.id), None);
    rig.pass(100);
    assert_eq!(rig.received(q.id), TIMED_OUT);
}

#[test]
fn answered_or_departed_waiter_leaves_no_timer() {
    let mut rig = start();
    let [putter, answered, departed] = [(); 3].map(|()| rig.join("Q"));
    rig.wait(departed, 100);
    rig.wait(answered, 100);
    rig.backend.depart(departed.id);
    rig.put(putter, message("m"), P::empty()).unwrap();
    assert_eq!(rig.received(answered.id), Some(Ok("m".into())));
    assert_eq!(rig.deadline(), None);
}

#[test]
fn longest_waiter_goes_first_and_the_next_keeps_its_place_and_deadline() {
    let mut rig = start();
    let [putter, third, second, first] = [(); 4].map(|()| rig.join("Q"));
    [first, second, third].into_iter().for_each(|waiter| rig.wait(waiter, 100));
    rig.pass(50);
    for (body, waiter) in [("a", first), ("b", second)] {
        rig.put(putter, message(body), P::empty()).unwrap();
        assert_eq!(rig.received(waiter.id), Some(Ok(body.into())));
    }
    rig.pass(50);
    assert_eq!(rig.received(third.id), TIMED_OUT);
}

#[test]
fn specific_getter_comes_before_general_getter_and_browser_last() {
    let mut rig = start();
    let [putter, browser, general, specific] = [(); 4].map(|()| rig.join("Q"));
    let correlation_id = Id([7; 24]);
    let matching =
        Get { match_options: MatchOptions::CORREL_ID, correlation_id, ..plain_get(specific.handle, G::WAIT) };
    rig.backend.submit(browser.id, get_request(browser.handle, G::WAIT | G::BROWSE_FIRST));
    rig.wait(general, MQWI_UNLIMITED);
    rig.backend.submit(specific.id, Request::Get(matching.into()));
    for expected in [specific, general, browser] {
        let mut reply = message("m");
        reply.descriptor.correlation_id = correlation_id;
        rig.put(putter, reply, P::empty()).unwrap();
        let woken: Vec<_> = [browser, general, specific]
            .into_iter()
            .filter(|one| rig.received(one.id) == Some(Ok("m".into())))
            .collect();
        assert_eq!(woken, [expected]);
    }
    assert_eq!(rig.depth(putter), 1);
}

#[test]
fn an_interrupt_spares_a_plain_get_and_ends_one_wait_for_consumers() {
    let mut rig = start();
    let q = rig.join("Q");
    rig.wait(q, 100);
    rig.backend.engine.handle_interrupt(q.id, rig.backend.now);
    assert_eq!(rig.received(q.id), None);
    rig.pass(100);
    assert_eq!(rig.received(q.id), TIMED_OUT);

    let gets = vec![plain_get(q.handle, G::empty())];
    let consume = Request::Consume(Consume { gets, timeout: Some(100), until_quiescing: false });
    let nothing = Ok(Answer::Consumed(Consumed::Nothing));
    assert_eq!(rig.call(q.id, consume.clone()), nothing);
    rig.backend.submit(q.id, consume);
    assert_eq!(rig.reply(q.id), None);
    rig.backend.engine.handle_interrupt(q.id, rig.backend.now);
    assert_eq!(rig.reply(q.id), Some(nothing));
    assert_eq!(rig.deadline(), None);
}
