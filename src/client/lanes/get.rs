//! Getting from a lane.

use std::time::{Duration, Instant};

use super::{Lanes, is_alive, now, remember, wait};
use crate::abi::*;
use crate::client::{Connection, wrong_answer};
use crate::lane::{Ids, Lane, Miss, Taken};
use crate::message::{Id, Message, Name};
use crate::protocol::lane::{GetLicence, Licence, no_message_among};
use crate::protocol::{Answer, Get, GetOptions, Got, MatchOptions, Request, Success};
use crate::system::SharedMemory;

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

pub(super) struct Getting {
    licence: Box<GetLicence>,
    precedents: Vec<Manner>,
    horizon: u64,
}

/// The options, and whether ids are to be matched.
type Manner = (GetOptions, MatchOptions, bool);

impl Get {
    #[inline]
    fn ids(&self) -> Ids {
        let asked = |option, id: Id| if self.match_options.contains(option) { id.0 } else { Id::NONE.0 };
        [asked(MatchOptions::MSG_ID, self.message_id), asked(MatchOptions::CORREL_ID, self.correlation_id)]
    }

    #[inline]
    fn manner(&self) -> Manner {
        (self.options, self.match_options, self.ids() != [Id::NONE.0; 2])
    }

    /// `None` for no limit.
    fn patience(&self) -> Option<Duration> {
        let interval = if self.options.contains(GetOptions::WAIT) { self.wait_interval } else { 0 };
        u64::try_from(interval).ok().map(Duration::from_millis)
    }
}

impl Connection {
    /// MQGET, from a lane if it can be. A message that is not in the code page and encoding of `target` comes whole.
    #[inline]
    pub fn fetch(
        &mut self,
        mut get: Get,
        target: Option<(i32, i32)>,
        md: &mut MQMD,
        buffer: &mut [u8],
    ) -> Result<Fetched, Failure> {
        let may_be_plain = GetOptions::PLAIN.contains(get.options) && get.wait_interval >= MQWI_UNLIMITED;
        let (mut may_ask, mut started) = (may_be_plain && !get.has_message_handle && self.lanes.are_wanted, None);
        let (patience, mut is_laned, may_move, mut recalled) = (get.patience(), may_ask, may_ask, None);
        loop {
            let miss = match is_laned.then(|| self.lanes.fetch(&get, (&mut started, patience), target, md, buffer)) {
                Some(Ok(fetched)) => return Ok(fetched),
                Some(Err(miss)) => miss,
                None => None,
            };
            match miss {
                Some(Miss::Empty(others)) => return Err(no_message_among(others)),
                Some(Miss::Recalled) => {
                    // If the engine lends the same one again, the mark was scribbled, and it must recall the lane.
                    let lane = self.lanes.seats.remove(&get.handle).map(|seat| seat.number);
                    may_ask &= std::mem::replace(&mut recalled, lane) != lane;
                }
                Some(_) => {
                    may_ask = false;
                    self.lanes.forget(get.handle);
                }
                None => {}
            }
            if let Some(patience) = patience.filter(|patience| !patience.is_zero()) {
                let spent = started.get_or_insert_with(Instant::now).elapsed();
                get.wait_interval = patience.saturating_sub(spent).as_micros().div_ceil(1000) as i32;
            }
            let request = |get| if may_move { Request::GetOrLane(get, may_ask) } else { Request::Get(get) };
            self.may_hold_work |= !get.options.contains(GetOptions::NO_SYNCPOINT);
            match self.link.call(request(Box::new(get.clone())))? {
                Success { answer: Answer::Got(answer), warning } => {
                    return Ok(Fetched::Whole(Success { answer, warning }));
                }
                Success { answer: Answer::Lane(grant), .. } => {
                    is_laned = self.take_seat(get.handle, *grant).is_some_and(|(seat, licence)| {
                        let Licence::Get(licence) = licence else { return false };
                        seat.lane.note_reader(licence.seat as usize);
                        let getting =
                            seat.getting.get_or_insert(Getting { licence, precedents: Vec::new(), horizon: 0 });
                        remember(&mut getting.precedents, get.manner());
                        true
                    });
                    may_ask = is_laned;
                }
                _ => return Err(wrong_answer()),
            }
        }
    }
}

impl Lanes {
    /// It fails with `None` if the handle has no licence for such a get.
    #[inline]
    fn fetch(
        &mut self,
        get: &Get,
        (started, patience): (&mut Option<Instant>, Option<Duration>),
        target: Option<(i32, i32)>,
        md: &mut MQMD,
        buffer: &mut [u8],
    ) -> Result<Fetched, Option<Miss>> {
        let seat = self.seats.get_mut(&get.handle).ok_or(None)?;
        let getting = seat.getting.as_mut().filter(|it| it.precedents.contains(&get.manner())).ok_or(None)?;
        let (lane, number, wanted, room) = (&seat.lane, getting.licence.seat as usize, get.ids(), buffer.len());
        let fits = |length, expires: Option<_>| length <= room && (expires.is_none() || !now().has_passed(expires));
        let mut look = || {
            if is_alive(&self.pulse) {
                lane.take(number, &wanted, &mut getting.horizon, fits)
            } else {
                Err(Miss::Unfit)
            }
        };
        let taken = match look() {
            Err(Miss::Empty(_)) if patience != Some(Duration::ZERO) => {
                let deadline = patience.map(|patience| *started.get_or_insert_with(Instant::now) + patience);
                wait::for_message(lane, number, &wanted, deadline, look)
            }
            found => found,
        }?;
        let GetLicence { queue, tokens, first, .. } = &*getting.licence;
        let known = tokens.get(taken.position.wrapping_sub(*first) as usize).copied();
        let token =
            known.unwrap_or((LANE_TOKEN | u128::from(seat.number) << 64 | u128::from(taken.position)).to_be_bytes());
        read_descriptor(lane, &taken, &getting.licence, md);
        let (length, queue) = (taken.length, *queue);
        let fetched = if target.is_none_or(|target| target == (md.CodedCharSetId, md.Encoding)) {
            lane.read_body(&taken, buffer);
            Fetched::InPlace { length, queue, token }
        } else {
            let mut body = vec![0; length];
            lane.read_body(&taken, &mut body);
            let message = Message { descriptor: (&*md).into(), body: body.into(), ..Message::default() }.into();
            Fetched::Whole(Box::new(Got { message, length: length as u32, queue, token }).into())
        };
        lane.finish(number, taken);
        Ok(fetched)
    }
}

#[inline]
fn read_descriptor(lane: &Lane<SharedMemory>, taken: &Taken, licence: &GetLicence, md: &mut MQMD) {
    lane.read_descriptor(taken, md);
    if let Some(expires) = taken.expires {
        let now = now();
        md.Expiry = now.tenths_until(Some(expires.min(now.wall + 100 * i64::from(i32::MAX))));
    }
    if let Some(overlay) = &licence.overlay {
        md.CorrelId = overlay.correlation_id.given().map_or(md.CorrelId, |id| id.0);
        md.Priority = overlay.priority;
        overlay.identity.write_to(md);
    }
}
