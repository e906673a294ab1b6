//! Structures that travel inside message data.

use std::mem::offset_of;

use crate::*;

/// Precedes a message for the CICS bridge.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCIH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub ReturnCode: MQLONG,
    pub CompCode: MQLONG,
    pub Reason: MQLONG,
    pub UOWControl: MQLONG,
    pub GetWaitInterval: MQLONG,
    pub LinkType: MQLONG,
    pub OutputDataLength: MQLONG,
    pub FacilityKeepTime: MQLONG,
    pub ADSDescriptor: MQLONG,
    pub ConversationalTask: MQLONG,
    pub TaskEndStatus: MQLONG,
    pub Facility: MQBYTE8,
    pub Function: MQCHAR4,
    pub AbendCode: MQCHAR4,
    pub Authenticator: MQCHAR8,
    pub Reserved1: MQCHAR8,
    pub ReplyToFormat: MQCHAR8,
    pub RemoteSysId: MQCHAR4,
    pub RemoteTransId: MQCHAR4,
    pub TransactionId: MQCHAR4,
    pub FacilityLike: MQCHAR4,
    pub AttentionId: MQCHAR4,
    pub StartCode: MQCHAR4,
    pub CancelCode: MQCHAR4,
    pub NextTransactionId: MQCHAR4,
    pub Reserved2: MQCHAR8,
    pub Reserved3: MQCHAR8,
    /// Version 2 starts here.
    pub CursorPosition: MQLONG,
    pub ErrorOffset: MQLONG,
    pub InputItem: MQLONG,
    pub Reserved4: MQLONG,
}

impl Default for MQCIH {
    fn default() -> Self {
        Self {
            StrucId: *MQCIH_STRUC_ID,
            Version: MQCIH_VERSION_2,
            StrucLength: MQCIH_CURRENT_LENGTH,
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            ReturnCode: 0,
            CompCode: MQCC_OK,
            Reason: MQRC_NONE,
            UOWControl: MQCUOWC_ONLY,
            GetWaitInterval: MQCGWI_DEFAULT,
            LinkType: MQCLT_PROGRAM,
            OutputDataLength: MQCODL_AS_INPUT,
            FacilityKeepTime: 0,
            ADSDescriptor: 0,
            ConversationalTask: 0,
            TaskEndStatus: 0,
            Facility: [0; 8],
            Function: [b' '; 4],
            AbendCode: [b' '; 4],
            Authenticator: [b' '; 8],
            Reserved1: [b' '; 8],
            ReplyToFormat: *MQFMT_NONE,
            RemoteSysId: [b' '; 4],
            RemoteTransId: [b' '; 4],
            TransactionId: [b' '; 4],
            FacilityLike: [b' '; 4],
            AttentionId: [b' '; 4],
            StartCode: [b' '; 4],
            CancelCode: [b' '; 4],
            NextTransactionId: [b' '; 4],
            Reserved2: [b' '; 8],
            Reserved3: [b' '; 8],
            CursorPosition: 0,
            ErrorOffset: 0,
            InputItem: 0,
            Reserved4: 0,
        }
    }
}

impl Structure for MQCIH {
    const STRUC_ID: [u8; 4] = *MQCIH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, CursorPosition), size_of::<Self>()];
}

/// Precedes a distribution-list message on a transmission queue.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQDH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub PutMsgRecFields: MQLONG,
    pub RecsPresent: MQLONG,
    pub ObjectRecOffset: MQLONG,
    pub PutMsgRecOffset: MQLONG,
}

impl Default for MQDH {
    fn default() -> Self {
        Self {
            StrucId: *MQDH_STRUC_ID,
            Version: MQDH_VERSION_1,
            StrucLength: 0,
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            PutMsgRecFields: 0,
            RecsPresent: 0,
            ObjectRecOffset: 0,
            PutMsgRecOffset: 0,
        }
    }
}

impl Structure for MQDH {
    const STRUC_ID: [u8; 4] = *MQDH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Precedes a dead letter, saying where it was going and why it did not arrive.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQDLH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Reason: MQLONG,
    pub DestQName: MQCHAR48,
    pub DestQMgrName: MQCHAR48,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub PutApplType: MQLONG,
    pub PutApplName: MQCHAR28,
    pub PutDate: MQCHAR8,
    pub PutTime: MQCHAR8,
}

impl Default for MQDLH {
    fn default() -> Self {
        Self {
            StrucId: *MQDLH_STRUC_ID,
            Version: MQDLH_VERSION_1,
            Reason: MQRC_NONE,
            DestQName: [0; 48],
            DestQMgrName: [0; 48],
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            PutApplType: MQAT_NO_CONTEXT,
            PutApplName: [0; 28],
            PutDate: [0; 8],
            PutTime: [0; 8],
        }
    }
}

impl Structure for MQDLH {
    const STRUC_ID: [u8; 4] = *MQDLH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Precedes a message for the IMS bridge.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQIIH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub LTermOverride: MQCHAR8,
    pub MFSMapName: MQCHAR8,
    pub ReplyToFormat: MQCHAR8,
    pub Authenticator: MQCHAR8,
    pub TranInstanceId: MQBYTE16,
    pub TranState: MQCHAR,
    pub CommitMode: MQCHAR,
    pub SecurityScope: MQCHAR,
    pub Reserved: MQCHAR,
}

impl Default for MQIIH {
    fn default() -> Self {
        Self {
            StrucId: *MQIIH_STRUC_ID,
            Version: MQIIH_VERSION_1,
            StrucLength: MQIIH_CURRENT_LENGTH,
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            LTermOverride: [b' '; 8],
            MFSMapName: [b' '; 8],
            ReplyToFormat: *MQFMT_NONE,
            Authenticator: [b' '; 8],
            TranInstanceId: [0; 16],
            TranState: b' ',
            CommitMode: b'0',
            SecurityScope: b'C',
            Reserved: b' ',
        }
    }
}

impl Structure for MQIIH {
    const STRUC_ID: [u8; 4] = *MQIIH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Carries the descriptor's version 2 fields in the data, for a program that uses version 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQMDE {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub GroupId: MQBYTE24,
    pub MsgSeqNumber: MQLONG,
    pub Offset: MQLONG,
    pub MsgFlags: MQLONG,
    pub OriginalLength: MQLONG,
}

impl Default for MQMDE {
    fn default() -> Self {
        Self {
            StrucId: *MQMDE_STRUC_ID,
            Version: MQMDE_VERSION_2,
            StrucLength: MQMDE_CURRENT_LENGTH,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            GroupId: [0; 24],
            MsgSeqNumber: 1,
            Offset: 0,
            MsgFlags: MQMF_NONE,
            OriginalLength: MQOL_UNDEFINED,
        }
    }
}

impl Structure for MQMDE {
    const STRUC_ID: [u8; 4] = *MQMDE_STRUC_ID;
    const LENGTHS: &'static [usize] = &[0, size_of::<Self>()];
}

/// Precedes a string of names and values.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQRFH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
}

impl Default for MQRFH {
    fn default() -> Self {
        Self {
            StrucId: *MQRFH_STRUC_ID,
            Version: MQRFH_VERSION_1,
            StrucLength: MQRFH_STRUC_LENGTH_FIXED,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
        }
    }
}

impl Structure for MQRFH {
    const STRUC_ID: [u8; 4] = *MQRFH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Precedes folders of properties, each a length and its XML.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQRFH2 {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub NameValueCCSID: MQLONG,
}

impl Default for MQRFH2 {
    fn default() -> Self {
        Self {
            StrucId: *MQRFH_STRUC_ID,
            Version: MQRFH_VERSION_2,
            StrucLength: MQRFH2_CURRENT_LENGTH,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_INHERIT,
            Format: *MQFMT_NONE,
            Flags: 0,
            NameValueCCSID: 1208,
        }
    }
}

impl Structure for MQRFH2 {
    const STRUC_ID: [u8; 4] = *MQRFH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[0, size_of::<Self>()];
}

/// Refers to data that is kept outside the message.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQRMH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub ObjectType: MQCHAR8,
    pub ObjectInstanceId: MQBYTE24,
    pub SrcEnvLength: MQLONG,
    pub SrcEnvOffset: MQLONG,
    pub SrcNameLength: MQLONG,
    pub SrcNameOffset: MQLONG,
    pub DestEnvLength: MQLONG,
    pub DestEnvOffset: MQLONG,
    pub DestNameLength: MQLONG,
    pub DestNameOffset: MQLONG,
    pub DataLogicalLength: MQLONG,
    pub DataLogicalOffset: MQLONG,
    pub DataLogicalOffset2: MQLONG,
}

impl Default for MQRMH {
    fn default() -> Self {
        Self {
            StrucId: *MQRMH_STRUC_ID,
            Version: MQRMH_VERSION_1,
            StrucLength: 0,
            Encoding: MQENC_NATIVE,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            ObjectType: [b' '; 8],
            ObjectInstanceId: [0; 24],
            SrcEnvLength: 0,
            SrcEnvOffset: 0,
            SrcNameLength: 0,
            SrcNameOffset: 0,
            DestEnvLength: 0,
            DestEnvOffset: 0,
            DestNameLength: 0,
            DestNameOffset: 0,
            DataLogicalLength: 0,
            DataLogicalOffset: 0,
            DataLogicalOffset2: 0,
        }
    }
}

impl Structure for MQRMH {
    const STRUC_ID: [u8; 4] = *MQRMH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// A trigger message.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQTM {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub QName: MQCHAR48,
    pub ProcessName: MQCHAR48,
    pub TriggerData: MQCHAR64,
    pub ApplType: MQLONG,
    pub ApplId: MQCHAR256,
    pub EnvData: MQCHAR128,
    pub UserData: MQCHAR128,
}

impl Default for MQTM {
    fn default() -> Self {
        Self {
            StrucId: *MQTM_STRUC_ID,
            Version: MQTM_VERSION_1,
            QName: [0; 48],
            ProcessName: [0; 48],
            TriggerData: [0; 64],
            ApplType: 0,
            ApplId: [0; 256],
            EnvData: [0; 128],
            UserData: [0; 128],
        }
    }
}

impl Structure for MQTM {
    const STRUC_ID: [u8; 4] = *MQTM_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// A trigger message all in characters, as a triggered program receives it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQTMC2 {
    pub StrucId: MQCHAR4,
    pub Version: MQCHAR4,
    pub QName: MQCHAR48,
    pub ProcessName: MQCHAR48,
    pub TriggerData: MQCHAR64,
    pub ApplType: MQCHAR4,
    pub ApplId: MQCHAR256,
    pub EnvData: MQCHAR128,
    pub UserData: MQCHAR128,
    /// Version 2 starts here.
    pub QMgrName: MQCHAR48,
}

impl Default for MQTMC2 {
    fn default() -> Self {
        Self {
            StrucId: *MQTMC_STRUC_ID,
            Version: *MQTMC_VERSION_2,
            QName: [0; 48],
            ProcessName: [0; 48],
            TriggerData: [0; 64],
            ApplType: [0; 4],
            ApplId: [0; 256],
            EnvData: [0; 128],
            UserData: [0; 128],
            QMgrName: [0; 48],
        }
    }
}

impl Structure for MQTMC2 {
    const STRUC_ID: [u8; 4] = *MQTMC_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, QMgrName), size_of::<Self>()];
}

/// Precedes a message for a workload manager.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQWIH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub StrucLength: MQLONG,
    pub Encoding: MQLONG,
    pub CodedCharSetId: MQLONG,
    pub Format: MQCHAR8,
    pub Flags: MQLONG,
    pub ServiceName: MQCHAR32,
    pub ServiceStep: MQCHAR8,
    pub MsgToken: MQBYTE16,
    pub Reserved: MQCHAR32,
}

impl Default for MQWIH {
    fn default() -> Self {
        Self {
            StrucId: *MQWIH_STRUC_ID,
            Version: MQWIH_VERSION_1,
            StrucLength: MQWIH_CURRENT_LENGTH,
            Encoding: 0,
            CodedCharSetId: MQCCSI_UNDEFINED,
            Format: *MQFMT_NONE,
            Flags: 0,
            ServiceName: [b' '; 32],
            ServiceStep: [b' '; 8],
            MsgToken: [0; 16],
            Reserved: [b' '; 32],
        }
    }
}

impl Structure for MQWIH {
    const STRUC_ID: [u8; 4] = *MQWIH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Precedes a message on a transmission queue.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQXQH {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub RemoteQName: MQCHAR48,
    pub RemoteQMgrName: MQCHAR48,
    pub MsgDesc: MQMD1,
}

impl Default for MQXQH {
    fn default() -> Self {
        Self {
            StrucId: *MQXQH_STRUC_ID,
            Version: MQXQH_VERSION_1,
            RemoteQName: [0; 48],
            RemoteQMgrName: [0; 48],
            MsgDesc: MQMD1::default(),
        }
    }
}

impl Structure for MQXQH {
    const STRUC_ID: [u8; 4] = *MQXQH_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}
