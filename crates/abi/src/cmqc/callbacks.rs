//! Structures of asynchronous delivery.

use std::mem::offset_of;
use std::ptr::null_mut;

use crate::*;

/// What a callback is told about why it was called.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCBC {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub CallType: MQLONG,
    pub Hobj: MQHOBJ,
    pub CallbackArea: MQPTR,
    pub ConnectionArea: MQPTR,
    pub CompCode: MQLONG,
    pub Reason: MQLONG,
    pub State: MQLONG,
    pub DataLength: MQLONG,
    pub BufferLength: MQLONG,
    pub Flags: MQLONG,
    /// Version 2 starts here.
    pub ReconnectDelay: MQLONG,
}

impl Default for MQCBC {
    fn default() -> Self {
        Self {
            StrucId: *MQCBC_STRUC_ID,
            Version: MQCBC_VERSION_1,
            CallType: 0,
            Hobj: 0,
            CallbackArea: null_mut(),
            ConnectionArea: null_mut(),
            CompCode: MQCC_OK,
            Reason: MQRC_NONE,
            State: 0,
            DataLength: 0,
            BufferLength: 0,
            Flags: 0,
            ReconnectDelay: 0,
        }
    }
}

impl Structure for MQCBC {
    const STRUC_ID: [u8; 4] = *MQCBC_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, ReconnectDelay), size_of::<Self>()];
}

/// A callback, as registered with MQCB.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCBD {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub CallbackType: MQLONG,
    pub Options: MQLONG,
    pub CallbackArea: MQPTR,
    pub CallbackFunction: MQPTR,
    pub CallbackName: MQCHAR128,
    pub MaxMsgLength: MQLONG,
}

impl Default for MQCBD {
    fn default() -> Self {
        Self {
            StrucId: *MQCBD_STRUC_ID,
            Version: MQCBD_VERSION_1,
            CallbackType: MQCBT_MESSAGE_CONSUMER,
            Options: 0,
            CallbackArea: null_mut(),
            CallbackFunction: null_mut(),
            CallbackName: [0; 128],
            MaxMsgLength: MQCBD_FULL_MSG_LENGTH,
        }
    }
}

impl Structure for MQCBD {
    const STRUC_ID: [u8; 4] = *MQCBD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQCTL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCTLO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub Reserved: MQLONG,
    pub ConnectionArea: MQPTR,
}

impl Default for MQCTLO {
    fn default() -> Self {
        Self {
            StrucId: *MQCTLO_STRUC_ID,
            Version: MQCTLO_VERSION_1,
            Options: MQCTLO_NONE,
            Reserved: -1,
            ConnectionArea: null_mut(),
        }
    }
}

impl Structure for MQCTLO {
    const STRUC_ID: [u8; 4] = *MQCTLO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}
