//! What is going on, as attributes for DISPLAY. Nothing here changes the engine.

mod connections;
mod queues;
mod subscriptions;
mod topics;

pub(super) use subscriptions::OPTION_ATTRIBUTES;

use super::Engine;
use super::clock::{WallTime, local_date_and_time};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind};

/// How much a queue manager holds.
pub struct Holdings {
    pub messages: usize,
    /// Those that have a message.
    pub queues: usize,
    pub subscriptions: usize,
    pub retained: usize,
}

impl Engine {
    pub fn holdings(&self) -> Holdings {
        let depths = self.queues.ids().into_iter().filter_map(|id| Some(self.queues.get(id).ok()?.depth()));
        let depths: Vec<_> = depths.filter(|&depth| depth > 0).collect();
        Holdings {
            messages: depths.iter().sum(),
            queues: depths.len(),
            subscriptions: self.subscriptions.iter().count(),
            retained: self.retained.len(),
        }
    }

    pub(super) fn queue_manager_status(&self) -> Attributes {
        let mut status = Attributes::defaults(Kind::QueueManagerStatus);
        status.set(Attribute::QMNAME, &*self.config.name.text());
        status.set(Attribute::QMGR_STATUS, if self.quiescing { MQQMSTA_QUIESCING } else { MQQMSTA_RUNNING });
        status.set(Attribute::CONNS, count(self.programs().len()));
        status.set(Attribute::MEMUSED, count(self.memory.ledger.used() >> 20));
        status.set(Attribute::MEMLIMIT, count(self.memory.ledger.limit() >> 20));
        self.set_moment(&mut status, (Attribute::STARTDA, Attribute::STARTTI), Some(self.started));
        status
    }

    /// What has not happened has a blank date and time.
    pub(super) fn set_moment(&self, attributes: &mut Attributes, fields: (Attribute, Attribute), at: Option<WallTime>) {
        if let Some((date, time)) = at.map(|at| local_date_and_time(at, &self.config.time_zone)) {
            attributes.set(fields.0, date);
            attributes.set(fields.1, time);
        }
    }
}

/// A count stops at the largest number that an attribute holds.
pub(super) fn count(number: impl TryInto<i32>) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

fn yes_or_no(yes: bool) -> i32 {
    if yes { MQQSO_YES } else { MQQSO_NO }
}
