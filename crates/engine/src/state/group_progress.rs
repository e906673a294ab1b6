//! How far each handle has come in a group or a logical message, and what that allows it to do next.

use super::browse_locks::Reader;
use super::message_list::Position;
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Group, Place};
use openmqi_protocol::Handle;

/// What a handle remembers beyond its cursor. One that meets no group, lock or mark never has any.
#[derive(Clone, Default)]
pub struct GroupProgress {
    pub putting: Option<UnfinishedGroup>,
    pub getting: Option<UnfinishedGroup>,
    pub browsing: Option<UnfinishedGroup>,
    /// While browsing in logical order, the first item of the latest group: the next group is sought beyond it.
    pub group_start: Option<Position>,
    /// Set once the handle has locked or marked a message.
    pub lock_owner: Option<Reader>,
}

/// The two sequences that a unit of work can change.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Putting,
    Getting,
}

/// A group or a logical message that a handle has begun.
#[derive(Clone, Copy)]
pub struct UnfinishedGroup {
    pub last: Group,
    pub next: Place,
    pub item_options: ItemOptions,
}

/// How an item was put or got.
#[derive(Clone, Copy)]
pub struct ItemOptions {
    pub logical: bool,
    pub syncpoint: bool,
    pub persistent: bool,
}

/// Where a handle stood before a unit of work moved it.
pub struct GroupCheckpoint {
    pub handle: Handle,
    pub direction: Direction,
    pub earlier: Option<UnfinishedGroup>,
}

impl GroupProgress {
    pub fn direction(&mut self, direction: Direction) -> &mut Option<UnfinishedGroup> {
        match direction {
            Direction::Putting => &mut self.putting,
            Direction::Getting => &mut self.getting,
        }
    }
}

impl UnfinishedGroup {
    pub fn after(last: Group, item_options: ItemOptions) -> Option<Self> {
        Some(Self { last, next: last.successor()?, item_options })
    }

    pub fn abandoned(&self) -> Failure {
        if self.last.ends_message() {
            Reason::INCOMPLETE_GROUP.because("the handle's group has not had its last message")
        } else {
            Reason::INCOMPLETE_MSG.because("the handle's logical message has not had its last segment")
        }
    }

    /// Holds an item to what went before it. A fault fails a call in logical order, and warns the first call out of it.
    pub fn check(
        &self,
        item: &Group,
        item_options: ItemOptions,
        direction: Direction,
    ) -> Result<Option<Failure>, Failure> {
        let orphans = item.place() != self.next || item.is_in_group() != self.last.is_in_group();
        let fault = if orphans || !self.last.ends_message() && !item.is_segment() {
            self.abandoned()
        } else if direction == Direction::Putting && item_options.persistent != self.item_options.persistent {
            Reason::INCONSISTENT_PERSISTENCE.because("a group or a logical message has one persistence throughout")
        } else if item_options.syncpoint != self.item_options.syncpoint {
            Reason::INCONSISTENT_UOW
                .because("a group or a logical message is under syncpoint throughout, or not at all")
        } else {
            return Ok(None);
        };
        if item_options.logical { Err(fault) } else { Ok(self.item_options.logical.then_some(fault)) }
    }
}
