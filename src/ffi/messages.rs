//! MQPUT, MQPUT1 and MQGET.

use std::sync::Arc;

use bytes::Bytes;

use super::objects::Od;
use super::pointers::{Pointer, Versioned, count};
use super::{Call, Outcome, lists, verb};
use crate::abi::*;
use crate::client::{Connection, handles, message_handles};
use crate::message::{self, Descriptor, Id, Message};
use crate::protocol::{
    Get, GetOptions, Got, Grouping, Handle, MatchOptions, Put, PutDone, PutOptions, PutTarget, Success,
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
        let (sending, put) = prepare(hconn, PutTarget::Handle(handle), md, pmo, length, buffer)?;
        let Some(members) = connection.list(handle) else { return Ok(sending.send(connection, put)?.warning) };
        let targets: Vec<_> = members.iter().map(|member| member.map(PutTarget::Handle)).collect();
        let (outcomes, responses) = lists::put(connection, targets, sending, &put)?;
        responses.write(&outcomes)
    })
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
        let (sending, put) = prepare(hconn, PutTarget::Object(Box::new(descriptor)), md, pmo, length, buffer)?;
        if let Some((objects, responses)) = list {
            let targets = objects.into_iter().map(|object| Some(PutTarget::Object(Box::new(object))));
            let (outcomes, _) = lists::put(connection, targets, sending, &put)?;
            od.write_counts(&outcomes, connection.queue_manager);
            return responses.write(&outcomes);
        }
        let done = sending.send(connection, put)?;
        Ok(done.warning.or(od.write(&done.answer.destination)))
    })
}

/// The caller's structures, waiting for a put's output.
pub(super) struct Sending {
    pub md: Versioned<MQMD>,
    pub pmo: Versioned<MQPMO>,
}

#[inline(always)]
fn prepare(
    hconn: MQHCONN,
    target: PutTarget,
    md: Pointer<MQMD>,
    pmo: Pointer<MQPMO>,
    length: MQLONG,
    buffer: Pointer<u8>,
) -> Result<(Sending, Box<Put>), Failure> {
    let pmo = pmo.structure(Reason::PMO_ERROR)?.load();
    let options = PutOptions::from_bits_retain(pmo.Options);
    let has_handles = pmo.OriginalMsgHandle != MQHM_NONE || pmo.NewMsgHandle != MQHM_NONE;
    let is_input = !md.is_null() && !options.contains(PutOptions::MD_FOR_OUTPUT_ONLY);
    let md = md.structure_if(!has_handles, Reason::MD_ERROR)?.load();
    let length = buffer_length(length, buffer)?;
    if length > message::MAX_LENGTH {
        return Err(too_long());
    }
    let body = Bytes::copy_from_slice(buffer.bytes(length));
    let mut message = Arc::new(Message {
        descriptor: Descriptor::from(&*md),
        properties: Vec::new(),
        published: None,
        body,
        protection: None,
    });
    if has_handles || !is_input {
        let own = Arc::make_mut(&mut message);
        let given = is_input.then_some(own.descriptor);
        (own.descriptor, own.properties) =
            message_handles::compose(hconn, pmo.OriginalMsgHandle, pmo.NewMsgHandle, pmo.Action, options, given)?;
        if own.length() > message::MAX_LENGTH {
            return Err(too_long());
        }
    }
    // The queue manager would label the text as its own, which an EBCDIC program's is not.
    if let Some(page) = [md.page(), pmo.page()].into_iter().find(|page| page.is_ebcdic())
        && matches!(message.descriptor.data.ccsid, MQCCSI_Q_MGR | MQCCSI_APPL | MQCCSI_INHERIT)
    {
        Arc::make_mut(&mut message).descriptor.data.ccsid = page.ccsid();
    }
    let checks_headers = md.Version >= MQMD_VERSION_2;
    let put = Put { target, options, context: Handle(pmo.Context), level: pmo.PubLevel, checks_headers, message };
    Ok((Sending { md, pmo }, Box::new(put)))
}

impl Sending {
    #[inline(always)]
    fn send(mut self, connection: &mut Connection, put: Box<Put>) -> Result<Success<Box<PutDone>>, Failure> {
        let Self { md, pmo } = &mut self;
        if pmo.RecsPresent != 0 {
            return Err(Reason::RECS_PRESENT_ERROR.because("the MQPMO has records, and this is no distribution list"));
        }
        let options = put.options;
        let done = connection.put(put)?;
        note_put(&done.answer, options, md);
        md.write_back();
        let destination = &done.answer.destination;
        (pmo.ResolvedQName, pmo.ResolvedQMgrName) =
            (destination.resolved_queue.0, destination.resolved_queue_manager.0);
        (pmo.KnownDestCount, pmo.UnknownDestCount, pmo.InvalidDestCount) =
            ((destination.resolved_type == MQOT_Q).into(), 0, 0);
        pmo.write_back();
        Ok(done)
    }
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
    Reason::MSG_TOO_BIG_FOR_Q_MGR.because(format!("no message can exceed {} bytes", message::MAX_LENGTH))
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
        let mut got = connection.get(Box::new(get_request(handle, &md, has_descriptor, &gmo, length)))?;
        if unlocks {
            return Ok(got.warning);
        }
        if options.contains(GetOptions::CONVERT) {
            got.convert(md.resolve_ccsid(md.CodedCharSetId), md.Encoding, length, options);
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
    })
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
    gmo.ResolvedQName = got.queue.0;
    (gmo.GroupStatus, gmo.SegmentStatus, gmo.Segmentation) = got.message.descriptor.group.statuses();
    (gmo.MsgToken, gmo.ReturnedLength) = (got.token, returned as MQLONG);
}

fn buffer_length(length: MQLONG, buffer: Pointer<u8>) -> Result<usize, Failure> {
    let length = count(length, Reason::BUFFER_LENGTH_ERROR, "BufferLength")?;
    buffer.required_for(length, Reason::BUFFER_ERROR, "Buffer")?;
    Ok(length)
}
