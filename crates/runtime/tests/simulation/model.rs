//! What the queue manager should hold, from nothing but the calls that were made and the replies that came.
//!
//! It shares no code with the engine. A call takes effect when it is made, and what it puts shows once it is answered.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub type ProgramId = usize;
pub type Checked = Result<(), String>;

pub const TOPICS: usize = 3;
/// Subscriptions with a higher number are not durable.
pub const DURABLE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestMessage {
    pub number: u32,
    pub length: usize,
    pub priority: i32,
    pub persistent: bool,
    pub correlation: u8,
    /// In milliseconds.
    pub expires: Option<u64>,
    /// If it asks for reports, whether they are to carry its data.
    pub report_data: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Destination {
    Queue(usize),
    Subscription(usize),
}

impl Destination {
    fn is_durable(self) -> bool {
        !matches!(self, Self::Subscription(DURABLE..))
    }

    pub fn receives(self, topic: usize) -> bool {
        matches!(self, Self::Subscription(number) if topic_of(number).is_none_or(|own| own == topic))
    }
}

/// The topic that a subscription is on, or `None` for all.
pub fn topic_of(subscription: usize) -> Option<usize> {
    Some(subscription % (TOPICS + 1)).filter(|&topic| topic < TOPICS)
}

/// The attributes of a queue that the simulator changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueueDefinition {
    pub max_depth: i32,
    pub inhibits_puts: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ModelGet {
    pub from: Destination,
    pub correlation: Option<u8>,
    pub syncpoint: bool,
    /// In milliseconds.
    pub wait: u64,
    /// It only looks at the first message.
    pub browse: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ProgramCall {
    Put {
        to: Destination,
        item: TestMessage,
        syncpoint: bool,
    },
    Publish {
        topic: usize,
        item: TestMessage,
        retain: bool,
        syncpoint: bool,
        /// MQPUT to an open topic, and not MQPUT1.
        by_handle: bool,
    },
    Get(ModelGet),
    Commit,
    Backout,
    Define {
        queue: usize,
        definition: QueueDefinition,
    },
    /// MQSET.
    Set {
        queue: usize,
        inhibits_puts: bool,
    },
    Clear(usize),
    Delete(Destination),
    Subscribe(usize),
    ClearRetained(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum MessageState {
    /// It can be got, and has been available since this tick.
    Ready(u64),
    Uncommitted(ProgramId),
    Unanswered(ProgramId),
    Held(ProgramId),
}

#[derive(Debug)]
struct QueuedMessage {
    item: TestMessage,
    backouts: i32,
    state: MessageState,
    /// A get has skipped this message, which is right only if another get that is not answered yet has taken it.
    is_skipped: bool,
    /// It is held, and something has been written since it was got, so a crash raises its backout count.
    is_get_recorded: bool,
}

/// What a restart finds. A message is given with its backout count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DurableContents {
    pub places: BTreeMap<Destination, Vec<(TestMessage, i32)>>,
    pub definitions: BTreeMap<usize, QueueDefinition>,
    pub retained: BTreeMap<usize, TestMessage>,
}

#[derive(Default)]
pub struct Model {
    /// In the order of delivery.
    places: BTreeMap<Destination, Vec<QueuedMessage>>,
    pub definitions: BTreeMap<usize, QueueDefinition>,
    retained: BTreeMap<usize, TestMessage>,
    retaining: Vec<(ProgramId, usize, TestMessage)>,
    /// The gets that are not answered, and when each was made.
    getting: BTreeMap<ProgramId, (ModelGet, u64)>,
    /// How many messages have expired on each place. The queue manager counts each until it comes across it.
    expired: BTreeMap<Destination, usize>,
    /// How many messages each place had at the start, and how many puts have been committed and answered since.
    pub arrived: BTreeMap<Destination, usize>,
    tick: u64,
}

impl Model {
    pub fn holding(DurableContents { places, definitions, retained }: DurableContents) -> Self {
        let slot = |(item, backouts)| QueuedMessage {
            item,
            backouts,
            state: MessageState::Ready(0),
            is_skipped: false,
            is_get_recorded: false,
        };
        let places = places.into_iter().map(|(place, items)| (place, items.into_iter().map(slot).collect())).collect();
        Self { places, definitions, retained, ..Self::default() }
    }

    pub fn has(&self, place: Destination) -> bool {
        self.places.contains_key(&place)
    }

    pub fn depth(&self, place: Destination) -> usize {
        self.places.get(&place).map_or(0, Vec::len)
    }

    /// What CURDEPTH may be. A get that is not answered yet may have taken its message already.
    pub fn possible_depths(&self, place: Destination) -> RangeInclusive<usize> {
        let present = self.slots(place).filter(|slot| !matches!(slot.state, MessageState::Held(_))).count();
        present.saturating_sub(self.gets().filter(|get| get.from == place).count())..=present + self.expired_on(place)
    }

    /// What the count of the messages that have arrived since the start may be.
    pub fn possible_arrivals(&self, place: Destination) -> RangeInclusive<usize> {
        let arrived = self.arrived.get(&place).copied().unwrap_or(0);
        arrived..=arrived + self.expired_on(place)
    }

    /// Whether every message there is committed, non-persistent and of this priority, as a lane needs.
    pub fn suits_lane(&self, place: Destination, priority: i32) -> bool {
        let suits = |slot: &QueuedMessage| !slot.item.persistent && slot.item.priority == priority;
        self.slots(place).all(|slot| suits(slot) && matches!(slot.state, MessageState::Ready(_)))
    }

    /// A program whose unit of work has put or got a message there.
    pub fn program_with_work_on(&self, place: Destination) -> Option<ProgramId> {
        self.slots(place).find_map(|slot| match slot.state {
            MessageState::Uncommitted(program) | MessageState::Held(program) => Some(program),
            _ => None,
        })
    }

    fn slots(&self, place: Destination) -> impl Iterator<Item = &QueuedMessage> {
        self.places.get(&place).into_iter().flatten()
    }

    fn expired_on(&self, place: Destination) -> usize {
        self.expired.get(&place).copied().unwrap_or(0)
    }

    /// Checks that the queue manager was right to accept a put to the queue.
    pub fn check_accepts_put(&self, queue: usize) -> Checked {
        let (definition, depth) = (self.definitions[&queue], *self.possible_depths(Destination::Queue(queue)).start());
        if definition.inhibits_puts || depth >= definition.max_depth as usize {
            return Err(format!("queue {queue} took a put with {definition:?} and a depth of {depth}"));
        }
        Ok(())
    }

    pub fn holds(&self, place: Destination, item: &TestMessage) -> bool {
        self.places.get(&place).is_some_and(|slots| slots.iter().any(|slot| slot.item == *item))
    }

    pub fn gets(&self) -> impl Iterator<Item = ModelGet> {
        self.getting.values().map(|(get, _)| *get).filter(|get| !get.browse)
    }

    /// The messages that units of work have got, and that no write is known to have followed.
    pub fn unrecorded_gets(&self) -> Vec<(Destination, TestMessage)> {
        let slots = self.places.iter().flat_map(|(&place, slots)| slots.iter().map(move |slot| (place, slot)));
        let unrecorded_gets =
            slots.filter(|(_, slot)| matches!(slot.state, MessageState::Held(_)) && !slot.is_get_recorded);
        unrecorded_gets.map(|(place, slot)| (place, slot.item)).collect()
    }

    /// Records that something was written, and with it every get under syncpoint so far.
    pub fn note_gets_recorded(&mut self) {
        let held = self.places.values_mut().flatten().filter(|slot| matches!(slot.state, MessageState::Held(_)));
        held.for_each(|slot| slot.is_get_recorded = true);
    }

    /// What should outlive a crash now, or a stop that keeps `everything`.
    pub fn contents(&self, everything: bool) -> DurableContents {
        let lasts = |item: &TestMessage| item.persistent || everything;
        let items = |slots: &[QueuedMessage]| {
            let committed = slots.iter().filter(|slot| !matches!(slot.state, MessageState::Uncommitted(_)));
            let lasting = committed.filter(|slot| lasts(&slot.item));
            lasting.map(|slot| (slot.item, slot.backouts + i32::from(slot.is_get_recorded))).collect()
        };
        let places = self.places.iter().filter(|(place, _)| place.is_durable());
        DurableContents {
            places: places.map(|(&place, slots)| (place, items(slots))).collect(),
            definitions: self.definitions.clone(),
            retained: self.retained.iter().filter(|(_, item)| lasts(item)).map(|(&at, &item)| (at, item)).collect(),
        }
    }

    /// Applies a call that was made and not refused.
    pub fn begin(&mut self, program: ProgramId, call: ProgramCall) {
        self.tick += 1;
        let state =
            |syncpoint| if syncpoint { MessageState::Uncommitted(program) } else { MessageState::Unanswered(program) };
        match call {
            ProgramCall::Put { to, item, syncpoint } => self.place(to, item, state(syncpoint)),
            ProgramCall::Publish { topic, item, retain, syncpoint, .. } => {
                let receivers: Vec<_> = self.places.keys().copied().filter(|place| place.receives(topic)).collect();
                receivers.into_iter().for_each(|place| self.place(place, item, state(syncpoint)));
                match (retain, syncpoint) {
                    (true, true) => self.retaining.push((program, topic, item)),
                    (true, false) => drop(self.retained.insert(topic, item)),
                    (false, _) => {}
                }
            }
            ProgramCall::Get(get) => drop(self.getting.insert(program, (get, self.tick))),
            ProgramCall::Commit => {
                self.remove(|slot| slot.state == MessageState::Held(program));
                self.change(MessageState::Uncommitted(program), MessageState::Unanswered(program), 0);
                let own = self.retaining.extract_if(.., |(by, ..)| *by == program);
                self.retained.extend(own.map(|(_, topic, item)| (topic, item)));
            }
            ProgramCall::Backout => {
                self.remove(|slot| slot.state == MessageState::Uncommitted(program));
                self.change(MessageState::Held(program), MessageState::Ready(self.tick), 1);
                self.retaining.retain(|(by, ..)| *by != program);
            }
            ProgramCall::Define { queue, definition } => {
                self.places.entry(Destination::Queue(queue)).or_default();
                self.definitions.insert(queue, definition);
            }
            ProgramCall::Set { queue, inhibits_puts } => {
                self.definitions.entry(queue).and_modify(|definition| definition.inhibits_puts = inhibits_puts);
            }
            ProgramCall::Clear(queue) => {
                let slots = self.places.entry(Destination::Queue(queue)).or_default();
                slots.retain(|slot| !matches!(slot.state, MessageState::Ready(_)));
            }
            ProgramCall::Delete(place) => {
                self.places.remove(&place);
                self.expired.remove(&place);
                self.arrived.remove(&place);
                self.definitions.retain(|&queue, _| place != Destination::Queue(queue));
            }
            ProgramCall::Subscribe(number) => {
                let place = Destination::Subscription(number);
                self.places.insert(place, Vec::new());
                for (_, item) in self.retained.clone().into_iter().filter(|&(topic, _)| place.receives(topic)) {
                    self.place(place, item, MessageState::Unanswered(program));
                }
            }
            ProgramCall::ClearRetained(topic) => drop(self.retained.remove(&topic)),
        }
    }

    /// Records the answer to a call other than a get.
    pub fn answer(&mut self, program: ProgramId) {
        self.tick += 1;
        for (&place, slots) in &self.places {
            let answered = slots.iter().filter(|slot| slot.state == MessageState::Unanswered(program));
            *self.arrived.entry(place).or_default() += answered.count();
        }
        self.change(MessageState::Unanswered(program), MessageState::Ready(self.tick), 0);
    }

    /// Checks and records the answer to a get, with a message and its backout count or with none.
    pub fn deliver(&mut self, program: ProgramId, got: Option<(TestMessage, i32)>, checks_counts: bool) -> Checked {
        let (get, mut asked) = self.getting.remove(&program).ok_or("a message came that nobody asked for")?;
        self.tick += 1;
        // Another call has come between a browse and its answer, and may have taken what the browse saw.
        if get.browse && self.tick > asked + 1 {
            return Ok(());
        }
        let slots = self.places.get_mut(&get.from).ok_or("a message came from a place that has gone")?;
        let own = get.syncpoint.then_some(MessageState::Uncommitted(program));
        let mut index = slots.len();
        if let Some((item, backouts)) = got {
            let absent = || format!("{item:?} came from {:?}, and was never there or has been got", get.from);
            index = slots.iter().position(|slot| slot.item == item).ok_or_else(absent)?;
            match &slots[index] {
                slot if !get.wants(&item) || checks_counts && slot.backouts != backouts => {
                    return Err(format!("{slot:?} came for {get:?}, backed out {backouts} times"));
                }
                QueuedMessage { state: MessageState::Ready(since), .. } => asked = asked.max(*since),
                slot if Some(slot.state) == own => {}
                slot => return Err(format!("{slot:?} showed to program {program}")),
            }
        }
        for slot in slots[..index].iter_mut().filter(|slot| get.wants(&slot.item)) {
            slot.is_skipped |=
                Some(slot.state) == own || matches!(slot.state, MessageState::Ready(since) if since <= asked);
        }
        match slots.get_mut(index).filter(|_| !get.browse) {
            Some(slot) if get.syncpoint && Some(slot.state) != own => {
                (slot.state, slot.is_skipped) = (MessageState::Held(program), false);
            }
            Some(_) => drop(slots.remove(index)),
            None => {}
        }
        Ok(())
    }

    /// Records that the program has died.
    pub fn abandon(&mut self, program: ProgramId) {
        self.getting.remove(&program);
        self.begin(program, ProgramCall::Backout);
    }

    /// Checks the state once every call is answered, except for gets that wait.
    pub fn check_when_idle(&self) -> Checked {
        for (place, slots) in &self.places {
            for slot in slots {
                let is_awaited = |get: ModelGet| get.from == *place && get.wants(&slot.item);
                if slot.is_skipped {
                    return Err(format!("{slot:?} on {place:?} is lost, or out of order"));
                } else if matches!(slot.state, MessageState::Ready(_)) && self.gets().any(is_awaited) {
                    return Err(format!("a get waits for {slot:?} on {place:?}"));
                }
            }
        }
        Ok(())
    }

    pub fn expire(&mut self, now: u64) {
        for (&place, slots) in &mut self.places {
            *self.expired.entry(place).or_default() += slots.extract_if(.., |slot| slot.item.has_expired(now)).count();
        }
        self.retained.retain(|_, item| !item.has_expired(now));
    }

    fn place(&mut self, place: Destination, item: TestMessage, state: MessageState) {
        let slots = self.places.entry(place).or_default();
        let behind = slots.partition_point(|earlier| earlier.item.priority >= item.priority);
        slots.insert(behind, QueuedMessage { item, backouts: 0, state, is_skipped: false, is_get_recorded: false });
    }

    fn remove(&mut self, is_gone: impl Fn(&QueuedMessage) -> bool) {
        self.places.values_mut().for_each(|slots| slots.retain(|slot| !is_gone(slot)));
    }

    fn change(&mut self, from: MessageState, to: MessageState, backouts: i32) {
        for slot in self.places.values_mut().flatten().filter(|slot| slot.state == from) {
            (slot.state, slot.backouts, slot.is_get_recorded) = (to, slot.backouts + backouts, false);
        }
    }
}

impl TestMessage {
    pub fn has_expired(&self, now: u64) -> bool {
        self.expires.is_some_and(|expires| expires <= now)
    }
}

impl ModelGet {
    fn wants(&self, item: &TestMessage) -> bool {
        self.correlation.is_none_or(|wanted| wanted == item.correlation)
    }
}
