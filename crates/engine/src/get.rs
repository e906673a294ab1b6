//! MQGET: choosing a message, browsing, truncation and taking.

use std::sync::Arc;

use super::claims::{MARKING, Reader};
use super::connection::{Selection, Target};
use super::context::SavedContext;
use super::delivery::form_for;
use super::memory::MARK_BYTES;
use super::owed_reports::Removal;
use super::queue::{Queue, QueueId};
use super::reports::Occasion;
use super::resolve::Path;
use super::search::{GROUPING, Search};
use super::segments::{Joined, Piece};
use super::sequence::{Manner, Progress, Side, Unfinished};
use super::shelf::{Label, Position, Shelf, Wanted};
use super::work::Arrival;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::Attribute;
use openmqi_model::Group;
use openmqi_model::rfh2::{self, Form};
use openmqi_protocol::{Answer, Get, GetOptions, Got, MatchOptions, OpenOptions, Success};

/// The options whose effect outlasts the call.
const REMEMBERED: GetOptions = MARKING.union(GetOptions::LOCK).union(GetOptions::LOGICAL_ORDER);

/// How one look at the queue ended.
pub(super) enum Attempt {
    Done(Success),
    Empty(QueueId),
    /// The message is being read from disk.
    Loading,
}

/// What a get needs to know of its handle.
struct Reading {
    path: Path,
    cursor: Option<Position>,
    progress: Option<Arc<Progress>>,
    cooperates: bool,
    saves_context: bool,
    selection: Option<Arc<Selection>>,
    form: Form,
}

/// A message that a get has chosen.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub position: Position,
    /// The connection, if this is its own uncommitted put.
    pub putter: Option<ConnectionId>,
}

impl Engine {
    /// `None` means that the get waits.
    pub(super) fn get(&mut self, id: ConnectionId, mut get: Box<Get>) -> Result<Option<Success>, Failure> {
        check_options(&get)?;
        if get.options.contains(GetOptions::UNLOCK) {
            return self.unlock_on_request(id, &get).map(Some);
        }
        if get.options.contains(GetOptions::MARK_BROWSE_HANDLE) {
            self.require_relief(id, "the mark", MARK_BYTES)?;
        }
        let decided = GetOptions::NO_SYNCPOINT | GetOptions::SYNCPOINT_IF_PERSISTENT | GetOptions::BROWSING;
        if !get.options.intersects(decided) && self.has_syncpoint_by_default(id) {
            get.options |= GetOptions::SYNCPOINT;
        }
        if get.options.contains(GetOptions::BROWSE_FIRST) {
            self.readable_path(id, &get)?;
            if let Some(open) = self.connection_mut(id).open_queue_mut(get.handle) {
                open.cursor = None;
                if let Some(progress) = open.progress.as_mut().map(Arc::make_mut) {
                    (progress.browsing, progress.group_start) = (None, None);
                }
            }
        }
        let patience = self.patience_of(&get);
        self.pursue(id, get, patience)
    }

    pub(super) fn attempt_get(&mut self, id: ConnectionId, get: &Get) -> Result<Attempt, Failure> {
        let attempt = self.look(id, get);
        // A consumer's empty queue must not drop what the next consumer has had read so far.
        if !matches!(attempt, Ok(Attempt::Loading | Attempt::Empty(_))) {
            self.store.unpin(id);
        }
        attempt
    }

    #[inline(always)]
    fn look(&mut self, id: ConnectionId, get: &Get) -> Result<Attempt, Failure> {
        let Reading { path, cursor, progress, cooperates, saves_context, selection, form } =
            self.readable_path(id, get)?;
        let (queue, reader) = (path.base, Reader { connection: id, handle: get.handle });
        if !self.lanes.is_empty() {
            self.recall_lane_of(queue);
        }
        let wanted = Wanted { selection: selection.as_ref().map(|selection| selection.id), ..Wanted::by(get) };
        let after = cursor.filter(|_| get.options.contains(GetOptions::BROWSE_NEXT));
        let mut search = Search { get, reader, cooperates, now: self.now, wanted, cursor, after, begun: None };
        let has_progress = progress.is_some();
        if has_progress || get.options.contains(GetOptions::LOGICAL_ORDER) {
            search.follow(progress.as_deref())?;
        }
        drop(progress);
        if has_progress && get.options.intersects(GetOptions::BROWSE_FIRST | GetOptions::BROWSE_NEXT) {
            self.unlock(queue, reader);
        }
        let (chosen, mut message, label, queue_name) = loop {
            let Some(chosen) = self.choose(queue, &search)? else {
                if cooperates && get.options.contains(GetOptions::UNMARKED_BROWSE_MSG | GetOptions::WAIT) {
                    self.await_lapse(queue);
                }
                return Ok(Attempt::Empty(queue));
            };
            let holder = self.queues.get_mut(queue)?;
            let queue_name = holder.name;
            let entry = shelf_of(holder, chosen).get(chosen.position).expect("it was just chosen");
            let Some(message) = self.store.message_of(entry, id)? else { return Ok(Attempt::Loading) };
            let label = Label::clone(&entry.label);
            match &selection {
                Some(selection) if !self.selects(&selection.selector, &message, &label) => {
                    shelf_of(self.queues.get_mut(queue)?, chosen).turn_down(selection.id, chosen.position);
                }
                _ => break (chosen, message, label, queue_name),
            }
        };

        let syncpoint = get.is_under_syncpoint(label.persistent);
        // `pieces` stays empty for the usual get, which takes one message and reports nothing.
        let (mut pieces, mut warning) = (Vec::new(), None);
        if get.options.contains(GetOptions::COMPLETE_MSG) && message.descriptor.group.is_segment() {
            let segments = search.segments(self.queues.get(queue)?, chosen, &label.group()).expect("all were there");
            if segments.len() > 1 && !get.is_browse() {
                self.check_own_unit_of_work(id, label.persistent, syncpoint)?;
            }
            let Some(joined) = self.join(id, queue, segments)? else { return Ok(Attempt::Loading) };
            Joined { message, pieces, warning } = joined;
        } else if Occasion::Delivery.is_asked_by(&label) && form != Form::AsStored {
            pieces.push(Piece { chosen, message: Arc::clone(&message), label: label.clone() });
        }
        let manner = Manner { logical: get.is_in_logical_order(), syncpoint, persistent: label.persistent };
        if let Some(begun) = search.begun.filter(|_| !get.is_browse()) {
            warning = warning.or(begun.check(&message.descriptor.group, manner, Side::Getting)?);
        }

        let context = (saves_context && !get.is_browse()).then(|| Arc::new(SavedContext::new(&message, &label)));
        // Properties and an MQMDE change the length, and so whether the message fits. Any other is personalised once
        // it is taken, which saves copying it.
        let extended = label.group.is_some() && get.grouping.short_descriptor;
        let early = extended || message.published.is_some() || rfh2::needs_presenting(&message);
        if early {
            let own = Arc::make_mut(&mut message);
            self.personalise(own, &label, form);
            if extended {
                own.add_extension(self.attributes.integer(Attribute::CCSID));
            }
        }
        let (length, room) = (message.body.len(), get.buffer_length as usize);
        self.connection(id).check_fits_channel(length.min(room))?;
        let accepted = length <= room || get.options.contains(GetOptions::ACCEPT_TRUNCATED_MSG);
        if accepted && !get.is_browse() {
            if pieces.is_empty() {
                self.take(id, queue, chosen, syncpoint)?;
            } else {
                self.take_pieces(id, queue, &pieces, syncpoint)?;
            }
        }
        if accepted && (has_progress || label.group.is_some() || get.options.intersects(REMEMBERED)) {
            let positions = pieces.iter().skip(1).map(|piece| piece.chosen.position);
            let positions: Vec<_> = [chosen.position].into_iter().chain(positions).collect();
            self.note_progress(queue, &search, &positions, message.descriptor.group, manner);
        }
        let own = Arc::make_mut(&mut message);
        if !early {
            self.personalise(own, &label, form);
        }
        own.body.truncate(room);
        if get.is_browse() || saves_context {
            self.note_get(id, get, accepted.then_some(chosen.position), context);
        }

        if length > room {
            let reason = if accepted { Reason::TRUNCATED_MSG_ACCEPTED } else { Reason::TRUNCATED_MSG_FAILED };
            warning = Some(reason.because(format!("the message has {length} bytes and the buffer {room}")));
        }
        let got = Got { message, length: length as u32, queue: queue_name, token: chosen.position.token() };
        Ok(Attempt::Done(Success { answer: Answer::Got(Box::new(got)), warning }))
    }

    /// MQGMO_UNLOCK, whose answer holds no message.
    fn unlock_on_request(&mut self, id: ConnectionId, get: &Get) -> Result<Success, Failure> {
        let queue = self.readable_path(id, get)?.path.base;
        let had_lock = self.unlock(queue, Reader { connection: id, handle: get.handle });
        let warning = (!had_lock).then(|| Reason::NO_MSG_LOCKED.because("the handle has no message locked"));
        let got = Got { message: Arc::default(), length: 0, queue: self.queues.get(queue)?.name, token: [0; 16] };
        Ok(Success { answer: Answer::Got(Box::new(got)), warning })
    }

    pub(super) fn check_get(&self, id: ConnectionId, get: &Get) -> Result<(), Failure> {
        check_options(get)?;
        self.readable_path(id, get).map(drop)
    }

    /// The queue and the form of properties, if the get may go ahead and its handle asks for nothing more.
    pub(super) fn plain_reading(&self, id: ConnectionId, get: &Get) -> Option<(QueueId, Form)> {
        let reading = check_options(get).and_then(|()| self.readable_path(id, get)).ok()?;
        let is_plain = reading.progress.is_none() && reading.selection.is_none() && !reading.saves_context;
        is_plain.then_some((reading.path.base, reading.form))
    }

    /// Checks that the get may go ahead.
    #[inline(always)]
    fn readable_path(&self, id: ConnectionId, get: &Get) -> Result<Reading, Failure> {
        let object = self.connection(id).object(get.handle)?;
        if get.options.intersects(GetOptions::BROWSING | GetOptions::UNDER_CURSOR | GetOptions::UNLOCK) {
            object.require(OpenOptions::BROWSE, Reason::NOT_OPEN_FOR_BROWSE)?;
        }
        if !get.options.intersects(GetOptions::BROWSING | GetOptions::UNLOCK) {
            object.require(OpenOptions::INPUT, Reason::NOT_OPEN_FOR_INPUT)?;
        }
        let Target::Queue(open) = &object.target else { unreachable!("only a queue can be open for reading") };
        self.fail_if_quiescing(get.options.contains(GetOptions::FAIL_IF_QUIESCING))?;
        let cooperates = object.options.contains(OpenOptions::CO_OP);
        if get.options.intersects(GetOptions::MARK_BROWSE_CO_OP | GetOptions::UNMARK_BROWSE_CO_OP) && !cooperates {
            return Err(Reason::OPTIONS_ERROR.because("a co-operative mark needs a handle opened with MQOO_CO_OP"));
        }
        let (is_moving, mut property_control) = (object.options.contains(OpenOptions::MOVING), None);
        for queue in open.path.queues() {
            let queue = self.queues.get(queue)?;
            property_control.get_or_insert(queue.attributes.integer(Attribute::PROPCTL));
            if queue.attributes.integer(Attribute::GET) == MQQA_GET_INHIBITED {
                return Err(Reason::GET_INHIBITED.because(format!("{} has GET(DISABLED)", queue.name)));
            }
        }
        Ok(Reading {
            path: open.path,
            cursor: open.cursor,
            progress: open.progress.clone(),
            cooperates,
            saves_context: object.options.contains(OpenOptions::SAVE_ALL_CONTEXT),
            selection: open.selection.clone().filter(|_| !get.options.intersects(GetOptions::UNDER_CURSOR)),
            form: if is_moving { Form::AsStored } else { form_for(get, property_control.unwrap_or_default()) },
        })
    }

    /// Finds the message to return, discarding the expired ones that it would otherwise have been.
    #[inline(always)]
    fn choose(&mut self, from: QueueId, search: &Search) -> Result<Option<Chosen>, Failure> {
        let (id, get, wanted, mut after) = (search.reader.connection, search.get, &search.wanted, search.after);
        loop {
            let queue = self.queues.get_mut(from)?;
            let chosen = if get.options.intersects(GetOptions::UNDER_CURSOR) {
                let position = search.cursor.filter(|&position| queue.ready.get(position).is_some());
                let gone = || Reason::NO_MSG_UNDER_CURSOR.because("no message was browsed, or it has gone since");
                Chosen { position: position.ok_or_else(gone)?, putter: None }
            } else {
                let ready = queue.ready.find(wanted, after).map(|position| Chosen { position, putter: None });
                let own = queue.uncommitted.get_mut(&id).and_then(|shelf| {
                    let position = shelf.find(wanted, after)?;
                    let visible = get.is_under_syncpoint(shelf.get(position)?.label.persistent);
                    visible.then_some(Chosen { position, putter: Some(id) })
                });
                let Some(first) = ready.into_iter().chain(own).min_by_key(|chosen| chosen.position) else {
                    return Ok(None);
                };
                first
            };
            let shelf = chosen.putter.and_then(|id| queue.uncommitted.get(&id)).unwrap_or(&queue.ready);
            let label = &shelf.get(chosen.position).expect("it was just found").label;
            if self.now.has_passed(label.expires) {
                let mut expired = shelf_of(queue, chosen).remove(chosen.position).expect("it was just found");
                // Nobody may hear of a put that can still be backed out.
                if chosen.putter.is_some() {
                    expired.label.report = MQRO_NONE;
                }
                if self.is_auditing() {
                    self.audit_expiry(from, &expired.label);
                }
                self.discard_expired(chosen.position, expired);
            } else if queue.ready.claims.is_empty() && !get.options.intersects(GROUPING)
                || search.admits(queue, chosen, label)?
            {
                return Ok(Some(chosen));
            } else {
                after = Some(chosen.position);
            }
        }
    }

    /// Takes all of them or none, and confirms the delivery of those that ask.
    fn take_pieces(
        &mut self,
        id: ConnectionId,
        queue: QueueId,
        pieces: &[Piece],
        syncpoint: bool,
    ) -> Result<(), Failure> {
        // Taking a dead letter does not deliver it.
        let is_confirmed = |piece: &&Piece| {
            Occasion::Delivery.is_asked_by(&piece.label)
                && piece.message.descriptor.data.format.0 != *MQFMT_DEAD_LETTER_HEADER
        };
        if syncpoint {
            self.check_room_in_unit_of_work(id, pieces.len() + pieces.iter().filter(is_confirmed).count())?;
        }
        for piece in pieces {
            if !is_confirmed(&piece) {
                self.take(id, queue, piece.chosen, syncpoint)?;
                continue;
            }
            let Chosen { position, putter } = piece.chosen;
            let entry =
                shelf_of(self.queues.get_mut(queue)?, piece.chosen).remove(position).expect("it was just chosen");
            if syncpoint {
                self.hold_with_report(id, Arrival { queue, position, entry }, &piece.message, putter.is_some())?;
            } else {
                self.remove_with_report(Removal::Delivered, position, entry, &piece.message);
            }
        }
        Ok(())
    }

    /// Moves the handle along its group, and changes its lock and marks. `positions` are those of what it was given.
    fn note_progress(&mut self, queue: QueueId, search: &Search, positions: &[Position], item: Group, manner: Manner) {
        let (get, Reader { connection: id, handle }) = (search.get, search.reader);
        self.unlock(queue, search.reader);
        if get.options.intersects(MARKING | GetOptions::LOCK) {
            self.claim(queue, search.reader, get.options, positions);
        }
        if !get.is_browse() {
            self.advance(id, handle, Side::Getting, item, manner);
        } else if manner.logical
            && let Some(progress) = self.progress_mut(id, handle)
        {
            if progress.browsing.is_none() {
                progress.group_start = Some(positions[0]);
            }
            progress.browsing = Unfinished::after(item, manner);
        }
    }

    fn take(&mut self, id: ConnectionId, queue: QueueId, chosen: Chosen, syncpoint: bool) -> Result<(), Failure> {
        if syncpoint {
            self.grow_unit_of_work(id, 1)?;
        }
        let position = chosen.position;
        let entry = shelf_of(self.queues.get_mut(queue)?, chosen).remove(position).expect("it was just chosen");
        // A unit of work that gets its own put leaves nothing behind, whichever way it ends.
        if syncpoint && chosen.putter.is_none() {
            self.hold(id, Arrival { queue, position, entry });
        } else {
            self.store.drop_entry(position, &entry);
        }
        Ok(())
    }

    /// Moves the cursor and saves the context. `position` is `None` if the buffer was too short.
    fn note_get(
        &mut self,
        id: ConnectionId,
        get: &Get,
        position: Option<Position>,
        context: Option<Arc<SavedContext>>,
    ) {
        let Some(open) = self.connection_mut(id).open_queue_mut(get.handle) else { return };
        if get.is_browse() {
            open.cursor = position.or(open.cursor);
            open.saved_context = None;
        } else if position.is_some() {
            open.saved_context = context;
        }
    }
}

pub(super) fn shelf_of(queue: &mut Queue, chosen: Chosen) -> &mut Shelf {
    chosen.putter.and_then(|id| queue.uncommitted.get_mut(&id)).unwrap_or(&mut queue.ready)
}

fn check_options(get: &Get) -> Result<(), Failure> {
    use GetOptions as G;
    let syncpoint = G::SYNCPOINT | G::SYNCPOINT_IF_PERSISTENT;
    get.options.check(&[
        syncpoint | G::NO_SYNCPOINT,
        syncpoint | G::BROWSING,
        G::BROWSING | G::UNDER_CURSOR,
        G::PROPERTIES,
    ])?;
    if get.options.contains(G::WAIT) && get.wait_interval < MQWI_UNLIMITED {
        return Err(Reason::WAIT_INTERVAL_ERROR.because(format!("WaitInterval cannot be {}", get.wait_interval)));
    }
    if get.options.contains(G::PROPERTIES_IN_HANDLE) && !get.has_message_handle {
        return Err(Reason::HMSG_ERROR.because("MQGMO_PROPERTIES_IN_HANDLE needs a MsgHandle, in a version-4 MQGMO"));
    }
    get.match_options.check(&[]).map_err(|failure| Reason::MATCH_OPTIONS_ERROR.because(failure.cause))?;
    let by_group = MatchOptions::GROUP_ID | MatchOptions::MSG_SEQ_NUMBER | MatchOptions::OFFSET;
    if get.grouping.short_options && get.options.contains(G::LOGICAL_ORDER) {
        return Err(Reason::WRONG_GMO_VERSION.because("MQGMO_LOGICAL_ORDER needs an MQGMO of version 2 or later"));
    }
    if get.grouping.short_descriptor
        && (get.options.contains(G::LOGICAL_ORDER) || get.match_options.intersects(by_group))
    {
        return Err(Reason::WRONG_MD_VERSION.because("logical order, and matching group fields, need a version-2 MQMD"));
    }
    let claiming = MARKING | G::LOCK | G::UNMARKED_BROWSE_MSG;
    if get.options.intersects(claiming | G::UNLOCK | G::COMPLETE_MSG | G::SET_SIGNAL | G::MARK_SKIP_BACKOUT) {
        check_rarer_options(get.options, claiming)?;
    }
    Ok(())
}

fn check_rarer_options(options: GetOptions, claiming: GetOptions) -> Result<(), Failure> {
    use GetOptions as G;
    let refuse = |some: G, why| Err(Reason::OPTIONS_ERROR.because(format!("{} {why}", (options & some).names())));
    let (of_zos, marks) = (G::SET_SIGNAL | G::MARK_SKIP_BACKOUT, claiming - G::LOCK);
    if options.intersects(of_zos) {
        refuse(of_zos, "is for z/OS only")
    } else if options.contains(G::UNLOCK) && !(G::UNLOCK | G::NO_SYNCPOINT).contains(options) {
        refuse(G::UNLOCK, "goes with no other option but MQGMO_NO_SYNCPOINT")
    } else if options.intersects(claiming) && !options.intersects(G::BROWSING) {
        refuse(claiming, "needs a browse option")
    } else if options.intersects(marks) && options.intersects(GROUPING | G::LOCK) {
        refuse(marks, "goes with neither MQGMO_LOCK nor the options for groups and segments")
    } else {
        options.check(&[
            MARKING,
            G::UNMARKED_BROWSE_MSG | G::UNMARK_BROWSE_HANDLE | G::UNMARK_BROWSE_CO_OP,
            G::COMPLETE_MSG | G::SYNCPOINT_IF_PERSISTENT,
        ])
    }
}
