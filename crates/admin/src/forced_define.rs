//! The read-only attributes that DEFINE takes with FORCE, so that `dmpmqcfg` can write what a program made.

use super::{Attribute as A, Kind, Value};
use openmqi_abi::*;

/// What a subscription holds beyond IBM MQ's attributes. Only `DISTYPE(SAVED)` shows them, and only for a subscription
/// that DEFINE could not make again without FORCE.
pub const SUBSCRIPTION_STATE: [A; 7] =
    [A::BLOCKED, A::GROUPSUB, A::NEWONLY, A::OLDTOPIC, A::OWNED, A::OWNER, A::OWNERGRP];

impl A {
    /// Whether it is read-only except in a DEFINE with FORCE.
    pub fn is_set_by_force_on(self, kind: Kind) -> bool {
        match kind {
            Kind::LocalQueue => self == A::DEFTYPE,
            Kind::Subscription => self == A::SUBTYPE || SUBSCRIPTION_STATE.contains(&self),
            _ => false,
        }
    }

    /// As [`A::check`], for a DEFINE that may have FORCE.
    pub fn check_in_define(self, kind: Kind, value: &Value, force: bool) -> Result<(), Failure> {
        let Some(rule) = self.rule(kind).filter(|_| force && self.is_set_by_force_on(kind)) else {
            return self.check(kind, value);
        };
        let never_saved = [(A::DEFTYPE, MQQDT_TEMPORARY_DYNAMIC), (A::SUBTYPE, MQSUBTYPE_PROXY)];
        if never_saved.iter().any(|&(attribute, constant)| (self, value) == (attribute, &constant.into())) {
            return Err(Reason::CF_ATTR_VALUE_ERROR.because(format!("DEFINE cannot make {}", self.show(value))));
        }
        self.check_domain(rule.domain, value)
    }
}
