//! Messages in delivery order, indexed by their identifiers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::browse_locks::BrowseLocks;
use super::disk::for_stop::SpaceForStop;
use super::entry::{Entry, Label};
use super::group_index::GroupIndex;
use super::visits::count_visit;
use openmqi_model::{Group, GroupPosition, Id};
use openmqi_protocol::{Get, MatchOptions};
use openmqi_sorted::SortedMap;

pub const MAX_PRIORITY: i32 = 9;

/// A place in a queue: by priority, then in the order of putting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Position {
    /// The rank is 0 for the highest priority.
    rank: u8,
    pub serial: u64,
}

impl Position {
    pub const FIRST: Self = Self { rank: 0, serial: 0 };

    pub const LAST: Self = Self { rank: u8::MAX, serial: u64::MAX };

    pub fn new(priority: i32, serial: u64) -> Self {
        Self { rank: (MAX_PRIORITY - priority.clamp(0, MAX_PRIORITY)) as u8, serial }
    }

    /// The MsgToken of the message at this position.
    pub fn token(self) -> [u8; 16] {
        (u128::from(self.rank) << 64 | u128::from(self.serial)).to_be_bytes()
    }

    fn of_token(token: [u8; 16]) -> Option<Self> {
        let number = u128::from_be_bytes(token);
        Some(Self { rank: u8::try_from(number >> 64).ok()?, serial: number as u64 })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SelectorId(pub u64);

/// What a get asks of a message. `None` matches anything.
#[derive(Clone, Copy, Default)]
pub struct MatchCriteria {
    pub message_id: Option<Id>,
    pub correlation_id: Option<Id>,
    pub token: Option<[u8; 16]>,
    pub group_id: Option<Id>,
    pub sequence_number: Option<i32>,
    pub offset: Option<i32>,
    pub selection: Option<SelectorId>,
}

impl MatchCriteria {
    pub fn by(get: &Get) -> Self {
        let asked = |option| get.match_options.contains(option);
        let fields = &get.grouping.fields;
        Self {
            message_id: get.message_id.given().filter(|_| asked(MatchOptions::MSG_ID)),
            correlation_id: get.correlation_id.given().filter(|_| asked(MatchOptions::CORREL_ID)),
            token: Some(get.token).filter(|token| asked(MatchOptions::MSG_TOKEN) && *token != [0; 16]),
            group_id: fields.id.given().filter(|_| asked(MatchOptions::GROUP_ID)),
            sequence_number: asked(MatchOptions::MSG_SEQ_NUMBER).then_some(fields.sequence_number),
            offset: asked(MatchOptions::OFFSET).then_some(fields.offset),
            selection: None,
        }
    }

    pub fn is_specific(&self) -> bool {
        self.message_id.is_some() || self.correlation_id.is_some() || self.token.is_some() || self.concerns_groups()
    }

    fn concerns_groups(&self) -> bool {
        self.group_id.is_some() || self.sequence_number.is_some() || self.offset.is_some()
    }

    pub fn accepts(&self, label: &Label) -> bool {
        self.message_id.is_none_or(|id| id == label.message_id)
            && self.correlation_id.is_none_or(|id| id == label.correlation_id)
            && self.group_id.is_none_or(|id| id == label.group().id)
            && self.sequence_number.is_none_or(|number| number == label.group().sequence_number)
            && self.offset.is_none_or(|offset| offset == label.group().offset)
    }
}

pub type Index = BTreeSet<(Id, Position)>;

#[derive(Default)]
pub struct MessageList {
    entries: SortedMap<Position, Entry>,
    // Each index is built by the first get that needs it, so a queue that is read in order pays for none.
    by_message_id: Option<Index>,
    by_correlation_id: Option<Index>,
    by_group_id: Option<Index>,
    /// For each selector in use, the messages that it has not rejected, so that it never reads a rejected one again.
    candidates: BTreeMap<SelectorId, BTreeSet<Position>>,
    groups: GroupIndex,
    pub locks_and_marks: BrowseLocks,
}

impl MessageList {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, position: Position) -> Option<&Entry> {
        count_visit();
        self.entries.get(position)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Position, &Entry)> {
        self.entries.iter().inspect(|_| count_visit())
    }

    /// The caller must not change a label, since the indexes depend on the labels.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().map(|(_, entry)| entry)
    }

    pub fn into_entries(self) -> impl Iterator<Item = (Position, Entry)> {
        self.entries.into_items()
    }

    pub fn insert(&mut self, position: Position, entry: Entry) {
        if let Some(index) = &mut self.by_message_id {
            index.insert((entry.label.message_id, position));
        }
        if let Some(index) = &mut self.by_correlation_id {
            index.insert((entry.label.correlation_id, position));
        }
        for candidates in self.candidates.values_mut() {
            candidates.insert(position);
        }
        if let Some(group) = &entry.label.group {
            self.groups.insert(group, position);
            self.by_group_id.iter_mut().for_each(|index| _ = index.insert((group.id, position)));
        }
        self.entries.insert(position, entry);
    }

    pub fn remove(&mut self, position: Position) -> Option<Entry> {
        let entry = self.entries.remove(position)?;
        if let Some(index) = &mut self.by_message_id {
            index.remove(&(entry.label.message_id, position));
        }
        if let Some(index) = &mut self.by_correlation_id {
            index.remove(&(entry.label.correlation_id, position));
        }
        for candidates in self.candidates.values_mut() {
            candidates.remove(&position);
        }
        if let Some(group) = &entry.label.group {
            self.groups.remove(group, position);
            self.by_group_id.iter_mut().for_each(|index| _ = index.remove(&(group.id, position)));
        }
        if !self.locks_and_marks.is_empty() {
            self.locks_and_marks.clear(position);
        }
        Some(entry)
    }

    /// Gives the messages at one place in a group. There may be several, because a program can put duplicates.
    pub fn items_at(&self, place: GroupPosition) -> impl Iterator<Item = (Position, &Label)> {
        let positions = self.groups.positions(place.group, place.sequence_number, Some(place.offset));
        positions.filter_map(|position| Some((position, &*self.get(position)?.label)))
    }

    /// Whether the item's logical message has a first and a last part here, without which it cannot be complete.
    pub fn has_ends_of_message(&self, item: &Group) -> bool {
        let mut firsts = self.items_at(GroupPosition { offset: 0, ..item.place() });
        firsts.any(|(_, first)| first.group().ends_message() || self.groups.has_last_segment(item))
    }

    /// Whether the item's group has a first and a last item here, without which it cannot be complete.
    pub fn has_ends_of_group(&self, item: &Group) -> bool {
        self.groups.has_last_item(item.id) && self.groups.positions(item.id, 1, Some(0)).next().is_some()
    }

    pub fn set_space_for_stop(&mut self, position: Position, space: Arc<SpaceForStop>) {
        if let Some(entry) = self.entries.get_mut(position) {
            entry.label.space_for_stop = Some(space);
        }
    }

    pub fn reject_for_selector(&mut self, selection: SelectorId, position: Position) {
        self.candidates.get_mut(&selection).map(|candidates| candidates.remove(&position));
    }

    pub fn forget(&mut self, selection: SelectorId) {
        self.candidates.remove(&selection);
    }

    /// Finds the first message beyond `after` that meets the criteria.
    pub fn find(&mut self, wanted: &MatchCriteria, after: Option<Position>) -> Option<Position> {
        if after.is_none() && !wanted.is_specific() && wanted.selection.is_none() {
            return self.entries.first_key();
        }
        let after = after.unwrap_or(Position::FIRST);
        let entries = &self.entries;
        let candidates = wanted.selection.map(|id| {
            &*self.candidates.entry(id).or_insert_with(|| entries.iter().map(|(position, _)| position).collect())
        });
        let accepted = |position: &Position| {
            count_visit();
            candidates.is_none_or(|candidates| candidates.contains(position))
                && entries.get(*position).is_some_and(|entry| wanted.accepts(&entry.label))
        };
        if let Some(token) = wanted.token {
            return Position::of_token(token).filter(|position| *position > after && accepted(position));
        }
        if let (None, Some(group), Some(number)) = (wanted.message_id, wanted.group_id, wanted.sequence_number) {
            let positions = self.groups.positions(group, number, wanted.offset);
            return positions.filter(|position| *position > after && accepted(position)).min();
        }
        let (index, id, id_of): (_, _, fn(&Label) -> Option<Id>) = match *wanted {
            MatchCriteria { message_id: Some(id), .. } => (&mut self.by_message_id, id, |label| Some(label.message_id)),
            MatchCriteria { group_id: Some(id), .. } => {
                (&mut self.by_group_id, id, |label| Some(label.group.as_ref()?.id))
            }
            MatchCriteria { correlation_id: Some(id), .. } => {
                (&mut self.by_correlation_id, id, |label| Some(label.correlation_id))
            }
            _ => {
                let beyond = (Bound::Excluded(after), Bound::Unbounded);
                return match candidates {
                    Some(candidates) => candidates.range(beyond).copied().find(accepted),
                    None => entries.keys_after(after).find(accepted),
                };
            }
        };
        index
            .get_or_insert_with(|| {
                entries.iter().filter_map(|(position, entry)| Some((id_of(&entry.label)?, position))).collect()
            })
            .range((Bound::Excluded((id, after)), Bound::Included((id, Position::LAST))))
            .map(|&(_, position)| position)
            .find(accepted)
    }
}
