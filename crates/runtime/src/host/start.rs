//! Opening the journal and the host of a queue manager whose folder this process has locked.

use std::path::Path;

use super::failures::unopened;
use super::{
    Host, ManagedJournal, RecordStore, StartupScript, add_developer_access, add_developer_objects, developer_objects,
};
use crate::directory::{Keys, OwnerLock, RunState, Users};
use openmqi_abi::Failure;
use openmqi_admin::Command;
use openmqi_engine::Role;
use openmqi_journal::{Directory, Journal};

/// What a group's leader runs on, in place of its own journal and users.
pub struct GroupStorage {
    pub record_store: Box<dyn RecordStore<Directory>>,
    pub users: Users,
}

impl OwnerLock {
    pub fn open_journal(&self) -> Result<ManagedJournal<Directory>, Failure> {
        let disk = self.home().journal()?;
        // A queue manager that an earlier release stored has no manifest, so only its state file shows that its whole
        // journal is missing.
        if self.had_journal() {
            openmqi_journal::require(&disk)
                .map_err(unopened)
                .inspect_err(|_| self.record_state(RunState::EndedUnexpectedly))?;
        }
        Journal::open(disk).map(ManagedJournal::new).map_err(unopened)
    }

    /// Recovers the queue manager, or creates it and runs `setup`.
    pub fn open_host(&self, role: Role, setup: Vec<Command>) -> Result<Host, Failure> {
        self.open_host_on(role, None, setup)
    }

    fn open_host_on(&self, role: Role, group: Option<GroupStorage>, setup: Vec<Command>) -> Result<Host, Failure> {
        let home = self.home();
        let (record_store, users) = match group {
            Some(GroupStorage { record_store, users }) => (record_store, users),
            None => (Box::new(self.open_journal()?) as _, Users::of(home)),
        };
        let mut host = Host::open_on(role, home.name(), Some(record_store), Keys::of(home.path()), setup)?;
        host.users = users;
        host.audit_to(home.trail());
        Ok(host)
    }

    /// Loads the queue manager's own startup script, and then `script`.
    pub fn scripts(&self, script: Option<&Path>) -> Result<Vec<StartupScript>, Failure> {
        StartupScript::load_all(self.home().startup_script().as_deref().into_iter().chain(script))
    }

    /// Opens the queue manager for use, adds the objects for a `developer`, and runs its [`OwnerLock::scripts`].
    pub fn start_host(
        &self,
        role: Role,
        group: Option<GroupStorage>,
        script: Option<&Path>,
        developer: bool,
        mut note: impl FnMut(&str),
    ) -> Result<Host, Failure> {
        let scripts = self.scripts(script)?;
        let setup = if self.home().is_on_demand() { developer_objects() } else { Vec::new() };
        let mut host = self.open_host_on(role, group, setup)?;
        if developer {
            add_developer_objects(&mut host)?;
            add_developer_access(&mut host, &mut note)?;
        }
        scripts.iter().filter_map(|script| script.apply(&mut host)).for_each(|report| note(&report));
        Ok(host)
    }
}
