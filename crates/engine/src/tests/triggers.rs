//! Triggers, when one call both settles a put and adds another to its unit of work.

use super::rig::message;
use super::virtual_time::start;
use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{GetOptions as G, PutOptions as P, Request};

#[test]
fn an_expiry_report_triggers_at_once_though_the_same_get_confirms_a_delivery_under_syncpoint() {
    // The numbers are the trigger messages after the get, after its commit, and after its backout.
    let rows = [
        ("TRIGTYPE(FIRST)", "OTHER", [1, 1, 1]),
        ("TRIGTYPE(FIRST)", "WATCHED", [1, 1, 1]),
        ("TRIGTYPE(EVERY)", "OTHER", [1, 1, 1]),
        ("TRIGTYPE(EVERY)", "WATCHED", [1, 2, 1]),
        ("TRIGTYPE(DEPTH) TRIGDPTH(1)", "WATCHED", [1, 1, 1]),
        ("TRIGTYPE(DEPTH) TRIGDPTH(2)", "WATCHED", [0, 1, 1]),
    ];
    for (trigger, confirmed_to, [at_once, committed, backed_out]) in rows {
        for (end, expected) in [(Request::Commit, committed), (Request::Backout, backed_out)] {
            let mut rig = start();
            for line in [
                "DEFINE QLOCAL(OTHER)",
                "DEFINE QLOCAL(INITQ)",
                "DEFINE PROCESS(P) APPLICID('p')",
                &format!("DEFINE QLOCAL(WATCHED) TRIGGER {trigger} INITQ(INITQ) PROCESS(P)"),
            ] {
                rig.command(line).unwrap();
            }
            let (q, monitor) = (rig.join("Q"), rig.join("INITQ"));
            for (report, to, expiry) in [(MQRO_EXPIRATION, "WATCHED", 1), (MQRO_COD, confirmed_to, MQEI_UNLIMITED)] {
                let mut asking = message("");
                let descriptor = &mut asking.descriptor;
                (descriptor.report, descriptor.reply_to_queue, descriptor.expiry) = (report, Name::new(to), expiry);
                rig.put(q, asking, P::empty()).unwrap();
            }
            rig.pass(1000);
            rig.get(q, G::SYNCPOINT).unwrap();
            assert_eq!(rig.depth(monitor), at_once, "{trigger}, {confirmed_to}");
            rig.call(q.id, end).unwrap();
            assert_eq!(rig.depth(monitor), expected, "{trigger}, {confirmed_to}");
        }
    }
}
