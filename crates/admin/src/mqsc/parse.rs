//! A command's parameters to a `Command`.

use super::admission;
use super::display::display;
use super::grammar::{self, OPERATORS, Object, SYNONYMS, UNBUILT, VERBS, Verb};
use super::lines::{Flaw, MAX_ESCAPED_LENGTH, MAX_LENGTH, Source};
use super::parameters::{self, Parameter, SyntaxError};
use crate::{Attribute, Command, Filter, Kind, Kinds, Operator, Settings, Value, check_object_name};
use openmqi_abi::{Failure, Reason};

#[derive(Debug, PartialEq)]
pub enum Statement {
    Command(Command),
    End,
}

/// Why a command goes no further than the parser.
#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// With the verb, if it was recognised.
    Syntax(SyntaxError, Option<Verb>),
    /// Well formed, but no queue manager would carry it out.
    Refused(Failure),
}

impl From<SyntaxError> for Rejection {
    fn from(error: SyntaxError) -> Rejection {
        Rejection::Syntax(error, None)
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Rejection {
        Rejection::Refused(failure)
    }
}

pub fn statement(source: &Source) -> Result<Statement, Rejection> {
    parse(source).map_err(|rejection| match rejection {
        Rejection::Syntax(error, _) => {
            let first_word = source.text.trim_start().split(|c: char| !c.is_ascii_alphabetic()).next();
            Rejection::Syntax(error, first_word.and_then(|word| find_verb(&word.to_ascii_uppercase())).map(|v| v.1))
        }
        refused => refused,
    })
}

fn find_verb(word: &str) -> Option<(&'static str, Verb)> {
    VERBS.iter().find(|(spellings, _)| spellings.contains(&word)).map(|&(spellings, verb)| (spellings[0], verb))
}

fn parse(source: &Source) -> Result<Statement, Rejection> {
    let whole = |cause: String| SyntaxError { end: source.text.len(), cause };
    let is_too_long = source.text.len() > MAX_LENGTH && !source.text.contains("(E'");
    if let Some(flaw) = source.flaw.or(is_too_long.then_some(Flaw::TooLong)) {
        return Err(whole(explain(flaw)).into());
    }
    if source.text.trim_start().starts_with('*') {
        return Err(whole("a comment's * must be in the first column".to_owned()).into());
    }
    let mut parameters = parameters::split(&source.text)?.into_iter();
    let first = parameters.next().ok_or_else(|| whole("the command is empty".to_owned()))?;
    let (verb_name, verb) =
        find_verb(&first.keyword).ok_or_else(|| first.error(format!("{} is not a command", first.keyword)))?;
    first.bare()?;
    let subject = match (verb, parameters.next()) {
        (Verb::End, None) => return Ok(Statement::End),
        (_, None) => return Err(first.error(format!("{verb_name} needs a type of object")).into()),
        (_, Some(subject)) => subject,
    };
    let Some(object) = grammar::find_object(&subject.keyword).filter(|object| object.verbs.contains(&verb)) else {
        let unknown = || subject.error(format!("{verb_name} does not apply to {}", subject.keyword)).into();
        return Err(unbuilt(verb_name, &subject.keyword).map_or_else(unknown, Rejection::Refused));
    };
    let command = build(verb, object, &subject, Rest::new(parameters)?)?;
    check(&command)?;
    Ok(Statement::Command(command))
}

fn explain(flaw: Flaw) -> String {
    match flaw {
        Flaw::TooLong => {
            format!("the command is longer than {MAX_LENGTH} bytes, or {MAX_ESCAPED_LENGTH} with an escaped string")
        }
        Flaw::NulByte => {
            "the line has a NUL byte; save the script as UTF-8, or as UTF-16 with a byte-order mark".to_owned()
        }
        Flaw::NoLineEnds => "the whole script is one comment; save it as UTF-8, with an end to each line".to_owned(),
        Flaw::Encoding => "the command is not valid UTF-8 or UTF-16; save the script as UTF-8".to_owned(),
        Flaw::Unfinished => "the input ends after a continuation mark, so the command may be cut short".to_owned(),
    }
}

pub fn unbuilt(verb: &str, object: &str) -> Option<Failure> {
    let (spellings, _, feature) =
        UNBUILT.iter().find(|(spellings, verbs, _)| spellings.contains(&object) && grammar::lists(verbs, verb))?;
    Some(not_supported(feature, &format!("{verb} {}", spellings[0])))
}

pub fn not_supported(feature: &str, written: &str) -> Failure {
    Reason::FUNCTION_NOT_SUPPORTED.because(format!("not supported: {feature} ({written})"))
}

/// The checks that need no queue manager, so that verifying a script makes them too.
fn check(command: &Command) -> Result<(), Failure> {
    let (kind, name, settings) = match command {
        Command::Define { kind, name, settings, force, .. } => {
            kind.check_name(name)?;
            return settings.iter().try_for_each(|(attribute, value)| attribute.check_in_define(*kind, value, *force));
        }
        Command::Alter { kind, name, settings, .. } => (*kind, name, &settings[..]),
        Command::Delete { kind, name, .. } | Command::Start { kind, name, .. } | Command::Stop { kind, name, .. } => {
            (*kind, name, &[][..])
        }
        Command::ClearQueue { name } => return check_object_name(name),
        Command::AlterSubscription { settings, .. } => return check_settings(Kind::Subscription, settings),
        _ => return Ok(()),
    };
    kind.check_name(name)?;
    check_settings(kind, settings)
}

fn check_settings(kind: Kind, settings: &[(Attribute, Value)]) -> Result<(), Failure> {
    settings.iter().try_for_each(|(attribute, value)| attribute.check(kind, value))
}

fn build(verb: Verb, object: &Object, subject: &Parameter, mut rest: Rest) -> Result<Command, Rejection> {
    let name = || match object.kind {
        Some(Kind::QueueManager) => subject.bare().map(|()| String::new()),
        _ => subject.value().map(str::to_owned),
    };
    let by_id = subject.values.is_empty() && rest.has_value("SUBID");
    let command = match (verb, admission::kind_of(verb, object.kind, subject, &mut rest)?) {
        (Verb::Set, Some(Kind::ChannelRule)) => admission::set_rule(subject, &mut rest)?.into(),
        (Verb::Set | Verb::Delete, Some(Kind::ProtectionRule)) => super::protection::command(verb, subject, &mut rest)?,
        (Verb::Refresh, None) => admission::refresh_security(subject, &mut rest)?.into(),
        (Verb::Refresh | Verb::Reset, Some(Kind::QueueManager)) => super::hierarchy::command(verb, subject, &mut rest)?,
        (Verb::Stop, Some(Kind::ServerChannel)) => admission::stop_channel(subject, &mut rest)?.into(),
        (Verb::Ping | Verb::Reset | Verb::Resolve, Some(Kind::ServerChannel)) => {
            admission::on_channel(verb, subject, &mut rest)?.into()
        }
        (Verb::Stop, Some(Kind::Connection)) => admission::stop_connection(subject, &mut rest)?.into(),
        (_, Some(kind @ (Kind::AuthorityRecord | Kind::EntityAuthority))) => {
            super::authority::command(verb, kind, subject, &mut rest)?
        }
        (Verb::Alter, Some(kind @ Kind::Subscription)) if by_id => {
            Command::AlterSubscription { id: rest.subscription_id()?, settings: rest.settings(kind)? }
        }
        (Verb::Delete, Some(Kind::Subscription)) if by_id => {
            Command::DeleteSubscription { id: rest.subscription_id()?, ignore_missing: rest.ignores_state()? }
        }
        (Verb::Define, Some(kind)) => define(kind, name()?, &mut rest)?,
        (Verb::Set, Some(kind @ Kind::Trace)) => Command::Define {
            kind,
            name: name()?,
            like: None,
            replace: true,
            force: false,
            settings: rest.settings(kind)?,
        },
        (Verb::Alter, Some(kind)) => {
            Command::Alter { kind, name: name()?, force: rest.force(kind)?, settings: rest.settings(kind)? }
        }
        (Verb::Delete, Some(kind)) => delete(kind, name()?, &mut rest)?,
        (Verb::Clear, Some(Kind::TopicStatus)) => clear_topics(subject, &mut rest)?,
        (Verb::Clear, _) => Command::ClearQueue { name: name()? },
        (Verb::Ping, _) => name().map(|_| Command::Ping)?,
        (Verb::Start, Some(kind)) => Command::Start { kind, name: name()?, ignore_state: rest.ignores_state()? },
        (Verb::Stop, Some(kind)) => Command::Stop { kind, name: name()?, ignore_state: rest.ignores_state()? },
        (Verb::Display, _) => display(object, subject, &mut rest)?,
        _ => return Err(subject.error(format!("{} does not fit this command", subject.keyword)).into()),
    };
    match rest.0.first() {
        Some(extra) => Err(extra.error(format!("{} is not a parameter of this command", extra.keyword)).into()),
        None => Ok(command),
    }
}

fn define(kind: Kind, name: String, rest: &mut Rest) -> Result<Command, SyntaxError> {
    let like = rest.take("LIKE").map(|like| like.value().map(str::to_owned)).transpose()?;
    let replace = rest.switch("REPLACE")?;
    let force = if kind == Kind::Subscription { rest.word("FORCE")? } else { rest.force(kind)? };
    let settings = rest.0.drain(..).map(|parameter| setting(&parameter, kind, force)).collect::<Result<_, _>>()?;
    Ok(Command::Define { kind, name, like, replace, force, settings })
}

fn delete(kind: Kind, name: String, rest: &mut Rest) -> Result<Command, Rejection> {
    let purge = kind == Kind::LocalQueue && rest.switch("PURGE")?;
    let ignore_missing = rest.ignores_state()?;
    if rest.yes_or_no("AUTHREC")? == Some(false) {
        return Err(not_supported("authority records that outlive their object", "AUTHREC(NO)").into());
    }
    Ok(Command::Delete { kind, name, purge, ignore_missing })
}

fn clear_topics(subject: &Parameter, rest: &mut Rest) -> Result<Command, Rejection> {
    let topics = subject.exact_value()?.to_owned();
    let cleared = rest.take("CLRTYPE");
    if cleared.as_ref().map(Parameter::value).transpose()? != Some("RETAINED") {
        return Err(cleared.as_ref().unwrap_or(subject).error("CLEAR TOPICSTR needs CLRTYPE(RETAINED)").into());
    }
    if let Some(scope) = rest.take("SCOPE") {
        match scope.value()? {
            "LOCAL" => {}
            "GLOBAL" => return Err(not_supported("clusters", "SCOPE(GLOBAL)").into()),
            _ => return Err(scope.error("SCOPE takes LOCAL or GLOBAL").into()),
        }
    }
    Ok(Command::ClearRetained { topics })
}

pub fn displayed(parameter: &Parameter, word: &str, kinds: Kinds) -> Result<Attribute, SyntaxError> {
    Attribute::from_name(word, kinds).ok_or_else(|| parameter.error(format!("{word} is not an attribute to display")))
}

pub fn condition(parameter: &Parameter, kinds: Kinds) -> Result<Filter, SyntaxError> {
    let [keyword, operator, operand] = &parameter.values[..] else {
        return Err(parameter.error("WHERE takes an attribute, an operator and a value, as in WHERE(CURDEPTH GT 0)"));
    };
    let attribute = displayed(parameter, full_spelling(keyword), kinds)?;
    match OPERATORS.iter().find(|known| known.0 == operator) {
        Some(&(_, operator)) => comparison(parameter, attribute, operator, operand),
        None => Err(parameter.error(format!("{operator} is not one of LT, LE, EQ, NE, GE, GT, LK, NL, CT and EX"))),
    }
}

pub fn comparison(
    at: &Parameter,
    attribute: Attribute,
    operator: Operator,
    operand: &str,
) -> Result<Filter, SyntaxError> {
    Filter::new(attribute, operator, value_in(at, attribute, operand)?).map_err(|bad| at.error(bad.cause))
}

pub fn value_in(at: &Parameter, attribute: Attribute, written: &str) -> Result<Value, SyntaxError> {
    value(attribute, written).ok_or_else(|| at.error(format!("{written} is no value of {attribute}")))
}

/// An odd number of digits is read as if a zero followed.
pub fn hexadecimal(digits: &str) -> Option<Vec<u8>> {
    let digits: Vec<_> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    Some(digits.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect())
}

fn value(attribute: Attribute, written: &str) -> Option<Value> {
    if attribute.width().is_some() {
        return Some(written.into());
    }
    if let Some(length) = attribute.byte_length() {
        let mut bytes = hexadecimal(written).filter(|bytes| bytes.len() <= length)?;
        bytes.resize(length, 0);
        return Some(Value::Bytes(bytes));
    }
    let number = || written.parse().ok().filter(|_| attribute.is_number());
    attribute.constant_for(&written.to_ascii_uppercase()).or_else(number).map(Value::Integer)
}

/// Blank items are left out, so `(' ')` is the empty list.
fn list(attribute: Attribute, parameter: &Parameter) -> Result<Option<Value>, SyntaxError> {
    if parameter.values.is_empty() {
        parameter.value()?;
    }
    let items = parameter.values.iter().map(|item| parameter.unpadded(item)).filter(|item| !item.is_empty());
    Ok(if attribute.width().is_some() {
        Some(Value::Texts(items.map(str::to_owned).collect()))
    } else {
        items.map(|word| attribute.constant_for(&word.to_ascii_uppercase())).collect::<Option<_>>().map(Value::Integers)
    })
}

/// `is_forced` says that the command is a DEFINE with FORCE.
fn setting(parameter: &Parameter, kind: Kind, is_forced: bool) -> Result<(Attribute, Value), SyntaxError> {
    let keyword = &parameter.keyword;
    let negated = keyword.strip_prefix("NO").and_then(|name| Attribute::from_name(name, kind.into()));
    if let Some(flag) = negated.filter(|attribute| attribute.is_flag()) {
        return parameter.bare().map(|()| (flag, Value::Integer(0)));
    }
    let found = Attribute::from_name(keyword, kind.into()).and_then(|found| Some((found, found.rule(kind)?)));
    let Some((attribute, rule)) = found else {
        return Err(parameter.error(format!("{keyword} is not an attribute of a {}", kind.keyword())));
    };
    if !(attribute.settable_on(kind) || is_forced && attribute.is_set_by_force_on(kind)) {
        return Err(parameter.error(format!("the {attribute} of a {} is read-only", kind.keyword())));
    }
    if attribute.is_flag() {
        return parameter.bare().map(|()| (attribute, Value::Integer(1)));
    }
    let parsed = match attribute.width() {
        _ if attribute.has_items() => list(attribute, parameter)?,
        Some(_) => Some(Value::Text(parameter.value()?.to_owned())),
        None => value(attribute, parameter.value()?),
    };
    match parsed {
        Some(value) => Ok((attribute, value)),
        None => Err(parameter.error(format!("{attribute} takes {}", rule.domain.describe()))),
    }
}

fn full_spelling(keyword: &str) -> &str {
    SYNONYMS.iter().find(|synonym| synonym.0 == keyword).map_or(keyword, |synonym| synonym.1)
}

/// The parameters after the object's name that nothing has claimed yet.
pub struct Rest(pub Vec<Parameter>);

impl Rest {
    fn new(parameters: impl Iterator<Item = Parameter>) -> Result<Rest, SyntaxError> {
        let mut seen = std::collections::HashMap::new();
        let mut rest = Vec::new();
        for mut parameter in parameters {
            parameter.keyword = full_spelling(&parameter.keyword).to_owned();
            let keyword = &parameter.keyword;
            // A keyword and its negation count as the same one.
            let stem = keyword.strip_prefix("NO").unwrap_or(keyword);
            match seen.insert(stem.to_owned(), keyword.clone()) {
                Some(earlier) if earlier == *keyword => return Err(parameter.error(format!("{keyword} is repeated"))),
                Some(earlier) => return Err(parameter.error(format!("{keyword} contradicts {earlier}"))),
                None => rest.push(parameter),
            }
        }
        Ok(Rest(rest))
    }

    pub fn take(&mut self, keyword: &str) -> Option<Parameter> {
        let position = self.0.iter().position(|parameter| parameter.keyword == keyword)?;
        Some(self.0.remove(position))
    }

    pub fn word(&mut self, keyword: &str) -> Result<bool, SyntaxError> {
        self.take(keyword).map_or(Ok(false), |parameter| parameter.bare().map(|()| true))
    }

    /// A word that can also be written after `NO`, which is its default.
    fn switch(&mut self, keyword: &str) -> Result<bool, SyntaxError> {
        self.word(&format!("NO{keyword}"))?;
        self.word(keyword)
    }

    fn yes_or_no(&mut self, keyword: &str) -> Result<Option<bool>, SyntaxError> {
        self.take(keyword).map(|parameter| parameter.yes_or_no()).transpose()
    }

    pub fn has_value(&self, keyword: &str) -> bool {
        self.0.iter().any(|parameter| parameter.keyword == keyword && !parameter.values.is_empty())
    }

    fn force(&mut self, kind: Kind) -> Result<bool, SyntaxError> {
        Ok((kind.is_queue() || kind == Kind::QueueManager) && self.word("FORCE")?)
    }

    pub fn ignores_state(&mut self) -> Result<bool, SyntaxError> {
        Ok(self.yes_or_no("IGNSTATE")?.unwrap_or(false))
    }

    fn subscription_id(&mut self) -> Result<[u8; 24], SyntaxError> {
        let mut id = [0; 24];
        if let Some(parameter) = self.take("SUBID")
            && let Value::Bytes(bytes) = value_in(&parameter, Attribute::SUBID, parameter.value()?)?
        {
            id.copy_from_slice(&bytes);
        }
        Ok(id)
    }

    pub fn settings(&mut self, kind: Kind) -> Result<Settings, SyntaxError> {
        self.0.drain(..).map(|parameter| setting(&parameter, kind, false)).collect()
    }
}
