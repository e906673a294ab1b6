//! Services: which of their programs should run, and the status of those that do. The server runs them.

use std::collections::BTreeMap;

use crate::state::State;
use crate::state::clock::{Now, local_date_and_time};
use crate::state::objects::Objects;
use crate::state::outbox::{Notice, ServiceOrder, ServiceStep};
use crate::state::queue_manager::{QueueManager, Role};
use openmqi_abi::{
    Failure, MQSVC_CONTROL_MANUAL, MQSVC_CONTROL_Q_MGR, MQSVC_STATUS_RUNNING, MQSVC_STATUS_STARTING,
    MQSVC_STATUS_STOPPING, MQSVC_TYPE_SERVER, Reason,
};
use openmqi_admin::{Attribute as A, Attributes, Kind};

#[derive(Default)]
pub struct Services {
    /// The status of each SERVER that runs, with the definition that it was started from.
    running: BTreeMap<String, Attributes>,
    /// Whether the queue manager has begun to stop.
    closed: bool,
}

impl Services {
    pub fn statuses(&self) -> impl Iterator<Item = Attributes> {
        self.running.values().cloned()
    }

    pub fn check_deletable(&self, kind: Kind, name: &str) -> Result<(), Failure> {
        if kind == Kind::Service && self.running.contains_key(name) {
            return Err(Reason::CF_OBJECT_OPEN.because(format!("service {name} is running; stop it first")));
        }
        Ok(())
    }

    pub fn note_service_process(&mut self, name: &str, process: Option<u32>) {
        match (process, self.running.get_mut(name)) {
            (Some(process), Some(status)) => {
                status.set(A::PID, process as i32);
                if status.integer(A::SERVICE_STATUS) == MQSVC_STATUS_STARTING {
                    status.set(A::SERVICE_STATUS, MQSVC_STATUS_RUNNING);
                }
            }
            _ => _ = self.running.remove(name),
        }
    }
}

pub fn start_controlled_services(now: Now, state: &mut State, services: &mut Services) {
    if state.qmgr.role != (Role::Server { starts_controlled: true }) {
        return;
    }
    let is_automatic = |service: &&Attributes| service.integer(A::SERVICE_CONTROL) != MQSVC_CONTROL_MANUAL;
    let automatic = state.objects.iter(Kind::Service).filter(is_automatic);
    for name in automatic.map(|service| service.text(A::SERVICE).to_owned()).collect::<Vec<_>>() {
        if let Err(failure) = start_service(now, state, services, &name, true) {
            state.outbox.log(failure.cause.into_owned());
        }
    }
}

pub fn stop_controlled_services(state: &mut State, services: &mut Services) {
    if std::mem::replace(&mut services.closed, true) {
        return;
    }
    let commands = state.objects.iter(Kind::Service).filter(|service| {
        !is_server(service)
            && !service.text(A::STOPCMD).is_empty()
            && !services.running.contains_key(service.text(A::SERVICE))
            && state.qmgr.role == (Role::Server { starts_controlled: true })
    });
    let controlled = (services.running.values().chain(commands))
        .filter(|service| service.integer(A::SERVICE_CONTROL) == MQSVC_CONTROL_Q_MGR);
    controlled.for_each(|service| state.outbox.notify(order(service, ServiceStep::Stop)));
}

pub fn start_service(
    now: Now,
    state: &mut State,
    services: &mut Services,
    name: &str,
    ignore_state: bool,
) -> Result<(), Failure> {
    let service = runnable_service(&state.qmgr, &state.objects, name)?;
    if services.closed {
        return Err(Reason::Q_MGR_QUIESCING.because("the queue manager is stopping"));
    }
    if services.running.contains_key(name) {
        let running = Reason::CF_SERVICE_RUNNING.because(format!("service {name} is running already"));
        return if ignore_state { Ok(()) } else { Err(running) };
    }
    if service.text(A::STARTCMD).is_empty() {
        return Err(Reason::CF_NO_START_CMD.because(format!("service {name} has no STARTCMD")));
    }
    let start = order(service, ServiceStep::Start);
    if is_server(service) {
        let mut status = Attributes::defaults(Kind::ServiceStatus);
        status.extend(service.changes());
        let (date, time) = local_date_and_time(now.wall, &state.qmgr.time_zone);
        status.extend([(A::SERVICE_STARTDA, date.into()), (A::SERVICE_STARTTI, time.into())]);
        services.running.insert(name.to_owned(), status);
    }
    state.outbox.notify(start);
    Ok(())
}

pub fn stop_service(state: &mut State, services: &mut Services, name: &str, ignore_state: bool) -> Result<(), Failure> {
    let service = runnable_service(&state.qmgr, &state.objects, name)?;
    let is_running = services.running.contains_key(name);
    if is_server(service) && !is_running {
        let stopped = Reason::CF_SERVICE_STOPPED.because(format!("service {name} is not running"));
        return if ignore_state { Ok(()) } else { Err(stopped) };
    }
    // This uses the current definition, so that a missing or wrong STOPCMD can be corrected while the service runs.
    if service.text(A::STOPCMD).is_empty() {
        return Err(Reason::CF_NO_STOP_CMD.because(format!("service {name} has no STOPCMD")));
    }
    state.outbox.notify(order(service, ServiceStep::Stop));
    if let Some(status) = services.running.get_mut(name) {
        status.set(A::SERVICE_STATUS, MQSVC_STATUS_STOPPING);
    }
    Ok(())
}

fn runnable_service<'a>(qmgr: &'a QueueManager, objects: &'a Objects, name: &str) -> Result<&'a Attributes, Failure> {
    let service = objects.plain_object(Kind::Service, name)?;
    if qmgr.role == Role::Embedded {
        let cause = "not supported: services in an embedded queue manager; start it with strmqm";
        return Err(Reason::FUNCTION_NOT_SUPPORTED.because(cause));
    }
    Ok(service)
}

fn is_server(service: &Attributes) -> bool {
    service.integer(A::SERVTYPE) == MQSVC_TYPE_SERVER
}

fn order(service: &Attributes, step: ServiceStep) -> Notice {
    let (program, arguments) = match step {
        ServiceStep::Start => (A::STARTCMD, A::STARTARG),
        ServiceStep::Stop => (A::STOPCMD, A::STOPARG),
    };
    let [name, program, arguments, output, errors] =
        [A::SERVICE, program, arguments, A::STDOUT, A::STDERR].map(|attribute| service.text(attribute).to_owned());
    let is_server = is_server(service);
    Notice::Service(Box::new(ServiceOrder { service: name, step, is_server, program, arguments, output, errors }))
}
