//! REFRESH QMGR and RESET QMGR. The only supported types act on the publish/subscribe hierarchy.

use super::grammar::Verb;
use super::parameters::MqscParameter;
use super::rejection::{Rejection, not_supported};
use super::unclaimed::Unclaimed;
use crate::{Command, HierarchyCommand, check_object_name};

pub fn command(verb: Verb, subject: &MqscParameter, rest: &mut Unclaimed) -> Result<Command, Rejection> {
    subject.bare()?;
    let supported = if verb == Verb::Refresh { "TYPE(PROXYSUB)" } else { "TYPE(PUBSUB)" };
    let chosen = rest.take("TYPE").ok_or_else(|| subject.error(format!("this command needs {supported}")))?;
    let feature = match (verb, chosen.value()?) {
        (Verb::Refresh, "PROXYSUB") => return Ok(Command::Hierarchy(HierarchyCommand::Refresh)),
        (Verb::Reset, "PUBSUB") => return reset(&chosen, rest),
        (Verb::Refresh, "CONFIGEV") => "event messages",
        (Verb::Refresh, "EXPIRY" | "EARLY") => "commands of z/OS",
        (Verb::Reset, "STATISTICS") => "statistics messages",
        (Verb::Reset, "ADVANCELOG" | "ARCHLOG" | "REDUCELOG") => "linear logs",
        _ => return Err(chosen.error(format!("this command takes {supported}")).into()),
    };
    Err(not_supported(feature, &format!("TYPE({})", chosen.value()?)).into())
}

fn reset(chosen: &MqscParameter, rest: &mut Unclaimed) -> Result<Command, Rejection> {
    let (relation, is_parent) = match (rest.take("PARENT"), rest.take("CHILD")) {
        (Some(parent), None) => (parent, true),
        (None, Some(child)) => (child, false),
        _ => return Err(chosen.error("TYPE(PUBSUB) needs either PARENT or CHILD").into()),
    };
    let name = relation.value()?.to_owned();
    check_object_name(&name)?;
    Ok(Command::Hierarchy(HierarchyCommand::Reset { name, is_parent }))
}
