//! How far each handle has come in a group or a logical message, and what that allows it to do next.

use super::browse_locks::Reader;
use super::message_list::Position;
use openmqi_abi::{Failure, Reason};
use openmqi_model::{Group, GroupPosition};
use openmqi_protocol::Handle;

/// A handle's state for groups, segments, locks and marks. A handle that uses none of those never has one.
#[derive(Clone, Default)]
pub struct GroupProgress {
    pub putting: Option<UnfinishedGroup>,
    pub getting: Option<UnfinishedGroup>,
    pub browsing: Option<UnfinishedGroup>,
    /// During a browse in logical order, this is the first item of the latest group. The search for the next group
    /// starts after it.
    pub group_start: Option<Position>,
    /// This is set once the handle has locked or marked a message.
    pub lock_owner: Option<Reader>,
}

/// Whether a handle's group is one that it puts or one that it gets. A backout rewinds both.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Putting,
    Getting,
}

/// A group or a logical message that a handle has begun.
#[derive(Clone, Copy)]
pub struct UnfinishedGroup {
    pub last: Group,
    pub next: GroupPosition,
    pub item_options: ItemOptions,
}

/// How an item was put or got.
#[derive(Clone, Copy)]
pub struct ItemOptions {
    pub logical: bool,
    pub syncpoint: bool,
    pub persistent: bool,
}

/// A handle's position in a group before a unit of work moved it. A backout restores it.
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

    /// Checks that an item properly follows the one before it. If it does not, a call in logical order fails, and the
    /// first call that leaves logical order gets a warning.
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
