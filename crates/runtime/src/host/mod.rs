//! An engine joined to a clock and a journal: what the server and the embedded modes have in common.

mod audit;
mod backing;
mod chores;
mod clock;
mod developer;
mod failures;
pub(crate) mod lease;
mod long_replies;
mod machine;
mod provisional;
mod repair;
pub mod replica;
mod sealing;
mod services;
mod sessions;
mod setup;
mod simulated;
mod socket_owner;
mod start;
mod storage;
#[cfg(test)]
mod tests;
mod vault;

use std::sync::Arc;
use std::time::{Duration, Instant};

use audit::Auditor;
pub use audit::harmless;
pub use backing::{Backing, JournalReserve, Keeper};
use clock::Clock;
pub use developer::add_developer_access;
pub use failures::unopened;
use long_replies::LongReplies;
pub use repair::{Findings, check, salvage};
pub use setup::{Script, add_developer_objects, developer_objects};
pub use start::GroupStorage;
use storage::Storage;

use crate::directory::{Keys, PasswordCheck, Trail, Users};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Command, Response};

use openmqi_engine::{Config, ConnectionId, Engine, Keep, LinkEvent, LinkId, LinkOrder, Notice, Now, Principal, Role};
use openmqi_journal::{Directory, Disk, Journal, Snapshot};
use openmqi_model::{Ledger, Name};
use openmqi_protocol::{Answer, Connect, Reply, Request};

/// How often a host looks whether the journal's background work has finished.
const CHORE_POLL: Duration = Duration::from_millis(20);
/// How long a host goes on with the keys as it last found them.
pub const KEY_POLL: Duration = Duration::from_millis(100);

/// After an error from any method, the engine may be ahead of the disk, and the host must be dropped.
pub struct Host<D: Disk = Directory> {
    engine: Engine,
    storage: Option<Storage<D>>,
    clock: Clock,
    /// When, on the steady clock, the keys are next looked at.
    keys_due: Duration,
    /// On a disk, entries wait in the engine until [`Host::audit_to`] says where they go.
    auditor: Option<Auditor>,
    long_replies: LongReplies,
    pub users: Users,
}

impl<D: Disk> Host<D> {
    /// Recovers the queue manager on `disk`. If there is none, or no disk, it is founded and `setup` applied.
    pub fn open(role: Role, name: Name, disk: Option<D>, setup: Vec<Command>) -> Result<Self, Failure> {
        Self::open_with_keys(role, name, disk, Keys::default(), setup)
    }

    /// The same, with keys to seal and open protected messages.
    pub fn open_with_keys(
        role: Role,
        name: Name,
        disk: Option<D>,
        keys: Keys,
        setup: Vec<Command>,
    ) -> Result<Self, Failure> {
        let journal = disk.map(Journal::open).transpose().map_err(unopened)?;
        Self::open_on(role, name, journal.map(|journal| Box::new(Keeper::new(journal)) as _), keys, setup)
    }

    /// The same, on whatever makes its records durable.
    pub fn open_on(
        role: Role,
        name: Name,
        backing: Option<Box<dyn Backing<D>>>,
        keys: Keys,
        setup: Vec<Command>,
    ) -> Result<Self, Failure> {
        let seed = clock::since_epoch().as_nanos() as u64;
        let owner = openmqi_system::user_name(rustix::process::geteuid().as_raw());
        let config =
            Config { name, seed, time_zone: clock::local_time_zone(), journaled: backing.is_some(), role, owner };
        Self::assemble(config, Clock::new(), backing, keys, setup)
    }

    fn assemble(
        config: Config,
        mut clock: Clock,
        backing: Option<Box<dyn Backing<D>>>,
        keys: Keys,
        setup: Vec<Command>,
    ) -> Result<Self, Failure> {
        let mut engine = Engine::new(config, clock.now());
        if backing.as_ref().is_some_and(|backing| backing.is_replicated()) {
            engine.expect_failovers();
        }
        let storage = backing.map(|backing| Storage::recover(backing, keys, &mut engine, clock.now())).transpose()?;
        engine.lend_with(lease::lend);
        machine::memory().into_iter().for_each(|bytes| engine.fit_to_machine(bytes));
        engine.start(setup)?;
        storage.iter().for_each(|storage| engine.reserve_with(storage.backing.reserve()));
        engine.reserve_identifiers();
        let auditor = storage.is_none().then(Auditor::default);
        let mut host = Self {
            engine,
            storage,
            clock,
            auditor,
            keys_due: Duration::ZERO,
            long_replies: LongReplies::default(),
            users: Users::default(),
        };
        host.flush()?;
        Ok(host)
    }

    pub fn audit_to(&mut self, trail: Trail) {
        self.auditor = Some(Auditor::new(trail));
    }

    pub fn name(&self) -> Name {
        self.engine.name()
    }

    pub fn connection_count(&self) -> usize {
        self.engine.connection_count()
    }

    pub fn fit_to_sockets(&mut self, count: usize) {
        self.engine.fit_to_sockets(count);
    }

    pub fn arrive(&mut self, principal: &Principal) -> ConnectionId {
        self.look_at_users();
        self.look_at_keys();
        self.engine.handle_arrival(principal)
    }

    fn look_at_users(&mut self) {
        if self.users.refresh() {
            self.engine.handle_users(self.users.groups());
        }
    }

    pub fn depart(&mut self, id: ConnectionId) {
        self.engine.handle_departure(id, self.clock.now());
    }

    /// The reply comes from [`Host::poll_reply`]: at once, after [`Host::flush`], or when a wait ends.
    pub fn submit(&mut self, id: ConnectionId, request: Request) {
        let now = self.look_at_keys_if_due();
        // Asking takes too long to be done for every client.
        if matches!(request, Request::Offer(_)) && self.engine.socket_of(id).is_some_and(socket_owner::is_from_own_user)
        {
            self.engine.handle_owner_verified(id);
        }
        self.engine.handle_request(id, request, now);
    }

    /// Gives the time.
    #[inline]
    fn look_at_keys_if_due(&mut self) -> Now {
        let now = self.clock.now();
        if now.steady >= self.keys_due {
            self.look_at_keys();
        }
        now
    }

    /// Takes in the keys that were made, rotated, put back or taken away.
    #[cold]
    fn look_at_keys(&mut self) {
        let now = self.clock.now();
        self.keys_due = now.steady + KEY_POLL;
        if let Some(storage) = &mut self.storage {
            storage.look_at_keys(&mut self.engine, now);
        }
    }

    /// If the request is a `Connect` with a password: whose, and the check that must be made before it is submitted.
    pub fn password_check(&mut self, request: &Request) -> Option<(String, PasswordCheck)> {
        let Request::Connect(connect) = request else { return None };
        let login = connect.login.as_ref()?;
        // The connection may have been opened before the user was removed.
        self.look_at_users();
        Some((login.user.clone(), self.users.check(&login.user, login.password.as_bytes())))
    }

    /// Submits a `Connect` whose password has been checked.
    pub fn submit_login(&mut self, id: ConnectionId, mut connect: Box<Connect>, passed: bool) {
        connect.login.iter_mut().for_each(|login| login.password.clear());
        if passed {
            self.engine.handle_password_verified(id);
        }
        self.submit(id, Request::Connect(connect));
    }

    pub fn interrupt(&mut self, id: ConnectionId) {
        self.engine.handle_interrupt(id, self.clock.now());
    }

    pub fn listener_failed(&mut self, name: Name) {
        self.engine.handle_listener_failed(name);
    }

    pub fn link_event(&mut self, link: LinkId, event: LinkEvent) {
        let now = self.look_at_keys_if_due();
        self.engine.handle_link(link, event, now);
    }

    pub fn poll_link(&mut self) -> Option<(LinkId, LinkOrder)> {
        self.engine.poll_link()
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// All that is durable now, if there is a disk.
    pub fn snapshot(&self) -> Option<Snapshot<D>> {
        self.storage.as_ref().map(|storage| storage.backing.snapshot())
    }

    /// Whether batches wait for [`Host::flush`].
    pub fn wants_sync(&self) -> bool {
        self.engine.has_batches()
    }

    /// Apart from batches.
    pub fn has_output(&self) -> bool {
        self.engine.has_output() || self.auditor.as_ref().is_some_and(|auditor| !auditor.log.is_empty())
    }

    pub fn poll_reply(&mut self) -> Option<(ConnectionId, Reply)> {
        self.engine.poll_reply()
    }

    /// Where a server counts the long messages that it is sending. While they are many, no more are read from disk.
    pub fn in_transit(&self) -> &Arc<Ledger> {
        &self.long_replies.in_transit
    }

    pub fn quiesce(&mut self) {
        self.engine.handle_quiesce(self.clock.now());
    }

    /// Does all that is due: ends waits, reads what gets need, and makes every waiting batch durable with one sync.
    /// It also carries out all the rest of any SET PROTECT that has not been answered.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.seal_while_awaited()?;
        self.advance(true)
    }

    /// Unless it `is_thorough`, it may stop after one sync, so that the replies which that released need not wait for another.
    #[inline]
    pub fn advance(&mut self, is_thorough: bool) -> Result<(), Failure> {
        self.catch_up(is_thorough)?;
        self.seal_if_due()?;
        // After the journal, so that no line tells of work that was never made durable.
        if self.engine.has_audit_entries()
            && let Some(auditor) = &mut self.auditor
        {
            auditor.write(&mut self.engine);
        }
        Ok(())
    }

    #[inline]
    fn catch_up(&mut self, is_thorough: bool) -> Result<(), Failure> {
        if self.engine.poll_deadline().is_some_and(|due| due <= self.clock.now().steady) {
            self.engine.handle_time(self.clock.now());
        }
        let Some(storage) = &mut self.storage else { return Ok(()) };
        let mut bytes_read = 0;
        loop {
            let written = storage.write(&mut self.engine)?;
            if written > 0 {
                let now = self.clock.now();
                self.engine.handle_durable(written, now);
                storage.follow_key_folder(&mut self.engine, now);
                if !is_thorough && self.engine.has_batches() && !self.engine.has_audit_entries() {
                    storage.tend();
                    return Ok(());
                }
            } else if self.engine.has_loads()
                && (is_thorough
                    || bytes_read < self.long_replies.allowance(self.engine.ledger().limit(), self.clock.now().steady))
                && let Some((id, content)) = self.engine.poll_load()
            {
                let message = storage.read(content).map(|message| self.engine.protect_loaded(content, message));
                bytes_read += message.as_ref().map_or(0, |message| message.body.len());
                self.engine.handle_loaded(id, content, message, self.clock.now());
            } else {
                storage.tend();
                return Ok(());
            }
        }
    }

    /// When [`Host::flush`] next has work, if no request comes first.
    pub fn deadline(&mut self) -> Option<Instant> {
        let keeper = self.storage.as_mut().and_then(|storage| storage.backing.keeper());
        let chore = keeper.filter(|keeper| keeper.is_busy()).map(|_| Instant::now() + CHORE_POLL);
        let due = self.engine.poll_deadline().into_iter().chain(self.engine.sealing_due());
        due.map(|due| self.clock.instant(due)).chain(chore).min()
    }

    pub fn poll_notice(&mut self) -> Option<Notice> {
        (self.engine.poll_notice())
            .or_else(|| self.users.complaint.take().map(Notice::Log))
            .or_else(|| self.storage.as_mut()?.take_warning().map(Notice::Log))
            .or_else(|| self.auditor.as_mut()?.log.pop_front().map(Notice::Log))
    }

    /// Runs a command for the host itself, before any program has connected.
    pub fn execute(&mut self, command: Command) -> Result<Response, Failure> {
        let id = self.arrive(&Principal { is_owner: true, ..Principal::default() });
        let reply = self.call(id, Request::Connect(Box::default()));
        let reply = reply.and_then(|_| self.call(id, Request::Command(Box::new(command))));
        self.depart(id);
        match reply?.answer {
            Answer::Command(response) => Ok(response),
            _ => Err(Reason::UNEXPECTED_ERROR.because("a command got another request's answer")),
        }
    }

    fn call(&mut self, id: ConnectionId, request: Request) -> Reply {
        self.submit(id, request);
        self.flush()?;
        self.poll_reply().map_or_else(|| Err(Reason::UNEXPECTED_ERROR.because("no reply came")), |(_, reply)| reply)
    }

    /// Ends cleanly: open units of work are backed out, and what `keep` names is saved.
    pub fn stop(mut self, keep: Keep, mut log: impl FnMut(&str)) -> Result<(), Failure> {
        self.advance(true)?;
        let mut left = self.engine.handle_stop(keep, self.clock.now());
        while self.engine.keep_some(&mut left) {
            self.advance(true)?;
        }
        self.advance(true)?;
        while let Some(notice) = self.poll_notice() {
            if let Notice::Log(line) = notice {
                log(&line);
            }
        }
        self.storage.as_mut().and_then(|storage| storage.backing.keeper()).map_or(Ok(()), Keeper::close)
    }
}

/// A program on this machine, as the system knows it.
pub fn local_principal(uid: u32, pid: u32) -> Principal {
    let is_owner = uid == 0 || uid == rustix::process::geteuid().as_raw();
    // The owner needs no group to be allowed anything.
    let groups = if is_owner { Vec::new() } else { openmqi_system::group_names(uid) };
    Principal { user: openmqi_system::user_name(uid), groups, uid, pid, is_owner, ..Principal::default() }
}
