//! The web console, the JSON API, metrics and health checks.
//!
//! It runs on threads of its own and is an ordinary client of its server, so each request has its user's authority.

mod access;
mod gateway;
mod group;
mod history;
mod http;
mod listener;
mod messages;
mod metrics;
mod objects;
mod routes;

use std::net::TcpListener;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::log::log;
use crate::replication::Lease;
use access::Access;
use history::History;
use openmqi_abi::{Failure, Reason};
use openmqi_runtime::directory::Home;
use openmqi_runtime::transport::tls::Repository;

pub struct Options {
    /// `HOST:PORT`.
    pub address: String,
    /// The key repository, for TLS.
    pub repository: Option<String>,
    /// Further names by which it may be addressed.
    pub hosts: Vec<String>,
}

/// Whether the queue manager takes connections.
#[derive(Clone, Default)]
pub struct Readiness(Arc<Mutex<(bool, Option<Lease>)>>);

impl Readiness {
    pub fn set(&self, is_ready: bool) {
        self.0.lock().0 = is_ready;
    }

    /// A node of a group is ready only while it is certain that it leads.
    pub fn depend_on(&self, lease: Lease) {
        self.0.lock().1 = Some(lease);
    }

    fn get(&self) -> bool {
        let (is_ready, lease) = &*self.0.lock();
        *is_ready && lease.as_ref().is_none_or(Lease::is_certain)
    }
}

/// What all requests share.
struct Site {
    home: Home,
    readiness: Readiness,
    access: Access,
    history: History,
}

/// Serves until the process ends.
pub fn start(home: &Home, options: &Options) -> Result<Readiness, Failure> {
    let failed = |error| Reason::RESOURCE_PROBLEM.because(format!("cannot serve HTTP on {}: {error}", options.address));
    let tls = options.repository.as_ref().map(|name| Repository::open(name, "")?.web_config()).transpose()?;
    let socket = TcpListener::bind(&options.address).map_err(failed)?;
    let bound = socket.local_addr().map_err(failed)?;
    let (access, made_token) = Access::new(home, options, bound, tls.is_some())?;
    let scheme = if tls.is_some() { "https" } else { "http" };
    let fragment = made_token.map(|token| format!("#token={token}")).unwrap_or_default();
    log(&format!("the console is at {scheme}://{bound}/{fragment}"));
    if tls.is_none() && !bound.ip().is_loopback() {
        log("warning: the console can be reached from other machines without TLS; --http-tls adds it");
    }
    let site =
        Arc::new(Site { home: home.clone(), readiness: Readiness::default(), access, history: History::default() });
    history::start(Arc::clone(&site)).and_then(|()| listener::start(socket, tls, Arc::clone(&site))).map_err(failed)?;
    Ok(site.readiness.clone())
}
