//! What one seed does: rounds of calls and faults. After each round the hierarchy becomes stable and is checked.

use std::collections::{BTreeMap, BTreeSet};

use openmqi_abi::*;
use openmqi_engine::ConnectionId;
use openmqi_journal::Random;
use openmqi_protocol::{CloseOptions, GetOptions, ObjectDescriptor, PutOptions, PutTarget, Request, SubscribeOptions};

use super::members::{LinkBug, MemberId, Members, name};
use super::model::{Checked, HierarchyModel, ModelPut, PATTERNS, PublicationState, TOPICS};
use crate::rig::{self, Backend, Open, Subscriber};

const ROUNDS: u64 = 5;
const STEPS: u64 = 150;
/// 2026, in milliseconds.
const START: i64 = 1_770_000_000_000;
const HOUR: u64 = 3_600_000;

/// Each seed has its own workload. Varied workloads reach more states than one even mix of all calls would.
struct HierarchyWorkload {
    /// The relative frequencies of the activities in [`HierarchyScenario::step`].
    weights: [u64; 12],
    /// These three are probabilities, in eighths.
    persistent: u64,
    retained: u64,
    syncpoint: u64,
    priorities: u64,
    /// Whether a parent may change while the last change is still under way.
    overlaps_changes: bool,
}

/// A connection that publishes under syncpoint, and the publications in its unit of work.
struct PublishingProgram {
    id: ConnectionId,
    uncommitted: Vec<usize>,
}

struct HierarchyScenario {
    random: Random,
    workload: HierarchyWorkload,
    members: Members,
    model: HierarchyModel,
    /// What each member's PARENT names.
    parents: Vec<Option<MemberId>>,
    /// The members that may have been refused.
    possibly_refused: BTreeSet<MemberId>,
    publishers: Vec<PublishingProgram>,
    /// For each of the model's subscriptions, its handles and whether it is durable.
    subscribers: Vec<(Subscriber, bool)>,
    stopped: BTreeSet<(MemberId, MemberId)>,
}

/// With `STEPS=1`, a run prints what it does.
pub fn trace(line: impl FnOnce() -> String) {
    if crate::setting("STEPS").is_some() {
        println!("{}", line());
    }
}

/// Gives how often each notable thing happened.
pub fn run(seed: u64, bug: Option<LinkBug>) -> Result<BTreeMap<&'static str, u64>, String> {
    let mut random = Random(seed);
    let workload = HierarchyWorkload {
        weights: [60, 60, 24, 8, 6, 6, 6, 4, 3, 3, 3, 6].map(|most| random.below(most + 1) + most / 6),
        persistent: 8 - random.below(2) * random.below(5),
        retained: random.below(9),
        syncpoint: random.below(5),
        priorities: 1 + random.below(2) * random.below(3),
        overlaps_changes: random.below(5) == 0,
    };
    let clocks: Vec<_> =
        (0..2 + random.below(4)).map(|_| START + (random.below(2) * random.below(HOUR)) as i64).collect();
    let mut members = Members::new(&clocks, if random.below(4) == 0 { 3 + random.below(6) } else { 5000 }, bug);
    let publishers =
        members.rigs.iter_mut().map(|rig| PublishingProgram { id: rig.connect(), uncommitted: Vec::new() }).collect();
    let mut scenario = HierarchyScenario {
        random,
        workload,
        members,
        model: HierarchyModel::new(clocks.len()),
        parents: vec![None; clocks.len()],
        possibly_refused: BTreeSet::new(),
        publishers,
        subscribers: Vec::new(),
        stopped: BTreeSet::new(),
    };
    for member in 1..clocks.len() {
        let parent = scenario.pick(member);
        scenario.set_parent(member, Some(parent));
    }
    (0..clocks.len()).for_each(|_| scenario.subscribe());
    scenario.stabilise_and_check()?;
    for _ in 0..ROUNDS {
        (0..scenario.random.below(STEPS)).try_for_each(|_| scenario.step())?;
        scenario.stabilise_and_check()?;
    }
    scenario.finish()?;
    Ok(scenario.model.counts)
}

impl HierarchyScenario {
    fn pick(&mut self, count: usize) -> usize {
        self.random.below(count as u64) as usize
    }

    fn member(&mut self) -> MemberId {
        self.pick(self.parents.len())
    }

    fn eighths(&mut self, eighths: u64) -> bool {
        self.random.below(8) < eighths
    }

    fn command(&mut self, member: MemberId, line: &str) -> rig::Outcome {
        trace(|| format!("{}: {line}", name(member)));
        self.members.rigs[member].command(line)
    }

    fn pass(&mut self, milliseconds: u64) {
        self.model.now += milliseconds;
        self.members.pass(milliseconds);
    }

    fn step(&mut self) -> Checked {
        let mut roll = self.random.below(self.workload.weights.iter().sum());
        let is_chosen = |&weight: &u64| roll.checked_sub(weight).map(|rest| roll = rest).is_none();
        let activity = self.workload.weights.iter().position(is_chosen).expect("the roll is below the sum");
        let (member, channel) = (self.member(), self.random.below(64) as usize % self.members.channels().max(1));
        match activity {
            0 => (0..3).for_each(|_| _ = self.members.turn(member)),
            1 | 7 if self.members.channels() == 0 => {}
            1 => _ = self.members.deliver_next(channel),
            2 => self.publish(member, false),
            3 => {
                let milliseconds = self.random.below(2500);
                self.pass(milliseconds);
                if self.eighths(2) {
                    trace(|| "all that can move does".into());
                    self.members.run_until_idle();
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
                if self.eighths(4) { self.members.cut_sender(channel) } else { self.members.cut_receiver(channel) }
            }
            8 => self.stop_or_start_channel(member),
            9 => self.crash(member),
            10 => self.administer(member),
            _ if self.model.is_changing() && !self.workload.overlaps_changes => {}
            _ => self.change_tree(member),
        }
        Ok(())
    }

    /// With `is_cut_short`, the put is made and nothing of it is durable yet.
    fn publish(&mut self, origin: MemberId, is_cut_short: bool) {
        let put = ModelPut {
            origin,
            topic: self.pick(TOPICS.len()),
            priority: self.random.below(self.workload.priorities) as i32,
            is_persistent: self.eighths(self.workload.persistent),
            retains: self.eighths(self.workload.retained),
            syncpoint: self.eighths(self.workload.syncpoint) && !is_cut_short,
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
            PublicationState::InDoubt
        } else {
            match rig.call(publisher.id, request) {
                Ok(_) if put.syncpoint => PublicationState::Uncommitted,
                Ok(_) => PublicationState::Committed,
                Err(Reason::PUBLICATION_FAILURE) => PublicationState::Undone,
                Err(reason) => panic!("{put:?} fails with {reason:?}"),
            }
        };
        trace(|| format!("{}: publishes {number}, {state:?}: {put:?}", name(origin)));
        publisher.uncommitted.extend((state == PublicationState::Uncommitted).then_some(number));
        self.model.conclude(number, state);
    }

    fn end_work(&mut self, member: MemberId) {
        let (request, state) = if self.eighths(6) {
            (Request::Commit, PublicationState::Committed)
        } else {
            (Request::Backout, PublicationState::Undone)
        };
        let PublishingProgram { id, uncommitted } = &mut self.publishers[member];
        if !uncommitted.is_empty() {
            trace(|| format!("{}: {uncommitted:?} are {state:?}", name(member)));
            self.members.rigs[member].call(*id, request).unwrap();
            uncommitted.drain(..).for_each(|number| self.model.conclude(number, state));
        }
    }

    fn subscribe(&mut self) {
        let (member, pattern, is_durable) = (self.member(), self.pick(PATTERNS.len()), self.eighths(5));
        let (index, topic) = (self.subscribers.len(), PATTERNS[pattern].0);
        trace(|| format!("{}: subscription {index} to {topic}, durable: {is_durable}", name(member)));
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
            trace(|| format!("subscription {index} ends"));
            let (rig, Open { id, handle }) =
                (&mut self.members.rigs[subscription.member], self.subscribers[index].0.subscription);
            rig.call(id, Request::Close { handle, options: CloseOptions::REMOVE_SUB }).unwrap();
            rig.backend.depart(id);
        }
    }

    fn read(&mut self, index: usize) -> Checked {
        let (member, queue) = (self.model.subscriptions[index].member, self.subscribers[index].0.queue);
        while self.model.subscriptions[index].is_alive {
            let text = match self.members.rigs[member].get(queue, GetOptions::PROPERTIES_FORCE_MQRFH2) {
                Err(Reason::NO_MSG_AVAILABLE) => break,
                message => rig::text(&message.unwrap()),
            };
            let (number, is_replay) = (text.rsplit(' ').next().unwrap().parse().unwrap(), text.contains("<Ret"));
            trace(|| format!("subscription {index} reads {number}, replayed: {is_replay}"));
            self.model.check_delivery(index, number, is_replay)?;
        }
        Ok(())
    }

    /// It prefers the channels between a member and its parent, since those carry messages.
    fn stop_or_start_channel(&mut self, member: MemberId) {
        let other = self.parents[member].unwrap_or_else(|| self.member());
        let (from, to) = if self.eighths(4) { (member, other) } else { (other, member) };
        if from != to {
            let verb = if self.stopped.remove(&(from, to)) { "START" } else { "STOP" };
            self.stopped.extend((verb == "STOP").then_some((from, to)));
            // A channel that is still stopping cannot start yet, and is started again later.
            if self.command(from, &format!("{verb} CHANNEL({}.{})", name(from), name(to))).is_err() {
                self.stopped.insert((from, to));
            }
        }
    }

    /// A failover is a crash after which the clock is another machine's.
    fn crash(&mut self, member: MemberId) {
        if self.eighths(2) {
            self.publish(member, true);
        }
        if self.eighths(3) {
            self.set_clock(member);
        }
        trace(|| format!("{}: crashes", name(member)));
        self.members.crash(member, self.random.below(3));
        self.model.crash(member);
        self.model.count("crashes");
        let (rig, publisher) = (&mut self.members.rigs[member], &mut self.publishers[member]);
        publisher.uncommitted.drain(..).for_each(|number| self.model.conclude(number, PublicationState::Undone));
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

    fn set_clock(&mut self, member: MemberId) {
        let step = self.random.below(2 * HOUR) as i64 - HOUR as i64;
        trace(|| format!("{}: its clock moves by {step} ms", name(member)));
        self.members.rigs[member].backend.now.wall += step;
        self.model.set_clock();
        self.model.count("clocks set");
    }

    fn administer(&mut self, member: MemberId) {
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

    fn set_parent(&mut self, member: MemberId, parent: Option<MemberId>) {
        self.parents[member] = parent;
        self.command(member, &format!("ALTER QMGR PARENT('{}')", parent.map_or(' ', name))).unwrap();
    }

    /// The member and those above it, as far as a loop allows.
    fn ancestry(parents: &[Option<MemberId>], member: MemberId) -> impl Iterator<Item = MemberId> {
        std::iter::successors(Some(member), |&it| parents[it]).take(parents.len())
    }

    fn change_tree(&mut self, member: MemberId) {
        let (other, count) = (self.member(), self.parents.len());
        if self.model.is_changing() {
            self.possibly_refused.extend(0..count);
        }
        match (self.random.below(16), self.parents[member]) {
            (0, Some(_)) => self.set_parent(member, None),
            (1, Some(parent)) => {
                let reset = self.command(parent, &format!("RESET QMGR TYPE(PUBSUB) CHILD({})", name(member)));
                assert!(reset.is_ok() || self.model.is_changing());
                self.possibly_refused.insert(member);
                self.model.count("children reset");
            }
            (2, _) => {
                (0..count).for_each(|member| self.set_parent(member, None));
                self.members.run_until_idle();
                (0..count).for_each(|member| self.set_parent(member, Some((member + 1) % count)));
                self.possibly_refused.extend(0..count);
                self.model.change_parent(false);
                self.model.count("loops");
            }
            (_, old) if old == Some(other) || Self::ancestry(&self.parents, other).any(|it| it == member) => return,
            _ => {
                self.set_parent(member, Some(other));
                self.model.count("moves");
                return self.model.change_parent(self.model.are_in_one_tree(member, other));
            }
        }
        self.model.change_parent(false);
    }

    /// Ends every unit of work, starts every channel, and waits until no message waits and no relation is changing.
    fn wait_until_stable(&mut self) -> Checked {
        (0..self.parents.len()).for_each(|member| self.end_work(member));
        let mut shown = String::new();
        for round in 0..200 {
            self.members.run_until_idle();
            for (from, to) in std::mem::take(&mut self.stopped) {
                let started = self.command(from, &format!("START CHANNEL({}.{})", name(from), name(to)));
                assert!(matches!(started, Ok(()) | Err(Reason::CF_CHANNEL_IN_USE)), "{started:?}");
            }
            self.pass(1100 + 100 * round);
            if self.members.run_until_idle() {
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

    fn stabilise_and_check(&mut self) -> Checked {
        trace(|| "all comes to rest".into());
        self.wait_until_stable()?;
        for member in 0..self.parents.len() {
            let shown = self.members.rigs[member].shows("DISPLAY PUBSUB TYPE(PARENT)", "");
            if self.parents[member].is_some() && !shown.contains("ACTIVE") {
                if !self.possibly_refused.contains(&member) {
                    return Err(format!("{} has not joined its parent: {shown}", name(member)));
                }
                self.set_parent(member, None);
            }
        }
        self.possibly_refused.clear();
        (0..self.subscribers.len()).try_for_each(|index| self.read(index))?;
        let roots: Vec<_> = (0..self.parents.len()).filter_map(|it| Self::ancestry(&self.parents, it).last()).collect();
        if roots.iter().any(|&root| self.parents[root].is_some()) {
            return Err(format!("a loop has lasted: {:?}", self.parents));
        }
        self.model.check_when_idle(roots)?;
        // The members' clock readings may have been delayed on the links. A refresh now exchanges them with no delay.
        if self.eighths(4) {
            (0..self.parents.len()).for_each(|member| self.command(member, "REFRESH QMGR TYPE(PROXYSUB)").unwrap());
            self.wait_until_stable()?;
            self.model.compare_clocks();
        }
        Ok(())
    }

    /// New subscriptions find the retained publications, and with the last subscription every proxy goes.
    fn finish(&mut self) -> Checked {
        (0..self.parents.len()).for_each(|_| self.subscribe());
        self.stabilise_and_check()?;
        (0..self.subscribers.len()).for_each(|index| self.unsubscribe(index));
        self.wait_until_stable()?;
        let left: String =
            self.members.rigs.iter_mut().map(|rig| rig.shows("DISPLAY SUB(*) SUBTYPE(PROXY)", "")).collect();
        if left.contains("SYSTEM.PROXY") { Err(format!("proxies are left: {left}")) } else { Ok(()) }
    }
}
