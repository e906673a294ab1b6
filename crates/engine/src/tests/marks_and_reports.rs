//! Browse marks that expire, and the reports that the sweep makes.

use super::rig::{Backend, Open, Rig, get_request, message};
use super::virtual_time::{Virtual, start};
use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{GetOptions as G, ObjectDescriptor, OpenOptions, PutOptions as P, Request};

const MARK_FIRST: G = G::BROWSE_FIRST.union(G::UNMARKED_BROWSE_MSG).union(G::MARK_BROWSE_CO_OP);

/// A co-operating handle that has marked the one message on `Q`.
fn having_marked(rig: &mut Rig<Virtual>) -> Open {
    let (id, handle) = (rig.connect(), rig.new_handle());
    let object = Box::new(ObjectDescriptor { object_type: MQOT_Q, name: Name::new("Q"), ..Default::default() });
    let options = OpenOptions::BROWSE | OpenOptions::CO_OP | OpenOptions::OUTPUT;
    rig.call(id, Request::Open { handle, object, options }).unwrap();
    let q = Open { id, handle };
    rig.put(q, message("m"), P::empty()).unwrap();
    rig.get(q, MARK_FIRST).unwrap();
    q
}

#[test]
fn waiting_browser_is_woken_when_a_shared_mark_expires() {
    let mut rig = start();
    let q = having_marked(&mut rig);
    rig.backend.submit(q.id, get_request(q.handle, MARK_FIRST | G::WAIT));
    rig.pass(4999);
    assert_eq!(rig.received(q.id), None);
    rig.pass(1);
    assert_eq!(rig.received(q.id), Some(Ok("m".into())));
}

#[test]
fn shared_mark_lasts_when_markint_has_no_limit() {
    let mut rig = start();
    rig.command("ALTER QMGR MARKINT(NOLIMIT)").unwrap();
    let q = having_marked(&mut rig);
    rig.pass(1_000_000);
    assert_eq!(rig.get(q, MARK_FIRST), Err(Reason::NO_MSG_AVAILABLE));
}

#[test]
fn sweep_reports_what_it_discards() {
    let mut rig = start();
    rig.command("DEFINE QLOCAL(REPLIES)").unwrap();
    let (q, replies) = (rig.join("Q"), rig.join("REPLIES"));
    let mut stale = message("stale");
    let descriptor = &mut stale.descriptor;
    (descriptor.expiry, descriptor.report) = (1, MQRO_EXPIRATION_WITH_DATA);
    descriptor.reply_to_queue = Name::new("REPLIES");
    rig.put(q, stale, P::empty()).unwrap();
    rig.wait(replies, MQWI_UNLIMITED);
    rig.pass(300_000);
    assert_eq!(rig.received(replies.id), Some(Ok("stale".into())));
    assert_eq!(rig.depth(q), 0);
}
