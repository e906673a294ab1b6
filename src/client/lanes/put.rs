//! Putting in a lane.

use std::mem::offset_of;

use super::{Lanes, is_alive, now, remember, wait};
use crate::abi::*;
use crate::client::{Connection, wrong_answer};
use crate::lane::{Cargo, Miss};
use crate::message::Id;
use crate::protocol::lane::{LaneRequest, Licence};
use crate::protocol::{Answer, Handle, Put, PutDone, PutOptions, Request, Success};
use crate::system;

/// An MQPUT's arguments, as the program gave them.
pub struct Sending<'a> {
    pub handle: Handle,
    pub md: &'a MQMD,
    pub options: PutOptions,
    pub level: i32,
    /// What the descriptor's MQCCSI_Q_MGR stands for, if that is not the engine's to say.
    pub ccsid: Option<i32>,
    pub body: &'a [u8],
}

/// What a put that was not made in a lane should ask of the engine.
#[derive(Clone, Copy, PartialEq)]
pub enum Detour {
    PutOrLane,
    Put,
}

#[derive(Default)]
pub(super) struct Putting {
    precedents: Vec<Precedent>,
    limit: u64,
}

/// A put that the engine has judged.
struct Precedent {
    manner: Manner,
    stored: MQMD,
    done: PutDone,
    max_length: usize,
}

/// All of a plain put's arguments that the engine reads, but for the ids and the data.
#[derive(PartialEq)]
struct Manner {
    call: (PutOptions, i32, Option<i32>),
    /// From Report to Persistence.
    fields: [u8; 44],
    /// ReplyToQ and ReplyToQMgr.
    reply_to: [u8; 96],
}

impl Sending<'_> {
    #[inline]
    fn manner(&self) -> Manner {
        fn part<const N: usize>(md: &MQMD, start: usize) -> [u8; N] {
            *system::bytes_of(md)[start..].first_chunk().expect("it lies within the MQMD")
        }
        const { assert!(offset_of!(MQMD, MsgId) - offset_of!(MQMD, Version) == 44) };
        let (fields, reply_to) = (part(self.md, offset_of!(MQMD, Version)), part(self.md, offset_of!(MQMD, ReplyToQ)));
        Manner { call: (self.options, self.level, self.ccsid), fields, reply_to }
    }
}

impl Connection {
    #[inline]
    pub fn put_in_lane(&mut self, sending: &Sending) -> Result<&PutDone, Detour> {
        let &Sending { handle, md, options, body, .. } = sending;
        let may_be_plain =
            PutOptions::PLAIN.contains(options) && md.Persistence != MQPER_PERSISTENT && md.MsgFlags == 0;
        if !(may_be_plain && self.lanes.are_wanted && is_alive(&self.lanes.pulse)) {
            return Err(Detour::Put);
        }
        if self.lanes.identifiers.1 < 2 && self.lanes.seats.contains_key(&handle) {
            self.fetch_identifiers().ok_or(Detour::Put)?;
        }
        let index = loop {
            let Lanes { seats, identifiers, put_time, last_publication, .. } = &mut self.lanes;
            let seat = seats.get_mut(&handle).ok_or(Detour::PutOrLane)?;
            let (manner, putting) = (sending.manner(), &mut seat.putting);
            let index = putting.precedents.iter().position(|it| it.manner == manner && body.len() <= it.max_length);
            let index = index.ok_or(Detour::PutOrLane)?;
            let Precedent { stored, done, .. } = &mut putting.precedents[index];

            let (mut left, now, is_topic) = (*identifiers, now(), seat.lane.is_topic());
            let is_spent = md.MsgId == Id::NONE.0 || is_topic && md.MsgId == last_publication.0.0;
            let mut choose = |is_new: bool, given| if is_new { next_identifier(&mut left) } else { Id(given) };
            done.message_id = choose(is_spent || options.contains(PutOptions::NEW_MSG_ID), md.MsgId);
            done.correlation_id = choose(options.contains(PutOptions::NEW_CORREL_ID), md.CorrelId);
            (done.context.origin.date, done.context.origin.time) = put_time.at(now);
            (stored.MsgId, stored.CorrelId) = (done.message_id.0, done.correlation_id.0);
            (stored.PutDate, stored.PutTime) = (done.context.origin.date.0, done.context.origin.time.0);

            seat.lane.note_putter_cpu(system::current_cpu().into());
            if is_topic {
                seat.lane.note_put_time(now.wall);
            }
            let cargo = Cargo { descriptor: stored, expires: now.expiry_after(md.Expiry), body };
            match seat.lane.put(&cargo, &mut putting.limit) {
                Ok(()) => {
                    *identifiers = left;
                    if is_topic {
                        *last_publication = (done.message_id, true);
                    }
                    break index;
                }
                Err(miss) => self.lanes.recover(handle, miss)?,
            }
        };
        Ok(&self.lanes.seats[&handle].putting.precedents[index].done)
    }

    /// Has the engine make the put. `None` means that it has lent a lane instead.
    pub fn put_near_lane(
        &mut self,
        put: Box<Put>,
        detour: Detour,
        sending: &Sending,
    ) -> Result<Option<Success<Box<PutDone>>>, Failure> {
        if detour == Detour::Put {
            return self.put(put).map(Some);
        }
        let Success { answer, warning } = self.send_put(put, Request::PutOrLane)?;
        match answer {
            Answer::Put(answer) => return Ok(Some(Success { answer, warning })),
            Answer::Lane(grant) => {
                if let Some((seat, Licence::Put(licence))) = self.take_seat(sending.handle, *grant) {
                    let (mut stored, max_length) = (MQMD::default(), licence.max_length as usize);
                    licence.stored.write_to(&mut stored);
                    let precedent = Precedent { manner: sending.manner(), stored, done: licence.done, max_length };
                    remember(&mut seat.putting.precedents, precedent);
                }
            }
            _ => return Err(wrong_answer()),
        }
        Ok(None)
    }

    /// Sends any put, keeping both sides agreed on which publication came last.
    pub(in crate::client) fn send_put(
        &mut self,
        put: Box<Put>,
        request: fn(Box<Put>) -> Request,
    ) -> Result<Success, Failure> {
        self.may_hold_work |= !put.options.contains(PutOptions::NO_SYNCPOINT);
        if let (last, true) = self.lanes.last_publication {
            self.link.call(Request::Lane(LaneRequest::LastPublication(last)))?;
            self.lanes.last_publication.1 = false;
        }
        let success = self.link.call(request(put))?;
        if let Answer::Put(done) = &success.answer
            && done.destination.resolved_type == MQOT_TOPIC
        {
            self.lanes.last_publication.0 = done.message_id;
        }
        Ok(success)
    }

    #[cold]
    fn fetch_identifiers(&mut self) -> Option<()> {
        let answer = self.link.call(Request::Lane(LaneRequest::Identifiers)).ok()?.answer;
        let Answer::Identifiers(first, count) = answer else { return None };
        self.lanes.identifiers = (first, count);
        Some(())
    }
}

impl Lanes {
    /// Succeeds if the put is worth trying again.
    #[cold]
    fn recover(&mut self, handle: Handle, miss: Miss) -> Result<(), Detour> {
        let seat = &self.seats[&handle];
        // The reader that it would wait for may be this very connection.
        let reads_too = self.seats.values().any(|other| other.number == seat.number && other.getting.is_some());
        if miss == Miss::Full && !reads_too && wait::for_room(&seat.lane) {
            return Ok(());
        }
        self.seats.remove(&handle);
        Err(if miss == Miss::Recalled { Detour::PutOrLane } else { Detour::Put })
    }
}

#[inline]
fn next_identifier((next, left): &mut (Id, u32)) -> Id {
    let id = *next;
    let number = next.0.last_chunk_mut().expect("an id has 24 bytes");
    (*number, *left) = (u64::from_be_bytes(*number).wrapping_add(1).to_be_bytes(), *left - 1);
    id
}
