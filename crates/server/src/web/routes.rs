//! Every path, what it takes, and what must be checked before it is answered.

use hyper::{Method, StatusCode};
use serde_json::json;

use super::gateway::Gateway;
use super::http::{Problem, Request, Response};
use super::{Site, access, group, messages, metrics, objects};

/// Room for a message of the default MAXMSGL, in hexadecimal.
const MAX_BODY_BYTES: usize = 16 << 20;
const DESCRIPTION: &str = include_str!("openapi.json");

pub(super) type Answer = Result<Response, Problem>;

/// A request whose caller is connected.
pub(super) struct Call<'a> {
    pub site: &'a Site,
    pub request: &'a Request,
    pub gateway: &'a mut Gateway,
}

pub(super) struct Route {
    method: Method,
    path: &'static str,
    parameters: &'static [&'static str],
    action: Action,
}

enum Action {
    Health,
    Readiness,
    /// Part of the console, with its type. It holds no data, and its login form must come before any login.
    File(&'static str, &'static str),
    Api(fn(Call) -> Answer),
}

const fn get(path: &'static str, parameters: &'static [&'static str], answer: fn(Call) -> Answer) -> Route {
    Route { method: Method::GET, path, parameters, action: Action::Api(answer) }
}

const fn post(path: &'static str, parameters: &'static [&'static str], answer: fn(Call) -> Answer) -> Route {
    Route { method: Method::POST, path, parameters, action: Action::Api(answer) }
}

const fn open(path: &'static str, action: Action) -> Route {
    Route { method: Method::GET, path, parameters: &[], action }
}

macro_rules! file {
    ($name:literal) => {
        file!($name, "text/javascript; charset=utf-8")
    };
    ($name:literal, $kind:literal) => {
        open(concat!("/console/", $name), Action::File($kind, include_str!(concat!("console/", $name))))
    };
}

static ROUTES: &[Route] = &[
    open("/healthz", Action::Health),
    open("/readyz", Action::Readiness),
    get("/metrics", &[], metrics::metrics),
    get("/api/openapi.json", &[], |_| Ok(Response::new("application/json", DESCRIPTION))),
    get("/api/session", &[], objects::session),
    post("/api/session", &[], objects::open_session),
    Route {
        method: Method::DELETE,
        path: "/api/session",
        parameters: &[],
        action: Action::Api(objects::close_session),
    },
    get("/api/queue-manager", &[], objects::queue_manager),
    get("/api/queues", &[], objects::queues),
    get("/api/history", &["queue"], objects::history),
    get("/api/messages", &["queue", "skip", "limit"], messages::browse),
    post("/api/messages", &["queue"], messages::put),
    get("/api/topics", &[], objects::topics),
    get("/api/retained", &["topic"], messages::retained),
    post("/api/publications", &["topic", "retain"], messages::publish),
    get("/api/way", &["queue", "topic"], objects::way),
    get("/api/channels", &[], objects::channels),
    get("/api/connections", &[], objects::connections),
    get("/api/group", &[], group::group),
    post("/api/mqsc", &[], objects::run_mqsc),
    open("/", Action::File("text/html; charset=utf-8", include_str!("console/index.html"))),
    file!("style.css", "text/css; charset=utf-8"),
    file!("icon.svg", "image/svg+xml"),
    file!("api.js"),
    file!("chart.js"),
    file!("dom.js"),
    file!("group.js"),
    file!("login.js"),
    file!("main.js"),
    file!("messages.js"),
    file!("mqsc.js"),
    file!("network.js"),
    file!("queues.js"),
    file!("send.js"),
    file!("topics.js"),
    file!("way.js"),
];

impl Route {
    pub fn most_bytes(&self) -> usize {
        if self.method == Method::POST { MAX_BODY_BYTES } else { 0 }
    }
}

pub(super) fn find(request: &Request) -> Result<&'static Route, Problem> {
    let method = if request.head.method == Method::HEAD { &Method::GET } else { &request.head.method };
    let here: Vec<_> = ROUTES.iter().filter(|route| route.path == request.head.uri.path()).collect();
    here.iter().copied().find(|route| route.method == method).ok_or_else(|| match &here[..] {
        [] => Problem::new(StatusCode::NOT_FOUND, "there is nothing at this path; /api/openapi.json lists them"),
        _ => Problem::wrong_method(here.iter().map(|route| route.method.as_str()).collect::<Vec<_>>().join(", ")),
    })
}

/// For what needs neither a login nor the queue manager, and so never waits.
pub(super) fn answer_at_once(site: &Site, route: &Route, request: &Request) -> Result<Option<Response>, Problem> {
    if !matches!(route.action, Action::Health | Action::Readiness) {
        site.access.check_source(request)?;
    }
    match route.action {
        Action::File(kind, text) => Ok(Some(Response::new(kind, text))),
        Action::Api(_) if is_replica(site) => Ok(None),
        Action::Readiness if is_replica(site) => Err(group::inactive()),
        Action::Readiness | Action::Api(_) if !site.readiness.get() => {
            Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the queue manager is starting or stopping"))
        }
        Action::Health | Action::Readiness => Ok(Some(json!({"status": "ok"}).into())),
        Action::Api(_) => Ok(None),
    }
}

pub(super) fn is_replica(site: &Site) -> bool {
    !site.readiness.get() && site.home.node().is_some()
}

pub(super) fn admit(site: &Site, route: &Route, request: &Request) -> Result<Gateway, Problem> {
    let gateway = access::log_in(site, request)?;
    for (index, (name, _)) in request.query.iter().enumerate() {
        if !route.parameters.contains(&name.as_str()) || request.query[..index].iter().any(|(other, _)| other == name) {
            return Err(Problem::bad(format!("the parameter {name:?} is unknown here, or repeated")));
        }
    }
    Ok(gateway)
}

pub(super) fn answer(site: &Site, route: &Route, request: &Request, mut gateway: Gateway) -> Answer {
    let Action::Api(answer) = route.action else { unreachable!("the others are answered at once") };
    let answer = answer(Call { site, request, gateway: &mut gateway });
    // So that its handles have closed by the time the caller hears.
    let _ = gateway.connection.disconnect();
    answer
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_description_has_every_route_and_parameter_and_no_other() {
        let description: serde_json::Value = serde_json::from_str(DESCRIPTION).unwrap();
        let mut described = BTreeSet::new();
        for (path, methods) in description["paths"].as_object().unwrap() {
            for (method, operation) in methods.as_object().unwrap() {
                let parameters = operation["parameters"].as_array().into_iter().flatten();
                let parameters: Vec<_> = parameters.map(|it| it["name"].as_str().unwrap()).collect();
                described.insert((method.to_uppercase(), path.as_str(), parameters));
            }
        }
        let served = ROUTES.iter().filter(|route| !matches!(route.action, Action::File(..)));
        assert_eq!(described, served.map(|it| (it.method.to_string(), it.path, it.parameters.to_vec())).collect());
    }
}
