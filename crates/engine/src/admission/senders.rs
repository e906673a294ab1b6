//! Whether another queue manager's sender is let on to a receiver channel, and as whom.

use std::net::SocketAddr;

use super::channels::check_tls;
use super::rules::Caller;
use super::{Refusal, quoted, turned_away};
use crate::connection::Program;
use crate::{ConnectionId, Engine, Notice};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, check_object_name};
use openmqi_model::Padded;
use openmqi_protocol::channel::Offer;

impl Engine {
    /// The two ends of a network connection that has not been let in.
    pub fn socket_of(&self, id: ConnectionId) -> Option<[SocketAddr; 2]> {
        self.connections.get(&id).filter(|connection| connection.program.is_none())?.principal.socket
    }

    /// The system says that the other end of this network connection is a process of the queue manager's owner.
    pub fn handle_owner_verified(&mut self, id: ConnectionId) {
        let connection = self.connections.get_mut(&id);
        connection.into_iter().for_each(|connection| connection.principal.is_owners_socket = true);
    }

    /// Gives the channel's definition, and whether it runs as a user that an administrator chose.
    pub(crate) fn admit_sender(&mut self, id: ConnectionId, offer: &Offer) -> Result<(Attributes, bool), Failure> {
        self.fail_if_quiescing(true)?;
        let mut warnings = Vec::new();
        let vetted =
            self.vet_sender(id, offer, &mut warnings).map(|(channel, user)| (channel.clone(), user.to_owned()));
        let (partner, address) = (quoted(&offer.queue_manager.text()), self.connection(id).address());
        let caller = format!("queue manager {partner} at {address} on channel {}", quoted(&offer.channel));
        for rule in warnings {
            self.notices.push_back(Notice::Log(format!("{caller} would be refused, but for WARN(YES), by {rule}")));
        }
        let (channel, user) = vetted.map_err(|Refusal { reason, why, remedy }| {
            let line = format!("{caller} was refused with {reason}: {why}. To allow it: {remedy}");
            self.notices.push_back(Notice::Log(line));
            turned_away(reason)
        })?;
        self.require_room_for_partner(offer)?;
        let has_user = !user.is_empty();
        let user = if has_user { user } else { self.config.owner.clone() };
        let (actor, instance) =
            (self.actor_for(&user, &[], !has_user), self.negotiate(&channel, offer.heartbeat, offer.max_length));
        let share = self.share_for_connection(&actor, false)?;
        let connection = self.connection_mut(id);
        connection.identity.user = Padded::new(&user);
        (connection.principal.user, connection.actor) = (user, actor);
        self.check_connect(id).map_err(|failure| turned_away(failure.reason))?;
        let name = Padded::new(&offer.channel);
        let connection = self.connection_mut(id);
        connection.program =
            Some(Program { name, ccsid: None, syncpoint_by_default: false, new_publication_ids: false });
        (connection.instance, connection.share) = (Some(Box::new(instance)), share);
        Ok((channel, has_user))
    }

    fn vet_sender(
        &self,
        id: ConnectionId,
        offer: &Offer,
        warnings: &mut Vec<String>,
    ) -> Result<(&Attributes, &str), Refusal> {
        let (name, partner) = (quoted(&offer.channel), offer.queue_manager.text());
        let remote = self.connection(id).principal.remote.as_ref().filter(|_| check_object_name(&partner).is_ok());
        let remote = remote.ok_or_else(|| Refusal::unauthorized("it is no queue manager", "use a sender channel"))?;
        self.check_address(remote.address, warnings)?;
        let Some(channel) = self.objects.get(Kind::ReceiverChannel, &offer.channel) else {
            let remedy = format!("DEFINE CHANNEL({name}) CHLTYPE(RCVR)");
            return Err(Refusal::new(Reason::UNKNOWN_CHANNEL_NAME, "there is no such receiver", remedy));
        };
        self.check_not_stopped(&offer.channel)?;
        check_tls(channel, remote, self.attributes.text(A::CERTLABL))?;
        let (address, certificate) = (remote.address, remote.certificate());
        let caller = Caller {
            channel: &offer.channel,
            address,
            name: &partner,
            is_sender: true,
            is_believed: true,
            certificate,
        };
        let mapped = self.admitting_rule(&caller, warnings)?.map(|rule| rule.text(A::MCAUSER));
        let is_vouched_for = mapped.is_some()
            || certificate.is_some()
            || !channel.text(A::MCAUSER).is_empty()
            || self.connection(id).principal.is_owners_socket;
        if !is_vouched_for && self.has_rules_in_force() {
            let partner = quoted(&partner);
            return Err(Refusal::unauthorized(
                "no MCAUSER, certificate or CHLAUTH rule vouches for it",
                format!(
                    "SET CHLAUTH({name}) TYPE(QMGRMAP) QMNAME({partner}) ADDRESS('{address}') \
                     USERSRC(CHANNEL) ACTION(REPLACE)"
                ),
            ));
        }
        if offer.sequence_wrap != channel.integer(A::SEQWRAP) as u32 {
            let remedy = format!("ALTER CHANNEL({name}) CHLTYPE(RCVR) SEQWRAP({})", offer.sequence_wrap);
            return Err(Refusal::new(Reason::CF_SEQ_NUMBER_WRAP_ERROR, "the two ends differ in SEQWRAP", remedy));
        }
        Ok((channel, mapped.filter(|user| !user.is_empty()).unwrap_or(channel.text(A::MCAUSER))))
    }
}
