//! Services: which of their programs should run, and the status of those that do. The server runs them.

use std::collections::BTreeMap;

use super::{Engine, Notice, Role, clock};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind};

/// What the server is asked to do for a service.
#[derive(Clone, Debug, PartialEq)]
pub struct ServiceOrder {
    pub service: String,
    pub step: ServiceStep,
    /// Whether the service is a SERVER, whose start and end the engine must be told.
    pub is_server: bool,
    /// These four still hold their `+TOKEN+`s. A stop without a program is a request to end by signal.
    pub program: String,
    pub arguments: String,
    pub output: String,
    pub errors: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ServiceStep {
    Start,
    Stop,
}

#[derive(Default)]
pub(super) struct Services {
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
}

impl Engine {
    /// The queue manager is ready: starts the services that start with it.
    pub fn handle_services_start(&mut self) {
        if self.config.role != (Role::Server { starts_controlled: true }) {
            return;
        }
        let is_automatic = |service: &&Attributes| service.integer(A::SERVICE_CONTROL) != MQSVC_CONTROL_MANUAL;
        let automatic = self.objects.iter(Kind::Service).filter(is_automatic);
        for name in automatic.map(|service| service.text(A::SERVICE).to_owned()).collect::<Vec<_>>() {
            if let Err(failure) = self.start_service(&name, true) {
                self.notices.push_back(Notice::Log(failure.cause.into_owned()));
            }
        }
    }

    /// The queue manager is stopping: stops the services that have CONTROL(QMGR). Only the first call counts.
    pub fn handle_services_stop(&mut self) {
        if std::mem::replace(&mut self.services.closed, true) {
            return;
        }
        let commands = self.objects.iter(Kind::Service).filter(|service| {
            !is_server(service)
                && !service.text(A::STOPCMD).is_empty()
                && !self.services.running.contains_key(service.text(A::SERVICE))
                && self.config.role == (Role::Server { starts_controlled: true })
        });
        let controlled = (self.services.running.values().chain(commands))
            .filter(|service| service.integer(A::SERVICE_CONTROL) == MQSVC_CONTROL_Q_MGR);
        self.notices.extend(controlled.map(|service| order(service, ServiceStep::Stop)));
    }

    /// A SERVER's program has started as this process or, with `None`, is no longer running.
    pub fn handle_service_process(&mut self, name: &str, process: Option<u32>) {
        match (process, self.services.running.get_mut(name)) {
            (Some(process), Some(status)) => {
                status.set(A::PID, process as i32);
                if status.integer(A::SERVICE_STATUS) == MQSVC_STATUS_STARTING {
                    status.set(A::SERVICE_STATUS, MQSVC_STATUS_RUNNING);
                }
            }
            _ => _ = self.services.running.remove(name),
        }
    }

    pub(super) fn start_service(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        let service = self.runnable_service(name)?;
        if self.services.closed {
            return Err(Reason::Q_MGR_QUIESCING.because("the queue manager is stopping"));
        }
        if self.services.running.contains_key(name) {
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
            let (date, time) = clock::local_date_and_time(self.now.wall, &self.config.time_zone);
            status.extend([(A::SERVICE_STARTDA, date.into()), (A::SERVICE_STARTTI, time.into())]);
            self.services.running.insert(name.to_owned(), status);
        }
        self.notices.push_back(start);
        Ok(())
    }

    pub(super) fn stop_service(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        let service = self.runnable_service(name)?;
        let is_running = self.services.running.contains_key(name);
        if is_server(service) && !is_running {
            let stopped = Reason::CF_SERVICE_STOPPED.because(format!("service {name} is not running"));
            return if ignore_state { Ok(()) } else { Err(stopped) };
        }
        // The definition as it is now, so that a missing or wrong STOPCMD can be put right.
        if service.text(A::STOPCMD).is_empty() {
            return Err(Reason::CF_NO_STOP_CMD.because(format!("service {name} has no STOPCMD")));
        }
        self.notices.push_back(order(service, ServiceStep::Stop));
        if let Some(status) = self.services.running.get_mut(name) {
            status.set(A::SERVICE_STATUS, MQSVC_STATUS_STOPPING);
        }
        Ok(())
    }

    fn runnable_service(&self, name: &str) -> Result<&Attributes, Failure> {
        let service = self.plain_object(Kind::Service, name)?;
        if self.config.role == Role::Guest {
            let cause = "not supported: services in an embedded queue manager; start it with strmqm";
            return Err(Reason::FUNCTION_NOT_SUPPORTED.because(cause));
        }
        Ok(service)
    }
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
