//! DEFINE, ALTER, DELETE and CLEAR for queues.

use super::with_settings;
use crate::Engine;
use crate::connection::Target;
use crate::queue::{Queue, QueueId, Tenure};
use crate::room::Need;
use crate::streaming::Stream;
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind, Settings};
use openmqi_model::Name;

/// The attributes that say where a name leads.
const LEADING_ELSEWHERE: [Attribute; 5] =
    [Attribute::TARGET, Attribute::TARGTYPE, Attribute::RNAME, Attribute::RQMNAME, Attribute::XMITQ];

impl Engine {
    pub(super) fn define_queue(
        &mut self,
        name: Name,
        mut new: Attributes,
        replace: bool,
        force: bool,
    ) -> Result<(), Failure> {
        let is_dynamic = new.kind() == Kind::LocalQueue && new.integer(Attribute::DEFTYPE) != MQQDT_PREDEFINED;
        if self.queues.find(&name).is_none() {
            // A dynamic queue has its model's STREAMQ, whatever that leads to.
            if !is_dynamic {
                self.check_streaming(name, &new)?;
            }
            self.require_room_to_define(&new)?;
            self.create_queue(name, new, Tenure::Permanent);
            return Ok(());
        }
        if !replace {
            return Err(Reason::CF_OBJECT_ALREADY_EXISTS.because(format!("there is a queue {name} already")));
        }
        let (id, queue) = self.queue_of_kind(&name.text(), new.kind())?;
        if is_dynamic && queue.attributes.get(Attribute::DEFTYPE) != new.get(Attribute::DEFTYPE) {
            return Err(Reason::CF_ATTR_VALUE_FIXED.because(format!("the DEFTYPE of {name} cannot change")));
        }
        let own_type = (new.kind() == Kind::LocalQueue).then_some(Attribute::DEFTYPE);
        for kept in [Attribute::QUEUE, Attribute::CRDATE, Attribute::CRTIME].into_iter().chain(own_type) {
            if let Some(value) = queue.attributes.get(kept) {
                new.set(kept, value.clone());
            }
        }
        self.redefine_queue(id, new, force)
    }

    pub(super) fn alter_queue(
        &mut self,
        kind: Kind,
        name: &str,
        settings: &Settings,
        force: bool,
    ) -> Result<(), Failure> {
        let (id, queue) = self.queue_of_kind(name, kind)?;
        self.redefine_queue(id, with_settings(queue.attributes.clone(), settings)?, force)
    }

    pub(super) fn delete_unused_queue(&mut self, kind: Kind, name: &str, purge: bool) -> Result<(), Failure> {
        let (id, queue) = self.queue_of_kind(name, kind)?;
        check_deletable(queue, purge)?;
        self.delete_queue(id);
        Ok(())
    }

    pub(super) fn clear_unused_queue(&mut self, name: &str) -> Result<(), Failure> {
        let (id, queue) = self.queue_of_kind(name, Kind::LocalQueue)?;
        check_unused(queue)?;
        self.clear_queue(id);
        Ok(())
    }

    /// Gives a queue new attributes. A change that open handles cannot follow needs `force`, and invalidates them.
    pub(crate) fn redefine_queue(&mut self, id: QueueId, mut new: Attributes, force: bool) -> Result<(), Failure> {
        let queue = self.queues.get(id)?;
        self.check_streaming(queue.name, &new)?;
        let changes = |attribute| queue.attributes.get(attribute) != new.get(attribute);
        let disrupts = LEADING_ELSEWHERE.into_iter().any(changes) && queue.handles.all > 0
            || changes(Attribute::USAGE) && (queue.handles.all > 0 || queue.depth() > 0)
            || changes(Attribute::SHARE) && queue.handles.input > 1;
        if disrupts && !force {
            let cause = format!("{} is in use, and this change needs FORCE", queue.name);
            return Err(Reason::CF_OBJECT_OPEN.because(cause));
        }
        let changes_class = changes(Attribute::NPMCLASS);
        self.triggers.note_definition(id, Some(&queue.attributes), &new);
        self.date_alteration(&mut new);
        self.queues.get_mut(id)?.stream = Stream::of(&new);
        self.queues.get_mut(id)?.attributes = new;
        self.save_queue(id);
        if changes_class {
            self.hold_room_to_keep_queue(id, Need::Message);
        }
        for object in self.connections.values_mut().flat_map(|connection| connection.handles.values_mut()) {
            if let Target::Queue(open) = &mut object.target
                && open.path.queues().any(|queue| queue == id)
            {
                open.changed |= disrupts;
                // Those who wait through this handle may now be inhibited.
                self.stirred.push(open.path.base);
            }
        }
        // The command server has no handle, and may get again.
        self.stirred.push(id);
        self.stirred.sort_unstable();
        self.stirred.dedup();
        Ok(())
    }

    pub(super) fn queue_of_kind(&self, name: &str, kind: Kind) -> Result<(QueueId, &Queue), Failure> {
        let name = kind.check_name(name).map(|()| Name::new(name))?;
        match self.queues.find(&name) {
            Some((id, queue)) if queue.kind() == kind => Ok((id, queue)),
            Some(_) => Err(Reason::CF_OBJECT_WRONG_TYPE.because(format!("{name} is a queue of another type"))),
            None => Err(self.unknown_object(name)),
        }
    }
}

fn check_unused(queue: &Queue) -> Result<(), Failure> {
    if queue.handles.all > 0 {
        Err(Reason::CF_OBJECT_OPEN.because(format!("a program has {} open", queue.name)))
    } else if queue.has_uncommitted_work() {
        Err(Reason::CF_OBJECT_OPEN.because(format!("{} has uncommitted puts or gets", queue.name)))
    } else {
        Ok(())
    }
}

fn check_deletable(queue: &Queue, purge: bool) -> Result<(), Failure> {
    check_unused(queue)?;
    if matches!(queue.tenure, Tenure::Managed { .. }) {
        Err(Reason::CF_OBJECT_OPEN.because(format!("{} belongs to a subscription, and goes with it", queue.name)))
    } else if !purge && queue.depth() > 0 {
        Err(Reason::Q_NOT_EMPTY.because(format!("{} holds messages; add PURGE to drop them", queue.name)))
    } else {
        Ok(())
    }
}
