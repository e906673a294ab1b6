//! The `openmqi` executable, which also answers to the names of the control commands.

mod authority;
mod control;
mod display;
mod dlq;
mod dmpmqcfg;
mod everyday;
mod explain;
mod group;
mod help;
mod json_lines;
mod key;
mod lines;
mod mover;
mod mqrc;
mod password;
mod progress;
mod recovery;
mod runmqsc;
mod runmqtrm;
mod serve;
mod terminal;
mod trace;
mod transfer;
mod user;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use everyday::notice_closed_output;

use openmqi_abi::{Failure, Reason};
use openmqi_admin::mqsc;
use openmqi_client::{ConnectOptions, Connection};
use openmqi_model::Name;
use openmqi_protocol::Login;
use openmqi_runtime::directory::{DataDirectory, Home};

/// The exit statuses that scripts test for.
mod status {
    pub const FAILED: u8 = 1;
    pub const USAGE: u8 = 2;
    pub const NO_MESSAGE: u8 = 3;
    pub const RUNNING: u8 = 5;
    pub const EXISTS: u8 = 8;
    pub const UNKNOWN: u8 = 16;
    pub const BAD_ARGUMENTS: u8 = 36;
    pub const STOPPED: u8 = 40;
    pub const UNEXPECTED: u8 = 71;
    pub const BAD_NAME: u8 = 72;
}

/// Options that the control commands write with one dash, although they have several letters.
const LONG_OPTIONS: [&str; 9] = ["-md", "-ld", "-lc", "-ll", "-lf", "-lp", "-ls", "-ic", "-ns"];

/// The commands that follow Unix's conventions, and not the control commands'.
const CONVENTIONAL: [&str; 8] = ["put", "get", "browse", "pub", "sub", "mqrc", "completions", "manpages"];

#[derive(Parser)]
#[command(name = "openmqi", version, about = "An open queue manager for programs written to the MQI")]
struct Arguments {
    #[command(subcommand)]
    command: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Run a queue manager in the foreground, creating it if need be
    Serve(serve::Serve),
    /// List the queue managers
    Status(display::Status),
    /// Put messages on a queue
    Put(everyday::Put),
    /// Take messages off a queue, and print them
    Get(everyday::Get),
    /// Print a queue's messages, and leave them there
    Browse(everyday::Get),
    /// Publish messages on a topic
    Pub(everyday::Pub),
    /// Subscribe to a topic, and print what is published
    Sub(everyday::Sub),
    /// Explain a reason code and its usual causes
    Mqrc(mqrc::Mqrc),
    /// Say why a subscriber gets a publication, or does not
    Explain(explain::Explain),
    /// List dead letters, and retry or move them
    Dlq(dlq::Dlq),
    /// Follow the audit trail, or show one message's way
    Trace(trace::Trace),
    /// Verify a stopped queue manager's files, or salvage damaged ones
    Check(recovery::Check),
    /// Copy a queue manager, running or stopped, as it is at one moment
    Backup(recovery::Backup),
    /// Bring back a queue manager from a backup or a salvage
    Restore(recovery::Restore),
    /// Write a queue's messages as JSON lines
    Dump(transfer::Dump),
    /// Put the messages that `dump` wrote on a queue
    Load(transfer::Load),
    /// Keep the users who connect with a password
    User(user::User),
    /// Keep the keys that protected messages are sealed under
    Key(key::Key),
    /// Show and change the nodes of a replicated queue manager
    Group(group::Group),
    /// Let other users of this machine reach a queue manager
    Share(user::Share),
    /// Create a queue manager
    Crtmqm(control::Create),
    /// Start a queue manager in the background
    Strmqm(control::Start),
    /// Stop a queue manager
    Endmqm(control::End),
    /// Delete a queue manager and its messages
    Dltmqm(control::Delete),
    /// Show the state of queue managers
    Dspmq(display::Dspmq),
    /// Show the version
    Dspmqver(display::Dspmqver),
    /// Run MQSC commands from standard input
    Runmqsc(runmqsc::Runmqsc),
    /// Start a program for each trigger message on an initiation queue
    Runmqtrm(runmqtrm::Runmqtrm),
    /// Write the configuration as MQSC
    Dmpmqcfg(dmpmqcfg::Dmpmqcfg),
    /// Grant or revoke authority
    Setmqaut(authority::Setmqaut),
    /// Show the authority that a user or a group has
    Dspmqaut(authority::Dspmqaut),
    /// Print a shell's completion script
    Completions(help::Completions),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manpages(help::Manpages),
    #[command(hide = true)]
    Detach(serve::Detach),
}

/// How a command that did not succeed ends.
struct Exit {
    status: u8,
    /// For standard error, unless it is empty.
    message: String,
}

impl Exit {
    fn new(status: u8, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    fn failed(problem: impl std::fmt::Display) -> Self {
        Self::new(status::FAILED, format!("openmqi: {problem}"))
    }
}

impl From<Failure> for Exit {
    fn from(failure: Failure) -> Self {
        match failure.reason {
            Reason::Q_MGR_NAME_ERROR => Self::new(status::UNKNOWN, mqsc::describe_failure(&failure)),
            _ => Self::new(status::UNEXPECTED, format!("openmqi: {}", failure.cause)),
        }
    }
}

pub fn main() -> ExitCode {
    let words = as_subcommand(std::env::args_os().collect());
    let misuse = if is_conventional(&words) { status::USAGE } else { status::BAD_ARGUMENTS };
    let arguments = match help::command().try_get_matches_from(words).and_then(|it| Arguments::from_arg_matches(&it)) {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { misuse } else { 0 });
        }
    };
    let prints_messages = matches!(arguments.command, Action::Get(_) | Action::Browse(_) | Action::Sub(_));
    if !prints_messages
        && !matches!(arguments.command, Action::Serve(_) | Action::Detach(_) | Action::Backup(_) | Action::Restore(_))
    {
        openmqi_system::restore_default_sigpipe();
    }
    let result = match arguments.command {
        Action::Serve(command) => command.run(),
        Action::Status(command) => command.run(),
        Action::Put(command) => command.run(),
        Action::Get(command) => command.take(),
        Action::Browse(command) => command.browse(),
        Action::Pub(command) => command.run(),
        Action::Sub(command) => command.run(),
        Action::Mqrc(command) => command.run(),
        Action::Explain(command) => command.run(),
        Action::Dlq(command) => command.run(),
        Action::Trace(command) => command.run(),
        Action::Check(command) => command.run(),
        Action::Backup(command) => command.run(),
        Action::Restore(command) => command.run(),
        Action::Dump(command) => command.run(),
        Action::Load(command) => command.run(),
        Action::User(command) => command.run(),
        Action::Key(command) => command.run(),
        Action::Group(command) => command.run(),
        Action::Share(command) => command.run(),
        Action::Crtmqm(command) => command.run(),
        Action::Strmqm(command) => command.run(),
        Action::Endmqm(command) => command.run(),
        Action::Dltmqm(command) => command.run(),
        Action::Dspmq(command) => command.run(),
        Action::Dspmqver(command) => command.run(),
        Action::Runmqsc(command) => command.run(),
        Action::Runmqtrm(command) => command.run(),
        Action::Dmpmqcfg(command) => command.run(),
        Action::Setmqaut(command) => command.run(),
        Action::Dspmqaut(command) => command.run(),
        Action::Completions(command) => command.run(),
        Action::Manpages(command) => command.run(),
        Action::Detach(command) => command.run(),
    };
    let Err(exit) = result else { return ExitCode::SUCCESS };
    if !exit.message.is_empty() {
        note(&exit.message);
    }
    ExitCode::from(exit.status)
}

/// A line on standard error, which nobody may be reading.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn is_conventional(arguments: &[OsString]) -> bool {
    arguments.get(1).is_some_and(|command| CONVENTIONAL.iter().any(|name| command == name))
}

/// Turns `crtmqm -lc QM1` into `openmqi crtmqm --lc QM1`.
fn as_subcommand(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let called = arguments.first().and_then(|path| Path::new(path).file_name()).map(OsString::from);
    if let Some(called) = called.filter(|called| Arguments::command().find_subcommand(called).is_some()) {
        arguments.splice(..1, ["openmqi".into(), called]);
    }
    if is_conventional(&arguments) {
        return arguments;
    }
    for argument in &mut arguments {
        if let Some(option) = LONG_OPTIONS.iter().find(|&option| argument == option) {
            *argument = format!("-{option}").into();
        }
    }
    arguments
}

/// A queue manager's name as typed. `None` stands for the default one.
fn name_of(typed: Option<&str>) -> Result<Name, Exit> {
    let bad = |failure: Failure| Exit::new(status::BAD_NAME, format!("openmqi: {}", failure.cause));
    typed.map_or(Ok(Name::BLANK), |name| openmqi_admin::check_object_name(name).map(|()| Name::new(name)).map_err(bad))
}

fn find(typed: Option<&str>) -> Result<(DataDirectory, Home), Exit> {
    let directory = DataDirectory::from_environment()?;
    let home = directory.find(name_of(typed)?)?;
    Ok((directory, home))
}

/// Connects to a queue manager's server. The inner error is the connect's own.
fn connect(typed: Option<&str>) -> Result<Result<Connection, Failure>, Exit> {
    Ok(Connection::connect(&connect_options(typed)?))
}

fn connect_options(typed: Option<&str>) -> Result<ConnectOptions, Exit> {
    let (queue_manager, executable) = (name_of(typed)?, Some(own_executable()?));
    Ok(ConnectOptions { queue_manager, executable, server_only: true, ..Default::default() })
}

/// The same, as a user whose password is asked for.
fn connect_options_as(typed: Option<&str>, user: Option<String>) -> Result<ConnectOptions, Exit> {
    let options = connect_options(typed)?;
    let login = user.map(|user| password::read_password().map(|password| Login { user, password })).transpose()?;
    Ok(ConnectOptions { login, ..options })
}

fn already_running(name: Name) -> Exit {
    Exit::new(status::RUNNING, format!("openmqi queue manager '{name}' is running."))
}

fn own_executable() -> Result<std::path::PathBuf, Exit> {
    std::env::current_exe()
        .map_err(|error| Exit::new(status::UNEXPECTED, format!("openmqi cannot find itself: {error}")))
}

/// Refuses the first of these options that was given.
fn refuse(options: &[(bool, &str, &str)]) -> Result<(), Exit> {
    match options.iter().find(|(given, ..)| *given) {
        Some((_, option, feature)) => {
            Err(Exit::new(status::BAD_ARGUMENTS, format!("openmqi does not support {feature} ({option})")))
        }
        None => Ok(()),
    }
}
