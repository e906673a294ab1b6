//! MQPUT and MQGET in a lane, on the caller's structures where they lie. What is not done here takes the usual way.

use std::mem::offset_of;

use super::pointers::Pointer;
use openmqi_abi::*;
use openmqi_client::Connection;
use openmqi_client::lanes::{Asking, Detour, Errand, Sending};
use openmqi_protocol::{GetOptions, Handle, MatchOptions, PutOptions};

/// `None` if the arguments are not of the kind to try.
#[inline(always)]
pub(super) fn put(
    connection: &mut Connection,
    handle: Handle,
    (mut md, mut pmo): (Pointer<MQMD>, Pointer<MQPMO>),
    length: MQLONG,
    buffer: Pointer<u8>,
) -> Option<Result<(), Detour>> {
    let (mut md, mut pmo) = (md.fields()?, pmo.fields()?);
    let has_handles = *pmo.bytes(offset_of!(MQPMO, OriginalMsgHandle)) != [0; 2 * size_of::<MQHMSG>()];
    if has_handles || *pmo.bytes(offset_of!(MQPMO, RecsPresent)) != [0; 4] || buffer.is_null() {
        return None;
    }
    let sending = Sending {
        handle,
        md: Fields(md.0),
        options: PutOptions::from_bits_retain(pmo.integer(offset_of!(MQPMO, Options))?),
        level: pmo.integer(offset_of!(MQPMO, PubLevel)).unwrap_or(MQPMO::default().PubLevel),
        ccsid: None,
        body: buffer.bytes(usize::try_from(length).ok()?),
    };
    Some(connection.put_in_lane(&sending).map(|told| {
        told.write_to(&mut md);
        let destination = &told.destination;
        pmo.set(offset_of!(MQPMO, KnownDestCount), &MQLONG::from(destination.resolved_type == MQOT_Q).to_ne_bytes());
        pmo.set(offset_of!(MQPMO, UnknownDestCount), &[0; 2 * size_of::<MQLONG>()]);
        pmo.set(offset_of!(MQPMO, ResolvedQName), &destination.resolved_queue.0);
        pmo.set(offset_of!(MQPMO, ResolvedQMgrName), &destination.resolved_queue_manager.0);
    }))
}

/// Gives the length of the message that it has delivered. Otherwise `errand` says how far the get has come.
#[inline(always)]
pub(super) fn get(
    connection: &mut Connection,
    handle: Handle,
    (mut md, mut gmo): (Pointer<MQMD>, Pointer<MQGMO>),
    length: MQLONG,
    mut buffer: Pointer<u8>,
    errand: &mut Errand,
) -> Option<MQLONG> {
    let (mut md, mut gmo) = (md.fields()?, gmo.fields()?);
    if *gmo.bytes(offset_of!(MQGMO, MsgHandle)) != [0; size_of::<MQHMSG>()] || buffer.is_null() {
        return None;
    }
    let match_options = gmo.integer(offset_of!(MQGMO, MatchOptions)).unwrap_or(MQGMO::default().MatchOptions);
    let asking = Asking::new(
        handle,
        GetOptions::from_bits_retain(gmo.integer(offset_of!(MQGMO, Options))?),
        MatchOptions::from_bits_retain(match_options),
        gmo.integer(offset_of!(MQGMO, WaitInterval))?,
        [md.bytes(offset_of!(MQMD, MsgId)), md.bytes(offset_of!(MQMD, CorrelId))],
    );
    let ccsid = md.integer(offset_of!(MQMD, CodedCharSetId))?;
    let target = (super::pointers::resolve_ccsid(ccsid, None), md.integer(offset_of!(MQMD, Encoding))?);
    let delivery =
        connection.get_in_lane(&asking, errand, target, &mut md, buffer.room(usize::try_from(length).ok()?))?;
    gmo.set(offset_of!(MQGMO, ResolvedQName), &delivery.queue.0);
    gmo.set(offset_of!(MQGMO, GroupStatus), &[MQGS_NOT_IN_GROUP, MQSS_NOT_A_SEGMENT, MQSEG_INHIBITED]);
    gmo.set(offset_of!(MQGMO, MsgToken), &delivery.token.to_be_bytes());
    gmo.set(offset_of!(MQGMO, ReturnedLength), &(delivery.length as MQLONG).to_ne_bytes());
    Some(delivery.length as MQLONG)
}
