//! START and STOP: which module serves each kind of object that can run.

use crate::Engine;
use openmqi_abi::*;
use openmqi_admin::{Kind, StopChannel};

impl Engine {
    /// With `ignore_state`, an object that is running already counts as started.
    pub(super) fn start_object(&mut self, kind: Kind, name: &str, ignore_state: bool) -> Result<(), Failure> {
        kind.check_name(name)?;
        match kind {
            Kind::Service => self.start_service(name, ignore_state),
            Kind::ServerChannel => self.start_channel(name, ignore_state),
            Kind::Listener => self.start_listener(name, ignore_state),
            _ => Err(does_not_run(kind)),
        }
    }

    /// With `ignore_state`, an object that is not running counts as stopped.
    pub(super) fn stop_object(&mut self, kind: Kind, name: &str, ignore_state: bool) -> Result<(), Failure> {
        kind.check_name(name)?;
        match kind {
            Kind::Service => self.stop_service(name, ignore_state),
            Kind::ServerChannel => self.stop_channel(&StopChannel::whole(name, ignore_state)),
            Kind::Listener => self.stop_listener(name, ignore_state),
            _ => Err(does_not_run(kind)),
        }
    }
}

fn does_not_run(kind: Kind) -> Failure {
    Reason::CF_OBJECT_WRONG_TYPE.because(format!("a {} is neither started nor stopped", kind.keyword()))
}
