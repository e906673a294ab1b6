//! The attributes of protection rules, and where the queue manager's keys are.

use super::prelude::*;
use super::topic;

const RULES: Kinds = Kinds::of(&[ProtectionRule]);

const OPENMQI_PROTECTED_TYPE: i32 = 1910;
const OPENMQI_SEALED: i32 = 1911;
/// Text takes selectors from the far end of its own range, which IBM MQ leaves unused too.
const OPENMQI_PROTECTED_NAMES: i32 = 3910;
const OPENMQI_KEY_NAME: i32 = 3911;
const OPENMQI_KEY_DIRECTORY: i32 = 3912;

attributes! {
    from topic::END;

    PROTECT = OPENMQI_PROTECTED_NAMES: text(RULES, MQ_TOPIC_STR_LENGTH);
    PROTECTED_TYPE as "OBJTYPE" = OPENMQI_PROTECTED_TYPE: choice(RULES, &[("QUEUE", MQOT_Q), ("TOPIC", MQOT_TOPIC)]);
    KEY = OPENMQI_KEY_NAME: text(RULES, MAX_KEY_NAME_LENGTH as i32);
    SEALED = OPENMQI_SEALED: choice(RULES, &[("NO", 0), ("YES", 1)]).read_only();
    KEYDIR = OPENMQI_KEY_DIRECTORY: text(QMGR, 256);
}
