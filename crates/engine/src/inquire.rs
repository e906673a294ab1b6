//! MQINQ and MQSET: the attribute table as programs see it.

use super::connection::Target;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kinds, Value};
use openmqi_protocol::{Answer, Handle, OpenOptions, Success, check_selector_count};

impl Engine {
    pub(super) fn inquire(&self, id: ConnectionId, handle: Handle, selectors: &[i32]) -> Result<Success, Failure> {
        check_selector_count(selectors.len())?;
        let object = self.connection(id).object(handle)?;
        object.require(OpenOptions::INQUIRE, Reason::NOT_OPEN_FOR_INQUIRE)?;
        let attributes = match &object.target {
            Target::Queue(open) => self.queues.get(open.path.named)?.described(),
            Target::Definition(kind, name) => self.plain_object(*kind, &name.text())?.clone(),
            _ => self.attributes.clone(),
        };
        let values =
            selectors.iter().map(|&selector| value_of(&attributes, selector)).collect::<Result<Vec<_>, _>>()?;
        let warning = values.iter().position(Option::is_none).map(|index| {
            Reason::SELECTOR_NOT_FOR_TYPE.because(format!("selector {} is for another type of queue", selectors[index]))
        });
        Ok(Success { answer: Answer::Values(values), warning })
    }

    pub(super) fn set(&mut self, id: ConnectionId, handle: Handle, values: Vec<(i32, Value)>) -> Result<(), Failure> {
        let object = self.connection(id).object(handle)?;
        object.require(OpenOptions::SET, Reason::NOT_OPEN_FOR_SET)?;
        let Target::Queue(open) = &object.target else { unreachable!("only a queue can be open for MQSET") };
        let queue = open.path.named;
        let mut attributes = self.queues.get(queue)?.attributes.clone();
        let kind = attributes.kind();
        for (selector, value) in values {
            let attribute = Attribute::from_selector_on(selector, kind)
                .filter(|attribute| attribute.settable_by_mqset())
                .ok_or_else(|| Reason::SELECTOR_ERROR.because(format!("MQSET cannot set selector {selector} here")))?;
            attribute.check(kind, &value).map_err(|failure| match failure.reason {
                Reason::FUNCTION_NOT_SUPPORTED => failure,
                _ => attribute.mqset_reason().because(failure.cause),
            })?;
            attributes.set(attribute, value);
        }
        if self.queues.get(queue)?.is_durable() {
            self.claim_room_for_definition(super::room::Need::Remedy)?;
        }
        self.recall_all_lanes();
        self.redefine_queue(queue, attributes, false)
    }
}

/// `None` if the selector is for another type of queue.
fn value_of(attributes: &Attributes, selector: i32) -> Result<Option<Value>, Failure> {
    let unknown = || Reason::SELECTOR_ERROR.because(format!("{selector} is not a selector of this object"));
    let attribute = Attribute::from_selector(selector).ok_or_else(unknown)?;
    match attributes.get(attribute) {
        Some(value) => Ok(Some(value.clone())),
        None if attributes.kind().is_queue() && Kinds::QUEUES.iter().any(|kind| attribute.applies_to(kind)) => Ok(None),
        None => Err(unknown()),
    }
}
