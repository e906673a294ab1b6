//! What the server tells the engine about services.

use super::Host;
use openmqi_journal::Disk;

impl<D: Disk> Host<D> {
    pub fn start_services(&mut self) {
        self.engine.handle_services_start();
    }

    pub fn stop_services(&mut self) {
        self.engine.handle_services_stop();
    }

    /// `process` is `None` once the service's program is not running.
    pub fn service_process(&mut self, name: &str, process: Option<u32>) {
        self.engine.handle_service_process(name, process);
    }
}
