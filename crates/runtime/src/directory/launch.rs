//! Starting a queue manager's server in the background.
//!
//! The executable is run as `openmqi detach`. It forks and its parent ends, so the server is nobody's child. The
//! server then reports on standard output, a line at a time, until one says how the start ended.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{DataDirectory, Home};
use openmqi_abi::{Failure, Reason};

/// The first words of the report's lines.
pub const NOTE: &str = "note ";
pub const FAILED: &str = "failed ";
pub const READY: &str = "ready";
pub const TAKEN: &str = "taken";

pub struct Launch<'a> {
    pub executable: &'a Path,
    pub script: Option<&'a Path>,
    /// How long the server stays without connections; `None` means for ever.
    pub idle_seconds: Option<u64>,
    /// Start no listener or service.
    pub hold_back: bool,
}

impl Launch<'_> {
    /// Returns when the server is ready, or `false` if another process had the queue manager.
    pub fn run(&self, directory: &DataDirectory, home: &Home, mut note: impl FnMut(&str)) -> Result<bool, Failure> {
        let failed = |why: String| Reason::Q_MGR_NOT_AVAILABLE.because(format!("{} did not start: {why}", home.name()));
        let mut command = Command::new(self.executable);
        command.arg("detach").env_clear().env("MQ_DATA_PATH", directory.path());
        command.envs(openmqi_system::setting("TZ").map(|zone| ("TZ", zone)));
        if let Some(script) = self.script {
            command.arg("--mqsc").arg(std::path::absolute(script).map_err(|error| failed(error.to_string()))?);
        }
        if let Some(seconds) = self.idle_seconds {
            command.arg("--idle-seconds").arg(seconds.to_string());
        }
        command.args(self.hold_back.then_some("--hold-back"));
        command.arg(&*home.name().text()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| failed(format!("{}: {error}", self.executable.display())))?;
        let report = child.stdout.take();
        // The calling program may reap its children itself, so the exit status is ignored and only the report counts.
        let _ = child.wait();

        let mut why = Vec::new();
        for line in report.into_iter().flat_map(|report| BufReader::new(report).lines().map_while(Result::ok)) {
            match line.as_str() {
                READY => return Ok(true),
                TAKEN => return Ok(false),
                line => match line.strip_prefix(NOTE) {
                    Some(text) => note(text),
                    None => why.push(line.strip_prefix(FAILED).unwrap_or(line).to_owned()),
                },
            }
        }
        Err(failed(if why.is_empty() { format!("see {}", home.log().display()) } else { why.join("\n") }))
    }
}

/// Looks for `openmqi` beside the library, in `../bin`, then on PATH.
pub fn find_executable() -> Option<PathBuf> {
    let near = openmqi_system::own_folder().into_iter().flat_map(|folder| [folder.clone(), folder.join("../bin")]);
    let path = openmqi_system::setting("PATH").unwrap_or_default();
    let mut candidates = near.chain(std::env::split_paths(&path)).map(|folder| folder.join("openmqi"));
    let runnable = |file: &PathBuf| file.is_file() && rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    candidates.find(runnable).and_then(|file| std::path::absolute(file).ok())
}
