//! REFRESH QMGR and RESET QMGR, whose types that are built act on the hierarchy.

use super::grammar::Verb;
use super::parameters::Parameter;
use super::rejection::{Rejection, not_supported};
use super::unclaimed::Rest;
use crate::{Command, HierarchyCommand, check_object_name};

pub fn command(verb: Verb, subject: &Parameter, rest: &mut Rest) -> Result<Command, Rejection> {
    subject.bare()?;
    let built = if verb == Verb::Refresh { "TYPE(PROXYSUB)" } else { "TYPE(PUBSUB)" };
    let chosen = rest.take("TYPE").ok_or_else(|| subject.error(format!("this command needs {built}")))?;
    let feature = match (verb, chosen.value()?) {
        (Verb::Refresh, "PROXYSUB") => return Ok(Command::Hierarchy(HierarchyCommand::Refresh)),
        (Verb::Reset, "PUBSUB") => return reset(&chosen, rest),
        (Verb::Refresh, "CONFIGEV") => "event messages",
        (Verb::Refresh, "EXPIRY" | "EARLY") => "commands of z/OS",
        (Verb::Reset, "STATISTICS") => "statistics messages",
        (Verb::Reset, "ADVANCELOG" | "ARCHLOG" | "REDUCELOG") => "linear logs",
        _ => return Err(chosen.error(format!("this command takes {built}")).into()),
    };
    Err(not_supported(feature, &format!("TYPE({})", chosen.value()?)).into())
}

fn reset(chosen: &Parameter, rest: &mut Rest) -> Result<Command, Rejection> {
    let (relation, is_parent) = match (rest.take("PARENT"), rest.take("CHILD")) {
        (Some(parent), None) => (parent, true),
        (None, Some(child)) => (child, false),
        _ => return Err(chosen.error("TYPE(PUBSUB) needs either PARENT or CHILD").into()),
    };
    let name = relation.value()?.to_owned();
    check_object_name(&name)?;
    Ok(Command::Hierarchy(HierarchyCommand::Reset { name, is_parent }))
}
