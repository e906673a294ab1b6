//! The whole queue manager on a disk that drops whatever was not synced.

mod commands;
mod consumers;
mod durability;
mod long_batches;
mod many_replies;
mod owed;
mod protection;
mod repair;
mod sealing;

use super::Host;

use crate::engine::Role;
use crate::engine::tests::rig::{Rig, parse};

use crate::journal::FakeDisk;
use crate::message::Name;

type HostRig = Rig<Host<FakeDisk>>;

/// Recovers the queue manager on the disk, or founds one with a queue `Q`.
fn start(disk: &FakeDisk) -> HostRig {
    Rig::new(Host::open(Role::Guest, Name::new("QM"), Some(disk.clone()), vec![parse("DEFINE QLOCAL(Q)")]).unwrap())
}
