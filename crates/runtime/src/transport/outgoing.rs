//! The frames that one end has still to send. A long message in a reply is sent without being copied.

use std::io::{self, Write};
use std::sync::Arc;

use borsh::BorshSerialize;
use bytes::{Buf, Bytes};

use super::frame;
use openmqi_model::{Charge, Ledger};

/// A shorter body is copied, which costs less than keeping track of it.
const LONG_BODY: usize = 64 << 10;

/// A message's data in a reply, and the memory account that it is charged to until it has been sent.
pub struct LongBody {
    bytes: Bytes,
    _in_transit: Charge,
}

impl LongBody {
    /// `None` if the data is short enough to copy.
    #[inline]
    pub fn new(bytes: &Bytes, in_transit: &Arc<Ledger>) -> Option<Self> {
        (bytes.len() >= LONG_BODY).then(|| Self { bytes: bytes.clone(), _in_transit: in_transit.charge(bytes.len()) })
    }
}

#[derive(Default)]
pub(super) struct Outgoing {
    /// The encoded frames, of which the first `sent` bytes have been sent.
    bytes: Vec<u8>,
    sent: usize,
    /// The unsent part of a long body, its offset among `bytes`, and its charge to the peer's user.
    body: Option<(usize, LongBody, Option<Charge>)>,
}

impl Outgoing {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn append(&mut self, value: &impl BorshSerialize) -> io::Result<()> {
        frame::append(&mut self.bytes, value)
    }

    /// Appends a value that holds `body`, without copying that. If nothing else holds the body, it is charged to
    /// `payer` until it has been sent.
    pub fn append_sharing(
        &mut self,
        value: impl BorshSerialize,
        body: LongBody,
        payer: Option<&Arc<Ledger>>,
    ) -> io::Result<()> {
        if self.body.is_some() {
            return self.append(&value);
        }
        (borsh::object_length(&value)? as u32).serialize(&mut self.bytes)?;
        let mut writer = BodySkippingWriter { bytes: &mut self.bytes, omitted: &body.bytes, place: None };
        value.serialize(&mut writer)?;
        let place = writer.place;
        drop(value);
        let charge = payer.filter(|_| body.bytes.is_unique()).map(|payer| payer.charge(body.bytes.len()));
        self.body = place.map(|place| (place, body, charge));
        Ok(())
    }

    /// The next bytes to send. It is empty only once everything has been sent.
    #[inline]
    pub fn next(&self) -> &[u8] {
        match &self.body {
            Some((place, body, _)) if *place == self.sent => &body.bytes,
            Some((place, ..)) => &self.bytes[self.sent..*place],
            None => &self.bytes[self.sent..],
        }
    }

    /// Records that `length` bytes of [`Outgoing::next`] have been sent.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        match &mut self.body {
            Some((place, body, _)) if *place == self.sent => body.bytes.advance(length),
            _ => self.sent += length,
        }
        self.body.take_if(|(_, body, _)| body.bytes.is_empty());
        if self.body.is_none() && self.sent == self.bytes.len() {
            frame::discard(&mut self.bytes, std::mem::take(&mut self.sent));
        }
    }
}

/// A writer that copies everything except one slice, which it recognises by its address, and records where that slice
/// belongs.
struct BodySkippingWriter<'a> {
    bytes: &'a mut Vec<u8>,
    omitted: &'a [u8],
    place: Option<usize>,
}

impl Write for BodySkippingWriter<'_> {
    fn write(&mut self, part: &[u8]) -> io::Result<usize> {
        if self.place.is_none() && std::ptr::eq(part, self.omitted) {
            self.place = Some(self.bytes.len());
        } else {
            self.bytes.extend_from_slice(part);
        }
        Ok(part.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_body_is_sent_as_a_copied_one_would_be_and_counts_until_it_has_gone() {
        let (in_transit, payer) = (Ledger::whole(0), Ledger::whole(0));
        for (step, is_held_elsewhere) in [(1, false), (1000, true), (usize::MAX, false)] {
            let bytes = Bytes::from_iter((0..LONG_BODY).map(|at| at as u8));
            let (mut outgoing, mut expected, mut sent) = (Outgoing::default(), Vec::new(), Vec::new());
            frame::append(&mut expected, &(7u8, &bytes, "after")).unwrap();
            frame::append(&mut expected, &"next").unwrap();
            let (body, _held) = (LongBody::new(&bytes, &in_transit).unwrap(), is_held_elsewhere.then(|| bytes.clone()));
            outgoing.append_sharing((7u8, bytes, "after"), body, Some(&payer)).unwrap();
            outgoing.append(&"next").unwrap();
            assert!(outgoing.len() < 100);
            assert_eq!((in_transit.used(), payer.used()), (LONG_BODY, if is_held_elsewhere { 0 } else { LONG_BODY }));
            while !outgoing.is_empty() {
                let length = outgoing.next().len().min(step);
                sent.extend_from_slice(&outgoing.next()[..length]);
                outgoing.advance(length);
            }
            assert!(sent == expected);
            assert_eq!((in_transit.used(), payer.used()), (0, 0));
        }
    }
}
