//! What is needed to turn a bag into a PCF command: which parameters must come first, and which are lists.

use openmqi_abi::*;
use openmqi_admin::pcf;

/// The parameters that a command requires, in the order in which they must come.
pub(super) fn required(command: i32) -> Vec<i32> {
    pcf::required_for_plain_object(command).unwrap_or_else(|| required_for_others(command).to_vec())
}

fn required_for_others(command: i32) -> &'static [i32] {
    match command {
        MQCMD_CREATE_Q | MQCMD_CHANGE_Q => &[MQCA_Q_NAME, MQIA_Q_TYPE],
        MQCMD_COPY_Q => &[MQCACF_FROM_Q_NAME, MQCACF_TO_Q_NAME, MQIA_Q_TYPE],
        MQCMD_DELETE_Q | MQCMD_CLEAR_Q | MQCMD_RESET_Q_STATS => &[MQCA_Q_NAME],
        MQCMD_INQUIRE_Q | MQCMD_INQUIRE_Q_NAMES | MQCMD_INQUIRE_Q_STATUS => &[MQCA_Q_NAME],
        MQCMD_CREATE_CHANNEL | MQCMD_CHANGE_CHANNEL => &[MQCACH_CHANNEL_NAME, MQIACH_CHANNEL_TYPE],
        MQCMD_COPY_CHANNEL => &[MQCACF_FROM_CHANNEL_NAME, MQCACF_TO_CHANNEL_NAME, MQIACH_CHANNEL_TYPE],
        MQCMD_DELETE_CHANNEL | MQCMD_START_CHANNEL | MQCMD_STOP_CHANNEL => &[MQCACH_CHANNEL_NAME],
        MQCMD_INQUIRE_CHANNEL | MQCMD_INQUIRE_CHANNEL_NAMES | MQCMD_INQUIRE_CHANNEL_STATUS => &[MQCACH_CHANNEL_NAME],
        MQCMD_CREATE_TOPIC | MQCMD_CHANGE_TOPIC | MQCMD_DELETE_TOPIC => &[MQCA_TOPIC_NAME],
        MQCMD_INQUIRE_TOPIC | MQCMD_INQUIRE_TOPIC_NAMES => &[MQCA_TOPIC_NAME],
        MQCMD_CREATE_AUTH_INFO | MQCMD_CHANGE_AUTH_INFO => &[MQCA_AUTH_INFO_NAME, MQIA_AUTH_INFO_TYPE],
        MQCMD_DELETE_AUTH_INFO | MQCMD_INQUIRE_AUTH_INFO => &[MQCA_AUTH_INFO_NAME],
        MQCMD_ESCAPE => &[MQIACF_ESCAPE_TYPE, MQCACF_ESCAPE_TEXT],
        _ => &[],
    }
}

/// The inquiries that the command server does not have, each with the parameter that lists the attributes wanted.
const OTHER_ATTRIBUTE_LISTS: &[(i32, i32)] = &[
    (MQCMD_INQUIRE_AUTH_SERVICE, MQIACF_AUTH_SERVICE_ATTRS),
    (MQCMD_INQUIRE_CLUSTER_Q_MGR, MQIACF_CLUSTER_Q_MGR_ATTRS),
    (MQCMD_INQUIRE_COMM_INFO, MQIACF_COMM_INFO_ATTRS),
];

pub(super) fn attribute_list(command: i32) -> Result<i32, Failure> {
    let other = OTHER_ATTRIBUTE_LISTS.iter().find(|&&(inquiry, _)| inquiry == command).map(|&(_, list)| list);
    pcf::attribute_list_of(command)
        .or(other)
        .ok_or_else(|| Reason::INQUIRY_COMMAND_ERROR.because(format!("command {command} takes no attribute list")))
}

/// Whether a command takes this parameter as a list even when it has one value.
pub(super) fn is_list(selector: i32) -> bool {
    pcf::is_attribute_list(selector)
        || OTHER_ATTRIBUTE_LISTS.iter().any(|&(_, list)| list == selector)
        || matches!(
            selector,
            MQCA_NAMES
                | MQCACF_GROUP_ENTITY_NAMES
                | MQCACF_PRINCIPAL_ENTITY_NAMES
                | MQCACH_CONNECTION_NAME_LIST
                | MQCACH_MCA_USER_ID_LIST
                | MQIACF_AUTH_ADD_AUTHS
                | MQIACF_AUTH_REMOVE_AUTHS
                | MQIACH_HDR_COMPRESSION
                | MQIACH_MSG_COMPRESSION
        )
}
