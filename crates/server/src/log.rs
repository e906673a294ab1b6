//! The server's log: standard error, which in the background is a file of bounded size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

/// A log that has grown beyond this is set aside, in place of the one that was set aside before.
const LIMIT: u64 = 1 << 20;

/// The file that standard error goes to, if it is ours, and its size.
static FILE: Mutex<Option<(PathBuf, u64)>> = Mutex::new(None);

pub fn log_to_file(path: &Path) -> io::Result<()> {
    let size = redirect(path)?;
    *FILE.lock() = Some((path.to_owned(), size));
    Ok(())
}

fn redirect(path: &Path) -> io::Result<u64> {
    let file = File::options().create(true).append(true).open(path)?;
    rustix::stdio::dup2_stderr(&file)?;
    Ok(file.metadata()?.len())
}

pub fn log(text: &str) {
    // Some of the text comes from clients, who must not be able to forge a line of their own.
    let text: String = text.chars().map(|it| if it.is_control() && it != '\n' { '?' } else { it }).collect();
    let line = format!("{:.3} {}\n", jiff::Timestamp::now(), text.replace('\n', "\n    "));
    if let Some((path, size)) = &mut *FILE.lock() {
        if *size > LIMIT {
            *size = fs::rename(&*path, path.with_extension("old")).and_then(|()| redirect(path)).unwrap_or(0);
        }
        *size += line.len() as u64;
    }
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Logs `line` unless it equals `last_line`, which it then replaces.
pub(crate) fn log_unless_repeated(last_line: &mut String, line: String) {
    if *last_line != line {
        log(&line);
        *last_line = line;
    }
}
