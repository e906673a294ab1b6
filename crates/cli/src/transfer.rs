//! `openmqi dump` and `load`: one queue's messages as JSON lines. They are ordinary clients, with their user's authority.

use std::fs::{File, OpenOptions as FileOptions};
use std::io::{self, BufWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use clap::Args;

use super::json_lines;
use super::lines::{Content, Lines};
use super::mover::{Mover, messages};
use super::progress::Progress;
use super::{Exit, connect, name_of, note};
use openmqi_abi::*;
use openmqi_model::Message;
use openmqi_protocol::{GetOptions, ObjectDescriptor, OpenOptions, PutOptions};

#[derive(Args)]
pub struct Dump {
    queue: String,
    /// The default queue manager if left out
    #[arg(short = 'm', value_name = "QM")]
    queue_manager: Option<String>,
    /// Write this new file, and not standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take each message off the queue, once it is safe in the file
    #[arg(long, requires = "output")]
    remove: bool,
}

impl Dump {
    pub fn run(self) -> Result<(), Exit> {
        let (opening, getting) = match self.remove {
            true => (OpenOptions::INPUT_AS_Q_DEF, GetOptions::SYNCPOINT),
            false => (OpenOptions::BROWSE, GetOptions::BROWSE_NEXT),
        };
        let mut mover = open(self.queue_manager.as_deref(), &self.queue, opening)?;
        let file = match &self.output {
            Some(path) => create(path).map_err(|error| unusable(path, error))?,
            None => io::stdout()
                .as_fd()
                .try_clone_to_owned()
                .map_err(|error| unusable("the output".as_ref(), error))?
                .into(),
        };
        let mut output = BufWriter::new(file);
        let result = self.write(&mut mover, getting, &mut output);
        finish(mover, result, "dumped")
    }

    fn write(&self, mover: &mut Mover, options: GetOptions, output: &mut BufWriter<File>) -> Result<(), String> {
        let unwritten = |error: io::Error| format!("the output cannot be written: {error}");
        let mut has_warned = false;
        loop {
            let is_done = match mover.get(mover.request(options)) {
                Ok(message) => {
                    writeln!(output, "{}", json_lines::dumped(&message)).map_err(unwritten)?;
                    if is_for_hierarchy(&message) && !std::mem::replace(&mut has_warned, true) {
                        note(
                            "openmqi: warning: a parent or a child will not accept its hierarchy's messages from a load",
                        );
                    }
                    if !mover.count(&message) {
                        continue;
                    }
                    false
                }
                Err(failure) if failure.reason == Reason::NO_MSG_AVAILABLE => true,
                Err(failure) if mover.is_at_limit(&failure) => false,
                Err(failure) => return Err(failure.to_string()),
            };
            output.flush().map_err(unwritten)?;
            if self.output.is_some() && (self.remove || is_done) {
                output.get_ref().sync_data().map_err(unwritten)?;
            }
            mover.commit().map_err(|failure| failure.to_string())?;
            if is_done {
                return Ok(());
            }
        }
    }
}

#[derive(Args)]
pub struct Load {
    queue: String,
    /// What `openmqi dump` wrote; standard input if left out
    file: Option<PathBuf>,
    /// The default queue manager if left out
    #[arg(short = 'm', value_name = "QM")]
    queue_manager: Option<String>,
    /// Pass over this many messages, which an earlier run loaded
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
}

impl Load {
    pub fn run(self) -> Result<(), Exit> {
        let input: Box<dyn Read> = match &self.file {
            Some(path) => Box::new(File::open(path).map_err(|error| unusable(path, error))?),
            None => Box::new(io::stdin().lock()),
        };
        let options = OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT;
        let mut mover = open(self.queue_manager.as_deref(), &self.queue, options)?;
        let result = self.read(&mut mover, input).map_err(|problem| match self.skip + mover.done {
            0 => problem,
            loaded => format!("{problem}\nTo load the rest, run it again with --skip {loaded}"),
        });
        finish(mover, result, "loaded")
    }

    fn read(&self, mover: &mut Mover, input: Box<dyn Read>) -> Result<(), String> {
        let (mut lines, mut skip, mut expired) = (Lines::new(input, Content::Json), self.skip, 0);
        loop {
            let line = lines.read(|| mover.longest_message());
            let at_line = |problem: &dyn std::fmt::Display| format!("line {}: {problem}", lines.number);
            let Some(line) = line.map_err(|error| at_line(&error))? else { break };
            let text = line.trim_ascii();
            if text.is_empty() || skip > 0 {
                skip -= u64::from(!text.is_empty());
                continue;
            }
            let parsed = json_lines::parse(text).map_err(|problem| at_line(&problem))?;
            expired += u64::from(parsed.has_expired);
            mover.put(parsed.message, PutOptions::SET_ALL_CONTEXT).map_err(|failure| at_line(&failure))?;
        }
        if expired > 0 {
            note(format_args!(
                "openmqi: warning: {} expired in the file, and will not be delivered",
                messages(expired)
            ));
        }
        mover.commit().map_err(|failure| failure.to_string())
    }
}

/// Such a message has a mark that only its queue manager can give it.
fn is_for_hierarchy(message: &Message) -> bool {
    let destination = message.clone().remove_transmission_header();
    destination.is_ok_and(|(queue, _)| queue.text().starts_with("SYSTEM.INTER.QMGR."))
}

fn open(queue_manager: Option<&str>, queue: &str, options: OpenOptions) -> Result<Mover, Exit> {
    let object = ObjectDescriptor { object_type: MQOT_Q, name: name_of(Some(queue))?, ..Default::default() };
    let mut mover =
        Mover::open(connect(queue_manager)??, object, options | OpenOptions::MOVING).map_err(Exit::failed)?;
    mover.progress = Some(Progress::of("messages"));
    Ok(mover)
}

fn finish(mover: Mover, result: Result<(), String>, verb: &str) -> Result<(), Exit> {
    eprintln!("{} {verb}.", messages(mover.finish()));
    result.map_err(Exit::failed)
}

/// A new private file, whose name is durable.
fn create(path: &Path) -> io::Result<File> {
    let file = FileOptions::new().write(true).create_new(true).mode(0o600).open(path)?;
    File::open(std::path::absolute(path)?.parent().unwrap_or(path))?.sync_all()?;
    Ok(file)
}

fn unusable(path: &Path, error: io::Error) -> Exit {
    Exit::failed(format!("cannot use {}: {error}", path.display()))
}
