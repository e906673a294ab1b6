//! Reports on messages that have been got or have expired. Neither can be refused, so a report that finds no room is
//! owed: the message stays where it was, in memory or in the journal, on no queue, until its report has been put.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::held_room::HeldRoom;
use super::owed::{Allowance, Delay, LineId, LineKind, MemoryAllowance, OwedItem};
use super::record::Stored;
use super::reports::{Occasion, reply_address};
use super::resolve::Address;
use super::room::Need;
use super::shelf::{Entry, Label, Position};
use super::work::Arrival;
use super::{ConnectionId, ContentId, Engine, Notice};
use openmqi_abi::{Failure, Reason};
use openmqi_model::Message;

/// Asks the journal for messages on the queue manager's own behalf. No connection has this number.
const NO_CONNECTION: ConnectionId = ConnectionId(0);

/// How a message left its queue. It is part of the stored format.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(super) enum Removal {
    Delivered,
    Expired,
}

impl Removal {
    pub fn occasion(self) -> Occasion {
        match self {
            Self::Delivered => Occasion::Delivery,
            Self::Expired => Occasion::Expiry,
        }
    }
}

pub(super) struct OwedReport {
    removal: Removal,
    to: Address,
    position: Position,
    pub cause: Entry,
}

/// What takes the place of the cause's entry in the journal. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct SavedReport {
    removal: Removal,
    to: Address,
    pub position: Position,
    pub label: Box<Label>,
    held_room: u64,
}

impl Engine {
    /// Disposes of a message that has left its shelf outside any unit of work, and makes or owes the report it asks for.
    pub(super) fn remove_with_report(
        &mut self,
        removal: Removal,
        position: Position,
        mut cause: Entry,
        message: &Message,
    ) {
        if self.try_report(removal, &mut cause.label, message, MemoryAllowance::OneBeyond) {
            self.settle();
            self.store.drop_entry(position, &cause);
        } else {
            self.owe_report(removal, reply_address(message), position, cause);
        }
    }

    /// Takes a message that asks for a COD into a unit of work. `is_own` if the same unit of work put it.
    /// The report joins the unit of work if there is room, and is otherwise owed from the commit.
    pub(super) fn hold_with_report(
        &mut self,
        id: ConnectionId,
        mut taken: Arrival,
        message: &Message,
        is_own: bool,
    ) -> Result<(), Failure> {
        let is_made = self.connection(id).work.unreported.is_empty()
            && self.try_report(Removal::Delivered, &mut taken.entry.label, message, MemoryAllowance::Reserve);
        let work = &mut self.connection_mut(id).work;
        if !is_made {
            work.unreported.insert(taken.position, reply_address(message));
        }
        if !is_own {
            self.hold(id, taken);
        } else if !is_made {
            work.own_unreported.push(taken);
        }
        self.grow_unit_of_work(id, 1 + usize::from(!is_made))?;
        self.settle_in_unit_of_work(id, None)
    }

    /// Stages the report in the room that was held for it, unless that fails or it would overtake one that is owed.
    fn try_report(&mut self, removal: Removal, cause: &mut Label, message: &Message, memory: MemoryAllowance) -> bool {
        let is_behind = self.owed.has_lines() && self.owed.has_line(self.report_line(reply_address(message), cause));
        !is_behind && self.report_in_held_room(removal, cause, message, memory).is_ok()
    }

    fn report_in_held_room(
        &mut self,
        removal: Removal,
        cause: &mut Label,
        message: &Message,
        memory: MemoryAllowance,
    ) -> Result<(), Failure> {
        cause.held_room.release();
        let disk = if cause.held_room.bytes() > 0 { Need::Reserved } else { Need::Bookkeeping };
        self.stage_report(removal.occasion(), message, cause, Allowance { disk, memory })
            .inspect_err(|_| cause.held_room.hold(&self.room.held))
    }

    fn report_line(&self, to: Address, cause: &Label) -> LineId {
        self.line_to(to, LineKind::Reports { persistent: cause.persistent })
    }

    /// The record goes in the batch that would have removed the message, and takes no more room than that removal.
    pub(super) fn owe_report(&mut self, removal: Removal, to: Address, position: Position, cause: Entry) {
        let report = OwedReport { removal, to, position, cause };
        self.save_owed_report(&report);
        self.owe(self.report_line(to, &report.cause.label), OwedItem::Report(Box::new(report)));
    }

    fn save_owed_report(&mut self, &OwedReport { removal, to, position, ref cause }: &OwedReport) {
        if cause.stored {
            let (label, held_room) = (cause.label.clone(), cause.label.held_room.bytes());
            let saved = SavedReport { removal, to, position, label, held_room };
            self.store.set(position.serial, Stored::OwedReport(Box::new(saved)));
        }
    }

    pub(super) fn restore_owed_report(
        &mut self,
        SavedReport { removal, to, position, mut label, held_room }: SavedReport,
    ) {
        self.store.count_restored(label.content);
        label.held_room = HeldRoom::new(held_room, &self.room.held);
        let cause = Entry { label, message: None, stored: true };
        self.memory.charge_entry(&cause, 0);
        let line = self.report_line(to, &cause.label);
        self.owe(line, OwedItem::Report(Box::new(OwedReport { removal, to, position, cause })));
    }

    /// For a clean stop. Says whether the journal has it.
    pub(super) fn keep_owed_report(&mut self, report: &mut OwedReport) -> bool {
        if !report.cause.stored && self.room.claim_for_journaling(&report.cause) {
            self.store.add_content(&mut report.cause);
            self.save_owed_report(report);
        }
        report.cause.stored
    }

    pub(super) fn send_owed_report(&mut self, report: &mut OwedReport) -> Result<(), Delay> {
        let OwedReport { removal, position, cause, .. } = report;
        let frees_cause = cause.message.as_ref().is_some_and(|message| Arc::strong_count(message) == 1);
        let memory = if frees_cause { MemoryAllowance::Replacement } else { MemoryAllowance::OneBeyond };
        match self.store.message_of(cause, NO_CONNECTION) {
            Ok(Some(message)) => {
                self.report_in_held_room(*removal, &mut cause.label, &message, memory).map_err(Delay::Refused)?;
            }
            Ok(None) => return Err(Delay::Loading(cause.label.content)),
            Err(failure) if failure.reason == Reason::SECURITY_ERROR => return Err(Delay::Refused(failure)),
            Err(failure) => {
                self.notices.push_back(Notice::Log(format!("a message goes without its report: {failure}")))
            }
        }
        self.store.drop_entry(*position, cause);
        Ok(())
    }

    /// Disposes of an expired message that has left its shelf.
    pub(super) fn discard_expired(&mut self, position: Position, entry: Entry) {
        if !Occasion::Expiry.is_asked_by(&entry.label) {
            return self.store.drop_entry(position, &entry);
        }
        match entry.message.clone() {
            Some(message) => self.remove_with_report(Removal::Expired, position, entry, &message),
            None => {
                // Its record stays until the batch that holds the report, so a crash cannot lose that.
                self.store.wanted.push_back((NO_CONNECTION, entry.label.content));
                self.expiring.push_back((position, entry));
            }
        }
    }

    /// Goes on with whatever report the message that was just read back is for.
    pub(super) fn report_on_loaded(&mut self, id: ConnectionId, content: ContentId) {
        if id != NO_CONNECTION {
            return;
        }
        self.send_due_lines();
        let waiting = self.expiring.iter().position(|(_, entry)| entry.label.content == content);
        let Some((position, entry)) = waiting.and_then(|index| self.expiring.remove(index)) else { return };
        match self.store.message_of(&entry, id) {
            Ok(Some(message)) => self.remove_with_report(Removal::Expired, position, entry, &message),
            Ok(None) => self.expiring.push_back((position, entry)),
            Err(failure) if failure.reason == Reason::SECURITY_ERROR => {
                self.protection.unreported.push((position, entry))
            }
            Err(failure) => {
                self.notices.push_back(Notice::Log(format!("an expired message goes without its report: {failure}")));
                self.store.drop_entry(position, &entry);
            }
        }
        self.conclude(None);
    }
}
