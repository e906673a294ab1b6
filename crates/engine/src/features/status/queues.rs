//! DISPLAY QSTATUS: local queues, and the handles on them.

use super::connections::{handle_state, open_handles, program_status};
use super::query::Query;
use super::{count, yes_or_no};
use crate::state::State;
use crate::state::connection::Connections;
use crate::state::handle::Target;
use crate::state::queue::Queues;
use openmqi_abi::{MQQSO_EXCLUSIVE, MQQSO_SHARED, MQQSOT_INPUT, MQQSOT_OUTPUT};
use openmqi_admin::{Attribute as A, Attributes, Kind, Listing, Value};
use openmqi_protocol::OpenOptions as O;

pub fn list_queue_status(state: &State, query: &Query) -> Vec<Listing> {
    let queues = state.queues.matching(&query.names).filter(|queue| queue.kind() == Kind::LocalQueue);
    query.list(queues.map(|queue| {
        let mut status = Attributes::defaults(Kind::QueueStatus);
        status.extend(queue.described().changes());
        status.set(A::UNCOM, count(queue.uncommitted_puts() + queue.uncommitted_gets()));
        let (arrived, departed) = queue.traffic(state.lanes.puts_in(queue.lane_attachment.as_ref().map(|it| it.lane)));
        status.set(A::MSGSIN, (arrived % (1 << 31)) as i32);
        status.set(A::MSGSOUT, (departed % (1 << 31)) as i32);
        status
    }))
}

/// A handle that was opened through an alias or a remote queue is listed under the local queue that it reaches.
pub fn list_queue_handles(queues: &Queues, connections: &Connections, query: &mut Query) -> Vec<Listing> {
    let wanted = match query.take(A::OPENTYPE) {
        Some(Value::Integer(MQQSOT_INPUT)) => O::INPUT,
        Some(Value::Integer(MQQSOT_OUTPUT)) => O::OUTPUT,
        _ => O::all(),
    };
    let mut handles = Vec::new();
    for (connection, handle, object) in
        open_handles(connections).filter(|(.., object)| object.options.intersects(wanted))
    {
        let Target::Queue(open) = &object.target else { continue };
        let Some(queue) = queues.get(open.path.base).ok().filter(|queue| queue.kind() == Kind::LocalQueue) else {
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
