//! The model's calls and items as the queue manager's requests and messages, and back.

use openmqi_abi::*;
use openmqi_admin::Value;

use openmqi_model::{Id, Message, Name};
use openmqi_protocol::*;

use crate::model::{self, DURABLE, QueueDefinition, TestMessage, topic_of};
use crate::rig;

/// Where every report goes.
pub const REPORT_QUEUE: &str = "SYSTEM.DEFAULT.LOCAL.QUEUE";

pub fn queue_name(queue: usize) -> String {
    format!("Q{queue}")
}

pub fn topic_string(topic: Option<usize>) -> String {
    topic.map_or("t/#".into(), |topic| format!("t/{topic}"))
}

fn body(item: &TestMessage) -> Vec<u8> {
    let mut body = item.number.to_le_bytes().repeat(item.length / 4 + 1);
    body.truncate(item.length);
    body
}

fn correlation_id(correlation: u8) -> Id {
    Id([correlation + 1; 24])
}

fn message(item: &TestMessage, now: u64) -> Message {
    let mut message = rig::message(body(item));
    let descriptor = &mut message.descriptor;
    descriptor.priority = item.priority;
    descriptor.persistence = if item.persistent { MQPER_PERSISTENT } else { MQPER_NOT_PERSISTENT };
    descriptor.correlation_id = correlation_id(item.correlation);
    descriptor.expiry = item.expires.map_or(MQEI_UNLIMITED, |expires| ((expires - now) / 100) as i32);
    if let Some(with_data) = item.report_data {
        descriptor.report = if with_data {
            MQRO_COA_WITH_FULL_DATA | MQRO_COD_WITH_FULL_DATA | MQRO_EXPIRATION_WITH_FULL_DATA
        } else {
            MQRO_COA | MQRO_COD | MQRO_EXPIRATION
        };
        (descriptor.reply_to_queue, descriptor.message_id) = (Name::new(REPORT_QUEUE), Id([1; 24]));
        descriptor.message_id.0[..4].copy_from_slice(&item.number.to_le_bytes());
    }
    message
}

/// The number of the item that a report is on.
pub fn reported_number(report: &Message) -> u32 {
    u32::from_le_bytes(*report.descriptor.correlation_id.0.first_chunk().expect("an identifier has 24 bytes"))
}

pub fn report_body(item: &TestMessage) -> Vec<u8> {
    if item.report_data == Some(true) { body(item) } else { Vec::new() }
}

/// Which of the `items` that were ever put a message is, and its backout count.
pub fn identify(message: &Message, items: &[TestMessage]) -> Result<(TestMessage, i32), String> {
    let descriptor = &message.descriptor;
    let item = message.body.first_chunk().and_then(|&number| items.get(u32::from_le_bytes(number) as usize));
    let is_whole = |item: &&TestMessage| {
        message.body == body(item)
            && (descriptor.priority, descriptor.is_persistent()) == (item.priority, item.persistent)
    };
    let item = item.filter(is_whole).ok_or_else(|| format!("nobody put {message:?}"))?;
    Ok((*item, descriptor.backout_count))
}

pub fn put(handle: Handle, item: &TestMessage, syncpoint: bool, now: u64) -> Request {
    rig::put_request(PutTarget::Handle(handle), message(item, now), put_options(syncpoint))
}

pub fn topic(topic: usize) -> Box<ObjectDescriptor> {
    let object_string = topic_string(Some(topic));
    Box::new(ObjectDescriptor { object_type: MQOT_TOPIC, object_string, ..Default::default() })
}

pub fn open_queue(handle: Handle, queue: usize) -> Request {
    let object = ObjectDescriptor { object_type: MQOT_Q, name: Name::new(queue_name(queue)), ..Default::default() };
    let reading = OpenOptions::INPUT_SHARED | OpenOptions::BROWSE | OpenOptions::INQUIRE;
    Request::Open { handle, object: Box::new(object), options: reading | OpenOptions::OUTPUT | OpenOptions::SET }
}

pub fn define(queue: usize, QueueDefinition { max_depth, inhibits_puts }: QueueDefinition) -> Request {
    let put = if inhibits_puts { "DISABLED" } else { "ENABLED" };
    command(&format!("DEFINE QLOCAL(Q{queue}) MAXDEPTH({max_depth}) PUT({put}) REPLACE"))
}

pub fn set(handle: Handle, inhibits_puts: bool) -> Request {
    let value = if inhibits_puts { MQQA_PUT_INHIBITED } else { MQQA_PUT_ALLOWED };
    Request::Set { handle, values: vec![(MQIA_INHIBIT_PUT, Value::Integer(value))] }
}

pub fn publish(target: PutTarget, item: &TestMessage, retain: bool, syncpoint: bool, now: u64) -> Request {
    let options = put_options(syncpoint) | if retain { PutOptions::RETAIN } else { PutOptions::empty() };
    rig::put_request(target, message(item, now), options)
}

fn put_options(syncpoint: bool) -> PutOptions {
    if syncpoint { PutOptions::SYNCPOINT } else { PutOptions::NO_SYNCPOINT }
}

pub fn get(handle: Handle, get: &model::ModelGet) -> Request {
    let mut options = GetOptions::WAIT | if get.syncpoint { GetOptions::SYNCPOINT } else { GetOptions::NO_SYNCPOINT };
    options.set(GetOptions::BROWSE_FIRST, get.browse);
    Request::Get(Box::new(Get {
        wait_interval: get.wait as i32,
        match_options: MatchOptions::CORREL_ID,
        correlation_id: get.correlation.map_or(Id::NONE, correlation_id),
        ..rig::plain_get(handle, options)
    }))
}

pub fn subscription(number: usize, options: SubscribeOptions) -> Subscribe {
    let name = if number < DURABLE { format!("S{number}") } else { String::new() };
    rig::subscription(&name, &topic_string(topic_of(number)), options)
}

pub fn command(line: &str) -> Request {
    Request::Command(Box::new(rig::parse(line)))
}
