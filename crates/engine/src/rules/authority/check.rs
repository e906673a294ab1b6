//! Whether an actor holds an authority, and the refusal that says what would grant it.

use super::actor::EVERYONE;
use crate::state::State;
use crate::state::actor::Actor;
use crate::state::authorities::AuthorityRecords;
use crate::state::outbox::Outbox;
use crate::state::topic::objects::Topics;
use openmqi_abi::{Failure, Reason};
use openmqi_admin::BASE_TOPIC;
use openmqi_admin::authority::{Authorities, CLASS_PROFILE, OWN_PROFILE, ObjectType};

/// Gives the union of the authorities that a user and its groups hold on an object.
pub fn authorities_held(
    authorities: &AuthorityRecords,
    actor: &Actor,
    object_type: ObjectType,
    name: &str,
) -> Authorities {
    if actor.user.is_empty() {
        return Authorities::empty();
    }
    let groups = actor.groups.iter().map(String::as_str).chain([EVERYONE]);
    let shared: Authorities = groups.map(|group| authorities.held_by(true, group, object_type, name)).collect();
    shared | authorities.held_by(false, &actor.user, object_type, name)
}

/// Gives the authorities held on a topic. A grant on any topic object at or above the topic counts.
pub fn held_on_topic(topics: &Topics, authorities: &AuthorityRecords, actor: &Actor, topic: &str) -> Authorities {
    topics
        .ancestors_of(topic)
        .names()
        .map(|name| authorities_held(authorities, actor, ObjectType::TOPIC, name))
        .collect()
}

pub fn require_authority(
    state: &State,
    actor: &Actor,
    needed: Authorities,
    object_type: ObjectType,
    name: &str,
) -> Result<(), Failure> {
    if actor.is_administrator() || needed.is_empty() {
        return Ok(());
    }
    let mut missing = needed - authorities_held(&state.authorities, actor, object_type, name).with_implied();
    if missing.contains(Authorities::CRT) {
        missing -= authorities_held(&state.authorities, actor, object_type, CLASS_PROFILE) & Authorities::CRT;
    }
    if missing.is_empty() {
        return Ok(());
    }
    let object = match object_type {
        ObjectType::QUEUE_MANAGER => format!("the queue manager {}", state.qmgr.name),
        _ => format!("the {} {}", object_type.word(), name.escape_debug()),
    };
    let profile = if missing == Authorities::CRT { CLASS_PROFILE } else { name };
    Err(not_authorized(state, actor, missing, &object, object_type, profile))
}

pub fn require_on_queue_manager(state: &State, actor: &Actor, needed: Authorities) -> Result<(), Failure> {
    require_authority(state, actor, needed, ObjectType::QUEUE_MANAGER, OWN_PROFILE)
}

pub fn require_on_topic(state: &State, actor: &Actor, needed: Authorities, topic: &str) -> Result<(), Failure> {
    if actor.is_administrator() {
        return Ok(());
    }
    let missing = needed - held_on_topic(&state.topics, &state.authorities, actor, topic).with_implied();
    if missing.is_empty() {
        return Ok(());
    }
    let nearest = state.topics.ancestors_of(topic).names().last().unwrap_or(BASE_TOPIC);
    let object = format!("the topic '{}', which is under the object {nearest}", topic.escape_debug());
    Err(not_authorized(state, actor, missing, &object, ObjectType::TOPIC, nearest))
}

/// Refuses an action that no authority record can grant. `what` completes the text "must be an administrator to".
pub fn require_administrator(actor: &Actor, what: impl FnOnce() -> String) -> Result<(), Failure> {
    if actor.is_administrator() {
        return Ok(());
    }
    let (user, what) = (actor.user.escape_debug(), what());
    let cause =
        format!("user '{user}' must be an administrator to {what}; no setmqaut grants that, only the group mqm");
    Err(Reason::NOT_AUTHORIZED.because(cause))
}

/// Logs the result if it is a 2035. Every such refusal passes through here before it reaches the caller.
pub fn log_refusal<T>(outbox: &mut Outbox, result: Result<T, Failure>) -> Result<T, Failure> {
    if let Err(Failure { reason: Reason::NOT_AUTHORIZED, cause }) = &result {
        outbox.log(format!("2035 MQRC_NOT_AUTHORIZED: {cause}"));
    }
    result
}

fn not_authorized(
    state: &State,
    actor: &Actor,
    missing: Authorities,
    object: &str,
    object_type: ObjectType,
    profile: &str,
) -> Failure {
    let lacked = missing.words().collect::<Vec<_>>().join(", ");
    if actor.user.is_empty() {
        let cause = format!("a blank or cut-short user name stands for nobody, who lacks {lacked} on {object}");
        return Reason::NOT_AUTHORIZED.because(cause);
    }
    // A new exact record would hide the user's generic one, so the suggested command must repeat what that grants.
    let hidden = state.authorities.deciding(false, &actor.user, object_type, profile);
    let kept = hidden.filter(|&(deciding, _)| deciding != profile && profile != CLASS_PROFILE);
    let granted = missing | kept.map_or(Authorities::empty(), |(_, held)| held);
    let grants: Vec<_> = granted.words().map(|word| format!("+{word}")).collect();
    let named = if profile == OWN_PROFILE { String::new() } else { format!(" -n {}", shell_word(profile)) };
    Reason::NOT_AUTHORIZED.because(format!(
        "user '{}' lacks {lacked} on {object}; to grant it: setmqaut -m {} -t {}{named} -p {} {}",
        actor.user.escape_debug(),
        state.qmgr.name,
        object_type.word(),
        shell_word(&actor.user),
        grants.join(" ")
    ))
}

/// Quotes text as one word of a one-line shell command, since an administrator will paste it.
fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "._/%@-".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace(char::is_control, " ").replace('\'', r"'\''"))
}
