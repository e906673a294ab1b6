//! An ordered map for millions of small items.
//!
//! Keys here mostly rise, which leaves a `BTreeMap`'s nodes half empty. This one fills its blocks, and so takes less
//! than half the memory. Adding at the end and removing from the front need no search.

use std::collections::VecDeque;

const BLOCK_ITEMS: usize = 128;

pub struct SortedMap<K, V> {
    /// A block may be empty only if it is the only one.
    blocks: VecDeque<Block<K, V>>,
    len: usize,
}

struct Block<K, V> {
    /// This is greater than every key in earlier blocks, and no greater than any key in this one. It is unused in the
    /// first block.
    floor: K,
    items: VecDeque<(K, V)>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { blocks: VecDeque::new(), len: 0 }
    }
}

impl<K: Ord + Copy, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn first_key(&self) -> Option<K> {
        Some(self.blocks.front()?.items.front()?.0)
    }

    pub fn get(&self, key: K) -> Option<&V> {
        let (block, at) = self.locate(key);
        at.ok().map(|at| &self.blocks[block].items[at].1)
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let (block, at) = self.locate(key);
        at.ok().map(|at| &mut self.blocks[block].items[at].1)
    }

    /// Gives the value that it replaces.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        if self.blocks.is_empty() {
            self.blocks.push_back(Block { floor: key, items: VecDeque::new() });
        }
        let (block, at) = self.locate(key);
        let items = &mut self.blocks[block].items;
        match at {
            Ok(at) => return Some(std::mem::replace(&mut items[at].1, value)),
            Err(at) if items.len() < BLOCK_ITEMS => items.insert(at, (key, value)),
            Err(at) => {
                // A key beyond the last starts a new block, so that rising keys leave full ones behind.
                let split = if at == BLOCK_ITEMS { at } else { BLOCK_ITEMS / 2 };
                let mut upper = VecDeque::with_capacity(BLOCK_ITEMS);
                upper.extend(items.drain(split..));
                match at.checked_sub(split) {
                    Some(at) => upper.insert(at, (key, value)),
                    None => items.insert(at, (key, value)),
                }
                self.blocks.insert(block + 1, Block { floor: upper[0].0, items: upper });
            }
        }
        self.len += 1;
        None
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let (block, at) = self.locate(key);
        let (at, is_alone) = (at.ok()?, self.blocks.len() == 1);
        let items = &mut self.blocks[block].items;
        let (_, value) = items.remove(at)?;
        self.len -= 1;
        if !is_alone && items.is_empty() {
            self.blocks.remove(block);
        } else if !is_alone && items.len() * 8 <= items.capacity() {
            items.shrink_to_fit();
        }
        Some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.blocks.iter().flat_map(|block| &block.items).map(|(key, value)| (*key, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut V)> {
        self.blocks.iter_mut().flat_map(|block| &mut block.items).map(|(key, value)| (*key, value))
    }

    pub fn into_items(self) -> impl Iterator<Item = (K, V)> {
        self.blocks.into_iter().flat_map(|block| block.items)
    }

    /// The keys above `key`, ascending.
    pub fn keys_after(&self, key: K) -> impl Iterator<Item = K> {
        let (block, at) = self.locate(key);
        let mut skip = at.map_or_else(|at| at, |at| at + 1);
        self.blocks.range(block..).flat_map(move |block| block.items.range(std::mem::take(&mut skip)..)).map(|it| it.0)
    }

    /// The block for `key`, and where in it the key is or would go.
    #[inline]
    fn locate(&self, key: K) -> (usize, Result<usize, usize>) {
        let block = match self.blocks.len() {
            0 => return (0, Err(0)),
            count if count == 1 || self.blocks[count - 1].floor <= key => count - 1,
            _ if key < self.blocks[1].floor => 0,
            _ => self.blocks.partition_point(|block| block.floor <= key).max(2) - 1,
        };
        let items = &self.blocks[block].items;
        let at = match (items.front(), items.back()) {
            (Some(first), _) if first.0 == key => Ok(0),
            (_, Some(last)) if last.0 < key => Err(items.len()),
            _ => items.binary_search_by(|item| item.0.cmp(&key)),
        };
        (block, at)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_btree_map_in_any_order() {
        let scattered = |step: u64| step.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17) % 3000;
        let orders: [&dyn Fn(u64) -> u64; 4] =
            [&|step| step, &|step| 3000 - step, &|step| step % 3 * 1000 + step / 3, &scattered];
        let (mut map, mut model) = (SortedMap::default(), BTreeMap::new());
        for (adding, removing) in orders.iter().flat_map(|one| orders.iter().map(move |other| (one, other))) {
            for step in 0..5900 {
                let key = if step < 3000 { adding(step) } else { removing(step - 3000) };
                if step < 3000 {
                    assert_eq!(map.insert(key, step), model.insert(key, step));
                } else {
                    assert_eq!(map.remove(key), model.remove(&key));
                }
                let probe = scattered(step + key);
                assert_eq!(map.get(probe), model.get(&probe));
                assert!(map.keys_after(probe).take(3).eq(model.range(probe + 1..).take(3).map(|(key, _)| *key)));
                assert_eq!((map.len(), map.first_key()), (model.len(), model.keys().next().copied()));
            }
            assert!(map.iter().eq(model.iter().map(|(key, value)| (*key, value))));
        }
    }

    #[test]
    fn rising_keys_fill_their_blocks() {
        let mut map = SortedMap::default();
        (0..10 * BLOCK_ITEMS).for_each(|key| assert!(map.insert(key, ()).is_none()));
        assert_eq!(map.blocks.len(), 10);
    }
}
