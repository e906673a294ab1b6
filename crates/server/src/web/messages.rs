//! The API's messages: browsing, putting and publishing.

use serde_json::{Value, json};

use super::gateway::Gateway;
use super::http::{Problem, Request};
use super::routes::{Answer, Call};
use openmqi_abi::*;
use openmqi_admin::check_object_name;
use openmqi_client::new_handle;
use openmqi_model::{CodePage, Message, Name, Padded};
use openmqi_protocol::*;

/// How much of each message is shown.
const SHOWN_BYTES: u32 = 64 << 10;
const USUAL_COUNT: usize = 20;
const MOST_COUNT: usize = 100;

pub(super) fn browse(Call { gateway, request, .. }: Call) -> Answer {
    let (skip, count) = (request.optional("skip")?.unwrap_or(0u32), request.optional("limit")?.unwrap_or(USUAL_COUNT));
    if !(1..=MOST_COUNT).contains(&count) {
        return Err(Problem::bad(format!("limit is from 1 to {MOST_COUNT}")));
    }
    let (handle, _) = gateway.connection.open(queue_named(request)?, OpenOptions::BROWSE, CodePage::UTF_8)?;
    for _ in 0..skip {
        if next(gateway, handle, 0)?.is_none() {
            break;
        }
    }
    let shown = std::iter::from_fn(|| next(gateway, handle, SHOWN_BYTES).transpose()).take(count);
    let messages = shown.collect::<Result<Vec<_>, _>>()?;
    Ok(json!({"more": messages.len() == count && next(gateway, handle, 0)?.is_some(), "messages": messages}).into())
}

/// Through a subscription that lasts only for this request.
pub(super) fn retained(Call { gateway, request, .. }: Call) -> Answer {
    let (topic, queue_handle, subscription_handle): (String, _, _) =
        (request.required("topic")?, new_handle(), new_handle());
    let options = SubscribeOptions::CREATE | SubscribeOptions::PUBLICATIONS_ON_REQUEST;
    let subscribe = Subscribe { queue_handle, subscription_handle, ..Subscribe::managed("", &topic, options) };
    gateway.connection.subscribe(subscribe, CodePage::UTF_8)?;
    gateway.connection.replay(subscription_handle, RequestOptions::empty())?;
    let shown = std::iter::from_fn(|| next(gateway, queue_handle, SHOWN_BYTES).transpose()).take(MOST_COUNT);
    let messages = shown.collect::<Result<Vec<_>, _>>()?;
    Ok(json!({"more": next(gateway, queue_handle, 0)?.is_some(), "messages": messages}).into())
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

pub(super) fn put(Call { gateway, request, .. }: Call) -> Answer {
    send(gateway, request, queue_named(request)?, PutOptions::empty())
}

pub(super) fn publish(Call { gateway, request, .. }: Call) -> Answer {
    let object =
        ObjectDescriptor { object_type: MQOT_TOPIC, object_string: request.required("topic")?, ..Default::default() };
    let mut options = PutOptions::WARN_IF_NO_SUBS_MATCHED;
    options.set(PutOptions::RETAIN, request.optional("retain")?.unwrap_or(false));
    send(gateway, request, object, options)
}

fn send(gateway: &mut Gateway, request: &Request, to: ObjectDescriptor, mut options: PutOptions) -> Answer {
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
    // The queue manager would overwrite them otherwise.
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
    Ok(json!({"MsgId": answer.message_id.to_string(), "warning": warning.map(|warning| warning.to_string())}).into())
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

fn queue_named(request: &Request) -> Result<ObjectDescriptor, Problem> {
    let name = request.required("queue")?;
    check_object_name(&name)?;
    Ok(ObjectDescriptor { object_type: MQOT_Q, name: Name::new(name), ..Default::default() })
}
