//! The attributes of authority records, and the parameters of the commands on them.

use super::prelude::*;
use super::subscription;
use crate::kind::OBJECT_TYPE_WORDS;

const RECORDS: Kinds = Kinds::of(&[AuthorityRecord]);
const ENTITY_AUTHORITIES: Kinds = Kinds::of(&[EntityAuthority]);
const BOTH: Kinds = RECORDS.and(ENTITY_AUTHORITIES);
const MAX_ENTITIES: usize = 256;

const fn authorities(kinds: Kinds) -> AttributeRule {
    AttributeRule { domain: Domain::Integers { words: AUTHORITY_WORDS, default: &[] }, ..name(kinds) }
}

const fn entities(kinds: Kinds) -> AttributeRule {
    let domain = Domain::Texts { width: MQ_ENTITY_NAME_LENGTH as usize, limit: MAX_ENTITIES, are_names: false };
    AttributeRule { domain, ..name(kinds) }
}

attributes! {
    from subscription::END;

    PROFILE = MQCACF_AUTH_PROFILE_NAME: text(RECORDS, MQ_AUTH_PROFILE_NAME_LENGTH);
    AUTH_OBJNAME as "OBJNAME" = MQCACF_OBJECT_NAME [2]: text(ENTITY_AUTHORITIES, MQ_OBJECT_NAME_LENGTH);
    AUTH_OBJTYPE as "OBJTYPE" = MQIACF_OBJECT_TYPE [2]: choice(BOTH, OBJECT_TYPE_WORDS);
    ENTITY = MQCACF_ENTITY_NAME: text(BOTH, MQ_ENTITY_NAME_LENGTH);
    ENTTYPE = MQIACF_ENTITY_TYPE: choice(BOTH, &[("PRINCIPAL", PRINCIPAL), ("GROUP", GROUP)]);
    AUTHLIST = MQIACF_AUTHORIZATION_LIST: authorities(BOTH);

    // Parameters, which no display shows.
    PRINCIPAL = MQCACF_PRINCIPAL_ENTITY_NAMES: entities(BOTH);
    AUTH_GROUP as "GROUP" = MQCACF_GROUP_ENTITY_NAMES: entities(BOTH);
    AUTHADD = MQIACF_AUTH_ADD_AUTHS: authorities(RECORDS);
    AUTHRMV = MQIACF_AUTH_REMOVE_AUTHS: authorities(RECORDS);
    AUTH_MATCH as "MATCH" = MQIACF_AUTH_OPTIONS:
        choice(BOTH, &[
            ("PROFILE", MQAUTHOPT_NAME_ALL_MATCHING | MQAUTHOPT_ENTITY_EXPLICIT),
            ("MEMBERSHIP", MQAUTHOPT_NAME_ALL_MATCHING | MQAUTHOPT_ENTITY_SET),
            ("EXACT", MQAUTHOPT_NAME_EXPLICIT | MQAUTHOPT_ENTITY_EXPLICIT),
        ]);
}
