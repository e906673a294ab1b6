//! A request and its answer, as the routes see them.

use std::net::IpAddr;
use std::str::FromStr;

use bytes::Bytes;
use hyper::StatusCode;
use hyper::header::{self, AsHeaderName, HeaderValue};
use hyper::http::request::Parts;
use serde_json::{Value, json};

use openmqi_abi::{Failure, Reason};

const JSON: &str = "application/json";
/// With every answer. The page can run only its own scripts, and they can make no markup from text.
const SAFEGUARDS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub(super) struct Request {
    pub head: Parts,
    pub peer: IpAddr,
    pub query: Vec<(String, String)>,
    pub body: Bytes,
}

impl Request {
    pub fn new(head: Parts, peer: IpAddr) -> Self {
        let query = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect();
        Self { head, peer, query, body: Bytes::new() }
    }

    /// One that is not text reads as something that matches nothing.
    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.head.headers.get(name).map(|value| value.to_str().unwrap_or("?"))
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        let value = self.query.iter().find(|(given, _)| given == name).map(|(_, value)| value);
        value.map(|value| value.parse().map_err(|_| Problem::bad(format!("{name} cannot be {value:?}")))).transpose()
    }

    pub fn required(&self, name: &str) -> Result<String, Problem> {
        self.optional(name)?.ok_or_else(|| Problem::bad(format!("the parameter {name} is missing")))
    }

    /// No form on another site can send this type.
    pub fn json(&self) -> Result<Value, Problem> {
        let kind = self.header(header::CONTENT_TYPE).and_then(|kind| kind.split(';').next());
        if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON)) {
            return Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "the Content-Type must be application/json"));
        }
        serde_json::from_slice(&self.body).map_err(|error| Problem::bad(format!("the body is not JSON: {error}")))
    }
}

pub(super) struct Response {
    status: StatusCode,
    kind: &'static str,
    body: Bytes,
    /// The methods that the path has, if it lacks the one that was used.
    allowed: Option<String>,
}

impl Response {
    pub fn new(kind: &'static str, body: impl Into<Bytes>) -> Self {
        Self { status: StatusCode::OK, kind, body: body.into(), allowed: None }
    }

    pub fn into_http(self) -> hyper::Response<Bytes> {
        let mut response = hyper::Response::new(self.body);
        *response.status_mut() = self.status;
        // A challenge for Basic would make a browser keep the password, and send it by itself.
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some(("www-authenticate", "Bearer"));
        for (name, value) in SAFEGUARDS.into_iter().chain([("content-type", self.kind)]).chain(challenge) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response.headers_mut().extend(self.allowed.and_then(|it| Some((header::ALLOW, it.try_into().ok()?))));
        response
    }
}

impl From<Value> for Response {
    fn from(value: Value) -> Self {
        Self::new(JSON, format!("{value}\n"))
    }
}

/// Why a request fails.
pub(super) struct Problem {
    status: StatusCode,
    text: String,
    reason: Option<Reason>,
    allowed: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, text: impl Into<String>) -> Self {
        Self { status, text: text.into(), reason: None, allowed: None }
    }

    pub fn wrong_method(allowed: String) -> Self {
        let problem = Self::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes {allowed}"));
        Self { allowed: Some(allowed), ..problem }
    }

    pub fn bad(text: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, text)
    }
}

impl From<Failure> for Problem {
    fn from(Failure { reason, cause }: Failure) -> Self {
        let status = match reason {
            Reason::NOT_AUTHORIZED => StatusCode::FORBIDDEN,
            Reason::UNKNOWN_OBJECT_NAME | Reason::NO_SUBSCRIPTION | Reason::NO_RETAINED_MSG => StatusCode::NOT_FOUND,
            Reason::Q_MGR_NOT_AVAILABLE
            | Reason::Q_MGR_QUIESCING
            | Reason::CONNECTION_BROKEN
            | Reason::MAX_CONNS_LIMIT_REACHED
            | Reason::STORAGE_NOT_AVAILABLE
            | Reason::Q_SPACE_NOT_AVAILABLE
            | Reason::RESOURCE_PROBLEM => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { status, text: cause.into_owned(), reason: Some(reason), allowed: None }
    }
}

impl From<Problem> for Response {
    fn from(Problem { status, text, reason, allowed }: Problem) -> Self {
        let mut body = json!({"error": text});
        if let Some(reason) = reason {
            (body["reason"], body["reasonName"]) = (reason.0.into(), reason.name().into());
        }
        Self { status, allowed, ..body.into() }
    }
}
