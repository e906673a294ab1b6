//! Room on the disk. Nothing is accepted that could not then be written, and so an append never finds the disk full.

use std::mem;

use foldhash::HashSet;

use super::command_server::COMMAND_QUEUE;
use super::held_room::{HeldRoom, HeldTotal};
use super::queue::{Queue, QueueId};
use super::reports::later_report_length;
use super::shelf::Entry;
use super::store::ContentId;
use super::{Engine, Notice};
use openmqi_abi::{Failure, MQACT_REMOVE, MQACT_REMOVEALL, MQUS_TRANSMISSION, Reason};
use openmqi_admin::authority::AuthorityAction;
use openmqi_admin::{Admission, Attribute, Command, Protect, Value};
use openmqi_model::Message;

/// What a record takes besides its value, with a seal, and then the sector in which it is removed.
const RECORD: u64 = 1024;
/// What an entry that is written again takes besides its label, unless it names its putter. Its removal has room already.
const ENTRY_REWRITE: u64 = 80;
/// What a definition is taken to need. The margins allow for a long one.
const DEFINITION: u64 = 4096;
/// What a report gains in a transmission header or a dead-letter header.
const HEADERS: u64 = 640;
/// For the replies to a PCF request that changes something, or inquires about one object.
const REPLIES: u64 = 16 << 10;
/// For the record in which a sender channel puts a message in doubt, should it go in a batch by itself.
pub(super) const BATCH_RECORD: u64 = 512;

/// The host's side: space that it has set aside.
pub trait Reserve: Send {
    /// Whether records of this many bytes can be written, and every record that is stored removed after them.
    /// For `growth`, there must also be room to reclaim space.
    fn covers(&self, bytes: u64, growth: bool) -> bool;
}

/// As the disk fills these are refused in turn, so that what helps to empty it goes on longest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Need {
    #[default]
    Message,
    Bookkeeping,
    Remedy,
    /// What a start or a clean stop writes.
    Restart,
    /// Its space has been held since its cause was accepted, and was just released.
    Reserved,
}

impl Need {
    /// What must be left afterwards. The last of it is for what is never refused, such as a channel's state.
    fn margin(self) -> u64 {
        match self {
            Self::Message => 192 << 10,
            Self::Bookkeeping => 128 << 10,
            Self::Remedy => 64 << 10,
            Self::Restart => 24 << 10,
            Self::Reserved => 16 << 10,
        }
    }
}

#[derive(Default)]
pub(super) struct Room {
    reserve: Option<Box<dyn Reserve>>,
    /// To the step in hand, to open units of work, and to batches that are not durable yet.
    promised: u64,
    /// The part of that which is the step's.
    step: u64,
    /// The messages that the step has room for, however many queues take them.
    counted: HashSet<ContentId>,
    /// For the reports, replies and channel records that accepted messages will cause.
    pub held: HeldTotal,
    is_full: bool,
}

impl Room {
    /// Takes what the step was promised, for the unit of work or the batch that carries it on.
    #[inline]
    pub fn carry(&mut self) -> u64 {
        if self.step > 0 {
            self.counted.clear();
        }
        mem::take(&mut self.step)
    }

    /// Makes what was carried the step's again.
    pub fn take_back(&mut self, bytes: u64) {
        self.step += bytes;
    }

    /// What was carried is written, or never will be.
    #[inline]
    pub fn end(&mut self, bytes: u64) {
        self.promised -= bytes;
    }

    /// Whether there is room for this much more.
    pub fn has(&self, bytes: u64, need: Need) -> bool {
        let Some(reserve) = &self.reserve else { return true };
        let covers = |need: Need| {
            reserve.covers(self.promised + self.held.bytes() + bytes + need.margin(), need == Need::Message)
        };
        match need {
            Need::Message => covers(need),
            // It is a refusal of growth that makes the journal look for space to reclaim.
            _ => covers(need) || covers(Need::Message),
        }
    }

    /// Says whether the step may write this much more.
    pub fn claim(&mut self, bytes: u64, need: Need) -> bool {
        let is_granted = self.has(bytes, need);
        if is_granted && self.reserve.is_some() {
            self.promised += bytes;
            self.step += bytes;
        }
        is_granted
    }

    /// Makes part of what the step has claimed last as long as its holder does.
    fn hold_claimed(&mut self, bytes: u64) -> HeldRoom {
        self.promised -= bytes;
        self.step -= bytes;
        HeldRoom::new(bytes, &self.held)
    }

    /// For a non-persistent message that a clean stop would journal as if it were persistent.
    pub fn claim_for_journaling(&mut self, entry: &Entry) -> bool {
        self.claim(size_of(&entry.label) + entry.message.as_ref().map_or(0, size_of), Need::Bookkeeping)
    }

    /// Whether a message's new BackoutCount may be written. If not, it lasts until the next restart.
    pub fn claim_for_rewrite(&mut self, entry: &Entry) -> bool {
        let overhead = if entry.label.warrant.is_some() { RECORD } else { ENTRY_REWRITE };
        let bytes = || overhead + borsh::object_length(&entry.label).unwrap_or(0) as u64;
        entry.stored && self.claim(bytes(), Need::Bookkeeping)
    }

    /// For a message that a clean stop would save.
    pub fn claim_for_keeping(&mut self, message: &Message, entries: &impl borsh::BorshSerialize) -> bool {
        self.claim(size_of(message) + size_of(entries), Need::Bookkeeping)
    }
}

impl Engine {
    /// From now on, work is refused unless `reserve` has room for it.
    pub fn reserve_with(&mut self, reserve: Box<dyn Reserve>) {
        self.room.reserve = Some(reserve);
    }

    /// How many bytes of records the reserve must go on covering.
    pub fn promised_bytes(&self) -> u64 {
        self.room.promised + self.room.held.bytes() + Need::Message.margin()
    }

    /// For a persistent message that is about to be staged, and for what it will make the queue manager write later.
    pub(super) fn claim_room_for_entry(&mut self, queue: QueueId, entry: &mut Entry) -> Result<(), Failure> {
        let holder = self.queues.get(queue)?;
        entry.label.held_room = HeldRoom::default();
        if self.room.reserve.is_none() || !holder.is_durable() {
            return Ok(());
        }
        let (content, later) = (entry.label.content, later_bytes(holder, entry));
        let message = entry.message.as_ref().filter(|_| !self.room.counted.contains(&content));
        let bytes = size_of(&entry.label) + message.map_or(0, size_of) + later;
        if entry.label.need == Need::Message {
            self.claim_room_for_messages(bytes)?;
        } else if !self.room.claim(bytes, entry.label.need) {
            return Err(disk_full());
        }
        self.room.counted.insert(content);
        entry.label.held_room = self.room.hold_claimed(later);
        Ok(())
    }

    pub(super) fn claim_room_to_retain(&mut self, topic: &str, message: &Message) -> Result<(), Failure> {
        if !message.descriptor.is_persistent() {
            return Ok(());
        }
        self.claim_room_for_messages(topic.len() as u64 + size_of(message))
    }

    /// For what another queue manager asks to be stored. It waits, as that one's messages would.
    pub(super) fn claim_room_for_relation(&mut self, record: &impl borsh::BorshSerialize) -> Result<(), Failure> {
        self.claim_room_for_messages(size_of(record))
    }

    fn claim_room_for_messages(&mut self, bytes: u64) -> Result<(), Failure> {
        let is_full = !self.room.claim(bytes, Need::Message);
        if mem::replace(&mut self.room.is_full, is_full) != is_full {
            let line = if is_full { FULL } else { "the disk has room for persistent messages again" };
            self.notices.push_back(Notice::Log(line.into()));
        }
        if is_full { Err(disk_full()) } else { Ok(()) }
    }

    pub(super) fn claim_room_for_definition(&mut self, need: Need) -> Result<(), Failure> {
        if self.room.claim(DEFINITION, need) {
            return Ok(());
        }
        Err(Reason::RESOURCE_PROBLEM.because("the disk is too full to store a definition; free some space"))
    }

    /// Those that only look, remove, start or stop need none.
    pub(super) fn claim_room_for_command(&mut self, command: &Command) -> Result<(), Failure> {
        match command {
            Command::Define { .. } => self.claim_room_for_definition(Need::Bookkeeping),
            // A rule is rewritten when items leave its list.
            Command::Admission(Admission::SetRule { action: MQACT_REMOVE | MQACT_REMOVEALL, settings, .. })
                if !settings.iter().any(|(_, value)| matches!(value, Value::Texts(_))) =>
            {
                Ok(())
            }
            Command::Alter { .. }
            | Command::AlterSubscription { .. }
            | Command::Authority { action: AuthorityAction::Set, .. }
            | Command::Admission(Admission::SetRule { .. })
            | Command::Protect(Protect { key: Some(_), .. }) => self.claim_room_for_definition(Need::Remedy),
            Command::Delete { .. }
            | Command::DeleteSubscription { .. }
            | Command::ClearQueue { .. }
            | Command::ClearRetained { .. }
            | Command::Display { .. }
            | Command::Start { .. }
            | Command::Stop { .. }
            | Command::Authority {
                action: AuthorityAction::Delete { .. } | AuthorityAction::Display | AuthorityAction::DisplayEntity,
                ..
            }
            | Command::Admission(
                Admission::RefreshSecurity { .. }
                | Admission::StopChannel(_)
                | Admission::StopConnection { .. }
                | Admission::Channel { .. },
            )
            | Command::Protect(Protect { key: None, .. })
            | Command::Hierarchy(_)
            | Command::Ping => Ok(()),
        }
    }
}

const FULL: &str = "the disk has no room for a persistent message; get messages, or free some space";

pub(super) fn disk_full() -> Failure {
    Reason::Q_SPACE_NOT_AVAILABLE.because(FULL)
}

/// What a persistent message's removal from this queue can make the queue manager write, beyond the removal itself.
fn later_bytes(queue: &Queue, entry: &Entry) -> u64 {
    let Some(message) = &entry.message else { return 0 };
    let report = later_report_length(message, &entry.label).map_or(0, |length| {
        size_of(&entry.label) + size_of(message) - message.body.len() as u64 + length as u64 + HEADERS
    });
    if queue.name == COMMAND_QUEUE {
        // A reply may quote the request, and be written twice. A request that is refused becomes a dead letter.
        report + REPLIES + 3 * size_of(message)
    } else if queue.attributes.integer(Attribute::USAGE) == MQUS_TRANSMISSION {
        report + BATCH_RECORD
    } else {
        report
    }
}

fn size_of(value: &(impl borsh::BorshSerialize + ?Sized)) -> u64 {
    RECORD + borsh::object_length(value).unwrap_or(0) as u64
}

/// A want of disk or memory says nothing about the message or its queue, so no copy is dropped or dead-lettered for it.
pub(super) fn is_shortage(refusal: &Failure) -> bool {
    matches!(refusal.reason, Reason::Q_SPACE_NOT_AVAILABLE | Reason::STORAGE_NOT_AVAILABLE)
}
