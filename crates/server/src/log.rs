//! The server's log: a `tracing` subscriber that writes each event as a timestamp and a message on standard error.
//!
//! For a server in the background, standard error is a file of bounded size.

use std::fmt::{self, Write as _};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber, info};

/// A log that has grown beyond this is renamed to `log.old`, replacing any earlier one.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The path and the size of the log file, once standard error has been redirected to one.
static FILE: Mutex<Option<(PathBuf, u64)>> = Mutex::new(None);

/// Makes this log the process's subscriber, unless it has one. Only a server's own process may call it.
pub fn install() {
    let _ = tracing::subscriber::set_global_default(LineSubscriber(write_line));
}

/// Appends standard error, and so the log, to this file from now on.
pub fn redirect_to_file(path: &Path) -> io::Result<()> {
    let size = open_as_stderr(path)?;
    *FILE.lock() = Some((path.to_owned(), size));
    Ok(())
}

/// Logs `line` unless it equals `last_line`, which it then replaces.
pub(crate) fn log_unless_repeated(last_line: &mut String, line: String) {
    if *last_line != line {
        info!("{line}");
        *last_line = line;
    }
}

/// Returns the file's size.
fn open_as_stderr(path: &Path) -> io::Result<u64> {
    let file = File::options().create(true).append(true).open(path)?;
    rustix::stdio::dup2_stderr(&file)?;
    Ok(file.metadata()?.len())
}

fn write_line(line: &str) {
    if let Some((path, size)) = &mut *FILE.lock() {
        if *size > MAX_FILE_BYTES {
            *size = fs::rename(&*path, path.with_extension("old")).and_then(|()| open_as_stderr(path)).unwrap_or(0);
        }
        *size += line.len() as u64;
    }
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Passes a line to its function for each of this project's events. It ignores spans, and the dependencies' events.
struct LineSubscriber<W>(W);

impl<W: Fn(&str) + 'static> Subscriber for LineSubscriber<W> {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event() && metadata.target().starts_with("openmqi")
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(LevelFilter::INFO)
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            let _ = match field.name() {
                "message" => write!(text, "{value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        // Some of the text comes from clients, who must not be able to forge a line of their own.
        let text = text.replace(|it: char| it.is_control() && it != '\n', "?").replace('\n', "\n    ");
        self.0(&format!("{:.3} {text}\n", jiff::Timestamp::now()));
    }

    // No span is enabled, so `tracing` calls none of the rest.
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_line_is_a_timestamp_and_a_message_that_cannot_forge_another() {
        let (sender, lines) = mpsc::channel();
        tracing::subscriber::with_default(
            LineSubscriber(move |line: &str| sender.send(line.to_owned()).unwrap()),
            || {
                tracing::error!(target: "openraft::core", "a dependency's event");
                tracing::warn!("user {} was refused", "\"a\"\x1b\r\nb");
            },
        );
        let [line] = &lines.try_iter().collect::<Vec<_>>()[..] else { panic!("there is not exactly one line") };
        let (time, text) = line.split_once(' ').unwrap();
        assert!(time.parse::<jiff::Timestamp>().is_ok() && time.len() == "2030-01-31T17:00:00.000Z".len(), "{time}");
        assert_eq!(text, "user \"a\"??\n    b was refused\n");
    }
}
