//! Waiting for any of several gets, which is how callbacks get their messages, and interrupting that wait.

use std::mem;
use std::time::Duration;

use super::queue::QueueId;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_protocol::{Answer, Consume, Consumed, Get, GetOptions, Handle, Success};

#[derive(Default)]
pub(super) struct Consuming {
    /// An interrupt can overtake the request that it is meant for, so it stays until it has ended a wait.
    interrupted: bool,
    parked: Option<Box<Parked>>,
}

struct Parked {
    request: Consume,
    due: Option<Duration>,
    /// Where it waits for a message; `None` while it waits for the disk.
    queues: Option<Vec<QueueId>>,
}

impl Consuming {
    pub fn is_parked(&self) -> bool {
        self.parked.is_some()
    }

    pub fn gets(&self) -> &[Get] {
        self.parked.as_ref().map_or(&[], |parked| &parked.request.gets)
    }

    pub fn waits_on(&self, handle: Handle) -> bool {
        self.gets().iter().any(|get| get.handle == handle)
    }

    fn is_idle(&self) -> bool {
        self.parked.as_ref().is_some_and(|parked| parked.queues.is_some())
    }
}

impl Engine {
    /// `None` means that the request waits.
    pub(super) fn consume(&mut self, id: ConnectionId, mut request: Consume) -> Result<Option<Success>, Failure> {
        let mut handles: Vec<_> = request.gets.iter().map(|get| get.handle).collect();
        handles.sort_unstable();
        if handles.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Reason::HOBJ_ERROR.because("a handle can have only one consumer"));
        }
        request.gets.iter_mut().for_each(|get| get.options.remove(GetOptions::WAIT));
        let due = request.patience.map(|milliseconds| self.now.steady + Duration::from_millis(milliseconds.into()));
        Ok(self.try_each(id, request, due).map(|consumed| Answer::Consumed(consumed).into()))
    }

    /// Refuses a consumer whose get could never succeed.
    pub(super) fn check_consumer(&self, id: ConnectionId, get: &Get) -> Result<(), Failure> {
        match self.check_get(id, get) {
            Err(Failure { reason: Reason::GET_INHIBITED | Reason::Q_MGR_QUIESCING, .. }) => Ok(()),
            checked => checked,
        }
    }

    fn try_each(&mut self, id: ConnectionId, request: Consume, due: Option<Duration>) -> Option<Consumed> {
        if request.until_quiescing && self.quiescing {
            return Some(Consumed::Quiescing);
        }
        let mut queues = Some(Vec::new());
        for (index, get) in (0..).zip(&request.gets) {
            match self.get(id, Box::new(get.clone())) {
                Ok(Some(Success { answer: Answer::Got(answer), warning })) => {
                    return Some(Consumed::Get(index, Ok(Success { answer, warning })));
                }
                Ok(Some(_)) => {
                    let failure = Reason::OPTIONS_ERROR.because("a consumer's options must ask for a message");
                    return Some(Consumed::Get(index, Err(failure)));
                }
                Ok(None) => {
                    // The whole request waits for the disk, in place of this one get.
                    self.unpark(id);
                    queues = None;
                    break;
                }
                Err(Failure { reason: Reason::NO_MSG_AVAILABLE, .. }) => {
                    let queue = self.connection_mut(id).open_queue_mut(get.handle).map(|open| open.path.base);
                    queues.iter_mut().for_each(|queues| queues.extend(queue));
                }
                Err(failure) => return Some(Consumed::Get(index, Err(failure))),
            }
        }
        if let Some(queues) = &mut queues {
            if due.is_some_and(|due| due <= self.now.steady)
                || mem::take(&mut self.connection_mut(id).consuming.interrupted)
            {
                return Some(Consumed::Nothing);
            }
            queues.sort_unstable();
            queues.dedup();
            for &queue in &*queues {
                self.queues.get_mut(queue).into_iter().for_each(|queue| queue.waiters.push(id));
            }
            self.timers.extend(due.map(|due| (due, id)));
        }
        self.connection_mut(id).consuming.parked = Some(Box::new(Parked { request, due, queues }));
        None
    }

    pub(super) fn unpark_consumers(&mut self, id: ConnectionId) -> Option<(Consume, Option<Duration>)> {
        let Parked { request, due, queues } = *self.connections.get_mut(&id)?.consuming.parked.take()?;
        for queue in queues.into_iter().flatten() {
            self.queues.get_mut(queue).into_iter().for_each(|queue| queue.waiters.retain(|&waiter| waiter != id));
        }
        due.inspect(|&due| _ = self.timers.remove(&(due, id)));
        Some((request, due))
    }

    /// Tries a parked request afresh, as a step of its own.
    pub(super) fn resume_consumers(&mut self, id: ConnectionId) {
        if let Some((request, due)) = self.unpark_consumers(id) {
            let consumed = self.try_each(id, request, due);
            self.conclude(consumed.map(|consumed| (id, Ok(Answer::Consumed(consumed).into()))));
        }
    }

    /// The request ends without another look, so that whoever interrupted it does not have to sit out a callback.
    pub(super) fn interrupt_consumers(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.consuming.interrupted = !connection.consuming.is_idle();
        if connection.consuming.is_idle() {
            self.unpark_consumers(id);
            self.replies.push_back((id, Ok(Answer::Consumed(Consumed::Nothing).into())));
        }
    }

    /// Reaches those too that wait on no queue.
    pub(super) fn resume_all_consumers(&mut self) {
        let idle = self.connections.iter().filter(|(_, connection)| connection.consuming.is_idle());
        let mut idle: Vec<_> = idle.map(|(&id, _)| id).collect();
        idle.sort_unstable();
        idle.into_iter().for_each(|id| self.resume_consumers(id));
    }
}
