//! An authority record: what one principal or group holds under one profile.

use super::authorities::{Authorities, ObjectType};
use crate::keywords::{GROUP, PRINCIPAL};
use crate::{Attribute, Attributes, Kind, Value};

/// A principal or a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub is_group: bool,
    pub name: String,
}

/// What one entity holds on the objects that one profile matches.
#[derive(Clone, Debug, PartialEq)]
pub struct AuthorityRecord {
    pub object_type: ObjectType,
    pub profile: String,
    pub entity: Entity,
    pub held: Authorities,
}

impl AuthorityRecord {
    /// The record as it is stored and displayed. `kind` is `AuthorityRecord`, or `EntityAuthority` for DISPLAY ENTAUTH.
    pub fn to_attributes(&self, kind: Kind) -> Attributes {
        let mut shown = Attributes::defaults(kind);
        shown.set(Attribute::name_of(kind), &*self.profile);
        shown.set(Attribute::AUTH_OBJTYPE, self.object_type.0);
        shown.set(Attribute::ENTITY, &*self.entity.name);
        shown.set(Attribute::ENTTYPE, if self.entity.is_group { GROUP } else { PRINCIPAL });
        shown.set(Attribute::AUTHLIST, self.held.to_list());
        shown
    }

    pub fn from_attributes(stored: &Attributes) -> Self {
        let name = stored.text(Attribute::ENTITY).to_owned();
        Self {
            object_type: ObjectType(stored.integer(Attribute::AUTH_OBJTYPE)),
            profile: stored.text(Attribute::name_of(stored.kind())).to_owned(),
            entity: Entity { is_group: stored.integer(Attribute::ENTTYPE) == GROUP, name },
            held: Authorities::listed(stored.get(Attribute::AUTHLIST)),
        }
    }

    /// The SET AUTHREC command that gives the record exactly these authorities, whatever it held before.
    pub fn to_mqsc(&self) -> String {
        let holder = if self.entity.is_group { Attribute::AUTH_GROUP } else { Attribute::PRINCIPAL };
        let words = [
            Attribute::PROFILE.to_mqsc(&self.profile.as_str().into()),
            Attribute::AUTH_OBJTYPE.to_mqsc(&self.object_type.0.into()),
            holder.to_mqsc(&Value::Texts(vec![self.entity.name.clone()])),
            Attribute::AUTHADD.to_mqsc(&self.held.to_list()),
        ];
        format!("SET AUTHREC {} AUTHRMV(ALL,CRT)", words.join(" "))
    }
}
