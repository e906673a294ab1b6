//! The parts of a PCF message. An array of one element stands for data of any length.

use crate::*;

/// Starts a PCF message.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFH {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Version: MQLONG,
    pub Command: MQLONG,
    pub MsgSeqNumber: MQLONG,
    pub Control: MQLONG,
    pub CompCode: MQLONG,
    pub Reason: MQLONG,
    pub ParameterCount: MQLONG,
}

impl Default for MQCFH {
    fn default() -> Self {
        Self {
            Type: MQCFT_COMMAND,
            StrucLength: MQCFH_STRUC_LENGTH,
            Version: MQCFH_VERSION_1,
            Command: MQCMD_NONE,
            MsgSeqNumber: 1,
            Control: MQCFC_LAST,
            CompCode: MQCC_OK,
            Reason: MQRC_NONE,
            ParameterCount: 0,
        }
    }
}

/// A filter on a byte-string parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFBF {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Operator: MQLONG,
    pub FilterValueLength: MQLONG,
    pub FilterValue: [MQBYTE; 1],
}

impl Default for MQCFBF {
    fn default() -> Self {
        Self {
            Type: MQCFT_BYTE_STRING_FILTER,
            StrucLength: MQCFBF_STRUC_LENGTH_FIXED,
            Parameter: 0,
            Operator: 0,
            FilterValueLength: 0,
            FilterValue: [0; 1],
        }
    }
}

/// A byte-string parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFBS {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub StringLength: MQLONG,
    pub String: [MQBYTE; 1],
}

impl Default for MQCFBS {
    fn default() -> Self {
        Self {
            Type: MQCFT_BYTE_STRING,
            StrucLength: MQCFBS_STRUC_LENGTH_FIXED,
            Parameter: 0,
            StringLength: 0,
            String: [0; 1],
        }
    }
}

/// Starts a group of parameters.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFGR {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub ParameterCount: MQLONG,
}

impl Default for MQCFGR {
    fn default() -> Self {
        Self { Type: MQCFT_GROUP, StrucLength: MQCFGR_STRUC_LENGTH, Parameter: 0, ParameterCount: 0 }
    }
}

/// A filter on an integer parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFIF {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Operator: MQLONG,
    pub FilterValue: MQLONG,
}

impl Default for MQCFIF {
    fn default() -> Self {
        Self { Type: MQCFT_INTEGER_FILTER, StrucLength: MQCFIF_STRUC_LENGTH, Parameter: 0, Operator: 0, FilterValue: 0 }
    }
}

/// A list of integers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFIL {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Count: MQLONG,
    pub Values: [MQLONG; 1],
}

impl Default for MQCFIL {
    fn default() -> Self {
        Self {
            Type: MQCFT_INTEGER_LIST,
            StrucLength: MQCFIL_STRUC_LENGTH_FIXED,
            Parameter: 0,
            Count: 0,
            Values: [0; 1],
        }
    }
}

/// A list of 64-bit integers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFIL64 {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Count: MQLONG,
    pub Values: [MQINT64; 1],
}

impl Default for MQCFIL64 {
    fn default() -> Self {
        Self {
            Type: MQCFT_INTEGER64_LIST,
            StrucLength: MQCFIL64_STRUC_LENGTH_FIXED,
            Parameter: 0,
            Count: 0,
            Values: [0; 1],
        }
    }
}

/// An integer parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFIN {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Value: MQLONG,
}

impl Default for MQCFIN {
    fn default() -> Self {
        Self { Type: MQCFT_INTEGER, StrucLength: MQCFIN_STRUC_LENGTH, Parameter: 0, Value: 0 }
    }
}

/// A 64-bit integer parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFIN64 {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Reserved: MQLONG,
    pub Value: MQINT64,
}

impl Default for MQCFIN64 {
    fn default() -> Self {
        Self { Type: MQCFT_INTEGER64, StrucLength: MQCFIN64_STRUC_LENGTH, Parameter: 0, Reserved: 0, Value: 0 }
    }
}

/// A filter on a string parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFSF {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub Operator: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub FilterValueLength: MQLONG,
    pub FilterValue: [MQCHAR; 1],
}

impl Default for MQCFSF {
    fn default() -> Self {
        Self {
            Type: MQCFT_STRING_FILTER,
            StrucLength: MQCFSF_STRUC_LENGTH_FIXED,
            Parameter: 0,
            Operator: 0,
            CodedCharSetId: MQCCSI_DEFAULT,
            FilterValueLength: 0,
            FilterValue: [0; 1],
        }
    }
}

/// A list of strings of one length.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFSL {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Count: MQLONG,
    pub StringLength: MQLONG,
    pub Strings: [MQCHAR; 1],
}

impl Default for MQCFSL {
    fn default() -> Self {
        Self {
            Type: MQCFT_STRING_LIST,
            StrucLength: MQCFSL_STRUC_LENGTH_FIXED,
            Parameter: 0,
            CodedCharSetId: MQCCSI_DEFAULT,
            Count: 0,
            StringLength: 0,
            Strings: [0; 1],
        }
    }
}

/// A string parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCFST {
    pub Type: MQLONG,
    pub StrucLength: MQLONG,
    pub Parameter: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub StringLength: MQLONG,
    pub String: [MQCHAR; 1],
}

impl Default for MQCFST {
    fn default() -> Self {
        Self {
            Type: MQCFT_STRING,
            StrucLength: MQCFST_STRUC_LENGTH_FIXED,
            Parameter: 0,
            CodedCharSetId: MQCCSI_DEFAULT,
            StringLength: 0,
            String: [0; 1],
        }
    }
}

/// Embeds PCF ahead of other data in a message.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQEPH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub PCFHeader: MQCFH,
}

impl Default for MQEPH {
    fn default() -> Self {
        Self {
            StrucId: *MQEPH_STRUC_ID,
            Version: MQEPH_VERSION_1,
            StrucLength: MQEPH_STRUC_LENGTH_FIXED,
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            PCFHeader: MQCFH::default(),
        }
    }
}

impl Structure for MQEPH {
    const STRUC_ID: [u8; 4] = *MQEPH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}
