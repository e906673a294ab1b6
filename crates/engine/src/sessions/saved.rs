//! What the journal holds of a session: the number of its last recorded call that stored anything.
//!
//! It is written in that call's own batch. So after a restart or a failover, a get that was only waiting is known to
//! have taken nothing, and its client carries on.

use std::collections::BTreeMap;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::SESSION_KEPT_FOR;
use crate::Engine;
use crate::record::{RecordKind, Stored};
use crate::room::Need;
use openmqi_model::{Charge, Id};
use openmqi_protocol::{LastCall, Resume};

/// What the record takes on the disk, with the sector in which it is removed.
const RECORD_BYTES: u64 = 1100;
/// What it takes in memory after a restart.
const EARLIER_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedSession {
    id: Id,
    last_storing_call: u64,
}

/// The sessions that a restart found.
#[derive(Default)]
pub(super) struct EarlierSessions {
    all: BTreeMap<Id, EarlierSession>,
    /// When they are forgotten.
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

impl Engine {
    /// Gives the record's id, unless the disk is too full. Then a record that `exists` is removed, since it would be wrong.
    pub(super) fn save_session(&mut self, record: u64, id: Id, last_storing_call: u64, exists: bool) -> Option<u64> {
        if self.room.claim(RECORD_BYTES, Need::Bookkeeping) {
            self.store.set(record, Stored::Session(SavedSession { id, last_storing_call }));
            return Some(record);
        }
        if exists {
            self.remove_saved_session(record);
        }
        None
    }

    pub(super) fn remove_saved_session(&mut self, record: u64) {
        self.store.remove(RecordKind::Session, record);
    }

    pub(crate) fn restore_session(&mut self, record: u64, saved: SavedSession) {
        let _charge = self.memory.charge(EARLIER_BYTES);
        let earlier = &mut self.sessions.earlier;
        earlier.all.insert(saved.id, EarlierSession { record, last_storing_call: saved.last_storing_call, _charge });
        earlier.deadline = Some(self.now.steady + SESSION_KEPT_FOR);
    }

    pub(super) fn forget_earlier_sessions_if_due(&mut self) {
        if self.sessions.earlier.deadline.is_some_and(|due| due <= self.now.steady) {
            let earlier = std::mem::take(&mut self.sessions.earlier);
            earlier.all.into_values().for_each(|session| self.remove_saved_session(session.record));
            self.conclude(None);
        }
    }
}
