//! What the sending end of a channel says to the receiving end, whose queue manager it reaches as a client does.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use openmqi_abi::{Failure, Reason};
use openmqi_model::{Message, Name};

/// Where a connection name gives no port.
pub const USUAL_PORT: u16 = 1414;

/// A sender's first request, in place of `Connect`. Nothing in it is proved.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Offer {
    pub channel: String,
    pub queue_manager: Name,
    /// Seconds; 0 for none.
    pub heartbeat: u32,
    pub max_length: u32,
    pub batch_size: u32,
    pub sequence_wrap: u32,
    /// Whether it has NPMSPEED(FAST).
    pub is_fast: bool,
    /// For PING CHANNEL: bytes to send back. No transfer may follow.
    pub ping: Option<Vec<u8>>,
}

/// What the two ends agree, and where the receiver stands. Once it is given, no earlier link can deliver anything.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Terms {
    pub queue_manager: Name,
    pub ccsid: i32,
    pub encoding: i32,
    pub heartbeat: u32,
    pub max_length: u32,
    pub batch_size: u32,
    pub last: Mark,
    pub echo: Option<Vec<u8>>,
}

/// The last batch of which a receiver took anything. It is part of the stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Mark {
    pub batch: u64,
    /// How many of its messages were taken, from the first on.
    pub count: u32,
    /// The number of the last of them.
    pub sequence: u32,
}

/// A batch. An empty one is a heartbeat.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Transfer {
    pub batch: u64,
    /// The number of the message before its first.
    pub follows: u32,
    /// After RESET CHANNEL, the receiver takes the sender's word for that number.
    pub resets: bool,
    pub parcels: Vec<Parcel>,
}

/// A message as it was put, and where to.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Parcel {
    pub queue: Name,
    pub queue_manager: Name,
    /// The name of the key that protects it.
    pub protection: Option<String>,
    pub message: Arc<Message>,
}

/// The first `count` messages of the batch are the receiver's now, and on its disk. The rest stay the sender's.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Receipt {
    pub count: u32,
    pub hindrance: Option<Hindrance>,
}

/// Why the next message was not taken.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Hindrance {
    pub failure: Failure,
    /// After how many milliseconds to offer it again. `None` ends the link.
    pub pause: Option<u32>,
}

/// The hosts and ports in a connection name such as `host(1414),other`.
pub fn addresses_in(connection_name: &str) -> Result<Vec<(String, u16)>, Failure> {
    let address = |text: &str| match text.trim().split_once('(') {
        Some((host, port)) => Some((host.trim().to_owned(), port.strip_suffix(')')?.trim().parse().ok()?)),
        None => Some((text.trim().to_owned(), USUAL_PORT)),
    };
    let addresses: Option<Vec<_>> = connection_name.split(',').map(address).collect();
    addresses.filter(|all| all.iter().all(|(host, _)| !host.is_empty())).ok_or_else(|| {
        Reason::HOST_NOT_AVAILABLE.because(format!("'{connection_name}' is not like host(1414),other(1415)"))
    })
}
