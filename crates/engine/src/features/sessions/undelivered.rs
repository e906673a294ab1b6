//! A message that a reconnecting client got outside syncpoint, until the client confirms that it has arrived.

use std::sync::Arc;

use crate::rules::protection::protect_for_destination;
use crate::rules::queuing::own_messages::stage_or_owe_dead_letter;
use crate::rules::queuing::staging::settle;
use crate::rules::resolve::path_to;
use crate::state::State;
use crate::state::path::{Address, PathEnd};
use crate::step::Step;
use openmqi_abi::{Failure, MQAT_QMGR, MQRO_DISCARD_MSG, Reason};
use openmqi_admin::Attribute;
use openmqi_model::{Message, Name, Padded};
use openmqi_protocol::Got;

/// This queue takes the message if the queue manager has no DEADQ.
const DEFAULT_DEAD_LETTER_QUEUE: &str = "SYSTEM.DEAD.LETTER.QUEUE";

pub struct TakenMessage {
    /// The number of the call that took it.
    pub call: u64,
    /// The message as it was in that call's reply.
    pub message: Arc<Message>,
    queue: Name,
}

impl TakenMessage {
    pub fn new(call: u64, got: &Got) -> Self {
        Self { call, message: Arc::clone(&got.message), queue: got.queue }
    }

    pub fn describe(&self, user: &str) -> String {
        let id = self.message.descriptor.message_id;
        format!("message {id} from {} may not have reached the client of user '{user}' that got it", self.queue)
    }
}

/// Dead-letters or discards a message whose arrival was never confirmed. It does not go back to its queue, because the
/// client may have had it, and then it would be processed twice.
pub fn dispose_of_undelivered(step: &mut Step, state: &mut State, taken: TakenMessage, user: &str) {
    let (description, queue) = (taken.describe(user), taken.queue);
    let message = Arc::unwrap_or_clone(taken.message);
    let disposition = if message.descriptor.report & MQRO_DISCARD_MSG != 0 {
        "it is discarded, as MQRO_DISCARD_MSG asks".to_owned()
    } else {
        match dead_letter_undelivered(step, state, message, queue) {
            Ok(dead_letter_queue) => format!("it has been put on {dead_letter_queue}"),
            Err(refusal) => format!("it is lost, since no dead-letter queue takes it: {refusal}"),
        }
    };
    state.outbox.log(format!("{description}; {disposition}"));
}

fn dead_letter_undelivered(step: &mut Step, state: &mut State, given: Message, from: Name) -> Result<Name, Failure> {
    // The header changes its weight, so it is charged afresh.
    let mut message = Message { charge: given.charge.clone(), ..given };
    let name = Some(state.qmgr.attributes.text(Attribute::DEADQ)).filter(|name| !name.is_empty());
    let name = Name::new(name.unwrap_or(DEFAULT_DEAD_LETTER_QUEUE));
    let (path, PathEnd::Local) = path_to(state, Address::local(name))? else {
        return Err(Reason::Q_TYPE_ERROR.because(format!("{name} is not a local queue")));
    };
    protect_for_destination(state, Address::local(from), &mut message);
    let origin = state.qmgr.origin(step.now, MQAT_QMGR, Padded::new(state.qmgr.name.0));
    let ccsid = state.qmgr.attributes.integer(Attribute::CCSID);
    message.add_dead_letter_header(Reason::CALL_INTERRUPTED, from, state.qmgr.name, &origin, ccsid);
    stage_or_owe_dead_letter(step, state, path, message)?;
    settle(step, &state.queues, &mut state.store);
    Ok(name)
}
