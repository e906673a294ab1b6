//! The MQI calls on queues, and the staging by which any message gets onto a queue.

pub mod browse_locks;
pub mod close;
pub mod consume;
pub mod context;
pub mod delivery;
pub mod dynamic;
pub mod get;
pub mod get_options;
pub mod groups;
pub mod inquire;
pub mod landing;
pub mod numbering;
pub mod open;
pub mod owed_reports;
pub mod own_messages;
pub mod put;
pub mod redefine;
pub mod reports;
pub mod search;
pub mod segments;
pub mod staging;
pub mod streaming;
pub mod sweep;
pub mod syncpoint;
pub mod wait;
