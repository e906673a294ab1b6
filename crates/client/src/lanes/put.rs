//! Putting in a lane.

use std::mem::offset_of;

use super::{Lanes, Seat, is_alive, now, remember, wait};
use crate::Connection;
use crate::failures::wrong_answer;
use openmqi_abi::*;
use openmqi_model::Id;
use openmqi_protocol::lane::{LaneRequest, Licence};
use openmqi_protocol::{Answer, Handle, Opened, Put, PutDone, PutOptions, Request, Success};
use openmqi_runtime::lane::{Cargo, Miss};

/// An MQPUT's arguments, as the program gave them.
pub struct Sending<'a> {
    pub handle: Handle,
    pub md: Fields<'a>,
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
    told: Told,
    max_length: usize,
}

/// What the program learns of its put.
pub struct Told {
    /// Its ids and its context.
    md: MQMD,
    pub destination: Opened,
}

impl Told {
    #[inline(always)]
    pub fn write_to(&self, md: &mut Fields) {
        const IDS: usize = offset_of!(MQMD, MsgId);
        const CONTEXT: usize = offset_of!(MQMD, UserIdentifier);
        md.set::<{ offset_of!(MQMD, BackoutCount) - IDS }>(IDS, part(&self.md, IDS));
        md.set::<{ offset_of!(MQMD, GroupId) - CONTEXT }>(CONTEXT, part(&self.md, CONTEXT));
    }
}

#[inline(always)]
fn part<const N: usize>(md: &MQMD, start: usize) -> &[u8; N] {
    openmqi_system::bytes_of(md)[start..].first_chunk().expect("it lies within the MQMD")
}

/// All of a plain put's arguments that the engine reads, but for the ids and the data.
struct Manner {
    call: (PutOptions, i32, Option<i32>),
    /// From Version to Persistence.
    fields: [u8; 44],
    /// ReplyToQ and ReplyToQMgr.
    reply_to: [u8; 96],
}

impl Sending<'_> {
    fn manner(&self) -> Manner {
        let (fields, reply_to) =
            (*self.md.bytes(offset_of!(MQMD, Version)), *self.md.bytes(offset_of!(MQMD, ReplyToQ)));
        Manner { call: (self.options, self.level, self.ccsid), fields, reply_to }
    }

    #[inline(always)]
    fn follows(&self, Precedent { manner, max_length, .. }: &Precedent) -> bool {
        manner.call == (self.options, self.level, self.ccsid)
            && self.body.len() <= *max_length
            && are_equal(&manner.fields, self.md.bytes(offset_of!(MQMD, Version)))
            && are_equal(&manner.reply_to, self.md.bytes(offset_of!(MQMD, ReplyToQ)))
    }
}

/// The compiler makes a few vector instructions of this, and a call of `==`.
#[inline(always)]
fn are_equal<const N: usize>(one: &[u8; N], other: &[u8; N]) -> bool {
    one.iter().zip(other).fold(0, |differences, (one, other)| differences | one ^ other) == 0
}

impl Connection {
    #[inline(always)]
    pub fn put_in_lane(&mut self, sending: &Sending) -> Result<&Told, Detour> {
        let Sending { handle, md, options, body, .. } = sending;
        let may_be_plain = PutOptions::PLAIN.contains(*options)
            && md.integer(offset_of!(MQMD, Persistence)) != Some(MQPER_PERSISTENT)
            && *md.bytes(offset_of!(MQMD, MsgFlags)) == [0; 4];
        if !(may_be_plain && self.lanes.are_wanted && is_alive(&self.lanes.pulse)) {
            return Err(Detour::Put);
        }
        let place = self.lanes.place_of(*handle).ok_or(Detour::PutOrLane)?;
        if self.lanes.identifiers.1 < 2 {
            self.fetch_identifiers().ok_or(Detour::Put)?;
        }
        let precedents = &self.lanes.seats[place].putting.precedents;
        let index = precedents.iter().position(|precedent| sending.follows(precedent)).ok_or(Detour::PutOrLane)?;
        loop {
            let Lanes { seats, identifiers, put_time, last_publication, .. } = &mut self.lanes;
            let Seat { lane, putting: Putting { precedents, limit }, .. } = &mut *seats[place];
            let (Precedent { stored, told, .. }, now) = (&mut precedents[index], now());
            let [message_id, correlation_id] =
                [offset_of!(MQMD, MsgId), offset_of!(MQMD, CorrelId)].map(|at| Id(*md.bytes(at)));
            let is_spent = message_id == Id::NONE || lane.is_topic() && message_id == last_publication.0;
            let mut choose = |is_new: bool, given| if is_new { next_identifier(identifiers) } else { given };
            let message_id = choose(is_spent || options.contains(PutOptions::NEW_MSG_ID), message_id);
            let correlation_id = choose(options.contains(PutOptions::NEW_CORREL_ID), correlation_id);
            let (date, time) = put_time.at(now);
            for own in [&mut *stored, &mut told.md] {
                (own.MsgId, own.CorrelId, own.PutDate, own.PutTime) = (message_id.0, correlation_id.0, date.0, time.0);
            }

            lane.note_putter_cpu(openmqi_system::current_cpu().into());
            if lane.is_topic() {
                lane.note_put_time(now.wall);
            }
            match lane.put(&Cargo { descriptor: stored, expires: now.expiry_after(stored.Expiry), body }, limit) {
                Ok(()) if lane.is_topic() => break *last_publication = (message_id, true),
                Ok(()) => break,
                Err(miss) => self.lanes.recover(place, miss)?,
            }
        }
        Ok(&self.lanes.seats[place].putting.precedents[index].told)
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
                    let (mut stored, mut md, max_length) =
                        (MQMD::default(), MQMD::default(), licence.max_length as usize);
                    licence.done.context.write_to(&mut md);
                    let told = Told { md, destination: licence.done.destination };
                    licence.stored.write_to(&mut stored);
                    let precedent = Precedent { manner: sending.manner(), stored, told, max_length };
                    remember(&mut seat.putting.precedents, precedent);
                }
            }
            _ => return Err(wrong_answer()),
        }
        Ok(None)
    }

    /// Sends any put, keeping both sides agreed on which publication came last.
    pub(crate) fn send_put(&mut self, put: Box<Put>, request: fn(Box<Put>) -> Request) -> Result<Success, Failure> {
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
        let Answer::Identifiers(last, count) = answer else { return None };
        self.lanes.identifiers = (last, count);
        Some(())
    }
}

impl Lanes {
    /// Succeeds if the put is worth trying again.
    #[cold]
    fn recover(&mut self, place: usize, miss: Miss) -> Result<(), Detour> {
        let seat = &self.seats[place];
        // The reader that it would wait for may be this very connection.
        let reads_too = self.seats.iter().any(|other| other.number == seat.number && other.getting.is_some());
        if miss == Miss::Full && !reads_too && wait::for_room(&seat.lane, seat.backlog) {
            return if self.identifiers.1 < 2 { Err(Detour::PutOrLane) } else { Ok(()) };
        }
        self.seats.swap_remove(place);
        Err(if miss == Miss::Recalled { Detour::PutOrLane } else { Detour::Put })
    }
}

#[inline]
fn next_identifier((last, left): &mut (Id, u32)) -> Id {
    *left -= 1;
    let mut id = *last;
    let number = id.0.last_chunk_mut().expect("an id has 24 bytes");
    *number = u64::from_be_bytes(*number).wrapping_sub((*left).into()).to_be_bytes();
    id
}
