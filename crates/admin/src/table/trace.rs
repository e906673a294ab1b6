//! The attributes of the filters that choose what is audited.

use super::prelude::*;
use super::protection;

const TRACES: Kinds = Kinds::of(&[Trace]);

const OPENMQI_TRACE_BODIES: i32 = 1920;
const OPENMQI_TRACE_NAME: i32 = 3920;
const OPENMQI_TRACE_PROGRAM: i32 = 3921;
const OPENMQI_TRACE_USER: i32 = 3922;
const OPENMQI_TRACE_QUEUE: i32 = 3923;
const OPENMQI_TRACE_TOPIC: i32 = 3924;

attributes! {
    from protection::END;

    TRACE = OPENMQI_TRACE_NAME: name(TRACES).read_only();
    TRACE_PROGRAM as "APPLTAG" = OPENMQI_TRACE_PROGRAM: text(TRACES, MQ_APPL_TAG_LENGTH);
    TRACE_USER as "USERID" = OPENMQI_TRACE_USER: text(TRACES, MQ_MAX_USER_ID_LENGTH);
    TRACE_QUEUE as "QUEUE" = OPENMQI_TRACE_QUEUE: text(TRACES, MQ_Q_NAME_LENGTH);
    TRACE_TOPIC as "TOPICSTR" = OPENMQI_TRACE_TOPIC: text(TRACES, MQ_TOPIC_STR_LENGTH);
    BODIES = OPENMQI_TRACE_BODIES: choice(TRACES, NO_OR_YES);
}
