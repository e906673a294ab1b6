//! A program's side of its lanes. It decides nothing: it repeats the puts and gets that the engine has licensed.

mod get;
mod put;
mod wait;

use std::io;

use rustix::time::{ClockId, clock_gettime};

pub use get::{Asking, Errand, Fetched};
pub use put::{Detour, Sending};

use super::Connection;
use super::link::Link;
use openmqi_abi::Failure;
use openmqi_engine::{Now, PutTime};
use openmqi_model::Id;
use openmqi_protocol::lane::{Grant, LaneRequest, Licence};
use openmqi_protocol::{Handle, Request};
use openmqi_runtime::lane::Lane;
use openmqi_system::{Pulse, SharedMemory};

/// How many ways of putting, and of getting, a handle remembers.
const REMEMBERED: usize = 8;

#[derive(Default)]
pub(super) struct Lanes {
    /// Whether to ask for any.
    pub are_wanted: bool,
    /// A connection uses few, so they are searched in turn.
    #[allow(clippy::vec_box)]
    seats: Vec<Box<Seat>>,
    /// The server's. An embedded queue manager cannot end before the program.
    pulse: Option<Pulse>,
    /// The last of its identifiers, and how many are left.
    identifiers: (Id, u32),
    put_time: PutTime,
    /// The MsgId of the connection's last publication, and whether the engine has yet to hear of it.
    last_publication: (Id, bool),
}

/// One handle's use of one lane.
struct Seat {
    handle: Handle,
    number: u64,
    backlog: u64,
    lane: Lane<SharedMemory>,
    putting: put::Putting,
    getting: Option<get::Getting>,
}

impl Lanes {
    pub fn forget(&mut self, handle: Handle) {
        self.seats.retain(|seat| seat.handle != handle);
    }

    #[inline(always)]
    fn place_of(&self, handle: Handle) -> Option<usize> {
        self.seats.iter().position(|seat| seat.handle == handle)
    }
}

impl Connection {
    /// `OPENMQI_LANES`.
    pub(super) fn choose_lanes(&mut self, setting: Option<&str>) -> Result<(), Failure> {
        self.lanes.are_wanted = setting != Some("off")
            && match &self.link {
                Link::Embedded(_) => true,
                Link::Local(pipe) => pipe.offers_lanes(),
                Link::Network(_) | Link::Broken => false,
            };
        if self.lanes.are_wanted && setting == Some("eager") {
            self.link.call(Request::Lane(LaneRequest::BeEager))?;
        }
        Ok(())
    }

    /// Maps the lane, unless the handle has it already. Where that fails, the engine goes on making the calls.
    fn take_seat(&mut self, handle: Handle, grant: Grant) -> Option<(&mut Seat, Licence)> {
        let mut file = grant.segment.0.filter(|_| grant.is_passed);
        if let (Link::Local(pipe), true) = (&mut self.link, grant.is_passed) {
            let [lane, heart] = <[_; 2]>::try_from(pipe.take_files().ok()?).ok()?;
            file = Some(lane.into());
            if self.lanes.pulse.is_none() {
                self.lanes.pulse = Some(Pulse::of(heart).ok()?);
            }
        }
        self.lanes.seats.retain(|seat| seat.handle != handle || seat.number == grant.lane);
        if self.lanes.place_of(handle).is_none() {
            let file = file?;
            let lane = Lane::new::<io::Error>(grant.shape, |length| SharedMemory::map(&file, length)).ok()?;
            if lane.is_topic() {
                let subscriber =
                    if let Licence::Get(licence) = &grant.licence { Some(licence.seat as usize) } else { None };
                lane.memory().confine_writes(lane.writable(subscriber)).ok()?;
            }
            let seat = Seat {
                handle,
                number: grant.lane,
                backlog: grant.backlog,
                lane,
                putting: Default::default(),
                getting: None,
            };
            self.lanes.seats.push(Box::new(seat));
        }
        let place = self.lanes.place_of(handle)?;
        Some((&mut self.lanes.seats[place], grant.licence))
    }
}

#[inline]
fn is_alive(pulse: &Option<Pulse>) -> bool {
    pulse.as_ref().is_none_or(Pulse::is_beating)
}

#[inline]
fn now() -> Now {
    let since = clock_gettime(ClockId::Realtime);
    Now { wall: since.tv_sec * 1000 + since.tv_nsec / 1_000_000, ..Now::default() }
}

fn remember<T>(all: &mut Vec<T>, newest: T) {
    all.truncate(REMEMBERED - 1);
    all.insert(0, newest);
}
