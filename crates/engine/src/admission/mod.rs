//! Who is let in: the checks on a `Connect`, and the channels, listeners and rules that they read.

mod channels;
mod identity;
mod listeners;
mod pattern;
mod rule_commands;
mod rules;
mod senders;

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

pub(super) use channels::{Instance, describe_tls};
pub(super) use rules::key_of as rule_key;

use super::connection::Program;
use super::{ConnectionId, Engine, Notice};
use identity::{Password, Policy};
use openmqi_abi::*;
use openmqi_admin::{Admission, Attribute as A, Attributes, Kind, Kinds};
use openmqi_model::{Name, Padded};
use openmqi_protocol::tls::Session;
use openmqi_protocol::{Answer, Connect, Connected};

/// The longest user name, in bytes, and the most of anything a stranger sent that the log repeats.
const MAX_USER_LENGTH: usize = MQ_MAX_USER_ID_LENGTH as usize;

/// Who is at the other end, as the host established it.
#[derive(Clone, Debug, Default)]
pub struct Principal {
    /// Of a local program, by the system's word. A network client has none until the engine gives it one.
    pub user: String,
    pub groups: Vec<String>,
    pub uid: u32,
    pub pid: u32,
    /// Whether it is a local program of the queue manager's owner, or of root.
    pub is_owner: bool,
    /// Whether it is the server's own web gateway, which acts for whoever has logged in to it.
    pub is_gateway: bool,
    pub remote: Option<Remote>,
    /// This end of a network connection, and the peer's.
    pub socket: Option<[SocketAddr; 2]>,
    /// Whether the system has said that the peer's socket is the owner's. That vouches only for a channel's sender.
    pub is_owners_socket: bool,
}

#[derive(Clone, Debug)]
pub struct Remote {
    pub address: IpAddr,
    pub tls: Option<Session>,
}

impl Remote {
    /// The subject and the issuer.
    fn certificate(&self) -> Option<(&str, &str)> {
        self.tls.as_ref().and_then(|tls| Some((tls.subject.as_deref()?, tls.issuer.as_deref()?)))
    }
}

/// What admission keeps besides its objects.
#[derive(Default)]
pub(super) struct Gate {
    /// CONNAUTH as it stood at the start, or at the last REFRESH SECURITY.
    policy: Policy,
    /// The status of each listener that runs.
    listening: BTreeMap<Name, Attributes>,
    /// Whether another node takes over when this one goes.
    has_successors: bool,
}

/// Why a connection is turned away. The caller learns only the reason, and the log has the rest.
struct Refusal {
    reason: Reason,
    why: String,
    /// What would let it in.
    remedy: String,
}

impl Refusal {
    fn new(reason: Reason, why: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { reason, why: why.into(), remedy: remedy.into() }
    }

    fn unauthorized(why: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(Reason::NOT_AUTHORIZED, why, remedy)
    }
}

impl Engine {
    /// Replaces what is known of `openmqi user`'s users: each one's groups.
    pub fn handle_users(&mut self, users: BTreeMap<String, Vec<String>>) {
        self.recall_topic_lanes();
        self.users = users;
    }

    /// The password in the `Connect` that comes next on this connection is right.
    pub fn handle_password_verified(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.password_verified = true;
        }
    }

    /// Whether a password may cross this connection.
    pub fn takes_passwords_from(&self, remote: &Remote) -> bool {
        remote.tls.is_some() || remote.address.is_loopback() || self.attributes.integer(A::PLAINPWD) != 0
    }

    /// Puts CONNAUTH in force, and starts the listeners that start with the queue manager.
    pub(super) fn open_gate(&mut self) {
        if let Err(Failure { cause, .. }) = self.refresh_policy() {
            self.notices.push_back(Notice::Log(format!("{cause}, so every network client needs a password")));
        }
        self.start_controlled_listeners();
    }

    pub(super) fn connect(&mut self, id: ConnectionId, connect: Connect) -> Result<Answer, Failure> {
        self.fail_if_quiescing(true)?;
        let (principal, instance) = self.vet(id, &connect).map_err(|refusal| self.refuse(id, &connect, refusal))?;
        let actor = self.actor_for(&principal.user, &principal.groups, principal.is_owner);
        let share = self.share_for_connection(&actor, principal.is_owner)?;
        let limits = instance.as_ref().map(|instance| (instance.heartbeat, instance.max_length));
        let (heartbeat, max_length) = limits.unwrap_or((0, openmqi_model::MAX_LENGTH as u32));
        let connection = self.connection_mut(id);
        connection.identity.user = Padded::new(&principal.user);
        (connection.principal, connection.actor, connection.instance) = (principal, actor, instance.map(Box::new));
        self.check_connect(id).map_err(|failure| match self.connection_mut(id).instance.take() {
            Some(_) => turned_away(failure.reason),
            None => failure,
        })?;

        let Connect { application: name, ccsid, syncpoint_by_default, new_publication_ids, .. } = connect;
        self.connection_mut(id).share = share;
        self.connection_mut(id).program = Some(Program { name, ccsid, syncpoint_by_default, new_publication_ids });
        Ok(Answer::Connected(Box::new(Connected {
            queue_manager: self.config.name,
            connection_id: self.connection(id).id,
            ccsid: self.ccsid_of(id),
            syncpoint_by_default: self.has_syncpoint_by_default(id),
            heartbeat,
            max_length,
            revision: openmqi_protocol::revision::REVISION,
        })))
    }

    /// Who the connection is from now on and, for a network client, its place on a channel.
    fn vet(&mut self, id: ConnectionId, connect: &Connect) -> Result<(Principal, Option<Instance>), Refusal> {
        let connection = self.connection(id);
        let password = match &connect.login {
            None => Password::Absent,
            Some(login) if connection.password_verified && self.users.contains_key(&login.user) => {
                Password::Right(&login.user)
            }
            Some(login) => Password::Wrong(&login.user),
        };
        if connection.principal.is_gateway {
            return Ok((self.identify_web_user(&connection.principal, password, connect.client.as_ref())?, None));
        }
        let Some(remote) = &connection.principal.remote else {
            return Ok((self.identify_local(&connection.principal, password)?, None));
        };
        let unnamed = || Refusal::new(Reason::UNKNOWN_CHANNEL_NAME, "it named no channel", "name one in MQSERVER");
        let client = connect.client.as_ref().ok_or_else(unnamed)?;
        let mut warnings = Vec::new();
        let vetted = self.check_address(remote.address, &mut warnings).and_then(|()| {
            let channel = self.usable_channel(client, remote)?;
            let user = self.identify_client(channel, client, remote, password, &mut warnings)?;
            let principal = Principal { user, remote: Some(remote.clone()), ..Principal::default() };
            Ok((principal, Some(self.negotiate(channel, client.heartbeat, client.max_length))))
        });
        for rule in warnings {
            let line = format!("{} would be refused, but for WARN(YES), by {rule}", self.caller(id, connect));
            self.notices.push_back(Notice::Log(line));
        }
        vetted
    }

    fn refuse(&mut self, id: ConnectionId, connect: &Connect, Refusal { reason, why, remedy }: Refusal) -> Failure {
        let line = format!("{} was refused with {reason}: {why}. To allow it: {remedy}", self.caller(id, connect));
        self.notices.push_back(Notice::Log(line));
        match self.connection(id).principal {
            // The owner can read the log, and a queue manager inside a program has none.
            Principal { is_owner: true, .. } => reason.because(format!("{why}. To allow it: {remedy}")),
            _ => turned_away(reason),
        }
    }

    /// Who is calling, for the log.
    fn caller(&self, id: ConnectionId, connect: &Connect) -> String {
        let principal = &self.connection(id).principal;
        let (asserted, channel) = connect.client.as_ref().map_or(("", ""), |client| (&client.user, &client.channel));
        let named = |otherwise| quoted(connect.login.as_ref().map_or(otherwise, |login| &login.user));
        match &principal.remote {
            Some(remote) => format!("user {} at {} on channel {}", named(asserted), remote.address, quoted(channel)),
            None if principal.is_gateway => format!("user {} over HTTP", named(asserted)),
            None => format!("user {} in local process {}", named(&principal.user), principal.pid),
        }
    }

    pub(super) fn execute_admission(&mut self, command: Admission) -> Result<(), Failure> {
        match command {
            Admission::SetRule { profile, action, settings } => self.set_rule(&profile, action, &settings),
            Admission::RefreshSecurity { scope: MQSECTYPE_CONNAUTH } => self.refresh_policy(),
            // Groups and key repositories are read afresh for each new connection, so there is nothing to drop.
            Admission::RefreshSecurity { scope: MQSECTYPE_AUTHSERV | MQSECTYPE_SSL } => Ok(()),
            Admission::RefreshSecurity { .. } => {
                Err(Reason::CF_ATTR_VALUE_ERROR.because("TYPE takes AUTHSERV, CONNAUTH or SSL"))
            }
            Admission::StopChannel(stop) => self.stop_channel(&stop),
            Admission::StopConnection { id } => self.stop_connection(&id),
            Admission::Channel { name, command } => self.execute_on_channel(&name, command),
        }
    }

    /// The checks on a definition that the attribute table cannot make.
    pub(super) fn check_gate_object(&self, object: &Attributes) -> Result<(), Failure> {
        if Kinds::RUNNING_CHANNELS.contains(object.kind()) {
            channels::check_tls_settings(object)?;
            self.check_channel(object)?;
        }
        Ok(())
    }

    pub(super) fn prepare_to_delete_gate_object(&mut self, kind: Kind, name: &str) -> Result<(), Failure> {
        match kind {
            Kind::Listener if self.gate.listening.contains_key(&Name::new(name)) => {
                return Err(Reason::CF_OBJECT_OPEN.because(format!("listener {name} is running; stop it first")));
            }
            _ if Kinds::RUNNING_CHANNELS.contains(kind) => {
                self.forget_channel(name)?;
                self.remove_object(Kind::ChannelStatus, name);
            }
            _ => {}
        }
        Ok(())
    }
}

fn turned_away(reason: Reason) -> Failure {
    reason.because("the queue manager refused the connection; its log says why")
}

/// A stranger's text, cut short and with nothing in it that could pass for another line of the log or end a quotation.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_USER_LENGTH).flat_map(char::escape_debug).collect();
    format!("'{start}'")
}
