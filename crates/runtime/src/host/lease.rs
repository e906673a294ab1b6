//! The memory behind the engine's lanes.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use crate::lane::{Lane, OutgoingMessage};
use openmqi_abi::MQMD;
use openmqi_engine::{LaneMemory, LaneMessage, RecalledLane};
use openmqi_protocol::lane::{LaneShape, Segment};
use openmqi_system::SharedMemory;

struct MappedLane {
    lane: Lane<SharedMemory>,
    file: Arc<OwnedFd>,
}

/// A new lane that holds `lane_messages`, with each subscription at its place in that.
pub(crate) fn lend(shape: LaneShape, lane_messages: &[LaneMessage], cursors: &[u64]) -> Option<Arc<dyn LaneMemory>> {
    let mut file = None;
    let create = |length| SharedMemory::create(length).map(|(memory, own)| (file = Some(own), memory).1);
    let lane = Lane::new::<io::Error>(shape, create).ok()?;
    let file = file.filter(|file| !openmqi_system::is_among_last(openmqi_system::RESERVED_DESCRIPTORS, file))?;
    let (mut descriptor, mut limit) = (MQMD::default(), 0);
    for LaneMessage { descriptor: own, expires, body, .. } in lane_messages {
        own.write_to(&mut descriptor);
        lane.put(&OutgoingMessage { descriptor: &descriptor, expires: *expires, body }, &mut limit).ok()?;
    }
    cursors.iter().enumerate().for_each(|(reader, &position)| lane.skip_to(reader, position));
    Some(Arc::new(MappedLane { lane, file: Arc::new(file) }))
}

impl LaneMemory for MappedLane {
    fn segment(&self) -> Segment {
        Segment(Some(Arc::clone(&self.file)))
    }

    fn puts(&self) -> u64 {
        self.lane.tail()
    }

    fn depth(&self, reader: usize) -> usize {
        self.lane.depth(reader)
    }

    fn last_put(&self) -> i64 {
        self.lane.last_put_time()
    }

    fn recall(&self) -> RecalledLane {
        let recalled = self.lane.recall();
        let first = recalled.cursors.iter().copied().min().unwrap_or(0);
        let left = recalled.messages.iter().filter(|taken| taken.position >= first).map(|taken| {
            let (mut descriptor, mut body) = (MQMD::default(), vec![0; taken.length]);
            self.lane.read_descriptor(taken, openmqi_system::bytes_of_mut(&mut descriptor));
            self.lane.read_body(taken, &mut body);
            let (position, expires) = (taken.position, taken.expires);
            LaneMessage { position, descriptor: (&descriptor).into(), expires, body: body.into() }
        });
        RecalledLane { lane_messages: left.collect(), cursors: recalled.cursors, puts: recalled.puts }
    }
}
