//! Who is lent a lane, and what time does to one.

use super::rig::*;
use super::virtual_time::{Virtual, start};
use crate::abi::MQMD;
use crate::lane::{Cargo, Lane};
use crate::protocol::lane::{Grant, LaneRequest};
use crate::protocol::{Answer, GetOptions, PutOptions, PutTarget, Request};
use crate::system::SharedMemory;

fn lending() -> Rig<Virtual> {
    let mut rig = start();
    rig.backend.engine.lend_with(crate::host::lease::lend);
    rig
}

impl<B: Backend> Rig<B> {
    /// The lane that a put is answered with, if it is not simply made.
    pub fn borrow_for_put(&mut self, to: Open) -> Option<Grant> {
        self.call(to.id, Request::Lane(LaneRequest::BeEager)).unwrap();
        let request = put_request(PutTarget::Handle(to.handle), message("plain"), PutOptions::empty());
        let Request::Put(put) = request else { unreachable!() };
        lane_in(self.call(to.id, Request::PutOrLane(put)).unwrap())
    }

    fn borrow_for_get(&mut self, from: Open) -> Option<Grant> {
        let get = plain_get(from.handle, GetOptions::empty());
        self.call(from.id, Request::GetOrLane(get.into(), true)).ok().and_then(lane_in)
    }
}

fn lane_in(answer: Answer) -> Option<Grant> {
    if let Answer::Lane(grant) = answer { Some(*grant) } else { None }
}

#[test]
fn only_an_administrator_is_lent_a_lane() {
    let mut rig = lending();
    rig.grant("QUEUE Q ALLMQI");
    let (administrator, id) = (rig.join("Q"), rig.connect_as("ann"));
    let user = rig.open(id, "Q").unwrap();
    for borrow in [Rig::borrow_for_put, Rig::borrow_for_get] {
        assert!(rig.borrow_for_put(administrator).is_some());
        assert!(borrow(&mut rig, administrator).is_some());
        assert!(borrow(&mut rig, user).is_none());
    }

    // Nor is one that waits moved to a lane.
    let get = plain_get(user.handle, GetOptions::WAIT);
    rig.backend.submit(id, Request::GetOrLane(get.into(), true));
    assert!(rig.borrow_for_put(administrator).is_none());
    assert_eq!(rig.received(id), Some(Ok("plain".into())));
}

#[test]
fn the_sweep_reaches_a_lane_that_is_never_idle() {
    let mut rig = lending();
    let queue = rig.join("Q");
    let Grant { shape, segment, .. } = rig.borrow_for_put(queue).unwrap();
    let lane = Lane::new(shape, |length| SharedMemory::map(segment.0.unwrap(), length)).unwrap();
    let descriptor = MQMD { Priority: 0, Persistence: 0, ..MQMD::default() };
    let cargo = Cargo { descriptor: &descriptor, expires: Some(rig.backend.now.wall + 100), body: b"brief" };
    for _ in 0..300 {
        lane.put(&cargo, &mut 0).unwrap();
        rig.pass(1000);
    }
    assert_eq!(rig.depth(queue), 0);
}
