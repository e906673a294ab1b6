//! Gets that cannot be answered yet: who is woken, in what order, and what they are told when time runs out.

use std::time::Duration;

use super::command_server::COMMAND_QUEUE;
use super::connection::{Object, OpenQueue, Target};
use super::get::Attempt;
use super::queue::QueueId;
use super::{ConnectionId, Engine};
use crate::shelf::Wanted;
use openmqi_abi::*;
use openmqi_protocol::lane::no_message_among;
use openmqi_protocol::{Get, GetOptions, Handle, Success};

/// How long a get is prepared to wait.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    Until(Duration),
    Forever,
}

pub(super) struct ParkedGet {
    pub get: Box<Get>,
    patience: Patience,
    /// Where it waits for a message; `None` while it waits for the disk.
    queue: Option<QueueId>,
    /// Whether a lane may be its answer.
    pub takes_lane: bool,
}

impl ParkedGet {
    pub fn handle(&self) -> Handle {
        self.get.handle
    }
}

impl Engine {
    pub(super) fn patience_of(&self, get: &Get) -> Patience {
        match u64::try_from(get.wait_interval) {
            _ if !get.options.contains(GetOptions::WAIT) => Patience::Until(self.now.steady),
            Ok(milliseconds) => Patience::Until(self.now.steady + Duration::from_millis(milliseconds)),
            Err(_) => Patience::Forever,
        }
    }

    /// Tries the get, and parks it if it has to wait.
    pub(super) fn pursue(
        &mut self,
        id: ConnectionId,
        get: Box<Get>,
        patience: Patience,
    ) -> Result<Option<Success>, Failure> {
        let attempt = self.attempt_get(id, &get);
        self.follow_up(id, get, patience, attempt)
    }

    fn follow_up(
        &mut self,
        id: ConnectionId,
        get: Box<Get>,
        patience: Patience,
        attempt: Result<Attempt, Failure>,
    ) -> Result<Option<Success>, Failure> {
        let queue = match (attempt?, patience) {
            (Attempt::Done(success), _) => return Ok(Some(success)),
            (Attempt::Loading, _) => None,
            (Attempt::Empty(queue), Patience::Until(due)) if due <= self.now.steady => {
                return Err(self.nothing_available(id, queue, &get));
            }
            (Attempt::Empty(queue), _) => {
                self.queues.get_mut(queue)?.waiters.push(id);
                if let Patience::Until(due) = patience {
                    self.timers.insert((due, id));
                }
                Some(queue)
            }
        };
        self.connection_mut(id).parked = Some(ParkedGet { get, patience, queue, takes_lane: false });
        Ok(None)
    }

    pub(super) fn unpark(&mut self, id: ConnectionId) -> Option<ParkedGet> {
        let parked = self.connections.get_mut(&id)?.parked.take()?;
        if let Some(Ok(queue)) = parked.queue.map(|queue| self.queues.get_mut(queue)) {
            queue.waiters.retain(|&waiter| waiter != id);
        }
        if let Patience::Until(due) = parked.patience {
            self.timers.remove(&(due, id));
        }
        Some(parked)
    }

    /// Tries a parked get afresh, as a step of its own.
    pub(super) fn resume_get(&mut self, id: ConnectionId) {
        self.resume_consumers(id);
        if let Some(ParkedGet { get, patience, .. }) = self.unpark(id) {
            let reply = self.pursue(id, get, patience).transpose();
            self.conclude(reply.map(|reply| (id, reply)));
        }
    }

    pub(super) fn end_due_waits(&mut self) {
        while let Some(&(_, id)) = self.timers.first().filter(|&&(due, _)| due <= self.now.steady) {
            self.resume_get(id);
        }
    }

    /// Lets whatever waits for a change look again, each as a step of its own.
    pub(super) fn wake_waiters(&mut self) {
        self.wake_queues();
        while self.owed.has_lines() && self.send_due_lines() || self.hierarchy.is_pending {
            if self.hierarchy.is_pending {
                self.tend_hierarchy();
            }
            self.wake_queues();
        }
    }

    fn wake_queues(&mut self) {
        while let Some(id) = self.bereft.pop() {
            self.resume_get(id);
        }
        while let Some(id) = self.stirred.pop() {
            let Ok(queue) = self.queues.get(id) else { continue };
            let (is_command_queue, feeds_channel) = (queue.name == COMMAND_QUEUE, queue.feeds_channel);
            let mut waiters = queue.waiters.clone();
            // Those who want a particular message come first, and browsers see only what nobody takes.
            waiters.sort_by_key(|waiter| {
                let connection = self.connection(*waiter);
                let gets = connection.parked.iter().map(|parked| &*parked.get).chain(connection.consuming.gets());
                gets.map(|get| (get.is_browse(), !Wanted::by(get).is_specific())).min()
            });
            waiters.into_iter().for_each(|waiter| self.wake(waiter));
            if feeds_channel {
                self.feed_channel(id);
            }
            if is_command_queue {
                self.serve_commands();
                // A command may have deleted a queue that somebody waits on.
                while let Some(id) = self.bereft.pop() {
                    self.resume_get(id);
                }
            }
        }
    }

    /// A waiter that finds nothing keeps its place in the line.
    fn wake(&mut self, id: ConnectionId) {
        let Some(get) = self.connection(id).parked.as_ref().map(|parked| parked.get.clone()) else {
            return self.resume_consumers(id);
        };
        let reply = match self.attempt_get(id, &get) {
            Ok(Attempt::Empty(_)) => None,
            attempt => self.unpark(id).and_then(|parked| self.follow_up(id, get, parked.patience, attempt).transpose()),
        };
        self.conclude(reply.map(|reply| (id, reply)));
    }

    /// Says why a queue had nothing for this get.
    fn nothing_available(&self, id: ConnectionId, queue: QueueId, get: &Get) -> Failure {
        let object = self.connection(id).object(get.handle);
        let selective =
            matches!(object, Ok(Object { target: Target::Queue(OpenQueue { selection: Some(_), .. }), .. }));
        let Ok(queue) = self.queues.get(queue) else { return Reason::NO_MSG_AVAILABLE.because("the queue has gone") };
        let (ready, uncommitted) = (queue.ready.len(), queue.uncommitted_puts());
        Reason::NO_MSG_AVAILABLE.because(if ready > 0 && get.options.intersects(super::search::GROUPING) {
            format!("none of the {ready} on the queue matches and is next in order, or complete, as asked")
        } else if ready > 0 && !queue.ready.claims.is_empty() {
            format!("each of the {ready} on the queue is locked, marked, behind the cursor or not a match")
        } else if ready > 0 && Wanted::by(get).is_specific() {
            return no_message_among(ready);
        } else if ready > 0 && selective {
            format!("the handle's selector accepts no more of the {ready} on the queue")
        } else if ready > 0 {
            "the browse cursor is past the last message".into()
        } else if uncommitted > 0 {
            format!("the queue holds only messages whose put is not committed: {uncommitted}")
        } else {
            return no_message_among(0);
        })
    }
}
