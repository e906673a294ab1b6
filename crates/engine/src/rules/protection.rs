//! Protection: which messages must be sealed wherever they reach a disk, and under which key.
//!
//! The engine only marks a message with a key's name. The host holds the keys, and seals and opens.

use std::sync::Arc;

use super::resolve::{dead_letter_path, path_to};
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::path::{Address, Path, PathEnd};
use crate::state::protection::{Protection, Rule};
use crate::state::queue::Queues;
use crate::state::queue_manager::QueueManager;
use crate::state::recipient::Recipient;
use crate::step::Step;
use openmqi_abi::{Failure, MQFMT_XMIT_Q_HEADER, MQXQH, Reason};
use openmqi_model::{Message, Name};

/// Marks a message with the key of the rule that covers its path, in place of any key that it has.
#[inline]
pub fn protect_message(state: &State, path: Path, message: &mut Arc<Message>) -> Result<(), Failure> {
    if state.protection.rules.is_empty() && message.protection.is_none() {
        return Ok(());
    }
    mark_protected(
        &state.qmgr,
        &state.protection,
        message,
        rule_on_path(state, path, transmitted_to(message)).map(|(rule, _)| rule),
    )
}

/// Works as [`protect_message`] does, for a message that the queue manager has made. Nobody could put that message
/// again, so a key is accepted even if its file has vanished during this run.
pub fn protect_own(state: &State, path: Path, message: &mut Arc<Message>) -> Result<(), Failure> {
    let marked = protect_message(state, path, message);
    let is_remembered = message.protection.as_deref().is_some_and(|key| state.protection.remembered.contains(key));
    if is_remembered { Ok(()) } else { marked }
}

/// Marks a message that was meant for this destination and will not reach it. Staging it checks for the key.
pub fn protect_for_destination(state: &State, destination: Address, message: &mut Message) {
    if let Some((rule, _)) = rule_for_destination(state, destination) {
        message.protection = Some(Arc::clone(&rule.key));
    }
}

/// Marks the one message that all of a publication's copies share. It must be called before any copy is staged.
pub fn protect_publication(
    state: &State,
    topic: &str,
    original: &mut Entry,
    recipients: &[Recipient],
) -> Result<(), Failure> {
    let message = original.message.as_mut().expect("a new entry has its message");
    if state.protection.rules.is_empty() && message.protection.is_none() {
        return Ok(());
    }
    let mut first = None;
    for (rule, _) in recipients.iter().filter_map(|recipient| rule_for_destination(state, recipient.destination)) {
        require_key(&state.qmgr, &state.protection, &rule.key)?;
        first.get_or_insert(rule);
    }
    mark_protected(&state.qmgr, &state.protection, message, first.or_else(|| state.protection.rules.for_topic(topic)))
}

pub fn protects_publication<'a>(state: &State, topic: &str, mut to: impl Iterator<Item = &'a Recipient>) -> bool {
    state.protection.rules.for_topic(topic).is_some()
        || to.any(|it| rule_for_destination(state, it.destination).is_some())
}

/// If a copy has become a protected dead letter, this protects the original and everything else that is staged, none of
/// which has been written yet. That a copy goes to the dead-letter queue is known only once it is staged.
pub fn protect_like_dead_letters(step: &mut Step, state: &State, original: &mut Entry) {
    let Some(shared) = original.message.as_mut().filter(|message| message.protection.is_none()) else { return };
    if state.protection.rules.is_empty() {
        return;
    }
    let Ok(dead) = dead_letter_path(state) else { return };
    let mut letters = step.arrivals.staged().iter().filter(|arrival| arrival.queue == dead.base);
    let Some(key) = letters.find_map(|arrival| arrival.entry.message.as_ref()?.protection.clone()) else { return };
    let plain = Arc::clone(shared);
    Arc::make_mut(shared).protection = Some(Arc::clone(&key));
    for message in step.arrivals.staged_mut().iter_mut().filter_map(|arrival| arrival.entry.message.as_mut()) {
        if Arc::ptr_eq(message, &plain) {
            *message = Arc::clone(shared);
        } else if message.protection.is_none() {
            Arc::make_mut(message).protection = Some(Arc::clone(&key));
        }
    }
}

fn mark_protected(
    qmgr: &QueueManager,
    protection: &Protection,
    message: &mut Arc<Message>,
    rule: Option<&Rule>,
) -> Result<(), Failure> {
    if let Some(rule) = rule {
        Arc::make_mut(message).protection = Some(Arc::clone(&rule.key));
    }
    message.protection.as_deref().map_or(Ok(()), |key| require_key(qmgr, protection, key))
}

/// Checks that the key is available. A queue manager without a journal needs no key.
pub fn require_key(qmgr: &QueueManager, protection: &Protection, key: &str) -> Result<(), Failure> {
    if !qmgr.journaled || protection.keys.contains(key) {
        return Ok(());
    }
    let (folder, own) = (&protection.folder, qmgr.name);
    Err(Reason::SECURITY_ERROR.because(format!(
        "there is no usable key {key} in {folder}; give its file to openmqi key import, or make a new key with: \
         openmqi key create {key} -m {own}"
    )))
}

/// Checks that the key for a streamed copy's path is available. The copy shares a message that was already marked with
/// this path taken into account.
pub fn require_key_on(state: &State, path: Path) -> Result<(), Failure> {
    if state.protection.rules.is_empty() {
        return Ok(());
    }
    own_rule_on_path(&state.queues, &state.protection, path, None)
        .map_or(Ok(()), |(rule, _)| require_key(&state.qmgr, &state.protection, &rule.key))
}

/// Gives the path's own rule, or else the rule on the path to its STREAMQ. If the second rule's key is missing, only
/// the copy is refused, and STRMQOS says what that means for the put.
fn rule_on_path(state: &State, path: Path, beyond: Option<Name>) -> Option<(&Rule, Name)> {
    own_rule_on_path(&state.queues, &state.protection, path, beyond).or_else(|| {
        let (stream, path_end) =
            path_to(state, Address::local(state.queues.get(path.base).ok()?.stream.as_ref()?.to)).ok()?;
        let beyond = if let PathEnd::Remote(remote) = path_end { Some(remote.queue) } else { None };
        own_rule_on_path(&state.queues, &state.protection, stream, beyond)
            .filter(|(rule, _)| require_key(&state.qmgr, &state.protection, &rule.key).is_ok())
    })
}

/// Gives the rule of the last queue on the path that has one, and that queue. `beyond` is the destination on another
/// queue manager, which counts as the path's last queue.
fn own_rule_on_path<'a>(
    queues: &'a Queues,
    protection: &'a Protection,
    path: Path,
    beyond: Option<Name>,
) -> Option<(&'a Rule, Name)> {
    let names = path.queues().filter_map(|queue| Some(queues.get(queue).ok()?.name)).chain(beyond);
    names.filter_map(|name| Some((protection.rules.for_queue(name)?, name))).last()
}

/// Gives the rule that covers a destination. One that does not resolve still counts by its name, since its copy may
/// become a dead letter.
pub fn rule_for_destination(state: &State, destination: Address) -> Option<(&Rule, Name)> {
    match path_to(state, destination) {
        Ok((path, PathEnd::Remote(remote))) => rule_on_path(state, path, Some(remote.queue)),
        Ok((path, _)) => rule_on_path(state, path, None),
        Err(_) => Some((state.protection.rules.for_queue(destination.queue)?, destination.queue)),
    }
}

/// The queue that the message's transmission header names, if it has one.
fn transmitted_to(message: &Message) -> Option<Name> {
    if message.descriptor.data.format.0 != *MQFMT_XMIT_Q_HEADER {
        return None;
    }
    message.body.get(std::mem::offset_of!(MQXQH, RemoteQName)..)?.first_chunk().map(Name::of_field)
}
