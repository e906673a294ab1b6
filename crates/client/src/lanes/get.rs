//! Getting from a lane.

use std::mem::offset_of;
use std::time::{Duration, Instant};

use super::attachments::{ClientLanes, MappedLane, is_alive, now};
use super::licences::{GetPattern, LicensedGets};
use super::wait;
use crate::arguments::GetArguments;
use crate::failures::wrong_answer;
use crate::link::EngineLink;
use openmqi_abi::*;
use openmqi_model::{Id, Message};
use openmqi_protocol::lane::{GetLicence, Licence, SubscriberFields, no_message_among};
use openmqi_protocol::{Answer, Get, GetOptions, Got, Handle, MatchOptions, Request, Success};
use openmqi_runtime::lane::{ClaimedMessage, Ids, Lane, LaneMiss};
use openmqi_system::SharedMemory;

/// The first byte of the MsgToken of a message that was put in a lane. The engine's tokens have 0 there.
const LANE_TOKEN: u128 = 1 << 120;

pub enum GetResult {
    /// The message came from a lane, and the program's structures and buffer are filled in already.
    Delivered {
        length: usize,
    },
    Message(Success<Box<Got>>),
}

/// What a get carries from one attempt to the next.
#[derive(Default)]
pub struct GetProgress {
    /// When it began to wait.
    started: Option<Instant>,
    /// What came of the last attempt in a lane, if that had a licence and delivered nothing: a message that must be
    /// converted, or why there was none.
    outcome: Option<Result<Box<Got>, LaneMiss>>,
}

/// The part of a get's arguments that a lane acts on.
struct LaneGet {
    pattern: GetPattern,
    /// 0 without MQGMO_WAIT.
    wait_interval: i32,
    wanted: Ids,
}

impl LaneGet {
    #[inline(always)]
    fn new(arguments: &GetArguments) -> Self {
        let (options, by) = (arguments.options(), arguments.match_options());
        let asked = |option, at| if by.contains(option) { *arguments.md.bytes(at) } else { Id::NONE.0 };
        let wanted = [
            asked(MatchOptions::MSG_ID, offset_of!(MQMD, MsgId)),
            asked(MatchOptions::CORREL_ID, offset_of!(MQMD, CorrelId)),
        ];
        let is_matched = wanted.as_flattened().iter().fold(0, |any, byte| any | byte) != 0;
        let wait_interval = if options.contains(GetOptions::WAIT) { arguments.wait_interval() } else { 0 };
        Self { pattern: (options, by, is_matched), wait_interval, wanted }
    }

    /// `None` for no limit.
    #[inline]
    fn timeout(&self) -> Option<Duration> {
        u64::try_from(self.wait_interval).ok().map(Duration::from_millis)
    }
}

impl ClientLanes {
    /// Delivers a message that needs no converting, if the handle has a lane and a licence for the get, and gives its
    /// length. Otherwise `progress` says what happened.
    #[inline(always)]
    pub fn get(
        &mut self,
        handle: Handle,
        arguments: &mut GetArguments,
        buffer: &mut [u8],
        progress: &mut GetProgress,
    ) -> Option<usize> {
        let index = self.index_of(handle).filter(|_| arguments.message_handle() == MQHM_NONE)?;
        let get = LaneGet::new(arguments);
        let (MappedLane { lane, number, backlog, gets, .. }, server) = (&mut *self.attachments[index], &self.server);
        let LicensedGets { licence, search, spin, .. } =
            gets.as_mut().filter(|it| get.wait_interval >= MQWI_UNLIMITED && it.patterns.contains(&get.pattern))?;
        let (reader, wanted, room) = (licence.reader as usize, &get.wanted, buffer.len());
        let fits = |length, expires: Option<_>| length <= room && (expires.is_none() || !now().has_passed(expires));
        let mut poll =
            || if is_alive(server) { lane.take(reader, wanted, search, fits) } else { Err(LaneMiss::NeedsEngine) };
        let mut found = poll();
        if matches!(found, Err(LaneMiss::Empty(_))) && get.wait_interval != 0 {
            let deadline = get.timeout().map(|timeout| *progress.started.get_or_insert_with(Instant::now) + timeout);
            found = wait::for_message(lane, reader, wanted, deadline, spin, poll);
        }
        let taken = found.map_err(|miss| progress.outcome = Some(Err(miss))).ok()?;

        let known = licence.tokens.get(taken.position.wrapping_sub(*backlog - licence.tokens.len() as u64) as usize);
        let own = LANE_TOKEN | u128::from(*number) << 64 | u128::from(taken.position);
        let (token, length) = (known.map_or(own, |token| u128::from_be_bytes(*token)), taken.length);
        if get.pattern.0.contains(GetOptions::CONVERT) && lane.representation(&taken) != arguments.target() {
            progress.outcome = Some(Ok(read_whole(lane, &taken, licence, token)));
            lane.finish(reader, taken);
            return None;
        }
        read_descriptor(lane, &taken, licence, &mut arguments.md);
        lane.read_body(&taken, buffer);
        lane.finish(reader, taken);
        let statuses = [MQGS_NOT_IN_GROUP, MQSS_NOT_A_SEGMENT, MQSEG_INHIBITED];
        arguments.write_outputs(&licence.queue, statuses, &token.to_be_bytes(), length);
        Some(length)
    }

    /// Finishes a get that [`ClientLanes::get`] did not. The engine makes it, or lends a lane in which it is tried again.
    pub fn get_or_attach(
        &mut self,
        link: &mut EngineLink,
        mut get: Get,
        arguments: &mut GetArguments,
        buffer: &mut [u8],
        mut progress: GetProgress,
    ) -> Result<GetResult, Failure> {
        let (handle, lane_get) = (get.handle, LaneGet::new(arguments));
        let suits_a_lane = GetOptions::PLAIN.contains(get.options) && !get.has_message_handle && self.are_wanted;
        let (mut wants_lane, mut recalled) = (suits_a_lane, None);
        loop {
            match progress.outcome.take() {
                Some(Ok(got)) => return Ok(GetResult::Message(got.into())),
                Some(Err(LaneMiss::Empty(others))) => return Err(no_message_among(others)),
                Some(Err(miss)) => {
                    // If the engine lends the same lane again, some program has corrupted its memory. A plain request
                    // then makes the engine recall it.
                    let lane = self.index_of(handle).map(|index| self.attachments[index].number);
                    wants_lane = miss == LaneMiss::Recalled && std::mem::replace(&mut recalled, lane) != lane;
                    self.detach(handle);
                }
                None => {}
            }
            if let Some(timeout) = lane_get.timeout().filter(|timeout| suits_a_lane && !timeout.is_zero()) {
                let spent = progress.started.get_or_insert_with(Instant::now).elapsed();
                get.wait_interval = timeout.saturating_sub(spent).as_micros().div_ceil(1000) as i32;
            }
            let request = |get| if suits_a_lane { Request::GetOrLane(get, wants_lane) } else { Request::Get(get) };
            let grant = match link.call(request(Box::new(get.clone())))? {
                Success { answer: Answer::Got(answer), warning } => {
                    return Ok(GetResult::Message(Success { answer, warning }));
                }
                Success { answer: Answer::Lane(grant), .. } => grant,
                _ => return Err(wrong_answer()),
            };
            let Some((attachment, Licence::Get(licence))) = self.attach(link, handle, *grant) else {
                wants_lane = false;
                continue;
            };
            attachment.lane.note_reader(licence.reader as usize);
            attachment.gets.get_or_insert_with(|| LicensedGets::new(licence)).add(lane_get.pattern);
            wants_lane = true;
            if let Some(length) = self.get(handle, arguments, buffer, &mut progress) {
                return Ok(GetResult::Delivered { length });
            }
        }
    }
}

#[cold]
fn read_whole(lane: &Lane<SharedMemory>, taken: &ClaimedMessage, licence: &GetLicence, token: u128) -> Box<Got> {
    let (mut md, mut body) = (MQMD::default(), vec![0; taken.length]);
    read_descriptor(lane, taken, licence, &mut Fields(openmqi_system::bytes_of_mut(&mut md)));
    lane.read_body(taken, &mut body);
    let message = Message { descriptor: (&md).into(), body: body.into(), ..Message::default() }.into();
    Box::new(Got { message, length: taken.length as u32, queue: licence.queue, token: token.to_be_bytes() })
}

#[inline(always)]
fn read_descriptor(lane: &Lane<SharedMemory>, taken: &ClaimedMessage, licence: &GetLicence, md: &mut Fields) {
    lane.read_descriptor(taken, md.0);
    if let Some(expires) = taken.expires {
        let now = now();
        let left = now.tenths_until(Some(expires.clamp(0, now.wall + 100 * i64::from(i32::MAX))));
        md.set(offset_of!(MQMD, Expiry), &left.to_ne_bytes());
    }
    if let Some(SubscriberFields { correlation_id, priority, identity }) = &licence.subscriber_fields {
        correlation_id.given().into_iter().for_each(|id| md.set(offset_of!(MQMD, CorrelId), &id.0));
        md.set(offset_of!(MQMD, Priority), &priority.to_ne_bytes());
        md.set(offset_of!(MQMD, UserIdentifier), &identity.user.0);
        md.set(offset_of!(MQMD, AccountingToken), &identity.accounting_token);
        md.set(offset_of!(MQMD, ApplIdentityData), &identity.data.0);
    }
}
