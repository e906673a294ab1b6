//! Putting in a lane.

use std::mem::offset_of;

use super::attachments::{ClientLanes, MappedLane, is_alive, now};
use super::licences::{LicensedPut, LicensedPuts};
use super::wait;
use crate::arguments::PutArguments;
use crate::failures::wrong_answer;
use crate::link::EngineLink;
use openmqi_abi::*;
use openmqi_engine::IdSequence;
use openmqi_model::Id;
use openmqi_protocol::lane::{LaneRequest, Licence};
use openmqi_protocol::{Answer, Handle, Put, PutDone, PutOptions, Request, Success};
use openmqi_runtime::lane::{LaneMiss, OutgoingMessage};

/// The request to send for a put that was not made in a lane.
#[derive(Clone, Copy, PartialEq)]
pub enum PutFallback {
    PutOrLane,
    Put,
}

impl ClientLanes {
    /// Makes the put and fills in its output fields, if the handle has a lane and a licence for it.
    #[inline(always)]
    pub fn put(
        &mut self,
        link: &mut EngineLink,
        handle: Handle,
        arguments: &mut PutArguments,
    ) -> Result<(), PutFallback> {
        let (options, md, body) = (arguments.options(), &arguments.md, arguments.body);
        let may_be_plain = PutOptions::PLAIN.contains(options)
            && arguments.message_handles() == [MQHM_NONE; 2]
            && !arguments.has_records()
            && md.integer(offset_of!(MQMD, Persistence)) != Some(MQPER_PERSISTENT)
            && *md.bytes(offset_of!(MQMD, MsgFlags)) == [0; 4];
        if !(may_be_plain && self.are_wanted && is_alive(&self.server)) {
            return Err(PutFallback::Put);
        }
        let index = self.index_of(handle).ok_or(PutFallback::PutOrLane)?;
        if self.lacks_identifiers() {
            self.fetch_identifiers(link).ok_or(PutFallback::Put)?;
        }
        let licence = self.attachments[index].puts.find(arguments).ok_or(PutFallback::PutOrLane)?;
        loop {
            let Self { attachments, identifiers, put_time, last_publication, .. } = self;
            let MappedLane { lane, puts: LicensedPuts { licences, limit }, .. } = &mut *attachments[index];
            let (LicensedPut { stored, output, .. }, now) = (&mut licences[licence], now());
            let (given, last) = (|at| Id(*arguments.md.bytes(at)), lane.is_topic().then_some(&last_publication.0));
            let message_id = identifiers.message_id_for(given(offset_of!(MQMD, MsgId)), options, last);
            let correlation_id = identifiers.correlation_id_for(given(offset_of!(MQMD, CorrelId)), options);
            let (date, time) = put_time.at(now);
            for own in [&mut *stored, &mut output.md] {
                (own.MsgId, own.CorrelId, own.PutDate, own.PutTime) = (message_id.0, correlation_id.0, date.0, time.0);
            }

            lane.note_putter_cpu(openmqi_system::current_cpu().into());
            if lane.is_topic() {
                lane.note_put_time(now.wall);
            }
            match lane
                .put(&OutgoingMessage { descriptor: stored, expires: now.expiry_after(stored.Expiry), body }, limit)
            {
                Ok(()) => {
                    if lane.is_topic() {
                        *last_publication = (message_id, true);
                    }
                    output.write_to(arguments);
                    return Ok(());
                }
                Err(miss) => self.recover(index, miss)?,
            }
        }
    }

    /// Has the engine make the put. `None` means that it has lent a lane instead, and the put is still to be made.
    pub fn put_or_attach(
        &mut self,
        link: &mut EngineLink,
        handle: Handle,
        put: Box<Put>,
        arguments: &PutArguments,
    ) -> Result<Option<Success<Box<PutDone>>>, Failure> {
        let Success { answer, warning } = self.send_put(link, put, Request::PutOrLane)?;
        match answer {
            Answer::Put(answer) => Ok(Some(Success { answer, warning })),
            Answer::Lane(grant) => {
                if let Some((attachment, Licence::Put(licence))) = self.attach(link, handle, *grant) {
                    attachment.puts.add(arguments, *licence);
                }
                Ok(None)
            }
            _ => Err(wrong_answer()),
        }
    }

    /// Sends any put to the engine, keeping both sides agreed on which publication came last.
    pub fn send_put(
        &mut self,
        link: &mut EngineLink,
        put: Box<Put>,
        request: fn(Box<Put>) -> Request,
    ) -> Result<Success, Failure> {
        if let (last, true) = self.last_publication {
            link.call(Request::Lane(LaneRequest::LastPublication(last)))?;
            self.last_publication.1 = false;
        }
        let success = link.call(request(put))?;
        if let Answer::Put(done) = &success.answer
            && done.destination.resolved_type == MQOT_TOPIC
        {
            self.last_publication.0 = done.message_id;
        }
        Ok(success)
    }

    /// A put may need both a MsgId and a CorrelId.
    #[inline]
    fn lacks_identifiers(&self) -> bool {
        self.identifiers.count_until(self.last_identifier) < 2
    }

    #[cold]
    fn fetch_identifiers(&mut self, link: &mut EngineLink) -> Option<()> {
        let answer = link.call(Request::Lane(LaneRequest::Identifiers)).ok()?.answer;
        let Answer::Identifiers(last, count) = answer else { return None };
        (self.identifiers, self.last_identifier) = (IdSequence::ending_with(last, count), last);
        Some(())
    }

    /// Waits for room in a full lane, or else detaches from it. Succeeds if the put is worth trying again.
    #[cold]
    fn recover(&mut self, index: usize, miss: LaneMiss) -> Result<(), PutFallback> {
        let own = &self.attachments[index];
        // The reader that it would wait for may be this very connection.
        let reads_too = self.attachments.iter().any(|other| other.number == own.number && other.gets.is_some());
        if miss == LaneMiss::Full && !reads_too && wait::for_room(&own.lane, own.backlog) {
            return if self.lacks_identifiers() { Err(PutFallback::PutOrLane) } else { Ok(()) };
        }
        self.attachments.swap_remove(index);
        Err(if miss == LaneMiss::Recalled { PutFallback::PutOrLane } else { PutFallback::Put })
    }
}
