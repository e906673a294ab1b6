//! Protection: which messages must be sealed wherever they reach a disk, and under which key.
//!
//! The engine only marks a message with a key's name. The host holds the keys, and seals and opens.

mod coverage;
mod explain;
mod locked;
mod marking;
mod rules;
mod sealing;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Engine;
use super::copies::Recipient;
use super::resolve::{Address, Onward, Path};
use super::shelf::{Entry, Position};
use openmqi_abi::{Failure, MQFMT_XMIT_Q_HEADER, MQXQH, Reason};
use openmqi_model::{Message, Name};
pub(super) use rules::key_of as rule_key;
use rules::{Rule, Rules};
pub use sealing::SealingStep;

#[derive(Default)]
pub(super) struct Protection {
    rules: Rules,
    sealing: sealing::Sealing,
    /// The keys that can seal now, and where the host looked for them.
    keys: BTreeSet<String>,
    folder: String,
    /// Every key that this run has had. The host can still seal with them.
    remembered: BTreeSet<String>,
    /// Expired messages whose reports wait for a key.
    pub unreported: Vec<(Position, Entry)>,
}

impl Engine {
    /// Marks a message that takes this path. A rule's key replaces any that it has.
    #[inline]
    pub(super) fn protect(&self, path: Path, message: &mut Arc<Message>) -> Result<(), Failure> {
        if self.protection.rules.is_empty() && message.protection.is_none() {
            return Ok(());
        }
        self.mark(message, self.rule_on_path(path, transmitted_to(message)).map(|(rule, _)| rule))
    }

    /// The same for a message that the queue manager has made. Nobody can put that again, so a key whose file has
    /// vanished during this run will do.
    pub(super) fn protect_own(&self, path: Path, message: &mut Arc<Message>) -> Result<(), Failure> {
        let marked = self.protect(path, message);
        let is_remembered = message.protection.as_deref().is_some_and(|key| self.protection.remembered.contains(key));
        if is_remembered { Ok(()) } else { marked }
    }

    /// Marks a message that was meant for this destination and will not reach it. Staging it checks for the key.
    pub(super) fn protect_on_way_to(&self, destination: Address, message: &mut Message) {
        if let Some((rule, _)) = self.rule_on_way_to(destination) {
            message.protection = Some(Arc::clone(&rule.key));
        }
    }

    /// Marks the one message that all of a publication's copies share, so it comes before any of them is staged.
    pub(super) fn protect_publication(
        &self,
        topic: &str,
        original: &mut Entry,
        recipients: &[Recipient],
    ) -> Result<(), Failure> {
        let message = original.message.as_mut().expect("a new entry has its message");
        if self.protection.rules.is_empty() && message.protection.is_none() {
            return Ok(());
        }
        let mut first = None;
        for (rule, _) in recipients.iter().filter_map(|recipient| self.rule_on_way_to(recipient.destination)) {
            self.require_key(&rule.key)?;
            first.get_or_insert(rule);
        }
        self.mark(message, first.or_else(|| self.protection.rules.for_topic(topic)))
    }

    pub(super) fn protects_publication<'a>(&self, topic: &str, mut to: impl Iterator<Item = &'a Recipient>) -> bool {
        self.protection.rules.for_topic(topic).is_some() || to.any(|it| self.rule_on_way_to(it.destination).is_some())
    }

    /// That a copy goes to the dead-letter queue is known only once it is staged. If that protected it, it protects
    /// the original and all else that is staged, none of which has been written yet.
    pub(super) fn protect_like_dead_letters(&mut self, original: &mut Entry) {
        let Some(shared) = original.message.as_mut().filter(|message| message.protection.is_none()) else { return };
        if self.protection.rules.is_empty() {
            return;
        }
        let Ok(dead) = self.dead_letter_path() else { return };
        let mut letters = self.arrivals.staged().iter().filter(|arrival| arrival.queue == dead.base);
        let Some(key) = letters.find_map(|arrival| arrival.entry.message.as_ref()?.protection.clone()) else { return };
        let plain = Arc::clone(shared);
        Arc::make_mut(shared).protection = Some(Arc::clone(&key));
        for message in self.arrivals.staged_mut().iter_mut().filter_map(|arrival| arrival.entry.message.as_mut()) {
            if Arc::ptr_eq(message, &plain) {
                *message = Arc::clone(shared);
            } else if message.protection.is_none() {
                Arc::make_mut(message).protection = Some(Arc::clone(&key));
            }
        }
    }

    fn mark(&self, message: &mut Arc<Message>, rule: Option<&Rule>) -> Result<(), Failure> {
        if let Some(rule) = rule {
            Arc::make_mut(message).protection = Some(Arc::clone(&rule.key));
        }
        message.protection.as_deref().map_or(Ok(()), |key| self.require_key(key))
    }

    /// A queue manager that writes nothing needs no key.
    fn require_key(&self, key: &str) -> Result<(), Failure> {
        if !self.config.journaled || self.protection.keys.contains(key) {
            return Ok(());
        }
        let (folder, own) = (&self.protection.folder, self.config.name);
        Err(Reason::SECURITY_ERROR.because(format!(
            "there is no usable key {key} in {folder}; give its file to openmqi key import, or make a new key with: \
             openmqi key create {key} -m {own}"
        )))
    }

    /// For a streamed copy, which shares a message that was marked with this path in view.
    pub(super) fn require_key_on(&self, path: Path) -> Result<(), Failure> {
        if self.protection.rules.is_empty() {
            return Ok(());
        }
        self.own_rule_on_path(path, None).map_or(Ok(()), |(rule, _)| self.require_key(&rule.key))
    }

    /// The path's own rule, or else that of the way to its STREAMQ. If the latter lacks its key, it is the copy that
    /// is refused, and STRMQOS says what that means for the put.
    fn rule_on_path(&self, path: Path, beyond: Option<Name>) -> Option<(&Rule, Name)> {
        self.own_rule_on_path(path, beyond).or_else(|| {
            let (stream, onward) =
                self.path_to(Address::local(self.queues.get(path.base).ok()?.stream.as_ref()?.to)).ok()?;
            let beyond = if let Onward::Remote(remote) = onward { Some(remote.queue) } else { None };
            self.own_rule_on_path(stream, beyond).filter(|(rule, _)| self.require_key(&rule.key).is_ok())
        })
    }

    /// The rule of the last queue on the path that has one, and that queue. `beyond` is on another queue manager.
    fn own_rule_on_path(&self, path: Path, beyond: Option<Name>) -> Option<(&Rule, Name)> {
        let names = path.queues().filter_map(|queue| Some(self.queues.get(queue).ok()?.name)).chain(beyond);
        names.filter_map(|name| Some((self.protection.rules.for_queue(name)?, name))).last()
    }

    /// A destination that leads nowhere still counts by its name, since its copy may become a dead letter.
    fn rule_on_way_to(&self, destination: Address) -> Option<(&Rule, Name)> {
        match self.path_to(destination) {
            Ok((path, Onward::Remote(remote))) => self.rule_on_path(path, Some(remote.queue)),
            Ok((path, _)) => self.rule_on_path(path, None),
            Err(_) => Some((self.protection.rules.for_queue(destination.queue)?, destination.queue)),
        }
    }
}

/// The queue that the message's transmission header names, if it has one.
fn transmitted_to(message: &Message) -> Option<Name> {
    if message.descriptor.data.format.0 != *MQFMT_XMIT_Q_HEADER {
        return None;
    }
    message.body.get(std::mem::offset_of!(MQXQH, RemoteQName)..)?.first_chunk().map(Name::of_field)
}
