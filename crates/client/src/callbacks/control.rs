//! MQCTL: starting, suspending, resuming and stopping a connection's callbacks.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use parking_lot::MutexGuard;

use super::dispatch;
use crate::callback_state::{Phase, State, active};
use crate::handles::{self, Slot};
use openmqi_abi::*;

/// What a program's own threads get by default, since its callbacks are written for that.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Start { on_this_thread: bool, connection_area: usize },
    Stop,
    Suspend,
    Resume,
}

/// Gives the warning, if there is one.
pub fn control(hconn: MQHCONN, control: Control) -> Result<Option<Failure>, Failure> {
    let slot = handles::find(hconn)?;
    let (callbacks, this_thread) = (&slot.callbacks, thread::current().id());
    let mut state = callbacks.state.lock();
    if state.dispatcher.is_none() {
        slot.check_thread(hconn)?;
    }
    match (control, state.phase) {
        (Control::Stop, _) => callbacks.stop(state),
        (Control::Suspend | Control::Resume, Phase::Stopped) => {
            return Err(Reason::OPERATION_NOT_ALLOWED.because("the connection's callbacks are not started"));
        }
        (Control::Suspend, _) => {
            state.phase = Phase::Suspended;
            if !state.is_dispatcher() {
                if !state.suspenders.contains(&this_thread) {
                    state.suspenders.push(this_thread);
                }
                let step = state.steps;
                callbacks.wait_while(&mut state, |state| state.busy && state.steps == step);
            }
        }
        (Control::Start { .. }, Phase::Started) => return Err(active()),
        (Control::Resume, _) | (Control::Start { .. }, Phase::Suspended) => {
            state.suspenders.retain(|&thread| thread != this_thread);
            state.phase = Phase::Started;
            callbacks.changed.notify_all();
            if state.dispatcher.is_none() {
                return lend_thread(&slot, state);
            }
        }
        (Control::Start { on_this_thread, connection_area }, Phase::Stopped) => {
            if state.is_dispatcher() {
                return Err(Reason::OPERATION_NOT_ALLOWED.because("a callback cannot start what is still stopping"));
            }
            callbacks.wait_while(&mut state, |state| state.dispatcher.is_some() && state.phase == Phase::Stopped);
            if state.phase != Phase::Stopped {
                return Err(active());
            }
            if !state.entries.iter().any(|entry| entry.is_active_consumer() || !on_this_thread && entry.get.is_some()) {
                return Err(Reason::NO_CALLBACKS_ACTIVE.because("no message consumer is registered and active"));
            }
            callbacks.connection_area.store(connection_area, Ordering::Relaxed);
            callbacks.ever_started.store(true, Ordering::Release);
            state.borrows_thread = on_this_thread;
            if on_this_thread {
                return lend_thread(&slot, state);
            }
            state.dispatcher = Some(spawn(Arc::clone(&slot))?);
            state.phase = Phase::Started;
        }
    }
    Ok(None)
}

fn lend_thread(slot: &Slot, mut state: MutexGuard<State>) -> Result<Option<Failure>, Failure> {
    (state.dispatcher, state.phase) = (Some(thread::current().id()), Phase::Started);
    drop(state);
    dispatch::run(slot)
}

fn spawn(slot: Arc<Slot>) -> Result<thread::ThreadId, Failure> {
    let builder = thread::Builder::new().name("openmqi-consume".into()).stack_size(STACK_BYTES);
    let body = move || drop(panic::catch_unwind(AssertUnwindSafe(|| dispatch::run(&slot))));
    match openmqi_system::without_signals(|| builder.spawn(body)) {
        Ok(spawned) => Ok(spawned.thread().id()),
        Err(error) => Err(Reason::RESOURCE_PROBLEM.because(format!("no thread for the callbacks: {error}"))),
    }
}
