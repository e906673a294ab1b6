//! One wait on behalf of all of a connection's message consumers.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Get, Got, Success};
use openmqi_abi::Failure;

/// Carries out the first of the gets that finds a message or fails, and waits while none does.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Consume {
    /// Their own wait options do not count.
    pub gets: Vec<Get>,
    /// Milliseconds; `None` for no limit.
    pub patience: Option<u32>,
    /// Whether to answer [`Consumed::Quiescing`] once the queue manager is.
    pub until_quiescing: bool,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Consumed {
    /// Which of the gets, and how it ended.
    Get(u32, Result<Success<Box<Got>>, Failure>),
    /// None had a message when the time ran out, or an interrupt came.
    Nothing,
    Quiescing,
}
