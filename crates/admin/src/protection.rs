//! SET and DELETE PROTECT, and the names of keys.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Attribute, Attributes, Kind, MAX_KEY_NAME_LENGTH, NamePattern, check_object_name};
use openmqi_abi::{Failure, MQOT_Q, Reason};

/// Sets the rule for some queues or topics, in place of any for the same pattern, or deletes it.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Protect {
    pub pattern: String,
    /// MQOT_Q or MQOT_TOPIC.
    pub object_type: i32,
    /// `None` deletes the rule.
    pub key: Option<String>,
}

impl Protect {
    /// Checks the command, and gives the rule as it is stored.
    pub fn rule(&self) -> Result<Attributes, Failure> {
        let mut rule = Attributes::defaults(Kind::ProtectionRule);
        for (attribute, value) in
            [(Attribute::PROTECT, self.pattern.as_str().into()), (Attribute::PROTECTED_TYPE, self.object_type.into())]
        {
            attribute.check(Kind::ProtectionRule, &value)?;
            rule.set(attribute, value);
        }
        let pattern = rule.text(Attribute::PROTECT);
        if pattern.is_empty() {
            return Err(Reason::CF_OBJECT_NAME_ERROR.because("PROTECT needs a pattern"));
        }
        if self.object_type == MQOT_Q && pattern != "*" {
            check_object_name(NamePattern::new(pattern)?.stem())?;
        }
        // Here `*` is a plain character, so the rule would seem to protect many topics and protect almost none.
        if self.object_type != MQOT_Q && pattern.contains('*') {
            return Err(Reason::CF_OBJECT_NAME_ERROR.because("a topic pattern's wildcards are # and +, and not *"));
        }
        if let Some(key) = &self.key {
            rule.set(Attribute::KEY, key_name(key)?);
        }
        Ok(rule)
    }
}

/// The canonical form of a key's name. Case is ignored, since MQSC folds whatever is not quoted to upper case.
pub fn key_name(typed: &str) -> Result<String, Failure> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "._-".contains(character);
    if (1..=MAX_KEY_NAME_LENGTH).contains(&typed.len()) && typed.chars().all(is_allowed) {
        return Ok(typed.to_ascii_uppercase());
    }
    let cause = format!("the key's name {typed:?} is not 1 to {MAX_KEY_NAME_LENGTH} letters, digits and . _ -");
    Err(Reason::CF_ATTR_VALUE_ERROR.because(cause))
}
