//! Getting from a lane.

use std::mem::offset_of;
use std::time::{Duration, Instant};

use super::{Seat, is_alive, now, remember, wait};
use crate::Connection;
use crate::failures::wrong_answer;
use openmqi_abi::*;
use openmqi_model::{Id, Message, Name};
use openmqi_protocol::lane::{GetLicence, Licence, Overlay, no_message_among};
use openmqi_protocol::{Answer, Get, GetOptions, Got, Handle, MatchOptions, Request, Success};
use openmqi_runtime::lane::{Ids, Lane, Miss, Search, Taken};
use openmqi_runtime::transport::Spin;
use openmqi_system::SharedMemory;

/// The first byte of the MsgToken of a message that was put in a lane. The engine's have 0 there.
const LANE_TOKEN: u128 = 1 << 120;

pub enum Fetched {
    /// The descriptor and the data are in the program's own memory already.
    InPlace {
        length: usize,
        queue: Name,
        token: [u8; 16],
    },
    Whole(Success<Box<Got>>),
}

/// A get's arguments, as far as a lane can honour them.
pub struct Asking {
    handle: Handle,
    manner: Manner,
    wait_interval: i32,
    wanted: Ids,
}

/// The options, and whether ids are to be matched.
type Manner = (GetOptions, MatchOptions, bool);

/// How far a get has come.
#[derive(Default)]
pub struct Errand {
    /// When it began to wait.
    started: Option<Instant>,
    /// What came of the last attempt in a lane, if that had a licence and delivered nothing.
    outcome: Option<Result<Box<Got>, Miss>>,
}

pub struct Delivery<'a> {
    pub length: usize,
    pub queue: &'a Name,
    pub token: u128,
}

pub(super) struct Getting {
    licence: Box<GetLicence>,
    precedents: Vec<Manner>,
    search: Search,
    spin: Spin,
}

impl Asking {
    #[inline(always)]
    pub fn new(handle: Handle, options: GetOptions, by: MatchOptions, wait_interval: i32, ids: [&[u8; 24]; 2]) -> Self {
        let asked = |option, id: &[u8; 24]| if by.contains(option) { *id } else { Id::NONE.0 };
        let wanted = [asked(MatchOptions::MSG_ID, ids[0]), asked(MatchOptions::CORREL_ID, ids[1])];
        let is_matched = wanted.as_flattened().iter().fold(0, |any, byte| any | byte) != 0;
        let wait_interval = if options.contains(GetOptions::WAIT) { wait_interval } else { 0 };
        Self { handle, manner: (options, by, is_matched), wait_interval, wanted }
    }

    /// `None` for no limit.
    fn patience(&self) -> Option<Duration> {
        u64::try_from(self.wait_interval).ok().map(Duration::from_millis)
    }
}

impl Connection {
    /// MQGET, from a lane if it can be. `target` is the code page and the encoding that MQGMO_CONVERT would ask for.
    pub fn fetch(
        &mut self,
        mut get: Get,
        mut errand: Errand,
        target: (i32, i32),
        md: &mut MQMD,
        buffer: &mut [u8],
    ) -> Result<Fetched, Failure> {
        let ids = [&get.message_id.0, &get.correlation_id.0];
        let asking = Asking::new(get.handle, get.options, get.match_options, get.wait_interval, ids);
        let may_move = GetOptions::PLAIN.contains(get.options) && !get.has_message_handle && self.lanes.are_wanted;
        let (mut may_ask, mut recalled) = (may_move, None);
        loop {
            if may_ask && errand.outcome.is_none() {
                let md = &mut Fields(openmqi_system::bytes_of_mut(md));
                if let Some(Delivery { length, queue, token }) =
                    self.get_in_lane(&asking, &mut errand, target, md, buffer)
                {
                    return Ok(Fetched::InPlace { length, queue: *queue, token: token.to_be_bytes() });
                }
            }
            match errand.outcome.take() {
                Some(Ok(got)) => return Ok(Fetched::Whole(got.into())),
                Some(Err(Miss::Empty(others))) => return Err(no_message_among(others)),
                Some(Err(miss)) => {
                    // If the engine lends the same one again, the mark was scribbled, and it must recall the lane.
                    let lane = self.lanes.place_of(get.handle).map(|place| self.lanes.seats[place].number);
                    may_ask = miss == Miss::Recalled && std::mem::replace(&mut recalled, lane) != lane;
                    self.lanes.forget(get.handle);
                }
                None => {}
            }
            if let Some(patience) = asking.patience().filter(|patience| may_move && !patience.is_zero()) {
                let spent = errand.started.get_or_insert_with(Instant::now).elapsed();
                get.wait_interval = patience.saturating_sub(spent).as_micros().div_ceil(1000) as i32;
            }
            let request = |get| if may_move { Request::GetOrLane(get, may_ask) } else { Request::Get(get) };
            self.may_hold_work |= !get.options.contains(GetOptions::NO_SYNCPOINT);
            match self.link.call(request(Box::new(get.clone())))? {
                Success { answer: Answer::Got(answer), warning } => {
                    return Ok(Fetched::Whole(Success { answer, warning }));
                }
                Success { answer: Answer::Lane(grant), .. } => {
                    may_ask = self.take_seat(get.handle, *grant).is_some_and(|(seat, licence)| {
                        let Licence::Get(licence) = licence else { return false };
                        seat.lane.note_reader(licence.seat as usize);
                        let fresh = Getting {
                            licence,
                            precedents: Vec::new(),
                            search: Search::default(),
                            spin: Spin::default(),
                        };
                        remember(&mut seat.getting.get_or_insert(fresh).precedents, asking.manner);
                        true
                    });
                }
                _ => return Err(wrong_answer()),
            }
        }
    }

    /// Delivers a message that needs no converting. Otherwise `errand` has the outcome, if the get had a licence.
    #[inline(always)]
    pub fn get_in_lane(
        &mut self,
        asking: &Asking,
        errand: &mut Errand,
        target: (i32, i32),
        md: &mut Fields,
        buffer: &mut [u8],
    ) -> Option<Delivery<'_>> {
        let place = self.lanes.place_of(asking.handle).filter(|_| asking.wait_interval >= MQWI_UNLIMITED)?;
        let (Seat { lane, number, backlog, getting, .. }, pulse) = (&mut *self.lanes.seats[place], &self.lanes.pulse);
        let Getting { licence, search, spin, .. } =
            getting.as_mut().filter(|it| it.precedents.contains(&asking.manner))?;
        let (seat, wanted, room) = (licence.seat as usize, &asking.wanted, buffer.len());
        let fits = |length, expires: Option<_>| length <= room && (expires.is_none() || !now().has_passed(expires));
        let mut look = || if is_alive(pulse) { lane.take(seat, wanted, search, fits) } else { Err(Miss::Unfit) };
        let mut found = look();
        if matches!(found, Err(Miss::Empty(_))) && asking.wait_interval != 0 {
            let deadline =
                asking.patience().map(|patience| *errand.started.get_or_insert_with(Instant::now) + patience);
            found = wait::for_message(lane, seat, wanted, deadline, spin, look);
        }
        let taken = found.map_err(|miss| errand.outcome = Some(Err(miss))).ok()?;

        let known = licence.tokens.get(taken.position.wrapping_sub(*backlog - licence.tokens.len() as u64) as usize);
        let own = LANE_TOKEN | u128::from(*number) << 64 | u128::from(taken.position);
        let token = known.map_or(own, |token| u128::from_be_bytes(*token));
        let delivery = Delivery { length: taken.length, queue: &licence.queue, token };
        let is_ready = !asking.manner.0.contains(GetOptions::CONVERT) || lane.representation(&taken) == target;
        if is_ready {
            read_descriptor(lane, &taken, licence, md);
            lane.read_body(&taken, buffer);
        } else {
            errand.outcome = Some(Ok(read_whole(lane, &taken, licence, token)));
        }
        lane.finish(seat, taken);
        is_ready.then_some(delivery)
    }
}

#[cold]
fn read_whole(lane: &Lane<SharedMemory>, taken: &Taken, licence: &GetLicence, token: u128) -> Box<Got> {
    let (mut md, mut body) = (MQMD::default(), vec![0; taken.length]);
    read_descriptor(lane, taken, licence, &mut Fields(openmqi_system::bytes_of_mut(&mut md)));
    lane.read_body(taken, &mut body);
    let message = Message { descriptor: (&md).into(), body: body.into(), ..Message::default() }.into();
    Box::new(Got { message, length: taken.length as u32, queue: licence.queue, token: token.to_be_bytes() })
}

#[inline(always)]
fn read_descriptor(lane: &Lane<SharedMemory>, taken: &Taken, licence: &GetLicence, md: &mut Fields) {
    lane.read_descriptor(taken, md.0);
    if let Some(expires) = taken.expires {
        let now = now();
        let left = now.tenths_until(Some(expires.clamp(0, now.wall + 100 * i64::from(i32::MAX))));
        md.set(offset_of!(MQMD, Expiry), &left.to_ne_bytes());
    }
    if let Some(Overlay { correlation_id, priority, identity }) = &licence.overlay {
        correlation_id.given().into_iter().for_each(|id| md.set(offset_of!(MQMD, CorrelId), &id.0));
        md.set(offset_of!(MQMD, Priority), &priority.to_ne_bytes());
        md.set(offset_of!(MQMD, UserIdentifier), &identity.user.0);
        md.set(offset_of!(MQMD, AccountingToken), &identity.accounting_token);
        md.set(offset_of!(MQMD, ApplIdentityData), &identity.data.0);
    }
}
