//! The message descriptor: an MQMD with no version, and no text but ASCII.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Id, Name, Padded};
use openmqi_abi::*;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Descriptor {
    pub report: i32,
    pub message_type: i32,
    /// Tenths of a second, or MQEI_UNLIMITED.
    pub expiry: i32,
    pub feedback: i32,
    pub data: Representation,
    pub priority: i32,
    pub persistence: i32,
    pub message_id: Id,
    pub correlation_id: Id,
    pub backout_count: i32,
    pub reply_to_queue: Name,
    pub reply_to_queue_manager: Name,
    pub context: Context,
    pub group: Group,
}

/// How some data is to be read. A descriptor has one for the body, and each header one for what follows it.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Representation {
    pub encoding: i32,
    pub ccsid: i32,
    pub format: Padded<8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Context {
    pub identity: Identity,
    pub origin: Origin,
}

/// On whose behalf a message was put.
#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Identity {
    pub user: Padded<12>,
    pub accounting_token: [u8; 32],
    pub data: Padded<32>,
}

/// Which program put a message, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Origin {
    pub application_type: i32,
    pub application: Padded<28>,
    pub date: Padded<8>,
    pub time: Padded<8>,
    pub data: Padded<4>,
}

/// The fields that version 2 of the MQMD adds.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Group {
    pub id: Id,
    pub sequence_number: i32,
    pub offset: i32,
    pub flags: i32,
    pub original_length: i32,
}

impl Descriptor {
    pub fn is_persistent(&self) -> bool {
        self.persistence == MQPER_PERSISTENT
    }
}

impl Default for Descriptor {
    fn default() -> Self {
        Self::from(&MQMD::default())
    }
}

impl Default for Group {
    fn default() -> Self {
        Self { id: Id::NONE, sequence_number: 1, offset: 0, flags: MQMF_NONE, original_length: MQOL_UNDEFINED }
    }
}

impl From<&MQMD> for Descriptor {
    #[inline]
    fn from(md: &MQMD) -> Self {
        let identity = Identity {
            user: Padded::of_field(&md.UserIdentifier),
            accounting_token: md.AccountingToken,
            data: Padded::of_field(&md.ApplIdentityData),
        };
        let origin = Origin {
            application_type: md.PutApplType,
            application: Padded::of_field(&md.PutApplName),
            date: Padded::of_field(&md.PutDate),
            time: Padded::of_field(&md.PutTime),
            data: Padded::of_field(&md.ApplOriginData),
        };
        Self {
            report: md.Report,
            message_type: md.MsgType,
            expiry: md.Expiry,
            feedback: md.Feedback,
            data: Representation {
                encoding: md.Encoding,
                ccsid: md.CodedCharSetId,
                format: Padded::of_field(&md.Format),
            },
            priority: md.Priority,
            persistence: md.Persistence,
            message_id: Id(md.MsgId),
            correlation_id: Id(md.CorrelId),
            backout_count: md.BackoutCount,
            reply_to_queue: Padded::of_field(&md.ReplyToQ),
            reply_to_queue_manager: Padded::of_field(&md.ReplyToQMgr),
            context: Context { identity, origin },
            group: Group {
                id: Id(md.GroupId),
                sequence_number: md.MsgSeqNumber,
                offset: md.Offset,
                flags: md.MsgFlags,
                original_length: md.OriginalLength,
            },
        }
    }
}

impl Descriptor {
    /// Fills in every field but StrucId and Version.
    pub fn write_to(&self, md: &mut MQMD) {
        md.Report = self.report;
        md.MsgType = self.message_type;
        md.Expiry = self.expiry;
        md.Feedback = self.feedback;
        md.Encoding = self.data.encoding;
        md.CodedCharSetId = self.data.ccsid;
        md.Format = self.data.format.0;
        md.Priority = self.priority;
        md.Persistence = self.persistence;
        md.MsgId = self.message_id.0;
        md.CorrelId = self.correlation_id.0;
        md.BackoutCount = self.backout_count;
        md.ReplyToQ = self.reply_to_queue.0;
        md.ReplyToQMgr = self.reply_to_queue_manager.0;
        self.context.write_to(md);
        md.GroupId = self.group.id.0;
        md.MsgSeqNumber = self.group.sequence_number;
        md.Offset = self.group.offset;
        md.MsgFlags = self.group.flags;
        md.OriginalLength = self.group.original_length;
    }
}

impl Context {
    #[inline]
    pub fn write_to(&self, md: &mut MQMD) {
        md.UserIdentifier = self.identity.user.0;
        md.AccountingToken = self.identity.accounting_token;
        md.ApplIdentityData = self.identity.data.0;
        md.PutApplType = self.origin.application_type;
        md.PutApplName = self.origin.application.0;
        md.PutDate = self.origin.date.0;
        md.PutTime = self.origin.time.0;
        md.ApplOriginData = self.origin.data.0;
    }
}
