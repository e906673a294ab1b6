//! Administration: the attribute table, the commands that act on objects, and the MQSC language.
//!
//! Nothing here knows the engine, or does I/O beyond the readers and writers that it is handed.

mod admission;
mod attribute;
mod attributes;
pub mod authority;
mod command;
mod custom;
mod defaults;
mod filter;
mod kind;
pub mod mqsc;
mod name;
pub mod pcf;
mod protection;
#[cfg(test)]
mod reference;
mod rule;
mod saved;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod words;

pub use admission::{Admission, ChannelCommand, StopChannel, default_channel_rules};
pub use attribute::Attribute;
pub use attributes::Attributes;
pub use command::{Command, HierarchyCommand, Listing, Response, Selection, Settings};
pub use defaults::{BASE_TOPIC, DURABLE_MODEL, MANAGED_PREFIX, NON_DURABLE_MODEL, default_objects, default_queues};
pub use filter::{Filter, Operator};
pub use kind::{Kind, Kinds};
pub use name::{NamePattern, check_object_name};
pub use protection::{MAX_KEY_NAME_LENGTH, Protect, key_name};
pub use saved::{DISPLAY_SAVED, SUBSCRIPTION_STATE};
pub use value::Value;
pub use words::{ALL_LEVELS, IDS_AS_PARENT, KEEP_IDS, NEW_IDS};

/// The error for bytes that have the right shape but describe nothing valid.
fn undecodable(why: impl Into<String>) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, why.into())
}
