//! A queue manager inside the program. It has no thread: whoever calls runs the engine, and a waiter keeps its time.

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
use openmqi_runtime::directory::{self, Claim, Home, State};
use openmqi_runtime::host::{self, Host, Script};

/// The queue managers running here, each with its folder; the one in memory has none, and stays until the end.
static RUNNING: Mutex<Vec<(Option<PathBuf>, Arc<Embedded>)>> = Mutex::new(Vec::new());

struct Embedded {
    name: Name,
    inner: Mutex<Inner>,
    replied: Condvar,
}

struct Inner {
    /// False once the journal has failed, and while the engine runs, so that a panic leaves it out of use.
    sound: bool,
    /// What to say when it is not sound.
    trouble: String,
    host: Option<Host>,
    /// Replies for threads that are asleep.
    mailbox: HashMap<ConnectionId, Reply>,
    links: usize,
    claim: Option<Claim>,
}

pub struct Link {
    embedded: Arc<Embedded>,
    id: ConnectionId,
}

impl Link {
    pub fn in_memory(name: Name, script: Option<&Path>) -> Result<Self, Failure> {
        let link = Self::join(None, || {
            let name = if name.is_blank() { Name::new(directory::FIRST_NAME) } else { name };
            directory::check_name(name)?;
            let scripts = Script::load_all(script)?;
            let mut host = Host::open(Role::Guest, name, None, host::developer_objects())?;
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
            let claim = home.claim()?.ok_or_else(|| unavailable(home, None))?;
            claim.announce(State::Embedded);
            Ok((claim.start_host(Role::Guest, None, script, false, |text| log::note(text))?, Some(claim)))
        })
    }

    fn join(
        folder: Option<&Path>,
        start: impl FnOnce() -> Result<(Host, Option<Claim>), Failure>,
    ) -> Result<Self, Failure> {
        let mut running = RUNNING.lock();
        let embedded = match running.iter().find(|(own, _)| own.as_deref() == folder) {
            Some((_, embedded)) => Arc::clone(embedded),
            None => {
                let (host, claim) = start()?;
                let name = host.name();
                let inner = Inner {
                    sound: true,
                    trouble: "the embedded queue manager failed in an earlier call".into(),
                    host: Some(host),
                    mailbox: HashMap::default(),
                    links: 0,
                    claim,
                };
                let embedded = Arc::new(Embedded { name, inner: Mutex::new(inner), replied: Condvar::new() });
                running.push((folder.map(Path::to_owned), Arc::clone(&embedded)));
                embedded
            }
        };
        let principal = host::local_principal(rustix::process::geteuid().as_raw(), std::process::id());
        let mut inner = embedded.inner.lock();
        let id = inner.run(|host| host.arrive(&principal));
        let id = id.ok_or_else(|| Reason::Q_MGR_NOT_AVAILABLE.because(inner.trouble.clone()))?;
        inner.links += 1;
        drop(inner);
        Ok(Self { embedded, id })
    }

    /// Gives what lets another thread interrupt this connection's wait.
    pub fn interrupter(&self) -> impl Fn() + Send + Sync + use<> {
        let (embedded, id) = (Arc::clone(&self.embedded), self.id);
        move || {
            embedded.inner.lock().run(|host| host.interrupt(id));
            embedded.replied.notify_all();
        }
    }

    pub fn call(&self, request: Request) -> Reply {
        let mut inner = self.embedded.inner.lock();
        inner.run(|host| match (host.password_check(&request), request) {
            (Some((_, check)), Request::Connect(connect)) => host.submit_login(self.id, connect, check.passes()),
            (_, request) => host.submit(self.id, request),
        });
        loop {
            if let Some(reply) = self.collect(&mut inner) {
                return reply;
            }
            match inner.host.as_mut().and_then(Host::deadline) {
                Some(deadline) => drop(self.embedded.replied.wait_until(&mut inner, deadline)),
                None => self.embedded.replied.wait(&mut inner),
            }
            inner.run(|_| {});
        }
    }

    /// Posts others' replies, and gives this connection's own.
    #[inline(always)]
    fn collect(&self, inner: &mut Inner) -> Option<Reply> {
        let Some(host) = inner.host.as_mut().filter(|_| inner.sound) else {
            self.embedded.replied.notify_all();
            return Some(Err(Reason::CONNECTION_BROKEN.because(inner.trouble.clone())));
        };
        let mut own = None;
        while let Some((id, reply)) = host.poll_reply() {
            if id == self.id {
                own = Some(reply);
            } else {
                inner.mailbox.insert(id, reply);
                self.embedded.replied.notify_all();
            }
        }
        own.or_else(|| inner.mailbox.remove(&self.id))
    }
}

impl Inner {
    /// Acts, and does what that made due.
    #[inline]
    fn run<T>(&mut self, action: impl FnOnce(&mut Host) -> T) -> Option<T> {
        let host = self.host.as_mut().filter(|_| self.sound)?;
        self.sound = false;
        let result = action(host);
        match host.flush() {
            Ok(()) => self.sound = true,
            Err(failure) => self.trouble = failure.cause.into_owned(),
        }
        while let Some(notice) = host.poll_notice() {
            if let Notice::Log(text) = notice {
                log::note(text);
            }
        }
        Some(result)
    }
}

impl Drop for Link {
    /// One on disk stops with its last connection, so that another program can have it.
    fn drop(&mut self) {
        let mut running = RUNNING.lock();
        let mut inner = self.embedded.inner.lock();
        inner.run(|host| host.depart(self.id));
        self.collect(&mut inner);
        inner.links -= 1;
        let is_last = inner.links == 0;
        let Some(claim) = inner.claim.take_if(|_| is_last) else { return };
        running.retain(|(_, embedded)| !Arc::ptr_eq(embedded, &self.embedded));
        match inner.host.take().filter(|_| inner.sound).map(|host| host.stop(Keep::Everything, |_| {})) {
            Some(Ok(())) => claim.announce(State::EndedNormally),
            Some(Err(failure)) => log::note(failure),
            None => {}
        }
    }
}
