//! The API's messages: browsing, putting and publishing.

use serde_json::Value;

use super::call::ApiCall;
use super::gateway::Gateway;
use super::http::{HttpRequest, HttpResult, Problem, json_response};
use super::parameters::{MAX_PAGE_LENGTH, PageQuery, QueueQuery, RetainQuery, TopicQuery};
use super::schemas::described::NewMessageJson;
use super::schemas::{PageJson, ReceiptJson};
use openmqi_abi::*;
use openmqi_client::new_handle;
use openmqi_model::{CodePage, Message, Name, Padded};
use openmqi_protocol::*;

/// At most this much of each message is shown.
const SHOWN_BYTES: u32 = 64 << 10;

/// Browses a queue, and shows up to 64 KiB of each message.
#[utoipa::path(get, path = "/api/messages", params(QueueQuery, PageQuery),
    responses((status = 200, description = "Done.", body = PageJson)))]
pub(super) async fn browse(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| {
        let PageQuery { skip, limit } = PageQuery::of(request)?;
        let (handle, _) = gateway.connection.open(queue_named(request)?, OpenOptions::BROWSE, CodePage::UTF_8)?;
        for _ in 0..skip {
            if next(gateway, handle, 0)?.is_none() {
                break;
            }
        }
        let shown = std::iter::from_fn(|| next(gateway, handle, SHOWN_BYTES).transpose()).take(limit);
        let messages = shown.collect::<Result<Vec<_>, _>>()?;
        let more = messages.len() == limit && next(gateway, handle, 0)?.is_some();
        Ok(json_response(PageJson { messages, more }))
    })
    .await
}

/// The retained publications that match, up to 100. It needs authority to subscribe.
#[utoipa::path(get, path = "/api/retained", params(TopicQuery),
    responses((status = 200, description = "Done.", body = PageJson)))]
pub(super) async fn retained(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| {
        let TopicQuery { topic } = TopicQuery::of(request)?;
        // The subscription lasts only for this request.
        let (queue_handle, subscription_handle) = (new_handle(), new_handle());
        let options = SubscribeOptions::CREATE | SubscribeOptions::PUBLICATIONS_ON_REQUEST;
        let subscribe = Subscribe { queue_handle, subscription_handle, ..Subscribe::managed("", &topic, options) };
        gateway.connection.subscribe(subscribe, CodePage::UTF_8)?;
        gateway.connection.replay(subscription_handle, RequestOptions::empty())?;
        let shown = std::iter::from_fn(|| next(gateway, queue_handle, SHOWN_BYTES).transpose()).take(MAX_PAGE_LENGTH);
        let messages = shown.collect::<Result<Vec<_>, _>>()?;
        Ok(json_response(PageJson { messages, more: next(gateway, queue_handle, 0)?.is_some() }))
    })
    .await
}

fn next(gateway: &mut Gateway, handle: Handle, buffer_length: u32) -> Result<Option<Value>, Failure> {
    let options = GetOptions::BROWSE_NEXT | GetOptions::ACCEPT_TRUNCATED_MSG | GetOptions::PROPERTIES_FORCE_MQRFH2;
    match gateway.connection.get(Box::new(Get { buffer_length, ..Get::any(handle, options) })) {
        Ok(_) if buffer_length == 0 => Ok(Some(Value::Null)),
        Ok(got) => Ok(Some(got.answer.message.dissect(got.answer.length as usize))),
        Err(failure) if failure.reason == Reason::NO_MSG_AVAILABLE => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// Puts a message.
#[utoipa::path(post, path = "/api/messages", params(QueueQuery), request_body = NewMessageJson,
    responses((status = 200, description = "Done.", body = ReceiptJson)))]
pub(super) async fn put(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| send(gateway, request, queue_named(request)?, PutOptions::empty())).await
}

/// Publishes a message.
#[utoipa::path(post, path = "/api/publications", params(TopicQuery, RetainQuery), request_body = NewMessageJson,
    responses((status = 200, description = "Done.", body = ReceiptJson)))]
pub(super) async fn publish(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| {
        let TopicQuery { topic } = TopicQuery::of(request)?;
        let object = ObjectDescriptor { object_type: MQOT_TOPIC, object_string: topic, ..Default::default() };
        let mut options = PutOptions::WARN_IF_NO_SUBS_MATCHED;
        options.set(PutOptions::RETAIN, RetainQuery::of(request)?.retain);
        send(gateway, request, object, options)
    })
    .await
}

fn send(gateway: &mut Gateway, request: &HttpRequest, to: ObjectDescriptor, mut options: PutOptions) -> HttpResult {
    let given = request.json()?;
    let mut message = Message::from_json(&given).map_err(Problem::bad)?;
    let (data, is_given) = (&mut message.descriptor.data, |field: &str| given["MQMD"].get(field).is_some());
    if let Some(text) = given["body"].as_str() {
        data.format = if is_given("Format") { data.format } else { Padded(*MQFMT_STRING) };
        data.ccsid = if data.ccsid > 0 { data.ccsid } else { CodePage::UTF_8.ccsid() };
        let page = CodePage::find(data.ccsid, data.encoding);
        let bytes = page.and_then(|page| page.encode(text).ok());
        let unfit = || Problem::bad(format!("the text cannot be written in CCSID {}", data.ccsid));
        message.body = bytes.ok_or_else(unfit)?.into_owned().into();
    }
    // Without this option the queue manager would overwrite the context fields that were given.
    options.set(PutOptions::SET_ALL_CONTEXT, CONTEXT.into_iter().any(is_given));
    let put = Put {
        target: PutTarget::Object(Box::new(to)),
        options: options | PutOptions::NO_SYNCPOINT | PutOptions::SYNC_RESPONSE,
        context: Handle(0),
        level: MQPMO::default().PubLevel,
        checks_headers: true,
        message: message.into(),
    };
    let Success { answer, warning } = gateway.connection.put(Box::new(put))?;
    Ok(json_response(ReceiptJson {
        message_id: answer.message_id.to_string(),
        warning: warning.map(|it| it.to_string()),
    }))
}

const CONTEXT: [&str; 8] = [
    "UserIdentifier",
    "AccountingToken",
    "ApplIdentityData",
    "PutApplType",
    "PutApplName",
    "PutDate",
    "PutTime",
    "ApplOriginData",
];

fn queue_named(request: &HttpRequest) -> Result<ObjectDescriptor, Problem> {
    let QueueQuery { queue } = QueueQuery::of(request)?;
    Ok(ObjectDescriptor { object_type: MQOT_Q, name: Name::new(queue), ..Default::default() })
}
