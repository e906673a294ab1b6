//! What the journal holds of a session: the number of its last recorded call that stored anything.
//!
//! It is written in that call's own batch. So after a restart or a failover, a get that was only waiting is known to
//! have taken nothing, and its client carries on.

use std::collections::BTreeMap;
use std::time::Duration;

use super::table::{SESSION_KEPT_FOR, Sessions};
use crate::state::clock::Now;
use crate::state::disk::{DiskNeed, DiskSpace};
use crate::state::memory::Memory;
use crate::state::record::saved::SavedSession;
use crate::state::record::{RecordKind, Stored};
use crate::step::Step;
use openmqi_model::{Charge, Id};
use openmqi_protocol::{LastCall, Resume};

/// The bytes that a session's record takes on the disk, with the sector that is written to remove it.
const RECORD_BYTES: u64 = 1100;

/// The bytes that a session from before a restart takes in memory.
const EARLIER_BYTES: usize = 128;

/// The sessions that a restart found.
#[derive(Default)]
pub struct EarlierSessions {
    all: BTreeMap<Id, EarlierSession>,
    /// When these sessions are forgotten.
    pub deadline: Option<Duration>,
}

struct EarlierSession {
    record: u64,
    last_storing_call: u64,
    _charge: Charge,
}

impl EarlierSessions {
    pub fn last_call(&self, resume: &Resume) -> LastCall {
        match self.all.get(&resume.key.id) {
            Some(session) if session.last_storing_call <= resume.settled => LastCall::NothingStored,
            _ => LastCall::Unknown,
        }
    }
}

/// Journals a session, and gives the record's id. If the disk is too full it gives `None`, and removes a record that
/// `exists`, since that would now be wrong.
pub fn save_session(
    step: &mut Step,
    disk: &mut DiskSpace,
    record: u64,
    id: Id,
    last_storing_call: u64,
    exists: bool,
) -> Option<u64> {
    if disk.claim(&mut step.claim, RECORD_BYTES, DiskNeed::Bookkeeping) {
        step.changes.set(record, Stored::Session(SavedSession { id, last_storing_call }));
        return Some(record);
    }
    if exists {
        remove_saved_session(step, record);
    }
    None
}

pub fn remove_saved_session(step: &mut Step, record: u64) {
    step.changes.remove(RecordKind::Session, record);
}

pub fn restore_session(now: Now, memory: &Memory, sessions: &mut Sessions, record: u64, saved: SavedSession) {
    let _charge = memory.charge(EARLIER_BYTES);
    let earlier = &mut sessions.earlier;
    earlier.all.insert(saved.id, EarlierSession { record, last_storing_call: saved.last_storing_call, _charge });
    earlier.deadline = Some(now.steady + SESSION_KEPT_FOR);
}

/// Forgets the sessions from before the restart if their time is up, and says whether it was.
pub fn forget_earlier_sessions_if_due(step: &mut Step, sessions: &mut Sessions) -> bool {
    let is_due = sessions.earlier.deadline.is_some_and(|due| due <= step.now.steady);
    if is_due {
        let earlier = std::mem::take(&mut sessions.earlier);
        earlier.all.into_values().for_each(|session| remove_saved_session(step, session.record));
    }
    is_due
}
