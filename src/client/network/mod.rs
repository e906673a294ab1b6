//! Connections over TCP: which channel to use, dialling it, and getting it back when it breaks.

mod channel;
mod handles;
mod session;
mod table;
mod wire;

use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use channel::{Channel, Network, Reconnect};
use session::Session;
use wire::Wire;

use super::log;
use crate::abi::{Failure, Reason};
use crate::protocol::{Answer, Connect, Connected, Reply, Request};
use crate::transport::{Break, DIAL_PATIENCE, QUICK_PATIENCE};

/// How long a reconnecting client keeps trying. Between tries it pauses for a tenth of the time so far, within bounds.
const RECONNECT_PATIENCE: Duration = Duration::from_secs(1800);
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Link {
    /// `None` once the connection is broken for good.
    wire: Option<Wire>,
    channel: Channel,
    key_repository: String,
    connect: Connect,
    /// What to rebuild after a break, if the program asked for that.
    session: Option<Session>,
    /// An eventfd that another thread writes to, to interrupt a wait.
    pub bell: Arc<OwnedFd>,
    /// Why the last try to reconnect failed, once there will be no more.
    pub gave_up: Option<Reason>,
    /// Whether consumers have been told of a break, which the next call is to mend.
    must_reconnect: bool,
}

impl Link {
    /// Tries each channel in turn. The failure is the last one's.
    pub fn connect(network: &Network, connect: &Connect) -> Result<(Self, Connected), Failure> {
        let mut last = Reason::Q_MGR_NAME_ERROR.because("there is no channel to connect by");
        for channel in &network.channels {
            let mut connect = connect.clone();
            connect.client = Some(channel.details(network.queue_manager));
            match Wire::open(channel, &network.key_repository, &connect, None) {
                Ok((wire, connected)) => {
                    let reconnect = network.reconnect.unwrap_or(channel.reconnect);
                    if let (Reconnect::ToSameQueueManager, Some(client)) = (reconnect, &mut connect.client) {
                        client.queue_manager = connected.queue_manager;
                    }
                    let bell = rustix::event::eventfd(
                        0,
                        rustix::event::EventfdFlags::CLOEXEC | rustix::event::EventfdFlags::NONBLOCK,
                    );
                    let bell = bell.map_err(|error| Reason::RESOURCE_PROBLEM.because(error.to_string()))?.into();
                    let session = (reconnect != Reconnect::Never).then(|| Session::new(&connected));
                    let (channel, key_repository) = (channel.clone(), network.key_repository.clone());
                    return Ok((
                        Self {
                            wire: Some(wire),
                            channel,
                            key_repository,
                            connect,
                            session,
                            bell,
                            gave_up: None,
                            must_reconnect: false,
                        },
                        connected,
                    ));
                }
                Err(failure) => last = failure,
            }
        }
        Err(last)
    }

    pub fn is_broken(&self) -> bool {
        self.wire.is_none() && !self.must_reconnect
    }

    pub fn reconnects(&self) -> bool {
        self.session.is_some()
    }

    /// A wait for consumers fails with RECONNECTING and then RECONNECTED, for the event handler to hear.
    pub fn call(&mut self, request: Request) -> Reply {
        let tells_of_breaks = matches!(&request, Request::Consume(consume) if !consume.gets.is_empty());
        if std::mem::take(&mut self.must_reconnect) && !matches!(request, Request::Disconnect | Request::Exit) {
            self.reconnect()?;
            if tells_of_breaks {
                return Err(Reason::RECONNECTED.because("the connection is back"));
            }
        }
        loop {
            if let Some(reply) = self.reopen_for(&request) {
                return reply;
            }
            let Some(wire) = &mut self.wire else {
                return Err(Reason::CONNECTION_BROKEN.because("the connection has broken"));
            };
            if let Some(failure) = self.session.as_mut().and_then(|session| session.lost_group(&request)) {
                return Err(failure);
            }
            if let Some(reply) = self.session.as_mut().and_then(|session| session.lost_work(&request)) {
                wire.call(&Request::Backout, None).ok();
                return reply;
            }
            // A break that came first leaves no doubt about the outcome.
            let is_risky = self.session.as_ref().is_some_and(|session| session.cannot_repeat(&request));
            let sound = if is_risky { wire.check() } else { Ok(()) };
            let sent = sound.is_ok().then_some(&request);
            let Break { cause, for_good } = match sound.and_then(|()| wire.call(&request, Some(&self.bell))) {
                Ok(reply) => {
                    self.session.iter_mut().for_each(|session| session.observe(&request, &reply));
                    return reply;
                }
                Err(broken) => broken,
            };
            self.wire = None;
            let Some(session) =
                self.session.as_mut().filter(|_| !for_good && !matches!(request, Request::Disconnect | Request::Exit))
            else {
                return Err(Reason::CONNECTION_BROKEN.because(cause));
            };
            log::note(format_args!("reconnecting, because {cause}"));
            let unknown = session.interrupted(sent);
            if tells_of_breaks {
                self.must_reconnect = true;
                return Err(Reason::RECONNECTING.because(cause));
            }
            self.reconnect()?;
            if let Some(failure) = unknown {
                return Err(failure);
            }
        }
    }

    /// Gives the request's reply if its handle's queue is still missing.
    fn reopen_for(&mut self, request: &Request) -> Option<Reply> {
        let open = self.session.as_ref()?.handles.reopening_for(request)?;
        Some(match self.call(open).err()? {
            _ if matches!(request, Request::Close { .. }) => {
                self.session.as_mut()?.handles.observe(request, &Answer::Done);
                Ok(Answer::Done.into())
            }
            failure if failure.reason == Reason::UNKNOWN_OBJECT_NAME => {
                Err(Reason::Q_DELETED.because("the queue went while the connection was broken"))
            }
            failure => Err(failure),
        })
    }

    fn reconnect(&mut self) -> Result<(), Failure> {
        let started = Instant::now();
        let failed = |failure: Failure| Reason::RECONNECT_FAILED.because(failure.to_string());
        loop {
            let patience = Some((started.elapsed() / 4).clamp(QUICK_PATIENCE, DIAL_PATIENCE));
            let rebuilt = Wire::open(&self.channel, &self.key_repository, &self.connect, patience).and_then(
                |(mut wire, connected)| {
                    self.session
                        .iter_mut()
                        .try_for_each(|session| session.rebuild(&mut wire, &connected))
                        .map(|()| wire)
                },
            );
            // The queue manager may be down, or may not have noticed yet that the old connection has gone.
            let may_pass = |reason| {
                matches!(
                    reason,
                    Reason::HOST_NOT_AVAILABLE
                        | Reason::Q_MGR_NOT_AVAILABLE
                        | Reason::Q_MGR_QUIESCING
                        | Reason::CONNECTION_BROKEN
                        | Reason::CHANNEL_NOT_AVAILABLE
                        | Reason::OBJECT_IN_USE
                        | Reason::SUBSCRIPTION_IN_USE
                )
            };
            match rebuilt {
                Ok(wire) => {
                    self.wire = Some(wire);
                    return Ok(());
                }
                Err(failure) if may_pass(failure.reason) && started.elapsed() < RECONNECT_PATIENCE => {
                    std::thread::sleep((started.elapsed() / 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
                }
                Err(failure) => {
                    self.gave_up = Some(failure.reason);
                    return Err(failed(failure));
                }
            }
        }
    }
}
