//! The group of a replicated queue manager. It is all that a replica shows, and only to the owner.

use hyper::StatusCode;
use serde_json::{Value, json};

use super::http::{Problem, Request};
use super::routes::{Answer, Call};
use super::{Site, metrics};
use crate::replication::{self, Report};

pub(super) fn group(call: Call) -> Answer {
    call.gateway.display("QMSTATUS")?;
    Ok(json_of(call.site))
}

pub(super) fn report(site: &Site) -> Option<Report> {
    site.home.node().and_then(|_| replication::report(&site.home).ok())
}

fn json_of(site: &Site) -> super::http::Response {
    json!({"group": report(site).as_ref().map_or(Value::Null, Report::to_json)}).into()
}

pub(super) fn inactive() -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, "this node is not the active one of its group")
}

/// Without an engine, nobody's authority is known but the owner's.
pub(super) fn answer_as_replica(site: &Site, request: &Request) -> Answer {
    let path = request.head.uri.path();
    if !["/metrics", "/api/group", "/api/session"].contains(&path) || !request.head.method.is_safe() {
        return Err(inactive());
    }
    site.access.check_owner(request)?.then_some(()).ok_or_else(inactive)?;
    Ok(match path {
        "/metrics" => metrics::of_replica(site),
        "/api/group" => json_of(site),
        _ => super::objects::session_of(site, None, false),
    })
}
