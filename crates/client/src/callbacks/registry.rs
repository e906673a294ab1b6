//! MQCB: registering, suspending and removing callbacks.

use std::sync::Arc;

use crate::callback_state::{Entry, Occasion, Routine, Subject};
use crate::{Connection, handles};
use openmqi_abi::*;
use openmqi_protocol::{Get, Handle};

pub struct Registration {
    pub routine: Arc<dyn Routine>,
    /// MQCBDO_ options.
    pub options: MQLONG,
    /// `None` for the event handler.
    pub get: Option<Get>,
    pub suspended: bool,
}

/// Replaces whatever is registered for the same subject.
pub fn register(hconn: MQHCONN, registration: Registration) -> Result<(), Failure> {
    let Registration { routine, options, get, suspended } = registration;
    let mut entry = Entry { routine, options, get, suspended, running: false, wait_ends: None, rests_until: None };
    entry.begin_wait();
    let slot = handles::find(hconn)?;
    let (leaving, arriving) = handles::with(hconn, |connection: &mut Connection| {
        entry.next_get().map(|get| connection.check_consumer(get)).transpose()?;
        let old = slot.callbacks.remove(entry.subject());
        let same = old.as_ref().is_some_and(|old| old.routine.identity() == entry.routine.identity());
        entry.running = same && old.as_ref().is_some_and(|old| old.running);
        let calls =
            (old.and_then(|old| old.asking_for(MQCBDO_DEREGISTER_CALL)), entry.asking_for(MQCBDO_REGISTER_CALL));
        slot.callbacks.state.lock().entries.push(entry);
        Ok(if same { (None, None) } else { calls })
    })?;
    slot.callbacks.call(leaving, Occasion::Deregister { closed: false });
    slot.callbacks.call(arriving, Occasion::Register);
    Ok(())
}

pub fn deregister(hconn: MQHCONN, subject: Subject) -> Result<(), Failure> {
    let slot = handles::find(hconn)?;
    let entry = handles::with(hconn, |connection| {
        slot.callbacks.remove(subject).ok_or_else(|| not_registered(connection, subject))
    })?;
    slot.callbacks.call(entry.asking_for(MQCBDO_DEREGISTER_CALL), Occasion::Deregister { closed: false });
    Ok(())
}

pub fn set_suspended(hconn: MQHCONN, subject: Subject, suspended: bool) -> Result<(), Failure> {
    let slot = handles::find(hconn)?;
    handles::with(hconn, |connection| {
        let mut state = slot.callbacks.state.lock();
        let entry = state.entries.iter_mut().find(|entry| entry.subject() == subject);
        let entry = entry.ok_or_else(|| not_registered(connection, subject))?;
        if entry.suspended && !suspended {
            entry.begin_wait();
        }
        (entry.suspended, entry.rests_until) = (suspended, None);
        Ok(())
    })
}

/// Closing a handle removes its consumer.
pub fn closed(hconn: MQHCONN, handle: Handle) {
    let Ok(slot) = handles::find(hconn) else { return };
    let routine = slot.callbacks.remove(Subject::Messages(handle)).and_then(|it| it.asking_for(MQCBDO_DEREGISTER_CALL));
    slot.callbacks.call(routine, Occasion::Deregister { closed: true });
}

fn not_registered(connection: &Connection, subject: Subject) -> Failure {
    match subject {
        Subject::Events => Reason::CALLBACK_NOT_REGISTERED.because("the connection has no event handler"),
        Subject::Messages(handle) if connection.object(handle).is_none() => {
            Reason::HOBJ_ERROR.because(format!("handle {} is closed, or belongs to another connection", handle.0))
        }
        Subject::Messages(_) => Reason::CALLBACK_NOT_REGISTERED.because("the handle has no consumer"),
    }
}
