//! What MQSTAT reports, and the puts whose outcome is kept for it.

use std::mem;

use super::{Connection, Link};
use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{ObjectDescriptor, Opened, Put, PutDone, PutOptions, PutTarget, Success};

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
    fn note(&mut self, completion: MQLONG, reason: Reason, destination: impl FnOnce() -> Destination) {
        let count = if completion == MQCC_FAILED { &mut self.failures } else { &mut self.warnings };
        *count = count.saturating_add(1);
        if self.trouble.as_ref().is_none_or(|&(known, ..)| known < completion) {
            self.trouble = Some((completion, reason, destination()));
        }
    }
}

impl Connection {
    /// Carries out the put at once. Only a fault in the call itself, or in the connection, is told at once.
    pub(super) fn put_asynchronously(&mut self, put: Box<Put>) -> Result<Success<Box<PutDone>>, Failure> {
        let (target, options, given) = (put.target.clone(), put.options, put.message.descriptor);
        let outcome = self.put_now(put);
        let destination = || match target {
            PutTarget::Handle(handle) => self.objects.get(&handle).map(|it| it.destination.clone()).unwrap_or_default(),
            PutTarget::Object(object) => Destination::new(&object, MQOO_OUTPUT),
        };
        match outcome {
            Ok(Success { answer, warning: Some(warning) }) => {
                self.status.note(MQCC_WARNING, warning.reason, destination);
                Ok(answer.into())
            }
            Ok(done) => {
                self.status.successes = self.status.successes.saturating_add(1);
                Ok(done)
            }
            Err(failure) if is_told_at_once(failure.reason) => Err(failure),
            Err(failure) => {
                super::log::note(format_args!("an asynchronous put failed: {failure}"));
                self.status.note(MQCC_FAILED, failure.reason, destination);
                self.lost_a_put |= options.contains(PutOptions::SYNCPOINT);
                let (message_id, correlation_id, context) = (given.message_id, given.correlation_id, given.context);
                Ok(Box::new(PutDone {
                    message_id,
                    correlation_id,
                    context,
                    group: given.group,
                    destination: Opened::default(),
                })
                .into())
            }
        }
    }

    /// A unit of work that lacks one of its puts must not commit.
    pub(super) fn back_out_if_incomplete(&mut self) -> Result<(), Failure> {
        if self.lost_a_put {
            self.back_out()?;
            return Err(Reason::BACKED_OUT.because("an asynchronous put in the unit of work failed; see MQSTAT"));
        }
        Ok(())
    }

    /// What has happened since it was last asked for.
    pub fn take_put_status(&mut self) -> Status {
        mem::take(&mut self.status)
    }

    /// Why the last try failed, if reconnection has been given up.
    pub fn reconnection_failure(&self) -> Option<Reason> {
        if let Link::Network(link) = &self.link { link.gave_up } else { None }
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

fn is_told_at_once(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::HCONN_ERROR
            | Reason::HOBJ_ERROR
            | Reason::OPTIONS_ERROR
            | Reason::NOT_OPEN_FOR_OUTPUT
            | Reason::FUNCTION_NOT_SUPPORTED
            | Reason::CONNECTION_BROKEN
            | Reason::CALL_INTERRUPTED
            | Reason::RECONNECT_FAILED
            | Reason::RECONNECT_QMID_MISMATCH
    )
}
