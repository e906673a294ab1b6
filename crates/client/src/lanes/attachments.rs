//! The lanes that a connection has mapped, one for each handle that uses one.

use std::io;

use rustix::time::{ClockId, clock_gettime};

use super::licences::{LicensedGets, LicensedPuts};
use crate::link::EngineLink;
use openmqi_abi::Failure;
use openmqi_engine::{IdSequence, Now, PutTime};
use openmqi_model::Id;
use openmqi_protocol::lane::{LaneGrant, LaneRequest, Licence};
use openmqi_protocol::{Handle, Request};
use openmqi_runtime::lane::Lane;
use openmqi_system::{LivenessWatcher, SharedMemory};

#[derive(Default)]
pub struct ClientLanes {
    /// Whether the connection asks the engine for lanes.
    pub(super) are_wanted: bool,
    /// A connection uses few lanes, so they are searched in turn.
    #[allow(clippy::vec_box)]
    pub(super) attachments: Vec<Box<MappedLane>>,
    /// Shows whether the server is alive. An embedded queue manager needs none, as it cannot end before the program.
    pub(super) server: Option<LivenessWatcher>,
    /// The block of MsgIds that the engine has given the connection, and the last of them.
    pub(super) identifiers: IdSequence,
    pub(super) last_identifier: Id,
    pub(super) put_time: PutTime,
    /// The MsgId of the connection's last publication, and whether the engine has yet to hear of it.
    pub(super) last_publication: (Id, bool),
}

/// One handle's use of one lane.
pub(super) struct MappedLane {
    pub handle: Handle,
    /// The engine's number for the lane.
    pub number: u64,
    /// How many messages the lane began with.
    pub backlog: u64,
    pub lane: Lane<SharedMemory>,
    pub puts: LicensedPuts,
    pub gets: Option<LicensedGets>,
}

impl ClientLanes {
    /// Applies the value of `OPENMQI_LANES`.
    pub fn configure(&mut self, link: &mut EngineLink, setting: Option<&str>) -> Result<(), Failure> {
        self.are_wanted = setting != Some("off")
            && match link {
                EngineLink::Embedded(_) => true,
                EngineLink::Local(pipe) => pipe.offers_lanes(),
                EngineLink::Network(_) | EngineLink::Broken => false,
            };
        if self.are_wanted && setting == Some("eager") {
            link.call(Request::Lane(LaneRequest::BeEager))?;
        }
        Ok(())
    }

    pub fn detach(&mut self, handle: Handle) {
        self.attachments.retain(|attachment| attachment.handle != handle);
    }

    #[inline(always)]
    pub(super) fn index_of(&self, handle: Handle) -> Option<usize> {
        self.attachments.iter().position(|attachment| attachment.handle == handle)
    }

    /// Maps the lane, unless the handle has it already. Where that fails, the engine goes on making the calls.
    pub(super) fn attach(
        &mut self,
        link: &mut EngineLink,
        handle: Handle,
        grant: LaneGrant,
    ) -> Option<(&mut MappedLane, Licence)> {
        let mut file = grant.segment.0.filter(|_| grant.is_passed);
        if let (EngineLink::Local(pipe), true) = (link, grant.is_passed) {
            let [lane, liveness] = <[_; 2]>::try_from(pipe.take_files().ok()?).ok()?;
            file = Some(lane.into());
            if self.server.is_none() {
                self.server = Some(LivenessWatcher::of(liveness).ok()?);
            }
        }
        self.attachments.retain(|attachment| attachment.handle != handle || attachment.number == grant.lane);
        if self.index_of(handle).is_none() {
            let file = file?;
            let lane = Lane::new::<io::Error>(grant.shape, |length| SharedMemory::map(&file, length)).ok()?;
            if lane.is_topic() {
                let subscriber =
                    if let Licence::Get(licence) = &grant.licence { Some(licence.reader as usize) } else { None };
                lane.memory().confine_writes(lane.writable(subscriber)).ok()?;
            }
            self.attachments.push(Box::new(MappedLane {
                handle,
                number: grant.lane,
                backlog: grant.backlog,
                lane,
                puts: LicensedPuts::default(),
                gets: None,
            }));
        }
        let index = self.index_of(handle)?;
        Some((&mut self.attachments[index], grant.licence))
    }
}

#[inline]
pub(super) fn is_alive(server: &Option<LivenessWatcher>) -> bool {
    server.as_ref().is_none_or(LivenessWatcher::is_alive)
}

#[inline]
pub(super) fn now() -> Now {
    let since = clock_gettime(ClockId::Realtime);
    Now { wall: since.tv_sec * 1000 + since.tv_nsec / 1_000_000, ..Now::default() }
}
