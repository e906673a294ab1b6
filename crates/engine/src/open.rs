//! MQOPEN: the options, resolving a name to a queue or a topic, and sharing.

use std::sync::Arc;

use super::connection::{Object, OpenQueue, Selection, Target};
use super::memory::{CANDIDATE_BYTES, weight_of_handle, weight_of_selector};
use super::queue::Queue;
use super::resolve::{Address, Onward, Path};
use super::shelf::SelectionId;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Kind};
use openmqi_model::Name;
use openmqi_model::selector::Selector;
use openmqi_protocol::{Handle, ObjectDescriptor, OpenOptions, Opened, check_string_length};

impl Engine {
    pub(super) fn open(
        &mut self,
        id: ConnectionId,
        handle: Handle,
        descriptor: &ObjectDescriptor,
        options: OpenOptions,
    ) -> Result<Opened, Failure> {
        check_options(options)?;
        self.fail_if_quiescing(options.contains(OpenOptions::FAIL_IF_QUIESCING))?;
        self.check_new_handles(id, &[handle])?;
        let mut object = self.resolve(descriptor, options)?;
        self.authorize_open(id, descriptor, &object)?;
        if !descriptor.selector.is_empty() {
            let (Target::Queue(open), true) = (&mut object.target, options.intersects(OpenOptions::READING)) else {
                return Err(selector_out_of_place());
            };
            check_string_length(&descriptor.selector, "SelectionString", Reason::SELECTION_STRING_ERROR)?;
            let selector = Selector::compile(&descriptor.selector)?;
            let bytes =
                weight_of_selector(&descriptor.selector) + self.queues.get(open.path.base)?.depth() * CANDIDATE_BYTES;
            let _charge = self.require_relief(id, "the selector", bytes)?.charge(bytes);
            open.selection = Some(Arc::new(Selection { id: SelectionId(self.next_serial()), selector, _charge }));
        }
        let mut created = None;
        if let Target::Queue(open) = &mut object.target
            && self.queues.get(open.path.named)?.kind() == Kind::ModelQueue
        {
            let queue = self.create_dynamic_queue(id, open.path.named, descriptor.dynamic_name)?;
            (open.path, open.creator) = (Path::direct(queue), true);
            created = Some(self.queues.get(queue)?.name);
        }
        created.into_iter().for_each(|queue| self.grant_to_creator(id, &object, queue));
        let opened = Opened { created, ..self.describe(&object, options.contains(OpenOptions::RESOLVE_LOCAL_Q))? };
        self.add_handle(id, handle, object);
        Ok(opened)
    }

    /// What a handle on the object would be, if it can be opened so. Nothing changes.
    pub(super) fn resolve(&self, descriptor: &ObjectDescriptor, options: OpenOptions) -> Result<Object, Failure> {
        let elsewhere = descriptor.queue_manager;
        let target = match descriptor.object_type {
            MQOT_Q => Target::Queue(
                self.resolve_queue(Address { queue: descriptor.name, queue_manager: elsewhere }, options)?,
            ),
            MQOT_TOPIC | MQOT_Q_MGR if !self.is_here(elsewhere) => {
                return Err(Reason::UNKNOWN_OBJECT_Q_MGR.because(format!("{elsewhere} is not this queue manager")));
            }
            MQOT_TOPIC => {
                suit(options, OpenOptions::READING | OpenOptions::INQUIRE | OpenOptions::SET, "a topic")?;
                Target::Topic(self.topic_to_publish(descriptor.name, &descriptor.object_string)?)
            }
            MQOT_Q_MGR if self.is_here(descriptor.name) => {
                suit(options, OpenOptions::READING | OpenOptions::OUTPUT | OpenOptions::SET, "the queue manager")?;
                Target::QueueManager
            }
            MQOT_NAMELIST | MQOT_PROCESS => self.resolve_definition(descriptor, options)?,
            MQOT_Q_MGR => return Err(self.unknown_object(descriptor.name)),
            other => return Err(Reason::OBJECT_TYPE_ERROR.because(format!("{other} is not a type that can be opened"))),
        };
        let alternate_user =
            options.contains(OpenOptions::ALTERNATE_USER_AUTHORITY).then_some(descriptor.alternate_user);
        Ok(Object { alternate_user, ..Object::new(options, target) })
    }

    pub(super) fn resolve_queue(&self, address: Address, options: OpenOptions) -> Result<OpenQueue, Failure> {
        let first = self.queues.find(&address.queue).filter(|_| self.is_here(address.queue_manager));
        let (path, onward) = match first {
            // Inquiring and setting concern the definition itself, so it need lead nowhere.
            Some((named, _)) if !options.intersects(OpenOptions::READING | OpenOptions::OUTPUT) => {
                (Path::direct(named), Onward::Stays)
            }
            Some((_, remote)) if remote.kind() == Kind::RemoteQueue => {
                suit(options, OpenOptions::READING, "a remote queue").and_then(|()| self.path_to(address))?
            }
            _ => self.path_to(address)?,
        };
        match onward {
            // The handle's first object is the alias, which the caller did not name and may have no authority on.
            Onward::Stays if first.is_none() => {
                suit(options, OpenOptions::INQUIRE | OpenOptions::SET, "a queue behind a queue manager's alias")?
            }
            Onward::Stays => {}
            Onward::Topic(_) => suit(options, OpenOptions::READING, "an alias for a topic")?,
            Onward::Remote(_) if first.is_some() => suit(options, OpenOptions::READING, "a remote queue")?,
            Onward::Remote(_) => suit(
                options,
                OpenOptions::READING | OpenOptions::INQUIRE | OpenOptions::SET,
                "another queue manager's queue",
            )?,
        }
        let exclusive = options.intersects(OpenOptions::INPUT) && claim_input(self.queues.get(path.base)?, options)?;
        Ok(OpenQueue {
            path,
            onward,
            exclusive,
            creator: false,
            changed: false,
            cursor: None,
            progress: None,
            saved_context: None,
            selection: None,
        })
    }

    /// The resolved names that a program is told. With `local`, a remote queue's are its transmission queue's.
    #[inline(always)]
    pub(super) fn describe(&self, object: &Object, local: bool) -> Result<Opened, Failure> {
        let (resolved_queue, resolved_queue_manager) = match (&object.target, object.topic()) {
            (_, Some(topic)) => {
                return Ok(Opened { resolved_type: MQOT_TOPIC, topic: topic.to_string(), ..Opened::default() });
            }
            (Target::Queue(OpenQueue { onward: Onward::Remote(remote), .. }), _) if !local => {
                (remote.queue, remote.queue_manager)
            }
            (Target::Queue(open), _) => (self.queues.get(open.path.base)?.name, self.config.name),
            _ => return Ok(Opened::default()),
        };
        Ok(Opened { resolved_queue, resolved_queue_manager, resolved_type: MQOT_Q, ..Opened::default() })
    }

    pub(super) fn check_new_handles(&self, id: ConnectionId, new: &[Handle]) -> Result<(), Failure> {
        let handles = &self.connection(id).handles;
        let limit = self.attributes.integer(Attribute::MAXHANDS);
        if handles.len() + new.len() > limit as usize {
            let cause = format!("the connection has reached MAXHANDS({limit}) open handles");
            return Err(Reason::HANDLE_NOT_AVAILABLE.because(cause));
        }
        self.require_room_for_handles(id, handles.len(), new.len())?;
        let repeats = |(index, handle)| handles.contains_key(handle) || new[..index].contains(handle);
        if new.iter().enumerate().any(repeats) {
            return Err(Reason::HOBJ_ERROR.because("the handle is already open"));
        }
        Ok(())
    }

    pub(super) fn add_handle(&mut self, id: ConnectionId, handle: Handle, mut object: Object) {
        self.count_handle(&object, 1);
        let bytes = weight_of_handle(&object);
        object.charge = self.connection(id).share.payer_for_relief(bytes).charge(bytes);
        self.connection_mut(id).handles.insert(handle, object);
    }

    /// Adds `change` to the counts of open handles on the object's queues.
    pub(super) fn count_handle(&mut self, object: &Object, change: i32) {
        object.topic().into_iter().for_each(|topic| self.touch_topic(topic));
        let Target::Queue(open) = &object.target else { return };
        let counted = |applies: bool| if applies { change } else { 0 };
        for queue in open.path.queues() {
            let Ok(Queue { handles, .. }) = self.queues.get_mut(queue) else { continue };
            handles.all += change;
            handles.input += counted(object.options.intersects(OpenOptions::INPUT));
            handles.output += counted(object.options.contains(OpenOptions::OUTPUT));
            handles.cooperating += counted(object.options.contains(OpenOptions::CO_OP));
            handles.exclusive += counted(open.exclusive);
            handles.selecting += counted(open.selection.is_some());
            self.triggers.note_input_handles(
                queue,
                counted(object.options.intersects(OpenOptions::INPUT)),
                handles.input,
            );
        }
    }

    pub(super) fn unknown_object(&self, name: Name) -> Failure {
        let mut cause = format!("{} has no such object as '{name}'", self.config.name);
        let mut names =
            self.queues.iter().map(|queue| queue.name).chain(self.topics.iter().map(|topic| Name::new(topic.name())));
        if let Some(near) = names.find(|near| *near != name && near.0.eq_ignore_ascii_case(&name.0)) {
            cause += &format!("; it has '{near}', and names are case-sensitive");
        }
        Reason::UNKNOWN_OBJECT_NAME.because(cause)
    }
}

pub(super) fn suit(options: OpenOptions, unsuited: OpenOptions, what: &str) -> Result<(), Failure> {
    match options & unsuited {
        given if given.is_empty() => Ok(()),
        given => Err(Reason::OPTION_NOT_VALID_FOR_TYPE.because(format!("{what} takes no {}", given.names()))),
    }
}

pub(super) fn selector_out_of_place() -> Failure {
    Reason::SELECTOR_INVALID_FOR_TYPE.because("a selector needs a queue that is opened for input or browse")
}

fn check_options(options: OpenOptions) -> Result<(), Failure> {
    use OpenOptions as O;
    options.check(&[
        O::INPUT,
        O::BIND_ON_OPEN | O::BIND_NOT_FIXED | O::BIND_ON_GROUP,
        O::READ_AHEAD | O::NO_READ_AHEAD,
    ])?;
    if !options.intersects(O::READING | O::OUTPUT | O::INQUIRE | O::SET) {
        return Err(Reason::OPTIONS_ERROR.because("no option asks for input, browse, output, inquire or set"));
    }
    for (dependent, needed) in [(O::SAVE_ALL_CONTEXT, O::INPUT), (O::PUT_CONTEXT, O::OUTPUT), (O::CO_OP, O::BROWSE)] {
        if options.intersects(dependent) && !options.intersects(needed) {
            let (dependent, needed) = ((options & dependent).names(), needed.names().replace(" and ", " or "));
            return Err(Reason::OPTIONS_ERROR.because(format!("{dependent} needs {needed}")));
        }
    }
    Ok(())
}

/// Whether an input handle with these options is exclusive, unless another stands in its way.
fn claim_input(queue: &Queue, options: OpenOptions) -> Result<bool, Failure> {
    let exclusive = options.contains(OpenOptions::INPUT_EXCLUSIVE)
        || queue.attributes.integer(Attribute::SHARE) == MQQA_NOT_SHAREABLE
        || options.contains(OpenOptions::INPUT_AS_Q_DEF)
            && queue.attributes.integer(Attribute::DEFSOPT) == MQOO_INPUT_EXCLUSIVE;
    if queue.handles.exclusive > 0 {
        Err(Reason::OBJECT_IN_USE.because(format!("{} is open for exclusive input", queue.name)))
    } else if exclusive && queue.handles.input > 0 {
        Err(Reason::OBJECT_IN_USE.because(format!("{} is already open for input", queue.name)))
    } else {
        Ok(exclusive)
    }
}
