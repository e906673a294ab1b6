//! Writing at the end of the log: at once, or on any thread while the journal goes on being read.

use std::sync::Arc;
use std::{io, mem};

use parking_lot::Mutex;

use super::disk::{Appender, Disk};
use super::file::{Position, name_of};
use super::record::{self, HEADER_BYTES, Kind};
use super::sector::{Framer, address_of_run, offset_of, sectors_for};
use super::{Batch, Error, Journal};

/// Batches that have their place in the log, and are yet to be written.
#[must_use = "the journal takes no change until this is run and finished"]
pub struct Append<D: Disk> {
    pen: Pen<D>,
    first_index: u64,
    batches: Vec<Batch>,
}

/// What [`Journal::finish_append`] takes back.
#[must_use = "the journal takes no change until this is finished"]
pub struct FinishedAppend<D: Disk>(Append<D>, io::Result<()>);

/// The right to write the next run.
struct Pen<D: Disk> {
    appender: Arc<Mutex<D::Appender>>,
    framer: Framer,
    start: Position,
    sectors: u64,
}

impl<D: Disk> Pen<D> {
    fn write(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        let run = self.framer.frame(self.start.segment, self.start.sector, parts);
        self.appender.lock().write_durably(offset_of(self.start.sector), run)?;
        self.framer.release_if_large();
        Ok(())
    }

    fn write_batches(&mut self, first_index: u64, batches: &[Batch]) -> io::Result<()> {
        let numbered = batches.iter().zip(first_index..);
        let headers: Vec<_> = numbered.map(|(batch, at)| record::header(Kind::Batch, at, batch.byte_len())).collect();
        let parts: Vec<_> =
            headers.iter().zip(batches).flat_map(|(header, batch)| [header, batch.as_bytes()]).collect();
        self.write(&parts)
    }
}

impl<D: Disk> Append<D> {
    /// Does the one write and sync. A failure is reported by [`Journal::finish_append`].
    pub fn run(mut self) -> FinishedAppend<D> {
        let written = self.pen.write_batches(self.first_index, &self.batches);
        FinishedAppend(self, written)
    }
}

impl<D: Disk> Journal<D> {
    /// Makes `batches` durable with one write and one sync, and gives the last one's index.
    ///
    /// After an error they may or may not be on the disk, and the journal takes no more changes.
    pub fn append(&mut self, batches: &[Batch]) -> Result<u64, Error> {
        if batches.is_empty() {
            return self.check_sound().map(|()| self.state.last_index);
        }
        let mut pen = self.take_pen(length_of(batches))?;
        let written = pen.write_batches(self.state.last_index + 1, batches);
        self.take_in(pen, written, batches)
    }

    /// The first half of [`append`](Self::append), for at least one batch. Reads see none of it until the second.
    pub fn begin_append(&mut self, batches: Vec<Batch>) -> Result<Append<D>, Error> {
        Ok(Append { pen: self.take_pen(length_of(&batches))?, first_index: self.state.last_index + 1, batches })
    }

    pub fn finish_append(&mut self, FinishedAppend(append, written): FinishedAppend<D>) -> Result<u64, Error> {
        self.take_in(append.pen, written, &append.batches)
    }

    /// Appends a record that has no body.
    pub(super) fn write_bare(&mut self, header: &[u8; HEADER_BYTES]) -> Result<(), Error> {
        let mut pen = self.take_pen(HEADER_BYTES)?;
        let written = pen.write(&[header]);
        self.take_in(pen, written, &[]).map(drop)
    }

    fn take_pen(&mut self, length: usize) -> Result<Pen<D>, Error> {
        self.check_sound()?;
        let sectors = sectors_for(length);
        if self.state.end.sector + sectors > self.state.capacity {
            self.try_next_segment();
        }
        self.appending = true;
        let (appender, framer) = (Arc::clone(&self.state.appender), mem::take(&mut self.framer));
        Ok(Pen { appender, framer, start: self.state.end, sectors })
    }

    fn take_in(&mut self, pen: Pen<D>, written: io::Result<()>, batches: &[Batch]) -> Result<u64, Error> {
        let Pen { framer, start, sectors, .. } = pen;
        (self.appending, self.framer) = (false, framer);
        written.inspect_err(|_| self.failed = true)?;
        self.state.end.sector += sectors;
        self.state.log_sectors += sectors;

        let mut address = address_of_run(start.sector);
        for batch in batches {
            address += HEADER_BYTES as u64;
            self.state.index.apply(batch.as_bytes(), start.segment, address).map_err(|error| {
                self.failed = true;
                error.at(&name_of(start.segment), offset_of(start.sector))
            })?;
            address += batch.byte_len() as u64;
        }
        self.state.last_index += batches.len() as u64;
        self.schedule.appends_before_retry = self.schedule.appends_before_retry.saturating_sub(1);
        Ok(self.state.last_index)
    }
}

fn length_of(batches: &[Batch]) -> usize {
    batches.iter().map(|batch| HEADER_BYTES + batch.byte_len()).sum()
}
