//! MQCB: registering, suspending and removing callbacks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Callbacks, Occasion, Routine, Subject};
use crate::{Connection, handles};
use openmqi_abi::*;
use openmqi_protocol::{Get, GetOptions, Handle};

pub struct Registration {
    pub routine: Arc<dyn Routine>,
    /// MQCBDO_ options.
    pub options: MQLONG,
    /// `None` for the event handler.
    pub get: Option<Get>,
    pub suspended: bool,
}

pub(super) struct Entry {
    pub routine: Arc<dyn Routine>,
    options: MQLONG,
    pub get: Option<Get>,
    pub suspended: bool,
    /// Whether it has been started, and not stopped since.
    pub running: bool,
    /// When to tell it that no message has come.
    pub wait_ends: Option<Instant>,
    /// When to try again after a failure that may pass.
    pub rests_until: Option<Instant>,
}

impl Entry {
    pub fn subject(&self) -> Subject {
        self.get.as_ref().map_or(Subject::Events, |get| Subject::Messages(get.handle))
    }

    pub fn is_active_consumer(&self) -> bool {
        self.get.is_some() && !self.suspended
    }

    /// The routine, if it asked for this kind of call.
    pub fn asking_for(&self, option: MQLONG) -> Option<Arc<dyn Routine>> {
        (self.options & option != 0).then(|| Arc::clone(&self.routine))
    }

    pub fn wait_interval(&self) -> Option<Duration> {
        let get = self.get.as_ref().filter(|get| get.options.contains(GetOptions::WAIT))?;
        u64::try_from(get.wait_interval).ok().map(Duration::from_millis)
    }

    pub fn begin_wait(&mut self) {
        self.wait_ends = self.wait_interval().map(|interval| Instant::now() + interval);
    }

    /// The get to make next. BROWSE_FIRST with BROWSE_NEXT means the first message and then those after it.
    pub fn next_get(&self) -> Option<Get> {
        let mut get = self.get.clone()?;
        get.options.set(GetOptions::BROWSE_NEXT, get.options & REWINDING == GetOptions::BROWSE_NEXT);
        Some(get)
    }

    pub fn note_delivery(&mut self) {
        if let Some(get) = self.get.as_mut().filter(|get| get.options.contains(REWINDING)) {
            get.options.remove(GetOptions::BROWSE_FIRST);
        }
    }
}

const REWINDING: GetOptions = GetOptions::BROWSE_FIRST.union(GetOptions::BROWSE_NEXT);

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

impl Callbacks {
    fn remove(&self, subject: Subject) -> Option<Entry> {
        let entries = &mut self.state.lock().entries;
        entries.iter().position(|entry| entry.subject() == subject).map(|index| entries.remove(index))
    }

    /// The event handler goes last.
    pub(super) fn deregister_all(&self) {
        let mut entries = std::mem::take(&mut self.state.lock().entries);
        entries.sort_by_key(|entry| entry.get.is_none());
        for entry in entries {
            self.call(entry.asking_for(MQCBDO_DEREGISTER_CALL), Occasion::Deregister { closed: false });
        }
    }

    pub(super) fn call(&self, routine: Option<Arc<dyn Routine>>, occasion: Occasion) {
        if let Some(routine) = routine {
            routine.call(occasion, &self.connection_area);
        }
    }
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
