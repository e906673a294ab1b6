//! `openmqi dump` and `load`: one queue's messages as JSON lines. They are ordinary clients, with their user's authority.

use std::fs::{File, OpenOptions as FileOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::progress::Progress;
use super::{Exit, connect, name_of};
use crate::abi::*;
use crate::client::Connection;
use crate::message::{CodePage, MAX_LENGTH, Message};
use crate::protocol::{Get, GetOptions, Handle, ObjectDescriptor, OpenOptions, Put, PutOptions, PutTarget};

/// A unit of work ends after this many messages or bytes, or at MAXUMSGS.
const UNIT_MESSAGES: usize = 1000;
const UNIT_BYTES: usize = 32 << 20;
/// Room for the longest message with every byte escaped.
const MAX_LINE: u64 = 7 * MAX_LENGTH as u64;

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
        let mut mover = Mover::open(self.queue_manager.as_deref(), &self.queue, opening)?;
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
        mover.finish(result, "dumped")
    }

    fn write(&self, mover: &mut Mover, options: GetOptions, output: &mut BufWriter<File>) -> Result<(), String> {
        let unwritten = |error: io::Error| format!("the output cannot be written: {error}");
        loop {
            let is_done = match mover.get(options) {
                Ok(message) => {
                    writeln!(output, "{}", message.to_json()).map_err(unwritten)?;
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
            mover.commit()?;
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
        let input: Box<dyn BufRead> = match &self.file {
            Some(path) => Box::new(BufReader::new(File::open(path).map_err(|error| unusable(path, error))?)),
            None => Box::new(io::stdin().lock()),
        };
        let options = OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT;
        let mut mover = Mover::open(self.queue_manager.as_deref(), &self.queue, options)?;
        let result = self.read(&mut mover, input).map_err(|problem| match self.skip + mover.done {
            0 => problem,
            loaded => format!("{problem}\nTo load the rest, run it again with --skip {loaded}"),
        });
        mover.finish(result, "loaded")
    }

    fn read(&self, mover: &mut Mover, mut input: impl BufRead) -> Result<(), String> {
        let (mut line, mut skip) = (Vec::new(), self.skip);
        for number in 1u64.. {
            let at_line = |problem: &dyn std::fmt::Display| format!("line {number}: {problem}");
            line.clear();
            if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).map_err(|error| at_line(&error))? == 0 {
                break;
            }
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if text.is_empty() || skip > 0 {
                skip -= u64::from(!text.is_empty());
                continue;
            }
            let value =
                serde_json::from_slice(text).map_err(|error| format!("it is not JSON, from column {}", error.column()));
            let message =
                Arc::new(value.and_then(|value| Message::from_json(&value)).map_err(|problem| at_line(&problem))?);
            match mover.put(&message) {
                Err(failure) if mover.is_at_limit(&failure) => {
                    mover.commit()?;
                    mover.put(&message)
                }
                outcome => outcome,
            }
            .map_err(|failure| at_line(&failure))?;
            if mover.count(&message) {
                mover.commit()?;
            }
        }
        mover.commit()
    }
}

/// An open queue, and how far the work on it has come.
struct Mover {
    connection: Connection,
    handle: Handle,
    done: u64,
    /// The messages and bytes since the last commit.
    pending: (usize, usize),
    progress: Progress,
}

impl Mover {
    fn open(queue_manager: Option<&str>, queue: &str, options: OpenOptions) -> Result<Self, Exit> {
        let object = ObjectDescriptor { object_type: MQOT_Q, name: name_of(Some(queue))?, ..Default::default() };
        let mut connection = connect(queue_manager)??;
        let opened = connection.open(object, options | OpenOptions::FAIL_IF_QUIESCING, CodePage::UTF_8);
        let (handle, _) = opened.map_err(Exit::failed)?;
        Ok(Self { connection, handle, done: 0, pending: (0, 0), progress: Progress::of("messages") })
    }

    fn get(&mut self, options: GetOptions) -> Result<Arc<Message>, Failure> {
        let options = options | GetOptions::PROPERTIES_IN_HANDLE | GetOptions::FAIL_IF_QUIESCING;
        let get = Get { has_message_handle: true, ..Get::any(self.handle, options) };
        Ok(self.connection.get(Box::new(get))?.answer.message)
    }

    fn put(&mut self, message: &Arc<Message>) -> Result<(), Failure> {
        let put = Put {
            target: PutTarget::Handle(self.handle),
            options: PutOptions::SYNCPOINT
                | PutOptions::SET_ALL_CONTEXT
                | PutOptions::SYNC_RESPONSE
                | PutOptions::FAIL_IF_QUIESCING,
            context: Handle(0),
            level: MQPMO::default().PubLevel,
            checks_headers: false,
            message: Arc::clone(message),
        };
        self.connection.put(Box::new(put)).map(drop)
    }

    /// Says whether it is time to commit.
    fn count(&mut self, message: &Message) -> bool {
        self.pending = (self.pending.0 + 1, self.pending.1 + message.body.len());
        self.pending.0 >= UNIT_MESSAGES || self.pending.1 >= UNIT_BYTES
    }

    fn is_at_limit(&self, failure: &Failure) -> bool {
        failure.reason == Reason::SYNCPOINT_LIMIT_REACHED && self.pending.0 > 0
    }

    fn commit(&mut self) -> Result<(), String> {
        let count = self.pending.0;
        self.connection.commit().map_err(|failure| format!("the commit of {count} more is in doubt: {failure}"))?;
        self.done += std::mem::take(&mut self.pending).0 as u64;
        self.progress.reach(self.done);
        Ok(())
    }

    fn finish(mut self, result: Result<(), String>, verb: &str) -> Result<(), Exit> {
        // If this fails the connection has gone, which backs out too.
        let _ = self.connection.back_out();
        eprintln!("{} {} {verb}.", self.done, if self.done == 1 { "message" } else { "messages" });
        result.map_err(Exit::failed)
    }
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
