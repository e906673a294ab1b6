//! Starting and stopping listeners. The sockets are the host's, which is asked through notices.

use crate::command::Query;
use crate::{Engine, Notice, Role};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing};
use openmqi_model::Name;
use openmqi_protocol::channel::USUAL_PORT;

impl Engine {
    /// The host could not do as [`Notice::StartListener`] asked.
    pub fn handle_listener_failed(&mut self, name: Name) {
        self.gate.listening.remove(&name);
    }

    pub(super) fn start_controlled_listeners(&mut self) {
        if self.config.role == (Role::Server { starts_controlled: true }) {
            let all = self.objects.iter(Kind::Listener);
            let controlled = all.filter(|listener| listener.integer(A::LISTENER_CONTROL) != MQSVC_CONTROL_MANUAL);
            controlled.cloned().collect::<Vec<_>>().iter().for_each(|listener| self.listen(listener));
        }
    }

    pub(crate) fn start_listener(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        let listener = self.plain_object(Kind::Listener, name)?.clone();
        if self.config.role == Role::Guest {
            let cause = "a queue manager inside a program cannot listen; start it with strmqm or openmqi serve";
            return Err(Reason::CF_LISTENER_NOT_STARTED.because(cause));
        }
        if !self.gate.listening.contains_key(&Name::new(name)) {
            self.listen(&listener);
        } else if !ignore_state {
            return Err(Reason::CF_LISTENER_RUNNING.because(format!("listener {name} is running already")));
        }
        Ok(())
    }

    /// The clients that came through it stay connected.
    pub(crate) fn stop_listener(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        self.plain_object(Kind::Listener, name)?;
        if self.gate.listening.remove(&Name::new(name)).is_some() {
            self.notices.push_back(Notice::StopListener(Name::new(name)));
        } else if !ignore_state {
            return Err(Reason::CF_LISTENER_STOPPED.because(format!("listener {name} is not running")));
        }
        Ok(())
    }

    pub(crate) fn list_listener_status(&self, query: &Query) -> Vec<Listing> {
        query.list(self.gate.listening.values().cloned())
    }

    fn listen(&mut self, listener: &Attributes) {
        let name = Name::new(listener.text(A::LISTENER));
        let address = match listener.text(A::IPADDR) {
            "" => "127.0.0.1",
            "*" => "0.0.0.0",
            address => address,
        };
        let port = Some(listener.integer(A::PORT)).filter(|&port| port != 0).unwrap_or(USUAL_PORT.into());
        let mut status = Attributes::defaults(Kind::ListenerStatus);
        status.extend(listener.changes());
        status.extend([(A::IPADDR, address.into()), (A::PORT, port.into())]);
        self.set_moment(&mut status, (A::LISTENER_STARTDA, A::LISTENER_STARTTI), Some(self.now.wall));
        self.gate.listening.insert(name, status);
        self.notices.push_back(Notice::StartListener { name, address: address.to_owned(), port: port as u16 });
    }
}
