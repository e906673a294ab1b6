//! A connection's callbacks: what is registered, and who may use the connection while they run.
//!
//! No lock is held while a callback runs, so it can make any call.

mod control;
mod dispatch;
mod registry;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, ThreadId};

use parking_lot::{Condvar, Mutex};

pub use control::{Control, control, end};
pub use registry::{Registration, closed, deregister, register, set_suspended};

use openmqi_abi::*;
use openmqi_protocol::{Got, Handle, Success};
use registry::Entry;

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
enum Phase {
    #[default]
    Stopped,
    Started,
    Suspended,
}

#[derive(Default)]
pub(super) struct Callbacks {
    state: Mutex<State>,
    changed: Condvar,
    /// False until the first start, so that a program without callbacks takes no lock for them.
    ever_started: AtomicBool,
    connection_area: AtomicUsize,
}

#[derive(Default)]
struct State {
    phase: Phase,
    /// In the order in which they next get a chance at a message.
    entries: Vec<Entry>,
    /// The thread that runs the callbacks.
    dispatcher: Option<ThreadId>,
    /// Whether it was started by MQOP_START_WAIT.
    borrows_thread: bool,
    /// Whether the dispatcher is waiting for a message or calling back, and how often it has finished doing so.
    busy: bool,
    steps: u64,
    /// Present while the dispatcher may be waiting for the queue manager.
    interrupter: Option<Arc<dyn Fn() + Send + Sync>>,
    /// Calls by other threads that the dispatcher must let finish.
    visitors: usize,
    /// Threads between their own suspend and resume. Another thread's resume does not take the connection from them.
    suspenders: Vec<ThreadId>,
    quiescing_reported: bool,
}

impl State {
    fn is_dispatcher(&self) -> bool {
        self.dispatcher == Some(thread::current().id())
    }

    fn interrupt(&self) {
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
    pub fn were_ever_started(&self) -> bool {
        self.ever_started.load(Ordering::Acquire)
    }

    /// Whether this thread is the one that runs the callbacks.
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

    /// Ends them without another call, since the thread that owned the connection has gone.
    pub fn abandon(&self) {
        let mut state = self.state.lock();
        state.phase = Phase::Stopped;
        state.entries.clear();
        state.interrupt();
        self.changed.notify_all();
    }
}

fn active() -> Failure {
    Reason::HCONN_ASYNC_ACTIVE.because("the connection's callbacks are started; suspend or stop them with MQCTL first")
}
