//! What one seed does: spells of calls and mishaps, after each of which all comes to rest and is judged.

use std::collections::{BTreeMap, BTreeSet};

use openmqi_abi::*;
use openmqi_engine::ConnectionId;
use openmqi_journal::Random;
use openmqi_protocol::{CloseOptions, GetOptions, ObjectDescriptor, PutOptions, PutTarget, Request, SubscribeOptions};

use super::members::{Bug, Member, Members, name};
use super::model::{Model, PATTERNS, Put, State, TOPICS, Verdict};
use crate::rig::{self, Backend, Open, Subscriber};

const SPELLS: u64 = 5;
const STEPS: u64 = 150;
/// 2026, in milliseconds.
const START: i64 = 1_770_000_000_000;
const HOUR: u64 = 3_600_000;

/// Each seed has its own mixture, which reaches more than one mixture of everything would.
struct Mixture {
    /// Of the activities in [`World::step`].
    weights: [u64; 12],
    /// Each in eighths.
    persistent: u64,
    retained: u64,
    syncpoint: u64,
    priorities: u64,
    /// Whether a parent may change while the last change is still under way.
    is_hasty: bool,
}

/// A connection that publishes under syncpoint, and the publications in its unit of work.
struct Publisher {
    id: ConnectionId,
    uncommitted: Vec<usize>,
}

struct World {
    dice: Random,
    mixture: Mixture,
    members: Members,
    model: Model,
    /// What each member's PARENT names.
    parents: Vec<Option<Member>>,
    /// The members that may have been refused.
    unsure: BTreeSet<Member>,
    publishers: Vec<Publisher>,
    /// For each of the model's subscriptions, its handles and whether it is durable.
    subscribers: Vec<(Subscriber, bool)>,
    stopped: BTreeSet<(Member, Member)>,
}

/// With `STEPS=1`, a run tells what it does.
pub fn tell(line: impl FnOnce() -> String) {
    if crate::setting("STEPS").is_some() {
        println!("{}", line());
    }
}

/// Gives how often each notable thing happened.
pub fn run(seed: u64, bug: Option<Bug>) -> Result<BTreeMap<&'static str, u64>, String> {
    let mut dice = Random(seed);
    let mixture = Mixture {
        weights: [60, 60, 24, 8, 6, 6, 6, 4, 3, 3, 3, 6].map(|most| dice.below(most + 1) + most / 6),
        persistent: 8 - dice.below(2) * dice.below(5),
        retained: dice.below(9),
        syncpoint: dice.below(5),
        priorities: 1 + dice.below(2) * dice.below(3),
        is_hasty: dice.below(5) == 0,
    };
    let clocks: Vec<_> = (0..2 + dice.below(4)).map(|_| START + (dice.below(2) * dice.below(HOUR)) as i64).collect();
    let mut members = Members::new(&clocks, if dice.below(4) == 0 { 3 + dice.below(6) } else { 5000 }, bug);
    let publishers =
        members.rigs.iter_mut().map(|rig| Publisher { id: rig.connect(), uncommitted: Vec::new() }).collect();
    let mut world = World {
        dice,
        mixture,
        members,
        model: Model::new(clocks.len()),
        parents: vec![None; clocks.len()],
        unsure: BTreeSet::new(),
        publishers,
        subscribers: Vec::new(),
        stopped: BTreeSet::new(),
    };
    for member in 1..clocks.len() {
        let parent = world.pick(member);
        world.set_parent(member, Some(parent));
    }
    (0..clocks.len()).for_each(|_| world.subscribe());
    world.rest()?;
    for _ in 0..SPELLS {
        (0..world.dice.below(STEPS)).try_for_each(|_| world.step())?;
        world.rest()?;
    }
    world.finish()?;
    Ok(world.model.counts)
}

impl World {
    fn pick(&mut self, count: usize) -> usize {
        self.dice.below(count as u64) as usize
    }

    fn member(&mut self) -> Member {
        self.pick(self.parents.len())
    }

    fn eighths(&mut self, eighths: u64) -> bool {
        self.dice.below(8) < eighths
    }

    fn command(&mut self, member: Member, line: &str) -> rig::Outcome {
        tell(|| format!("{}: {line}", name(member)));
        self.members.rigs[member].command(line)
    }

    fn pass(&mut self, milliseconds: u64) {
        self.model.now += milliseconds;
        self.members.pass(milliseconds);
    }

    fn step(&mut self) -> Verdict {
        let mut roll = self.dice.below(self.mixture.weights.iter().sum());
        let is_chosen = |&weight: &u64| roll.checked_sub(weight).map(|rest| roll = rest).is_none();
        let activity = self.mixture.weights.iter().position(is_chosen).expect("the roll is below the sum");
        let (member, wire) = (self.member(), self.dice.below(64) as usize % self.members.wires().max(1));
        match activity {
            0 => (0..3).for_each(|_| _ = self.members.turn(member)),
            1 | 7 if self.members.wires() == 0 => {}
            1 => _ = self.members.carry(wire),
            2 => self.publish(member, false),
            3 => {
                let milliseconds = self.dice.below(2500);
                self.pass(milliseconds);
                if self.eighths(2) {
                    tell(|| "all that can move does".into());
                    self.members.settle();
                }
            }
            4 => self.end_work(member),
            5 => self.subscribe(),
            6 => {
                let index = self.pick(self.subscribers.len());
                self.read(index)?;
                if self.eighths(4) {
                    self.unsubscribe(index);
                }
            }
            7 => {
                self.model.count("broken links");
                if self.eighths(4) { self.members.cut_sender(wire) } else { self.members.cut_receiver(wire) }
            }
            8 => self.stop_or_start_channel(member),
            9 => self.crash(member),
            10 => self.administer(member),
            _ if self.model.is_changing() && !self.mixture.is_hasty => {}
            _ => self.reshape(member),
        }
        Ok(())
    }

    /// With `is_cut_short`, the put is made and nothing of it is durable yet.
    fn publish(&mut self, origin: Member, is_cut_short: bool) {
        let put = Put {
            origin,
            topic: self.pick(TOPICS.len()),
            priority: self.dice.below(self.mixture.priorities) as i32,
            is_persistent: self.eighths(self.mixture.persistent),
            retains: self.eighths(self.mixture.retained),
            syncpoint: self.eighths(self.mixture.syncpoint) && !is_cut_short,
        };
        let number = self.model.publish(put);
        let body = format!(" {number}");
        let mut message = if put.is_persistent { rig::persistent(body) } else { rig::message(body) };
        message.descriptor.priority = put.priority;
        let mut options = if put.syncpoint { PutOptions::SYNCPOINT } else { PutOptions::NO_SYNCPOINT };
        options.set(PutOptions::RETAIN, put.retains);
        let object_string = TOPICS[put.topic].into();
        let topic = ObjectDescriptor { object_type: MQOT_TOPIC, object_string, ..Default::default() };
        let request = rig::put_request(PutTarget::Object(topic.into()), message, options);
        let (rig, publisher) = (&mut self.members.rigs[origin], &mut self.publishers[origin]);
        let state = if is_cut_short {
            rig.backend.submit(publisher.id, request);
            State::InDoubt
        } else {
            match rig.call(publisher.id, request) {
                Ok(_) if put.syncpoint => State::Uncommitted,
                Ok(_) => State::Committed,
                Err(Reason::PUBLICATION_FAILURE) => State::Undone,
                Err(reason) => panic!("{put:?} fails with {reason:?}"),
            }
        };
        tell(|| format!("{}: publishes {number}, {state:?}: {put:?}", name(origin)));
        publisher.uncommitted.extend((state == State::Uncommitted).then_some(number));
        self.model.conclude(number, state);
    }

    fn end_work(&mut self, member: Member) {
        let (request, state) =
            if self.eighths(6) { (Request::Commit, State::Committed) } else { (Request::Backout, State::Undone) };
        let Publisher { id, uncommitted } = &mut self.publishers[member];
        if !uncommitted.is_empty() {
            tell(|| format!("{}: {uncommitted:?} are {state:?}", name(member)));
            self.members.rigs[member].call(*id, request).unwrap();
            uncommitted.drain(..).for_each(|number| self.model.conclude(number, state));
        }
    }

    fn subscribe(&mut self) {
        let (member, pattern, is_durable) = (self.member(), self.pick(PATTERNS.len()), self.eighths(5));
        let (index, topic) = (self.subscribers.len(), PATTERNS[pattern].0);
        tell(|| format!("{}: subscription {index} to {topic}, durable: {is_durable}", name(member)));
        let label = if is_durable { index.to_string() } else { String::new() };
        let rig = &mut self.members.rigs[member];
        let id = rig.connect();
        let subscriber = rig.subscribe(id, rig::subscription(&label, topic, SubscribeOptions::CREATE)).unwrap();
        self.subscribers.push((subscriber, is_durable));
        self.model.subscribe(member, pattern);
    }

    fn unsubscribe(&mut self, index: usize) {
        let subscription = &mut self.model.subscriptions[index];
        if std::mem::take(&mut subscription.is_alive) {
            tell(|| format!("subscription {index} ends"));
            let (rig, Open { id, handle }) =
                (&mut self.members.rigs[subscription.member], self.subscribers[index].0.subscription);
            rig.call(id, Request::Close { handle, options: CloseOptions::REMOVE_SUB }).unwrap();
            rig.backend.depart(id);
        }
    }

    fn read(&mut self, index: usize) -> Verdict {
        let (member, queue) = (self.model.subscriptions[index].member, self.subscribers[index].0.queue);
        while self.model.subscriptions[index].is_alive {
            let text = match self.members.rigs[member].get(queue, GetOptions::PROPERTIES_FORCE_MQRFH2) {
                Err(Reason::NO_MSG_AVAILABLE) => break,
                message => rig::text(&message.unwrap()),
            };
            let (number, is_replay) = (text.rsplit(' ').next().unwrap().parse().unwrap(), text.contains("<Ret"));
            tell(|| format!("subscription {index} reads {number}, replayed: {is_replay}"));
            self.model.judge_delivery(index, number, is_replay)?;
        }
        Ok(())
    }

    /// Most are channels that carry something.
    fn stop_or_start_channel(&mut self, member: Member) {
        let other = self.parents[member].unwrap_or_else(|| self.member());
        let (from, to) = if self.eighths(4) { (member, other) } else { (other, member) };
        if from != to {
            let verb = if self.stopped.remove(&(from, to)) { "START" } else { "STOP" };
            self.stopped.extend((verb == "STOP").then_some((from, to)));
            // One that is still stopping cannot start yet, and is started again later.
            if self.command(from, &format!("{verb} CHANNEL({}.{})", name(from), name(to))).is_err() {
                self.stopped.insert((from, to));
            }
        }
    }

    /// A failover is a crash after which the clock is another machine's.
    fn crash(&mut self, member: Member) {
        if self.eighths(2) {
            self.publish(member, true);
        }
        if self.eighths(3) {
            self.set_clock(member);
        }
        tell(|| format!("{}: crashes", name(member)));
        self.members.crash(member, self.dice.below(3));
        self.model.crash(member);
        self.model.count("crashes");
        let (rig, publisher) = (&mut self.members.rigs[member], &mut self.publishers[member]);
        publisher.uncommitted.drain(..).for_each(|number| self.model.conclude(number, State::Undone));
        publisher.id = rig.connect();
        for (index, (subscriber, is_durable)) in self.subscribers.iter_mut().enumerate() {
            let subscription = &mut self.model.subscriptions[index];
            subscription.is_alive &= subscription.member != member || *is_durable;
            if subscription.is_alive && subscription.member == member {
                let id = rig.connect();
                *subscriber =
                    rig.subscribe(id, rig::subscription(&index.to_string(), "", SubscribeOptions::RESUME)).unwrap();
            }
        }
    }

    fn set_clock(&mut self, member: Member) {
        let step = self.dice.below(2 * HOUR) as i64 - HOUR as i64;
        tell(|| format!("{}: its clock moves by {step} ms", name(member)));
        self.members.rigs[member].backend.now.wall += step;
        self.model.set_clock();
        self.model.count("clocks set");
    }

    fn administer(&mut self, member: Member) {
        if self.eighths(2) {
            let topic = self.pick(TOPICS.len());
            self.model.clear(topic);
            return self.command(member, &format!("CLEAR TOPICSTR('{}') CLRTYPE(RETAINED)", TOPICS[topic])).unwrap();
        }
        if self.eighths(3) {
            self.set_clock(member);
        }
        self.command(member, "REFRESH QMGR TYPE(PROXYSUB)").unwrap();
    }

    fn set_parent(&mut self, member: Member, parent: Option<Member>) {
        self.parents[member] = parent;
        self.command(member, &format!("ALTER QMGR PARENT('{}')", parent.map_or(' ', name))).unwrap();
    }

    /// The member and those above it, as far as a loop allows.
    fn line(parents: &[Option<Member>], member: Member) -> impl Iterator<Item = Member> {
        std::iter::successors(Some(member), |&it| parents[it]).take(parents.len())
    }

    fn reshape(&mut self, member: Member) {
        let (other, count) = (self.member(), self.parents.len());
        if self.model.is_changing() {
            self.unsure.extend(0..count);
        }
        match (self.dice.below(16), self.parents[member]) {
            (0, Some(_)) => self.set_parent(member, None),
            (1, Some(parent)) => {
                let reset = self.command(parent, &format!("RESET QMGR TYPE(PUBSUB) CHILD({})", name(member)));
                assert!(reset.is_ok() || self.model.is_changing());
                self.unsure.insert(member);
                self.model.count("children reset");
            }
            (2, _) => {
                (0..count).for_each(|member| self.set_parent(member, None));
                self.members.settle();
                (0..count).for_each(|member| self.set_parent(member, Some((member + 1) % count)));
                self.unsure.extend(0..count);
                self.model.change_parent(false);
                self.model.count("loops");
            }
            (_, old) if old == Some(other) || Self::line(&self.parents, other).any(|it| it == member) => return,
            _ => {
                self.set_parent(member, Some(other));
                self.model.count("moves");
                return self.model.change_parent(self.model.are_in_one_tree(member, other));
            }
        }
        self.model.change_parent(false);
    }

    /// Ends every unit of work, starts every channel, and waits until no message waits and no relation is changing.
    fn wait_for_rest(&mut self) -> Verdict {
        (0..self.parents.len()).for_each(|member| self.end_work(member));
        let mut shown = String::new();
        for round in 0..200 {
            self.members.settle();
            for (from, to) in std::mem::take(&mut self.stopped) {
                let started = self.command(from, &format!("START CHANNEL({}.{})", name(from), name(to)));
                assert!(matches!(started, Ok(()) | Err(Reason::CF_CHANNEL_IN_USE)), "{started:?}");
            }
            self.pass(1100 + 100 * round);
            if self.members.settle() {
                continue;
            }
            let lines = "DISPLAY PUBSUB TYPE(ALL)\nDISPLAY CHSTATUS(*) XQMSGSA";
            shown = self.members.rigs.iter_mut().map(|rig| rig.shows(lines, "")).collect();
            if !["STOPPING", "STARTING", "ERROR", "RETRYING", "PAUSED", "STOPPED"]
                .iter()
                .any(|word| shown.contains(word))
            {
                return Ok(());
            }
        }
        Err(format!("the members never come to rest:\n{shown}"))
    }

    fn rest(&mut self) -> Verdict {
        tell(|| "all comes to rest".into());
        self.wait_for_rest()?;
        for member in 0..self.parents.len() {
            let shown = self.members.rigs[member].shows("DISPLAY PUBSUB TYPE(PARENT)", "");
            if self.parents[member].is_some() && !shown.contains("ACTIVE") {
                if !self.unsure.contains(&member) {
                    return Err(format!("{} has not joined its parent: {shown}", name(member)));
                }
                self.set_parent(member, None);
            }
        }
        self.unsure.clear();
        (0..self.subscribers.len()).try_for_each(|index| self.read(index))?;
        let roots: Vec<_> = (0..self.parents.len()).filter_map(|it| Self::line(&self.parents, it).last()).collect();
        if roots.iter().any(|&root| self.parents[root].is_some()) {
            return Err(format!("a loop has lasted: {:?}", self.parents));
        }
        self.model.judge_rest(roots)?;
        // Word of a clock may have been delayed. Now it would not be.
        if self.eighths(4) {
            (0..self.parents.len()).for_each(|member| self.command(member, "REFRESH QMGR TYPE(PROXYSUB)").unwrap());
            self.wait_for_rest()?;
            self.model.compare_clocks();
        }
        Ok(())
    }

    /// New subscriptions find the retained publications, and with the last subscription every proxy goes.
    fn finish(&mut self) -> Verdict {
        (0..self.parents.len()).for_each(|_| self.subscribe());
        self.rest()?;
        (0..self.subscribers.len()).for_each(|index| self.unsubscribe(index));
        self.wait_for_rest()?;
        let left: String =
            self.members.rigs.iter_mut().map(|rig| rig.shows("DISPLAY SUB(*) SUBTYPE(PROXY)", "")).collect();
        if left.contains("SYSTEM.PROXY") { Err(format!("proxies are left: {left}")) } else { Ok(()) }
    }
}
