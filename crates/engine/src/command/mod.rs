//! Administrative commands: what all kinds of object have in common, and which module serves each.

mod control;
mod display;
mod plain;
mod queue;
mod queue_manager;
mod restore;
mod subscription;
mod topic;

pub(super) use display::{Query, check_answer_length};

use super::Engine;
use openmqi_abi::*;
use openmqi_admin::authority::ObjectType;
use openmqi_admin::{Attributes, Command, Kind, Kinds, Response, Settings};
use openmqi_model::{Id, Name, Padded};

impl Engine {
    /// Carries out a command for `user`.
    pub(super) fn execute(&mut self, command: Command, user: Padded<12>) -> Result<Response, Failure> {
        self.claim_room_for_command(&command)?;
        self.hierarchy.try_again();
        // Monitors ask for depths all day, and a lane can tell its own.
        let unaffected =
            Kinds::QUEUES.and(Kinds::of(&[Kind::QueueStatus, Kind::QueueManager, Kind::QueueManagerStatus]));
        if !matches!(&command, Command::Display { kinds, .. } if kinds.iter().all(|kind| unaffected.contains(kind))) {
            self.recall_all_lanes();
        }
        match command {
            Command::Define { kind, name, like, replace, force, settings } => {
                check_definable(kind, &name)?;
                let attributes = with_checked(self.template(kind, like.as_deref())?, &settings, force)?;
                match Family::of(kind, &name) {
                    Family::Queue => self.define_queue(Name::new(name), attributes, replace, force),
                    Family::Topic => self.define_topic(&name, attributes, replace),
                    Family::Subscription => self.define_subscription(name, attributes, &settings, replace, force, user),
                    Family::Plain if force && kind == Kind::Subscription => {
                        Err(Reason::CF_PARM_CONFLICT.because(format!("{name} only holds defaults, and takes no FORCE")))
                    }
                    Family::Plain => self.define_plain(&name, attributes, replace),
                }
            }
            Command::Alter { kind: Kind::QueueManager, settings, .. } => self.alter_queue_manager(&settings),
            Command::Alter { kind, name, force, settings } => {
                check_definable(kind, &name)?;
                match Family::of(kind, &name) {
                    Family::Queue => self.alter_queue(kind, &name, &settings, force),
                    Family::Topic => self.alter_topic(&name, &settings),
                    Family::Subscription => self.alter_subscription(self.subscription_named(&name)?.0, &settings),
                    Family::Plain => self.alter_plain(kind, &name, &settings),
                }
            }
            Command::Delete { kind, name, purge, ignore_missing } => {
                let deleted = self.delete(kind, &name, purge);
                if let (Ok(()), Some(object_type)) = (&deleted, ObjectType::of(kind)) {
                    self.forget_authorities(object_type, &name);
                }
                forgiving(ignore_missing, deleted)
            }
            Command::AlterSubscription { id, settings } => {
                self.alter_subscription(self.subscription_with_id(Id(id))?, &settings)
            }
            Command::DeleteSubscription { id, ignore_missing } => {
                let deleted = self.subscription_with_id(Id(id)).and_then(|key| self.delete_subscription(key));
                forgiving(ignore_missing, deleted)
            }
            Command::ClearQueue { name } => self.clear_unused_queue(&name),
            Command::ClearRetained { topics } => self.clear_topics(&topics),
            Command::Display { kinds, names, narrowing, attributes, filter } => {
                let query = Query { kinds, names, narrowing, selection: attributes, filter };
                return self.display(query).map(Response::Objects);
            }
            Command::Start { kind, name, ignore_state } => self.start_object(kind, &name, ignore_state),
            Command::Stop { kind, name, ignore_state } => self.stop_object(kind, &name, ignore_state),
            Command::Authority { action, settings, attributes } => {
                return self.execute_authority(action, &settings, &attributes);
            }
            Command::Admission(command) => self.execute_admission(command),
            Command::Protect(command) => self.set_protection(&command),
            Command::Hierarchy(command) => self.execute_on_hierarchy(command),
            Command::Ping => Ok(()),
        }
        .map(|()| Response::Done)
    }

    fn delete(&mut self, kind: Kind, name: &str, purge: bool) -> Result<(), Failure> {
        check_definable(kind, name)?;
        match Family::of(kind, name) {
            Family::Queue => self.delete_unused_queue(kind, name, purge),
            Family::Topic => self.delete_topic(name),
            Family::Subscription => self.delete_subscription(self.subscription_named(name)?.0),
            Family::Plain => self.delete_plain(kind, name),
        }
    }

    /// What a new object starts from: the one that LIKE names, else the default object of its kind.
    fn template(&self, kind: Kind, like: Option<&str>) -> Result<Attributes, Failure> {
        let copy = |name| {
            kind.check_name(name)?;
            match Family::of(kind, name) {
                Family::Queue => Ok(self.queue_of_kind(name, kind)?.1.attributes.copy_for(kind)),
                Family::Topic => self.topic_template(name),
                Family::Subscription => self.subscription_template(name),
                Family::Plain => Ok(self.plain_object(kind, name)?.copy_for(kind)),
            }
        };
        match like.map(copy) {
            None => {
                Ok(kind.default_object().and_then(|name| copy(name).ok()).unwrap_or_else(|| Attributes::defaults(kind)))
            }
            Some(Err(Failure { reason: Reason::CF_OBJECT_WRONG_TYPE, cause })) => {
                Err(Reason::CF_LIKE_OBJECT_WRONG_TYPE.because(cause))
            }
            Some(copied) => copied,
        }
    }
}

/// Where the engine keeps an object.
enum Family {
    Queue,
    Topic,
    Subscription,
    /// It is only its attributes.
    Plain,
}

impl Family {
    fn of(kind: Kind, name: &str) -> Self {
        match kind {
            _ if kind.is_queue() => Self::Queue,
            Kind::Topic => Self::Topic,
            // The default subscription subscribes to nothing.
            Kind::Subscription if kind.default_object() != Some(name) => Self::Subscription,
            _ => Self::Plain,
        }
    }
}

fn check_definable(kind: Kind, name: &str) -> Result<(), Failure> {
    if kind == Kind::QueueManager {
        Err(Reason::CF_OBJECT_WRONG_TYPE.because("a queue manager is made by crtmqm, and removed by dltmqm"))
    } else if kind == Kind::ChannelRule {
        Err(Reason::CF_OBJECT_WRONG_TYPE.because("a rule is made, changed and removed by SET CHLAUTH"))
    } else if kind == Kind::ProtectionRule {
        Err(Reason::CF_OBJECT_WRONG_TYPE.because("a rule is made by SET PROTECT, and removed by DELETE PROTECT"))
    } else if kind.is_status() {
        Err(Reason::CF_OBJECT_WRONG_TYPE.because(format!("{} can only be displayed", kind.keyword())))
    } else {
        kind.check_name(name)
    }
}

fn with_settings(attributes: Attributes, settings: &Settings) -> Result<Attributes, Failure> {
    with_checked(attributes, settings, false)
}

/// `is_forced` says that the settings are those of a DEFINE with FORCE.
fn with_checked(mut attributes: Attributes, settings: &Settings, is_forced: bool) -> Result<Attributes, Failure> {
    for (attribute, value) in settings {
        attribute.check_in_define(attributes.kind(), value, is_forced)?;
        attributes.set(*attribute, value.clone());
    }
    attributes.check_expiry_cap(settings).map(|()| attributes)
}

/// IGNSTATE(YES): an object that is not there counts as deleted.
fn forgiving(ignore_missing: bool, deleted: Result<(), Failure>) -> Result<(), Failure> {
    match deleted {
        Err(Failure { reason: Reason::UNKNOWN_OBJECT_NAME | Reason::NO_SUBSCRIPTION, .. }) if ignore_missing => Ok(()),
        other => other,
    }
}
