//! Requests that the library never sends, but any process could.

use super::rig::{Backend, Open, message, open_request, subscription};
use super::virtual_time::start;
use crate::ConnectionId;
use openmqi_abi::Reason;
use openmqi_protocol::{GetOptions as G, Handle, PutOptions as P, Request, Subscribe, SubscribeOptions as S};

#[test]
fn connect_comes_first_and_once_and_nothing_follows_disconnect() {
    let mut rig = start();
    let id = rig.backend.arrive();
    let connect = || Request::Connect(Default::default());
    let refused = Err(Reason::HCONN_ERROR);
    for (id, request, expected) in [
        (ConnectionId(u64::MAX), connect(), refused),
        (id, Request::Commit, refused),
        (id, open_request(Handle(1), "Q"), refused),
        (id, connect(), Ok(())),
        (id, connect(), refused),
        (id, Request::Disconnect, Ok(())),
        (id, Request::Disconnect, refused),
        (id, connect(), refused),
    ] {
        assert_eq!(rig.call(id, request.clone()).map(drop), expected, "{request:?}");
    }
    rig.backend.depart(id);
    assert_eq!(rig.backend.engine.connection_count(), 0);
}

#[test]
fn request_during_a_wait_is_refused_and_the_wait_goes_on() {
    let mut rig = start();
    let (putter, waiter) = (rig.join("Q"), rig.join("Q"));
    rig.wait(waiter, 100);
    assert_eq!(rig.close(waiter), Err(Reason::CALL_IN_PROGRESS));
    assert_eq!(rig.call(waiter.id, Request::Disconnect), Err(Reason::CALL_IN_PROGRESS));
    rig.put(putter, message("m"), P::empty()).unwrap();
    assert_eq!(rig.received(waiter.id), Some(Ok("m".into())));
}

#[test]
fn open_cannot_reuse_a_live_handle() {
    let mut rig = start();
    rig.command("DEFINE QLOCAL(OTHER)").unwrap();
    let q = rig.join("Q");
    rig.put(q, message("m"), P::empty()).unwrap();
    assert_eq!(rig.call(q.id, open_request(q.handle, "OTHER")), Err(Reason::HOBJ_ERROR));
    assert_eq!(rig.texts(q), ["m"]);
    assert_eq!(rig.command("DELETE QLOCAL(OTHER)"), Ok(()));
}

#[test]
fn subscribe_with_a_repeated_handle_creates_nothing() {
    let mut rig = start();
    let q = rig.join("Q");
    let (fresh, queues) = (rig.new_handle(), rig.backend.engine.state.queues.ids().len());
    for (queue_handle, subscription_handle) in [(q.handle, fresh), (fresh, q.handle), (fresh, fresh)] {
        let request = Subscribe { queue_handle, subscription_handle, ..subscription("S", "t", S::CREATE) };
        assert_eq!(rig.call(q.id, Request::Subscribe(Box::new(request))), Err(Reason::HOBJ_ERROR));
        assert_eq!(rig.subscribe(q.id, subscription("S", "t", S::RESUME)), Err(Reason::NO_SUBSCRIPTION));
        assert_eq!(rig.backend.engine.state.queues.ids().len(), queues);
    }
}

#[test]
fn handle_that_is_foreign_closed_or_a_subscription_moves_no_message() {
    let mut rig = start();
    let (q, closed) = (rig.join("Q"), rig.join("Q"));
    rig.put(q, message("m"), P::empty()).unwrap();
    rig.close(closed).unwrap();
    let subscriber = rig.subscribe(q.id, subscription("", "t", S::CREATE)).unwrap();
    for wrong in [Open { id: closed.id, handle: q.handle }, closed, subscriber.subscription] {
        assert_eq!(rig.get(wrong, G::empty()), Err(Reason::HOBJ_ERROR));
        assert_eq!(rig.put(wrong, message("stray"), P::empty()), Err(Reason::HOBJ_ERROR));
    }
    assert_eq!(rig.texts(q), ["m"]);
}

#[test]
fn an_inquiry_has_a_bounded_number_of_selectors() {
    let mut rig = start();
    let q = rig.join("Q");
    let selectors = vec![openmqi_abi::MQIA_CURRENT_Q_DEPTH; openmqi_protocol::MAX_SELECTORS + 1];
    assert_eq!(rig.call(q.id, Request::Inquire { handle: q.handle, selectors }), Err(Reason::SELECTOR_LIMIT_EXCEEDED));
}

#[test]
fn a_queue_managers_alias_cannot_be_set_through_a_queue_behind_it() {
    use openmqi_protocol::{ObjectDescriptor, OpenOptions};
    let mut rig = start();
    rig.command("DEFINE QREMOTE(ALIAS) RQMNAME(QM)").unwrap();
    let id = rig.connect();
    let (name, queue_manager) = (openmqi_model::Name::new("Q"), openmqi_model::Name::new("ALIAS"));
    let object = ObjectDescriptor { object_type: openmqi_abi::MQOT_Q, name, queue_manager, ..Default::default() };
    let refused = Err(Reason::OPTION_NOT_VALID_FOR_TYPE);
    for (options, expected) in
        [(OpenOptions::SET, refused), (OpenOptions::INQUIRE, refused), (OpenOptions::OUTPUT, Ok(()))]
    {
        let request = Request::Open { handle: rig.new_handle(), object: Box::new(object.clone()), options };
        assert_eq!(rig.call(id, request).map(drop), expected);
    }
}
