//! The patterns of all subscriptions, as a trie of levels.
//!
//! Nodes live in one vector and matching walks all branches in step, so that neither a topic of ten thousand levels
//! nor a pattern full of `#` costs stack or more than polynomial time.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::pattern::Pattern;
use openmqi_model::glob::Token;

const ROOT: usize = 0;

pub struct Tree<T> {
    nodes: Vec<Node<T>>,
    free: Vec<usize>,
}

pub struct Node<T> {
    literals: HashMap<Box<str>, usize>,
    one: Option<usize>,
    many: Option<usize>,
    /// Whether this node stands for `#`, and so takes any further level itself.
    repeats: bool,
    /// The values whose patterns end here.
    ends: BTreeSet<T>,
    /// The values whose patterns go on from here with character wildcards.
    by_character: BTreeMap<T, Pattern>,
}

impl<T> Node<T> {
    fn new(repeats: bool) -> Self {
        let (ends, by_character) = (BTreeSet::new(), BTreeMap::new());
        Self { literals: HashMap::default(), one: None, many: None, repeats, ends, by_character }
    }

    fn child(&self, token: &Token<Box<str>>) -> Option<usize> {
        match token {
            Token::Literal(level) => self.literals.get(level).copied(),
            Token::One => self.one,
            Token::Many => self.many,
        }
    }

    fn set_child(&mut self, token: &Token<Box<str>>, child: Option<usize>) {
        match (token, child) {
            (Token::Literal(level), Some(child)) => drop(self.literals.insert(level.clone(), child)),
            (Token::Literal(level), None) => drop(self.literals.remove(level)),
            (Token::One, _) => self.one = child,
            (Token::Many, _) => self.many = child,
        }
    }

    fn is_unused(&self) -> bool {
        self.literals.is_empty()
            && self.one.or(self.many).is_none()
            && self.ends.is_empty()
            && self.by_character.is_empty()
    }
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { nodes: vec![Node::new(false)], free: Vec::new() }
    }
}

impl<T: Copy + Ord> Tree<T> {
    pub fn insert(&mut self, pattern: &Pattern, value: T) {
        let mut at = ROOT;
        for token in &pattern.levels {
            at = self.nodes[at].child(token).unwrap_or_else(|| {
                let child = self.free.pop().unwrap_or_else(|| {
                    self.nodes.push(Node::new(false));
                    self.nodes.len() - 1
                });
                self.nodes[child] = Node::new(*token == Token::Many);
                self.nodes[at].set_child(token, Some(child));
                child
            });
        }
        if pattern.characters.is_some() {
            self.nodes[at].by_character.insert(value, pattern.clone());
        } else {
            self.nodes[at].ends.insert(value);
        }
    }

    pub fn remove(&mut self, pattern: &Pattern, value: T) {
        let mut trail = Vec::new();
        let mut at = ROOT;
        for token in &pattern.levels {
            let Some(child) = self.nodes[at].child(token) else { return };
            trail.push((at, token));
            at = child;
        }
        self.nodes[at].ends.remove(&value);
        self.nodes[at].by_character.remove(&value);
        while let Some((parent, token)) = trail.pop().filter(|_| self.nodes[at].is_unused()) {
            self.nodes[parent].set_child(token, None);
            self.free.push(at);
            at = parent;
        }
    }

    /// The values whose patterns match the topic, in order.
    pub fn matches(&self, topic: &str) -> Vec<T> {
        let mut found = Vec::new();
        let mut active: Vec<usize> = self.with_empty_many(ROOT).collect();
        let mut next = Vec::new();
        for level in topic.split('/') {
            for &at in &active {
                let node = &self.nodes[at];
                found.extend(
                    node.by_character.iter().filter(|(_, pattern)| pattern.matches(topic)).map(|(value, _)| value),
                );
                let children = [node.literals.get(level).copied(), node.one, node.repeats.then_some(at)];
                next.extend(children.into_iter().flatten().flat_map(|child| self.with_empty_many(child)));
            }
            next.sort_unstable();
            next.dedup();
            active.clear();
            std::mem::swap(&mut active, &mut next);
        }
        found.extend(active.iter().flat_map(|&at| &self.nodes[at].ends));
        found.sort_unstable();
        found
    }

    /// The node, and its `#` child, which may match no level at all.
    fn with_empty_many(&self, at: usize) -> impl Iterator<Item = usize> + use<T> {
        [at].into_iter().chain(self.nodes[at].many)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::pattern::Scheme;
    use super::*;

    fn naive<T: PartialEq + Copy>(pattern: &[T], topic: &[T], one: T, many: T) -> bool {
        match (pattern.split_first(), topic.split_first()) {
            (None, _) => topic.is_empty(),
            (Some((&first, rest)), _) if first == many => {
                (0..=topic.len()).any(|n| naive(rest, &topic[n..], one, many))
            }
            (Some((&first, rest)), Some((&item, tail))) => {
                (first == one || first == item) && naive(rest, tail, one, many)
            }
            (Some(_), None) => false,
        }
    }

    fn naively_matches(pattern: &str, scheme: Scheme, topic: &str) -> bool {
        match scheme {
            Scheme::Topic => {
                naive(&pattern.split('/').collect::<Vec<_>>(), &topic.split('/').collect::<Vec<_>>(), "+", "#")
            }
            Scheme::Character => naive(pattern.as_bytes(), topic.as_bytes(), b'?', b'*'),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_tree_agrees_with_a_naive_matcher(
            given in prop::collection::vec(prop_oneof![
                "([ab#+*]?/){0,4}[ab#+]{0,2}".prop_map(|text| (text, Scheme::Topic)),
                "[ab/*?#]{1,6}".prop_map(|text| (text, Scheme::Character)),
            ], 1..30),
            topics in prop::collection::vec("([ab#]{0,2}/){0,4}[ab]?", 20),
            removed in 0..10usize,
        ) {
            let patterns: Vec<_> = given.iter().map(|(text, scheme)| Pattern::parse(text, *scheme).unwrap()).collect();
            let mut tree = Tree::default();
            patterns.iter().enumerate().for_each(|(index, pattern)| tree.insert(pattern, index));
            patterns.iter().enumerate().take(removed).for_each(|(index, pattern)| tree.remove(pattern, index));
            for topic in &topics {
                let expected: Vec<_> = (removed..given.len())
                    .filter(|&index| naively_matches(&given[index].0, given[index].1, topic))
                    .collect();
                prop_assert_eq!(&tree.matches(topic), &expected);
                let alone: Vec<_> = (removed..given.len()).filter(|&index| patterns[index].matches(topic)).collect();
                prop_assert_eq!(&alone, &expected);
                prop_assert!(expected.iter().all(|&index| topic.starts_with(&patterns[index].fixed_part())));
            }
            patterns.iter().enumerate().for_each(|(index, pattern)| tree.remove(pattern, index));
            prop_assert_eq!(tree.free.len(), tree.nodes.len() - 1);
        }
    }

    /// A matcher that backtracks freely would not finish these.
    #[test]
    fn hostile_patterns_finish() {
        let levels = "a/".repeat(500);
        for (pattern, scheme) in [
            ("#/".repeat(500) + "b", Scheme::Topic),
            ("#/a/".repeat(200) + "b", Scheme::Topic),
            ("*a".repeat(200) + "b", Scheme::Character),
        ] {
            let pattern = Pattern::parse(&pattern, scheme).unwrap();
            let mut tree = Tree::default();
            tree.insert(&pattern, 1);
            assert!(tree.matches(&levels).is_empty() && !pattern.matches(&levels));
        }
    }
}
