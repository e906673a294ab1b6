//! The API's views of objects and their status, the way of a message, and MQSC.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Site;
use super::gateway::{APPLICATION, Row, text};
use super::history::SAMPLES;
use super::http::{Problem, Response};
use super::routes::{Answer, Call};
use openmqi_abi::{MQPMO, Reason};
use openmqi_admin::mqsc;
use openmqi_protocol::{Finding, Hop, Question};

/// How many samples come with each queue of a list.
const RECENT: usize = 40;

pub(super) fn session(call: Call) -> Answer {
    Ok(session_of(call.site, call.gateway.user.as_deref(), true))
}

pub(super) fn session_of(site: &Site, user: Option<&str>, is_active: bool) -> Response {
    let (name, version) = (site.home.name().to_string(), env!("CARGO_PKG_VERSION"));
    json!({"queueManager": name, "user": user, "version": version, "node": site.home.node(), "active": is_active})
        .into()
}

/// A token must not buy another, or it would never run out.
pub(super) fn open_session(call: Call) -> Answer {
    match call.gateway.user.as_ref().zip(call.gateway.credentials.clone()) {
        Some((user, credentials)) => Ok(json!({"token": call.site.access.open_session(user, credentials)?}).into()),
        None => Err(Problem::bad("a session needs a user and a password")),
    }
}

pub(super) fn close_session(call: Call) -> Answer {
    call.site.access.close_session(call.request);
    Ok(json!({}).into())
}

pub(super) fn queue_manager(Call { gateway, .. }: Call) -> Answer {
    let rows = [gateway.display("QMGR ALL")?, gateway.display_if_allowed("QMSTATUS ALL")?];
    Ok(Value::from(rows.into_iter().flatten().flatten().collect::<Row>()).into())
}

pub(super) fn queues(Call { site, gateway, .. }: Call) -> Answer {
    let mut queues = gateway.display("QUEUE(*) CURDEPTH MAXDEPTH DESCR USAGE PUT GET TARGET RNAME RQMNAME")?;
    let statuses = gateway.display_if_allowed("QSTATUS(*) ALL")?;
    let mut statuses: BTreeMap<_, _> = statuses.into_iter().map(|row| (text(&row, "QUEUE").to_owned(), row)).collect();
    for queue in &mut queues {
        let Some((name, mut status)) = statuses.remove_entry(text(queue, "QUEUE")) else { continue };
        status.remove("TYPE");
        queue.extend(status);
        queue.insert("history".into(), site.history.of(&name, RECENT));
    }
    Ok(json!({"queues": queues}).into())
}

pub(super) fn history(Call { site, gateway, request }: Call) -> Answer {
    let name = request.required("queue")?;
    openmqi_admin::check_object_name(&name)?;
    // A name that has passed that check holds no quotation mark.
    let Some(status) = gateway.display(&format!("QSTATUS('{name}') CURDEPTH"))?.pop() else {
        return Err(Reason::UNKNOWN_OBJECT_NAME.because(format!("there is no local queue {name}")).into());
    };
    Ok(json!({"depth": status["CURDEPTH"], "history": site.history.of(&name, SAMPLES)}).into())
}

pub(super) fn topics(Call { gateway, .. }: Call) -> Answer {
    let topics = gateway.display("TPSTATUS('#') ADMIN RETAINED SUBCOUNT PUBCOUNT PUB SUB")?;
    let mut subscriptions = gateway.display_if_allowed("SUB(*) ALL")?;
    subscriptions.retain(|row| text(row, "SUB") != "SYSTEM.DEFAULT.SUB");
    Ok(json!({"topics": topics, "subscriptions": subscriptions}).into())
}

pub(super) fn channels(Call { gateway, .. }: Call) -> Answer {
    let channels = gateway.display("CHANNEL(*) CONNAME XMITQ DESCR SSLCIPH")?;
    Ok(json!({"channels": channels, "statuses": gateway.display("CHSTATUS(*) ALL")?}).into())
}

pub(super) fn connections(Call { gateway, .. }: Call) -> Answer {
    let mut connections = gateway.display("CONN(*) ALL")?;
    connections.retain(|row| text(row, "APPLTAG") != APPLICATION || row["PID"] != std::process::id());
    Ok(json!({"connections": connections}).into())
}

pub(super) fn way(Call { gateway, request, .. }: Call) -> Answer {
    let question = match (request.optional("queue")?, request.optional("topic")?) {
        (Some(queue), None) => Question::Queue(queue),
        (None, Some(topic)) => Question::Topic { topic, level: MQPMO::default().PubLevel },
        _ => return Err(Problem::bad("give either a queue or a topic")),
    };
    let way = gateway.connection.way(question)?;
    let show = |Hop { parent, kind, name, cause, detail }: &Hop| {
        let passes = cause == Finding::RECEIVES;
        json!({"parent": parent, "kind": kind, "name": name, "passes": passes, "cause": cause, "detail": detail})
    };
    let facts: Vec<_> = way.facts.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
    Ok(json!({"hops": way.hops.iter().map(show).collect::<Vec<_>>(), "facts": facts, "omitted": way.omitted}).into())
}

pub(super) fn run_mqsc(Call { gateway, request, .. }: Call) -> Answer {
    let body = request.json()?;
    let script = body["script"].as_str().filter(|_| body.as_object().is_some_and(|fields| fields.len() == 1));
    let script = script.ok_or_else(|| Problem::bad(r#"the body must be {"script": "..."}"#))?;
    let (options, mut output) = (mqsc::Options { echo: false, ..Default::default() }, Bounded::default());
    let summary = mqsc::run(script.as_bytes(), &mut output, &options, |command| gateway.connection.execute(command));
    let output = String::from_utf8_lossy(&output.0);
    Ok(match summary {
        Ok(summary) => json!({"ok": summary.is_clean(), "output": output}),
        Err(error) => json!({"ok": false, "output": format!("{output}\n{error}")}),
    }
    .into())
}

/// A script's output, which a short script could otherwise make huge.
#[derive(Default)]
struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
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
