//! The query parameters of the API. Their doc comments are published in the OpenAPI description.

use utoipa::IntoParams;

use super::http::{HttpRequest, Problem};
use openmqi_admin::check_object_name;

const DEFAULT_PAGE_LENGTH: usize = 20;
pub(super) const MAX_PAGE_LENGTH: usize = 100;

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct QueueQuery {
    /// The queue's name.
    #[param(pattern = "^[A-Za-z0-9._/%]{1,48}$")]
    pub queue: String,
}

impl QueueQuery {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        let queue = request.required("queue")?;
        check_object_name(&queue)?;
        Ok(Self { queue })
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct TopicQuery {
    /// The topic string.
    #[param(min_length = 1)]
    pub topic: String,
}

impl TopicQuery {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        Ok(Self { topic: request.required("topic")? })
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PageQuery {
    /// How many to pass over.
    #[param(required = false, value_type = u64, maximum = 4294967295.0, default = 0)]
    pub skip: u32,
    /// How many to show.
    #[param(required = false, minimum = 1, maximum = 100, default = 20)]
    pub limit: usize,
}

impl PageQuery {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        let skip = request.optional("skip")?.unwrap_or(0);
        match request.optional("limit")?.unwrap_or(DEFAULT_PAGE_LENGTH) {
            limit @ 1..=MAX_PAGE_LENGTH => Ok(Self { skip, limit }),
            _ => Err(Problem::bad(format!("limit is from 1 to {MAX_PAGE_LENGTH}"))),
        }
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct RetainQuery {
    /// Whether to retain it.
    #[param(required = false, default = false)]
    pub retain: bool,
}

impl RetainQuery {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        Ok(Self { retain: request.optional("retain")?.unwrap_or(false) })
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct DestinationQuery {
    /// The queue's name.
    #[param(pattern = "^[A-Za-z0-9._/%]{1,48}$")]
    pub queue: Option<String>,
    /// The topic string.
    #[param(min_length = 1)]
    pub topic: Option<String>,
}

impl DestinationQuery {
    pub fn of(request: &HttpRequest) -> Result<Self, Problem> {
        Ok(Self { queue: request.optional("queue")?, topic: request.optional("topic")? })
    }
}
