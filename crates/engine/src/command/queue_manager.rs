//! ALTER QMGR.

use super::with_settings;
use crate::{Engine, record};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Settings};
use openmqi_model::CodePage;

impl Engine {
    pub(crate) fn alter_queue_manager(&mut self, settings: &Settings) -> Result<(), Failure> {
        let mut attributes = with_settings(self.attributes.clone(), settings)?;
        check_code_page(attributes.integer(Attribute::CCSID))?;
        self.check_pubsub_mode(&attributes)?;
        self.date_alteration(&mut attributes);
        self.store.set_object(record::QUEUE_MANAGER, &attributes, false);
        let has_new_limit = attributes.integer(Attribute::MAXMEM) != self.attributes.integer(Attribute::MAXMEM);
        self.attributes = attributes;
        if has_new_limit {
            self.apply_memory_limit();
        }
        if settings.iter().any(|&(attribute, _)| attribute == Attribute::PARENT) {
            self.follow_parent();
        }
        Ok(())
    }
}

/// Programs write the queue manager's page in C strings, and their structures are ASCII unless they say otherwise.
fn check_code_page(ccsid: i32) -> Result<(), Failure> {
    match CodePage::find(ccsid, MQENC_NATIVE) {
        Some(page) if !page.is_ebcdic() && page.unit() == 1 => Ok(()),
        _ => {
            Err(Reason::CF_Q_MGR_CCSID_ERROR.because(format!("CCSID({ccsid}) is not a known page that extends ASCII")))
        }
    }
}
