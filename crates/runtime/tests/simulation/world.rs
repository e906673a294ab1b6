//! What one seed does: which calls are made, and what befalls the programs, the disk and the queue manager.

mod streams;

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::time::Duration;

use openmqi_engine::RecordKind;
use openmqi_journal::{Disk, FakeDisk, Random, Sizes};
use openmqi_runtime::host::Host;

use crate::doubt::Doubt;
use crate::life::{Inquiry, LaneSetting, Life, Surroundings};
use crate::model::{Call, DURABLE, Definition, Get, Item, Place, Program, TOPICS, Verdict};
use streams::Stream;

pub const QUEUES: usize = 3;
const SUBSCRIPTIONS: usize = DURABLE + 2;
/// The greatest MAXDEPTH of a queue that is meant to fill.
const SHALLOW: u64 = 8;
const LIVES: u64 = 6;
const ROUNDS: u64 = 120;
/// 2026, in milliseconds.
const START: u64 = 1_770_000_000_000;
/// Longer than any wait, any expiry and the time between sweeps.
const LONG: u64 = 700_000;

/// A fault that is planted between the model and the queue manager, or under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    SkippedSync,
    LostBackout,
    EarlyCommit,
    ForgottenMatch,
    ForgottenReport,
}

pub struct Report {
    pub digest: u64,
    pub counts: BTreeMap<&'static str, u64>,
    /// The disk before its queues were drained, the time then, and all that was ever put.
    pub disk: FakeDisk,
    pub now: u64,
    pub items: Vec<Item>,
}

/// Each seed has its own mixture, which reaches more than one mixture of everything would.
struct Mixture {
    programs: usize,
    /// The most calls that share a sync.
    crowd: u64,
    /// Of putting, publishing, getting, ending work, subscribing, administering, closing, inquiring and dying.
    weights: [u64; 9],
    /// Each in eighths.
    syncpoint: u64,
    persistent: u64,
    chores: u64,
    longest: u64,
    fills_up: bool,
    sizes: Sizes,
}

struct World {
    dice: Dice,
    mixture: Mixture,
    disk: FakeDisk,
    /// By program.
    lane_settings: Vec<LaneSetting>,
    stream: Option<Stream>,
}

/// How a life ended.
#[derive(Default)]
struct Aftermath {
    /// A restart must find one of these.
    doubts: Vec<Doubt>,
    /// Or this alone, if a clean stop is followed by a clean start.
    kept: Option<Doubt>,
    gets: Vec<Get>,
}

struct Dice(Random);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.below(bound)
    }

    fn pick(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    fn eighths(&mut self, eighths: u64) -> bool {
        self.below(8) < eighths
    }
}

pub fn run(seed: u64, bug: Option<Bug>) -> Result<Report, String> {
    let mut dice = Dice(Random(seed));
    let first_segment = 2048 << dice.below(3);
    let mixture = Mixture {
        programs: 1 + dice.pick(12),
        crowd: 1 + dice.below(8),
        weights: [24, 12, 32, 16, 4, 4, 4, 8, 2].map(|most| 1 + dice.below(most)),
        syncpoint: dice.below(9),
        persistent: 3 + dice.below(6),
        chores: dice.below(9),
        longest: 64 << dice.below(9),
        fills_up: dice.one_in(3),
        sizes: Sizes {
            first_segment,
            full_segment: first_segment << dice.below(4),
            compaction_slack: 1024 << dice.below(5),
            spare: 16384 << dice.below(4),
        },
    };
    let usual = if dice.one_in(4) { LaneSetting::Default } else { LaneSetting::Eager };
    let lane_settings = (0..mixture.programs).map(|_| if dice.one_in(12) { LaneSetting::Off } else { usual }).collect();
    let mut world = World { dice, mixture, disk: FakeDisk::default(), lane_settings, stream: None };
    if bug == Some(Bug::SkippedSync) {
        world.disk.skip_syncs();
    }
    let mut around = Surroundings { now: START, bug, ..Surroundings::default() };
    let mut aftermath = Aftermath { doubts: vec![Doubt::new(Default::default(), true)], ..Aftermath::default() };
    for _ in 0..=world.dice.below(LIVES) {
        let life = world.start(&mut around, aftermath)?;
        aftermath = world.live(life)?;
        world.befall(&mut around);
    }
    let life = world.start(&mut around, aftermath)?;
    let (disk, now) = (world.disk.crash(), life.around.now);
    world.drain(life)?;
    Ok(Report { digest: around.digest.finish(), counts: around.counts, disk, now, items: around.items })
}

impl World {
    fn start<'a>(&mut self, around: &'a mut Surroundings, aftermath: Aftermath) -> Result<Life<'a>, String> {
        let Aftermath { mut doubts, mut kept, gets } = aftermath;
        let host = loop {
            around.now += 100 * (1 + self.dice.below(20));
            if self.dice.one_in(4) {
                self.break_disk(8);
            }
            let host = Host::simulated(self.disk.clone(), self.mixture.sizes, Duration::from_millis(around.now));
            self.disk.heal();
            match host {
                Ok(host) => break host,
                Err(failure) if failure.cause.contains("injected") => around.count("starts cut short"),
                Err(failure) => return Err(format!("it does not start: {failure}")),
            }
            doubts.extend(kept.take());
            self.befall(around);
        };
        let (life, found) = Life::begin(host, &self.lane_settings, around)?;
        let doubts = kept.map_or(doubts, |kept| vec![kept]);
        let mut complaints = Vec::new();
        for doubt in &doubts {
            match doubt.resolve(&found, &gets, life.around.now) {
                Ok(is_kept) if doubt.is_open() => {
                    life.around.count(if is_kept { "calls in flight kept" } else { "calls in flight undone" });
                    return Ok(life);
                }
                Ok(_) => return Ok(life),
                Err(complaint) => complaints.push(complaint),
            }
        }
        Err(complaints.join("\n"))
    }

    fn break_disk(&mut self, within: u64) {
        let operations = self.dice.below(within);
        if self.dice.one_in(2) { self.disk.fail_after(operations) } else { self.disk.fail_once_after(operations) }
    }

    /// Between two lives the power may be cut, or only the process have died.
    fn befall(&mut self, around: &mut Surroundings) {
        self.disk.heal();
        if self.disk.open("snapshot").is_ok() {
            around.count("starts from a snapshot");
        }
        if self.dice.one_in(3) {
            return around.count("kills");
        }
        around.count("power cuts");
        self.disk = self.disk.crash_seeded(self.dice.below(u64::MAX));
    }

    fn live(&mut self, mut life: Life) -> Result<Aftermath, String> {
        let rounds = self.dice.below(ROUNDS);
        if !self.dice.one_in(3) {
            self.break_disk(4 * rounds + 1);
        }
        for _ in 0..rounds {
            self.weather(&mut life);
            self.round(&mut life)?;
            if !life.rest()? {
                life.around.count("failed writes and syncs");
                return Ok(crashed(life));
            }
        }
        if self.dice.one_in(4) {
            life.around.count("clean stops");
            if life.has_messages_in_lanes() {
                life.around.count("clean stops with messages in a lane");
            }
            let (doubts, kept) = life.stop();
            return Ok(Aftermath { doubts, kept, gets: Vec::new() });
        }
        self.round(&mut life)?;
        Ok(crashed(life))
    }

    /// What changes while the queue manager is at rest.
    fn weather(&mut self, life: &mut Life) {
        if self.dice.one_in(6) {
            life.pass_time(if self.dice.one_in(20) { LONG } else { 100 * self.dice.below(10) });
        }
        if self.dice.one_in(10) {
            self.stream = self.dice.one_in(3).then(|| self.new_stream());
        }
        if self.mixture.fills_up && self.dice.one_in(30) {
            life.tighten();
            self.disk.leave_free(Some(if self.dice.one_in(2) { 0 } else { self.dice.below(200_000) }));
        }
    }

    fn round(&mut self, life: &mut Life) -> Verdict {
        let waiter = self.dice.pick(self.mixture.programs);
        if !life.is_idle(waiter) && self.dice.one_in(16) {
            life.kill(waiter)?;
        }
        for _ in 0..=self.dice.below(self.mixture.crowd) {
            self.advance_stream(life)?;
            let program = self.dice.pick(self.mixture.programs);
            if life.is_idle(program) {
                self.act(life, program)?;
            }
            if self.dice.eighths(self.mixture.chores) {
                life.run_chore();
            }
        }
        Ok(())
    }

    fn act(&mut self, life: &mut Life, program: Program) -> Verdict {
        let (queue, topic) = (self.dice.pick(QUEUES), self.dice.pick(TOPICS));
        let syncpoint = self.dice.eighths(self.mixture.syncpoint);
        // Each subscription belongs to one program.
        let own = Some(self.dice.pick(SUBSCRIPTIONS)).filter(|number| number % self.mixture.programs == program);
        let subscribed = own.map(Place::Subscription).filter(|&place| life.model.has(place));
        let define = self.define(queue);
        let call = match self.activity() {
            0 | 2 | 5 | 7 if !life.model.has(Place::Queue(queue)) => define,
            0 => Call::Put { to: Place::Queue(queue), item: self.item(life.around, true), syncpoint },
            1 => Call::Publish {
                topic,
                item: self.item(life.around, false),
                retain: self.dice.one_in(3),
                syncpoint,
                by_handle: self.dice.one_in(2),
            },
            2 => Call::Get(Get {
                from: subscribed.unwrap_or(Place::Queue(queue)),
                correlation: (subscribed.is_none() && self.dice.one_in(5)).then(|| self.dice.below(3) as u8),
                syncpoint,
                wait: if self.dice.one_in(4) { 100 * self.dice.below(20) } else { 0 },
                browse: false,
            }),
            3 if self.dice.one_in(3) => Call::Backout,
            3 => Call::Commit,
            4 => match (subscribed, own) {
                (Some(place), _) if self.dice.one_in(3) => Call::Delete(place),
                (None, Some(number)) => Call::Subscribe(number),
                _ => return Ok(()),
            },
            5 if self.dice.one_in(5) => Call::Set { queue, inhibits_puts: self.dice.one_in(3) },
            5 => [define, Call::Clear(queue), Call::Delete(Place::Queue(queue)), Call::ClearRetained(topic)]
                [self.dice.pick(4)],
            6 => return life.close_objects(program),
            7 => {
                let place = subscribed.unwrap_or(Place::Queue(queue));
                if !self.dice.one_in(3) {
                    return life.inquire(program, self.inquiry(place, queue, topic));
                }
                Call::Get(Get { from: place, correlation: None, syncpoint: false, wait: 0, browse: true })
            }
            _ => return life.kill(program),
        };
        life.around.count("calls");
        life.call(program, call)
    }

    fn define(&mut self, queue: usize) -> Call {
        let max_depth = if self.dice.one_in(8) { 1 + self.dice.below(SHALLOW) } else { 5000 + self.dice.below(99) };
        Call::Define {
            queue,
            definition: Definition { max_depth: max_depth as i32, inhibits_puts: self.dice.one_in(24) },
        }
    }

    fn inquiry(&mut self, place: Place, queue: usize, topic: usize) -> Inquiry {
        match self.dice.below(8) {
            0 => Inquiry::DisplayQueue(queue),
            1 | 2 => Inquiry::DisplayQueueStatus(queue),
            3 => Inquiry::DisplaySubscriptionStatus,
            4 => Inquiry::ExplainTopic(topic),
            _ => Inquiry::Depth(place),
        }
    }

    fn activity(&mut self) -> usize {
        let mut roll = self.dice.below(self.mixture.weights.iter().sum());
        let is_chosen = |&weight: &u64| roll.checked_sub(weight).map(|rest| roll = rest).is_none();
        self.mixture.weights.iter().position(is_chosen).expect("the roll is below the sum")
    }

    fn item(&mut self, around: &mut Surroundings, may_ask: bool) -> Item {
        let persistent = self.dice.eighths(self.mixture.persistent);
        let asks = may_ask && persistent && self.dice.one_in(if self.mixture.fills_up { 3 } else { 16 });
        let item = Item {
            number: around.items.len() as u32,
            length: 4 + self.dice.below(self.mixture.longest) as usize,
            priority: self.dice.below(3) as i32,
            persistent,
            correlation: self.dice.below(3) as u8,
            expires: self.dice.one_in(8).then(|| around.now + 100 * (1 + self.dice.below(50))),
            report_data: asks.then(|| self.dice.one_in(2)),
        };
        around.items.push(item);
        item
    }

    /// Gets every message with an append each, however full the disk is. Nothing of them may then be left on it.
    fn drain(&mut self, mut life: Life) -> Verdict {
        if self.mixture.fills_up {
            life.tighten();
            self.disk.leave_free(Some(0));
        }
        for from in (0..QUEUES).map(Place::Queue).chain((0..DURABLE).map(Place::Subscription)) {
            while life.model.depth(from) > 0 {
                life.call(0, Call::Get(Get { from, correlation: None, syncpoint: false, wait: 0, browse: false }))?;
                life.rest()?;
                life.run_chore();
            }
        }
        life.pass_time(LONG);
        life.rest()?;
        life.take_reports()?;
        drop(life);
        let stored = openmqi_journal::inspect(&self.disk.crash()).map_err(|error| error.to_string())?;
        let kinds = [RecordKind::Entry, RecordKind::Content, RecordKind::Kept].map(|kind| kind as u8);
        let left: Vec<_> =
            stored.values().flatten().map(|(key, _)| key).filter(|key| kinds.contains(&key.kind)).collect();
        if left.is_empty() { Ok(()) } else { Err(format!("empty queues leave {left:?} in the journal")) }
    }
}

fn crashed(life: Life) -> Aftermath {
    if life.has_messages_in_lanes() {
        life.around.count("crashes with messages in a lane");
    }
    Aftermath { gets: life.model.gets().collect(), doubts: vec![life.doubt], kept: None }
}
