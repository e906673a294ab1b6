//! The objects that are only their attributes, whatever their kind.

use std::collections::BTreeMap;

use super::Engine;
use super::memory::Memory;
use super::record::RecordKind;
use openmqi_abi::Failure;
use openmqi_admin::{Attribute, Attributes, Kind};
use openmqi_model::Charge;

struct PlainObject {
    /// Of its record.
    id: u64,
    attributes: Attributes,
    _charge: Charge,
}

#[derive(Default)]
pub(super) struct Objects(BTreeMap<Kind, BTreeMap<String, PlainObject>>);

impl Objects {
    pub fn get(&self, kind: Kind, name: &str) -> Option<&Attributes> {
        self.find(kind, name).map(|object| &object.attributes)
    }

    /// In order of name.
    pub fn iter(&self, kind: Kind) -> impl Iterator<Item = &Attributes> {
        self.0.get(&kind).into_iter().flat_map(BTreeMap::values).map(|object| &object.attributes)
    }

    /// Adds an object, in place of any of its kind and name, without recording it.
    pub fn insert(&mut self, id: u64, attributes: Attributes, memory: &Memory) {
        let (name, _charge) = (key_of(&attributes), memory.charge_definition(&attributes));
        self.0.entry(attributes.kind()).or_default().insert(name, PlainObject { id, attributes, _charge });
    }

    fn find(&self, kind: Kind, name: &str) -> Option<&PlainObject> {
        self.0.get(&kind)?.get(name)
    }
}

impl Engine {
    /// As [`Engine::save_object`], unless the object is new and memory is full.
    pub(super) fn define_object(&mut self, attributes: Attributes) -> Result<(), Failure> {
        if self.objects.find(attributes.kind(), &key_of(&attributes)).is_none() {
            self.require_room_to_define(&attributes)?;
        }
        self.save_object(attributes);
        Ok(())
    }

    /// Dates a new or changed object, puts it in force and records it.
    pub(super) fn save_object(&mut self, mut attributes: Attributes) {
        attributes.set(Attribute::NAMCOUNT, attributes.texts(Attribute::NAMES).len() as i32);
        let id = match self.objects.find(attributes.kind(), &key_of(&attributes)) {
            Some(old) => {
                for kept in [Attribute::CRDATE, Attribute::CRTIME] {
                    attributes.set(kept, old.attributes.text(kept));
                }
                self.date_alteration(&mut attributes);
                old.id
            }
            None => {
                self.date_creation(&mut attributes);
                self.next_serial()
            }
        };
        self.store.set_object(id, &attributes, false);
        self.objects.insert(id, attributes, &self.memory);
    }

    /// Records a change that no administrator has made, and so leaves the object's dates alone.
    pub(super) fn set_status(&mut self, kind: Kind, name: &str, attribute: Attribute, value: i32) {
        if let Some(object) = self.objects.0.get_mut(&kind).and_then(|named| named.get_mut(name)) {
            object.attributes.set(attribute, value);
            self.store.set_object(object.id, &object.attributes, false);
        }
    }

    pub(super) fn remove_object(&mut self, kind: Kind, name: &str) {
        if let Some(removed) = self.objects.0.get_mut(&kind).and_then(|named| named.remove(name)) {
            self.store.remove(RecordKind::Object, removed.id);
        }
    }
}

fn key_of(attributes: &Attributes) -> String {
    match attributes.kind() {
        Kind::ChannelRule => super::admission::rule_key(attributes),
        Kind::ProtectionRule => super::protection::rule_key(attributes),
        kind => attributes.text(Attribute::name_of(kind)).to_owned(),
    }
}
