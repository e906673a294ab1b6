//! ALTER QMGR.

use super::hierarchy::check_pubsub_mode;
use super::with_settings;
use crate::features::hierarchy::membership::apply_parent_attribute;
use crate::rules::limits::memory::apply_memory_limit;
use crate::state::State;
use crate::state::record::QUEUE_MANAGER;
use crate::step::Step;
use openmqi_abi::{Failure, MQENC_NATIVE, Reason};
use openmqi_admin::{Attribute, Settings};
use openmqi_model::CodePage;

pub fn alter_queue_manager(step: &mut Step, state: &mut State, settings: &Settings) -> Result<(), Failure> {
    let mut attributes = with_settings(state.qmgr.attributes.clone(), settings)?;
    check_code_page(attributes.integer(Attribute::CCSID))?;
    check_pubsub_mode(&state.hierarchy, &attributes)?;
    state.qmgr.date_alteration(step.now, &mut attributes);
    step.changes.set_object(QUEUE_MANAGER, &attributes, false);
    let has_new_limit = attributes.integer(Attribute::MAXMEM) != state.qmgr.attributes.integer(Attribute::MAXMEM);
    state.qmgr.attributes = attributes;
    if has_new_limit {
        apply_memory_limit(state);
    }
    if settings.iter().any(|&(attribute, _)| attribute == Attribute::PARENT) {
        apply_parent_attribute(step, state);
    }
    Ok(())
}

/// Checks that the queue manager's CCSID extends ASCII. Programs write text in that code page in C strings, and their
/// structures are ASCII unless they say otherwise.
fn check_code_page(ccsid: i32) -> Result<(), Failure> {
    match CodePage::find(ccsid, MQENC_NATIVE) {
        Some(page) if !page.is_ebcdic() && page.unit() == 1 => Ok(()),
        _ => {
            Err(Reason::CF_Q_MGR_CCSID_ERROR.because(format!("CCSID({ccsid}) is not a known page that extends ASCII")))
        }
    }
}
