//! The health checks. They need no login and never wait for the queue manager.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;

use super::http::{HttpResult, json_response};
use super::schemas::HealthJson;
use super::site::Site;

const HEALTHY: HealthJson = HealthJson { status: "ok" };

/// Whether the process is alive.
#[utoipa::path(get, path = "/healthz", security(), responses((status = 200, description = "Done.", body = HealthJson)))]
pub(super) async fn health() -> Response {
    json_response(HEALTHY)
}

/// Whether it takes connections; 503 while it recovers or stops.
#[utoipa::path(get, path = "/readyz", security(), responses((status = 200, description = "Done.", body = HealthJson)))]
pub(super) async fn readiness(State(site): State<Arc<Site>>) -> HttpResult {
    site.check_ready().map(|()| json_response(HEALTHY))
}
