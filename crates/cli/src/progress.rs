//! A line on standard error now and then, once a command has run for long enough to be wondered about.

use std::io::{self, IsTerminal, Read};
use std::time::{Duration, Instant};

pub struct Progress {
    unit: &'static str,
    due: Instant,
    interval: Duration,
}

impl Progress {
    pub fn of(unit: &'static str) -> Self {
        let interval = Duration::from_secs(if io::stderr().is_terminal() { 2 } else { 10 });
        Self { unit, due: Instant::now() + interval, interval }
    }

    pub fn reach(&mut self, count: u64) {
        if Instant::now() >= self.due {
            self.due = Instant::now() + self.interval;
            eprintln!("{count} {} so far", self.unit);
        }
    }

    /// A function to tell how many bytes are done.
    pub fn of_bytes() -> impl FnMut(u64) {
        let mut progress = Self::of("MB");
        move |bytes| progress.reach(bytes / 1_000_000)
    }

    pub fn watching(stream: impl Read) -> impl Read {
        Watched { stream, read: 0, tell: Self::of_bytes() }
    }
}

struct Watched<R, F> {
    stream: R,
    read: u64,
    tell: F,
}

impl<R: Read, F: FnMut(u64)> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.read += length as u64;
        (self.tell)(self.read);
        Ok(length)
    }
}
