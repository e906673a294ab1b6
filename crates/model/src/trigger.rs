//! The data of a trigger message: an MQTM on the initiation queue, and an MQTMC2 for the program that it starts.

use super::header::ByteOrder;
use super::{Name, Padded};
use openmqi_abi::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    pub queue: Name,
    pub process: Name,
    pub data: Padded<64>,
    pub application_type: i32,
    pub application: Padded<256>,
    pub environment: Padded<128>,
    pub user_data: Padded<128>,
}

impl Trigger {
    /// An MQTM in the native encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.laid_out(MQTM_STRUC_ID, MQTM_VERSION_1.to_ne_bytes(), self.application_type.to_ne_bytes())
    }

    /// `None` unless the bytes start with an MQTM whose text is not EBCDIC.
    pub fn from_bytes(bytes: &[u8], encoding: i32) -> Option<Self> {
        use std::mem::offset_of;
        let (order, bytes) = (ByteOrder::of(encoding)?, bytes.get(..size_of::<MQTM>())?);
        if !bytes.starts_with(MQTM_STRUC_ID) || order.read(bytes, offset_of!(MQTM, Version))? != MQTM_VERSION_1 {
            return None;
        }
        Some(Self {
            queue: Padded::new(&bytes[offset_of!(MQTM, QName)..]),
            process: Padded::new(&bytes[offset_of!(MQTM, ProcessName)..]),
            data: Padded::new(&bytes[offset_of!(MQTM, TriggerData)..]),
            application_type: order.read(bytes, offset_of!(MQTM, ApplType))?,
            application: Padded::new(&bytes[offset_of!(MQTM, ApplId)..]),
            environment: Padded::new(&bytes[offset_of!(MQTM, EnvData)..]),
            user_data: Padded::new(&bytes[offset_of!(MQTM, UserData)..]),
        })
    }

    /// An MQTMC2. It holds no NUL, so it can be a program's argument.
    pub fn to_characters(&self, queue_manager: Name) -> Vec<u8> {
        let mut characters = self.laid_out(MQTMC_STRUC_ID, *MQTMC_VERSION_2, Padded::BLANK.0);
        characters.extend(queue_manager.0);
        characters
    }

    fn laid_out(&self, id: &[u8; 4], version: [u8; 4], application_type: [u8; 4]) -> Vec<u8> {
        let Self { queue, process, data, application, environment, user_data, .. } = self;
        [
            &id[..],
            &version,
            &queue.0,
            &process.0,
            &data.0,
            &application_type,
            &application.0,
            &environment.0,
            &user_data.0,
        ]
        .concat()
    }
}
