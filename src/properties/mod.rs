//! Message handles: MQCRTMH and MQDLTMH, and what the verbs on their properties share.

mod buffers;
mod single;
mod values;

use super::pointers::Pointer;
use super::strings::StringField;
use super::{CallLog, VerbResult, verb};
use openmqi_abi::*;
use openmqi_client::handles;
use openmqi_client::message_handles::{self, HandleContents};
use openmqi_model::CodePage;

verb!(MQCRTMH = create(hconn: MQHCONN, cmho: Pointer<MQCMHO>, hmsg: Pointer<MQHMSG>));
verb!(MQDLTMH = delete(hconn: MQHCONN, hmsg: Pointer<MQHMSG>, dmho: Pointer<MQDMHO>));

fn create(_: &mut CallLog, hconn: MQHCONN, cmho: Pointer<MQCMHO>, hmsg: Pointer<MQHMSG>) -> VerbResult {
    on_connection(hconn, || {
        let validates_names = match cmho.structure(Reason::CMHO_ERROR)?.load().Options {
            MQCMHO_DEFAULT_VALIDATION | MQCMHO_VALIDATE => true,
            MQCMHO_NO_VALIDATION => false,
            options => return Err(bad_options(options)),
        };
        hmsg.required(Reason::HMSG_ERROR, "Hmsg")?.write(message_handles::create(hconn, validates_names)?);
        Ok(None)
    })
}

fn delete(_: &mut CallLog, hconn: MQHCONN, hmsg: Pointer<MQHMSG>, dmho: Pointer<MQDMHO>) -> VerbResult {
    on_connection(hconn, || {
        only(dmho.structure(Reason::DMHO_ERROR)?.load().Options, MQDMHO_NONE)?;
        message_handles::delete(hconn, hmsg.read().unwrap_or(MQHM_NONE))?;
        hmsg.write(MQHM_UNUSABLE_HMSG);
        Ok(None)
    })
}

/// Runs a call under the rules of its connection, if it has one.
fn on_connection(hconn: MQHCONN, body: impl FnOnce() -> VerbResult) -> VerbResult {
    if hconn == MQHC_UNASSOCIATED_HCONN { body() } else { handles::with(hconn, |_| body()) }
}

fn on_handle(hconn: MQHCONN, hmsg: MQHMSG, body: impl FnOnce(&mut HandleContents) -> VerbResult) -> VerbResult {
    on_connection(hconn, || message_handles::with(hconn, hmsg, body))
}

fn only(options: MQLONG, known: MQLONG) -> Result<(), Failure> {
    if options & !known == 0 { Ok(()) } else { Err(bad_options(options)) }
}

fn bad_options(options: MQLONG) -> Failure {
    Reason::OPTIONS_ERROR.because(format!("Options cannot be {options:#x}"))
}

/// `own` is the caller's code page.
fn read_name(call: &mut CallLog, name: Pointer<MQCHARV>, own: CodePage) -> Result<String, Failure> {
    let wrong_length = || {
        Reason::PROPERTY_NAME_LENGTH_ERR.because(format!("a name has from 1 to {MQ_MAX_PROPERTY_NAME_LENGTH} bytes"))
    };
    if let Some(MQCHARV { VSLength: length, VSCCSID: ccsid, .. }) = name.read() {
        if !(MQVS_NULL_TERMINATED..=MQ_MAX_PROPERTY_NAME_LENGTH).contains(&length) {
            return Err(wrong_length());
        }
        values::page(ccsid, MQENC_NATIVE, own, Reason::SOURCE_CCSID_ERROR)?;
    }
    let name = StringField::new("Name", Reason::PROPERTY_NAME_ERROR).read_alone(name, own)?;
    if name.is_empty() || name.len() > MQ_MAX_PROPERTY_NAME_LENGTH as usize {
        return Err(wrong_length());
    }
    call.set_object(&name);
    Ok(name)
}
