//! Sealing what was queued before its rule was set.
//!
//! Messages in memory are marked at once. Those in the journal are written again, a few in each step, and then the host
//! erases the earlier copies from the journal's files. Only then does the rule get SEALED(YES) and the command its
//! answer. A start begins again for each rule that has SEALED(NO), so a crash needs no other record.

pub mod coverage;
pub mod keys;
pub mod marking;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::channels::Channels;
use super::command_outcome::{CommandOutcome, CommandWaiter};
use crate::rules::objects::{define_object, remove_object, set_status};
use crate::rules::protection::require_key;
use crate::state::State;
use crate::state::clock::Now;
use crate::state::disk::{DiskNeed, DiskSpace};
use crate::state::objects::{Objects, protection_rule_key};
use crate::state::outbox::Outbox;
use crate::state::protection::{Protection, ProtectionRules};
use crate::state::queue_manager::QueueManager;
use crate::state::record::Stored;
use crate::state::store::ContentId;
use crate::step::Step;
use coverage::{Coverage, coverage_of};
use marking::{Backlog, mark_covered};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Attribute, Attributes, Kind, Protect};
use openmqi_model::Message;

/// A step ends once it has handled this many bytes, so that memory stays bounded and other calls get their turns.
const STEP_BYTES: usize = 1 << 20;

/// What a message counts for in a step besides its length, and more than its record needs.
const RECORD_BYTES: usize = 2048;

const ERASURE_POLL: Duration = Duration::from_millis(5);

const RETRY: Duration = Duration::from_secs(1);

/// What the host is to do next. It must have made every batch durable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SealingStep {
    /// The host is to call [`Engine::handle_rewriting`](crate::Engine::handle_rewriting).
    Rewrite,
    /// The host is to begin erasing, from the journal's files, every record that has been replaced or removed.
    BeginErasure,
    /// The host is to report the erasure's progress to [`Engine::handle_erasure`](crate::Engine::handle_erasure).
    CheckErasure,
}

#[derive(Default)]
pub struct Sealing {
    /// There is a job for each rule that has SEALED(NO), under the key that the rule has among the objects.
    jobs: BTreeMap<String, Job>,
}

struct Job {
    pattern: String,
    key: Arc<str>,
    coverage: Coverage,
    /// This becomes `None` when an unprotected message is found while the key is missing.
    backlog: Option<Backlog>,
    step: SealingStep,
    /// When the job is next due, on the steady clock. It is `None` while the job waits for its key.
    due: Option<Duration>,
    waiters: Vec<CommandWaiter>,
    /// What last held the job up. It is kept so that it is logged only once.
    obstacle: Option<String>,
}

impl Sealing {
    fn next(&self) -> Option<(Duration, &String)> {
        self.jobs.iter().filter_map(|(name, job)| Some((job.due?, name))).min()
    }

    pub fn await_job(&mut self, name: &str, waiter: CommandWaiter) {
        self.jobs.get_mut(name).expect("the command has just planned it").waiters.push(waiter);
    }

    fn has_job(&self, name: &str) -> bool {
        self.jobs.contains_key(name)
    }

    /// The rules whose erasure has begun.
    pub fn erasing(&self) -> Vec<String> {
        self.jobs
            .iter()
            .filter(|(_, job)| job.step == SealingStep::CheckErasure)
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub fn due(&self) -> Option<Duration> {
        if self.jobs.is_empty() { None } else { self.next().map(|(due, _)| due) }
    }

    pub fn is_awaited(&self) -> bool {
        self.jobs.values().any(|job| !job.waiters.is_empty())
    }

    pub fn next_step(&mut self) -> Option<SealingStep> {
        let name = self.next()?.1.clone();
        let job = self.jobs.get_mut(&name)?;
        let step = job.step;
        if step == SealingStep::BeginErasure {
            let rewritten = self.jobs.values_mut().filter(|job| job.step == SealingStep::BeginErasure);
            rewritten.for_each(|job| job.step = SealingStep::CheckErasure);
        }
        Some(step)
    }

    /// Abandons the job of a rule that is being deleted. Its next step answers whoever waits for it.
    fn abandon_sealing(&mut self, now: Now, name: &str) {
        if let Some(job) = self.jobs.get_mut(name) {
            (job.backlog, job.step, job.due) = (None, SealingStep::Rewrite, Some(now.steady));
        }
    }
}

/// Serves SET PROTECT and DELETE PROTECT. Gives the rule's name if the answer must wait until the messages that are
/// already queued have been sealed.
pub fn set_protection(
    step: &mut Step,
    state: &mut State,
    channels: &mut Channels,
    sealing: &mut Sealing,
    command: &Protect,
) -> Result<Option<String>, Failure> {
    let mut rule = command.rule()?;
    let earlier = state.objects.get(Kind::ProtectionRule, &protection_rule_key(&rule));
    let mut awaited = None;
    if command.key.is_some() {
        // A script may set the same rule at every start, and must not have the journal rewritten each time.
        let is_sealed = earlier.is_some_and(|earlier| earlier.integer(Attribute::SEALED) != 0);
        rule.set(Attribute::SEALED, i32::from(is_sealed));
        // A configuration may be replayed before its keys are in place.
        if let Err(failure) = require_key(&state.qmgr, &state.protection, rule.text(Attribute::KEY)) {
            let line = format!("puts under PROTECT({:?}) will fail: {}", command.pattern, failure.cause);
            state.outbox.log(line);
        }
        define_object(step, state, rule.clone())?;
        if !is_sealed {
            plan_sealing(step, state, channels, sealing, &rule);
            awaited = Some(protection_rule_key(&rule)).filter(|name| sealing.has_job(name));
        }
    } else if earlier.is_some() {
        sealing.abandon_sealing(step.now, &protection_rule_key(&rule));
        remove_object(step, &mut state.objects, Kind::ProtectionRule, &protection_rule_key(&rule));
    } else {
        return Err(Reason::UNKNOWN_OBJECT_NAME.because("no rule has this pattern and OBJTYPE"));
    }
    enforce_protection(&state.objects, &mut state.protection);
    Ok(awaited)
}

/// Puts the stored rules in force.
pub fn enforce_protection(objects: &Objects, protection: &mut Protection) {
    protection.rules = ProtectionRules::new(objects.iter(Kind::ProtectionRule));
}

/// At a start, begins sealing again for each rule that has SEALED(NO).
pub fn resume_sealing(step: &mut Step, state: &mut State, channels: &mut Channels, sealing: &mut Sealing) {
    let unsealed = state.objects.iter(Kind::ProtectionRule).filter(|rule| rule.integer(Attribute::SEALED) == 0);
    Vec::from_iter(unsealed.cloned()).iter().for_each(|rule| plan_sealing(step, state, channels, sealing, rule));
}

/// Restarts the jobs that waited for a key which is now available.
pub fn resume_sealing_with_keys(step: &mut Step, state: &mut State, channels: &mut Channels, sealing: &mut Sealing) {
    let jobs = sealing.jobs.iter();
    let ready =
        jobs.filter(|(_, job)| job.backlog.is_none() && require_key(&state.qmgr, &state.protection, &job.key).is_ok());
    let rules = ready.filter_map(|(name, _)| state.objects.get(Kind::ProtectionRule, name).cloned());
    Vec::from_iter(rules).iter().for_each(|rule| plan_sealing(step, state, channels, sealing, rule));
}

fn plan_sealing(step: &mut Step, state: &mut State, channels: &mut Channels, sealing: &mut Sealing, rule: &Attributes) {
    let (name, key, coverage) =
        (protection_rule_key(rule), Arc::<str>::from(rule.text(Attribute::KEY)), coverage_of(state, rule));
    let backlog = mark_covered(
        step,
        state,
        channels,
        &coverage,
        require_key(&state.qmgr, &state.protection, &key).is_ok().then_some(&key),
    );
    if !state.qmgr.journaled {
        return set_status(step, &mut state.objects, Kind::ProtectionRule, &name, Attribute::SEALED, 1);
    }
    let waiters = sealing.jobs.remove(&name).map(|job| job.waiters).unwrap_or_default();
    let (pattern, due) = (rule.text(Attribute::PROTECT).to_owned(), Some(step.now.steady));
    let job = Job { pattern, key, coverage, backlog, step: SealingStep::Rewrite, due, waiters, obstacle: None };
    sealing.jobs.insert(name, job);
}

/// Takes the job that is due one step further. Whoever waits for it is answered only if it is held up.
pub fn rewrite_next(
    step: &mut Step,
    state: &mut State,
    sealing: &mut Sealing,
    read: impl FnMut(ContentId) -> Result<Message, Failure>,
) -> Option<CommandOutcome> {
    let name = sealing.next()?.1.clone();
    let mut job = sealing.jobs.remove(&name)?;
    if state.objects.get(Kind::ProtectionRule, &name).is_none() {
        let deleted = Reason::UNKNOWN_OBJECT_NAME.because("the rule was deleted before all was sealed");
        return Some(CommandOutcome { waiters: job.waiters, outcome: Err(deleted) });
    }
    let rewritten = rewrite_some(step, state, &mut job, read);
    job.due = Some(step.now.steady);
    if matches!(rewritten, Ok(true)) {
        job.step = SealingStep::BeginErasure;
    }
    let held_up = rewritten.err().map(|failure| report_obstacle(step.now, &mut state.outbox, &mut job, failure));
    sealing.jobs.insert(name, job);
    held_up
}

/// Rewrites the next part of the job's backlog, and says whether the backlog is finished.
fn rewrite_some(
    step: &mut Step,
    state: &mut State,
    job: &mut Job,
    mut read: impl FnMut(ContentId) -> Result<Message, Failure>,
) -> Result<bool, Failure> {
    let Some(backlog) = &mut job.backlog else {
        return require_key(&state.qmgr, &state.protection, &job.key).map(|()| false);
    };
    let mut bytes = 0;
    while bytes < STEP_BYTES {
        bytes += RECORD_BYTES;
        if let Some(&(content, is_known)) = backlog.contents.last() {
            match state.store.holds(content).then(|| read(content)) {
                Some(Ok(mut message)) => {
                    bytes += message.length();
                    if message.protection.is_none() && (is_known || job.coverage.covers_message(&message)) {
                        if let Err(failure) = require_key(&state.qmgr, &state.protection, &job.key) {
                            job.backlog = None;
                            return Err(failure);
                        }
                        claim_disk_to_seal(step, &mut state.disk, &message)?;
                        message.protection = Some(Arc::clone(&job.key));
                        step.changes.set(content.0, Stored::Content(Arc::new(message)));
                    }
                }
                // A message that cannot be opened because its key is missing is sealed already.
                Some(Err(failure)) if failure.reason != Reason::SECURITY_ERROR => return Err(failure),
                _ => {}
            }
            backlog.contents.pop();
        } else if let Some(topic) = backlog.retained.last() {
            if let Some(retained) = state.retained.get(topic).filter(|it| it.stored && it.locked.is_none()) {
                let (id, publication) = (retained.id, retained.publication.clone());
                bytes += publication.message.length() + topic.len();
                claim_disk_to_seal(step, &mut state.disk, &publication.message)?;
                step.changes.set(id, Stored::Retained(publication));
            }
            backlog.retained.pop();
        } else {
            *backlog = Backlog::default();
            return Ok(true);
        }
    }
    Ok(false)
}

fn claim_disk_to_seal(step: &mut Step, disk: &mut DiskSpace, message: &Message) -> Result<(), Failure> {
    let bytes = RECORD_BYTES + borsh::object_length(message).unwrap_or(0);
    if disk.claim(&mut step.claim, bytes as u64, DiskNeed::Message) {
        return Ok(());
    }
    Err(Reason::RESOURCE_PROBLEM.because("the disk has no room for the sealed messages; free some space"))
}

pub fn process_erasure_progress(
    step: &mut Step,
    objects: &mut Objects,
    outbox: &mut Outbox,
    sealing: &mut Sealing,
    name: String,
    progress: &Poll<Result<(), String>>,
) -> Option<CommandOutcome> {
    let mut job = sealing.jobs.remove(&name)?;
    let held_up = match progress {
        Poll::Pending => {
            job.due = Some(step.now.steady + ERASURE_POLL);
            None
        }
        Poll::Ready(Err(why)) => {
            Some(report_obstacle(step.now, outbox, &mut job, Reason::RESOURCE_PROBLEM.because(why.clone())))
        }
        Poll::Ready(Ok(())) => return Some(finish_sealing(step, objects, outbox, &name, job)),
    };
    sealing.jobs.insert(name, job);
    held_up
}

fn report_obstacle(now: Now, outbox: &mut Outbox, job: &mut Job, Failure { reason, cause }: Failure) -> CommandOutcome {
    job.due = job.backlog.is_some().then_some(now.steady + RETRY);
    let cause = format!(
        "PROTECT({:?}) is in force, but plain text from before it remains, and will be sealed when this is put \
         right: {cause}",
        job.pattern
    );
    if job.obstacle.replace(cause.clone()).as_ref() != Some(&cause) {
        outbox.log(cause.clone());
    }
    CommandOutcome { waiters: mem::take(&mut job.waiters), outcome: Err(reason.because(cause)) }
}

fn finish_sealing(step: &mut Step, objects: &mut Objects, outbox: &mut Outbox, name: &str, job: Job) -> CommandOutcome {
    set_status(step, objects, Kind::ProtectionRule, name, Attribute::SEALED, 1);
    if job.waiters.is_empty() {
        let line = format!("all that was queued before PROTECT({:?}) is sealed", job.pattern);
        outbox.log(line);
    }
    CommandOutcome { waiters: job.waiters, outcome: Ok(()) }
}

pub fn mark_if_covered(
    qmgr: &QueueManager,
    protection: &Protection,
    sealing: &Sealing,
    content: ContentId,
    mut message: Message,
) -> Message {
    for job in sealing.jobs.values() {
        let contents = job.backlog.as_ref().map_or(&[][..], |backlog| &backlog.contents);
        if message.protection.is_none()
            && let Ok(at) = contents.binary_search_by(|(listed, _)| content.cmp(listed))
            && (contents[at].1 || job.coverage.covers_message(&message))
            && require_key(qmgr, protection, &job.key).is_ok()
        {
            message.protection = Some(Arc::clone(&job.key));
        }
    }
    message
}
