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
use openmqi_protocol::channel::BatchPosition;

/// The user who put a PCF request, as the journal holds it. It is part of the stored format.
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

/// A report that is owed. In the journal it takes the place of the entry of the message that it is about. It is part of
/// the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedReport {
    pub removal: Removal,
    pub to: Address,
    pub position: Position,
    pub label: Box<Label>,
    pub held_space: u64,
}

/// A sender channel's record in the journal. It is part of the stored format.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct SavedSender {
    pub channel: String,
    /// Whether the channel is running or retrying.
    pub started: bool,
    pub partner: Name,
    /// The sequence number of the last message that the partner took.
    pub sequence: u32,
    /// The last batch that the partner is known to have taken. It may since have taken the batch in doubt.
    pub batch: u64,
    pub resets: bool,
    pub doubt: Option<InDoubtBatch>,
}

impl SavedSender {
    /// Gives the serials of the messages in doubt.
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

/// A receiver channel's record in the journal, for one sending queue manager. It is part of the stored format.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedReceiver {
    pub channel: String,
    /// After RESET CHANNEL this may be blank, and the record then applies to the next sender that has none of its own.
    pub partner: Name,
    pub last_batch: BatchPosition,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub struct SavedSession {
    pub id: Id,
    pub last_storing_call: u64,
}
