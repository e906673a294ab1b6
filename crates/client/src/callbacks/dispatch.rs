//! The loop that gets messages and calls back, on the library's thread or on one that the program lends.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;

use crate::callback_state::{Callbacks, Entry, Occasion, Phase, State, Subject};
use crate::handles::Slot;
use openmqi_abi::*;
use openmqi_protocol::{Consume, Consumed, Got, Success};

/// How long a consumer rests after finding its queue's gets inhibited.
const REST: Duration = Duration::from_secs(1);

/// Lets those who wait for the dispatcher go on, however it ends.
struct Leaving<'a>(&'a Callbacks);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        if state.is_dispatcher() {
            (state.dispatcher, state.busy, state.interrupter, state.phase) = (None, false, None, Phase::Stopped);
        }
        self.0.changed.notify_all();
    }
}

/// Gives what MQOP_START_WAIT returns.
pub(super) fn run(slot: &Slot) -> Result<Option<Failure>, Failure> {
    let callbacks = &slot.callbacks;
    let _leaving = Leaving(callbacks);
    let mut interrupter = None;
    let mut state = callbacks.state.lock();
    let outcome = loop {
        match state.phase {
            Phase::Stopped => break Ok(None),
            Phase::Suspended if state.borrows_thread => {
                state.dispatcher = None;
                return Ok(Some(Reason::CONNECTION_SUSPENDED.because("the connection was suspended")));
            }
            Phase::Started if state.borrows_thread && !state.entries.iter().any(Entry::is_active_consumer) => {
                break Ok(Some(Reason::CONNECTION_SUSPENDED.because("no consumer is active any more")));
            }
            Phase::Started if state.visitors == 0 => {
                state.busy = true;
                let stepped = step(slot, &mut state, &mut interrupter);
                (state.busy, state.steps) = (false, state.steps + 1);
                callbacks.changed.notify_all();
                if let Err(failure) = stepped {
                    break Err(failure);
                }
            }
            _ => callbacks.changed.wait(&mut state),
        }
    };
    state.phase = Phase::Stopped;
    state.suspenders.clear();
    drop(state);
    if let Err(failure) = &outcome {
        callbacks.tell_everyone(failure);
    }
    callbacks.make_stop_calls();
    outcome
}

/// Waits for one thing to happen, and makes the call for it. A failure is the whole connection's.
fn step(
    slot: &Slot,
    state: &mut MutexGuard<State>,
    interrupter: &mut Option<Arc<dyn Fn() + Send + Sync>>,
) -> Result<(), Failure> {
    let callbacks = &slot.callbacks;
    let Some(interrupter) = interrupter else {
        *interrupter =
            Some(MutexGuard::unlocked(state, || slot.with(|connection| Ok(connection.interrupter())))?.into());
        return Ok(());
    };
    if let Some(entry) = state.entries.iter_mut().find(|entry| entry.is_active_consumer() && !entry.running) {
        entry.running = true;
        entry.begin_wait();
        let routine = entry.asking_for(MQCBDO_START_CALL);
        MutexGuard::unlocked(state, || callbacks.call(routine, Occasion::Start));
        return Ok(());
    }

    let asked_at = Instant::now();
    let request = state.request(asked_at);
    let handles: Vec<_> = request.gets.iter().map(|get| get.handle).collect();
    state.interrupter = Some(Arc::clone(interrupter));
    let consumed = MutexGuard::unlocked(state, || slot.with(|connection| connection.consume(request)));
    state.interrupter = None;

    let consumed = match consumed {
        Err(news) if matches!(news.reason, Reason::RECONNECTING | Reason::RECONNECTED) => {
            state.quiescing_reported = false;
            tell_event_handler(callbacks, state, news);
            return Ok(());
        }
        consumed => consumed?,
    };
    let (subject, occasion) = match consumed {
        Consumed::Quiescing => {
            state.quiescing_reported = true;
            tell_event_handler(callbacks, state, Reason::Q_MGR_QUIESCING.because("the queue manager is stopping"));
            return Ok(());
        }
        Consumed::Get(index, outcome) => {
            let Some(subject) = handles.get(index as usize).copied().map(Subject::Messages) else { return Ok(()) };
            // A consumer that was passed over had no message, and a busy neighbour must not keep it from hearing so.
            let passed: Vec<_> = handles[..index as usize].iter().copied().map(Subject::Messages).collect();
            let Some(entry) = state.send_to_back(subject) else { return Ok(()) };
            let (routine, occasion) = (Arc::clone(&entry.routine), entry.receive(outcome));
            MutexGuard::unlocked(state, || callbacks.call(Some(routine), occasion));
            state.entries.iter_mut().filter(|entry| entry.subject() == subject).for_each(Entry::begin_wait);
            let Some(expired) = state.expire(asked_at, &passed) else { return Ok(()) };
            expired
        }
        Consumed::Nothing => {
            let asked: Vec<_> = handles.into_iter().map(Subject::Messages).collect();
            let Some(expired) = state.expire(Instant::now(), &asked) else { return Ok(()) };
            expired
        }
    };
    let routine = state.send_to_back(subject).map(|entry| Arc::clone(&entry.routine));
    MutexGuard::unlocked(state, || callbacks.call(routine, occasion));
    Ok(())
}

fn tell_event_handler(callbacks: &Callbacks, state: &mut MutexGuard<State>, news: Failure) {
    let handler = state.entries.iter().find(|entry| entry.get.is_none() && !entry.suspended);
    let routine = handler.map(|entry| Arc::clone(&entry.routine));
    MutexGuard::unlocked(state, || callbacks.call(routine, Occasion::Event(news, MQCS_NONE)));
}

impl State {
    fn request(&mut self, now: Instant) -> Consume {
        let (mut gets, mut due) = (Vec::new(), None::<Instant>);
        for entry in self.entries.iter_mut().filter(|entry| entry.is_active_consumer()) {
            entry.rests_until.take_if(|until| *until <= now);
            gets.extend(entry.next_get().filter(|_| entry.rests_until.is_none()));
            due = due.into_iter().chain(entry.rests_until.or(entry.wait_ends)).min();
        }
        let patience = due.map(|due| due.saturating_duration_since(now).as_micros().div_ceil(1000) as u32);
        Consume { gets, patience, until_quiescing: !self.quiescing_reported }
    }

    /// Consumers take turns, so that a deep queue does not starve the others.
    fn send_to_back(&mut self, subject: Subject) -> Option<&mut Entry> {
        let index = self.entries.iter().position(|entry| entry.subject() == subject)?;
        self.entries[index..].rotate_left(1);
        self.entries.last_mut()
    }

    /// Finds a consumer, among those that had no message at `then`, whose wait interval had passed.
    fn expire(&mut self, then: Instant, empty: &[Subject]) -> Option<(Subject, Occasion)> {
        let is_due = |entry: &&mut Entry| {
            entry.is_active_consumer()
                && entry.wait_ends.is_some_and(|end| end <= then)
                && empty.contains(&entry.subject())
        };
        let entry = self.entries.iter_mut().find(is_due).filter(|_| self.phase == Phase::Started)?;
        entry.begin_wait();
        // An interval of nothing is reported once each time that the queue runs dry.
        if entry.wait_interval() == Some(Duration::ZERO) {
            entry.wait_ends = None;
        }
        let failure = Reason::NO_MSG_AVAILABLE.because("no message came within the wait interval");
        Some((entry.subject(), Occasion::Event(failure, MQCS_NONE)))
    }
}

impl Entry {
    /// Whatever would only happen again at once suspends the consumer.
    fn receive(&mut self, outcome: Result<Success<Box<Got>>, Failure>) -> Occasion {
        match outcome {
            Ok(got) if got.warning.as_ref().is_some_and(|it| it.reason == Reason::TRUNCATED_MSG_FAILED) => {
                self.suspended = true;
                Occasion::Message(got, MQCS_SUSPENDED_USER_ACTION)
            }
            Ok(got) => {
                self.note_delivery();
                Occasion::Message(got, MQCS_NONE)
            }
            Err(failure) if failure.reason == Reason::GET_INHIBITED => {
                self.rests_until = Some(Instant::now() + REST);
                Occasion::Event(failure, MQCS_SUSPENDED_TEMPORARY)
            }
            Err(failure) if failure.reason == Reason::CALL_INTERRUPTED => Occasion::Event(failure, MQCS_NONE),
            Err(failure) => {
                self.suspended = true;
                let can_be_mended = failure.reason == Reason::SYNCPOINT_LIMIT_REACHED;
                Occasion::Event(failure, if can_be_mended { MQCS_SUSPENDED_USER_ACTION } else { MQCS_SUSPENDED })
            }
        }
    }
}

impl Callbacks {
    /// One at a time, since a callback may remove another.
    fn tell_everyone(&self, failure: &Failure) {
        let subjects: Vec<_> = self.state.lock().entries.iter().map(Entry::subject).collect();
        for subject in subjects {
            let state = self.state.lock();
            let entry = state.entries.iter().find(|entry| entry.subject() == subject && !entry.suspended);
            let routine = entry.map(|entry| Arc::clone(&entry.routine));
            drop(state);
            self.call(routine, Occasion::Event(failure.clone(), MQCS_STOPPED));
        }
    }
}
