//! `openmqi key`: the keys that protected messages are sealed under.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Exit, find, status};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::key_name;
use openmqi_runtime::directory::{Home, Keys};
use openmqi_runtime::host::KEY_POLL;
use openmqi_server::replication;

#[derive(Args)]
pub struct KeyCommand {
    /// The queue manager; the default one if left out
    #[arg(short = 'm', global = true, value_name = "QM")]
    queue_manager: Option<String>,
    #[command(subcommand)]
    action: KeyAction,
}

#[derive(Subcommand)]
enum KeyAction {
    /// Make a key, for SET PROTECT to name
    Create { name: String },
    /// Give a key a new version. It seals from now on, and the old ones still open their messages
    Rotate { name: String },
    /// Take in a copy of a key's file, NAME.key. The versions that the key has already are kept
    Import { file: PathBuf },
    /// List the keys, each with its newest version and when that was made
    List,
}

impl KeyCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(self.queue_manager.as_deref())?;
        let keys = Keys::of(home.path());
        match self.action {
            KeyAction::Create { name } => {
                let name = key_name(&name).map_err(refused)?;
                keys.create(&name).map_err(refused)?;
                println!("Made the key {name} in {}.", keys.file(&name).display());
                println!("Keep a copy: without it, the messages that it seals cannot be read.");
            }
            KeyAction::Rotate { name } => {
                let name = key_name(&name).map_err(refused)?;
                let version = keys.rotate(&name).map_err(refused)?;
                println!("The key {name} is now at version {version}. Copy {} again.", keys.file(&name).display());
            }
            KeyAction::Import { file } => {
                let name = keys.import(&file).map_err(refused)?;
                println!("The key {name} is in {}.", keys.file(&name).display());
            }
            KeyAction::List => return list(&keys),
        }
        if home.node().is_some() {
            share(&home)?;
        }
        // After this long, a running queue manager looks at its keys before it serves another request.
        std::thread::sleep(KEY_POLL);
        Ok(())
    }
}

/// A node that is stopped gives its keys to the others when it starts.
fn share(home: &Home) -> Result<(), Exit> {
    if home.status().state.has_ended() {
        println!("The other nodes will get it when this one starts.");
        return Ok(());
    }
    let troubles = replication::share_keys(home).map_err(|error| {
        Exit::failed(format!("the key is stored here, and will be used once the group has it, but {error}"))
    })?;
    troubles.iter().for_each(|trouble| println!("A node will get it later, {trouble}"));
    Ok(())
}

fn list(keys: &Keys) -> Result<(), Exit> {
    let unusable = |place: String, error| format!("openmqi: cannot use {place}: {error}");
    let names = keys.stamps().map_err(|error| Exit::new(status::FAILED, unusable(keys.places(), error)))?;
    if names.is_empty() && keys.has_folder() {
        eprintln!("There is no key in {}.", keys.places());
    }
    let mut troubles = Vec::new();
    for name in names.keys() {
        match keys.read(name) {
            Ok(versions) => println!("{name} version {} {}", versions.len(), versions[versions.len() - 1].made),
            Err(error) => troubles.push(unusable(keys.file(name).display().to_string(), error)),
        }
    }
    if troubles.is_empty() { Ok(()) } else { Err(Exit::new(status::FAILED, troubles.join("\n"))) }
}

fn refused(failure: Failure) -> Exit {
    let status = match failure.reason {
        Reason::CF_ATTR_VALUE_ERROR => status::BAD_NAME,
        Reason::OBJECT_ALREADY_EXISTS => status::EXISTS,
        _ => status::FAILED,
    };
    Exit::new(status, format!("openmqi: {}", failure.cause))
}
