//! The engine under virtual time, for the rules that a C program cannot reach or would have to sleep for.

mod admission;
mod audit;
mod authority;
mod channels;
mod commands;
mod expiry;
mod hierarchy;
mod hostile;
mod lanes;
mod limits;
mod marks_and_reports;
mod network;
pub(crate) mod rig;
mod senders;
mod shares;
mod triggers;
mod virtual_time;
mod waiting;
