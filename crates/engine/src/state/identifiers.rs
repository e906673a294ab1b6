//! Identifiers that no run of this queue manager has given before.
//!
//! They count up from the seed, which is the time. The clock may be set back, so the journal also holds a ceiling that
//! is always well above the last one given, and the next run starts beyond that.

use super::changes::Changes;
use super::record::{QUEUE_MANAGER, Stored};
use openmqi_model::{Descriptor, Id, Name};
use openmqi_protocol::PutOptions;

/// How far ahead the ceiling is set. It moves when half of the gap is used, so the other half lasts until the new
/// ceiling is on disk.
const RESERVED: u64 = 1 << 36;

/// Consecutive identifiers of one queue manager. The engine has one, and so has each program that puts in a lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdSequence {
    prefix: [u8; 16],
    last: u64,
}

impl IdSequence {
    fn of(queue_manager: Name, last: u64) -> Self {
        let mut prefix = *b"AMQ             ";
        prefix[4..].copy_from_slice(&queue_manager.0[..12]);
        Self { prefix, last }
    }

    /// The sequence whose next `count` identifiers end with `last`.
    pub fn ending_with(last: Id, count: u32) -> Self {
        let prefix = *last.0.first_chunk().expect("an id has 24 bytes");
        Self { prefix, last: Self::number_of(last).wrapping_sub(count.into()) }
    }

    /// How many more identifiers the sequence gives, up to and including `last`.
    #[inline]
    pub fn count_until(&self, last: Id) -> u64 {
        Self::number_of(last).wrapping_sub(self.last)
    }

    /// The MsgId of a put, from the one that its caller gave. A publisher that reuses its MQMD would give every
    /// publication one MsgId, so that of its `last_publication` counts as none.
    #[inline(always)]
    pub fn message_id_for(&mut self, given: Id, options: PutOptions, last_publication: Option<&Id>) -> Id {
        let is_new = options.contains(PutOptions::NEW_MSG_ID) || given == Id::NONE || last_publication == Some(&given);
        if is_new { self.take() } else { given }
    }

    /// The CorrelId of a put, from the one that its caller gave.
    #[inline(always)]
    pub fn correlation_id_for(&mut self, given: Id, options: PutOptions) -> Id {
        if options.contains(PutOptions::NEW_CORREL_ID) { self.take() } else { given }
    }

    #[inline]
    fn take(&mut self) -> Id {
        self.last = self.last.wrapping_add(1);
        let mut id = Id::NONE;
        id.0[..16].copy_from_slice(&self.prefix);
        id.0[16..].copy_from_slice(&self.last.to_be_bytes());
        id
    }

    #[inline]
    pub(crate) fn number_of(id: Id) -> u64 {
        u64::from_be_bytes(*id.0.last_chunk().expect("an id has 24 bytes"))
    }
}

pub struct Identifiers {
    /// Serials number objects, records and places in queues. They are unique among what is stored.
    last_serial: u64,
    sequence: IdSequence,
    /// The last unique number that had been given when the ceiling last moved.
    reserved_at: u64,
    /// Whether the journal still has an earlier run's ceiling, because the disk was full at the start.
    is_unrecorded: bool,
}

impl Identifiers {
    pub fn new(queue_manager: Name, seed: u64) -> Self {
        let sequence = IdSequence::of(queue_manager, seed);
        Self { last_serial: QUEUE_MANAGER, sequence, reserved_at: seed, is_unrecorded: false }
    }

    #[inline]
    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    /// Makes sure that a serial which a record holds is not given again.
    pub fn restore_serial(&mut self, serial: u64) {
        self.last_serial = self.last_serial.max(serial);
    }

    pub fn restore_ceiling(&mut self, ceiling: u64) {
        if self.sequence.last < ceiling {
            // The seed still counts, so that two copies of one queue manager do not start at the same place.
            self.sequence.last = ceiling.wrapping_add(self.sequence.last % RESERVED);
            self.reserved_at = self.sequence.last;
        }
    }

    #[inline]
    pub fn new_id(&mut self) -> Id {
        self.sequence.take()
    }

    /// Gives a put its MsgId and CorrelId.
    #[inline]
    pub fn identify(&mut self, descriptor: &mut Descriptor, options: PutOptions, last_publication: Option<&Id>) {
        descriptor.message_id = self.sequence.message_id_for(descriptor.message_id, options, last_publication);
        descriptor.correlation_id = self.sequence.correlation_id_for(descriptor.correlation_id, options);
    }

    pub fn next_unique(&mut self) -> u64 {
        IdSequence::number_of(self.new_id())
    }

    /// Sets aside `count` identifiers for a program to give by itself, and returns the last of them.
    pub fn reserve_block(&mut self, count: u32) -> Id {
        self.sequence.last = self.sequence.last.wrapping_add(count.into());
        self.new_id()
    }

    /// Whether the step that is ending must move the ceiling.
    #[inline]
    pub fn nears_ceiling(&self) -> bool {
        self.sequence.last.wrapping_sub(self.reserved_at) > RESERVED / 2
    }

    /// A run has started, and the journal does not have its ceiling yet.
    pub fn expect_new_ceiling(&mut self) {
        self.is_unrecorded = true;
    }

    pub fn lacks_ceiling(&self) -> bool {
        self.is_unrecorded
    }

    #[cold]
    pub fn raise_ceiling(&mut self, changes: &mut Changes) {
        (self.reserved_at, self.is_unrecorded) = (self.sequence.last, false);
        changes.set(QUEUE_MANAGER, Stored::Ceiling(self.sequence.last.wrapping_add(RESERVED)));
    }
}
