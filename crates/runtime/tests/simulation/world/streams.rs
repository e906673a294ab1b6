//! Runs of the calls that a lane can serve, on one queue or topic, between the programs' other calls.
//!
//! Calls that are chosen one at a time would seldom leave a queue in a state that earns a lane.

use super::{QUEUES, SHALLOW, SUBSCRIPTIONS, World};
use crate::life::{Inquiry, Life};
use crate::model::{Call, Definition, Get, Item, Place, Program, TOPICS, Verdict};

#[derive(Clone, Copy)]
pub struct Stream {
    target: Target,
    priority: i32,
    /// The most calls between two of the others.
    burst: u64,
    /// The share of gets, in eighths.
    gets: u64,
}

#[derive(Clone, Copy)]
enum Target {
    Queue { queue: usize, by_correlation: bool },
    Topic { topic: usize, publisher: Program },
}

impl World {
    pub(super) fn new_stream(&mut self) -> Stream {
        let (target, gets) = if self.dice.one_in(2) {
            (Target::Queue { queue: self.dice.pick(QUEUES), by_correlation: self.dice.one_in(4) }, 2)
        } else {
            (Target::Topic { topic: self.dice.pick(TOPICS), publisher: self.dice.pick(self.mixture.programs) }, 4)
        };
        let (priority, burst) = (self.dice.below(3) as i32, 2 << self.dice.below(4));
        Stream { target, priority, burst, gets: gets + self.dice.below(3) }
    }

    pub(super) fn advance_stream(&mut self, life: &mut Life) -> Verdict {
        let Some(stream) = self.stream else { return Ok(()) };
        for _ in 0..self.dice.below(stream.burst) {
            self.stream_call(life, stream)?;
            if self.dice.one_in(3) {
                life.resume_sleepers()?;
            }
        }
        Ok(())
    }

    fn stream_call(&mut self, life: &mut Life, stream: Stream) -> Verdict {
        let programs = self.mixture.programs;
        let (place, reader, writer) = match stream.target {
            Target::Queue { queue, .. } => (Place::Queue(queue), self.dice.pick(programs), self.dice.pick(programs)),
            Target::Topic { topic, publisher } => {
                let numbers: Vec<_> =
                    (0..SUBSCRIPTIONS).filter(|&it| Place::Subscription(it).receives(topic)).collect();
                let number = numbers[self.dice.pick(numbers.len())];
                (Place::Subscription(number), number % programs, publisher)
            }
        };
        // Whatever stands in the way of a lane is committed or got first.
        let suits_lane = life.model.suits_lane(place, stream.priority);
        let (program, call) = match (place, life.model.program_with_work_on(place)) {
            (Place::Queue(queue), _) if !life.model.has(place) => (reader, self.define(queue)),
            (Place::Subscription(number), _) if !life.model.has(place) => (reader, Call::Subscribe(number)),
            (Place::Queue(queue), _) if life.model.definitions[&queue].inhibits_puts && self.dice.one_in(3) => {
                if self.dice.one_in(2) {
                    (writer, self.define(queue))
                } else {
                    (writer, Call::Set { queue, inhibits_puts: false })
                }
            }
            (_, Some(program)) if self.dice.one_in(2) => (program, Call::Commit),
            _ if suits_lane && self.dice.one_in(24) => (reader, self.call_that_recalls(place)),
            _ if life.is_idle(reader) && self.dice.one_in(16) => {
                let inquiry = match place {
                    Place::Queue(queue) if self.dice.one_in(2) => Inquiry::DisplayQueueStatus(queue),
                    _ => Inquiry::Depth(place),
                };
                return life.inquire(reader, inquiry);
            }
            _ if self.dice.eighths(if suits_lane { stream.gets } else { 7 }) => {
                let is_matched = suits_lane && matches!(stream.target, Target::Queue { by_correlation: true, .. });
                let correlation = is_matched.then(|| self.dice.below(3) as u8);
                let wait = if self.dice.one_in(8) { 100 * self.dice.below(5) } else { 0 };
                (reader, Call::Get(Get { from: place, correlation, syncpoint: false, wait, browse: false }))
            }
            _ => {
                let item = self.stream_item(life, stream);
                let call = match stream.target {
                    Target::Queue { .. } => Call::Put { to: place, item, syncpoint: false },
                    Target::Topic { topic, .. } => {
                        Call::Publish { topic, item, retain: false, syncpoint: false, by_handle: true }
                    }
                };
                (writer, call)
            }
        };
        if !life.is_idle(program) {
            return Ok(());
        }
        life.around.count("calls");
        life.call(program, call)
    }

    /// A call whose effect programs would not see if they could go on using their lane.
    fn call_that_recalls(&mut self, place: Place) -> Call {
        let (max_depth, inhibits_puts) = (1 + self.dice.below(SHALLOW) as i32, self.dice.one_in(2));
        match (place, self.dice.below(3)) {
            (_, 0) => Call::Get(Get { from: place, correlation: None, syncpoint: false, wait: 0, browse: true }),
            (Place::Queue(queue), 1) => Call::Set { queue, inhibits_puts: true },
            (Place::Queue(queue), _) => Call::Define { queue, definition: Definition { max_depth, inhibits_puts } },
            (Place::Subscription(_), _) => Call::Delete(place),
        }
    }

    fn stream_item(&mut self, life: &mut Life, stream: Stream) -> Item {
        let item = Item {
            number: life.around.items.len() as u32,
            length: 4 + self.dice.below(self.mixture.longest) as usize,
            priority: stream.priority,
            persistent: false,
            correlation: self.dice.below(3) as u8,
            expires: self.dice.one_in(16).then(|| life.around.now + 100 * (1 + self.dice.below(5))),
            report_data: None,
        };
        life.around.items.push(item);
        item
    }
}
