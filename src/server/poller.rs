//! The server's one epoll set. Every descriptor in it has a key that is never used again.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{self, SocketFlags};

use super::log;

pub(super) type Key = u64;

pub(super) struct Poller {
    epoll: OwnedFd,
    last_key: Key,
    /// Given up to turn a program away when descriptors have run out.
    spare: Option<OwnedFd>,
}

impl Poller {
    pub fn new() -> io::Result<Self> {
        let epoll = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        Ok(Self { spare: epoll.try_clone().ok(), epoll, last_key: 0 })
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
    pub fn wait(&self, timeout: Option<Duration>) -> io::Result<Vec<(Key, bool)>> {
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

    /// Takes a connection from a listener, and watches it.
    pub fn accept(&mut self, listener: impl AsFd) -> Option<(Key, OwnedFd)> {
        let accept = || net::accept_with(&listener, SocketFlags::CLOEXEC | SocketFlags::NONBLOCK);
        match accept() {
            Ok(socket) => return Some((self.add(&socket).ok()?, socket)),
            Err(Errno::MFILE | Errno::NFILE) => {
                log("a program was turned away: the server has no file descriptor left");
                self.spare = None;
                drop(accept());
                self.spare = self.epoll.try_clone().ok();
            }
            Err(_) => {}
        }
        None
    }
}
