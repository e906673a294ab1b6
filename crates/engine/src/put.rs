//! MQPUT and MQPUT1: the checks, the fields that the queue manager fills in, and putting to a queue.

use std::sync::Arc;

use super::command_server::COMMAND_QUEUE;
use super::connection::{Object, OpenQueue, Target};
use super::memory::weight_of;
use super::numbering::Numbered;
use super::resolve::{Address, Onward, Path};
use super::sequence::Side;
use super::shelf::{Entry, Label, MAX_PRIORITY};
use super::store::ContentId;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind};
use openmqi_model::{Charge, Descriptor, Id, Message, Padded, Property, rfh2};
use openmqi_protocol::{Answer, ObjectDescriptor, OpenOptions, Put, PutDone, PutOptions, PutTarget, Success};

/// The reports that a queue manager makes on arrival, delivery and expiry.
const LOCAL_REPORTS: i32 = MQRO_COA_WITH_FULL_DATA | MQRO_COD_WITH_FULL_DATA | MQRO_EXPIRATION_WITH_FULL_DATA;
/// The options that ask for something to be sent back.
pub(super) const REPORT_REQUESTS: i32 = LOCAL_REPORTS | MQRO_EXCEPTION_WITH_FULL_DATA | MQRO_PAN | MQRO_NAN;
const KNOWN_REPORT_OPTIONS: i32 = REPORT_REQUESTS
    | MQRO_ACTIVITY
    | MQRO_PASS_MSG_ID
    | MQRO_PASS_CORREL_ID
    | MQRO_DISCARD_MSG
    | MQRO_PASS_DISCARD_AND_EXPIRY;

/// The highest BOTHRESH.
const MAX_BACKOUT_COUNT: i32 = 999_999_999;

pub(super) struct Prepared {
    pub object: Object,
    pub done: Box<PutDone>,
    pub warning: Option<Failure>,
    pub numbered: Option<Numbered>,
}

impl Engine {
    pub(super) fn put(&mut self, id: ConnectionId, mut put: Put) -> Result<Success, Failure> {
        let (given_id, backout_count) = (put.message.descriptor.message_id, put.message.descriptor.backout_count);
        let Prepared { object, mut done, mut warning, numbered } = self.prepare_put(id, &mut put)?;
        let (options, group) = (put.options, done.group);
        let handle = put.target.handle();
        match (&object.target, object.topic()) {
            (target, Some(topic)) => {
                if let Target::Queue(alias) = target {
                    self.check_not_inhibited(alias.path)?;
                    self.protect(alias.path, &mut put.message)?;
                    self.cap_expiry(alias.path, &mut put.message);
                }
                let outcome = self.publish(id, topic, put)?;
                if !outcome.shares_id && !options.contains(PutOptions::NEW_MSG_ID) {
                    done.message_id = given_id;
                }
                warning = warning.or(outcome.warning);
            }
            (Target::Queue(open), None) => {
                let is_moved =
                    object.options.contains(OpenOptions::MOVING) && options.contains(PutOptions::SET_ALL_CONTEXT);
                self.put_to_queue(id, open, put.message, options, is_moved.then_some(backout_count))?;
            }
            _ => unreachable!("nothing else can be open for output"),
        }
        if let Some(numbered) = numbered {
            warning = numbered.warning.or(warning);
            if let Some(handle) = handle {
                self.advance(id, handle, Side::Putting, group, numbered.manner);
            }
        }
        Ok(Success { answer: Answer::Put(done), warning })
    }

    /// Checks a put, and fills in its message.
    #[inline]
    pub(super) fn prepare_put(&mut self, id: ConnectionId, put: &mut Put) -> Result<Prepared, Failure> {
        if !put.options.contains(PutOptions::NO_SYNCPOINT) && self.has_syncpoint_by_default(id) {
            put.options |= PutOptions::SYNCPOINT;
        }
        let options = put.options;
        check_options(options, &put.target)?;
        let object = match &put.target {
            PutTarget::Handle(handle) => self.connection(id).object(*handle)?.clone(),
            PutTarget::Object(descriptor) => {
                let object = self.resolve_for_one_put(descriptor, options)?;
                self.authorize_one_put(id, descriptor, &object, options)?;
                object
            }
        };
        object.require(OpenOptions::OUTPUT, Reason::NOT_OPEN_FOR_OUTPUT)?;
        self.fail_if_quiescing(options.contains(PutOptions::FAIL_IF_QUIESCING))?;
        let warning = check_descriptor(&put.message.descriptor)?;
        self.authorize_content(id, &put.message)?;
        let message = Arc::make_mut(&mut put.message);
        (message.published, message.charge) = (None, Charge::payable_by(&self.connection(id).share.ledger));
        // Only a channel can say that a message is protected already.
        message.protection.take_if(|_| !self.connection(id).is_receiver());
        message.absorb_extension()?;
        if options.contains(PutOptions::LOGICAL_ORDER) && !put.checks_headers {
            return Err(Reason::WRONG_MD_VERSION.because("MQPMO_LOGICAL_ORDER needs a version-2 MQMD"));
        }
        if matches!(message.descriptor.data.ccsid, MQCCSI_Q_MGR | MQCCSI_APPL | MQCCSI_INHERIT) {
            message.descriptor.data.ccsid = self.ccsid_of(id);
        }
        message.resolve_inherited_ccsids();
        if put.checks_headers || message.descriptor.data.format.0 == *MQFMT_RF_HEADER_2 {
            rfh2::check(message)?;
        }
        check_properties(&message.properties)?;
        self.set_context(id, &object, options, put.context, message)?;
        let descriptor = &mut message.descriptor;
        self.complete(id, descriptor, options, object.topic().is_some());
        if let Target::Queue(open) = &object.target {
            apply_defaults(descriptor, &self.queues.get(open.path.named)?.attributes);
        }
        let numbered = self.number(&object, options, message)?;
        let Descriptor { message_id, correlation_id, context, group, .. } = message.descriptor;
        let local =
            options.contains(PutOptions::RESOLVE_LOCAL_Q) || object.options.contains(OpenOptions::RESOLVE_LOCAL_Q);
        let done = Box::new(PutDone {
            message_id,
            correlation_id,
            context,
            group,
            destination: self.describe(&object, local)?,
        });

        Ok(Prepared { object, done, warning, numbered })
    }

    fn resolve_for_one_put(&self, descriptor: &ObjectDescriptor, put: PutOptions) -> Result<Object, Failure> {
        if !matches!(descriptor.object_type, MQOT_Q | MQOT_TOPIC) {
            return Err(Reason::OBJECT_TYPE_ERROR.because("MQPUT1 puts to a queue or a topic"));
        }
        if !descriptor.selector.is_empty() {
            return Err(super::open::selector_out_of_place());
        }
        let mut options = OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT;
        options.set(OpenOptions::ALTERNATE_USER_AUTHORITY, put.contains(PutOptions::ALTERNATE_USER_AUTHORITY));
        let object = self.resolve(descriptor, options)?;
        if let Target::Queue(open) = &object.target
            && self.queues.get(open.path.base)?.kind() == Kind::ModelQueue
        {
            return Err(Reason::Q_TYPE_ERROR.because(format!("{} is a model queue", descriptor.name)));
        }
        Ok(object)
    }

    /// Fills in the fields that do not depend on the destination's definition.
    fn complete(&mut self, id: ConnectionId, descriptor: &mut Descriptor, options: PutOptions, publishing: bool) {
        // A publisher that reuses its MQMD would otherwise give every publication one id.
        let repeated = publishing && descriptor.message_id == self.connection(id).last_publication;
        if options.contains(PutOptions::NEW_MSG_ID) || descriptor.message_id == Id::NONE || repeated {
            descriptor.message_id = self.new_id();
        }
        if options.contains(PutOptions::NEW_CORREL_ID) {
            descriptor.correlation_id = self.new_id();
        }
        if descriptor.reply_to_queue_manager.is_blank() {
            let Address { queue, queue_manager } = self.reply_address(descriptor.reply_to_queue);
            (descriptor.reply_to_queue, descriptor.reply_to_queue_manager) = (queue, queue_manager);
        }
        descriptor.backout_count = 0;
    }

    /// `earlier_backouts` is given for a message that has been on another queue, and is moved to this one.
    fn put_to_queue(
        &mut self,
        id: ConnectionId,
        open: &OpenQueue,
        mut message: Arc<Message>,
        options: PutOptions,
        earlier_backouts: Option<i32>,
    ) -> Result<(), Failure> {
        let syncpoint = options.contains(PutOptions::SYNCPOINT);
        if let Err(refusal) = self.memory.require_for("the message", &message, 0) {
            // A command may be what frees memory.
            if self.queues.get(open.path.base)?.name != COMMAND_QUEUE {
                return Err(refusal);
            }
            let payer = self.require_relief(id, "the message", weight_of(&message))?;
            Arc::make_mut(&mut message).charge = Charge::payable_by(payer);
        }
        if !(message.descriptor.group.allows_segmentation() && self.stage_segments(id, open, &message, syncpoint)?) {
            if let Onward::Remote(remote) = &open.onward {
                self.wrap_for_transmission(Arc::make_mut(&mut message), **remote);
            }
            match (earlier_backouts, &open.onward) {
                (Some(count), Onward::Stays) => self.stage_moved(open.path, message, count)?,
                _ => self.stage_message(open.path, message)?,
            }
            self.warrant_request(id, open.path.base);
        }
        if syncpoint {
            return self.settle_in_unit_of_work(id, None);
        }
        self.settle();
        Ok(())
    }

    /// Makes a message into the one that waits on a transmission queue, with the original inside.
    pub(super) fn wrap_for_transmission(&mut self, message: &mut Message, to: Address) {
        message.add_transmission_header(to.queue, to.queue_manager, self.attributes.integer(Attribute::CCSID));
        let outer = &mut message.descriptor;
        (outer.correlation_id, outer.message_id) = (outer.message_id, self.new_id());
        outer.report &= !(MQRO_COA_WITH_FULL_DATA | MQRO_COD_WITH_FULL_DATA);
        outer.context.origin = self.origin(MQAT_QMGR, Padded::new(self.config.name.0));
    }

    pub(super) fn stage_message(&mut self, path: Path, message: Arc<Message>) -> Result<(), Failure> {
        let mut entry = self.admit_entry(path, message)?;
        self.hold_room_to_keep(path.base, &mut entry)?;
        self.stage(path.base, entry)
    }

    /// Stages a message that has arrived once already: it keeps its BackoutCount, and causes no second COA.
    #[cold]
    fn stage_moved(&mut self, path: Path, message: Arc<Message>, backout_count: i32) -> Result<(), Failure> {
        let mut entry = self.admit_entry(path, message)?;
        let report = entry.label.report;
        entry.label.report &= !MQRO_COA_WITH_FULL_DATA;
        self.hold_room_to_keep(path.base, &mut entry)?;
        self.stage(path.base, entry)?;
        let label = &mut self.arrivals.last_mut().expect("it was just staged").entry.label;
        (label.report, label.backout_count) = (report, backout_count.clamp(0, MAX_BACKOUT_COUNT));
        Ok(())
    }

    /// Stages a message that stands for the entry with this label, such as its dead letter, on the same terms.
    pub(super) fn stage_made_from(&mut self, source: &Label, path: Path, message: Message) -> Result<(), Failure> {
        let mut entry = self.admit_entry(path, message.into())?;
        (entry.label.streamed, entry.label.need) = (source.streamed, source.need);
        self.hold_room_to_keep(path.base, &mut entry)?;
        self.stage(path.base, entry)
    }

    #[inline(always)]
    fn admit_entry(&mut self, path: Path, mut message: Arc<Message>) -> Result<Entry, Failure> {
        self.admit_to(path, &message)?;
        self.check_length(&message)?;
        self.memory.require_to_stage(&message)?;
        self.protect(path, &mut message)?;
        self.cap_expiry(path, &mut message);
        Ok(self.new_entry(message))
    }

    /// Whether the queues on the path take this message now.
    pub(super) fn admit_to(&self, path: Path, message: &Message) -> Result<(), Failure> {
        self.check_not_inhibited(path)?;
        self.queues.get(path.base)?.admit(message.length(), message.descriptor.is_persistent())
    }

    pub(super) fn check_not_inhibited(&self, path: Path) -> Result<(), Failure> {
        for queue in path.queues() {
            let queue = self.queues.get(queue)?;
            if queue.attributes.integer(Attribute::PUT) == MQQA_PUT_INHIBITED {
                return Err(Reason::PUT_INHIBITED.because(format!("{} has PUT(DISABLED)", queue.name)));
            }
        }
        Ok(())
    }

    pub(super) fn check_length(&self, message: &Message) -> Result<(), Failure> {
        let (length, limit) = (message.length(), self.attributes.integer(Attribute::MAXMSGL));
        if length > limit as usize {
            let cause = format!("{length} bytes exceed the queue manager's MAXMSGL({limit})");
            return Err(Reason::MSG_TOO_BIG_FOR_Q_MGR.because(cause));
        }
        Ok(())
    }

    pub(super) fn new_entry(&mut self, message: Arc<Message>) -> Entry {
        let expires = self.now.expiry_after(message.descriptor.expiry);
        let label = Box::new(Label::new(ContentId(self.next_serial()), &message.descriptor, expires));
        Entry { label, message: Some(message), stored: false }
    }
}

/// Takes priority and persistence from a definition where the caller left them to it.
fn apply_defaults(descriptor: &mut Descriptor, definition: &Attributes) {
    if descriptor.priority == MQPRI_PRIORITY_AS_Q_DEF {
        descriptor.priority = definition.integer(Attribute::DEFPRTY);
    }
    if descriptor.persistence == MQPER_PERSISTENCE_AS_Q_DEF {
        descriptor.persistence = definition.integer(Attribute::DEFPSIST);
    }
}

fn check_options(options: PutOptions, target: &PutTarget) -> Result<(), Failure> {
    use PutOptions as P;
    options.check(&[P::SYNCPOINT | P::NO_SYNCPOINT, P::CONTEXT, P::ASYNC_RESPONSE | P::SYNC_RESPONSE])?;
    let (misplaced, verb) = match target {
        PutTarget::Handle(_) => (P::ALTERNATE_USER_AUTHORITY, "MQPUT"),
        PutTarget::Object(_) => (P::LOGICAL_ORDER, "MQPUT1"),
    };
    if options.contains(misplaced) {
        return Err(Reason::OPTIONS_ERROR.because(format!("{verb} does not take {}", misplaced.names())));
    }
    Ok(())
}

/// For a message that another queue manager has published: what a put there has checked, unless that one is not sound.
pub(super) fn check_message(message: &Message) -> Result<(), Failure> {
    let Descriptor { group, data, .. } = message.descriptor;
    if group.is_in_group() || group.is_segment() || !group.is_coherent() {
        return Err(Reason::MSG_NOT_ALLOWED_IN_GROUP.because("a publication cannot be in a group, or a segment"));
    }
    check_descriptor(&message.descriptor)?;
    if data.format.0 == *MQFMT_RF_HEADER_2 {
        rfh2::check(message)?;
    }
    check_properties(&message.properties)
}

/// The `mq` folder is for properties that the queue manager acts on, and it acts on none.
fn check_properties(properties: &[Property]) -> Result<(), Failure> {
    match properties
        .iter()
        .find(|property| property.name.starts_with("mq.") && property.support != MQPD_SUPPORT_OPTIONAL)
    {
        Some(required) => {
            Err(Reason::UNSUPPORTED_PROPERTY.because(format!("{} requires support that it lacks", required.name)))
        }
        None => Ok(()),
    }
}

/// Gives the warning, if the descriptor earns one.
fn check_descriptor(descriptor: &Descriptor) -> Result<Option<Failure>, Failure> {
    let &Descriptor { report, message_type, expiry, feedback, priority, persistence, .. } = descriptor;
    let bad = |reason: Reason, field: &str, value: i32| Err(reason.because(format!("{field} cannot be {value}")));
    let unknown_reports = report & !KNOWN_REPORT_OPTIONS;
    if unknown_reports & !MQRO_ACCEPT_UNSUP_MASK != 0 {
        return bad(Reason::REPORT_OPTIONS_ERROR, "Report", report);
    }
    if !(MQMT_SYSTEM_FIRST..=MQMT_APPL_LAST).contains(&message_type) {
        return bad(Reason::MSG_TYPE_ERROR, "MsgType", message_type);
    }
    if expiry <= 0 && expiry != MQEI_UNLIMITED {
        return bad(Reason::EXPIRY_ERROR, "Expiry", expiry);
    }
    if !(MQFB_NONE..=MQFB_APPL_LAST).contains(&feedback) {
        return bad(Reason::FEEDBACK_ERROR, "Feedback", feedback);
    }
    if priority < MQPRI_PRIORITY_AS_Q_DEF {
        return bad(Reason::PRIORITY_ERROR, "Priority", priority);
    }
    if !(MQPER_NOT_PERSISTENT..=MQPER_PERSISTENCE_AS_Q_DEF).contains(&persistence) {
        return bad(Reason::PERSISTENCE_ERROR, "Persistence", persistence);
    }
    if (message_type == MQMT_REQUEST || report & REPORT_REQUESTS != 0) && descriptor.reply_to_queue.is_blank() {
        return Err(Reason::MISSING_REPLY_TO_Q.because("a request, or a message that asks for reports, needs ReplyToQ"));
    }
    Ok(if priority > MAX_PRIORITY {
        Some(Reason::PRIORITY_EXCEEDS_MAXIMUM.because(format!("priority {priority} is queued as {MAX_PRIORITY}")))
    } else if unknown_reports != 0 {
        Some(Reason::UNKNOWN_REPORT_OPTION.because(format!("{unknown_reports:#x} is not a report option")))
    } else {
        None
    })
}
