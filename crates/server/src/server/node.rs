//! The life of a group's node: it stands by as a replica, serves while it leads, and stands by again.

use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use tracing::{error, info};

use super::backup;
use super::event_loop::{ON_SIGNAL, Server};
use super::failure::{cannot_listen, trouble};
use super::greeter::{Greeter, Visitor};
use super::options::Options;
use super::poller::Poller;
use super::premises::Premises;
use crate::replication::{Node, Settings, Tenure};
use openmqi_abi::Failure;
use openmqi_runtime::directory::{Claim, State};

/// After a signal a node has this long, and this many heartbeats, to stop cleanly and hand over.
const SIGNAL_PATIENCE: (Duration, u32) = (Duration::from_secs(40), 50);

/// Runs until it is told to stop.
pub fn run_node(claim: Claim, options: &Options, settings: Settings) -> Result<(), Failure> {
    rehearse(&claim, options)?;
    let premises = Arc::new(Premises::open(claim, options)?);
    end_after_signal(&premises, SIGNAL_PATIENCE.0 + settings.beat * SIGNAL_PATIENCE.1).map_err(trouble)?;
    let node = Node::start(&premises.claim, settings)?;
    let take_turns = || {
        while let Some(tenure) = stand_by(&premises, &node)? {
            serve(&premises, options, tenure)?;
        }
        Ok(())
    };
    let outcome = take_turns();
    premises.remove_socket();
    node.stop().and(outcome).inspect(|()| premises.announce_end())
}

/// Ends the process if it is still there so long after a signal, as it would be with a disk that does not answer.
/// That is as safe as a kill.
fn end_after_signal(premises: &Premises, patience: Duration) -> io::Result<()> {
    let signals = premises.signals.try_clone()?;
    let watch = move || {
        if rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&signals, PollFlags::IN)], None)).is_ok() {
            thread::sleep(patience);
            error!("this node has not stopped within {} seconds of the signal, and ends", patience.as_secs());
            signal_hook::low_level::exit(1);
        }
    };
    thread::Builder::new().name("openmqi-signal".into()).spawn(watch).map(drop)
}

/// Finds now what would otherwise go wrong at a failover.
fn rehearse(claim: &Claim, options: &Options) -> Result<(), Failure> {
    claim.scripts(options.script.as_deref())?;
    match options.listen.as_ref().map(|address| (address, TcpListener::bind(address))) {
        // Nodes on one machine may share the address, since only one listens at a time.
        Some((address, Err(error))) if error.kind() != ErrorKind::AddrInUse => Err(cannot_listen(address, error)),
        _ => Ok(()),
    }
}

/// Waits until this node leads. `None` if it is to end instead.
fn stand_by(premises: &Premises, node: &Node) -> Result<Option<Tenure>, Failure> {
    if premises.ending.lock().is_some() {
        return Ok(None);
    }
    let mut poller = Poller::new().map_err(trouble)?;
    let mut greeter = premises.claim.home().with_socket(|path| Greeter::bind(path, &mut poller)).map_err(trouble)?;
    greeter.takes_programs = false;
    let (signal, bell) = (poller.add(&premises.signals).map_err(trouble)?, poller.add(node).map_err(trouble)?);
    premises.claim.announce(State::Replica);
    loop {
        for (key, _) in poller.wait(None).map_err(trouble)? {
            if key == bell {
                return Ok(node.take_tenure());
            }
            let visitor = if key == signal { Some(Visitor::Stop(ON_SIGNAL)) } else { greeter.hear(key, &mut poller) };
            match visitor {
                Some(Visitor::Backup(socket)) => backup::send(socket, Some(node.snapshot()), &poller),
                Some(Visitor::Stop(mode)) => {
                    *premises.ending.lock() = Some(mode);
                    return Ok(None);
                }
                Some(Visitor::Program(..)) | None => {}
            }
        }
    }
}

/// On a thread of its own, because programs in lanes learn from the end of that thread that their server has gone.
fn serve(premises: &Arc<Premises>, options: &Options, tenure: Tenure) -> Result<(), Failure> {
    let lease = tenure.lease();
    premises.readiness.depend_on(lease.clone());
    let work = || {
        premises.claim.announce(State::Starting);
        let mut server = Server::open(Arc::clone(premises), options, Some(tenure), |text| info!("{text}"))?;
        server.peers.depend_on(lease.clone());
        server.links.depend_on(lease.clone());
        info!("this node is active");
        server.serve_out()
    };
    let outcome = thread::scope(|scope| {
        let thread = thread::Builder::new().name("openmqi-server".into()).stack_size(8 << 20);
        thread.spawn_scoped(scope, work).map_err(trouble)?.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
    });
    premises.readiness.set(false);
    // What the loss of the lead breaks off is no fault of this node's.
    outcome.or_else(|failure| if lease.is_certain() { Err(failure) } else { Ok(()) })?;
    info!("this node is no longer active");
    Ok(())
}
