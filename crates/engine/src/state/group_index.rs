//! A list's messages that are in groups or are segments, in logical order.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::message_list::Position;
use super::visits::count_visit;
use openmqi_model::{Group, GroupPosition, Id};

type Key = (GroupPosition, Position);

#[derive(Default)]
pub struct GroupIndex {
    items: BTreeSet<Key>,
    /// The segments that end a logical message.
    last_segments: BTreeSet<Key>,
    /// The items that nothing is to follow.
    last_items: BTreeSet<Key>,
}

impl GroupIndex {
    pub fn insert(&mut self, item: &Group, position: Position) {
        self.sets_for(item).for_each(|set| _ = set.insert((item.place(), position)));
    }

    pub fn remove(&mut self, item: &Group, position: Position) {
        self.sets_for(item).for_each(|set| _ = set.remove(&(item.place(), position)));
    }

    /// Gives the positions of one logical message's items or, with an `offset`, of those at that offset.
    pub fn positions(&self, group: Id, sequence_number: i32, offset: Option<i32>) -> impl Iterator<Item = Position> {
        let items = self.items.range(keys(group, Some(sequence_number), offset));
        items.map(|&(_, position)| position).inspect(|_| count_visit())
    }

    pub fn has_last_segment(&self, item: &Group) -> bool {
        self.last_segments.range(keys(item.id, Some(item.sequence_number), None)).next().is_some()
    }

    pub fn has_last_item(&self, group: Id) -> bool {
        self.last_items.range(keys(group, None, None)).next().is_some()
    }

    fn sets_for(&mut self, item: &Group) -> impl Iterator<Item = &mut BTreeSet<Key>> {
        let last_segments = (item.is_segment() && item.ends_message()).then_some(&mut self.last_segments);
        let last_items = item.successor().is_none().then_some(&mut self.last_items);
        [&mut self.items].into_iter().chain(last_segments).chain(last_items)
    }
}

fn keys(group: Id, sequence_number: Option<i32>, offset: Option<i32>) -> RangeInclusive<Key> {
    let place =
        |or| GroupPosition { group, sequence_number: sequence_number.unwrap_or(or), offset: offset.unwrap_or(or) };
    (place(i32::MIN), Position::FIRST)..=(place(i32::MAX), Position::LAST)
}
