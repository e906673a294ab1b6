//! The `openmqi` executable, which also answers to the names of the control commands.

mod authority;
mod batched_handle;
mod control;
mod display;
mod dlq;
mod dmpmqcfg;
mod explain;
mod group;
mod help;
mod json_lines;
mod key;
mod lines;
mod messaging;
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

pub use messaging::notice_closed_output;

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
struct CommandLine {
    #[command(subcommand)]
    command: AnyCommand,
}

#[derive(Subcommand)]
enum AnyCommand {
    /// Run a queue manager in the foreground, creating it if need be
    Serve(serve::ServeCommand),
    /// List the queue managers
    Status(display::StatusCommand),
    /// Put messages on a queue
    Put(messaging::PutCommand),
    /// Take messages off a queue, and print them
    Get(messaging::GetCommand),
    /// Print a queue's messages, and leave them there
    Browse(messaging::GetCommand),
    /// Publish messages on a topic
    Pub(messaging::PubCommand),
    /// Subscribe to a topic, and print what is published
    Sub(messaging::SubCommand),
    /// Explain a reason code and its usual causes
    Mqrc(mqrc::MqrcCommand),
    /// Say why a subscriber gets a publication, or does not
    Explain(explain::ExplainCommand),
    /// List dead letters, and retry or move them
    Dlq(dlq::DlqCommand),
    /// Follow the audit trail, or show one message's route
    Trace(trace::TraceCommand),
    /// Verify a stopped queue manager's files, or salvage damaged ones
    Check(recovery::CheckCommand),
    /// Copy a queue manager, running or stopped, as it is at one moment
    Backup(recovery::BackupCommand),
    /// Bring back a queue manager from a backup or a salvage
    Restore(recovery::RestoreCommand),
    /// Write a queue's messages as JSON lines
    Dump(transfer::DumpCommand),
    /// Put the messages that `dump` wrote on a queue
    Load(transfer::LoadCommand),
    /// Keep the users who connect with a password
    User(user::UserCommand),
    /// Keep the keys that protected messages are sealed under
    Key(key::KeyCommand),
    /// Show and change the nodes of a replicated queue manager
    Group(group::GroupCommand),
    /// Let other users of this machine reach a queue manager
    Share(user::ShareCommand),
    /// Create a queue manager
    Crtmqm(control::CreateCommand),
    /// Start a queue manager in the background
    Strmqm(control::StartCommand),
    /// Stop a queue manager
    Endmqm(control::EndCommand),
    /// Delete a queue manager and its messages
    Dltmqm(control::DeleteCommand),
    /// Show the state of queue managers
    Dspmq(display::DspmqCommand),
    /// Show the version
    Dspmqver(display::DspmqverCommand),
    /// Run MQSC commands from standard input
    Runmqsc(runmqsc::RunmqscCommand),
    /// Start a program for each trigger message on an initiation queue
    Runmqtrm(runmqtrm::RunmqtrmCommand),
    /// Write the configuration as MQSC
    Dmpmqcfg(dmpmqcfg::DmpmqcfgCommand),
    /// Grant or revoke authority
    Setmqaut(authority::SetmqautCommand),
    /// Show the authority that a user or a group has
    Dspmqaut(authority::DspmqautCommand),
    /// Print a shell's completion script
    Completions(help::CompletionsCommand),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manpages(help::ManpagesCommand),
    #[command(hide = true)]
    Detach(serve::DetachCommand),
}

/// The exit status and the message of a command that did not succeed.
struct Exit {
    status: u8,
    /// It is printed on standard error, unless it is empty.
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
    let arguments = match help::command().try_get_matches_from(words).and_then(|it| CommandLine::from_arg_matches(&it))
    {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { misuse } else { 0 });
        }
    };
    let prints_messages = matches!(arguments.command, AnyCommand::Get(_) | AnyCommand::Browse(_) | AnyCommand::Sub(_));
    if !prints_messages
        && !matches!(
            arguments.command,
            AnyCommand::Serve(_) | AnyCommand::Detach(_) | AnyCommand::Backup(_) | AnyCommand::Restore(_)
        )
    {
        openmqi_system::restore_default_sigpipe();
    }
    let result = match arguments.command {
        AnyCommand::Serve(command) => command.run(),
        AnyCommand::Status(command) => command.run(),
        AnyCommand::Put(command) => command.run(),
        AnyCommand::Get(command) => command.take(),
        AnyCommand::Browse(command) => command.browse(),
        AnyCommand::Pub(command) => command.run(),
        AnyCommand::Sub(command) => command.run(),
        AnyCommand::Mqrc(command) => command.run(),
        AnyCommand::Explain(command) => command.run(),
        AnyCommand::Dlq(command) => command.run(),
        AnyCommand::Trace(command) => command.run(),
        AnyCommand::Check(command) => command.run(),
        AnyCommand::Backup(command) => command.run(),
        AnyCommand::Restore(command) => command.run(),
        AnyCommand::Dump(command) => command.run(),
        AnyCommand::Load(command) => command.run(),
        AnyCommand::User(command) => command.run(),
        AnyCommand::Key(command) => command.run(),
        AnyCommand::Group(command) => command.run(),
        AnyCommand::Share(command) => command.run(),
        AnyCommand::Crtmqm(command) => command.run(),
        AnyCommand::Strmqm(command) => command.run(),
        AnyCommand::Endmqm(command) => command.run(),
        AnyCommand::Dltmqm(command) => command.run(),
        AnyCommand::Dspmq(command) => command.run(),
        AnyCommand::Dspmqver(command) => command.run(),
        AnyCommand::Runmqsc(command) => command.run(),
        AnyCommand::Runmqtrm(command) => command.run(),
        AnyCommand::Dmpmqcfg(command) => command.run(),
        AnyCommand::Setmqaut(command) => command.run(),
        AnyCommand::Dspmqaut(command) => command.run(),
        AnyCommand::Completions(command) => command.run(),
        AnyCommand::Manpages(command) => command.run(),
        AnyCommand::Detach(command) => command.run(),
    };
    let Err(exit) = result else { return ExitCode::SUCCESS };
    if !exit.message.is_empty() {
        note(&exit.message);
    }
    ExitCode::from(exit.status)
}

/// Writes a line to standard error, and ignores a failure, since nobody may be reading.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn is_conventional(arguments: &[OsString]) -> bool {
    arguments.get(1).is_some_and(|command| CONVENTIONAL.iter().any(|name| command == name))
}

/// Turns `crtmqm -lc QM1` into `openmqi crtmqm --lc QM1`.
fn as_subcommand(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let called = arguments.first().and_then(|path| Path::new(path).file_name()).map(OsString::from);
    if let Some(called) = called.filter(|called| CommandLine::command().find_subcommand(called).is_some()) {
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

/// Checks a queue manager's name as typed. `None` stands for the default queue manager.
fn name_of(typed: Option<&str>) -> Result<Name, Exit> {
    let bad = |failure: Failure| Exit::new(status::BAD_NAME, format!("openmqi: {}", failure.cause));
    typed.map_or(Ok(Name::BLANK), |name| openmqi_admin::check_object_name(name).map(|()| Name::new(name)).map_err(bad))
}

fn find(typed: Option<&str>) -> Result<(DataDirectory, Home), Exit> {
    let directory = DataDirectory::from_environment()?;
    let home = directory.find(name_of(typed)?)?;
    Ok((directory, home))
}

/// Connects to a queue manager's server. The outer error is about the arguments, and the inner one is the connect's.
fn connect(typed: Option<&str>) -> Result<Result<Connection, Failure>, Exit> {
    Ok(Connection::connect(&connect_options(typed)?))
}

fn connect_options(typed: Option<&str>) -> Result<ConnectOptions, Exit> {
    let (queue_manager, executable) = (name_of(typed)?, Some(own_executable()?));
    Ok(ConnectOptions { queue_manager, executable, server_only: true, ..Default::default() })
}

/// Returns the options for connecting as `user`, whose password is asked for.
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
