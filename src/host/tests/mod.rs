//! The whole queue manager on a disk that drops whatever was not synced.

mod commands;
mod consumers;
mod durability;
mod protection;
mod repair;

use super::Host;
use crate::abi::Failure;
use crate::engine::Role;
use crate::engine::tests::rig::{Backend, Rig, parse};
use crate::engine::{ConnectionId, Principal};
use crate::journal::FakeDisk;
use crate::message::Name;
use crate::protocol::{Reply, Request};

type HostRig = Rig<Host<FakeDisk>>;

/// Recovers the queue manager on the disk, or founds one with a queue `Q`.
fn start(disk: &FakeDisk) -> HostRig {
    Rig::new(Host::open(Role::Guest, Name::new("QM"), Some(disk.clone()), vec![parse("DEFINE QLOCAL(Q)")]).unwrap())
}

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
