//! `openmqi get`, `browse` and `sub`. A get is committed only once its message has reached the output.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::output::MessageOutput;
use super::{ConnectionArgs, describe, refused, values};
use crate::batched_handle::BatchedHandle;
use crate::json_lines::TOPIC_KEY;
use crate::{Exit, note, status};
use openmqi_abi::*;
use openmqi_client::new_handle;
use openmqi_model::convert::convert;
use openmqi_model::property::canonical_name;
use openmqi_model::{CodePage, Id, Message, Name, Padded};
use openmqi_protocol::{
    CloseOptions, GetOptions, MatchOptions, ObjectDescriptor, OpenOptions, Subscribe, SubscribeOptions,
};
use openmqi_runtime::host::escape_controls;

/// A waiting get checks this often for Ctrl-C, and for a reader that has gone.
const WAIT_SLICE: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct GetCommand {
    /// The queue's name, which is case-sensitive
    #[arg(value_parser = values::name)]
    queue: Name,
    /// Only the message with this MsgId, in hexadecimal or as text:WORDS
    #[arg(long, value_name = "ID", value_parser = values::id)]
    msg_id: Option<Id>,
    /// Only messages with this CorrelId, in hexadecimal or as text:WORDS
    #[arg(long, value_name = "ID", value_parser = values::id)]
    correl_id: Option<Id>,
    #[command(flatten)]
    receiving: ReceiveArgs,
}

impl GetCommand {
    pub fn take(self) -> Result<(), Exit> {
        self.run(OpenOptions::INPUT_AS_Q_DEF, GetOptions::SYNCPOINT)
    }

    pub fn browse(self) -> Result<(), Exit> {
        self.run(OpenOptions::BROWSE, GetOptions::BROWSE_NEXT)
    }

    fn run(self, opening: OpenOptions, getting: GetOptions) -> Result<(), Exit> {
        let selector = self.receiving.selector.clone().unwrap_or_default();
        let object = ObjectDescriptor { object_type: MQOT_Q, name: self.queue, selector, ..Default::default() };
        let batched = BatchedHandle::open(self.receiving.connection.connect()?, object, opening).map_err(refused)?;
        let request = openmqi_protocol::Get {
            match_options: MatchOptions::MSG_ID | MatchOptions::CORREL_ID,
            message_id: self.msg_id.unwrap_or_default(),
            correlation_id: self.correl_id.unwrap_or_default(),
            ..batched.request(getting)
        };
        let awaits_delivery = getting == GetOptions::SYNCPOINT;
        Receiver { awaits_delivery, ..Receiver::new(&self.receiving, batched)? }.run(&request, Duration::ZERO)
    }
}

#[derive(Args)]
pub struct SubCommand {
    /// A topic string, in which + stands for one level and # for any number
    #[arg(required_unless_present = "durable")]
    topic: Option<String>,
    /// Make or resume a subscription of this name, which collects publications between runs
    #[arg(short, long, value_name = "NAME")]
    durable: Option<String>,
    /// Delete the durable subscription and what it has collected
    #[arg(long, requires = "durable", conflicts_with_all = [
        "topic", "no_retained", "no_topic", "count", "wait", "selector", "json", "raw", "ccsid", "from_ccsid"
    ])]
    remove: bool,
    /// Leave out what was retained before the subscription was made
    #[arg(long, requires = "topic")]
    no_retained: bool,
    /// Print each message without its topic
    #[arg(long)]
    no_topic: bool,
    #[command(flatten)]
    receiving: ReceiveArgs,
}

impl SubCommand {
    pub fn run(self) -> Result<(), Exit> {
        let mut connection = self.receiving.connection.connect()?;
        let request = self.request();
        let handle = request.subscription_handle;
        let subscribed = connection.subscribe(request, CodePage::UTF_8).map_err(refused)?;
        if self.remove {
            return connection.close(handle, CloseOptions::REMOVE_SUB).map(drop).map_err(refused);
        }
        self.check_resumed("topic", &self.topic, &subscribed.topic)?;
        self.check_resumed("selector", &self.receiving.selector, &subscribed.settings.selector)?;

        let batched = BatchedHandle::new(connection, subscribed.queue_handle);
        // A subscription that an administrator made may share its queue.
        let request = openmqi_protocol::Get {
            match_options: MatchOptions::CORREL_ID,
            correlation_id: subscribed.settings.correlation_id,
            ..batched.request(GetOptions::SYNCPOINT)
        };
        let receiver = Receiver {
            awaits_delivery: self.durable.is_some(),
            shows_topic: !self.no_topic,
            ..Receiver::new(&self.receiving, batched)?
        };
        note(format_args!("Subscribed to {}", escape_controls(&subscribed.topic)));
        receiver.run(&request, Duration::MAX)
    }

    fn request(&self) -> Subscribe {
        use SubscribeOptions as S;
        let mut options = S::FAIL_IF_QUIESCING;
        options.set(S::CREATE, self.topic.is_some());
        options.set(S::DURABLE | S::RESUME, self.durable.is_some());
        options.set(S::NEW_PUBLICATIONS_ONLY, self.no_retained);
        let [name, topic] = [&self.durable, &self.topic].map(|text| text.as_deref().unwrap_or_default());
        let mut request = Subscribe::managed(name, topic, options);
        request.settings.selector = self.receiving.selector.clone().unwrap_or_default();
        Subscribe { queue_handle: new_handle(), subscription_handle: new_handle(), ..request }
    }

    /// MQSUB resumes a subscription as it stands, whatever was asked for.
    fn check_resumed(&self, what: &str, asked: &Option<String>, kept: &str) -> Result<(), Exit> {
        match (&self.durable, asked) {
            (Some(name), Some(asked)) if asked != kept => Err(Exit::failed(format!(
                "the subscription {name} exists, with the {what} '{}'. Leave out the {what} to resume it, or delete it \
                 with --remove",
                escape_controls(kept)
            ))),
            _ => Ok(()),
        }
    }
}

#[derive(Args)]
struct ReceiveArgs {
    /// Stop after so many messages
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    /// Stop when none has come for so many seconds, or a time such as 500ms; alone, wait for ever
    #[arg(short, long, value_name = "TIME", num_args = 0..=1, default_missing_value = "forever", value_parser = values::duration)]
    wait: Option<Duration>,
    /// Only messages whose properties satisfy this, such as "colour = 'red'"
    #[arg(short, long, value_name = "TEXT")]
    selector: Option<String>,
    /// Print a line of JSON for each, with its MQMD and properties
    #[arg(long)]
    json: bool,
    /// Write the data alone, with no line ends between messages
    #[arg(long, conflicts_with = "json")]
    raw: bool,
    /// Convert to this code page [default: 1208, which is UTF-8, for text; none with --raw or --json]
    #[arg(long, value_name = "N", value_parser = values::code_page)]
    ccsid: Option<CodePage>,
    /// Take the data for text in this code page, whatever its MQMD says
    #[arg(long, value_name = "N", value_parser = values::code_page)]
    from_ccsid: Option<CodePage>,
    #[command(flatten)]
    connection: ConnectionArgs,
}

struct Receiver<'a> {
    asked: &'a ReceiveArgs,
    batched: BatchedHandle,
    output: MessageOutput,
    interrupted: Arc<AtomicBool>,
    /// Whether to commit only once a message has reached the output. It is set where a backed-out message can be got
    /// again.
    awaits_delivery: bool,
    shows_topic: bool,
    unconverted: u64,
}

impl<'a> Receiver<'a> {
    fn new(asked: &'a ReceiveArgs, batched: BatchedHandle) -> Result<Self, Exit> {
        let (output, interrupted) = (MessageOutput::open().map_err(unwritable)?, Arc::default());
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends even a write that is stuck.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted))
                .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&interrupted)))
                .map_err(Exit::failed)?;
        }
        Ok(Self { asked, batched, output, interrupted, awaits_delivery: false, shows_topic: false, unconverted: 0 })
    }

    fn run(mut self, request: &openmqi_protocol::Get, usual_wait: Duration) -> Result<(), Exit> {
        let result = self.receive(request, self.asked.wait.unwrap_or(usual_wait));
        self.batched.finish();
        match (result, self.unconverted) {
            (Ok(()), count @ 1..) => {
                Err(Exit::failed(format!("{count} could not be converted, and went out unchanged")))
            }
            (result, _) => result,
        }
    }

    fn receive(&mut self, request: &openmqi_protocol::Get, timeout: Duration) -> Result<(), Exit> {
        let mut received = 0;
        // When the queue was found empty, if it has been since the last message.
        let mut idle_since: Option<Instant> = None;
        while self.asked.count != Some(received) && !self.interrupted.load(Ordering::Relaxed) {
            let wait = idle_since.map_or(Duration::ZERO, |since| timeout.saturating_sub(since.elapsed()));
            let mut get =
                openmqi_protocol::Get { wait_interval: wait.min(WAIT_SLICE).as_millis() as i32, ..request.clone() };
            get.options.set(GetOptions::WAIT, get.wait_interval > 0);
            let failure = match self.batched.get(get) {
                Ok(message) => {
                    (received, idle_since) = (received + 1, None);
                    let is_due = self.batched.count(&message) || self.awaits_delivery && self.output.has_reader();
                    self.print(Arc::unwrap_or_clone(message));
                    if is_due {
                        self.flush_and_commit()?;
                    }
                    continue;
                }
                Err(failure) => failure,
            };
            let was_at_limit = self.batched.is_at_limit(&failure);
            self.flush_and_commit()?;
            match failure.reason {
                _ if was_at_limit => {}
                Reason::NO_MSG_AVAILABLE if self.output.is_abandoned() => break,
                Reason::NO_MSG_AVAILABLE if idle_since.get_or_insert_with(Instant::now).elapsed() < timeout => {}
                Reason::NO_MSG_AVAILABLE if received > 0 => break,
                Reason::NO_MSG_AVAILABLE => return Err(Exit::new(status::NO_MESSAGE, format!("openmqi: {failure}"))),
                _ => return Err(refused(failure)),
            }
        }
        self.flush_and_commit()
    }

    fn flush_and_commit(&mut self) -> Result<(), Exit> {
        if self.awaits_delivery { self.output.deliver(&self.interrupted) } else { self.output.flush() }
            .map_err(unwritable)?;
        self.batched.commit().map_err(refused)
    }

    fn print(&mut self, mut message: Message) {
        let page = self.convert(&mut message);
        let name = canonical_name("MQTopicString");
        let property = message.properties.iter().find(|property| self.shows_topic && property.name == name);
        let topic = property.and_then(|property| property.value.text());
        if self.asked.json {
            let mut value = message.to_json();
            topic.into_iter().for_each(|topic| value[TOPIC_KEY] = topic.into());
            // The escapes are JSON's own.
            self.output.push((escape_controls(&value.to_string()) + "\n").as_bytes());
        } else if self.asked.raw {
            self.output.push(&message.body);
        } else {
            let lead = topic.map(|topic| escape_controls(&topic) + "\t").unwrap_or_default();
            for bytes in [
                page.encode(&lead).unwrap_or(lead.as_bytes().into()),
                (&*message.body).into(),
                page.encode("\n").unwrap_or_default(),
            ] {
                self.output.push(&bytes);
            }
        }
    }

    /// Converts the message, and returns the output's code page. A message that cannot be converted is left unchanged.
    fn convert(&mut self, message: &mut Message) -> CodePage {
        let ReceiveArgs { ccsid, from_ccsid, json, raw, .. } = *self.asked;
        let (page, label) = (ccsid.unwrap_or(CodePage::UTF_8), message.descriptor.data);
        if let Some(from) = from_ccsid {
            (message.descriptor.data.ccsid, message.descriptor.data.format) = (from.ccsid(), Padded(*MQFMT_STRING));
        }
        let is_wanted = ccsid.or(from_ccsid).is_some() || !json && !raw && label.format.0 == *MQFMT_STRING;
        if is_wanted
            && let Some(warning) = convert(message, page.ccsid(), MQENC_NATIVE, usize::MAX, false, false).warning
        {
            if self.unconverted == 0 {
                note(format_args!("openmqi: MsgId {}: {}", message.descriptor.message_id, describe(&warning)));
            }
            self.unconverted += 1;
        }
        page
    }
}

/// A broken pipe is no failure: the reader has merely stopped reading.
fn unwritable(error: io::Error) -> Exit {
    match error.kind() {
        ErrorKind::BrokenPipe => Exit::new(0, ""),
        _ => Exit::failed(format!("the output cannot be written, so the messages stay where they were: {error}")),
    }
}
