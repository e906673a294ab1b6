//! A configuration as the MQSC that makes it again. It knows objects only through DISPLAY and the attribute table.

use std::fmt::Write;

use super::grammar;
use crate::abi::*;
use crate::admin::{Attribute, Attributes, Command, Kind, Kinds, NamePattern, Response, Selection};

const MANAGED_PREFIX: &str = "SYSTEM.MANAGED.";

/// What to write, and how.
pub struct Dump {
    pub kinds: Vec<Kind>,
    pub names: NamePattern,
    /// Default values too, and read-only ones as comments.
    pub all_attributes: bool,
    pub one_line: bool,
}

/// A script, and the objects that it lacks because MQSC cannot write a line break in a value.
#[derive(Default)]
pub struct Dumped {
    pub script: String,
    pub unwritable: Vec<String>,
}

/// The kinds that a script can configure, in an order in which each follows those that it may name.
pub fn configurable_kinds() -> Vec<Kind> {
    Kinds::DEFINED.iter().collect()
}

/// The kinds that an object type stands for, however it is spelt.
pub fn kinds_named(word: &str) -> Option<Kinds> {
    grammar::find_object(&word.to_ascii_uppercase()).map(|object| object.kinds)
}

impl Dump {
    pub fn run(&self, mut execute: impl FnMut(Command) -> Result<Response, Failure>) -> Result<Dumped, Failure> {
        let mut dumped = Dumped::default();
        for &kind in &self.kinds {
            let mut objects = objects_of(kind, &mut execute)?;
            objects.retain(is_configuration);
            objects.sort_by_key(|object| !is_default(object));
            // An attribute that a default object changes is always written, so that a definition means the same
            // whether or not that object is replayed with it.
            let defaults = objects.iter().filter(|object| is_default(object));
            let mut always: Vec<_> = defaults.flat_map(Attributes::changes).map(|change| change.0).collect();
            // Left out, this would be made afresh.
            always.push(Attribute::DESTCORL);
            // MQSC wants these even at their defaults.
            always.extend([Attribute::CHLTYPE, Attribute::AUTHTYPE, Attribute::RULE_TYPE, Attribute::TRPTYPE]);
            always.push(Attribute::PROTECTED_TYPE);
            for object in objects.iter().filter(|object| self.names.matches(name(object))) {
                match self.definition(object, &always) {
                    Some(definition) => dumped.script += &definition,
                    None => dumped.unwritable.push(format!("{} {:?}", kind.keyword(), name(object))),
                }
            }
        }
        Ok(dumped)
    }

    fn definition(&self, object: &Attributes, always: &[Attribute]) -> Option<String> {
        let kind = object.kind();
        let plain = Attributes::defaults(kind);
        let (mut words, mut comments) = (Vec::new(), Vec::new());
        for (attribute, value) in object.iter().filter(|(attribute, _)| *attribute != Attribute::name_of(kind)) {
            if !attribute.settable_on(kind) {
                comments.extend(self.all_attributes.then(|| attribute.to_mqsc(value)));
            } else if self.all_attributes || always.contains(&attribute) || plain.get(attribute) != Some(value) {
                words.push(attribute.to_mqsc(value));
            }
        }
        words.sort();
        comments.sort();
        if kind == Kind::QueueManager {
            words.insert(0, "ALTER QMGR".to_owned());
        } else if kind == Kind::ProtectionRule {
            words.insert(0, format!("SET {}", Attribute::PROTECT.to_mqsc(&name(object).into())));
        } else if kind == Kind::Trace {
            words.insert(0, format!("SET TRACE('{}')", name(object)));
        } else if kind == Kind::ChannelRule {
            words.insert(0, format!("SET CHLAUTH('{}')", name(object)));
            words.push("ACTION(REPLACE)".to_owned());
        } else {
            words.insert(0, format!("DEFINE {}('{}')", kind.keyword(), name(object).replace('\'', "''")));
            words.push("REPLACE".to_owned());
        }
        if words.iter().chain(&comments).any(|word| word.contains(['\r', '\n'])) {
            return None;
        }
        let mut text = String::new();
        if self.one_line && !comments.is_empty() {
            comments = vec![comments.join(" ")];
        }
        comments.iter().try_for_each(|comment| writeln!(text, "* {comment}")).ok()?;
        writeln!(text, "{}", words.join(if self.one_line { " " } else { " +\n   " })).ok()?;
        Some(text)
    }
}

fn objects_of(
    kind: Kind,
    execute: impl FnOnce(Command) -> Result<Response, Failure>,
) -> Result<Vec<Attributes>, Failure> {
    // As defined, a subscription's topic string leaves out its topic object's part, which replaying adds again.
    let as_defined = Attribute::DISTYPE.applies_to(kind).then(|| (Attribute::DISTYPE, MQDOPT_DEFINED.into()));
    let display = Command::Display {
        kinds: kind.into(),
        names: NamePattern::any(),
        narrowing: as_defined.into_iter().collect(),
        attributes: Selection::All,
        filter: None,
    };
    let listings = match execute(display) {
        Ok(Response::Objects(listings)) => listings,
        Err(failure) if failure.reason != Reason::UNKNOWN_OBJECT_NAME => return Err(failure),
        _ => Vec::new(),
    };
    let objects = listings.into_iter().map(|listing| {
        let mut object = Attributes::defaults(kind);
        let is_shown = |attribute| listing.attributes.iter().any(|shown| shown.0 == attribute);
        Attribute::all().filter(|&it| it.applies_to(kind) && !is_shown(it)).for_each(|it| object.omit(it));
        object.extend(listing.attributes);
        object
    });
    Ok(objects.collect())
}

fn name(object: &Attributes) -> &str {
    object.text(Attribute::name_of(object.kind()))
}

fn is_default(object: &Attributes) -> bool {
    object.kind().default_object() == Some(name(object))
}

/// False for what lasts only as long as a connection or a subscription.
fn is_configuration(object: &Attributes) -> bool {
    match object.kind() {
        Kind::LocalQueue => match object.integer(Attribute::DEFTYPE) {
            MQQDT_PREDEFINED => true,
            MQQDT_PERMANENT_DYNAMIC => !name(object).starts_with(MANAGED_PREFIX),
            _ => false,
        },
        Kind::Subscription => object.integer(Attribute::DURABLE) == MQSUB_DURABLE_YES,
        _ => true,
    }
}
