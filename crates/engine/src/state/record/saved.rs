//! The records of owed messages, channels and sessions. Their bytes are a stored format.

use borsh::{BorshDeserialize, BorshSerialize};
use bytes::Bytes;

use crate::state::actor::Actor;
use crate::state::entry::Label;
use crate::state::message_list::Position;
use crate::state::path::Address;
use crate::state::queue::QueueId;
use crate::state::report_kind::ReportKind;
use openmqi_model::{Descriptor, Id, Name};
use openmqi_protocol::channel::Mark;

/// It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedActor {
    pub user: String,
    pub groups: Vec<String>,
    pub is_administrator: bool,
}

impl SavedActor {
    pub fn of(actor: &Actor) -> Self {
        Self { user: actor.user.clone(), groups: actor.groups.clone(), is_administrator: actor.is_administrator() }
    }
}

/// One reply that is owed. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedReply {
    pub descriptor: Descriptor,
    pub to: Address,
    pub actor: SavedActor,
    pub body: Bytes,
}

/// How a message left its queue. It is part of the stored format.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub enum Removal {
    Delivered,
    Expired,
}

impl Removal {
    pub fn report_kind(self) -> ReportKind {
        match self {
            Self::Delivered => ReportKind::Delivery,
            Self::Expired => ReportKind::Expiry,
        }
    }
}

/// What takes the place of the cause's entry in the journal. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedReport {
    pub removal: Removal,
    pub to: Address,
    pub position: Position,
    pub label: Box<Label>,
    pub held_space: u64,
}

/// What outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct SavedSender {
    pub channel: String,
    /// Whether it runs, or tries to.
    pub started: bool,
    pub partner: Name,
    /// The number of the last message that the partner took.
    pub sequence: u32,
    /// The batch in the partner's mark, unless it has taken the one in doubt.
    pub batch: u64,
    pub resets: bool,
    pub doubt: Option<InDoubtBatch>,
}

impl SavedSender {
    /// Of the messages in doubt.
    pub fn serials(&self) -> impl Iterator<Item = u64> {
        self.doubt.iter().flat_map(|doubt| &doubt.positions).map(|position| position.serial)
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct InDoubtBatch {
    pub batch: u64,
    pub queue: QueueId,
    pub positions: Vec<Position>,
}

/// What outlives a restart, for one sending queue manager. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedReceiver {
    pub channel: String,
    /// Blank for the next one that has no record of its own, after RESET CHANNEL.
    pub partner: Name,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedSession {
    pub id: Id,
    pub last_storing_call: u64,
}
