//! What the queue manager should hold, from nothing but the calls that were made and the replies that came.
//!
//! It shares no code with the engine. A call takes effect when it is made, and what it puts shows once it is answered.

use std::collections::BTreeMap;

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

    fn receives(self, topic: usize) -> bool {
        matches!(self, Self::Subscription(number) if topic_of(number).is_none_or(|own| own == topic))
    }
}

/// The topic that a subscription is on, or `None` for all.
pub fn topic_of(subscription: usize) -> Option<usize> {
    Some(subscription % (TOPICS + 1)).filter(|&topic| topic < TOPICS)
}

#[derive(Clone, Copy, Debug)]
pub struct Get {
    pub from: Place,
    pub correlation: Option<u8>,
    pub syncpoint: bool,
    /// In milliseconds.
    pub wait: u64,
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
    },
    Get(Get),
    Commit,
    Backout,
    /// MAXDEPTH stands for the whole definition.
    Define {
        queue: usize,
        max_depth: i32,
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
    pub max_depths: BTreeMap<usize, i32>,
    pub retained: BTreeMap<usize, Item>,
}

#[derive(Default)]
pub struct Model {
    /// In the order of delivery.
    places: BTreeMap<Place, Vec<Slot>>,
    pub max_depths: BTreeMap<usize, i32>,
    retained: BTreeMap<usize, Item>,
    retaining: Vec<(Program, usize, Item)>,
    /// The gets that are not answered, and when each was made.
    getting: BTreeMap<Program, (Get, u64)>,
    tick: u64,
}

impl Model {
    pub fn holding(Contents { places, max_depths, retained }: Contents) -> Self {
        let slot =
            |(item, backouts)| Slot { item, backouts, state: State::Ready(0), is_skipped: false, is_noted: false };
        let places = places.into_iter().map(|(place, items)| (place, items.into_iter().map(slot).collect())).collect();
        Self { places, max_depths, retained, ..Self::default() }
    }

    pub fn has(&self, place: Place) -> bool {
        self.places.contains_key(&place)
    }

    pub fn depth(&self, place: Place) -> usize {
        self.places.get(&place).map_or(0, Vec::len)
    }

    pub fn holds(&self, place: Place, item: &Item) -> bool {
        self.places.get(&place).is_some_and(|slots| slots.iter().any(|slot| slot.item == *item))
    }

    pub fn gets(&self) -> impl Iterator<Item = Get> {
        self.getting.values().map(|(get, _)| *get)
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
            max_depths: self.max_depths.clone(),
            retained: self.retained.iter().filter(|(_, item)| lasts(item)).map(|(&at, &item)| (at, item)).collect(),
        }
    }

    /// The call was made, and not refused.
    pub fn begin(&mut self, program: Program, call: Call) {
        self.tick += 1;
        let state = |syncpoint| if syncpoint { State::Uncommitted(program) } else { State::Unanswered(program) };
        match call {
            Call::Put { to, item, syncpoint } => self.place(to, item, state(syncpoint)),
            Call::Publish { topic, item, retain, syncpoint } => {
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
            Call::Define { queue, max_depth } => {
                self.places.entry(Place::Queue(queue)).or_default();
                self.max_depths.insert(queue, max_depth);
            }
            Call::Clear(queue) => {
                let slots = self.places.entry(Place::Queue(queue)).or_default();
                slots.retain(|slot| !matches!(slot.state, State::Ready(_)));
            }
            Call::Delete(place) => {
                self.places.remove(&place);
                self.max_depths.retain(|&queue, _| place != Place::Queue(queue));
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
        self.change(State::Unanswered(program), State::Ready(self.tick), 0);
    }

    /// A get was answered, with a message and its backout count or with none.
    pub fn deliver(&mut self, program: Program, got: Option<(Item, i32)>, checks_counts: bool) -> Verdict {
        let (get, mut asked) = self.getting.remove(&program).ok_or("a message came that nobody asked for")?;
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
        match slots.get_mut(index) {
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
        self.remove(|slot| slot.item.has_expired(now));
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
