//! The types of object that authority is held on, gathered from the list of kinds.

use super::description::ObjectTypeDescription;
use super::list::{Kind, SHARED_OBJECT_TYPES};

/// Lists are built at compile time in arrays of this length, and then cut to their own.
const CAPACITY: usize = SHARED_OBJECT_TYPES.len() + Kind::ALL.len();

const GATHERED: ([ObjectTypeDescription; CAPACITY], usize) = {
    let (mut all, mut count, mut index) = ([SHARED_OBJECT_TYPES[0]; CAPACITY], 0, 0);
    while index < CAPACITY {
        let found = match index.checked_sub(SHARED_OBJECT_TYPES.len()) {
            None => Some(SHARED_OBJECT_TYPES[index]),
            Some(kind) => Kind::ALL[kind].description().own_type,
        };
        if let Some(found) = found {
            all[count] = found;
            count += 1;
        }
        index += 1;
    }
    (all, count)
};

pub const OBJECT_TYPES: &[ObjectTypeDescription] = GATHERED.0.split_at(GATHERED.1).0;

type TypeWord = (&'static str, i32);

const fn words(only_openable: bool) -> ([TypeWord; CAPACITY], usize) {
    let (mut words, mut count, mut index) = ([("", 0); CAPACITY], 0, 0);
    while index < OBJECT_TYPES.len() {
        let ObjectTypeDescription { word, constant, can_be_opened, .. } = OBJECT_TYPES[index];
        if can_be_opened || !only_openable {
            words[count] = (word, constant);
            count += 1;
        }
        index += 1;
    }
    (words, count)
}

const ALL: ([TypeWord; CAPACITY], usize) = words(false);
const OPENABLE: ([TypeWord; CAPACITY], usize) = words(true);

/// The values of an authority record's OBJTYPE.
pub const OBJECT_TYPE_WORDS: &[TypeWord] = ALL.0.split_at(ALL.1).0;
/// The values of an open handle's OBJTYPE.
pub const OPENABLE_TYPE_WORDS: &[TypeWord] = OPENABLE.0.split_at(OPENABLE.1).0;
