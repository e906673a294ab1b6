//! DEFINE, ALTER and DELETE for the objects that are only their attributes.

use super::with_settings;
use crate::Engine;
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind, Settings};

impl Engine {
    pub(super) fn define_plain(&mut self, name: &str, mut new: Attributes, replace: bool) -> Result<(), Failure> {
        let kind = new.kind();
        if !replace && self.objects.get(kind, name).is_some() {
            return Err(
                Reason::CF_OBJECT_ALREADY_EXISTS.because(format!("there is a {} {name} already", kind.keyword()))
            );
        }
        new.set(Attribute::name_of(kind), name);

        Self::check_trace(&new)?;
        self.check_gate_object(&new)?;
        self.define_object(new)
    }

    pub(super) fn alter_plain(&mut self, kind: Kind, name: &str, settings: &Settings) -> Result<(), Failure> {
        let new = with_settings(self.plain_object(kind, name)?.clone(), settings)?;

        Self::check_trace(&new)?;
        self.check_gate_object(&new)?;
        self.save_object(new);
        Ok(())
    }

    pub(super) fn delete_plain(&mut self, kind: Kind, name: &str) -> Result<(), Failure> {
        // DELETE CHANNEL names no type.
        let kind = self.channel_kind(name).filter(|_| kind == Kind::ServerChannel).unwrap_or(kind);
        self.plain_object(kind, name)?;
        self.check_definition_closed(kind, name)?;
        self.services.check_deletable(kind, name)?;
        self.prepare_to_delete_gate_object(kind, name)?;
        self.remove_object(kind, name);
        Ok(())
    }

    pub(crate) fn plain_object(&self, kind: Kind, name: &str) -> Result<&Attributes, Failure> {
        let missing = || Reason::UNKNOWN_OBJECT_NAME.because(format!("there is no {} named '{name}'", kind.keyword()));
        self.objects.get(kind, name).ok_or_else(missing)
    }
}
