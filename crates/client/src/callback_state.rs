//! A connection's callbacks: what is registered, and who may use the connection while they run.
//!
//! No lock is held while a callback runs, so it can make any call.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use openmqi_abi::*;
use openmqi_protocol::{Get, GetOptions, Got, Handle, Success};

/// An interrupt is lost if a network connection breaks and comes back, so it is repeated this often.
const INTERRUPT_AGAIN: Duration = Duration::from_millis(200);

/// What a callback is registered for.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Events,
    Messages(Handle),
}

/// Why a callback is called.
pub enum Occasion {
    Register,
    Start,
    Stop,
    Deregister {
        closed: bool,
    },
    /// With the MQCS_ value that it leaves the consumer in.
    Event(Failure, MQLONG),
    Message(Success<Box<Got>>, MQLONG),
}

/// The program's function.
pub trait Routine: Send + Sync {
    /// The function may change `connection_area`.
    fn call(&self, occasion: Occasion, connection_area: &AtomicUsize);

    /// The function's address and its area's. Registering the same pair again only changes its options.
    fn identity(&self) -> (usize, usize);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Stopped,
    Started,
    Suspended,
}

#[derive(Default)]
pub(super) struct Callbacks {
    pub state: Mutex<State>,
    pub changed: Condvar,
    /// False until the first start, so that a program without callbacks takes no lock for them.
    pub ever_started: AtomicBool,
    pub connection_area: AtomicUsize,
}

#[derive(Default)]
pub(super) struct State {
    pub phase: Phase,
    /// In the order in which they next get a chance at a message.
    pub entries: Vec<Entry>,
    /// The thread that runs the callbacks.
    pub dispatcher: Option<ThreadId>,
    /// Whether it was started by MQOP_START_WAIT.
    pub borrows_thread: bool,
    /// Whether the dispatcher is waiting for a message or calling back, and how often it has finished doing so.
    pub busy: bool,
    pub steps: u64,
    /// Present while the dispatcher may be waiting for the queue manager.
    pub interrupter: Option<Arc<dyn Fn() + Send + Sync>>,
    /// Calls by other threads that the dispatcher must let finish.
    pub visitors: usize,
    /// Threads between their own suspend and resume. Another thread's resume does not take the connection from them.
    pub suspenders: Vec<ThreadId>,
    pub quiescing_reported: bool,
}

impl State {
    pub fn is_dispatcher(&self) -> bool {
        self.dispatcher == Some(thread::current().id())
    }

    pub fn interrupt(&self) {
        self.interrupter.iter().for_each(|interrupt| interrupt());
    }
}

/// Keeps the dispatcher off the connection while it lives.
pub(super) struct Visit<'a>(&'a Callbacks);

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.0.state.lock().visitors -= 1;
        self.0.changed.notify_all();
    }
}

impl Callbacks {
    #[inline]
    pub fn were_ever_started(&self) -> bool {
        self.ever_started.load(Ordering::Acquire)
    }

    /// Whether this thread is the one that runs the callbacks.
    #[inline]
    pub fn run_here(&self) -> bool {
        self.were_ever_started() && self.state.lock().is_dispatcher()
    }

    /// Lets a call in, unless the connection is the callbacks' alone.
    pub fn visit(&self) -> Result<Visit<'_>, Failure> {
        let mut state = self.state.lock();
        if state.phase == Phase::Started
            && !state.is_dispatcher()
            && !state.suspenders.contains(&thread::current().id())
        {
            return Err(active());
        }
        state.visitors += 1;
        // A message that is on its way must reach its consumer before anybody can remove that consumer.
        if state.interrupter.is_some() {
            let step = state.steps;
            self.wait_while(&mut state, |state| state.busy && state.steps == step);
        }
        Ok(Visit(self))
    }

    pub fn remove(&self, subject: Subject) -> Option<Entry> {
        let entries = &mut self.state.lock().entries;
        entries.iter().position(|entry| entry.subject() == subject).map(|index| entries.remove(index))
    }

    /// The event handler goes last.
    pub fn deregister_all(&self) {
        let mut entries = std::mem::take(&mut self.state.lock().entries);
        entries.sort_by_key(|entry| entry.get.is_none());
        for entry in entries {
            self.call(entry.asking_for(MQCBDO_DEREGISTER_CALL), Occasion::Deregister { closed: false });
        }
    }

    pub fn call(&self, routine: Option<Arc<dyn Routine>>, occasion: Occasion) {
        if let Some(routine) = routine {
            routine.call(occasion, &self.connection_area);
        }
    }

    /// Returns after the last callback, unless a callback is asking.
    pub fn stop(&self, mut state: MutexGuard<State>) {
        state.phase = Phase::Stopped;
        state.suspenders.clear();
        self.changed.notify_all();
        if state.dispatcher.is_none() {
            drop(state);
            self.make_stop_calls();
        } else if !state.is_dispatcher() {
            self.wait_while(&mut state, |state| state.dispatcher.is_some() && state.phase == Phase::Stopped);
        }
    }

    /// Waits for the dispatcher, getting it out of any wait of its own.
    pub fn wait_while(&self, state: &mut MutexGuard<State>, condition: impl Fn(&State) -> bool) {
        while condition(state) {
            state.interrupt();
            self.changed.wait_for(state, INTERRUPT_AGAIN);
        }
    }

    pub fn make_stop_calls(&self) {
        loop {
            let mut state = self.state.lock();
            let Some(entry) = state.entries.iter_mut().find(|entry| entry.running) else { return };
            entry.running = false;
            let routine = entry.asking_for(MQCBDO_STOP_CALL);
            drop(state);
            self.call(routine, Occasion::Stop);
        }
    }

    /// Ends them without another call, since the thread that owned the connection has gone.
    pub fn abandon(&self) {
        let mut state = self.state.lock();
        state.phase = Phase::Stopped;
        state.entries.clear();
        state.interrupt();
        self.changed.notify_all();
    }
}

pub fn active() -> Failure {
    Reason::HCONN_ASYNC_ACTIVE.because("the connection's callbacks are started; suspend or stop them with MQCTL first")
}

pub(super) struct Entry {
    pub routine: Arc<dyn Routine>,
    pub options: MQLONG,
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
