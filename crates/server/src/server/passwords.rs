//! Checks passwords off the server's thread, a few at a time, with a growing delay after repeated failures.

use std::io::{self, Read, Write};
use std::net::IpAddr;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use tracing::warn;

use super::poller::{PollKey, Poller};
use openmqi_protocol::Connect;
use openmqi_runtime::directory::PasswordCheck;

/// Each hash takes 19 MiB.
const MAX_AT_ONCE: usize = 2;
const FREE_FAILURES: u32 = 3;
const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(8);
/// Failures are forgotten after this long, or when there are too many to keep.
const FAILURE_LIFETIME: Duration = Duration::from_secs(600);
const MAX_REMEMBERED: usize = 10_000;

/// Failures are counted for each pair of an address and a user name.
type LoginSource = (Option<IpAddr>, String);

pub(super) struct LoginAttempt {
    pub peer: PollKey,
    pub connect: Box<Connect>,
    pub caller: LoginSource,
}

/// An attempt, and whether its password was right.
type CheckedAttempt = (LoginAttempt, bool);

pub(super) struct PasswordChecks {
    pub key: PollKey,
    waiting: Vec<(LoginAttempt, PasswordCheck)>,
    running: Vec<LoginSource>,
    /// The number of consecutive failures, and the time of the last.
    failures: HashMap<LoginSource, (u32, Instant)>,
    results: (Sender<CheckedAttempt>, Receiver<CheckedAttempt>),
    /// A thread writes a byte to the first socket, which makes the second readable and so wakes the server.
    wake_up: (std::sync::Arc<UnixStream>, UnixStream),
}

impl PasswordChecks {
    pub fn new(poller: &mut Poller) -> io::Result<Self> {
        let (writer, reader) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        let (key, failures) = (poller.add(&reader)?, HashMap::default());
        Ok(Self {
            key,
            waiting: Vec::new(),
            running: Vec::new(),
            failures,
            results: mpsc::channel(),
            wake_up: (writer.into(), reader),
        })
    }

    pub fn enqueue(&mut self, attempt: LoginAttempt, check: PasswordCheck) {
        self.waiting.push((attempt, check));
    }

    pub fn forget(&mut self, peer: PollKey) {
        self.waiting.retain(|(attempt, _)| attempt.peer != peer);
    }

    /// Returns the earliest time at which this caller's next password may be tried, if it must wait.
    fn not_before(&self, caller: &LoginSource) -> Option<Instant> {
        let &(count, last) = self.failures.get(caller)?;
        Some(last + FIRST_DELAY.saturating_mul(1 << count.checked_sub(FREE_FAILURES)?.min(16)).min(LONGEST_DELAY))
    }

    /// Starts the checks that are due, and returns when the next will be.
    pub fn start_due(&mut self, now: Instant) -> Option<Instant> {
        while self.running.len() < MAX_AT_ONCE {
            // Each caller has one check at a time, so that opening many connections does not speed up guessing.
            let free =
                self.waiting.iter().enumerate().filter(|(_, (attempt, _))| !self.running.contains(&attempt.caller));
            let (index, due) =
                free.map(|(index, (attempt, _))| (index, self.not_before(&attempt.caller))).min_by_key(|it| it.1)?;
            if due.is_some_and(|due| due > now) {
                return due;
            }
            let (attempt, check) = self.waiting.remove(index);
            let (caller, results, wake_up) = (attempt.caller.clone(), self.results.0.clone(), self.wake_up.0.clone());
            let work = move || {
                let _ = results.send((attempt, check.passes()));
                let _ = (&*wake_up).write(&[0]);
            };
            match std::thread::Builder::new().name("openmqi-password".into()).spawn(work) {
                Ok(_) => self.running.push(caller),
                Err(error) => warn!("a password could not be checked: {error}"),
            }
        }
        None
    }

    /// Returns the checks that have ended.
    pub fn finished(&mut self) -> Vec<CheckedAttempt> {
        let _ = self.wake_up.1.read(&mut [0; 64]);
        let finished: Vec<_> = self.results.1.try_iter().collect();
        for (LoginAttempt { caller, .. }, passed) in &finished {
            self.running.retain(|running| running != caller);
            let earlier = self.failures.remove(caller).filter(|(_, last)| last.elapsed() < FAILURE_LIFETIME);
            if self.failures.len() >= MAX_REMEMBERED {
                self.failures.retain(|_, (count, last)| *count >= FREE_FAILURES && last.elapsed() < LONGEST_DELAY * 2);
            }
            if !passed {
                self.failures.insert(caller.clone(), (earlier.map_or(1, |(count, _)| count + 1), Instant::now()));
            }
        }
        finished
    }
}
