//! A network connection that outlasts its sockets: connecting, calling, and reconnecting after a break.

use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, eventfd};

use super::channel::{Channel, Reconnect};
use super::lookup::Network;
use super::session::Session;
use super::wire::Wire;
use crate::log;
use openmqi_abi::{Failure, Reason};
use openmqi_protocol::{Answer, Connect, Connected, GetOptions, Reply, Request};
use openmqi_runtime::transport::{Break, DIAL_PATIENCE, QUICK_PATIENCE};

/// How long a reconnecting client keeps trying. Between tries it pauses for a tenth of the time so far, within bounds.
const RECONNECT_PATIENCE: Duration = Duration::from_secs(1800);
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub struct Link {
    /// `None` while the connection is broken.
    wire: Option<Wire>,
    channel: Channel,
    key_repository: String,
    connect: Connect,
    /// What carries on after a break, if the program asked for that.
    session: Option<Session>,
    /// An eventfd that another thread writes to, to interrupt a wait.
    pub bell: Arc<OwnedFd>,
    /// Why the last try to reconnect failed, once there will be no more.
    pub gave_up: Option<Reason>,
    /// Whether there is a break that the next call is to mend.
    must_reconnect: bool,
}

/// How much a reconnection is to do.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// To have the handles back, however long that takes.
    CarryOn,
    /// To learn whether MQDISC committed, however long that takes.
    LearnOutcome,
    /// To let the queue manager know that MQDISC was called, if it can be reached at once.
    Leave,
}

impl Link {
    /// Tries each channel in turn. The failure is the last one's.
    pub fn connect(network: &Network, connect: &Connect) -> Result<(Self, Connected), Failure> {
        let mut outcome = Err(Reason::Q_MGR_NAME_ERROR.because("there is no channel to connect by"));
        for channel in &network.channels {
            outcome = outcome.or_else(|_| Self::connect_by(channel, network, connect.clone()));
        }
        outcome
    }

    fn connect_by(channel: &Channel, network: &Network, mut connect: Connect) -> Result<(Self, Connected), Failure> {
        connect.client = Some(channel.details(network.queue_manager));
        let reconnect = network.reconnect.unwrap_or(channel.reconnect);
        let is_bound = reconnect == Reconnect::ToSameQueueManager;
        let mut session = (reconnect != Reconnect::Never).then(|| Session::new(is_bound)).transpose()?;
        let bell = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK);
        let bell = bell.map_err(|error| Reason::RESOURCE_PROBLEM.because(error.to_string()))?.into();
        let enter = |wire: &mut Wire| session.as_mut().map(|session| session.resume(wire)).transpose();
        let (mut wire, connected, resumed) = Wire::open(channel, &network.key_repository, &connect, None, enter)?;
        if let Some((session, resumed)) = session.as_mut().zip(resumed) {
            session.settle(&mut wire, &connected, &resumed)?;
        }
        if let Some(client) = connect.client.as_mut().filter(|_| is_bound) {
            client.queue_manager = connected.queue_manager;
        }
        let (wire, channel, key_repository) = (Some(wire), channel.clone(), network.key_repository.clone());
        let link = Self { wire, channel, key_repository, connect, session, bell, gave_up: None, must_reconnect: false };
        Ok((link, connected))
    }

    pub fn is_broken(&self) -> bool {
        self.wire.is_none() && !self.must_reconnect
    }

    pub fn reconnects(&self) -> bool {
        self.session.is_some()
    }

    /// Tells the queue manager to keep nothing for this client once its link has ended.
    pub fn leave(&mut self) {
        if let Some(wire) = self.wire.as_mut().filter(|_| self.session.is_some() && !openmqi_system::is_forked_child())
        {
            wire.leave();
        }
    }

    /// A wait for consumers fails with RECONNECTING and then RECONNECTED, for the event handler to hear.
    pub fn call(&mut self, mut request: Request) -> Reply {
        let tells_of_breaks = matches!(&request, Request::Consume(consume) if !consume.gets.is_empty());
        let is_disconnect = matches!(request, Request::Disconnect);
        let mut purpose = if is_disconnect { Purpose::Leave } else { Purpose::CarryOn };
        let mut waiting_since = self.session.as_ref().map(|_| Instant::now());
        loop {
            if self.must_reconnect && !matches!(request, Request::Exit) {
                self.reconnect(purpose)?;
                if let Some(reply) = self.session.as_mut().and_then(|it| it.take_recovered(self.wire.as_mut())) {
                    return reply;
                }
                if tells_of_breaks {
                    return Err(Reason::RECONNECTED.because("the connection is back"));
                }
                waiting_since.iter_mut().for_each(|since| shorten_wait(&mut request, since));
            }
            if let Some(reply) = self.reopen_for(&request) {
                return reply;
            }
            let (Break { cause, for_good }, was_sent) = match self.send(&request) {
                Ok(reply) => return reply,
                Err(interrupted) => interrupted,
            };
            self.wire = None;
            let Some(session) = self.session.as_mut().filter(|_| !for_good && !matches!(request, Request::Exit)) else {
                return Err(Reason::CONNECTION_BROKEN.because(cause));
            };
            log::note(format_args!("reconnecting, because {cause}"));
            if is_disconnect && was_sent && !session.can_repeat(&request) {
                purpose = Purpose::LearnOutcome;
            }
            session.note_break(Some(&request).filter(|_| was_sent));
            self.must_reconnect = true;
            if tells_of_breaks {
                return Err(Reason::RECONNECTING.because(cause));
            }
        }
    }

    /// Makes the call on the present link. With a break comes whether the call had been sent with a number.
    fn send(&mut self, request: &Request) -> Result<Reply, (Break, bool)> {
        let Some(wire) = &mut self.wire else {
            return Ok(Err(Reason::CONNECTION_BROKEN.because("the connection has broken")));
        };
        let Some(session) = &mut self.session else {
            return wire.call(request, None, Some(&self.bell)).map_err(|broken| (broken, false));
        };
        if let Some(reply) = session.owed_reply(wire, request) {
            return Ok(reply);
        }
        if let Some(failure) = session.lost_work(request) {
            // A break backs it out as well.
            if let Err(Break { for_good, .. }) = wire.call(&Request::Backout, None, None) {
                (self.wire, self.must_reconnect) = (None, !for_good);
            }
            return Ok(Err(failure));
        }
        // A break that came first leaves no doubt about the outcome.
        if !session.can_repeat(request) {
            wire.check().map_err(|broken| (broken, false))?;
        }
        let number = session.number(request);
        let reply = wire.call(request, number, Some(&self.bell)).map_err(|broken| (broken, number.is_some()))?;
        session.note_reply(wire, request, &reply);
        Ok(reply)
    }

    /// Gives the request's reply if its handle's queue is still missing.
    fn reopen_for(&mut self, request: &Request) -> Option<Reply> {
        let open = self.session.as_ref()?.handles.reopening_for(request)?;
        let failure = match self.call(open) {
            // The open's reply may have been recovered by a reconnection that has yet to finish.
            Ok(_) => return self.must_reconnect.then(|| self.call(request.clone())),
            Err(failure) => failure,
        };
        Some(match failure {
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

    /// Succeeds once there is a link, or else a reply for the interrupted call, which need not wait for the handles.
    fn reconnect(&mut self, purpose: Purpose) -> Result<(), Failure> {
        let started = Instant::now();
        loop {
            let patience = (started.elapsed() / 4).clamp(QUICK_PATIENCE, DIAL_PATIENCE);
            let Err(failure) = self.try_to_reconnect(purpose, patience) else { return Ok(()) };
            if self.session.as_ref().is_some_and(Session::has_recovered) {
                return Ok(());
            }
            if purpose != Purpose::Leave && may_pass(failure.reason) && started.elapsed() < RECONNECT_PATIENCE {
                std::thread::sleep((started.elapsed() / 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
                continue;
            }
            (self.gave_up, self.must_reconnect) = (Some(failure.reason), false);
            return Err(match failure.reason {
                _ if purpose == Purpose::Leave => Reason::CONNECTION_BROKEN.because(failure.to_string()),
                Reason::RECONNECT_QMID_MISMATCH => failure,
                _ => Reason::RECONNECT_FAILED.because(failure.to_string()),
            });
        }
    }

    fn try_to_reconnect(&mut self, purpose: Purpose, patience: Duration) -> Result<(), Failure> {
        let session = self.session.as_mut().expect("only a connection with a session reconnects");
        self.connect.session = Some(session.next_key());
        let enter = |wire: &mut Wire| session.resume(wire);
        let (mut wire, connected, resumed) =
            Wire::open(&self.channel, &self.key_repository, &self.connect, Some(patience), enter)?;
        session.settle(&mut wire, &connected, &resumed)?;
        if purpose == Purpose::CarryOn {
            session.rebuild(&mut wire, &resumed)?;
        }
        (self.wire, self.must_reconnect) = (Some(wire), false);
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.leave();
    }
}

/// The queue manager may be down or full, or another program may have something for the moment.
fn may_pass(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::HOST_NOT_AVAILABLE
            | Reason::Q_MGR_NOT_AVAILABLE
            | Reason::Q_MGR_QUIESCING
            | Reason::CONNECTION_BROKEN
            | Reason::CHANNEL_NOT_AVAILABLE
            | Reason::MAX_CONNS_LIMIT_REACHED
            | Reason::OBJECT_IN_USE
            | Reason::SUBSCRIPTION_IN_USE
    )
}

/// Takes the time that has passed off the WaitInterval of a get that is made again.
fn shorten_wait(request: &mut Request, since: &mut Instant) {
    if let Request::Get(get) = request
        && get.options.contains(GetOptions::WAIT)
        && get.wait_interval > 0
    {
        let waited = i32::try_from(since.elapsed().as_millis()).unwrap_or(i32::MAX);
        (get.wait_interval, *since) = ((get.wait_interval - waited).max(0), Instant::now());
    }
}
