//! The connections that sender channels make. Each has a thread, because looking up a host name blocks.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use foldhash::HashMap;
use rustix::event::{EventfdFlags, eventfd};
use rustix::net::{self, Shutdown};

use super::poller::{PollKey, Poller};
use crate::replication::LeaderLease;
use openmqi_abi::{Failure, Reason};
use openmqi_engine::{Dial, LinkEvent, LinkId, LinkOrder};
use openmqi_protocol::Request;
use openmqi_runtime::host::Host;
use openmqi_runtime::transport::{ConnectionBreak, DialOptions};

struct ChannelThread {
    requests: Sender<Request>,
    wake_up: Arc<OwnedFd>,
    /// Shutting this socket down interrupts the thread if it is blocked.
    socket: Option<OwnedFd>,
}

type ThreadEvent = (LinkId, LinkEvent, Option<OwnedFd>);

pub(super) struct ChannelThreads {
    pub key: PollKey,
    wake_up: Arc<OwnedFd>,
    events: (Sender<ThreadEvent>, Receiver<ThreadEvent>),
    threads: HashMap<LinkId, ChannelThread>,
    lease: Option<LeaderLease>,
}

impl ChannelThreads {
    pub fn new(poller: &mut Poller) -> io::Result<Self> {
        let wake_up = new_wake_up()?;
        Ok(Self { key: poller.add(&*wake_up)?, wake_up, events: channel(), threads: HashMap::default(), lease: None })
    }

    /// From now on nothing is sent unless the node is certain that it leads its group.
    pub fn depend_on(&mut self, lease: LeaderLease) {
        self.lease = Some(lease);
    }

    /// Opens, sends on and closes connections as the engine asks.
    pub fn run_orders(&mut self, host: &mut Host) {
        while let Some((id, order)) = host.poll_link() {
            match order {
                _ if self.lease.as_ref().is_some_and(|lease| !lease.await_certainty()) => {
                    drop(self.threads.remove(&id))
                }
                LinkOrder::Dial(dial) => {
                    if let Err(error) = self.dial(id, *dial) {
                        let failure = Reason::RESOURCE_PROBLEM.because(format!("the link cannot be made: {error}"));
                        host.link_event(id, LinkEvent::Answered(Err(failure)));
                    }
                }
                LinkOrder::Send(request) => {
                    if let Some(thread) = self.threads.get(&id).filter(|thread| thread.requests.send(request).is_ok()) {
                        wake(&thread.wake_up);
                    }
                }
                LinkOrder::HangUp => drop(self.threads.remove(&id)),
            }
        }
    }

    /// Passes the threads' events to the engine.
    pub fn handle_event(&mut self, host: &mut Host) {
        let _ = rustix::io::read(&*self.wake_up, &mut [0; 8]);
        while let Ok((id, event, socket)) = self.events.1.try_recv() {
            if let Some(thread) = self.threads.get_mut(&id) {
                thread.socket = socket.or(thread.socket.take());
                host.link_event(id, event);
            }
        }
    }

    fn dial(&mut self, id: LinkId, dial: Dial) -> io::Result<()> {
        let ((requests, orders), wake_up) = (channel(), new_wake_up()?);
        let (events, wake_server, wake_thread) =
            (self.events.0.clone(), Arc::clone(&self.wake_up), Arc::clone(&wake_up));
        let report = move |event, socket| {
            let _ = events.send((id, event, socket));
            wake(&wake_server);
        };
        let work = move || {
            if let Err(failure) = run_connection(&dial, &orders, &wake_thread, &report) {
                report(LinkEvent::Answered(Err(failure)), None);
            }
        };
        openmqi_system::without_signals(|| thread::Builder::new().name("openmqi-channel".into()).spawn(work))?;
        self.threads.insert(id, ChannelThread { requests, wake_up, socket: None });
        Ok(())
    }
}

impl Drop for ChannelThread {
    fn drop(&mut self) {
        self.requests = channel().0;
        wake(&self.wake_up);
        self.socket.iter().for_each(|socket| _ = net::shutdown(socket, Shutdown::Both));
    }
}

/// Connects, and then makes each call that the engine asks for, until the connection breaks or is dropped.
fn run_connection(
    dial: &Dial,
    orders: &Receiver<Request>,
    wake_up: &OwnedFd,
    report: impl Fn(LinkEvent, Option<OwnedFd>),
) -> Result<(), Failure> {
    let Dial { addresses, cipher, peer_name, key_repository, label } = dial;
    let mut dialled =
        DialOptions { addresses, cipher, peer_name, key_repository, label, quantum_safe: false, timeout: None }
            .dial(Ok)?;
    let reached = LinkEvent::Reached { place: dialled.address.clone(), tls: dialled.session() };
    report(reached, dialled.as_fd().try_clone_to_owned().ok());
    let broken = |it: ConnectionBreak| Reason::CONNECTION_BROKEN.because(it.cause);
    loop {
        match orders.try_recv() {
            Ok(request) => report(LinkEvent::Answered(dialled.call(&request, None).map_err(broken)?), None),
            Err(TryRecvError::Empty) => dialled.wait_idle(wake_up).map_err(broken)?,
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
    }
}

fn new_wake_up() -> io::Result<Arc<OwnedFd>> {
    Ok(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into())
}

fn wake(wake_up: &OwnedFd) {
    let _ = rustix::io::write(wake_up, &1u64.to_ne_bytes());
}
