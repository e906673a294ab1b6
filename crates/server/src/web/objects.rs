//! The API's views of objects and their status, the route that a message would take, and MQSC.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::call::ApiCall;
use super::gateway::{APPLICATION, number, text};
use super::history::SAMPLES;
use super::http::{HttpResult, Problem, json_response};
use super::parameters::{DestinationQuery, QueueQuery};
use super::schemas::*;
use openmqi_abi::{MQPMO, Reason};
use openmqi_admin::mqsc;
use openmqi_protocol::{Finding, Hop, Question};

/// Each queue of a list comes with this many of its latest samples.
const RECENT_SAMPLES: usize = 40;

/// DISPLAY QMGR and DISPLAY QMSTATUS.
#[utoipa::path(get, path = "/api/queue-manager", operation_id = "queueManager",
    responses((status = 200, description = "Done.", body = AttributesJson)))]
pub(super) async fn queue_manager(call: ApiCall) -> HttpResult {
    call.run(|_, _, gateway| {
        let rows = [gateway.display("QMGR ALL")?, gateway.display_if_allowed("QMSTATUS ALL")?];
        Ok(json_response(AttributesJson(rows.into_iter().flatten().flatten().collect())))
    })
    .await
}

/// Every queue. A local one has its status, and its last two minutes as `history`.
#[utoipa::path(get, path = "/api/queues", responses((status = 200, description = "Done.", body = QueuesJson)))]
pub(super) async fn queues(call: ApiCall) -> HttpResult {
    call.run(|site, _, gateway| {
        let mut queues = gateway.display("QUEUE(*) CURDEPTH MAXDEPTH DESCR USAGE PUT GET TARGET RNAME RQMNAME")?;
        let statuses = gateway.display_if_allowed("QSTATUS(*) ALL")?.into_iter();
        let mut statuses: BTreeMap<_, _> = statuses.map(|row| (text(&row, "QUEUE").to_owned(), row)).collect();
        for queue in &mut queues {
            let Some((name, mut status)) = statuses.remove_entry(text(queue, "QUEUE")) else { continue };
            status.remove("TYPE");
            queue.extend(status);
            queue.insert("history".into(), json!(site.history.of(&name, RECENT_SAMPLES)));
        }
        Ok(json_response(QueuesJson { queues }))
    })
    .await
}

/// A local queue's last 15 minutes, from its first message on.
#[utoipa::path(get, path = "/api/history", params(QueueQuery),
    responses((status = 200, description = "Done.", body = HistoryJson)))]
pub(super) async fn history(call: ApiCall) -> HttpResult {
    call.run(|site, request, gateway| {
        let QueueQuery { queue } = QueueQuery::of(request)?;
        // The name has been checked, so it holds no quotation mark.
        let Some(status) = gateway.display(&format!("QSTATUS('{queue}') CURDEPTH"))?.pop() else {
            return Err(Reason::UNKNOWN_OBJECT_NAME.because(format!("there is no local queue {queue}")).into());
        };
        Ok(json_response(HistoryJson { depth: number(&status, "CURDEPTH"), history: site.history.of(&queue, SAMPLES) }))
    })
    .await
}

/// DISPLAY TPSTATUS and DISPLAY SUB.
#[utoipa::path(get, path = "/api/topics", responses((status = 200, description = "Done.", body = TopicsJson)))]
pub(super) async fn topics(call: ApiCall) -> HttpResult {
    call.run(|_, _, gateway| {
        let topics = gateway.display("TPSTATUS('#') ADMIN RETAINED SUBCOUNT PUBCOUNT PUB SUB")?;
        let mut subscriptions = gateway.display_if_allowed("SUB(*) ALL")?;
        subscriptions.retain(|row| text(row, "SUB") != "SYSTEM.DEFAULT.SUB");
        Ok(json_response(TopicsJson { topics, subscriptions }))
    })
    .await
}

/// DISPLAY CHANNEL and DISPLAY CHSTATUS.
#[utoipa::path(get, path = "/api/channels", responses((status = 200, description = "Done.", body = ChannelsJson)))]
pub(super) async fn channels(call: ApiCall) -> HttpResult {
    call.run(|_, _, gateway| {
        let channels = gateway.display("CHANNEL(*) CONNAME XMITQ DESCR SSLCIPH")?;
        Ok(json_response(ChannelsJson { channels, statuses: gateway.display("CHSTATUS(*) ALL")? }))
    })
    .await
}

/// DISPLAY CONN.
#[utoipa::path(get, path = "/api/connections",
    responses((status = 200, description = "Done.", body = ConnectionsJson)))]
pub(super) async fn connections(call: ApiCall) -> HttpResult {
    call.run(|_, _, gateway| {
        let mut connections = gateway.display("CONN(*) ALL")?;
        connections.retain(|row| text(row, "APPLTAG") != APPLICATION || row["PID"] != std::process::id());
        Ok(json_response(ConnectionsJson { connections }))
    })
    .await
}

/// Where a message for a queue, or else a topic, would go. Nothing is put.
#[utoipa::path(get, path = "/api/way", operation_id = "way", params(DestinationQuery),
    responses((status = 200, description = "Done.", body = RouteJson)))]
pub(super) async fn message_route(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| {
        let DestinationQuery { queue, topic } = DestinationQuery::of(request)?;
        let question = match (queue, topic) {
            (Some(queue), None) => Question::Queue(queue),
            (None, Some(topic)) => Question::Topic { topic, level: MQPMO::default().PubLevel },
            _ => return Err(Problem::bad("give either a queue or a topic")),
        };
        let route = gateway.connection.explain_route(question)?;
        let hops = route.hops.into_iter().map(|Hop { parent, kind, name, cause, detail }| {
            let passes = cause == Finding::RECEIVES;
            HopJson { parent, kind, name, passes, cause, detail }
        });
        let facts = route.facts.into_iter().map(|(name, value)| NameValueJson { name, value });
        Ok(json_response(RouteJson { hops: hops.collect(), facts: facts.collect(), omitted: route.omitted }))
    })
    .await
}

/// Runs MQSC. `ok` is false if any command failed.
#[utoipa::path(post, path = "/api/mqsc", operation_id = "mqsc", request_body = ScriptJson,
    responses((status = 200, description = "Done.", body = ScriptResultJson)))]
pub(super) async fn run_mqsc(call: ApiCall) -> HttpResult {
    call.run(|_, request, gateway| {
        // Serde would also accept an array of the fields' values.
        let body = Some(request.json()?).filter(|body| body.is_object());
        let body = body.and_then(|body| ScriptJson::deserialize(body).ok());
        let ScriptJson { script } = body.ok_or_else(|| Problem::bad(r#"the body must be {"script": "..."}"#))?;
        let (options, mut output) =
            (mqsc::ScriptOptions { echo: false, ..Default::default() }, BoundedOutput::default());
        let summary = mqsc::run(script.as_bytes(), &mut output, &options, |it| gateway.connection.execute(it));
        let output = String::from_utf8_lossy(&output.0);
        Ok(json_response(match summary {
            Ok(summary) => ScriptResultJson { ok: summary.is_clean(), output: output.into_owned() },
            Err(error) => ScriptResultJson { ok: false, output: format!("{output}\n{error}") },
        }))
    })
    .await
}

/// A script's output. It has a limit, because a short script could otherwise make it huge.
#[derive(Default)]
struct BoundedOutput(Vec<u8>);

impl std::io::Write for BoundedOutput {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() > 16 << 20 {
            return Err(std::io::Error::other("The output passed 16 MiB, so the rest of the script was not run."));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
