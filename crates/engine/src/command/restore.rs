//! A subscription that DEFINE SUB alone could not make again: how `DISTYPE(SAVED)` shows it, and how FORCE takes it back.
//!
//! A program may have made it, or the topics, queues and users that it depends on may have changed since.

use crate::Engine;
use crate::authority::Owner;
use crate::memory::{Tier, weight_of_subscription};
use crate::queue::Tenure;
use crate::subscription::{Definition, Subscription, SubscriptionId};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, DISPLAY_SAVED, Kind, MANAGED_PREFIX, Settings, Value};
use openmqi_model::Name;
use openmqi_protocol::SubscribeOptions as S;

const KEPT_OPTIONS: [(A, S); 2] = [(A::GROUPSUB, S::GROUP_SUB), (A::NEWONLY, S::NEW_PUBLICATIONS_ONLY)];

impl Engine {
    pub(crate) fn as_saved(&self, definition: &Definition) -> Attributes {
        let mut saved = self.as_defined(definition);
        saved.set(A::DISTYPE, DISPLAY_SAVED);
        let has_lost_object = Name::new(saved.text(A::TOPICOBJ)) != definition.topic_object;
        if !has_lost_object && self.is_as_define_would_make_it(definition) {
            return saved;
        }
        let owner = definition.owner.as_ref();
        saved.extend(
            KEPT_OPTIONS.map(|(attribute, option)| (attribute, i32::from(definition.options.contains(option)).into())),
        );
        saved.extend([
            (A::DEST, (*definition.destination.queue.text()).into()),
            (A::BLOCKED, Value::Texts(definition.blocked.clone())),
            (A::OLDTOPIC, if has_lost_object { (*definition.topic_object.text()).into() } else { "".into() }),
            (A::OWNED, i32::from(owner.is_some()).into()),
            (A::OWNER, owner.map_or("", |owner| &owner.user).into()),
            (A::OWNERGRP, Value::Texts(owner.map(|owner| owner.system_groups.clone()).unwrap_or_default())),
        ]);
        saved
    }

    /// The users are no part of a saved configuration, so an owner cannot be left to SUBUSER.
    fn is_as_define_would_make_it(&self, definition: &Definition) -> bool {
        let Ok(pattern) = definition.pattern() else { return false };
        let (lineage, user) = (self.topics.lineage(&pattern.fixed_part()), definition.settings.identity.user);
        let has_usual_destination = if definition.is_managed() {
            self.is_like_model(definition.destination.queue, Name::new(lineage.text(A::MDURMDL)))
        } else {
            self.check_destination(definition.destination).is_ok()
        };
        definition.administrative
            && has_usual_destination
            && !user.is_blank()
            && definition.owner.is_none()
            && self.owner_named(user).is_none()
            && KEPT_OPTIONS.iter().all(|&(_, option)| !definition.options.contains(option))
            && self.check_subscribing_allowed(definition).is_ok()
            && lineage.integer(A::DURSUB) != MQSUB_DURABLE_INHIBITED
            && self.blockers_of(&pattern) == definition.blocked
    }

    fn is_like_model(&self, queue: Name, model: Name) -> bool {
        let (Some((_, queue)), Some((_, model))) = (self.queues.find(&queue), self.queues.find(&model)) else {
            return false;
        };
        model.kind() == Kind::ModelQueue
            && model.attributes.integer(A::DEFTYPE) == MQQDT_PERMANENT_DYNAMIC
            && model.attributes.copy_for(Kind::LocalQueue) == queue.attributes.copy_for(Kind::LocalQueue)
    }

    /// Puts a subscription in force whatever its topic and destination say today. It had its retained publications when
    /// it was first made. A managed one takes over the queue that `new` names.
    pub(super) fn restore_subscription(
        &mut self,
        mut definition: Definition,
        new: &Attributes,
        given: &Settings,
        expired: Option<SubscriptionId>,
    ) -> Result<(), Failure> {
        let queue = self.queues.find(&definition.destination.queue).filter(|(_, queue)| {
            queue.tenure == Tenure::Permanent
                && queue.kind() == Kind::LocalQueue
                && queue.name.text().starts_with(MANAGED_PREFIX)
                && definition.destination.queue_manager.is_blank()
        });
        let queue = queue.map(|(id, _)| id).filter(|_| definition.is_managed());
        if definition.destination.queue.is_blank() || definition.is_managed() && queue.is_none() {
            let cause = format!("FORCE needs a DEST, which if managed is an unclaimed local queue {MANAGED_PREFIX}*");
            return Err(Reason::CF_INVALID_DESTINATION.because(cause));
        }
        definition.blocked = self.blockers_of(&definition.pattern()?);
        apply_saved(&mut definition, new, given);
        self.memory.require(Tier::Definition, "the subscription", weight_of_subscription(&definition))?;
        let subscription = Subscription::new(definition)?;
        expired.into_iter().for_each(|expired| self.remove_subscription(expired));
        self.set_subscribed(&subscription.definition, true);
        queue.into_iter().for_each(|queue| self.save_queue(queue));
        let key = SubscriptionId(self.next_serial());
        self.save_subscription(key, subscription);
        Ok(())
    }
}

/// Takes from `new` those attributes that only FORCE can set, if the command gave them.
pub(super) fn apply_saved(definition: &mut Definition, new: &Attributes, given: &Settings) {
    for &(attribute, _) in given {
        let is_set = new.integer(attribute) != 0;
        match attribute {
            A::SUBTYPE => definition.administrative = new.integer(attribute) == MQSUBTYPE_ADMIN,
            A::BLOCKED => definition.blocked = new.texts(attribute).to_vec(),
            A::OLDTOPIC if !new.text(attribute).is_empty() => definition.topic_object = Name::new(new.text(attribute)),
            A::OWNED => {
                let (user, system_groups) = (new.text(A::OWNER).to_owned(), new.texts(A::OWNERGRP).to_vec());
                definition.owner = is_set.then_some(Owner { user, system_groups });
            }
            _ => KEPT_OPTIONS
                .iter()
                .filter(|kept| kept.0 == attribute)
                .for_each(|kept| definition.options.set(kept.1, is_set)),
        }
    }
}
