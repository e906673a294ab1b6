//! The words that are valid at a point in a command, for tab completion and for correcting a misspelt word.

use super::grammar::{self, GROUPS, OBJECTS, OPERATORS, ObjectKeyword, VERBS, Verb};
use super::parameters;
use crate::{Attribute, Kind, Kinds, Value};

/// The least similarity between a suggestion and what was written, where 1 means identical.
const MIN_SIMILARITY: f64 = 0.6;

/// The last word of a command that may be unfinished, and what leads up to it.
#[derive(Default)]
struct CompletionContext {
    /// The keywords so far, in upper case. Inside parentheses, the last is the keyword that they belong to.
    keywords: Vec<String>,
    /// Inside parentheses, how many values come before the word.
    value: Option<usize>,
    /// The word's byte offset.
    start: usize,
}

impl CompletionContext {
    fn at_end_of(text: &str) -> CompletionContext {
        let (mut context, mut quoted) = (CompletionContext::default(), false);
        for (at, c) in text.char_indices() {
            quoted ^= c == '\'';
            if quoted || !" \t,()".contains(c) {
                continue;
            }
            match (&mut context.value, &text[context.start..at]) {
                (_, "") => {}
                (Some(count), _) => *count += 1,
                (None, word) => context.keywords.push(word.to_ascii_uppercase()),
            }
            if "()".contains(c) {
                context.value = (c == '(').then_some(0);
            }
            context.start = at + 1;
        }
        context
    }

    fn verb(&self) -> Option<Verb> {
        let word = self.keywords.first()?.as_str();
        VERBS.iter().find(|known| known.0.contains(&word)).map(|known| known.1)
    }

    fn object(&self) -> Option<&'static ObjectKeyword> {
        grammar::find_object(self.keywords.get(1)?)
    }

    /// The kinds of object, if the name of one goes here.
    fn named_kinds(&self) -> Option<Kinds> {
        let is_name = self.value? == 0 && (self.keywords.len() == 2 || self.keywords.last()? == "LIKE");
        self.object().filter(|_| is_name).map(|object| object.kinds)
    }

    /// The words that are valid here. A keyword that needs a value ends in its opening parenthesis.
    fn words(&self) -> Option<Vec<String>> {
        if self.keywords.is_empty() {
            let supported = VERBS.iter().filter(|known| known.1 != Verb::Unsupported);
            return Some(supported.map(|known| known.0[0].to_owned()).collect());
        }
        let verb = self.verb()?;
        if self.keywords.len() == 1 {
            let opening = |object: &ObjectKeyword| {
                if object.kind.is_some_and(|kind| kind.description().is_unnamed) { "" } else { "(" }
            };
            let objects = OBJECTS.iter().filter(|object| object.verbs.contains(&verb));
            return Some(objects.map(|object| [object.spellings[0], opening(object)].concat()).collect());
        }
        let ObjectKeyword { kinds, spellings, .. } = *self.object()?;
        let views = grammar::VIEWS.iter().filter(|view| view.0 == spellings[0]);
        Some(match (self.value, self.keywords.last()?.as_str()) {
            (None, _) => parameters_of(verb, kinds),
            (Some(0), "WHERE") => attributes_of(kinds).map(|attribute| attribute.to_string()).collect(),
            (Some(1), "WHERE") => OPERATORS.iter().map(|known| known.0.to_owned()).collect(),
            (Some(0), "IGNSTATE") => vec!["YES".to_owned(), "NO".to_owned()],
            (Some(0), "TYPE") if views.clone().next().is_some() => views.map(|view| view.1.to_owned()).collect(),
            (Some(0), keyword) => {
                let attribute = Attribute::from_name(keyword, kinds)?;
                let rules = kinds.iter().filter_map(|kind| attribute.rule(kind));
                rules.flat_map(|rule| rule.domain.words()).map(|word| word.0.to_owned()).collect()
            }
            _ => return None,
        })
    }
}

fn attributes_of(kinds: Kinds) -> impl Iterator<Item = Attribute> {
    Attribute::all().filter(move |attribute| kinds.iter().any(|kind| attribute.applies_to(kind)))
}

fn parameters_of(verb: Verb, kinds: Kinds) -> Vec<String> {
    if kinds.intersects(Kinds::of(&[Kind::AuthorityRecord, Kind::EntityAuthority])) {
        let action = super::authority::action(verb, kinds.contains(Kind::EntityAuthority));
        return action.parameters().iter().map(|parameter| format!("{parameter}(")).collect();
    }
    let is_queue_manager = kinds.contains(Kind::QueueManager);
    let own = match verb {
        Verb::Define => vec!["LIKE(", "REPLACE", "NOREPLACE", "FORCE"],
        Verb::Alter => vec!["FORCE"],
        Verb::Refresh if is_queue_manager => vec!["TYPE("],
        Verb::Reset if is_queue_manager => vec!["TYPE(", "CHILD(", "PARENT("],
        Verb::Set if kinds.contains(Kind::ProtectionRule) => vec!["OBJTYPE(", "KEY("],
        Verb::Delete if kinds.contains(Kind::ProtectionRule) => vec!["OBJTYPE("],
        Verb::Delete if kinds.contains(Kind::LocalQueue) => vec!["IGNSTATE(", "PURGE", "NOPURGE"],
        Verb::Delete | Verb::Start | Verb::Stop => vec!["IGNSTATE("],
        Verb::Display if is_queue_manager => GROUPS.iter().map(|group| group.0).chain(["ALL", "SYSTEM"]).collect(),
        Verb::Display => vec!["ALL", "WHERE("],
        _ => Vec::new(),
    };
    let mut words: Vec<_> = own.into_iter().map(str::to_owned).collect();
    for attribute in attributes_of(kinds) {
        let settable = kinds.iter().any(|kind| attribute.settable_on(kind));
        match verb {
            Verb::Display => words.push(attribute.to_string()),
            Verb::Define | Verb::Alter if settable && attribute.is_flag() => {
                words.extend([0, 1].map(|state| attribute.show(&Value::Integer(state))));
            }
            Verb::Set if settable && kinds.contains(Kind::Trace) => words.push(format!("{attribute}(")),
            Verb::Define | Verb::Alter if settable => words.push(format!("{attribute}(")),
            _ => {}
        }
    }
    words
}

/// The offset of the last word of `text`, and what could replace it. `names` lists the objects of some kinds.
pub fn complete(text: &str, names: impl FnOnce(Kinds) -> Vec<String>) -> (usize, Vec<String>) {
    let context = CompletionContext::at_end_of(text);
    let typed = &text[context.start..];
    let fits = |word: &String| match typed.strip_prefix('\'') {
        Some(exact) => word.starts_with(&exact.replace("''", "'")),
        None => word.to_ascii_uppercase().starts_with(&typed.to_ascii_uppercase()),
    };
    let written = |name: String| {
        let is_plain = name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "._/%".contains(c));
        if is_plain && !typed.starts_with('\'') { name + ")" } else { format!("'{}')", name.replace('\'', "''")) }
    };
    let mut found: Vec<_> = match context.named_kinds() {
        Some(kinds) => names(kinds).into_iter().filter(fits).map(written).collect(),
        None => {
            let closes = context.value.is_some() && context.keywords.last().is_some_and(|keyword| keyword != "WHERE");
            context
                .words()
                .into_iter()
                .flatten()
                .filter(fits)
                .map(|word| if closes { word + ")" } else { word })
                .collect()
        }
    };
    found.sort();
    found.dedup();
    (context.start, found)
}

/// The line to print under a command whose syntax error ends at `end`.
pub fn error_marker(text: &str, end: usize) -> String {
    let (start, meant) = locate(text, end);
    let margin: String = text[..start].chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    let hint = meant.map(|word| format!("; did you mean {word}?")).unwrap_or_default();
    format!("{margin}^ column {}{hint}", margin.len() + 1)
}

/// The offset at which the error starts, and the word that was probably meant.
fn locate(text: &str, end: usize) -> (usize, Option<String>) {
    let segment = &text[..end];
    let last_character = segment.char_indices().next_back().map_or(0, |(at, _)| at);
    let Some(parameters) = parameters::split(text).ok().filter(|all| !all.is_empty()) else {
        return (last_character, None);
    };
    // The ends of the last parameter's keyword and values.
    let mut ends = Vec::new();
    let mut quoted = false;
    for (at, c) in segment.char_indices().chain([(end, ' ')]) {
        quoted ^= c == '\'';
        if !quoted && " \t,()".contains(c) && segment[..at].ends_with(|before| !" \t,()".contains(before)) {
            ends.push(at);
        }
    }
    let values = parameters.iter().rfind(|it| it.error("").end <= end).map_or(0, |it| it.values.len());
    let ends = &ends[ends.len().saturating_sub(values + 1)..];
    for &end in ends {
        let context = CompletionContext::at_end_of(&text[..end]);
        let written = text[context.start..end].trim_matches('\'').to_ascii_uppercase();
        let words = context.words().unwrap_or_default();
        let words = words.iter().map(|word| word.trim_end_matches('('));
        if words.clone().all(|word| word != written) && !is_short_form(&context, &written) {
            let scored = words.map(|word| (strsim::normalized_damerau_levenshtein(&written, word), word));
            if let Some((_, word)) = scored.filter(|it| it.0 >= MIN_SIMILARITY).max_by(|a, b| a.0.total_cmp(&b.0)) {
                return (context.start, Some(word.to_owned()));
            }
        }
    }
    (ends.first().map_or(0, |&end| CompletionContext::at_end_of(&text[..end]).start), None)
}

/// Whether the word is right as it stands, although completion does not offer it.
fn is_short_form(context: &CompletionContext, word: &str) -> bool {
    match context.keywords.len() {
        0 => VERBS.iter().any(|known| known.0.contains(&word)),
        1 => grammar::find_object(word).is_some(),
        _ => {
            let is_attribute = context.object().is_some_and(|it| Attribute::from_name(word, it.kinds).is_some());
            context.value.is_none() && (is_attribute || grammar::SYNONYMS.iter().any(|synonym| synonym.0 == word))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completion_offers_what_fits() {
        let names = |kinds: Kinds| match kinds.contains(Kind::LocalQueue) {
            true => ["ORDERS", "orders.late", "STOCK"].map(str::to_owned).to_vec(),
            false => Vec::new(),
        };
        for (before, typed, expected) in [
            ("", "de", "DEFINE DELETE"),
            ("def ", "ql", "QLOCAL("),
            ("ping ", "", "CHANNEL( QMGR"),
            ("dis ql(", "or", "'orders.late') ORDERS)"),
            ("dis ql( ", "'OR", "'ORDERS')"),
            ("dis qa(", "", ""),
            ("def ql(a) like(", "s", "STOCK)"),
            ("def ql(a) descr('it''s (odd ') ", "maxd", "MAXDEPTH("),
            ("def ql(a) ", "nosh", "NOSHARE"),
            ("def ql(a) ", "curd", ""),
            ("dis ql(a) ", "curd", "CURDEPTH"),
            ("alter ql(a) put(", "", "DISABLED) ENABLED)"),
            ("dis q(*) where(curdepth ", "g", "GE GT"),
            ("dis tps(a) type(", "", "PUB) SUB) TOPIC)"),
            ("dis ", "pub", "PUBSUB"),
            ("def sub(a) ", "topico", "TOPICOBJ("),
            ("nonsense ", "", ""),
        ] {
            let (start, found) = complete(&[before, typed].concat(), names);
            assert_eq!((start, found.join(" ").as_str()), (before.len(), expected), "{before}{typed}");
        }
    }
}
