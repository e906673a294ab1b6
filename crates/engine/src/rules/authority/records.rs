//! Storing and removing authority records.

use std::collections::BTreeMap;

use crate::state::State;
use crate::state::authorities::{AuthorityRecords, Grant};
use crate::state::queue::{Lifetime, Queues};
use crate::state::record::RecordKind;
use crate::step::Step;
use openmqi_admin::Kind;
use openmqi_admin::authority::{AuthorityRecord, Entity, ObjectType};
use openmqi_model::Name;

pub fn save_authority(step: &mut Step, state: &mut State, record: AuthorityRecord) {
    let old = state.authorities.grant(record.object_type, &record.profile, &record.entity).and_then(|old| old.id);
    let is_lasting = record.object_type != ObjectType::QUEUE
        || state.queues.find(&Name::new(&record.profile)).is_none_or(|(_, queue)| queue.is_durable());
    let id = is_lasting.then(|| old.unwrap_or_else(|| state.ids.next_serial()));
    if let Some(id) = id {
        step.changes.set_object(id, &record.to_attributes(Kind::AuthorityRecord), false);
    }
    state.authorities.insert(id, record, &state.memory);
}

pub fn remove_authority(
    step: &mut Step,
    authorities: &mut AuthorityRecords,
    object_type: ObjectType,
    profile: &str,
    entity: &Entity,
) {
    if let Some(Grant { id: Some(id), .. }) = authorities.remove(object_type, profile, entity) {
        step.changes.remove(RecordKind::Object, id);
    }
}

/// Removes the records under a deleted object's exact name, so that a later object of that name starts with none.
pub fn forget_authorities(step: &mut Step, authorities: &mut AuthorityRecords, object_type: ObjectType, name: &str) {
    let removed = authorities.0.get_mut(&(object_type, false)).and_then(|profiles| profiles.remove(name));
    for id in removed.iter().flatten().flat_map(BTreeMap::values).filter_map(|grant| grant.id) {
        step.changes.remove(RecordKind::Object, id);
    }
}

/// Whether a record is for a temporary or managed queue, which is deleted with its handle or its subscription.
pub fn is_on_temporary_queue(queues: &Queues, record: &AuthorityRecord) -> bool {
    record.object_type == ObjectType::QUEUE
        && queues.find(&Name::new(&record.profile)).is_some_and(|(_, queue)| queue.lifetime != Lifetime::Permanent)
}
