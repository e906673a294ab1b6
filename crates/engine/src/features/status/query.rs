//! What a DISPLAY asks for.

use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute, Attributes, Filter, Kinds, Listing, NamePattern, Selection, Settings, Value};

/// The longest answer to one command, as it crosses to the program.
const MAX_ANSWER: usize = openmqi_model::MAX_LENGTH;

/// What a display asks for.
pub struct Query {
    pub kinds: Kinds,
    pub names: NamePattern,
    pub narrowing: Settings,
    pub selection: Selection,
    pub filter: Option<Filter>,
}

impl Query {
    pub fn given(&self, attribute: Attribute) -> Option<&Value> {
        self.narrowing.iter().find(|(given, _)| *given == attribute).map(|(_, value)| value)
    }

    /// Takes an attribute out of `narrowing`, for a caller that gives it another meaning than a test for equality.
    pub fn take(&mut self, attribute: Attribute) -> Option<Value> {
        let position = self.narrowing.iter().position(|(given, _)| *given == attribute)?;
        Some(self.narrowing.remove(position).1)
    }

    /// Proxy subscriptions are shown only to one who asks by type, by SUBID or by a whole name.
    pub fn singles_out_subscriptions(&self) -> bool {
        let mut named =
            self.narrowing.iter().map(|&(given, _)| given).chain(self.filter.as_ref().map(Filter::attribute));
        self.names.exact().is_some()
            || named.any(|attribute| [Attribute::SUBTYPE, Attribute::SUBID].contains(&attribute))
    }

    pub fn accepts(&self, object: &Attributes) -> bool {
        self.names.matches(object.text(Attribute::name_of(object.kind())))
            && self.narrowing.iter().all(|(attribute, value)| object.get(*attribute) == Some(value))
            && self.filter.as_ref().is_none_or(|filter| filter.accepts(object))
    }

    pub fn listing(&self, object: &Attributes) -> Listing {
        Listing::of(object, &self.selection, self.filter.as_ref())
    }

    pub fn list(&self, objects: impl IntoIterator<Item = Attributes>) -> Vec<Listing> {
        objects.into_iter().filter(|object| self.accepts(object)).map(|object| self.listing(&object)).collect()
    }
}

pub fn check_answer_length(length: usize) -> Result<(), Failure> {
    if length > MAX_ANSWER {
        let cause = format!("the answer would exceed {MAX_ANSWER} bytes; ask for fewer objects or attributes");
        return Err(Reason::STORAGE_NOT_AVAILABLE.because(cause));
    }
    Ok(())
}
