//! A command's parameters while it is parsed. Each must be claimed, or the command is a syntax error.

use super::parameters::{MqscParameter, SyntaxError};
use super::values::{full_spelling, setting, value_in};
use crate::{Attribute, Kind, Settings, Value};

/// The parameters after the object's name that nothing has claimed yet.
pub struct Unclaimed(pub Vec<MqscParameter>);

impl Unclaimed {
    pub fn new(parameters: impl Iterator<Item = MqscParameter>) -> Result<Unclaimed, SyntaxError> {
        let mut seen = std::collections::HashMap::new();
        let mut rest = Vec::new();
        for mut parameter in parameters {
            parameter.keyword = full_spelling(&parameter.keyword).to_owned();
            let keyword = &parameter.keyword;
            // A keyword and its negation count as the same one.
            let stem = keyword.strip_prefix("NO").unwrap_or(keyword);
            match seen.insert(stem.to_owned(), keyword.clone()) {
                Some(earlier) if earlier == *keyword => return Err(parameter.error(format!("{keyword} is repeated"))),
                Some(earlier) => return Err(parameter.error(format!("{keyword} contradicts {earlier}"))),
                None => rest.push(parameter),
            }
        }
        Ok(Unclaimed(rest))
    }

    pub fn take(&mut self, keyword: &str) -> Option<MqscParameter> {
        let position = self.0.iter().position(|parameter| parameter.keyword == keyword)?;
        Some(self.0.remove(position))
    }

    pub fn word(&mut self, keyword: &str) -> Result<bool, SyntaxError> {
        self.take(keyword).map_or(Ok(false), |parameter| parameter.bare().map(|()| true))
    }

    /// Reads a keyword that can also be written with `NO` in front, which is the default.
    pub fn switch(&mut self, keyword: &str) -> Result<bool, SyntaxError> {
        self.word(&format!("NO{keyword}"))?;
        self.word(keyword)
    }

    pub fn yes_or_no(&mut self, keyword: &str) -> Result<Option<bool>, SyntaxError> {
        self.take(keyword).map(|parameter| parameter.yes_or_no()).transpose()
    }

    pub fn has_value(&self, keyword: &str) -> bool {
        self.0.iter().any(|parameter| parameter.keyword == keyword && !parameter.values.is_empty())
    }

    pub fn force(&mut self, kind: Kind) -> Result<bool, SyntaxError> {
        Ok((kind.is_queue() || kind == Kind::QueueManager) && self.word("FORCE")?)
    }

    pub fn ignores_state(&mut self) -> Result<bool, SyntaxError> {
        Ok(self.yes_or_no("IGNSTATE")?.unwrap_or(false))
    }

    pub fn subscription_id(&mut self) -> Result<[u8; 24], SyntaxError> {
        let mut id = [0; 24];
        if let Some(parameter) = self.take("SUBID")
            && let Value::Bytes(bytes) = value_in(&parameter, Attribute::SUBID, parameter.value()?)?
        {
            id.copy_from_slice(&bytes);
        }
        Ok(id)
    }

    pub fn settings(&mut self, kind: Kind) -> Result<Settings, SyntaxError> {
        self.0.drain(..).map(|parameter| setting(&parameter, kind, false)).collect()
    }
}
