//! The authority that each command needs. Whatever is not listed here needs an administrator.

use super::Actor;
use crate::Engine;
use crate::topic::{Pattern, Scheme};
use openmqi_abi::*;
use openmqi_admin::authority::{Authorities as A, ObjectType};
use openmqi_admin::{
    Admission, Attribute, Attributes, ChannelCommand, Command, Kind, Listing, Response, Settings, StopChannel, Value,
};
use openmqi_model::{Id, Name, Padded};

/// All of the queue manager that CHG can alter. The rest may bear on security, or on where others' messages go.
const QUEUE_MANAGER_LIMITS: [&str; 8] =
    ["CUSTOM", "DESCR", "EXPRYINT", "MAXHANDS", "MAXMSGL", "MAXPROPL", "MAXUMSGS", "TREELIFE"];

/// What makes the queue manager send or run something on its own authority.
const PRIVILEGED: [&str; 6] = ["INITQ", "PROCESS", "RNAME", "RQMNAME", "STREAMQ", "XMITQ"];

impl Engine {
    /// Carries out a command, whichever language it came in, if `actor` may.
    pub(crate) fn execute_as(&mut self, command: Command, actor: &Actor) -> Result<Response, Failure> {
        let user = Padded::new(&actor.user);
        if actor.is_administrator() {
            return self.execute(command, user);
        }
        let response = self.require_for(actor, &command).and_then(|()| match self.execute(command, user)? {
            Response::Objects(listings) => self.displayable(actor, listings).map(Response::Objects),
            other => Ok(other),
        });
        self.logged(response)
    }

    fn require_for(&self, actor: &Actor, command: &Command) -> Result<(), Failure> {
        match command {
            Command::Ping => self.require_on_queue_manager(actor, A::DSP),
            Command::Display { kinds, .. } => match kinds.iter().find(|&kind| !is_displayed_by_object(kind)) {
                Some(kind) => self.require_administrator(actor, || format!("display {}", kind.keyword())),
                None => Ok(()),
            },
            Command::Alter { kind: Kind::QueueManager, settings, .. } => {
                self.require_on_queue_manager(actor, A::CHG)?;
                let mut reserved = settings.iter().filter(|(it, _)| !QUEUE_MANAGER_LIMITS.contains(&it.name()));
                reserved.try_for_each(|(it, _)| self.require_administrator(actor, || format!("set the QMGR's {it}")))
            }
            Command::Define { kind, name, like, replace, settings, .. } => {
                let object_type = self.delegated_type(actor, *kind)?;
                kind.check_name(name)?;
                let old = self.existing(*kind, name).filter(|_| *replace);
                self.require(actor, if old.is_some() { A::CHG } else { A::CRT }, object_type, name)?;
                like.iter().try_for_each(|like| self.require(actor, A::DSP, object_type, like))?;
                let template = like.as_deref().or(kind.default_object()).and_then(|name| self.existing(*kind, name));
                let start = template.map_or_else(|| Attributes::defaults(*kind), |template| template.copy_for(*kind));
                self.require_to_set(actor, name, old, start, settings)
            }
            Command::Alter { kind, name, settings, .. } => {
                self.require(actor, A::CHG, self.delegated_type(actor, *kind)?, name)?;
                let old = self.existing(*kind, name);
                old.map_or(Ok(()), |found| self.require_to_set(actor, name, old, found.clone(), settings))
            }
            Command::Delete { kind, name, .. } => self.require(actor, A::DLT, self.delegated_type(actor, *kind)?, name),
            Command::ClearQueue { name } => self.require(actor, A::CLR, ObjectType::QUEUE, name),
            Command::ClearRetained { topics } => {
                self.require_on_topic(actor, A::CLR, &Pattern::parse(topics, Scheme::Topic)?.fixed_part())
            }
            Command::Start { kind, name, .. } | Command::Stop { kind, name, .. } => {
                match ObjectType::of(*kind).filter(|found| found.authorities().contains(A::CTRL)) {
                    Some(object_type) => self.require(actor, A::CTRL, object_type, name),
                    None => self.require_administrator(actor, || format!("start or stop a {}", kind.keyword())),
                }
            }
            Command::Admission(Admission::StopChannel(StopChannel { name, .. })) => {
                self.require(actor, A::CTRL, ObjectType::CHANNEL, name)
            }
            Command::Admission(Admission::Channel { name, command }) => {
                let needed = if let ChannelCommand::Ping { .. } = command { A::CTRL } else { A::CTRLX };
                self.require(actor, needed, ObjectType::CHANNEL, name)
            }
            Command::Authority { .. } => self.require_administrator(actor, || "use authority records".to_owned()),
            _ => self.require_administrator(actor, || "run this command".to_owned()),
        }
    }

    /// Others may be given queues, topics and namelists to look after. Every other kind runs a program, opens a port,
    /// acts for a user or decides who gets in.
    fn delegated_type(&self, actor: &Actor, kind: Kind) -> Result<ObjectType, Failure> {
        if !(kind.is_queue() || matches!(kind, Kind::Topic | Kind::Namelist)) {
            self.require_administrator(actor, || format!("define, alter or delete a {}", kind.keyword()))?;
        }
        ObjectType::of(kind).ok_or_else(|| Reason::CF_OBJECT_WRONG_TYPE.because("no authority is held on this kind"))
    }

    fn existing(&self, kind: Kind, name: &str) -> Option<&Attributes> {
        match kind {
            _ if kind.is_queue() => self.queues.find(&Name::new(name)).map(|(_, queue)| &queue.attributes),
            Kind::Topic => self.topics.named(&Name::new(name)).map(|topic| &topic.attributes),
            _ => self.objects.get(kind, name),
        }
    }

    /// Authority on one object must not reach others through its attributes.
    fn require_to_set(
        &self,
        actor: &Actor,
        name: &str,
        old: Option<&Attributes>,
        mut new: Attributes,
        settings: &Settings,
    ) -> Result<(), Failure> {
        new.extend(settings.iter().cloned());
        let kind = new.kind();
        let blank = Attributes::defaults(kind);
        let changes = |attribute: Attribute| old.unwrap_or(&blank).get(attribute) != new.get(attribute);
        if let Some(reserved) = Attribute::all().find(|&it| PRIVILEGED.contains(&it.name()) && changes(it)) {
            self.require_administrator(actor, || format!("set the {reserved} of {name}"))?;
        }
        let target = new.text(Attribute::TARGET);
        if !target.is_empty() && (changes(Attribute::TARGET) || changes(Attribute::TARGTYPE)) {
            let is_topic = new.integer(Attribute::TARGTYPE) == MQOT_TOPIC;
            self.require(actor, A::CHG, if is_topic { ObjectType::TOPIC } else { ObjectType::QUEUE }, target)?;
        }
        if kind == Kind::Topic && old.is_none() {
            self.require_on_topic(actor, A::CHG, new.text(Attribute::TOPICSTR))?;
        }
        Ok(())
    }

    /// A display leaves out what the actor may not see, and is refused if that is everything.
    fn displayable(&self, actor: &Actor, mut listings: Vec<Listing>) -> Result<Vec<Listing>, Failure> {
        let mut refusal = None;
        listings.retain(|it| self.require_to_display(actor, it).map_err(|why| refusal.get_or_insert(why)).is_ok());
        refusal.filter(|_| listings.is_empty()).map_or(Ok(listings), Err)
    }

    fn require_to_display(&self, actor: &Actor, listing: &Listing) -> Result<(), Failure> {
        let shown = |wanted| listing.attributes.iter().find(|(it, _)| *it == wanted).map(|(_, value)| value);
        let name = if let Some(Value::Text(name)) = shown(Attribute::name_of(listing.kind)) { name } else { "" };
        match (listing.kind, ObjectType::of(listing.kind)) {
            (_, Some(ObjectType::QUEUE_MANAGER)) => self.require_on_queue_manager(actor, A::DSP),
            (_, Some(object_type)) => self.require(actor, A::DSP, object_type, name),
            (Kind::Subscription | Kind::SubscriptionStatus, _) => {
                let Some(Value::Bytes(id)) = shown(Attribute::SUBID) else {
                    return self.require_on_topic(actor, A::DSP, "");
                };
                let key = id[..].try_into().ok().and_then(|id| self.subscription_with_id(Id(id)).ok());
                let topic = key.and_then(|key| self.subscriptions.get(key)).map(|found| found.pattern.fixed_part());
                self.require_on_topic(actor, A::DSP, &topic.unwrap_or_default())
            }
            (Kind::TopicStatus | Kind::TopicSubscriber | Kind::TopicPublisher, _) => {
                self.require_on_topic(actor, A::DSP, name)
            }
            (kind, None) => self.require_administrator(actor, || format!("display {}", kind.keyword())),
        }
    }
}

fn is_displayed_by_object(kind: Kind) -> bool {
    use Kind::*;
    ObjectType::of(kind).is_some()
        || matches!(kind, Subscription | SubscriptionStatus | TopicStatus | TopicSubscriber | TopicPublisher)
}
