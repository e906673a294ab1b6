//! Tags and values of the name/value string in an MQRFH. A `_B` form has a blank on each side.

pub const MQPS_COMMAND: &[u8; 11] = b"MQPSCommand";
pub const MQPS_COMMAND_B: &[u8; 13] = b" MQPSCommand ";
pub const MQPS_TOPIC: &[u8; 9] = b"MQPSTopic";
pub const MQPS_TOPIC_B: &[u8; 11] = b" MQPSTopic ";
pub const MQPS_STREAM_NAME: &[u8; 14] = b"MQPSStreamName";
pub const MQPS_STREAM_NAME_B: &[u8; 16] = b" MQPSStreamName ";
pub const MQPS_PUBLICATION_OPTIONS: &[u8; 11] = b"MQPSPubOpts";
pub const MQPS_PUBLICATION_OPTIONS_B: &[u8; 13] = b" MQPSPubOpts ";
pub const MQPS_REGISTRATION_OPTIONS: &[u8; 11] = b"MQPSRegOpts";
pub const MQPS_REGISTRATION_OPTIONS_B: &[u8; 13] = b" MQPSRegOpts ";

pub const MQPS_PUBLISH: &[u8; 7] = b"Publish";
pub const MQPS_REGISTER_SUBSCRIBER: &[u8; 6] = b"RegSub";
pub const MQPS_DEREGISTER_SUBSCRIBER: &[u8; 8] = b"DeregSub";
pub const MQPS_NO_REGISTRATION: &[u8; 5] = b"NoReg";
