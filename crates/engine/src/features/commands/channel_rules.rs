//! SET and DISPLAY CHLAUTH.

use crate::features::admission::Admissions;
use crate::features::admission::identity::user_with_password;
use crate::features::admission::pattern::{AddressPattern, covers};
use crate::features::admission::rules::{
    ALL_ADMINISTRATORS, ChannelCaller, denies, describe, items, mapping_rule, rule_against_address, rule_against_user,
};
use crate::features::status::query::Query;
use crate::rules::objects::{define_object, remove_object, save_object};
use crate::state::State;
use crate::state::objects::{MATCHED, channel_rule_key};
use crate::step::Step;
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, Settings, Value};
use openmqi_protocol::distinguished_name::PeerPattern;

/// The attributes that every type of rule has.
const COMMON: [A; 7] = [A::CHANNEL_PROFILE, A::RULE_TYPE, A::RULE_DESCR, A::CUSTOM, A::WARN, A::ALTDATE, A::ALTTIME];

pub fn set_rule(
    step: &mut Step,
    state: &mut State,
    profile: &str,
    action: i32,
    settings: &Settings,
) -> Result<(), Failure> {
    let mut rule = written_rule(profile, settings)?;
    let key = channel_rule_key(&rule);
    let old = state.objects.get(Kind::ChannelRule, &key).cloned();
    let missing = || Reason::CF_CHLAUTH_NOT_FOUND.because(format!("there is no {} like this", describe(&rule)));
    match (action, old, list_of(&rule)) {
        (MQACT_REMOVEALL, ..) => {
            let is_alike = |other: &&Attributes| {
                [A::CHANNEL_PROFILE, A::RULE_TYPE].into_iter().all(|it| other.get(it) == rule.get(it))
            };
            let keys: Vec<_> = state.objects.iter(Kind::ChannelRule).filter(is_alike).map(channel_rule_key).collect();
            keys.iter().for_each(|key| remove_object(step, &mut state.objects, Kind::ChannelRule, key));
        }
        (MQACT_REMOVE, None, _) => return Err(missing()),
        (MQACT_REMOVE, Some(_), None) => remove_object(step, &mut state.objects, Kind::ChannelRule, &key),
        (MQACT_REMOVE, Some(mut old), Some(list)) => {
            let mut kept = items(&old, list).to_vec();
            kept.retain(|item| !items(&rule, list).contains(item));
            if kept.len() == items(&old, list).len() {
                return Err(missing());
            } else if kept.is_empty() {
                remove_object(step, &mut state.objects, Kind::ChannelRule, &key);
            } else {
                old.set(list, Value::Texts(kept));
                save_object(step, state, old);
            }
        }
        (MQACT_ADD, Some(_), None) => {
            let cause = format!("there is a {} already; ACTION(REPLACE) replaces it", describe(&rule));
            return Err(Reason::CF_CHLAUTH_ALREADY_EXISTS.because(cause));
        }
        (MQACT_ADD, Some(old), Some(list)) => {
            check_complete(&rule)?;
            let mut all = items(&old, list).to_vec();
            all.extend(items(&rule, list).iter().filter(|item| !items(&old, list).contains(item)).cloned());
            let all = Value::Texts(all);
            list.check(Kind::ChannelRule, &all)?;
            rule = old;
            rule.extend(settings.iter().cloned().chain([(list, all)]));
            save_object(step, state, rule);
        }
        (MQACT_ADD | MQACT_REPLACE, ..) => {
            check_complete(&rule)?;
            define_object(step, state, rule)?;
        }
        _ => return Err(Reason::CF_CHLAUTH_ACTION_ERROR.because("ACTION takes ADD, REPLACE, REMOVE or REMOVEALL")),
    }
    Ok(())
}

/// Serves DISPLAY CHLAUTH. The profile may come in `query.narrowing`, since it can have a `*` where a generic name
/// cannot.
pub fn list_rules(state: &State, admission: &Admissions, query: &mut Query) -> Result<Vec<Listing>, Failure> {
    let given = query.take(A::CHANNEL_PROFILE);
    let name = if let Some(Value::Text(name)) = given { name } else { query.names.to_string() };
    query.names = openmqi_admin::NamePattern::any();
    let selects: fn(&str, &str) -> bool = match query.take(A::MATCH) {
        None | Some(Value::Integer(MQMATCH_GENERIC)) => covers,
        Some(Value::Integer(MQMATCH_EXACT)) => |name, profile| name == profile,
        Some(Value::Integer(MQMATCH_ALL)) => |name, profile| covers(name, profile) || covers(profile, name),
        Some(Value::Integer(MQMATCH_RUNCHECK)) => {
            let rule = deciding_rule(state, admission, &name, query)?;
            return Ok(query.list([shown(rule)]));
        }
        Some(_) => {
            return Err(Reason::CF_WRONG_CHLAUTH_MATCH.because("MATCH takes GENERIC, EXACT, ALL or RUNCHECK"));
        }
    };
    let rules = state.objects.iter(Kind::ChannelRule).filter(|rule| selects(&name, rule.text(A::CHANNEL_PROFILE)));
    Ok(query.list(rules.map(shown)))
}

/// Serves MATCH(RUNCHECK): gives the rule that would block or map a client that had proved its name.
fn deciding_rule<'a>(
    state: &'a State,
    admission: &'a Admissions,
    channel: &str,
    query: &mut Query,
) -> Result<&'a Attributes, Failure> {
    if !state.qmgr.has_rules_in_force() {
        return Err(Reason::CF_CHLAUTH_DISABLED.because("the queue manager has CHLAUTH(DISABLED)"));
    }
    let [subject, issuer, user, queue_manager, address] =
        MATCHED.map(|it| if let Some(Value::Text(text)) = query.take(it) { text } else { String::new() });
    let is_sender = !queue_manager.is_empty();
    let name = if is_sender { queue_manager } else { user };
    let Some(address) = address.parse().ok().filter(|_| !name.is_empty() && !channel.contains('*')) else {
        let cause = "MATCH(RUNCHECK) needs one channel, one IP address in ADDRESS, and CLNTUSER or QMNAME";
        return Err(Reason::CF_CHLAUTH_RUNCHECK_ERROR.because(cause));
    };
    let certificate = (!subject.is_empty()).then_some((&*subject, &*issuer));
    let caller = ChannelCaller { channel, address, name: &name, is_sender, is_believed: true, certificate };
    let warnings = &mut Vec::new();
    let mapping = mapping_rule(&state.qmgr, &state.objects, &caller, warnings);
    let user = user_with_password(&state.objects, admission, channel, &name, mapping);
    let rule = (rule_against_address(&state.qmgr, &state.objects, address, warnings))
        .or(mapping.filter(|rule| denies(rule)))
        .or(rule_against_user(state, channel, user, warnings).filter(|_| !is_sender))
        .or(mapping);
    rule.ok_or_else(|| Reason::CF_CHLAUTH_NOT_FOUND.because(format!("no rule applies; it would run as '{user}'")))
}

/// Gives the attributes that a type of rule has beyond `COMMON`. The first says whom it applies to, and is required.
fn attributes_of(rule: &Attributes) -> &'static [A] {
    match rule.integer(A::RULE_TYPE) {
        MQCAUT_BLOCKUSER => &[A::USERLIST],
        MQCAUT_BLOCKADDR => &[A::ADDRLIST],
        MQCAUT_USERMAP => &[A::CLNTUSER, A::ADDRESS, A::USERSRC, A::MCAUSER, A::CHCKCLNT],
        MQCAUT_QMGRMAP => &[A::RULE_QMNAME, A::ADDRESS, A::USERSRC, A::MCAUSER],
        MQCAUT_SSLPEERMAP => &[A::SSLPEER, A::SSLCERTI, A::ADDRESS, A::USERSRC, A::MCAUSER, A::CHCKCLNT],
        _ => &[A::ADDRESS, A::USERSRC, A::MCAUSER, A::CHCKCLNT],
    }
}

fn has(rule: &Attributes, attribute: A) -> bool {
    COMMON.contains(&attribute) || attributes_of(rule).contains(&attribute)
}

/// Gives the attribute that holds a blocking rule's list, or `None` for a mapping rule.
fn list_of(rule: &Attributes) -> Option<A> {
    Some(attributes_of(rule)[0]).filter(|first| [A::USERLIST, A::ADDRLIST].contains(first))
}

fn shown(rule: &Attributes) -> Attributes {
    let mut shown = rule.clone();
    rule.iter().filter(|&(attribute, _)| !has(rule, attribute)).for_each(|(attribute, _)| shown.omit(attribute));
    shown
}

/// Makes a rule from what the command gave, which may be only enough to find an existing one.
fn written_rule(profile: &str, settings: &Settings) -> Result<Attributes, Failure> {
    Kind::ChannelRule.check_name(profile)?;
    let mut rule = Attributes::defaults(Kind::ChannelRule);
    for (attribute, value) in settings {
        attribute.check(Kind::ChannelRule, value)?;
        rule.set(*attribute, value.clone());
    }
    rule.set(A::CHANNEL_PROFILE, profile);
    if !settings.iter().any(|(attribute, _)| *attribute == A::RULE_TYPE) {
        return Err(Reason::CF_CHLAUTH_TYPE_ERROR.because("SET CHLAUTH needs a TYPE"));
    }
    match rule.changes().into_iter().find(|&(attribute, _)| !has(&rule, attribute)) {
        Some((stray, _)) => Err(Reason::CF_WRONG_CHLAUTH_TYPE.because(format!("this TYPE of rule has no {stray}"))),
        None => Ok(rule),
    }
}

fn check_complete(rule: &Attributes) -> Result<(), Failure> {
    let is_given = |attribute| !rule.text(attribute).is_empty();
    let subject = attributes_of(rule)[0];
    if !is_given(subject) && items(rule, subject).is_empty() {
        return Err(Reason::CF_WRONG_CHLAUTH_TYPE.because(format!("this TYPE of rule needs {subject}")));
    }
    let address = Some(rule.text(A::ADDRESS)).filter(|address| !address.is_empty());
    for pattern in items(rule, A::ADDRLIST).iter().map(String::as_str).chain(address) {
        AddressPattern::parse(pattern)?;
    }
    if is_given(A::SSLPEER) {
        PeerPattern::for_subject(rule.text(A::SSLPEER))?;
    }
    if is_given(A::SSLCERTI) {
        PeerPattern::for_issuer(rule.text(A::SSLCERTI))?;
    }
    let listed = items(rule, A::USERLIST).iter().map(String::as_str).filter(|&user| user != ALL_ADMINISTRATORS);
    let is_mapping = list_of(rule).is_none();
    let (reason, cause) = if listed.chain([rule.text(A::CLNTUSER)]).any(|user| user.contains('*')) {
        (Reason::CF_CHLAUTH_CLNTUSER_ERROR, "a rule names users in full, but for *MQADMIN in a USERLIST")
    } else if subject == A::ADDRLIST && rule.text(A::CHANNEL_PROFILE) != "*" {
        (Reason::CF_CHLAUTH_NAME_ERROR, "TYPE(BLOCKADDR) is for every channel, so its profile is '*'")
    } else if is_mapping && is_given(A::MCAUSER) != (rule.integer(A::USERSRC) == MQUSRC_MAP) {
        (Reason::CF_WRONG_CHLAUTH_USERSRC, "USERSRC(MAP), which is the default, needs MCAUSER, and no other takes it")
    } else if is_mapping && rule.integer(A::WARN) == MQWARN_YES && !denies(rule) {
        (Reason::CF_CHLAUTH_WARN_ERROR, "WARN(YES) is for a rule that blocks")
    } else {
        return Ok(());
    };
    Err(reason.because(cause))
}
