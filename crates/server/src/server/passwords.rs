//! Checking passwords away from the server's own thread: a few at a time, and slowly for those who keep failing.

use std::io::{self, Read, Write};
use std::net::IpAddr;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use tracing::warn;

use super::poller::{Key, Poller};
use openmqi_protocol::Connect;
use openmqi_runtime::directory::PasswordCheck;

/// Each hash takes 19 MiB.
const MAX_AT_ONCE: usize = 2;
const FREE_FAILURES: u32 = 3;
const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(8);
/// Failures are forgotten after this long, or when there are too many to keep.
const MEMORY: Duration = Duration::from_secs(600);
const MAX_REMEMBERED: usize = 10_000;

/// Whose failures count together: those of one user name from one address.
type Caller = (Option<IpAddr>, String);

pub(super) struct Attempt {
    pub peer: Key,
    pub connect: Box<Connect>,
    pub caller: Caller,
}

/// An attempt, and whether its password was right.
type Verdict = (Attempt, bool);

pub(super) struct Passwords {
    pub key: Key,
    waiting: Vec<(Attempt, PasswordCheck)>,
    running: Vec<Caller>,
    /// How many failures in a row, and when the last was.
    failures: HashMap<Caller, (u32, Instant)>,
    results: (Sender<Verdict>, Receiver<Verdict>),
    /// A byte in the first makes the second readable.
    bell: (std::sync::Arc<UnixStream>, UnixStream),
}

impl Passwords {
    pub fn new(poller: &mut Poller) -> io::Result<Self> {
        let (ring, hear) = UnixStream::pair()?;
        hear.set_nonblocking(true)?;
        let (key, failures) = (poller.add(&hear)?, HashMap::default());
        Ok(Self {
            key,
            waiting: Vec::new(),
            running: Vec::new(),
            failures,
            results: mpsc::channel(),
            bell: (ring.into(), hear),
        })
    }

    pub fn enqueue(&mut self, attempt: Attempt, check: PasswordCheck) {
        self.waiting.push((attempt, check));
    }

    pub fn forget(&mut self, peer: Key) {
        self.waiting.retain(|(attempt, _)| attempt.peer != peer);
    }

    /// When a caller's next password may be tried, if not at once.
    fn not_before(&self, caller: &Caller) -> Option<Instant> {
        let &(count, last) = self.failures.get(caller)?;
        Some(last + FIRST_DELAY.saturating_mul(1 << count.checked_sub(FREE_FAILURES)?.min(16)).min(LONGEST_DELAY))
    }

    /// Starts the checks that may start, and says when another may.
    pub fn start_due(&mut self, now: Instant) -> Option<Instant> {
        while self.running.len() < MAX_AT_ONCE {
            // One at a time for each caller, so that opening many connections gains a guesser nothing.
            let free =
                self.waiting.iter().enumerate().filter(|(_, (attempt, _))| !self.running.contains(&attempt.caller));
            let (index, due) =
                free.map(|(index, (attempt, _))| (index, self.not_before(&attempt.caller))).min_by_key(|it| it.1)?;
            if due.is_some_and(|due| due > now) {
                return due;
            }
            let (attempt, check) = self.waiting.remove(index);
            let (caller, results, bell) = (attempt.caller.clone(), self.results.0.clone(), self.bell.0.clone());
            let work = move || {
                let _ = results.send((attempt, check.passes()));
                let _ = (&*bell).write(&[0]);
            };
            match std::thread::Builder::new().name("openmqi-password".into()).spawn(work) {
                Ok(_) => self.running.push(caller),
                Err(error) => warn!("a password could not be checked: {error}"),
            }
        }
        None
    }

    /// The checks that have ended.
    pub fn finished(&mut self) -> Vec<Verdict> {
        let _ = self.bell.1.read(&mut [0; 64]);
        let finished: Vec<_> = self.results.1.try_iter().collect();
        for (Attempt { caller, .. }, passed) in &finished {
            self.running.retain(|running| running != caller);
            let earlier = self.failures.remove(caller).filter(|(_, last)| last.elapsed() < MEMORY);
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
