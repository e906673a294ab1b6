//! A message as a line of JSON: [`Message::to_json`], and the keys that the commands add to it.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use openmqi_abi::MQEI_UNLIMITED;
use openmqi_model::Message;

/// The key that `sub --json` adds to a message. It only repeats a property, so parsing ignores it.
pub const TOPIC_KEY: &str = "topic";
/// The moment at which a dumped message expires, so that its time in the file counts.
const EXPIRES_KEY: &str = "expires";
/// The unit of Expiry.
const TENTH: SignedDuration = SignedDuration::from_millis(100);

/// The line that `dump` writes for a message that it has just read.
pub fn dumped(message: &Message) -> Value {
    let (mut value, expiry) = (message.to_json(), message.descriptor.expiry);
    if expiry != MQEI_UNLIMITED {
        value[EXPIRES_KEY] = format!("{:.3}", Timestamp::now() + TENTH * expiry).into();
    }
    value
}

pub struct ParsedLine {
    pub message: Message,
    /// The parsed JSON, from which a caller can tell which fields were left out.
    pub value: Value,
    /// Whether the message expired while in the file. It then has the shortest Expiry, so that it still causes any
    /// expiry report that it asks for.
    pub has_expired: bool,
}

pub fn parse(line: &[u8]) -> Result<ParsedLine, String> {
    let mut value: Value =
        serde_json::from_slice(line).map_err(|error| format!("it is not JSON, from column {}", error.column()))?;
    let mut take = |key| value.as_object_mut().and_then(|fields| fields.remove(key));
    let (_, expires) = (take(TOPIC_KEY), take(EXPIRES_KEY));
    let (mut message, mut has_expired) = (Message::from_json(&value)?, false);
    if let Some(expires) = expires {
        let expires: Timestamp = (expires.as_str().and_then(|text| text.parse().ok()))
            .ok_or_else(|| format!("{EXPIRES_KEY:?}: it is not a time such as 2030-01-31T17:00:00Z"))?;
        let left = expires.duration_since(Timestamp::now()).as_millis();
        let expiry = &mut message.descriptor.expiry;
        let longest = if *expiry == MQEI_UNLIMITED { i32::MAX } else { *expiry };
        *expiry = ((left + 99) / 100).max(1).min(longest.into()) as i32;
        has_expired = left <= 0;
    }
    Ok(ParsedLine { message, value, has_expired })
}
