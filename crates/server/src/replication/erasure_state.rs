//! How far an erasure of plain text has got, on one node and in the whole group.

use std::task::Poll;

use borsh::{BorshDeserialize, BorshSerialize};
use parking_lot::Mutex;

/// One node's progress. Each number is the log index of an erasure, or 0 for none.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct NodeErasure {
    pub due: u64,
    pub begun: u64,
    pub done: u64,
    pub trouble: Option<String>,
}

/// The number of erasures that the active node's server has asked for, and the progress of the last.
pub struct GroupErasure(Mutex<(u64, Poll<Result<(), String>>)>);

impl GroupErasure {
    pub fn new() -> Self {
        Self(Mutex::new((0, Poll::Ready(Ok(())))))
    }

    pub fn begin(&self) {
        let mut state = self.0.lock();
        *state = (state.0 + 1, Poll::Pending);
    }

    pub fn progress(&self) -> Poll<Result<(), String>> {
        self.0.lock().1.clone()
    }

    pub fn unfinished(&self) -> Option<u64> {
        let state = self.0.lock();
        (state.1 != Poll::Ready(Ok(()))).then_some(state.0)
    }

    pub fn report(&self, round: u64, progress: Poll<Result<(), String>>) {
        let mut state = self.0.lock();
        if state.0 == round {
            state.1 = progress;
        }
    }
}
