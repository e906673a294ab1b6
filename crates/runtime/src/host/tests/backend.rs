//! Lets the engine's test rig drive a host. The simulator includes this file too.

use openmqi_abi::Failure;
use openmqi_engine::{ConnectionId, Principal};
use openmqi_journal::FakeDisk;
use openmqi_protocol::{Reply, Request};

use super::Host;
use super::rig::Backend;

impl Backend for Host<FakeDisk> {
    fn arrive(&mut self) -> ConnectionId {
        Host::arrive(self, &Principal { is_owner: true, ..Principal::default() })
    }

    fn depart(&mut self, id: ConnectionId) {
        Host::depart(self, id);
    }

    fn submit(&mut self, id: ConnectionId, request: Request) {
        Host::submit(self, id, request);
    }

    fn flush(&mut self) -> Result<(), Failure> {
        Host::flush(self)
    }

    fn poll_reply(&mut self) -> Option<(ConnectionId, Reply)> {
        Host::poll_reply(self)
    }
}
