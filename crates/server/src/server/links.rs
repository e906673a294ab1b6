//! The connections that sending channels make. Each has a thread, since looking up a name blocks.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use foldhash::HashMap;
use rustix::event::{EventfdFlags, eventfd};
use rustix::net::{self, Shutdown};

use super::poller::{Key, Poller};
use crate::replication::Lease;
use openmqi_abi::{Failure, Reason};
use openmqi_engine::{Dial, LinkEvent, LinkId, LinkOrder};
use openmqi_protocol::Request;
use openmqi_runtime::host::Host;
use openmqi_runtime::transport::{Break, Route};

struct Link {
    requests: Sender<Request>,
    bell: Arc<OwnedFd>,
    /// Shutting it down ends the thread's wait.
    socket: Option<OwnedFd>,
}

type News = (LinkId, LinkEvent, Option<OwnedFd>);

pub(super) struct Links {
    pub key: Key,
    bell: Arc<OwnedFd>,
    news: (Sender<News>, Receiver<News>),
    links: HashMap<LinkId, Link>,
    lease: Option<Lease>,
}

impl Links {
    pub fn new(poller: &mut Poller) -> io::Result<Self> {
        let bell = new_bell()?;
        Ok(Self { key: poller.add(&*bell)?, bell, news: channel(), links: HashMap::default(), lease: None })
    }

    /// From now on nothing is sent unless the node is certain that it leads its group.
    pub fn depend_on(&mut self, lease: Lease) {
        self.lease = Some(lease);
    }

    /// Carries out what the engine has ordered.
    pub fn obey(&mut self, host: &mut Host) {
        while let Some((id, order)) = host.poll_link() {
            match order {
                _ if self.lease.as_ref().is_some_and(|lease| !lease.await_certainty()) => drop(self.links.remove(&id)),
                LinkOrder::Dial(dial) => {
                    if let Err(error) = self.dial(id, *dial) {
                        let failure = Reason::RESOURCE_PROBLEM.because(format!("the link cannot be made: {error}"));
                        host.link_event(id, LinkEvent::Answered(Err(failure)));
                    }
                }
                LinkOrder::Send(request) => {
                    if let Some(link) = self.links.get(&id).filter(|link| link.requests.send(request).is_ok()) {
                        ring(&link.bell);
                    }
                }
                LinkOrder::HangUp => drop(self.links.remove(&id)),
            }
        }
    }

    /// Tells the engine what the threads have heard.
    pub fn hear(&mut self, host: &mut Host) {
        let _ = rustix::io::read(&*self.bell, &mut [0; 8]);
        while let Ok((id, event, socket)) = self.news.1.try_recv() {
            if let Some(link) = self.links.get_mut(&id) {
                link.socket = socket.or(link.socket.take());
                host.link_event(id, event);
            }
        }
    }

    fn dial(&mut self, id: LinkId, dial: Dial) -> io::Result<()> {
        let ((requests, orders), bell) = (channel(), new_bell()?);
        let (news, servers_bell, own_bell) = (self.news.0.clone(), Arc::clone(&self.bell), Arc::clone(&bell));
        let tell = move |event, socket| {
            let _ = news.send((id, event, socket));
            ring(&servers_bell);
        };
        let work = move || {
            if let Err(failure) = carry(&dial, &orders, &own_bell, &tell) {
                tell(LinkEvent::Answered(Err(failure)), None);
            }
        };
        openmqi_system::without_signals(|| thread::Builder::new().name("openmqi-channel".into()).spawn(work))?;
        self.links.insert(id, Link { requests, bell, socket: None });
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.requests = channel().0;
        ring(&self.bell);
        self.socket.iter().for_each(|socket| _ = net::shutdown(socket, Shutdown::Both));
    }
}

/// Makes each call that is ordered, until the link breaks or is dropped.
fn carry(
    dial: &Dial,
    orders: &Receiver<Request>,
    bell: &OwnedFd,
    tell: impl Fn(LinkEvent, Option<OwnedFd>),
) -> Result<(), Failure> {
    let Dial { addresses, cipher, peer_name, key_repository, label } = dial;
    let mut dialled =
        Route { addresses, cipher, peer_name, key_repository, label, quantum_safe: false, patience: None }.dial(Ok)?;
    let reached = LinkEvent::Reached { place: dialled.place.clone(), tls: dialled.session() };
    tell(reached, dialled.as_fd().try_clone_to_owned().ok());
    let broken = |it: Break| Reason::CONNECTION_BROKEN.because(it.cause);
    loop {
        match orders.try_recv() {
            Ok(request) => tell(LinkEvent::Answered(dialled.call(&request, None).map_err(broken)?), None),
            Err(TryRecvError::Empty) => dialled.rest(bell).map_err(broken)?,
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
    }
}

fn new_bell() -> io::Result<Arc<OwnedFd>> {
    Ok(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into())
}

fn ring(bell: &OwnedFd) {
    let _ = rustix::io::write(bell, &1u64.to_ne_bytes());
}
