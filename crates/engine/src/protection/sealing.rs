//! Sealing what was queued before its rule was set.
//!
//! Messages in memory are marked at once. Those in the journal are written again, a few in each step, and then the host
//! erases the earlier copies from the journal's files. Only then does the rule get SEALED(YES) and the command its
//! answer. A start begins again for each rule that has SEALED(NO), so a crash needs no other record.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::coverage::Coverage;
use super::marking::Backlog;
use super::rules::key_of;
use crate::channel::Asker;
use crate::record::Stored;
use crate::room::Need;
use crate::{ContentId, Engine, Notice, Now};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute, Attributes, Kind, Response};
use openmqi_model::Message;
use openmqi_protocol::Answer;

/// A step ends once it has come to this many bytes, so that memory stays bounded and other calls get their turns.
const STEP_BYTES: usize = 1 << 20;
/// What a message counts for in a step besides its length, and more than its record needs.
const RECORD_BYTES: usize = 2048;
const ERASURE_POLL: Duration = Duration::from_millis(5);
const RETRY: Duration = Duration::from_secs(1);

/// What the host is to do next. It must have made every batch durable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SealingStep {
    /// Call [`Engine::handle_rewriting`].
    Rewrite,
    /// Begin to erase all that has been replaced or removed from the journal's files.
    BeginErasure,
    /// Tell [`Engine::handle_erasure`] how that stands.
    CheckErasure,
}

#[derive(Default)]
pub(crate) struct Sealing {
    /// One for each rule that has SEALED(NO), by the rule's name among the objects.
    jobs: BTreeMap<String, Job>,
    /// The rule whose job the command in hand has begun.
    begun: Option<String>,
    /// For the command server, which serves a request again once its outcome is known.
    outcome: Option<Result<(), Failure>>,
}

struct Job {
    pattern: String,
    key: Arc<str>,
    coverage: Coverage,
    /// `None` once a plain message has been found while the key is missing.
    backlog: Option<Backlog>,
    step: SealingStep,
    /// On the steady clock. `None` while it waits for its key.
    due: Option<Duration>,
    askers: Vec<Asker>,
    /// What last held it up, which is logged once.
    obstacle: Option<String>,
}

impl Sealing {
    fn next(&self) -> Option<(Duration, &String)> {
        self.jobs.iter().filter_map(|(name, job)| Some((job.due?, name))).min()
    }

    pub(super) fn take_outcome(&mut self) -> Option<Result<(), Failure>> {
        self.outcome.take()
    }
}

impl Engine {
    /// When, on the steady clock, [`Engine::poll_sealing`] is next to be called.
    #[inline]
    pub fn sealing_due(&self) -> Option<Duration> {
        let sealing = &self.protection.sealing;
        if sealing.jobs.is_empty() { None } else { sealing.next().map(|(due, _)| due) }
    }

    /// Whether a SET PROTECT has not been answered yet.
    #[inline]
    pub fn is_sealing_awaited(&self) -> bool {
        self.protection.sealing.jobs.values().any(|job| !job.askers.is_empty())
    }

    pub fn poll_sealing(&mut self) -> Option<SealingStep> {
        let sealing = &mut self.protection.sealing;
        let name = sealing.next()?.1.clone();
        let job = sealing.jobs.get_mut(&name)?;
        let step = job.step;
        if step == SealingStep::BeginErasure {
            let rewritten = sealing.jobs.values_mut().filter(|job| job.step == SealingStep::BeginErasure);
            rewritten.for_each(|job| job.step = SealingStep::CheckErasure);
        }
        Some(step)
    }

    /// Writes some more messages again, sealed. `read` gives a message from the journal.
    pub fn handle_rewriting(&mut self, read: impl FnMut(ContentId) -> Result<Message, Failure>, now: Now) {
        self.now = now;
        let sealing = &mut self.protection.sealing;
        let next = sealing.next().map(|(_, name)| name.clone());
        let Some((name, mut job)) = next.and_then(|name| sealing.jobs.remove_entry(&name)) else { return };
        if self.objects.get(Kind::ProtectionRule, &name).is_none() {
            let deleted = Reason::UNKNOWN_OBJECT_NAME.because("the rule was deleted before all was sealed");
            return self.answer_askers(job.askers, &Err(deleted));
        }
        let outcome = self.rewrite_some(&mut job, read);
        self.conclude(None);
        job.due = Some(now.steady);
        match outcome {
            Ok(true) => job.step = SealingStep::BeginErasure,
            Ok(false) => {}
            Err(failure) => self.hold_up(&mut job, failure),
        }
        self.protection.sealing.jobs.insert(name, job);
    }

    /// An error says why the erasure cannot finish yet. It goes on when it can.
    pub fn handle_erasure(&mut self, progress: Poll<Result<(), String>>, now: Now) {
        self.now = now;
        let jobs = self.protection.sealing.jobs.iter().filter(|(_, job)| job.step == SealingStep::CheckErasure);
        for name in Vec::from_iter(jobs.map(|(name, _)| name.clone())) {
            let Some(mut job) = self.protection.sealing.jobs.remove(&name) else { continue };
            match &progress {
                Poll::Pending => job.due = Some(now.steady + ERASURE_POLL),
                Poll::Ready(Err(why)) => self.hold_up(&mut job, Reason::RESOURCE_PROBLEM.because(why.clone())),
                Poll::Ready(Ok(())) => {
                    self.finish_sealing(&name, job);
                    continue;
                }
            }
            self.protection.sealing.jobs.insert(name, job);
        }
    }

    /// Marks a message that was read from the journal before its turn to be sealed, so that nothing made from it is plain.
    #[inline]
    pub fn protect_loaded(&self, content: ContentId, mut message: Message) -> Message {
        for job in self.protection.sealing.jobs.values() {
            let contents = job.backlog.as_ref().map_or(&[][..], |backlog| &backlog.contents);
            if message.protection.is_none()
                && let Ok(at) = contents.binary_search_by(|(listed, _)| content.cmp(listed))
                && (contents[at].1 || job.coverage.covers_message(&message))
                && self.require_key(&job.key).is_ok()
            {
                message.protection = Some(Arc::clone(&job.key));
            }
        }
        message
    }

    /// Says whether the command just carried out began sealing, whose outcome the asker will then be given.
    pub(crate) fn awaits_sealing(&mut self, asker: impl FnOnce() -> Asker) -> bool {
        let sealing = &mut self.protection.sealing;
        let begun = sealing.begun.take().and_then(|name| sealing.jobs.get_mut(&name));
        begun.map(|job| job.askers.push(asker())).is_some()
    }

    /// For a rule that the command in hand has set.
    pub(super) fn begin_sealing(&mut self, rule: &Attributes) {
        self.plan_sealing(rule);
        self.protection.sealing.begun = Some(key_of(rule));
    }

    /// At a start.
    pub(crate) fn resume_sealing(&mut self) {
        self.protection.sealing.begun = None;
        let unsealed = self.objects.iter(Kind::ProtectionRule).filter(|rule| rule.integer(Attribute::SEALED) == 0);
        Vec::from_iter(unsealed.cloned()).iter().for_each(|rule| self.plan_sealing(rule));
    }

    /// After the keys have changed.
    pub(super) fn resume_sealing_with_keys(&mut self) {
        let jobs = self.protection.sealing.jobs.iter();
        let ready = jobs.filter(|(_, job)| job.backlog.is_none() && self.require_key(&job.key).is_ok());
        let rules = ready.filter_map(|(name, _)| self.objects.get(Kind::ProtectionRule, name).cloned());
        Vec::from_iter(rules).iter().for_each(|rule| self.plan_sealing(rule));
    }

    /// For a rule that is being deleted. Its next step tells whoever waits.
    pub(super) fn abandon_sealing(&mut self, name: &str) {
        if let Some(job) = self.protection.sealing.jobs.get_mut(name) {
            (job.backlog, job.step, job.due) = (None, SealingStep::Rewrite, Some(self.now.steady));
        }
    }

    fn plan_sealing(&mut self, rule: &Attributes) {
        let (name, key, coverage) = (key_of(rule), Arc::<str>::from(rule.text(Attribute::KEY)), self.coverage_of(rule));
        let backlog = self.mark_covered(&coverage, self.require_key(&key).is_ok().then_some(&key));
        if !self.config.journaled {
            return self.set_status(Kind::ProtectionRule, &name, Attribute::SEALED, 1);
        }
        let askers = self.protection.sealing.jobs.remove(&name).map(|job| job.askers).unwrap_or_default();
        let (pattern, due) = (rule.text(Attribute::PROTECT).to_owned(), Some(self.now.steady));
        let job = Job { pattern, key, coverage, backlog, step: SealingStep::Rewrite, due, askers, obstacle: None };
        self.protection.sealing.jobs.insert(name, job);
    }

    /// Says whether the backlog is finished.
    fn rewrite_some(
        &mut self,
        job: &mut Job,
        mut read: impl FnMut(ContentId) -> Result<Message, Failure>,
    ) -> Result<bool, Failure> {
        let Some(backlog) = &mut job.backlog else { return self.require_key(&job.key).map(|()| false) };
        let mut bytes = 0;
        while bytes < STEP_BYTES {
            bytes += RECORD_BYTES;
            if let Some(&(content, is_known)) = backlog.contents.last() {
                match self.store.holds(content).then(|| read(content)) {
                    Some(Ok(mut message)) => {
                        bytes += message.length();
                        if message.protection.is_none() && (is_known || job.coverage.covers_message(&message)) {
                            if let Err(failure) = self.require_key(&job.key) {
                                job.backlog = None;
                                return Err(failure);
                            }
                            self.claim_room_to_seal(&message)?;
                            message.protection = Some(Arc::clone(&job.key));
                            self.store.set(content.0, Stored::Content(Arc::new(message)));
                        }
                    }
                    // A message that cannot be opened for want of its key is sealed already.
                    Some(Err(failure)) if failure.reason != Reason::SECURITY_ERROR => return Err(failure),
                    _ => {}
                }
                backlog.contents.pop();
            } else if let Some(topic) = backlog.retained.last() {
                if let Some(retained) = self.retained.get(topic).filter(|it| it.stored && it.locked.is_none()) {
                    let (id, publication) = (retained.id, retained.publication.clone());
                    bytes += publication.message.length() + topic.len();
                    self.claim_room_to_seal(&publication.message)?;
                    self.store.set(id, Stored::Retained(publication));
                }
                backlog.retained.pop();
            } else {
                *backlog = Backlog::default();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn claim_room_to_seal(&mut self, message: &Message) -> Result<(), Failure> {
        let bytes = RECORD_BYTES + borsh::object_length(message).unwrap_or(0);
        if self.room.claim(bytes as u64, Need::Message) {
            return Ok(());
        }
        Err(Reason::RESOURCE_PROBLEM.because("the disk has no room for the sealed messages; free some space"))
    }

    fn hold_up(&mut self, job: &mut Job, Failure { reason, cause }: Failure) {
        job.due = job.backlog.is_some().then_some(self.now.steady + RETRY);
        let cause = format!(
            "PROTECT({:?}) is in force, but plain text from before it remains, and will be sealed when this is put \
             right: {cause}",
            job.pattern
        );
        if job.obstacle.replace(cause.clone()).as_ref() != Some(&cause) {
            self.notices.push_back(Notice::Log(cause.clone()));
        }
        self.answer_askers(mem::take(&mut job.askers), &Err(reason.because(cause)));
    }

    fn finish_sealing(&mut self, name: &str, job: Job) {
        self.set_status(Kind::ProtectionRule, name, Attribute::SEALED, 1);
        if job.askers.is_empty() {
            let line = format!("all that was queued before PROTECT({:?}) is sealed", job.pattern);
            self.notices.push_back(Notice::Log(line));
        }
        self.conclude(None);
        self.answer_askers(job.askers, &Ok(()));
    }

    fn answer_askers(&mut self, askers: Vec<Asker>, outcome: &Result<(), Failure>) {
        for asker in askers {
            self.store.follow_earlier_batches();
            match asker {
                Asker::Program(id) => {
                    let reply = outcome.clone().map(|()| Answer::Command(Response::Done).into());
                    self.conclude(self.connections.contains_key(&id).then_some((id, reply)));
                }
                Asker::Request(request, actor) => {
                    self.protection.sealing.outcome = Some(outcome.clone());
                    self.answer_again(&request, &actor);
                    self.protection.sealing.outcome = None;
                    self.settle();
                    self.conclude(None);
                }
            }
        }
    }
}
