//! Who may ask `openmqi explain`, and what it says of one user's authority.

use crate::resolve::{Address, Onward};
use crate::topic::{Pattern, Scheme};
use crate::{ConnectionId, Engine};
use openmqi_abi::Failure;
use openmqi_admin::authority::{Authorities as A, ObjectType};
use openmqi_model::Name;
use openmqi_protocol::{Explanation, Question};

impl Engine {
    /// An answer names other users' subscriptions and programs, so it needs DSP on the queue manager too.
    pub(crate) fn authorize_explain(&mut self, id: ConnectionId, asked: &Question) -> Result<(), Failure> {
        let actor = &self.connection(id).actor;
        let on_topic = |topic: &str| self.require_on_topic(actor, A::DSP, topic);
        let allowed = self.require_on_queue_manager(actor, A::DSP).and_then(|()| match asked {
            Question::Topic { topic, .. } => on_topic(topic),
            Question::Subscription(name) => (self.subscriptions.iter().map(|(_, found)| found))
                .filter(|it| it.definition.name == *name || it.definition.id.to_string().eq_ignore_ascii_case(name))
                .try_for_each(|found| on_topic(&found.pattern.fixed_part())),
            Question::Queue(name) => {
                self.require(actor, A::DSP, ObjectType::QUEUE, name)?;
                match self.path_to(Address::local(Name::new(name))) {
                    Ok((_, Onward::Topic(topic))) => on_topic(&topic),
                    _ => Ok(()),
                }
            }
            Question::User { .. } => self.require_administrator(actor, || "ask about a user's authority".to_owned()),
        });
        self.logged(allowed)
    }

    pub(crate) fn explain_user(
        &self,
        user: &str,
        system_groups: &[String],
        topic: &str,
    ) -> Result<Explanation, Failure> {
        let actor = self.actor_for(user, system_groups, false);
        let fixed = Pattern::parse(topic, Scheme::Topic)?.fixed_part();
        let answers = [
            ("may connect", self.require_on_queue_manager(&actor, A::CONNECT)),
            ("may publish", self.require_on_topic(&actor, A::PUB, topic)),
            ("may subscribe", self.require_on_topic(&actor, A::SUB, &fixed)),
            ("may resume", self.require_on_topic(&actor, A::RESUME, &fixed)),
        ];
        let groups = if actor.groups.is_empty() { "none".to_owned() } else { actor.groups.join(", ") };
        let mut facts = vec![("user".to_owned(), user.to_owned()), ("groups".to_owned(), groups)];
        facts.extend(answers.map(|(label, allowed)| {
            (label.to_owned(), allowed.map_or_else(|failure| format!("no: {}", failure.cause), |()| "yes".to_owned()))
        }));
        Ok(Explanation { facts, ..Explanation::default() })
    }
}
