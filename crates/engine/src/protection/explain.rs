//! What `openmqi explain` says of protection.

use super::Rule;
use crate::Engine;
use crate::resolve::{Address, Onward};
use crate::routing::Route;
use crate::subscription::Subscription;
use openmqi_abi::{Failure, MQPMO};
use openmqi_admin::{Attribute, check_object_name};
use openmqi_model::Name;
use openmqi_protocol::Explanation;

type Fact = (String, String);

impl Engine {
    /// Where a put to the queue would go. An alias for a topic is explained as that topic too.
    pub(crate) fn explain_queue(&mut self, name: &str) -> Result<Explanation, Failure> {
        check_object_name(name)?;
        let address = Address::local(Name::new(name));
        let (path, onward) = self.path_to(address)?;
        let mut way = Vec::new();
        for queue in path.queues() {
            way.push(self.queues.get(queue)?.name.to_string());
        }
        let mut explanation = Explanation::default();
        match onward {
            Onward::Stays => {}
            Onward::Remote(remote) => way.push(format!("{} on {}", remote.queue, remote.queue_manager)),
            Onward::Topic(topic) => {
                way.push(format!("the topic '{topic}'"));
                explanation = self.explain_topic(topic, MQPMO::default().PubLevel)?;
            }
        }
        let further = explanation.facts.iter().position(|(label, _)| label == LABEL);
        let further = further.map(|at| explanation.facts.remove(at).1).filter(|said| said != NONE);
        let protection = further.or_else(|| self.describe_way_to(address)).unwrap_or_else(|| NONE.to_owned());
        let own = [("queue", name.to_owned()), ("way", way.join(" -> ")), (LABEL, protection)];
        explanation.facts.splice(..0, own.map(|(label, value)| (label.to_owned(), value)));
        Ok(explanation)
    }

    /// With whether it is protected.
    pub(crate) fn protection_of_topic(&self, topic: &str, routes: &[Route]) -> (Option<Fact>, bool) {
        let mut receiving = routes.iter().filter(|route| route.receives());
        let on_way = receiving.find_map(|route| self.describe_way_to(route.subscription.definition.destination));
        let said = on_way.or_else(|| self.describe_topic(topic));
        (self.protection_fact(said.clone()), said.is_some())
    }

    pub(crate) fn protection_of_subscription(&self, subscription: &Subscription) -> Option<Fact> {
        let definition = &subscription.definition;
        let in_part = || {
            let rule = self.protection.rules.of_topics().find(|rule| subscription.pattern.matches(&rule.pattern))?;
            Some(self.describe_rule(rule, "TOPIC", "some of its topics"))
        };
        let whole = self.describe_way_to(definition.destination).or_else(|| self.describe_topic(&definition.topic));
        self.protection_fact(whole.or_else(in_part))
    }

    /// A queue manager without rules does not mention protection.
    fn protection_fact(&self, said: Option<String>) -> Option<Fact> {
        (!self.protection.rules.is_empty()).then(|| (LABEL.to_owned(), said.unwrap_or_else(|| NONE.to_owned())))
    }

    fn describe_way_to(&self, destination: Address) -> Option<String> {
        let (rule, queue) = self.rule_on_way_to(destination)?;
        Some(self.describe_rule(rule, "QUEUE", &queue.text()))
    }

    fn describe_topic(&self, topic: &str) -> Option<String> {
        Some(self.describe_rule(self.protection.rules.for_topic(topic)?, "TOPIC", &format!("'{topic}'")))
    }

    fn describe_rule(&self, rule: &Rule, object_type: &str, matched: &str) -> String {
        let (pattern, key) = (Attribute::PROTECT.to_mqsc(&rule.pattern.as_str().into()), &rule.key);
        let trouble = self.require_key(key).err().map(|failure| format!("; a put would fail: {}", failure.cause));
        format!("{pattern} OBJTYPE({object_type}) KEY({key}) matches {matched}{}", trouble.unwrap_or_default())
    }
}

const LABEL: &str = "protection";
const NONE: &str = "no rule applies";
