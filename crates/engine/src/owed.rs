//! The queue manager's own messages that cannot be put yet: reports, PCF replies, triggers and dead letters.
//!
//! What caused one of these has been accepted, so a want of disk or memory may delay it but not lose it. Each waits in
//! a line for its queue, in order. A line is tried again when that queue has lost a message, when the writes that were
//! under way have ended, and otherwise once a second.

mod keeping_room;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use super::command_replies::Replies;
use super::command_server::Postponed;
use super::memory::Tier;
use super::owed_reports::OwedReport;
use super::queue::QueueId;
use super::resolve::{Address, Path};
use super::room::{Need, is_shortage};
use super::shelf::Entry;
use super::stop::Keep;
use super::trigger::Firing;
use super::{ContentId, Engine, Notice};
pub(super) use keeping_room::KeepingRoom;
use openmqi_abi::{Failure, MQNPM_CLASS_HIGH};
use openmqi_admin::Attribute;
use openmqi_model::Message;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const FOR_DEAD_LETTER: Allowance = Allowance { disk: Need::Bookkeeping, memory: MemoryAllowance::Replacement };

/// How far into the reserves of disk and memory one of the queue manager's own messages may go.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub disk: Need,
    pub memory: MemoryAllowance,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MemoryAllowance {
    /// The first reserve.
    Reserve,
    /// That, and one message beyond it if this goes straight to the disk or to an empty queue. So a reader who keeps
    /// reading gets all that it is owed.
    OneBeyond,
    /// It takes the place of a message that is freed in the same step.
    Replacement,
}

pub(super) enum OwedItem {
    Report(Box<OwedReport>),
    Replies(Box<Replies>),
    /// So many trigger messages for one queue.
    Triggers(Firing, usize),
    /// One for a message that has left its queue and the journal already.
    DeadLetter(Path, Box<Message>),
}

/// Why an item is still owed.
pub(super) enum Delay {
    Loading(ContentId),
    Refused(Failure),
}

/// Names a line. The kinds wait for different things, so they do not hold each other up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineId {
    /// `None` if the address leads nowhere.
    pub queue: Option<QueueId>,
    pub kind: LineKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LineKind {
    Reports { persistent: bool },
    Replies { persistent: bool },
    Triggers,
    DeadLetters,
}

#[derive(Default)]
struct Line {
    items: VecDeque<OwedItem>,
    state: LineState,
    /// When its queue last took one of its replies, on the steady clock.
    moved_at: Duration,
    is_logged: bool,
}

#[derive(Default)]
enum LineState {
    #[default]
    Due,
    Loading(ContentId),
    Refused {
        failure: Failure,
        depth: usize,
        had_writes: bool,
    },
}

#[derive(Default)]
pub(super) struct Owed {
    lines: BTreeMap<LineId, Line>,
    /// Requests that the command server has taken and will serve once there is room for their answers.
    pub postponed: Vec<Postponed>,
    /// One set of replies at a time may be outside the memory account, and holds a clone of this.
    pub uncharged: Arc<()>,
    keeping: keeping_room::Keeping,
    /// When whatever waits for room is next tried.
    pub due: Option<Duration>,
}

impl Owed {
    #[inline]
    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn has_line(&self, line: LineId) -> bool {
        self.lines.contains_key(&line)
    }

    pub fn waits_for(&self, queue: QueueId) -> bool {
        self.lines.keys().any(|line| line.queue == Some(queue))
    }

    /// The messages whose reports are owed.
    pub fn causes_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let items = self.lines.values_mut().flat_map(|line| &mut line.items);
        items.filter_map(|item| if let OwedItem::Report(report) = item { Some(&mut report.cause) } else { None })
    }

    pub fn items_mut(&mut self, line: LineId) -> impl DoubleEndedIterator<Item = &mut OwedItem> {
        self.lines.get_mut(&line).into_iter().flat_map(|line| &mut line.items)
    }
}

impl Engine {
    /// Stages a message that the queue manager has made. A failure stages nothing.
    pub(super) fn stage_own(&mut self, path: Path, message: Message, allowance: Allowance) -> Result<(), Failure> {
        self.admit_to(path, &message)?;
        self.check_length(&message)?;
        if let Err(refusal) = self.memory.require_to_stage(&message)
            && !self.may_pass_reserve(path.base, &message, allowance.memory)
        {
            return Err(refusal);
        }
        let mut message = Arc::new(message);
        self.protect_own(path, &mut message)?;
        let mut entry = self.new_entry(message);
        entry.label.need = allowance.disk;
        self.hold_room_to_keep(path.base, &mut entry)?;
        self.stage(path.base, entry)
    }

    fn may_pass_reserve(&self, queue: QueueId, message: &Message, allowance: MemoryAllowance) -> bool {
        let Ok(queue) = self.queues.get(queue) else { return false };
        let is_stored = self.config.journaled && queue.is_durable() && message.descriptor.is_persistent();
        let is_alone = self.undurable.is_empty() && self.arrivals.is_empty();
        match allowance {
            MemoryAllowance::Reserve => false,
            MemoryAllowance::OneBeyond => {
                (queue.depth() == 0 || is_stored && is_alone) && self.memory.require(Tier::Definition, "", 0).is_ok()
            }
            MemoryAllowance::Replacement => true,
        }
    }

    /// Stages a dead letter that takes the place of a message which is freed, or owes it while the disk is full.
    pub(super) fn stage_or_owe_dead_letter(&mut self, path: Path, letter: Message) -> Result<(), Failure> {
        match self.stage_own(path, letter.clone(), FOR_DEAD_LETTER) {
            Err(failure) if is_shortage(&failure) => {
                self.memory.charge_message(&letter);
                let line = LineId { queue: Some(path.base), kind: LineKind::DeadLetters };
                self.owe(line, OwedItem::DeadLetter(path, Box::new(letter)));
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn send_owed_dead_letter(&mut self, path: Path, letter: &Message) -> Result<(), Failure> {
        match self.stage_own(path, letter.clone(), FOR_DEAD_LETTER) {
            Err(failure) if !is_shortage(&failure) => {
                let id = letter.descriptor.message_id;
                self.notices.push_back(Notice::Log(format!("the dead letter for message {id} is lost: {failure}")));
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub(super) fn line_to(&self, to: Address, kind: LineKind) -> LineId {
        LineId { queue: self.path_to(to).ok().map(|(path, _)| path.base), kind }
    }

    /// Puts an item at the end of its line.
    pub(super) fn owe(&mut self, line: LineId, item: OwedItem) {
        // The engine would not hear of the gets that a lane serves.
        line.queue.into_iter().for_each(|queue| self.recall_lane_of(queue));
        self.owed.lines.entry(line).or_default().items.push_back(item);
        self.schedule_retry();
    }

    pub(super) fn schedule_retry(&mut self) {
        self.owed.due.get_or_insert(self.now.steady + RETRY_INTERVAL);
    }

    /// Tries each line for which something has changed, and says whether there was any.
    pub(super) fn send_due_lines(&mut self) -> bool {
        let is_due = |id: LineId, line: &Line| match line.state {
            LineState::Due => true,
            LineState::Loading(content) => self.store.loaded.as_ref().is_some_and(|(loaded, _)| *loaded == content),
            LineState::Refused { depth, had_writes, .. } => {
                had_writes && self.undurable.is_empty() || self.depth_at(id) < depth
            }
        };
        let due: Vec<_> = self.owed.lines.iter().filter(|(id, line)| is_due(**id, line)).map(|(id, _)| *id).collect();
        due.iter().for_each(|&id| self.send_line(id));
        !due.is_empty()
    }

    /// Sends its items, each as a step of its own, until one must wait.
    fn send_line(&mut self, id: LineId) {
        while let Some(line) = self.owed.lines.get_mut(&id) {
            let Some(mut item) = line.items.pop_front() else {
                self.owed.lines.remove(&id);
                return;
            };
            let mut moved_at = line.moved_at;
            let outcome = match &mut item {
                OwedItem::Report(report) => self.send_owed_report(report),
                OwedItem::Replies(replies) => self.send_owed_replies(replies, &mut moved_at).map_err(Delay::Refused),
                OwedItem::Triggers(firing, count) => self.send_owed_triggers(firing, count).map_err(Delay::Refused),
                OwedItem::DeadLetter(path, letter) => self.send_owed_dead_letter(*path, letter).map_err(Delay::Refused),
            };
            self.settle();
            self.conclude(None);
            let (depth, had_writes) = (self.depth_at(id), !self.undurable.is_empty());
            let line = self.owed.lines.entry(id).or_default();
            line.moved_at = moved_at;
            line.state = match outcome {
                Ok(()) => continue,
                Err(Delay::Loading(content)) => LineState::Loading(content),
                Err(Delay::Refused(failure)) => LineState::Refused { failure, depth, had_writes },
            };
            return line.items.push_front(item);
        }
    }

    fn depth_at(&self, line: LineId) -> usize {
        line.queue.and_then(|queue| self.queues.get(queue).ok()).map_or(0, |queue| queue.depth())
    }

    /// Room may have come without the engine hearing of it, so everything that waits for some is tried.
    pub(super) fn retry_owed(&mut self) {
        self.owed.due = None;
        for (id, line) in &mut self.owed.lines {
            let LineState::Refused { failure, .. } = &line.state else { continue };
            if !std::mem::replace(&mut line.is_logged, true) {
                let what = match id.kind {
                    LineKind::Reports { .. } => "reports",
                    LineKind::Replies { .. } => "PCF replies",
                    LineKind::Triggers => "trigger messages",
                    LineKind::DeadLetters => "dead letters",
                };
                let queue = id.queue.and_then(|queue| self.queues.get(queue).ok());
                let queue = queue.map_or_else(|| "the dead-letter queue".into(), |queue| queue.name.to_string());
                self.notices.push_back(Notice::Log(format!("{what} for {queue} are waiting: {}", failure.cause)));
            }
            line.state = LineState::Due;
        }
        self.serve_postponed();
        self.retry_ceiling();
        self.retry_keeping_room();
        if self.owed.has_lines() {
            self.schedule_retry();
        }
    }

    /// For a clean stop: stores what is owed and not persistent, if the stop keeps such messages on its queue.
    /// Gives the number for which there is no room.
    pub(super) fn keep_owed(&mut self, keep: Keep) -> usize {
        let (mut lines, mut unsaved) = (std::mem::take(&mut self.owed.lines), 0);
        for (id, line) in &mut lines {
            if !id.queue.is_some_and(|queue| self.is_kept_by(keep, queue)) {
                continue;
            }
            for item in &mut line.items {
                unsaved += match item {
                    OwedItem::Report(report) => usize::from(!self.keep_owed_report(report)),
                    OwedItem::Replies(replies) => self.store_replies(replies, Need::Bookkeeping),
                    // A trigger monitor's open after the restart triggers afresh.
                    OwedItem::Triggers(..) => 0,
                    OwedItem::DeadLetter(..) => 1,
                };
            }
        }
        // The disk space that they hold must not go to other messages.
        self.owed.lines = lines;
        self.keep_requests(keep);
        unsaved
    }

    pub(super) fn is_kept_by(&self, keep: Keep, queue: QueueId) -> bool {
        let Ok(queue) = self.queues.get(queue) else { return false };
        let is_high = queue.attributes.integer(Attribute::NPMCLASS) == MQNPM_CLASS_HIGH;
        self.config.journaled && queue.is_durable() && (keep == Keep::Everything || is_high)
    }
}
