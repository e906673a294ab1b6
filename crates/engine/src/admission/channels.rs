//! The channels that are dialled: whether one takes a client and on what terms, stopping them, and their status.

use super::{Refusal, Remote, quoted};
use crate::channel::Receiving;
use crate::clock::WallTime;
use crate::command::Query;
use crate::connection::Connection;
use crate::{ConnectionId, Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, StopChannel};
use openmqi_model::Name;
use openmqi_protocol::ClientDetails;
use openmqi_protocol::distinguished_name::PeerPattern;
use openmqi_protocol::tls::{CipherSpec, Session};

/// One client's use of a channel.
pub(crate) struct Instance {
    pub channel: String,
    /// Seconds; 0 for none.
    pub heartbeat: u32,
    pub max_length: u32,
    /// The channel was stopped during its unit of work, which it may finish.
    pub is_stopping: bool,
    started: WallTime,
    /// If the client is another queue manager's sender.
    pub receiving: Option<Box<Receiving>>,
}

impl Connection {
    /// A network client's address, as CONNAME shows it.
    pub(crate) fn address(&self) -> String {
        self.principal.remote.as_ref().map(|remote| remote.address.to_string()).unwrap_or_default()
    }

    pub(crate) fn is_receiver(&self) -> bool {
        self.instance.as_ref().is_some_and(|instance| instance.receiving.is_some())
    }

    /// Whether its channel has been stopped, and it has nothing left to finish.
    pub(crate) fn is_stopped(&self) -> bool {
        self.instance.as_ref().is_some_and(|instance| instance.is_stopping) && !self.work.is_active()
    }

    pub(crate) fn check_fits_channel(&self, length: usize) -> Result<(), Failure> {
        match self.instance.as_deref() {
            Some(Instance { channel, max_length, .. }) if length > *max_length as usize => {
                let cause = format!("{length} bytes exceed the MAXMSGL({max_length}) agreed on channel {channel}");
                Err(Reason::DATA_LENGTH_ERROR.because(cause))
            }
            _ => Ok(()),
        }
    }
}

impl Engine {
    pub(super) fn usable_channel(&self, client: &ClientDetails, remote: &Remote) -> Result<&Attributes, Refusal> {
        if ![Name::BLANK, self.config.name].contains(&client.queue_manager) {
            let why = format!("it asked for queue manager {}", quoted(&client.queue_manager.text()));
            return Err(Refusal::new(Reason::Q_MGR_NAME_ERROR, why, format!("ask for {}", self.config.name)));
        }
        let name = quoted(&client.channel);
        let Some(channel) = self.objects.get(Kind::ServerChannel, &client.channel) else {
            let remedy = format!("DEFINE CHANNEL({name}) CHLTYPE(SVRCONN)");
            return Err(Refusal::new(Reason::UNKNOWN_CHANNEL_NAME, "there is no such channel", remedy));
        };
        let unavailable = |why: String, remedy: String| Err(Refusal::new(Reason::CHANNEL_NOT_AVAILABLE, why, remedy));
        self.check_not_stopped(&client.channel)?;
        for (limit, address) in [(A::MAXINST, None), (A::MAXINSTC, Some(remote.address))] {
            let most = channel.integer(limit) as usize;
            let counts = |other: &Remote| address.is_none_or(|address| address == other.address);
            let rivals = || self.clients_on(&client.channel).filter_map(|(_, other)| other.principal.remote.as_ref());
            if self.connections.len() > most && rivals().filter(|other| counts(other)).count() >= most {
                let remedy = format!("ALTER CHANNEL({name}) CHLTYPE(SVRCONN) {limit}({})", most + 1);
                return unavailable(format!("the channel has reached {limit}({most})"), remedy);
            }
        }
        check_tls(channel, remote, self.attributes.text(A::CERTLABL)).map(|()| channel)
    }

    /// From now on clients must notice a silence soon, since there is another node for them to go to.
    pub fn expect_failovers(&mut self) {
        self.gate.has_successors = true;
    }

    /// The longer heartbeat unless either end wants none, and the shorter message.
    pub(super) fn negotiate(&self, channel: &Attributes, heartbeat: u32, max_length: u32) -> Instance {
        let (heartbeats, own) =
            ([channel.integer(A::HBINT) as u32, heartbeat.min(LONGEST_HEARTBEAT)], self.longest_on(channel));
        let longest = if self.gate.has_successors { GROUP_HEARTBEAT } else { u32::MAX };
        Instance {
            channel: channel.text(A::CHANNEL).to_owned(),
            heartbeat: if heartbeats.contains(&0) { 0 } else { heartbeats[0].max(heartbeats[1]).min(longest) },
            max_length: if max_length == 0 { own } else { own.min(max_length) },
            is_stopping: false,
            started: self.now.wall,
            receiving: None,
        }
    }

    pub(crate) fn longest_on(&self, channel: &Attributes) -> u32 {
        match channel.integer(A::CHANNEL_MAXMSGL) {
            0 => self.attributes.integer(A::MAXMSGL) as u32,
            length => length as u32,
        }
    }

    pub(crate) fn is_channel_stopped(&self, name: &str) -> bool {
        self.objects.get(Kind::ChannelStatus, name).is_some()
    }

    pub(super) fn check_not_stopped(&self, name: &str) -> Result<(), Refusal> {
        if self.is_channel_stopped(name) {
            let remedy = format!("START CHANNEL({})", quoted(name));
            return Err(Refusal::new(Reason::CHANNEL_NOT_AVAILABLE, "the channel is stopped", remedy));
        }
        Ok(())
    }

    fn clients_on(&self, name: &str) -> impl Iterator<Item = (ConnectionId, &Connection)> {
        let all = self.connections.iter().map(|(&id, connection)| (id, connection));
        all.filter(move |(_, connection)| connection.instance.as_ref().is_some_and(|it| it.channel == name))
    }

    /// A channel that is dialled, and is not stopped, is as started as it can be.
    pub(crate) fn start_channel(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        match self.channel_kind(name).unwrap_or(Kind::ServerChannel) {
            Kind::SenderChannel => return self.start_sender(name, ignore_state),
            kind => self.plain_object(kind, name)?,
        };
        self.remove_object(Kind::ChannelStatus, name);
        Ok(())
    }

    pub(crate) fn stop_channel(&mut self, stop: &StopChannel) -> Result<(), Failure> {
        let StopChannel { name, address, force, stays_stopped, ignore_state } = stop;
        let kind = self.channel_kind(name).unwrap_or(Kind::ServerChannel);
        self.plain_object(kind, name)?;
        if *stays_stopped && address.is_some() {
            return Err(Reason::CF_PARM_CONFLICT.because("STATUS(STOPPED) is for the whole channel, not one CONNAME"));
        }
        let is_meant =
            |connection: &Connection| address.as_ref().is_none_or(|address| *address == connection.address());
        let mut ids: Vec<_> = self.clients_on(name).filter(|(_, it)| is_meant(it)).map(|(id, _)| id).collect();
        ids.sort_unstable();
        let was_sending = self.stop_sender(stop);
        if *stays_stopped && !self.is_channel_stopped(name) {
            self.mark_stopped(kind, name);
        } else if ids.is_empty() && !was_sending && !ignore_state {
            return Err(Reason::CF_CHANNEL_NOT_ACTIVE.because(format!("there is nothing to stop on channel {name}")));
        }
        for id in ids {
            let connection = self.connection_mut(id);
            connection.instance.iter_mut().for_each(|instance| instance.is_stopping = true);
            if *force || connection.is_stopped() {
                self.notices.push_back(Notice::Close(id));
            }
        }
        Ok(())
    }

    /// A stopped channel's status is recorded like an object, so that a restart does not open it.
    pub(crate) fn mark_stopped(&mut self, kind: Kind, name: &str) {
        let mut status = Attributes::defaults(Kind::ChannelStatus);
        status.extend([(A::CHANNEL, name.into()), (A::CHANNEL_STATUS, MQCHS_STOPPED.into())]);
        status.set(A::CHLTYPE, Attributes::defaults(kind).integer(A::CHLTYPE));
        self.save_object(status);
    }

    /// `public_id` is a connection's whole id, or the last 8 bytes of it.
    pub(super) fn stop_connection(&mut self, public_id: &[u8]) -> Result<(), Failure> {
        let is_named = |connection: &Connection| public_id.len() >= 8 && connection.id.0.ends_with(public_id);
        let Some((&id, _)) = self.connections.iter().find(|(_, connection)| is_named(connection)) else {
            return Err(Reason::CF_CONNECTION_ID_ERROR.because("no connection has that id"));
        };
        if self.config.role == crate::Role::Guest {
            return Err(
                Reason::CF_CONN_NOT_STOPPED.because("the queue manager runs inside the program that is connected")
            );
        }
        self.notices.push_back(Notice::Close(id));
        Ok(())
    }

    /// One for each client and each sender, and one for each other channel that is stopped.
    pub(crate) fn list_channel_status(&self, query: &Query) -> Vec<Listing> {
        let mut all: Vec<_> = self.programs().into_iter().filter_map(|it| self.instance_status(it)).collect();
        all.extend(self.sender_statuses());
        for stopped in self.objects.iter(Kind::ChannelStatus) {
            if all.iter().all(|status| status.text(A::CHANNEL) != stopped.text(A::CHANNEL)) {
                all.push(stopped.clone());
                all.last_mut().into_iter().for_each(|status| self.describe_receiver(status, None));
            }
        }
        all.sort_by(|one, other| one.text(A::CHANNEL).cmp(other.text(A::CHANNEL)));
        query.list(all)
    }

    fn instance_status(&self, connection: &Connection) -> Option<Attributes> {
        let instance = connection.instance.as_ref()?;
        let mut status = Attributes::defaults(Kind::ChannelStatus);
        status.set(A::CHANNEL, instance.channel.as_str());
        status.set(A::CONNAME, connection.address());
        status.set(A::CHANNEL_STATUS, if instance.is_stopping { MQCHS_STOPPING } else { MQCHS_RUNNING });
        status.set(A::MCAUSER, connection.principal.user.as_str());
        status.set(A::RAPPLTAG, &*connection.program.as_ref()?.name.text());
        status.set(A::HBINT, instance.heartbeat as i32);
        status.set(A::CHANNEL_MAXMSGL, instance.max_length as i32);
        status.set(A::CURSHCNV, 1);
        self.set_moment(&mut status, (A::CHSTADA, A::CHSTATI), Some(instance.started));
        connection.principal.remote.as_ref()?.tls.iter().for_each(|tls| describe_tls(&mut status, tls));
        self.describe_receiver(&mut status, instance.receiving.as_deref());
        Some(status)
    }
}

pub(crate) fn describe_tls(status: &mut Attributes, tls: &Session) {
    let is_13 = tls.cipher.starts_with("TLS13_");
    status.set(A::SECPROT, if is_13 { MQSECPROT_TLSV13 } else { MQSECPROT_TLSV12 });
    status.set(A::SSLCIPH, CipherSpec::name_of(&tls.cipher));
    status.set(A::PEER_SUBJECT, tls.subject.as_deref().unwrap_or_default());
    status.set(A::PEER_ISSUER, tls.issuer.as_deref().unwrap_or_default());
}

/// The most that HBINT can be, in seconds.
const LONGEST_HEARTBEAT: u32 = 999_999;
const GROUP_HEARTBEAT: u32 = 2;

pub(super) fn check_tls_settings(channel: &Attributes) -> Result<(), Failure> {
    CipherSpec::parse(channel.text(A::SSLCIPH)).map_err(|bad| Reason::CF_SSL_CIPHER_SPEC_ERROR.because(bad.cause))?;
    match channel.text(A::SSLPEER) {
        "" => Ok(()),
        peer => {
            PeerPattern::for_subject(peer).map(drop).map_err(|bad| Reason::CF_SSL_PEER_NAME_ERROR.because(bad.cause))
        }
    }
}

/// `label` is the queue manager's CERTLABL.
pub(super) fn check_tls(channel: &Attributes, remote: &Remote, label: &str) -> Result<(), Refusal> {
    let (cipher, peer) = (channel.text(A::SSLCIPH), channel.text(A::SSLPEER));
    let its_type = A::CHLTYPE.show(&channel.integer(A::CHLTYPE).into());
    let alter = |change: &str| format!("ALTER CHANNEL('{}') {its_type} {change}", channel.text(A::CHANNEL));
    let mismatch = |why: String, remedy: String| Err(Refusal::new(Reason::SSL_INITIALIZATION_ERROR, why, remedy));
    let allows = |suite| matches!(CipherSpec::parse(cipher), Ok(Some(spec)) if spec.allows(suite));
    match &remote.tls {
        None if !cipher.is_empty() => {
            return mismatch(format!("SSLCIPH({cipher}) needs TLS"), "give the client that cipher".to_owned());
        }
        Some(tls) if !allows(&tls.cipher) => {
            let why = format!("it uses TLS with {}, and the channel has SSLCIPH('{cipher}')", tls.cipher);
            return mismatch(why, alter("SSLCIPH(ANY_TLS12_OR_HIGHER)"));
        }
        // The certificate is shown before the client has named its channel.
        Some(_) if !["", label].contains(&channel.text(A::CERTLABL)) => {
            return mismatch("a channel's CERTLABL must be the queue manager's".to_owned(), alter("CERTLABL(' ')"));
        }
        _ => {}
    }
    match remote.tls.as_ref().map(|tls| tls.subject.as_deref()) {
        Some(Some(subject)) if PeerPattern::parse(peer).is_ok_and(|pattern| pattern.matches(subject)) => Ok(()),
        // SSLPEER holds even where SSLCAUTH or a blank SSLCIPH would ask for no certificate.
        subject if !peer.is_empty() => Err(Refusal::unauthorized(
            format!("SSLPEER('{peer}') does not match the subject {}", quoted(subject.flatten().unwrap_or_default())),
            format!("give the client a certificate that matches, or {}", alter("SSLPEER(' ')")),
        )),
        Some(None) if channel.integer(A::SSLCAUTH) == MQSCA_REQUIRED => Err(Refusal::unauthorized(
            "SSLCAUTH(REQUIRED) needs a certificate",
            format!("put a key and its certificate in the client's key repository, or {}", alter("SSLCAUTH(OPTIONAL)")),
        )),
        _ => Ok(()),
    }
}
