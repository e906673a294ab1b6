//! Reading an MQDLH, in any code page and byte order.

use std::mem::offset_of;

use super::header::{self, Header, HeaderKind};
use super::{Message, Name, Origin, Padded};
use crate::abi::*;

/// What a dead letter's header says.
pub struct DeadLetter {
    /// A reason code, or a feedback code.
    pub reason: i32,
    pub queue: Name,
    pub queue_manager: Name,
    /// Who gave up, and when.
    pub by: Origin,
    header: Header,
}

impl DeadLetter {
    pub fn of(message: &Message) -> Result<Self, Failure> {
        let (data, body) = (message.descriptor.data, &message.body[..]);
        let first =
            header::chain(data, body).next().filter(|_| HeaderKind::of(data.format) == Some(HeaderKind::DeadLetter));
        let other = || Reason::DLH_ERROR.because(format!("its Format is '{}'", data.format));
        let header = first.ok_or_else(other)??;
        let integer = |at| header.order().read(body, at).unwrap_or_default();
        let by = Origin {
            application_type: integer(offset_of!(MQDLH, PutApplType)),
            application: text(&header, body, offset_of!(MQDLH, PutApplName)),
            date: text(&header, body, offset_of!(MQDLH, PutDate)),
            time: text(&header, body, offset_of!(MQDLH, PutTime)),
            data: Padded::BLANK,
        };
        Ok(Self {
            reason: integer(offset_of!(MQDLH, Reason)),
            queue: text(&header, body, offset_of!(MQDLH, DestQName)),
            queue_manager: text(&header, body, offset_of!(MQDLH, DestQMgrName)),
            by,
            header,
        })
    }

    /// Takes the header off the message that it was read from.
    pub fn remove_from(&self, message: &mut Message) {
        (message.descriptor.data, message.body) = (self.header.next, message.body.slice(self.header.range.end..));
    }
}

fn text<const N: usize>(header: &Header, body: &[u8], at: usize) -> Padded<N> {
    let mut field = *body[at..].first_chunk().expect("the header is whole");
    header::text_page(header.own, !body.starts_with(MQDLH_STRUC_ID)).field_to_ascii(&mut field);
    Padded::of_field(&field)
}
