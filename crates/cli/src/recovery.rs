//! `openmqi check`, `backup` and `restore`. A backup and a salvage are each a data directory with one queue manager.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::progress::ProgressReport;
use super::{Exit, already_running, find, name_of, status};
use openmqi_abi::{Failure, Reason};
use openmqi_journal::{Directory, Journal};
use openmqi_runtime::directory::{DataDirectory, Home, KeyCopy, Keys, ReadLock};
use openmqi_runtime::host::{self, CheckReport};
use openmqi_runtime::transport::Greeting;

#[derive(Args)]
struct KeyChoice {
    /// Copy the keys of protected messages too. Whoever has the copy and its keys can read them
    #[arg(long, conflicts_with = "without_keys")]
    with_keys: bool,
    /// Leave the keys out. A queue manager that has keys needs one of these two options
    #[arg(long)]
    without_keys: bool,
}

impl KeyChoice {
    /// Gives `with` or `without`, as the options say. A queue manager that has no keys needs neither option.
    fn decide(&self, original: &Home, with: KeyCopy, without: KeyCopy) -> Result<KeyCopy, Exit> {
        if self.without_keys {
            return Ok(without);
        }
        let (name, keys) = (original.name(), Keys::of(original.path()));
        let names = keys.names_to_copy().map_err(failed)?.join(", ");
        match (self.with_keys, names.is_empty()) {
            (true, false) => Ok(with),
            (true, true) if keys.has_folder() => {
                Err(Exit::failed(format!("--with-keys finds no key of {name} in {}", keys.places())))
            }
            (_, true) => Ok(KeyCopy::Referred),
            (false, false) => Err(Exit::new(
                status::USAGE,
                format!(
                    "openmqi: {name} has keys ({names}). Say --with-keys to copy them, or --without-keys to leave \
                     them out, in which case its protected messages can be read only where the keys are"
                ),
            )),
        }
    }
}

/// Says where the keys of a new copy are, or where it will look for them.
fn describe_keys(original: &Home, copy: &Home, how: KeyCopy) {
    let (had, keys) = (Keys::of(original.path()), Keys::of(copy.path()));
    let first = had.names_to_copy().unwrap_or_default().into_iter().next();
    match (how, first) {
        (KeyCopy::Carried, _) => println!("It holds the keys, so whoever has it can read the protected messages."),
        (KeyCopy::Installed, Some(name)) => {
            keys.file(&name).parent().inspect(|folder| println!("Its keys are in {}.", folder.display()));
        }
        (_, None) if !had.has_folder() => {}
        _ => println!("It holds no keys, and looks for them in {}. openmqi key import gives it one.", keys.places()),
    }
}

#[derive(Args)]
pub struct CheckCommand {
    /// The default queue manager if left out
    name: Option<String>,
    /// Recover what can be into a new queue manager in this data directory, and list what cannot
    #[arg(long, value_name = "DIR")]
    salvage: Option<PathBuf>,
    #[command(flatten)]
    keys: KeyChoice,
}

impl CheckCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(self.name.as_deref())?;
        let (name, lock, mut salvaged) = (home.name(), lock_stopped(&home)?, None);
        if let Some(folder) = &self.salvage {
            let keys = self.keys.decide(&home, KeyCopy::Installed, KeyCopy::Referred)?;
            let copy = create_in(&DataDirectory::for_copies(folder)?, &home, keys, |into| {
                salvaged = Some(host::salvage(name, &lock.journal, into, ProgressReport::of_bytes())?);
                Ok(())
            })?;
            describe_keys(&home, &copy, keys);
        } else if self.keys.with_keys || self.keys.without_keys {
            return Err(Exit::new(status::USAGE, "openmqi: --with-keys and --without-keys are for --salvage"));
        }
        let findings = salvaged.map_or_else(|| host::check(&lock.journal, ProgressReport::of_bytes()), Ok);
        let CheckReport { objects, subscriptions, messages, corrected, faults } = findings.map_err(failed)?;
        corrected.iter().chain(&faults).for_each(|line| println!("{line}"));
        let contents = format!("{objects} objects, {subscriptions} durable subscriptions and {messages} messages");
        match &self.salvage {
            Some(folder) => println!("{name} is salvaged in {}, with {contents}.", folder.display()),
            None if faults.is_empty() => println!("{name} is sound, with {contents}."),
            None => println!("{name} is damaged. Restore a backup, or run: openmqi check {name} --salvage DIR"),
        }
        if faults.is_empty() { Ok(()) } else { Err(Exit::new(status::FAILED, "")) }
    }
}

#[derive(Args)]
pub struct BackupCommand {
    name: String,
    /// Where the copy goes: a new or empty folder, or a data directory
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    keys: KeyChoice,
}

impl BackupCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(Some(&self.name))?;
        let (name, directory) = (home.name(), DataDirectory::for_copies(&self.folder)?);
        let keys = self.keys.decide(&home, KeyCopy::Carried, KeyCopy::Referred)?;
        let copy = match home.lock_for_reading()? {
            Some(lock) => create_in(&directory, &home, keys, |into| copy_stopped(&lock, into))?,
            None => create_in(&directory, &home, keys, |into| copy_running(&home, into))?,
        };
        println!("{name} is backed up in {}.", self.folder.display());
        describe_keys(&home, &copy, keys);
        Ok(())
    }
}

#[derive(Args)]
pub struct RestoreCommand {
    /// What `openmqi backup` or `openmqi check --salvage` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Which of its queue managers; the first one that was put there if left out
    name: Option<String>,
    #[command(flatten)]
    keys: KeyChoice,
}

impl RestoreCommand {
    pub fn run(self) -> Result<(), Exit> {
        let backup = DataDirectory::at(&self.folder)?.find(name_of(self.name.as_deref())?)?;
        let lock = lock_stopped(&backup)?;
        let keys = self.keys.decide(&backup, KeyCopy::Installed, KeyCopy::Omitted)?;
        let home = create_in(&DataDirectory::from_environment()?, &backup, keys, |into| copy_stopped(&lock, into))?;
        println!("{} is restored in {}.", home.name(), home.path().display());
        describe_keys(&backup, &home, keys);
        Ok(())
    }
}

fn lock_stopped(home: &Home) -> Result<ReadLock, Exit> {
    home.lock_for_reading()?.ok_or_else(|| already_running(home.name()))
}

fn create_in(
    directory: &DataDirectory,
    original: &Home,
    keys: KeyCopy,
    fill: impl FnOnce(Directory) -> Result<(), Failure>,
) -> Result<Home, Exit> {
    let taken =
        |path: &Path| format!("openmqi: {} has a {} already, which is left as it is", path.display(), original.name());
    directory
        .create_like(original, keys, fill)
        .map_err(failed)?
        .ok_or_else(|| Exit::new(status::EXISTS, taken(directory.path())))
}

fn copy_stopped(from: &ReadLock, into: Directory) -> Result<(), Failure> {
    let snapshot = openmqi_journal::inspect(&from.journal).map_err(copy_failure)?;
    let (reader, writer) = io::pipe().map_err(copy_failure)?;
    let writing = std::thread::spawn(move || snapshot.write_to(writer));
    let installed = install(reader, into);
    match writing.join() {
        Ok(Err(damage @ openmqi_journal::Error::Damaged { .. })) => Err(copy_failure(damage)),
        _ => installed,
    }
}

fn copy_running(home: &Home, into: Directory) -> Result<(), Failure> {
    let unheard =
        || copy_failure(format!("it is {}, and has no server that gives backups", home.status().state.word()));
    let ask = || home.with_socket(|path| Greeting::Backup.send_to(path)?.try_clone());
    let socket =
        if home.node().is_some() { super::group::begin_backup(home, ask) } else { ask() }.map_err(|_| unheard())?;
    install(File::from(socket), into).map_err(|failure| {
        failure.reason.because(format!("{}; if the server broke off, {} says why", failure.cause, home.log().display()))
    })
}

fn install(stream: impl Read, into: Directory) -> Result<(), Failure> {
    let stream = BufReader::new(ProgressReport::watching(stream));
    let mut journal = Journal::open(into).map_err(copy_failure)?;
    journal.install(stream).map_err(copy_failure)?;
    // The copy must not be a node, or it could vote in the original's name.
    host::replica::make_standalone(&mut journal)?;
    journal.close().map_err(copy_failure)
}

fn copy_failure(error: impl std::fmt::Display) -> Failure {
    Reason::RESOURCE_PROBLEM.because(format!("the queue manager cannot be copied: {error}"))
}

fn failed(failure: Failure) -> Exit {
    Exit::failed(failure.cause)
}
