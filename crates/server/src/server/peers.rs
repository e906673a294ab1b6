//! The programs that are connected, whether through shared memory or over the network.
//!
//! A local peer that has been active lately is *watched*: the server reads its ring on every turn. The others have
//! been asked to send a byte on their socket, so a thousand idle connections cost nothing.

use std::collections::BTreeSet;
use std::io;
use std::mem;
use std::net::IpAddr;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use foldhash::HashMap;

use super::listeners::{MAX_STRANGERS, PATIENCE};
use super::pace::{Pace, Turn};
use super::passwords::{Attempt, Passwords};
use super::poller::{Key, Poller};
use crate::log::log;
use crate::replication::Lease;
use openmqi_engine::{ConnectionId, Principal};
use openmqi_protocol::{Answer, Reply, Request, Success};
use openmqi_runtime::host::Host;
use openmqi_runtime::transport::{FrameError, FromClient, FromServer, LongBody, Pipe, Stream};
use openmqi_system::Heart;

/// Beyond this many local programs that have not been let in, the oldest makes way.
pub(super) const MAX_LOCAL_STRANGERS: usize = 1024;

pub(super) enum Wire {
    Local(Box<Pipe>),
    Network(Box<Stream>),
}

struct Peer {
    wire: Wire,
    id: ConnectionId,
    address: Option<IpAddr>,
    awaits_reply: bool,
    /// Whether its `Connect` has succeeded.
    admitted: bool,
    watched: bool,
    /// Whether it has made a request since the sockets were last looked at.
    lively: bool,
    awaits_room: bool,
    turn: Turn,
    heartbeat: Option<Duration>,
    /// For a network peer: when its patience runs out, or its next heartbeat is due.
    alarm: Option<Instant>,
}

impl Peer {
    /// One call at a time, so that neither requests nor replies can pile up.
    fn begin_call(&mut self) -> io::Result<()> {
        let is_sending = matches!(&self.wire, Wire::Local(pipe) if pipe.is_sending()) || self.awaits_room;
        if mem::replace(&mut self.awaits_reply, true) || is_sending {
            return Err(io::Error::other("it called again before its reply"));
        }
        Ok(())
    }
}

pub(super) struct Peers {
    pub poller: Poller,
    pub pace: Pace,
    /// Set by each request from the network.
    pub heard_network: bool,
    processors: usize,
    passwords: Passwords,
    peers: HashMap<Key, Peer>,
    keys: HashMap<ConnectionId, Key>,
    watched: Vec<Key>,
    /// Network peers that have not been let in, oldest first.
    strangers: BTreeSet<Key>,
    local_strangers: BTreeSet<Key>,
    alarms: BTreeSet<(Instant, Key)>,
    last_caller_elsewhere: bool,
    /// Without it a program in a lane could not tell that the server has died, so none is lent.
    heart: Option<Heart>,
    lease: Option<Lease>,
}

impl Peers {
    pub fn new() -> io::Result<Self> {
        let mut poller = Poller::new()?;
        Ok(Self {
            passwords: Passwords::new(&mut poller)?,
            poller,
            pace: Pace::default(),
            processors: std::thread::available_parallelism().map_or(1, usize::from),
            heard_network: false,
            peers: HashMap::default(),
            keys: HashMap::default(),
            watched: Vec::new(),
            strangers: BTreeSet::new(),
            local_strangers: BTreeSet::new(),
            alarms: BTreeSet::new(),
            last_caller_elsewhere: false,
            heart: Heart::start().ok(),
            lease: None,
        })
    }

    /// From now on no call is answered, here or in a lane, unless the node is certain that it leads its group.
    pub fn depend_on(&mut self, lease: Lease) {
        self.heart.iter().for_each(|heart| lease.govern(heart));
        self.lease = Some(lease);
    }

    /// It is asked after the engine has answered, since the process may have been frozen at any time before that.
    /// If it says no, the server is about to stop, which breaks every connection.
    #[inline]
    fn may_answer(&self) -> bool {
        self.lease.as_ref().is_none_or(Lease::await_certainty)
    }

    pub fn is_empty(&self) -> bool {
        self.peers.is_empty()
    }

    pub fn len(&self) -> usize {
        self.peers.len()
    }

    /// How many have not been let in, and the oldest of them.
    pub fn strangers(&self) -> (usize, Option<Key>) {
        let oldest = self.strangers.first().into_iter().chain(self.local_strangers.first()).min();
        (self.strangers.len() + self.local_strangers.len(), oldest.copied())
    }

    pub fn is_worth_spinning(&self) -> bool {
        self.last_caller_elsewhere
    }

    pub fn add(&mut self, key: Key, wire: Wire, principal: &Principal, host: &mut Host) {
        let (id, address) = (host.arrive(principal), principal.remote.as_ref().map(|remote| remote.address));
        if let (Wire::Local(pipe), Some(_)) = (&wire, &self.heart) {
            pipe.offer_lanes();
        }
        let awaits_room = matches!(&wire, Wire::Network(stream) if stream.is_sending());
        let peer = Peer {
            wire,
            id,
            address,
            awaits_reply: false,
            admitted: false,
            watched: false,
            lively: true,
            awaits_room,
            turn: Turn::default(),
            heartbeat: None,
            alarm: None,
        };
        self.peers.insert(key, peer);
        self.keys.insert(id, key);
        self.watch(key);
        if address.is_some() {
            self.set_alarm(key, Some(PATIENCE));
            self.strangers.insert(key);
            if let Some(&oldest) = self.strangers.first().filter(|_| self.strangers.len() > MAX_STRANGERS) {
                self.drop_peer(oldest, host);
            }
            self.hear(key, false, host);
        } else {
            self.local_strangers.insert(key);
            if let Some(&oldest) =
                self.local_strangers.first().filter(|_| self.local_strangers.len() > MAX_LOCAL_STRANGERS)
            {
                self.drop_peer(oldest, host);
            }
        }
    }

    /// Takes a request from each watched peer that has one. Says whether any had something to do.
    pub fn serve(&mut self, host: &mut Host) -> bool {
        let mut served = false;
        let mut index = 0;
        while let Some(&key) = self.watched.get(index) {
            index += 1;
            let Some(Peer { wire: Wire::Local(pipe), lively, .. }) = self.peers.get_mut(&key) else { continue };
            if !pipe.is_ready() {
                continue;
            }
            (served, *lively) = (true, true);
            self.last_caller_elsewhere = pipe.peer_runs_elsewhere();
            let outcome = match pipe.poll() {
                Ok(request) => request.map_or(Ok(()), |request| self.submit(key, request, None, host)),
                Err(error) => self.refuse(key, error, host),
            };
            if let Err(error) = outcome {
                self.expel(key, &error, host);
            }
        }
        served
    }

    /// Answers a request that there was no room for. Any other error is handed back.
    #[cold]
    fn refuse(&mut self, key: Key, error: io::Error, host: &mut Host) -> io::Result<()> {
        let Some(peer) = self.peers.get_mut(&key) else { return Ok(()) };
        let failure = match FrameError::of(&error) {
            Some(FrameError::NoRoom(failure)) => failure.clone(),
            _ => return Err(error),
        };
        peer.begin_call()?;
        self.reply(key, Err(failure), host)
    }

    fn submit(&mut self, key: Key, request: Request, number: Option<u64>, host: &mut Host) -> io::Result<()> {
        let Some(peer) = self.peers.get_mut(&key) else { return Ok(()) };
        peer.begin_call()?;
        match (host.password_check(&request), request) {
            (Some((user, check)), Request::Connect(connect)) => {
                self.passwords.enqueue(Attempt { peer: key, connect, caller: (peer.address, user) }, check);
            }
            (_, request) => match number {
                Some(number) => host.submit_numbered(peer.id, number, request),
                None => host.submit(peer.id, request),
            },
        }
        self.deliver(host);
        let Some(peer) = self.peers.get_mut(&key).filter(|peer| peer.awaits_reply) else { return Ok(()) };
        self.pace.forget(&mut peer.turn);
        match &*peer {
            Peer { wire: Wire::Local(pipe), .. } => pipe.announce_delay(),
            &Peer { admitted: true, heartbeat, .. } => self.set_alarm(key, heartbeat),
            _ => {}
        }
        Ok(())
    }

    /// Sends every reply that is ready.
    pub fn deliver(&mut self, host: &mut Host) {
        while let Some((id, reply)) = host.poll_reply() {
            let Some(&key) = self.keys.get(&id) else { continue };
            if let Some(peer) = self.peers.get_mut(&key) {
                self.pace.expect(&mut peer.turn);
            }
            if let Err(error) = self.reply(key, reply, host) {
                self.expel(key, &error, host);
            }
        }
    }

    fn reply(&mut self, key: Key, mut reply: Reply, host: &mut Host) -> io::Result<()> {
        if !self.may_answer() {
            return Ok(());
        }
        if let Ok(Success { answer: Answer::Lane(grant), .. }) = &mut reply {
            let files =
                grant.segment.0.as_ref().zip(self.heart.as_ref()).map(|(lane, heart)| [lane.as_fd(), heart.as_fd()]);
            grant.is_passed = match (self.peers.get(&key), files) {
                (Some(Peer { wire: Wire::Local(pipe), .. }), Some(files)) => pipe.send_files(files).is_ok(),
                _ => false,
            };
        }
        let is_crowded = host.connection_count() >= self.processors;
        let Some(peer) = self.watch(key) else { return Ok(()) };
        peer.awaits_reply = false;
        let was_admitted = peer.admitted;
        if let Some(limits) = reply.as_ref().ok().and_then(|success| success.answer.limits()) {
            (peer.admitted, peer.heartbeat) = (true, limits.heartbeat);
            match &mut peer.wire {
                Wire::Local(pipe) => pipe.admit(host.engine().ledger_of(peer.id)),
                Wire::Network(stream) => {
                    stream.admit(limits.max_length, peer.heartbeat)?;
                    stream.charge_to(host.engine().ledger_of(peer.id));
                }
            }
        }
        let admitted = peer.admitted;
        let message = reply.as_ref().ok().and_then(|success| success.answer.message());
        let long_body = message.and_then(|message| LongBody::new(&message.body, host.in_transit()));
        match &mut peer.wire {
            Wire::Local(pipe) => {
                pipe.announce_crowd(is_crowded);
                match long_body {
                    Some(body) => pipe.send_sharing(reply, body)?,
                    None => pipe.send(&reply)?,
                }
            }
            Wire::Network(stream) => {
                match long_body {
                    Some(body) => {
                        stream.send_sharing(FromServer::Reply(reply), body)?;
                        self.transmit(key, None)?
                    }
                    None => self.transmit(key, Some(FromServer::Reply(reply)))?,
                }
                self.strangers.remove(&key);
                self.set_alarm(key, None);
            }
        }
        if !was_admitted {
            self.local_strangers.remove(&key);
        }
        // A connection has one try at being let in.
        if !admitted {
            self.drop_peer(key, host);
        }
        Ok(())
    }

    /// Sends a network peer this, or else more of what it is owed.
    fn transmit(&mut self, key: Key, value: Option<FromServer>) -> io::Result<()> {
        let Some(Peer { wire: Wire::Network(stream), awaits_room, .. }) = self.peers.get_mut(&key) else {
            return Ok(());
        };
        match value {
            Some(value) => stream.send(&value)?,
            None => stream.push()?,
        }
        if mem::replace(awaits_room, stream.is_sending()) != *awaits_room {
            self.poller.watch_for_room(key, &**stream, *awaits_room)?;
        }
        Ok(())
    }

    fn watch(&mut self, key: Key) -> Option<&mut Peer> {
        let peer = self.peers.get_mut(&key)?;
        peer.lively = true;
        if let Wire::Local(pipe) = &peer.wire
            && !mem::replace(&mut peer.watched, true)
        {
            pipe.stay_awake();
            self.watched.push(key);
        }
        Some(peer)
    }

    /// Stops watching the quiet peers, or all of them. Says whether none is left to watch.
    pub fn let_sleep(&mut self, all: bool) -> bool {
        self.watched.retain(|key| {
            let Some(Peer { wire: Wire::Local(pipe), watched, lively, .. }) = self.peers.get_mut(key) else {
                return false;
            };
            *watched = mem::take(lively) && !all || !pipe.prepare_to_sleep();
            *watched
        });
        self.watched.is_empty()
    }

    /// Acts on a socket that has something to say.
    pub fn hear(&mut self, key: Key, hung_up: bool, host: &mut Host) {
        if key == self.passwords.key {
            for (Attempt { peer, connect, .. }, passed) in self.passwords.finished() {
                self.peers.get(&peer).into_iter().for_each(|peer| host.submit_login(peer.id, connect.clone(), passed));
            }
            return;
        }
        let Some(peer) = self.watch(key) else { return };
        let heard = match &peer.wire {
            _ if hung_up => Err(io::ErrorKind::UnexpectedEof.into()),
            Wire::Local(pipe) => pipe.take_wake_ups().map(|interrupted| {
                if interrupted {
                    host.interrupt(peer.id)
                }
            }),
            Wire::Network(_) => self.receive(key, host),
        };
        if let Err(error) = heard {
            self.expel(key, &error, host);
        }
    }

    fn receive(&mut self, key: Key, host: &mut Host) -> io::Result<()> {
        self.transmit(key, None)?;
        let mut pulled = false;
        while let Some(Peer { wire: Wire::Network(stream), id, .. }) = self.peers.get_mut(&key) {
            if !mem::replace(&mut pulled, true) {
                stream.pull()?;
            }
            let taken = stream.take();
            if matches!(taken, Ok(Some(FromClient::Request(_) | FromClient::Numbered(..)))) {
                (self.heard_network, self.last_caller_elsewhere) = (true, stream.peer_runs_elsewhere());
            }
            match taken {
                Ok(Some(FromClient::Request(request))) => self.submit(key, request, None, host)?,
                Ok(Some(FromClient::Numbered(number, request))) => self.submit(key, request, Some(number), host)?,
                Ok(Some(FromClient::Received(number))) => host.confirm(*id, number),
                Ok(Some(FromClient::Leaving)) => host.end_session(*id),
                Ok(Some(FromClient::Interrupt)) => host.interrupt(*id),
                Ok(None) => break,
                Err(error) => self.refuse(key, error, host)?,
            }
        }
        self.transmit(key, None)
    }

    fn set_alarm(&mut self, key: Key, after: Option<Duration>) {
        let Some(peer) = self.peers.get_mut(&key) else { return };
        if let Some(earlier) = mem::replace(&mut peer.alarm, after.map(|after| Instant::now() + after)) {
            self.alarms.remove(&(earlier, key));
        }
        self.alarms.extend(peer.alarm.map(|at| (at, key)));
    }

    /// Sends heartbeats, starts password checks and drops strangers who took too long. Says when more is due.
    pub fn keep_time(&mut self, now: Instant, host: &mut Host) -> Option<Instant> {
        while let Some(&(_, key)) = self.alarms.first().filter(|&&(at, _)| at <= now) {
            let Peer { admitted, heartbeat, .. } = self.peers[&key];
            self.set_alarm(key, heartbeat);
            if !admitted || self.transmit(key, Some(FromServer::Heartbeat)).is_err() {
                self.drop_peer(key, host);
            }
        }
        self.alarms.first().map(|&(at, _)| at).into_iter().chain(self.passwords.start_due(now)).min()
    }

    /// Tells network clients not to reconnect.
    pub fn say_farewell(&mut self) {
        for key in self.peers.keys().copied().collect::<Vec<_>>() {
            let _ = self.transmit(key, Some(FromServer::Farewell));
        }
    }

    /// Ends a connection at the engine's word.
    pub fn close(&mut self, id: ConnectionId, host: &mut Host) {
        if let Some(&key) = self.keys.get(&id).filter(|_| self.may_answer()) {
            let _ = self.transmit(key, Some(FromServer::Farewell));
            host.end_session(id);
            self.drop_peer(key, host);
        }
    }

    fn expel(&mut self, key: Key, error: &io::Error, host: &mut Host) {
        use io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
        if !matches!(error.kind(), UnexpectedEof | ConnectionReset | BrokenPipe) {
            log(&format!("a connection was closed: {error}"));
        }
        self.drop_peer(key, host);
    }

    pub fn drop_peer(&mut self, key: Key, host: &mut Host) {
        self.set_alarm(key, None);
        self.strangers.remove(&key);
        self.local_strangers.remove(&key);
        self.passwords.forget(key);
        if let Some(mut peer) = self.peers.remove(&key) {
            self.pace.forget(&mut peer.turn);
            self.keys.remove(&peer.id);
            host.depart(peer.id);
        }
    }
}
