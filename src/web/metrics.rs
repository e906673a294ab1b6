//! `/metrics`, in Prometheus's text format: what the status displays show its user.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::gateway::{Row, number, text};
use super::http::Response;
use super::routes::{Answer, Call};

/// A name after `openmqi_`, what it counts, and its value in a row. One that ends in `_total` is a counter.
type Metric = (&'static str, &'static str, fn(&Row) -> i64);

/// The metrics that come from one display. Rows whose labels are the same are added up.
struct Family {
    display: &'static str,
    /// Each with the attribute that gives it.
    labels: &'static [(&'static str, &'static str)],
    metrics: &'static [Metric],
}

const FAMILIES: [Family; 6] = [
    Family {
        display: "QMSTATUS ALL",
        labels: &[],
        metrics: &[
            ("connections", "Connections, the one that asks included.", |row| number(row, "CONNS")),
            ("memory_used_bytes", "The memory account, in whole mebibytes.", |row| number(row, "MEMUSED") << 20),
            ("memory_limit_bytes", "MAXMEM as it is in force.", |row| number(row, "MEMLIMIT") << 20),
        ],
    },
    Family {
        display: "QSTATUS(*) ALL",
        labels: &[("queue", "QUEUE")],
        metrics: &[
            ("queue_depth", "Messages on the queue.", |row| number(row, "CURDEPTH")),
            ("queue_uncommitted", "Puts and gets that are not committed.", |row| number(row, "UNCOM")),
            ("queue_input_handles", "Handles open for input.", |row| number(row, "IPPROCS")),
            ("queue_output_handles", "Handles open for output.", |row| number(row, "OPPROCS")),
            ("queue_messages_in_total", "Messages that have arrived.", |row| number(row, "MSGSIN")),
            ("queue_messages_out_total", "Messages that were got, cleared or expired.", |row| number(row, "MSGSOUT")),
        ],
    },
    Family {
        display: "QLOCAL(*) MAXDEPTH",
        labels: &[("queue", "QUEUE")],
        metrics: &[("queue_max_depth", "MAXDEPTH.", |row| number(row, "MAXDEPTH"))],
    },
    Family {
        display: "SBSTATUS(*) ALL",
        labels: &[("subscription", "SUB"), ("topic", "TOPICSTR")],
        metrics: &[
            ("subscriptions", "Subscriptions; those with no name are counted by topic.", |_| 1),
            ("subscription_messages_total", "Copies sent.", |row| number(row, "NUMMSGS")),
        ],
    },
    Family {
        display: "CHSTATUS(*) ALL",
        labels: &[("channel", "CHANNEL"), ("type", "CHLTYPE"), ("status", "STATUS")],
        metrics: &[("channel_instances", "Instances in each state.", |_| 1)],
    },
    Family {
        display: "CHSTATUS(*) ALL",
        labels: &[("channel", "CHANNEL")],
        metrics: &[
            ("channel_messages_total", "MSGS of the present instances.", |row| number(row, "MSGS")),
            ("channel_in_doubt", "Instances with a batch in doubt.", |row| i64::from(text(row, "INDOUBT") == "YES")),
        ],
    },
];

pub(super) fn metrics(Call { gateway, .. }: Call) -> Answer {
    let own = label("qmgr", &gateway.connection.queue_manager.text());
    let mut page = String::new();
    let version = format!("{own},{}", label("version", env!("CARGO_PKG_VERSION")));
    write_metric(&mut page, "info", "The queue manager and its release.", [(version, 1)].into());
    for Family { display, labels, metrics } in FAMILIES {
        let rows = gateway.display_if_allowed(display)?;
        for &(name, help, value) in metrics {
            let mut sums = BTreeMap::new();
            for row in &rows {
                let labels = labels.iter().map(|(name, attribute)| format!(",{}", label(name, text(row, attribute))));
                *sums.entry(own.clone() + &labels.collect::<String>()).or_default() += value(row);
            }
            write_metric(&mut page, name, help, sums);
        }
    }
    Ok(Response::new("text/plain; version=0.0.4; charset=utf-8", page))
}

fn write_metric(page: &mut String, name: &str, help: &str, values: BTreeMap<String, i64>) {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    let _ = writeln!(page, "# HELP openmqi_{name} {help}\n# TYPE openmqi_{name} {kind}");
    values.iter().for_each(|(labels, value)| _ = writeln!(page, "openmqi_{name}{{{labels}}} {value}"));
}

fn label(name: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
    format!("{name}=\"{}\"", value.replace(char::is_control, "\u{fffd}"))
}
