//! The server's one epoll set. Every descriptor in it has a key that is never used again.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{self, SocketFlags};
use tracing::warn;

use openmqi_system::RESERVED_DESCRIPTORS;

pub(super) type Key = u64;

/// How long a listener is left alone when a connection cannot even be taken from it.
const REST: Duration = Duration::from_millis(50);
/// The least time between two lines in the log about a shortage.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Poller {
    epoll: OwnedFd,
    last_key: Key,
    /// Listeners that are not being watched, and until when. The earliest is first.
    resting: Vec<(Instant, Key, Weak<dyn AsFd>)>,
    last_complaint: Option<Instant>,
}

impl Poller {
    pub fn new() -> io::Result<Self> {
        let epoll = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        Ok(Self { epoll, last_key: 0, resting: Vec::new(), last_complaint: None })
    }

    /// Watches for input until the descriptor is closed.
    pub fn add(&mut self, source: impl AsFd) -> io::Result<Key> {
        self.last_key += 1;
        epoll::add(&self.epoll, source, EventData::new_u64(self.last_key), EventFlags::IN)?;
        Ok(self.last_key)
    }

    pub fn watch_for_room(&self, key: Key, source: impl AsFd, wanted: bool) -> io::Result<()> {
        let flags = if wanted { EventFlags::IN | EventFlags::OUT } else { EventFlags::IN };
        Ok(epoll::modify(&self.epoll, source, EventData::new_u64(key), flags)?)
    }

    pub fn remove(&self, file: impl AsFd) -> io::Result<()> {
        Ok(epoll::delete(&self.epoll, file)?)
    }

    /// The keys that have something to say, each with whether its peer has hung up.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Vec<(Key, bool)>> {
        let timeout = timeout.into_iter().chain(self.end_rests()?).min();
        // Rounding would multiply a wait this short.
        if let Some(brief) = timeout.filter(|timeout| (1..1000).contains(&timeout.as_micros())) {
            let _ = poll(&mut [PollFd::new(&self.epoll, PollFlags::IN)], Timespec::try_from(brief).ok().as_ref());
            return self.wait(Some(Duration::ZERO));
        }
        // Whole milliseconds, rounded up, are what every kernel takes.
        let milliseconds = timeout.map(|timeout| timeout.as_micros().div_ceil(1000).min(3_600_000) as u64);
        let timeout =
            milliseconds.and_then(|milliseconds| Timespec::try_from(Duration::from_millis(milliseconds)).ok());
        let mut events = [MaybeUninit::uninit(); 64];
        let events = match epoll::wait(&self.epoll, &mut events, timeout.as_ref()) {
            Err(Errno::INTR) => return Ok(Vec::new()),
            events => events?.0,
        };
        Ok(events.iter().map(|event| (event.data.u64(), { event.flags }.contains(EventFlags::HUP))).collect())
    }

    /// Watches again the listeners that have rested, and says how long it is until the next has.
    fn end_rests(&mut self) -> io::Result<Option<Duration>> {
        while let Some((until, ..)) = self.resting.first() {
            if let Some(left) = until.checked_duration_since(Instant::now()) {
                return Ok(Some(left));
            }
            let (_, key, listener) = self.resting.remove(0);
            listener.upgrade().map(|listener| self.watch_for_room(key, &*listener, false)).transpose()?;
        }
        Ok(None)
    }

    /// Takes a connection from the listener that has `key`, and watches it.
    pub fn accept(&mut self, key: Key, listener: &Rc<impl AsFd + 'static>) -> Option<(Key, OwnedFd)> {
        match net::accept_with(listener, SocketFlags::CLOEXEC | SocketFlags::NONBLOCK).map_err(io::Error::from) {
            Ok(socket) => return Some((self.add(&socket).ok()?, socket)),
            // The connection is still there, and would wake the server at once, again and again.
            Err(error) if openmqi_system::is_shortage(&error) => {
                self.complain(&format!("programs must wait to connect: {error}"));
                epoll::modify(&self.epoll, listener, EventData::new_u64(key), EventFlags::empty()).ok()?;
                self.resting.push((Instant::now() + REST, key, Rc::downgrade(listener) as _));
            }
            Err(_) => {}
        }
        None
    }

    /// Whether a new connection may stay, or has taken a descriptor that the journal may need.
    pub fn has_room_for(&mut self, socket: impl AsFd) -> bool {
        let is_full = openmqi_system::is_among_last(RESERVED_DESCRIPTORS, socket);
        if is_full {
            self.complain("programs are being turned away: the server is short of file descriptors; raise ulimit -Hn");
        }
        !is_full
    }

    fn complain(&mut self, text: &str) {
        if self.last_complaint.is_none_or(|last| last.elapsed() >= COMPLAINT_INTERVAL) {
            self.last_complaint = Some(Instant::now());
            warn!("{text}");
        }
    }
}
