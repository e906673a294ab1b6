//! The attributes of namelists.

use super::prelude::*;
use super::topic;

const NAMELISTS: Kinds = Kinds::of(&[Namelist]);

attributes! {
    from topic::END;

    NAMELIST = MQCA_NAMELIST_NAME: name(NAMELISTS).read_only();
    NAMELIST_DESCR as "DESCR" = MQCA_NAMELIST_DESC: text(NAMELISTS, MQ_NAMELIST_DESC_LENGTH).stored();
    NAMES = MQCA_NAMES: names(NAMELISTS, MQNC_MAX_NAMELIST_NAME_COUNT).stored();
    NAMCOUNT = MQIA_NAME_COUNT: number(NAMELISTS, 0, MQNC_MAX_NAMELIST_NAME_COUNT, 0).read_only();
}
