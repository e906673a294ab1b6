//! The reports that persistent items ask for: each comes once, together with what it reports, however full the disk is.

use std::collections::BTreeMap;

use openmqi_abi::{MQFB_COA, MQFB_COD, MQFB_EXPIRATION};
use openmqi_model::Message;

use crate::model::{Contents, Item, Place, Verdict};
use crate::requests;

/// What is known of an item that asks for reports on its arrival, its delivery and its expiry.
struct Asker {
    item: Item,
    place: Place,
    syncpoint: bool,
    /// It has been seen on its queue, committed and durable.
    has_arrived: bool,
    /// Its queue was cleared or deleted while it may have been there, and that makes no report.
    may_be_purged: bool,
}

#[derive(Default)]
pub struct Reports {
    askers: BTreeMap<u32, Asker>,
}

impl Reports {
    pub fn note_put(&mut self, item: Item, place: Place, syncpoint: bool) {
        if item.report_data.is_some() {
            self.askers.insert(item.number, Asker { item, place, syncpoint, has_arrived: false, may_be_purged: false });
        }
    }

    pub fn note_durable(&mut self, contents: &Contents) {
        for (item, _) in contents.places.values().flatten() {
            self.askers.entry(item.number).and_modify(|asker| asker.has_arrived = true);
        }
    }

    /// The model forgets an item when it expires, but its queue holds it until a get or a sweep passes.
    pub fn note_purge(&mut self, place: Place, is_there: impl Fn(&Item) -> bool, now: u64) {
        for asker in self.askers.values_mut().filter(|asker| asker.place == place) {
            asker.may_be_purged |= is_there(&asker.item) || asker.item.has_expired(now);
        }
    }

    /// Judges all the reports that there are against what is on the queues, from which all that has expired has gone.
    pub fn judge(&mut self, reports: &[Message], found: &Contents, now: u64) -> Verdict {
        self.note_durable(found);
        let mut counts = BTreeMap::<(u32, i32), u32>::new();
        for report in reports {
            let asker = self.askers.get(&requests::reported_number(report));
            let asker = asker.ok_or_else(|| format!("nobody asked for the report {report:?}"))?;
            if !report.descriptor.is_persistent() || report.body != requests::report_body(&asker.item) {
                return Err(format!("the report on {:?} is {report:?}", asker.item));
            }
            *counts.entry((asker.item.number, report.descriptor.feedback)).or_default() += 1;
        }
        for &Asker { item, place, syncpoint, has_arrived, may_be_purged } in self.askers.values() {
            let count = |feedback| counts.get(&(item.number, feedback)).copied().unwrap_or(0);
            let [arrived, delivered, expired] = [MQFB_COA, MQFB_COD, MQFB_EXPIRATION].map(count);
            let is_queued = found.places.get(&place).is_some_and(|items| items.iter().any(|(other, _)| *other == item));
            let ends = u32::from(is_queued) + delivered + expired;
            // A put that expires within its own unit of work is discarded without a word.
            let may_vanish = may_be_purged || syncpoint && item.has_expired(now);
            let is_right = arrived <= 1
                && arrived >= u32::from(has_arrived)
                && (ends == arrived || ends == 0 && may_vanish)
                && (expired == 0 || item.has_expired(now));
            if !is_right {
                return Err(format!(
                    "{item:?} has the wrong reports: {arrived} on arrival, {delivered} on delivery and {expired} on \
                     expiry; still queued: {is_queued}"
                ));
            }
        }
        Ok(())
    }
}
