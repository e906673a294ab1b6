//! `openmqi user` and `openmqi share`: who else may reach a queue manager.

use std::io::{self, IsTerminal, Write};

use clap::{Args, Subcommand};
use rustix::termios::{self, LocalModes, OptionalActions};

use super::{Exit, find, status};
use crate::directory::Users;
use crate::replication;

#[derive(Args)]
pub struct User {
    /// The queue manager; the default one if left out
    #[arg(short = 'm', global = true, value_name = "QM")]
    queue_manager: Option<String>,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Add a user, or replace one. The password is asked for, or is the first line of standard input
    Add {
        name: String,
        /// A group of the user's; members of mqm are administrators
        #[arg(long = "group", short = 'g', value_name = "GROUP")]
        groups: Vec<String>,
    },
    /// Remove a user. Its open connections stay
    Remove { name: String },
    /// List the users and their groups
    List,
}

impl User {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(self.queue_manager.as_deref())?;
        // Whether a user exists is for the group to say, and this node's file may be behind.
        match self.action {
            Action::Add { .. } => {}
            Action::Remove { .. } => replication::catch_up(&home).map_err(Exit::failed)?,
            Action::List => super::group::catch_up_or_warn(&home),
        }
        let mut users = Users::of(&home).shared_by(replication::share_users);
        match self.action {
            Action::Add { name, groups } => users.add(&name, &groups, read_password()?.as_bytes())?,
            Action::Remove { name } if users.remove(&name)? => {}
            Action::Remove { name } => {
                return Err(Exit::new(status::FAILED, format!("openmqi: there is no user {name}")));
            }
            Action::List => {
                users.refresh();
                users
                    .all
                    .iter()
                    .for_each(|(name, user)| println!("{}", format!("{name} {}", user.groups.join(",")).trim_end()));
                if let Some(complaint) = users.complaint {
                    return Err(Exit::new(status::FAILED, format!("openmqi: {complaint}")));
                }
            }
        }
        Ok(())
    }
}

/// The next line of standard input, asked for without an echo at a terminal.
pub fn read_password() -> Result<String, Exit> {
    let input = io::stdin();
    let before = input.is_terminal().then(|| termios::tcgetattr(&input).ok()).flatten();
    if let Some(mut quiet) = before.clone() {
        quiet.local_modes = (quiet.local_modes - LocalModes::ECHO) | LocalModes::ECHONL;
        let _ = termios::tcsetattr(&input, OptionalActions::Now, &quiet);
        let _ = write!(io::stderr(), "Enter password: ");
    }
    let mut line = String::new();
    let read = input.read_line(&mut line);
    before.map(|before| termios::tcsetattr(&input, OptionalActions::Now, &before));
    read.map_err(|error| Exit::new(status::FAILED, format!("openmqi: cannot read the password: {error}")))?;
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}

#[derive(Args)]
pub struct Share {
    name: String,
    /// Make it private again
    #[arg(long)]
    off: bool,
}

impl Share {
    pub fn run(self) -> Result<(), Exit> {
        let (directory, home) = find(Some(&self.name))?;
        directory.share(&home, !self.off)?;
        if !self.off {
            println!("Other users can now reach {} with MQ_DATA_PATH={}.", home.name(), directory.path().display());
            println!("They can do only what setmqaut grants them.");
        }
        Ok(())
    }
}
