//! DEFINE, ALTER and DELETE for topic objects, and CLEAR TOPICSTR.

use super::with_settings;
use crate::Engine;
use crate::defaults::BASE_TOPIC;
use crate::record::RecordKind;
use crate::topic::{Pattern, Scheme, TopicObject};
use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind, Settings};
use openmqi_model::Name;

impl Engine {
    pub(super) fn define_topic(&mut self, name: &str, mut new: Attributes, replace: bool) -> Result<(), Failure> {
        new.set(Attribute::TOPIC, name);
        let id = match self.topics.named(&Name::new(name)) {
            Some(old) if replace => check_same_string(old, &new).map(|()| old.id)?,
            Some(_) => return Err(Reason::CF_OBJECT_ALREADY_EXISTS.because(format!("there is a topic {name} already"))),
            None => {
                self.check_new_string(name, new.text(Attribute::TOPICSTR))?;
                self.require_room_to_define(&new)?;
                self.next_serial()
            }
        };
        self.save_topic(id, new);
        Ok(())
    }

    pub(super) fn alter_topic(&mut self, name: &str, settings: &Settings) -> Result<(), Failure> {
        let old = self.topic_object(name)?;
        let new = with_settings(old.attributes.clone(), settings)?;
        check_same_string(old, &new)?;
        self.save_topic(old.id, new);
        Ok(())
    }

    /// Subscriptions and handles hold the topic's string, so they outlive the object.
    pub(super) fn delete_topic(&mut self, name: &str) -> Result<(), Failure> {
        let id = self.topic_object(name)?.id;
        let old = self.topics.remove(&Name::new(name));
        self.note_topic(old.as_ref().map(|old| &old.attributes), None);
        self.store.remove(RecordKind::Object, id);
        Ok(())
    }

    /// No two objects share a string, so it is not copied.
    pub(super) fn topic_template(&self, name: &str) -> Result<Attributes, Failure> {
        let mut copy = self.topic_object(name)?.attributes.copy_for(Kind::Topic);
        copy.set(Attribute::TOPICSTR, "");
        Ok(copy)
    }

    pub(super) fn clear_topics(&mut self, topics: &str) -> Result<(), Failure> {
        let retained = self.retained_matching(&Pattern::parse(topics, Scheme::Topic)?);
        for publication in retained {
            self.note_cleared(&publication.topic);
            self.clear_retained(&publication.topic);
        }
        Ok(())
    }

    fn topic_object(&self, name: &str) -> Result<&TopicObject, Failure> {
        let name = Name::new(name);
        self.topics.named(&name).ok_or_else(|| self.unknown_object(name))
    }

    fn check_new_string(&self, name: &str, string: &str) -> Result<(), Failure> {
        let refuse = |cause: String| Err(Reason::CF_ATTR_VALUE_ERROR.because(cause));
        if name == BASE_TOPIC || Kind::Topic.default_object() == Some(name) {
            if string.is_empty() { Ok(()) } else { refuse(format!("the TOPICSTR of {name} must be empty")) }
        } else if string.is_empty() || string.starts_with([' ', '\0']) {
            refuse("a topic needs a TOPICSTR that does not start with a blank".to_owned())
        } else if let Some(other) = self.topics.at(string) {
            Err(Reason::CF_TOPICSTR_ALREADY_EXISTS.because(format!("{} has this TOPICSTR already", other.name())))
        } else {
            Ok(())
        }
    }

    fn save_topic(&mut self, id: u64, mut attributes: Attributes) {
        self.date_alteration(&mut attributes);
        self.store.set_object(id, &attributes, false);
        let old = self.topics.remove(&Name::new(attributes.text(Attribute::TOPIC)));
        self.topics.insert(TopicObject::new(id, attributes.clone(), &self.memory));
        self.note_topic(old.as_ref().map(|old| &old.attributes), Some(&attributes));
    }
}

fn check_same_string(old: &TopicObject, new: &Attributes) -> Result<(), Failure> {
    if old.string() == new.text(Attribute::TOPICSTR) {
        return Ok(());
    }
    let cause = format!("{} has TOPICSTR('{}'), which cannot change", old.name(), old.string());
    Err(Reason::CF_ATTR_VALUE_FIXED.because(cause))
}
