//! The message descriptor, and the options for putting and getting.

use std::mem::offset_of;
use std::ptr::null_mut;

use crate::*;

/// Options of MQGET.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQGMO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub WaitInterval: MQLONG,
    pub Signal1: MQLONG,
    pub Signal2: MQLONG,
    pub ResolvedQName: MQCHAR48,
    /// Version 2 starts here.
    pub MatchOptions: MQLONG,
    pub GroupStatus: MQCHAR,
    pub SegmentStatus: MQCHAR,
    pub Segmentation: MQCHAR,
    pub Reserved1: MQCHAR,
    /// Version 3 starts here.
    pub MsgToken: MQBYTE16,
    pub ReturnedLength: MQLONG,
    /// Version 4 starts here.
    pub Reserved2: MQLONG,
    pub MsgHandle: MQHMSG,
}

impl Default for MQGMO {
    fn default() -> Self {
        Self {
            StrucId: *MQGMO_STRUC_ID,
            Version: MQGMO_VERSION_1,
            Options: MQGMO_NONE,
            WaitInterval: 0,
            Signal1: 0,
            Signal2: 0,
            ResolvedQName: [0; 48],
            MatchOptions: MQMO_MATCH_MSG_ID | MQMO_MATCH_CORREL_ID,
            GroupStatus: MQGS_NOT_IN_GROUP,
            SegmentStatus: MQSS_NOT_A_SEGMENT,
            Segmentation: MQSEG_INHIBITED,
            Reserved1: b' ',
            MsgToken: [0; 16],
            ReturnedLength: MQRL_UNDEFINED,
            Reserved2: 0,
            MsgHandle: MQHM_NONE,
        }
    }
}

impl Structure for MQGMO {
    const STRUC_ID: [u8; 4] = *MQGMO_STRUC_ID;
    const LENGTHS: &'static [usize] =
        &[offset_of!(Self, MatchOptions), offset_of!(Self, MsgToken), offset_of!(Self, Reserved2), size_of::<Self>()];
}

/// The message descriptor.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQMD {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Report: MQLONG,
    pub MsgType: MQLONG,
    pub Expiry: MQLONG,
    pub Feedback: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Priority: MQLONG,
    pub Persistence: MQLONG,
    pub MsgId: MQBYTE24,
    pub CorrelId: MQBYTE24,
    pub BackoutCount: MQLONG,
    pub ReplyToQ: MQCHAR48,
    pub ReplyToQMgr: MQCHAR48,
    pub UserIdentifier: MQCHAR12,
    pub AccountingToken: MQBYTE32,
    pub ApplIdentityData: MQCHAR32,
    pub PutApplType: MQLONG,
    pub PutApplName: MQCHAR28,
    pub PutDate: MQCHAR8,
    pub PutTime: MQCHAR8,
    pub ApplOriginData: MQCHAR4,
    /// Version 2 starts here.
    pub GroupId: MQBYTE24,
    pub MsgSeqNumber: MQLONG,
    pub Offset: MQLONG,
    pub MsgFlags: MQLONG,
    pub OriginalLength: MQLONG,
}

impl Default for MQMD {
    fn default() -> Self {
        Self {
            StrucId: *MQMD_STRUC_ID,
            Version: MQMD_VERSION_1,
            Report: MQRO_NONE,
            MsgType: MQMT_DATAGRAM,
            Expiry: MQEI_UNLIMITED,
            Feedback: MQFB_NONE,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_Q_MGR,
            Format: *MQFMT_NONE,
            Priority: MQPRI_PRIORITY_AS_Q_DEF,
            Persistence: MQPER_PERSISTENCE_AS_Q_DEF,
            MsgId: [0; 24],
            CorrelId: [0; 24],
            BackoutCount: 0,
            ReplyToQ: [0; 48],
            ReplyToQMgr: [0; 48],
            UserIdentifier: [0; 12],
            AccountingToken: [0; 32],
            ApplIdentityData: [0; 32],
            PutApplType: MQAT_NO_CONTEXT,
            PutApplName: [0; 28],
            PutDate: [0; 8],
            PutTime: [0; 8],
            ApplOriginData: [0; 4],
            GroupId: [0; 24],
            MsgSeqNumber: 1,
            Offset: 0,
            MsgFlags: MQMF_NONE,
            OriginalLength: MQOL_UNDEFINED,
        }
    }
}

impl Structure for MQMD {
    const STRUC_ID: [u8; 4] = *MQMD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, GroupId), size_of::<Self>()];
}

/// The message descriptor, fixed at version 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQMD1 {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Report: MQLONG,
    pub MsgType: MQLONG,
    pub Expiry: MQLONG,
    pub Feedback: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Priority: MQLONG,
    pub Persistence: MQLONG,
    pub MsgId: MQBYTE24,
    pub CorrelId: MQBYTE24,
    pub BackoutCount: MQLONG,
    pub ReplyToQ: MQCHAR48,
    pub ReplyToQMgr: MQCHAR48,
    pub UserIdentifier: MQCHAR12,
    pub AccountingToken: MQBYTE32,
    pub ApplIdentityData: MQCHAR32,
    pub PutApplType: MQLONG,
    pub PutApplName: MQCHAR28,
    pub PutDate: MQCHAR8,
    pub PutTime: MQCHAR8,
    pub ApplOriginData: MQCHAR4,
}

impl Default for MQMD1 {
    fn default() -> Self {
        Self {
            StrucId: *MQMD_STRUC_ID,
            Version: MQMD_VERSION_1,
            Report: MQRO_NONE,
            MsgType: MQMT_DATAGRAM,
            Expiry: MQEI_UNLIMITED,
            Feedback: MQFB_NONE,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_Q_MGR,
            Format: *MQFMT_NONE,
            Priority: MQPRI_PRIORITY_AS_Q_DEF,
            Persistence: MQPER_PERSISTENCE_AS_Q_DEF,
            MsgId: [0; 24],
            CorrelId: [0; 24],
            BackoutCount: 0,
            ReplyToQ: [0; 48],
            ReplyToQMgr: [0; 48],
            UserIdentifier: [0; 12],
            AccountingToken: [0; 32],
            ApplIdentityData: [0; 32],
            PutApplType: MQAT_NO_CONTEXT,
            PutApplName: [0; 28],
            PutDate: [0; 8],
            PutTime: [0; 8],
            ApplOriginData: [0; 4],
        }
    }
}

impl Structure for MQMD1 {
    const STRUC_ID: [u8; 4] = *MQMD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// The message descriptor, starting out at version 2.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQMD2 {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Report: MQLONG,
    pub MsgType: MQLONG,
    pub Expiry: MQLONG,
    pub Feedback: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Priority: MQLONG,
    pub Persistence: MQLONG,
    pub MsgId: MQBYTE24,
    pub CorrelId: MQBYTE24,
    pub BackoutCount: MQLONG,
    pub ReplyToQ: MQCHAR48,
    pub ReplyToQMgr: MQCHAR48,
    pub UserIdentifier: MQCHAR12,
    pub AccountingToken: MQBYTE32,
    pub ApplIdentityData: MQCHAR32,
    pub PutApplType: MQLONG,
    pub PutApplName: MQCHAR28,
    pub PutDate: MQCHAR8,
    pub PutTime: MQCHAR8,
    pub ApplOriginData: MQCHAR4,
    /// Version 2 starts here.
    pub GroupId: MQBYTE24,
    pub MsgSeqNumber: MQLONG,
    pub Offset: MQLONG,
    pub MsgFlags: MQLONG,
    pub OriginalLength: MQLONG,
}

impl Default for MQMD2 {
    fn default() -> Self {
        Self {
            StrucId: *MQMD_STRUC_ID,
            Version: MQMD_VERSION_2,
            Report: MQRO_NONE,
            MsgType: MQMT_DATAGRAM,
            Expiry: MQEI_UNLIMITED,
            Feedback: MQFB_NONE,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_Q_MGR,
            Format: *MQFMT_NONE,
            Priority: MQPRI_PRIORITY_AS_Q_DEF,
            Persistence: MQPER_PERSISTENCE_AS_Q_DEF,
            MsgId: [0; 24],
            CorrelId: [0; 24],
            BackoutCount: 0,
            ReplyToQ: [0; 48],
            ReplyToQMgr: [0; 48],
            UserIdentifier: [0; 12],
            AccountingToken: [0; 32],
            ApplIdentityData: [0; 32],
            PutApplType: MQAT_NO_CONTEXT,
            PutApplName: [0; 28],
            PutDate: [0; 8],
            PutTime: [0; 8],
            ApplOriginData: [0; 4],
            GroupId: [0; 24],
            MsgSeqNumber: 1,
            Offset: 0,
            MsgFlags: MQMF_NONE,
            OriginalLength: MQOL_UNDEFINED,
        }
    }
}

impl Structure for MQMD2 {
    const STRUC_ID: [u8; 4] = *MQMD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, GroupId), size_of::<Self>()];
}

/// Options of MQPUT and MQPUT1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQPMO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub Timeout: MQLONG,
    pub Context: MQHOBJ,
    pub KnownDestCount: MQLONG,
    pub UnknownDestCount: MQLONG,
    pub InvalidDestCount: MQLONG,
    pub ResolvedQName: MQCHAR48,
    pub ResolvedQMgrName: MQCHAR48,
    /// Version 2 starts here.
    pub RecsPresent: MQLONG,
    pub PutMsgRecFields: MQLONG,
    pub PutMsgRecOffset: MQLONG,
    pub ResponseRecOffset: MQLONG,
    pub PutMsgRecPtr: MQPTR,
    pub ResponseRecPtr: MQPTR,
    /// Version 3 starts here.
    pub OriginalMsgHandle: MQHMSG,
    pub NewMsgHandle: MQHMSG,
    pub Action: MQLONG,
    pub PubLevel: MQLONG,
}

impl Default for MQPMO {
    fn default() -> Self {
        Self {
            StrucId: *MQPMO_STRUC_ID,
            Version: MQPMO_VERSION_1,
            Options: MQPMO_NONE,
            Timeout: -1,
            Context: 0,
            KnownDestCount: 0,
            UnknownDestCount: 0,
            InvalidDestCount: 0,
            ResolvedQName: [0; 48],
            ResolvedQMgrName: [0; 48],
            RecsPresent: 0,
            PutMsgRecFields: 0,
            PutMsgRecOffset: 0,
            ResponseRecOffset: 0,
            PutMsgRecPtr: null_mut(),
            ResponseRecPtr: null_mut(),
            OriginalMsgHandle: MQHM_NONE,
            NewMsgHandle: MQHM_NONE,
            Action: MQACTP_NEW,
            PubLevel: 9,
        }
    }
}

impl Structure for MQPMO {
    const STRUC_ID: [u8; 4] = *MQPMO_STRUC_ID;
    const LENGTHS: &'static [usize] =
        &[offset_of!(Self, RecsPresent), offset_of!(Self, OriginalMsgHandle), size_of::<Self>()];
}
