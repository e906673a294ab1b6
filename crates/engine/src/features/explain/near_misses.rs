//! Why a subscription whose pattern does not match a topic was probably meant to.

use std::collections::HashSet;

use super::Cause;
use crate::state::subscription::Definition;
use crate::state::topic::pattern::{Pattern, Scheme};
use openmqi_model::CodePage;
use openmqi_protocol::SubscribeOptions;

/// Takes one kind of difference out of a topic string.
type Simplify = fn(&str) -> String;

/// Says what small difference keeps a subscription's pattern from matching the topic, if there is one.
pub fn near_miss(definition: &Definition, topic: &str) -> Option<Cause> {
    let matches =
        |pattern: &str, scheme, topic: &str| Pattern::parse(pattern, scheme).is_ok_and(|it| it.matches(topic));
    let (other, wildcards, advice) = match definition.options.contains(SubscribeOptions::WILDCARD_CHAR) {
        true => (Scheme::Topic, "# and +", "MQSO_WILDCARD_TOPIC or WSCHEMA(TOPIC)"),
        false => (Scheme::Character, "* and ?", "MQSO_WILDCARD_CHAR or WSCHEMA(CHAR)"),
    };
    if matches(&definition.topic, other, topic) {
        let detail =
            format!("{wildcards} are plain characters under its wildcard scheme; it would match with {advice}");
        return Some(("wildcard-scheme", detail));
    }
    let spellings: [(&str, &str, Simplify); 4] = [
        ("case", "case", str::to_lowercase),
        ("blanks", "blanks", without_blanks),
        ("slashes", "slashes", without_empty_levels),
        ("spelling", "case, blanks and slashes", |text| without_empty_levels(&without_blanks(text)).to_lowercase()),
    ];
    let differs = |plain: &Simplify| matches(&plain(&definition.topic), definition.scheme(), &plain(topic));
    let (word, what, _) = spellings.into_iter().find(|(.., plain)| differs(plain))?;
    Some((word, format!("its topic differs only in {what}, and every character counts")))
}

/// What the topic would be if an EBCDIC program's bytes for it had been read as ASCII, or ASCII bytes as EBCDIC.
pub fn other_readings(topic: &str) -> Vec<String> {
    let readings = |page: CodePage| {
        let as_ascii = page.encode(topic).ok().and_then(|bytes| String::from_utf8(bytes.into_owned()).ok());
        as_ascii.into_iter().chain(page.decode(topic.as_bytes()).map(String::from))
    };
    let mut seen = HashSet::new();
    let texts = CodePage::every_ebcdic().flat_map(readings).filter(|text| !text.chars().any(char::is_control));
    texts.filter(|text| seen.insert(text.clone())).collect()
}

pub fn misread(definition: &Definition, readings: &[String]) -> Option<Cause> {
    // A pattern of wildcards alone would match a reading by chance.
    if readings.is_empty() || !definition.topic.contains(char::is_alphanumeric) {
        return None;
    }
    let pattern = definition.pattern().ok()?;
    let reading = readings.iter().find(|it| pattern.matches(it))?;
    let advice = "an EBCDIC program that passes ASCII must convert it, or set VSCCSID to 1208";
    Some(("code-page", format!("it matches '{reading}', which has the same bytes in another code page; {advice}")))
}

fn without_blanks(text: &str) -> String {
    text.replace(|character: char| character.is_whitespace() || character == '\0', "")
}

fn without_empty_levels(text: &str) -> String {
    text.split('/').filter(|level| !level.is_empty()).collect::<Vec<_>>().join("/")
}
