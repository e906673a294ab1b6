//! Checked copies of a put's MQMD and MQPMO, for the calls that cannot use the caller's own.

use super::pointers::{Pointer, StructureCopy, buffer_length, fields_of};
use openmqi_abi::*;
use openmqi_client::PutArguments;

pub(super) struct PutStructures {
    pub md: StructureCopy<MQMD>,
    pub pmo: StructureCopy<MQPMO>,
    has_descriptor: bool,
    length: usize,
    buffer: Pointer<u8>,
}

impl PutStructures {
    #[inline(always)]
    pub fn read(md: Pointer<MQMD>, pmo: Pointer<MQPMO>, length: MQLONG, buffer: Pointer<u8>) -> Result<Self, Failure> {
        let pmo = pmo.structure(Reason::PMO_ERROR)?.load();
        let has_message_handle = pmo.OriginalMsgHandle != MQHM_NONE || pmo.NewMsgHandle != MQHM_NONE;
        let checked = md.structure_if(!has_message_handle, Reason::MD_ERROR)?;
        let length = buffer_length(length, buffer)?;
        Ok(Self { md: checked.load(), pmo, has_descriptor: !md.is_null(), length, buffer })
    }

    pub fn arguments(&mut self, hconn: MQHCONN) -> PutArguments<'_> {
        PutArguments {
            hconn,
            ebcdic_ccsid: self.md.ebcdic().or(self.pmo.ebcdic()).map(|page| page.ccsid()),
            md: fields_of(&mut *self.md),
            pmo: fields_of(&mut *self.pmo),
            has_descriptor: self.has_descriptor,
            body: self.buffer.bytes(self.length),
        }
    }

    pub fn write_back(&self) {
        self.md.write_back();
        self.pmo.write_back();
    }
}
