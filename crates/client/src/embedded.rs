//! A queue manager inside the program. It has no thread: the calling thread runs the engine, and a waiting thread runs
//! its timers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::{Condvar, Mutex};

use super::failures::unavailable;
use super::log;
use openmqi_abi::{Failure, Reason};
use openmqi_engine::{ConnectionId, Keep, Notice, Role};
use openmqi_model::Name;
use openmqi_protocol::{Reply, Request};
use openmqi_runtime::directory::{self, Home, OwnerLock, RunState};
use openmqi_runtime::host::{self, Host, StartupScript};

/// The queue managers running in this process, each with its folder. The one in memory has no folder, and lasts until
/// the process ends.
static RUNNING: Mutex<Vec<(Option<PathBuf>, Arc<Embedded>)>> = Mutex::new(Vec::new());

struct Embedded {
    name: Name,
    state: Mutex<EmbeddedState>,
    replied: Condvar,
}

struct EmbeddedState {
    /// False once the journal has failed, and while the engine runs, so that a panic leaves it out of use.
    is_usable: bool,
    /// The cause to report once it is out of use.
    failure_cause: String,
    host: Option<Host>,
    /// Replies for threads that are asleep.
    mailbox: HashMap<ConnectionId, Reply>,
    links: usize,
    owner_lock: Option<OwnerLock>,
}

pub struct EmbeddedLink {
    embedded: Arc<Embedded>,
    id: ConnectionId,
}

impl EmbeddedLink {
    pub fn in_memory(name: Name, script: Option<&Path>) -> Result<Self, Failure> {
        let link = Self::join(None, || {
            let name = if name.is_blank() { Name::new(directory::FIRST_NAME) } else { name };
            directory::check_name(name)?;
            let scripts = StartupScript::load_all(script)?;
            let mut host = Host::open(Role::Embedded, name, None, host::developer_objects())?;
            scripts.iter().filter_map(|script| script.apply(&mut host)).for_each(log::note);
            Ok((host, None))
        })?;
        match link.embedded.name {
            own if name.is_blank() || name == own => Ok(link),
            own => Err(Reason::Q_MGR_NAME_ERROR.because(format!("this program's queue manager in memory is {own}"))),
        }
    }

    pub fn on_disk(home: &Home, script: Option<&Path>) -> Result<Self, Failure> {
        Self::join(Some(home.path()), || {
            let owner_lock = home.try_lock()?.ok_or_else(|| unavailable(home, None))?;
            owner_lock.record_state(RunState::Embedded);
            Ok((owner_lock.start_host(Role::Embedded, None, script, false, |text| log::note(text))?, Some(owner_lock)))
        })
    }

    fn join(
        folder: Option<&Path>,
        start: impl FnOnce() -> Result<(Host, Option<OwnerLock>), Failure>,
    ) -> Result<Self, Failure> {
        let mut running = RUNNING.lock();
        let embedded = match running.iter().find(|(own, _)| own.as_deref() == folder) {
            Some((_, embedded)) => Arc::clone(embedded),
            None => {
                let (host, owner_lock) = start()?;
                let name = host.name();
                let state = EmbeddedState {
                    is_usable: true,
                    failure_cause: "the embedded queue manager failed in an earlier call".into(),
                    host: Some(host),
                    mailbox: HashMap::default(),
                    links: 0,
                    owner_lock,
                };
                let embedded = Arc::new(Embedded { name, state: Mutex::new(state), replied: Condvar::new() });
                running.push((folder.map(Path::to_owned), Arc::clone(&embedded)));
                embedded
            }
        };
        let principal = host::local_principal(rustix::process::geteuid().as_raw(), std::process::id());
        let mut state = embedded.state.lock();
        let id = state.run(|host| host.arrive(&principal));
        let id = id.ok_or_else(|| Reason::Q_MGR_NOT_AVAILABLE.because(state.failure_cause.clone()))?;
        state.links += 1;
        drop(state);
        Ok(Self { embedded, id })
    }

    /// Gives a function with which another thread can interrupt this connection's wait.
    pub fn interrupter(&self) -> impl Fn() + Send + Sync + use<> {
        let (embedded, id) = (Arc::clone(&self.embedded), self.id);
        move || {
            embedded.state.lock().run(|host| host.interrupt(id));
            embedded.replied.notify_all();
        }
    }

    pub fn call(&self, request: Request) -> Reply {
        let mut state = self.embedded.state.lock();
        state.run(|host| match (host.password_check(&request), request) {
            (Some((_, check)), Request::Connect(connect)) => host.submit_login(self.id, connect, check.passes()),
            (_, request) => host.submit(self.id, request),
        });
        loop {
            if let Some(reply) = self.collect(&mut state) {
                return reply;
            }
            match state.host.as_mut().and_then(Host::deadline) {
                Some(deadline) => drop(self.embedded.replied.wait_until(&mut state, deadline)),
                None => self.embedded.replied.wait(&mut state),
            }
            state.run(|_| {});
        }
    }

    /// Puts the replies for other connections in the mailbox, and gives this connection's own.
    #[inline(always)]
    fn collect(&self, state: &mut EmbeddedState) -> Option<Reply> {
        let Some(host) = state.host.as_mut().filter(|_| state.is_usable) else {
            self.embedded.replied.notify_all();
            return Some(Err(Reason::CONNECTION_BROKEN.because(state.failure_cause.clone())));
        };
        let mut own = None;
        while let Some((id, reply)) = host.poll_reply() {
            if id == self.id {
                own = Some(reply);
            } else {
                state.mailbox.insert(id, reply);
                self.embedded.replied.notify_all();
            }
        }
        own.or_else(|| state.mailbox.remove(&self.id))
    }
}

impl EmbeddedState {
    /// Runs the action, and then flushes the journal and logs the engine's notices.
    #[inline]
    fn run<T>(&mut self, action: impl FnOnce(&mut Host) -> T) -> Option<T> {
        let host = self.host.as_mut().filter(|_| self.is_usable)?;
        self.is_usable = false;
        let result = action(host);
        match host.flush() {
            Ok(()) => self.is_usable = true,
            Err(failure) => self.failure_cause = failure.cause.into_owned(),
        }
        while let Some(notice) = host.poll_notice() {
            if let Notice::Log(text) = notice {
                log::note(text);
            }
        }
        Some(result)
    }
}

impl Drop for EmbeddedLink {
    /// A queue manager on disk stops with its last connection, so that another program can open it.
    fn drop(&mut self) {
        let mut running = RUNNING.lock();
        let mut state = self.embedded.state.lock();
        state.run(|host| host.depart(self.id));
        self.collect(&mut state);
        state.links -= 1;
        let is_last = state.links == 0;
        let Some(owner_lock) = state.owner_lock.take_if(|_| is_last) else { return };
        running.retain(|(_, embedded)| !Arc::ptr_eq(embedded, &self.embedded));
        match state.host.take().filter(|_| state.is_usable).map(|host| host.stop(Keep::Everything, |_| {})) {
            Some(Ok(())) => owner_lock.record_state(RunState::EndedNormally),
            Some(Err(failure)) => log::note(failure),
            None => {}
        }
    }
}
