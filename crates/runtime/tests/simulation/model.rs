//! What the queue manager should hold, from nothing but the calls that were made and the replies that came.
//!
//! It shares no code with the engine. A call takes effect when it is made, and what it puts shows once it is answered.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub type Program = usize;
pub type Verdict = Result<(), String>;

pub const TOPICS: usize = 3;
/// Subscriptions with a higher number are not durable.
pub const DURABLE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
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
pub enum Place {
    Queue(usize),
    Subscription(usize),
}

impl Place {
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
pub struct Definition {
    pub max_depth: i32,
    pub inhibits_puts: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Get {
    pub from: Place,
    pub correlation: Option<u8>,
    pub syncpoint: bool,
    /// In milliseconds.
    pub wait: u64,
    /// It only looks at the first message.
    pub browse: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Put {
        to: Place,
        item: Item,
        syncpoint: bool,
    },
    Publish {
        topic: usize,
        item: Item,
        retain: bool,
        syncpoint: bool,
        /// MQPUT to an open topic, and not MQPUT1.
        by_handle: bool,
    },
    Get(Get),
    Commit,
    Backout,
    Define {
        queue: usize,
        definition: Definition,
    },
    /// MQSET.
    Set {
        queue: usize,
        inhibits_puts: bool,
    },
    Clear(usize),
    Delete(Place),
    Subscribe(usize),
    ClearRetained(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Since when.
    Ready(u64),
    Uncommitted(Program),
    Unanswered(Program),
    Held(Program),
}

#[derive(Debug)]
struct Slot {
    item: Item,
    backouts: i32,
    state: State,
    /// A get has passed over it, so another that is not answered yet must have it.
    is_skipped: bool,
    /// It is held, and something has been written since it was got, so a crash raises its backout count.
    is_noted: bool,
}

/// What a restart finds. A message is given with its backout count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub places: BTreeMap<Place, Vec<(Item, i32)>>,
    pub definitions: BTreeMap<usize, Definition>,
    pub retained: BTreeMap<usize, Item>,
}

#[derive(Default)]
pub struct Model {
    /// In the order of delivery.
    places: BTreeMap<Place, Vec<Slot>>,
    pub definitions: BTreeMap<usize, Definition>,
    retained: BTreeMap<usize, Item>,
    retaining: Vec<(Program, usize, Item)>,
    /// The gets that are not answered, and when each was made.
    getting: BTreeMap<Program, (Get, u64)>,
    /// How many messages have expired on each place. The queue manager counts each until it comes across it.
    expired: BTreeMap<Place, usize>,
    /// How many messages each place had at the start, and how many puts have been committed and answered since.
    pub arrived: BTreeMap<Place, usize>,
    tick: u64,
}

impl Model {
    pub fn holding(Contents { places, definitions, retained }: Contents) -> Self {
        let slot =
            |(item, backouts)| Slot { item, backouts, state: State::Ready(0), is_skipped: false, is_noted: false };
        let places = places.into_iter().map(|(place, items)| (place, items.into_iter().map(slot).collect())).collect();
        Self { places, definitions, retained, ..Self::default() }
    }

    pub fn has(&self, place: Place) -> bool {
        self.places.contains_key(&place)
    }

    pub fn depth(&self, place: Place) -> usize {
        self.places.get(&place).map_or(0, Vec::len)
    }

    /// What CURDEPTH may be. A get that is not answered yet may have taken its message already.
    pub fn possible_depths(&self, place: Place) -> RangeInclusive<usize> {
        let present = self.slots(place).filter(|slot| !matches!(slot.state, State::Held(_))).count();
        present.saturating_sub(self.gets().filter(|get| get.from == place).count())..=present + self.expired_on(place)
    }

    /// What the count of the messages that have arrived since the start may be.
    pub fn possible_arrivals(&self, place: Place) -> RangeInclusive<usize> {
        let arrived = self.arrived.get(&place).copied().unwrap_or(0);
        arrived..=arrived + self.expired_on(place)
    }

    /// Whether every message there is committed, non-persistent and of this priority, as a lane needs.
    pub fn suits_lane(&self, place: Place, priority: i32) -> bool {
        let suits = |slot: &Slot| !slot.item.persistent && slot.item.priority == priority;
        self.slots(place).all(|slot| suits(slot) && matches!(slot.state, State::Ready(_)))
    }

    /// A program whose unit of work has put or got a message there.
    pub fn program_with_work_on(&self, place: Place) -> Option<Program> {
        self.slots(place).find_map(|slot| match slot.state {
            State::Uncommitted(program) | State::Held(program) => Some(program),
            _ => None,
        })
    }

    fn slots(&self, place: Place) -> impl Iterator<Item = &Slot> {
        self.places.get(&place).into_iter().flatten()
    }

    fn expired_on(&self, place: Place) -> usize {
        self.expired.get(&place).copied().unwrap_or(0)
    }

    /// The queue manager has accepted a put to the queue.
    pub fn check_accepts_put(&self, queue: usize) -> Verdict {
        let (definition, depth) = (self.definitions[&queue], *self.possible_depths(Place::Queue(queue)).start());
        if definition.inhibits_puts || depth >= definition.max_depth as usize {
            return Err(format!("queue {queue} took a put with {definition:?} and a depth of {depth}"));
        }
        Ok(())
    }

    pub fn holds(&self, place: Place, item: &Item) -> bool {
        self.places.get(&place).is_some_and(|slots| slots.iter().any(|slot| slot.item == *item))
    }

    pub fn gets(&self) -> impl Iterator<Item = Get> {
        self.getting.values().map(|(get, _)| *get).filter(|get| !get.browse)
    }

    /// The messages that units of work have got, and that no write is known to have followed.
    pub fn unnoted(&self) -> Vec<(Place, Item)> {
        let slots = self.places.iter().flat_map(|(&place, slots)| slots.iter().map(move |slot| (place, slot)));
        let unnoted = slots.filter(|(_, slot)| matches!(slot.state, State::Held(_)) && !slot.is_noted);
        unnoted.map(|(place, slot)| (place, slot.item)).collect()
    }

    /// Something was written, and with it every get under syncpoint so far.
    pub fn note_gets(&mut self) {
        let held = self.places.values_mut().flatten().filter(|slot| matches!(slot.state, State::Held(_)));
        held.for_each(|slot| slot.is_noted = true);
    }

    /// What should outlive a crash now, or a stop that keeps `everything`.
    pub fn contents(&self, everything: bool) -> Contents {
        let lasts = |item: &Item| item.persistent || everything;
        let items = |slots: &[Slot]| {
            let committed = slots.iter().filter(|slot| !matches!(slot.state, State::Uncommitted(_)));
            let lasting = committed.filter(|slot| lasts(&slot.item));
            lasting.map(|slot| (slot.item, slot.backouts + i32::from(slot.is_noted))).collect()
        };
        let places = self.places.iter().filter(|(place, _)| place.is_durable());
        Contents {
            places: places.map(|(&place, slots)| (place, items(slots))).collect(),
            definitions: self.definitions.clone(),
            retained: self.retained.iter().filter(|(_, item)| lasts(item)).map(|(&at, &item)| (at, item)).collect(),
        }
    }

    /// The call was made, and not refused.
    pub fn begin(&mut self, program: Program, call: Call) {
        self.tick += 1;
        let state = |syncpoint| if syncpoint { State::Uncommitted(program) } else { State::Unanswered(program) };
        match call {
            Call::Put { to, item, syncpoint } => self.place(to, item, state(syncpoint)),
            Call::Publish { topic, item, retain, syncpoint, .. } => {
                let receivers: Vec<_> = self.places.keys().copied().filter(|place| place.receives(topic)).collect();
                receivers.into_iter().for_each(|place| self.place(place, item, state(syncpoint)));
                match (retain, syncpoint) {
                    (true, true) => self.retaining.push((program, topic, item)),
                    (true, false) => drop(self.retained.insert(topic, item)),
                    (false, _) => {}
                }
            }
            Call::Get(get) => drop(self.getting.insert(program, (get, self.tick))),
            Call::Commit => {
                self.remove(|slot| slot.state == State::Held(program));
                self.change(State::Uncommitted(program), State::Unanswered(program), 0);
                let own = self.retaining.extract_if(.., |(by, ..)| *by == program);
                self.retained.extend(own.map(|(_, topic, item)| (topic, item)));
            }
            Call::Backout => {
                self.remove(|slot| slot.state == State::Uncommitted(program));
                self.change(State::Held(program), State::Ready(self.tick), 1);
                self.retaining.retain(|(by, ..)| *by != program);
            }
            Call::Define { queue, definition } => {
                self.places.entry(Place::Queue(queue)).or_default();
                self.definitions.insert(queue, definition);
            }
            Call::Set { queue, inhibits_puts } => {
                self.definitions.entry(queue).and_modify(|definition| definition.inhibits_puts = inhibits_puts);
            }
            Call::Clear(queue) => {
                let slots = self.places.entry(Place::Queue(queue)).or_default();
                slots.retain(|slot| !matches!(slot.state, State::Ready(_)));
            }
            Call::Delete(place) => {
                self.places.remove(&place);
                self.expired.remove(&place);
                self.arrived.remove(&place);
                self.definitions.retain(|&queue, _| place != Place::Queue(queue));
            }
            Call::Subscribe(number) => {
                let place = Place::Subscription(number);
                self.places.insert(place, Vec::new());
                for (_, item) in self.retained.clone().into_iter().filter(|&(topic, _)| place.receives(topic)) {
                    self.place(place, item, State::Unanswered(program));
                }
            }
            Call::ClearRetained(topic) => drop(self.retained.remove(&topic)),
        }
    }

    /// A call other than a get was answered.
    pub fn answer(&mut self, program: Program) {
        self.tick += 1;
        for (&place, slots) in &self.places {
            let answered = slots.iter().filter(|slot| slot.state == State::Unanswered(program));
            *self.arrived.entry(place).or_default() += answered.count();
        }
        self.change(State::Unanswered(program), State::Ready(self.tick), 0);
    }

    /// A get was answered, with a message and its backout count or with none.
    pub fn deliver(&mut self, program: Program, got: Option<(Item, i32)>, checks_counts: bool) -> Verdict {
        let (get, mut asked) = self.getting.remove(&program).ok_or("a message came that nobody asked for")?;
        self.tick += 1;
        // Another call has come between a browse and its answer, and may have taken what the browse saw.
        if get.browse && self.tick > asked + 1 {
            return Ok(());
        }
        let slots = self.places.get_mut(&get.from).ok_or("a message came from a place that has gone")?;
        let own = get.syncpoint.then_some(State::Uncommitted(program));
        let mut index = slots.len();
        if let Some((item, backouts)) = got {
            let absent = || format!("{item:?} came from {:?}, and was never there or has been got", get.from);
            index = slots.iter().position(|slot| slot.item == item).ok_or_else(absent)?;
            match &slots[index] {
                slot if !get.wants(&item) || checks_counts && slot.backouts != backouts => {
                    return Err(format!("{slot:?} came for {get:?}, backed out {backouts} times"));
                }
                Slot { state: State::Ready(since), .. } => asked = asked.max(*since),
                slot if Some(slot.state) == own => {}
                slot => return Err(format!("{slot:?} showed to program {program}")),
            }
        }
        for slot in slots[..index].iter_mut().filter(|slot| get.wants(&slot.item)) {
            slot.is_skipped |= Some(slot.state) == own || matches!(slot.state, State::Ready(since) if since <= asked);
        }
        match slots.get_mut(index).filter(|_| !get.browse) {
            Some(slot) if get.syncpoint && Some(slot.state) != own => {
                (slot.state, slot.is_skipped) = (State::Held(program), false);
            }
            Some(_) => drop(slots.remove(index)),
            None => {}
        }
        Ok(())
    }

    /// The program has died.
    pub fn abandon(&mut self, program: Program) {
        self.getting.remove(&program);
        self.begin(program, Call::Backout);
    }

    /// Everything is answered, but for gets that wait.
    pub fn check_at_rest(&self) -> Verdict {
        for (place, slots) in &self.places {
            for slot in slots {
                let is_awaited = |get: Get| get.from == *place && get.wants(&slot.item);
                if slot.is_skipped {
                    return Err(format!("{slot:?} on {place:?} is lost, or out of order"));
                } else if matches!(slot.state, State::Ready(_)) && self.gets().any(is_awaited) {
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

    fn place(&mut self, place: Place, item: Item, state: State) {
        let slots = self.places.entry(place).or_default();
        let behind = slots.partition_point(|earlier| earlier.item.priority >= item.priority);
        slots.insert(behind, Slot { item, backouts: 0, state, is_skipped: false, is_noted: false });
    }

    fn remove(&mut self, is_gone: impl Fn(&Slot) -> bool) {
        self.places.values_mut().for_each(|slots| slots.retain(|slot| !is_gone(slot)));
    }

    fn change(&mut self, from: State, to: State, backouts: i32) {
        for slot in self.places.values_mut().flatten().filter(|slot| slot.state == from) {
            (slot.state, slot.backouts, slot.is_noted) = (to, slot.backouts + backouts, false);
        }
    }
}

impl Item {
    pub fn has_expired(&self, now: u64) -> bool {
        self.expires.is_some_and(|expires| expires <= now)
    }
}

impl Get {
    fn wants(&self, item: &Item) -> bool {
        self.correlation.is_none_or(|wanted| wanted == item.correlation)
    }
}
