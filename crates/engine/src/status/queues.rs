//! DISPLAY QSTATUS: local queues, and the handles on them.

use super::connections::{handle_state, program_status};
use super::{count, yes_or_no};
use crate::Engine;
use crate::command::Query;
use crate::connection::Target;
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, Value};
use openmqi_protocol::OpenOptions as O;

impl Engine {
    pub(crate) fn list_queue_status(&self, query: &Query) -> Vec<Listing> {
        let queues = self.queues_named(&query.names).into_iter().filter(|queue| queue.kind() == Kind::LocalQueue);
        query.list(queues.map(|queue| {
            let mut status = Attributes::defaults(Kind::QueueStatus);
            status.extend(queue.described().changes());
            status.set(A::UNCOM, count(queue.uncommitted_puts() + queue.taken));
            let arrived = queue.arrived.saturating_add(queue.berth.as_ref().map_or(0, |it| self.lanes.puts_at(it)));
            let held = queue.depth() - queue.uncommitted_puts() + queue.taken;
            // A lane moves while it is read, and a counter must not go back.
            queue.departed.set(queue.departed.get().max(arrived.saturating_sub(held as u64)));
            status.set(A::MSGSIN, (arrived % (1 << 31)) as i32);
            status.set(A::MSGSOUT, (queue.departed.get() % (1 << 31)) as i32);
            status
        }))
    }

    /// A handle that was opened through an alias or a remote queue is listed under the local queue that it reaches.
    pub(crate) fn list_queue_handles(&self, query: &mut Query) -> Vec<Listing> {
        let wanted = match query.take(A::OPENTYPE) {
            Some(Value::Integer(MQQSOT_INPUT)) => O::INPUT,
            Some(Value::Integer(MQQSOT_OUTPUT)) => O::OUTPUT,
            _ => O::all(),
        };
        let mut handles = Vec::new();
        for (connection, handle, object) in self.open_handles().filter(|(.., object)| object.options.intersects(wanted))
        {
            let Target::Queue(open) = &object.target else { continue };
            let Some(queue) = self.queues.get(open.path.base).ok().filter(|queue| queue.kind() == Kind::LocalQueue)
            else {
                continue;
            };
            let mut status = program_status(Kind::QueueHandle, connection);
            status.omit(A::OPENTYPE);
            status.set(A::QUEUE, &*queue.name.text());
            status.set(A::HSTATE, handle_state(connection, handle));
            if object.options.intersects(O::INPUT) {
                status.set(A::INPUT, if open.exclusive { MQQSO_EXCLUSIVE } else { MQQSO_SHARED });
            }
            for (attribute, option) in
                [(A::OUTPUT, O::OUTPUT), (A::BROWSE, O::BROWSE), (A::INQUIRE, O::INQUIRE), (A::SET, O::SET)]
            {
                status.set(attribute, yes_or_no(object.options.contains(option)));
            }
            handles.push(status);
        }
        handles.sort_by(|one, other| one.text(A::QUEUE).cmp(other.text(A::QUEUE)));
        query.list(handles)
    }
}
