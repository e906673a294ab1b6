//! Which puts and gets can be made in a lane. The engine judges one as it would any, and the program repeats it.

use std::sync::Arc;

use super::lending::MAX_CAPACITY;
use super::{Holder, is_plain};
use crate::connection::{OpenQueue, Target};
use crate::put::Prepared;
use crate::queue::QueueId;
use crate::resolve::Onward;
use crate::shelf::Wanted;
use crate::{ConnectionId, Engine};
use openmqi_abi::Failure;
use openmqi_admin::Attribute as A;
use openmqi_model::rfh2::Form;
use openmqi_model::{Message, Published};
use openmqi_protocol::lane::{GetLicence, Grant, Licence, MAX_READERS, PutLicence};
use openmqi_protocol::{Answer, Get, GetOptions, MatchOptions, Put, PutOptions, Success};

impl Engine {
    /// `None` if the engine is to make the put.
    pub(crate) fn lane_for_put(&mut self, id: ConnectionId, put: &Put) -> Option<Grant> {
        let handle = put.target.handle()?;
        let (holder, length) = ((id, handle), put.message.body.len());
        if length > MAX_CAPACITY as usize || !self.may_have_lanes(id) {
            return None;
        }
        let connection = self.connections.get_mut(&id)?;
        let (is_eager, object) = (connection.is_eager, connection.handles.get_mut(&handle)?);
        let (queue, lane, appetite) = match &object.target {
            _ if object.topic().is_some() => {
                let own = self.lanes.lent.iter().find(|(_, it)| it.publisher.as_ref().is_some_and(|it| it.0 == holder));
                (None, own.map(|(&lane, _)| lane), &mut object.publishing.appetite)
            }
            Target::Queue(OpenQueue { path, onward: Onward::Stays, .. }) => {
                let queue = self.queues.get_mut(path.base).ok()?;
                (Some(path.base), queue.berth.as_ref().map(|berth| berth.lane), &mut queue.appetite)
            }
            _ => return None,
        };
        if !appetite.whet(length, is_eager) && lane.is_none() {
            return None;
        }
        let longest = appetite.longest;
        let (message, mut licence) = self.rehearse(id, put)?;
        let lane = match (lane, queue) {
            (Some(lane), _) => lane,
            (None, Some(queue)) => self.lend_queue(queue, message.descriptor.priority, longest)?,
            (None, None) => self.lend_topic(holder, &message, longest)?,
        };
        let lent = self.lanes.lent.get_mut(&lane)?;
        let level = |published: &Published| published.level;
        if message.descriptor.priority != lent.priority
            || length > lent.shape.capacity as usize
            || message.published.as_ref().map(level) != lent.publisher.as_ref().map(|(_, it)| level(it))
        {
            return None;
        }
        seat_of(&mut lent.putters, holder);
        let queues = lent.outlets.iter().filter_map(|outlet| self.queues.get(outlet.queue).ok());
        let limits = queues.map(|queue| &queue.attributes).chain([&self.attributes]).map(|it| it.integer(A::MAXMSGL));
        licence.max_length = limits.fold(lent.shape.capacity, |least, limit| least.min(limit as u32));
        (length <= licence.max_length as usize).then(|| self.grant(lane, Licence::Put(Box::new(licence))))
    }

    /// Takes a put as far as the queue, and gives what it would store, provided that it is plain and would succeed.
    fn rehearse(&mut self, id: ConnectionId, put: &Put) -> Option<(Arc<Message>, PutLicence)> {
        let mut put = put.clone();
        is_plain_before_defaults(&put.message).then_some(())?;
        let Prepared { object, done, warning: None, numbered: None } = self.prepare_put(id, &mut put).ok()? else {
            return None;
        };
        PutOptions::PLAIN.contains(put.options).then_some(())?;
        if let Target::Queue(open) = &object.target {
            self.check_not_inhibited(open.path).and_then(|()| self.protect(open.path, &mut put.message)).ok()?;
            self.cap_expiry(open.path, &mut put.message);
        }
        if let Some(topic) = object.topic() {
            let published = self.published_by(id, topic, &put);
            self.prepare_publication(Arc::make_mut(&mut put.message), published).ok()?;
        }
        let licence = PutLicence { stored: put.message.descriptor, done: *done, max_length: 0 };
        is_plain(&put.message).then_some((put.message, licence))
    }

    /// `None` means that the get waits.
    pub(crate) fn get_or_lend(
        &mut self,
        id: ConnectionId,
        get: Box<Get>,
        takes_present: bool,
    ) -> Result<Option<Success>, Failure> {
        if takes_present
            && !self.lanes.is_empty()
            && let Some(grant) = self.license_get(id, &get)
        {
            return Ok(Some(Answer::Lane(Box::new(grant)).into()));
        }
        let outcome = self.get(id, get)?;
        if outcome.is_none() {
            self.connection_mut(id).parked.iter_mut().for_each(|parked| parked.takes_lane = true);
        }
        Ok(outcome)
    }

    pub(super) fn license_get(&mut self, id: ConnectionId, get: &Get) -> Option<Grant> {
        let (queue, form) = self.plain_get(id, get)?;
        let (name, berth) = self.queues.get(queue).ok().and_then(|queue| Some((queue.name, queue.berth.as_ref()?)))?;
        let (lane, lent, is_matched) =
            (berth.lane, self.lanes.lent.get_mut(&berth.lane)?, Wanted::by(get).is_specific());
        let outlet = &mut lent.outlets[berth.outlet];
        let (seat, holder) = (seat_of(&mut outlet.getters, (id, get.handle)), outlet.subscription.as_ref());
        let is_served = match holder {
            Some(_) => seat == 0 && !is_matched && !matches!(form, Form::Rfh2 | Form::Handle),
            None => seat < MAX_READERS && *lent.is_matched.get_or_insert(is_matched) == is_matched,
        };
        let licence = GetLicence {
            seat: (seat + berth.outlet) as u32,
            queue: name,
            overlay: holder.map(|recipient| recipient.overlay(lent.priority)),
            tokens: outlet.backlog.iter().map(|(position, _)| position.token()).collect(),
        };
        is_served.then(|| self.grant(lane, Licence::Get(Box::new(licence))))
    }

    fn plain_get(&self, id: ConnectionId, get: &Get) -> Option<(QueueId, Form)> {
        let is_decided = get.options.intersects(GetOptions::NO_SYNCPOINT | GetOptions::SYNCPOINT_IF_PERSISTENT);
        let is_plain = GetOptions::PLAIN.contains(get.options)
            && (MatchOptions::MSG_ID | MatchOptions::CORREL_ID).contains(get.match_options)
            && !get.has_message_handle
            && (is_decided || !self.has_syncpoint_by_default(id))
            && self.may_have_lanes(id);
        is_plain.then(|| self.plain_reading(id, get))?
    }

    fn grant(&self, lane: u64, licence: Licence) -> Grant {
        let lent = &self.lanes.lent[&lane];
        Grant {
            lane,
            shape: lent.shape,
            backlog: lent.backlog,
            licence,
            is_passed: true,
            segment: lent.lease.segment(),
        }
    }
}

/// Preparing a put can take an MQMDE off the data, which a lane would not.
fn is_plain_before_defaults(message: &Message) -> bool {
    openmqi_model::header::HeaderKind::of(message.descriptor.data.format).is_none()
}

fn seat_of(holders: &mut Vec<Holder>, holder: Holder) -> usize {
    holders.iter().position(|&other| other == holder).unwrap_or_else(|| (holders.len(), holders.push(holder)).0)
}
