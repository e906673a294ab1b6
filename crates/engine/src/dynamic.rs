//! The making and deleting of queues, dynamic and managed ones among them.

use super::memory::QUEUE_BYTES;
use super::queue::{Queue, QueueId, Tenure};
use super::record::RecordKind;
use super::room::Need;
use super::{ConnectionId, Engine, clock};
use openmqi_abi::*;
use openmqi_admin::authority::ObjectType;
use openmqi_admin::{Attribute, Attributes, Kind};
use openmqi_model::{Charge, Name};

/// What is left of a name for the part before a unique suffix.
const MAX_PREFIX: usize = 32;

impl Engine {
    /// Makes the queue that opening a model stands for.
    pub(super) fn create_dynamic_queue(
        &mut self,
        id: ConnectionId,
        model: QueueId,
        pattern: Name,
    ) -> Result<QueueId, Failure> {
        let name = self.dynamic_name(&pattern.text())?;
        let temporary = self.queues.get(model)?.attributes.integer(Attribute::DEFTYPE) == MQQDT_TEMPORARY_DYNAMIC;
        // A temporary queue goes with its handle, and so is limited as handles are.
        if !temporary {
            self.connection(id).share.ledger.require("a permanent dynamic queue", QUEUE_BYTES)?;
            self.claim_room_for_definition(Need::Bookkeeping)?;
        }
        let charge = self.connection(id).share.payer_for_relief(QUEUE_BYTES).charge(QUEUE_BYTES);
        self.create_from_model(model, name, if temporary { Tenure::Temporary } else { Tenure::Permanent }, charge)
    }

    /// It gets a new name, unless it is given the one that it had before a break.
    pub(super) fn create_managed_queue(
        &mut self,
        model: Name,
        name: Option<Name>,
        durable: bool,
        charge: Charge,
    ) -> Result<QueueId, Failure> {
        let unusable =
            |why| Reason::INVALID_DESTINATION.because(format!("{model}, the model for managed queues, {why}"));
        let (id, queue) = self.queues.find(&model).ok_or_else(|| unusable("does not exist"))?;
        if queue.kind() != Kind::ModelQueue {
            return Err(unusable("is not a model queue"));
        }
        if durable && queue.attributes.integer(Attribute::DEFTYPE) == MQQDT_TEMPORARY_DYNAMIC {
            return Err(unusable("is temporary, and the subscription durable"));
        }
        let pattern = if durable { "SYSTEM.MANAGED.DURABLE.*" } else { "SYSTEM.MANAGED.NDURABLE.*" };
        let name = self.dynamic_name(name.as_ref().map(Name::text).as_deref().unwrap_or(pattern))?;
        self.create_from_model(id, name, Tenure::Managed { durable, subscribed: true }, charge)
    }

    fn create_from_model(
        &mut self,
        model: QueueId,
        name: Name,
        tenure: Tenure,
        charge: Charge,
    ) -> Result<QueueId, Failure> {
        let model = &self.queues.get(model)?.attributes;
        let mut attributes = model.copy_for(Kind::LocalQueue);
        attributes.set(Attribute::DEFTYPE, model.integer(Attribute::DEFTYPE));
        let id = self.create_queue(name, attributes, tenure);
        self.queues.get_mut(id)?._charge = charge;
        Ok(id)
    }

    fn dynamic_name(&mut self, pattern: &str) -> Result<Name, Failure> {
        let name = match pattern.strip_suffix('*') {
            Some(prefix) if prefix.len() <= MAX_PREFIX => format!("{prefix}{:016X}", self.next_unique()),
            _ => pattern.to_owned(),
        };
        if openmqi_admin::check_object_name(&name).is_err() {
            let cause = format!("'{pattern}' is neither a name nor up to {MAX_PREFIX} characters and a final *");
            return Err(Reason::DYNAMIC_Q_NAME_ERROR.because(cause));
        }
        let name = Name::new(name);
        match self.queues.find(&name) {
            Some(_) => Err(Reason::OBJECT_ALREADY_EXISTS.because(format!("there is a queue {name} already"))),
            None => Ok(name),
        }
    }

    pub(super) fn create_queue(&mut self, name: Name, mut attributes: Attributes, tenure: Tenure) -> QueueId {
        let id = QueueId(self.next_serial());
        attributes.set(Attribute::QUEUE, &*name.text());
        self.date_creation(&mut attributes);
        self.triggers.note_definition(id, None, &attributes);
        self.add_queue(id, Queue::new(name, attributes, tenure));
        self.save_queue(id);
        id
    }

    pub(super) fn add_queue(&mut self, id: QueueId, queue: Queue) {
        self.queues.insert(id, Queue { _charge: self.memory.charge(QUEUE_BYTES), ..queue });
    }

    pub(super) fn save_queue(&mut self, id: QueueId) {
        if let Ok(queue) = self.queues.get(id)
            && queue.is_durable()
        {
            self.store.set_object(id.0, &queue.attributes, queue.tenure != Tenure::Permanent);
        }
    }

    /// Deletes a queue with its messages. Whoever waits on it is told.
    pub(super) fn delete_queue(&mut self, id: QueueId) {
        self.clear_queue(id);
        let Some(queue) = self.queues.remove(id) else { return };
        if queue.has_uncommitted_work() {
            self.drop_entries_in_transit(id);
        }
        if queue.is_durable() {
            self.store.remove(RecordKind::Object, id.0);
        }
        self.forget_authorities(ObjectType::QUEUE, &queue.name.text());
        self.bereft.extend(queue.waiters);
    }

    pub(super) fn clear_queue(&mut self, id: QueueId) {
        self.recall_lane_of(id);
        if let Ok(queue) = self.queues.get_mut(id) {
            let ready = std::mem::take(&mut queue.ready);
            ready.into_entries().for_each(|(position, entry)| self.store.drop_entry(position, &entry));
        }
    }

    /// Deletes a managed queue that has neither its subscription nor a handle.
    pub(super) fn delete_if_abandoned(&mut self, id: QueueId) {
        if let Ok(queue) = self.queues.get(id)
            && matches!(queue.tenure, Tenure::Managed { subscribed: false, .. })
            && queue.handles.all == 0
        {
            self.delete_queue(id);
        }
    }

    pub(super) fn date_creation(&self, attributes: &mut Attributes) {
        self.date(attributes, &[(Attribute::CRDATE, Attribute::CRTIME), (Attribute::ALTDATE, Attribute::ALTTIME)]);
    }

    pub(super) fn date_alteration(&self, attributes: &mut Attributes) {
        self.date(attributes, &[(Attribute::ALTDATE, Attribute::ALTTIME)]);
    }

    fn date(&self, attributes: &mut Attributes, fields: &[(Attribute, Attribute)]) {
        let (date, time) = clock::local_date_and_time(self.now.wall, &self.config.time_zone);
        for &(date_field, time_field) in fields {
            attributes.set(date_field, date.as_str());
            attributes.set(time_field, time.as_str());
        }
    }
}
