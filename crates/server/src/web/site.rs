//! The state that all requests share.

use std::sync::Arc;

use axum::http::StatusCode;
use utoipa::openapi::OpenApi;

use super::access::Access;
use super::history::QueueHistory;
use super::http::Problem;
use super::readiness::Readiness;
use crate::replication::{self, GroupReport};
use openmqi_runtime::directory::Home;

pub(super) struct Site {
    pub home: Home,
    pub readiness: Readiness,
    pub access: Access,
    pub history: Arc<QueueHistory>,
    /// The OpenAPI description, which also says which methods and parameters each path accepts.
    pub description: OpenApi,
}

impl Site {
    /// Fails unless the queue manager takes connections.
    pub fn check_ready(&self) -> Result<(), Problem> {
        if self.readiness.get() {
            Ok(())
        } else if self.home.node().is_some() {
            Err(not_active())
        } else {
            Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the queue manager is starting or stopping"))
        }
    }

    pub fn is_replica(&self) -> bool {
        !self.readiness.get() && self.home.node().is_some()
    }

    /// Asks this node about its group, which may block. Returns `None` if the queue manager is not replicated.
    pub fn group_report(&self) -> Option<GroupReport> {
        self.home.node().and_then(|_| replication::report(&self.home).ok())
    }
}

pub(super) fn not_active() -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, "this node is not the active one of its group")
}
