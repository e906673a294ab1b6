//! Namelists and process definitions as programs open them: only to inquire.

use super::Engine;
use super::connection::Target;
use super::open::suit;
use openmqi_abi::*;
use openmqi_admin::Kind;
use openmqi_protocol::{ObjectDescriptor, OpenOptions};

impl Engine {
    pub(super) fn resolve_definition(
        &self,
        object: &ObjectDescriptor,
        options: OpenOptions,
    ) -> Result<Target, Failure> {
        let (kind, what) = if object.object_type == MQOT_NAMELIST {
            (Kind::Namelist, "a namelist")
        } else {
            (Kind::Process, "a process")
        };
        if !self.is_here(object.queue_manager) {
            let cause = format!("{} is not this queue manager", object.queue_manager);
            return Err(Reason::UNKNOWN_OBJECT_Q_MGR.because(cause));
        }
        self.plain_object(kind, &object.name.text())?;
        suit(options, OpenOptions::READING | OpenOptions::OUTPUT | OpenOptions::SET, what)?;
        Ok(Target::Definition(kind, object.name))
    }

    pub(super) fn check_definition_closed(&self, kind: Kind, name: &str) -> Result<(), Failure> {
        let mut handles = self.connections.values().flat_map(|connection| connection.handles.values());
        if handles
            .any(|object| matches!(object.target, Target::Definition(its, open) if its == kind && open.text() == name))
        {
            return Err(Reason::CF_OBJECT_OPEN.because(format!("a program has {name} open")));
        }
        Ok(())
    }
}
