//! Starting and stopping listeners. The host owns the sockets, and the engine asks it through notices.

use super::Admissions;
use crate::features::status::query::Query;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::objects::Objects;
use crate::state::outbox::{Notice, Outbox};
use crate::state::queue_manager::{QueueManager, Role};
use openmqi_abi::{Failure, MQSVC_CONTROL_MANUAL, Reason};
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing};
use openmqi_model::Name;
use openmqi_protocol::channel::DEFAULT_PORT;

pub fn forget_listener(admission: &mut Admissions, name: Name) {
    admission.listening.remove(&name);
}

pub fn start_controlled_listeners(now: Now, state: &mut State, admission: &mut Admissions) {
    if state.qmgr.role == (Role::Server { starts_controlled: true }) {
        let all = state.objects.iter(Kind::Listener);
        let controlled = all.filter(|listener| listener.integer(A::LISTENER_CONTROL) != MQSVC_CONTROL_MANUAL);
        controlled
            .cloned()
            .collect::<Vec<_>>()
            .iter()
            .for_each(|listener| order_listener(now, &state.qmgr, &mut state.outbox, admission, listener));
    }
}

pub fn start_listener(
    now: Now,
    state: &mut State,
    admission: &mut Admissions,
    name: &str,
    ignore_state: bool,
) -> Result<(), Failure> {
    let listener = state.objects.plain_object(Kind::Listener, name)?.clone();
    if state.qmgr.role == Role::Embedded {
        let cause = "a queue manager inside a program cannot listen; start it with strmqm or openmqi serve";
        return Err(Reason::CF_LISTENER_NOT_STARTED.because(cause));
    }
    if !admission.listening.contains_key(&Name::new(name)) {
        order_listener(now, &state.qmgr, &mut state.outbox, admission, &listener);
    } else if !ignore_state {
        return Err(Reason::CF_LISTENER_RUNNING.because(format!("listener {name} is running already")));
    }
    Ok(())
}

/// Stops a listener. The clients that came through it stay connected.
pub fn stop_listener(
    objects: &Objects,
    outbox: &mut Outbox,
    admission: &mut Admissions,
    name: &str,
    ignore_state: bool,
) -> Result<(), Failure> {
    objects.plain_object(Kind::Listener, name)?;
    if admission.listening.remove(&Name::new(name)).is_some() {
        outbox.notify(Notice::StopListener(Name::new(name)));
    } else if !ignore_state {
        return Err(Reason::CF_LISTENER_STOPPED.because(format!("listener {name} is not running")));
    }
    Ok(())
}

pub fn list_listener_status(admission: &Admissions, query: &Query) -> Vec<Listing> {
    query.list(admission.listening.values().cloned())
}

fn order_listener(
    now: Now,
    qmgr: &QueueManager,
    outbox: &mut Outbox,
    admission: &mut Admissions,
    listener: &Attributes,
) {
    let name = Name::new(listener.text(A::LISTENER));
    let address = match listener.text(A::IPADDR) {
        "" => "127.0.0.1",
        "*" => "0.0.0.0",
        address => address,
    };
    let port = Some(listener.integer(A::PORT)).filter(|&port| port != 0).unwrap_or(DEFAULT_PORT.into());
    let mut status = Attributes::defaults(Kind::ListenerStatus);
    status.extend(listener.changes());
    status.extend([(A::IPADDR, address.into()), (A::PORT, port.into())]);
    qmgr.set_moment(&mut status, (A::LISTENER_STARTDA, A::LISTENER_STARTTI), Some(now.wall));
    admission.listening.insert(name, status);
    outbox.notify(Notice::StartListener { name, address: address.to_owned(), port: port as u16 });
}
