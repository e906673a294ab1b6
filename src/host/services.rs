//! What the server tells the engine about services, and about reconnecting clients.

use super::Host;
use crate::engine::ConnectionId;
use crate::journal::Disk;
use crate::protocol::Request;

impl<D: Disk> Host<D> {
    pub fn start_services(&mut self) {
        self.engine.handle_services_start();
    }

    pub fn stop_services(&mut self) {
        self.engine.handle_services_stop();
    }

    /// `None` once the service's program is not running.
    pub fn service_process(&mut self, name: &str, process: Option<u32>) {
        self.engine.handle_service_process(name, process);
    }

    /// As [`Host::submit`], for a call whose answer is to be kept in case the link breaks.
    pub fn submit_numbered(&mut self, id: ConnectionId, number: u64, request: Request) {
        let now = self.look_at_keys_if_due();
        self.engine.handle_numbered_request(id, number, request, now);
    }

    /// The message that this call took has reached the program.
    pub fn confirm(&mut self, id: ConnectionId, number: u64) {
        self.engine.handle_receipt(id, number);
    }

    /// The client will not come back after [`Host::depart`].
    pub fn end_session(&mut self, id: ConnectionId) {
        self.engine.handle_leaving(id, self.clock.now());
    }
}
