//! Completes the OpenAPI description that the routes generate, and looks things up in it.

use axum::http::Method;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Info, OpenApi, Ref, RefOr, ResponseBuilder};
use utoipa::{PartialSchema, ToSchema};

use super::schemas::ProblemJson;

const STATUSES: &str = "400 a bad request, 401 no login, 403 no authority or another site, 404 no such object, \
                        421 a foreign Host, 422 the queue manager refused, 503 it is not ready or has no room.";

/// Adds what all routes have in common: the title, the two ways to log in, and the form of a failure.
pub(super) fn add_common_parts(description: &mut OpenApi) {
    description.info = Info::new("openmqi", "1");
    description.info.description =
        Some("One queue manager. Each request has its user's authority, as in the MQI.".into());

    let components = description.components.get_or_insert_default();
    for (name, scheme) in [("token", HttpAuthScheme::Bearer), ("password", HttpAuthScheme::Basic)] {
        components.add_security_scheme(name, SecurityScheme::Http(Http::new(scheme)));
        description.security.get_or_insert_default().push(SecurityRequirement::new(name, [""; 0]));
    }

    let content = Content::new(Some(ProblemJson::schema()));
    let problem = ResponseBuilder::new().description(STATUSES).content("application/json", content);
    components.responses.insert(ProblemJson::name().into(), problem.build().into());
    for item in description.paths.paths.values_mut() {
        for operation in [&mut item.get, &mut item.post, &mut item.delete].into_iter().flatten() {
            operation.responses.responses.insert("default".into(), Ref::from_response_name(ProblemJson::name()).into());
        }
    }
}

/// Returns the operations on a path, each with its method.
pub(super) fn operations<'a>(description: &'a OpenApi, path: &str) -> Vec<(Method, &'a Operation)> {
    let Some(item) = description.paths.paths.get(path) else { return Vec::new() };
    let all = [(Method::GET, &item.get), (Method::POST, &item.post), (Method::DELETE, &item.delete)];
    all.into_iter().filter_map(|(method, operation)| Some((method, operation.as_ref()?))).collect()
}

/// Returns the names of an operation's parameters.
pub(super) fn parameters<'a>(description: &'a OpenApi, path: &str, method: &Method) -> Vec<&'a str> {
    let method = if method == Method::HEAD { &Method::GET } else { method };
    let matching = operations(description, path).into_iter().filter(|(own, _)| own == method);
    let parameters = matching.flat_map(|(_, operation)| operation.parameters.iter().flatten());
    parameters
        .filter_map(|it| if let RefOr::T(parameter) = it { Some(parameter.name.as_str()) } else { None })
        .collect()
}
