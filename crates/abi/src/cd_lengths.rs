//! The lengths of the versions of the MQCD, which has no StrucId and so is not a [`Structure`].

use super::*;

/// The bytes of an MQCD at each version. Its StrucLength is not to be trusted.
pub const CD_LENGTHS: [MQLONG; 13] = [
    MQCD_LENGTH_1,
    MQCD_LENGTH_2,
    MQCD_LENGTH_3,
    MQCD_LENGTH_4,
    MQCD_LENGTH_5,
    MQCD_LENGTH_6,
    MQCD_LENGTH_7,
    MQCD_LENGTH_8,
    MQCD_LENGTH_9,
    MQCD_LENGTH_10,
    MQCD_LENGTH_11,
    MQCD_LENGTH_12,
    MQCD_LENGTH_13,
];
