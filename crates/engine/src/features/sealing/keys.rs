//! Replacing the set of keys, and resuming the work that waited for a missing key.

use std::collections::BTreeSet;

use super::{Sealing, resume_sealing_with_keys};
use crate::features::channels::Channels;
use crate::rules::queuing::owed_reports::discard_expired;
use crate::state::State;
use crate::state::record::RecordKind;
use crate::step::Step;
use openmqi_abi::Failure;
use openmqi_model::Message;

pub fn replace_keys(
    step: &mut Step,
    state: &mut State,
    channels: &mut Channels,
    sealing: &mut Sealing,
    names: BTreeSet<String>,
    folder: String,
    mut open: impl FnMut(u64) -> Result<Message, Failure>,
) {
    state.protection.remembered.extend(names.iter().cloned());
    (state.protection.keys, state.protection.folder) = (names, folder);
    for retained in state.retained.values_mut().filter(|retained| retained.locked.is_some()) {
        match open(retained.id) {
            Ok(message) => {
                retained.stored = message.descriptor.is_persistent();
                if !retained.stored {
                    step.changes.remove(RecordKind::Retained, retained.id);
                }
                state.memory.charge_message(&message);
                (retained.publication.message, retained.locked) = (message.into(), None);
            }
            Err(failure) => retained.locked = Some(failure),
        }
    }
    for (position, entry) in state.expiry.take_lacking_keys() {
        discard_expired(step, state, position, entry);
    }
    resume_sealing_with_keys(step, state, channels, sealing);
}
