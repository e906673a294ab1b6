//! Waiting in a lane: for a message, or for room.

use std::time::{Duration, Instant};

use openmqi_runtime::lane::{ClaimedMessage, Ids, Lane, LaneMiss, Waiting};
use openmqi_runtime::transport::{SPIN, SpinPolicy};
use openmqi_system::SharedMemory;

/// A getter whose lane has had no put for this long goes to wait in the engine, where it uses no CPU.
const MAX_IDLE: Duration = Duration::from_millis(100);
/// How long a putter waits for half of a full lane to empty: first while the lane has no reader, and then once it has
/// one. After that it has the engine take the messages, so a slow reader never holds a putter back.
const FULL_LANE_TIMEOUT: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(25)];

const PAUSE: Duration = Duration::from_micros(50);
/// The most spin-loop hints between two polls. Each poll takes a cache line from the putter.
const LONGEST_BACKOFF: u32 = 16;

pub(super) fn for_room(lane: &Lane<SharedMemory>, backlog: u64) -> bool {
    // A message that was on the queue before the lane, and still blocks the ring, is probably one that nobody wants.
    let (started, tail, is_stuck) = (Instant::now(), lane.tail(), lane.is_held_up_within(backlog));
    while started.elapsed() < FULL_LANE_TIMEOUT[usize::from(lane.has_reader() && !is_stuck)] {
        match lane.has_room() {
            // Another putter may have found the room first.
            Ok(false) if lane.tail() == tail => std::thread::sleep(PAUSE),
            room => return room.is_ok(),
        }
    }
    false
}

/// Polls until there is a message or the time is up. It fails with [`LaneMiss::NeedsEngine`] if the lane has gone idle.
pub(super) fn for_message(
    lane: &Lane<SharedMemory>,
    reader: usize,
    wanted: &Ids,
    deadline: Option<Instant>,
    spin: &mut SpinPolicy,
    mut poll: impl FnMut() -> Result<ClaimedMessage, LaneMiss>,
) -> Result<ClaimedMessage, LaneMiss> {
    let (wants_any, is_empty) =
        (*wanted == Ids::default(), |found: &Result<_, _>| matches!(found, Err(LaneMiss::Empty(_))));
    let (mut tail, mut quiet_since) = (None, Instant::now());
    let (found, was_chosen) = loop {
        if lane.putter_cpu() != u64::from(openmqi_system::current_cpu()) && spin.is_due() {
            // A putter that sees a spinning getter need not wake a sleeping one.
            let announces = wants_any && lane.has_sleepers();
            if announces {
                lane.start_waiting(Waiting::Spinning, reader, wanted);
            }
            let (until, mut backoff) = (Instant::now() + SPIN, 1);
            let found = loop {
                (0..backoff).for_each(|_| std::hint::spin_loop());
                backoff = LONGEST_BACKOFF.min(2 * backoff);
                let found = poll();
                if !is_empty(&found) || Instant::now() >= until {
                    break found;
                }
            };
            spin.note(!is_empty(&found));
            let was_chosen = announces && lane.stop_waiting(Waiting::Spinning, reader);
            if !is_empty(&found) {
                break (found, was_chosen);
            }
        }

        let (wake_count, now) = (lane.prepare_to_sleep(reader, wanted), Instant::now());
        if tail.replace(lane.tail()) != tail {
            quiet_since = now;
        }
        let left = deadline.map_or(MAX_IDLE, |deadline| deadline.saturating_duration_since(now));
        let (mut found, is_quiet) = (poll(), now - quiet_since >= MAX_IDLE);
        if is_empty(&found) && !is_quiet && !left.is_zero() {
            lane.memory().sleep(lane.futex_of(reader), wake_count, left.min(MAX_IDLE));
        }
        let was_chosen = lane.stop_waiting(Waiting::Asleep, reader);
        if is_empty(&found) {
            found = poll();
        }
        if !is_empty(&found) || left.is_zero() {
            break (found, was_chosen);
        } else if is_quiet {
            return Err(LaneMiss::NeedsEngine);
        }
    };
    if let (Ok(taken), true) = (&found, was_chosen && wants_any) {
        lane.pass_on_wakeup(taken.position);
    }
    found
}
