//! `OPENMQI_LOG`: the only output that the library ever makes.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicU8, Ordering};

use super::settings::choice;
use openmqi_abi::Failure;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Off = 1,
    /// Calls that fail or warn, and what the library does on the program's behalf.
    Errors = 2,
    Calls = 3,
}

/// 0 until the setting has been read.
static LEVEL: AtomicU8 = AtomicU8::new(0);

/// Reads the setting, as every connect does. An unknown value is reported, and counts as `errors`.
pub fn configure() {
    let chosen = choice("OPENMQI_LOG", &["errors", "calls", "off"]);
    let level = match chosen {
        Ok(None | Some("off")) => Level::Off,
        Ok(Some("calls")) => Level::Calls,
        _ => Level::Errors,
    };
    LEVEL.store(level as u8, Ordering::Relaxed);
    if let Err(failure) = chosen {
        note(failure.cause);
    }
}

#[inline]
pub fn shows(level: Level) -> bool {
    if LEVEL.load(Ordering::Relaxed) == 0 {
        configure();
    }
    LEVEL.load(Ordering::Relaxed) >= level as u8
}

pub fn note(text: impl Display) {
    if shows(Level::Errors) {
        // One write keeps the line whole among other threads' lines.
        let line = format!("openmqi: {text}\n");
        let _ = openmqi_system::without_sigpipe(|| std::io::stderr().write_all(line.as_bytes()));
    }
}

pub fn call(verb: &str, object: &str, outcome: &Result<Option<Failure>, Failure>) {
    let space = if object.is_empty() { "" } else { " " };
    match outcome {
        Ok(None) if shows(Level::Calls) => note(format_args!("{verb}{space}{object}: ok")),
        Ok(None) => {}
        Ok(Some(Failure { reason, cause })) => note(format_args!("{verb}{space}{object}: warning {reason}: {cause}")),
        Err(Failure { reason, cause }) => note(format_args!("{verb}{space}{object}: {reason}: {cause}")),
    }
}
