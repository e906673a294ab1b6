//! The reports that persistent items ask for: each comes once, together with what it reports, however full the disk is.

use std::collections::BTreeMap;

use openmqi_abi::{MQFB_COA, MQFB_COD, MQFB_EXPIRATION};
use openmqi_model::Message;

use crate::model::{Checked, Destination, DurableContents, TestMessage};
use crate::requests;

/// What is known of an item that asks for reports on its arrival, its delivery and its expiry.
struct ExpectedReports {
    item: TestMessage,
    place: Destination,
    syncpoint: bool,
    /// It has been seen on its queue, committed and durable.
    has_arrived: bool,
    /// Its queue was cleared or deleted while it may have been there, and that makes no report.
    may_be_purged: bool,
}

#[derive(Default)]
pub struct Reports {
    expected_by_number: BTreeMap<u32, ExpectedReports>,
}

impl Reports {
    pub fn note_put(&mut self, item: TestMessage, place: Destination, syncpoint: bool) {
        if item.report_data.is_some() {
            self.expected_by_number.insert(
                item.number,
                ExpectedReports { item, place, syncpoint, has_arrived: false, may_be_purged: false },
            );
        }
    }

    pub fn note_durable(&mut self, contents: &DurableContents) {
        for (item, _) in contents.places.values().flatten() {
            self.expected_by_number.entry(item.number).and_modify(|expected| expected.has_arrived = true);
        }
    }

    /// The model forgets an item when it expires, but its queue holds it until a get or a sweep passes.
    pub fn note_purge(&mut self, place: Destination, is_there: impl Fn(&TestMessage) -> bool, now: u64) {
        for expected in self.expected_by_number.values_mut().filter(|expected| expected.place == place) {
            expected.may_be_purged |= is_there(&expected.item) || expected.item.has_expired(now);
        }
    }

    /// Checks all the reports against what is on the queues. Expired messages must have been removed from those
    /// already.
    pub fn check(&mut self, reports: &[Message], found: &DurableContents, now: u64) -> Checked {
        self.note_durable(found);
        let mut counts = BTreeMap::<(u32, i32), u32>::new();
        for report in reports {
            let expected = self.expected_by_number.get(&requests::reported_number(report));
            let expected = expected.ok_or_else(|| format!("nobody asked for the report {report:?}"))?;
            if !report.descriptor.is_persistent() || report.body != requests::report_body(&expected.item) {
                return Err(format!("the report on {:?} is {report:?}", expected.item));
            }
            *counts.entry((expected.item.number, report.descriptor.feedback)).or_default() += 1;
        }
        for &ExpectedReports { item, place, syncpoint, has_arrived, may_be_purged } in self.expected_by_number.values()
        {
            let count = |feedback| counts.get(&(item.number, feedback)).copied().unwrap_or(0);
            let [arrived, delivered, expired] = [MQFB_COA, MQFB_COD, MQFB_EXPIRATION].map(count);
            let is_queued = found.places.get(&place).is_some_and(|items| items.iter().any(|(other, _)| *other == item));
            let ends = u32::from(is_queued) + delivered + expired;
            // A put that expires within its own unit of work is discarded with no report.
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
