//! The attributes of the plain objects, which have no behaviour of their own: namelists and process definitions.

use super::prelude::*;
use super::trace;

const NAMELISTS: Kinds = Kinds::of(&[Namelist]);

/// Where two words have one value, the first is displayed.
pub(super) const APPLICATION_TYPES: Keywords = &[
    ("UNIX", MQAT_UNIX),
    ("DEF", MQAT_DEFAULT),
    ("CICS", MQAT_CICS),
    ("DOS", MQAT_DOS),
    ("IMS", MQAT_IMS),
    ("MVS", MQAT_MVS),
    ("NOTESAGENT", MQAT_NOTES_AGENT),
    ("NSK", MQAT_NSK),
    ("OS2", MQAT_OS2),
    ("OS400", MQAT_OS400),
    ("VMS", MQAT_VMS),
    ("WINDOWS", MQAT_WINDOWS),
    ("WINDOWSNT", MQAT_WINDOWS_NT),
    ("WLM", MQAT_WLM),
];

attributes! {
    from trace::END;

    // Namelists.
    NAMELIST = MQCA_NAMELIST_NAME: name(NAMELISTS).read_only();
    NAMELIST_DESCR as "DESCR" = MQCA_NAMELIST_DESC: text(NAMELISTS, MQ_NAMELIST_DESC_LENGTH).stored();
    NAMES = MQCA_NAMES: names(NAMELISTS, MQNC_MAX_NAMELIST_NAME_COUNT).stored();
    NAMCOUNT = MQIA_NAME_COUNT: number(NAMELISTS, 0, MQNC_MAX_NAMELIST_NAME_COUNT, 0).read_only();

    // Process definitions. PROCESS is in the section for queues, and APPLTYPE in the one for status.
    PROCESS_DESCR as "DESCR" = MQCA_PROCESS_DESC: text(PROCESSES, MQ_PROCESS_DESC_LENGTH).stored();
    APPLICID = MQCA_APPL_ID: text(PROCESSES, MQ_PROCESS_APPL_ID_LENGTH);
    ENVRDATA = MQCA_ENV_DATA: text(PROCESSES, MQ_PROCESS_ENV_DATA_LENGTH);
    PROCESS_USERDATA as "USERDATA" = MQCA_USER_DATA: text(PROCESSES, MQ_PROCESS_USER_DATA_LENGTH);
}
