//! How far each handle has come in a group or a logical message, and what that allows it to do next.

use std::sync::Arc;

use super::claims::Reader;
use super::connection::Target;
use super::shelf::Position;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_model::{Group, Place};
use openmqi_protocol::Handle;

/// What a handle remembers beyond its cursor. One that meets no group, lock or mark never has any.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub putting: Option<Unfinished>,
    pub getting: Option<Unfinished>,
    pub browsing: Option<Unfinished>,
    /// While browsing in logical order, the first item of the latest group: the next group is sought beyond it.
    pub group_start: Option<Position>,
    /// Set once the handle has locked or marked a message.
    pub claimant: Option<Reader>,
}

/// The two sequences that a unit of work can change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Putting,
    Getting,
}

/// A group or a logical message that a handle has begun.
#[derive(Clone, Copy)]
pub(super) struct Unfinished {
    pub last: Group,
    pub next: Place,
    pub manner: Manner,
}

/// How an item was put or got.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub logical: bool,
    pub syncpoint: bool,
    pub persistent: bool,
}

/// Where a handle stood before a unit of work moved it.
pub(super) struct Checkpoint {
    pub handle: Handle,
    pub side: Side,
    stood: Option<Unfinished>,
}

impl Progress {
    fn side(&mut self, side: Side) -> &mut Option<Unfinished> {
        match side {
            Side::Putting => &mut self.putting,
            Side::Getting => &mut self.getting,
        }
    }
}

impl Unfinished {
    pub fn after(last: Group, manner: Manner) -> Option<Self> {
        Some(Self { last, next: last.successor()?, manner })
    }

    pub fn abandoned(&self) -> Failure {
        if self.last.ends_message() {
            Reason::INCOMPLETE_GROUP.because("the handle's group has not had its last message")
        } else {
            Reason::INCOMPLETE_MSG.because("the handle's logical message has not had its last segment")
        }
    }

    /// Holds an item to what went before it. A fault fails a call in logical order, and warns the first call out of it.
    pub fn check(&self, item: &Group, manner: Manner, side: Side) -> Result<Option<Failure>, Failure> {
        let strays = item.place() != self.next || item.is_in_group() != self.last.is_in_group();
        let fault = if strays || !self.last.ends_message() && !item.is_segment() {
            self.abandoned()
        } else if side == Side::Putting && manner.persistent != self.manner.persistent {
            Reason::INCONSISTENT_PERSISTENCE.because("a group or a logical message has one persistence throughout")
        } else if manner.syncpoint != self.manner.syncpoint {
            Reason::INCONSISTENT_UOW
                .because("a group or a logical message is under syncpoint throughout, or not at all")
        } else {
            return Ok(None);
        };
        if manner.logical { Err(fault) } else { Ok(self.manner.logical.then_some(fault)) }
    }
}

impl Engine {
    pub(super) fn progress_mut(&mut self, id: ConnectionId, handle: Handle) -> Option<&mut Progress> {
        let open = self.connection_mut(id).open_queue_mut(handle)?;
        Some(Arc::make_mut(open.progress.get_or_insert_default()))
    }

    /// Notes that the handle has put or got this item.
    pub(super) fn advance(&mut self, id: ConnectionId, handle: Handle, side: Side, item: Group, manner: Manner) {
        let Some(progress) = self.progress_mut(id, handle) else { return };
        let stood = std::mem::replace(progress.side(side), Unfinished::after(item, manner));
        if manner.syncpoint {
            self.connection_mut(id).work.remember(Checkpoint { handle, side, stood });
        }
    }

    pub(super) fn rewind(&mut self, id: ConnectionId, Checkpoint { handle, side, stood }: Checkpoint) {
        if let Some(progress) = self.progress_mut(id, handle) {
            *progress.side(side) = stood;
        }
    }

    /// The warning for closing a handle partway through something that it was putting or getting in logical order.
    pub(super) fn left_unfinished(&self, id: ConnectionId, handle: Handle) -> Option<Failure> {
        let Target::Queue(open) = &self.connection(id).handles.get(&handle)?.target else { return None };
        let progress = open.progress.as_ref()?;
        let begun = [progress.putting, progress.getting].into_iter().flatten().find(|begun| begun.manner.logical)?;
        Some(begun.abandoned())
    }
}
