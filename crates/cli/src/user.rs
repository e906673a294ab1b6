//! `openmqi user` and `openmqi share`: who else may reach a queue manager.

use clap::{Args, Subcommand};

use super::password::read_password;
use super::{Exit, find, status};
use openmqi_runtime::directory::Users;
use openmqi_server::replication;

#[derive(Args)]
pub struct UserCommand {
    /// The queue manager; the default one if left out
    #[arg(short = 'm', global = true, value_name = "QM")]
    queue_manager: Option<String>,
    #[command(subcommand)]
    action: UserAction,
}

#[derive(Subcommand)]
enum UserAction {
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

impl UserCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(self.queue_manager.as_deref())?;
        // Whether a user exists is for the group to say, and this node's file may be behind.
        match self.action {
            UserAction::Add { .. } => {}
            UserAction::Remove { .. } => replication::catch_up(&home).map_err(Exit::failed)?,
            UserAction::List => super::group::catch_up_or_warn(&home),
        }
        let mut users = Users::of(&home).shared_by(replication::share_users);
        match self.action {
            UserAction::Add { name, groups } => users.add(&name, &groups, read_password()?.as_bytes())?,
            UserAction::Remove { name } if users.remove(&name)? => {}
            UserAction::Remove { name } => {
                return Err(Exit::new(status::FAILED, format!("openmqi: there is no user {name}")));
            }
            UserAction::List => {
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

#[derive(Args)]
pub struct ShareCommand {
    name: String,
    /// Make it private again
    #[arg(long)]
    off: bool,
}

impl ShareCommand {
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
