//! Finding objects by a generic name, or by a name in the wrong case, without looking at the others.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::visits::count_visit;
use openmqi_admin::NamePattern;

/// Names that differ only in case are neighbours in this order, with the one in capitals first.
#[derive(PartialEq, Eq)]
struct CaselessFirst(Box<str>);

impl Ord for CaselessFirst {
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, others] = [self, other].map(|name| name.0.bytes().map(|byte| byte.to_ascii_uppercase()));
        own.cmp(others).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for CaselessFirst {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct NameIndex<V>(BTreeMap<CaselessFirst, V>);

impl<V> Default for NameIndex<V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<V: Copy> NameIndex<V> {
    pub fn insert(&mut self, name: &str, value: V) {
        self.0.insert(CaselessFirst(name.into()), value);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(&CaselessFirst(name.into()));
    }

    pub fn get(&self, name: &str) -> Option<V> {
        self.0.get(&CaselessFirst(name.into())).copied()
    }

    /// Gives the values whose names match, in order of name.
    pub fn matching(&self, names: &NamePattern) -> Vec<V> {
        if let Some(name) = names.exact() {
            return Vec::from_iter(self.get(name));
        }
        let stem = names.stem().as_bytes();
        let has_stem = |name: &str| name.as_bytes().get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
        let alike = self.onward_from(names.stem()).take_while(|(name, _)| has_stem(name));
        let mut matching: Vec<_> = alike.filter(|(name, _)| names.matches(name)).collect();
        matching.sort_by_key(|&(name, _)| name);
        matching.into_iter().map(|(_, value)| value).collect()
    }

    /// Gives a name that differs from this one only in case.
    pub fn in_other_case(&self, name: &str) -> Option<&str> {
        let alike = self.onward_from(name).map(|(other, _)| other).take_while(|other| other.eq_ignore_ascii_case(name));
        alike.into_iter().find(|other| *other != name)
    }

    fn onward_from<'a>(&'a self, name: &str) -> impl Iterator<Item = (&'a str, V)> + use<'a, V> {
        let onward = self.0.range(CaselessFirst(name.to_ascii_uppercase().into())..);
        onward.map(|(name, &value)| (&*name.0, value)).inspect(|_| count_visit())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_agrees_with_a_scan(names in prop::collection::btree_set("[aAbB._é]{1,3}", 0..30), asked in "[aAbB._é]{0,3}") {
            let (names, mut index) = (Vec::from_iter(names), NameIndex::default());
            names.iter().enumerate().for_each(|(at, name)| index.insert(name, at));
            for pattern in [asked.clone(), format!("{asked}*")] {
                let pattern = NamePattern::new(&pattern).unwrap();
                let scanned: Vec<_> = (0..names.len()).filter(|&at| pattern.matches(&names[at])).collect();
                prop_assert_eq!(index.matching(&pattern), scanned);
            }
            let scanned = names.iter().find(|name| **name != asked && name.eq_ignore_ascii_case(&asked));
            prop_assert_eq!(index.in_other_case(&asked), scanned.map(String::as_str));
        }
    }
}
