//! The event loop: one thread that serves every connection.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::{info, warn};

use super::backup;
use super::failure::{cannot_listen, trouble};
use super::greeter::{Greeter, Visitor};
use super::links::Links;
use super::listeners::Listeners;
use super::local_session::LocalSession;
use super::milestones;
use super::network_session::NetworkSession;
use super::options::Options;
use super::peers::Peers;
use super::poller::Key;
use super::premises::Premises;
use super::services::Services;
use crate::replication::Tenure;
use openmqi_abi::Failure;
use openmqi_engine::{Keep, Notice, Role};
use openmqi_runtime::directory::{Claim, State};
use openmqi_runtime::host::Host;
use openmqi_runtime::transport::{SPIN, StopMode};

/// A busy server still looks at its sockets this often, for arrivals, deaths and connections that had gone quiet.
const SOCKET_POLL: Duration = Duration::from_micros(100);
/// So many connections may wait to be let in, however short the server is of descriptors.
const SURE_STRANGERS: usize = 16;
pub(super) const ON_SIGNAL: StopMode = StopMode { immediate: true, reconnect: true };

pub struct Server {
    host: Host,
    pub(super) peers: Peers,
    greeter: Greeter,
    listeners: Listeners,
    pub(super) links: Links,
    services: Services,
    signal: Key,
    /// Ready once a group's leader is to stop serving.
    lease: Option<Key>,
    idle_limit: Option<Duration>,
    /// How many connections there are descriptors for.
    sockets: usize,
    stopping: Option<StopMode>,
    premises: Arc<Premises>,
}

impl Server {
    /// Recovers the queue manager. Programs that connect meanwhile wait their turn.
    pub fn start(claim: Claim, options: &Options, note: impl FnMut(&str)) -> Result<Self, Failure> {
        Self::open(Arc::new(Premises::open(claim, options)?), options, None, note)
    }

    pub(super) fn open(
        premises: Arc<Premises>,
        options: &Options,
        tenure: Option<Tenure>,
        note: impl FnMut(&str),
    ) -> Result<Self, Failure> {
        let (began, claim) = (Instant::now(), &premises.claim);
        let mut peers = Peers::new().map_err(trouble)?;
        let greeter = claim.home().with_socket(|path| Greeter::bind(path, &mut peers.poller)).map_err(trouble)?;
        let signal = peers.poller.add(&premises.signals).map_err(trouble)?;
        let lease = tenure.as_ref().map(|tenure| peers.poller.add(tenure.lease())).transpose().map_err(trouble)?;
        let services = Services::new(claim.home(), &mut peers.poller).map_err(trouble)?;
        let links = Links::new(&mut peers.poller).map_err(trouble)?;
        let role = Role::Server { starts_controlled: !options.hold_back };
        let group = tenure.map(|tenure| tenure.into_group(claim.home()));
        let mut host = claim.start_host(role, group, options.script.as_deref(), options.developer_objects, note)?;
        let sockets = openmqi_system::descriptors_for_connections();
        host.fit_to_sockets(sockets);
        milestones::recovered(&host, began);

        let (listeners, idle_limit) = (Listeners::default(), options.idle_limit);
        let mut server = Self {
            host,
            peers,
            greeter,
            listeners,
            links,
            services,
            signal,
            lease,
            idle_limit,
            sockets,
            stopping: None,
            premises,
        };
        if let Some(address) = &options.listen {
            let bound = server.listeners.start(None, address.as_str(), &mut server.peers.poller);
            let bound = bound.map_err(|error| cannot_listen(address, error))?;
            info!("listening on {bound}");
        }
        server.host.start_services();
        server.act_on_notices();
        server.premises.claim.announce(State::Running);
        server.premises.readiness.set(true);
        Ok(server)
    }

    /// Serves until told to stop, or idle for too long.
    pub fn run(self) -> Result<(), Failure> {
        let premises = Arc::clone(&self.premises);
        self.serve_out().inspect(|()| premises.announce_end())
    }

    pub(super) fn serve_out(mut self) -> Result<(), Failure> {
        let keep = self.serve();
        self.premises.readiness.set(false);
        // After a failure the engine may be ahead of the disk, but the services must still be stopped.
        self.host.stop_services();
        self.act_on_notices();
        let keep = keep?;
        // A group goes on without this node.
        if self.lease.is_none() && !self.stopping.is_some_and(|mode| mode.reconnect) {
            self.peers.forbid_reconnection();
        }
        drop((self.greeter, self.listeners, self.links));
        self.premises.remove_socket();
        self.host.stop(keep, |text| info!("{text}"))?;
        drop((self.peers, self.services));
        Ok(())
    }

    fn serve(&mut self) -> Result<Keep, Failure> {
        let mut last_request = Instant::now();
        let mut last_network_request = last_request;
        let mut last_poll = last_request;
        let mut last_occupied = last_request;
        loop {
            let served = self.peers.serve(&mut self.host);
            self.act_on_notices();
            let may_gather = self.stopping.is_none() && self.host.wants_sync();
            let gathering = may_gather.then(|| self.peers.pace.gather(Instant::now())).flatten();
            if gathering.is_none() {
                self.host.advance(self.stopping.is_some())?;
            }
            self.peers.deliver(&mut self.host);
            self.links.obey(&mut self.host);
            if self.stopping.is_some_and(|mode| mode.immediate || self.host.connection_count() == 0) {
                return Ok(Keep::HighClass);
            }

            let now = Instant::now();
            if std::mem::take(&mut self.peers.had_socket_request) {
                (last_request, last_network_request) = (now, now);
            } else if served {
                last_request = now;
            }
            // While batches gather, the programs that are to add to them need the CPU.
            let expects_more = served
                || gathering.is_none()
                    && (self.host.wants_sync() || now - last_request < SPIN && self.peers.is_worth_spinning());
            // Only the sockets show a request from the network.
            if expects_more && now - last_poll < SOCKET_POLL && now - last_network_request >= SPIN {
                std::hint::spin_loop();
                continue;
            }
            let was_idle = self.is_idle();
            let idle_end = self.idle_limit.and_then(|limit| last_occupied.checked_add(limit)).filter(|_| was_idle);
            let deadlines = [
                self.peers.run_timers(now, &mut self.host),
                self.listeners.expire(now),
                self.host.deadline(),
                idle_end,
                gathering,
            ];
            let has_work = self.host.has_output() || self.host.wants_sync() && gathering.is_none();
            let awake = !self.peers.stop_polling(!expects_more) || expects_more || has_work;
            let deadline = if awake { Some(now) } else { deadlines.into_iter().flatten().min() };
            self.take_events(deadline.map(|deadline| deadline.saturating_duration_since(now))).map_err(trouble)?;
            last_poll = Instant::now();
            if !was_idle || !self.is_idle() {
                last_occupied = last_poll;
            } else if idle_end.is_some_and(|end| end <= last_poll) {
                info!("stopping, as no program has used it for a while; every message is kept");
                return Ok(Keep::Everything);
            }
        }
    }

    fn is_idle(&self) -> bool {
        let has_work = !self.services.is_empty() || self.host.engine().has_started_channels();
        self.peers.is_empty() && self.greeter.is_empty() && self.listeners.is_empty() && !has_work
    }

    fn take_events(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        for (key, hung_up) in self.peers.poller.wait(timeout)? {
            if key == self.signal {
                self.begin_stop(ON_SIGNAL, "SIGTERM or SIGINT");
            } else if Some(key) == self.lease {
                self.stopping = Some(ON_SIGNAL);
            } else if key == self.links.key {
                self.links.hear(&mut self.host);
            } else if self.services.has(key) {
                self.services.reap(&mut self.host);
            } else if self.greeter.has(key) {
                match self.greeter.hear(key, &mut self.peers.poller) {
                    Some(Visitor::Program(pipe, principal)) => {
                        let session = LocalSession::new(*pipe, self.peers.offers_lanes());
                        self.peers.add(key, session, &principal, &mut self.host)
                    }
                    Some(Visitor::Backup(socket)) => backup::send(socket, self.host.snapshot(), &self.peers.poller),
                    Some(Visitor::Stop(mode)) => self.begin_stop(mode, "endmqm"),
                    None => {}
                }
            } else if !self.listeners.has(key) {
                self.peers.handle_event(key, hung_up, &mut self.host);
            } else if let Some((stream, principal)) = self.listeners.hear(key, &mut self.peers.poller, &self.host) {
                self.peers.add(key, NetworkSession::new(key, stream), &principal, &mut self.host);
            }
        }
        self.drop_surplus_strangers();
        Ok(())
    }

    /// Connections that have not been let in must not take the descriptors that an administrator needs to get in.
    fn drop_surplus_strangers(&mut self) {
        loop {
            let (local, network) = (self.greeter.strangers(), self.listeners.strangers());
            if self.peers.len() + local.0 + network.0 <= self.sockets {
                return;
            }
            let greeted = self.peers.strangers();
            match [local.1, network.1, greeted.1].into_iter().flatten().min() {
                _ if local.0 + network.0 + greeted.0 <= SURE_STRANGERS => return,
                oldest if oldest == local.1 => self.greeter.drop_oldest_stranger(),
                oldest if oldest == network.1 => self.listeners.drop_oldest_stranger(),
                oldest => oldest.into_iter().for_each(|key| self.peers.drop_peer(key, &mut self.host)),
            }
        }
    }

    fn begin_stop(&mut self, mode: StopMode, asker: &str) {
        // To wait for the programs would be to keep the whole group from taking new ones.
        let mode = if self.lease.is_some() { ON_SIGNAL } else { mode };
        milestones::stopping(&self.host, mode, asker);
        self.premises.readiness.set(false);
        self.host.stop_services();
        if self.stopping.is_none() && !mode.immediate {
            self.premises.claim.announce(State::Quiescing);
            self.host.quiesce();
        }
        self.stopping = self.stopping.filter(|earlier| earlier.immediate).or(Some(mode));
        *self.premises.ending.lock() = self.stopping;
    }

    /// Does what the engine has asked of the world outside it.
    fn act_on_notices(&mut self) {
        while let Some(notice) = self.host.poll_notice() {
            match notice {
                Notice::Log(text) => info!("{text}"),
                Notice::Service(order) => self.services.obey(&order, &mut self.host),
                Notice::Close(id) => self.peers.close(id, &mut self.host),
                Notice::StopListener(name) => self.listeners.stop(name),
                Notice::StartListener { name, address, port } => {
                    match self.listeners.start(Some(name), (address.as_str(), port), &mut self.peers.poller) {
                        Ok(bound) => info!("listener {name} is listening on {bound}"),
                        Err(error) => {
                            warn!("listener {name} cannot listen on {address}({port}): {error}");
                            self.host.listener_failed(name);
                        }
                    }
                }
            }
        }
    }
}
