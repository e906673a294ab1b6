//! What MQSTAT reports, and the puts whose outcome is kept for it.

use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{ObjectDescriptor, Opened};

#[derive(Default)]
pub struct Status {
    pub successes: i32,
    pub warnings: i32,
    pub failures: i32,
    /// The first failure, or else the first warning: its completion code, its reason, and what it concerned.
    pub trouble: Option<(MQLONG, Reason, Destination)>,
}

/// An object as the program named it, and as it was resolved.
#[derive(Clone, Default)]
pub struct Destination {
    pub object_type: MQLONG,
    pub name: Name,
    pub queue_manager: Name,
    pub string: String,
    pub open_options: MQLONG,
    pub resolved: Opened,
}

impl Status {
    pub(super) fn note(&mut self, completion: MQLONG, reason: Reason, destination: impl FnOnce() -> Destination) {
        let count = if completion == MQCC_FAILED { &mut self.failures } else { &mut self.warnings };
        *count = count.saturating_add(1);
        if self.trouble.as_ref().is_none_or(|&(known, ..)| known < completion) {
            self.trouble = Some((completion, reason, destination()));
        }
    }
}

impl Destination {
    pub(super) fn new(object: &ObjectDescriptor, open_options: MQLONG) -> Self {
        Self {
            object_type: object.object_type,
            name: object.name,
            queue_manager: object.queue_manager,
            string: object.object_string.clone(),
            open_options,
            resolved: Opened::default(),
        }
    }

    pub(super) fn resolved_to(self, opened: &Opened) -> Self {
        Self { name: opened.created.unwrap_or(self.name), resolved: opened.clone(), ..self }
    }
}
