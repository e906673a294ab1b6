//! SET and DELETE PROTECT.

use super::grammar::Verb;
use super::parameters::MqscParameter;
use super::rejection::Rejection;
use super::unclaimed::Unclaimed;
use crate::{Attribute, Command, Protect};

pub fn command(verb: Verb, subject: &MqscParameter, rest: &mut Unclaimed) -> Result<Command, Rejection> {
    let pattern = subject.value()?.to_owned();
    let given = rest.take("OBJTYPE").ok_or_else(|| subject.error("PROTECT needs OBJTYPE(QUEUE) or OBJTYPE(TOPIC)"))?;
    let object_type = Attribute::PROTECTED_TYPE.constant_for(&given.value()?.to_ascii_uppercase());
    let object_type = object_type.ok_or_else(|| given.error("OBJTYPE takes QUEUE or TOPIC"))?;
    let key = match verb {
        Verb::Set => Some(rest.take("KEY").ok_or_else(|| subject.error("SET PROTECT needs KEY"))?.value()?.to_owned()),
        _ => None,
    };
    let command = Protect { pattern, object_type, key };
    command.rule()?;
    Ok(Command::Protect(command))
}
