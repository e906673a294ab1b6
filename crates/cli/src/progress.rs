//! Reports progress on standard error at intervals, once a command has run for a few seconds.

use std::io::{self, IsTerminal, Read};
use std::time::{Duration, Instant};

pub struct ProgressReport {
    unit: &'static str,
    due: Instant,
    interval: Duration,
}

impl ProgressReport {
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

    /// Returns a function to call with the number of bytes done so far.
    pub fn of_bytes() -> impl FnMut(u64) {
        let mut progress = Self::of("MB");
        move |bytes| progress.reach(bytes / 1_000_000)
    }

    pub fn watching(stream: impl Read) -> impl Read {
        CountingReader { stream, read: 0, report: Self::of_bytes() }
    }
}

struct CountingReader<R, F> {
    stream: R,
    read: u64,
    report: F,
}

impl<R: Read, F: FnMut(u64)> Read for CountingReader<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.read += length as u64;
        (self.report)(self.read);
        Ok(length)
    }
}
