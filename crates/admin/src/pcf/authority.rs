//! The requests on authority records.

use super::inquiry::selection;
use super::parameters::{Parameters, PcfRefusal, ignores_state};
use super::table::Verb;
use crate::authority::AuthorityAction;
use crate::{Command, Kind, Kinds, Selection};

pub const AUTHORITIES: Kinds = Kinds::of(&[Kind::AuthorityRecord, Kind::EntityAuthority]);

pub fn command(kind: Kind, verb: Verb, given: &mut Parameters) -> Result<Command, PcfRefusal> {
    let action = match verb {
        Verb::Set => AuthorityAction::Set,
        Verb::Delete => AuthorityAction::Delete { ignore_missing: ignores_state(given)? },
        _ if kind == Kind::EntityAuthority => AuthorityAction::DisplayEntity,
        _ => AuthorityAction::Display,
    };
    let attributes = match verb {
        Verb::Inquire(list) => selection(given.integers(list).unwrap_or_default(), kind.into(), AUTHORITIES)?,
        _ => Selection::All,
    };
    Ok(Command::Authority { action, settings: given.attributes(kind.into())?, attributes })
}
