//! What a restart may find: all that was acknowledged, and then any number of the calls in flight, each whole.

use std::collections::BTreeMap;

use crate::model::{Contents, Get, Item, Place, Program, Verdict};

pub struct Doubt {
    /// The durable contents when all was last at rest, and after each call since that changed them.
    stages: Vec<Contents>,
    /// The stage that each unanswered call made.
    made_by: BTreeMap<Program, usize>,
    acknowledged: usize,
    /// The messages whose gets under syncpoint may or may not have been written, which raises their backout counts.
    unnoted: Vec<(Place, Item)>,
    /// On a full disk, a backout count may go unwritten.
    checks_counts: bool,
}

impl Doubt {
    pub fn new(contents: Contents, checks_counts: bool) -> Self {
        let (stages, unnoted) = (Vec::new(), Vec::new());
        let mut doubt = Self { stages, made_by: BTreeMap::new(), acknowledged: 0, unnoted, checks_counts };
        doubt.add(None, contents);
        doubt
    }

    pub fn add(&mut self, by: Option<Program>, contents: Contents) {
        let contents = self.comparable(contents);
        if self.stages.last() != Some(&contents) {
            self.made_by.extend(by.map(|program| (program, self.stages.len())));
            self.stages.push(contents);
        }
    }

    pub fn acknowledge(&mut self, program: Program) {
        self.acknowledged = self.acknowledged.max(self.made_by.remove(&program).unwrap_or(0));
    }

    /// A get outside syncpoint was answered.
    pub fn take(&mut self, from: Place, taken: Item) {
        let places = self.stages.iter_mut().filter_map(|stage| stage.places.get_mut(&from));
        places.for_each(|items| items.retain(|(item, _)| *item != taken));
    }

    /// Gets under syncpoint were answered, and the next write is to note them.
    pub fn hold(&mut self, unnoted: impl IntoIterator<Item = (Place, Item)>) {
        self.unnoted.extend(unnoted);
    }

    /// Whether a call has changed what is durable, so that there is something to write.
    pub fn needs_write(&self) -> bool {
        self.stages.len() > 1
    }

    pub fn is_open(&self) -> bool {
        self.stages.len() > self.acknowledged + 1
    }

    /// Says whether any call in flight was kept. Each of the unanswered `gets` may have taken a message.
    pub fn resolve(&self, found: &Contents, gets: &[Get], now: u64) -> Result<bool, String> {
        let found = self.comparable(found.clone());
        let mut differences = Vec::new();
        for (index, stage) in self.stages[self.acknowledged..].iter().enumerate() {
            match compare(stage, &found, gets, &self.unnoted, now) {
                Ok(()) => return Ok(index > 0),
                Err(difference) => differences.push(difference),
            }
        }
        Err(format!("a restart found none of the states that it could:\n{}", differences.join("\n")))
    }

    fn comparable(&self, mut contents: Contents) -> Contents {
        if !self.checks_counts {
            contents.places.values_mut().flatten().for_each(|(_, backouts)| *backouts = 0);
        }
        contents
    }
}

fn compare(expected: &Contents, found: &Contents, gets: &[Get], unnoted: &[(Place, Item)], now: u64) -> Verdict {
    if expected.definitions != found.definitions || !expected.places.keys().eq(found.places.keys()) {
        let objects = |of: &Contents| format!("{:?} with {:?}", of.places.keys(), of.definitions);
        return Err(format!("{} became {}", objects(expected), objects(found)));
    }
    if !expected.retained.iter().filter(|(_, item)| !item.has_expired(now)).eq(&found.retained) {
        return Err(format!("the retained {:?} became {:?}", expected.retained, found.retained));
    }
    for (place, items) in &expected.places {
        let mut rest = found.places[place].iter().peekable();
        let live = items.iter().filter(|(item, _)| !item.has_expired(now));
        let may_be_noted = |item: &Item| {
            unnoted.contains(&(*place, *item)) || gets.iter().any(|get| get.from == *place && get.syncpoint)
        };
        let is_as_expected = |(item, backouts): &(Item, i32), (found, count): &(Item, i32)| {
            found == item && (count == backouts || *count == backouts + 1 && may_be_noted(item))
        };
        let missing: Vec<_> = live.filter(|item| rest.next_if(|found| is_as_expected(item, found)).is_none()).collect();
        let excused = gets.iter().filter(|get| get.from == *place && !get.syncpoint).count();
        if let Some(extra) = rest.next() {
            return Err(format!("{place:?} has {extra:?} doubled, uncommitted, miscounted or out of order"));
        } else if missing.len() > excused {
            return Err(format!("{place:?} has lost {missing:?}"));
        }
    }
    Ok(())
}
