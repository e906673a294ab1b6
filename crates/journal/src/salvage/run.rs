//! Finding the records in a run of which some sectors are damaged.

use std::ops::Range;

use super::super::Key;
use super::super::batch::{SET_OVERHEAD, take, take_change, take_u64};
use super::super::record::{HEADER_BYTES, RecordType};
use super::super::sector::LENGTH_BYTES;

/// A run's payload as it was found, with the ranges that failed their checksum.
#[derive(Default)]
pub(super) struct DamagedRun {
    pub bytes: Vec<u8>,
    pub damaged: Vec<Range<usize>>,
}

/// A change: its bytes' range in the run, its key, and the value that it sets.
type FoundChange<'a> = (Range<usize>, Key, Option<&'a [u8]>);

/// A record that was found in a run.
pub(super) struct FoundRecord<'a> {
    pub kind: u8,
    pub index: u64,
    pub header: Range<usize>,
    pub changes: Vec<FoundChange<'a>>,
    pub is_complete: bool,
}

impl DamagedRun {
    pub fn trusts(&self, range: &Range<usize>) -> bool {
        let next = self.damaged.partition_point(|damaged| damaged.end <= range.start);
        self.damaged.get(next).is_none_or(|damaged| range.end <= damaged.start)
    }

    /// Lengths in damaged sectors are trusted only if, with them, the records fill the run exactly.
    pub fn records(&self) -> Vec<FoundRecord<'_>> {
        let mut contents = self.bytes.as_slice();
        let length = take_u64(&mut contents).unwrap_or_default() as usize;
        let end = LENGTH_BYTES + length.min(contents.len());
        let (records, is_exact) = self.parse(end, true);
        if is_exact && length <= contents.len() { records } else { self.parse(end, false).0 }
    }

    /// A snapshot's run is one record, of sets whose keys ascend from `last`. That lets them be found again after a gap.
    pub fn piece(&self, last: &mut Option<Key>) -> FoundRecord<'_> {
        let header = LENGTH_BYTES..LENGTH_BYTES + HEADER_BYTES;
        let (kind, index, _) = read_header(&self.bytes[header.clone()]).unwrap_or((RecordType::Batch as u8, 0, 0));
        // What follows is padding, or the end of the last value.
        let end = self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (mut changes, mut at, mut is_aligned) = (Vec::new(), header.end, true);
        while at < end {
            match self.set_at(at, *last).filter(|set| is_aligned || self.is_followed_by_sets(set, end)) {
                Some(set) => {
                    (at, *last, is_aligned) = (set.0.end, Some(set.1), true);
                    changes.push(set);
                }
                None => (at, is_aligned) = (at + 1, false),
            }
        }
        FoundRecord { kind, index, header, changes, is_complete: true }
    }

    fn set_at(&self, at: usize, last: Option<Key>) -> Option<FoundChange<'_>> {
        let mut rest = self.bytes.get(at..).filter(|_| self.trusts(&(at..at + SET_OVERHEAD as usize)))?;
        let (key, value) = take_change(&mut rest)?;
        (Some(key) > last && !value?.is_empty()).then(|| (at..self.bytes.len() - rest.len(), key, value))
    }

    /// Whether sets follow this one up to the run's end, or at least one more up to the next damage.
    fn is_followed_by_sets(&self, set: &FoundChange, end: usize) -> bool {
        let chain = std::iter::successors(Some(set.clone()), |(place, key, _)| self.set_at(place.end, Some(*key)));
        chain.enumerate().last().is_some_and(|(more, (place, ..))| {
            place.end >= end || more > 0 && !self.trusts(&(place.end..place.end + SET_OVERHEAD as usize))
        })
    }

    fn parse(&self, end: usize, trusts_damaged_lengths: bool) -> (Vec<FoundRecord<'_>>, bool) {
        let (mut records, mut at, mut is_exact) = (Vec::new(), LENGTH_BYTES, true);
        while at < end {
            let header = at..at + HEADER_BYTES;
            let fields =
                self.bytes[..end].get(header.clone()).filter(|_| trusts_damaged_lengths || self.trusts(&header));
            let Some((kind, index, length)) = fields.and_then(read_header) else { return (records, false) };
            let body_end = header.end.saturating_add(length);
            let (mut changes, mut rest) = (Vec::new(), &self.bytes[header.end..body_end.min(end)]);
            at = header.end;
            while let Some((key, value)) = take_change(&mut rest) {
                let place = at..body_end.min(end) - rest.len();
                if !trusts_damaged_lengths && !self.trusts(&(at..place.end - value.map_or(0, <[u8]>::len))) {
                    break;
                }
                at = place.end;
                changes.push((place, key, value));
            }
            is_exact &= at == body_end;
            records.push(FoundRecord { kind, index, header, changes, is_complete: at == body_end });
            at = body_end;
        }
        (records, is_exact)
    }
}

/// The kind, the index and the body's length.
fn read_header(mut bytes: &[u8]) -> Option<(u8, u64, usize)> {
    let ([kind], index, _term_and_key) = (take(&mut bytes)?, take_u64(&mut bytes)?, take::<12>(&mut bytes)?);
    (kind != 0).then_some((kind, index, take_u64(&mut bytes)? as usize))
}
