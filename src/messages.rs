//! MQPUT, MQPUT1 and MQGET.

use std::sync::Arc;

use bytes::Bytes;

use super::objects::Od;
use super::pointers::{Pointer, Versioned, count};
use super::{Call, Outcome, in_place, lists, verb};
use openmqi_abi::*;
use openmqi_client::lanes::{Detour, Errand, Fetched, Sending};
use openmqi_client::{Connection, handles, message_handles};
use openmqi_model::{Descriptor, Group, Id, Message, Name};
use openmqi_protocol::{
    Get, GetOptions, Got, Grouping, Handle, MatchOptions, Opened, Put, PutDone, PutOptions, PutTarget, Success,
};

verb!(MQPUT = put(
    hconn: MQHCONN, hobj: MQHOBJ, md: Pointer<MQMD>, pmo: Pointer<MQPMO>, length: MQLONG, buffer: Pointer<u8>,
));
verb!(MQPUT1 = put_one(
    hconn: MQHCONN, od: Pointer<MQOD>, md: Pointer<MQMD>, pmo: Pointer<MQPMO>, length: MQLONG, buffer: Pointer<u8>,
));
verb!(MQGET = get(
    hconn: MQHCONN, hobj: MQHOBJ, md: Pointer<MQMD>, gmo: Pointer<MQGMO>, length: MQLONG, buffer: Pointer<u8>,
    data_length: Pointer<MQLONG>,
));

pub(super) fn put(
    call: &mut Call,
    hconn: MQHCONN,
    hobj: MQHOBJ,
    md: Pointer<MQMD>,
    pmo: Pointer<MQPMO>,
    length: MQLONG,
    buffer: Pointer<u8>,
) -> Outcome {
    call.on_object(hconn, hobj, |connection, handle| {
        match in_place::put(connection, handle, (md, pmo), length, buffer) {
            Some(Ok(())) => Ok(None),
            tried => put_copy(
                connection,
                (hconn, handle),
                Arguments::read(md, pmo, length, buffer)?,
                tried.and_then(Result::err),
            ),
        }
    })
}

/// `tried` is what came of an attempt in a lane.
#[inline(never)]
fn put_copy(
    connection: &mut Connection,
    (hconn, handle): (MQHCONN, Handle),
    mut arguments: Arguments,
    mut tried: Option<Detour>,
) -> Outcome {
    // A lane that is lent for the first attempt may be gone by the second.
    for may_borrow in [true, false] {
        let attempt = tried.take().map(Err).or_else(|| arguments.plain(handle).map(|it| connection.put_in_lane(&it)));
        let detour = match attempt {
            Some(Ok(told)) => {
                told.write_to(&mut Fields(openmqi_system::bytes_of_mut(&mut arguments.md)));
                arguments.complete(&told.destination);
                return Ok(None);
            }
            Some(Err(detour)) if may_borrow => detour,
            _ => Detour::Put,
        };
        let put = arguments.request(hconn, PutTarget::Handle(handle))?;
        if let Some(members) = connection.list(handle) {
            let targets: Vec<_> = members.iter().map(|member| member.map(PutTarget::Handle)).collect();
            let (outcomes, responses) = lists::put(connection, targets, arguments, &put)?;
            return responses.write(&outcomes);
        }
        let done = match arguments.plain(handle) {
            Some(sending) => connection.put_near_lane(put, detour, &sending)?,
            None => Some(arguments.send(connection, put)?),
        };
        if let Some(done) = done {
            arguments.note(&done.answer);
            return Ok(done.warning);
        }
    }
    unreachable!("the second attempt is the engine's")
}

fn put_one(
    call: &mut Call,
    hconn: MQHCONN,
    od: Pointer<MQOD>,
    md: Pointer<MQMD>,
    pmo: Pointer<MQPMO>,
    length: MQLONG,
    buffer: Pointer<u8>,
) -> Outcome {
    handles::with(hconn, |connection| {
        let (od, descriptor) = Od::read(call, od)?;
        let list = od.list(&descriptor)?;
        let mut arguments = Arguments::read(md, pmo, length, buffer)?;
        let put = arguments.request(hconn, PutTarget::Object(Box::new(descriptor)))?;
        if let Some((objects, responses)) = list {
            let targets = objects.into_iter().map(|object| Some(PutTarget::Object(Box::new(object))));
            let (outcomes, _) = lists::put(connection, targets, arguments, &put)?;
            od.write_counts(&outcomes, connection.queue_manager);
            return responses.write(&outcomes);
        }
        let done = arguments.send(connection, put)?;
        arguments.note(&done.answer);
        Ok(done.warning.or(od.write(&done.answer.destination)))
    })
}

/// A put's arguments, with the caller's structures waiting for its output.
pub(super) struct Arguments {
    pub md: Versioned<MQMD>,
    pub pmo: Versioned<MQPMO>,
    has_descriptor: bool,
    length: usize,
    buffer: Pointer<u8>,
}

impl Arguments {
    #[inline(always)]
    fn read(md: Pointer<MQMD>, pmo: Pointer<MQPMO>, length: MQLONG, buffer: Pointer<u8>) -> Result<Self, Failure> {
        let pmo = pmo.structure(Reason::PMO_ERROR)?.load();
        let checked = md.structure_if(!has_handles(&pmo), Reason::MD_ERROR)?;
        let length = buffer_length(length, buffer)?;
        if length > openmqi_model::MAX_LENGTH {
            return Err(too_long());
        }
        Ok(Self { md: checked.load(), pmo, has_descriptor: !md.is_null(), length, buffer })
    }

    #[inline(always)]
    fn options(&self) -> PutOptions {
        PutOptions::from_bits_retain(self.pmo.Options)
    }

    /// The queue manager would label the text as its own, which an EBCDIC program's is not.
    #[inline(always)]
    fn own_ccsid(&self) -> Option<i32> {
        self.md.ebcdic().or(self.pmo.ebcdic()).map(|page| page.ccsid())
    }

    /// `None` if there is more to the message than its descriptor and its data.
    #[inline(always)]
    fn plain(&mut self, handle: Handle) -> Option<Sending<'_>> {
        let (options, ccsid, Self { md, pmo, length, buffer, .. }) = (self.options(), self.own_ccsid(), self);
        (!has_handles(pmo) && pmo.RecsPresent == 0).then(|| Sending {
            handle,
            md: Fields(openmqi_system::bytes_of_mut(md)),
            options,
            level: pmo.PubLevel,
            ccsid,
            body: buffer.bytes(*length),
        })
    }

    fn request(&self, hconn: MQHCONN, target: PutTarget) -> Result<Box<Put>, Failure> {
        let (Self { md, pmo, .. }, options) = (self, self.options());
        let body = Bytes::copy_from_slice(self.buffer.bytes(self.length));
        let mut message = Message {
            descriptor: Descriptor::from(&**md),
            properties: Vec::new(),
            published: None,
            body,
            protection: None,
            charge: Default::default(),
        };
        let is_input = self.has_descriptor && !options.contains(PutOptions::MD_FOR_OUTPUT_ONLY);
        if has_handles(pmo) || !is_input {
            let given = is_input.then_some(message.descriptor);
            (message.descriptor, message.properties) =
                message_handles::compose(hconn, pmo.OriginalMsgHandle, pmo.NewMsgHandle, pmo.Action, options, given)?;
            if message.length() > openmqi_model::MAX_LENGTH {
                return Err(too_long());
            }
        }
        if let Some(ccsid) = self.own_ccsid()
            && matches!(message.descriptor.data.ccsid, MQCCSI_Q_MGR | MQCCSI_APPL | MQCCSI_INHERIT)
        {
            message.descriptor.data.ccsid = ccsid;
        }
        let (checks_headers, message) = (md.Version >= MQMD_VERSION_2, Arc::new(message));
        Ok(Box::new(Put {
            target,
            options,
            context: Handle(pmo.Context),
            level: pmo.PubLevel,
            checks_headers,
            message,
        }))
    }

    fn send(&self, connection: &mut Connection, put: Box<Put>) -> Result<Success<Box<PutDone>>, Failure> {
        if self.pmo.RecsPresent != 0 {
            return Err(Reason::RECS_PRESENT_ERROR.because("the MQPMO has records, and this is no distribution list"));
        }
        connection.put(put)
    }

    #[inline(always)]
    fn note(&mut self, done: &PutDone) {
        note_put(done, self.options(), &mut self.md);
        self.complete(&done.destination);
    }

    fn complete(&mut self, destination: &Opened) {
        let Self { md, pmo, .. } = self;
        md.write_back();
        (pmo.ResolvedQName, pmo.ResolvedQMgrName) =
            (destination.resolved_queue.0, destination.resolved_queue_manager.0);
        (pmo.KnownDestCount, pmo.UnknownDestCount, pmo.InvalidDestCount) =
            ((destination.resolved_type == MQOT_Q).into(), 0, 0);
        pmo.write_back();
    }
}

#[inline(always)]
fn has_handles(pmo: &MQPMO) -> bool {
    pmo.OriginalMsgHandle != MQHM_NONE || pmo.NewMsgHandle != MQHM_NONE
}

/// Fills in the fields that the queue manager chose.
pub(super) fn note_put(done: &PutDone, options: PutOptions, md: &mut MQMD) {
    let PutDone { message_id, correlation_id, context, group, .. } = done;
    (md.MsgId, md.CorrelId) = (message_id.0, correlation_id.0);
    context.write_to(md);
    if !group.is_plain() || options.contains(PutOptions::LOGICAL_ORDER) {
        (md.GroupId, md.MsgSeqNumber, md.Offset) = (group.id.0, group.sequence_number, group.offset);
    }
}

fn too_long() -> Failure {
    Reason::MSG_TOO_BIG_FOR_Q_MGR.because(format!("no message can exceed {} bytes", openmqi_model::MAX_LENGTH))
}

pub(super) fn get(
    call: &mut Call,
    hconn: MQHCONN,
    hobj: MQHOBJ,
    md: Pointer<MQMD>,
    gmo: Pointer<MQGMO>,
    length: MQLONG,
    buffer: Pointer<u8>,
    data_length: Pointer<MQLONG>,
) -> Outcome {
    call.on_object(hconn, hobj, |connection, handle| {
        let mut errand = Errand::default();
        if !data_length.is_null()
            && let Some(length) = in_place::get(connection, handle, (md, gmo), length, buffer, &mut errand)
        {
            data_length.write(length);
            return Ok(None);
        }
        get_copy(connection, (hconn, handle), (md, gmo), (length, buffer), data_length, errand)
    })
}

#[inline(never)]
fn get_copy(
    connection: &mut Connection,
    (hconn, handle): (MQHCONN, Handle),
    (md, gmo): (Pointer<MQMD>, Pointer<MQGMO>),
    (length, buffer): (MQLONG, Pointer<u8>),
    data_length: Pointer<MQLONG>,
    errand: Errand,
) -> Outcome {
    let mut gmo = gmo.structure(Reason::GMO_ERROR)?.load();
    let has_message_handle = gmo.MsgHandle != MQHM_NONE;
    // MQGMO_UNLOCK returns no message, so it uses none of the arguments that would hold one.
    let unlocks = gmo.Options & MQGMO_UNLOCK != 0;
    let has_descriptor = !md.is_null();
    let mut md = md.structure_if(!has_message_handle && !unlocks, Reason::MD_ERROR)?.load();
    let length = if unlocks { 0 } else { buffer_length(length, buffer)? };
    if !unlocks {
        data_length.required(Reason::DATA_LENGTH_ERROR, "DataLength")?;
    }
    if has_message_handle {
        message_handles::check(hconn, gmo.MsgHandle)?;
    }
    let options = GetOptions::from_bits_retain(gmo.Options);
    let (request, mut room) = (get_request(handle, &md, has_descriptor, &gmo, length), buffer);
    let target = (md.resolve_ccsid(md.CodedCharSetId), md.Encoding);
    let mut got = match connection.fetch(request, errand, target, &mut md, room.room(length))? {
        Fetched::Whole(got) => got,
        Fetched::InPlace { length, queue, token } => {
            data_length.write(length as MQLONG);
            note_get(queue, Group::default(), token, length, &mut gmo);
            md.write_back();
            gmo.write_back();
            return Ok(None);
        }
    };
    if unlocks {
        return Ok(got.warning);
    }
    if options.contains(GetOptions::CONVERT) {
        got.convert(target.0, target.1, length, options);
    }
    let Success { answer: got, warning } = got;
    if has_message_handle {
        message_handles::receive(hconn, gmo.MsgHandle, &got.message);
    }
    let body = &got.message.body[..got.message.body.len().min(length)];
    buffer.write_all(body);
    data_length.write(got.length as MQLONG);
    describe(&got, body.len(), &mut md, &mut gmo);
    md.write_back();
    gmo.write_back();
    Ok(warning)
}

pub(super) fn get_request(handle: Handle, md: &MQMD, has_descriptor: bool, gmo: &MQGMO, length: usize) -> Get {
    Get {
        handle,
        options: GetOptions::from_bits_retain(gmo.Options),
        wait_interval: gmo.WaitInterval,
        match_options: MatchOptions::from_bits_retain(gmo.MatchOptions),
        message_id: Id(md.MsgId),
        correlation_id: Id(md.CorrelId),
        token: gmo.MsgToken,
        buffer_length: length as u32,
        has_message_handle: gmo.MsgHandle != MQHM_NONE,
        grouping: Grouping::new(has_descriptor.then_some(md), gmo),
    }
}

/// Fills in what a get tells of its message, of which `returned` bytes reach the program.
pub(super) fn describe(got: &Got, returned: usize, md: &mut MQMD, gmo: &mut MQGMO) {
    got.message.descriptor.write_to(md);
    note_get(got.queue, got.message.descriptor.group, got.token, returned, gmo);
}

#[inline]
fn note_get(queue: Name, group: Group, token: [u8; 16], returned: usize, gmo: &mut MQGMO) {
    gmo.ResolvedQName = queue.0;
    (gmo.GroupStatus, gmo.SegmentStatus, gmo.Segmentation) = group.statuses();
    (gmo.MsgToken, gmo.ReturnedLength) = (token, returned as MQLONG);
}

fn buffer_length(length: MQLONG, buffer: Pointer<u8>) -> Result<usize, Failure> {
    let length = count(length, Reason::BUFFER_LENGTH_ERROR, "BufferLength")?;
    buffer.required_for(length, Reason::BUFFER_ERROR, "Buffer")?;
    Ok(length)
}
