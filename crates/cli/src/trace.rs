//! `openmqi trace`: follows the audit trail, or finds one message's route in it.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::time::Duration;

use clap::Args;
use serde_json::Value;

use super::{Exit, connect, find, status};
use openmqi_abi::{MQMON_ENABLED, MQMON_ON};
use openmqi_admin::{Attribute, Command, Kind, NamePattern, Response, Selection};
use openmqi_runtime::directory::{AuditTrail, Home, RunState};
use openmqi_runtime::host::escape_controls;

const POLL: Duration = Duration::from_millis(100);
const TRACING_ADVICE: &str =
    "In runmqsc, ALTER QMGR ACTVTRC(ON) records everything, and SET TRACE(name) QUEUE(name) one queue.";
/// What a readable line shows after its time, queue manager and event.
const SHOWN: &str = "user program pid address channel partner object object_qmgr path resolved resolved_qmgr topic \
                     subscription options msg_id parent_id length uow detail outcome reason_name cause body body_hex";

#[derive(Args)]
pub struct TraceCommand {
    /// The default queue manager if left out
    #[arg(value_name = "QM")]
    names: Vec<String>,
    /// Print the route that this message took, and end
    #[arg(long, value_name = "HEX", value_parser = message_id)]
    msg_id: Option<String>,
    /// Print the lines as they are in the files
    #[arg(long)]
    json: bool,
}

fn message_id(typed: &str) -> Result<String, &'static str> {
    let is_hex = (1..=48).contains(&typed.len()) && typed.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_hex.then(|| format!("{:0<48}", typed.to_ascii_uppercase())).ok_or("a MsgId is up to 48 hexadecimal digits")
}

impl TraceCommand {
    pub fn run(self) -> Result<(), Exit> {
        let mut homes: Vec<Home> = Vec::new();
        for name in self.names.iter().map(|name| Some(&**name)).chain(self.names.is_empty().then_some(None)) {
            let (_, home) = find(name)?;
            homes.extend(homes.iter().all(|known| known.name() != home.name()).then_some(home));
        }
        let unreadable = |error| Exit::new(status::FAILED, format!("openmqi: the audit trail cannot be read: {error}"));
        let Some(id) = &self.msg_id else { return self.follow(&homes).map_err(unreadable) };
        let route = route_of(id, &homes).map_err(unreadable)?;
        route.iter().for_each(|line| self.print(line));
        if route.is_empty() {
            let message = format!(
                "openmqi: the audit trail has nothing on {id}, perhaps as it was not traced.\n{TRACING_ADVICE}"
            );
            return Err(Exit::new(status::FAILED, message));
        }
        Ok(())
    }

    fn follow(&self, homes: &[Home]) -> io::Result<()> {
        let mut followers = Vec::new();
        for home in homes {
            let (name, is_traced) = (home.name(), is_traced(home));
            followers.push(Follower::from_end(home.trail())?);
            match is_traced {
                Some(true) => eprintln!("Following {name}."),
                Some(false) => eprintln!("Following {name}, where nothing is being traced.\n{TRACING_ADVICE}"),
                None => eprintln!(
                    "Following {name}, which cannot be asked now whether anything is traced.\n{TRACING_ADVICE}"
                ),
            }
        }
        loop {
            followers.iter_mut().try_for_each(|follower| follower.read(|line| self.print(line)))?;
            std::thread::sleep(POLL);
        }
    }

    /// A line that was cut short is passed over.
    fn print(&self, line: &str) {
        let Ok(entry) = serde_json::from_str::<Value>(line) else { return };
        println!("{}", escape_controls(&if self.json { line.to_owned() } else { readable(&entry) }));
    }
}

/// Asks only a server that is running, so that following starts none.
fn is_traced(home: &Home) -> Option<bool> {
    (home.status().state == RunState::Running).then_some(())?;
    let mut connection = connect(Some(&home.name().text())).ok()?.ok()?;
    let mut display = |kind: Kind| {
        let (names, narrowing) = (NamePattern::any(), Vec::new());
        connection.execute(Command::Display {
            kinds: kind.into(),
            names,
            narrowing,
            attributes: Selection::All,
            filter: None,
        })
    };
    let (own, has_filter) = (display(Kind::QueueManager), display(Kind::Trace).is_ok());
    let _ = connection.disconnect();
    let Response::Objects(listings) = own.ok()? else { return None };
    let switches = [(Attribute::ACTVTRC, MQMON_ON.into()), (Attribute::ACTVCONO, MQMON_ENABLED.into())];
    Some(has_filter || listings.first()?.attributes.iter().any(|setting| switches.contains(setting)))
}

fn readable(entry: &Value) -> String {
    let mut line = ["time", "qmgr", "event"].map(|field| word(&entry[field])).join(" ");
    for field in SHOWN.split(' ') {
        let value = &entry[field];
        let adds_nothing = match field {
            "path" => value[1].is_null() && (value[0] == entry["resolved"] || value[0] == entry["object"]),
            "resolved" => *value == entry["object"],
            "resolved_qmgr" => *value == entry["qmgr"],
            _ => false,
        };
        if !value.is_null() && !adds_nothing {
            line += &format!(" {field}={}", word(value));
        }
    }
    line
}

/// Formats a value, in quotes unless it is plain, so that a program's text cannot pass for another field.
fn word(value: &Value) -> String {
    let is_plain =
        |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._/%:-#+*".contains(c));
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        Value::Array(items) => items.iter().map(word).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// Reads a trail's lines in order, from file to file.
struct Follower {
    trail: AuditTrail,
    number: u64,
    file: Option<BufReader<File>>,
    /// The start of a line that is still being written.
    partial: Vec<u8>,
}

impl Follower {
    fn from_start(trail: AuditTrail) -> Self {
        Self { trail, number: 0, file: None, partial: Vec::new() }
    }

    fn from_end(trail: AuditTrail) -> io::Result<Self> {
        let mut follower = Self::from_start(trail);
        if let Some(&newest) = follower.trail.numbers()?.last() {
            follower.open(newest)?;
            follower.file.iter_mut().try_for_each(|file| file.seek(SeekFrom::End(0)).map(drop))?;
        }
        Ok(follower)
    }

    fn open(&mut self, number: u64) -> io::Result<()> {
        self.file = match File::open(self.trail.file(number)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            file => Some(BufReader::new(file?)),
        };
        if self.file.is_none() || self.number > 0 && number > self.number + 1 {
            eprintln!("openmqi: some of the audit trail was removed before it could be read");
        }
        self.number = number;
        self.partial.clear();
        Ok(())
    }

    /// Gives `each` the whole lines that have come since the last call.
    fn read(&mut self, mut each: impl FnMut(&str)) -> io::Result<()> {
        loop {
            // Once there is a later file this one is complete, so look for that first.
            let later = self.trail.numbers()?.into_iter().find(|&number| number > self.number);
            while let Some(file) = &mut self.file
                && file.read_until(b'\n', &mut self.partial)? > 0
            {
                if let Some(line) = self.partial.strip_suffix(b"\n") {
                    each(&String::from_utf8_lossy(line));
                    self.partial.clear();
                }
            }
            let Some(later) = later else { return Ok(()) };
            self.open(later)?;
        }
    }
}

/// Returns the lines about a message, the message that it was copied from and all other copies of that, in order of
/// time.
fn route_of(id: &str, homes: &[Home]) -> io::Result<Vec<String>> {
    // Only lines that hold `needle` are parsed, which is most of the cost.
    let scan = |needle: &dyn Fn(&str) -> bool, each: &mut dyn FnMut(&str, Value)| {
        let mut parse = |line: &str| {
            needle(line).then(|| serde_json::from_str(line).ok()).flatten().into_iter().for_each(|it| each(line, it));
        };
        homes.iter().try_for_each(|home| Follower::from_start(home.trail()).read(&mut parse))
    };
    let text = |entry: &Value, field: &str| entry[field].as_str().unwrap_or_default().to_owned();

    let mut links = Vec::new();
    scan(&|line| line.contains("\"parent_id\":"), &mut |_, it| {
        links.push([text(&it, "msg_id"), text(&it, "parent_id")])
    })?;
    let mut related = HashSet::from([id.to_owned()]);
    loop {
        let size = related.len();
        for link in &links {
            if link.iter().any(|id| related.contains(id)) {
                related.extend(link.iter().cloned());
            }
        }
        if related.len() == size {
            break;
        }
    }

    // A unit of work ends after its calls, so one pass finds both.
    let (mut route, mut units) = (Vec::new(), HashSet::new());
    let is_related = |line: &str| {
        line.split_once("\"msg_id\":\"").and_then(|it| it.1.get(..48)).is_some_and(|id| related.contains(id))
    };
    let is_end = |line: &str| line.contains("\"event\":\"committed\"") || line.contains("\"event\":\"backed-out\"");
    scan(&|line| is_related(line) || is_end(line), &mut |line, entry| {
        let unit = (text(&entry, "qmgr"), text(&entry, "uow"));
        if related.contains(&text(&entry, "msg_id")) || units.contains(&unit) {
            units.insert(unit);
            route.push((text(&entry, "time"), line.to_owned()));
        }
    })?;
    route.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(route.into_iter().map(|(_, line)| line).collect())
}
