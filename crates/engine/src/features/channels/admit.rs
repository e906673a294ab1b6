//! Whether another queue manager's sender is admitted to a receiver channel, and as which user.

use super::Channels;
use super::receiver::check_partner_limit;
use crate::features::admission::channels::{check_not_stopped, check_tls, negotiate_terms};
use crate::features::admission::rules::{ChannelCaller, admitting_rule, check_address};
use crate::features::admission::{Admissions, Refusal, connection_refused, quoted_for_log};
use crate::rules::authority::actor::actor_for;
use crate::rules::authority::check_connect;
use crate::rules::limits::memory::share_for_connection;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::connection::{ConnectionId, Program};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute as A, Attributes, Kind, check_object_name};
use openmqi_model::Padded;
use openmqi_protocol::channel::ChannelOffer;

/// Admits a sender. Gives the channel's definition, and whether it runs as a user that an administrator chose.
pub fn admit_sender(
    now: Now,
    state: &mut State,
    admission: &Admissions,
    channels: &Channels,
    id: ConnectionId,
    offer: &ChannelOffer,
) -> Result<(Attributes, bool), Failure> {
    state.qmgr.fail_if_quiescing(true)?;
    let mut warnings = Vec::new();
    let authenticated =
        authenticate_sender(state, id, offer, &mut warnings).map(|(channel, user)| (channel.clone(), user.to_owned()));
    let (partner, address) = (quoted_for_log(&offer.queue_manager.text()), state.connections[id].address());
    let caller = format!("queue manager {partner} at {address} on channel {}", quoted_for_log(&offer.channel));
    for rule in warnings {
        state.outbox.log(format!("{caller} would be refused, but for WARN(YES), by {rule}"));
    }
    let (channel, user) = authenticated.map_err(|Refusal { reason, why, remedy }| {
        let line = format!("{caller} was refused with {reason}: {why}. To allow it: {remedy}");
        state.outbox.log(line);
        connection_refused(reason)
    })?;
    check_partner_limit(channels, offer)?;
    let has_user = !user.is_empty();
    let user = if has_user { user } else { state.qmgr.owner.clone() };
    let (actor, instance) = (
        actor_for(&state.qmgr, &state.users, &user, &[], !has_user),
        negotiate_terms(now, &state.qmgr, admission, &channel, offer.heartbeat, offer.max_length),
    );
    let share = share_for_connection(&state.connections, &mut state.shares, &actor, false)?;
    let connection = &mut state.connections[id];
    connection.identity.user = Padded::new(&user);
    (connection.principal.user, connection.actor) = (user, actor);
    check_connect(state, id).map_err(|failure| connection_refused(failure.reason))?;
    let name = Padded::new(&offer.channel);
    let connection = &mut state.connections[id];
    connection.program = Some(Program { name, ccsid: None, syncpoint_by_default: false, new_publication_ids: false });
    (connection.instance, connection.share) = (Some(Box::new(instance)), share);
    Ok((channel, has_user))
}

fn authenticate_sender<'a>(
    state: &'a State,
    id: ConnectionId,
    offer: &ChannelOffer,
    warnings: &mut Vec<String>,
) -> Result<(&'a Attributes, &'a str), Refusal> {
    let (name, partner) = (quoted_for_log(&offer.channel), offer.queue_manager.text());
    let remote = state.connections[id].principal.remote.as_ref().filter(|_| check_object_name(&partner).is_ok());
    let remote = remote.ok_or_else(|| Refusal::unauthorized("it is no queue manager", "use a sender channel"))?;
    check_address(&state.qmgr, &state.objects, remote.address, warnings)?;
    let Some(channel) = state.objects.get(Kind::ReceiverChannel, &offer.channel) else {
        let remedy = format!("DEFINE CHANNEL({name}) CHLTYPE(RCVR)");
        return Err(Refusal::new(Reason::UNKNOWN_CHANNEL_NAME, "there is no such receiver", remedy));
    };
    check_not_stopped(&state.objects, &offer.channel)?;
    check_tls(channel, remote, state.qmgr.attributes.text(A::CERTLABL))?;
    let (address, certificate) = (remote.address, remote.certificate());
    let caller = ChannelCaller {
        channel: &offer.channel,
        address,
        name: &partner,
        is_sender: true,
        is_believed: true,
        certificate,
    };
    let mapped = admitting_rule(&state.qmgr, &state.objects, &caller, warnings)?.map(|rule| rule.text(A::MCAUSER));
    let is_vouched_for = mapped.is_some()
        || certificate.is_some()
        || !channel.text(A::MCAUSER).is_empty()
        || state.connections[id].principal.is_owners_socket;
    if !is_vouched_for && state.qmgr.has_rules_in_force() {
        let partner = quoted_for_log(&partner);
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
