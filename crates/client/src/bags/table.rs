//! The process's bags, by handle.
//!
//! A group bag is nested by reference, and the program that made it deletes it. A system bag is made by the library,
//! and is deleted with the item that names it.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::{Mutex, MutexGuard};

use super::bag::{Bag, BagOptions};
use super::item::{BagItem, BagValue};
use crate::new_handle;
use openmqi_abi::*;

/// The most bags in one process, including system bags. A program that has so many has forgotten to delete them.
pub const MAX_BAGS: usize = 1 << 20;

pub struct Bags(BTreeMap<MQHBAG, Bag>);

/// Locks the table of bags. The lock must not be held while waiting for a queue manager.
pub fn lock() -> MutexGuard<'static, Bags> {
    static BAGS: Mutex<Bags> = Mutex::new(Bags(BTreeMap::new()));
    BAGS.lock()
}

impl Bags {
    pub fn create(&mut self, options: i32) -> Result<MQHBAG, Failure> {
        if self.0.len() >= MAX_BAGS {
            let cause = format!("the process has {MAX_BAGS} bags already; mqDeleteBag frees one");
            return Err(Reason::STORAGE_NOT_AVAILABLE.because(cause));
        }
        Ok(self.insert(Bag::new(BagOptions::requested(options)?)))
    }

    pub fn delete(&mut self, handle: MQHBAG) -> Result<(), Failure> {
        if self.get(handle)?.options().contains(BagOptions::SYSTEM) {
            return Err(Reason::SYSTEM_BAG_NOT_DELETABLE.because("a system bag ends with the bag that holds it"));
        }
        self.clear(handle)?;
        self.0.remove(&handle);
        Ok(())
    }

    pub fn get(&self, handle: MQHBAG) -> Result<&Bag, Failure> {
        self.0.get(&handle).ok_or_else(|| unknown(handle))
    }

    pub fn alterable(&mut self, handle: MQHBAG) -> Result<&mut Bag, Failure> {
        let bag = self.0.get_mut(&handle).ok_or_else(|| unknown(handle))?;
        if bag.options().contains(BagOptions::SYSTEM) {
            return Err(Reason::SYSTEM_BAG_NOT_ALTERABLE.because("a system bag can only be read"));
        }
        Ok(bag)
    }

    pub fn set(&mut self, handle: MQHBAG, selector: i32, index: i32, value: BagValue) -> Result<(), Failure> {
        self.alterable(handle)?.set(selector, index, value).map(|removed| self.release(removed))
    }

    pub fn delete_item(&mut self, handle: MQHBAG, selector: i32, index: i32) -> Result<(), Failure> {
        self.alterable(handle)?.delete(selector, index).map(|removed| self.release(removed))
    }

    pub fn truncate(&mut self, handle: MQHBAG, count: i32) -> Result<(), Failure> {
        self.alterable(handle)?.truncate(count).map(|removed| self.release(removed))
    }

    pub fn clear(&mut self, handle: MQHBAG) -> Result<(), Failure> {
        self.alterable(handle).map(Bag::clear).map(|removed| self.release(removed))
    }

    pub fn nest(&mut self, handle: MQHBAG, selector: i32, group: MQHBAG) -> Result<(), Failure> {
        let checks_selectors = self.alterable(handle)?.options().contains(BagOptions::CHECK_SELECTORS);
        let within = self.reachable(group);
        if within.contains(&handle) {
            return Err(Reason::HBAG_ERROR.because("a bag cannot be nested in itself"));
        }
        if self.get(group)?.options() & (BagOptions::GROUP | BagOptions::SYSTEM) != BagOptions::GROUP {
            return Err(Reason::BAG_WRONG_TYPE.because("only a group bag that the program made can be nested"));
        }
        let mut items = within.iter().filter_map(|handle| self.0.get(handle)).flat_map(Bag::user_items);
        if checks_selectors && let Some(item) = items.find(|item| !item.value.selectors().contains(&item.selector)) {
            let cause = format!("the group's selector {} does not suit its item's type", item.selector);
            return Err(Reason::NESTED_SELECTOR_ERROR.because(cause));
        }
        self.alterable(handle)?.add(selector, BagValue::Bag(group))
    }

    /// The bag, and all that are nested in it at any depth.
    fn reachable(&self, handle: MQHBAG) -> BTreeSet<MQHBAG> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![handle]);
        while let Some(handle) = pending.pop() {
            if found.insert(handle) {
                pending.extend(self.0.get(&handle).into_iter().flat_map(Bag::user_items).filter_map(BagItem::nested));
            }
        }
        found
    }

    pub(super) fn insert(&mut self, bag: Bag) -> MQHBAG {
        let handle = new_handle().0;
        self.0.insert(handle, bag);
        handle
    }

    /// Deletes the system bags among items that have been removed from their bag.
    fn release(&mut self, mut items: Vec<BagItem>) {
        while let Some(item) = items.pop() {
            if let Some(handle) = item.nested()
                && self.0.get(&handle).is_some_and(|bag| bag.options().contains(BagOptions::SYSTEM))
            {
                items.extend(self.0.remove(&handle).into_iter().flat_map(|mut bag| bag.clear()));
            }
        }
    }
}

fn unknown(handle: MQHBAG) -> Failure {
    Reason::HBAG_ERROR.because(format!("{handle} is not the handle of a bag"))
}
