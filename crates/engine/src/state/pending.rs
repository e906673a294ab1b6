//! The steps that have ended and wait for their batches to be on disk.

use std::collections::VecDeque;

use super::connection::ConnectionId;
use super::entry::Arrival;
use super::outbox::{LinkId, LinkOrder};
use super::record::Batch;
use openmqi_protocol::Reply;

/// The part of a step that happens once its batch is on disk.
pub struct PendingStep {
    pub arrivals: Vec<Arrival>,
    pub reply: Option<(ConnectionId, Reply)>,
    pub link_orders: Vec<(LinkId, LinkOrder)>,
    /// The disk space that the step was promised.
    pub disk_bytes: u64,
}

/// The waiting steps and their batches, oldest first. Each step has one batch, so the batches that the host has not
/// taken yet belong to the last steps.
#[derive(Default)]
pub struct PendingSteps {
    steps: VecDeque<PendingStep>,
    batches: VecDeque<Batch>,
}

impl PendingSteps {
    pub fn push(&mut self, batch: Batch, step: PendingStep) {
        self.batches.push_back(batch);
        self.steps.push_back(step);
    }

    #[inline]
    pub fn pop_batch(&mut self) -> Option<Batch> {
        self.batches.pop_front()
    }

    /// Takes the oldest step, whose batch is now on disk.
    pub fn pop_step(&mut self) -> Option<PendingStep> {
        self.steps.pop_front()
    }

    /// Whether everything that has been written is on disk.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    #[inline]
    pub fn has_batches(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Whether the batch that the host takes next will cost a sync.
    pub fn next_batch_has_updates(&self) -> bool {
        self.batches.front().is_some_and(|batch| !batch.is_empty())
    }

    /// Adds records, and the disk space claimed for them, to the last batch that the host has not taken yet.
    pub fn extend_last_batch(&mut self, updates: Batch, disk_bytes: u64) {
        self.batches.back_mut().expect("a batch is waiting").extend(updates);
        self.steps.back_mut().expect("each batch has its step").disk_bytes += disk_bytes;
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.steps.iter().flat_map(|step| &step.arrivals)
    }

    pub fn arrivals_mut(&mut self) -> impl Iterator<Item = &mut Arrival> {
        self.steps.iter_mut().flat_map(|step| &mut step.arrivals)
    }
}
