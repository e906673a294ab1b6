//! `openmqi explain`: routing's verdicts, the near misses and a subscription's history, in words. Nothing changes.

use std::collections::HashSet;
use std::sync::Arc;

use super::copies::{Policy, Recipient};
use super::history::{Event, Fate, Happening};
use super::routing::{Route, Verdict};
use super::subscription::{Definition, Subscription};
use super::topic::{Pattern, Scheme};
use super::{ConnectionId, Engine, clock};
use openmqi_abi::*;
use openmqi_model::{CodePage, Message, Name, Published};
use openmqi_protocol::{Explanation, Finding, Question, SubscribeOptions};

/// The most findings in one answer.
const MAX_FINDINGS: usize = 1000;

/// A word for programs, and a sentence.
type Cause = (&'static str, String);

/// Takes one kind of difference out of a topic string.
type Simplify = fn(&str) -> String;

impl Engine {
    pub(super) fn explain(&mut self, question: Question) -> Result<Explanation, Failure> {
        let mut explanation = match question {
            Question::Topic { topic, level } => {
                self.explain_topic(self.topic_to_publish(Name::BLANK, &topic)?, level)?
            }
            Question::Subscription(name) => self.explain_subscription(&name)?,
            Question::Queue(name) => self.explain_queue(&name)?,
            Question::User { user, groups, topic } => self.explain_user(&user, &groups, &topic)?,
        };
        explanation.omitted = explanation.findings.len().saturating_sub(MAX_FINDINGS) as u64;
        explanation.findings.truncate(MAX_FINDINGS);
        Ok(explanation)
    }

    /// Routes an empty message with the default descriptor.
    pub(super) fn explain_topic(&mut self, topic: Arc<str>, level: i32) -> Result<Explanation, Failure> {
        let mut message = Message::default();
        let published = Published { topic: Arc::clone(&topic), options: 0, level, replayed: false, new_ids: false };
        let policy = match self.prepare_publication(&mut message, published) {
            Err(failure) if failure.reason != Reason::PUT_INHIBITED => return Err(failure),
            policy => policy,
        };
        let original = self.new_entry(message.clone().into());

        let mut routes = self.route(&topic, &original, level, None, &Default::default());
        if let Ok(policy) = policy {
            self.foresee_failure(&mut routes, &message, policy);
        }
        let mut findings: Vec<_> = (routes.iter())
            .map(|route| match &policy {
                Ok(policy) => (route.subscription, self.prospect(route, &topic, level, &message, *policy)),
                Err(failure) => (route.subscription, ("topic-disabled", failure.cause.to_string())),
            })
            .collect();
        findings.sort_by_key(|(_, (word, _))| *word != Finding::RECEIVES);
        let others =
            self.subscriptions.iter().filter(|(id, _)| routes.binary_search_by_key(id, |route| route.id).is_err());
        let readings = other_readings(&topic);
        findings.extend(others.filter_map(|(_, other)| {
            let definition = &other.definition;
            Some((other, near_miss(definition, &topic).or_else(|| misread(definition, &readings))?))
        }));

        let mut facts = vec![fact("topic", &topic), fact("PubLevel", level)];
        facts.push(fact("retained publication", if self.retained.contains_key(&topic) { "yes" } else { "no" }));
        let (protection, is_protected) = self.protection_of_topic(&topic, &routes);
        facts.extend(protection);
        if policy.is_ok() {
            facts.extend(self.explain_hops(&topic, &routes, is_protected).into_iter().take(MAX_FINDINGS));
        }
        facts.extend(policy.err().map(|failure| fact("the put would fail", failure)));
        let findings =
            findings.into_iter().map(|(subscription, cause)| finding(&subscription.definition, cause)).collect();
        Ok(Explanation { facts, findings, omitted: 0 })
    }

    /// If one refusal would fail the put, those whose queues have room get nothing either.
    fn foresee_failure(&self, routes: &mut [Route], message: &Message, policy: Policy) {
        let fate = |route: &Route| {
            let recipient = Recipient::new(route.id, route.subscription);
            self.destination_for(message, &recipient).err().map(|_| self.fate_of(message, &recipient, policy))
        };
        if routes.iter().any(|route| route.receives() && fate(route) == Some(Fate::FailsThePut)) {
            for route in routes.iter_mut().filter(|route| route.receives() && fate(route).is_none()) {
                route.verdict = Verdict::PutFails;
            }
        }
    }

    /// What a publication would come to for a subscription whose pattern matches.
    fn prospect(&self, route: &Route, topic: &str, level: i32, message: &Message, policy: Policy) -> Cause {
        let definition = &route.subscription.definition;
        let recipient = Recipient::new(route.id, route.subscription);
        match route.verdict {
            Verdict::NotSelected => {
                let selector = &definition.settings.selector;
                ("selector", format!("it gets only what its selector accepts, and no plain publication: {selector}"))
            }
            Verdict::Receives => match self.destination_for(message, &recipient) {
                Ok(_) => skipped(definition, topic, level, Verdict::Receives),
                Err(refusal) => refused(&refusal, self.fate_of(message, &recipient, policy)),
            },
            verdict => skipped(definition, topic, level, verdict),
        }
    }

    fn explain_subscription(&self, name: &str) -> Result<Explanation, Failure> {
        let by_id =
            || self.subscriptions.iter().find(|(_, it)| it.definition.id.to_string().eq_ignore_ascii_case(name));
        let (id, subscription) =
            self.subscriptions.named(name).or_else(by_id).ok_or_else(|| self.no_subscription(name))?;
        let definition = &subscription.definition;
        let mut causes = Vec::new();
        if self.now.has_passed(definition.expires) {
            causes.push(skipped(definition, "", 0, Verdict::Expired));
        }
        if let Err(refusal) = self.destination_for(&Message::default(), &Recipient::new(id, subscription)) {
            causes.push((refusal_word(&refusal), format!("its queue refuses copies now: {refusal}")));
        }
        causes.extend(self.uncommitted_copies(definition));
        causes.extend(subscription.history.events.iter().rev().map(|event| self.recount(definition, event)));
        let findings = causes.into_iter().map(|cause| finding(definition, cause)).collect();
        Ok(Explanation { facts: self.facts_of(subscription), findings, omitted: 0 })
    }

    pub(super) fn no_subscription(&self, name: &str) -> Failure {
        let mut cause = format!("there is no subscription named '{name}'");
        if self.subscriptions.named(name).is_some_and(|(_, it)| !self.is_live(it)) {
            cause += "; it has expired";
        } else if let Some(near) =
            self.subscriptions.names().find(|near| *near != name && near.eq_ignore_ascii_case(name))
        {
            cause += &format!("; there is '{near}', and names are case-sensitive");
        }
        Reason::NO_SUBSCRIPTION.because(cause)
    }

    fn facts_of(&self, subscription: &Subscription) -> Vec<(String, String)> {
        let Subscription { definition, history, holder, .. } = subscription;
        let destination = definition.destination;
        let queue = self.path_to(destination).and_then(|(path, _)| self.queues.get(path.base));
        let mut facts = vec![
            fact("subscription", &definition.name),
            fact("SUBID", definition.id),
            fact("topic", &definition.topic),
            fact("options", (definition.options & SubscribeOptions::KEPT).names().replace(" and ", ", ")),
            fact("SubLevel", definition.settings.level),
            fact("selector", &definition.settings.selector),
            fact("owner", definition.settings.identity.user),
            fact("open in", holder.map_or("no program".to_owned(), |id| self.process_of(id))),
            fact("queue", destination.queue),
            fact("queue manager", destination.queue_manager),
            fact("CorrelId", definition.settings.correlation_id),
            fact("copies sent", history.copies),
        ];
        facts.extend(
            queue.ok().map(|queue| fact("messages waiting", format!("{} on {}", queue.ready.len(), queue.name))),
        );
        facts.extend(history.last_copy.map(|at| fact("last copy", self.local_time(at))));
        facts.extend(definition.expires.map(|at| fact("expires", self.local_time(at))));
        facts.extend(self.protection_of_subscription(subscription));
        facts.retain(|(_, value)| !value.is_empty());
        facts
    }

    /// One cause for each unit of work that holds copies for the subscription.
    fn uncommitted_copies(&self, definition: &Definition) -> Vec<Cause> {
        let Ok((path, onward)) = self.path_to(definition.destination) else { return Vec::new() };
        let Ok(queue) = self.queues.get(path.base) else { return Vec::new() };
        // A copy on a transmission queue no longer says whose it is.
        let is_remote = matches!(onward, super::resolve::Onward::Remote(_));
        let cause = |(&id, shelf): (&ConnectionId, &super::shelf::Shelf)| {
            let labels = shelf.iter().map(|(_, entry)| &entry.label);
            let count = labels
                .filter(|label| label.stamp.as_ref().map_or(is_remote, |it| it.subscription == definition.id))
                .count();
            let (copies, process) = (if count == 1 { "copy waits" } else { "copies wait" }, self.process_of(id));
            let why = if self.has_syncpoint_by_default(id) {
                "; its puts are under syncpoint by default, as on z/OS"
            } else {
                ""
            };
            (count > 0)
                .then(|| ("uncommitted", format!("{count} {copies} on {} for {process} to commit{why}", queue.name)))
        };
        queue.uncommitted.iter().filter_map(cause).collect()
    }

    fn recount(&self, definition: &Definition, event: &Event) -> Cause {
        let (word, detail) = match &event.what {
            Happening::Skipped { topic, level, verdict } => {
                let (word, why) = skipped(definition, topic, *level, *verdict);
                (word, format!("a publication on '{topic}' was skipped: {why}"))
            }
            Happening::Refused { topic, refusal, fate } => {
                let (word, why) = refused(refusal, *fate);
                (word, format!("a publication on '{topic}' was refused: {why}"))
            }
            Happening::AskedForAnotherTopic { asked, kept } => ("resume-other-topic", resumed_elsewhere(asked, kept)),
        };
        let times = if event.times > 1 { format!(" ({} times)", event.times) } else { String::new() };
        (word, format!("{}{times}: {detail}", self.local_time(event.at)))
    }

    fn process_of(&self, id: ConnectionId) -> String {
        let connection = self.connection(id);
        let name = connection.program.as_ref().map(|program| program.name).unwrap_or_default();
        format!("process {} ({name})", connection.principal.pid)
    }

    fn local_time(&self, at: clock::WallTime) -> String {
        let (date, time) = clock::local_date_and_time(at, &self.config.time_zone);
        format!("{date} {time}")
    }
}

pub(super) fn resumed_elsewhere(asked: &str, kept: &str) -> String {
    format!("MQSO_RESUME asked for '{asked}', but the subscription stays on '{kept}'; only MQSO_ALTER can move it")
}

fn skipped(definition: &Definition, topic: &str, level: i32, verdict: Verdict) -> Cause {
    let own = definition.settings.level;
    match verdict {
        Verdict::Receives if definition.is_proxy => {
            (Finding::RECEIVES, format!("a copy goes to the queue manager {}", definition.destination.queue_manager))
        }
        Verdict::Receives => (Finding::RECEIVES, format!("a copy goes to {}", definition.destination.queue)),
        Verdict::Expired => ("expired", "the subscription has expired".into()),
        Verdict::Blocked => {
            let blocker = definition.blocker_of(topic).unwrap_or_default();
            ("blocked", format!("the topic '{blocker}' had WILDCARD(BLOCK) when this wildcard subscribed"))
        }
        Verdict::NotAuthorized => {
            let owner = definition.owner.as_ref().map_or("", |owner| &owner.user);
            ("authority", format!("its owner '{owner}' lacks sub on every topic object at or above the topic"))
        }
        Verdict::Own => ("own", "its own connection published, with MQPMO_NOT_OWN_SUBS".into()),
        Verdict::OnRequest => ("on-request", "it gets only the retained publications that MQSUBRQ asks for".into()),
        Verdict::LevelTooHigh => ("level", format!("its SubLevel {own} is above the PubLevel {level}")),
        Verdict::Intercepted(higher) => {
            ("level", format!("only the highest level receives: SubLevel {higher} takes it before this SubLevel {own}"))
        }
        Verdict::NotSelected => {
            ("selector", format!("its selector did not accept it: {}", definition.settings.selector))
        }
        Verdict::PutFails => ("put-fails", "another subscription's queue refuses its copy, which fails the put".into()),
        Verdict::PublicationScope => {
            ("scope", "PUBSCOPE(QMGR) or MQPMO_SCOPE_QMGR keeps it on this queue manager".into())
        }
        Verdict::SubscriptionScope => {
            ("scope", "SUBSCOPE(QMGR) or MQSO_SCOPE_QMGR leaves out other queue managers' publications".into())
        }
        Verdict::CameFromThere => ("came-from", "it came from the queue manager that this proxy stands for".into()),
        Verdict::ForwardedOnce => ("one-copy", "another proxy for the same queue manager gets the one copy".into()),
        Verdict::NotNew => {
            ("not-new", "it was retained elsewhere, and MQSO_NEW_PUBLICATIONS_ONLY leaves those out".into())
        }
        Verdict::Repeated => ("repeated", "the hierarchy sent it again, for subscriptions that had not had it".into()),
        Verdict::Parted => ("parted", "the queue manager that this proxy stands for had left before the put".into()),
        Verdict::Grouped => ("group", "another subscription of its group gets the one copy".into()),
    }
}

fn refused(refusal: &Failure, fate: Fate) -> Cause {
    let then = match fate {
        Fate::DeadLettered => "the copy goes to the dead-letter queue",
        Fate::Discarded => "the copy is discarded, as MQRO_DISCARD_MSG asks",
        Fate::Dropped => "the copy is dropped, and the put succeeds",
        Fate::FailsThePut => "the put fails, and nobody gets a copy",
    };
    (refusal_word(refusal), format!("{refusal}; {then}"))
}

pub(super) fn refusal_word(refusal: &Failure) -> &'static str {
    match refusal.reason {
        Reason::Q_FULL => "queue-full",
        Reason::PUT_INHIBITED => "queue-inhibited",
        _ => "destination",
    }
}

/// Why a subscription whose pattern does not match was probably meant to.
fn near_miss(definition: &Definition, topic: &str) -> Option<Cause> {
    let matches =
        |pattern: &str, scheme, topic: &str| Pattern::parse(pattern, scheme).is_ok_and(|it| it.matches(topic));
    let (other, wildcards, advice) = match definition.options.contains(SubscribeOptions::WILDCARD_CHAR) {
        true => (Scheme::Topic, "# and +", "MQSO_WILDCARD_TOPIC or WSCHEMA(TOPIC)"),
        false => (Scheme::Character, "* and ?", "MQSO_WILDCARD_CHAR or WSCHEMA(CHAR)"),
    };
    if matches(&definition.topic, other, topic) {
        let detail =
            format!("{wildcards} are plain characters under its wildcard scheme; it would match with {advice}");
        return Some(("wildcard-scheme", detail));
    }
    let spellings: [(&str, &str, Simplify); 4] = [
        ("case", "case", str::to_lowercase),
        ("blanks", "blanks", without_blanks),
        ("slashes", "slashes", without_empty_levels),
        ("spelling", "case, blanks and slashes", |text| without_empty_levels(&without_blanks(text)).to_lowercase()),
    ];
    let differs = |plain: &Simplify| matches(&plain(&definition.topic), definition.scheme(), &plain(topic));
    let (word, what, _) = spellings.into_iter().find(|(.., plain)| differs(plain))?;
    Some((word, format!("its topic differs only in {what}, and every character counts")))
}

/// What the topic would be if an EBCDIC program's bytes for it had been read as ASCII, or ASCII bytes as EBCDIC.
fn other_readings(topic: &str) -> Vec<String> {
    let readings = |page: CodePage| {
        let as_ascii = page.encode(topic).ok().and_then(|bytes| String::from_utf8(bytes.into_owned()).ok());
        as_ascii.into_iter().chain(page.decode(topic.as_bytes()).map(String::from))
    };
    let mut seen = HashSet::new();
    let texts = CodePage::every_ebcdic().flat_map(readings).filter(|text| !text.chars().any(char::is_control));
    texts.filter(|text| seen.insert(text.clone())).collect()
}

fn misread(definition: &Definition, readings: &[String]) -> Option<Cause> {
    let pattern = Pattern::parse(&definition.topic, definition.scheme()).ok()?;
    // A pattern of wildcards alone would match a reading by chance.
    let reading = readings.iter().find(|it| pattern.matches(it) && definition.topic.contains(char::is_alphanumeric))?;
    let advice = "an EBCDIC program that passes ASCII must convert it, or set VSCCSID to 1208";
    Some(("code-page", format!("it matches '{reading}', which has the same bytes in another code page; {advice}")))
}

fn without_blanks(text: &str) -> String {
    text.replace(|character: char| character.is_whitespace() || character == '\0', "")
}

fn without_empty_levels(text: &str) -> String {
    text.split('/').filter(|level| !level.is_empty()).collect::<Vec<_>>().join("/")
}

fn fact(label: &str, value: impl ToString) -> (String, String) {
    (label.to_owned(), value.to_string())
}

fn finding(definition: &Definition, (cause, detail): Cause) -> Finding {
    let (subscription, topic) = (definition.name.clone(), definition.topic.clone());
    Finding { subscription, id: definition.id.to_string(), topic, cause: cause.to_owned(), detail }
}
