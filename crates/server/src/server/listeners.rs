//! TCP listeners, and the connections that have reached one but have not said hello.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, ToSocketAddrs};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::warn;

use super::network_session::{LOGIN_TIMEOUT, NETWORK_LOGIN};
use super::poller::{Key, Poller};
use openmqi_abi::Failure;
use openmqi_admin::Attribute;
use openmqi_engine::{Principal, Remote};
use openmqi_model::Name;
use openmqi_runtime::host::Host;
use openmqi_runtime::transport::{Hello, Stream, tls};
use openmqi_system::Unshared;

struct Newcomer {
    stream: Stream,
    address: IpAddr,
    /// Whether its first byte has been seen, and so whether it speaks TLS.
    sniffed: bool,
    arrived: Instant,
}

#[derive(Default)]
pub(super) struct Listeners {
    /// Each with its object's name, unless the command line asked for it.
    listening: BTreeMap<Key, (Option<Name>, Rc<TcpListener>)>,
    /// Keys rise, so the oldest is first.
    newcomers: BTreeMap<Key, Newcomer>,
    /// The server's TLS settings, with the SSLKEYR, the CERTLABL and the time that they were read at.
    tls: Option<([String; 2], Instant, Arc<rustls::ServerConfig>)>,
}

impl Listeners {
    pub fn start(
        &mut self,
        name: Option<Name>,
        address: impl ToSocketAddrs,
        poller: &mut Poller,
    ) -> io::Result<SocketAddr> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        // The standard library's backlog of 128 would turn a burst of clients away.
        rustix::net::listen(&listener, 4096)?;
        let address = listener.local_addr()?;
        self.listening.insert(poller.add(&listener)?, (name, listener.into()));
        Ok(address)
    }

    pub fn stop(&mut self, name: Name) {
        self.listening.retain(|_, (own, _)| *own != Some(name));
    }

    pub fn is_empty(&self) -> bool {
        self.listening.is_empty()
    }

    pub fn has(&self, key: Key) -> bool {
        self.listening.contains_key(&key) || self.newcomers.contains_key(&key)
    }

    /// How many have not said hello, and the oldest of them.
    pub fn strangers(&self) -> (usize, Option<Key>) {
        (self.newcomers.len(), self.newcomers.keys().next().copied())
    }

    pub fn drop_oldest_stranger(&mut self) {
        self.newcomers.pop_first();
    }

    /// Drops those who have taken too long, and says when the next will have.
    pub fn expire(&mut self, now: Instant) -> Option<Instant> {
        while self.newcomers.first_entry()?.get().arrived + LOGIN_TIMEOUT <= now {
            self.newcomers.pop_first();
        }
        self.newcomers.values().next().map(|oldest| oldest.arrived + LOGIN_TIMEOUT)
    }

    /// Acts on a listener or a newcomer. Gives a connection once the two ends have exchanged hellos.
    pub fn hear(&mut self, key: Key, poller: &mut Poller, host: &Host) -> Option<(Stream, Principal)> {
        if let Some((_, listener)) = self.listening.get(&key) {
            let (key, socket) = poller.accept(key, listener).filter(|(_, socket)| poller.has_room_for(socket))?;
            let address = SocketAddr::try_from(rustix::net::getpeername(&socket).ok()??).ok()?.ip().to_canonical();
            let stream = Unshared::open(|| Ok(socket)).and_then(Stream::new).ok()?;
            if self.newcomers.len() >= NETWORK_LOGIN.max_pending {
                self.newcomers.pop_first();
            }
            self.newcomers.insert(key, Newcomer { stream, address, sniffed: false, arrived: Instant::now() });
            return None;
        }
        let mut newcomer = self.newcomers.remove(&key)?;
        match self.greet(key, &mut newcomer, poller, host) {
            Ok(Some(remote)) => {
                let socket = ends_of(&newcomer.stream);
                return Some((newcomer.stream, Principal { remote: Some(remote), socket, ..Principal::default() }));
            }
            Ok(None) => drop(self.newcomers.insert(key, newcomer)),
            Err(error) if matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset) => {}
            Err(error) => warn!("a connection from {} failed: {error}", newcomer.address),
        }
        None
    }

    fn greet(&mut self, key: Key, newcomer: &mut Newcomer, poller: &Poller, host: &Host) -> io::Result<Option<Remote>> {
        let Newcomer { stream, address, sniffed, .. } = newcomer;
        if !*sniffed {
            let Some(is_tls) = stream.opens_with_tls()? else { return Ok(None) };
            *sniffed = true;
            if is_tls {
                let config = self.tls_config(host).map_err(|failure| io::Error::other(failure.cause))?;
                stream.start_tls(rustls::ServerConnection::new(config).map_err(io::Error::other)?.into());
            }
        }
        stream.pull()?;
        let hello = stream.take::<Hello>().map_err(|_| io::Error::other("the other end is not openmqi"))?;
        let remote = hello.is_some().then(|| Remote { address: *address, tls: stream.tls().map(tls::session_of) });
        if let (Some(hello), Some(remote)) = (hello, &remote) {
            stream.send(&Hello::new(host.engine().takes_passwords_from(remote)))?;
            hello.check()?;
        }
        poller.watch_for_room(key, &*stream, stream.is_sending())?;
        Ok(remote)
    }

    /// A new SSLKEYR applies at once, and a changed file within a second.
    fn tls_config(&mut self, host: &Host) -> Result<Arc<rustls::ServerConfig>, Failure> {
        let choice = [Attribute::SSLKEYR, Attribute::CERTLABL].map(|it| host.engine().attributes().text(it).to_owned());
        let is_fresh = |read: &Instant| read.elapsed() < Duration::from_secs(1);
        if let Some((_, _, config)) = self.tls.as_ref().filter(|(own, read, _)| *own == choice && is_fresh(read)) {
            return Ok(Arc::clone(config));
        }
        let config = tls::Repository::open(&choice[0], &choice[1])?.server_config()?;
        self.tls = Some((choice, Instant::now(), Arc::clone(&config)));
        Ok(config)
    }
}

/// This end's address, and the peer's.
fn ends_of(stream: &Stream) -> Option<[SocketAddr; 2]> {
    let (own, peer) = (rustix::net::getsockname(stream).ok()?, rustix::net::getpeername(stream).ok()??);
    Some([own.try_into().ok()?, peer.try_into().ok()?])
}
