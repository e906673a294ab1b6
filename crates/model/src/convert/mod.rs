//! MQGMO_CONVERT: a body, part by part, into the getter's code page and byte order.
//!
//! The first part that cannot be converted stays as it was put, with all that follows it, and is labelled so.

mod ims;
mod pcf;
mod route;
mod structures;
#[cfg(test)]
mod tests;

use super::header::{self, Header};
use super::{CodePage, Message, Representation};
use openmqi_abi::*;
use route::{Form, Route};

#[derive(Debug, Default)]
pub struct Converted {
    /// Replaces the get's own warning.
    pub warning: Option<Failure>,
    /// DataLength, where that has changed.
    pub length: Option<usize>,
}

/// Converts a message for a buffer of `room` bytes. `truncated` says that the body has already been cut to fit it.
pub fn convert(
    message: &mut Message,
    ccsid: i32,
    encoding: i32,
    room: usize,
    truncated: bool,
    accept_truncated: bool,
) -> Converted {
    let (first, target) = (message.descriptor.data, Form { ccsid, encoding });
    if room == 0 || !differs(first, &message.body, target) {
        return Converted::default();
    }
    let mut draft = Draft { source: &message.body, target, truncated, output: Vec::new(), headers: Vec::new(), first };
    let failure = draft.convert().err();
    if failure.is_some() && draft.headers.is_empty() {
        // Lost data matters more than unconverted data, which the label shows anyway.
        return Converted { warning: failure.filter(|_| !truncated), length: None };
    }

    let length = draft.output.len();
    let converted = if truncated {
        Converted::default()
    } else if length <= room {
        Converted { warning: failure, length: Some(length).filter(|&length| length != message.body.len()) }
    } else {
        let cause = format!("the converted message has {length} bytes, and the buffer {room}");
        if !accept_truncated {
            return Converted { warning: Some(Reason::CONVERTED_MSG_TOO_BIG.because(cause)), length: None };
        }
        Converted { warning: Some(Reason::TRUNCATED_MSG_ACCEPTED.because(cause)), length: None }
    };
    if truncated || length > room {
        draft.fill(room);
    }
    (message.descriptor.data, message.body) = (draft.first, draft.output.into());
    converted
}

/// Whether any part that can be found is in another form than `target`.
fn differs(first: Representation, body: &[u8], target: Form) -> bool {
    let (mut label, mut start) = (first, 0);
    for header in header::chain(first, body).map_while(Result::ok) {
        if Form::from(label) != target || Form::from(header.own) != target {
            return true;
        }
        (label, start) = (header.next, header.range.end);
    }
    start < body.len() && Form::from(label) != target
}

/// The converted body, as far as it has got.
struct Draft<'a> {
    source: &'a [u8],
    target: Form,
    truncated: bool,
    output: Vec<u8>,
    /// Each header that has been converted, as it was in `source` and as it is in `output`.
    headers: Vec<(Header, Header)>,
    /// The descriptor's label.
    first: Representation,
}

impl Draft<'_> {
    /// After a failure, the draft is a whole message if it has any header.
    fn convert(&mut self) -> Result<(), Failure> {
        let outcome = self.convert_parts();
        if outcome.is_err() {
            // These cannot say that their data is in another form than they are.
            while self.headers.pop_if(|(was, _)| was.kind.shares_representation()).is_some() {}
            if let Some((was, is)) = self.headers.last() {
                self.output.truncate(is.range.end);
                self.output.extend_from_slice(&self.source[was.range.end..]);
                self.label_last_part(was.next);
            }
        }
        outcome
    }

    fn convert_parts(&mut self) -> Result<(), Failure> {
        let (mut label, mut start) = (self.first, 0);
        for header in header::chain(self.first, self.source) {
            let was = header?;
            let converted = structures::header(&was, &self.source[was.range.clone()], self.target)?;
            let own = self.target.label(was.own.format);
            self.label_last_part(own);
            let range = self.output.len()..self.output.len() + converted.len();
            self.output.extend(converted);
            (label, start) = (was.next, was.range.end);
            self.headers.push((was.clone(), Header { range, own, ..was }));
        }
        let data = &self.source[start..];
        if data.is_empty() {
            self.label_last_part(label);
            return Ok(());
        }
        let converted = self.convert_data(label, data)?;
        self.label_last_part(self.target.label(label.format));
        if self.output.is_empty() {
            self.output = converted;
        } else {
            self.output.extend(converted);
        }
        Ok(())
    }

    fn convert_data(&self, label: Representation, data: &[u8]) -> Result<Vec<u8>, Failure> {
        let route = Route { from: label.into(), to: self.target };
        match &label.format.0 {
            _ if route.from == route.to => Ok(data.to_vec()),
            MQFMT_STRING | MQFMT_COMMAND_1 | MQFMT_COMMAND_2 => route.text(data, self.truncated),
            MQFMT_ADMIN | MQFMT_EVENT | MQFMT_PCF => pcf::convert(route, data, self.truncated),
            MQFMT_IMS_VAR_STRING => ims::convert(route, data, self.truncated),
            MQFMT_TRIGGER => structures::trigger(route, data),
            _ => Err(Reason::FORMAT_ERROR.because(format!("data of format \"{}\" cannot be converted", label.format))),
        }
    }

    /// Says how whatever follows the converted headers is written.
    fn label_last_part(&mut self, label: Representation) {
        match self.headers.last_mut() {
            Some((_, is)) => {
                is.set_next(&mut self.output, label);
                is.next = label;
            }
            None => self.first = label,
        }
    }

    /// Makes the body exactly `room` bytes: cut between characters, and then NULs.
    fn fill(&mut self, room: usize) {
        let (label, start) = self.headers.last().map_or((self.first, 0), |(_, is)| (is.next, is.range.end));
        if let Some(page) = CodePage::find(label.ccsid, label.encoding)
            && (&label.format.0, Form::from(label)) == (MQFMT_STRING, self.target)
            && start < room
        {
            let text = self.output.split_off(start);
            self.output.extend_from_slice(&page.cut(&text, room - start));
        }
        self.output.resize(room, 0);
    }
}
